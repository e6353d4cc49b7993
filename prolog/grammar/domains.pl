:- module(value_domains,
          [ assert_domains/2,
            formula_set/4,
            set_formula/4
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3, maplist/4]).
:- use_module(library(lists),
              [append/2, member/2, nth1/3, select/4, subtract/3]).
:- use_module(description, [category_value/3, described_categories/3]).
:- use_module(faults, [at_line/2, fault/2]).
:- use_module(feature_classes, [feature_classes/2]).
:- use_module(value_sets, [members_value_set/3, value_set_members/2]).

/** <module> Boolean combinations of values

A domain is a list of dimensions, such as `[[sg,pl], [first,second,third]]`,
and its points take one constant from each. A formula denotes the set of points
that satisfy it. A domain that is not declared has one dimension: every constant
met by the features that share it.
*/

max_points(1024).

%!  assert_domains(+G, +Statements) is det.
%
%   Assert G:value_domain(Feature, Dimensions) for the features that are
%   declared, hold a formula, or are linked to one that does.

assert_domains(G, Statements) :-
    findall(Feature-Constant-Line, met(Statements, Feature, Constant, Line), Met),
    findall(Feature-Dimensions-Line,
            member(declaration(Line, domain(Feature, Dimensions)), Statements),
            Declared),
    feature_classes(Statements, Classes),
    forall(( member(Class, Classes),
             class_domain(Class, Declared, Met, Dimensions),
             member(Feature, Class)
           ),
           assertz(G:value_domain(Feature, Dimensions))).

met(Statements, Feature, Met, Line) :-
    described_categories(Statements, Line, Categories),
    member(Category, Categories),
    category_value(Category, Feature, Value),
    nonvar(Value),
    (   Value = boolean(Formula)
    ->  ( Met = formula ; formula_constant(Formula, Constant), Met = constant(Constant) )
    ;   atomic(Value),
        Value \== [],
        Met = constant(Value)
    ).

formula_constant(Constant, Constant) :-
    atomic(Constant).
formula_constant(not(Formula), Constant) :-
    formula_constant(Formula, Constant).
formula_constant(Formula, Constant) :-
    ( Formula = or(Formulas) ; Formula = and(Formulas) ),
    member(Part, Formulas),
    formula_constant(Part, Constant).

class_domain(Class, Declared, _, Dimensions) :-
    member(Feature-Dimensions-Line, Declared),
    memberchk(Feature, Class),
    !,
    at_line(Line, within_size(Feature, Dimensions)),
    forall(( member(Other-Different-OtherLine, Declared),
             memberchk(Other, Class),
             Different \== Dimensions
           ),
           at_line(OtherLine,
                   fault("~w shares values with ~w, which has another domain on line ~d",
                         [Other, Feature, Line]))).
class_domain(Class, _, Met, [Constants]) :-
    member(Feature, Class),
    memberchk(Feature-formula-Line, Met),
    !,
    findall(Constant,
            ( member(Linked-constant(Constant)-_, Met), memberchk(Linked, Class) ),
            Found),
    sort(Found, Constants),
    at_line(Line, within_size(Feature, [Constants])).

within_size(Feature, Dimensions) :-
    foldl(times_length, Dimensions, 1, Size),
    max_points(Limit),
    (   Size =< Limit
    ->  true
    ;   fault("~w has ~D values; boolean values allow ~D", [Feature, Size, Limit])
    ).

times_length(List, Product0, Product) :-
    length(List, Length),
    Product is Product0 * Length.

points(Dimensions, Points) :-
    findall(Point, maplist(member, Point, Dimensions), Points).

%!  formula_set(+Feature, +Dimensions, +Formula, -Set) is det.
%
%   Set holds the points that satisfy Formula. It is a fault if none does.

formula_set(Feature, Dimensions, Formula, Set) :-
    append(Dimensions, Constants),
    forall(( formula_constant(Formula, Constant), \+ memberchk(Constant, Constants) ),
           fault("~q is not a value of ~w, whose values are ~q",
                 [Constant, Feature, Constants])),
    points(Dimensions, Points),
    findall(Index, ( nth1(Index, Points, Point), holds(Formula, Point) ), Indexes),
    length([_|Points], Arity),
    (   members_value_set(Arity, Indexes, Set)
    ->  true
    ;   fault("no value of ~w fits; its values are ~q. To add or combine values, \c
               declare them, as in domain(~q, [[sg,pl], [first,second,third]])",
              [Feature, Constants, Feature])
    ).

holds(not(Formula), Point) :-
    !,
    \+ holds(Formula, Point).
holds(or(Formulas), Point) :-
    !,
    once(( member(Formula, Formulas), holds(Formula, Point) )).
holds(and(Formulas), Point) :-
    !,
    forall(member(Formula, Formulas), holds(Formula, Point)).
holds(Constant, Point) :-
    memberchk(Constant, Point).

%!  set_formula(+Feature, +Dimensions, +Set, -Formula) is det.
%
%   Formula is a short one for Set: a disjunction of boxes, each grown from a
%   point for as long as it stays inside Set.

set_formula(Feature, Dimensions, Set, Formula) :-
    points(Dimensions, Points),
    (   length([_|Points], Arity),
        functor(Set, _, Arity)
    ->  true
    ;   fault("~w cannot hold a value of another feature's domain", [Feature])
    ),
    value_set_members(Set, Indexes),
    findall(Point, ( member(Index, Indexes), nth1(Index, Points, Point) ), Members),
    boxes(Members, Members, Dimensions, Boxes),
    maplist(box_formula(Dimensions), Boxes, Formulas),
    joined(or, Formulas, Formula).

boxes([], _, _, []).
boxes([Point|Uncovered0], Members, Dimensions, [Box|Boxes]) :-
    maplist(singleton, Point, Seed),
    foldl(widen(Members), Dimensions, Seed, Box),
    points(Box, Covered),
    subtract(Uncovered0, Covered, Uncovered),
    boxes(Uncovered, Members, Dimensions, Boxes).

singleton(Constant, [Constant]).

widen(Members, Dimension, Box0, Box) :-
    once(( select([Constant], Box0, Side, Box), memberchk(Constant, Dimension) )),
    include(slice_inside(Members, Side, Box), Dimension, Inside),
    Side = Inside.

slice_inside(Members, Side, Box, Constant) :-
    \+ \+ ( Side = [Constant],
            forall(maplist(member, Point, Box), memberchk(Point, Members))
          ).

box_formula(Dimensions, Box, Formula) :-
    maplist(side_formulas, Dimensions, Box, Lists),
    append(Lists, Formulas),
    (   Formulas == []
    ->  Dimensions = [Whole|_],
        joined(or, Whole, Formula)
    ;   joined(and, Formulas, Formula)
    ).

side_formulas(Dimension, Side, Formulas) :-
    subtract(Dimension, Side, Others),
    (   Others == []
    ->  Formulas = []
    ;   Others = [Other],
        Side = [_, _, _|_]
    ->  Formulas = [not(Other)]
    ;   joined(or, Side, Formula),
        Formulas = [Formula]
    ).

joined(_, [Formula], Formula) :-
    !.
joined(Connective, Formulas, Formula) :-
    Formula =.. [Connective, Formulas].
