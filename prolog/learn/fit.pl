:- module(fit,
          [ fit_skeleton/6,
            edited_rule/3
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/3, max_member/2, member/2, reverse/2]).
:- use_module('../parse/categories', [category_label/2]).
:- use_module(agenda).
:- use_module(conventions).
:- use_module(decisions).
:- use_module(instances).
:- use_module(model, [model_grammar/2, nats_cost/2]).
:- use_module(paths).
:- use_module(witnesses).

/** <module> Fitting features to a skeleton

Starting from the bare skeleton, each question of the agenda is settled in turn.
A constraint goes in when the odds that other rules give it, and the coincidence
that the sentences would otherwise be, outweigh the sentences it costs.

A sentence that keeps a constraint out pays for it. One that cannot pay, being
noise or a case of some other rule, is dropped, and the fit is made again.
*/

:- set_prolog_flag(optimise, true).

% manner(Name, Rounds, temper(Patience, Threshold, Thrift)), see decisions.pl. A wary
% fit expects noise, and a faithful one keeps to the likeliest reading of every
% sentence. For a rival, see repairs.pl.
manner(rough, 1, temper(0.7, -0.9, 0.3)).
manner(lenient, 3, temper(0.7, -0.9, 0.3)).
manner(strict, 2, temper(0.25, -1.6, 0.3)).
manner(wary, 2, temper(0.08, -0.9, 0.3)).
manner(faithful, 2, temper(3, -0.9, 1)).
manner(rival, 2, temper(0.7, -0.9, 0.3)).

%!  fit_skeleton(+Model, +Lattices, +Cases, +Manner, +Skeleton, -Fit) is semidet.
%
%   Fit is `Rule-Price`, the price being that of the features alone. Manner is
%   one of those above.

fit_skeleton(Model, Lattices, Cases, Manner, Skeleton, fit(Rule, Price, Decisions)) :-
    manner(Manner, Rounds, Temper),
    model_grammar(Model, Grammar),
    Skeleton = Mother-Daughters,
    maplist(bare_category(Grammar), [Mother|Daughters], Bare),
    (   ground(Bare)
    ->  Result = state(Bare, Cases, [], log([], 0, []))
    ;   background(Model, Lattices, need, Mother, Needed),
        maplist(background(Model, Lattices, got), Daughters, Got),
        skeleton_ballots(Model, Skeleton, Neighbours, Ballots),
        Job = job(Grammar, [Needed|Got], Bare, Neighbours-Ballots, Temper),
        fit_rounds(Rounds, Job, Cases, [], Result)
    ),
    Result = state(Rule, [_|_], _, log(_, Nats, Backwards)),
    reverse(Backwards, Decisions),
    nats_cost(Nats, Price).

%!  edited_rule(+Grammar, +Fit0, -Fit) is nondet.
%
%   Fit has one decision of Fit0 reversed, the most doubtful first.

edited_rule(Grammar, fit(Rule0, Price0, Decisions0), fit(Rule, Price, Decisions)) :-
    findall(Doubt-Number, nth1(Number, Decisions0, decision(_, _, Doubt, _)), Pairs),
    keysort(Pairs, Doubtful),
    member(_-Number, Doubtful),
    nth1(Number, Decisions0, decision(Taken, Constraint, Doubt, LogOdds), Others),
    (   Taken == true
    ->  nth1(Number, Decisions, decision(false, Constraint, Doubt, LogOdds), Others),
        Price is Price0 + round(100 * max(0, LogOdds + 1))
    ;   append(Others, [decision(true, Constraint, Doubt, LogOdds)], Decisions),
        Price is Price0 + round(100 * max(0, 1 - LogOdds))
    ),
    maplist(category_label, Rule0, Labels),
    maplist(bare_category(Grammar), Labels, Rule),
    maplist(carry_out(Grammar, Rule), Decisions),
    Rule \=@= Rule0.

% What lies inside a record goes with it.
carry_out(Grammar, Rule, decision(Taken, Constraint, _, _)) :-
    (   Taken == true
    ->  ignore(constrain(Grammar, Constraint, Rule))
    ;   true
    ).

% state(Rule, Cases, Debts, log(Refuted, Price, Decisions))
fit_rounds(Rounds, Job, Cases, Misses0, Result) :-
    Job = job(Grammar, _, Bare, Neighbours-Ballots, _),
    neighbour_weights(Neighbours, Misses0, Weights),
    ballot_agenda(Weights, Ballots, Agenda),
    settle_all(Agenda, Job, state(Bare, Cases, [], log([], 0, [])), State0),
    State0 = state(Rule, Cases0, _, _),
    witness_links(Grammar, Rule, Cases0, Ballots, Links),
    settle_all(Links, Job, State0, State),
    State = state(_, Kept, _, log(Refuted, _, _)),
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
settle([Question-Votes|Agenda0], Job, When, State0, State) :-
    (   State0 = state(Rule, Cases, _, _),
        Cases \== [],
        still_open(Job, Rule, Question)
    ->  arg(1, Job, Grammar),
        standing_votes(Grammar, Rule, Question, Votes, Totals),
        question_answers(Grammar, Cases, Question, Totals, Options),
        maplist(weigh(Job, Question, State0), Options, Outcomes),
        (   When = later(Waiting, Postponed),
            is_contested(Question, Outcomes)
        ->  settle(Agenda0, Job, later([Question-Votes|Waiting], Postponed), State0, State)
        ;   choose(Job, Question, Outcomes, State0, State1, Answer),
            inner_questions(Question, Answer, Agenda0, Agenda),
            settle(Agenda, Job, When, State1, State)
        )
    ;   settle(Agenda0, Job, When, State0, State)
    ).

% Where other mothers inherit a value and this one cannot, it had better have its own.
standing_votes(Grammar, Rule, Question, Votes, Totals) :-
    (   selectchk(inherited-Weight, Votes, Others),
        Question = value(Position, Path),
        existing_value(Grammar, Rule, Position, Path, Value),
        occurrences_of_var(Value, Rule, 1)
    ->  Totals = [unlinked-Weight|Others]
    ;   Totals = Votes
    ).

% An unusual value waits. It may only stand in for a link that is still to come,
% or be a rare reading of an ambiguous word, which a finer feature will rule out.
is_contested(value(_, _), Outcomes) :-
    max_member(outcome(_, Odds, is(Constant), tried(_, _, _, _, _)), Outcomes),
    atomic(Constant),
    member(outcome(_, Other, _, _), Outcomes),
    Other >= Odds - 0.5,
    Other =\= Odds,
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
