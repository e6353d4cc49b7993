:- module(grammar_notations,
          [ file_notation/2,
            must_be_notation/1,
            read_statements/3,
            production_text/3,
            description_text/3,
            start_text/3
          ]).
:- use_module(faults, [refuse/2]).
:- use_module(nltk_reader, [nltk_statements/3]).
:- use_module(nltk_writer, [nltk_category_text/3, nltk_rule_text/3]).
:- use_module(ug_reader, [ug_statements/2]).
:- use_module(ug_writer, [ug_category_text/2, ug_rule_text/2]).

/** <module> The notations, and the reader and writer of each
*/

extension(ug, ug).
extension(cfg, cfg).
extension(pcfg, pcfg).
extension(fcfg, fcfg).
extension(pl, dcg).
extension(dcg, dcg).

%!  file_notation(+File, -Notation) is det.
%
%   Notation is the one that File's extension names, in any letter case.

file_notation(File, Notation) :-
    file_name_extension(_, Written, File),
    downcase_atom(Written, Extension),
    (   extension(Extension, Found)
    ->  Notation = Found
    ;   refuse("~w: a grammar's name must end in .ug, .cfg, .pcfg, .fcfg or .pl, \c
                which tells its notation", [File])
    ).

%!  must_be_notation(+Notation) is det.

must_be_notation(Notation) :-
    (   extension(_, Notation)
    ->  true
    ;   refuse("~w is not a notation; choose ug, cfg, pcfg, fcfg or dcg", [Notation])
    ).

%!  read_statements(+Notation, +Text:string, -Statements:list) is det.

read_statements(ug, Text, Statements) :-
    !,
    ug_statements(Text, Statements).
read_statements(Notation, Text, Statements) :-
    nltk_statements(Notation, Text, Statements).

%!  production_text(+Notation, +Production, -Text:string) is det.

production_text(ug, Production, Text) :-
    !,
    ug_rule_text(Production, Text).
production_text(Notation, Production, Text) :-
    nltk_rule_text(Notation, Production, Text).

%!  description_text(+Notation, +Category, -Text:string) is det.

description_text(ug, Category, Text) :-
    !,
    ug_category_text(Category, Text).
description_text(Notation, Category, Text) :-
    nltk_category_text(Notation, Category, Text).

%!  start_text(+Notation, +Category, -Text:string) is det.
%
%   Text declares Category to be the start.

start_text(Notation, Category, Text) :-
    description_text(Notation, Category, Written),
    start_format(Notation, Format),
    !,
    format(string(Text), Format, [Written]).

start_format(ug, "start(~w).").
start_format(dcg, "gramend_start(~w).").
start_format(_, "% start ~w").
