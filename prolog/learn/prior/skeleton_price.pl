:- module(skeleton_price,
          [ skeleton_price/3,
            familiar_skeleton/2,
            skeleton_reuse/2
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../fit/paths', [has_features/1]).
:- use_module('../model', [authored_rule/4, convention/4, nats_cost/2]).
:- use_module('../ranked', [summed/2]).
:- use_module('../settings', [weight/2]).
:- use_module(analogy, [analogous_daughters/3]).
:- use_module(entries, [word_classes/4]).
:- use_module(precedents, [unclassed_word/3]).
:- use_module(roles, [grammar_roles/2]).
:- use_module(skeleton_prior,
              [mother_cost/3, rule_skeleton/3, skeleton_prior/3, skeleton_statistics/2]).
:- use_module(structure, [structure_cost/3]).

/** <module> The cost of stating a skeleton

It may be a skeleton that the grammar has already, with other features; one that
a namesake of its mother has; or a new one, put together like the others. The
price depends on the grammar alone, never on the corpus.
*/

%!  skeleton_price(+Model, +Skeleton, -Cost) is det.

skeleton_price(Model, Skeleton, Price) :-
    convention(Model, price(Skeleton), new_price(Model, Skeleton, Price), Price).

new_price(Model, Mother-[Label], Price) :-
    unclassed_word(Model, Label, Word),
    word_classes(Model, Word, Mother, [Price-Mother]),
    !.
new_price(Model, Skeleton, Price) :-
    skeleton_statistics(Model, Statistics),
    skeleton_prior(Statistics, Skeleton, Sequence),
    structure_cost(Model, Skeleton, Structure),
    grammar_roles(Model, Trust-_),
    Skeleton = Mother-Daughters,
    length(Daughters, Length),
    % Bigrams say little in a small grammar, and in a large one make long rules too cheap.
    Share is 1 - 0.4 * Trust,
    weight(odd, Odd),
    Composed is Share * Sequence + Structure + (1 - Trust) * Odd * max(0, Length - 2),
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

%!  familiar_skeleton(+Model, ?Skeleton) is nondet.
%
%   Skeleton is that of a phrasal rule with features.

familiar_skeleton(Model, Skeleton) :-
    families(Model, _, Families),
    trie_gen(Families, Skeleton, _).

%!  skeleton_reuse(+Model, -Share) is det.
%
%   Share is how often such a rule has the skeleton of another.

skeleton_reuse(Model, Reuse) :-
    families(Model, Reuse, _).

% Families has each skeleton's share of the reuse.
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
