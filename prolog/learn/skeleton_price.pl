:- module(skeleton_price,
          [ skeleton_price/3,
            rule_faults/3,
            familiar_skeleton/2
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../parse/automaton', [remembered/4]).
:- use_module(analogy, [analogous_daughters/3]).
:- use_module(model, [authored_rule/4, convention/4, model_grammar/2, nats_cost/2]).
:- use_module('../parse/categories', [category_id/2]).
:- use_module(orphans, [is_orphan/2]).
:- use_module(paths, [has_features/1, category_paths/3, existing_value/5]).
:- use_module(ranked, [summed/2]).
:- use_module(roles, [structure_cost/3, structure_trust/2, reuse_cost/3, likely_head/3, has_free_word/2]).
:- use_module(settings, [weight/2]).
:- use_module(skeleton_prior,
              [mother_cost/3, rule_skeleton/3, skeleton_prior/3, skeleton_statistics/2]).

/** <module> The cost of stating a skeleton

It may be a skeleton that the grammar has already, with other features; one that
a namesake of its mother has; or a new one, put together like the others. The
price depends on the grammar alone, never on the corpus.
*/

%!  skeleton_price(+Model, +Skeleton, -Cost) is det.

skeleton_price(Model, Skeleton, Price) :-
    convention(Model, price(Skeleton), new_price(Model, Skeleton, Price), Price).

new_price(Model, Skeleton, Price) :-
    skeleton_statistics(Model, Statistics),
    skeleton_prior(Statistics, Skeleton, Sequence),
    structure_cost(Model, Skeleton, Structure),
    Skeleton = Mother-Daughters,
    structure_trust(Model, Trust),
    Share is 1 - 0.4 * Trust,
    length(Daughters, Length),
    Composed is Share * Sequence + Structure + (1 - Trust) * 400 * max(0, Length - 2),
    analogous_daughters(Model, Mother, Analogues),
    (   memberchk(Daughters-Choice, Analogues)
    ->  mother_cost(Statistics, Mother, MotherCost),
        New is min(Composed, Share * (MotherCost + Choice))
    ;   New = Composed
    ),
    families(Model, Reuse, Families),
    (   trie_lookup(Families, Skeleton, Family)
    ->  nats_cost(-log(Reuse * Family + (1 - Reuse) * exp(-New / 100)), Price)
    ;   nats_cost(New / 100 - log(1 - Reuse), Price)
    ).

%!  rule_faults(+Model, +Rule, -Cost) is det.

rule_faults(Model, Proposal, Cost) :-
    get_dict(rule, Proposal, Rule),
    Rule = [Mother|Daughters],
    rule_skeleton(Mother, Daughters, Skeleton),
    families(Model, Reuse, Families),
    weight(odd, Odd),
    % Where many rules share a skeleton, features do the work of labels, and are no guide.
    structure_trust(Model, Trust),
    Doubt is Odd * Trust * max(0, 1 - 2 * Reuse),
    (   trie_lookup(Families, Skeleton, _)
    ->  Structure = Doubt
    ;   aggregate_all(min(Own), structure_reading(Model, Rule, Skeleton, Own), Structure)
    ),
    (   loses_head_feature(Model, Rule, Skeleton)
    ->  Lost = Doubt
    ;   Lost = 0
    ),
    reuse_cost(Model, Skeleton, Again),
    Cost is round(Structure + Lost + Trust * Again).

structure_reading(Model, _, Skeleton, Cost) :-
    structure_cost(Model, Skeleton, Cost).
structure_reading(Model, [_|Daughters], Mother-Labels, Cost) :-
    nth1(Position, Daughters, Daughter),
    has_features(Daughter),
    category_id(Daughter, Id),
    is_orphan(Model, Id),               % as free as a label that no rule takes
    nth1(Position, Labels, _, Others),
    nth1(Position, Freed, '$free', Others),
    structure_cost(Model, Mother-Freed, Free),
    weight(unusual, Unusual),
    Cost is Free + Unusual.

loses_head_feature(Model, [Mother|Daughters], Skeleton) :-
    likely_head(Model, Skeleton, Position),
    nth1(Position, Daughters, Head),
    has_features(Head),
    model_grammar(Model, Grammar),
    category_paths(Grammar, Mother, Paths),
    member([Feature]-Above, Paths),
    existing_value(Grammar, [Head], 0, [Feature], Below),
    (   var(Above)
    ->  Above \== Below
    ;   Above == Below
    ->  functor(Mother, Label, Arity),
        functor(Other, Label, Arity),
        \+ ( authored_rule(Model, _, Other, _),
             existing_value(Grammar, [Other], 0, [Feature], Fixed),
             nonvar(Fixed)
           )
    ;   \+ has_free_word(Model, Skeleton)  % which may be the true head
    ),
    !.

%!  familiar_skeleton(+Model, ?Skeleton) is nondet.
%
%   Skeleton is that of a phrasal rule with features.

familiar_skeleton(Model, Skeleton) :-
    families(Model, _, Families),
    trie_gen(Families, Skeleton, _).

% Reuse is how often a rule has the skeleton of another, and Families has each
% skeleton's share of that.
families(Model, Reuse, Families) :-
    convention(Model, reuse, new_families(Model, Reuse, Families), Reuse-Families).

new_families(Model, Reuse, Families) :-
    findall(Skeleton-1,
            (   authored_rule(Model, _, Mother, Daughters),
                Daughters \= [[_]],
                once(( member(Category, [Mother|Daughters]), has_features(Category) )),
                rule_skeleton(Mother, Daughters, Skeleton)
            ),
            Rules),
    summed(Rules, Sizes),
    length(Rules, Total),
    length(Sizes, Kinds),
    Reuse is (Total - Kinds) / (Total + 1),
    aggregate_all(sum(sqrt(Size)), member(_-Size, Sizes), Mass),
    trie_new(Families),
    forall(member(Skeleton-Size, Sizes),
           (   Share is sqrt(Size) / Mass,
               trie_insert(Families, Skeleton, Share)
           )).
