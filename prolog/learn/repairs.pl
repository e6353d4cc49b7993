:- module(repairs,
          [ skeleton_proposals/5,
            proposal/7,
            best_first/2
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/parser_tables', [known_word/2]).
:- use_module(entries).
:- use_module(fit).
:- use_module(hollow).
:- use_module(instances).
:- use_module(metagrammar, [permitted_rule/3]).
:- use_module(model).
:- use_module(paths, [has_features/1]).
:- use_module(ranked).
:- use_module(relax).
:- use_module(skeleton_price).
:- use_module(skeleton_prior).
:- use_module(skeletons).

/** <module> The repairs that one skeleton allows

    proposal(Score, Kind, Rule, Price, Gains)

Kind is `rule`, `entry` or `relaxation(RuleId)`, and Rule is `[Mother|Daughters]`.
Price is the cost of stating it. Gains has `Number-Gain` for each sentence that
one use of it explains. Score is the gains less the price.
*/

cases_per_fit(48).

%!  skeleton_proposals(+Model, +Evidence, +Manner, +Skeleton, -Proposals) is det.
%
%   Evidence is `Causes-Sentences`, where each sentence is `Lattice-Baseline` and
%   Causes is as for sentence_gain/4. Manner is as for fit_skeleton/6.

skeleton_proposals(Model, Evidence, Manner, Skeleton, Proposals) :-
    Evidence = _-Sentences,
    skeleton_cases(Sentences, Skeleton, Cases),
    model_grammar(Model, Grammar),
    findall(Proposal,
            (   Cases \== [],
                repair(Model, Evidence, Cases, Manner, Skeleton, Proposal),
                Proposal = proposal(_, _, [Mother|Daughters], _, _),
                permitted_rule(Grammar, Mother, Daughters)
            ),
            Proposals).

repair(Model, Evidence, Cases, _, Label-[[Word]], Proposal) :-
    copied_entry(Model, Evidence, Cases, Label, Word, Proposal).
repair(Model, Evidence, Cases, Manner, Skeleton, Proposal) :-
    % An entry without features has been copied already.
    \+ ( Skeleton = Label-[[Word]], word_classes(Model, Word, Label, [_-Label]) ),
    Evidence = _-Sentences,
    pairs_keys_values(Sentences, Lattices, _),
    cases_per_fit(Most),
    first(Most, Cases, Sample),
    fitted(Model, Lattices, Sample, Manner, Skeleton, Rule-Features),
    skeleton_price(Model, Skeleton, Prior),
    (   Skeleton = _-[[_]]
    ->  Kind = entry,
        Oddity = 400                    % a category that no word has yet
    ;   Kind = rule,
        hollow_price(Model, Lattices, Rule, Sample, Oddity)
    ),
    Price is Prior + Features + Oddity,
    proposal(Model, Evidence, Cases, Kind, Rule, Price, Fitted),
    (   Proposal = Fitted
    ;   Manner == lenient,
        relaxation(Model, Evidence, Cases, Prior, Fitted, Proposal)
    ).

% A fit commits itself early to one reading of an ambiguous phrase, so the others get a turn.
fitted(Model, Lattices, Cases, rival, Skeleton, Fit) :-
    !,
    fit_skeleton(Model, Lattices, Cases, rough, Skeleton, Rule-_),
    explained_cases(Rule, Cases, Explained),
    nth0(Position, Rule, Category),
    has_features(Category),
    other_readings(Rule, Position, Cases, Others),
    length(Explained, Before),
    length(Others, After),
    After * 5 >= Before * 4,
    fit_skeleton(Model, Lattices, Others, rival, Skeleton, Fit).
fitted(Model, Lattices, Cases, Manner, Skeleton, Fit) :-
    fit_skeleton(Model, Lattices, Cases, Manner, Skeleton, Fit).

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
    findall(Case,
            (member(Number-_, Gains), Case = case(Number, _, _, _, _), memberchk(Case, Cases)),
            Own),
    findall(Proposal,
            (   member(Id, Nearest),
                model_rule(Model, Id, OldMother, OldDaughters),
                rule_skeleton(OldMother, OldDaughters, Skeleton),
                relaxed_rule(Grammar, [OldMother|OldDaughters], Relaxed, Depth),
                forall(member(Case, Own), refit_case(Relaxed, Case, _)),
                Price is Prior + 200 - Depth,   % of two that serve, the inner opens less
                proposal(Model, Evidence, Cases, relaxation(Id), Relaxed, Price, Proposal)
            ),
            Proposals),
    best_first(Proposals, [Best|_]).

%!  proposal(+Model, +Evidence, +Cases, +Kind, +Rule, +Price, -Proposal) is semidet.
%
%   Fails if Rule explains no case.

proposal(Model, Causes-Sentences, Cases, Kind, Rule, Price,
         proposal(Score, Kind, Rule, Price, Gains)) :-
    explained_cases(Rule, Cases, Explained),
    Rule = [_|Daughters],
    maplist(narrowing(Model), Daughters, Savings),
    sum_list(Savings, Saving),
    findall(Number-Gain,
            (   member(case(Number, _, Cost, _, _), Explained),
                nth1(Number, Sentences, _-Baseline),
                Narrowed is Cost - Saving,
                sentence_gain(Causes, Baseline, Narrowed, Gain)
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

%!  best_first(+Proposals0, -Proposals) is det.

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
