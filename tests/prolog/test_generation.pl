:- module(test_generation, []).
:- use_module(library(plunit)).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../prolog/parse/automaton', [grammar_parser/2]).
:- use_module('../../prolog/parse/generation').
:- use_module('../../prolog/parse/language').
:- use_module('../../prolog/parse/parsing').
:- use_module(parsing_oracle).

:- begin_tests(generation).

accepts(Grammar, Words) :-
    grammar_parser(Grammar, Parser),
    parse_words(Parser, Words, 0, Count, _),
    ( Count = infinite(_, _) -> true ; integer(Count), Count > 0 ).

test(the_language_is_what_parses, [forall(between(1, 60, Seed)), Listed == Parsed]) :-
    random_grammar(Seed, Grammar),
    language(Grammar, 3, Listed),
    findall(Words, short_sentence(Words), Candidates),
    include(accepts(Grammar), Candidates, Parsed).

test(random_sentences_parse_and_none_is_missed, [forall(between(1, 12, Seed)), Got == Expected]) :-
    random_grammar(Seed, Grammar),
    generate(Grammar, 3, [seed(Seed), max_words(6)], Sentences),
    forall(member(Words, Sentences), assertion(accepts(Grammar, Words))),
    language(Grammar, 6, All),
    length(All, Size),
    Expected is min(3, Size),
    sort(Sentences, Distinct),
    length(Distinct, Got).

:- end_tests(generation).
