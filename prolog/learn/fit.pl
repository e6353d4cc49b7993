:- module(fit,
          [ fit_skeleton/6
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [append/3, max_member/2, member/2, sum_list/2]).
:- use_module(agenda).
:- use_module(conventions).
:- use_module(instances).
:- use_module(model).
:- use_module(paths).
:- use_module(tuning).
:- use_module(witnesses).

/** <module> Fitting features to a skeleton

Starting from the bare skeleton, each question of the agenda is settled in turn.
A constraint goes in when the odds that other rules give it, and the coincidence
that the sentences would otherwise be, outweigh the sentences it costs.

A sentence that keeps a constraint out pays for it. One that cannot pay, being
noise or a case of some other rule, is dropped, and the fit is made again.
*/

%!  fit_skeleton(+Model, +Lattices, +Cases, +Rounds, +Skeleton, -Fit) is semidet.
%
%   Fit is `fit(Rule, Surprise, Sharpness)`, both in nats: how far the rule
%   strays from the conventions, and how much of the background it shuts out.

fit_skeleton(Model, Lattices, Cases, fitting(Rounds, Patience, Threshold), Skeleton, Rule-Price) :-
    model_grammar(Model, Grammar),
    Skeleton = Mother-Daughters,
    maplist(bare_category(Grammar), [Mother|Daughters], Bare),
    (   ground(Bare)
    ->  Result = state(Bare, Cases, [], log([], 0))
    ;   background(Model, Lattices, need, Mother, Needed),
        maplist(background(Model, Lattices, got), Daughters, Got),
        cached(Model, ballots(Skeleton), skeleton_ballots(Model, Skeleton, Neighbours, Ballots),
               Neighbours-Ballots),
        Job = job(Grammar, [Needed|Got], Bare, Neighbours-Ballots, temper(Patience, Threshold)),
        fit_rounds(Rounds, Job, Cases, [], Result)
    ),
    Result = state(Rule, [_|_], _, log(_, Nats)),
    nats_cost(Nats, Price).

% state(Rule, Cases, Debts, log(Refuted, Price))
fit_rounds(Rounds, Job, Cases, Misses0, Result) :-
    Job = job(Grammar, _, Bare, Neighbours-Ballots, _),
    neighbour_weights(Neighbours, Misses0, Weights),
    ballot_agenda(Weights, Ballots, Agenda),
    settle_all(Agenda, Job, state(Bare, Cases, [], log([], 0)), State0),
    State0 = state(Rule, Cases0, _, _),
    witness_links(Grammar, Rule, Cases0, Ballots, Links),
    settle_all(Links, Job, State0, State),
    State = state(_, Kept, _, log(Refuted, _)),
    (   Rounds > 1,
        Kept \== []
    ->  missed_answers(Ballots, Refuted, Misses),
        include(among(Kept), Cases, Loyal),
        Fewer is Rounds - 1,
        fit_rounds(Fewer, Job, Loyal, Misses, Result)
    ;   Result = State
    ).

among(Cases, case(Number, _, _, _, _)) :-
    memberchk(case(Number, _, _, _, _), Cases).

settle_all(Agenda, Job, State0, State) :-
    settle(Agenda, Job, later([], Postponed), State0, State1),
    settle(Postponed, Job, now, State1, State).

settle([], _, When, State, State) :-
    ignore(When = later(Postponed, Postponed)).
settle([Question-Totals|Agenda0], Job, When, State0, State) :-
    (   State0 = state(Rule, Cases, _, _),
        Cases \== [],
        still_open(Job, Rule, Question)
    ->  arg(1, Job, Grammar),
        question_answers(Grammar, Cases, Question, Totals, Options),
        maplist(weigh(Job, Question, State0), Options, Outcomes),
        (   When = later(Waiting, Postponed),
            is_contested(Question, Outcomes)
        ->  settle(Agenda0, Job, later([Question-Totals|Waiting], Postponed), State0, State)
        ;   choose(Job, Question, Outcomes, State0, State1, Answer),
            inner_questions(Question, Answer, Agenda0, Agenda),
            settle(Agenda, Job, When, State1, State)
        )
    ;   settle(Agenda0, Job, When, State0, State)
    ).

% Ambiguous words allow both the usual value and a rarer one. The rarer looks the
% greater coincidence, but a feature that tells finer classes apart should decide.
is_contested(value(Position, _), Outcomes) :-
    Position > 0,
    max_member(outcome(_, Odds, is(Constant), _), Outcomes),
    atomic(Constant),
    member(outcome(Net, Better, _, tried(_, _, [], _, _)), Outcomes),
    Better >= Odds - 0.5,
    Better =\= Odds,
    Net > 0,
    !.

still_open(job(Grammar, _, _, _, _), Rule, value(Position, Path)) :-
    existing_value(Grammar, Rule, Position, Path, Value),
    var(Value).
still_open(job(Grammar, _, _, _, _), Rule, link(Position1, Path1, Position2, Path2)) :-
    existing_value(Grammar, Rule, Position1, Path1, Value1),
    \+ atomic(Value1),
    existing_value(Grammar, Rule, Position2, Path2, Value2),
    \+ atomic(Value2),
    Value1 \== Value2,
    \+ Value1 \= Value2.

% A record that no neighbour has still gets its insides looked at.
inner_questions(value(Position, Path), is(shape(Name, Arity)), Agenda0, Agenda) :-
    length(Path, Depth),
    Depth < 5,
    !,
    findall(value(Position, Inner)-[],
            (   between(1, Arity, Index),
                append(Path, [step(Name, Arity, Index)], Inner),
                \+ memberchk(value(Position, Inner)-_, Agenda0)
            ),
            Questions),
    append(Agenda0, Questions, Agenda).
inner_questions(_, _, Agenda, Agenda).

% outcome(Net, LogOdds, Answer, Detail)
weigh(Job, Question, state(Rule0, Cases0, Debts, _), LogOdds-Answer, Outcome) :-
    Job = job(Grammar, Backgrounds, _, _, temper(Patience, _)),
    answer_constraint(Question, Answer, Constraint, Positions),
    copy_term(Rule0, Rule),
    length(Cases0, Count),
    Spare is Count * 3 // 5,
    (   constrain(Grammar, Constraint, Rule),
        refit_cases(Rule, Spare, Cases0, Cases, Lost)
    ->  foldl(add_rise(Cases0), Cases, 0, Dearer),
        pass_rate(Backgrounds, Positions, Rule0, Rule, Rate),
        independence(Cases, Positions, Share),
        include(testifies(Grammar, Constraint), Cases, Witnesses),
        length(Witnesses, Shown),
        length(Cases, Kept),
        tuned(silent, Silent), tuned(mother, MotherWeight), tuned(dearer, DearerWeight),
        ( Positions == [0] -> W = MotherWeight ; W = 1 ),
        Worth is LogOdds - Share * (W * (Shown + Silent * (Kept - Shown)) * log(Rate) + DearerWeight * Dearer / 100),
        foldl(add_worth(Patience, Debts), Lost, 0, Loss),
        Net is Worth - Loss,
        Outcome = outcome(Net, LogOdds, Answer, tried(Rule, Cases, Lost, Worth, Rate))
    ;   Outcome = outcome(-1000, LogOdds, Answer, refuted)
    ).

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

choose(Job, Question, Outcomes, State0, State, Answer) :-
    arg(5, Job, temper(Patience, Threshold)),
    State0 = state(Rule0, Cases0, Debts0, log(Refuted0, Price0)),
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
    State = state(Rule, Cases, Debts, log(Refuted, Price)).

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
