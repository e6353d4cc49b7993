:- module(grammar_description,
          [ described_categories/3,
            category_value/3,
            value_parts/2,
            words_daughters/3,
            phrase_text/2
          ]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [member/2]).

/** <module> Descriptions: what readers produce and writers consume

A description names its features, so it means the same in any grammar.
compile.pl turns it into a term and decompile.pl turns the term back.

A category is `record(Label, Pairs)`, with Pairs a list of `Feature-Value`, and
a word is `[Word]`. A value is one of:

  | a variable or a constant  | itself                                        |
  | `[Value|Values]`          | a list                                        |
  | record(Label, Pairs)      | a nested category                             |
  | open(Pairs)               | a record whose label, if any, is `'*type*'`   |
  | sign(Bit)                 | NLTK's `+F` and `-F`, the integers 1 and 0    |
  | boolean(Formula)          | constants under or(List), and(List), not(F)   |
  | both(Value, Value)        | one value, described twice                    |
  | term(Name, Values)        | any other structure                           |

NLTK's structures are terms named `'$tuple'`, `'$concatenation'`, `'$members'`,
`'$union'`, `'$None'` and, for logic, `'$<?1(?2)>'`, numbering its variables.
NLTK's slash is the feature `'*slash*'`.

A reader returns a list of statements:

  - rules(Line, From-To, Productions), where From-To are character offsets, or
    0-0 for rules from another file, and each production is
    production(Mother, Daughters, ProbabilityOrNone)
  - start(Line, Category)
  - declaration(Line, Term)
  - warning(Line, Kind, Message)
  - fact(Fact), for one of the grammar's facts in store.pl
  - the shorter forms of lexicon.pl
*/

:- meta_predicate phrase_text(//, -).

%!  described_categories(+Statements, -Line, -Categories:list) is nondet.
%
%   Categories share variables: they are a production's, or the start.

described_categories(Statements, Line, Categories) :-
    member(Statement, Statements),
    statement_categories(Statement, Line, Categories).

statement_categories(start(Line, Category), Line, [Category]).
statement_categories(shape(_, Line, Category), Line, [Category]).
statement_categories(rules(Line, _, Productions), Line, [Mother|Daughters]) :-
    member(production(Mother, Daughters, _), Productions).

%!  category_value(+Category, -Feature, -Value) is nondet.
%
%   Value is in Category at any depth, and Feature is the nearest around it.

category_value(record(_, Pairs), Feature, Value) :-
    pairs_value(Pairs, Feature, Value).

pairs_value(Pairs, Feature, Value) :-
    member(Name-Outer, Pairs),
    inner_value(Outer, Name, Feature, Value).

inner_value(Value, Feature, Feature, Value).
inner_value(Outer, Name, Feature, Value) :-
    compound(Outer),
    (   ( Outer = record(_, Pairs) ; Outer = open(Pairs) )
    ->  pairs_value(Pairs, Feature, Value)
    ;   value_parts(Outer, Parts),
        member(Part, Parts),
        inner_value(Part, Name, Feature, Value)
    ).

%!  value_parts(+Value:compound, -Parts:list) is semidet.
%
%   Parts are the values directly in Value that have no feature of their own.

value_parts([Head|Tail], [Head, Tail]).
value_parts(both(Left, Right), [Left, Right]).
value_parts(term(_, Values), Values).

%!  words_daughters(+Terminal:text, -Daughters, ?Tail) is det.
%
%   A terminal with spaces is a run of words. A blank one stays as it is.

words_daughters(Terminal, Daughters, Tail) :-
    split_string(Terminal, " \t\n\r\u00A0", "", Parts),
    exclude(==(""), Parts, Words),
    (   Words == []
    ->  word_daughter(Terminal, Daughters, Tail)
    ;   foldl(word_daughter, Words, Daughters, Tail)
    ).

word_daughter(Text, [[Word]|Tail], Tail) :-
    atom_string(Word, Text).

%!  phrase_text(:Body, -Text:string) is semidet.
%
%   Text is the first that the writer's grammar Body generates.

phrase_text(Body, Text) :-
    once(phrase(Body, Codes)),
    string_codes(Text, Codes).
