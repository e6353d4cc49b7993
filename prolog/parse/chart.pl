:- module(chart,
          [ chart/4,
            chart_roots/3,
            chart_edges/3,
            chart_size/2
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2]).
:- use_module(library(lists), [member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(automaton).
:- use_module(categories).

/** <module> Propose and Combine

The chart is filled bottom-up, one column at a time from the right, so that
everything an incomplete edge could combine with is already there. It is a
packed forest of two kinds of node:

    edge(CategoryId, LabelNumber, Length, Derivations, Note)   % complete
    item(State, Derivations, Note)                             % incomplete

An edge's derivations are `Rule-Item`. An item's are `Item-Daughter`, where
Daughter is an edge or `[Word]`; an item with its dot at the start has none.
Note is unbound, for whoever walks the forest to cache a count or a cost in.
Nodes carry no position, so all columns share the empty edges. A forest with
infinitely many trees is a cyclic term.
*/

%!  chart(+Parser, +Words:list(atom), +Budget:integer, -Chart) is det.
%
%   @throws chart_budget when the chart takes more than Budget derivations.
%   @throws runaway_rule(Rule), see advance/4.

chart(Parser, Words, Budget, chart(Columns, Size)) :-
    parser_roots(Parser, Roots),
    findall(Id, member(state(Id, _, _, _), Roots), Ids),
    remembered(Parser, empty(Ids), empty_column(Parser, Budget, Empty), Empty),
    Empty = empty(Last, Waiting),
    Spent = spent(0, Budget),
    reverse(Words, Backwards),
    foldl(add_column(Parser, Waiting, Last, Spent), Backwards, [Last], Columns),
    arg(1, Spent, Size).

% column(EdgesByLabel, Edges, Word)
new_column(Parser, Word, column(ByLabel, [], Word)) :-
    parser_width(Parser, Width),
    functor(ByLabel, edges, Width).

empty_column(Parser, Budget, empty(Column, Waiting)) :-
    new_column(Parser, none, Column),
    parser_width(Parser, Width),
    functor(ByLabel, items, Width),
    Waiting = waiting(ByLabel, []),
    parser_roots(Parser, Roots),
    Agenda = agenda([]),
    Job = job(Parser, Waiting, Column, Agenda, spent(0, Budget)),
    maplist(add_root(Job, Column), Roots),
    fill(Job, 0, Column).

add_root(Job, Column, Root) :-
    add_item(Job, 0, Column, item(Root, [], _)).

add_column(Parser, Waiting, column(_, Empties, _), Spent, Word, Columns, [Column|Columns]) :-
    new_column(Parser, [Word], Column),
    maplist(enter_edge(Column), Empties),
    length([_|Columns], Lengths),
    functor(Agenda, agenda, Lengths),
    Job = job(Parser, Waiting, Column, Agenda, Spent),
    arg(2, Waiting, TakeWords),
    propose(TakeWords, Job, [Word], 1, [Word]),
    foldl(fill_next(Job), Columns, 1, _).

fill_next(Job, End, Length, Longer) :-
    fill(Job, Length, End),
    Longer is Length + 1.

% Work through the items of one length. End is the column where they stop.
fill(Job, Length, End) :-
    Job = job(_, _, _, Agenda, Spent),
    Slot is Length + 1,
    arg(Slot, Agenda, Pending),
    (   nonvar(Pending),
        Pending \== []
    ->  setarg(Slot, Agenda, []),
        spend(Spent, Pending),
        keysort(Pending, Sorted),
        group_pairs_by_key(Sorted, Packed),
        add_items(Packed, Job, Length, End),
        fill(Job, Length, End)
    ;   true
    ).

spend(Spent, Derivations) :-
    Spent = spent(Before, Budget),
    length(Derivations, Count),
    After is Before + Count,
    (   After > Budget
    ->  throw(chart_budget)
    ;   setarg(1, Spent, After)
    ).

add_items([], _, _, _).
add_items([State-Derivations|Packed], Job, Length, End) :-
    add_item(Job, Length, End, item(State, Derivations, _)),
    add_items(Packed, Job, Length, End).

add_item(Job, Length, column(ByLabel, _, Word), Item) :-
    Item = item(state(_, Finished, Expected, TakesWord), _, _),
    (   Length == 0
    ->  wait(Job, Item)
    ;   true
    ),
    (   TakesWord == true,
        Word \== none
    ->  Longer is Length + 1,
        move_dot(Job, Item, Word, Longer, Word)
    ;   true
    ),
    combine_labels(Expected, ByLabel, Job, Item, Length),
    finish(Finished, Job, Item, Length).

% Items that span nothing are what Propose starts from.
wait(job(_, Waiting, _, _, _), Item) :-
    Item = item(state(_, _, Expected, TakesWord), _, _),
    Waiting = waiting(ByLabel, _),
    maplist(push(ByLabel, Item), Expected),
    (   TakesWord == true
    ->  push(Waiting, Item, 2)
    ;   true
    ).

%   Propose:    C1 from X to Y, and a rule A -> C1 C2 ... Cn
%               --------------------------------------------
%               A -> C1 . C2 ... Cn from X to Y

propose([], _, _, _, _).
propose([Item|Items], Job, Category, Length, Daughter) :-
    move_dot(Job, Item, Category, Length, Daughter),
    propose(Items, Job, Category, Length, Daughter).

%   Combine:    A -> C1 ... . Ci ... Cn from X to Y, and Ci from Y to Z
%               -------------------------------------------------------
%               A -> C1 ... Ci . ... Cn from X to Z

combine([], _, _, _).
combine([Edge|Edges], Job, Item, Length) :-
    Edge = edge(Category, _, More, _, _),
    Total is Length + More,
    move_dot(Job, Item, Category, Total, Edge),
    combine(Edges, Job, Item, Length).

combine_labels([], _, _, _, _).
combine_labels([Label|Labels], ByLabel, Job, Item, Length) :-
    arg(Label, ByLabel, Edges),
    (   var(Edges)
    ->  true
    ;   combine(Edges, Job, Item, Length)
    ),
    combine_labels(Labels, ByLabel, Job, Item, Length).

move_dot(job(Parser, _, _, Agenda, _), Item, Category, Length, Daughter) :-
    Item = item(state(From, _, _, _), _, _),
    (   advance(Parser, From, Category, State)
    ->  Slot is Length + 1,
        push(Agenda, State-(Item-Daughter), Slot)
    ;   true
    ).

finish([], _, _, _).
finish([finished(Rule, Label, Category)|Finished], Job, Item, Length) :-
    Job = job(_, waiting(Waiting, _), Column, _, _),
    Column = column(ByLabel, _, _),
    arg(Label, ByLabel, Edges),
    (   nonvar(Edges),
        same_edge(Edges, Category, Length, Known)
    ->  push(Known, Rule-Item, 4)
    ;   Edge = edge(Category, Label, Length, [Rule-Item], _),
        enter_edge(Column, Edge),
        arg(Label, Waiting, Items),
        (   var(Items)
        ->  true
        ;   propose(Items, Job, Category, Length, Edge)
        )
    ),
    finish(Finished, Job, Item, Length).

% Edges come longest first, so the search stops at the first shorter one.
same_edge([Edge|Edges], Category, Length, Known) :-
    Edge = edge(Other, _, Length, _, _),
    (   Other == Category
    ->  Known = Edge
    ;   same_edge(Edges, Category, Length, Known)
    ).

enter_edge(Column, Edge) :-
    Column = column(ByLabel, _, _),
    arg(2, Edge, Label),
    push(ByLabel, Edge, Label),
    push(Column, Edge, 2).

push(Array, Element, Index) :-
    arg(Index, Array, Elements),
    (   var(Elements)
    ->  setarg(Index, Array, [Element])
    ;   setarg(Index, Array, [Element|Elements])
    ).

%!  chart_edges(+Chart, ?Start:integer, -Edges:list) is nondet.
%
%   Edges are the complete edges that begin at Start, counted from 0.

chart_edges(chart(Columns, _), Start, Edges) :-
    nth0(Start, Columns, column(_, Edges, _)).

%!  chart_roots(+Parser, +Chart, -Edges:list) is det.
%
%   Edges span the sentence and unify with the start category.

chart_roots(Parser, chart([column(_, Edges, _)|Columns], _), Roots) :-
    parser_grammar(Parser, Grammar),
    length(Columns, Length),
    include(is_root(Grammar, Length), Edges, Roots).

is_root(Grammar, Length, edge(Id, _, Length, _, _)) :-
    \+ \+ ( Grammar:start(Start), category(Id, Start) ).

%!  chart_size(+Chart, -Derivations:integer) is det.

chart_size(chart(_, Size), Size).
