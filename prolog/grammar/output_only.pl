:- module(output_only,
          [ output_slots/4,
            slot/3,
            computed_part/3
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [contains_var/2, occurrences_of_var/3, sub_term/2]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_subtract/3]).
:- use_module(library(pairs), [transpose_pairs/2]).
:- use_module(dcg_deferred, [deferred_term/1]).
:- use_module(graphs, [reachable/3]).

/** <module> Features that only carry output

Semantics and tree-building arguments differ for every derivation, so a chart
that held them would pack nothing. A slot, `Label-Index`, can be left out of
parsing if no unification on it can fail: each daughter has a fresh variable
there, which goes only to the mother's slots of the same kind.

Being untested is not enough, as the missing rule may be the one that tests
it. The slot must also be connected to one in which a rule builds output.
*/

:- meta_predicate setof_all(?, 0, -).

%!  output_slots(+G, +Rules:list(pair), +Start, -Slots:list(pair)) is det.
%
%   Slots, in order, are the output-only ones of the full terms in Rules.

output_slots(G, Rules, Start, Slots) :-
    G:notation(Notation),
    findall(Slot, ( member(Rule, Rules), builds(Notation, G, Rule, Slot) ), Found),
    (   Found == []
    ->  Slots = []
    ;   namesakes(Notation, G, Found, Seeds),
        setof_all(Flow, ( member(Rule, Rules), flow(Rule, Flow) ), Down),
        setof_all(Slot, tested(G, Rules, Start, Slot), Direct),
        reachable(Down, Direct, Tested),
        include(untested(Tested), Down, Free),
        transpose_pairs(Free, Up),
        append(Free, Up, Links),
        ord_subtract(Seeds, Tested, FreeSeeds),
        reachable(Links, FreeSeeds, Slots)
    ).

setof_all(Template, Goal, Set) :-
    findall(Template, Goal, List),
    sort(List, Set).

untested(Tested, _-Daughter) :-
    \+ ord_memberchk(Daughter, Tested).

%!  slot(+Category, ?Slot, -Value) is nondet.

slot(Category, Label-Index, Value) :-
    compound(Category),
    Category \= [_],
    functor(Category, Label, _),
    arg(Index, Category, Value).

daughter_slot(Daughters, Slot, Value) :-
    member(Daughter, Daughters),
    slot(Daughter, Slot, Value).

slot_feature(G, Label-Index, Feature) :-
    G:feature_index(Label, Feature, Index).

builds(Notation, G, Mother-Daughters, Slot) :-
    slot(Mother, Slot, Value),
    nonvar(Value),
    (   Notation == fcfg,
        semantic(Value)
    ->  true
    ;   compound(Value),
        term_variables(Value, [_|_]),
        daughter_slot(Daughters, Source, Variable),
        var(Variable),
        ( Notation == dcg -> true ; slot_feature(G, Slot, Name), slot_feature(G, Source, Name) ),
        contains_var(Variable, Value)
    ->  true
    ;   compound(Value),
        Notation == dcg,
        member([Word], Daughters),
        contains_var(Word, Value)
    ->  true
    ).

semantic(Value) :-
    sub_term(Part, Value),
    callable(Part),
    functor(Part, Name, _),
    computed_name(Name, Part, _).

%!  computed_part(+Term, -Kind, -Part) is nondet.
%
%   Part of Term is still to be worked out from its arguments. Kind is `logic`,
%   `join` or, in a DCG, `goal`.

computed_part(Term, Kind, Part) :-
    compound(Term),
    (   functor(Term, Name, _),
        computed_name(Name, Term, Kind),
        Part = Term
    ;   arg(_, Term, Argument),
        compound(Argument),
        computed_part(Argument, Kind, Part)
    ).

computed_name(Name, Term, Kind) :-
    (   sub_atom(Name, 0, _, _, '$<')
    ->  Kind = logic
    ;   memberchk(Name, ['$concatenation', '$union'])
    ->  Kind = join
    ;   deferred_term(Term)
    ->  Kind = goal
    ).

% SEM is output in a label whose rules only pass it on, or give it a constant.
namesakes(dcg, _, Slots, Seeds) :-
    !,
    sort(Slots, Seeds).
namesakes(_, G, Slots0, Seeds) :-
    sort(Slots0, Slots),
    setof_all(Name, ( member(Slot, Slots), slot_feature(G, Slot, Name) ), Names),
    setof_all(Slot,
              ( member(Name, Names),
                slot_feature(G, Slot, Name),
                Slot = Label-_,
                \+ G:shared_layout(_, Label)
              ),
              Seeds).

flow(Mother-Daughters, MotherSlot-DaughterSlot) :-
    daughter_slot(Daughters, DaughterSlot, Value),
    term_variables(Value, Variables),
    slot(Mother, MotherSlot, Built),
    once(( member(Variable, Variables), contains_var(Variable, Built) )).

tested(G, _, _, Label-Index) :-
    G:feature_index(Label, '*slash*', Index).
tested(_, _, Start, Slot) :-
    slot(Start, Slot, Value),
    \+ fresh([Start], Value).
tested(_, Rules, _, Slot) :-
    setof_all(Slot-Demand,
              ( member(_-Daughters, Rules),
                daughter_slot(Daughters, Slot, Value),
                demand(Daughters, Value, Demand)
              ),
              Demands),
    member(Slot-Demand, Demands),
    \+ ( Demand = shape(Shape), always_shaped(Rules, Shape, [Slot], []) ).

fresh(Daughters, Value) :-
    var(Value),
    occurrences_of_var(Value, Daughters, 1).

% SEM=[CORE=?c, STORE=?s] only takes a value apart, if every value has that shape.
demand(Daughters, Value, Demand) :-
    \+ fresh(Daughters, Value),
    (   compound(Value),
        compound_name_arguments(Value, Name, Arguments),
        maplist(fresh(Daughters), Arguments)
    ->  length(Arguments, Arity),
        Demand = shape(Name/Arity)
    ;   Demand = value
    ).

always_shaped(_, _, [], _).
always_shaped(Rules, Shape, [Slot|Slots], Seen) :-
    (   memberchk(Slot, Seen)
    ->  Next = Slots
    ;   findall(Source, ( member(Rule, Rules), shape_source(Rule, Slot, Shape, Source) ), Sources),
        \+ memberchk(other, Sources),
        append(Sources, Slots, Next)
    ),
    always_shaped(Rules, Shape, Next, [Slot|Seen]).

shape_source(Mother-Daughters, Slot, Name/Arity, Source) :-
    slot(Mother, Slot, Value),
    (   nonvar(Value)
    ->  \+ functor(Value, Name, Arity),
        Source = other
    ;   fresh([Mother], Value),
        fresh(Daughters, Value),
        daughter_slot(Daughters, Found, Variable),
        Variable == Value
    ->  Source = Found
    ;   \+ fresh([Mother|Daughters], Value),
        Source = other
    ).
