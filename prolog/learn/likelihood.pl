:- module(likelihood,
          [ trees_saving/4
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../parse/categories', [category/2, category_id/2]).
:- use_module(instances).
:- use_module(model).
:- use_module(ranked).

/** <module> The cost of a set of trees, when the weights adapt to them

Rules that only occur with a missing rule are unseen in the sentences that
parse, and fixed weights would charge for that surprise in every tree. Here each
use of a rule makes the next one cheaper, as in a Dirichlet-multinomial code.
*/

:- set_prolog_flag(optimise, true).

%!  trees_saving(+Model, +Trees:list, +Baselines:list, -Result) is det.
%
%   Result is `Count-Saving`: how many of Trees, as from likeliest_trees/4,
%   explain their sentence, and what those cost less than their baselines.

trees_saving(Model, Trees, Baselines, Count-Saving) :-
    pairs_keys_values(Pairs, Trees, Baselines),
    include(is_plausible(Model), Pairs, Plausible),
    pairs_keys_values(Plausible, Kept, Limits),
    trees_cost(Model, Kept, Cost),
    sum_list(Limits, Unexplained),
    length(Kept, Count),
    Saving is Unexplained - Cost.

is_plausible(Model, Nodes-Baseline) :-
    Nodes = [_|_],
    aggregate_all(sum(Cost), (member(Rule-_, Nodes), rule_cost(Model, Rule, Cost)), Total),
    explanation_limit(Baseline, Limit),
    Total < Limit.

trees_cost(Model, Trees, Cost) :-
    findall(Rule-1, (member(Nodes, Trees), member(Rule-_, Nodes)), Ones),
    summed(Ones, Uses),
    findall(built(Mother, Count, New),
            (   member(Rule-Count, Uses),
                model_rule(Model, Rule, Mother, _),
                (   is_trial_rule(Model, Rule)
                ->  rule_weight(Model, Rule, New)
                ;   New = 0
                )
            ),
            Mothers),
    findall(Id-Count,
            (   member(Rule-Count, Uses),
                model_rule(Model, Rule, _, Daughters),
                member(Slot, Daughters),
                Slot \= [_],
                category_id(Slot, Id)
            ),
            SlotUses),
    summed(SlotUses, Slots),
    aggregate_all(sum(Nats),
                  (   member(Rule-Count, Uses),
                      rule_weight(Model, Rule, Weight),
                      Nats is lgamma(Weight) - lgamma(Weight + Count)
                  ;   member(Id-Count, Slots),
                      category(Id, Slot),
                      slot_nats(Model, Mothers, Slot, Count, Nats)
                  ;   start_nats(Model, Mothers, Trees, Nats)
                  ),
                  Total),
    nats_cost(Total, Cost).

slot_nats(Model, Mothers, Slot, Count, Nats) :-
    slot_mass(Model, Slot, Known),
    aggregate_all(r(sum(Uses), sum(New)), member(built(Slot, Uses, New), Mothers), r(Added, Tried)),
    Mass is Known + Tried,
    Nats is Count / Added * (lgamma(Mass + Added) - lgamma(Mass)).

% Needs leave out the start's own slot, which is the same for every sentence.
start_nats(Model, Mothers, Trees, Nats) :-
    Trees \== [],
    model_grammar(Model, Grammar),
    Grammar:start(Start),
    length(Trees, Count),
    slot_nats(Model, Mothers, Start, Count, Adaptive),
    slot_cost(Model, Start, Fixed),
    Nats is Adaptive - Count * Fixed / 100.
