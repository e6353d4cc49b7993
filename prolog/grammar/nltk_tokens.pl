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
    name_codes(Codes, Kind, NameCodes, Rest),
    NameCodes \== [],
    atom_codes(Name, NameCodes).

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
            ( member(Kind-Codes, [nonterminal-`/^<>`, feature-`*/^.:@!%&~?`]),
              member(Code, Codes)
            ),
            Others).

ascii_name_codes.

%!  quoted(+Backslash, -Codes)// is semidet.
%
%   Text in single or double quotes. Backslash is `literal`, or `escapes` if
%   it protects a quote or another backslash.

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
    ;   { Code == 0'\\, Backslash == escapes },
        [Escaped],
        { quote(Escaped) ; Escaped == 0'\\ }
    ->  { Codes = [Escaped|More] },
        quoted_codes(Backslash, Quote, More)
    ;   { Codes = [Code|More] },
        quoted_codes(Backslash, Quote, More)
    ).

%!  expected(+What:string)// is det.
%
%   Throw expected(What, Rest), from which the line's reader finds the column.

expected(What, Rest, _) :-
    throw(expected(What, Rest)).
