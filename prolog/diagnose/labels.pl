:- module(labels,
          [ defined_labels/2,
            used_labels/2,
            unreachable_labels/2,
            start_label/2
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).

/** <module> Where labels are defined and used, features apart

Each list has a `Label-Rule` for the first such rule, and is ordered by label.
*/

%!  start_label(+G, -Label) is det.

start_label(G, Label) :-
    once(G:start(Start)),
    functor(Start, Label, _).

%!  defined_labels(+G, -Labels:list(pair)) is det.

defined_labels(G, Labels) :-
    findall(Label-Rule, ( G:rule(Rule, Mother, _), functor(Mother, Label, _) ), All),
    sort(1, @<, All, Labels).

%!  used_labels(+G, -Labels:list(pair)) is det.

used_labels(G, Labels) :-
    findall(Label-Rule, label_use(G, Rule, _, Label), All),
    sort(1, @<, All, Labels).

label_use(G, Rule, Above, Label) :-
    G:rule(Rule, Mother, Daughters),
    member(Daughter, Daughters),
    Daughter \= [_],
    functor(Mother, Above, _),
    functor(Daughter, Label, _).

%!  unreachable_labels(+G, -Labels:list(pair)) is det.
%
%   Labels have rules, but no chain of rules leads to them from the start.

unreachable_labels(G, Labels) :-
    findall(Above-Label, label_use(G, _, Above, Label), Uses),
    sort(Uses, Sorted),
    group_pairs_by_key(Sorted, Groups),
    dict_pairs(Below, below, Groups),
    start_label(G, Start),
    trie_new(Reached),
    reach(Below, Reached, Start),
    defined_labels(G, Defined),
    exclude(reached(Reached), Defined, Labels).

reach(Below, Reached, Label) :-
    (   trie_insert(Reached, Label, true),
        get_dict(Label, Below, Labels)
    ->  forall(member(Next, Labels), reach(Below, Reached, Next))
    ;   true
    ).

reached(Reached, Label-_) :-
    trie_lookup(Reached, Label, _).
