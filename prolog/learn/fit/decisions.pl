:- module(decisions,
          [ new_job/4,
            job_grammar/2,
            new_draft/3,
            draft_rule/2,
            draft_cases/2,
            draft_refuted/2,
            draft_price/2,
            draft_decisions/2,
            weigh/5,
            choose/6,
            keep_if_telling/5
          ]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [max_member/2, member/2, sum_list/2]).
:- use_module(library(record), [(record)/1, op(_, _, record)]).
:- use_module('../fast/instances', [pass_rate/5, refit_cases/5]).
:- use_module('../settings', [weight/2]).
:- use_module(paths, [constrain/3]).
:- use_module(witnesses, [answer_constraint/4, independence/3, testimonies/4]).

/** <module> Whether one constraint goes into a rule

Everything here is in nats. A draft is the rule so far, with the cases that it
explains and what each has been charged for keeping constraints out. It lists

    decision(Taken:boolean, Constraint, Margin, LogOdds)

for each constraint that was weighed, the latest first.
*/

:- set_prolog_flag(optimise, true).

%!  job_grammar(+Job, -Grammar) is det.
%!  draft_rule(+Draft, -Rule) is det.
%!  draft_cases(+Draft, -Cases) is det.
%!  draft_refuted(+Draft, -Answers:list(pair)) is det.
%!  draft_price(+Draft, -Nats) is det.
%!  draft_decisions(+Draft, -Decisions) is det.

:- record job(grammar, backgrounds, patience, threshold, strain).
:- record draft(rule, cases, charges=[], refuted=[], price=0, decisions=[]).

%!  new_job(+Grammar, +Backgrounds, +Factor, -Job) is det.
%
%   The less a sentence is worth, the lower the threshold for a constraint. The
%   more it is, the more it counts to force a rarer reading on it.

new_job(Grammar, Backgrounds, Factor, Job) :-
    weight(patience, Usual),
    Patience is Usual * Factor,
    Threshold is -0.9 / sqrt(min(1, Factor)),
    Strain is min(1, 0.3 * max(1, Factor)),
    make_job([ grammar(Grammar), backgrounds(Backgrounds), patience(Patience),
               threshold(Threshold), strain(Strain)
             ], Job).

%!  new_draft(+Rule, +Cases, -Draft) is det.

new_draft(Rule, Cases, Draft) :-
    make_draft([rule(Rule), cases(Cases)], Draft).

%!  weigh(+Job, +Question, +Draft, +Option, -Outcome) is det.
%
%   Option is `LogOdds-Answer`. Outcome is `outcome(Net, LogOdds, Answer, Detail)`,
%   where Detail is `refuted` or `tried(Rule, Cases, Lost, Worth, PassRate)`.

weigh(Job, Question, Draft, LogOdds-Answer, Outcome) :-
    answer_constraint(Question, Answer, Constraint, Positions),
    draft_cases(Draft, Cases0),
    length(Cases0, Count),
    Spare is Count * 3 // 4,
    (   constrained(Job, Draft, Constraint, Rule),
        refit_cases(Rule, Spare, Cases0, Cases, Lost)
    ->  foldl(add_rise(Cases0), Cases, 0, Dearer),
        background_rate(Job, Draft, Positions, Rule, Rate),
        job_strain(Job, Share),
        Strain is Share * Dearer / 100,
        job_grammar(Job, Grammar),
        corpus_support(Grammar, Constraint-Positions, Cases, Rate, Strain, Support),
        Worth is LogOdds + Support,
        draft_charges(Draft, Charges),
        foldl(add_worth(Job, Charges), Lost, 0, Loss),
        Net is Worth - Loss,
        Outcome = outcome(Net, LogOdds, Answer, tried(Rule, Cases, Lost, Worth, Rate))
    ;   Outcome = outcome(-1000, LogOdds, Answer, refuted)
    ).

constrained(Job, Draft, Constraint, Rule) :-
    job_grammar(Job, Grammar),
    draft_rule(Draft, Rule0),
    copy_term(Rule0, Rule),
    constrain(Grammar, Constraint, Rule).

background_rate(Job, Draft, Positions, Rule, Rate) :-
    job_backgrounds(Job, Backgrounds),
    draft_rule(Draft, Rule0),
    pass_rate(Backgrounds, Positions, Rule0, Rule, Rate).

corpus_support(_, _, _, Rate, Strain, Support) :-
    is_vacuous(Rate),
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

is_vacuous(Rate) :-
    Rate > 0.999.

add_rise(Before, case(Number, _, Cost, _, _), Sum0, Sum) :-
    memberchk(case(Number, _, Earlier, _, _), Before),
    Sum is Sum0 + Cost - Earlier.

