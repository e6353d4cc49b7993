:- module(linking, [linked_choice/5, fitted_choice/7]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, member/2, nth0/3, select/3, select/4]).
:- use_module(library(occurs), [contains_var/2, occurrences_of_var/3, sub_term/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(library(terms), [mapsubterms/3, same_functor/2]).
:- use_module(model, [conjunction/2, start_value/3]).
:- use_module(ports, [port_habits/3, repair_ports/5]).
:- use_module(scene, [instance/4, repair_rule/3, scene_model/2]).

/** <module> Meanings that are put together by unification

A rule puts its ports into classes, and each class is one variable. A class may also be *built*:
a term over the other classes. Each link is also made in one sentence's instance, so a clash ends
it early. A class is `class(Variable, Value, Owners, Sort, Full)`, with Value from that instance.

A way to link is `sorted`, `unsorted`, or `whole`, which takes no meaning apart.
*/

%!  linked_choice(+Scene, +Taken, +Numbers, +Derivations, -Choice) is nondet.
%
%   Every port is linked to another. If that cannot be, two formulas are conjoined.

linked_choice(Scene, Taken, Numbers, Derivations, Choice) :-
    Derivations = [Derivation|_],
    scene_model(Scene, Model),
    once(( member(Way-Doubts, [sorted-[], sorted-[conjoined], unsorted-[untyped], whole-[]]),
           ( Doubts == [conjoined] -> conjunction(Model, And) ; And = none ),
           shapes(Scene, Taken, Way, Derivations, Numbers, Shapes),
           maplist(port_habits(Scene), Shapes, Habits),
           findall(choice(Cost, Templates, Doubts),
                   limit(500,
                         (   instance(Scene, Derivation, _, Uses),
                             foldl(linked(Way, Uses), Shapes, Lists, And, none),
                             maplist(all_linked, Lists),
                             foldl(broken_habits, Shapes, Habits, 0, Broken),
                             foldl(changed_argument(Scene), Shapes, Broken, Cost),
                             maplist(shape_choice(Taken), Shapes, Templates)
                         )),
                   Choices),
           Choices \== []
         )),
    member(Choice, Choices).

shapes(Scene, Taken, Way, Derivations, Numbers, Shapes) :-
    ( Way == whole -> Apart = [] ; Apart = Taken ),
    repair_ports(Scene, Apart, Derivations, Numbers, Shapes).

linked(Way, Uses, Shape, Classes, And0, And) :-
    (   And = And0,
        classes(Way, 0, Uses, Shape, Classes)
    ;   And0 \== none,
        And = none,
        classes(Way, 3, Uses, Shape, All),
        select(class(Both, Value, [_], t, false), All, Rest),
        select(class(Left, LeftValue, [_], t, true), Rest, More),
        select(class(Right, RightValue, [_], t, true), More, Classes),
        Both =.. [And0, Left, Right],
        Built =.. [And0, LeftValue, RightValue],
        unify_with_occurs_check(Value, Built)
    ).

% A verb's object is not the phrase just before it, if the grammar's objects come after.
broken_habits(shape(_, Template, _), Habits, Cost0, Cost) :-
    aggregate_all(count, ( member(Habit, Habits), is_broken(Habit, Template) ), Count),
    Cost is Cost0 + Count.

is_broken(up(Variable), [Mother|_]) :-
    \+ contains_var(Variable, Mother).
is_broken(not_with(Variable, Neighbour), Template) :-
    nth0(Neighbour, Template, Values),
    contains_var(Variable, Values).

% An adjunct says more about its host's argument, and puts no other in its place.
changed_argument(Scene, shape(Number, [Above|Below], _), Cost0, Cost) :-
    repair_rule(Scene, Number, [Mother|Daughters]),
    (   nth0(Place, Daughters, Host),
        same_functor(Host, Mother),
        nth0(Place, Below, Own),
        nth0(Index, Above, Outer),
        nth0(Index, Own, Inner),
        subsumes_term(_^_, Outer),
        subsumes_term(_^_, Inner),
        arg(1, Outer, Argument),
        arg(1, Inner, Other),
        var(Argument),
        Argument \== Other
    ->  Cost is Cost0 + 1
    ;   Cost = Cost0
    ).

all_linked(Classes) :-
    \+ memberchk(class(_, _, [_], _, _), Classes).

% At most Lone ports are linked to nothing.
classes(Way, Lone, Uses, shape(Number, Template, Ports), Classes) :-
    memberchk(Number-Instance, Uses),
    copy_term(Template-Ports, Instance-Seen),
    maplist(port_class, Ports, Seen, Singles),
    merged(Singles, Way, Lone, [], Classes).

port_class(port(Variable, Owner, Sort, Full), port(Value, _, _, _),
           class(Variable, Value, [Owner], Sort, Full)).

merged([], _, _, Classes, Classes).
merged([Single|Singles], Way, Lone, Classes0, Classes) :-
    (   select(Old, Classes0, New, Classes1),
        with_port(Way, Single, Old, New)
    ;   Classes1 = [Single|Classes0]
    ),
    aggregate_all(count, member(class(_, _, [_], _, _), Classes1), Unlinked),
    length(Singles, Left),
    Unlinked =< Left + Lone,
    merged(Singles, Way, Lone, Classes1, Classes).

with_port(Way, class(Variable, Value, [Owner], Sort, Full),
          class(Variable, Other, Owners, OtherSort, WasFull),
          class(Variable, Value, [Owner|Owners], OtherSort, IsFull)) :-
    ( Owner == 0 -> true ; \+ memberchk(Owner, Owners) ),
    ( Full == true -> WasFull == false, IsFull = true ; IsFull = WasFull ),
    ( Way == sorted -> Sort = OtherSort ; true ),
    unify_with_occurs_check(Value, Other).

%!  fitted_choice(+Scene, +Taken, +Numbers, +Derivations, +Goal, +Way-Built, -Choice) is nondet.
%
%   Goal is `goal(Derivation, Wanted, Allowed)`: a ground reading, and the functors that the
%   Built classes may bring in.

fitted_choice(Scene, Taken, Numbers, Derivations, Goal, Way-Built, choice(Cost, Templates, [])) :-
    Goal = goal(Derivation, Wanted, Symbols),
    findall(Name, ( member(Name/_, Taken) ; member(Name, ['[|]', []|Symbols]) ), Allowed),
    shapes(Scene, Taken, Way, Derivations, Numbers, Shapes),
    instance(Scene, Derivation, Root, Uses),
    scene_model(Scene, Model),
    start_value(Model, Root, Wanted),
    Lone is 2 + 3 * Built,
    maplist(classes(Way, Lone, Uses), Shapes, Lists),
    built(Built, Allowed, Lists, Left),
    foldl(fitting_cost, Shapes, Left, 0, Cost),
    maplist(shape_choice(Taken), Shapes, Templates).

% The wanted reading reaches a class only when those above it have been built.
built(0, _, Lists, Lists) :-
    !.
built(Count, Allowed, Lists0, Lists) :-
    select(Classes, Lists0, Others, Lists1),
    select(class(Term, Value, _, _, false), Classes, Others),
    nonvar(Value),
    imitated(Others, Allowed, _, Value, Term),
    Next is Count - 1,
    built(Next, Allowed, Lists1, Lists).

imitated(Classes, Allowed, Fresh, Value, Term) :-
    (   Value = '$VAR'(_)
    ->  memberchk(Value-Term, Fresh)
    ;   Value =.. [Name|Parts],
        memberchk(Name, Allowed),
        maplist(explained(Classes, Allowed, Fresh), Parts, Terms),
        Term =.. [Name|Terms]
    ).

explained(Classes, Allowed, Fresh, Value, Term) :-
    (   member(class(Term, Own, _, _, _), Classes),
        unify_with_occurs_check(Own, Value)
    ;   nonvar(Value),
        \+ ( Value = '$VAR'(_), member(class(_, Own, _, _, _), Classes), Own == Value ),
        imitated(Classes, Allowed, Fresh, Value, Term)
    ).

% A constant belongs with a word, so it costs more in a rule that has daughters.
fitting_cost(shape(_, Template, Ports), Classes, Cost0, Cost) :-
    aggregate_all(count,
                  (   member(class(Variable, _, _, _, _), Classes),
                      occurrences_of_var(Variable, Template, 1)
                  ),
                  Unused),
    aggregate_all(count,
                  ( member(port(Term, _, _, _), Ports), sub_term(Part, Term), nonvar(Part) ),
                  Constants),
    ( Template = [_|Daughters], append(Daughters, []) -> Each = 1 ; Each = 2 ),
    Cost is Cost0 + Each * Constants + 3 * Unused.

shape_choice(Taken, shape(Number, Template, _), Number-Short) :-
    shortened(Taken, Template, Short).

% `a(X^P) --> b(X^P)` is `a(M) --> b(M)`.
shortened(Taken, Template, Short) :-
    (   append(Template, Values),
        member(Value, Values),
        sub_term(Part, Value),
        is_shape(Taken, Part),
        mapsubterms(replaced(Part, _), Template, Shorter),
        term_variables(Part, Variables),
        \+ ( member(Variable, Variables), contains_var(Variable, Shorter) )
    ->  shortened(Taken, Shorter, Short)
    ;   Short = Template
    ).

is_shape(Taken, Term) :-
    compound(Term),
    term_variables(Term, Variables),
    forall(member(Variable, Variables), occurrences_of_var(Variable, Term, 1)),
    forall(( sub_term(Part, Term), nonvar(Part) ),
           ( functor(Part, Name, Arity), Name \== '[|]', memberchk(Name/Arity, Taken) )).

replaced(Old, New, Term, New) :-
    Term == Old.
