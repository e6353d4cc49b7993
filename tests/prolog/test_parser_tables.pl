:- module(test_parser_tables, []).
:- use_module(library(plunit)).
:- use_module('../../prolog/grammar/store', [load_grammar_text/4, unload_grammar/1]).
:- use_module('../../prolog/parse/automaton', [grammar_parser/2]).
:- use_module('../../prolog/parse/categories', [category_count/1]).
:- use_module('../../prolog/parse/parser_tables', [trim_tables/0]).
:- use_module('../../prolog/parse/parsing', [parse_words/5]).

:- dynamic learning/0.
:- multifile parser_tables:tables_in_use/0.
parser_tables:tables_in_use :- learning.

:- begin_tests(parser_tables).

used_grammar(Grammar) :-
    load_grammar_text("S -> A[F=?f] A[F=?f]\nA[F=x] -> 'a'", fcfg, [], Grammar),
    count(Grammar, 1).

count(Grammar, Count) :-
    grammar_parser(Grammar, Parser),
    parse_words(Parser, [a, a], 0, Count, _).

overfill :-
    set_flag(gramend_categories, 1_000_000).

test(unloading_frees_the_table_and_the_steps) :-
    used_grammar(Grammar),
    grammar_parser(Grammar, parser(_, Table, _, _)),
    assertion(steps:step(_, Table, _, _, _)),
    unload_grammar(Grammar),
    \+ is_trie(Table),
    \+ steps:step(_, Table, _, _, _).

% Asserting while other threads index the same predicate can double a clause.
test(parsing_asserts_no_steps, After == Before) :-
    load_grammar_text("S -> A[F=?f] A[F=?f]\nA[F=x] -> 'a'", fcfg, [], Grammar),
    grammar_parser(Grammar, _),
    predicate_property(steps:step(_, _, _, _, _), number_of_clauses(Before)),
    count(Grammar, 1),
    predicate_property(steps:step(_, _, _, _, _), number_of_clauses(After)).

test(full_tables_are_emptied_and_parsing_goes_on, Left-Count == 0-1) :-
    used_grammar(Grammar),
    overfill,
    trim_tables,
    category_count(Left),
    count(Grammar, Count).

test(tables_in_use_are_kept,
     [cleanup(( retractall(test_parser_tables:learning), trim_tables )), After == Before]) :-
    used_grammar(Grammar),
    grammar_parser(Grammar, Before),
    assertz(test_parser_tables:learning),
    overfill,
    trim_tables,
    grammar_parser(Grammar, After).

:- end_tests(parser_tables).
