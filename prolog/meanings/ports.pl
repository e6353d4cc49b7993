:- module(ports, [repair_ports/5, port_habits/3]).
:- use_module(library(apply),
              [ convlist/3, exclude/3, foldl/5, include/3, maplist/2, maplist/3, maplist/4,
                partition/4
              ]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3, same_length/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module(model, [is_connective/1, meaning_values/3, model_view/2]).
:- use_module(readings, [is_binding/2]).
:- use_module(scene, [instance/4, open_template/3, repair_rule/3, scene_model/2]).

/** <module> The places at which a rule can link its categories' meanings

The meaning `(X^P)^S` has three *ports*, and the functor `^` is only its shape. A port is
`port(Variable, Owner, Sort, Full)`. Owner is 0 for the mother, or a daughter's number. Sort is
`e`, `t` or unknown. Full is `true` if something is there before the rule links it.
*/

%!  repair_ports(+Scene, +Taken, +Derivations, +Numbers, -Shapes:list) is det.
%
%   Shapes has `shape(Number, Template, Ports)` for each repair. The functors Taken are shape.

repair_ports(Scene, Taken, Derivations, Numbers, Shapes) :-
    findall(Use,
            (   member(Derivation, Derivations),
                instance(Scene, Derivation, Root, Uses),
                marked(Taken, Root-Uses),
                member(Use, Uses)
            ),
            All),
    scene_model(Scene, Model),
    label_types(Model, Taken, Types),
    maplist(repair_shape(Scene, Taken, Types, All), Numbers, Shapes).

%!  port_habits(+Scene, +Shape, -Habits:list) is det.
%
%   What the grammar's rules do with the daughters' individuals. A habit is `up(Variable)` if they
%   share it with this mother, or `not_with(Variable, Neighbour)` if they link it only to sisters
%   on one side, and the daughter Neighbour is next to it on the other.

port_habits(Scene, shape(Number, Template, Ports), Habits) :-
    repair_rule(Scene, Number, Rule),
    scene_model(Scene, Model),
    convlist(habit(Model, Rule, Template), Ports, Habits).

habit(Model, Rule, Template, port(Variable, Owner, Sort, _), Habit) :-
    Owner > 0,
    Sort == e,
    nth0(Owner, Template, Values),
    Rule = [Mother|_],
    nth0(Owner, Rule, Daughter),
    findall(Link, linked(Model, Mother, Daughter, Values-Variable, Link), All),
    sort(All, Links),
    (   memberchk(up, Links)
    ->  Habit = up(Variable)
    ;   Links = [Step],
        Neighbour is Owner - Step,
        Neighbour > 0,
        Habit = not_with(Variable, Neighbour)
    ).

% Link is `up`, or -1 or 1 for the side of a sister.
linked(Model, Mother, Daughter, Port, Link) :-
    copy_term(Port, Values-Variable),
    model_view(Model, G),
    full_rule(G, _, Above, Sisters),
    nth0(Place, Sisters, Alike),
    has_label_of(Daughter, Alike),
    meaning_values(Model, Alike, Own),
    unify_with_occurs_check(Own, Values),
    var(Variable),
    (   has_label_of(Mother, Above),
        contains_var(Variable, Above),
        Link = up
    ;   nth0(Other, Sisters, Sister),
        Other \== Place,
        contains_var(Variable, Sister),
        Link is sign(Other - Place)
    ).

has_label_of(Category, Other) :-
    functor(Category, Label, _),
    functor(Other, Label, _).

marked(Taken, Instance) :-
    term_singletons(Instance, Lone),
    maplist(=('$idle'), Lone),
    mark_bound(Taken, Instance).

mark_bound(Taken, Term) :-
    (   compound(Term)
    ->  (   \+ is_taken(Taken, Term),
            \+ functor(Term, -, 2),
            is_binding(Term, Variable),
            var(Variable)
        ->  Variable = '$bound'
        ;   true
        ),
        Term =.. [_|Parts],
        maplist(mark_bound(Taken), Parts)
    ;   true
    ).

is_taken(Taken, Term) :-
    compound(Term),
    functor(Term, Name, Arity),
    memberchk(Name/Arity, Taken).

repair_shape(Scene, Taken, Types, Uses, Number, shape(Number, Template, Ports)) :-
    findall(Instance, member(Number-Instance, Uses), Instances),
    repair_rule(Scene, Number, Rule),
    open_template(Scene, Number, Template),
    foldl(category_ports(Taken, Types, Instances), Rule, Template, 0-Found, _-[]),
    partition(is_mothers, Found, Mothers, Daughters),
    append(Daughters, Mothers, Ports).

is_mothers(port(_, 0, _, _)).

category_ports(Taken, Types, Instances, Category, Values, Owner-Ports, Next-Tail) :-
    Next is Owner + 1,
    maplist(nth1(Next), Instances, Lists),
    functor(Category, Label, _),
    same_length(Values, Own),
    ignore(memberchk(Label-Own, Types)),
    parts_ports(Values, Own, Lists, Taken, Owner, Ports, Tail).

parts_ports([], [], _, _, _) --> [].
parts_ports([Shape|Shapes], [Type|Types], Lists, Taken, Owner) -->
    { maplist(first_and_rest, Lists, Values, Rests) },
    ports(Values, Type, Taken, Owner, Shape),
    parts_ports(Shapes, Types, Rests, Taken, Owner).

first_and_rest([First|Rest], First, Rest).

ports(Values, Type, Taken, Owner, Shape) -->
    { exclude(==('$idle'), Values, Used),
      include(nonvar, Used, Filled)
    },
    (   { Used == [] }
    ->  []
    ;   { ( Filled = [Model|_] -> true ; Model = Type ),
          is_taken(Taken, Model),
          functor(Model, Name, Arity),
          functor(Shape, Name, Arity),
          maplist(arguments_like(Shape), Used, Lists)
        }
    ->  { Shape =.. [_|Shapes],
          ( arguments_like(Shape, Type, Types) -> true ; same_length(Shapes, Types) )
        },
        parts_ports(Shapes, Types, Lists, Taken, Owner)
    ;   { ( compound(Type) -> true ; Sort = Type ),
          (   Filled = [Value|_]
          ->  Full = true,
              ( compound(Value) -> ignore(Sort = t) ; ignore(Sort = e) )
          ;   Full = false
          )
        },
        [port(Shape, Owner, Sort, Full)]
    ).

arguments_like(Shape, Value, Arguments) :-
    functor(Shape, Name, Arity),
    length(Arguments, Arity),
    ( var(Value) -> true ; Value =.. [Name|Arguments] ).

% Each label's slots get one type from all the rules. A rule that disagrees is passed over.
label_types(Model, Taken, Types) :-
    model_view(Model, G),
    findall([Mother|Daughters], full_rule(G, _, Mother, Daughters), Rules),
    findall(Label-Own,
            (   G:full_layout(Label, Arity, _),
                functor(Category, Label, Arity),
                meaning_values(Model, Category, Own)
            ),
            Types),
    maplist(rule_types(Model, Taken, Types), Rules).

rule_types(Model, Taken, Types, Rule) :-
    ignore(maplist(category_types(Model, Taken, Types), Rule)).

category_types(Model, Taken, Types, Category) :-
    meaning_values(Model, Category, Values),
    (   Values == []
    ->  true
    ;   functor(Category, Label, _),
        memberchk(Label-Own, Types),
        maplist(value_type(Taken), Values, Found),
        unify_with_occurs_check(Own, Found)
    ).

value_type(Taken, Value, Type) :-
    (   var(Value)
    ->  Value = '$typed'(Type)
    ;   Value = '$typed'(Own)
    ->  unify_with_occurs_check(Own, Type)
    ;   Value =.. [Name|Parts],
        maplist(value_type(Taken), Parts, Types),
        (   is_taken(Taken, Value)
        ->  Type =.. [Name|Types]
        ;   Parts == []
        ->  Type = e
        ;   Type = t,
            ( is_connective(Name) -> ignore(maplist(=(t), Types)) ; true )
        )
    ).
