:- module(yields,
          [ fewest_words/3,
            rule_fewest_words/3
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(heaps), [add_to_heap/4, get_from_heap/4, list_to_heap/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(automaton, [parser_grammar/2, remembered/4]).
:- use_module(categories, [category/2, category_id/2]).

/** <module> How few words a category can span

Each daughter is taken alone, as it is written, so agreement may ask for more
words than the bound, but never for fewer. Rules are settled shortest first, as
in Dijkstra's algorithm.
*/

%!  fewest_words(+Parser, +Daughters:list, -Count) is semidet.
%
%   Daughters span at least Count words. Fails if one of them derives nothing.

fewest_words(Parser, Daughters, Count) :-
    foldl(add_fewest(Parser), Daughters, 0, Count).

add_fewest(Parser, Daughter, Sum0, Sum) :-
    (   Daughter = [_]
    ->  Count = 1
    ;   variant_sha1(Daughter, Key),
        remembered(Parser, yield(Key), category_fewest(Parser, Daughter, Count), Count),
        Count \== none
    ),
    Sum is Sum0 + Count.

category_fewest(Parser, Category, Fewest) :-
    parser_grammar(Parser, Grammar),
    aggregate_all(min(Count),
                  ( Grammar:rule(Rule, Category, _), rule_fewest_words(Parser, Rule, Count) ),
                  Fewest).
category_fewest(_, _, none).

%!  rule_fewest_words(+Parser, +Rule, -Count) is semidet.

rule_fewest_words(Parser, Rule, Count) :-
    remembered(Parser, yields, settle_rules(Parser, Settled), Settled),
    trie_lookup(Settled, Rule, Count).

% Settled maps both rule ids and the ids of daughters to their counts.
settle_rules(Parser, Settled) :-
    parser_grammar(Parser, Grammar),
    trie_new(Settled),
    findall((Label-Id)-Rule, rule_daughter(Grammar, Rule, Label, Id), Uses0),
    sort(Uses0, Uses),
    group_pairs_by_key(Uses, ByDaughter),
    findall(Label-(Id-Rules), member((Label-Id)-Rules, ByDaughter), Labelled),
    group_pairs_by_key(Labelled, ByLabel),
    dict_pairs(Users, users, ByLabel),
    findall(Count-Rule, rule_count(Grammar, Settled, Rule, Count), Offers),
    list_to_heap(Offers, Heap),
    settle(Heap, Grammar, Users, Settled).

rule_daughter(Grammar, Rule, Label, Id) :-
    Grammar:rule(Rule, _, Daughters),
    member(Daughter, Daughters),
    Daughter \= [_],
    functor(Daughter, Label, _),
    category_id(Daughter, Id).

rule_count(Grammar, Settled, Rule, Count) :-
    Grammar:rule(Rule, _, Daughters),
    foldl(add_settled(Settled), Daughters, 0, Count).

add_settled(Settled, Daughter, Sum0, Sum) :-
    (   Daughter = [_]
    ->  Count = 1
    ;   category_id(Daughter, Id),
        trie_lookup(Settled, Id, Count)
    ),
    Sum is Sum0 + Count.

settle(Heap0, Grammar, Users, Settled) :-
    (   get_from_heap(Heap0, Count, Rule, Heap1)
    ->  trie_insert(Settled, Rule, Count),
        findall(Offer, offer(Grammar, Users, Settled, Rule, Count, Offer), Offers),
        foldl(add_offer, Offers, Heap1, Heap),
        settle(Heap, Grammar, Users, Settled)
    ;   true
    ).

% A rule is offered once, when the last of its daughters is settled.
offer(Grammar, Users, Settled, Rule, Count, Total-User) :-
    Grammar:rule(Rule, Mother, _),
    functor(Mother, Label, _),
    get_dict(Label, Users, Daughters),
    member(Id-Rules, Daughters),
    \+ trie_lookup(Settled, Id, _),
    category(Id, Mother),
    trie_insert(Settled, Id, Count),
    member(User, Rules),
    rule_count(Grammar, Settled, User, Total).

add_offer(Count-Rule, Heap0, Heap) :-
    add_to_heap(Heap0, Count, Rule, Heap).
