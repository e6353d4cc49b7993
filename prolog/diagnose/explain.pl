:- module(explain_failure, [failure_causes/3, missing_rule_cause/4]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3, nth1/3]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../grammar/faults', [refuse/2]).
:- use_module('../grammar/text', [rule_text/4]).
:- use_module('../parse/marks', [sentence_words/2]).
:- use_module(clashes, [parses_with/3, sentence_clashes/3]).
:- use_module(conflicts, [conflicts/4]).
:- use_module(fragments, [sentence_fragments/3]).
:- use_module(hints,
              [ miswritten_word_cause/4, unknown_word_cause/3, unknown_words/3,
                whole_phrase_cause/3
              ]).
:- use_module(suggest, [suggested_repairs/4]).
:- use_module(wording, [rule_line/3, rule_name/3, span_text/4]).

/** <module> Why a sentence has no parse

A cause is a dict with a `kind`, a `message` that says it all, and the parts of
the message that a program might want: see python/gramend/diagnosis/causes.py.
*/

:- meta_predicate within_budget(0).

hypotheses_shown(3).
readings_shown(2).
longest_sentence(100).

% For each of the two searches. One thread does them, so that this counts all the work.
most_inferences(50_000_000).

%!  failure_causes(+G, +Words, -Causes:list(dict)) is det.
%
%   Words have no parse. Causes come likeliest first, and there is at least one.
%
%   @throws gramend_error(Message) if the sentence is too long.

failure_causes(_, Words, _) :-
    length(Words, Length),
    longest_sentence(Longest),
    Length > Longest,
    !,
    refuse("explain takes at most ~D words, not ~D; try a part of the sentence", [Longest, Length]).
failure_causes(G, Words, Causes) :-
    unknown_words(G, Words, Unknown),
    (   Unknown \== []
    ->  maplist(word_cause(G, Words), Unknown, Causes)
    ;   blank_word_cause(G, Words, Cause)
    ->  Causes = [Cause]
    ;   structural_causes(G, Words, Causes)
    ).

% Only a clash in a single feature is likelier than having typed a mere phrase.
structural_causes(G, Words, Causes) :-
    ( within_budget(sentence_clashes(G, Words, Readings)) -> true ; Readings = [] ),
    clash_causes(G, Words, Readings, Clashes),
    findall(Phrase, whole_phrase_cause(G, Words, Phrase), Phrases),
    missing_rule_cause(G, "a rule may be missing", Words, Missing),
    (   Readings = [Features-Found|_],
        length(Found, Features)
    ->  append([Clashes, Phrases, [Missing]], Causes)
    ;   append([Phrases, [Missing], Clashes], Causes)
    ).

within_budget(Goal) :-
    most_inferences(Limit),
    call_with_inference_limit(Goal, Limit, Outcome),
    !,
    Outcome \== inference_limit_exceeded.

word_cause(G, Words, Word, Cause) :-
    miswritten_word_cause(G, Words, Word, Cause),
    !.
word_cause(G, Words, Word, Cause) :-
    unknown_word_cause(G, Word, Cause0),
    (   within_budget(suggested_repairs(G, 1, [Words], All))
    ->  include(spells(Word), All, Suggestions)
    ;   Suggestions = []
    ),
    with_hypotheses(G, Suggestions, "if it is a new word, this would fit:", Cause0, Cause).

spells(Word, suggestion([_|Daughters], _)) :-
    memberchk([Word], Daughters).

with_hypotheses(G, Suggestions, Heading, Cause0, Cause) :-
    hypotheses_shown(Count),
    findall(Text, limit(Count, distinct(Text, suggestion_text(G, Suggestions, Text))), Texts),
    (   Texts == []
    ->  Cause = Cause0
    ;   get_dict(message, Cause0, First),
        maplist(hanging, Texts, Hanging),
        atomic_list_concat([Heading|Hanging], '\n  ', Indented),
        format(string(Message), "~w~n~w", [First, Indented]),
        put_dict(_{message:Message, hypotheses:Texts}, Cause0, Cause)
    ).

% One rule may take several lines.
hanging(Text, Hanging) :-
    split_string(Text, "\n", "", Lines),
    atomic_list_concat(Lines, '\n    ', Hanging).

suggestion_text(G, Suggestions, Text) :-
    member(suggestion([Mother|Daughters], _), Suggestions),
    rule_text(G, Mother, Daughters, Text).

