:- module(ranking, [show_best/3, rank_by/1, rank_by_file/1]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(readutil), [read_file_to_terms/3]).
:- use_module('../grammar/faults', [refuse/2]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/best', [best_trees/6]).
:- use_module('../parse/estimation', [json_example/2, rule_counts/5]).
:- use_module('../parse/parsing', [parse_forest/5]).
:- use_module('../parse/weights', [cost_log_probability/2, grammar_weights/3]).
:- use_module(listings, [show_parses/2, show_tree/3]).
:- use_module(sentences, [read_sentence/3]).
:- use_module(workspace, [expect_words/1, workspace_grammar/1]).

/** <module> The likeliest trees at the toplevel

The corpus outlasts changes to the grammar, and is counted again after each.
*/

:- dynamic corpus/1, counted/2.

%!  rank_by(+Sentences:list) is det.
%!  rank_by_file(+File) is det.
%
%   Estimate weights from these sentences from now on, or from none. A sentence
%   is as for read_sentence/3. File holds a list of what json_example/2 takes.

rank_by(Sentences) :-
    (   is_list(Sentences),
        workspace_grammar(G),
        maplist(read_sentence(G), Sentences, Examples)
    ->  keep_corpus(Examples)
    ;   refuse("give a list of sentences, as in [\"kim sings\", [np:[the, wren], sings]]", [])
    ).

rank_by_file(File) :-
    read_file_to_terms(File, [Jsons], [encoding(utf8)]),
    maplist(json_example, Jsons, Examples),
    keep_corpus(Examples).

keep_corpus(Examples) :-
    findall(Word, ( member(Words-_, Examples), member(Word, Words) ), Found),
    sort(Found, Vocabulary),
    expect_words(Vocabulary),
    retractall(corpus(_)),
    retractall(counted(_, _)),
    ( Examples == [] -> true ; assertz(corpus(Examples)) ).

%!  show_best(+G, +Words, +Wanted) is det.
%
%   Print the Wanted likeliest trees, each under its probability.

show_best(G, Words, Wanted) :-
    grammar_parser(G, Parser),
    counts(G, Parser, Counts),
    grammar_weights(Parser, Counts, Weights),
    parse_forest(Parser, Words, best_trees(Parser, Weights, Wanted), _, Ranked),
    ( Ranked == [] -> show_parses(G, Words) ; true ),
    forall(member(Cost-Tree, Ranked), ( show_probability(Cost), show_tree(G, 0, Tree) )).

show_probability(Cost) :-
    (   cost_log_probability(Cost, Log)
    ->  ( Log > -700 -> format("p=~6g~n", [exp(Log)]) ; format("p=exp(~2f)~n", [Log]) )
    ;   format("p=0~n")
    ).

counts(G, Parser, Counts) :-
    (   counted(G, Known)
    ->  Counts = Known
    ;   corpus(Examples)
    ->  rule_counts(Parser, 1, Examples, Counts, Parsed),
        length(Examples, Total),
        ( Parsed > 0 -> true ; refuse("no sentence of the corpus for the weights parses", []) ),
        format("weights from ~D of ~D sentences~n", [Parsed, Total]),
        retractall(counted(_, _)),
        assertz(counted(G, Counts))
    ;   G:notation(pcfg)
    ->  Counts = []
    ;   refuse("this grammar has no probabilities; call weights/1, or start with --weights", [])
    ).
