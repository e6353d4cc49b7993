:- module(nltk_writer,
          [ nltk_rule_text/3,
            nltk_category_text/3
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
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
    named([Mother0|Daughters0], [Mother|Daughters]),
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

%!  nltk_category_text(+Notation, +Category, -Text:string) is det.

nltk_category_text(Notation, Category0, Text) :-
    copy_term(Category0, Category1),
    named([Category1], [Category]),
    (   Category = [Word]
    ->  phrase_text(word(literal, Word), Text)
    ;   phrase_text(category(Notation, Category), Text)
    ).

% Features that say nothing are dropped. The lone variables that are left, as
% in `/?x` or a tuple, need names like any other.
named(Descriptions0, Descriptions) :-
    term_singletons(Descriptions0, Singletons),
    maplist(lone, Singletons),
    pruned(Descriptions0, Descriptions),
    name_variables(lower, Descriptions-Descriptions).

lone(lone(_)).

pruned(Term, Pruned) :-
    (   \+ compound(Term)
    ->  Pruned = Term
    ;   Term = lone(Variable)
    ->  Pruned = Variable
    ;   Term = ['*slash*'-Gap0|Pairs0],
        nonvar(Gap0)
    ->  pruned(Gap0-Pairs0, Gap1-Pairs),
        ( Gap1 == open([]) -> Gap = open(['*type*'-_]) ; Gap = Gap1 ),
        Pruned = ['*slash*'-Gap|Pairs]
    ;   Term = [Pair|Pairs],
        subsumes_term(_-lone(_), Pair)
    ->  pruned(Pairs, Pruned)
    ;   Term =.. [Name|Arguments0],
        maplist(pruned, Arguments0, Arguments),
        Pruned =.. [Name|Arguments]
    ).

% A learned rule has no estimate; zero keeps its category's sum at one.
probability(pcfg, Probability) -->
    !,
    { Probability == none -> Number = 0.0 ; Number = Probability },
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
    { atom_codes(Name, Codes) },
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
value(Value) --> { atom(Value) }, !, ( { symbol(Value) } -> atom(Value) ; word(escapes, Value) ).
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
