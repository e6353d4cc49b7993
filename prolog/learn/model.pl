:- module(model,
          [ new_model/4,
            new_model/5,
            free_model/1,
            authored_rule/4,
            convention/4,
            model_parser/2,
            model_grammar/2,
            model_rule/4,
            added_rule/3,
            learned_rule/3,
            phrasal_rules/3,
            label_entries/3,
            label_cost/3,
            slot_cost/3,
            rule_cost/3,
            label_uses/4,
            cached/4,
            nats_cost/2,
            best_cost/3,
            best_tree_nodes/3
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module('../parse/automaton', [extend_parser/3, grammar_parser/2]).
:- use_module('../parse/categories', [category/2, category_id/2]).
:- use_module('../parse/parser_tables',
              [added_rule_id/2, parser_grammar/2, parser_rule/4, remembered/4]).
:- use_module(ranked, [summed/2]).

/** <module> The grammar, weighted by the corpus

A slot, that is a daughter of a rule, is filled by each rule that unifies with
it in proportion to how often the corpus uses that rule. Costs are negative log probabilities in
hundredths of a nat: integers, so that sums do not depend on their order.
*/

:- set_prolog_flag(optimise, true).

:- meta_predicate cached(+, +, 0, -), convention(+, +, 0, -).

%!  new_model(+Grammar, +Added:list(pair), +Uses:list(pair), -Model) is det.
%
%   Added are further rules, as `Mother-Daughters`. Uses are `Rule-Count`.

new_model(Grammar, Added, Uses, Model) :-
    new_model(Grammar, [], Added, Uses, Model).

%!  new_model(+Grammar, +Learned:list, +Added, +Uses, -Model) is det.
%
%   Learned are the ids of those of Grammar's rules that an earlier run added.

new_model(Grammar, Learned, Added, Uses, model(Parser, Ids, Table)) :-
    grammar_parser(Grammar, Parser0),
    extend_parser(Parser0, Added, Parser),
    maplist(added_rule_id, Added, Ids0),
    append(Learned, Ids0, Ids1),
    sort(Ids1, Ids),
    trie_new(Table),
    variant_sha1(Learned, Author),
    trie_insert(Table, author, Author),
    forall(member(Id, Learned), trie_update(Table, learned(Id), true)),
    forall(member(Rule-Count, Uses), trie_insert(Table, uses(Rule), Count)).

%!  free_model(+Model) is det.

free_model(model(_, _, Table)) :-
    trie_destroy(Table).

%!  model_parser(+Model, -Parser) is det.
%!  model_grammar(+Model, -Grammar) is det.

model_parser(model(Parser, _, _), Parser).
model_grammar(model(Parser, _, _), Grammar) :-
    parser_grammar(Parser, Grammar).

%!  model_rule(+Model, +Rule, ?Mother, ?Daughters) is semidet.

model_rule(model(Parser, _, _), Rule, Mother, Daughters) :-
    parser_rule(Parser, Rule, Mother, Daughters).

%!  added_rule(+Model, -Mother, -Daughters) is nondet.
%
%   The repairs accepted so far.

added_rule(model(Parser, Added, _), Mother, Daughters) :-
    member(Rule, Added),
    parser_rule(Parser, Rule, Mother, Daughters).

%!  learned_rule(+Model, -Mother, -Daughters) is nondet.
%
%   Those of the repairs that an earlier run wrote into the grammar.

learned_rule(model(Parser, Added, _), Mother, Daughters) :-
    member(Rule, Added),
    integer(Rule),
    parser_rule(Parser, Rule, Mother, Daughters).

%!  authored_rule(+Model, ?Rule, ?Mother, ?Daughters) is nondet.
%
%   Only the author's rules show the grammar's style. If repairs did too, each
%   doubtful one would make the next look sound.

authored_rule(model(Parser, _, Table), Rule, Mother, Daughters) :-
    parser_grammar(Parser, Grammar),
    Grammar:rule(Rule, Mother, Daughters),
    \+ trie_lookup(Table, learned(Rule), _).

%!  convention(+Model, +Key, :Goal, -Value) is det.
%
%   Like remembered/4, for what depends on the author's rules alone.

convention(model(Parser, _, Table), Key, Goal, Value) :-
    trie_lookup(Table, author, Author),
    remembered(Parser, convention(Author, Key), Goal, Value).

%!  cached(+Model, +Key, :Goal, -Value) is det.
%
%   Like remembered/4, for what depends on the weights or the added rules.

cached(model(_, _, Table), Key, Goal, Value) :-
    (   trie_lookup(Table, Key, Known)
    ->  Value = Known
    ;   once(Goal),
        with_mutex(model, keep(Table, Key, Value))
    ).

keep(Table, Key, Value) :-
    (   trie_lookup(Table, Key, _)
    ->  true
    ;   trie_insert(Table, Key, Value)
    ).

%!  nats_cost(+Nats:evaluable, -Cost:integer) is det.

nats_cost(Nats, Cost) :-
    Cost is round(100 * Nats).

%!  phrasal_rules(+Model, +Label, -Rules:list) is det.
%!  label_entries(+Model, +Label, -Rules:list) is det.
%
%   Rules are those whose mother has Label. An entry has one word and nothing else.

phrasal_rules(Model, Label, Rules) :-
    label_rules(Model, phrasal, Label, Rules).

label_entries(Model, Label, Rules) :-
    label_rules(Model, entry, Label, Rules).

label_rules(Model, Kind, Label, Rules) :-
    model_parser(Model, Parser),
    remembered(Parser, own_rules(Kind, Label), own_rules(Model, Kind, Label, Own), Own),
    label_index(Model, added(Kind, Label), Added),
    append(Own, Added, Rules).

own_rules(Model, Kind, Label, Rules) :-
    model_grammar(Model, Grammar),
    open_category(Grammar, Label, Mother),
    findall(Rule, ( Grammar:rule(Rule, Mother, Daughters), rule_kind(Daughters, Kind) ), Rules).

open_category(Grammar, Label, Category) :-
    (   Grammar:layout(Label, Arity, _),
        Arity > 0
    ->  functor(Category, Label, Arity)
    ;   Category = Label
    ).

rule_kind(Daughters, Kind) :-
    ( Daughters = [[_]] -> Kind = entry ; Kind = phrasal ).

% What sets a model apart from its bare grammar is gone through once, for all labels.
label_index(Model, Key, Values) :-
    cached(Model, indexed, index_labels(Model), true),
    cached(Model, Key, Values = [], Values).

index_labels(Model) :-
    findall(Pair, label_fact(Model, Pair), Pairs0),
    keysort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    forall(member(Key-Values, Groups), cached(Model, Key, true, Values)).

label_fact(Model, Key-Value) :-
    Model = model(_, Added, Table),
    count_weight(0, Unused),
    (   member(Rule, Added),
        atom(Rule),
        Counted = 0
    ;   findall(Used, ( trie_gen(Table, uses(Used), _), integer(Used) ), Own0),
        sort(Own0, Own),
        member(Rule, Own),
        Counted = Unused
    ),
    model_rule(Model, Rule, Mother, Daughters),
    functor(Mother, Label, _),
    (   atom(Rule),
        rule_kind(Daughters, Kind),
        Key-Value = added(Kind, Label)-Rule
    ;   category_id(Mother, Id),
        rule_weight(Model, Rule, Weight),
        Further is Weight - Counted,
        Key-Value = further_weights(Label)-(Id-Further)
    ).

%!  rule_weight(+Model, +Rule, -Weight) is det.

rule_weight(model(_, _, Table), Rule, Weight) :-
    (   trie_lookup(Table, uses(Rule), Count)
    ->  count_weight(Count, Weight)
    ;   count_weight(0, Weight)
    ).

% Damped, because one use of a rule in a corpus brings on others.
count_weight(Count, Weight) :-
    Weight is (Count + 0.5) ** 0.8.

%!  label_uses(+Model, +Label, -CategoryId, -Count) is nondet.
%
%   How often each category with Label is in a likeliest tree.

label_uses(model(_, _, Table), Label, Id, Count) :-
    findall(Used-Times, trie_gen(Table, uses(category(Label, Used)), Times), Pairs0),
    msort(Pairs0, Pairs),
    member(Id-Count, Pairs).

%!  rule_cost(+Model, +Rule, -Cost) is det.
%
%   A rule pays for its daughters' slots, so a cost alone may be negative.

rule_cost(Model, Rule, Cost) :-
    cached(Model, cost(Rule), new_rule_cost(Model, Rule, Cost), Cost).

new_rule_cost(Model, Rule, Cost) :-
    model_rule(Model, Rule, _, Daughters),
    rule_weight(Model, Rule, Weight),
    maplist(slot_cost(Model), Daughters, Slots),
    sum_list(Slots, Sum),
    nats_cost(-log(Weight), Own),
    Cost is Own + Sum + 2.              % rounding must not make a cycle pay

%!  slot_cost(+Model, +Daughter, -Cost) is det.
%
%   Cost is the log of the weight of all that could fill Daughter.

slot_cost(_, [_], Cost) :-
    !,
    Cost = 0.
slot_cost(Model, Slot, Cost) :-
    slot_mass(Model, Slot, Mass),
    mass_cost(Mass, Cost).

% A slot that nothing fills is as open to a new rule as one with an unseen rule.
mass_cost(Mass, Cost) :-
    count_weight(0, Least),
    nats_cost(log(max(Mass, Least)), Cost).

%!  slot_mass(+Model, +Category, -Mass) is det.
%
%   Mass is the weight of the rules that could build Category.

slot_mass(Model, Slot, Mass) :-
    category_id(Slot, Id),
    cached(Model, slot(Id), new_slot_mass(Model, Slot, Id, Mass), Mass).

% Most of a lexicon is unused, so the grammar's rules are counted once, for all its models.
new_slot_mass(Model, Slot, Id, Mass) :-
    model_parser(Model, Parser),
    model_grammar(Model, Grammar),
    remembered(Parser, fillers(Id), aggregate_all(count, Grammar:rule(_, Slot, _), Count), Count),
    count_weight(0, Unused),
    Least is Count * Unused,
    functor(Slot, Label, _),
    cached(Model, mothers(Label), further_weights(Model, Label, Mothers), Mothers),
    foldl(add_filler(Slot), Mothers, Least, Mass).

add_filler(Slot, Id-Weight, Mass0, Mass) :-
    (   \+ category(Id, Slot)
    ->  Mass = Mass0
    ;   Mass is Mass0 + Weight
    ).

further_weights(Model, Label, Mothers) :-
    label_index(Model, further_weights(Label), Weights),
    summed(Weights, Mothers).

%!  label_cost(+Model, +Label, -Cost) is det.
%
%   The cost of a slot that takes any category with Label.

label_cost(Model, Label, Cost) :-
    cached(Model, label(Label), new_label_cost(Model, Label, Cost), Cost).

new_label_cost(Model, Label, Cost) :-
    model_grammar(Model, Grammar),
    open_category(Grammar, Label, Slot),
    slot_cost(Model, Slot, Cost).

%!  best_cost(+Model, +Node, -Cost) is det.
%
%   Cost is that of the likeliest tree under a chart node. The node's note
%   keeps it, with the derivation that gave it.

best_cost(_, [_], Cost) :-
    !,
    Cost = 0.
best_cost(Model, Node, Cost) :-
    node_parts(Node, Derivations, Note),
    (   var(Note)
    ->  Note = best(Cost, Derivation),
        cheapest(Derivations, Model, 1000000, none, Cost, Derivation)
    ;   Note = best(Known, _),
        (   var(Known)                  % a cycle never makes a tree cheaper
        ->  Cost = 1000000
        ;   Cost = Known
        )
    ).

node_parts(edge(_, _, _, Derivations, Note), Derivations, Note).
node_parts(item(_, Derivations, Note), Derivations, Note) :-
    (   Derivations == []
    ->  Note = best(0, none)
    ;   true
    ).

cheapest([], _, Cost, Best, Cost, Best).
cheapest([Left-Right|Derivations], Model, Cost0, Best0, Cost, Best) :-
    (   atomic(Left)
    ->  rule_cost(Model, Left, LeftCost)
    ;   best_cost(Model, Left, LeftCost)
    ),
    best_cost(Model, Right, RightCost),
    Sum is LeftCost + RightCost,
    (   Sum < Cost0
    ->  cheapest(Derivations, Model, Sum, Left-Right, Cost, Best)
    ;   cheapest(Derivations, Model, Cost0, Best0, Cost, Best)
    ).

%!  best_tree_nodes(+Model, +Edges, -Nodes:list(pair)) is det.
%
%   Nodes has a `Rule-CategoryId` for each node of the likeliest tree.

best_tree_nodes(Model, Edges, Nodes) :-
    maplist(best_cost(Model), Edges, Costs),
    pairs_keys_values(Pairs, Costs, Edges),
    keysort(Pairs, [_-Best|_]),
    phrase(tree_nodes(Best), Nodes).

tree_nodes(edge(Category, _, _, _, best(_, Rule-Item))) -->
    !,
    [Rule-Category],
    tree_nodes(Item).
tree_nodes(item(_, _, best(_, Item-Daughter))) -->
    !,
    tree_nodes(Item),
    tree_nodes(Daughter).
tree_nodes(_) -->
    [].
