:- module(chart,
          [ chart/4,
            pruned_chart/4,
            chart_roots/3,
            chart_edges/3,
            chart_size/2
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [last/2, member/2, nth0/3, reverse/2]).
:- use_module(automaton).
:- use_module(categories).
:- use_module(lookahead).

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
infinitely many trees is a cyclic term, but the last derivation of an edge is
the first that was found, and never leads back to it.
*/

:- set_prolog_flag(optimise, true).

%!  chart(+Parser, +Words:list(atom), +Budget:integer, -Chart) is det.
%
%   @throws chart_budget when the chart's size would exceed Budget.
%   @throws runaway_rule(Rule), see advance/4.

chart(Parser, Words, Budget, Chart) :-
    fill_chart(Parser, none, Words, Budget, Chart).

%!  pruned_chart(+Parser, +Words:list(atom), +Budget:integer, -Chart) is det.
%
%   Like chart/4, with the same trees of the whole sentence, but without edges
%   that cannot stand between their neighbours.

pruned_chart(Parser, Words, Budget, Chart) :-
    lookahead(Parser, Lookahead),
    fill_chart(Parser, Lookahead, Words, Budget, Chart).

fill_chart(Parser, Lookahead, Words, Budget, chart(Columns, Size)) :-
    parser_roots(Parser, Roots),
    findall(Id, member(state(Id, _, _, _), Roots), Ids),
    remembered(Parser, empty(Ids), empty_span(Parser, Budget, Empty), Empty),
    Empty = empty(Empties, Waiting, EmptySize),
    Spent = spent(0, Budget),
    spend(Spent, EmptySize),
    length([_|Words], Slots),
    functor(Agenda, agenda, Slots),
    new_column(Parser, none, Empties, Last),
    close_column(Lookahead, Last),
    reverse(Words, Backwards),
    add_columns(Backwards, Lookahead, Empties, job(Parser, Waiting, _, Agenda, Spent, _),
                [Last], Columns),
    arg(1, Spent, Size).

% What spans no words is the same everywhere, so it is worked out once.
empty_span(Parser, Budget, empty(Empties, Waiting, Size)) :-
    new_column(Parser, none, [], Column),
    close_column(none, Column),
    parser_roots(Parser, Roots),
    last(Roots, Own),
    Waiting = waiting(item(Own, [], _), items{}, []),
    Spent = spent(0, Budget),
    Job = job(Parser, Waiting, Column, agenda([]), Spent, any),
    maplist(add_root(Job, Column), Roots),
    fill([Column], Job, 0),
    Column = column(_, Empties, _, _),
    arg(1, Spent, Size).

add_root(Job, Column, Root) :-
    add_item(item(Root, [], _), Job, 0, Column).

% column(GotsByLabel, Gots, Word, LabelsBefore), with got(Fit, Category, Length, Edge).
new_column(Parser, Word, Empties, column(ByLabel, Empties, Word, _)) :-
    parser_width(Parser, Width),
    functor(ByLabel, gots, Width),
    maplist(index_got(ByLabel), Empties).

index_got(ByLabel, Got) :-
    Got = got(_, _, _, edge(_, Label, _, _, _)),
    push(ByLabel, Got, Label).

add_columns([], _, _, _, Columns, Columns).
add_columns([Word|Earlier], Lookahead, Empties, Common, Columns, All) :-
    Common = job(Parser, Waiting, _, Agenda, Spent, _),
    new_column(Parser, [Word], Empties, Column),
    ( Earlier = [Previous|_] -> Left = [Previous] ; Left = none ),
    labels_after(Lookahead, Left, After),
    Job = job(Parser, Waiting, Column, Agenda, Spent, After),
    Columns = [End|_],
    arg(3, Waiting, TakeWords),
    propose(TakeWords, -1, [Word], [Word], Job, 1, End),
    fill(Columns, Job, 1),
    ( Left == none -> true ; close_column(Lookahead, Column) ),
    add_columns(Earlier, Lookahead, Empties, Common, [Column|Columns], All).

close_column(Lookahead, column(_, Gots, Word, Before)) :-
    (   Lookahead == none
    ->  Before = any
    ;   labels_before(Lookahead, Word, Gots, Before)
    ).

% Combine's results wait on the agenda, so that those of one state and span are
% packed. The shortest go first. End is the column where they stop.
fill([], _, _).
fill([End|Ends], Job, Length) :-
    Job = job(_, _, _, Agenda, _, _),
    Slot is Length + 1,
    arg(Slot, Agenda, Pending),
    (   nonvar(Pending),
        Pending \== []
    ->  setarg(Slot, Agenda, []),
        sort(1, @=<, Pending, Sorted),
        add_items(Sorted, Job, Length, End),
        fill([End|Ends], Job, Length)
    ;   fill(Ends, Job, Slot)
    ).

spend(Spent, Count) :-
    Spent = spent(Before, Budget),
    After is Before + Count,
    (   After > Budget
    ->  throw(chart_budget)
    ;   nb_setarg(1, Spent, After)
    ).

add_items([], _, _, _).
add_items([moved(Id, State, Derivation)|Moves0], Job, Length, End) :-
    same_state(Moves0, Id, Derivations, Moves),
    add_item(item(State, [Derivation|Derivations], _), Job, Length, End),
    add_items(Moves, Job, Length, End).

same_state(Moves0, Id, Derivations, Moves) :-
    (   Moves0 = [moved(Id, _, Derivation)|Moves1]
    ->  Derivations = [Derivation|More],
        same_state(Moves1, Id, More, Moves)
    ;   Derivations = [],
        Moves = Moves0
    ).

add_item(Item, Job, Length, End) :-
    Item = item(state(_, Finished, Expected, TakesWord), _, _),
    End = column(ByLabel, _, Word, Before),
    (   Length == 0
    ->  wait(Job, Item)
    ;   true
    ),
    (   TakesWord == true,
        Word \== none
    ->  combine([got(-1, Word, 1, Word)], -1, Item, Job, Length)
    ;   true
    ),
    ( Expected == [] -> true ; combine_labels(Expected, ByLabel, Item, Job, Length) ),
    (   Finished == []
    ->  true
    ;   Job = job(_, _, _, _, _, After),
        finish(Finished, After, Before, Item, Job, Length, End)
    ).

% Items that span nothing are what Propose starts from.
wait(job(_, Waiting, _, _, _, _), Item) :-
    Item = item(state(_, _, Expected, TakesWord), _, _),
    arg(2, Waiting, ByLabel0),
    foldl(wait_for(Item), Expected, ByLabel0, ByLabel),
    setarg(2, Waiting, ByLabel),
    (   TakesWord == true
    ->  push(Waiting, (-1)-Item, 3)
    ;   true
    ).

wait_for(Item, Label-Mask, ByLabel0, ByLabel) :-
    (   get_dict(Label, ByLabel0, Items)
    ->  true
    ;   Items = []
    ),
    put_dict(Label, ByLabel0, [Mask-Item|Items], ByLabel).

%   Propose:    C1 from X to Y, and a rule A -> C1 C2 ... Cn
%               --------------------------------------------
%               A -> C1 . C2 ... Cn from X to Y

propose([], _, _, _, _, _, _).
propose([Mask-Item|Items], Fit, Category, Daughter, Job, Length, End) :-
    Item = item(state(From, _, _, _), _, _),
    Job = job(Parser, _, _, _, _, _),
    (   Mask /\ Fit =\= 0,
        advance(Parser, From, Category, State)
    ->  add_item(item(State, [Item-Daughter], _), Job, Length, End)
    ;   true
    ),
    propose(Items, Fit, Category, Daughter, Job, Length, End).

%   Combine:    A -> C1 ... . Ci ... Cn from X to Y, and Ci from Y to Z
%               -------------------------------------------------------
%               A -> C1 ... Ci . ... Cn from X to Z

combine([], _, _, _, _).
combine([got(Fit, Category, More, Daughter)|Gots], Mask, Item, Job, Length) :-
    (   Mask /\ Fit =\= 0,
        Item = item(state(From, _, _, _), _, _),
        Job = job(Parser, _, _, Agenda, Spent, _),
        advance(Parser, From, Category, State)
    ->  spend(Spent, 1),
        State = state(Id, _, _, _),
        Slot is Length + More + 1,
        push(Agenda, moved(Id, State, Item-Daughter), Slot)
    ;   true
    ),
    combine(Gots, Mask, Item, Job, Length).

combine_labels([], _, _, _, _).
combine_labels([Label-Mask|Labels], ByLabel, Item, Job, Length) :-
    arg(Label, ByLabel, Gots),
    (   var(Gots)
    ->  true
    ;   combine(Gots, Mask, Item, Job, Length)
    ),
    combine_labels(Labels, ByLabel, Item, Job, Length).

finish([], _, _, _, _, _, _).
finish([finished(Rule, Label, Category, Fit)|Others], After, Before, Item, Job, Length, End) :-
    (   Before \== any,
        getbit(Before, Label) =:= 0
    ->  true
    ;   After \== any,
        getbit(After, Label) =:= 0
    ->  true
    ;   add_edge(Rule-Item, Label, Category, Fit, Job, Length, End)
    ),
    (   Others == []
    ->  true
    ;   finish(Others, After, Before, Item, Job, Length, End)
    ).

add_edge(Derivation, Label, Category, Fit, Job, Length, End) :-
    Job = job(Parser, waiting(Root, Waiting, _), Column, _, Spent, _),
    Column = column(ByLabel, All, _, _),
    arg(Label, ByLabel, Gots),
    (   nonvar(Gots),
        same_edge(Gots, Category, Length, Known)
    ->  push(Known, Derivation, 4)
    ;   spend(Spent, 1),
        Edge = edge(Category, Label, Length, [Derivation], _),
        Got = got(Fit, Category, Length, Edge),
        (   var(Gots)
        ->  Gots = [Got]
        ;   setarg(Label, ByLabel, [Got|Gots])
        ),
        setarg(2, Column, [Got|All]),
        (   advance(Parser, root, Category, State)
        ->  add_item(item(State, [Root-Edge], _), Job, Length, End)
        ;   true
        ),
        (   get_dict(Label, Waiting, Items)
        ->  propose(Items, Fit, Category, Edge, Job, Length, End)
        ;   true
        )
    ).

% Edges come longest first, so the search stops at the first shorter one.
same_edge([got(_, Other, Length, Edge)|Gots], Category, Length, Known) :-
    (   Other == Category
    ->  Known = Edge
    ;   same_edge(Gots, Category, Length, Known)
    ).

push(Array, Element, Index) :-
    arg(Index, Array, Elements),
    (   var(Elements)
    ->  Elements = [Element]
    ;   setarg(Index, Array, [Element|Elements])
    ).

%!  chart_edges(+Chart, ?Start:integer, -Edges:list) is nondet.
%
%   Edges are the complete edges that begin at Start, counted from 0.

chart_edges(chart(Columns, _), Start, Edges) :-
    nth0(Start, Columns, column(_, Gots, _, _)),
    maplist(arg(4), Gots, Edges).

%!  chart_roots(+Parser, +Chart, -Edges:list) is det.
%
%   Edges span the sentence and unify with the start category.

chart_roots(Parser, chart([column(_, Gots, _, _)|Columns], _), Roots) :-
    parser_grammar(Parser, Grammar),
    length(Columns, Length),
    root_edges(Gots, Grammar, Length, Roots).

root_edges([got(_, Id, Length, Edge)|Gots], Grammar, Length, Roots) :-
    !,
    (   \+ ( Grammar:start(Start), category(Id, Start) )
    ->  Roots = More
    ;   Roots = [Edge|More]
    ),
    root_edges(Gots, Grammar, Length, More).
root_edges(_, _, _, []).

%!  chart_size(+Chart, -Size:integer) is det.
%
%   Size counts the edges and the uses of Combine, whatever was remembered.

chart_size(chart(_, Size), Size).
