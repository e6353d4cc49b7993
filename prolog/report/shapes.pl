:- module(report_shapes, [rule_shape/3]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(dcg/high_order), [sequence//3]).
:- use_module('../grammar/decompile', [decompile/3]).
:- use_module('../grammar/text', [label_name/2]).

/** <module> Rules as JSON, to be drawn or compared

A word is a string, and a category is `{label, features}`, each feature being
`[Name, Tokens]`. A token is a string to show, a variable's number or a category.
*/

%!  rule_shape(+G, +Rule:pair, -Shape:list) is det.
%
%   Shape is the mother, then the daughters. Features that say nothing are left out.

rule_shape(G, Rule, Shape) :-
    copy_term(Rule, Mother-Daughters),
    decompile(G, [Mother|Daughters], Descriptions),
    term_singletons(Descriptions, Singletons),
    maplist(=(variable("_")), Singletons),
    term_variables(Descriptions, Shared),
    foldl(number_variable, Shared, 1, _),
    maplist(symbol, Descriptions, Shape).

number_variable(variable(Number), Number, Next) :-
    Next is Number + 1.

symbol([Word], Text) :-
    atom_string(Word, Text).
symbol(record(Label, Pairs), _{label:Text, features:Features}) :-
    label_name(Label, Text),
    exclude(says_nothing, Pairs, Telling),
    maplist(feature, Telling, Features).

says_nothing(_-variable("_")).

feature(Name-Value, [Text, Tokens]) :-
    atom_string(Name, Text),
    phrase(value(Value), Tokens).

value(variable(Token)) --> !, [Token].
value(sign(Bit)) --> !, ( { Bit == 1 } -> ["+"] ; ["-"] ).
value(record(Label, Pairs)) --> !, { symbol(record(Label, Pairs), Category) }, [Category].
value(open(Pairs)) --> !, value(record('', Pairs)).
value([Head|Tail]) --> !, ["["], value(Head), tail(Tail), ["]"].
value(boolean(Formula)) --> !, value(Formula).
value(both(Left, Right)) --> !, value(Left), [" & "], value(Right).
value(not(Formula)) --> !, value(term(not, [Formula])).
value(or(Formulas)) --> !, value(term(or, Formulas)).
value(and(Formulas)) --> !, value(term(and, Formulas)).
value(term(Name, Values)) --> !, value(Name), ["("], sequence(value, [","], Values), [")"].
value(Constant) --> { format(string(Text), "~w", [Constant]) }, [Text].

tail([]) --> !.
tail([Head|Tail]) --> !, [","], value(Head), tail(Tail).
tail(Tail) --> ["|"], value(Tail).
