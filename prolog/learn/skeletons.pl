:- module(skeletons,
          [ lattice_baseline/3,
            chosen_skeletons/5,
            sentence_gain/3
          ]).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, member/2, numlist/3, reverse/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module(analogy).
:- use_module(lattice).
:- use_module(model).
:- use_module(paths).
:- use_module(ranked).
:- use_module(roles).
:- use_module(settings).
:- use_module(skeleton_price).
:- use_module(skeleton_prior).

/** <module> The search for skeletons

A real grammar allows some hundred thousand skeletons for one sentence. Each
sentence nominates its likeliest, by a beam search, and the nominees are then
tried on every sentence.
*/

:- set_prolog_flag(optimise, true).

%!  likely_skeletons(+Model, +Lattice, -Nominees:list(pair)) is det.
%
%   Nominees are `Cost-Skeleton`, cheapest first, with the skeleton's prior
%   included in the cost.

likely_skeletons(Model, Lattice, Nominees) :-
    cached(Model, nominees(Lattice), new_nominees(Model, Lattice, Nominees), Nominees).

new_nominees(Model, Lattice, Nominees) :-
    skeleton_statistics(Model, Statistics),
    lattice_labels(Lattice, got, Gots),
    lattice_labels(Lattice, need, Needs),
    by_span(Gots, follow(Model, none), GotsBySpan),
    by_span(Needs, mother_cost(Statistics), NeedsBySpan),
    lattice_words(Lattice, Words),
    length(Words, Length),
    findall(Estimate-(Cost-(Mother-Daughters)),
            (   between(0, Length, From),
                memberchk((From-_)-_, NeedsBySpan),
                sequences(Model, GotsBySpan, From, Length, ByEnd),
                member(To-Sequences, ByEnd),
                memberchk((From-To)-Mothers, NeedsBySpan),
                cheap_pair(80, Mothers, Sequences, NeedEstimate-(NeedCost-Mother),
                           SequenceEstimate-sequence(GotCost, Backwards)),
                Estimate is NeedEstimate + SequenceEstimate,
                Cost is NeedCost + GotCost,
                reverse(Backwards, Daughters)
            ),
            Estimates),
    budget(nominees, Count),
    Pairs is 2 * Count,
    cheapest(Pairs, Estimates, Cheapest),
    pairs_values(Cheapest, Found),
    findall(Cost-Skeleton,
            (   (   member(Placed-Skeleton, Found)
                ;   (   familiar_skeleton(Model, Skeleton)
                    ;   analogous_skeleton(Model, Needs, Skeleton)
                    ),
                    skeleton_cost(Lattice, Skeleton, Placed)
                ),
                \+ useless(Model, Skeleton),
                skeleton_price(Model, Skeleton, Prior),
                Cost is Placed + Prior
            ),
            Costed),
    cheapest_distinct(Count, Costed, Nominees).

analogous_skeleton(Model, Needs, Mother-Daughters) :-
    findall(Label, member(span(_, _, Label, _), Needs), Labels0),
    sort(Labels0, Labels),
    member(Mother, Labels),
    analogous_daughters(Model, Mother, Analogues),
    member(Daughters-_, Analogues).

useless(Model, Label-[Label]) :-
    model_grammar(Model, Grammar),
    \+ ( Grammar:layout(Label, Arity, _), Arity > 0 ).

by_span(Spans, Prior, BySpan) :-
    findall((From-To)-(Estimate-(Cost-Label)),
            (   member(span(From, To, Label, Cost), Spans),
                call(Prior, Label, PriorCost),
                Estimate is Cost + PriorCost
            ),
            Pairs0),
    msort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, BySpan).

% ByEnd has To-Sequences: the likeliest daughter sequences from From to To.
% They leave out empty edges, which fit anywhere and would crowd out the rest.
sequences(Model, Gots, From, Length, ByEnd) :-
    numlist(From, Length, Ends),
    foldl(sequences_to(Model, Gots, From), Ends, [], ByEnd).

sequences_to(Model, Gots, From, To, Shorter, [To-Sequences|Shorter]) :-
    findall(Sequence,
            (   From == To,
                Sequence = 0-sequence(0, [])
            ;   member(Middle-Prefixes, Shorter),
                extended(Model, Gots, Middle-To, Prefixes, Sequence)
            ),
            Found),
    budget(beam, Width),
    cheapest(Width, Found, Sequences).

extended(Model, Gots, Span, Prefixes, Estimate-sequence(Cost, [Label|Labels])) :-
    memberchk(Span-Nexts, Gots),
    budget(beam, Width),
    cheap_pair(Width, Prefixes, Nexts, Estimate0-sequence(Cost0, Labels), _-(GotCost-Label)),
    longest_rule(Model, Longest),
    length(Labels, Length),
    Length < Longest,
    (   Labels = [Last|_]
    ->  true
    ;   Last = 0
    ),
    follow(Model, Last, Label, Follow),
    Cost is Cost0 + GotCost,
    Estimate is Estimate0 + GotCost + Follow.

longest_rule(Model, Longest) :-
    convention(Model, longest,
           (   aggregate_all(max(Length), (authored_rule(Model, _, _, Ds), length(Ds, Length) ; Length = 2), Most),
               Longest is Most + 1
           ),
           Longest).

follow(Model, Last, Next, Cost) :-
    convention(Model, Last-Next,
           (   skeleton_statistics(Model, Statistics),
               follow_cost(Statistics, Last, Next, Cost)
           ),
           Cost).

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
%   Skeletons are Count that gain much for their price. Each choice makes its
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
                soundness(Model, Skeleton, Sound),
                Cost is Price - Gain * Sound
            ),
            Polled),
    Tried is max(200, 6 * Count),
    cheapest(Tried, Polled, Shortlist),
    parallel_maplist(Jobs, candidate(Model, Evidence), Shortlist, Candidates),
    findall(1.0, member(_, Evidence), Ones),
    Shares =.. [shares|Ones],
    choose(Count, Candidates, Shares, Skeletons).

candidate(Model, Evidence, _-Skeleton, Rank-candidate(Skeleton, Price-Sound, Gains)) :-
    soundness(Model, Skeleton, Sound),
    skeleton_price(Model, Skeleton, Price),
    findall(Number-Gain,
            (   nth1(Number, Evidence, Lattice-Baseline),
                skeleton_cost(Lattice, Skeleton, Cost),
                sentence_gain(Baseline, Cost, Gain)
            ),
            Gains),
    Rank = 0.

soundness(Model, Skeleton, Share) :-
    structure_cost(Model, Skeleton, Cost),
    Share is exp(-0.002 * Cost).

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
    Gain is max(0, round(Full + Share * min(300, Tree - Cost))).
