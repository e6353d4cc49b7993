:- module(grammar_compile,
          [ compile_rule/4,
            compile_category/3,
            core_category/3,
            featureless_record/2,
            structure_name/3
          ]).
:- use_module(domains, [formula_set/4]).
:- use_module(faults, [fault/2]).
:- use_module(layouts, [label_functor/4]).

/** <module> From descriptions to terms

Afterwards unification of feature structures is Prolog's own.
*/

%!  compile_rule(+G, +Production, -Mother, -Daughters) is det.
%
%   Mother and Daughters are the full terms for Production, whose variables
%   may become bound.

compile_rule(G, production(Mother0, Daughters0, _), Mother, Daughters) :-
    categories([Mother0|Daughters0], G, [Mother|Daughters], Equations, []),
    solve(Equations).

%!  compile_category(+G, +Description, -Category) is det.

compile_category(G, Description, Category) :-
    compile_rule(G, production(Description, [], none), Category, []).

%!  core_category(+G, +Full, -Core) is det.
%
%   Core is the category or word Full without its output-only features.

core_category(G, Full, Core) :-
    (   G:projection(Full, Projected)
    ->  Core = Projected
    ;   Core = Full
    ).

% Equations wait until the end, so that a term is never taken for a description.
solve([]).
solve([same(Feature, Left, Right)|Equations]) :-
    (   unify_with_occurs_check(Left, Right)
    ->  solve(Equations)
    ;   fault("the values given for ~w contradict each other", [Feature])
    ).

categories([], _, []) --> [].
categories([Description|Descriptions], G, [Category|Categories]) -->
    category(Description, G, Category),
    categories(Descriptions, G, Categories).

category([Word], _, [Word]) --> [].
category(record(Written, Pairs), G, Term) -->
    { label_functor(G, Written, Pairs, Label) },
    (   { G:full_layout(Label, Arity, _) }
    ->  { functor(Term, Label, Arity) }
    ;   { Term = Label, Arity = 0 }
    ),
    (   { Arity == 0, Pairs == [] }
    ->  []
    ;   { functor(Filled, Label, Arity) },
        features(Pairs, G, Label, Term, Filled),
        { default_slash(G, Label, Term, Filled) }
    ).

features([], _, _, _, _) --> [].
features([Feature-Description|Pairs], G, Label, Term, Filled) -->
    {   G:feature_index(Label, Feature, Index)
    ->  arg(Index, Term, Argument),
        arg(Index, Filled, Mark)
    ;   fault("~w has no feature ~w in this grammar", [Label, Feature])
    },
    (   { var(Mark) }
    ->  { Mark = filled },
        value(Description, Feature, G, Argument)
    ;   value(Description, Feature, G, Again),
        [same(Feature, Argument, Again)]
    ),
    features(Pairs, G, Label, Term, Filled).

default_slash(G, Label, Term, Filled) :-
    (   G:feature_index(Label, '*slash*', Index),
        arg(Index, Filled, Mark),
        var(Mark)
    ->  arg(Index, Term, '$no_gap')
    ;   true
    ).

value(Description, Feature, G, Value) -->
    (   { compound(Description) }
    ->  structure(Description, Feature, G, Value)
    ;   { nonvar(Description),
          Description \== [],
          G:value_domain(Feature, Dimensions)
        }
    ->  { formula_set(Feature, Dimensions, Description, Value) }
    ;   { Value = Description }
    ).

values([], _, _, []) --> [].
values([Description|Descriptions], Feature, G, [Value|Values]) -->
    value(Description, Feature, G, Value),
    values(Descriptions, Feature, G, Values).

structure(sign(Bit), Feature, _, Value) -->
    { Feature-Bit == '*slash*'-0 -> Value = '$no_gap' ; Value = Bit }.
structure([Head0|Tail0], Feature, G, [Head|Tail]) -->
    value(Head0, Feature, G, Head),
    value(Tail0, Feature, G, Tail).
structure(record(Label, Pairs), Feature, G, Value) -->
    (   { G:shared_layout(Feature, Functor) }
    ->  category(record(Functor, ['*type*'-Label|Pairs]), G, Value)
    ;   category(record(Label, Pairs), G, Term),
        { atom(Term) -> featureless_record(Term, Value) ; Value = Term }
    ).
structure(open(Pairs), Feature, G, Value) -->
    (   { G:shared_layout(Feature, Functor) }
    ->  category(record(Functor, Pairs), G, Value)
    ;   { fault("~w holds no record without a label in this grammar", [Feature]) }
    ).
structure(boolean(Formula), Feature, G, Value) -->
    {   G:value_domain(Feature, Dimensions)
    ->  formula_set(Feature, Dimensions, Formula, Value)
    ;   fault("~w has no boolean values in this grammar", [Feature])
    }.
structure(both(Left, Right), Feature, G, Value) -->
    value(Left, Feature, G, Value),
    value(Right, Feature, G, Again),
    [same(Feature, Value, Again)].
structure(term(Name, Descriptions), Feature, G, Value) -->
    values(Descriptions, Feature, G, Values),
    { structure_name(G, Name, Functor),
      Value =.. [Functor|Values]
    }.

%!  featureless_record(?Label, ?Value:atom) is semidet.
%
%   Value stands for a nested category with no features, such as `ng:[]`,
%   which is not the constant `ng`.

featureless_record(Label, Value) :-
    atom_concat(Label, ':[]', Value).

%!  structure_name(+G, ?Name, ?Functor) is semidet.
%
%   A .ug file has both terms and nested categories; `np(X)` must not unify
%   with `np:[f=X]`.

structure_name(G, Name, Functor) :-
    (   G:notation(ug)
    ->  atom_concat(Name, '()', Functor)
    ;   Functor = Name
    ).
