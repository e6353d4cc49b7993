:- module(dcg_commitments, [commitment/2, lookahead_tables/3, harmless/5]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(assoc), [get_assoc/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(ordsets), [ord_disjoint/2, ord_memberchk/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(corners, [left_corner/3, nullable_labels/2]).
:- use_module(graphs, [edges_graph/2, graph_reachable/3]).

/** <module> Cuts that take no parse away

A chart tries every rule. That gives Prolog's parses if whatever comes before a
cut can match in one way only, and the next words rule out all that the cut
prunes. Arguments are ignored, which errs on the side of refusing.
*/

%!  commitment(+Body, -Commitment) is nondet.
%
%   Commitment is one of these, where Rivals are the other ways through Body:
%
%     - cut(Before, Rivals), which also prunes the later rules
%     - if(Condition, Rivals, Before)
%     - end(After): the sentence must end here

commitment(Body, Commitment) :-
    commitment(Body, words([]), words([]), goal(fail), Commitment).

commitment(cut, Before, _, Rivals, cut(Before, Rivals)).
commitment(end, _, After, _, end(After)).
commitment(and(A, B), Before, After, Rivals, Commitment) :-
    (   commitment(A, Before, and(B, After), Rivals, Commitment)
    ;   commitment(B, and(Before, A), After, Rivals, Commitment)
    ).
commitment(or(A, B), Before, After, Rivals, Commitment) :-
    (   commitment(A, Before, After, or(and(Before, and(B, After)), Rivals), Commitment)
    ;   commitment(B, Before, After, Rivals, Commitment)
    ).
commitment(if(If, Then, Else), Before, After, Rivals, Commitment) :-
    (   Commitment = if(If, and(Else, After), Before)
    ;   commitment(or(and(If, Then), Else), Before, After, Rivals, Commitment)
    ).

%!  lookahead_tables(+Skeletons:list(pair), +Starts:list, -Tables) is det.
%
%   Skeletons are as in corners.pl, one for each rule. In the graph of Tables
%   the node after(Label) leads to the words that may follow Label.

lookahead_tables(Skeletons, Starts, tables(Rules, Nullable, Graph)) :-
    nullable_labels(Skeletons, Nullable),
    findall(Label-(Index-Symbols), nth1(Index, Skeletons, Label-Symbols), Numbered),
    edges_graph(Numbered, Rules),
    findall(Edge, edge(Skeletons, Starts, Nullable, Edge), Edges),
    edges_graph(Edges, Graph).

edge(_, Starts, _, after(Start)-[end(sentence)]) :-
    member(Start, Starts).
edge(Skeletons, _, Nullable, From-Corner) :-
    member(Label-Symbols, Skeletons),
    (   From = Label,
        left_corner(Nullable, Symbols, Corner)
    ;   append(_, [Symbol|Later], Symbols),
        Symbol \= [_],
        From = after(Symbol),
        append(Later, [after(Label)], Following),
        left_corner(Nullable, Following, Corner)
    ).

%!  harmless(+Tables, +Label, +Kind, +Committed:list, +Rivals:list) is semidet.
%
%   In a rule for Label, committing to one of the symbol lists Committed prunes
%   no parse by another, or by one of Rivals. For the Kind `end`, no word can
%   follow in Rivals.

harmless(Tables, Label, end, _, Rivals) :-
    !,
    forall(member(Rival, Rivals),
           (   append(Rival, [after(Label)], Symbols),
               first_words(Tables, Symbols, Words),
               maplist(==([end(sentence)]), Words)
           )).
harmless(Tables, Label, _, Committed, Rivals) :-
    one_way(Tables, [], Committed),
    forall(( member(Symbols, Committed), member(Rival, Rivals) ),
           ( append(Rival, [after(Label)], Followed), exclusive(Tables, Symbols, Followed) )).

one_way(Tables, Assumed, Alternatives) :-
    forall(( append(_, [Symbols|Others], Alternatives), member(Other, Others) ),
           exclusive(Tables, Symbols, Other)),
    forall(( member(Symbols, Alternatives), member(Symbol, Symbols) ),
           determinate(Tables, Assumed, Symbol)).

determinate(Tables, Assumed, Symbol) :-
    Tables = tables(Rules, _, _),
    (   \+ memberchk(Symbol, Assumed),
        get_assoc(Symbol, Rules, Numbered)
    ->  pairs_values(Numbered, Alternatives),
        one_way(Tables, [Symbol|Assumed], Alternatives)
    ;   true
    ).

% No words begin with both. A symbol that they share matches in one way, as one_way/3 checks.
exclusive(Tables, [A|As], [B|Bs]) :-
    (   A == B
    ->  exclusive(Tables, As, Bs)
    ;   A = [_], B = [_]
    ->  true
    ;   spans_a_word(Tables, [A|As]),
        spans_a_word(Tables, [B|Bs]),
        first_words(Tables, [A|As], Left),
        first_words(Tables, [B|Bs], Right),
        ord_disjoint(Left, Right)
    ).

spans_a_word(tables(_, Nullable, _), Symbols) :-
    \+ forall(member(Symbol, Symbols), ord_memberchk(Symbol, Nullable)).

first_words(tables(_, Nullable, Graph), Symbols, Words) :-
    findall(Corner, left_corner(Nullable, Symbols, Corner), Corners),
    graph_reachable(Graph, Corners, Reached),
    include(is_list, Reached, Words).
