:- module(skeleton_price,
          [ skeleton_price/3,
            familiar_skeleton/2
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(analogy).
:- use_module(metagrammar, [xbar_faults/3]).
:- use_module(model).
:- use_module(paths).
:- use_module(ranked).
:- use_module(skeleton_prior).

/** <module> The cost of stating a skeleton

It may be a skeleton that the grammar has already, with other features; one that
a namesake of its mother has; or a new one, put together like the others.
*/

xbar_fault_cost(500).

% For a daughter that the grammar always makes a larger phrase of first. Skipping
% that step makes every tree cheaper, and above a word it is hardly ever right.
unprojected_cost(word, 450).
unprojected_cost(phrase, 150).

%!  skeleton_price(+Model, +Skeleton, -Cost) is det.

skeleton_price(Model, Skeleton, Price) :-
    cached(Model, price(Skeleton), new_price(Model, Skeleton, Price), Price).

new_price(Model, Skeleton, Price) :-
    skeleton_statistics(Model, Statistics),
    skeleton_prior(Statistics, Skeleton, Composed),
    Skeleton = Mother-Daughters,
    analogous_daughters(Model, Mother, Analogues),
    (   memberchk(Daughters-Choice, Analogues)
    ->  mother_cost(Statistics, Mother, MotherCost),
        New is min(Composed, MotherCost + Choice)
    ;   New = Composed
    ),
    families(Model, Reuse, Families),
    (   trie_lookup(Families, Skeleton, Share)
    ->  nats_cost(-log(Reuse * Share + (1 - Reuse) * exp(-New / 100)), Learned)
    ;   nats_cost(New / 100 - log(1 - Reuse), Learned)
    ),
    xbar_cost(Model, Skeleton, Faults),
    cached(Model, unprojected, unprojected_costs(Model, Statistics, Table), Table),
    aggregate_all(sum(Cost), (member(Label, Daughters), trie_lookup(Table, Label, Cost)), Skipped),
    Price is Learned + Faults + Skipped.

unprojected_costs(Model, Statistics, Table) :-
    model_grammar(Model, Grammar),
    findall(Label-(Place-Weight), label_place(Model, Grammar, Label, Place, Weight), Found0),
    keysort(Found0, Found),
    group_pairs_by_key(Found, Groups),
    trie_new(Table),
    forall(( member(Label-Places, Groups),
             \+ spelled_word(Statistics, Grammar, [Label], _)
           ),
           (   places_cost(Places, Cost),
               trie_insert(Table, Label, Cost)
           )).

label_place(Model, Grammar, Label, Place, Weight) :-
    Grammar:rule(Rule, Mother, Daughters),
    rule_weight(Model, Rule, Weight),
    (   Daughters = [[_]]
    ->  Category = Mother,
        Place = entry
    ;   Daughters = [Category]
    ->  Place = alone
    ;   member(Category, Daughters),
        Category \= [_],
        Place = beside
    ),
    functor(Category, Label, _).

places_cost(Places, Cost) :-
    aggregate_all(sum(Weight), member(alone-Weight, Places), Alone),
    aggregate_all(sum(Weight), member(beside-Weight, Places), Beside),
    (   memberchk(entry-_, Places)
    ->  unprojected_cost(word, Most)
    ;   unprojected_cost(phrase, Most)
    ),
    Cost is round(Most * (Alone / (Alone + Beside + 0.01)) ** 2).

xbar_cost(Model, Skeleton, Cost) :-
    model_grammar(Model, Grammar),
    (   once(Grammar:declaration(head(_, _))),
        Skeleton \= _-[[_]]
    ->  xbar_faults(Grammar, Skeleton, Faults),
        xbar_fault_cost(Each),
        Cost is Each * Faults
    ;   Cost = 0
    ).

%!  familiar_skeleton(+Model, ?Skeleton) is nondet.
%
%   Skeleton is that of a phrasal rule with features.

familiar_skeleton(Model, Skeleton) :-
    families(Model, _, Families),
    trie_gen(Families, Skeleton, _).

% Reuse is how often a rule has the skeleton of another, and Families has each
% skeleton's share of that.
families(Model, Reuse, Families) :-
    cached(Model, families, new_families(Model, Reuse, Families), Reuse-Families).

new_families(Model, Reuse, Families) :-
    model_grammar(Model, Grammar),
    findall(Skeleton-1,
            (   Grammar:rule(_, Mother, Daughters),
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
