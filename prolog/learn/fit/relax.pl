:- module(relax,
          [ nearest_rule/4,
            nearest_rules/3,
            relaxed_rule/4
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [member/2, nth0/4, nth1/4]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../model', [label_entries/3, model_grammar/2, model_rule/4, phrasal_rules/3]).
:- use_module('../prior/neighbours', [skeleton_distance/4]).
:- use_module('../prior/skeleton_prior', [rule_skeleton/3]).
:- use_module('../ranked', [first/3]).
:- use_module(paths, [category_paths/3, feature_index/4]).

/** <module> Repairs that change one feature of a rule that is there
*/

:- set_prolog_flag(optimise, true).

%!  nearest_rule(+Model, +Rule, -Position, -Relaxes:boolean) is det.
%
%   Position is that of the grammar's rule most like Rule, or `null`. Relaxes
%   says whether Rule is that rule with something left open.

nearest_rule(Model, Rule, Position, Relaxes) :-
    nearest_rules(Model, Rule, Ids),
    (   member(Id, Ids),
        model_rule(Model, Id, Mother, Daughters),
        subsumes_term(Rule, [Mother|Daughters])
    ->  Relaxes = true
    ;   Relaxes = false,
        ignore(Ids = [Id|_])
    ),
    model_grammar(Model, Grammar),
    (   var(Id)
    ->  Position = null
    ;   once(Grammar:rule_origin(Id, Position, _))
    ).

%!  nearest_rules(+Model, +Rule, -Ids:list) is det.
%
%   Ids are the grammar's rules of the nearest skeleton, most like Rule first.

nearest_rules(Model, [Mother|Daughters], Ids) :-
    rule_skeleton(Mother, Daughters, Skeleton),
    Skeleton = Label-_,
    phrasal_rules(Model, Label, Phrasal),
    (   Phrasal == []
    ->  label_entries(Model, Label, Entries),
        first(1, Entries, Siblings)
    ;   Siblings = Phrasal
    ),
    findall(distance(Unlike, Different)-Id,
            (   member(Id, Siblings),
                integer(Id),
                model_rule(Model, Id, OtherMother, OtherDaughters),
                rule_skeleton(OtherMother, OtherDaughters, _-Labels),
                skeleton_distance(Model, Skeleton, Label-Labels, Unlike),
                differences([Mother|Daughters], [OtherMother|OtherDaughters], 0, Different)
            ),
            Pairs0),
    keysort(Pairs0, Pairs),
    pairs_values(Pairs, Ids).

differences(X, Y, Count0, Count) :-
    (   compound(X),
        compound(Y),
        X =.. [Name|Xs],
        Y =.. [Name|Ys],
        foldl(differences, Xs, Ys, Count0, Sum)
    ->  Count = Sum
    ;   X =@= Y
    ->  Count = Count0
    ;   Count is Count0 + 1
    ).

%!  relaxed_rule(+Grammar, +Rule0, -Rule, -Depth) is nondet.
%
%   Rule is Rule0 with one value, at the end of a path of Depth, left open.

relaxed_rule(Grammar, Rule0, Rule, Depth) :-
    nth0(Position, Rule0, Category0, Others),
    category_paths(Grammar, Category0, Paths),
    member([Feature|Steps]-Value, Paths),
    \+ ( var(Value), occurrences_of_var(Value, Rule0, 1) ),
    functor(Category0, Label, Arity),
    feature_index(Grammar, Label, Feature, Index),
    opened([step(Label, Arity, Index)|Steps], Category0, Category),
    nth0(Position, Rule, Category, Others),
    length([_|Steps], Depth).

opened([], _, _).
opened([step(_, _, Index)|Steps], Record0, Record) :-
    Record0 =.. [Name|Values0],
    nth1(Index, Values0, Value0, Others),
    opened(Steps, Value0, Value),
    nth1(Index, Values, Value, Others),
    Record =.. [Name|Values].
