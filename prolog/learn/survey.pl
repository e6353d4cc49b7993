:- module(survey,
          [ survey_corpus/6
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module('../parse/categories').
:- use_module('../parse/chart').
:- use_module('../parse/parallel').
:- use_module(model).
:- use_module(needs).
:- use_module(ranked).

/** <module> The first pass: what parses, and with which rules
*/

%!  survey_corpus(+Grammar, +Added, +Jobs, +Sentences, -Verdicts, -Uses) is det.
%
%   Verdicts are `true` or `false`. Uses are `Rule-Count` and
%   `category(Label, Id)-Count`, from the likeliest tree of each sentence.

survey_corpus(Grammar, Added, Jobs, Sentences, Verdicts, Uses) :-
    new_model(Grammar, Added, [], Model),
    parallel_maplist(Jobs, sentence_nodes(Model), Sentences, Trees),
    maplist(verdict, Trees, Verdicts),
    append(Trees, Nodes),
    findall(Used-1,
            (   member(Rule-Id, Nodes),
                category(Id, Category),
                functor(Category, Label, _),
                member(Used, [Rule, category(Label, Id)])
            ),
            Counts),
    summed(Counts, Uses).

sentence_nodes(Model, Words, Nodes) :-
    model_parser(Model, Parser),
    (   within_budget(chart(Parser, Words, 2000000, Chart)),
        chart_roots(Parser, Chart, Roots),
        Roots \== []
    ->  best_tree_nodes(Model, Roots, Nodes)
    ;   Nodes = []
    ).

verdict([], false).
verdict([_|_], true).
