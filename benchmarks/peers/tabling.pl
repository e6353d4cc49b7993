:- module(tabling_peer, [tabling_main/0]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module('../../prolog/grammar/store', [load_grammar/3]).

/** <module> A grammar run as a tabled Prolog program, to recognise sentences

    swipl -g tabling_main -t halt tabling.pl -- GRAMMAR SENTENCES

A table is keyed on a label and a start alone. With the features in the key as
well, there are so many tables that large grammars run many times slower.
*/

:- table spans/4.
:- dynamic expands/4, word/3.

spans(Label, From, To, Category) :-
    expands(Label, From, To, Category).

%!  tabling_main is det.
%
%   Print the seconds of loading and of parsing, and the sentences accepted.

tabling_main :-
    current_prolog_flag(argv, [File, Corpus]),
    get_time(Began),
    load_grammar(File, [], Grammar),
    forall(Grammar:rule(_, Mother, Daughters), assert_rule(Mother, Daughters)),
    read_file_to_string(Corpus, Text, []),
    split_string(Text, "\n", "", Lines),
    get_time(Loaded),
    aggregate_all(count, ( member(Line, Lines), Line \== "", accepts(Grammar, Line) ), Accepted),
    get_time(Ended),
    Load is Loaded - Began,
    Parse is Ended - Loaded,
    format("~f ~f ~d~n", [Load, Parse, Accepted]).

assert_rule(Mother, Daughters) :-
    functor(Mother, Label, _),
    foldl(daughter_goal, Daughters, Goals, From, To),
    comma_list(Body, [true|Goals]),
    assertz(( expands(Label, From, To, Mother) :- Body )).

daughter_goal([Word], word(From, Word, To), From, To) :-
    !.
daughter_goal(Category, Goal, From, To) :-
    functor(Category, Label, _),
    Goal = (spans(Label, From, End, Found), End = To, Found = Category).

accepts(Grammar, Line) :-
    abolish_all_tables,
    retractall(word(_, _, _)),
    atomic_list_concat(Words, ' ', Line),
    forall(( nth1(To, Words, Word), succ(From, To) ), assertz(word(From, Word, To))),
    length(Words, Length),
    Grammar:start(Start),
    daughter_goal(Start, Goal, 0, Length),
    once(Goal).
