:- module(grammar_graphs, [reachable/3, edges_graph/2, graph_reachable/3]).
:- use_module(library(assoc), [assoc_to_keys/2, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).

/** <module> What can be reached along `From-To` edges
*/

%!  reachable(+Edges:list(pair), +Roots:list, -Reached:list) is det.
%
%   Reached is an ordered set, and includes Roots.

reachable(Edges, Roots, Reached) :-
    edges_graph(Edges, Graph),
    graph_reachable(Graph, Roots, Reached).

%!  edges_graph(+Edges:list(pair), -Graph) is det.
%!  graph_reachable(+Graph, +Roots:list, -Reached:list) is det.
%
%   The two halves of reachable/3, for many searches of one graph.

edges_graph(Edges, Graph) :-
    sort(Edges, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Graph).

graph_reachable(Graph, Roots, Reached) :-
    list_to_assoc([], None),
    visit(Roots, Graph, None, Seen),
    assoc_to_keys(Seen, Reached).

visit([], _, Seen, Seen).
visit([Node|Nodes], Graph, Seen0, Seen) :-
    (   get_assoc(Node, Seen0, _)
    ->  visit(Nodes, Graph, Seen0, Seen)
    ;   put_assoc(Node, Seen0, seen, Seen1),
        ( get_assoc(Node, Graph, Next) -> append(Next, Nodes, All) ; All = Nodes ),
        visit(All, Graph, Seen1, Seen)
    ).
