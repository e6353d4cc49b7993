:- module(joining, [ordered_choice/4, joined_choice/4]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply),
              [exclude/3, foldl/4, foldl/5, foldl/6, include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists),
              [append/2, append/3, member/2, nth1/3, permutation/2, select/3, selectchk/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(model, [start_value/3]).
:- use_module(readings, [item_tokens/2, joined_items/2]).
:- use_module(scene, [instance/4, open_template/3, scene_model/2]).

/** <module> Meanings that are strings, joined with NLTK's +
*/

%!  ordered_choice(+Scene, +Numbers, +Derivations, -Choice) is nondet.
%
%   The daughters' strings in each order, that of the words first.

ordered_choice(Scene, Numbers, [Derivation|_], choice(Cost, Templates, Doubts)) :-
    instance(Scene, Derivation, _, Uses),
    maplist(with_strings(Uses), Numbers, Lists),
    ( memberchk([_, _|_], Lists) -> Doubts = [joined] ; Doubts = [] ),
    limit(24, foldl(ordered(Scene), Numbers, Lists, Templates, 0, Cost)).

% The daughters that have a string, or will have one.
with_strings(Uses, Number, Indexes) :-
    findall(Index,
            (   maplist(as_built, Uses),
                memberchk(Number-[_|Daughters], Uses),
                append(Daughters, Values),
                nth1(Index, Values, Value),
                nonvar(Value)
            ),
            Indexes).

as_built(_-[[Mother]|_]) :-
    ignore(Mother = built).

ordered(Scene, Number, Indexes, Choice, Cost0, Cost) :-
    Indexes \== [],
    permutation(Indexes, Pieces),
    pieces_choice(Scene, Number, Pieces, Choice),
    inversions(Pieces, Count),
    Cost is Cost0 + Count.

inversions(Pieces, Count) :-
    include(integer, Pieces, Indexes),
    aggregate_all(count,
                  ( append(_, [Index|Later], Indexes), member(Other, Later), Other < Index ),
                  Count).

% A piece is a daughter's number, or tokens(Tokens).
pieces_choice(Scene, Number, Pieces, Number-[[Value]|Daughters]) :-
    open_template(Scene, Number, [_|Daughters]),
    append(Daughters, Values),
    exclude(==(tokens([])), Pieces, Kept),
    maplist(piece_value(Values), Kept, Parts),
    (   Parts == []
    ->  Value = ''
    ;   Parts = [Value]
    ->  true
    ;   Value =.. ['$concatenation'|Parts]
    ).

piece_value(Values, Piece, Value) :-
    (   Piece = tokens(Tokens)
    ->  atomic_list_concat(Tokens, ' ', Value)
    ;   nth1(Piece, Values, Value)
    ).

%!  joined_choice(+Scene, +Numbers, +Goal, -Choice) is nondet.
%
%   Goal is `goal(Derivation, Tokens, Spare)`. Some of the daughters' strings, in some order
%   and with Spare tokens between them, give the sentence these Tokens.

joined_choice(Scene, Numbers, goal(Derivation, Tokens, Spare), choice(Cost, Templates, [])) :-
    instance(Scene, Derivation, Root, Uses),
    maplist(with_strings(Uses), Numbers, Lists),
    maplist(arrangement, Numbers, Lists, Arrangements),
    maplist(arranged(Arrangements), Uses),
    scene_model(Scene, Model),
    start_value(Model, Root, Value),
    joined_items(Value, Items),
    item_tokens(Items, Pattern),
    pattern_matches(Pattern, Spare, Tokens),
    foldl(arrangement_choice(Scene), Arrangements, Templates, 0, Cost).

arrangement(Number, Indexes, Number-(Pieces-Dropped)) :-
    some_of(Indexes, Pieces, Dropped).

some_of(Indexes, [tokens(_)|Pieces], Dropped) :-
    (   select(Index, Indexes, Rest),
        Pieces = [Index|More],
        some_of(Rest, More, Dropped)
    ;   Pieces-Dropped = []-Indexes
    ).

arranged(Arrangements, Number-[[Mother]|Daughters]) :-
    memberchk(Number-(Pieces-_), Arrangements),
    append(Daughters, Values),
    maplist(open_piece(Values), Pieces, Parts),
    Mother =.. ['$concatenation'|Parts].

open_piece(Values, Piece, Part) :-
    ( integer(Piece) -> nth1(Piece, Values, Part) ; Part = Piece ).

pattern_matches([], _, []).
pattern_matches([Part|Parts], Spare, Tokens) :-
    nonvar(Part),
    (   Part = tokens(Own)
    ->  append(Own, Rest, Tokens),
        foldl(selectchk, Own, Spare, _)
    ;   Tokens = [Part|Rest]
    ),
    pattern_matches(Parts, Spare, Rest).

arrangement_choice(Scene, Number-(Pieces-Dropped), Choice, Cost0, Cost) :-
    ground(Pieces),
    pieces_choice(Scene, Number, Pieces, Choice),
    inversions(Pieces, Inversions),
    aggregate_all(count, ( member(tokens(Tokens), Pieces), member(_, Tokens) ), Constants),
    length(Dropped, Count),
    ( Pieces = [_] -> Each = 1 ; Each = 2 ),
    Cost is Cost0 + Inversions + Each * Constants + 3 * Count.