blank_word_cause(G, Words, _{kind:empty_terminal, message:Message, line:Line}) :-
    findall(Line-(Mother-Kept),
            (   G:warning(_, empty_terminal, _)
            ->  G:rule(Rule, Mother, Daughters),
                exclude(==(['']), Daughters, Kept),
                Kept \== Daughters,
                rule_line(G, Rule, Line)
            ),
            Repairs),
    (   member(Line-Repair, Repairs),
        parses_with(G, [Repair], Words)
    ;   Repairs = [Line-_, _|_],
        findall(Repair, member(_-Repair, Repairs), All),
        parses_with(G, All, Words)
    ),
    !,
    once(G:warning(_, empty_terminal, Warning)),
    format(string(Message), "line ~d: ~w", [Line, Warning]).

clash_causes(G, Words, Readings, Causes) :-
    readings_shown(Count),
    findall(Own,
            limit(Count, distinct(Blame, reading_causes(G, Words, Readings, Blame, Own))),
            Lists),
    (   Lists = [Likeliest|Rest]
    ->  append(Rest, Later),
        findall(Cause,
                ( member(Other, Later), \+ memberchk(Other, Likeliest), alternative(Other, Cause) ),
                Alternatives),
        append([Likeliest, Alternatives], Causes)
    ;   Causes = []
    ).

alternative(Cause0, Cause) :-
    get_dict(message, Cause0, Plain),
    string_concat("or else a ", Plain, Message),
    put_dict(message, Cause0, Message, Cause).

% Readings that blame the same features are one mistake, seen from several rules.
reading_causes(G, Words, Readings, Features, Causes) :-
    member(_-Clashes, Readings),
    findall(Cause, ( member(Clash, Clashes), clash_cause(G, Words, Clash, Cause) ), Causes),
    maplist(get_dict(feature), Causes, Features).

clash_cause(G, Words, clash(Rule, Found, Positions), Cause) :-
    G:rule(Rule, _, Daughters),
    conflicts(G, Daughters, Found, Conflicts),
    member(conflict(Feature, Source-Expected, Index-Value), Conflicts),
    daughter_text(Words, Positions, Index, Value, Has),
    (   Source == rule
    ->  format(string(Other), "the rule wants ~w", [Expected])
    ;   daughter_text(Words, Positions, Source, Expected, Other)
    ),
    rule_name(G, Rule, Name),
    rule_line(G, Rule, Line),
    format(string(Message), "feature clash on ~w in ~w:~n~w, but ~w", [Feature, Name, Other, Has]),
    atom_string(Feature, Named),
    Cause = cause{kind:clash, message:Message, line:Line, feature:Named, values:[Expected, Value]}.

daughter_text(Words, Positions, Index, Category, Text) :-
    nth1(Index, Positions, From),
    nth0(Index, Positions, To),
    (   From == To
    ->  format(string(Text), "the empty phrase is ~w", [Category])
    ;   span_text(Words, From, To, Phrase),
        format(string(Text), "\"~w\" is ~w", [Phrase, Category])
    ).

%!  missing_rule_cause(+G, +Heading, +Sentence, -Cause) is det.
%
%   Sentence is as in marks.pl.

missing_rule_cause(G, Heading, Sentence, Cause) :-
    sentence_words(Sentence, Words),
    sentence_fragments(G, Words, Fragments),
    maplist(fragment_text, Fragments, Texts),
    atomic_list_concat(Texts, ' ', Found),
    (   within_budget(suggested_repairs(G, 1, [Sentence], Suggestions))
    ->  Advice = ""
    ;   Suggestions = [],
        Advice = "\nthe search for one was cut short; try a shorter sentence, or gramend learn"
    ),
    format(string(Message), "~w; the fragments are:~n  ~w~w", [Heading, Found, Advice]),
    with_hypotheses(G, Suggestions, "if the sentence is good, any one of these would mend it:",
                    _{kind:missing_rule, message:Message, fragments:Texts}, Cause).

fragment_text(Labels-Phrase, Text) :-
    (   Labels == []
    ->  atom_string(Phrase, Text)
    ;   atomic_list_concat(Labels, '|', Joined),
        format(string(Text), "[~w ~w]", [Joined, Phrase])
    ).
