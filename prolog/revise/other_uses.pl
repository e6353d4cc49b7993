:- module(other_uses, [usage/3, rule_frequency/3, other_uses/4]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [member/2, nth1/4]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../learn/ranked', [summed/2]).
:- use_module('../parse/categories', [category/2, category_id/2, category_label/2]).
:- use_module(derivations, [current_rule/3, derivation_rules/2]).

/** <module> How a rule could be used in sentences that nobody gave

A tree is cut at each node into a phrase and the context around it. Any phrases
and any context that unify with a rule make a sentence, so the share of these
combinations that a tightening rules out says how much of the language it loses.
*/

:- set_prolog_flag(optimise, true).

uses_wanted(150).

%!  usage(+Rules, +Derivations, -Usage) is det.
%
%   Usage has the phrases and contexts of Derivations, and every lexical entry.

usage(Rules, Derivations, usage(Pieces, Counts, Total)) :-
    Rules = rules(G, _),
    findall(piece(Side, Label, Id)-1,
            (   (   member(Derivation, Derivations),
                    phrases(Rules, Derivation, Tree),
                    once(G:start(Start)),
                    piece(Rules, Start, Tree, Side, Category)
                ;   G:rule(_, Category, [[_]]),
                    Side = phrase
                ),
                compound(Category),
                category_label(Category, Label),
                category_id(Category, Id)
            ),
            Found),
    summed(Found, Summed),
    findall((Side-Label)-(Id-Count), member(piece(Side, Label, Id)-Count, Summed), Keyed),
    group_pairs_by_key(Keyed, Groups),
    list_to_assoc(Groups, Pieces),
    findall(Id-1,
            ( member(One, Derivations), derivation_rules(One, Ids), member(Id, Ids) ),
            Used),
    summed(Used, Uses),
    list_to_assoc(Uses, Counts),
    length(Derivations, Total).

% Each node gets its category as the words under it alone make it.
phrases(_, [Word], node(none, [Word], [])).
phrases(Rules, Id-Derivations, node(Id, Mother, Children)) :-
    maplist(phrases(Rules), Derivations, Children),
    current_rule(Rules, Id, [Mother|Daughters]),
    maplist(filled, Children, Daughters),
    acyclic_term(Mother).

filled(node(_, Category, _), Daughter) :-
    copy_term(Category, Daughter).

piece(_, Context, node(Id, Phrase, _), Side, Category) :-
    Id \== none,
    member(Side-Category, [phrase-Phrase, context-Context]).
piece(Rules, Context, node(Id, _, Children), Side, Category) :-
    nth1(Index, Children, Child, Sisters),
    current_rule(Rules, Id, [Context|Daughters]),
    nth1(Index, Daughters, Inner, Others),
    maplist(filled, Sisters, Others),
    acyclic_term(Inner),
    piece(Rules, Inner, Child, Side, Category).

%!  rule_frequency(+Usage, +Ids, -Share) is det.
%
%   Share is that of the sentences which use one of the rules Ids.

rule_frequency(usage(_, Counts, Total), Ids, Share) :-
    foldl(add_count(Counts), Ids, 0.5, Sum),
    Share is min(1, Sum / (Total + 1)).

add_count(Counts, Id, Sum0, Sum) :-
    ( get_assoc(Id, Counts, Count) -> Sum is Sum0 + Count ; Sum = Sum0 ).

%!  other_uses(+Usage, +Seed, +Rule, -Instances:list) is det.
%
%   Instances are a sample of the combinations that Rule allows.

other_uses(usage(Pieces, _, _), Seed, Rule, Instances) :-
    Rule = [Mother|Daughters],
    maplist(choices(Pieces, phrase), Daughters, Phrases),
    choices(Pieces, context, Mother, Contexts),
    uses_wanted(Wanted),
    Tries is 20 * Wanted,
    findall(Rule,
            limit(Wanted,
                  (   between(1, Tries, Try),
                      foldl(drawn, [Contexts|Phrases], Rule, Seed-Try, _),
                      acyclic_term(Rule)
                  )),
            Instances).

% Frequent pieces stand several times in the array, but not in full proportion.
choices(Pieces, Side, Slot, Array) :-
    category_label(Slot, Label),
    findall(Id,
            (   get_assoc(Side-Label, Pieces, Counted),
                member(Id-Count, Counted),
                \+ \+ category(Id, Slot),
                Times is round(sqrt(Count)),
                between(1, Times, _)
            ),
            Ids),
    compound_name_arguments(Array, choices, Ids).

drawn(Array, Slot, Seed, Hash) :-
    term_hash(drawn(Seed), Hash),
    compound_name_arity(Array, _, Size),
    (   Size =:= 0
    ->  true
    ;   Index is Hash mod Size + 1,
        arg(Index, Array, Id),
        category(Id, Slot)
    ).
