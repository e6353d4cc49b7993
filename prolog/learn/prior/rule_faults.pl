:- module(rule_faults, [rule_faults/3, gives_role/3, awaits_role/2]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth1/3, nth1/4]).
:- use_module('../../parse/categories', [category_id/2]).
:- use_module('../fit/paths',
              [bare_category/3, category_paths/3, existing_value/5, has_features/1]).
:- use_module('../model', [authored_rule/4, model_grammar/2]).
:- use_module('../settings', [weight/2]).
:- use_module(orphans, [is_orphan/2, loose_ends/3]).
:- use_module(roles, [grammar_roles/2, is_free/2]).
:- use_module(skeleton_price, [familiar_skeleton/2, skeleton_reuse/2]).
:- use_module(skeleton_prior, [rule_skeleton/3]).
:- use_module(structure, [likely_head/3, may_head/3, reuse_cost/3, structure_cost/3]).

/** <module> What a linguist would query in a rule with its features

To the faults of its skeleton this adds saying an old rule again, and losing the
head's features. It forgives an odd daughter that no rule has a use for, and a
rule that ties up a loose end may have less than no faults.
*/

%!  rule_faults(+Model, +Rule:list, -Cost) is det.

rule_faults(Model, Rule, Cost) :-
    Rule = [Mother|Daughters],
    rule_skeleton(Mother, Daughters, Skeleton),
    grammar_roles(Model, Roles),
    Roles = Trust-_,
    skeleton_reuse(Model, Reuse),
    weight(odd, Odd),
    % Where many rules share a skeleton, features do the work of labels, and are no guide.
    Doubt is Odd * Trust * max(0, 1 - 2 * Reuse),
    (   familiar_skeleton(Model, Skeleton)
    ->  weight(unusual, Unusual),
        ( repeats_rule(Model, Rule, Skeleton) -> Repeat = Trust * Unusual ; Repeat = 0 ),
        Structure = Doubt + Repeat
    ;   aggregate_all(min(Own), skeleton_faults(Model, Rule, Skeleton, Own), Structure)
    ),
    (   loses_head_feature(Model, Rule, Skeleton)
    ->  Lost = Doubt
    ;   Lost = 0
    ),
    ( has_unlike_conjuncts(Model, Rule, Skeleton) -> Unlike = Doubt ; Unlike = 0 ),
    reuse_cost(Model, Skeleton, Again),
    % In a small grammar, structure.pl has allowed for loose ends already.
    loose_ends(Model, Rule, Share),
    weight(wrong, Wrong),
    Cost is round(Structure + Lost + Unlike + Again - (1 - Trust) * Wrong * Share).

%!  gives_role(+Model, +Rule:list, -Truth:boolean) is det.
%!  awaits_role(+Model, +Label) is semidet.
%
%   Rule takes a Label that the author's rules do not, in a grammar small enough
%   for roles to matter.

gives_role(Model, [Mother|Daughters], Truth) :-
    rule_skeleton(Mother, Daughters, _-Labels),
    ( member(Label, Labels), awaits_role(Model, Label) -> Truth = true ; Truth = false ).

awaits_role(Model, Label) :-
    atom(Label),
    grammar_roles(Model, Roles),
    Roles = Trust-_,
    Trust > 0,
    is_free(Roles, Label).

% It takes in an old rule whole, and would give each of its sentences a second tree.
repeats_rule(Model, Rule, Label-Labels) :-
    model_grammar(Model, Grammar),
    maplist(bare_category(Grammar), [Label|Labels], [Mother|Daughters]),
    authored_rule(Model, _, Mother, Daughters),
    subsumes_term(Rule, [Mother|Daughters]),
    !.

skeleton_faults(Model, _, Skeleton, Cost) :-
    structure_cost(Model, Skeleton, Cost).
skeleton_faults(Model, [_|Daughters], Mother-Labels, Cost) :-
    nth1(Position, Daughters, Daughter),
    has_features(Daughter),
    category_id(Daughter, Id),
    is_orphan(Model, Id),
    nth1(Position, Labels, _, Others),
    nth1(Position, Freed, '$free', Others),
    structure_cost(Model, Mother-Freed, Free),
    weight(unusual, Unusual),
    Cost is Free + Unusual.

loses_head_feature(Model, [Mother|Daughters], Skeleton) :-
    likely_head(Model, Skeleton, Position),
    nth1(Position, Daughters, Head),
    has_features(Head),
    model_grammar(Model, Grammar),
    category_paths(Grammar, Mother, Paths),
    member([Feature]-Above, Paths),
    existing_value(Grammar, [Head], 0, [Feature], Below),
    Skeleton = Label-Labels,
    (   var(Above)
    ->  Above \== Below,
        \+ ( nth1(Place, Labels, Other),                         % which may be the true head
             may_head(Model, Skeleton, Other),
             nth1(Place, Daughters, Free),
             has_features(Free),
             existing_value(Grammar, [Free], 0, [Feature], Own),
             Own == Above
           )
    ;   Above == Below
    ->  \+ is_ever_fixed(Model, Label, Feature)
    ;   \+ ( member(Other, Labels), may_head(Model, Skeleton, Other) )
    ),
    !.

has_unlike_conjuncts(Model, [_, Left, _, Right], Label-[Label, _, Label]) :-
    model_grammar(Model, Grammar),
    member(One-Other, [Left-Right, Right-Left]),
    category_paths(Grammar, One, Paths),
    member([Feature]-Value, Paths),
    atomic(Value),
    existing_value(Grammar, [Other], 0, [Feature], Theirs),
    Theirs \== Value,
    !.

is_ever_fixed(Model, Label, Feature) :-
    model_grammar(Model, Grammar),
    bare_category(Grammar, Label, Mother),
    authored_rule(Model, _, Mother, _),
    existing_value(Grammar, [Mother], 0, [Feature], Value),
    nonvar(Value).
