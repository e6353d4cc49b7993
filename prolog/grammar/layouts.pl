:- module(grammar_layouts, [assert_layouts/2, label_functor/4]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2, nth1/3]).
:- use_module(library(ordsets), [is_ordset/1]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(description, [category_value/3, described_categories/3]).
:- use_module(feature_classes, [feature_classes/2]).

/** <module> Which argument holds which feature

Each label has one layout: an argument for every feature ever seen with it.
Where a record without a fixed label can turn up, all the records that it could
meet share one layout, such as `'[AGR]'`, with the label as feature `'*type*'`.
*/

%!  assert_layouts(+G, +Statements) is det.
%
%   Assert G's full_layout/3, feature_index/3, shared_layout/2, signed/1,
%   nested/1 and overloaded/1.

assert_layouts(G, Statements) :-
    findall(Use, use(Statements, Use), Found),
    list_to_set(Found, Uses),
    forall(member(signed(Feature), Uses), assertz(G:signed(Feature))),
    forall(distinct(Label, member(record(_, Label, _), Uses)), assertz(G:nested(Label))),
    ( G:notation(dcg) -> assert_overloaded(G, Uses) ; true ),
    assert_shared_layouts(G, Statements, Uses),
    findall(Functor-Names,
            ( member(Use, Uses), functor_names(Use, G, Functor, Names) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(member(Functor-NameLists, Groups), assert_layout(G, Functor, NameLists)).

use(Statements, Use) :-
    described_categories(Statements, _, Categories),
    member(record(Label, Pairs), Categories),
    (   pairs_keys(Pairs, Names),
        Use = category(Label, Names)
    ;   Pairs \== [],
        category_value(record(Label, Pairs), Feature, Value),
        compound(Value),
        nested_use(Value, Feature, Use)
    ).

nested_use(sign(_), Feature, signed(Feature)).
nested_use(record(Label, Pairs), Feature, record(Feature, Label, Names)) :-
    pairs_keys(Pairs, Names).
nested_use(open(Pairs), Feature, open(Feature, Names)) :-
    pairs_keys(Pairs, Names).

assert_overloaded(G, Uses) :-
    findall(Label-Names, member(category(Label, Names), Uses), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(member(Label-[_, _|_], Groups), assertz(G:overloaded(Label))).

%!  label_functor(+G, +Label, +Features:list, -Functor) is det.
%
%   In a DCG, np//1 and np//2 are different nonterminals. Where both occur,
%   those are their functors.

label_functor(G, Label, Features, Functor) :-
    (   G:overloaded(Label)
    ->  length(Features, Arity),
        atomic_list_concat([Label, Arity], //, Functor)
    ;   Functor = Label
    ).

% A slash always shares a layout, so that a learned rule can say `/?x`.
assert_shared_layouts(G, Statements, Uses) :-
    findall(Feature,
            (   member(open(Feature, _), Uses)
            ;   Feature = '*slash*',
                memberchk(record(Feature, _, _), Uses)
            ),
            Open),
    (   Open == []
    ->  true
    ;   feature_classes(Statements, Classes),
        forall(( member(Class, Classes),
                 once(( member(First, Class), memberchk(First, Open) )),
                 format(atom(Functor), "[~w]", [First]),
                 member(Feature, Class)
               ),
               assertz(G:shared_layout(Feature, Functor)))
    ).

functor_names(category(Label, Names), G, Functor, Names) :-
    label_functor(G, Label, Names, Functor).
functor_names(open(Feature, Names), G, Functor, Names) :-
    G:shared_layout(Feature, Functor).
functor_names(record(Feature, Label, Names0), G, Functor, Names) :-
    (   G:shared_layout(Feature, Functor)
    ->  Names = ['*type*'|Names0]
    ;   Functor = Label,
        Names = Names0
    ).

% Features keep their author's order: alphabetical, or else as first seen.
assert_layout(G, Functor, NameLists) :-
    append(NameLists, All),
    (   maplist(is_ordset, NameLists)
    ->  sort(All, Names)
    ;   list_to_set(All, Names)
    ),
    length(Names, Arity),
    assertz(G:full_layout(Functor, Arity, Names)),
    forall(nth1(Index, Names, Name), assertz(G:feature_index(Functor, Name, Index))).
