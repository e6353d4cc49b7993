:- module(best, [best_trees/6]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(heaps), [add_to_heap/4, get_from_heap/4, list_to_heap/2]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(forest, [derivation_tree/3]).
:- use_module(weights, [weight_cost/3]).

/** <module> The likeliest trees of a packed chart, in order

Viterbi's algorithm leaves `best(Cost, Derivation, Pass)` in each node's note.
Any other tree departs from the best derivations at some nodes, and what each
departure adds to its cost is known, so the trees come off a heap in order.
*/

:- set_prolog_flag(optimise, true).

unreached(1.0e100).

%!  best_trees(+Parser, +Weights, +Wanted, +Roots, +Count, -Ranked:list(pair)) is det.
%
%   Ranked has `Cost-Tree` for the Wanted likeliest trees under Roots, of which
%   there are Count. See forest_tree/3 and forest_count/2.

best_trees(Parser, Weights, Wanted, Roots, Count, Ranked) :-
    findall(Found, best_derivations(Weights, Wanted, Roots, Count, Found), [Derivations]),
    findall(Cost-Tree,
            ( member(Cost-Derivation, Derivations), derivation_tree(Parser, Derivation, Tree) ),
            Ranked).

best_derivations(Weights, Wanted, Roots, Count, Derivations) :-
    settle(Roots, Count, pass(Weights, 0, same), Costs),
    maplist(whole_tree, Roots, Costs, Partials),
    list_to_heap(Partials, Heap),
    in_order(Wanted, Weights, Heap, Derivations).

% One pass is enough, unless a cycle has led back to a node whose cost was not final.
settle(Roots, Count, Pass, Costs) :-
    maplist(cost(Pass), Roots, Found),
    (   Count = infinite(_, _),
        Pass = pass(Weights, Number, lowered)
    ->  Next is Number + 1,
        settle(Roots, Count, pass(Weights, Next, same), Costs)
    ;   Costs = Found
    ).

cost(Pass, Node, Cost) :-
    (   parts(Node, Derivations, Note),
        Derivations \== []
    ->  Pass = pass(_, Number, _),
        (   var(Note)
        ->  unreached(Unreached),
            Note = best(Unreached, none, Number),
            lower(Derivations, Pass, Note)
        ;   arg(3, Note, Number)
        ->  true
        ;   setarg(3, Note, Number),
            lower(Derivations, Pass, Note)
        ),
        arg(1, Note, Cost)
    ;   Cost = 0.0
    ).

parts(edge(_, _, _, Derivations, Note), Derivations, Note).
parts(item(_, Derivations, Note), Derivations, Note).

lower([], _, _).
lower([Derivation|Derivations], Pass, Note) :-
    Derivation = Left-Right,
    (   integer(Left)
    ->  arg(1, Pass, Weights),
        weight_cost(Weights, Left, LeftCost)
    ;   cost(Pass, Left, LeftCost)
    ),
    cost(Pass, Right, RightCost),
    Sum is LeftCost + RightCost,
    (   arg(1, Note, Known),
        Sum < Known
    ->  setarg(1, Note, Sum),
        setarg(2, Note, Derivation),
        setarg(3, Pass, lowered)
    ;   true
    ),
    lower(Derivations, Pass, Note).

% partial(Root, Open, Choices): the nodes still to derive, and the derivations so far, last first.
whole_tree(Root, Cost, Cost-partial(Root, [Root], [])).

in_order(Wanted, Weights, Heap0, Found) :-
    (   Wanted > 0,
        get_from_heap(Heap0, Cost, partial(Root, Open, Choices0), Heap1)
    ->  Fewer is Wanted - 1,
        complete(Open, search(Weights, Fewer, Cost, Root), Choices0, Choices, Heap1, Heap),
        reverse(Choices, InOrder),
        once(phrase(chosen(Root, Derivation), InOrder)),
        Found = [Cost-Derivation|More],
        in_order(Fewer, Weights, Heap, More)
    ;   Found = []
    ).

complete([], _, Choices, Choices, Heap, Heap).
complete([Node|Open0], Search, Choices0, Choices, Heap0, Heap) :-
    (   parts(Node, Derivations, best(Cost, Best, _)),
        Derivations \== []
    ->  (   arg(2, Search, 0)
        ->  Heap1 = Heap0
        ;   foldl(depart(Search, Cost-Best, Open0, Choices0), Derivations, Heap0, Heap1)
        ),
        opened(Best, Open0, Open),
        complete(Open, Search, [Best|Choices0], Choices, Heap1, Heap)
    ;   complete(Open0, Search, Choices0, Choices, Heap0, Heap)
    ).

depart(search(Weights, _, Cost0, Root), Least-Best, Open0, Choices, Derivation, Heap0, Heap) :-
    (   same_term(Derivation, Best)
    ->  Heap = Heap0
    ;   Derivation = Left-Right,
        known_cost(Weights, Left, LeftCost),
        known_cost(Weights, Right, RightCost),
        Cost is Cost0 + (LeftCost + RightCost - Least),
        opened(Derivation, Open0, Open),
        add_to_heap(Heap0, Cost, partial(Root, Open, [Derivation|Choices]), Heap)
    ).

known_cost(Weights, Part, Cost) :-
    (   integer(Part)
    ->  weight_cost(Weights, Part, Cost)
    ;   parts(Part, [_|_], best(Known, _, _))
    ->  Cost = Known
    ;   Cost = 0.0
    ).

opened(Left-Right, Open, [Left, Right|Open]).

chosen([Word], [Word]) -->
    [].
chosen(edge(_, _, _, _, _), Rule-Children) -->
    [Rule-Item],
    chosen_daughters(Item, Children, []).

chosen_daughters(item(_, Derivations, _), Children, Later) -->
    (   { Derivations == [] }
    ->  { Children = Later }
    ;   [Item-Daughter],
        chosen_daughters(Item, Children, [Child|Later]),
        chosen(Daughter, Child)
    ).
