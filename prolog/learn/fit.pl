:- module(fit,
          [ fit_skeleton/6
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, max_member/2, member/2, nth0/3, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(agenda).
:- use_module(conventions).
:- use_module(instances).
:- use_module(model).
:- use_module(paths).
:- use_module(ranked).
:- use_module(tuning).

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

fit_skeleton(Model, Lattices, Cases, Rounds, Skeleton, fit(Rule, Surprise, Sharpness)) :-
    model_grammar(Model, Grammar),
    Skeleton = Mother-Daughters,
    maplist(bare_category(Grammar), [Mother|Daughters], Bare),
    (   ground(Bare)
    ->  Result = state(Bare, Cases, [], log([], 0, 0))
    ;   label_background(Model, Lattices, need, Mother, Needed),
        maplist(label_background(Model, Lattices, got), Daughters, Got),
        cached(Model, ballots(Skeleton), skeleton_ballots(Model, Skeleton, Neighbours, Ballots),
               Neighbours-Ballots),
        Job = job(Grammar, [Needed|Got], Bare, Neighbours, Ballots),
        fit_rounds(Rounds, Job, Cases, [], Result)
    ),
    Result = state(Rule, [_|_], _, log(_, Surprise, Sharpness)).

label_background(Model, Lattices, Kind, Label, Choices) :-
    cached(Model, background(Lattices, Kind, Label),
           background(Model, Lattices, Kind, Label, Choices), Choices).

% state(Rule, Cases, Debts, log(Refuted, Surprise, Sharpness))
fit_rounds(Rounds, Job, Cases, Misses0, Result) :-
    Job = job(_, _, Bare, Neighbours, Ballots),
    neighbour_weights(Neighbours, Misses0, Weights),
    ballot_agenda(Weights, Ballots, Agenda),
    settle_all(Agenda, Job, state(Bare, Cases, [], log([], 0, 0)), State0),
    chance_links(Job, State0, Links),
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

settle_all([], _, State, State).
settle_all([Question-Totals|Agenda0], Job, State0, State) :-
    (   State0 = state(Rule, [_|_], _, _),
        still_open(Job, Rule, Question)
    ->  options(Job, Question, Totals, State0, Options),
        maplist(weigh(Job, Question, State0), Options, Outcomes),
        choose(Question, Outcomes, State0, State1, Answer),
        inner_questions(Question, Answer, Agenda0, Agenda)
    ;   State1 = State0,
        Agenda = Agenda0
    ),
    settle_all(Agenda, Job, State1, State).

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

% Options are LogOdds-Answer: the neighbours' answers and the sentences' own.
options(_, Link, Totals, _, [LogOdds-yes]) :-
    Link = link(_, _, _, _),
    answer_odds(Link, Totals, yes, LogOdds).
options(job(Grammar, _, _, _, _), Question, Totals, state(_, Cases, _, _), Options) :-
    Question = value(Position, Path),
    findall(Negative-Constant, (member(is(Constant)-Weight, Totals), Negative is -Weight), Voted0),
    cheapest(3, Voted0, Voted),
    witness_constants(Grammar, Cases, Position, Path, Seen),
    findall(is(Constant), (member(_-Constant, Voted) ; member(Constant, Seen)), Answers0),
    sort(Answers0, Answers),
    findall(LogOdds-Answer,
            (   member(Answer, Answers),
                answer_odds(Question, Totals, Answer, LogOdds)
            ),
            Options).

witness_constants(Grammar, Cases, Position, Path, Constants) :-
    findall(Constant-(-1),
            (   member(case(_, _, _, Witness, _), Cases),
                existing_value(Grammar, Witness, Position, Path, Value),
                value_constant(Value, Constant)
            ),
            Seen),
    summed(Seen, Counts),
    length(Cases, Total),
    findall(Count-Constant, (member(Constant-Count, Counts), -Count * 4 >= Total), Frequent),
    cheapest(2, Frequent, Commonest),
    pairs_keys_values(Commonest, _, Common),
    (   Counts = [set(Arity, _)-_, _|_]
    ->  findall(Member, (member(set(Arity, Members)-_, Counts), member(Member, Members)), All),
        sort(All, Union),
        Constants = [set(Arity, Union)|Common]
    ;   Constants = Common
    ).

% Links between features of different names, which only the sentences suggest.
chance_links(job(Grammar, _, Bare, _, Ballots), state(_, Cases, _, _), Links) :-
    findall(column(Position, Path, Values),
            (   nth0(Position, Bare, Category),
                category_paths(Grammar, Category, Paths),
                member(Path-_, Paths),
                findall(Value,
                        (   member(case(_, _, _, Witness, _), Cases),
                            existing_value(Grammar, Witness, Position, Path, Value)
                        ),
                        Values),
                include(nonvar, Values, Bound),
                Bound = [First|Others],
                \+ maplist(=@=(First), Others)
            ),
            Columns),
    findall(Link-Agreement,
            (   append(_, [column(Position1, Path1, Values1)|Later], Columns),
                member(column(Position2, Path2, Values2), Later),
                Position1 \== Position2,
                Link = link(Position1, Path1, Position2, Path2),
                \+ memberchk(ballot(Link, _), Ballots),
                foldl(agreement, Values1, Values2, 0, Agreement)
            ),
            Pairs),
    length(Pairs, Rivals),
    length(Cases, Total),
    findall(Link-[no-Doubt],
            (   member(Link-Agreement, Pairs),
                Agreement * 2 > Total,
                Doubt is Rivals / 10
            ),
            Links).

agreement(Value1, Value2, Count0, Count) :-
    (   nonvar(Value1), nonvar(Value2), \+ Value1 \= Value2
    ->  Count is Count0 + 1
    ;   Count = Count0
    ).

% outcome(Net, LogOdds, Answer, Detail)
weigh(Job, Question, state(Rule0, Cases0, Debts, _), LogOdds-Answer, Outcome) :-
    Job = job(Grammar, Backgrounds, _, _, _),
    answer_constraint(Question, Answer, Constraint, Positions),
    copy_term(Rule0, Rule),
    length(Cases0, Count),
    Spare is Count * 3 // 5,
    (   constrain(Grammar, Constraint, Rule),
        refit_cases(Cases0, Rule, Spare, Cases, Lost, 0, Dearer)
    ->  pass_rate(Backgrounds, Positions, Rule0, Rule, Rate),
        independence(Cases, Positions, Share),
        include(testifies(Grammar, Constraint), Cases, Witnesses),
        length(Witnesses, Shown),
        length(Cases, Kept),
        tuned(silent, Silent), tuned(mother, MotherWeight), tuned(dearer, DearerWeight),
        ( Positions == [0] -> W = MotherWeight ; W = 1 ),
        Worth is LogOdds - Share * (W * (Shown + Silent * (Kept - Shown)) * log(Rate) + DearerWeight * Dearer / 100),
        foldl(add_worth(Debts), Lost, 0, Loss),
        Net is Worth - Loss,
        Outcome = outcome(Net, LogOdds, Answer, tried(Rule, Cases, Lost, Worth, Rate))
    ;   Outcome = outcome(-1000, LogOdds, Answer, refuted)
    ).

% A witness that leaves a value open allows a constraint, but does not speak for it.
testifies(Grammar, fix(Position, Path, _), Case) :-
    has_value(Grammar, Case, Position, Path).
testifies(Grammar, link(Position1, Path1, Position2, Path2), Case) :-
    has_value(Grammar, Case, Position1, Path1),
    has_value(Grammar, Case, Position2, Path2).

has_value(Grammar, case(_, _, _, Witness, _), Position, Path) :-
    existing_value(Grammar, Witness, Position, Path, Value),
    nonvar(Value).

answer_constraint(value(Position, Path), is(Constant), fix(Position, Path, Constant), [Position]).
answer_constraint(link(P1, Path1, P2, Path2), yes, link(P1, Path1, P2, Path2), Positions) :-
    sort([P1, P2], Positions).

refit_cases([], _, _, [], [], Dearer, Dearer).
refit_cases([Case0|Cases0], Rule, Spare, Cases, Lost, Dearer0, Dearer) :-
    (   refit_case(Rule, Case0, Case)
    ->  Cases = [Case|Rest],
        arg(3, Case0, Before),
        arg(3, Case, After),
        Dearer1 is Dearer0 + After - Before,
        refit_cases(Cases0, Rule, Spare, Rest, Lost, Dearer1, Dearer)
    ;   Spare > 0,
        Fewer is Spare - 1,
        Lost = [Case0|More],
        refit_cases(Cases0, Rule, Fewer, Cases, More, Dearer0, Dearer)
    ).

% Sentences that repeat one category are not each a new piece of evidence.
independence(Cases, Positions, Share) :-
    findall(Hash,
            (   member(case(_, _, _, Witness, _), Cases),
                findall(Category, (member(Position, Positions), nth0(Position, Witness, Category)), Seen),
                variant_hash(Seen, Hash)
            ),
            Hashes),
    length(Hashes, Tokens),
    sort(Hashes, Distinct),
    length(Distinct, Types),
    tuned(evidence, Weight),
    Share is Weight * sqrt(Types / max(1, Tokens)).

add_worth(Debts, Case, Sum0, Sum) :-
    case_worth(Debts, Case, Worth),
    Sum is Sum0 + max(0, Worth).

case_worth(Debts, case(Number, Limit, Cost, _, _), Worth) :-
    findall(Debt, member(Number-Debt, Debts), Own),
    sum_list(Own, Paid),
    tuned(worth, Scale),
    Worth is Scale * (Limit - Cost) / 100 - Paid.

choose(Question, Outcomes, State0, State, Answer) :-
    State0 = state(Rule0, Cases0, Debts0, log(Refuted0, Surprise0, Sharpness0)),
    tuned(threshold, Threshold),
    (   max_member(outcome(Net, Chosen, Answer, tried(Rule, Cases1, _, _, Rate)), Outcomes),
        Net > Threshold
    ->  Sharpness is Sharpness0 - log(Rate)
    ;   Answer = open, Chosen = 0, Rule = Rule0, Cases1 = Cases0, Sharpness = Sharpness0
    ),
    findall(Question-Other,
            (   member(outcome(_, _, Other, Detail), Outcomes),
                Other \== Answer,
                Detail \= tried(_, _, [], _, _)
            ),
            Refuted, Refuted0),
    findall(LogOdds, member(outcome(_, LogOdds, _, _), Outcomes), Odds),
    max_member(Likeliest, [0.0|Odds]),
    Surprise is Surprise0 + Likeliest - Chosen,
    findall(Number-Debt,
            (   Answer == open,
                member(outcome(_, LogOdds, _, tried(_, _, Lost, Worth, _)), Outcomes),
                Worth > 0,
                length(Lost, Count),
                member(case(Number, _, _, _, _), Lost),
                Debt is Worth / Count
            ),
            Debts, Debts0),
    (   Debts == Debts0
    ->  Cases = Cases1
    ;   exclude(bankrupt(Debts), Cases1, Cases)
    ),
    State = state(Rule, Cases, Debts, log(Refuted, Surprise, Sharpness)).

bankrupt(Debts, Case) :-
    case_worth(Debts, Case, Worth),
    Worth < 0.
