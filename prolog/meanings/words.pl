:- module(word_meanings, [modelled_choice/4, guessed_choice/3]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, clumped/2, member/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(library(varnumbers), [varnumbers/2]).
:- use_module('../grammar/compile', [core_category/3, structure_name/3]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module(logic_reader, [is_logic_constant/1]).
:- use_module(model, [is_connective/1, meaning_values/3, model_style/2, model_view/2]).
:- use_module(readings, [reading_value/3, value_reading/3, value_symbols/3]).
:- use_module(scene, [repair_rule/3, scene_model/2]).
:- use_module(slots, [is_spelled_like/2, plain_name/2]).

/** <module> A new word's meaning, modelled on the other entries of its label
*/

entries_consulted(60).

%!  modelled_choice(+Scene, +New:list, +Number, -Choice:pair) is nondet.
%
%   Another entry's meaning with one of the symbols New for one of its own, or as it is.

modelled_choice(Scene, New, Number, Number-[Values, []]) :-
    scene_model(Scene, Model),
    distinct(Values,
             (   other_entry(Scene, Number, _, _, Own),
                 (   own_symbol(Model, Own, Old),
                     member(Symbol, New),
                     \+ is_connective(Symbol),
                     renamed(Model, Old, Symbol, Own, Values)
                 ;   Values = Own
                 )
             )).

%!  guessed_choice(+Scene, +Number, -Choice:pair) is semidet.
%
%   The meaning that the word or another form of it has already, or else the commonest
%   kind of meaning with the word as its predicate.

guessed_choice(Scene, Number, Number-[Values, []]) :-
    scene_model(Scene, Model),
    findall(Kinship-Guess,
            (   other_entry(Scene, Number, Word, Other, Own),
                guess(Model, Word, Other, Own, Kinship, Guess),
                numbervars(Guess, 0, _)
            ),
            Guesses),
    msort(Guesses, Sorted),
    clumped(Sorted, Counts),
    aggregate_all(max(Rank, Guess),
                  ( member((Kinship-Guess)-Count, Counts), Rank is 1000 * Kinship + Count ),
                  max(_, Best)),
    varnumbers(Best, Values).

guess(_, Word, Word, Values, 2, Values).
guess(Model, Word, Other, Own, Kinship, Values) :-
    own_symbol(Model, Own, Old),
    is_spelled_like(Old, Other),
    plain_name(Old, Stem),
    downcase_atom(Word, Lower),
    (   atom_concat(Stem, Ending, Lower),
        atom_length(Ending, Length),
        Length =< 1
    ->  Kinship-Values = 1-Own
    ;   ( downcase_atom(Stem, Stem) -> Written = Lower ; Written = Word ),
        (   atom_concat(Stem, Ending, Other),
            atom_concat(Short, Ending, Written)
        ->  Name = Short
        ;   Name = Written
        ),
        model_view(Model, G),
        ( Stem == Old -> New = Name ; structure_name(G, Name, New) ),
        Kinship = 0,
        renamed(Model, Old, New, Own, Values)
    ).

% Those with the same features, if there are any.
other_entry(Scene, Number, Word, Other, Values) :-
    repair_rule(Scene, Number, [Mother, [Word]]),
    scene_model(Scene, Model),
    model_view(Model, G),
    core_category(G, Mother, Core),
    functor(Core, Label, Arity),
    functor(Any, Label, Arity),
    entries_consulted(Most),
    (   Pattern-Other = Any-Word
    ;   ( \+ G:rule(_, Core, [[_]]) -> Pattern = Any ; Pattern = Core )
    ),
    limit(Most, G:rule(Id, Pattern, [[Other]])),
    full_rule(G, Id, Entry, _),
    meaning_values(Model, Entry, Values),
    \+ forall(member(Value, Values), var(Value)).

own_symbol(Model, Values, Symbol) :-
    maplist(value_symbols(Model), Values, Lists),
    append(Lists, All),
    sort(All, Symbols),
    member(Symbol, Symbols),
    atom(Symbol),
    \+ is_connective(Symbol).

renamed(Model, Old, New, Own, Values) :-
    (   model_style(Model, logic)
    ->  is_logic_constant(Old),
        is_logic_constant(New),
        Own = [Value],
        value_reading(Model, Value, Reading),
        with_symbol(Old, New, Reading, Changed),
        reading_value(logic, Changed, Result),
        Values = [Result]
    ;   maplist(with_symbol(Old, New), Own, Values)
    ).

with_symbol(Old, New, Term, Changed) :-
    (   var(Term)
    ->  Changed = Term
    ;   Term =.. [Name|Parts],
        maplist(with_symbol(Old, New), Parts, Others),
        ( Name == Old -> Functor = New ; Functor = Name ),
        ( Parts == [] -> true ; atom(Functor) ),
        Changed =.. [Functor|Others]
    ).
