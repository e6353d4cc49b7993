:- module(dcg_modes, [given_slots/2, loose_slot/2, given_arguments/3]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [contains_var/2, occurrences_of_var/3]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(graphs, [reachable/3]).

/** <module> Arguments that a nonterminal may be called with

Any other is unbound whenever Prolog enters one of its rules, so a test or a cut
there is decided without knowing the rule above. A slot is `Name/Arity-Index`.
*/

%!  given_slots(+Branches:list(pair), -Slots:list) is det.
%
%   Branches are `Head-Items`, as from body_items/2.

given_slots(Branches, Slots) :-
    findall(Source-Slot, ( member(Branch, Branches), passed(Branch, Source, Slot) ), Edges),
    reachable(Edges, [given], Slots).

passed(Head-Items, Source, Slot) :-
    append(Before, [call(Nonterminal)|_], Items),
    slot(Nonterminal, Slot, Value),
    (   var(Value),
        occurrences_of_var(Value, Before-Nonterminal, 1)
    ->  slot(Head, Source, Argument),
        contains_var(Value, Argument)
    ;   Source = given
    ).

%!  loose_slot(+Branches:list(pair), -Slot) is nondet.
%
%   As written, some rule calls Slot with a value that is not wholly known.

loose_slot(Branches, Slot) :-
    distinct(Slot,
             (   member(_-Items, Branches),
                 member(call(Nonterminal), Items),
                 slot(Nonterminal, Slot, Value),
                 \+ ground(Value)
             )).

slot(Nonterminal, Name/Arity-Index, Value) :-
    compound(Nonterminal),
    functor(Nonterminal, Name, Arity),
    arg(Index, Nonterminal, Value).

%!  given_arguments(+Slots:list, +Head, -Arguments:list) is det.
%
%   Arguments are those of Head that are in Slots.

given_arguments(Slots, Head, Arguments) :-
    Head =.. [Name|Values],
    length(Values, Arity),
    foldl(if_given(Slots, Name/Arity), Values, Arguments, 1, _).

if_given(Slots, Key, Value, Argument, Index, Next) :-
    ( ord_memberchk(Key-Index, Slots) -> Argument = Value ; Argument = [] ),
    Next is Index + 1.
