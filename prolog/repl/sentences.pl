:- module(repl_sentences, [read_sentence/3]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module('../grammar/faults', [refuse/2]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/marks', [named_label/3]).
:- use_module('../parse/parser_tables', [known_word/2]).

/** <module> A sentence as it is typed at the toplevel

    "show [NP flights [to boston]]"
    [show, 'NP':[flights, [to, boston]]]
*/

%!  read_sentence(+G, +Given, -Sentence:pair) is det.
%
%   Sentence is `Words-Phrases`, with phrases as in diagnose/brackets.pl. Brackets
%   stay words if G has them as words.

read_sentence(G, Given, Words-Phrases) :-
    (   ground(Given),
        ( atomic(Given), Given \== [] -> text_parts(G, Given, Parts) ; Parts = Given ),
        phrase(parts(Parts, 0, _, Words, []), Phrases)
    ->  true
    ;   refuse("put the sentence in double quotes, as in \"Mary sings\"", [])
    ).

parts([], End, End, Words, Words) -->
    [].
parts([Part|Parts], Start, End, Words0, Words) -->
    (   { is_list(Part), Inner = Part, Label = null
        ; Part = Name:Inner, atomic(Name), atom_string(Name, Label)
        }
    ->  ( { Inner == [] } -> [] ; [phrase(Start, Middle, Label)] ),
        parts(Inner, Start, Middle, Words0, Words1)
    ;   { atomic(Part),
          format(atom(Word), "~w", [Part]),
          Words0 = [Word|Words1],
          Middle is Start + 1
        }
    ),
    parts(Parts, Middle, End, Words1, Words).

text_parts(G, Text, Parts) :-
    grammar_parser(G, Parser),
    split_string(Text, " \t\n", "", All),
    exclude(==(""), All, Chunks),
    (   ( known_word(Parser, '[') ; known_word(Parser, ']') )
    ->  Parts = Chunks
    ;   foldl(chunk_tokens(Parser), Chunks, Tokens, []),
        phrase(nested(Parts), Tokens)
    ->  true
    ;   refuse("the brackets do not match; if they are words, give a list of words", [])
    ).

% A chunk is what stands between spaces. Only those at its ends are brackets, unlike in "a[1]".
chunk_tokens(Parser, Chunk, Tokens, Rest) :-
    atom_string(Word, Chunk),
    (   Word == ''
    ->  Tokens = Rest
    ;   known_word(Parser, Word)
    ->  Tokens = [word(Word)|Rest]
    ;   atom_concat('[', Inner, Word)
    ->  (   is_label(Parser, Inner)
        ->  Tokens = [open(Inner)|Rest]
        ;   Tokens = [open|More],
            chunk_tokens(Parser, Inner, More, Rest)
        )
    ;   atom_concat(Inner, ']', Word),
        \+ is_subscripted(Inner)
    ->  chunk_tokens(Parser, Inner, Tokens, [close|Rest])
    ;   Tokens = [word(Word)|Rest]
    ).

is_subscripted(Text) :-
    sub_atom(Text, _, _, _, '['),
    \+ sub_atom(Text, _, _, _, ']').

is_label(Parser, Name) :-
    \+ known_word(Parser, Name),
    (   named_label(Parser, _, Own),
        atom_string(Name, Own)
    ;   atom_codes(Name, Codes),
        Codes \== [],
        exclude(is_capital, Codes, []),
        downcase_atom(Name, Lower),
        \+ known_word(Parser, Lower)
    ),
    !.

is_capital(Code) :-
    code_type(Code, upper).

nested([Part|Parts]) -->
    part(Part),
    !,
    nested(Parts).
nested([]) -->
    [].

part(Word) --> [word(Word)].
part(Inner) --> [open], nested(Inner), [close].
part(Label:Inner) --> [open(Label)], nested(Inner), [close].
