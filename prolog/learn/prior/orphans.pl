:- module(orphans,
          [ is_orphan/2
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../parse/categories', [category/2, category_id/2]).
:- use_module('../model', [authored_rule/4, convention/4, model_grammar/2]).

/** <module> Categories that the grammar builds and never uses
*/

%!  is_orphan(+Model, +CategoryId) is semidet.
%
%   The category fits no daughter of the grammar's own rules, nor its start.

is_orphan(Model, Id) :-
    convention(Model, orphan(Id), orphan_truth(Model, Id, Truth), Truth),
    Truth == true.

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
