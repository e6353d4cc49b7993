:- module(repl_start, [start_repl/0]).
:- reexport('../gramend').
:- use_module(ranking, [rank_by_file/1]).

/** <module> What `gramend repl` runs before the first prompt
*/

%!  start_repl is det.
%
%   The program's arguments are a grammar file, its encoding, a start category or
%   nothing, a snapshot of the grammar or nothing, a corpus for weights or nothing,
%   and any files to read with the grammar. They never pass through Prolog's reader.

start_repl :-
    current_prolog_flag(argv, [File, Encoding, Start, Snapshot, Weights|Others]),
    findall(Option,
            (   Start \== '', Option = start(Start)
            ;   Snapshot \== '', Option = compiled(Snapshot)
            ),
            Options),
    catch(load(File, [encoding(Encoding), with(Others)|Options]),
          gramend_error(Message),
          ( format(user_error, "gramend: ~w~n", [Message]), halt(2) )),
    ( Weights == '' -> true ; rank_by_file(Weights) ),
    commands,
    set_prolog_flag(debug_on_error, false),
    assertz((user:expand_query(_, _, _, _) :- repl_start:catch_interrupts, fail)).

:- public catch_interrupts/0, stop_query/1.

% The toplevel puts in a handler that opens a menu, so ours is set before each query.
catch_interrupts :-
    on_signal(int, _, stop_query).

% At the prompt there is nothing to stop.
stop_query(_) :-
    prolog_current_frame(Frame),
    (   within_query(Frame)
    ->  throw(gramend_error("interrupted"))
    ;   true
    ).

within_query(Frame) :-
    prolog_frame_attribute(Frame, predicate_indicator, Indicator),
    (   strip_module(Indicator, _, toplevel_call/1)
    ->  true
    ;   prolog_frame_attribute(Frame, parent, Parent),
        within_query(Parent)
    ).
