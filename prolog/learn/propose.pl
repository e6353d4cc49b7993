:- module(propose,
          [ propose_rules/5,
            propose_local_rules/5,
            refitted_rules/5,
            propose_entries/4
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module('fast/lattice',
              [fragment_lattice/3, lattice_labels/3, lattice_words/2, sentence_lattice/3,
               word_lattice/3]).
:- use_module('fast/skeletons', [chosen_skeletons/5, lattice_baseline/3]).
:- use_module('prior/entries', [has_words/2]).
:- use_module('prior/skeleton_prior', [rule_skeleton/3]).
:- use_module(ranked, [first/3]).
:- use_module(repairs, [best_first/2, skeleton_proposals/5]).
:- use_module(settings, [weight/2]).

/** <module> From failing sentences to candidate repairs

Skeletons are chosen without their features, and then fitted. repairs.pl says
what a proposal is. `learn`, `explain` and the toplevel all start from here.
*/

%!  propose_rules(+Model, +Jobs, +Sentences, +Count, -Proposals) is det.
%
%   Proposals are rough fits of Count skeletons, best first.

propose_rules(Model, Jobs, Sentences, Count, Proposals) :-
    proposals(sentence_lattice, Model, Jobs, Sentences, Count, Proposals).

%!  propose_local_rules(+Model, +Jobs, +Sentences, +Count, -Proposals) is det.
%
%   The same, for rules that join up fragments and need not complete a sentence.

propose_local_rules(Model, Jobs, Sentences, Count, Proposals) :-
    proposals(fragment_lattice, Model, Jobs, Sentences, Count, Proposals).

evidence(Kind, Model, Words, Lattice-Baseline) :-
    call(Kind, Model, Words, Lattice),
    lattice_baseline(Model, Lattice, Baseline).

proposals(Kind, Model, Jobs, Sentences, Count, Proposals) :-
    parallel_maplist(Jobs, evidence(Kind, Model), Sentences, Evidence),
    chosen_skeletons(Model, Jobs, Evidence, Count, Skeletons),
    parallel_maplist(Jobs, skeleton_proposals(Model, Evidence, rough), Skeletons, Found),
    append(Found, All),
    best_first(All, Proposals).

%!  refitted_rules(+Model, +Jobs, +Sentences, +Rough:list(pair), -Proposals) is det.
%
%   Fit the skeleton of each Rough rule to Sentences, in every manner.

refitted_rules(Model, Jobs, Sentences, Rough, Proposals) :-
    parallel_maplist(Jobs, evidence(sentence_lattice, Model), Sentences, Evidence),
    findall(Manner-Skeleton,
            (   member(Manner, [rival, lenient, strict, faithful, usual]),
                member(Mother-Daughters, Rough),
                rule_skeleton(Mother, Daughters, Skeleton)
            ),
            Fits),
    parallel_maplist(Jobs, fit_in_manner(Model, Evidence), Fits, Found),
    append(Found, Proposals).

fit_in_manner(Model, Evidence, Manner-Skeleton, Proposals) :-
    skeleton_proposals(Model, Evidence, Manner, Skeleton, Proposals).

%!  propose_entries(+Model, +Word, +Sentences, -Proposals) is det.
%
%   Proposals are the best entries for a Word that Sentences have in common.

propose_entries(Model, Word, Sentences, Proposals) :-
    maplist(word_lattice(Model), Sentences, Lattices),
    maplist(word_needs(Word), Lattices, Needs),
    findall(Lattice-Baseline,
            (   pairs_keys_values(Pairs, Lattices, Needs),
                member(Lattice-Own, Pairs),
                (   msort(Own, [Least-_|_])
                ->  weight(wrong, Price),   % nothing else can explain a new word
                    Baseline = baseline(Least, Price)
                ;   Baseline = baseline(0, 0)
                )
            ),
            Evidence),
    findall(Label, (member(Own, Needs), member(_-Label, Own)), Labels0),
    sort(Labels0, Labels),
    findall(Proposal,
            (   member(Label, Labels),
                has_words(Model, Label),
                skeleton_proposals(Model, Evidence, rough, Label-[[Word]], Found),
                member(Proposal, Found)
            ),
            All),
    best_first(All, Sorted),
    first(3, Sorted, Proposals).

word_needs(Word, Lattice, Needs) :-
    lattice_words(Lattice, Words),
    lattice_labels(Lattice, need, Spans),
    findall(Cost-Label,
            (   nth0(From, Words, Word),
                To is From + 1,
                member(span(From, To, Label, Cost), Spans)
            ),
            Needs).
