:- module(output_analogy, [with_output/3]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [convlist/3, maplist/2, maplist/3]).
:- use_module(library(lists), [last/2, member/2, nth1/3, same_length/2]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(store, [full_category/3]).

/** <module> Semantics and tree arguments for a learned rule

The learner sees no output-only features. Each of the mother's is copied from
the most similar rule that combines as many daughters' values, or left open.
*/

:- dynamic indexed/1, model/3.
:- multifile grammar_store:unloading/1.

%!  with_output(+G, +Categories:list, -Full:list) is det.
%
%   Full is the rule `[Mother|Daughters]` over full terms.

with_output(G, Categories, [Mother|Daughters]) :-
    maplist(full_category(G), Categories, [Mother|Daughters]),
    (   Categories = [Core|_],
        Core \== Mother
    ->  findall(Key, output(G, Mother, Key, _), Keys),
        maplist(fill(G, Mother, Daughters), Keys)
    ;   true
    ).

% output(+G, +Category, ?Key, -Value): outputs correspond by feature, and in a
% DCG by their order.
output(G, Category, Key, Value) :-
    compound(Category),
    functor(Category, Label, Arity),
    functor(Full, Label, Arity),
    G:projection(Full, Core),
    findall(Index, ( arg(Index, Full, Variable), \+ contains_var(Variable, Core) ), Indexes),
    nth1(Order, Indexes, Index),
    ( G:notation(dcg) -> Key = Order ; G:feature_index(Label, Key, Index) ),
    arg(Index, Category, Value).

inputs(G, Key, Daughters, Values) :-
    convlist(input(G, Key), Daughters, Values).

input(G, Key, Daughter, Value) :-
    once(output(G, Daughter, Key, Value)).

fill(G, Mother, Daughters, Key) :-
    inputs(G, Key, Daughters, Inputs),
    findall(Score-(Inputs-Value),
            analogue(G, Key, Mother-Daughters, Inputs, Score, Value),
            Analogues),
    (   keysort(Analogues, Sorted),
        last(Sorted, _-(Inputs-Value)),
        \+ calls_a_helper(Value)
    ->  input(G, Key, Mother, Value)
    ;   true
    ).

% A helper that gets a wrong guess may fail, and cost the rule its sentences in Prolog.
calls_a_helper(Value) :-
    sub_term(Part, Value),
    subsumes_term('$result'(_, _, _), Part).

analogue(G, Key, Mother-Daughters, Inputs, score(Kin, Shared, Fits, Earlier), Value) :-
    model_id(G, Mother-Daughters, Inputs, Id),
    G:rule_with_output(Id, Model, Models),
    input(G, Key, Model, Built),
    inputs(G, Key, Models, ModelInputs),
    ( same_label(Mother, Model) -> Kin = 1 ; Kin = 0 ),
    (   Inputs == []
    ->  ModelInputs == [],
        Kin == 1,
        with_new_word(Models, Daughters, Built, Value)
    ;   same_length(Inputs, ModelInputs)
    ->  Inputs = ModelInputs,
        relabelled(G, Model, Mother, Built, Value)
    ;   G:notation(dcg),
        compound(Built),
        Built =.. [Name|Arguments],
        Arguments == ModelInputs,
        functor(Model, Name, _)
    ->  functor(Mother, Label, _),
        Value =.. [Label|Inputs]
    ),
    aggregate_all(count,
                  ( nth1(Place, Daughters, Daughter),
                    nth1(Place, Models, Other),
                    same_label(Daughter, Other)
                  ),
                  Alike),
    ( same_length(Daughters, Models) -> Shared is Alike + 1 ; Shared = Alike ),
    ( Mother-Daughters \= Model-Models -> Fits = 0 ; Fits = 1 ),
    Earlier is -Id.

% A rule that combines values follows one that does. Any other follows one with its label.
model_id(G, Mother-Daughters, Inputs, Id) :-
    with_mutex(output_analogy, ( indexed(G) -> true ; index_models(G) )),
    (   Inputs == []
    ->  functor(Mother, Label, _),
        (   model(Label, G, Id)
        ;   Daughters = [[_]],
            G:rule_with_output(Id, _, Daughters)
        )
    ;   model([], G, Id)
    ).

% A few entries of each category stand for a lexicon of any size.
index_models(G) :-
    trie_new(Counts),
    forall(( G:rule(Id, Mother, Daughters), functor(Mother, Label, _) ),
           (   Daughters \= [[_]]
           ->  assertz(model([], G, Id)),
               assertz(model(Label, G, Id))
           ;   counted(Counts, category(Mother), 20),
               counted(Counts, label(Label), 1000)
           ->  assertz(model(Label, G, Id))
           ;   true
           )),
    trie_destroy(Counts),
    assertz(indexed(G)).

counted(Counts, Key, Most) :-
    ( trie_lookup(Counts, Key, Before) -> true ; Before = 0 ),
    Before < Most,
    After is Before + 1,
    trie_update(Counts, Key, After).

grammar_store:unloading(G) :-
    retractall(indexed(G)),
    retractall(model(_, G, _)).

same_label([Word], Other) :-
    !,
    Other == [Word].
same_label(Category, Other) :-
    functor(Category, Label, _),
    functor(Other, Label, _).

% A tree node is named after its rule's mother.
relabelled(G, Model, Mother, Built, Value) :-
    (   G:notation(dcg),
        compound(Built),
        Built =.. [Name|Arguments],
        functor(Model, Name, _)
    ->  functor(Mother, Label, _),
        Value =.. [Label|Arguments]
    ;   Value = Built
    ).

% An entry's meaning carries over only if it is made from the word itself.
with_new_word(Words, Words0, Value, Value) :-
    Words == Words0,
    !.
with_new_word([[Old]], [[New]], Value0, Value) :-
    mapsubterms(replaced(Old, New), Value0, Value),
    Value \== Value0.

replaced(Old, New, Atom, Result) :-
    atom(Atom),
    (   Atom == Old
    ->  Result = New
    ;   sub_atom(Atom, 0, _, _, '$<'),
        logic_constant(Old),
        logic_constant(New),
        once(( sub_atom(Atom, Before, _, After, Old),
               sub_atom(Atom, 0, Before, _, Left),
               sub_atom(Atom, _, After, 0, Right),
               sub_atom(Left, _, 1, 0, Previous),
               sub_atom(Right, 0, 1, _, Next),
               \+ ( member(Char, [Previous, Next]), char_type(Char, csym) )
             )),
        atomic_list_concat([Left, New, Right], Result)
    ).

% To NLTK's logic a single letter is a variable, and these words are operators.
logic_constant(Word) :-
    atom_chars(Word, [First, Second|Rest]),
    forall(member(Char, [First, Second|Rest]), char_type(Char, csymf)),
    \+ memberchk(Word, [all, forall, exist, exists, some, iota, and, or, not, implies, iff]).
