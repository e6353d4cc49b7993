:- module(nltk_tokens,
          [ blanks//0,
            name//2,
            name_code/2,
            arrow//0,
            quoted//2,
            expected//1,
            peek//1
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(faults, [undecodable/0]).

/** <module> The tokens of NLTK's notations

Names come in three kinds, which differ in the punctuation that they may hold:
a `nonterminal` of a .cfg file, and a `label` or a `feature` of a .fcfg file.
A backslash lets any character but a blank into a name.
*/

:- set_prolog_flag(optimise, true).

%!  blanks// is det.

blanks([Code|Codes], Rest) :-
    blank(Code),
    !,
    blanks(Codes, Rest).
blanks(Rest, Rest).

blank(0' ).
blank(0'\t).
blank(0'\f).
blank(0xA0).
blank(0x3000).
blank(0xFEFF).

%!  peek(?Code)// is semidet.

peek(Code, Codes, Codes) :-
    Codes = [Code|_].

%!  arrow// is semidet.

arrow --> "->", !.
arrow --> [0x2192].

%!  name(+Kind, -Name:atom)// is semidet.

name(Kind, Name, Codes, Rest) :-
    name_codes(Codes, Kind, First, After),
    First \== [],
    (   Kind == nonterminal,
        After = [0'|, 0'<|_],
        First \= [0'<|_]
    ->  binarised_name(First, After, Name, Rest)
    ;   atom_codes(Name, First),
        Rest = After
    ).

% NLTK's Tree.chomsky_normal_form() makes names such as S|<VP-PP>.
binarised_name(First, [_|Codes], Name, Rest) :-
    name_codes(Codes, nonterminal, Second, Rest),
    format(atom(Name), "~s|~s", [First, Second]).

name_codes([], _, [], []).
name_codes([Code|Codes], Kind, Name, Rest) :-
    (   Code >= 0'a, Code =< 0'z
    ->  Name = [Code|More],
        name_codes(Codes, Kind, More, Rest)
    ;   name_code(Code, Kind),
        \+ ( Code == 0'-, Codes = [0'>|_] )
    ->  Name = [Code|More],
        name_codes(Codes, Kind, More, Rest)
    ;   Code == 0'\\,
        Codes = [Escaped|After],
        Escaped > 0' ,
        \+ blank(Escaped)
    ->  Name = [Escaped|More],
        name_codes(After, Kind, More, Rest)
    ;   Name = [],
        Rest = [Code|Codes]
    ).

%!  name_code(+Code, +Kind) is semidet.
%
%   Code needs no backslash in a name of this Kind.

name_code(Code, Kind) :-
    (   Code < 128
    ->  ascii_name_code(Code, Kind)
    ;   \+ blank(Code),
        \+ punctuation(Code)
    ).

% Typographic quotes, the arrow, and the mark of an undecodable byte.
punctuation(0x2018).
punctuation(0x2019).
punctuation(0x201C).
punctuation(0x201D).
punctuation(0x2192).
punctuation(0xFFFD).

term_expansion(ascii_name_codes, Clauses) :-
    findall(ascii_name_code(Code, _),
            ( between(0, 127, Code), code_type(Code, csym)
            ; member(Code, `-$`)
            ),
            Clauses,
            Others),
    findall(ascii_name_code(Code, Kind),
            ( member(Kind-Codes, [nonterminal-`/^<>@+`, feature-`*/^.:@!%&~?`]),
              member(Code, Codes)
            ),
            Others).

ascii_name_codes.

%!  quoted(+Backslash, -Codes)// is semidet.
%
%   Text in single or double quotes. Backslash is `literal`, `escapes` if it
%   protects a quote or another backslash, or `python` for `\u00e9` and the like too.

quoted(Backslash, Codes, Start, Rest) :-
    Start = [Quote|Inside],
    quote(Quote),
    (   quoted_codes(Backslash, Quote, Codes, Inside, Rest)
    ->  true
    ;   throw(expected("a closing quote for the text that starts", Start))
    ).

quote(0'\').
quote(0'\").

quoted_codes(Backslash, Quote, Codes) -->
    [Code],
    (   { Code == Quote }
    ->  { Codes = [] }
    ;   { Code == 0xFFFD }
    ->  { undecodable }
    ;   { Code == 0'\\ },
        escape(Backslash, Escaped)
    ->  { Codes = [Escaped|More] },
        quoted_codes(Backslash, Quote, More)
    ;   { Codes = [Code|More] },
        quoted_codes(Backslash, Quote, More)
    ).

escape(Backslash, Code) -->
    { Backslash \== literal },
    [Code],
    { quote(Code) ; Code == 0'\\ }.
escape(python, Code) -->
    [Letter],
    { memberchk(Letter-Code, [0'a-7, 0'b-8, 0't-9, 0'n-10, 0'v-11, 0'f-12, 0'r-13]) }.
escape(python, Code) -->
    [Letter],
    { memberchk(Letter-Width, [0'x-2, 0'u-4, 0'U-8]) },
    (   digits(16, Width, 0, Code),
        { Code =< 0x10FFFF, \+ between(0xD800, 0xDFFF, Code) }
    ->  []
    ;   expected("the number of a character, as in \\u00e9,")
    ).
escape(python, Code) -->
    { member(Width, [3, 2, 1]) },
    digits(8, Width, 0, Code).
escape(python, _) -->
    "N{",
    expected("the character itself, or its number, and not its name,").

digits(_, 0, Number, Number) -->
    !.
digits(Base, Width, Sum0, Number) -->
    [Code],
    { code_type(Code, xdigit(Weight)),
      Weight < Base,
      Sum is Sum0 * Base + Weight,
      Fewer is Width - 1
    },
    digits(Base, Fewer, Sum, Number).

%!  expected(+What:string)// is det.
%
%   Throw expected(What, Rest), from which the line's reader finds the column.

expected(What, Rest, _) :-
    throw(expected(What, Rest)).
