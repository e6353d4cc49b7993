:- module(grammar_snapshot,
          [ write_snapshot/2,
            read_snapshot/2
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(store, [grammar_fact/1, new_grammar/1]).

/** <module> A loaded grammar's facts, to and from a file

The format is this SWI-Prolog's own and is not checked on reading, so
python/gramend/cache.py keeps it under a checksum and the version.
*/

%!  write_snapshot(+Grammar, +File) is det.

write_snapshot(Grammar, File) :-
    setup_call_cleanup(open(File, write, Out, [type(binary)]),
                       forall(grammar_fact(Fact),
                              ( findall(Fact, Grammar:Fact, Facts), fast_write(Out, Facts) )),
                       close(Out)).

%!  read_snapshot(+File, -Grammar) is det.
%
%   Only facts of the kinds that a grammar has are taken, never a clause.

read_snapshot(File, Grammar) :-
    new_grammar(Grammar),
    setup_call_cleanup(open(File, read, In, [type(binary)]),
                       forall(( grammar_fact(Fact), fast_read(In, Facts), member(Fact, Facts) ),
                              assertz(Grammar:Fact)),
                       close(In)).
