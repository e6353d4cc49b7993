:- module(paper_requests, []).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, member/2, sum_list/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../grammar/text', [rule_text/4]).
:- use_module('../learn/metagrammar', [with_constraints/2, xbar_faults/3]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/paper',
              [ merge_candidates/2, paper_hypothesis_count/3, ranked_candidates/3,
                sentence_candidates/4
              ]).
:- use_module('../parse/parallel', [parallel_maplist/4]).

/** <module> The first pass of `--method paper`, a batch of sentences at a time

Candidates stay here, under the name of their run, until the best are asked for.
*/

:- dynamic gathered/2.
:- public request/3.

request(count, Arguments, Count) :-
    arguments_model(Arguments, _, Model),
    maplist(words, Arguments.sentences, Sentences),
    parallel_maplist(Arguments.jobs, paper_hypothesis_count(Model), Sentences, Counts),
    sum_list(Counts, Count).
request(gather, Arguments, Count) :-
    arguments_model(Arguments, _, Model),
    foldl(numbered, Arguments.sentences, Sentences, Arguments.first, _),
    _{constraints:File, jobs:Jobs, most:Most} :< Arguments,
    with_constraints(File,
                     parallel_maplist(Jobs, sentence_candidates(Model, Most), Sentences, Lists)),
    ( retract(gathered(Arguments.run, Earlier)) -> true ; Earlier = [] ),
    append([Earlier|Lists], Candidates),
    merge_candidates(Candidates, Merged),
    assertz(gathered(Arguments.run, Merged)),
    length(Merged, Count).
request(best, Arguments, Replies) :-
    arguments_model(Arguments, G, Model),
    ( gathered(Arguments.run, Candidates) -> true ; Candidates = [] ),
    with_constraints(Arguments.constraints, ranked_candidates(Model, Candidates, Ranked)),
    Count = Arguments.count,
    findall(Reply,
            limit(Count, ( member(Candidate, Ranked), candidate_reply(G, Candidate, Reply) )),
            Replies).
request(forget, Arguments, true) :-
    retractall(gathered(Arguments.run, _)).

arguments_model(Arguments, G, Model) :-
    atom_string(G, Arguments.grammar),
    new_model(G, [], [], Model).

words(Strings, Words) :-
    maplist(atom_string, Words, Strings).

numbered(Strings, Number-Words, Number, Next) :-
    words(Strings, Words),
    Next is Number + 1.

% A generalisation that the notation cannot write is passed over.
candidate_reply(G, (Skeleton/_)-candidate([Mother|Daughters], Sentences), Reply) :-
    catch(rule_text(G, Mother, Daughters, Text), gramend_error(_), fail),
    Skeleton = Label-Labels,
    maplist(atom_string, [Label|Labels], Names),
    xbar_faults(G, Skeleton, Faults),
    Reply = _{text: Text, labels: Names, xbar_faults: Faults, sentences: Sentences}.
