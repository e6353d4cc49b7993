:- module(ug_writer,
          [ ug_rule_text/2,
            ug_value_text/2,
            ug_declaration_text/2
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(dcg/basics), [atom//1]).
:- use_module(library(dcg/high_order), [sequence//3]).
:- use_module(description, [phrase_text/2]).
:- use_module(faults, [fault/2]).
:- use_module(variables, [name_variables/2]).

/** <module> Writing descriptions in the .ug notation
*/

%!  ug_rule_text(+Production, -Text:string) is det.

ug_rule_text(Production, Text) :-
    copy_term(Production, production(Mother, Daughters, _)),
    name_variables(upper, [Mother|Daughters]),
    phrase_text(( value(Mother), " ==> [", sequence(daughter, `, `, Daughters), "]." ), Text).

%!  ug_value_text(+Value, -Text:string) is det.
%
%   Value may also be a category or a word. Its variables have been named.

ug_value_text(Value, Text) :-
    phrase_text(daughter(Value), Text).

%!  ug_declaration_text(+Declaration, -Text:string) is det.

ug_declaration_text(Declaration, Text) :-
    format(string(Text), "~W.", [Declaration, [quoted(true), spacing(next_argument)]]).

daughter([Word]) --> !, constant(Word).
daughter(Category) --> value(Category).

% Symbols such as + are bracketed, or they would merge with the = before them.
constant(Constant) -->
    { format(codes(Codes), "~q", [Constant]),
      Codes = [First|_]
    },
    (   { code_type(First, prolog_symbol) }
    ->  "(", Codes, ")"
    ;   Codes
    ).

value(variable(Name)) --> !, atom(Name).
value(Constant) --> { atomic(Constant) }, !, constant(Constant).
value(record(Label, Pairs0)) -->
    { exclude(says_nothing, Pairs0, Pairs) },
    constant(Label), ":[", sequence(feature, `, `, Pairs), "]".
value([Head|Tail]) --> "[", value(Head), tail(Tail), "]".
value(boolean(Formula)) --> formula(Formula).
value(both(Left, Right)) --> "and(", value(Left), ",", value(Right), ")".
value(term(Name, Values)) -->
    (   { reserved(Name, Values) }
    ->  { fault("~q(...) has a meaning of its own in a .ug file", [Name]) }
    ;   { format(codes(Functor), "~q", [Name]) },
        (   { Functor = [First|_], code_type(First, prolog_symbol) }
        ->  " "
        ;   []
        ),
        Functor, "(", sequence(value, `,`, Values), ")"
    ).

reserved(or, _).
reserved(and, _).
reserved(not, [_]).
reserved(:, [_, _]).

says_nothing(_-variable('_')).

% The paper gives a feature twice to say that it is both shared and restricted.
feature(Name-both(Variable, Value)) -->
    !,
    feature(Name-Value), ", ", feature(Name-Variable).
feature(Name-Value) -->
    constant(Name), "=", value(Value).

tail([]) --> !.
tail([Head|Tail]) --> !, ",", value(Head), tail(Tail).
tail(Tail) --> "|", value(Tail).

formula(not(Formula)) --> !, "not(", formula(Formula), ")".
formula(or(Formulas)) --> !, "or(", sequence(formula, `,`, Formulas), ")".
formula(and(Formulas)) --> !, "and(", sequence(formula, `,`, Formulas), ")".
formula(Constant) --> constant(Constant).
