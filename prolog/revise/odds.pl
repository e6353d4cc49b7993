:- module(tightening_odds, [change_odds/5]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3, sum_list/2]).
:- use_module('../learn/fit/paths', [category_paths/3, existing_value/5, value_constant/2]).
:- use_module('../learn/model', [cached/4, model_grammar/2, model_rule/4]).
:- use_module('../learn/prior/agenda', [answer_odds/4, ballot_agenda/3, missed_answers/3]).
:- use_module('../learn/prior/conventions', [neighbour_weights/4, skeleton_ballots/4]).
:- use_module('../learn/prior/skeleton_prior', [rule_skeleton/3]).

/** <module> What the grammar's other rules say of a tightening

They vote as they would on a new rule (see learn/prior/conventions.pl). The rule
itself has no say, and another has less for each thing in which the two differ.
*/

:- set_prolog_flag(optimise, true).

%!  change_odds(+Model, +Ids, +Change, +Tightened, -LogOdds) is det.
%
%   LogOdds are those of Change to the rules Ids, against leaving them as they are.
%   A value with parts has the mean odds of its parts.

change_odds(Model, Ids, Change, Tightened, LogOdds) :-
    model_grammar(Model, G),
    findall(Question-Answer, change_answer(G, Change, Tightened, Question, Answer), Answers),
    maplist(voted_odds(Model, Ids), Answers, Odds),
    sum_list(Odds, Sum),
    length(Odds, Count),
    LogOdds is Sum / max(1, Count).

change_answer(_, Link, _, Link, yes) :-
    Link = link(_, _, _, _).
change_answer(G, value(Position, Path, _), Rule, Question, Answer) :-
    nth0(Position, Rule, Category),
    category_paths(G, Category, Pairs),
    append(_, [Inner-Value|Later], Pairs),
    append(Path, _, Inner),
    (   value_constant(Value, Constant)
    ->  ( Constant \= shape(_, _) -> true ; Inner == Path ),
        Constant \== [],
        Question = value(Position, Inner),
        Answer = is(Constant)
    ;   member(Other-Same, Later),
        Same == Value,
        Question = link(Position, Inner, Position, Other),
        Answer = yes
    ).

voted_odds(Model, Ids, Question-Answer, LogOdds) :-
    cached(Model, tightening_votes(Ids), votes(Model, Ids, Votes), Votes),
    ( get_assoc(Question, Votes, Found) -> Totals = Found ; Totals = [] ),
    answer_odds(Question, Totals, Answer, LogOdds).

votes(Model, Ids, Votes) :-
    Ids = [Id|_],
    model_grammar(Model, G),
    model_rule(Model, Id, Mother, Daughters),
    rule_skeleton(Mother, Daughters, Skeleton),
    skeleton_ballots(Model, Skeleton, Neighbours, All),
    findall(Number, ( nth1(Number, Neighbours, neighbour(Own, _, _, _)), memberchk(Own, Ids) ),
            Silent),
    findall(Question-Answer,
            (   member(ballot(Question, Cast), All),
                member(Answer-_, Cast),
                is_contradicted(G, [Mother|Daughters], Question, Answer)
            ),
            Refuted),
    missed_answers(All, Refuted, Missed),
    findall((Number-0)-1000, member(Number, Silent), Misses, Missed),
    neighbour_weights(Neighbours, 1, Misses, Weights),
    ballot_agenda(Weights, All, Agenda),
    list_to_assoc(Agenda, Votes).

is_contradicted(G, Rule, value(Position, Path), Answer) :-
    existing_value(G, Rule, Position, Path, Value),
    (   value_constant(Value, Constant)
    ->  Answer \== is(Constant)
    ;   Answer = is(_)
    ).
is_contradicted(G, Rule, link(Position1, Path1, Position2, Path2), Answer) :-
    existing_value(G, Rule, Position1, Path1, Value1),
    existing_value(G, Rule, Position2, Path2, Value2),
    var(Value1),
    ( Value1 == Value2 -> Answer == no ; Answer == yes ).
