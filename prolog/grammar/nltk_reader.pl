:- module(nltk_reader, [nltk_statements/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(description, [words_daughters/3]).
:- use_module(faults, [at_line/2, fault/2, undecodable/0]).
:- use_module(lexicon, [plain_word/1, shaped_entries/8]).
:- use_module(nltk_features, [feature_category//2]).
:- use_module(nltk_tokens,
              [arrow//0, blanks//0, expected//1, name//2, peek//1, quoted//2]).

/** <module> Reading NLTK's .cfg, .pcfg and .fcfg files, line by line
*/

:- set_prolog_flag(optimise, true).

%!  nltk_statements(+Notation, +Text:string, -Statements:list) is det.
%
%   Statements are as in description.pl.

nltk_statements(Notation, Text, Statements) :-
    split_string(Text, "\n", "", Lines),
    setup_call_cleanup(trie_new(Symbols),
                       lines(Lines, 1, 0, Notation-Symbols, Statements),
                       trie_destroy(Symbols)).

lines([], _, _, _, []).
lines([Raw|Raws], Line, From, Reader, Statements0) :-
    Reader = Notation-Symbols,
    entry_line(Notation, Raw, Left, Words),
    string_length(Raw, Length),
    To is From + Length,
    shaped_entries(Symbols, Left, left_side(Notation), Words, Line, From-To,
                   Statements0, Statements),
    !,
    NextLine is Line + 1,
    Next is To + 1,
    lines(Raws, NextLine, Next, Reader, Statements).
lines([Raw|Raws0], Line, From, Reader, Statements0) :-
    logical_line(Raw, Raws0, Parts, Raws, Line, NextLine, From, To),
    (   Parts = [Text]
    ->  true
    ;   atomic_list_concat(Parts, ' ', Text)
    ),
    (   Text == ""
    ->  Statements0 = Statements
    ;   at_line(Line, statement(Reader, Text, Line, From-To, Statement)),
        with_warnings(Statement, Statements0, Statements)
    ),
    Next is To + 1,
    lines(Raws, NextLine, Next, Reader, Statements).

% The bulk of a lexicon: single words in quotes, and at most probabilities after the arrow.
entry_line(Notation, Raw, Left, Words) :-
    sub_string(Raw, Before, _, After, "->"),
    !,
    sub_string(Raw, _, After, 0, Right),
    (   split_string(Right, "'", " \r", ["", Word|Parts])
    ->  true
    ;   split_string(Right, "\"", " \r", ["", Word|Parts])
    ),
    alternative_words(Parts, Notation, Word, Words),
    sub_string(Raw, 0, Before, _, Left).

alternative_words([After|Parts], Notation, Word, [Given|Words]) :-
    plain_word(Word),
    (   Notation == pcfg,
        split_string(After, "[]", " ", ["", Digits, Separator])
    ->  string_codes(After, [0'[|_]),
        string_codes(Digits, Codes),
        decimal(Probability, Codes, []),
        Probability =< 1,
        sub_string(After, _, _, _, "]"),
        Given = Word-Probability
    ;   Given-Separator = Word-After
    ),
    (   Parts = [Next|Rest]
    ->  Separator == "|",
        alternative_words(Rest, Notation, Next, Words)
    ;   Separator == "",
        Words = []
    ).

% A fault is left for the full reader, which says where it is.
left_side(Notation, Text, Category) :-
    string_codes(Text, Codes),
    blanks(Codes, Start),
    catch(catch(required_category(Notation, _, Category, Start, []), expected(_, _), fail),
          grammar_fault(_),
          fail).

% A line that ends in a backslash goes on; a comment line counts as empty.
logical_line(Raw, Raws0, Parts, Raws, Line0, Line, From, To) :-
    split_string(Raw, "", " \t\r\f\u00A0\u3000\uFEFF", [Text]),
    string_length(Raw, Length),
    End is From + Length,
    Line1 is Line0 + 1,
    (   string_code(1, Text, 0'#)
    ->  Parts = [""], Raws = Raws0, Line = Line1, To = End
    ;   sub_string(Text, Before, 1, 0, "\\"),
        \+ ( string_codes(Text, Codes), has_comment(Codes) )
    ->  sub_string(Text, 0, Before, _, Part),
        (   Raws0 = [NextRaw|Raws1]
        ->  Parts = [Part|More],
            Next is End + 1,
            logical_line(NextRaw, Raws1, More, Raws, Line1, Line, Next, To)
        ;   Parts = [Part], Raws = [], Line = Line1, To = End
        )
    ;   Parts = [Text], Raws = Raws0, Line = Line1, To = End
    ).

has_comment([Code|Codes]) :-
    (   Code == 0'#
    ->  true
    ;   Code == 0'\\
    ->  Codes = [_|Rest],
        has_comment(Rest)
    ;   memberchk(Code, `'"`)
    ->  after_quotes(Codes, Code, Rest),
        has_comment(Rest)
    ;   has_comment(Codes)
    ).

% As in backslash/2, a quote is escaped only if more of the word follows.
after_quotes([Code|Codes], Quote, Rest) :-
    (   Code == Quote
    ->  Rest = Codes
    ;   [Code|Codes] = [0'\\, Quote, Next|More],
        \+ memberchk(Next, ` \t|`)
    ->  after_quotes([Next|More], Quote, Rest)
    ;   after_quotes(Codes, Quote, Rest)
    ).

with_warnings(Statement, [Statement|Statements0], Statements) :-
    (   Statement = rules(Line, _, Productions),
        member(production(_, Daughters, _), Productions),
        memberchk([''], Daughters)
    ->  Statements0 = [warning(Line, empty_terminal, Message)|Statements],
        Message = "'' is a word with no letters, which no sentence holds; \c
                   for an empty rule leave the right side empty"
    ;   Statements0 = Statements
    ).

statement(cfg-Symbols, Text, Line, Span, rules(Line, Span, [Production])) :-
    plain_production(Symbols, Text, Production),
    !.
statement(pcfg-Symbols, Text, Line, Span, rules(Line, Span, [Production])) :-
    sub_string(Text, Before, _, After, " ["),
    sub_string(Text, 0, Before, _, Plain),
    plain_production(Symbols, Plain, production(Mother, Daughters, _)),
    sub_string(Text, _, After, 0, Rest),
    string_codes(Rest, Codes),
    catch(probability(pcfg, Probability, [0'[|Codes], []), expected(_, _), fail),
    Production = production(Mother, Daughters, Probability),
    !.
statement(Notation-_, Text, Line, Span, Statement) :-
    string_codes(Text, Codes),
    backslash(Text, Backslash),
    catch(line(Notation, Backslash, Line, Span, Statement, Codes, []),
          expected(What, Rest),
          (   catch(line(Notation, escapes, Line, Span, Statement, Codes, []),
                    expected(_, _), fail)
          ;   syntax_fault(Codes, What, Rest)
          )),
    !.

% Large grammars are mostly lines of symbols between single spaces, with few
% distinct symbols: each is read once.
plain_production(Symbols, Text, production(Mother, Daughters, none)) :-
    split_string(Text, " ", "", [Left, "->"|Right]),
    symbol(Symbols, Left, Mother),
    Mother = record(_, _),
    maplist(symbol(Symbols), Right, Daughters).

symbol(Symbols, Text, Symbol) :-
    (   trie_lookup(Symbols, Text, Symbol)
    ->  true
    ;   split_string(Text, "'", "", ["", Quoted, ""]),
        plain_word(Quoted)
    ->  atom_string(Word, Quoted),
        Symbol = [Word]
    ;   \+ sub_string(Text, _, _, _, "\\"),
        string_codes(Text, Codes),
        catch(daughter(cfg, literal, _, [Symbol], [], Codes, []), expected(_, _), fail),
        trie_insert(Symbols, Text, Symbol)
    ).

% NLTK has no escapes in terminals, so '\' is a word. Where a backslash and a
% quote are followed by more text, or the line makes no sense otherwise, the
% quote was meant to be escaped.
backslash(Text, Backslash) :-
    (   sub_string(Text, Before, 1, _, "\\"),
        sub_string(Text, Before, 3, _, Found),
        string_codes(Found, [_, Quote, Next]),
        memberchk(Quote, `'"`),
        \+ memberchk(Next, ` \t|`)
    ->  Backslash = escapes
    ;   Backslash = literal
    ).

syntax_fault(_, _, [0xFFFD|_]) :-
    !,
    undecodable.
syntax_fault(Codes, _, _) :-
    memberchk(0, Codes),
    !,
    undecodable.
syntax_fault(_, What, []) :-
    !,
    fault("expected ~w at the end of the line", [What]).
syntax_fault(Codes, What, Rest) :-
    length(Codes, Length),
    length(Rest, Left),
    Column is Length - Left + 1,
    Shown is min(Left, 30),
    length(Excerpt, Shown),
    append(Excerpt, _, Rest),
    fault("expected ~w at column ~d: ~s", [What, Column, Excerpt]).

line(Notation, _, Line, _, start(Line, Category)) -->
    "%",
    !,
    blanks,
    (   name(label, Directive), { downcase_atom(Directive, start) }
    ->  blanks
    ;   expected("\"% start CATEGORY\" (comments begin with #)")
    ),
    required_category(Notation, _, Category),
    ( end -> [] ; expected("nothing after the start category") ).
line(Notation, Backslash, Line, Span, rules(Line, Span, Productions)) -->
    (   peek(0'|)
    ->  expected("a category (to continue a rule, end the line before with \\)")
    ;   required_category(Notation, Variables, Mother)
    ),
    ( arrow -> [] ; unexpected(Notation, "the arrow ->") ),
    alternatives(Notation, Backslash, Variables, Mother, Productions).

required_category(Notation, Variables, Category) -->
    (   category(Notation, Variables, Category)
    ->  blanks
    ;   expected("a category")
    ).

category(fcfg, Variables, Category) -->
    !,
    feature_category(Variables, Category).
category(_, _, record(Label, [])) -->
    name(nonterminal, Label).

alternatives(Notation, Backslash, Variables, Mother,
             [production(Mother, Daughters, Probability)|Productions]) -->
    daughters(Notation, Backslash, Variables, Before),
    probability(Notation, Probability),
    (   { Probability == none }
    ->  { Daughters = Before }
    ;   daughters(Notation, Backslash, Variables, After),
        { append(Before, After, Daughters) }
    ),
    (   "|"
    ->  alternatives(Notation, Backslash, Variables, Mother, Productions)
    ;   end
    ->  { Productions = [] }
    ;   unexpected(Notation, "a category, a word in straight quotes or |")
    ).

daughters(Notation, Backslash, Variables, Daughters) -->
    blanks,
    (   daughter(Notation, Backslash, Variables, Daughters, More)
    ->  daughters(Notation, Backslash, Variables, More)
    ;   { Daughters = [] }
    ).

daughter(_, Backslash, _, Daughters, Tail) -->
    quoted(Backslash, Codes),
    !,
    { string_codes(Terminal, Codes),
      words_daughters(Terminal, Daughters, Tail)
    }.
daughter(Notation, _, Variables, [Category|Tail], Tail) -->
    category(Notation, Variables, Category).

probability(pcfg, Probability) -->
    "[",
    !,
    blanks,
    (   decimal(Probability), { Probability =< 1 }, blanks, "]"
    ->  blanks
    ;   expected("a probability from 0 to 1, such as [0.25],")
    ).
probability(_, none) --> [].

decimal(Number) -->
    digits(Whole),
    ( "." -> digits(Fraction) ; { Fraction = [] } ),
    { Whole-Fraction \== []-[] },
    ( ( "e-" ; "E-" ) -> digits(Exponent) ; { Exponent = [] } ),
    { format(codes(Codes), "0~s.~s0e-0~s", [Whole, Fraction, Exponent]),
      catch(number_codes(Number, Codes), error(syntax_error(_), _), fail)
    }.

digits([Digit|Digits]) --> [Digit], { between(0'0, 0'9, Digit) }, !, digits(Digits).
digits([]) --> [].

end([], []).
end([0'#|_], []).

unexpected(Notation, What) -->
    (   { Notation \== fcfg }, peek(0'[)
    ->  expected("no bracket (features need a .fcfg file, probabilities a .pcfg file)")
    ;   expected(What)
    ).
