:- module(fit,
          [ fit_skeleton/6,
            edited_rule/3
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists),
              [append/3, max_member/2, member/2, nth0/3, nth1/3, nth1/4, reverse/2, selectchk/3]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../../parse/categories', [category_label/2]).
:- use_module('../fast/instances', [background/5]).
:- use_module('../generalise', [generalisation/3]).
:- use_module('../model', [model_grammar/2, nats_cost/2]).
:- use_module('../prior/agenda', [ballot_agenda/3, missed_answers/3]).
:- use_module('../prior/conventions', [neighbour_weights/4, skeleton_ballots/4]).
:- use_module('../settings', [budget/2]).
:- use_module(decisions,
              [choose/6, draft_cases/2, draft_decisions/2, draft_price/2, draft_refuted/2,
               draft_rule/2, job_grammar/2, keep_if_telling/5, new_draft/3, new_job/4, weigh/5]).
:- use_module(paths,
              [bare_category/3, category_paths/3, constrain/3, existing_value/5, value_constant/2]).
:- use_module(witnesses, [question_answers/5, witness_links/5]).

/** <module> Fitting features to a skeleton

Each thing that the rule might say is a question, and the grammar's other rules
give it odds (see prior/conventions.pl). A constraint goes in when those odds, and
the coincidence that the sentences would otherwise be, outweigh the sentences that
it costs. A sentence that keeps too many out is an outlier, and is dropped.

Last, the rule meets the least general generalisation of its instances: a value
that never varies stays, unless chance could well have kept it so.
*/

:- set_prolog_flag(optimise, true).

% manner(Name, Rounds, Factor, Reach): how often the fit is made, each time trusting the
% rules that were right before; how much more than usual a sentence is worth; and how far
% the vote goes beyond the most similar rules, which may be exceptions.
% A faithful fit keeps to the likeliest reading of each. For a rival, see repairs.pl.
manner(rough, 1, 1, 1).
manner(lenient, 3, 1, 1).
manner(strict, 2, 0.3, 1).
manner(faithful, 2, 4, 1).
manner(usual, 1, 1, 5).
manner(rival, 2, 1, 1).

%!  fit_skeleton(+Model, +Lattices, +Cases, +Manner, +Skeleton, -Fit) is semidet.
%
%   Fit is `fit(Rule, Price, Decisions)`, the price being that of the features
%   alone. Manner is one of those above. For Decisions, see decisions.pl.

fit_skeleton(Model, Lattices, Cases, Manner, Skeleton, fit(Rule, Price, Decisions)) :-
    manner(Manner, Rounds, Factor, Reach),
    model_grammar(Model, Grammar),
    Skeleton = Mother-Daughters,
    maplist(bare_category(Grammar), [Mother|Daughters], Bare),
    (   ground(Bare)
    ->  new_draft(Bare, Cases, Draft)
    ;   background(Model, Lattices, need, Mother, Needed),
        maplist(background(Model, Lattices, got), Daughters, Got),
        skeleton_ballots(Model, Skeleton, Neighbours, Ballots),
        new_job(Grammar, [Needed|Got], Factor, Job),
        fit_rounds(Rounds, Job, start(Bare, Neighbours, Reach, Ballots), Cases, [], Voted),
        keep_unvarying(Job, Ballots, Voted, Draft)
    ),
    draft_cases(Draft, [_|_]),
    draft_rule(Draft, Rule),
    draft_price(Draft, Nats),
    nats_cost(Nats, Price),
    draft_decisions(Draft, Backwards),
    reverse(Backwards, Decisions).

%!  edited_rule(+Grammar, +Fit0, -Fit) is nondet.
%
%   Fit has one decision of Fit0 reversed, the most doubtful first.

edited_rule(Grammar, fit(Rule0, Price0, Decisions0), fit(Rule, Price, Decisions)) :-
    findall(Margin-Number, nth1(Number, Decisions0, decision(_, _, Margin, _)), Pairs),
    keysort(Pairs, Doubtful),
    member(_-Number, Doubtful),
    nth1(Number, Decisions0, decision(Taken, Constraint, Margin, LogOdds), Others),
    % An edit never lowers the price, so a chain of them ends.
    (   Taken == true
    ->  nth1(Number, Decisions, decision(false, Constraint, Margin, LogOdds), Others),
        nats_cost(max(0, 1 + LogOdds), Rise)
    ;   append(Others, [decision(true, Constraint, Margin, LogOdds)], Decisions),
        nats_cost(max(0, 1 - LogOdds), Rise)
    ),
    Price is Price0 + max(1, Rise),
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

fit_rounds(Rounds, Job, Start, Cases, Misses0, Result) :-
    Start = start(Bare, Neighbours, Reach, Ballots),
    neighbour_weights(Neighbours, Reach, Misses0, Weights),
    ballot_agenda(Weights, Ballots, Agenda),
    new_draft(Bare, Cases, Draft0),
    settle_all(Agenda, Job, Draft0, Draft1),
    job_grammar(Job, Grammar),
    draft_rule(Draft1, Rule),
    draft_cases(Draft1, Cases1),
    witness_links(Grammar, Rule, Cases1, Ballots, Links),
    settle_all(Links, Job, Draft1, Draft),
    draft_cases(Draft, Kept),
    (   Rounds > 1,
        Kept \== []
    ->  draft_refuted(Draft, Refuted),
        missed_answers(Ballots, Refuted, Misses),
        include(among(Kept), Cases, Loyal),
        Fewer is Rounds - 1,
        fit_rounds(Fewer, Job, Start, Loyal, Misses, Result)
    ;   Result = Draft
    ).

among(Cases, case(Number, _, _, _, _)) :-
    memberchk(case(Number, _, _, _, _), Cases).

settle_all(Agenda, Job, Draft0, Draft) :-
    settle(Agenda, Job, later([], Postponed), Draft0, Draft1),
    settle(Postponed, Job, now, Draft1, Draft).

settle([], _, When, Draft, Draft) :-
    ignore(When = later(Postponed, Postponed)).
settle([Question-Votes|Agenda0], Job, When, Draft0, Draft) :-
    job_grammar(Job, Grammar),
    draft_rule(Draft0, Rule),
    draft_cases(Draft0, Cases),
    (   Cases \== [],
        still_open(Question, Grammar, Rule)
    ->  standing_votes(Grammar, Rule, Question, Votes, Totals),
        question_answers(Grammar, Cases, Question, Totals, Options),
        maplist(weigh(Job, Question, Draft0), Options, Outcomes),
        (   When = later(Waiting, Postponed),
            is_contested(Question, Outcomes)
        ->  settle(Agenda0, Job, later([Question-Votes|Waiting], Postponed), Draft0, Draft)
        ;   choose(Job, Question, Outcomes, Draft0, Draft1, Answer),
            inner_questions(Question, Answer, Agenda0, Agenda),
            settle(Agenda, Job, When, Draft1, Draft)
        )
    ;   settle(Agenda0, Job, When, Draft0, Draft)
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

still_open(value(Position, Path), Grammar, Rule) :-
    existing_value(Grammar, Rule, Position, Path, Value),
    var(Value).
still_open(link(Position1, Path1, Position2, Path2), Grammar, Rule) :-
    existing_value(Grammar, Rule, Position1, Path1, Value1),
    \+ atomic(Value1),
    existing_value(Grammar, Rule, Position2, Path2, Value2),
    \+ atomic(Value2),
    Value1 \== Value2,
    \+ Value1 \= Value2.

% A record that no neighbour has still gets its insides looked at.
inner_questions(value(Position, Path), is(shape(Name, Arity)), Agenda0, Agenda) :-
    length(Path, Depth),
    budget(feature_depth, Deepest),
    Depth < Deepest,
    !,
    findall(value(Position, Inner)-[],
            (   between(1, Arity, Index),
                append(Path, [step(Name, Arity, Index)], Inner),
                \+ memberchk(value(Position, Inner)-_, Agenda0)
            ),
            Questions),
    append(Agenda0, Questions, Agenda).
inner_questions(_, _, Agenda, Agenda).

% The more values a rule has, the likelier that one of them never varies by chance.
keep_unvarying(Job, Ballots, Draft0, Draft) :-
    draft_rule(Draft0, Rule),
    draft_cases(Draft0, Cases),
    findall(Rule, (member(case(_, _, _, Rule, _), Cases), acyclic_term(Rule)), Instances),
    (   Instances = [First|Others],
        Others = [_, _, _|_]            % any three share accidents
    ->  foldl(generalisation, Others, First, General),
        aggregate_all(count, member(ballot(value(_, _), _), Ballots), Values),
        LogOdds is -log(1 + Values),
        job_grammar(Job, Grammar),
        findall(fix(Position, Path, Constant),
                (   nth0(Position, General, Category),
                    category_paths(Grammar, Category, Paths),
                    member(Path-Value, Paths),
                    value_constant(Value, Constant),
                    Constant \= shape(_, _),
                    still_open(value(Position, Path), Grammar, Rule)
                ),
                Constraints),
        foldl(keep_if_telling(Job, LogOdds), Constraints, Draft0, Draft)
    ;   Draft = Draft0
    ).
