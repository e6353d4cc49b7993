:- module(parallel, [parallel_maplist/4, start_thread/2]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [nth1/3, numlist/3]).

/** <module> One goal over a list, on several threads

Unlike concurrent_maplist/3 this takes the number of threads, hands out one
element at a time, and gives the same outcome for any number of threads.
*/

:- meta_predicate
    parallel_maplist(+, 2, +, -),
    start_thread(0, -).

%!  parallel_maplist(+Jobs:integer, :Goal, +Xs:list, -Ys:list) is semidet.
%
%   Each Y is a copy of the first answer of `call(Goal, X, Y)`; other bindings
%   are undone. The earliest X that fails or throws decides the outcome. That,
%   or an interrupt, stops the workers. One job starts no thread.

parallel_maplist(Jobs, Goal, Xs, Ys) :-
    length(Xs, Length),
    Count is min(Jobs, Length),
    (   Count =< 1
    ->  maplist(first_answer(Goal), Xs, Ys)
    ;   numlist(1, Length, Indexes),
        setup_call_cleanup(start_pool(Count, Goal, Xs, Pool),
                           maplist(collect(Pool), Indexes, Ys),
                           stop_pool(Pool))
    ).

%!  start_thread(:Goal, -Thread) is det.
%
%   As thread_create/2. In SWI-Prolog 9.2.9 a new thread refuses very large integers.

start_thread(Goal, Thread) :-
    thread_create((set_prolog_flag(max_integer_size, infinite), Goal), Thread).

% Backtracking frees the goal's memory at once, with no garbage collection.
first_answer(Goal, X, Y) :-
    findall(Answer, once(call(Goal, X, Answer)), [Y]).

start_pool(Count, Goal, Xs, pool(Workers, Tasks, Outcomes)) :-
    message_queue_create(Tasks),
    message_queue_create(Outcomes),
    forall(nth1(Index, Xs, X), thread_send_message(Tasks, Index-X)),
    length(Workers, Count),
    maplist(start_thread(catch(work(Goal, Tasks, Outcomes), pool_stopped, true)), Workers).

work(Goal, Tasks, Outcomes) :-
    repeat,
    (   thread_get_message(Tasks, Index-X, [timeout(0)])
    ->  outcome(Goal, X, Outcome),
        thread_send_message(Outcomes, Index-Outcome),
        Outcome \= answer(_)
    ;   true
    ),
    !.

outcome(Goal, X, Outcome) :-
    (   catch(call(Goal, X, Y), Error, true)
    ->  (   var(Error)
        ->  Outcome = answer(Y)
        ;   Outcome = thrown(Error)
        )
    ;   Outcome = failed
    ).

collect(pool(_, _, Outcomes), Index, Y) :-
    thread_get_message(Outcomes, Index-Outcome),
    (   Outcome = thrown(Error)
    ->  throw(Error)
    ;   Outcome = answer(Y)
    ).

stop_pool(pool(Workers, Tasks, Outcomes)) :-
    % With no tasks left, even a goal that swallows the signal cannot go on.
    drain(Tasks),
    maplist(interrupt, Workers),
    maplist(thread_join, Workers, _),
    message_queue_destroy(Tasks),
    message_queue_destroy(Outcomes).

drain(Queue) :-
    (   thread_get_message(Queue, _, [timeout(0)])
    ->  drain(Queue)
    ;   true
    ).

interrupt(Worker) :-
    catch(thread_signal(Worker, throw(pool_stopped)), error(existence_error(thread, _), _), true).
