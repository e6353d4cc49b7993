:- module(factoring, [factored_rules/6, unfolds_to/4]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2, nth1/3]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../grammar/compile', [compile_rule/4]).
:- use_module('../grammar/notations', [production_text/3, read_statements/4]).

/** <module> Moving a piece of some rules into a category of its own

This works on descriptions, as the new category has no term yet. A *column* is
one feature of one daughter of the piece, as the list of its values in the
rules. It stays in the defining rule if it is the same in all of them and
nothing outside can see it. Any other becomes a feature of the new category, so
semantics and trees pass through unchanged.
*/

%!  factored_rules(+G, +Name, +Length, +Uses:list(pair), -Definition, -Texts) is semidet.
%
%   Uses are `Text-Offset`: a rule, and where a piece of Length daughters starts
%   in it. Texts have Name in its place, and the rule Definition defines Name.

factored_rules(G, Name, Length, Uses, Definition, Texts) :-
    G:notation(Notation),
    maplist(split_rule(Notation, Length), Uses, Frames, Pieces),
    findall(Key, piece_feature(Pieces, Key, _), Keys0),
    list_to_set(Keys0, Keys),
    maplist(column(Pieces), Keys, Columns),
    foldl(slot(Frames, Columns), Columns, Inner, [], Slots),
    pairs_keys_values(Values, Keys, Inner),
    lifted(Values, Slots, [], Lifted),
    Pieces = [Piece|_],
    foldl(defining_daughter(Values), Piece, Daughters, 1, _),
    maplist(defining_pair, Lifted, Pairs),
    production_text(Notation, production(record(Name, Pairs), Daughters, 1.0), Definition),
    foldl(user_text(Notation, Name, Lifted), Frames, Texts, 1, _).

split_rule(Notation, Length, Text-Offset, frame(Mother, Before, After, Probability), Piece) :-
    only_production(Notation, Text, production(Mother, Daughters, Probability)),
    length(Before, Offset),
    length(Piece, Length),
    once(append([Before, Piece, After], Daughters)).

only_production(Notation, Text, Production) :-
    read_statements(Notation, Text, [], Statements),
    findall(One, ( member(rules(_, _, All), Statements), member(One, All) ), [Production]).

piece_feature(Pieces, Place-Feature, Value) :-
    member(Piece, Pieces),
    nth1(Place, Piece, record(_, Pairs)),
    member(Feature-Value, Pairs).

column(Pieces, Key, Column) :-
    maplist(value(Key), Pieces, Column).

% A .ug rule may give a feature twice.
value(Key, Piece, Value) :-
    (   bagof(Own, piece_feature([Piece], Key, Own), [First|More])
    ->  ( More = [Second] -> Value = both(First, Second) ; Value = First )
    ;   true
    ).

% Inner is the column's value in the defining rule. Equal columns have one slot.
slot(Frames, Columns, Column, Inner, Slots0, Slots) :-
    (   Column = [Inner|_],
        ground(Column),
        maplist(==(Inner), Column)
    ->  Slots = Slots0
    ;   member(slot(Known, Inner, _), Slots0),
        Known == Column
    ->  Slots = Slots0
    ;   ( is_private(Frames, Columns, Column) -> Scope = private ; Scope = lifted ),
        Slots = [slot(Column, Inner, Scope)|Slots0]
    ).

is_private(Frames, Columns, Column) :-
    forall(member(Value, Column),
           (   var(Value),
               \+ contains_var(Value, Frames),
               \+ ( member(Other, Columns), Other \== Column, contains_var(Value, Other) )
           )).

% Each is `lifted(Feature, Inner, Column)`. A feature that two daughters pass up is numbered.
lifted([], _, _, []).
lifted([(_-Feature)-Inner|Values], Slots, Done, Lifted) :-
    (   member(slot(Column, Own, lifted), Slots),
        Own == Inner,
        \+ contains_var(Inner, Done)
    ->  once(( feature_name(Feature, Name), \+ memberchk(Name-_, Done) )),
        Lifted = [lifted(Name, Inner, Column)|Rest],
        lifted(Values, Slots, [Name-Inner|Done], Rest)
    ;   lifted(Values, Slots, Done, Lifted)
    ).

feature_name(Feature, Feature).
feature_name(Feature, Name) :-
    between(2, inf, Number),
    atom_concat(Feature, Number, Name).

defining_pair(lifted(Feature, Inner, _), Feature-Inner).

defining_daughter(Values, Daughter, Defining, Place, Next) :-
    Next is Place + 1,
    (   Daughter = record(Label, _)
    ->  ( bagof(Feature-Value, member((Place-Feature)-Value, Values), Pairs) -> true ; Pairs = [] ),
        Defining = record(Label, Pairs)
    ;   Defining = Daughter
    ).

user_text(Notation, Name, Lifted, frame(Mother, Before, After, Probability), Text, Index, Next) :-
    Next is Index + 1,
    maplist(user_pair(Index), Lifted, Pairs),
    append(Before, [record(Name, Pairs)|After], Daughters),
    production_text(Notation, production(Mother, Daughters, Probability), Text).

user_pair(Index, lifted(Feature, _, Column), Feature-Value) :-
    nth1(Index, Column, Value).

%!  unfolds_to(+G, +Definition, +Text, +Flat) is semidet.
%
%   In G, putting the rule Definition into the rule Text gives just the rule
%   Flat, output-only features included. So the two have the same parses.

unfolds_to(G, Definition, Text, Flat) :-
    maplist(full_terms(G), [Definition, Text, Flat], [[New|Piece], User, Expected]),
    once(append(Before, [New|After], User)),
    append([Before, Piece, After], Unfolded),
    Unfolded =@= Expected.

full_terms(G, Text, [Mother|Daughters]) :-
    G:notation(Notation),
    only_production(Notation, Text, Production),
    compile_rule(G, Production, Mother, Daughters).
