:- module(phrase_oracle, [phrase_counts/0]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(http/json), [json_read/2, json_write/2]).
:- use_module(library(lists), [member/2]).

/** <module> What plain SWI-Prolog makes of DCG files
*/

%!  phrase_counts is det.
%
%   Read `[File, Sentences]` pairs as JSON, consult each file into a module of
%   its own, and write how often phrase/2 succeeds for `s` on each sentence.

phrase_counts :-
    json_read(user_input, Cases),
    with_output_to(string(_), maplist(file_counts, Cases, Counts)),
    json_write(user_output, Counts).

file_counts([File, Sentences], Counts) :-
    gensym(case, Module),
    load_files(Module:File, []),
    once(( member(Start, [s, s(_)]),
           functor(Start, s, Own),
           Arity is Own + 2,
           current_predicate(Module:s/Arity)
         )),
    maplist(count(Module:Start), Sentences, Counts).

count(Start, Words, Count) :-
    aggregate_all(count, phrase(Start, Words), Count).
