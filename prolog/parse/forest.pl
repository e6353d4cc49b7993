:- module(forest,
          [ forest_count/2,
            forest_tree/3,
            derivation_tree/3,
            edge_derivation/2
          ]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [last/2, list_to_set/2, member/2, reverse/2]).
:- use_module('../grammar/joins', [joined_category/3]).
:- use_module('../grammar/store', [full_category/3, full_rule/4]).
:- use_module(automaton, [parser_grammar/2, parser_rule/4]).

/** <module> Counting and reading the trees of a packed chart

These predicates take edges, usually those of chart_roots/3, whose Notes are
unbound, and leave them so.
*/

:- set_prolog_flag(optimise, true).

%!  forest_count(+Edges:list, -Count) is det.
%
%   Count is the number of trees under Edges, or `infinite(Cycle, Empty)`:
%   the rules in Cycle derive a phrase from itself, with the help of the empty
%   rules in Empty. Each node is visited once.
%
%   @throws too_many_trees past 10^3000.

forest_count(Edges, Count) :-
    findall(Sum, sum_edges(Edges, 0, Sum), Sums),
    (   Sums = [Count]
    ->  true
    ;   catch(visit_edges(Edges), cycle(Cycle, Empty), true),
        Count = infinite(Cycle, Empty)
    ).

sum_edges([], Sum, Sum).
sum_edges([Edge|Edges], Sum0, Sum) :-
    daughter_count(Edge, Count),
    Sum1 is Sum0 + Count,
    sum_edges(Edges, Sum1, Sum).

% Fails on meeting an edge whose own count is still being made.
daughter_count([_], 1).
daughter_count(edge(_, _, _, Derivations, Note), Count) :-
    (   var(Note)
    ->  Note = counted(Count),
        sum_rules(Derivations, 0, Count),
        must_be_printable(Count)
    ;   Note = counted(Count),
        nonvar(Count)
    ).

% Empty rules can square a count with each rule, and Python reads no longer integer.
must_be_printable(Count) :-
    (   msb(Count) > 10000
    ->  throw(too_many_trees)
    ;   true
    ).

sum_rules([], Sum, Sum).
sum_rules([_-Item|Derivations], Sum0, Sum) :-
    item_count(Item, Count),
    Sum1 is Sum0 + Count,
    sum_rules(Derivations, Sum1, Sum).

item_count(item(_, Derivations, Count), Count) :-
    (   nonvar(Count)
    ->  true
    ;   Derivations == []
    ->  Count = 1
    ;   sum_products(Derivations, 0, Count)
    ).

sum_products([], Sum, Sum).
sum_products([Item-Daughter|Derivations], Sum0, Sum) :-
    item_count(Item, Left),
    daughter_count(Daughter, Right),
    Sum1 is Sum0 + Left * Right,
    sum_products(Derivations, Sum1, Sum).

% A second, slower walk that keeps its path, and throws the first cycle.
visit_edges(Edges) :-
    maplist(visit_daughter([]), Edges).

visit_daughter(_, [_]).
visit_daughter(Path, edge(_, _, _, Derivations, Note)) :-
    (   var(Note)
    ->  Note = open(Closed),
        maplist(visit_rule(Path, Note), Derivations),
        Closed = closed
    ;   Note == open(closed)
    ->  true
    ;   report_cycle(Path, Note)
    ).

visit_rule(Path, Note, Rule-Item) :-
    visit_item([step(Note, Rule, Item)|Path], Item).

visit_item(Path, item(_, Derivations, Note)) :-
    (   var(Note)
    ->  maplist(visit_pair(Path), Derivations),
        Note = closed
    ;   true
    ).

visit_pair(Path, Item-Daughter) :-
    visit_item(Path, Item),
    visit_daughter(Path, Daughter).

