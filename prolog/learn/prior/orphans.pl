:- module(orphans,
          [ is_orphan/2,
            loose_ends/3
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../parse/categories', [category/2, category_id/2]).
:- use_module('../model', [added_rule/3, authored_rule/4, convention/4, model_grammar/2]).

/** <module> Categories that the grammar builds and never uses, or uses and never builds
*/

%!  is_orphan(+Model, +CategoryId) is semidet.
%
%   The category fits no daughter of the grammar's own rules, nor its start.

is_orphan(Model, Id) :-
    convention(Model, orphan(Id), orphan_truth(Model, Id, Truth), Truth),
    Truth == true.

%!  loose_ends(+Model, +Rule:list, -Share:float) is det.
%
%   The author wrote each rule for a reason, so a repair is likelier if it is the first
%   to take an orphan, or to build a daughter that nothing builds. Share is up to a half
%   for each of the two, and less where the grammar has many such categories.

loose_ends(Model, [Mother|Daughters], Share) :-
    aggregate_all(sum(1 / (1 + Count)),
                  (   member(Kind-Own, [orphans-Daughters, unbuilt-[Mother]]),
                      convention(Model, Kind, loose_categories(Kind, Model, Ids), Ids),
                      once(( member(Id, Ids), ties_up(Id, Own), \+ is_tied(Kind, Model, Id) )),
                      length(Ids, Count)
                  ),
                  Share).

ties_up(Id, Categories) :-
    \+ \+ ( member(Category, Categories), category(Id, Category) ).

is_tied(Kind, Model, Id) :-
    added_rule(Model, Mother, Daughters),
    ( Kind == orphans -> ties_up(Id, Daughters) ; ties_up(Id, [Mother]) ).

loose_categories(orphans, Model, Ids) :-
    findall(Id, ( authored_rule(Model, _, Mother, _), category_id(Mother, Id) ), All),
    sort(All, Distinct),
    findall(Id, ( member(Id, Distinct), is_orphan(Model, Id) ), Ids).
loose_categories(unbuilt, Model, Ids) :-
    convention(Model, slots, slots_by_label(Model, Table), Table),
    findall(Id,
            (   trie_gen(Table, _, Slots),
                member(Id, Slots),
                category(Id, Slot),
                \+ authored_rule(Model, _, Slot, _)
            ),
            Ids).

orphan_truth(Model, Id, Truth) :-
    convention(Model, slots, slots_by_label(Model, Table), Table),
    category(Id, Category),
    functor(Category, Label, _),
    (   trie_lookup(Table, Label, Slots),
        member(Slot, Slots),
        category(Slot, Category)
    ->  Truth = false
    ;   Truth = true
    ).

% A recursion takes whatever its mother is taken for.
passes_up(Mother, Slot) :-
    Mother == Slot.

slots_by_label(Model, Table) :-
    model_grammar(Model, Grammar),
    findall(Label-Id,
            (   (   Grammar:start(Slot)
                ;   authored_rule(Model, _, Mother, Daughters),
                    member(Slot, Daughters),
                    Slot \= [_],
                    \+ passes_up(Mother, Slot)
                ),
                functor(Slot, Label, _),
                category_id(Slot, Id)
            ),
            Pairs0),
    sort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    trie_new(Table),
    forall(member(Label-Slots, Groups), trie_insert(Table, Label, Slots)).
