:- module(skeletons,
          [ likely_skeletons/3,
            rank_skeletons/6,
            lattice_baseline/3,
            sentence_gain/4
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
:- use_module(skeleton_price).
:- use_module(skeleton_prior).

/** <module> The search for skeletons

A real grammar allows some hundred thousand skeletons for one sentence. Each
sentence nominates its likeliest, by a beam search, and the nominees are then
tried on every sentence.
*/

:- set_prolog_flag(optimise, true).

sequences_per_span(30).
pairs_per_sentence(600).
nominees_per_sentence(400).

% What calling a sentence an exception costs, over its likeliest repair.
exception_cost(300).

%!  likely_skeletons(+Model, +Lattice, -Nominees:list(pair)) is det.
%
%   Nominees are `Cost-Skeleton`, cheapest first, with the skeleton's prior
%   included in the cost.

likely_skeletons(Model, Lattice, Nominees) :-
    lattice_words(Lattice, Words),
    cached(Model, nominees(Words), new_nominees(Model, Lattice, Nominees), Nominees).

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
                cheap_pair(120, Mothers, Sequences, NeedEstimate-(NeedCost-Mother),
                           SequenceEstimate-sequence(GotCost, Backwards)),
                Estimate is NeedEstimate + SequenceEstimate,
                Cost is NeedCost + GotCost,
                reverse(Backwards, Daughters)
            ),
            Estimates),
    pairs_per_sentence(Pairs),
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
    nominees_per_sentence(Count),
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
    sequences_per_span(Width),
    cheapest(Width, Found, Sequences).

extended(Model, Gots, Span, Prefixes, Estimate-sequence(Cost, [Label|Labels])) :-
    memberchk(Span-Nexts, Gots),
    sequences_per_span(Width),
    cheap_pair(Width, Prefixes, Nexts, Estimate0-sequence(Cost0, Labels), _-(GotCost-Label)),
    (   Labels = [Last|_]
    ->  true
    ;   Last = 0
    ),
    follow(Model, Last, Label, Follow),
    Cost is Cost0 + GotCost,
    Estimate is Estimate0 + GotCost + Follow.

follow(Model, Last, Next, Cost) :-
    cached(Model, Last-Next,
           (   skeleton_statistics(Model, Statistics),
               follow_cost(Statistics, Last, Next, Cost)
           ),
           Cost).

%!  rank_skeletons(+Model, +Jobs, +Lattices, +Causes, -Baselines, -Skeletons) is det.
%
%   Baselines has, for each lattice, the cost of leaving its sentence
%   unexplained. Skeletons are those that gain most over the baselines, less
%   their own price.

rank_skeletons(Model, Jobs, Lattices, Causes, Baselines, Skeletons) :-
    skeleton_statistics(Model, Statistics),
    length(Lattices, Size),
    Tried is max(300, 8 * Size),
    Count is max(24, Size),
    parallel_maplist(Jobs, likely_skeletons(Model), Lattices, Nominees),
    maplist(baseline, Nominees, Baselines),
    maplist(votes(Model, Causes), Baselines, Nominees, Votes0),
    append(Votes0, Votes1),
    keysort(Votes1, Votes),
    group_pairs_by_key(Votes, Groups),
    findall(Cost-Skeleton,
            (   member(Skeleton-Gains, Groups),
                (   is_suspect(Model, Causes, Skeleton)
                ->  usual_daughters(Statistics, Skeleton)
                ;   true
                ),
                skeleton_price(Model, Skeleton, Prior),
                sum_list(Gains, Gain),
                Cost is Prior - Gain
            ),
            Polled),
    cheapest(Tried, Polled, Shortlist),
    parallel_maplist(Jobs, net_cost(Model, Causes, Lattices, Baselines), Shortlist, Costs),
    cheapest(Count, Costs, Best),
    pairs_values(Best, Skeletons).

%!  sentence_gain(+Causes, +Baseline, +Cost, -Gain) is det.
%
%   Where the sentences may all have `one` cause, explaining one counts for more
%   than explaining it cheaply. Corpora repeat themselves, and the plain likelihood
%   would reward a flat rule for every repetition that it has learned by heart.
%   Where they have `several` or `many`, or some are noise, what explains most is
%   what accepts anything, and only a likely tree counts.

sentence_gain(Causes, Baseline, Cost, Gain) :-
    gain_terms(Causes, Cover, Slope),
    Saved is Baseline - Cost,
    Gain is max(0, round(Cover + Slope * min(Saved, 600 + (Saved - 600) / 2))).

gain_terms(one, 400, 0.15).
gain_terms(several, 20, 0.3).
gain_terms(many, 20, 0.3).

%!  lattice_baseline(+Model, +Lattice, -Baseline) is det.
%
%   Baseline is the cost of leaving the sentence unexplained.

lattice_baseline(Model, Lattice, Baseline) :-
    likely_skeletons(Model, Lattice, Nominees),
    baseline(Nominees, Baseline).

baseline([], 0).
baseline([Best-_|_], Baseline) :-
    exception_cost(Exception),
    Baseline is Best + Exception.

votes(Model, Causes, Baseline, Nominees, Votes) :-
    findall(Skeleton-Gain,
            (   member(Cost-Skeleton, Nominees),
                skeleton_price(Model, Skeleton, Prior),
                Placed is Cost - Prior,
                sentence_gain(Causes, Baseline, Placed, Gain)
            ),
            Votes).

net_cost(Model, Causes, Lattices, Baselines, _-Skeleton, Cost-Skeleton) :-
    maplist(gain(Causes, Skeleton), Lattices, Baselines, Gains),
    sum_list(Gains, Gain),
    skeleton_price(Model, Skeleton, Price),
    Cost is Price - Gain.

% Among many small gaps, a bare rule of a new kind is far more often luck than not.
is_suspect(Model, many, Mother-Daughters) :-
    model_grammar(Model, Grammar),
    \+ (   member(Label, [Mother|Daughters]),
           bare_category(Grammar, Label, Category),
           has_features(Category)
       ).

gain(Causes, Skeleton, Lattice, Baseline, Gain) :-
    (   skeleton_cost(Lattice, Skeleton, Cost)
    ->  sentence_gain(Causes, Baseline, Cost, Gain)
    ;   Gain = 0
    ).
