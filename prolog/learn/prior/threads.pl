:- module(threads, [threaded_rule/3]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../fit/paths',
              [bare_category/3, category_paths/3, existing_value/5, has_features/1]).
:- use_module('../model', [authored_rule/4, convention/4, model_grammar/2]).
:- use_module('../ranked', [summed/2]).

/** <module> Pairs of features that carry a value from left to right

    S[IN=?a, OUT=?c] -> NP[IN=?a, OUT=?b] VP[IN=?b, OUT=?c]

Which daughters a thread passes through depends on the rule, so similar rules are a
poor guide to it.
*/

%!  threaded_rule(+Model, +Skeleton, -Rule:list) is semidet.
%
%   Rule has only the links of the grammar's threads. Fails if it has none.

threaded_rule(Model, Label-Labels, Rule) :-
    convention(Model, threads, grammar_threads(Model, Threads), Threads),
    Threads \== [],
    model_grammar(Model, Grammar),
    maplist(bare_category(Grammar), [Label|Labels], Rule),
    maplist(thread(Grammar, Rule), Threads).

thread(Grammar, [Mother|Daughters], Features) :-
    convlist(ends(Grammar, Features), Daughters, Steps),
    foldl(step, Steps, In, Out),
    ignore(ends(Grammar, Features, Mother, In-Out)).

step(In-Out, In, Out).

ends(Grammar, First-Last, Category, In-Out) :-
    has_features(Category),
    existing_value(Grammar, [Category], 0, [First], In),
    existing_value(Grammar, [Category], 0, [Last], Out).

% One rule that looks threaded may be an accident.
grammar_threads(Model, Threads) :-
    findall(Features-1, thread_in_rule(Model, Features), Found),
    summed(Found, Counts),
    findall(Features, ( member(Features-Count, Counts), Count > 1 ), Threads).

thread_in_rule(Model, First-Last) :-
    model_grammar(Model, Grammar),
    authored_rule(Model, _, Mother, [One, Two|More]),
    append(_, [Left|Later], [One, Two|More]),
    category_paths(Grammar, Left, LeftPaths),
    member(Right, Later),
    category_paths(Grammar, Right, RightPaths),
    member([Last]-Passed, LeftPaths),
    var(Passed),
    member([First]-Taken, RightPaths),
    Taken == Passed,
    maplist(ends(Grammar, First-Last), [Mother, Left, Right], [Start-End, In-_, _-Out]),
    Start == In,
    End == Out,
    In \== Passed,
    Out \== Passed.
