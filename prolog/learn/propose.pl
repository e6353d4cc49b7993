:- module(propose,
          [ propose_rules/5,
            propose_entries/4
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module(entries).
:- use_module(lattice).
:- use_module(repairs).
:- use_module(skeletons).

/** <module> From failing sentences to proposals

Skeletons are ranked without their features, and the best are fitted roughly.
revise.pl fits them with care. repairs.pl says what a proposal is.
*/

%!  propose_rules(+Model, +Jobs, +Sentences, +Causes, -Result) is det.
%
%   Result is `Baselines-Proposals`, best first. Causes is as for sentence_gain/4.

propose_rules(Model, Jobs, Sentences, Causes, Baselines-Proposals) :-
    parallel_maplist(Jobs, sentence_lattice(Model), Sentences, Lattices),
    rank_skeletons(Model, Jobs, Lattices, Causes, Baselines, Skeletons),
    pairs_keys_values(Evidence, Lattices, Baselines),
    parallel_maplist(Jobs, skeleton_proposals(Model, Causes-Evidence, rough), Skeletons, Found),
    append(Found, All),
    best_first(All, Proposals).

%!  propose_entries(+Model, +Word, +Sentences, -Proposals) is det.
%
%   Proposals are entries for a Word that Sentences have in common, best first.

propose_entries(Model, Word, Sentences, Proposals) :-
    maplist(word_lattice(Model), Sentences, Lattices),
    maplist(word_needs(Word), Lattices, Needs),
    findall(Lattice-Baseline,
            (   pairs_keys_values(Pairs, Lattices, Needs),
                member(Lattice-Own, Pairs),
                (   msort(Own, [Least-_|_])
                ->  Baseline is Least + 1500    % nothing else can explain a new word
                ;   Baseline = 0
                )
            ),
            Evidence),
    findall(Label, (member(Own, Needs), member(_-Label, Own)), Labels0),
    sort(Labels0, Labels),
    word_classes(Model, Word, _, Classes),
    findall(Label,
            (member(_-Id, Classes), category(Id, Category), functor(Category, Label, _)),
            Lexical),
    findall(Proposal,
            (   member(Label, Labels),
                memberchk(Label, Lexical),
                skeleton_proposals(Model, one-Evidence, rough, Label-[[Word]], Found),
                member(Proposal, Found)
            ),
            All),
    best_first(All, Proposals).

word_needs(Word, Lattice, Needs) :-
    lattice_words(Lattice, Words),
    lattice_labels(Lattice, need, Spans),
    findall(Cost-Label,
            (   nth0(From, Words, Word),
                To is From + 1,
                member(span(From, To, Label, Cost), Spans)
            ),
            Needs).
