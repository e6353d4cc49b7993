:- module(dotted_edges, [dotted_edges/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(categories, [category/2, category_label/2]).
:- use_module(chart, [chart_edges/3]).

/** <module> The chart as a textbook shows it

The chart's incomplete edges each stand for many rules, and keep only the
bindings that are still needed. For people, they are spelled out again here
from the complete edges.
*/

%!  dotted_edges(+Grammar, +Words, +Chart, -Edges:list) is det.
%
%   Edges are the edges of Chart, complete or not, that use Grammar's rules:
%
%       dotted(From, To, Rule, Mother, Found, Wanted)
%
%   Found and Wanted are the daughters before and after the dot. The edges are
%   ordered by span, and Found is empty only for an empty rule.

dotted_edges(Grammar, Words, Chart, Edges) :-
    trie_new(Gots),
    forall(got(Words, Chart, Got), trie_insert(Gots, Got)),
    length(Words, Length),
    findall(dotted(From, From, Rule, Mother, [], Daughters),
            (   Grammar:rule(Rule, Mother, Daughters),
                can_begin(Daughters, Gots, Length, From)
            ),
            Unstarted),
    findall(Edge, ( member(Edge, Unstarted), arg(6, Edge, []) ), Edges0, Moved),
    moved_edges(Unstarted, Gots, Moved),
    msort(Edges0, Edges).

got(Words, _, got([Word], From, To, [Word])) :-
    nth0(From, Words, Word),
    To is From + 1.
got(_, Chart, got(Label, From, To, Id)) :-
    chart_edges(Chart, From, Edges),
    member(edge(Id, _, Length, _, _), Edges),
    To is From + Length,
    category(Id, Category),
    category_label(Category, Label).

can_begin([], _, Length, From) :-
    between(0, Length, From).
can_begin([First|_], Gots, _, From) :-
    category_label(First, Label),
    distinct(From, trie_gen(Gots, got(Label, From, _, _))).

% Each round moves every dot over one more daughter.
moved_edges([], _, []).
moved_edges([Edge|Edges], Gots, All) :-
    findall(Next, distinct(Next, ( member(Last, [Edge|Edges]), moved(Last, Gots, Next) )), Round),
    append(Round, Later, All),
    moved_edges(Round, Gots, Later).

moved(dotted(From, Middle, Rule, Mother, Found0, [Daughter|Wanted]), Gots,
      dotted(From, To, Rule, Mother, Found, Wanted)) :-
    category_label(Daughter, Label),
    trie_gen(Gots, got(Label, Middle, To, Id)),
    category(Id, Daughter),
    append(Found0, [Daughter], Found).
