:- module(parse_requests, []).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../grammar/json', [categories_json/3]).
:- use_module('../grammar/text', [label_name/2]).
:- use_module(automaton, [grammar_parser/2, parser_grammar/2]).
:- use_module(best, [best_trees/6]).
:- use_module(estimation, [json_example/2, rule_counts/5]).
:- use_module(generation, [generate/4]).
:- use_module(language, [language/3]).
:- use_module(lookahead, [lookahead/2]).
:- use_module(parallel).
:- use_module(parsing).
:- use_module(parser_tables, [trim_tables/0]).
:- use_module(weights, [cost_log_probability/2, grammar_weights/3, written_probability/3]).

/** <module> What python/gramend/parsing.py asks of Prolog
*/

:- public request/3.

request(sentences, Arguments, Results) :-
    _{grammar:Handle, sentences:Sentences, trees:Wanted, features:Features, jobs:Jobs} :< Arguments,
    ready_parser(Handle, Grammar, Parser),
    (   get_dict(uses, Arguments, Uses),
        Uses \== null
    ->  findall(Rule-Count,
                ( member([Position, Count], Uses), Grammar:rule_origin(Rule, Position, _) ),
                Counts),
        grammar_weights(Parser, Counts, Weights),
        Trees = best(Weights, Wanted)
    ;   Trees = first(Wanted)
    ),
    parallel_maplist(Jobs, sentence_result(Parser, Trees, Features), Sentences, Results).
request(rule_counts, Arguments, [Uses, Parsed]) :-
    _{grammar:Handle, examples:Given, jobs:Jobs} :< Arguments,
    ready_parser(Handle, Grammar, Parser),
    maplist(json_example, Given, Examples),
    rule_counts(Parser, Jobs, Examples, Counts, Parsed),
    findall([Position, Count],
            ( member(Rule-Count, Counts), Grammar:rule_origin(Rule, Position, _) ),
            Uses).
request(probabilities, Arguments, Probabilities) :-
    _{grammar:Handle} :< Arguments,
    atom_string(Grammar, Handle),
    findall(Probability, written_probability(Grammar, _, Probability), Probabilities).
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

ready_parser(Handle, Grammar, Parser) :-
    atom_string(Grammar, Handle),
    trim_tables,
    grammar_parser(Grammar, Parser),
    lookahead(Parser, _).    % once, rather than in every thread

max_words(Given, MaxWords) :-
    (   Given == null
    ->  MaxWords = any
    ;   MaxWords = Given
    ).

words_strings(Words, Strings) :-
    maplist(atom_string, Words, Strings).

sentence_result(Parser, Wanted, Features, Strings, [Parses, Unknown, Problem, Jsons, Logs]) :-
    words_strings(Words, Strings),
    wanted_trees(Wanted, Parser, Words, Count, Trees, Logs),
    parser_grammar(Parser, Grammar),
    count_json(Count, Parses, Unknown),
    (   count_problem(Grammar, Count, Problem)
    ->  true
    ;   Problem = null
    ),
    maplist(tree_json(Grammar, Features), Trees, Jsons).

wanted_trees(first(Wanted), Parser, Words, Count, Trees, []) :-
    parse_words(Parser, Words, Wanted, Count, Trees).
wanted_trees(best(Weights, Wanted), Parser, Words, Count, Trees, Logs) :-
    parse_forest(Parser, Words, best_trees(Parser, Weights, Wanted), Count, Ranked),
    pairs_keys_values(Ranked, Costs, Trees),
    maplist(log_json, Costs, Logs).

log_json(Cost, Json) :-
    (   cost_log_probability(Cost, Log)
    ->  Json = Log
    ;   Json = null
    ).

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
