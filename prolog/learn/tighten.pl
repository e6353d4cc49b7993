:- module(tighten,
          [ tighten_rule/6
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [max_member/2, member/2, same_length/2]).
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

tighten_rule(Model, Mode, Good, Bad, Rule0, Rule) :-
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
                question_answers(Grammar, Rule0, Good, Question, Totals, Answers),
                member(LogOdds-Answer, Answers),
                Doubt is -LogOdds,
                answer_constraint(Question, Answer, Constraint, _)
            ),
            Pairs0),
    msort(Pairs0, Pairs),
    (   Mode == forbidden
    ->  pairs_values(Pairs, Constraints),
        tighten(Bad, Good, Grammar, Constraints, Rule0, Rule)
    ;   sharpen(Bad, Good, Grammar-Mode, Pairs, Rule0, Rule)
    ).

% The size principle. Were the corpus drawn from all that the rule admits, a
% constraint that shuts out some of the near misses would shut out some of it.
sharpen(Bad0, Good0, Grammar-Mode, Pairs0, Rule0, Rule) :-
    Mode = doubted(Weight, Optional),
    length(Good0, Count),
    Spare is Count // 6,
    length(Bad0, Before),
    findall(Net-(Doubt-Constraint),
            (   member(Doubt-Constraint, Pairs0),
                constrained(Grammar, Constraint, Rule0, Rule1),
                refit_cases(Rule1, Spare, Good0, _, Lost),
                forall(member(case(Number, _, _, _, _), Lost), Number =< Optional),
                length(Lost, Losses),
                explained_cases(Rule1, Bad0, Bad),
                length(Bad, After),
                After < Before,
                Net is Weight * log((Before + 1) / (After + 1.25)) - Doubt - Losses
            ),
            Options),
    (   max_member(Best-(_-Chosen), Options),
        Best > 0
    ->  constrained(Grammar, Chosen, Rule0, Sharper),
        explained_cases(Sharper, Good0, Good),
        explained_cases(Sharper, Bad0, Left),
        pairs_values(Options, Pairs),
        sharpen(Left, Good, Grammar-Mode, Pairs, Sharper, Rule)
    ;   Rule = Rule0
    ).

constrained(Grammar, Constraint, Rule0, Rule) :-
    copy_term(Rule0, Rule),
    constrain(Grammar, Constraint, Rule),
    Rule \=@= Rule0.

tighten([], _, _, _, Rule, Rule) :-
    !.
tighten(Bad0, Good0, Grammar, Constraints, Rule0, Rule) :-
    once(( member(Aim, [shut_out, hinder]),
           member(Constraint, Constraints),
           constrained(Grammar, Constraint, Rule0, Rule1),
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
