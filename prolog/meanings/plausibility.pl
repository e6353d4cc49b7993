:- module(plausibility, [judged_reading/5]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(given, [root_reading/3]).
:- use_module(readings, [is_closed/1, reading_symbols/3]).
:- use_module(scene, [instance/4, scene_model/2, word_symbols/3]).

/** <module> What speaks against a reading, where no meaning is given
*/

%!  judged_reading(+Scene, +Derivation, -Reading, -Faults:list, -Disorder:integer) is det.
%
%   Faults may have `unbound`, and `lost` if a word's meaning is left out. Disorder counts the
%   pairs of arguments that are not in the order of their words. Reading is `none` if the
%   meanings clash, and else `reading(Reading)`.

judged_reading(Scene, Derivation, Found, Faults, Disorder) :-
    scene_model(Scene, Model),
    (   instance(Scene, Derivation, Root, _),
        root_reading(Model, Root, Reading)
    ->  Found = reading(Reading),
        word_symbols(Scene, Derivation, Pairs),
        sort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Places),
        findall(Fault, fault(Model, Places, Reading, Fault), Faults),
        disorder(Places, Reading, Disorder)
    ;   Found-Faults-Disorder = none-[clash, unbound, lost]-0
    ).

fault(_, _, Reading, unbound) :-
    \+ is_closed(Reading).
fault(Model, Places, Reading, lost) :-
    reading_symbols(Model, Reading, Symbols),
    once(( member(Symbol-_, Places), \+ memberchk(Symbol, [+|Symbols]) )).

disorder(Places, Reading, Count) :-
    aggregate_all(count,
                  (   sub_term(Part, Reading),
                      compound(Part),
                      Part \= \(_, _),
                      Part =.. [_|Arguments],
                      convlist(position(Places, Reading), Arguments, Positions),
                      append(_, [Position|Later], Positions),
                      member(Other, Later),
                      Other < Position
                  ),
                  Count).

% A variable stands where the first predicate of it alone does, such as its noun.
position(Places, Reading, Term, Position) :-
    (   var(Term)
    ->  sub_term(Part, Reading),
        compound(Part),
        compound_name_arguments(Part, Name, [Only]),
        Only == Term
    ;   sub_term(Part, Term),
        nonvar(Part),
        functor(Part, Name, _)
    ),
    memberchk(Name-[Position], Places),
    !.
