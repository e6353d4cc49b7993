:- module(instances,
          [ skeleton_cases/3,
            explained_cases/3,
            refit_case/3,
            refit_cases/5,
            other_readings/4,
            only_reading/4,
            has_empty_daughter/2,
            background/5,
            pass_rate/5
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [last/2, member/2, nextto/3, nth0/3, nth0/4, nth1/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../parse/categories', [category/2]).
:- use_module('../model', [cached/4, label_uses/4]).
:- use_module('../ranked', [cheapest/3, first/3, summed/2]).
:- use_module('../settings', [budget/2, weight/2]).
:- use_module(lattice, [lattice_choices/6, lattice_labels/3, placement/4]).

/** <module> The sentence-specific rules of one skeleton, never multiplied out

A case is one sentence's evidence about a skeleton:

    case(Number, Limit, Cost, Witness, Placements)

A placement is `Kind-Choices`, `gapped` if a daughter spans nothing and otherwise
`full`. It has, for the mother and each daughter, the choices on its span, as
`choice(Cost, Id, Category)`, cheapest first. One choice from each is an
instance. Witness is the cheapest instance that unifies with the rule so far.
An instance that costs Limit or more does not explain the sentence.
*/

:- set_prolog_flag(optimise, true).

% A tree that costs Limit or more is an accident, not an explanation. The room
% above the baseline is for rules that only occur with the missing one.
explanation_limit(baseline(Tree, Price), Limit) :-
    weight(fragment, Fragment),
    Limit is Tree + Price + 2 * Fragment.

%!  skeleton_cases(+Evidence:list(pair), +Skeleton, -Cases) is det.
%
%   Evidence has `Lattice-Baseline`, and cases are numbered by their place in it.

skeleton_cases(Evidence, Skeleton, Cases) :-
    findall(Case,
            (   nth1(Number, Evidence, Lattice-Baseline),
                explanation_limit(Baseline, Limit),
                skeleton_case(Skeleton, Number, Lattice, Limit, Case)
            ),
            Cases).

skeleton_case(Skeleton, Number, Lattice, Limit, case(Number, Limit, Cost, Witness, Placements)) :-
    findall(Placed-Positions,
            (   placement(Lattice, Skeleton, Positions, Placed),
                Placed < Limit
            ),
            Found),
    budget(beam, Width),
    Count is Width // 2,
    cheapest(Count, Found, Cheapest),
    Cheapest = [Cost-_|_],
    maplist(placement_choices(Lattice, Skeleton, Limit), Cheapest, Placements),
    Placements = [_-Best|_],
    maplist(first_choice, Best, Witness).

placement_choices(Lattice, Mother-Daughters, Limit, Cost-Positions, Kind-[Needs|Gots]) :-
    (   nextto(Same, Same, Positions)
    ->  Kind = gapped
    ;   Kind = full
    ),
    Slack is Limit - Cost,
    Positions = [From|_],
    last(Positions, To),
    span_choices(Lattice, need, Slack, Mother, From-To, Needs),
    findall(Start-End, nextto(Start, End, Positions), Spans),
    maplist(span_choices(Lattice, got, Slack), Daughters, Spans, Gots).

span_choices(Lattice, Kind, Slack, Label, From-To, Choices) :-
    lattice_choices(Lattice, Kind, From, To, Label, All),
    All = [Least-_|_],
    budget(beam, Width),
    Count is 4 * Width,
    first(Count, All, Cheap),
    findall(choice(Cost, Id, Category),
            (   member(Cost-Id, Cheap),
                Cost - Least < Slack,
                category(Id, Category)
            ),
            Choices).

first_choice([choice(_, _, Category)|_], Category).

%!  other_readings(+Rule, +Position, +Cases0, -Cases) is det.
%
%   Cases are what is left without the categories that Rule takes at Position.

other_readings(Rule, Position, Cases0, Cases) :-
    nth0(Position, Rule, Taken),
    convlist(case_without(Position, is_choice_of(Taken)), Cases0, Cases).

%!  only_reading(+Id, +Position, +Cases0, -Cases) is det.
%
%   Cases are what is left with just the category Id at Position.

only_reading(Id, Position, Cases0, Cases) :-
    convlist(case_without(Position, \=(choice(_, Id, _))), Cases0, Cases).

case_without(Position, Taken, case(Number, Limit, _, _, Placements0),
             case(Number, Limit, Cost, Witness, Placements)) :-
    convlist(placement_without(Position, Taken), Placements0, Costed),
    keysort(Costed, Sorted),
    Sorted = [Cost-(_-Best)|_],
    Cost < Limit,
    pairs_values(Sorted, Placements),
    maplist(first_choice, Best, Witness).

placement_without(Position, Taken, Kind-Placement0, Cost-(Kind-Placement)) :-
    nth0(Position, Placement0, Choices0, Others),
    exclude(Taken, Choices0, Choices),
    nth0(Position, Placement, Choices, Others),
    foldl(add_least, Placement, 0, Cost).

is_choice_of(Pattern, Choice) :-
    \+ Choice \= choice(_, _, Pattern).

%!  has_empty_daughter(+Rule, +Case) is semidet.
%
%   Every placement that Rule allows has a daughter that spans no word.

has_empty_daughter(Rule, case(_, _, _, _, Placements)) :-
    \+ ( member(full-Placement, Placements), narrow_placement(Placement, Rule, _) ).

%!  explained_cases(+Rule, +Cases, -Explained) is det.

explained_cases(Rule, Cases, Explained) :-
    convlist(refit_case(Rule), Cases, Explained).

%!  refit_cases(+Rule, +Spare:integer, +Cases0, -Cases, -Lost) is semidet.
%
%   Fails as soon as more than Spare cases are lost.

refit_cases(_, _, [], [], []) :-
    !.
refit_cases(Rule, Spare, [Case0|Cases0], Cases, Lost) :-
    (   refit_case(Rule, Case0, Case)
    ->  Cases = [Case|Rest],
        refit_cases(Rule, Spare, Cases0, Rest, Lost)
    ;   Spare > 0,
        Fewer is Spare - 1,
        Lost = [Case0|More],
        refit_cases(Rule, Fewer, Cases0, Cases, More)
    ).

%!  refit_case(+Rule, +Case0, -Case) is semidet.
%
%   Case is Case0 under a more specific rule. Fails if no instance is left.

refit_case(Rule, Case0, Case) :-
    Case0 = case(Number, Limit, Cost0, Witness0, Placements0),
    (   \+ Rule \= Witness0
    ->  Case = Case0
    ;   narrow_placements(Placements0, Rule, Placements),
        Best = best(Limit, none),
        forall(member(_-Placement, Placements), search(Placement, Rule, Cost0, Best)),
        Best = best(Cost, Ids),
        Ids \== none,
        maplist(category, Ids, Witness),
        Case = case(Number, Limit, Cost, Witness, Placements)
    ).

narrow_placements([], _, []).
narrow_placements([Kind-Placement0|Placements0], Rule, Placements) :-
    (   narrow_placement(Placement0, Rule, Placement)
    ->  Placements = [Kind-Placement|Rest]
    ;   Placements = Rest
    ),
    narrow_placements(Placements0, Rule, Rest).

narrow_placement([], [], []).
narrow_placement([Choices0|Rest0], [Pattern|Patterns], [Choices|Rest]) :-
    narrow_choices(Choices0, Pattern, Choices),
    Choices \== [],
    narrow_placement(Rest0, Patterns, Rest).

narrow_choices([], _, []).
narrow_choices([Choice|Choices0], Pattern, Choices) :-
    (   Choice \= choice(_, _, Pattern)
    ->  Choices = Rest
    ;   Choices = [Choice|Rest]
    ),
    narrow_choices(Choices0, Pattern, Rest).

% Branch and bound. Nothing can be cheaper than Floor, the last witness's cost.
search(Placement, Rule, Floor, Best) :-
    foldl(add_least, Placement, 0, Least),
    (   instance(Placement, Rule, Least, Best, Cost, Ids),
        nb_setarg(1, Best, Cost),
        nb_setarg(2, Best, Ids),
        Cost =< Floor
    ->  true
    ;   true
    ).

add_least([choice(Cost, _, _)|_], Sum0, Sum) :-
    Sum is Sum0 + Cost.

instance([], [], Cost, _, Cost, []).
instance([Choices|Placement], [Pattern|Patterns], Cost0, Best, Cost, [Id|Ids]) :-
    Choices = [choice(Least, _, _)|_],
    Others is Cost0 - Least,
    affordable(Choices, Others, Best, Cost1, Id, Pattern),
    instance(Placement, Patterns, Cost1, Best, Cost, Ids).

affordable([choice(Own, Id0, Category)|Choices], Others, Best, Cost, Id, Pattern) :-
    Cost0 is Others + Own,
    arg(1, Best, Bound),
    Cost0 < Bound,
    (   Category = Pattern,
        Cost = Cost0,
        Id = Id0
    ;   affordable(Choices, Others, Best, Cost, Id, Pattern)
    ).

%!  background(+Model, +Lattices, +Kind, +Label, -Choices) is det.
%
%   Choices are the commonest categories got or needed with Label, with a weight
%   in place of a cost. They show how often a constraint would hold by chance.

background(Model, Lattices, Kind, Label, Choices) :-
    cached(Model, background(Lattices, Kind, Label),
           new_background(Model, Lattices, Kind, Label, Choices), Choices).

new_background(Model, Lattices, Kind, Label, Choices) :-
    findall(Id-Weight,
            (   member(Lattice, Lattices),
                lattice_labels(Lattice, Kind, Spans),
                member(span(From, To, Label, Least), Spans),
                lattice_choices(Lattice, Kind, From, To, Label, Found),
                member(Cost-Id, Found),
                Weight is -exp((Least - Cost) / 200)
            ;   Kind == got,
                label_uses(Model, Label, Id, Count),
                Weight is -Count / 4
            ),
            Weighted),
    summed(Weighted, Sums),
    findall(Weight-Id, member(Id-Weight, Sums), Pairs),
    budget(beam, Width),
    Size is 2 * Width,
    cheapest(Size, Pairs, Commonest),
    findall(choice(Weight, Id, Category),
            (   member(Negative-Id, Commonest),
                Weight is -Negative,
                category(Id, Category)
            ),
            Choices).

%!  pass_rate(+Backgrounds, +Positions, +Rule0, +Rule, -Rate) is det.
%
%   Rate is the share of the background, at one or two positions, that passes
%   Rule among that which passes Rule0.

pass_rate(Backgrounds, Positions, Rule0, Rule, Rate) :-
    maplist(passing(Backgrounds, Rule0), Positions, Passing0),
    (   Passing0 = [_]
    ->  Passing = Passing0
    ;   maplist(first(10), Passing0, Passing)
    ),
    mass(Positions, Passing, Rule0, Before),
    mass(Positions, Passing, Rule, After),
    (   Before > 0
    ->  Rate is (After + 0.05 * Before) / (1.05 * Before)
    ;   Rate = 1
    ).

passing(Backgrounds, Rule, Position, Choices) :-
    nth0(Position, Backgrounds, All),
    nth0(Position, Rule, Pattern),
    narrow_choices(All, Pattern, Choices).

mass(Positions, Passing, Rule, Mass) :-
    maplist(pattern_at(Rule), Positions, Patterns),
    aggregate_all(sum(Weight), weighted_match(Passing, Patterns, Weight), Mass).

pattern_at(Rule, Position, Pattern) :-
    nth0(Position, Rule, Pattern).

weighted_match([Choices], [Pattern], Weight) :-
    member(choice(Weight, _, Pattern), Choices).
weighted_match([Choices1, Choices2], [Pattern1, Pattern2], Weight) :-
    member(choice(Weight1, _, Pattern1), Choices1),
    member(choice(Weight2, _, Pattern2), Choices2),
    Weight is Weight1 * Weight2.
