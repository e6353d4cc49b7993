:- module(revise_requests, []).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../learn/constraints', [with_constraints/2]).
:- use_module(rewriting, [covered_rules/4, loosened_rule/4, revised_text/4, same_rules/3]).
:- use_module(tighten, [tightenings/4]).
:- use_module(twins, [joined_twins/4]).

/** <module> What tightening, replacing and the experiments on them ask of Prolog
*/

:- public request/3.

request(Op, Arguments, Reply) :-
    get_dict(grammar, Arguments, Handle),
    atom_string(G, Handle),
    request(Op, G, Arguments, Reply).

request(tighten, G, Arguments, Replies) :-
    _{good:GoodStrings, bad:BadStrings, constraints:File} :< Arguments,
    maplist(maplist(maplist(atom_string)), [Good, Bad], [GoodStrings, BadStrings]),
    with_constraints(File, tightenings(G, Good, Bad, Tightenings)),
    convlist(tightening_json(G), Tightenings, Replies).
request(covered, G, Arguments, Positions) :-
    _{text:Text, relation:Name} :< Arguments,
    atom_string(Relation, Name),
    covered_rules(G, Relation, Text, Ids),
    findall(Position, ( member(Id, Ids), G:production(Position, Id, _, _, _) ), Found),
    sort(Found, Positions).
request(printed, G, Arguments, Reply) :-
    get_dict(position, Arguments, Position),
    once(G:production(Position, Id, _, _, _)),
    ( revised_text(G, Id, _, Text) -> Reply = Text ; Reply = "" ).
request(same, G, Arguments, Same) :-
    get_dict(texts, Arguments, [Text1, Text2]),
    ( same_rules(G, Text1, Text2) -> Same = true ; Same = false ).
request(twin, G, Arguments, [Position, Joined]) :-
    _{text:Text, constraints:File} :< Arguments,
    (   with_constraints(File, joined_twins(G, Text, Id, Joined))
    ->  once(G:rule_origin(Id, Position, _))
    ;   Position-Joined = null-""
    ).
request(loosened, G, Arguments, Texts) :-
    get_dict(position, Arguments, Position),
    once(G:production(Position, Id, _, _, _)),
    findall(Text, loosened_rule(G, Id, _, Text), Texts).

tightening_json(G, tightening(Changed, Numbers, Terms, Rivals),
                _{rules:Rules, shut_out:Numbers, terms:json(Terms), rivals:Others}) :-
    maplist(rule_json(G), Changed, Rules),
    convlist(tightening_json(G), Rivals, Others).

rule_json(G, Id-Rule, [Position, Old, Text]) :-
    once(G:rule_origin(Id, Position, _)),
    revised_text(G, Id, _, Old),
    revised_text(G, Id, Rule, Text).
