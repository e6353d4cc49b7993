:- module(sound_skeletons, [sound_rules/2, sound_skeleton/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../parse/marks', [named_label/3]).
:- use_module('../fit/paths', [bare_category/3]).
:- use_module('../model', [convention/4, model_grammar/2, model_parser/2]).
:- use_module('../settings', [budget/2, weight/2]).
:- use_module(roles, [grammar_roles/2, has/2, is_free/2, is_phrase/2]).
:- use_module(skeleton_price, [skeleton_price/3]).
:- use_module(structure, [reuse_cost/3, structure_cost/3]).

/** <module> All the short rules that a small grammar could soundly gain

There are few enough to try each on the whole corpus.
*/

%!  sound_rules(+Model, -Proposals:list) is det.
%
%   Their rules have no features. There are none for a grammar with many labels.

sound_rules(Model, Proposals) :-
    model_grammar(Model, Grammar),
    weight(unusual, Unusual),
    findall(proposal{rule:Rule, price:Price, strain:0, decisions:[]},
            (   sound_skeleton(Model, Cost, Label-Labels),
                reuse_cost(Model, Label-Labels, Again),
                Cost + Again =< Unusual,
                maplist(bare_category(Grammar), [Label|Labels], Rule),
                skeleton_price(Model, Label-Labels, Price)
            ),
            Proposals).

%!  sound_skeleton(+Model, -Cost, -Skeleton) is nondet.
%
%   Skeleton has at most a slight fault, or is a head with a marked phrase.

sound_skeleton(Model, Cost, Skeleton) :-
    convention(Model, sound, findall(One, new_sound_skeleton(Model, One), All), All),
    member(Cost-Skeleton, All).

new_sound_skeleton(Model, Cost-(Mother-Daughters)) :-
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
    (   Slight = 1,
        (   Daughters = [First]
        ;   member(Second, Labels),
            Daughters = [First, Second]
        ;   Daughters = [Mother, First, Mother]
        )
    ;   Slight = 2,
        once(( is_free(Roles, First) ; has(Roles, closed(First)) )),
        ( Head = Mother ; has(Roles, heads(Head, Mother)), atom(Head) ),
        member(Phrase, Labels),
        is_phrase(Roles, Phrase),
        Daughters = [Head, First, Phrase]
    ),
    structure_cost(Model, Mother-Daughters, Cost),
    weight(unusual, Unusual),
    Cost =< Slight * Unusual.
