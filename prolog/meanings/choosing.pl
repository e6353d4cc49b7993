:- module(choosing, [best_choice/4, example_fit/4]).
:- use_module(library(apply), [convlist/3, foldl/4, foldl/5, include/3, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2, nth1/3]).
:- use_module(library(nb_set), [add_nb_set/3, empty_nb_set/1, nb_set_to_list/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(given, [meaning_fit/4]).
:- use_module(plausibility, [judged_reading/5]).
:- use_module(proposals, [is_entry/2, proposal/5, stages/4]).
:- use_module(readings, [canonical_reading/3]).
:- use_module(scene,
              [ decided/3, derivation_words/2, instance/4, open_template/3, scene_model/2,
                varied_derivation/5
              ]).

/** <module> The best meanings for a few repairs that occur together

An example is `example(Words, Given, Derivations)`, where Given may be `none`. Proposals are
judged by the given meanings that they miss, then by their faults, their cost and the order of
their arguments. Made-up sentences show where the runners-up would differ.
*/

inferences(1_500_000).                  % for one step of the search
most_proposals(300).
made_up_sentences(12).

%!  best_choice(+Scene, +Numbers, +Examples, -Choice) is semidet.
%
%   Choice is `Templates-Doubts`. Either all Examples have a given meaning or none has, and each
%   of their derivations uses just the undecided repairs Numbers. Fails if no proposal fits any.

best_choice(Scene, Numbers, Examples, Templates-Doubts) :-
    findall(Derivation, member(example(_, _, [Derivation|_]), Examples), Own),
    made_up(Scene, Numbers, Own, Others),
    append(Own, Others, Derivations),
    ( Examples = [example(_, none, _)|_] -> Evidence = none ; Evidence = given ),
    stages(Scene, Numbers, Evidence, Stages),
    seeds(Examples, Seeds),
    Search = search(Scene, Numbers, Examples, Derivations, Seeds),
    foldl(after_stage(Search), Stages, none, found(_, Step, Fitting)),
    maplist(judged(Scene, Derivations), Fitting, Judged),
    keysort(Judged, [Key-(choice(_, Templates, Given)-Readings)|Rest]),
    include(is_close(Step, Key), Rest, Close),
    pairs_values(Close, Rivals),
    (   differing(Scene, Derivations, Readings, Rivals, Doubt)
    ->  Doubts = [Doubt|Left]
    ;   Doubts = Left
    ),
    ( Evidence == given -> include(==(mixed), Given, Left) ; Left = Given ).

made_up(Scene, Numbers, Derivations, Others) :-
    made_up_sentences(Count),
    length(Derivations, Known),
    findall(Length-Other,
            (   between(1, Count, Round),
                Place is 1 + Round mod Known,
                nth1(Place, Derivations, Derivation),
                term_hash(Round-seed, Seed),
                varied_derivation(Scene, Numbers, Seed, Derivation, Other),
                derivation_words(Other, Words),
                length(Words, Length)
            ),
            Found),
    sort(Found, Sorted),
    pairs_values(Sorted, Others).

% The search fits one sentence and the others test the result. That one may have a slip.
seeds(Examples, Seeds) :-
    (   Examples = [example(_, none, _)|_]
    ->  Seeds = [none]
    ;   Examples = [First|_],
        last(Examples, Last),
        sort([First, Last], Ends),
        findall(Derivation-Reading,
                (   member(example(_, given(Reading, _), Derivations), Ends),
                    limit(3, member(Derivation, Derivations))
                ),
                Seeds)
    ).

after_stage(_, [], Best, Best).
after_stage(Search, [Step|Steps], Best0, Best) :-
    (   Best0 = found(0-0, _, _)
    ->  Best = Best0
    ;   Search = search(_, _, _, _, Seeds),
        foldl(after_seed(Search, Step), Seeds, Best0-within, Best1-Budget),
        ( Budget == within -> after_stage(Search, Steps, Best1, Best) ; Best = Best1 )
    ).

after_seed(search(Scene, Numbers, Examples, Derivations, Seeds), Step, Seed,
           Best0-Budget0, Best-Budget) :-
    (   (   Best0 = found(0-0, _, _)
        ;   \+ depends_on_seed(Step, Scene, Numbers), Seeds \= [Seed|_]
        )
    ->  Best-Budget = Best0-Budget0
    ;   proposals(proposal(Scene, Numbers, cases(Derivations, Seed), Step), Choices, Own),
        ( Own == within -> Budget = Budget0 ; Budget = Own ),
        convlist(with_misses(Scene, Examples, Step), Choices, Scored),
        (   keysort(Scored, [Misses-_|_]),
            \+ ( Best0 = found(Fewest, _, _), Fewest @=< Misses )
        ->  findall(Choice, member(Misses-Choice, Scored), Fitting),
            Best = found(Misses, Step, Fitting)
        ;   Best = Best0
        )
    ).

depends_on_seed(_-fitted(_), _, _).
depends_on_seed(modelled-plain, Scene, Numbers) :-
    member(Number, Numbers),
    is_entry(Scene, Number).

:- meta_predicate proposals(1, -, -).

% Budget is `spent` if the search was cut short, so that no larger one is tried.
proposals(Propose, Choices, Budget) :-
    inferences(Limit),
    most_proposals(Most),
    empty_nb_set(Seen),
    Each = ( call(Propose, Choice), add_nb_set(Choice, Seen, true) ),
    call_with_inference_limit(forall(limit(Most, Each), true), Limit, End),
    nb_set_to_list(Seen, Found),
    map_list_to_pairs(variant_sha1, Found, Keyed),    % an order that does not depend on addresses
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Choices),
    (   ( End == inference_limit_exceeded ; length(Choices, Most) )
    ->  Budget = spent
    ;   Budget = within
    ).

% With no meaning given, a copy is only worth having if nothing is seen to be wrong with it.
with_misses(Scene0, Examples, _-How, Choice, (Misses-Loose)-Choice) :-
    Choice = choice(_, Templates, _),
    decided(Templates, Scene0, Scene),
    (   Examples = [example(_, none, [Derivation|_])|_]
    ->  judged_reading(Scene, Derivation, reading(_), Faults, _),
        ( How == copied -> Faults == [] ; true ),
        Misses-Loose = 0-0
    ;   findall(Fit, ( member(Example, Examples), example_fit(Scene, Example, _, Fit) ), Fits),
        Fits \== [],
        \+ ignores_new_word(Scene, Templates, Examples),
        length(Examples, Count),
        length(Fits, Fitted),
        Misses is Count - Fitted,
        include(==(loose), Fits, Inexact),
        length(Inexact, Loose)
    ).

% A new rule could leave out a new word's meaning, which then might be anything.
ignores_new_word(Scene0, Templates, Examples) :-
    Templates = [_, _|_],
    member(Number-[[_|_]|_], Templates),
    is_entry(Scene0, Number),
    open_template(Scene0, Number, Open),
    decided([Number-Open], Scene0, Scene),
    member(Example, Examples),
    example_fit(Scene, Example, _, _).

%!  example_fit(+Scene, +Example, -Derivation, -Fit) is semidet.
%
%   Derivation is the first that uses no undecided repair and has the given meaning.

example_fit(Scene, example(_, Given, Derivations), Derivation, Fit) :-
    scene_model(Scene, Model),
    member(Derivation, Derivations),
    instance(Scene, Derivation, Root, []),
    meaning_fit(Model, Given, Root, Fit),
    !.

judged(Scene0, Derivations, Choice, key(Faults, Cost, Disorder, Size)-(Choice-Readings)) :-
    Choice = choice(Cost, Templates, _),
    decided(Templates, Scene0, Scene),
    foldl(judged_case(Scene), Derivations, Readings, 0-0, Faults-Disorder),
    term_size(Templates, Size).

judged_case(Scene, Derivation, Reading, Faults0-Disorder0, Faults-Disorder) :-
    judged_reading(Scene, Derivation, Reading, Own, Inversions),
    length(Own, Count),
    Faults is Faults0 + Count,
    Disorder is Disorder0 + Inversions.

is_close(_-How, key(Faults, Cost, _, _), key(Faults, Other, _, _)-_) :-
    ( How = fitted(_) -> Other =:= Cost ; true ).

% The first sentence that has three readings, or else two.
differing(Scene, Derivations, Readings, Rivals, readings(Words, Distinct)) :-
    Rivals \== [],
    scene_model(Scene, Model),
    findall(Rank-(Words-Distinct),
            (   nth1(Place, Derivations, Derivation),
                findall(Reading,
                        distinct(Canonical,
                                 (   ( Own = Readings ; member(_-Own, Rivals) ),
                                     nth1(Place, Own, reading(Reading)),
                                     canonical_reading(Model, Reading, Canonical)
                                 )),
                        Distinct),
                Distinct = [_, _|More],
                derivation_words(Derivation, Words),
                ( More == [] -> Rank = 1 ; Rank = 0 )
            ),
            Found),
    keysort(Found, [_-(Words-Distinct)|_]).
