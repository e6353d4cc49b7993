:- module(paths,
          [ bare_category/3,
            has_features/1,
            category_paths/3,
            existing_value/5,
            place/5,
            place_value/3,
            feature_index/4,
            value_constant/2,
            constrain/3
          ]).
:- use_module(library(lists), [append/3, nth0/3]).
:- use_module('../../grammar/value_sets', [members_value_set/3, value_set_members/2]).
:- use_module('../settings', [budget/2]).

/** <module> Rules as sets of constraints

Here a rule is the list `[Mother|Daughters]`, and what it says beyond its
skeleton is a set of constraints:

    fix(Position, Path, Constant)
    link(Position1, Path1, Position2, Path2)

Position 0 is the mother. A Path is `[Feature|Steps]`, where each step
`step(Functor, Arity, Index)` goes into a record or a list. Because a path starts with
a feature's name, it means the same under different labels. A Constant is
atomic, `shape(Functor, Arity)` or `set(Arity, Members)`.
*/

:- set_prolog_flag(optimise, true).

%!  bare_category(+Grammar, +Label, -Category) is det.

bare_category(_, [Word], Category) :-
    !,
    Category = [Word].
bare_category(Grammar, Label, Category) :-
    (   Grammar:layout(Label, Arity, _),
        Arity > 0
    ->  functor(Category, Label, Arity)
    ;   Category = Label
    ).

%!  has_features(+Daughter) is semidet.

has_features(Category) :-
    compound(Category),
    Category \= [_].

%!  category_paths(+Grammar, +Category, -Pairs:list) is det.
%
%   Pairs has `Path-Value` for every value in Category, outer before inner.

category_paths(Grammar, Category, Pairs) :-
    (   has_features(Category)
    ->  Category =.. [Label|Values],
        functor(Category, Label, Arity),
        once(Grammar:layout(Label, Arity, Features)),
        budget(feature_depth, Depth),
        feature_paths(Features, Values, Depth, Pairs, [])
    ;   Pairs = []
    ).

feature_paths([], [], _) -->
    [].
feature_paths([Feature|Features], [Value|Values], Depth) -->
    value_paths(Value, [Feature], Depth),
    feature_paths(Features, Values, Depth).

value_paths(Value, Path, Depth) -->
    [Path-Value],
    (   { Depth > 1, compound(Value), functor(Value, Name, Arity), Name \== '$set' }
    ->  { Deeper is Depth - 1 },
        argument_paths(1, Value, Name/Arity, Path, Deeper)
    ;   []
    ).

argument_paths(Index, Record, Name/Arity, Path, Depth) -->
    (   { arg(Index, Record, Value) }
    ->  { append(Path, [step(Name, Arity, Index)], Inner), Next is Index + 1 },
        value_paths(Value, Inner, Depth),
        argument_paths(Next, Record, Name/Arity, Path, Depth)
    ;   []
    ).

%!  existing_value(+Grammar, +Rule, +Position, +Path, -Value) is semidet.
%
%   Fails unless the rule has every record on the way.

existing_value(Grammar, Rule, Position, Path, Value) :-
    place(Grammar, Rule, Position, Path, Place),
    place_value(Place, Rule, Value).

%!  place(+Grammar, +Rule, +Position, +Path, -Place) is semidet.
%!  place_value(+Place, +Rule, -Value) is semidet.
%
%   A Place is a path worked out once, for all rules of one skeleton.

place(Grammar, Rule, Position, [Feature|Steps], place(Position, Index, Steps)) :-
    nth0(Position, Rule, Category),
    functor(Category, Label, _),
    feature_index(Grammar, Label, Feature, Index).

place_value(place(Position, Index, Steps), Rule, Value) :-
    nth0(Position, Rule, Category),
    arg(Index, Category, Outer),
    inner_value(Steps, Outer, Value).

inner_value([], Value, Value).
inner_value([step(Name, Arity, Index)|Steps], Record, Value) :-
    nonvar(Record),
    functor(Record, Name, Arity),
    arg(Index, Record, Inner),
    inner_value(Steps, Inner, Value).

%!  feature_index(+Grammar, +Label, +Feature, -Index) is semidet.

feature_index(Grammar, Label, Feature, Index) :-
    once(Grammar:layout(Label, _, Features)),
    index_of(Features, Feature, 1, Index).

index_of([First|Rest], Feature, Here, Index) :-
    (   First == Feature
    ->  Index = Here
    ;   Next is Here + 1,
        index_of(Rest, Feature, Next, Index)
    ).

%!  value_constant(+Value, -Constant) is semidet.
%
%   Fails for a variable.

value_constant(Value, Constant) :-
    nonvar(Value),
    (   atomic(Value)
    ->  Constant = Value
    ;   functor(Value, '$set', Arity)
    ->  value_set_members(Value, Members),
        Constant = set(Arity, Members)
    ;   functor(Value, Name, Arity),
        Constant = shape(Name, Arity)
    ).

%!  constrain(+Grammar, +Constraint, ?Rule) is semidet.

constrain(Grammar, fix(Position, Path, Constant), Rule) :-
    existing_value(Grammar, Rule, Position, Path, Value),
    (   Constant = shape(Name, Arity)
    ->  functor(Value, Name, Arity)
    ;   Constant = set(Arity, Members)
    ->  members_value_set(Arity, Members, Value)
    ;   Value = Constant
    ).
constrain(Grammar, link(Position1, Path1, Position2, Path2), Rule) :-
    existing_value(Grammar, Rule, Position1, Path1, Value1),
    existing_value(Grammar, Rule, Position2, Path2, Value2),
    unify_with_occurs_check(Value1, Value2).
