:- module(meaning_notes, [repair_notes/6]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(choosing, [example_fit/4]).
:- use_module(given, [reading_text/3]).
:- use_module(plausibility, [judged_reading/5]).
:- use_module(scene,
              [derivation_repairs/3, is_decided/2, open_template/3, repair_rule/3, scene_model/2]).

/** <module> What a repair's reader is told about its meaning
*/

readings_shown(4).

%!  repair_notes(+Scene, +Number, +Examples, +Doubts, -Verdict, -Notes:list(string)) is det.
%
%   Examples are those that can use the repair, shortest first. Verdict is the worst of:
%
%     - `wrong`: one of them does not get its given meaning
%     - `missing`: the repair has no meaning, or leaves part of one out
%     - `doubtful`: it has one of several, or a guess
%     - `settled`

repair_notes(Scene, Number, Examples, Doubts, Verdict, Notes) :-
    exclude(has_no_meaning, Examples, Given),
    exclude(fits(Scene), Given, Misread),
    (   member(Example, Given),
        example_fit(Scene, Example, Derivation, _),
        uses(Scene, Number, Derivation)
    ->  judged_reading(Scene, Derivation, Reading, _, _),
        Faults = [],
        All = Doubts
    ;   ( Misread = [Example|_] -> true ; Examples = [Example|_] ),
        Example = example(_, _, Derivations),
        member(Derivation, Derivations),
        uses(Scene, Number, Derivation)
    ->  judged_reading(Scene, Derivation, Reading, Faults, _),
        findall(silent(Word), silent_word(Scene, Number, Word), All, Doubts)
    ;   Reading-Faults-All = none-[]-Doubts
    ),
    ( Misread == [] -> Shown = All ; Shown = [] ),
    findall(Grade-Lines, remark(Scene, Number, Misread/Given, Faults, Shown, Grade, Lines),
            Remarks),
    ( Remarks = [Verdict-_|_] -> true ; Verdict = settled ),
    findall(Line,
            (   Reading = reading(Found),
                nonvar(Found),
                arg(1, Example, Words),
                \+ memberchk(readings(Words, _), Shown),
                meaning_line(Scene, "Meaning: ", Words, Found, Line)
            ;   member(_-Lines, Remarks),
                member(Line, Lines)
            ),
            Notes).

has_no_meaning(example(_, none, _)).

fits(Scene, Example) :-
    example_fit(Scene, Example, _, _).

uses(Scene, Number, Derivation) :-
    derivation_repairs(Scene, Derivation, Numbers),
    memberchk(Number, Numbers).

silent_word(Scene, Number, Word) :-
    repair_rule(Scene, Number, [_|Daughters]),
    (   Daughters = [[Word]]
    ->  open_template(Scene, Number, [[]|_])
    ;   memberchk([Word], Daughters)
    ).

meaning_line(Scene, Prefix, Words, Reading, Line) :-
    scene_model(Scene, Model),
    reading_text(Model, Reading, Text),
    atomic_list_concat(Words, ' ', Sentence),
    format(string(Line), "~w~w => ~w", [Prefix, Sentence, Text]).

remark(Scene, _, Misread/Given, _, _, wrong, [Line, Wanted]) :-
    Misread = [example(Words, given(Reading, _), _)|_],
    length(Misread, Count),
    length(Given, Total),
    format(string(Line), "Wrong meaning: it misses ~d of ~d given, such as", [Count, Total]),
    meaning_line(Scene, "  ", Words, Reading, Wanted).
remark(Scene, Number, _, Faults, _, missing, [Line]) :-
    (   \+ is_decided(Scene, Number)
    ->  Why = "none was found, so it is left open"
    ;   memberchk(unbound, Faults)
    ->  Why = "part of it is unbound"
    ;   memberchk(lost, Faults)
    ->  Why = "it leaves out what a word means"
    ),
    format(string(Line), "Missing meaning: ~w.", [Why]).
remark(Scene, Number, _, _, Doubts, doubtful, Lines) :-
    member(Doubt, Doubts),
    (   Doubt = readings(Words, Readings)
    ->  length(Readings, Count),
        format(string(Line), "Check the meaning: ~d readings fit; it gives the first.", [Count]),
        readings_shown(Most),
        findall(Shown,
                (   limit(Most, member(Reading, Readings)),
                    meaning_line(Scene, "  ", Words, Reading, Shown)
                ),
                More),
        Lines = [Line|More]
    ;   doubt_text(Doubt, Format, Arguments),
        is_decided(Scene, Number),
        format(string(Why), Format, Arguments),
        format(string(Line), "Check the meaning: ~w.", [Why]),
        Lines = [Line]
    ).

doubt_text(guessed(_), "it is a guess from the word's spelling", []).
doubt_text(silent(Word), "\"~w\" adds nothing to it", [Word]).
doubt_text(conjoined, "no daughter applies to the others, so they are conjoined", []).
doubt_text(joined, "strings have no types, so these are joined in order, with nothing added", []).
doubt_text(copied, "it is copied from the most similar rule", []).
doubt_text(incomplete, "the sentence's is a function, not a formula", []).
doubt_text(mixed, "it takes daughters of several types, and suits only some", []).
doubt_text(repeated, "the types fit only if one argument is used twice", []).
doubt_text(untyped, "the daughters' types could not be told", []).
