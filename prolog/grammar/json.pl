:- module(grammar_json, [categories_json/3]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [selectchk/3]).
:- use_module(decompile, [decompile/3]).
:- use_module(dcg_deferred, [evaluated/3]).
:- use_module(dcg_writer, [nonterminal_name/2]).
:- use_module(faults, [in_source/2]).
:- use_module(notations, [named_text/3, variable_style/2]).
:- use_module(store, [full_category/3]).
:- use_module(variables, [name_variables/2]).

/** <module> Categories as JSON, for trees and reports

A category is `{"label", "text", "features"}`, and a feature's value is a
string, a number, a boolean, a list, `{"variable"}`, a nested
`{"label", "features"}`, or `{"text"}`. NLTK's unreduced structures also have
"structure" and "arguments", for python/gramend/semantics.py.
*/

%!  categories_json(+G, +Categories:list, -Jsons:list) is det.
%
%   A variable has one name throughout Categories, which are core or full. One
%   that occurs once is left out with its feature. A word becomes a string.

categories_json(G, Categories0, Jsons) :-
    G:notation(Notation),
    (   Notation == dcg
    ->  maplist(full_category(G), Categories0, Full),
        evaluated(G, Full, Categories1)
    ;   Categories1 = Categories0
    ),
    copy_term(Categories1, Categories),
    variable_style(Notation, Style),
    in_source("cannot show the category",
              ( decompile(G, Categories, Descriptions),
                name_variables(Style, Descriptions),
                maplist(category_json(Notation), Descriptions, Jsons)
              )).

category_json(_, [Word], Json) :-
    !,
    atom_string(Word, Json).
category_json(Notation, record(Label, Pairs), json([label=Name, text=Text, features=Features])) :-
    ( Notation == dcg -> nonterminal_name(Label, Plain) ; Plain = Label ),
    atom_string(Plain, Name),
    named_text(Notation, record(Label, Pairs), Text),
    features_json(Notation, Pairs, Features).

features_json(Notation, Pairs, json(Members)) :-
    convlist(feature_json(Notation), Pairs, Members).

feature_json(Notation, Feature-Value, Feature=Json) :-
    Value \== variable('_'),
    value_json(Notation, Value, Json).

value_json(Notation, Value, Json) :-
    (   is_list(Value)
    ->  maplist(value_json(Notation), Value, Json)
    ;   integer(Value)
    ->  Json = Value
    ;   atomic(Value)
    ->  atom_string(Value, Json)
    ;   structure_json(Value, Notation, Found)
    ->  Json = Found
    ;   named_text(Notation, Value, Text),
        Json = json([text=Text])
    ).

structure_json(sign(1), _, true).
structure_json(sign(0), _, false).
structure_json(variable(Name), _, json([variable=Text])) :-
    atom_string(Name, Text).
structure_json(record(Label, Pairs), Notation, json([label=Name, features=Features])) :-
    atom_string(Label, Name),
    features_json(Notation, Pairs, Features).
structure_json(open(Pairs), Notation, Json) :-
    (   selectchk('*type*'-Label, Pairs, Others),
        atom(Label)
    ->  structure_json(record(Label, Others), Notation, Json)
    ;   features_json(Notation, Pairs, Features),
        Json = json([label=null, features=Features])
    ).
structure_json(term(Name, Values), fcfg, json([text=Text, structure=Kind, arguments=Jsons])) :-
    named_text(fcfg, term(Name, Values), Text),
    sub_string(Name, 1, _, 0, Kind),
    maplist(argument_json, Values, Jsons).

% Only the outermost structure carries its text, or the size would be quadratic.
argument_json(Value, Json) :-
    (   Value = term(Name, Values)
    ->  sub_string(Name, 1, _, 0, Kind),
        maplist(argument_json, Values, Jsons),
        Json = json([structure=Kind, arguments=Jsons])
    ;   value_json(fcfg, Value, Json)
    ).
