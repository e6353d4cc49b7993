:- module(sound_skeletons, [sound_rules/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../parse/marks', [named_label/3]).
:- use_module('../fit/paths', [bare_category/3]).
:- use_module('../model', [convention/4, model_grammar/2, model_parser/2]).
:- use_module('../settings', [budget/2, weight/2]).
:- use_module(roles, [grammar_roles/2, has/2]).
:- use_module(structure, [reuse_cost/3, structure_cost/3]).

/** <module> All the short rules that a small grammar could soundly gain

There are few enough to try each on the whole corpus.
*/

%!  sound_rules(+Model, -Rules:list(pair)) is det.
%
%   Rules have no features. There are none for a grammar with many labels.

sound_rules(Model, Rules) :-
    convention(Model, sound, findall(Skeleton, sound_skeleton(Model, Skeleton), All), All),
    model_grammar(Model, Grammar),
    weight(unusual, Unusual),
    findall(Mother-Daughters,
            (   member(Cost-(Label-Labels), All),
                reuse_cost(Model, Label-Labels, Again),
                Cost + Again =< Unusual,
                maplist(bare_category(Grammar), [Label|Labels], [Mother|Daughters])
            ),
            Rules).

sound_skeleton(Model, Cost-(Mother-Daughters)) :-
    grammar_roles(Model, Roles),
    Roles = Trust-_,
    Trust > 0.5,
    model_parser(Model, Parser),
    findall(Label, ( named_label(Parser, Label, _), \+ has(Roles, invented(Label)) ), Labels),
    length(Labels, Count),
    budget(beam, Width),
    Count =< 2 * Width,
    member(Mother, Labels),
    member(First, Labels),
    (   Daughters = [First]
    ;   member(Second, Labels),
        Daughters = [First, Second]
    ;   Daughters = [Mother, First, Mother]
    ),
    structure_cost(Model, Mother-Daughters, Cost),
    weight(unusual, Unusual),
    Cost =< Unusual.
