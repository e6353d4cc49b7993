:- module(witnesses,
          [ question_answers/5,
            witness_links/5,
            testimonies/4,
            answer_constraint/4,
            independence/3
          ]).
:- use_module(library(apply), [foldl/5, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../prior/agenda', [answer_odds/4]).
:- use_module('../ranked', [cheapest/3, first/3, summed/2]).
:- use_module(paths, [category_paths/3, place/5, place_value/3, value_constant/2]).

/** <module> What the sentences themselves suggest about a rule's features

This is least general generalisation taken one value at a time: what the
witnesses have in common is put forward, and not simply kept.
*/

:- set_prolog_flag(optimise, true).

%!  question_answers(+Grammar, +Cases, +Question, +Totals, -Options) is det.
%
%   Options are `LogOdds-Answer`: the neighbours' answers and the sentences' own.

question_answers(_, _, Link, Totals, [LogOdds-yes]) :-
    Link = link(_, _, _, _),
    !,
    answer_odds(Link, Totals, yes, LogOdds).
question_answers(Grammar, Cases, Question, Totals, Options) :-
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
    witness_values(Grammar, Cases, Position, Path, Values),
    findall(Constant-(-1), (member(Value, Values), value_constant(Value, Constant)), Seen),
    summed(Seen, Counts),
    length(Cases, Total),
    findall(Count-Constant, (member(Constant-Count, Counts), -Count * 4 >= Total), Frequent),
    cheapest(2, Frequent, Commonest),
    pairs_values(Commonest, Common),
    (   Counts = [set(Arity, _)-_, _|_]
    ->  findall(Member, (member(set(Arity, Members)-_, Counts), member(Member, Members)), All),
        sort(All, Union),
        findall(set(Arity, [Member]),
                (   member(Member, Union),
                    forall(member(set(_, Members)-_, Counts), memberchk(Member, Members))
                ),
                Shared, Common),
        Constants = [set(Arity, Union)|Shared]
    ;   Counts = [_, _|_]
    ->  pervasive_constants(Grammar, Cases, Position, Path, Pervasive),
        append(Common, Pervasive, Constants)
    ;   Constants = Common
    ).

% Where the likeliest readings disagree, less likely ones may not.
pervasive_constants(Grammar, Cases, Position, Path, Constants) :-
    Cases = [case(_, _, _, First, _)|_],
    place(Grammar, First, Position, Path, place(_, Index, Steps)),
    findall(Constant-(-1),
            (   member(case(_, _, _, _, Placements), Cases),
                first(3, Placements, Likeliest),
                findall(Value,
                        (   member(_-Placement, Likeliest),
                            nth0(Position, Placement, Choices),
                            member(choice(_, _, Category), Choices),
                            place_value(place(0, Index, Steps), [Category], Value),
                            atomic(Value)
                        ),
                        Values),
                sort(Values, Distinct),
                member(Constant, Distinct)
            ),
            Seen),
    summed(Seen, Counts),
    length(Cases, Total),
    findall(Count-Constant,
            (member(Constant-Count, Counts), -Count * 3 >= Total * 2),
            Frequent),
    cheapest(2, Frequent, Commonest),
    pairs_values(Commonest, Constants).

% One value for each case, unbound where its witness lacks a record on the way.
witness_values(_, [], _, _, []).
witness_values(Grammar, Cases, Position, Path, Values) :-
    Cases = [case(_, _, _, First, _)|_],
    place(Grammar, First, Position, Path, Place),
    maplist(witness_value(Place), Cases, Values).

witness_value(Place, case(_, _, _, Witness, _), Value) :-
    ignore(place_value(Place, Witness, Value)).

%!  witness_links(+Grammar, +Rule, +Cases, +Ballots, -Agenda) is det.
%
%   Agenda has the links that no ballot asks about and the sentences suggest.
%   The more there are to choose from, the longer the odds of each.

witness_links(Grammar, Rule, Cases, Ballots, Links) :-
    findall(column(Position, Path, Values),
            (   nth0(Position, Rule, Category),
                category_paths(Grammar, Category, Paths),
                member(Path-Open, Paths),
                var(Open),
                witness_values(Grammar, Cases, Position, Path, Values),
                varies(Values)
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

%!  testimonies(+Grammar, +Constraint, +Cases, -Count) is det.
%
%   A witness that leaves a value open allows a constraint, but does not speak for it.

testimonies(Grammar, fix(Position, Path, _), Cases, Count) :-
    witness_values(Grammar, Cases, Position, Path, Values),
    foldl(agreement, Values, Values, 0, Count).
testimonies(Grammar, link(Position1, Path1, Position2, Path2), Cases, Count) :-
    witness_values(Grammar, Cases, Position1, Path1, Values1),
    witness_values(Grammar, Cases, Position2, Path2, Values2),
    (   varies(Values1)
    ->  foldl(agreement, Values1, Values2, 0, Count)
    ;   Count = 0
    ).

varies(Values) :-
    include(nonvar, Values, [First|Others]),
    \+ maplist(=@=(First), Others).

%!  answer_constraint(+Question, +Answer, -Constraint, -Positions) is det.

answer_constraint(value(Position, Path), is(Constant), fix(Position, Path, Constant), [Position]).
answer_constraint(link(P1, Path1, P2, Path2), yes, link(P1, Path1, P2, Path2), Positions) :-
    sort([P1, P2], Positions).

%!  independence(+Cases, +Positions, -Share) is det.
%
%   Sentences that repeat one category are not each a new piece of evidence.

independence(Cases, Positions, Share) :-
    findall(Hash,
            (   member(case(_, _, _, Witness, _), Cases),
                findall(Category,
                        (member(Position, Positions), nth0(Position, Witness, Category)),
                        Seen),
                variant_hash(Seen, Hash)
            ),
            Hashes),
    length(Hashes, Tokens),
    sort(Hashes, Distinct),
    length(Distinct, Types),
    Share is 0.5 * sqrt(Types / max(1, Tokens)).
