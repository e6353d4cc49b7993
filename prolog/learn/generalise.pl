:- module(generalise, [generalisation/3]).
:- use_module(library(apply), [foldl/6]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_union/3]).
:- use_module('../grammar/value_sets', [members_value_set/3, value_set_members/2]).

/** <module> Least general generalisation

Plotkin's anti-unification, except that two boolean values are joined instead of
becoming a variable. The same pair of values always gives the same result, which
is what keeps agreement:

    ?- generalisation([s(sg), np(sg, subj)], [s(pl), np(pl, subj)], Rule).
    Rule = [s(A), np(A, subj)].
*/

%!  generalisation(+Term1, +Term2, -General) is det.
%
%   General is the most specific term that subsumes both, and shares no
%   variable with either.

generalisation(Term1, Term2, General) :-
    general(Term1, Term2, General, [], _).

general(Term1, Term2, General, Seen0, Seen) :-
    (   atomic(Term1),
        Term1 == Term2
    ->  General = Term1,
        Seen = Seen0
    ;   same_functor(Term1, Term2, Name),
        Name \== '$set'
    ->  compound_name_arguments(Term1, Name, Arguments1),
        compound_name_arguments(Term2, Name, Arguments2),
        foldl(general, Arguments1, Arguments2, Arguments, Seen0, Seen),
        compound_name_arguments(General, Name, Arguments)
    ;   member(seen(Seen1, Seen2, Known), Seen0),
        Seen1 == Term1,
        Seen2 == Term2
    ->  General = Known,
        Seen = Seen0
    ;   join(Term1, Term2, General),
        Seen = [seen(Term1, Term2, General)|Seen0]
    ).

same_functor(Term1, Term2, Name) :-
    compound(Term1),
    compound(Term2),
    compound_name_arity(Term1, Name, Arity),
    compound_name_arity(Term2, Name, Arity).

% Anything but two sets, and two sets that make up their whole domain, join in a variable.
join(Set1, Set2, Union) :-
    same_functor(Set1, Set2, '$set'),
    value_set_members(Set1, Members1),
    value_set_members(Set2, Members2),
    ord_union(Members1, Members2, Members),
    functor(Set1, _, Arity),
    \+ length([_|Members], Arity),
    !,
    members_value_set(Arity, Members, Union).
join(_, _, _).
