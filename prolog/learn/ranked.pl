:- module(ranked,
          [ first/3,
            evenly/3,
            cheapest/3,
            cheapest_distinct/3,
            cheap_pair/5,
            summed/2
          ]).
:- use_module(library(lists), [member/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).

/** <module> Lists of `Cost-Thing`, for beam searches

Ties are broken by the standard order of terms, so results are repeatable.
*/

:- set_prolog_flag(optimise, true).

%!  first(+Count, +List, -Prefix) is det.
%
%   Prefix has Count elements, or all if there are fewer.

first(Count, List, Prefix) :-
    (   Count > 0,
        List = [Element|Rest]
    ->  Prefix = [Element|More],
        Fewer is Count - 1,
        first(Fewer, Rest, More)
    ;   Prefix = []
    ).

%!  evenly(+Count, +List, -Sample) is det.
%
%   Sample has Count elements from all over List, or all if there are fewer.

evenly(Count, List, Sample) :-
    Array =.. [elements|List],
    length(List, Length),
    Size is min(Count, Length),
    findall(Element,
            (   between(1, Size, Pick),
                Index is 1 + (Pick - 1) * Length // Size,
                arg(Index, Array, Element)
            ),
            Sample).

%!  cheapest(+Count, +Pairs, -Cheapest) is det.

cheapest(Count, Pairs, Cheapest) :-
    msort(Pairs, Sorted),
    first(Count, Sorted, Cheapest).

%!  cheapest_distinct(+Count, +Pairs, -Cheapest) is det.
%
%   As cheapest/3, keeping only the lowest cost of each thing.

cheapest_distinct(Count, Pairs, Cheapest) :-
    msort(Pairs, Sorted),
    sort(2, @<, Sorted, Distinct),
    cheapest(Count, Distinct, Cheapest).

%!  cheap_pair(+Width, +Xs, +Ys, -X, -Y) is nondet.
%
%   X and Y are from two sorted lists, and their ranks multiply to at most
%   Width. That includes the Width cheapest sums.

cheap_pair(Width, Xs, Ys, X, Y) :-
    ranked_member(Xs, 1, Width, Rank, X),
    Depth is Width // Rank,
    ranked_member(Ys, 1, Depth, _, Y).

ranked_member([X|_], Rank, _, Rank, X).
ranked_member([_|Xs], Rank0, Last, Rank, X) :-
    Rank0 < Last,
    Rank1 is Rank0 + 1,
    ranked_member(Xs, Rank1, Last, Rank, X).

%!  summed(+Pairs, -Sums) is det.
%
%   Sums has one `Key-Sum` for each key of Pairs, in order.

summed(Pairs, Sums) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Key-Sum, (member(Key-Values, Groups), sum_list(Values, Sum)), Sums).
