:- module(value_sets,
          [ value_set_members/2,
            members_value_set/3
          ]).
:- use_module(library(lists), [append/3]).

/** <module> Sets of values that intersect by unification

Mellish's encoding: a subset of N values is a term `'$set'(0, ..., 1)` with N+1
arguments, in which arguments I and I+1 are identical when value I is *not* a
member. Unifying two sets pools their exclusions, and excluding everything
would unify 0 with 1.

    ?- members_value_set(4, [1,3], Set).
    Set = '$set'(0, A, A, 1).
*/

%!  value_set_members(+Set, -Indexes:list(positive_integer)) is det.
%
%   Indexes are the members of Set, in order.

value_set_members(Set, Indexes) :-
    Set =.. ['$set', First|Rest],
    members(Rest, First, 1, Indexes).

members([], _, _, []).
members([Right|Rest], Left, Index, Indexes0) :-
    (   Left == Right
    ->  Indexes0 = Indexes
    ;   Indexes0 = [Index|Indexes]
    ),
    Next is Index + 1,
    members(Rest, Right, Next, Indexes).

%!  members_value_set(+Arity, +Indexes:list(positive_integer), -Set) is semidet.
%
%   Set has the ordered Indexes as members. Arity is that of Set: one more
%   than the size of the domain. Fails for the empty set.

members_value_set(Arity, Indexes, Set) :-
    Size is Arity - 1,
    length(Rest, Size),
    once(append(_, [1], Rest)),
    exclude_others(Rest, 0, 1, Indexes),
    Set =.. ['$set', 0|Rest].

exclude_others([], _, _, _).
exclude_others([Right|Rest], Left, Index, Indexes0) :-
    (   Indexes0 = [Index|Indexes]
    ->  true
    ;   Left = Right,
        Indexes = Indexes0
    ),
    Next is Index + 1,
    exclude_others(Rest, Right, Next, Indexes).