add_worth(Job, Charges, Case, Sum0, Sum) :-
    case_worth(Job, Charges, Case, Worth),
    Sum is Sum0 + max(0, Worth).

case_worth(Job, Charges, case(Number, Limit, Cost, _, _), Worth) :-
    findall(Charge, member(Number-Charge, Charges), Own),
    sum_list(Own, Paid),
    job_patience(Job, Patience),
    Worth is Patience * (Limit - Cost) / 100 - Paid.

%!  choose(+Job, +Question, +Outcomes, +Draft0, -Draft, -Answer) is det.
%
%   Take the best outcome, or leave the question `open` and charge the sentences
%   that stood in the way.

choose(Job, Question, Outcomes, Draft0, Draft, Answer) :-
    Draft0 = draft(Rule0, Cases0, Charges0, Refuted0, Price0, Decisions0),
    job_threshold(Job, Threshold),
    (   max_member(outcome(Net, Chosen, Answer, tried(Rule, Cases, _, _, Rate)), Outcomes),
        Net > Threshold
    ->  Charges = Charges0
    ;   Answer = open, Chosen = 0, Rule = Rule0, Rate = 1,
        findall(Charge, charge(Outcomes, Charge), Charges, Charges0),
        (   Charges == Charges0
        ->  Cases = Cases0
        ;   exclude(is_outlier(Job, Charges), Cases0, Cases)
        )
    ),
    findall(Question-Other,
            (   member(outcome(_, _, Other, Detail), Outcomes),
                Other \== Answer,
                Detail \= tried(_, _, [], _, _)
            ),
            Refuted, Refuted0),
    decision_price(Outcomes, Chosen, Rate, Own),
    Price is Price0 + Own,
    findall(Decision,
            (member(Outcome, Outcomes), decision(Question, Answer, Threshold, Outcome, Decision)),
            Decisions, Decisions0),
    Draft = draft(Rule, Cases, Charges, Refuted, Price, Decisions).

charge(Outcomes, Number-Charge) :-
    member(outcome(_, _, _, tried(_, _, Lost, Worth, _)), Outcomes),
    Worth > 0,
    length(Lost, Count),
    member(case(Number, _, _, _, _), Lost),
    Charge is Worth / Count.

is_outlier(Job, Charges, Case) :-
    case_worth(Job, Charges, Case, Worth),
    Worth < 0.

% A link that neither rules nor sentences speak for is not worth a second thought.
decision(Question, Answer, Threshold, outcome(Net, LogOdds, Option, tried(_, _, _, _, Rate)),
         decision(Taken, Constraint, Margin, LogOdds)) :-
    ( Option == Answer -> Taken = true ; Taken = false ),
    \+ ( Taken == false, Option == yes, LogOdds < 0, Net =< LogOdds ),
    answer_constraint(Question, Option, Constraint, _),
    (   is_vacuous(Rate)
    ->  Margin is abs(Net - Threshold) + 3
    ;   Taken == true
    ->  Margin is min(Net - Threshold, max(0, LogOdds - Threshold))
    ;   Margin is Threshold - Net
    ).

% A rule is dearer for going against the odds, and for each question that the
% odds leave in doubt. It is cheaper for shutting out much of the background.
decision_price(Outcomes, Chosen, Rate, Nats) :-
    findall(LogOdds, member(outcome(_, LogOdds, _, _), Outcomes), Odds),
    max_member(Likeliest, [-20.0|Odds]),
    Surprise is max(0, Likeliest) - Chosen,
    Doubt is log(1 + exp(-abs(Likeliest))),
    Nats is 0.3 * Surprise + 0.6 * Doubt + 0.8 * log(Rate).

%!  keep_if_telling(+Job, +LogOdds, +Constraint, +Draft0, -Draft) is det.
%
%   Constraint holds of every case. It goes in if that is too much of a coincidence.
%   The background has these very cases in it, so a value that varies there at all
%   is taken to be one of two at least. Otherwise it is left for an edit to try.

keep_if_telling(Job, LogOdds, Constraint, Draft0, Draft) :-
    Constraint = fix(Position, _, _),
    draft_cases(Draft0, Cases),
    length(Cases, Count),
    draft_decisions(Draft0, Decisions),
    (   constrained(Job, Draft0, Constraint, Rule)
    ->  background_rate(Job, Draft0, [Position], Rule, Rate),
        (   Rate < 0.85,
            LogOdds - Count ** 0.7 * log(min(0.5, Rate)) > -0.9
        ->  Fields = [rule(Rule), decisions([decision(true, Constraint, 0, 0)|Decisions])]
        ;   Fields = [decisions([decision(false, Constraint, 1, -1)|Decisions])]
        ),
        set_draft_fields(Fields, Draft0, Draft)
    ;   Draft = Draft0
    ).
