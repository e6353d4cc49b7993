:- module(grammar_corners, [nullable_labels/2, left_corner/3, left_recursive/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(graphs, [edges_graph/2, graph_reachable/3]).

/** <module> What a phrase can begin with

A skeleton is `Label-Symbols`, where a symbol is a label or `[Word]`.
*/

%!  nullable_labels(+Skeletons:list(pair), -Labels:list) is det.
%
%   Labels, an ordered set, are those that may span no words.

nullable_labels(Skeletons, Labels) :-
    nullable_labels(Skeletons, [], Labels).

nullable_labels(Skeletons, Known, Labels) :-
    findall(Label,
            (   member(Label-Symbols, Skeletons),
                forall(member(Symbol, Symbols), ord_memberchk(Symbol, Known))
            ),
            Found),
    sort(Found, More),
    ( More == Known -> Labels = Known ; nullable_labels(Skeletons, More, Labels) ).

%!  left_corner(+Nullable:list, +Symbols:list, -Corner) is nondet.
%
%   Corner is one of Symbols with nothing before it that must span a word.

left_corner(Nullable, [Symbol|Symbols], Corner) :-
    (   Corner = Symbol
    ;   ord_memberchk(Symbol, Nullable),
        left_corner(Nullable, Symbols, Corner)
    ).

%!  left_recursive(+Skeletons:list(pair), -Labels:list) is det.
%
%   Labels are those that a search from the top may call again without reading a word.

left_recursive(Skeletons, Labels) :-
    nullable_labels(Skeletons, Nullable),
    findall(Label-Corner,
            (   member(Label-Symbols, Skeletons),
                left_corner(Nullable, Symbols, Corner),
                Corner \= [_]
            ),
            Edges),
    edges_graph(Edges, Graph),
    findall(Label,
            (   setof(Corner, member(Label-Corner, Edges), Corners),
                graph_reachable(Graph, Corners, Reached),
                ord_memberchk(Label, Reached)
            ),
            Labels).
