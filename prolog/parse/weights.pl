:- module(weights,
          [ grammar_weights/3,
            weight_cost/3,
            cost_log_probability/2,
            written_probability/3
          ]).
:- use_module(library(aggregate), [aggregate/3, aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(parser_tables, [parser_grammar/2, remembered/4]).

/** <module> The probability of a rule, given the label of its mother

A rule's prior is what a .pcfg gives it, or else an equal share. Beside the
counts from a corpus, all the priors of one label weigh as much as one use.
A cost is a negative natural logarithm.
*/

:- set_prolog_flag(optimise, true).

% Finite, so that trees with no probability can still be put in order.
impossible(1.0e7).

%!  grammar_weights(+Parser, +Counts:list(pair), -Weights) is det.
%
%   Counts are `Rule-Count`, each rule once. Without any, Weights are the priors.

grammar_weights(Parser, Counts, weights(Parser, ByRule, ByLabel)) :-
    dict_pairs(ByRule, counts, Counts),
    findall(Label-Total,
            aggregate(sum(Count), label_count(Parser, Counts, Label, Count), Total),
            Totals),
    dict_pairs(ByLabel, totals, Totals).

label_count(Parser, Counts, Label, Count) :-
    member(Rule-Count, Counts),
    prior(Parser, Rule, Label-_).

%!  weight_cost(+Weights, +Rule, -Cost:float) is det.

weight_cost(weights(Parser, ByRule, ByLabel), Rule, Cost) :-
    prior(Parser, Rule, Label-Prior),
    ( get_dict(Rule, ByRule, Count) -> true ; Count = 0 ),
    ( get_dict(Label, ByLabel, Total) -> true ; Total = 0 ),
    Probability is (Count + Prior) / (Total + 1),
    (   Probability > 0
    ->  Cost is -log(Probability)
    ;   impossible(Cost)
    ).

%!  cost_log_probability(+Cost, -Log) is semidet.
%
%   Fails if the probability is zero.

cost_log_probability(Cost, Log) :-
    impossible(Impossible),
    Cost < Impossible,
    Log is 0.0 - Cost.

prior(Parser, Rule, Prior) :-
    remembered(Parser, prior(Rule), new_prior(Parser, Rule, Prior), Prior).

new_prior(Parser, Rule, Label-Prior) :-
    parser_grammar(Parser, Grammar),
    Grammar:rule(Rule, Mother, _),
    functor(Mother, Label, Arity),
    (   Grammar:notation(pcfg)
    ->  aggregate_all(max(Written), rule_probability(Grammar, Rule, Written), Prior)
    ;   functor(Any, Label, Arity),
        remembered(Parser, rule_count(Label),
                   aggregate_all(count, Grammar:rule(_, Any, _), Count), Count),
        Prior is 1.0 / Count
    ).

% Of a rule that is written twice, NLTK's best tree takes the likelier.
rule_probability(Grammar, Rule, Probability) :-
    Grammar:production(Position, Rule, _, _, _),
    written_probability(Grammar, Position, Probability).

%!  written_probability(+Grammar, ?Position, -Probability:float) is nondet.
%
%   As in NLTK, a rule that is written with no probability has zero.

written_probability(Grammar, Position, Probability) :-
    Grammar:production(Position, _, _, _, Written),
    ( Written == none -> Probability = 0.0 ; Probability is float(Written) ).
