:- module(test_parallel, []).
:- use_module(library(plunit)).
:- use_module(library(lists), [member/2, numlist/3]).
:- use_module('../../prolog/parse/parallel').

:- begin_tests(parallel).

square(X, Y) :- Y is X * X.

misbehave(slow_error, _) :- sleep(0.05), throw(first).
misbehave(error, _) :- throw(second).
misbehave(endless, _) :- repeat, fail.

shifted_back(Places, One) :- Large is 1 << Places, One is Large >> Places.

own_thread(_, Thread) :- thread_self(Thread).

threads(Threads) :-
    findall(Thread, ( thread_property(Thread, status(_)), Thread \== gc ), Threads).

test(results_keep_their_order, [forall(member(Jobs, [1, 2, 7])), Squares == Expected]) :-
    numlist(1, 200, Numbers),
    findall(Square, ( member(Number, Numbers), square(Number, Square) ), Expected),
    parallel_maplist(Jobs, square, Numbers, Squares).

test(an_empty_list, Ys == []) :-
    parallel_maplist(2, square, [], Ys).

test(one_job_stays_in_this_thread, Threads == [Me, Me]) :-
    thread_self(Me),
    parallel_maplist(1, own_thread, [a, b], Threads).

test(failure_fails, [forall(member(Jobs, [1, 2])), fail]) :-
    parallel_maplist(Jobs, misbehave, [unknown, endless], _).

test(the_earliest_error_wins_and_stops_the_workers, Error-After == first-Before) :-
    threads(Before),
    catch(parallel_maplist(3, misbehave, [slow_error, error, endless], _), Error, true),
    threads(After).

test(workers_take_large_integers, Ones == [1, 1]) :-
    parallel_maplist(2, shifted_back, [200_000, 300_000], Ones).

:- end_tests(parallel).
