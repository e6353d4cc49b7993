:- module(correcting, [corrections/6]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [convlist/3, maplist/3, partition/4]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_union/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../revise/derivations', [derivation_rules/2]).
:- use_module(choosing, [example_fit/4]).
:- use_module(composing, [compositions/5]).
:- use_module(model, [model_view/2]).
:- use_module(scene, [decided/3, new_scene/3, scene_derivations/3]).

/** <module> Other meanings for the grammar's own rules
*/

most_suspects(5).

%!  corrections(+Model, +Fixed, +Spared, +Learned, +Sentences, -Corrections:list(pair)) is det.
%
%   A correction is `Id-Composed`, as in compositions/5, for a rule that the misread ones of
%   Sentences have and the others lack. Spared and Learned are ids: not to be changed, and to be
%   changed sooner than others.

corrections(Model, Fixed, Spared, Learned, Sentences, Corrections) :-
    new_scene(Model, Fixed, Open),
    findall(Number-own, nth1(Number, Fixed, _), Own),
    decided(Own, Open, Scene),
    convlist(example(Scene), Sentences, Examples),
    partition(fits(Scene), Examples, Right, Wrong),
    maplist(maplist(example_rules), [Right, Wrong], [Cleared, Blamed]),
    ord_union(Blamed, Ids),
    model_view(Model, G),
    findall(Rank-Id,
            (   member(Id, Ids),
                integer(Id),
                \+ memberchk(Id, Spared),
                suspicion(G, Learned, Cleared, Blamed, Id, Rank)
            ),
            Ranked),
    sort(1, @>=, Ranked, Suspects),
    most_suspects(Most),
    findall(Id-Composed,
            (   limit(Most, member(_-Id, Suspects)),
                compositions(Model, Fixed, [rule(Id)], Sentences, [Composed]),
                \+ arg(2, Composed, missing)
            ),
            Corrections).

example(Scene, Words-Given, example(Words, Given, Derivations)) :-
    scene_derivations(Scene, Words, Derivations),
    Derivations \== [].

fits(Scene, Example) :-
    example_fit(Scene, Example, _, _).

example_rules(example(_, _, Derivations), Ids) :-
    maplist(derivation_rules, Derivations, Lists),
    ord_union(Lists, Ids).

% A rule with one daughter has little to get wrong.
suspicion(G, Learned, Cleared, Blamed, Id, rank(Balance, New, Size)) :-
    aggregate_all(count, ( member(Ids, Blamed), ord_memberchk(Id, Ids) ), Against),
    aggregate_all(count, ( member(Ids, Cleared), ord_memberchk(Id, Ids) ), For),
    Balance is Against - For,
    ( memberchk(Id, Learned) -> New = 1 ; New = 0 ),
    G:rule(Id, _, Daughters),
    ( Daughters = [[_]] -> Size = 1 ; Daughters = [_] -> Size = 0 ; Size = 2 ).
