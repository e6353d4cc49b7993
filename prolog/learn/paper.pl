:- module(paper,
          [ paper_hypothesis_count/3,
            sentence_candidates/4,
            merge_candidates/2,
            ranked_candidates/3
          ]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/3]).
:- use_module(library(lists), [nth1/3]).
:- use_module(library(ordsets), [ord_union/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(generalise, [generalisation/3]).
:- use_module(hypothesise, [hypothesis_count/4, hypothesise/4, sentence_evidence/4]).
:- use_module(metagrammar,
              [conventional_rule/3, daughter_limit/2, permitted_rule/3, xbar_faults/3]).
:- use_module(model, [cached/4, model_grammar/2]).

/** <module> The first pass of Pulman and Cussens's procedure

Hypothesise on each failing sentence, keep what the meta-grammar allows, and
generalise the rules that share a skeleton. A candidate is

    Key-candidate(Rule, Sentences)

where Key is the skeleton with its choice of head, and Sentences is the ordered
set of the sentences that suggested it.
*/

published_daughter_limit(3).

% A sentence too costly to chart has no hypotheses.
conventional_hypothesis(Model, Words, (Skeleton/Choice)-Rule) :-
    evidence(Model, Words, Needs, Gots, Limit),
    hypothesise(Needs, Gots, Limit, Skeleton-Rule),
    model_grammar(Model, G),
    cached(Model, conventional(Skeleton),
           findall(Linked, conventional_rule(G, Skeleton, Linked), Choices), Choices),
    nth1(Choice, Choices, Pattern),
    unify_with_occurs_check(Rule, Pattern).

permitted(Model, [Mother|Daughters]) :-
    model_grammar(Model, G),
    permitted_rule(G, Mother, Daughters).

evidence(Model, Words, Needs, Gots, Limit) :-
    model_grammar(Model, G),
    ( daughter_limit(G, Limit) -> true ; published_daughter_limit(Limit) ),
    sentence_evidence(Model, Words, Needs, Gots).

%!  paper_hypothesis_count(+Model, +Words, -Count) is det.
%
%   How many rules Hypothesise gives before the meta-grammar has its say.

paper_hypothesis_count(Model, Words, Count) :-
    (   evidence(Model, Words, Needs, Gots, Limit)
    ->  hypothesis_count(Needs, Gots, Limit, Count)
    ;   Count = 0
    ).

%!  sentence_candidates(+Model, +Most, +Sentence:pair, -Candidates:list) is det.
%
%   Sentence is `Number-Words`. Each hypothesis is folded into its skeleton's
%   generalisation as it comes, so memory grows with the skeletons only. It
%   stops as soon as it has more than Most candidates.

sentence_candidates(Model, Most, Number-Words, Candidates) :-
    setup_call_cleanup(
        trie_new(Generals),
        (   ignore(( conventional_hypothesis(Model, Words, Hypothesis),
                     absorb(Model, Generals, Hypothesis),
                     trie_property(Generals, value_count(Count)),
                     Count > Most
                   )),
            findall(Key-candidate(Rule, [Number]), trie_gen(Generals, Key, Rule), Candidates)
        ),
        trie_destroy(Generals)).

absorb(Model, Generals, Key-Rule) :-
    ( trie_lookup(Generals, Key, General0) -> true ; General0 = none ),
    (   \+ subsumes_term(General0, Rule),
        permitted(Model, Rule)
    ->  ( General0 == none -> General = Rule ; generalisation(General0, Rule, General) ),
        ignore(trie_delete(Generals, Key, _)),
        trie_insert(Generals, Key, General)
    ;   true
    ).

%!  merge_candidates(+Candidates:list, -Merged:list) is det.
%
%   Merged has one candidate for each key: the least general generalisation.

merge_candidates(Candidates, Merged) :-
    keysort(Candidates, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(merge_group, Groups, Merged).

merge_group(Key-[First|Others], Key-Merged) :-
    foldl(merge_pair, Others, First, Merged).

merge_pair(candidate(Rule1, Sentences1), candidate(Rule2, Sentences2),
           candidate(Rule, Sentences)) :-
    ( subsumes_term(Rule2, Rule1) -> Rule = Rule2 ; generalisation(Rule2, Rule1, Rule) ),
    ord_union(Sentences1, Sentences2, Sentences).

%!  ranked_candidates(+Model, +Candidates:list, -Ranked:list) is det.
%
%   Ranked leaves out what has become useless by being generalised. It puts
%   first those that most sentences suggest, then X-bar rules, then short ones.

ranked_candidates(Model, Candidates, Ranked) :-
    convlist(ranked(Model), Candidates, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Ranked).

ranked(Model, Candidate, rank(Fewer, Faults, Size)-Candidate) :-
    Candidate = (Skeleton/_)-candidate(Rule, Sentences),
    permitted(Model, Rule),
    length(Sentences, Count),
    Fewer is -Count,
    model_grammar(Model, G),
    xbar_faults(G, Skeleton, Faults),
    length(Rule, Size).
