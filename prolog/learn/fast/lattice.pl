:- module(lattice,
          [ sentence_lattice/3,
            word_lattice/3,
            fragment_lattice/3,
            lattice_words/2,
            lattice_labels/3,
            lattice_choices/6,
            placement/4,
            skeleton_cost/3
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../parse/categories', [category/2, category_label/2]).
:- use_module('../../parse/marks', [sentence_words/2]).
:- use_module('../model', [cached/4, label_cost/3]).
:- use_module('../needs', [marked_needs/4, sentence_gots/3]).
:- use_module('../prior/orphans', [is_orphan/2]).
:- use_module('../settings', [budget/2, weight/2]).
:- use_module(assumed_needs, [assumed_needs/4]).

/** <module> A failing sentence, indexed for Hypothesise

Gots and needs are grouped by span and label, so that a skeleton, written
`MotherLabel-DaughterLabels`, can be tried without touching a feature.
*/

:- set_prolog_flag(optimise, true).

%!  sentence_lattice(+Model, +Words, -Lattice) is det.
%
%   A sentence too long, or too costly to chart, gets a lattice with nothing in it.

sentence_lattice(Model, Words, Lattice) :-
    cached(Model, lattice(Words), new_lattice(Model, Words, marked_needs, _, Lattice), Lattice).

%!  word_lattice(+Model, +Words, -Lattice) is det.
%
%   A far smaller lattice, with only the spans of one word: enough for entries.

word_lattice(Model, Words, Lattice) :-
    cached(Model, word_lattice(Words), new_lattice(Model, Words, marked_needs, 1, Lattice),
           Lattice).

%!  fragment_lattice(+Model, +Words, -Lattice) is det.
%
%   A lattice in which any phrase is needed anywhere, the more so the fewer
%   fragments it leaves. It stands for the other gaps that a sentence may have.

fragment_lattice(Model, Words, Lattice) :-
    cached(Model, fragments(Words), new_lattice(Model, Words, assumed_needs, _, Lattice), Lattice).

new_lattice(Model, Sentence, Needing, Width, lattice(Words, Table)) :-
    sentence_words(Sentence, Words),
    length(Words, Length),
    (   budget(longest_sentence, Longest),
        Length =< Longest,
        sentence_gots(Model, Sentence, Gots)
    ->  call(Needing, Model, Sentence, Gots, Needs)
    ;   Gots = [],
        Needs = []
    ),
    trie_new(Table),
    index_spans(got, Width, Gots, Model, Table, BestGots),
    index_spans(need, Width, Needs, Model, Table, BestNeeds),
    findall(gots(From, Label)-(To-Cost), member(span(From, To, Label, Cost), BestGots), ByStart),
    insert_groups(ByStart, Table),
    findall(needs(Label)-span(From, To, Cost),
            member(span(From, To, Label, Cost), BestNeeds),
            ByLabel),
    insert_groups(ByLabel, Table).

index_spans(Kind, Width, Spans, Model, Table, Best) :-
    findall(choices(Kind, From, To, Label)-(Cost-Id),
            (   member(span(From, To, Id, Cost0), Spans),
                Width is To - From,
                category(Id, Category),
                category_label(Category, Label),
                (   Kind == got,
                    atom(Label)
                ->  label_cost(Model, Label, Slot),
                    orphan_bonus(Model, Id, Bonus),
                    Cost is Cost0 + Slot - Bonus
                ;   Cost = Cost0
                )
            ),
            Pairs),
    insert_groups(Pairs, Table, Groups),
    findall(span(From, To, Label, Cost),
            member(choices(_, From, To, Label)-[Cost-_|_], Groups),
            Best),
    trie_insert(Table, labels(Kind), Best).

% A category that no rule takes as a daughter was probably meant for the missing one.
orphan_bonus(Model, Id, Bonus) :-
    (   is_orphan(Model, Id)
    ->  weight(odd, Odd),
        Bonus is Odd // 2
    ;   Bonus = 0
    ).

insert_groups(Pairs, Table) :-
    insert_groups(Pairs, Table, _).

insert_groups(Pairs0, Table, Groups) :-
    msort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    forall(member(Key-Values, Groups), trie_insert(Table, Key, Values)).

%!  lattice_words(+Lattice, -Words) is det.

lattice_words(lattice(Words, _), Words).

%!  lattice_labels(+Lattice, +Kind, -Spans:list) is det.
%
%   Spans has `span(From, To, Label, BestCost)` for each `got` or each `need`.

lattice_labels(lattice(_, Table), Kind, Spans) :-
    trie_lookup(Table, labels(Kind), Spans).

%!  lattice_choices(+Lattice, +Kind, +From, +To, +Label, -Choices) is semidet.
%
%   Choices are `Cost-CategoryId`, cheapest first.

lattice_choices(lattice(_, Table), Kind, From, To, Label, Choices) :-
    trie_lookup(Table, choices(Kind, From, To, Label), Choices).

%!  placement(+Lattice, +Skeleton, -Positions:list, -Cost) is nondet.
%
%   Hypothesise:  need C from X to Z, got D1 ... Dn from X to Z
%                 ---------------------------------------------
%                 hypothesise C -> D1 ... Dn
%
%   Positions are X, then the end of each daughter. Cost is that of the
%   likeliest tree, if the rule has no features.

placement(lattice(_, Table), Mother-Daughters, [From|Ends], Cost) :-
    trie_lookup(Table, needs(Mother), Needs),
    member(span(From, To, NeedCost), Needs),
    \+ ( From == To, Daughters \== [] ),   % that would be an empty rule in disguise
    got_path(Daughters, Table, From, To, Ends, NeedCost, Cost).

got_path([], _, To, To, [], Cost, Cost).
got_path([Label|Labels], Table, From, To, [End|Ends], Cost0, Cost) :-
    trie_lookup(Table, gots(From, Label), Gots),
    member(End-GotCost, Gots),
    End =< To,
    Cost1 is Cost0 + GotCost,
    got_path(Labels, Table, End, To, Ends, Cost1, Cost).

%!  skeleton_cost(+Lattice, +Skeleton, -Cost) is semidet.

skeleton_cost(Lattice, Skeleton, Cost) :-
    aggregate_all(min(Placed), placement(Lattice, Skeleton, _, Placed), Cost).
