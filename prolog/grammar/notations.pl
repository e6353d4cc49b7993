:- module(grammar_notations,
          [ file_notation/2,
            must_be_notation/1,
            read_statements/4,
            read_category/3,
            production_text/3,
            description_text/3,
            variable_style/2,
            named_text/3,
            start_text/3
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- use_module(dcg_reader, [dcg_statements/3]).
:- use_module(dcg_writer, [dcg_rule_text/2, dcg_value_text/2]).
:- use_module(faults, [fault/2, refuse/2]).
:- use_module(lexicon, [expanded_entries/3]).
:- use_module(nltk_reader, [nltk_statements/3]).
:- use_module(nltk_writer, [nltk_rule_text/3, nltk_value_text/3]).
:- use_module(ug_reader, [ug_statements/2]).
:- use_module(ug_writer, [ug_rule_text/2, ug_value_text/2]).
:- use_module(variables, [name_variables/2]).

/** <module> The notations, and the reader and writer of each
*/

extension(ug, ug).
extension(cfg, cfg).
extension(pcfg, pcfg).
extension(fcfg, fcfg).
extension(pl, dcg).
extension(dcg, dcg).
extension(pro, dcg).
extension(prolog, dcg).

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

%!  read_statements(+Notation, +Text:string, +Options, -Statements:list) is det.
%
%   Options are those of dcg_statements/3, and unpacked(Most), as for
%   expanded_entries/3 and `all` by default.

read_statements(Notation, Text, Options, Statements) :-
    statements(Notation, Text, Options, Read),
    option(unpacked(Most), Options, all),
    expanded_entries(Most, Read, Statements).

statements(ug, Text, _, Statements) :-
    !,
    ug_statements(Text, Statements).
statements(dcg, Text, Options, Statements) :-
    !,
    dcg_statements(Text, Options, Statements).
statements(Notation, Text, _, Statements) :-
    nltk_statements(Notation, Text, Statements).

%!  read_category(+Notation, +Text, -Category) is det.

read_category(Notation, Text, Category) :-
    start_format(Notation, Format),
    format(string(Declaration), Format, [Text]),
    read_statements(Notation, Declaration, [], Statements),
    (   findall(Statement, ( member(Statement, Statements), Statement \= fact(_) ), [Only]),
        Only = start(_, Found)
    ->  Category = Found
    ;   fault("it is not one category", [])
    ).

%!  production_text(+Notation, +Production, -Text:string) is det.

production_text(ug, Production, Text) :-
    !,
    ug_rule_text(Production, Text).
production_text(dcg, Production, Text) :-
    !,
    dcg_rule_text(Production, Text).
production_text(Notation, Production, Text) :-
    nltk_rule_text(Notation, Production, Text).

%!  description_text(+Notation, +Category, -Text:string) is det.

description_text(Notation, Category0, Text) :-
    copy_term(Category0, Category),
    variable_style(Notation, Style),
    name_variables(Style, Category),
    named_text(Notation, Category, Text).

%!  variable_style(+Notation, -Style) is det.

variable_style(Notation, Style) :-
    ( memberchk(Notation, [ug, dcg]) -> Style = upper ; Style = lower ).

%!  named_text(+Notation, +Description, -Text:string) is det.
%
%   Description is a category, a word or a value, with its variables named.

named_text(ug, Description, Text) :-
    !,
    ug_value_text(Description, Text).
named_text(dcg, Description, Text) :-
    !,
    dcg_value_text(Description, Text).
named_text(Notation, Description, Text) :-
    nltk_value_text(Notation, Description, Text).

%!  start_text(+Notation, +Category, -Text:string) is det.
%
%   Text declares Category to be the start.

start_text(Notation, Category, Text) :-
    description_text(Notation, Category, Written),
    start_format(Notation, Format),
    format(string(Text), Format, [Written]).

start_format(ug, "start(~w).") :- !.
start_format(dcg, "gramend_start(~w).") :- !.
start_format(_, "% start ~w").
