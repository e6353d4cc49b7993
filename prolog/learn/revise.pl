:- module(revise,
          [ refit_rule/4,
            narrowed_rules/6
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module(instances).
:- use_module(lattice).
:- use_module(metagrammar, [permitted_rule/3]).
:- use_module(model).
:- use_module(repairs).
:- use_module(skeleton_prior).
:- use_module(skeletons).
:- use_module(tighten).

/** <module> Making a proposed rule wider or narrower, after a re-parse
*/

%!  refit_rule(+Sources:list(pair), +Jobs, +Rule, -Proposals) is det.
%
%   Fit Rule's skeleton again. Sources are `Model-Sentences`: first the grammar
%   and the sentences that Rule explains, then the grammar with Rule and the
%   sentences that still fail, which may need it twice.

refit_rule(Sources, Jobs, [Mother|Daughters], Proposals) :-
    findall(Source-Words, (member(Source-Sentences, Sources), member(Words, Sentences)), Pairs),
    parallel_maplist(Jobs, evidence, Pairs, Evidence),
    Sources = [Model-_|_],
    rule_skeleton(Mother, Daughters, Skeleton),
    skeleton_proposals(Model, Evidence, [lenient, strict], Skeleton, Proposals).

%!  narrowed_rules(+Model, +Jobs, +Sentences, +Against, +Rule0, -Proposals) is det.
%
%   Proposals are Rule0 with more constraints, still explaining Sentences.
%   Against is `forbidden-Sentences`, all of which must go, or `Weight-Sentences`
%   for near misses. See tighten.pl.

narrowed_rules(Model, Jobs, Sentences, Weight-Unwanted, Rule0, Proposals) :-
    Rule0 = [Mother0|Daughters0],
    rule_skeleton(Mother0, Daughters0, Skeleton),
    findall(Model-Words, member(Words, Sentences), Pairs),
    parallel_maplist(Jobs, evidence, Pairs, Evidence),
    parallel_maplist(Jobs, sentence_lattice(Model), Unwanted, Lattices),
    skeleton_cases(Evidence, Skeleton, Wanted),
    unwanted_cases(Lattices, Skeleton, Others),
    maplist(explained_cases(Rule0), [Wanted, Others], [Good, Bad]),
    spare_constraints(Model, Rule0, Good, Constraints),
    model_grammar(Model, Grammar),
    findall(Proposal,
            (   (   Weight == forbidden
                ->  tighten_rule(Grammar, Constraints, Good, Bad, Rule0, Rule)
                ;   sharper_rules(Grammar, Constraints, Good, Bad, Weight, Rule0, Rules),
                    member(Rule, Rules)
                ),
                Rule = [Mother|Daughters],
                permitted_rule(Grammar, Mother, Daughters),
                proposal(Model, Evidence, Good, rule, Rule, 0, Proposal)
            ),
            Proposals).

evidence(Model-Words, Lattice-Baseline) :-
    sentence_lattice(Model, Words, Lattice),
    lattice_baseline(Model, Lattice, Baseline).
