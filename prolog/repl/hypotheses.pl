:- module(hypotheses, [show_hypotheses/3, shown_hypothesis/2]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../diagnose/suggest', [suggested_repairs/4]).
:- use_module('../grammar/faults', [refuse/2]).
:- use_module('../grammar/text', [rule_text/4]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/paper',
              [merge_candidates/2, paper_hypothesis_count/3, ranked_candidates/3,
               sentence_candidates/4]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/parsing', [parse_words/5]).

/** <module> Numbered hypotheses, for the toplevel to choose from
*/

:- dynamic shown/2.

hypotheses_shown(10).
most_paper_hypotheses(300_000).

%!  show_hypotheses(+G, +Method, +Sentences) is det.
%
%   Print the best repairs for those of Sentences that fail. Method is `gramend`
%   or `paper`.

show_hypotheses(G, Method, Sentences) :-
    grammar_parser(G, Parser),
    include(fails(Parser), Sentences, Failing),
    retractall(shown(_, _)),
    (   Failing == []
    ->  format("There is nothing to mend: no sentence fails.~n")
    ;   hypotheses_shown(Most),
        findall(Text-Count,
                limit(Most, distinct(Text, hypothesis_text(Method, G, Failing, Text, Count))),
                Best),
        length(Failing, Total),
        forall(nth1(Number, Best, Hypothesis), show(Number, Total, Hypothesis)),
        (   Best == []
        ->  format("No single rule would complete any of these sentences.~n")
        ;   format("accept(N) adds one to the grammar.~n")
        )
    ).

fails(Parser, Words) :-
    parse_words(Parser, Words, 0, Count, _),
    ( Count == 0 -> true ; Count = unknown(_) ).

show(Number, Total, Text-Count) :-
    assertz(shown(Number, Text)),
    ( Total > 1 -> format(string(Share), "  (~d of ~d)", [Count, Total]) ; Share = "" ),
    format("~t~d~3|  ~w~w~n", [Number, Text, Share]).

hypothesis_text(Method, G, Sentences, Text, Count) :-
    hypothesis(Method, G, Sentences, [Mother|Daughters], Count),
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

%!  shown_hypothesis(+Number, -Text) is det.
%
%   Text had Number in the last list.

shown_hypothesis(Number, Text) :-
    (   shown(Number, Found)
    ->  Text = Found
    ;   refuse("the last hypothesise/1 showed no number ~w", [Number])
    ).
