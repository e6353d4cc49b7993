:- module(hints,
          [ unknown_words/3,
            miswritten_word_cause/4,
            unknown_word_cause/3,
            unknown_word_cause/4,
            whole_phrase_cause/3
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../grammar/text', [category_text/3]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/needs', [sentence_gots/3]).
:- use_module('../learn/ranked', [first/3]).
:- use_module('../parse/automaton', [grammar_parser/2, remembered/4]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/parser_tables', [known_word/2]).
:- use_module('../parse/parsing', [parse_words/5]).
:- use_module(conflicts, [conflicts/4]).
:- use_module(labels, [start_label/2, unreachable_labels/2]).
:- use_module(spelling, [near_names/3, same_letters/2, without_punctuation/2]).
:- use_module(unquoted, [unquoted_words/4]).
:- use_module(wording, [listed/3, quoted/2]).

/** <module> The causes of failure that are cheap enough to find for a whole corpus

Causes are as in explain.pl.
*/

spellings_shown(3).

%!  unknown_words(+G, +Words, -Unknown:list) is det.

unknown_words(G, Words, Unknown) :-
    grammar_parser(G, Parser),
    exclude(known_word(Parser), Words, All),
    list_to_set(All, Unknown).

%!  miswritten_word_cause(+G, +Words, +Word, -Cause:dict) is semidet.
%
%   Word, of the sentence Words, needs no entry: G has it in another form.

miswritten_word_cause(G, Words, Word, Cause) :-
    (   unquoted_words(G, [Word], Line, Unquoted)
    ->  format(string(Hint), "on line ~d, ~w", [Line, Unquoted]),
        Place = _{line:Line}
    ;   splitting_option(G, Words, Option)
    ->  format(string(Hint), "the sentence parses when it is split into characters, as ~w does",
               [Option]),
        Place = _{}
    ),
    format(string(Message), "unknown word \"~w\": ~w", [Word, Hint]),
    atom_string(Word, Text),
    put_dict(_{kind:unknown_word, message:Message, word:Text}, Place, Cause).

splitting_option(G, Words, Option) :-
    grammar_parser(G, Parser),
    member(Option-Split, ['--chars'-atom_chars, '--tidy'-code_signs(Parser)]),
    maplist(Split, Words, Lists),
    append(Lists, Signs),
    parse_words(Parser, Signs, 0, Count, _),
    ( integer(Count) -> Count > 0 ; Count = infinite(_, _) ).

code_signs(Parser, Word, Signs) :-
    atom_chars(Word, Chars),
    (   ( known_word(Parser, Word) ; member(Char, Chars), char_type(Char, csymf) )
    ->  Signs = [Word]
    ;   Signs = Chars
    ).

%!  unknown_word_cause(+G, +Word, -Cause:dict) is det.
%!  unknown_word_cause(+G, +Known, +Word, -Cause:dict) is det.
%
%   Word is compared with the words Known, or else with `all` of G's.

unknown_word_cause(G, Word, Cause) :-
    unknown_word_cause(G, all, Word, Cause).

unknown_word_cause(G, all, Word, Cause) :-
    !,
    grammar_parser(G, Parser),
    remembered(Parser, vocabulary, vocabulary(G, Known), Known),
    unknown_word_cause(G, Known, Word, Cause).
unknown_word_cause(_, Known, Word, Cause) :-
    Cause = _{kind:unknown_word, message:Message, word:Text, spellings:Texts},
    known_spellings(Word, Known, Format, Spellings),
    maplist(quoted, Spellings, Quoted),
    ( Quoted == [] -> Listed = "" ; listed(or, Quoted, Listed) ),
    format(string(Hint), Format, [Listed]),
    format(string(Message), "unknown word \"~w\"~w", [Word, Hint]),
    maplist(atom_string, [Word|Spellings], [Text|Texts]).

vocabulary(G, Words) :-
    findall(Word, ( G:rule(_, _, Daughters), member([Word], Daughters) ), All),
    sort(All, Words).

known_spellings(Word, Known, Format, Spellings) :-
    (   include(same_letters(Word), Known, Spellings),
        Spellings \== []
    ->  Format = ": letter case counts, and the grammar has ~w"
    ;   without_punctuation(Word, Bare),
        known_letters(Bare, Known, Spellings)
    ->  Format = ": it is ~w with punctuation attached, which --tokenize splits off and \c
                  --tidy fits to the grammar"
    ;   near_names(Word, Known, Near),
        Near \== []
    ->  spellings_shown(Count),
        first(Count, Near, Spellings),
        Format = ": did you mean ~w?"
    ;   Spellings = [],
        Format = "~w"
    ).

known_letters(Word, Known, Spellings) :-
    (   memberchk(Word, Known)
    ->  Spellings = [Word]
    ;   include(same_letters(Word), Known, Spellings),
        Spellings \== []
    ).

%!  whole_phrase_cause(+G, +Words, -Cause:dict) is semidet.
%
%   Words, which do not parse, make up a phrase of some other category.

whole_phrase_cause(G, Words, _{kind:not_start, message:Message, labels:Names}) :-
    new_model(G, [], [], Model),
    sentence_gots(Model, Words, Gots),
    length(Words, Length),
    findall(Cost-Category,
            ( member(span(0, Length, Id, Cost), Gots), Id \= [_], category(Id, Category) ),
            Costed),
    keysort(Costed, Wholes),
    findall(Label, ( member(_-Whole, Wholes), functor(Whole, Label, _) ), All),
    list_to_set(All, Labels),
    Labels \== [],
    mismatch(G, Wholes, Labels, Spanning, Start),
    assumption(G, Assumption),
    atomic_list_concat(Words, ' ', Sentence),
    format(string(Message), "~w spans \"~w\", but the start category is ~w~w",
           [Spanning, Sentence, Start, Assumption]),
    maplist(atom_string, Labels, Names).

mismatch(G, Wholes, Labels, Spanning, Wanted) :-
    start_label(G, Label),
    once(G:start(Start)),
    (   member(_-Whole, Wholes),
        functor(Whole, Label, _),
        conflicts(G, [Start], [Whole], [conflict(_, _-Wanted, _-Spanning)|_])
    ->  true
    ;   listed(or, Labels, Spanning),
        category_text(G, Start, Wanted)
    ).

assumption(G, Text) :-
    (   G:warning(Line, assumed_start, _)
    ->  unreachable_labels(G, Pairs),
        pairs_keys(Pairs, Labels),
        unreachable_text(Labels, Unreachable),
        format(string(Text), ", assumed from the first rule (line ~d)~w. \c
                              Declare the start, or give --start", [Line, Unreachable])
    ;   Text = ""
    ).

unreachable_text([], "") :-
    !.
unreachable_text(Labels, Text) :-
    listed(and, Labels, Listed),
    format(string(Text), ", which leaves ~w unreachable", [Listed]).
