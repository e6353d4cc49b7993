:- module(repairs,
          [ skeleton_proposals/5,
            edited_proposals/4,
            best_first/2
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2, transpose_pairs/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../parse/parser_tables', [known_word/2]).
:- use_module('fast/instances',
              [explained_cases/3, only_reading/4, other_readings/4, refit_case/3,
               skeleton_cases/3]).
:- use_module('fast/skeletons', [sentence_gain/3, soundness/2]).
:- use_module('fit/fit', [edited_rule/3, fit_skeleton/6]).
:- use_module('fit/paths', [has_features/1]).
:- use_module('fit/relax', [nearest_rules/3, relaxed_rule/4]).
:- use_module(metagrammar, [permitted_rule/3]).
:- use_module(model, [label_cost/3, model_grammar/2, model_parser/2, model_rule/4, slot_cost/3]).
:- use_module('prior/analogy', [rewords_rule/2]).
:- use_module('prior/empty_daughters', [empty_daughter_price/5]).
:- use_module('prior/entries', [synonym_classes/3, word_classes/4]).
:- use_module('prior/orphans', [is_orphan/2]).
:- use_module('prior/roles', [grammar_roles/2]).
:- use_module('prior/rule_faults', [rule_faults/3]).
:- use_module('prior/skeleton_price', [familiar_skeleton/2, skeleton_price/3]).
:- use_module('prior/skeleton_prior', [rule_skeleton/3, skeleton_statistics/2, word_cost/3]).
:- use_module('prior/structure', [structure_cost/3]).
:- use_module(ranked, [first/3, summed/2]).
:- use_module(settings, [budget/2, weight/2]).

/** <module> The repairs that one skeleton allows

A proposal is a dict:

  - `rule` is `[Mother|Daughters]`, and `price` the cost of stating it;
  - `count` is the number of sentences that one use of it explains, and `strain`
    how much dearer it leaves their trees, on average, than their best repair would,
    and up to twice that in a large grammar;
  - `score` is their gains less the price;
  - `decisions` are those of the fit (see fit/fit.pl).
*/

%!  skeleton_proposals(+Model, +Evidence, +Manner, +Skeleton, -Proposals) is det.
%
%   Evidence is as in skeletons.pl, and Manner as for fit_skeleton/6.

skeleton_proposals(Model, Evidence, Manner, Skeleton, Proposals) :-
    skeleton_cases(Evidence, Skeleton, Cases),
    findall(Proposal,
            (   Cases \== [],
                repair(Model, Evidence, Cases, Manner, Skeleton, Proposal),
                is_permitted(Model, Proposal)
            ),
            Proposals).

is_permitted(Model, Proposal) :-
    model_grammar(Model, Grammar),
    get_dict(rule, Proposal, [Mother|Daughters]),
    permitted_rule(Grammar, Mother, Daughters).

repair(Model, Evidence, Cases, Manner, Skeleton, Proposal) :-
    Skeleton = Label-[[Word]],
    copied_entry(Model, Evidence, Cases, Label, Word, Copy),
    !,
    (   Proposal = Copy
    ;   % A category that no word has yet is only for sentences that no copy mends.
        \+ ( get_dict(count, Copy, Count), length(Cases, Count) ),
        fitted_repair(Model, Evidence, Cases, Manner, Skeleton, Proposal)
    ).
repair(Model, Evidence, Cases, Manner, Skeleton, Proposal) :-
    fitted_repair(Model, Evidence, Cases, Manner, Skeleton, Proposal).

fitted_repair(Model, Evidence, Cases, Manner, Skeleton, Proposal) :-
    pairs_keys_values(Evidence, Lattices, _),
    budget(beam, Width),
    Most is 2 * Width,
    first(Most, Cases, Sample),
    fitted(Model, Lattices, Sample, Manner, Skeleton, fit(Rule, Features, Decisions)),
    skeleton_price(Model, Skeleton, Prior),
    (   Skeleton = _-[[_]]
    ->  weight(odd, Oddity)             % a category that no word has yet
    ;   rewords_rule(Model, Skeleton)
    ->  Oddity = 0
    ;   empty_daughter_price(Model, Lattices, Rule, Sample, Oddity)
    ),
    Price is Prior + Features + Oddity,
    proposal(Model, Evidence, Cases, fit(Rule, Price, Decisions), Fitted),
    (   Proposal = Fitted
    ;   Manner == lenient,
        relaxation(Model, Evidence, Cases, Prior, Rule, Proposal)
    ).

% A fit commits itself early to one reading of an ambiguous phrase, so the others get a turn.
fitted(Model, Lattices, Cases, rival, Skeleton, Fit) :-
    !,
    fit_skeleton(Model, Lattices, Cases, rough, Skeleton, fit(Rule, _, _)),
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
% An odd skeleton may be sound for just those categories that no rule takes.
fitted(Model, Lattices, Cases, rough, Skeleton, Fit) :-
    \+ familiar_skeleton(Model, Skeleton),
    structure_cost(Model, Skeleton, Cost),
    weight(unusual, Unusual),
    Cost > Unusual,
    findall((Position-Id)-(-1),
            (   member(case(_, _, _, _, [_-[_|Choices]|_]), Cases),
                nth1(Position, Choices, Own),
                member(choice(_, Id, Category), Own),
                has_features(Category),
                is_orphan(Model, Id)
            ),
            Found),
    summed(Found, Counts),
    transpose_pairs(Counts, Commonest),
    first(2, Commonest, Likeliest),
    member(_-(Position-Id), Likeliest),
    only_reading(Id, Position, Cases, Orphaned),
    fit_skeleton(Model, Lattices, Orphaned, strict, Skeleton, Fit).

copied_entry(Model, Evidence, Cases, Label, Word, Best) :-
    spelling_price(Model, Word, Spelling),
    (   word_classes(Model, Word, Label, Classes)
    ;   synonym_classes(Model, Label, Classes)
    ),
    findall(Proposal,
            (   member(Cost-Category, Classes),
                Price is Cost + Spelling,
                proposal(Model, Evidence, Cases, fit([Category, [Word]], Price, []), Proposal)
            ),
            Proposals),
    best_first(Proposals, [Best|_]),
    !.

% An unknown word has to be spelled out whatever mends it.
spelling_price(Model, Word, Price) :-
    model_parser(Model, Parser),
    (   known_word(Parser, Word)
    ->  skeleton_statistics(Model, Statistics),
        word_cost(Statistics, Word, Price)
    ;   Price = 0
    ).

% The best way to explain the same sentences by opening one value of a like rule.
relaxation(Model, Evidence, Cases, Prior, Rule, Best) :-
    Rule = [Mother|Daughters],
    rule_skeleton(Mother, Daughters, Skeleton),
    nearest_rules(Model, Rule, Ids),
    first(3, Ids, Nearest),
    model_grammar(Model, Grammar),
    explained_cases(Rule, Cases, Own),
    findall(Proposal,
            (   member(Id, Nearest),
                model_rule(Model, Id, OldMother, OldDaughters),
                rule_skeleton(OldMother, OldDaughters, Skeleton),
                relaxed_rule(Grammar, [OldMother|OldDaughters], Relaxed, Depth),
                forall(( member(case(Number, _, _, _, _), Own),
                         Case = case(Number, _, _, _, _),
                         memberchk(Case, Cases)
                       ),
                       refit_case(Relaxed, Case, _)),
                weight(unusual, Opening),
                Price is Prior + Opening - Depth,   % of two that serve, the inner opens less
                proposal(Model, Evidence, Cases, fit(Relaxed, Price, []), Proposal)
            ),
            Proposals),
    best_first(Proposals, [Best|_]).

% Fails if the rule explains no case.
proposal(Model, Evidence, Cases, fit(Rule, Price, Decisions),
         proposal{rule:Rule, price:Price, count:Count, strain:Strain, score:Score,
                  decisions:Decisions}) :-
    explained_cases(Rule, Cases, Explained),
    Explained \== [],
    Rule = [_|Daughters],
    maplist(narrowing(Model), Daughters, Savings),
    sum_list(Savings, Saving),
    aggregate_all(r(count, sum(Gain), sum(Excess)),
                  (   member(case(Number, _, Cost, _, _), Explained),
                      nth1(Number, Evidence, _-Baseline),
                      Narrowed is Cost - Saving,
                      sentence_gain(Baseline, Narrowed, Gain),
                      Baseline = baseline(Tree, _),
                      Excess is Narrowed - Tree
                  ),
                  r(Count, Gains, Total)),
    % Where the grammar's structure is no guide, likelihood has to do its work too.
    grammar_roles(Model, Trust-_),
    Strain is round((2 - Trust) * Total / Count),
    rule_faults(Model, Rule, Faults),
    soundness(Faults, Sound),
    Score is round(Gains * Sound) - Price.

% A slot that takes fewer rules makes each of them likelier.
narrowing(_, [_], 0) :-
    !.
narrowing(Model, Daughter, Saving) :-
    functor(Daughter, Label, _),
    label_cost(Model, Label, Open),
    slot_cost(Model, Daughter, Narrow),
    Saving is Open - Narrow.

%!  edited_proposals(+Model, +Proposal, +Count, -Proposals) is det.
%
%   Proposals each differ by one of the Count most doubtful decisions of the fit.

edited_proposals(Model, Proposal, Count, Proposals) :-
    model_grammar(Model, Grammar),
    _{rule:Rule0, price:Price0, decisions:Decisions0} :< Proposal,
    findall(Edited,
            limit(Count,
                  (   edited_rule(Grammar, fit(Rule0, Price0, Decisions0),
                                  fit(Rule, Price, Decisions)),
                      put_dict(_{rule:Rule, price:Price, decisions:Decisions}, Proposal, Edited),
                      is_permitted(Model, Edited)
                  )),
            Proposals).

%!  best_first(+Proposals0, -Proposals) is det.

best_first(All, Proposals) :-
    findall(Cost-Hash-Proposal,
            (   member(Proposal, All),
                get_dict(score, Proposal, Score),
                Cost is -Score,
                get_dict(rule, Proposal, Rule),
                variant_sha1(Rule, Hash)
            ),
            Pairs0),
    keysort(Pairs0, Pairs),
    pairs_values(Pairs, Proposals).
