:- module(survey,
          [ likeliest_trees/4,
            tree_uses/2,
            verdicts/4,
            tree_counts/4,
            sentence_steps/3
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/chart', [chart_roots/3, chart_size/2, pruned_chart/4]).
:- use_module('../parse/forest', [forest_count/2]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module(model, [best_tree_nodes/3, model_parser/2]).
:- use_module(needs, [budgeted_chart/3, marked_roots/3, within_budget/1]).
:- use_module(ranked, [summed/2]).
:- use_module(settings, [budget/2]).

/** <module> Parsing a corpus under a budget
*/

%!  verdicts(+Model, +Jobs, +Sentences, -Verdicts) is det.
%
%   A verdict is `true`, `false`, or `null` if the chart outgrew its budget.

verdicts(Model, Jobs, Sentences, Verdicts) :-
    parallel_maplist(Jobs, verdict(Model), Sentences, Verdicts).

verdict(Model, Words, Verdict) :-
    (   sentence_roots(Model, Words, Roots)
    ->  (   Roots == []
        ->  Verdict = false
        ;   Verdict = true
        )
    ;   Verdict = null
    ).

%!  tree_counts(+Model, +Jobs, +Sentences, -Counts) is det.
%
%   A count is 0 also where it is infinite or the chart outgrew its budget.

tree_counts(Model, Jobs, Sentences, Counts) :-
    parallel_maplist(Jobs, tree_count(Model), Sentences, Counts).

tree_count(Model, Words, Count) :-
    (   sentence_roots(Model, Words, Roots),
        forest_count(Roots, Finite),
        integer(Finite)
    ->  Count = Finite
    ;   Count = 0
    ).

%!  sentence_roots(+Model, +Words, -Roots:list) is semidet.
%
%   Roots are the edges that parse Words. Fails if the chart outgrows its budget.

sentence_roots(Model, Sentence, Roots) :-
    Sentence = marked(_, _, _),
    !,
    marked_roots(Model, Sentence, Roots).
sentence_roots(Model, Words, Roots) :-
    model_parser(Model, Parser),
    length(Words, Length),
    budget(chart_steps, Most),
    Budget is min(Most, 3000 + 200 * Length ** 2),
    within_budget(pruned_chart(Parser, Words, Budget, Chart)),
    chart_roots(Parser, Chart, Roots).

%!  sentence_steps(+Model, +Words, -Steps) is det.
%
%   Steps is the size of the whole chart: a measure of work that is the same on any machine.

sentence_steps(Model, Words, Steps) :-
    (   budgeted_chart(Model, Words, Chart)
    ->  chart_size(Chart, Steps)
    ;   budget(chart_steps, Steps)
    ).

%!  likeliest_trees(+Model, +Jobs, +Sentences, -Trees) is det.
%
%   A tree is a list of `Rule-CategoryId`: empty if the sentence fails, and
%   `null` in its place if the chart outgrew its budget.

likeliest_trees(Model, Jobs, Sentences, Trees) :-
    parallel_maplist(Jobs, likeliest_tree(Model), Sentences, Trees).

likeliest_tree(Model, Words, Nodes) :-
    (   sentence_roots(Model, Words, Roots)
    ->  (   Roots == []
        ->  Nodes = []
        ;   best_tree_nodes(Model, Roots, Nodes)
        )
    ;   Nodes = null
    ).

%!  tree_uses(+Trees, -Uses:list(pair)) is det.
%
%   Uses are `Rule-Count` and `category(Label, Id)-Count`, for new_model/4.

tree_uses(Trees, Uses) :-
    findall(Used-1,
            (   member(Nodes, Trees),
                Nodes \== null,
                member(Rule-Id, Nodes),
                category(Id, Category),
                functor(Category, Label, _),
                member(Used, [Rule, category(Label, Id)])
            ),
            Counts),
    summed(Counts, Uses).