report_cycle(Path, Note) :-
    steps_back_to(Path, Note, Backwards),
    reverse(Backwards, Steps),
    findall(Rule, member(step(_, Rule, _), Steps), Cycle0),
    findall(Rule, ( member(step(_, _, Item), Steps), empty_rule_beside(Item, Rule) ), Empty0),
    list_to_set(Cycle0, Cycle),
    sort(Empty0, Empty),
    throw(cycle(Cycle, Empty)).

steps_back_to([Step|Path], Note, [Step|Steps]) :-
    (   arg(1, Step, Other),
        Other == Note
    ->  Steps = []
    ;   steps_back_to(Path, Note, Steps)
    ).

empty_rule_beside(Item, Rule) :-
    item_daughters(Item, [], Daughters),
    include(is_empty, Daughters, Empties),
    length(Daughters, Count),
    length(Empties, EmptyCount),
    EmptyCount >= Count - 1,
    !,
    member(edge(_, _, _, Derivations, _), Empties),
    last(Derivations, Rule-_).

is_empty(edge(_, _, 0, _, _)).

%!  forest_tree(+Parser, +Roots:list, -Tree) is nondet.
%
%   Tree is `tree(Rule, Category, Children)`, where a child is a tree or
%   `[Word]`. Categories are full, and hold all that the whole tree and the
%   start category say about them.
%
%   @throws runaway_rule(Rule) when a feature in Rule comes to contain itself.

forest_tree(Parser, Roots, Tree) :-
    member(Edge, Roots),
    edge_derivation(Edge, Derivation),
    derivation_tree(Parser, Derivation, Tree).

%!  derivation_tree(+Parser, +Derivation, -Tree) is semidet.
%
%   The same for one derivation of a whole sentence; see edge_derivation/2.

derivation_tree(Parser, Derivation, Tree) :-
    parser_grammar(Parser, Grammar),
    resolve(Parser, Derivation, Category, Tree),
    once(Grammar:full_start(Category)),
    (   acyclic_term(Tree)
    ->  true
    ;   lowest_cyclic_rule(Tree, Rule),
        throw(runaway_rule(Rule))
    ).

%!  edge_derivation(+Edge, -Derivation) is multi.
%
%   Derivation is `Rule-Children`, a tree with no categories. No choice leads
%   to a dead end, so the first comes at once. The oldest derivation of an edge
%   is tried first, so each is finite even when there are infinitely many.

edge_derivation([Word], [Word]).
edge_derivation(edge(_, _, _, Derivations, _), Rule-Children) :-
    reverse(Derivations, OldestFirst),
    member(Rule-Item, OldestFirst),
    item_daughters(Item, [], Daughters),
    maplist(edge_derivation, Daughters, Children).

item_daughters(item(_, Derivations, _), Later, Daughters) :-
    (   Derivations == []
    ->  Daughters = Later
    ;   member(Item-Daughter, Derivations),
        item_daughters(Item, [Daughter|Later], Daughters)
    ).

resolve(Parser, Derivation, Category, Tree) :-
    (   Derivation = Rule-Derivations
    ->  full_parser_rule(Parser, Rule, Mother, Daughters),
        maplist(resolve(Parser), Derivations, Daughters, Children),
        parser_grammar(Parser, Grammar),
        joined_category(Grammar, Mother, Category),
        Tree = tree(Rule, Category, Children)
    ;   Tree = Derivation
    ).

full_parser_rule(Parser, Rule, Mother, Daughters) :-
    parser_grammar(Parser, Grammar),
    (   integer(Rule)
    ->  once(full_rule(Grammar, Rule, Mother, Daughters))
    ;   parser_rule(Parser, Rule, Core, Cores),
        maplist(full_category(Grammar), [Core|Cores], [Mother|Daughters])
    ).

lowest_cyclic_rule(tree(Own, _, Children), Rule) :-
    (   member(Child, Children),
        cyclic_term(Child)
    ->  lowest_cyclic_rule(Child, Rule)
    ;   Rule = Own
    ).
