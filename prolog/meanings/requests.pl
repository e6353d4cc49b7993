:- module(meanings_requests, []).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [nth0/3]).
:- use_module('../grammar/text', [rule_skeleton/3, text_rules/3]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../revise/rewriting', [revised_text/4]).
:- use_module(checking, [checked_meaning/5]).
:- use_module(composing, [compositions/5]).
:- use_module(correcting, [corrections/6]).
:- use_module(given, [given_meaning/3]).
:- use_module(model, [longer_view/2, meaning_model/2, model_view/2]).

/** <module> What python/gramend/meanings/ asks of Prolog

A sentence is `[Words, Meaning]`, and its meaning may be null.
*/

:- public request/3.

request(Op, Arguments, Reply) :-
    get_dict(grammar, Arguments, Handle),
    atom_string(G, Handle),
    ( meaning_model(G, Model) -> request(Op, G, Model, Arguments, Reply) ; Reply = null ).

request(view, _, Model, _, View) :-
    model_view(Model, View).
request(longer, _, Model, _, Reply) :-
    model_view(Model, View),
    ( longer_view(View, Longer) -> Reply = Longer ; Reply = null ).
request(unreadable, _, Model, Arguments, Reply) :-
    get_dict(meanings, Arguments, Texts),
    (   nth0(Index, Texts, Text),
        catch(( given_meaning(Model, Text, _), fail ), grammar_fault(Cause), true)
    ->  Reply = [Index, Cause]
    ;   Reply = []
    ).
request(check, G, Model, Arguments, Replies) :-
    sentences(Model, Arguments, Sentences),
    grammar_parser(G, Parser),
    maplist(checked(Model, Parser), Sentences, Replies).
request(compose, _, Model, Arguments, Replies) :-
    _{fixed:Fixed, repairs:Repairs} :< Arguments,
    sentences(Model, Arguments, Sentences),
    compositions(Model, Fixed, Repairs, Sentences, Results),
    model_view(Model, View),
    maplist(composed_json(View), Results, Replies).
request(correct, G, Model, Arguments, Replies) :-
    _{fixed:Fixed, spared:SparedPositions, learned:LearnedPositions} :< Arguments,
    maplist(convlist(position_id(G)), [SparedPositions, LearnedPositions], [Spared, Learned]),
    sentences(Model, Arguments, Sentences),
    corrections(Model, Fixed, Spared, Learned, Sentences, Corrections),
    convlist(correction_json(G), Corrections, Replies).

position_id(G, Position, Id) :-
    once(G:production(Position, Id, _, _, _)).

correction_json(G, Id-composed(Text, Verdict, Notes), [Position, Old, Text, Verdict, Notes]) :-
    once(G:rule_origin(Id, Position, _)),
    revised_text(G, Id, _, Old).

sentences(Model, Arguments, Sentences) :-
    get_dict(sentences, Arguments, Pairs),
    maplist(sentence(Model), Pairs, Sentences).

sentence(Model, [Strings, Text], Words-Given) :-
    maplist(atom_string, Words, Strings),
    ( Text == null -> Given = none ; given_meaning(Model, Text, Given) ).

checked(Model, Parser, Words-Given, Reply) :-
    checked_meaning(Model, Parser, Words, Given, Outcome),
    ( Outcome = readings(Texts) -> Reply = Texts ; Reply = [] ).

composed_json(View, composed(Text, Verdict, Notes), [Text, Skeleton, Verdict, Notes]) :-
    text_rules(View, Text, [Mother-Daughters|_]),
    rule_skeleton(Mother, Daughters, Skeleton).
