:- module(tighten,
          [ spare_constraints/4,
            tighten_rule/6,
            sharper_rules/7
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(agenda).
:- use_module(conventions).
:- use_module(instances).
:- use_module(model).
:- use_module(paths).
:- use_module(ranked).
:- use_module(skeleton_prior).
:- use_module(witnesses).

/** <module> Constraining a fitted rule further, given sentences that it should not admit

Good and Bad are cases (see instances.pl) that the rule explains as it stands.
*/

:- set_prolog_flag(optimise, true).

sharper_options(4).

%!  spare_constraints(+Model, +Rule, +Good, -Constraints:list(pair)) is det.
%
%   Constraints are `Doubt-Constraint`, likeliest first. Doubt is in nats.

spare_constraints(Model, Rule, Good, Constraints) :-
    model_grammar(Model, Grammar),
    Rule = [Mother|Daughters],
    rule_skeleton(Mother, Daughters, Skeleton),
    skeleton_ballots(Model, Skeleton, Neighbours, Ballots),
    neighbour_weights(Neighbours, [], Weights),
    ballot_agenda(Weights, Ballots, Voted),
    witness_links(Grammar, Rule, Good, Ballots, Links),
    findall(Doubt-Constraint,
            (   (   member(Question-Totals, Voted)
                ;   member(Question-Totals, Links)
                ),
                question_answers(Grammar, Good, Question, Totals, Answers),
                member(LogOdds-Answer, Answers),
                Doubt is -LogOdds,
                answer_constraint(Question, Answer, Constraint, _)
            ),
            Pairs),
    msort(Pairs, Constraints).

%!  tighten_rule(+Grammar, +Constraints, +Good, +Bad, +Rule0, -Rule) is semidet.
%
%   Rule is Rule0 with the likeliest constraints that keep every Good case and
%   leave no Bad one.

tighten_rule(_, _, _, [], Rule, Rule) :-
    !.
tighten_rule(Grammar, Constraints, Good0, Bad0, Rule0, Rule) :-
    once(( member(Aim, [shut_out, hinder]),
           member(_-Constraint, Constraints),
           constrained(Grammar, Constraint, Rule0, Rule1),
           explained_cases(Rule1, Bad0, Bad),
           achieves(Aim, Bad0, Bad),
           maplist(refit_case(Rule1), Good0, Good)
         )),
    tighten_rule(Grammar, Constraints, Good, Bad, Rule1, Rule).

% An ambiguous sentence may take several constraints, one for each reading.
achieves(shut_out, Bad0, Bad) :-
    \+ same_length(Bad0, Bad).
achieves(hinder, Bad0, Bad) :-
    Bad0 \== Bad.

%!  sharper_rules(+Grammar, +Constraints, +Good, +Doubtful, +Weight, +Rule0, -Rules) is det.
%
%   Rules are the best ways to add one constraint, by the size principle: were
%   the corpus drawn from all that Rule0 admits, a constraint that shuts out some
%   of the Doubtful would shut out as much of the corpus. Weight is how many
%   independent sentences the corpus is worth. No Good case may go.

sharper_rules(Grammar, Constraints, Good, Doubtful, Weight, Rule0, Rules) :-
    length(Doubtful, Before),
    findall(Cost-Rule,
            (   member(Doubt-Constraint, Constraints),
                constrained(Grammar, Constraint, Rule0, Rule),
                maplist(refit_case(Rule), Good, _),
                explained_cases(Rule, Doubtful, Left),
                length(Left, After),
                After < Before,
                Cost is Doubt - Weight * log((Before + 1) / (After + 1.25)),
                Cost < 0
            ),
            Options0),
    keysort(Options0, Options),
    sharper_options(Most),
    first(Most, Options, Best),
    pairs_values(Best, Rules).

constrained(Grammar, Constraint, Rule0, Rule) :-
    copy_term(Rule0, Rule),
    constrain(Grammar, Constraint, Rule),
    Rule \=@= Rule0.
