:- module(nltk_writer,
          [ nltk_rule_text/3,
            nltk_value_text/3
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(dcg/basics), [atom//1, integer//1]).
:- use_module(library(dcg/high_order), [sequence//2, sequence//3]).
:- use_module(library(lists), [member/2, nth1/3, selectchk/3]).
:- use_module(description, [phrase_text/2]).
:- use_module(faults, [fault/2]).
:- use_module(nltk_tokens, [name_code/2]).
:- use_module(variables, [name_variables/2]).

/** <module> Writing descriptions in NLTK's notations

What the notation cannot say is a fault.
*/

%!  nltk_rule_text(+Notation, +Production, -Text:string) is det.

nltk_rule_text(Notation, Production, Text) :-
    copy_term(Production, production(Mother0, Daughters0, Probability)),
    name_variables(lower, [Mother0|Daughters0]),
    tidied([Mother0|Daughters0], [Mother|Daughters]),
    (   member([Word], Daughters),
        sub_atom(Word, _, _, _, '\''),
        sub_atom(Word, _, _, _, '"')
    ->  Backslash = escapes
    ;   Backslash = literal
    ),
    phrase_text(( category(Notation, Mother), " ->",
                  sequence(daughter(Notation, Backslash), Daughters),
                  probability(Notation, Probability)
                ), Text).

%!  nltk_value_text(+Notation, +Description, -Text:string) is det.
%
%   Description is a category, a word or a value, with its variables named.

nltk_value_text(Notation, Description0, Text) :-
    tidied(Description0, Description),
    (   Description = [Word]
    ->  phrase_text(word(literal, Word), Text)
    ;   Description = record(_, _)
    ->  phrase_text(category(Notation, Description), Text)
    ;   phrase_text(value(Description), Text)
    ).

% Features that say nothing are dropped. NLTK has no anonymous variable, so the
% lone ones that are left, as in a tuple or after a slash, are numbered.
tidied(Description0, Description) :-
    pruned(Description0, Description),
    term_variables(Description, Lone),
    foldl(number_variable, Lone, 1, _).

number_variable(variable(Name), Index, Next) :-
    atom_concat('_', Index, Name),
    Next is Index + 1.

pruned(Term, Pruned) :-
    (   atomic(Term)
    ->  Pruned = Term
    ;   Term == variable('_')
    ->  true
    ;   Term = ['*slash*'-Gap0|Pairs0]
    ->  pruned(Gap0-Pairs0, Gap1-Pairs),
        ( Gap1 == open([]) -> Gap = open(['*type*'-_]) ; Gap = Gap1 ),
        ( var(Gap) -> Pruned = Pairs ; Pruned = ['*slash*'-Gap|Pairs] )
    ;   Term = [_-variable('_')|Pairs]
    ->  pruned(Pairs, Pruned)
    ;   Term =.. [Name|Arguments0],
        maplist(pruned, Arguments0, Arguments),
        Pruned =.. [Name|Arguments]
    ).

% A learned rule has none until the mended grammar is written.
probability(pcfg, Number) -->
    { Number \== none },
    !,
    { format(atom(Short), "~w", [Number]),
      (   sub_atom(Short, _, _, _, e)
      ->  format(atom(Digits), "~20f", [Number])
      ;   Digits = Short
      )
    },
    " [", atom(Digits), "]".
probability(_, _) --> [].

daughter(_, Backslash, [Word]) --> !, " ", word(Backslash, Word).
daughter(Notation, _, Category) --> " ", category(Notation, Category).

word(literal, Word) -->
    !,
    { sub_atom(Word, _, _, _, '\'') -> Quote = 0'\" ; Quote = 0'\' },
    [Quote], atom(Word), [Quote].
word(escapes, Word) -->
    { atom_codes(Word, Codes) },
    "'", sequence(quoted_code, Codes), "'".

quoted_code(Code) -->
    { Code < 0' , Code \== 0'\t },
    !,
    { format(atom(Escape), "\\x~|~`0t~16r~2+", [Code]) },
    atom(Escape).
quoted_code(Code) -->
    ( { memberchk(Code, `'\\`) } -> "\\" ; [] ),
    [Code].

category(fcfg, record(Label, Pairs)) -->
    !,
    name(label, Label),
    body(optional, Pairs).
category(Notation, record(Label, Pairs)) -->
    (   { Pairs == [] }
    ->  name(nonterminal, Label)
    ;   { fault("a .~w file has no features", [Notation]) }
    ).

name(Kind, Name) -->
    {   split_string(Name, " \t\n\r\f\u00A0\u3000\uFEFF", "", [Whole]),
        Whole \== ""
    ->  atom_codes(Name, Codes)
    ;   fault("~q cannot be a name in NLTK's notation", [Name])
    },
    name_codes(Codes, Kind).

name_codes([], _) --> [].
name_codes([Code|Codes], Kind) -->
    (   { name_code(Code, Kind), \+ ( Code == 0'-, Codes = [0'>|_] ) }
    ->  []
    ;   "\\"
    ),
    [Code],
    name_codes(Codes, Kind).

body(Brackets, Pairs0) -->
    { selectchk('*slash*'-Gap, Pairs0, Pairs) -> true ; Gap = [], Pairs = Pairs0 },
    (   { Pairs == [], Brackets == optional }
    ->  []
    ;   "[", sequence(feature, `, `, Pairs), "]"
    ),
    ( { Gap == [] } -> [] ; "/", gap(Gap) ).

gap(variable(Name)) --> !, value(variable(Name)).
gap(Record) --> record(optional, Record), !.
gap(_) --> { fault("only a category can follow a slash", []) }.

record(Brackets, record(Label, Pairs)) -->
    name(label, Label),
    body(Brackets, Pairs).
record(Brackets, open(Pairs0)) -->
    (   { selectchk('*type*'-Label, Pairs0, Pairs) }
    ->  ( { atom(Label) } -> name(label, Label) ; value(Label) ),
        body(Brackets, Pairs)
    ;   body(required, Pairs0)
    ).

feature(Name-sign(Bit)) -->
    !,
    ( { Bit == 1 } -> "+" ; "-" ),
    name(feature, Name).
feature(Name-Value) -->
    name(feature, Name), "=", value(Value).

value(variable(Name)) --> !, "?", atom(Name).
value(sign(Bit)) --> !, ( { Bit == 1 } -> "True" ; "False" ).
value(Value) --> { integer(Value) }, !, integer(Value).
value(Value) -->
    { atom(Value) },
    !,
    ( { symbol(Value) } -> atom(Value) ; word(escapes, Value) ).
value(Record) --> record(required, Record), !.
value(term(Name, Values)) --> structure(Name, Values), !.
value(Values) --> { is_list(Values), Values \== [] }, !, "[", sequence(value, `, `, Values), "]".
value(Value) -->
    { once(unwritable(Value, What)),
      fault("NLTK's notation has no ~w", [What])
    }.

unwritable([], "empty list").
unwritable([_|_], "list with an open tail").
unwritable(boolean(_), "boolean combination of values").
unwritable(both(_, _), "boolean combination of values").
unwritable(Value, What) :-
    format(string(What), "value like ~q", [Value]).

symbol(Atom) :-
    \+ memberchk(Atom, ['True', 'False', 'None']),
    atom_codes(Atom, [First|Codes]),
    code_type(First, csymf),
    forall(member(Code, [First|Codes]), ( Code < 128, code_type(Code, csym) )).

structure('$None', []) --> "None".
structure('$tuple', [Value]) --> "(", value(Value), ",)".
structure('$tuple', Values) --> "(", sequence(value, `, `, Values), ")".
structure('$members', Values) --> "{", sequence(value, `, `, Values), "}".
structure('$concatenation', Values) --> "(", joined(Values), ")".
structure('$union', Values) --> "{", joined(Values), "}".
structure(Name, Values) -->
    { atom_codes(Name, [0'$, 0'<|Template]) },
    "<", logic(Template, Values).

joined([Value]) --> !, value(Value), " +".
joined(Values) --> sequence(value, ` + `, Values).

logic([], _) --> [].
logic([Mark|Codes], Values) -->
    (   { memberchk(Mark, `?@`),
          phrase(integer(Index), Codes, Rest),
          nth1(Index, Values, Value)
        }
    ->  hole(Value, Mark),
        logic(Rest, Values)
    ;   [Mark],
        logic(Codes, Values)
    ).

hole(variable(Name), Mark) --> !, [Mark], atom(Name).
hole(Value, _) --> { atomic(Value) }, !, atom(Value).
hole(term(Name, Values), _) -->
    { atom_concat('$<', Closed, Name),
      atom_concat(Inner, '>', Closed),
      atom_codes(Inner, Template)
    },
    !,
    "(", logic(Template, Values), ")".
hole(Value, _) --> value(Value).
