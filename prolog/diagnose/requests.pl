:- module(diagnose_requests, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(admission, [admission_causes/4]).
:- use_module(brackets, [bracket_causes/4]).
:- use_module(check, [grammar_findings/2]).
:- use_module(hints,
              [ miswritten_word_cause/4, unknown_word_cause/4, unknown_words/3,
                whole_phrase_cause/3
              ]).
:- use_module(unquoted, [unquoted_words/4]).

/** <module> What python/gramend/diagnosis asks of Prolog
*/

:- public request/3.

request(Op, Arguments, Reply) :-
    atom_string(G, Arguments.grammar),
    request(Op, G, Arguments, Reply).

request(causes, G, Arguments, Causes) :-
    maplist(atom_string, Words, Arguments.words),
    findall(phrase(Start, End, Label), member([Start, End, Label], Arguments.phrases), Phrases),
    bracket_causes(G, Words-Phrases, Arguments.parses, Causes).
request(admission, G, Arguments, Causes) :-
    maplist(maplist(atom_string), [Words|Good], [Arguments.words|Arguments.good]),
    admission_causes(G, Good, Words, Causes).
request(word_hints, G, Arguments, Causes) :-
    maplist(atom_string, Words, Arguments.words),
    unknown_words(G, Words, Unknown),
    ( Arguments.known == null -> Known = all ; maplist(atom_string, Known, Arguments.known) ),
    maplist(word_hint(G, Known, Words), Unknown, Causes).
request(unquoted, G, Arguments, Reply) :-
    maplist(atom_string, Words, Arguments.words),
    ( unquoted_words(G, Words, Line, Message) -> Reply = [Line, Message] ; Reply = null ).
request(phrase_hints, G, Arguments, Causes) :-
    maplist(atom_string, Words, Arguments.words),
    findall(Cause, whole_phrase_cause(G, Words, Cause), Causes).
request(findings, G, _, Replies) :-
    grammar_findings(G, Findings),
    findall([Line, Kind, Message], member(finding(Line, Kind, Message), Findings), Replies).

word_hint(G, Known, Words, Word, Cause) :-
    (   miswritten_word_cause(G, Words, Word, Found)
    ->  Cause = Found
    ;   unknown_word_cause(G, Known, Word, Cause)
    ).
