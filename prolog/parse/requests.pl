:- module(parse_requests, []).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../grammar/json', [categories_json/3]).
:- use_module('../grammar/text', [label_name/2]).
:- use_module(automaton, [grammar_parser/2, parser_grammar/2]).
:- use_module(generation, [generate/4]).
:- use_module(language, [language/3]).
:- use_module(lookahead, [lookahead/2]).
:- use_module(parallel).
:- use_module(parsing).
:- use_module(parser_tables, [trim_tables/0]).

/** <module> What python/gramend/parsing.py asks of Prolog
*/

:- public request/3.

request(sentences, Arguments, Results) :-
    _{grammar:Handle, sentences:Sentences, trees:Wanted, features:Features, jobs:Jobs} :< Arguments,
    atom_string(Grammar, Handle),
    trim_tables,
    grammar_parser(Grammar, Parser),
    lookahead(Parser, _),    % once, rather than in every thread
    parallel_maplist(Jobs, sentence_result(Parser, Wanted, Features), Sentences, Results).
request(generate, Arguments, Texts) :-
    _{grammar:Handle, count:Count, seed:Seed, max_words:Given} :< Arguments,
    atom_string(Grammar, Handle),
    max_words(Given, MaxWords),
    generate(Grammar, Count, [seed(Seed), max_words(MaxWords)], Sentences),
    maplist(words_strings, Sentences, Texts).
request(language, Arguments, Texts) :-
    _{grammar:Handle, max_words:Given} :< Arguments,
    atom_string(Grammar, Handle),
    max_words(Given, MaxWords),
    (   Grammar:tested_joins
    ->  throw(gramend_error("cannot list the sentences of a grammar whose rules test a joined \c
                             value, such as (?a + ?b)"))
    ;   language(Grammar, MaxWords, Sentences)
    ->  maplist(words_strings, Sentences, Texts)
    ;   Texts = null
    ).

max_words(Given, MaxWords) :-
    (   Given == null
    ->  MaxWords = any
    ;   MaxWords = Given
    ).

words_strings(Words, Strings) :-
    maplist(atom_string, Words, Strings).

sentence_result(Parser, Wanted, Features, Strings, [Parses, Unknown, Problem, Jsons]) :-
    words_strings(Words, Strings),
    parse_words(Parser, Words, Wanted, Count, Trees),
    parser_grammar(Parser, Grammar),
    count_json(Count, Parses, Unknown),
    (   count_problem(Grammar, Count, Problem)
    ->  true
    ;   Problem = null
    ),
    maplist(tree_json(Grammar, Features), Trees, Jsons).

count_json(unknown(Words), 0, Strings) :-
    !,
    words_strings(Words, Strings).
count_json(infinite(_, _), infinite, []) :-
    !.
count_json(Count, Parses, []) :-
    (   integer(Count)
    ->  Parses = Count
    ;   Parses = null
    ).

% A flat list, daughters first, as a tree may be deeper than a JSON reader goes.
% An element is a word or [Position, DaughterCount, Category].
tree_json(Grammar, Features, Tree, Elements) :-
    postorder(Grammar, Tree, Elements-Pairs, []-[]),
    pairs_keys_values(Pairs, Categories, Jsons),
    (   Features == true
    ->  categories_json(Grammar, Categories, Jsons)
    ;   maplist(label_name, Categories, Jsons)
    ).

postorder(Grammar, Tree, Before, Elements-Pairs) :-
    (   Tree = tree(Rule, Category, Children)
    ->  once(Grammar:rule_origin(Rule, Position, _)),
        length(Children, Count),
        foldl(postorder(Grammar), Children, Before,
              [[Position, Count, Json]|Elements]-[Category-Json|Pairs])
    ;   Tree = [Word],
        atom_string(Word, String),
        Before = [String|Elements]-Pairs
    ).
