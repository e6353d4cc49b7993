:- module(contexts, [context_uses/4, misplacement/6]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../../parse/categories', [category/2, category_label/2]).
:- use_module('../../parse/marks', [sentence_parts/4]).
:- use_module('../../parse/parser_tables', [added_rule_id/2]).
:- use_module('../model', [model_rule/4]).
:- use_module('../ranked', [summed/2]).
:- use_module('../settings', [weight/2]).
:- use_module('../survey', [likeliest_trees/4]).

/** <module> Whether a rule's phrases stand where others of their kind do

A word class that no rule takes fits the grammar's conventions in any role, so
the corpus has to show its role. `NP -> NP Aux NP` looks like coordination, and
parses "this is it" as a fragment. But no such NP ever follows a preposition.
A phrase's contexts are the word classes to its left and right.
*/

%!  context_uses(+Model, +Sentences, +Trees, -Uses:list(pair)) is det.
%
%   Uses are `beside(CategoryId, Side, Class)-Count`.

context_uses(Model, Sentences, Trees, Uses) :-
    findall(beside(Id, Side, Class)-1,
            node_context(Model, Sentences, Trees, _-Id, Side, Class),
            Ones),
    summed(Ones, Uses).

%!  misplacement(+Model, +Uses, +Jobs, +Sentences, +Rule:pair, -Cost) is det.
%
%   Cost grows with the share of its mother's usual contexts in which Rule, one
%   of Model's, is clearly not found in Sentences. Half is no fault.

misplacement(Model, Uses, Jobs, Sentences, Rule, Cost) :-
    added_rule_id(Rule, Id),
    Rule = Mother-_,
    likeliest_trees(Model, Jobs, Sentences, Trees),
    findall(Side-Class, node_context(Model, Sentences, Trees, Id-_, Side, Class), Seen),
    include(is_use_of(Mother), Uses, Usual),
    weight(odd, Odd),
    aggregate_all(sum(max(0, -log(2 * (1 - Share)))),
                  ( member(Side, [left, right]), absent_share(Usual, Seen, Side, Share) ),
                  Nats),
    unlikeness(Model, Trees, Rule, Id, Unlike),
    Cost is round(Odd * (Nats + Unlike)).

% Conjuncts tend to begin alike, and a subject and its predicate do not.
unlikeness(Model, Trees, Mother-[Left, _, Right], Id, Nats) :-
    maplist(category_label, [Mother, Left, Right], [Label, Label, Label]),
    !,
    findall(Alike,
            (   member(Nodes, Trees),
                tree_parts(Model, Nodes, Parts, Classes),
                member(span(Id-_, [First, _, Second], _), Parts),
                nth0(First, Classes, Class),
                ( nth0(Second, Classes, Class) -> Alike = 1 ; Alike = 0 )
            ),
            Found),
    sum_list([1|Found], Same),
    length([_, _|Found], All),
    Nats is max(0, -log(2 * Same / All)).
unlikeness(_, _, _, _, 0).

is_use_of(Mother, beside(Id, _, _)-_) :-
    \+ \+ category(Id, Mother).

% A right rule may well be twice as rare in some contexts as in others.
absent_share(Usual, Seen, Side, Share) :-
    findall(Class-Count, member(beside(_, Side, Class)-Count, Usual), Counts0),
    summed(Counts0, Counts),
    pairs_values(Counts, Amounts),
    sum_list([10|Amounts], Total),
    aggregate_all(count, member(Side-_, Seen), Instances),
    aggregate_all(sum(Count / Total),
                  ( member(Class-Count, Counts), \+ memberchk(Side-Class, Seen) ),
                  Absent),
    Share is Absent * (1 - (1 - Absent / 2) ** Instances) ** 3.

% A phrase that was marked inside a sentence has lost its neighbours.
node_context(Model, Sentences, Trees, Node, Side, Class) :-
    pairs_keys_values(Pairs, Sentences, Trees),
    member(Sentence-Nodes, Pairs),
    sentence_parts(Sentence, _, start, _),
    tree_parts(Model, Nodes, Parts, Classes),
    member(span(Node, [From|_], To), Parts),
    Before is From - 1,
    member(Side-Place, [left-Before, right-To]),
    ( Place >= 0, nth0(Place, Classes, Found) -> Class = Found ; Class = [] ).

% Parts has `span(Node, Starts, To)`, with the start of each daughter.
tree_parts(Model, Nodes, Parts, Classes) :-
    phrase(subtree(Model, Nodes, [], 0, _), Parts),
    findall(Class, member(leaf(Class), Parts), Classes).

% Nodes are in preorder, and their rules say how many daughters each has.
subtree(Model, [Rule-Id|Nodes0], Nodes, From, To) -->
    { model_rule(Model, Rule, Mother, Daughters), functor(Mother, Label, _) },
    [span(Rule-Id, Starts, To)],
    daughters(Daughters, Model-Label, Nodes0, Nodes, From, Starts, To).

daughters([], _, Nodes, Nodes, To, [], To) -->
    [].
daughters([Daughter|Daughters], Model-Label, Nodes0, Nodes, From, [From|Starts], To) -->
    (   { Daughter = [_] }
    ->  [leaf(Label)],
        { Middle is From + 1, Nodes1 = Nodes0 }
    ;   subtree(Model, Nodes0, Nodes1, From, Middle)
    ),
    daughters(Daughters, Model-Label, Nodes1, Nodes, Middle, Starts, To).
