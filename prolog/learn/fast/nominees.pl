:- module(nominees, [likely_skeletons/3]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, numlist/3, reverse/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../model', [authored_rule/4, cached/4, convention/4, model_grammar/2]).
:- use_module('../prior/analogy', [analogous_daughters/3, reworded_skeleton/3]).
:- use_module('../prior/roles', [grammar_roles/2, has/2]).
:- use_module('../prior/skeleton_price', [familiar_skeleton/2, skeleton_price/3]).
:- use_module('../prior/skeleton_prior', [follow_cost/4, mother_cost/3, skeleton_statistics/2]).
:- use_module('../prior/sound_skeletons', [sound_skeleton/3]).
:- use_module('../ranked', [cheap_pair/5, cheapest/3, cheapest_distinct/3]).
:- use_module('../settings', [budget/2]).
:- use_module(lattice, [lattice_labels/3, lattice_words/2, skeleton_cost/3]).

/** <module> The likeliest skeletons for one sentence

A real grammar allows some hundred thousand, so they are found by a beam search.
Those that the grammar has, or has the like of, are always tried, and so are sound ones.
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
    budget(beam, Width),
    Wide is 4 * Width,
    findall(Estimate-(Cost-(Mother-Daughters)),
            (   between(0, Length, From),
                memberchk((From-_)-_, NeedsBySpan),
                sequences(Model, GotsBySpan, From, Length, ByEnd),
                member(To-Sequences, ByEnd),
                memberchk((From-To)-Mothers, NeedsBySpan),
                cheap_pair(Wide, Mothers, Sequences, NeedEstimate-(NeedCost-Mother),
                           SequenceEstimate-sequence(GotCost, Backwards)),
                Estimate is NeedEstimate + SequenceEstimate,
                Cost is NeedCost + GotCost,
                reverse(Backwards, Daughters)
            ),
            Estimates),
    Count is 10 * Width,
    Pairs is 2 * Count,
    cheapest(Pairs, Estimates, Cheapest),
    pairs_values(Cheapest, Found),
    findall(Cost-Skeleton,
            (   (   member(Placed-Skeleton, Found)
                ;   (   familiar_skeleton(Model, Skeleton)
                    ;   analogous_skeleton(Model, Needs, Skeleton)
                    ;   sound_skeleton(Model, _, Skeleton)
                    ;   reworded_skeleton(Model, Words, Skeleton)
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

% An invented category only names a piece of other rules, and they were judged without it.
useless(Model, Mother-Daughters) :-
    grammar_roles(Model, Roles),
    member(Label, [Mother|Daughters]),
    has(Roles, invented(Label)).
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

% A new rule may be one daughter longer than the longest, and may always have three, or as many
% as the grammar declares.
longest_rule(Model, Longest) :-
    convention(Model, longest,
               aggregate_all(max(Length),
                             (   authored_rule(Model, _, _, Daughters),
                                 length([_|Daughters], Length)
                             ;   Length = 3
                             ;   model_grammar(Model, Grammar),
                                 Grammar:declaration(max_daughters(Length))
                             ),
                             Longest),
               Longest).

follow(Model, Last, Next, Cost) :-
    convention(Model, Last-Next,
               (   skeleton_statistics(Model, Statistics),
                   follow_cost(Statistics, Last, Next, Cost)
               ),
               Cost).
