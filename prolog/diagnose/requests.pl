:- module(diagnose_requests, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(check, [grammar_findings/2]).
:- use_module(explain, [failure_causes/3]).
:- use_module(hints, [unknown_word_cause/3, whole_phrase_cause/3]).

/** <module> What python/gramend/diagnosis asks of Prolog
*/

:- public request/3.

request(Op, Arguments, Reply) :-
    atom_string(G, Arguments.grammar),
    request(Op, G, Arguments, Reply).

request(causes, G, Arguments, Causes) :-
    maplist(atom_string, Words, Arguments.words),
    failure_causes(G, Words, Causes).
request(word_hints, G, Arguments, Causes) :-
    maplist(atom_string, Words, Arguments.words),
    maplist(unknown_word_cause(G), Words, Causes).
request(phrase_hints, G, Arguments, Causes) :-
    maplist(atom_string, Words, Arguments.words),
    findall(Cause, whole_phrase_cause(G, Words, Cause), Causes).
request(findings, G, _, Replies) :-
    grammar_findings(G, Findings),
    findall([Line, Kind, Message], member(finding(Line, Kind, Message), Findings), Replies).
