:- module(propose,
          [ propose_rules/4,
            propose_rules/5,
            propose_entries/4,
            refit_rule/4,
            narrowed_rules/6
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3, nth1/3, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module('../parse/parser_tables', [known_word/2]).
:- use_module(entries).
:- use_module(fit).
:- use_module(hollow).
:- use_module(instances).
:- use_module(lattice).
:- use_module(metagrammar, [permitted_rule/3]).
:- use_module(model).
:- use_module(paths).
:- use_module(ranked).
:- use_module(relax).
:- use_module(skeleton_price).
:- use_module(skeleton_prior).
:- use_module(skeletons).
:- use_module(tighten).
:- use_module(tuning).

/** <module> From failing sentences to fitted repairs

    proposal(Score, Kind, Rule, Price, Gains)

Kind is `rule`, `entry` or `relaxation(RuleId)`, and Rule is `[Mother|Daughters]`.
Price is the cost of stating it. Gains has `Number-Gain` for each sentence that
one use of it explains: the cost saved over leaving the sentence unexplained.
Score is the gains less the price.
*/

cases_per_fit(48).

%!  propose_rules(+Model, +Jobs, +Sentences, -Result) is det.
%!  propose_rules(+Model, +Jobs, +Sentences, +Against, -Result) is det.
%
%   Result is `Baselines-Proposals`, best first. Against is `Toll-Gibberish`,
%   see rank_skeletons/6.

propose_rules(Model, Jobs, Sentences, Result) :-
    propose_rules(Model, Jobs, Sentences, 0-[], Result).

propose_rules(Model, Jobs, Sentences, Toll-Gibberish, Baselines-Proposals) :-
    parallel_maplist(Jobs, sentence_lattice(Model), Gibberish, Unwanted),
    parallel_maplist(Jobs, sentence_lattice(Model), Sentences, Lattices),
    rank_skeletons(Model, Jobs, Lattices, Toll-Unwanted, Baselines, Ranked),
    pairs_keys_values(Evidence, Lattices, Baselines),
    pairs_values(Ranked, Skeletons),
    parallel_maplist(Jobs, skeleton_proposals(Model, Evidence, [fitting(1, 0.7, -0.9)]), Skeletons, Rough0),
    append(Rough0, Rough1),
    sort(0, @>=, Rough1, Rough),
    tuned(refitted, Refitted),
    findall(Skeleton,
            (   member(proposal(_, rule, [Mother|Daughters], _, _), Rough),
                once(( member(Category, [Mother|Daughters]), has_features(Category) )),
                rule_skeleton(Mother, Daughters, Skeleton)
            ),
            Featured),
    first(Refitted, Featured, Finalists),
    parallel_maplist(Jobs, skeleton_proposals(Model, Evidence, [fitting(3, 0.7, -0.9), fitting(2, 0.25, -2.2)]), Finalists, Fine),
    findall(Proposal,
            (   member(Proposal, Rough),
                Proposal = proposal(_, _, [Mother|Daughters], _, _),
                rule_skeleton(Mother, Daughters, Skeleton),
                \+ memberchk(Skeleton, Finalists)
            ),
            Others),
    append([Others|Fine], All),
    best_first(All, Proposals).

best_first(All, Proposals) :-
    findall(Cost-Hash-Proposal,
            (   member(Proposal, All),
                arg(1, Proposal, Score),
                Cost is -Score,
                variant_sha1(Proposal, Hash)
            ),
            Pairs0),
    keysort(Pairs0, Pairs),
    pairs_values(Pairs, Proposals).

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
    skeleton_proposals(Model, Evidence, [fitting(3, 0.7, -0.9), fitting(2, 0.25, -2.2)], Skeleton, Proposals).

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
    findall(Lattice-100000, member(Lattice, Lattices), AtAnyCost),
    maplist(rule_cases(Skeleton, Rule0), [Evidence, AtAnyCost], [Good, Bad]),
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

rule_cases(Skeleton, Rule, Evidence, Explained) :-
    skeleton_cases(Evidence, Skeleton, Cases),
    explained_cases(Rule, Cases, Explained).

evidence(Model-Words, Lattice-Baseline) :-
    sentence_lattice(Model, Words, Lattice),
    lattice_baseline(Model, Lattice, Baseline).

skeleton_proposals(Model, Evidence, Fittings, Skeleton, Proposals) :-
    skeleton_cases(Evidence, Skeleton, Cases),
    model_grammar(Model, Grammar),
    findall(Proposal,
            (   Cases \== [],
                member(Fitting, Fittings),
                repair(Model, Evidence, Cases, Fitting, Skeleton, Proposal),
                Proposal = proposal(_, _, [Mother|Daughters], _, _),
                permitted_rule(Grammar, Mother, Daughters)
            ),
            Proposals).

repair(Model, Evidence, Cases, _, Label-[[Word]], Proposal) :-
    copied_entry(Model, Evidence, Cases, Label, Word, Proposal).
repair(Model, Evidence, Cases, Fitting, Skeleton, Proposal) :-
    \+ ( Skeleton = Label-[[Word]], word_classes(Model, Word, Label, [_-Label]) ),
    pairs_keys_values(Evidence, Lattices, _),
    cases_per_fit(Most),
    first(Most, Cases, Sample),
    fit_skeleton(Model, Lattices, Sample, Fitting, Skeleton, Rule-Features),
    skeleton_price(Model, Skeleton, Prior),
    (   Skeleton = _-[[_]]
    ->  Kind = entry,
        Oddity = 400
    ;   Kind = rule,
        hollow_price(Model, Lattices, Rule, Sample, Oddity)
    ),
    Price is Prior + Features + Oddity,
    proposal(Model, Evidence, Cases, Kind, Rule, Price, Fitted),
    (   Proposal = Fitted
    ;   Fitting = fitting(3, _, _),
        relaxation(Model, Evidence, Cases, Prior, Fitted, Proposal)
    ).

copied_entry(Model, Evidence, Cases, Label, Word, Best) :-
    word_classes(Model, Word, Label, Classes),
    spelling_price(Model, Word, Spelling),
    findall(Proposal,
            (   member(Cost-Id, Classes),
                category(Id, Category),
                Price is Cost + Spelling,
                proposal(Model, Evidence, Cases, entry, [Category, [Word]], Price, Proposal)
            ),
            Proposals),
    best_first(Proposals, [Best|_]).

spelling_price(Model, Word, Price) :-
    skeleton_statistics(Model, Statistics),
    word_cost(Statistics, Word, Cost),
    model_parser(Model, Parser),
    (   known_word(Parser, Word)
    ->  Price is Cost + 100
    ;   Price is Cost - 200
    ).

% The best way to explain the same sentences by opening one value of a like rule.
relaxation(Model, Evidence, Cases, Prior, Fitted, Best) :-
    Fitted = proposal(_, _, Rule, _, Gains),
    Rule = [Mother|Daughters],
    rule_skeleton(Mother, Daughters, Skeleton),
    nearest_rules(Model, Rule, Ids),
    first(3, Ids, Nearest),
    model_grammar(Model, Grammar),
    findall(Case, (member(Number-_, Gains), Case = case(Number, _, _, _, _), memberchk(Case, Cases)), Own),
    findall(Proposal,
            (   member(Id, Nearest),
                model_rule(Model, Id, OldMother, OldDaughters),
                rule_skeleton(OldMother, OldDaughters, Skeleton),
                relaxed_rule(Grammar, [OldMother|OldDaughters], Relaxed, Depth),
                forall(member(Case, Own), refit_case(Relaxed, Case, _)),
                Price is Prior + 200 - Depth,
                proposal(Model, Evidence, Cases, relaxation(Id), Relaxed, Price, Proposal)
            ),
            Proposals),
    best_first(Proposals, [Best|_]).

proposal(Model, Evidence, Cases, Kind, Rule, Price, proposal(Score, Kind, Rule, Price, Gains)) :-
    explained_cases(Rule, Cases, Explained),
    Rule = [_|Daughters],
    maplist(narrowing(Model), Daughters, Savings),
    sum_list(Savings, Saving),
    findall(Number-Gain,
            (   member(case(Number, _, Cost, _, _), Explained),
                nth1(Number, Evidence, _-Baseline),
                Narrowed is Cost - Saving,
                sentence_gain(Baseline, Narrowed, Gain),
                Gain > 0
            ),
            Gains),
    Gains \== [],
    pairs_values(Gains, Amounts),
    sum_list(Amounts, Total),
    Score is Total - Price.

% A slot that takes fewer rules makes each of them likelier.
narrowing(_, [_], 0) :-
    !.
narrowing(Model, Daughter, Saving) :-
    functor(Daughter, Label, _),
    label_cost(Model, Label, Open),
    slot_cost(Model, Daughter, Narrow),
    Saving is Open - Narrow.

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
                ->  Baseline is Least + 1500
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
                skeleton_proposals(Model, Evidence, [fitting(1, 0.7, -0.9)], Label-[[Word]], Found),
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
