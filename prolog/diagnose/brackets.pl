:- module(brackets, [unmet_marks/4, bracket_causes/4]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module('../learn/model', [model_parser/2, new_model/4]).
:- use_module('../learn/needs', [marked_roots/3]).
:- use_module('../parse/marks', [named_label/3]).
:- use_module(explain, [failure_causes/3, missing_rule_cause/4]).
:- use_module(hints, [unknown_words/3]).
:- use_module(wording, [span_text/4]).

/** <module> Where a grammar disagrees with a sentence's brackets

A phrase is `phrase(Start, End, Label)`, with a string or `null` for its Label.
*/

%!  unmet_marks(+G, +Words, +Phrases, -Unmet:list(pair)) is det.
%
%   Unmet has `Phrase-Sentence` for each innermost phrase that has no tree within its
%   brackets. Sentence is as in marks.pl, and the whole is a phrase labelled `start`.

unmet_marks(G, Words, Phrases, Unmet) :-
    new_model(G, [], [], Model),
    model_parser(Model, Parser),
    length(Words, Length),
    findall(Phrase-Sentence,
            (   member(Phrase, [phrase(0, Length, start)|Phrases]),
                marked_phrase(Parser, Words, Phrases, Phrase, Sentence),
                marked_roots(Model, Sentence, [])
            ),
            All),
    innermost(All, Unmet).

% A phrase comes before those inside it.
innermost([], []).
innermost([Pair|Pairs], Innermost) :-
    Pair = phrase(_, End, _)-_,
    ( Pairs = [phrase(Next, _, _)-_|_], Next < End -> Innermost = More ; Innermost = [Pair|More] ),
    innermost(Pairs, More).

marked_phrase(Parser, Words, Phrases, phrase(Start, End, Name), marked(Part, Root, Barred)) :-
    (   Name == start
    ->  Root = start
    ;   member(Spelling, [atom_string, string_lower]),
        findall(Label, spelled_label(Parser, Spelling, Name, Label), Labels),
        Labels \== []
    ->  Root = labels(Labels)
    ;   End - Start > 1,
        findall(Label, named_label(Parser, Label, _), Labels),
        Root = labels(Labels)
    ),
    findall(Word, ( nth0(Place, Words, Word), Place >= Start, Place < End ), Part),
    findall(From-To,
            (   between(Start, End, Left),
                between(Left, End, Right),
                once(( member(Phrase, Phrases), crosses(Left, Right, Phrase) )),
                From is Left - Start,
                To is Right - Start
            ),
            Barred).

spelled_label(Parser, Spelling, Name, Label) :-
    Name \== null,
    named_label(Parser, Label, Own),
    maplist(Spelling, [Name, Own], [Same, Same]).

crosses(Left, Right, phrase(Start, End, _)) :-
    (   Left < Start
    ->  Start < Right, Right < End
    ;   Start < Left, Left < End, End < Right
    ).

%!  bracket_causes(+G, +Sentence:pair, +Parses:boolean, -Causes:list(dict)) is det.
%
%   As failure_causes/3 for `Words-Phrases`. A sentence that Parses has none
%   unless its trees go against the brackets.

bracket_causes(G, Words-Phrases, Parses, Causes) :-
    ( Parses == true -> Plain = [] ; failure_causes(G, Words, Plain) ),
    (   Phrases \== [],
        unknown_words(G, Words, []),
        unmet_marks(G, Words, Phrases, Unmet),
        Unmet \== []
    ->  maplist(unmet_cause(G, Words), Unmet, Marked),
        (   append(Likelier, [Missing|Others], Plain),
            get_dict(kind, Missing, missing_rule)
        ->  append(Marked, Others, Later),
            append(Likelier, Later, Causes)
        ;   append(Plain, Marked, Causes)
        )
    ;   Causes = Plain
    ).

unmet_cause(G, Words, phrase(Start, End, Label)-Sentence, Cause) :-
    span_text(Words, Start, End, Text),
    (   Label == start
    ->  Heading = "no tree of the whole agrees with the brackets"
    ;   ( Label == null -> Name = phrase ; Name = Label ),
        format(string(Heading), "\"~w\" is no ~w as it is bracketed", [Text, Name])
    ),
    missing_rule_cause(G, Heading, Sentence, Cause).
