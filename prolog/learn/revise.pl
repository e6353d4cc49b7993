:- module(revise,
          [ careful_proposals/6,
            refit_rule/4,
            narrowed_rules/6
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module(instances).
:- use_module(lattice).
:- use_module(metagrammar, [permitted_rule/3]).
:- use_module(model).
:- use_module(repairs).
:- use_module(skeleton_prior).
:- use_module(skeletons).
:- use_module(tighten).
:- use_module(uses).

/** <module> Making a proposed rule wider or narrower, after a re-parse
*/

%!  careful_proposals(+Model, +Jobs, +Sentences, +Causes, +Rules, -Proposals) is det.
%
%   Fit the skeleton of each of Rules again, in every manner that suits Causes
%   (see sentence_gain/4).

careful_proposals(Model, Jobs, Sentences, Causes, Rules, Proposals) :-
    findall(Model-Words, member(Words, Sentences), Pairs),
    maplist(evidence, Pairs, Evidence),
    (   Causes == one
    ->  Further = []
    ;   Further = [wary]
    ),
    fit_in_manners(Model, Jobs, Evidence, [rival, lenient, strict, faithful|Further], Rules,
                   Proposals).

fit_in_manners(Model, Jobs, Evidence, Manners, Rules, Proposals) :-
    findall(Manner-Skeleton,
            (   member(Manner, Manners),
                member([Mother|Daughters], Rules),
                rule_skeleton(Mother, Daughters, Skeleton)
            ),
            Fits),
    parallel_maplist(Jobs, fit_in_manner(Model, Evidence), Fits, Found),
    append(Found, Proposals).

fit_in_manner(Model, Evidence, Manner-Skeleton, Proposals) :-
    skeleton_proposals(Model, one-Evidence, Manner, Skeleton, Proposals).

%!  refit_rule(+Sources:list(pair), +Jobs, +Rule, -Proposals) is det.
%
%   Fit Rule's skeleton again. Sources are `Model-Sentences`: first the grammar
%   and the sentences that Rule explains, then the grammar with Rule and the
%   sentences that still fail, which may need it twice.

refit_rule(Sources, Jobs, Rule, Proposals) :-
    findall(Source-Words, (member(Source-Sentences, Sources), member(Words, Sentences)), Pairs),
    parallel_maplist(Jobs, evidence, Pairs, Evidence),
    Sources = [Model-_|_],
    fit_in_manners(Model, Jobs, Evidence, [lenient, strict, faithful], [Rule], Proposals).

%!  narrowed_rules(+Model, +Sentences, +Against, +Widest, +Rule0, -Proposals) is det.
%
%   Proposals are Rule0 with more constraints, and no price. Sentences
%   are `Sample-Wanted`: those that it was fitted to, and all that it must keep.
%   Against is `forbidden-Unwanted`, all of which must go, or `Weight-Unwanted`
%   for near misses. See tighten.pl. The sentences are parsed with Widest, of
%   which Rule0 is a case, so that one parse serves every step.

narrowed_rules(Model, Sample-Wanted, Weight-Unwanted, Widest, Rule0, Proposals) :-
    Rule0 = [Mother0|Daughters0],
    rule_skeleton(Mother0, Daughters0, Skeleton),
    findall(Model-Words, member(Words, Sample), Pairs),
    maplist(evidence, Pairs, Evidence),
    skeleton_cases(Evidence, Skeleton, Placed),
    maplist(rule_cases(Model, Widest), [Wanted, Unwanted], Parsed),
    maplist(explained_cases(Rule0), [Placed|Parsed], [Likeliest, Good, Bad]),
    spare_constraints(Model, Rule0, Likeliest, Constraints),
    model_grammar(Model, Grammar),
    findall(Proposal,
            (   (   Weight == forbidden
                ->  tighten_rule(Grammar, Constraints, Good, Bad, Rule0, Rule)
                ;   sharper_rules(Grammar, Constraints, Good, Bad, Weight, Rule0, Rules),
                    member(Rule, Rules)
                ),
                Rule = [Mother|Daughters],
                permitted_rule(Grammar, Mother, Daughters),
                proposal(Model, one-Evidence, Likeliest, rule, Rule, 0, Proposal)
            ),
            Proposals).

evidence(Model-Words, Lattice-Baseline) :-
    sentence_lattice(Model, Words, Lattice),
    lattice_baseline(Model, Lattice, Baseline).
