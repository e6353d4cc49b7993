:- module(hypotheses, [show_hypotheses/5, shown_hypothesis/3]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../diagnose/brackets', [unmet_marks/4]).
:- use_module('../diagnose/clashes', [parses_with/3]).
:- use_module('../diagnose/suggest', [suggested_repairs/4]).
:- use_module('../grammar/faults', [refuse/2]).
:- use_module('../grammar/text', [rule_text/4]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/paper',
              [merge_candidates/2, paper_hypothesis_count/3, ranked_candidates/3,
               sentence_candidates/4]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/parsing', [parse_words/5]).
:- use_module('../revise/rewriting', [covered_rules/4, revised_text/4, tightening_texts/3]).
:- use_module('../revise/tighten', [tightenings/4]).
:- use_module(meanings, [show_meanings/3, syntax_view/2, with_meanings/4]).

/** <module> Numbered hypotheses, for the toplevel to choose from
*/

:- dynamic shown/3.

hypotheses_shown(10).
most_paper_hypotheses(300_000).

%!  show_hypotheses(+G, +Method, +Good, +Meanings, +Bad) is det.
%
%   Print the best repairs for those of Good, each `Words-Phrases`, that fail, and
%   then the tightenings for those of Bad that parse. Method is `gramend` or `paper`.
%   Meanings has `Words-Meaning` for each of Good.

show_hypotheses(G, Method, Good, Meanings, Bad) :-
    grammar_parser(G, Parser),
    findall(Part, ( member(Sentence, Good), failing_part(G, Method, Sentence, Part) ), Failing),
    pairs_keys(Good, Lists),
    exclude(fails(Parser), Lists, Kept),
    partition(fails(Parser), Bad, Barred, Admitted),
    retractall(shown(_, _, _)),
    (   Failing-Admitted == []-[]
    ->  ( Bad == [] -> Which = "" ; Which = " but the starred ones" ),
        format("There is nothing to mend: no sentence fails~w.~n", [Which]),
        forall(( member(Words-Meaning, Meanings), Meaning \== none ),
               show_meanings(G, Words, Meaning))
    ;   show_repairs(G, Method, Failing, Meanings, Barred),
        show_tightenings(G, Kept, Admitted),
        ( shown(_, _, _) -> format("accept(N) adds one to the grammar.~n") ; true )
    ).

% The published procedure has no use for brackets.
failing_part(G, Method, Words-Phrases, Part) :-
    (   Method == gramend,
        Phrases \== []
    ->  unmet_marks(G, Words, Phrases, Unmet),
        member(_-Part, Unmet)
    ;   grammar_parser(G, Parser),
        fails(Parser, Words),
        Part = Words
    ).

fails(Parser, Words) :-
    parse_words(Parser, Words, 0, Count, _),
    ( Count == 0 -> true ; Count = unknown(_) ).

show_repairs(_, _, [], _, _) :-
    !.
show_repairs(G, Method, Failing, Meanings, Barred) :-
    syntax_view(G, View),
    hypotheses_shown(Most),
    findall(Text-Count,
            limit(Most,
                  distinct(Text, hypothesis_text(Method, View, Failing, Barred, Text, Count))),
            Plain),
    with_meanings(G, Meanings, Plain, Best),
    length(Failing, Total),
    forall(member(noted(Text, Count, Notes), Best),
           (   covered_rules(G, subsumes, Text, Ids),
               ( Total > 1 -> format(string(Share), "  (~d of ~d)", [Count, Total]) ; Share = "" ),
               show(G, Text, Ids, Share),
               forall(member(Note, Notes), format("     ~w~n", [Note]))
           )),
    ( Best == [] -> format("No single rule would complete any of these sentences.~n") ; true ).

show_tightenings(_, _, []) :-
    !.
show_tightenings(G, Good, Bad) :-
    tightenings(G, Good, Bad, Best),
    findall(Rival, ( member(tightening(_, _, _, Own), Best), member(Rival, Own) ), Rivals),
    append(Best, Rivals, All),
    length(Bad, Total),
    forall(( member(tightening(Changed, Numbers, _, _), All), tightening_texts(G, Changed, Texts) ),
           (   atomic_list_concat(Texts, '\n', Text),
               pairs_keys(Changed, Ids),
               length(Numbers, Count),
               format(string(Share), "  (shuts out ~d of ~d)", [Count, Total]),
               show(G, Text, Ids, Share)
           )),
    ( All == [] -> format("No constraint on a rule's features shuts out a starred one.~n") ; true ).

% Replaced rules are kept as texts: a DCG's numbers move when it meets new words.
show(G, Text, Replaced, Share) :-
    aggregate_all(count, shown(_, _, _), Earlier),
    Number is Earlier + 1,
    findall(Old, ( member(Id, Replaced), revised_text(G, Id, _, Old) ), Olds),
    assertz(shown(Number, Text, Olds)),
    format("~t~d~3|  ~w~w~n", [Number, Text, Share]),
    forall(member(Old, Olds), format("     was: ~w~n", [Old])).

hypothesis_text(Method, G, Sentences, Barred, Text, Count) :-
    hypothesis(Method, G, Sentences, [Mother|Daughters], Count),
    \+ ( member(Words, Barred), parses_with(G, [Mother-Daughters], Words) ),
    rule_text(G, Mother, Daughters, Text).

hypothesis(gramend, G, Sentences, Rule, Count) :-
    current_prolog_flag(cpu_count, Jobs),
    suggested_repairs(G, Jobs, Sentences, Suggestions),
    member(suggestion(Rule, Count), Suggestions).
hypothesis(paper, G, Sentences, Rule, Count) :-
    new_model(G, [], [], Model),
    most_paper_hypotheses(Most),
    aggregate_all(sum(Own),
                  ( member(Words, Sentences), paper_hypothesis_count(Model, Words, Own) ),
                  Total),
    (   Total > Most
    ->  refuse("the paper's method gives ~D rules here, and the toplevel stops at ~D",
               [Total, Most])
    ;   true
    ),
    findall(Number-Words, nth1(Number, Sentences, Words), Numbered),
    maplist(sentence_candidates(Model, Most), Numbered, Lists),
    append(Lists, Candidates),
    merge_candidates(Candidates, Merged),
    ranked_candidates(Model, Merged, Ranked),
    member(_-candidate(Rule, Numbers), Ranked),
    length(Numbers, Count).

%!  shown_hypothesis(+Number, -Text, -Replaced:list) is det.
%
%   Text had Number in the last list, and takes the place of the rules with the texts Replaced.

shown_hypothesis(Number, Text, Replaced) :-
    (   shown(Number, Found, Olds)
    ->  Text-Replaced = Found-Olds
    ;   refuse("the last hypothesise/1 showed no number ~w", [Number])
    ).
