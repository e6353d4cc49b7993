:- module(uses,
          [ rule_cases/4
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, nth1/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../parse/automaton', [added_rule_id/2]).
:- use_module('../parse/categories', [category/2, category_id/2]).
:- use_module(model).
:- use_module(ranked).
:- use_module(survey).

/** <module> How sentences use a trial rule

Once a rule is there to parse with, its instances can be read off the forest.
That is far cheaper than Needs, and serves sentences that use the rule twice.
*/

instances_per_sentence(60).

%!  rule_cases(+Model, +Rule, +Sentences, -Cases) is det.
%
%   Cases (see instances.pl) are for the Sentences that parse with Rule. Each has
%   the instances of every use in every tree, so a narrower rule that keeps one
%   of them may still lose the sentence.

rule_cases(Model0, [Mother|Daughters], Sentences, Cases) :-
    trial_model(Model0, [Mother-Daughters], Model),
    added_rule_id(Mother-Daughters, Rule),
    findall(case(Words, 1, 0, Witness, Placements),
            (   member(Words, Sentences),
                cached(Model, instances(Rule, Words),
                       sentence_instances(Model, Rule, Words, Instances), Instances),
                Instances = [First|_],
                maplist(category, First, Witness),
                maplist(instance_placement, Instances, Placements)
            ),
            Cases).

instance_placement(Ids, solid-Choices) :-
    maplist(only_choice, Ids, Choices).

only_choice(Id, [choice(0, Id, Category)]) :-
    category(Id, Category).

sentence_instances(Model, Rule, Words, Instances) :-
    (   sentence_roots(Model, Words, Roots)
    ->  true
    ;   Roots = []
    ),
    maplist(has_use(Rule), Roots, _),
    model_grammar(Model, Grammar),
    Grammar:start(Start),
    category_id(Start, Need),
    instances_per_sentence(Most),
    Tries is 10 * Most,
    findall(Instance,
            limit(Tries, ( member(Root, Roots), instance(Model, Rule, Need, Root, Instance) )),
            Found),
    sort(Found, Distinct),
    first(Most, Distinct, Instances).

% Notes on each node whether Rule is anywhere under it, and the needs it has met.
has_use(_, [_], false) :-
    !.
has_use(Rule, Node, Truth) :-
    node_parts(Node, Derivations, Note),
    (   var(Note)
    ->  Note = note(Truth, []),
        foldl(derivation_has_use(Rule), Derivations, false, Truth)
    ;   arg(1, Note, Known),
        (   var(Known)                  % a cycle
        ->  Truth = false
        ;   Truth = Known
        )
    ).

node_parts(edge(_, _, _, Derivations, Note), Derivations, Note).
node_parts(item(_, Derivations, Note), Derivations, Note).

derivation_has_use(Rule, Left-Right, Truth0, Truth) :-
    (   Left == Rule
    ->  InLeft = true
    ;   atomic(Left)
    ->  InLeft = Truth0
    ;   has_use(Rule, Left, InLeft)
    ),
    has_use(Rule, Right, InRight),
    (   memberchk(true, [Truth0, InLeft, InRight])
    ->  Truth = true
    ;   Truth = false
    ).

instance(Model, Wanted, Need, edge(_, _, _, Derivations, Note), Instance) :-
    Note = note(true, Met),
    \+ memberchk(Need, Met),
    nb_setarg(2, Note, [Need|Met]),
    member(Rule-Item, Derivations),
    item_daughters(Item, [], Daughters),
    (   Rule == Wanted,
        maplist(node_category, Daughters, Ids),
        Instance = [Need|Ids]
    ;   nth1(Position, Daughters, Daughter, Sisters),
        Daughter = edge(_, _, _, _, note(true, _)),
        category(Need, Mother),
        model_rule(Model, Rule, Mother, Slots),
        nth1(Position, Slots, Slot, OtherSlots),
        maplist(fills, Sisters, OtherSlots),
        acyclic_term(Slot),
        category_id(Slot, Inner),
        instance(Model, Wanted, Inner, Daughter, Instance)
    ).

item_daughters(item(_, [], _), Daughters, Daughters).
item_daughters(item(_, Derivations, _), Later, Daughters) :-
    member(Item-Daughter, Derivations),
    item_daughters(Item, [Daughter|Later], Daughters).

node_category([Word], [Word]).
node_category(edge(Id, _, _, _, _), Id).

fills(Node, Slot) :-
    node_category(Node, Id),
    category(Id, Slot).
