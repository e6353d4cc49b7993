:- module(decisions,
          [ weigh/5,
            choose/6
          ]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [max_member/2, member/2, sum_list/2]).
:- use_module(instances).
:- use_module(paths).
:- use_module(witnesses).

/** <module> Whether one constraint goes into a rule

Everything here is in nats. The job and the state are those of fit.pl. A job's
Patience scales what a sentence is worth, and a constraint goes in when its net
worth passes the Threshold. Thrift scales the cost of forcing rarer readings, which
are often just what a missing rule needs.
*/

:- set_prolog_flag(optimise, true).

%!  weigh(+Job, +Question, +State, +Option, -Outcome) is det.
%
%   Option is `LogOdds-Answer`. Outcome is `outcome(Net, LogOdds, Answer, Detail)`,
%   where Detail is `refuted` or `tried(Rule, Cases, Lost, Worth, PassRate)`.

weigh(Job, Question, state(Rule0, Cases0, Debts, _), LogOdds-Answer, Outcome) :-
    Job = job(Grammar, Backgrounds, _, _-Agenda, temper(Patience, _, Thrift)),
    answer_constraint(Question, Answer, Constraint, Positions),
    copy_term(Rule0, Rule),
    length(Cases0, Count),
    Spare is Count * 3 // 4,
    (   constrain(Grammar, Constraint, Rule),
        refit_cases(Rule, Spare, Cases0, Cases, Lost)
    ->  foldl(add_rise(Cases0), Cases, 0, Dearer),
        pass_rate(Backgrounds, Positions, Rule0, Rule, Rate),
        Strain is Thrift * Dearer / 100,
        corpus_support(Grammar, Constraint-Positions, Cases, Rate, Strain, Support),
        length(Agenda, Questions),
        (   Patience < 0.3, Constraint = fix(_, _, _), Lost == [], Count > 2
        ->  testimonies(Grammar, Constraint, Cases, Shown),
            Worth is max(LogOdds + Support, -log(Questions) - Shown ** 0.7 * log(Rate) - Strain)
        ;   Worth is LogOdds + Support
        ),
        foldl(add_worth(Patience, Debts), Lost, 0, Loss),
        Net is Worth - Loss,
        Outcome = outcome(Net, LogOdds, Answer, tried(Rule, Cases, Lost, Worth, Rate))
    ;   Outcome = outcome(-1000, LogOdds, Answer, refuted)
    ).

corpus_support(_, _, _, Rate, Strain, Support) :-
    Rate > 0.999,
    Strain =:= 0,
    !,
    Support = 0.
corpus_support(Grammar, Constraint-Positions, Cases, Rate, Strain, Support) :-
    independence(Cases, Positions, Share),
    testimonies(Grammar, Constraint, Cases, Shown),
    (   Positions == [0]                % needs are a poor sample of where a mother goes
    ->  Coincidence is -0.5 * Shown * log(Rate)
    ;   Coincidence is -Shown * log(Rate)
    ),
    Support is Share * (Coincidence - Strain).

add_rise(Before, case(Number, _, Cost, _, _), Sum0, Sum) :-
    memberchk(case(Number, _, Earlier, _, _), Before),
    Sum is Sum0 + Cost - Earlier.

add_worth(Patience, Debts, Case, Sum0, Sum) :-
    case_worth(Patience, Debts, Case, Worth),
    Sum is Sum0 + max(0, Worth).

case_worth(Patience, Debts, case(Number, Limit, Cost, _, _), Worth) :-
    findall(Debt, member(Number-Debt, Debts), Own),
    sum_list(Own, Paid),
    Worth is Patience * (Limit - Cost) / 100 - Paid.

%!  choose(+Job, +Question, +Outcomes, +State0, -State, -Answer) is det.
%
%   Take the best outcome, or leave the question `open` and charge the sentences
%   that stood in the way.

choose(Job, Question, Outcomes, State0, State, Answer) :-
    arg(5, Job, temper(Patience, Threshold, _)),
    State0 = state(Rule0, Cases0, Debts0, log(Refuted0, Price0, Decisions0)),
    (   max_member(outcome(Net, Chosen, Answer, tried(Rule, Cases1, _, _, Rate)), Outcomes),
        Net > Threshold
    ->  true
    ;   Answer = open, Chosen = 0, Rule = Rule0, Cases1 = Cases0, Rate = 1
    ),
    findall(Question-Other,
            (   member(outcome(_, _, Other, Detail), Outcomes),
                Other \== Answer,
                Detail \= tried(_, _, [], _, _)
            ),
            Refuted, Refuted0),
    decision_price(Outcomes, Chosen, Rate, Own),
    Price is Price0 + Own,
    findall(Number-Debt,
            (   Answer == open,
                member(outcome(_, _, _, tried(_, _, Lost, Worth, _)), Outcomes),
                Worth > 0,
                length(Lost, Count),
                member(case(Number, _, _, _, _), Lost),
                Debt is Worth / Count
            ),
            Debts, Debts0),
    (   Debts == Debts0
    ->  Cases = Cases1
    ;   exclude(bankrupt(Patience, Debts), Cases1, Cases)
    ),
    findall(decision(Taken, Constraint, Doubt, LogOdds),
            (   member(outcome(Worth, LogOdds, Option, tried(_, _, _, _, Passing)), Outcomes),
                ( Option == Answer -> Taken = true ; Taken = false ),
                answer_constraint(Question, Option, Constraint, _),
                \+ ( Taken == false, Option == yes, LogOdds < 0, Worth =< LogOdds ),
                (   Passing > 0.999
                ->  Doubt is abs(Worth - Threshold) + 3
                ;   Taken == true
                ->  Doubt is min(Worth - Threshold, max(0, LogOdds + 1))
                ;   Doubt is abs(Worth - Threshold)
                )
            ),
            Decisions, Decisions0),
    State = state(Rule, Cases, Debts, log(Refuted, Price, Decisions)).

% A rule is dearer for going against the odds, and for each question that the
% odds leave in doubt. It is cheaper for shutting out much of the background.
decision_price(Outcomes, Chosen, Rate, Nats) :-
    findall(LogOdds, member(outcome(_, LogOdds, _, _), Outcomes), Odds),
    max_member(Likeliest, [-20.0|Odds]),
    Surprise is max(0, Likeliest) - Chosen,
    Doubt is log(1 + exp(-abs(Likeliest))),
    Nats is 0.3 * Surprise + 0.6 * Doubt + 0.8 * log(Rate).

bankrupt(Patience, Debts, Case) :-
    case_worth(Patience, Debts, Case, Worth),
    Worth < 0.
