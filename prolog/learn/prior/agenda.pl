:- module(agenda,
          [ ballot_agenda/3,
            answer_odds/4,
            missed_answers/3
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, max_list/2, member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../ranked', [summed/2]).
:- use_module('../settings', [weight/2]).
:- use_module(conventions, [tally/3]).

/** <module> From votes to odds, and the order in which to ask
*/

:- set_prolog_flag(optimise, true).

%!  ballot_agenda(+Weights, +Ballots, -Agenda:list(pair)) is det.
%
%   Agenda has `Question-Totals`, the surest constraints first, and a record
%   before what is inside it.

ballot_agenda(Weights, Ballots, Agenda) :-
    findall(Question-Totals,
            (   member(Ballot, Ballots),
                Ballot = ballot(Question, _),
                tally(Weights, Ballot, Totals)
            ),
            Tallied),
    list_to_assoc(Tallied, Lookup),
    findall(order(Doubt, Depth)-(Question-Totals),
            (   member(Question-Totals, Tallied),
                confidence(Question, Totals, Own),
                findall(Share, outer_share(Question, Lookup, Share), Shares),
                length(Shares, Depth),
                foldl(lesser, Shares, Own, Confidence),
                Doubt is -round(Confidence * 1.0e6)
            ),
            Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Agenda).

lesser(X, Y, Least) :-
    Least is min(X, Y).

confidence(value(_, _), Totals, Confidence) :-
    findall(Weight, member(is(_)-Weight, Totals), Weights),
    max_list([0|Weights], Most),
    share(Totals, Most, Confidence).
confidence(Link, Totals, Confidence) :-
    Link = link(_, _, _, _),
    votes(Totals, yes, Yes),
    default_odds(Link, Odds),
    weight(default_vote, Pseudo),
    share(Totals, Yes + Pseudo * Odds / (1 + Odds), Confidence).

outer_share(Question, Lookup, Share) :-
    (   Question = value(Position, Path)
    ;   Question = link(Position, Path, _, _)
    ;   Question = link(_, _, Position, Path)
    ),
    append(Outer, [step(Name, Arity, _)|_], Path),
    get_assoc(value(Position, Outer), Lookup, Totals),
    votes(Totals, is(shape(Name, Arity)), Weight),
    share(Totals, Weight, Share).

share(Totals, Weight, Share) :-
    pairs_values(Totals, Weights),
    sum_list(Weights, Sum),
    weight(default_vote, Pseudo),
    Share is Weight / (Sum + Pseudo).

votes(Totals, Answer, Weight) :-
    (   memberchk(Answer-Known, Totals)
    ->  Weight = Known
    ;   Weight = 0
    ).

%!  answer_odds(+Question, +Totals, +Answer, -LogOdds) is det.
%
%   The odds of an answer against leaving the question open. Where other rules
%   fix many different values, even one that none of them has is better than none.

answer_odds(Question, Totals, is(Constant), LogOdds) :-
    findall(Weight, member(is(_)-Weight, Totals), Weights),
    sum_list(Weights, Fixed),
    votes(Totals, is(Constant), Same),
    votes(Totals, open, Open),
    votes(Totals, inherited, Inherited),
    foldl(add_square, Weights, 0, Squares),
    Other is 0.02 + 0.4 * (1 - Squares / max(1.0e-30, Fixed * Fixed)),
    votes(Totals, unlinked, Unlinked),
    log_odds(Question, Same + Other * (Fixed - Same) + 0.4 * Unlinked,
             Open + Inherited + 0.3 * Unlinked, LogOdds).
answer_odds(Question, Totals, yes, LogOdds) :-
    maplist(votes(Totals), [yes, no, moot, differ], [Yes, No, Moot, Differ]),
    log_odds(Question, Yes + 0.15 * Moot, No + 0.3 * Differ, LogOdds).

add_square(X, Sum0, Sum) :-
    Sum is Sum0 + X * X.

log_odds(Question, For, Against, LogOdds) :-
    default_odds(Question, Odds),
    weight(default_vote, Pseudo0),
    Pseudo is Pseudo0 + 0.02 * (For + Against),
    LogOdds is log((For + Pseudo * Odds / (1 + Odds)) / (Against + Pseudo / (1 + Odds))).

% What holds in most grammars, for when this one is silent.
default_odds(value(_, _), 0.15).
default_odds(link(Position, Path1, _, Path2), Odds) :-
    (   Path1 \== Path2
    ->  Odds = 0.05
    ;   Position == 0
    ->  Odds = 1
    ;   Odds = 0.17
    ).

%!  missed_answers(+Ballots, +Refuted:list(pair), -Misses) is det.
%
%   Refuted has `Question-Answer`. Misses are for neighbour_weights/4.

missed_answers(Ballots, Refuted, Misses) :-
    findall((Number-Position)-Count,
            (   member(Question-Answer, Refuted),
                memberchk(ballot(Question, Votes), Ballots),
                memberchk(Answer-Voters, Votes),
                member(Number-_, Voters),
                (   Question = value(Position, _),
                    Count = 1
                ;   Question = link(Position1, _, Position2, _),
                    member(Position, [Position1, Position2]),
                    Count = 0.5
                )
            ),
            Counts),
    summed(Counts, Misses).
