:- module(tighten,
          [ tighten_rule/5
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(agenda).
:- use_module(conventions).
:- use_module(instances).
:- use_module(model).
:- use_module(paths).
:- use_module(skeleton_prior).
:- use_module(witnesses).

/** <module> Constraining a rule until it shuts out the sentences that must fail
*/

%!  tighten_rule(+Model, +Good:list, +Bad:list, +Rule0, -Rule) is semidet.
%
%   Rule is Rule0 with the likeliest constraints that keep every Good case and
%   leave no Bad one. The cases are those that Rule0 explains.

tighten_rule(Model, Good, Bad, Rule0, Rule) :-
    model_grammar(Model, Grammar),
    Rule0 = [Mother|Daughters],
    rule_skeleton(Mother, Daughters, Skeleton),
    skeleton_ballots(Model, Skeleton, Neighbours, Ballots),
    neighbour_weights(Neighbours, [], Weights),
    ballot_agenda(Weights, Ballots, Voted),
    witness_links(Grammar, Rule0, Good, Ballots, Links),
    findall(Doubt-Constraint,
            (   (   member(Question-Totals, Voted)
                ;   member(Question-Totals, Links)
                ),
                question_answers(Grammar, Good, Question, Totals, Answers),
                member(LogOdds-Answer, Answers),
                Doubt is -LogOdds,
                answer_constraint(Question, Answer, Constraint, _)
            ),
            Pairs0),
    msort(Pairs0, Pairs),
    pairs_values(Pairs, Constraints),
    tighten(Bad, Good, Grammar, Constraints, Rule0, Rule).

tighten([], _, _, _, Rule, Rule) :-
    !.
tighten(Bad0, Good0, Grammar, Constraints, Rule0, Rule) :-
    once(( member(Aim, [shut_out, hinder]),
           member(Constraint, Constraints),
           copy_term(Rule0, Rule1),
           constrain(Grammar, Constraint, Rule1),
           explained_cases(Rule1, Bad0, Bad),
           achieves(Aim, Bad0, Bad),
           maplist(refit_case(Rule1), Good0, Good)
         )),
    tighten(Bad, Good, Grammar, Constraints, Rule1, Rule).

% An ambiguous sentence may take several constraints, one for each reading.
achieves(shut_out, Bad0, Bad) :-
    \+ same_length(Bad0, Bad).
achieves(hinder, Bad0, Bad) :-
    Bad0 \== Bad.
