:- module(composing, [compositions/5]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3]).
:- use_module(library(ordsets), [ord_union/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(choosing, [best_choice/4, example_fit/4]).
:- use_module(notes, [repair_notes/6]).
:- use_module(scene,
              [ decided/3, derivation_repairs/3, is_decided/2, new_scene/3, open_template/3,
                repair_text/4, scene_derivations/3
              ]).

/** <module> Meanings for learned rules and entries

Repairs are decided a few at a time, first from the sentences that have a given meaning and
then from the others. Those that a sentence needs alone go before those that it needs together.
*/

most_examples(16).                      % that one search looks at
most_derivations(40).

%!  compositions(+Model, +Fixed:list, +Repairs:list, +Sentences:list(pair), -Results:list) is det.
%
%   Fixed are texts of rules that are added as they are, and Repairs are as for new_scene/3.
%   A sentence is `Words-Given`, or `Words-none`. There is one `composed(Text, Verdict, Notes)`
%   for each repair; see repair_notes/6.

compositions(Model, Fixed, Repairs, Sentences, Results) :-
    append(Repairs, Fixed, All),
    new_scene(Model, All, Open),
    length(Repairs, Count),
    findall(Number-Choice,
            (   nth1(Number, All, _),
                (   Number > Count
                ->  Choice = own
                ;   open_template(Open, Number, Choice),
                    Choice = [[]|_]
                )
            ),
            Settled),
    decided(Settled, Open, Scene0),
    map_list_to_pairs(sentence_length, Sentences, Keyed),
    sort(Keyed, Sorted),
    pairs_values(Sorted, Shortest),
    convlist(example(Scene0, Count), Shortest, Examples),
    exclude(has_no_meaning, Examples, Given),
    rounds(Given, Scene0-[], State),
    maplist(without_meaning, Examples, Plain),
    rounds(Plain, State, Scene-Doubts),
    grouped(Doubts, DoubtsOf),
    findall(Number-Example,
            ( member(Example, Examples), used_repair(Scene, Example, Number) ),
            Uses),
    grouped(Uses, ExamplesOf),
    findall(Result,
            (   nth1(Number, Repairs, Repair),
                result(Scene, DoubtsOf, ExamplesOf, Number, Repair, Result)
            ),
            Results).

sentence_length(Words-_, Length) :-
    length(Words, Length).

has_no_meaning(example(_, none, _)).

without_meaning(example(Words, _, Derivations), example(Words, none, Derivations)).

% Only derivations with one of the first Count repairs matter. Those with the fewest come first.
example(Scene, Count, Words-Given, example(Words, Given, Derivations)) :-
    scene_derivations(Scene, Words, All),
    convlist(with_repair_count(Scene, Count), All, Keyed),
    keysort(Keyed, Sorted),
    most_derivations(Most),
    findall(Derivation, limit(Most, member(_-Derivation, Sorted)), Derivations),
    Derivations \== [].

with_repair_count(Scene, Last, Derivation, Count-Derivation) :-
    derivation_repairs(Scene, Derivation, [First|Others]),
    First =< Last,
    length(Others, Count).

undecided(Scene, Derivation, Numbers) :-
    derivation_repairs(Scene, Derivation, All),
    exclude(is_decided(Scene), All, Numbers).

used_repair(Scene, example(_, _, Derivations), Number) :-
    maplist(derivation_repairs(Scene), Derivations, Lists),
    ord_union(Lists, Numbers),
    member(Number, Numbers).

grouped(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Assoc).

% Each round takes the smallest groups of undecided repairs. Their sentences are then done with.
rounds(Examples, Scene-Doubts, State) :-
    convlist(waiting(Scene), Examples, Waiting),
    (   keysort(Waiting, [(Size-_)-_|_])
    ->  partition(has_size(Size), Waiting, Now, Later),
        keysort(Now, Sorted),
        group_pairs_by_key(Sorted, Groups),
        foldl(decide, Groups, Scene-Doubts, Next),
        findall(Example, member(_-(Example-_), Later), Rest),
        rounds(Rest, Next, State)
    ;   State = Scene-Doubts
    ).

has_size(Size, (Size-_)-_).

waiting(Scene, Example, (Size-Numbers)-(Example-example(Words, Given, Own))) :-
    Example = example(Words, Given, Derivations),
    \+ ( Given \== none, example_fit(Scene, Example, _, _) ),
    findall((Count-Open)-Derivation,
            (   member(Derivation, Derivations),
                undecided(Scene, Derivation, Open),
                length(Open, Count),
                Count > 0
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, [(Size-Numbers)-Own|_]).

decide((_-All)-Pairs, Scene0-Doubts0, Scene-Doubts) :-
    exclude(is_decided(Scene0), All, Numbers),
    pairs_values(Pairs, Many),
    sample(Many, Examples),
    (   Numbers \== [],
        best_choice(Scene0, Numbers, Examples, Templates-Own)
    ->  decided(Templates, Scene0, Scene),
        findall(Number-Doubt,
                (   member(Doubt, Own),
                    ( Doubt = guessed(Number) -> true ; member(Number, Numbers) )
                ),
                Doubts, Doubts0)
    ;   Scene-Doubts = Scene0-Doubts0
    ).

% Evenly spread, from the shortest on.
sample(Examples, Sample) :-
    most_examples(Most),
    length(Examples, Count),
    Step is (Count + Most - 1) // Most,
    findall(Example, ( nth0(Index, Examples, Example), Index mod Step =:= 0 ), Sample).

result(Scene, DoubtsOf, ExamplesOf, Number, Repair, composed(Text, Verdict, Notes)) :-
    ( get_assoc(Number, DoubtsOf, Doubts) -> true ; Doubts = [] ),
    ( get_assoc(Number, ExamplesOf, Examples) -> true ; Examples = [] ),
    repair_text(Scene, Number, Repair, Text),
    repair_notes(Scene, Number, Examples, Doubts, Verdict, Notes).
