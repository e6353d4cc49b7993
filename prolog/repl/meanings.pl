:- module(repl_meanings, [split_meaning/4, show_meanings/3, syntax_view/2, with_meanings/4]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../grammar/faults', [refuse/2]).
:- use_module('../meanings/checking', [checked_meaning/5]).
:- use_module('../meanings/composing', [compositions/5]).
:- use_module('../meanings/given', [given_meaning/3]).
:- use_module('../meanings/model', [meaning_model/2, model_view/2]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/parser_tables', [known_word/2]).

/** <module> Meanings at the toplevel

A meaning is the text after `=>` in a sentence, or `none`.
*/

%!  split_meaning(+G, +Given, -Sentence, -Meaning) is det.

split_meaning(G, Given, Sentence, Meaning) :-
    (   ( string(Given) ; atom(Given) ),
        once(sub_string(Given, Before, _, After, "=>")),
        grammar_parser(G, Parser),
        \+ known_word(Parser, =>)
    ->  sub_string(Given, 0, Before, _, Sentence),
        sub_string(Given, _, After, 0, Rest),
        split_string(Rest, "", " \t", [Meaning])
    ;   Sentence-Meaning = Given-none
    ).

%!  show_meanings(+G, +Words, +Meaning) is det.
%
%   Print the sentence's first readings, or say that one of them is Meaning.

show_meanings(G, Words, Meaning) :-
    required_model(G, Model),
    given(Model, Words-Meaning, _-Given),
    grammar_parser(G, Parser),
    checked_meaning(Model, Parser, Words, Given, Outcome),
    (   Outcome == right
    ->  format("It has that meaning.~n")
    ;   Outcome = readings([])
    ->  format("0 parses~n")
    ;   Outcome = readings(Texts),
        ( Given == none -> true ; format("It lacks that meaning, and has:~n") ),
        forall(member(Text, Texts), format("~w~n", [Text]))
    ).

required_model(G, Model) :-
    ( meaning_model(G, Found) -> Model = Found ; refuse("the start category has no meaning", []) ).

given(Model, Words-Meaning, Words-Given) :-
    (   Meaning == none
    ->  Given = none
    ;   catch(given_meaning(Model, Meaning, Given),
              grammar_fault(Cause),
              refuse("cannot use the meaning ~w: ~w", [Meaning, Cause]))
    ).

%!  syntax_view(+G, -View) is det.
%
%   View is what to propose repairs for: G with any meanings left out of parsing.

syntax_view(G, View) :-
    ( meaning_model(G, Model) -> model_view(Model, View) ; View = G ).

%!  with_meanings(+G, +Sentences:list(pair), +Repairs:list(pair), -Noted:list) is det.
%
%   Each `Text-Count` of Repairs becomes `noted(Text, Count, Notes)`, with its meaning in the new
%   Text. Those that miss a meaning of the `Words-Meaning` Sentences go last.

with_meanings(G, Sentences, Repairs, Noted) :-
    (   \+ meaning_model(G, _),
        forall(member(_-Meaning, Sentences), Meaning == none)
    ->  findall(noted(Text, Count, []), member(Text-Count, Repairs), Noted)
    ;   required_model(G, Model),
        maplist(given(Model), Sentences, Given),
        findall(Wrong-noted(Text, Count, Notes),
                (   member(Plain-Count, Repairs),
                    compositions(Model, [], [Plain], Given, [composed(Text, Verdict, Notes)]),
                    ( Verdict == wrong -> Wrong = 1 ; Wrong = 0 )
                ),
                Keyed),
        keysort(Keyed, Sorted),
        pairs_values(Sorted, Noted)
    ).
