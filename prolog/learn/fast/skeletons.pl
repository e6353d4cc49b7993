:- module(skeletons,
          [ lattice_baseline/3,
            chosen_skeletons/5,
            sentence_gain/3,
            soundness/2
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, sum_list/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../parse/parallel', [parallel_maplist/4]).
:- use_module('../prior/roles', [grammar_roles/2]).
:- use_module('../prior/skeleton_price', [skeleton_price/3]).
:- use_module('../prior/structure', [structure_cost/3]).
:- use_module('../ranked', [cheapest/3, summed/2]).
:- use_module('../settings', [budget/2, weight/2]).
:- use_module(lattice, [skeleton_cost/3]).
:- use_module(nominees, [likely_skeletons/3]).

/** <module> Choosing the skeletons that are worth fitting

Each sentence nominates its likeliest, and the best nominees are then tried on
every sentence. Evidence has a `Lattice-Baseline` for each.
*/

:- set_prolog_flag(optimise, true).

%!  lattice_baseline(+Model, +Lattice, -Baseline) is det.
%
%   Baseline is `baseline(Tree, Price)`: the cost of the likeliest tree that a
%   sound repair would give the sentence, and the price of that repair.

lattice_baseline(Model, Lattice, baseline(Tree, Price)) :-
    likely_skeletons(Model, Lattice, Nominees),
    (   aggregate_all(min(Rank, Cost-Skeleton),
                      (   member(Cost-Skeleton, Nominees),
                          structure_cost(Model, Skeleton, Faults),
                          Rank is Cost + 2 * Faults
                      ),
                      min(_, Cost-Skeleton))
    ->  skeleton_price(Model, Skeleton, Price),
        Tree is Cost - Price
    ;   Tree = 0,
        Price = 0
    ).

%!  chosen_skeletons(+Model, +Jobs, +Evidence, +Count, -Skeletons) is det.
%
%   Skeletons are Count or so that gain much for their price. Each choice makes its
%   sentences count for less, so that every gap gets rivals by its size.

chosen_skeletons(Model, Jobs, Evidence, Count, Skeletons) :-
    findall(Skeleton-Gain,
            (   member(Lattice-Baseline, Evidence),
                likely_skeletons(Model, Lattice, Nominees),
                member(Cost-Skeleton, Nominees),
                skeleton_price(Model, Skeleton, Price),
                Tree is Cost - Price,
                sentence_gain(Baseline, Tree, Gain)
            ),
            Votes),
    summed(Votes, Totals),
    findall(Cost-Skeleton,
            (   member(Skeleton-Gain, Totals),
                skeleton_price(Model, Skeleton, Price),
                doubted(Model, Skeleton, Evidence, Gain, Sound),
                Cost is Price - Gain * Sound
            ),
            Polled),
    budget(beam, Width),
    Tried is max(10 * Width, 6 * Count),
    cheapest(Tried, Polled, Shortlist),
    parallel_maplist(Jobs, candidate(Model, Evidence), Shortlist, Candidates),
    chosen(Count, Evidence, Candidates, Best),
    % A sound rule that mends little now may mend much once other gaps are closed.
    weight(unusual, Unusual),
    findall(Candidate,
            (   grammar_roles(Model, Trust-_),
                Trust > 0,
                member(Candidate, Candidates),
                Candidate = _-candidate(Skeleton, _, _),
                structure_cost(Model, Skeleton, Faults),
                Faults =< Unusual,
                \+ memberchk(Skeleton, Best)
            ),
            Others),
    Half is Count // 2,
    chosen(Half, Evidence, Others, Further),
    append(Best, Further, Skeletons).

chosen(Count, Evidence, Candidates, Skeletons) :-
    findall(1.0, member(_, Evidence), Ones),
    Shares =.. [shares|Ones],
    choose(Count, Candidates, Shares, Skeletons).

candidate(Model, Evidence, Rank-Skeleton, Rank-candidate(Skeleton, Price-Sound, Gains)) :-
    skeleton_price(Model, Skeleton, Price),
    findall(Number-Gain,
            (   nth1(Number, Evidence, Lattice-Baseline),
                skeleton_cost(Lattice, Skeleton, Cost),
                sentence_gain(Baseline, Cost, Gain)
            ),
            Gains),
    pairs_values(Gains, Amounts),
    sum_list(Amounts, Total),
    doubted(Model, Skeleton, Evidence, Total, Sound).

% Faults are no reason to pass over what explains nearly everything.
doubted(Model, Skeleton, Evidence, Gain, Sound) :-
    structure_cost(Model, Skeleton, Faults),
    length(Evidence, Count),
    weight(sentence, Full),
    soundness(Faults * max(0, 1 - Gain / (Full * (Count + 1))), Sound).

choose(Count, Candidates0, Shares, Skeletons) :-
    (   Count > 0,
        maplist(ranked(Shares), Candidates0, Ranked),
        keysort(Ranked, [_-candidate(Skeleton, _, Gains)|Candidates])
    ->  Skeletons = [Skeleton|More],
        maplist(crowd(Shares), Gains),
        Fewer is Count - 1,
        choose(Fewer, Candidates, Shares, More)
    ;   Skeletons = []
    ).

ranked(Shares, _-Candidate, Rank-Candidate) :-
    Candidate = candidate(_, Price-Sound, Gains),
    foldl(add_share(Shares), Gains, 0, Gain),
    Rank is Price - Gain * Sound.

add_share(Shares, Number-Gain, Sum0, Sum) :-
    arg(Number, Shares, Share),
    Sum is Sum0 + Share * Gain.

crowd(Shares, Number-Gain) :-
    weight(crowding, Factor),
    weight(sentence, Full),
    arg(Number, Shares, Share0),
    Share is Share0 * Factor ** min(1, Gain / Full),
    setarg(Number, Shares, Share).

%!  sentence_gain(+Baseline, +Cost, -Gain) is det.
%
%   What it is worth to give a sentence a tree of this Cost. Corpora repeat
%   themselves, so the plain likelihood would reward a flat rule for every
%   repetition that it has learned by heart.

sentence_gain(baseline(Tree, _), Cost, Gain) :-
    weight(sentence, Full),
    weight(tree_share, Share),
    Gain is max(0, round(Full + Share * min(Full, Tree - Cost))).

%!  soundness(+Faults:evaluable, -Share) is det.
%
%   Share is how much of its gains a rule with such faults is credited with.

soundness(Faults, Share) :-
    weight(tree_share, Rate),
    Share is exp(-2 * Rate * Faults / 100).
