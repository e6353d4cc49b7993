:- module(categories_requests, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../grammar/faults', [in_source/2]).
:- use_module('../grammar/text', [label_name/2, rule_skeleton/3, text_rules/3]).
:- use_module('../learn/factoring', [factored_rules/6, unfolds_to/4]).
:- use_module('../learn/new_category', [grammar_labels/2, homeless_pieces/3]).

/** <module> What python/gramend/mending/categories.py asks of Prolog
*/

:- public request/3.

request(Op, Arguments, Reply) :-
    get_dict(grammar, Arguments, Handle),
    atom_string(G, Handle),
    in_source('<rule>', request(Op, G, Arguments, Reply)).

request(pieces, G, Arguments, Replies) :-
    get_dict(rules, Arguments, Texts),
    maplist(lone_rule(G), Texts, Rules),
    homeless_pieces(G, Rules, Pieces),
    maplist(piece_json, Pieces, Replies).
request(labels, G, _, Names) :-
    grammar_labels(G, Labels),
    maplist(label_name, Labels, Names).
request(factor, G, Arguments, [Definition, Texts]) :-
    _{name:String, length:Length, uses:Lists} :< Arguments,
    atom_string(Name, String),
    findall(Text-Offset, member([Text, Offset], Lists), Uses),
    factored_rules(G, Name, Length, Uses, Definition, Texts).
request(skeleton, G, Arguments, Skeleton) :-
    _{definition:Definition, text:Text, flat:Flat} :< Arguments,
    (   unfolds_to(G, Definition, Text, Flat)
    ->  text_rules(G, Text, [Mother-Daughters]),
        rule_skeleton(Mother, Daughters, Skeleton)
    ;   Skeleton = null
    ).

lone_rule(G, Text, Rule) :-
    ( text_rules(G, Text, [Mother-Daughters]) -> Rule = [Mother|Daughters] ; Rule = none ).

piece_json(piece(Labels, Head, Uses), [Names, HeadName, Lists]) :-
    maplist(symbol_name, [Head|Labels], [HeadName|Names]),
    findall([Index, Offset], member(Index-Offset, Uses), Lists).

symbol_name(Symbol, Name) :-
    ( Symbol = [Word] -> atom_string(Word, Name) ; label_name(Symbol, Name) ).
