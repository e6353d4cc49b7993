:- module(components, [component_ranks/2]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, transpose_pairs/2]).

/** <module> Strongly connected components, by Kosaraju's algorithm
*/

%!  component_ranks(+Edges:list(pair), -Ranks:list(pair)) is det.
%
%   Ranks has `Node-Rank` for each atom in Edges. No edge leads to a lower
%   rank, and nodes have the same one only if each leads to the other.

component_ranks(Edges, Ranks) :-
    sort(Edges, Sorted),
    transpose_pairs(Sorted, Reversed),
    pairs_keys(Sorted, Sources),
    graph(Sorted, Forwards),
    graph(Reversed, Backwards),
    foldl(visit(Forwards), Sources, [], Order),
    foldl(rank_component(Backwards), Order, 0-Ranks, _-[]),
    forget(Forwards),
    forget(Backwards).

graph(Edges, graph(Next, Seen)) :-
    group_pairs_by_key(Edges, Groups),
    dict_pairs(Next, next, Groups),
    trie_new(Seen).

forget(graph(_, Seen)) :-
    trie_destroy(Seen).

% Adds the unseen nodes that Node leads to, each before those that it found.
visit(Graph, Node, Nodes0, Nodes) :-
    Graph = graph(Next, Seen),
    (   trie_insert(Seen, Node)
    ->  ( get_dict(Node, Next, Others) -> true ; Others = [] ),
        foldl(visit(Graph), Others, Nodes0, Later),
        Nodes = [Node|Later]
    ;   Nodes = Nodes0
    ).

rank_component(Backwards, Node, Rank-Ranks, Next-Rest) :-
    visit(Backwards, Node, [], Members),
    foldl(ranked(Rank), Members, Ranks, Rest),
    Next is Rank + 1.

ranked(Rank, Node, [Node-Rank|Ranks], Ranks).
