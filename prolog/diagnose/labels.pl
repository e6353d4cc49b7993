:- module(labels,
          [ defined_labels/2,
            undefined_labels/2,
            unreachable_labels/2,
            start_label/2
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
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

%!  undefined_labels(+G, -Labels:list(pair)) is det.
%
%   Labels are among the daughters, but no rule has them as its mother.

undefined_labels(G, Labels) :-
    findall(Label-Rule, label_use(G, Rule, _, Label), All),
    sort(1, @<, All, Used),
    defined_labels(G, Pairs),
    ord_list_to_assoc(Pairs, Defined),
    exclude(defined(Defined), Used, Labels).

defined(Defined, Label-_) :-
    get_assoc(Label, Defined, _).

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
