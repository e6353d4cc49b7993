:- module(propose,
          [ propose_rules/4,
            propose_rules/5,
            propose_entries/4
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module(entries).
:- use_module(instances).
:- use_module(lattice).
:- use_module(paths).
:- use_module(ranked).
:- use_module(repairs).
:- use_module(skeleton_prior).
:- use_module(skeletons).

/** <module> From failing sentences to proposals

Skeletons are ranked without their features, the best are fitted roughly, and
the best of those with care. repairs.pl says what a proposal is.
*/

fitted_with_care(6).

%!  propose_rules(+Model, +Jobs, +Sentences, -Result) is det.
%!  propose_rules(+Model, +Jobs, +Sentences, +Against, -Result) is det.
%
%   Result is `Baselines-Proposals`, best first. Against is `Toll-Slips`,
%   see rank_skeletons/6.

propose_rules(Model, Jobs, Sentences, Result) :-
    propose_rules(Model, Jobs, Sentences, 0-[], Result).

propose_rules(Model, Jobs, Sentences, Toll-Slips, Baselines-Proposals) :-
    parallel_maplist(Jobs, sentence_lattice(Model), Slips, Unwanted),
    parallel_maplist(Jobs, sentence_lattice(Model), Sentences, Lattices),
    Against = Toll-Unwanted,
    rank_skeletons(Model, Jobs, Lattices, Against, Baselines, Ranked),
    pairs_keys_values(Evidence, Lattices, Baselines),
    pairs_values(Ranked, Skeletons),
    parallel_maplist(Jobs, tolled_proposals(Model, Evidence, Against, [rough]), Skeletons, Rough0),
    append(Rough0, Rough1),
    best_first(Rough1, Rough),
    fitted_with_care(Refitted),
    findall(Skeleton,
            (   member(proposal(_, rule, [Mother|Daughters], _, _), Rough),
                once(( member(Category, [Mother|Daughters]), has_features(Category) )),
                rule_skeleton(Mother, Daughters, Skeleton)
            ),
            Featured),
    first(Refitted, Featured, Finalists),
    parallel_maplist(Jobs, tolled_proposals(Model, Evidence, Against, [lenient, strict]),
                     Finalists, Fine),
    findall(Proposal,
            (   member(Proposal, Rough),
                Proposal = proposal(_, _, [Mother|Daughters], _, _),
                rule_skeleton(Mother, Daughters, Skeleton),
                \+ memberchk(Skeleton, Finalists)
            ),
            Others),
    append([Others|Fine], All),
    best_first(All, Proposals).

tolled_proposals(Model, Evidence, Against, Manners, Skeleton, Proposals) :-
    skeleton_proposals(Model, Evidence, Manners, Skeleton, Free),
    Against = _-Unwanted,
    unwanted_cases(Unwanted, Skeleton, Cases),
    maplist(add_toll(Against, Cases), Free, Proposals).

add_toll(Against, Cases, proposal(Score0, Kind, Rule, Price0, Gains),
         proposal(Score, Kind, Rule, Price, Gains)) :-
    explained_cases(Rule, Cases, Leaked),
    length(Leaked, Leaks),
    leak_toll(Against, Leaks, Toll),
    Score is Score0 - Toll,
    Price is Price0 + Toll.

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
                skeleton_proposals(Model, Evidence, [rough], Label-[[Word]], Found),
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
