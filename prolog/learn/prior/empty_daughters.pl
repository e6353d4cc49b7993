:- module(empty_daughters, [empty_daughter_price/5]).
:- use_module(library(apply), [exclude/3, include/3]).
:- use_module(library(lists), [member/2, nth1/3, nth1/4]).
:- use_module('../../parse/categories', [category/2]).
:- use_module('../fast/instances',
              [background/5, explained_cases/3, has_empty_daughter/2, pass_rate/5]).
:- use_module('../fast/lattice', [lattice_choices/6]).
:- use_module('../fit/paths', [has_features/1]).
:- use_module('../settings', [weight/2]).

/** <module> Rules that lean on empty categories

An empty edge fits anywhere, so a rule can cover the sentences of a shorter rule
by taking one as an extra daughter. A real gap shows on the mother.
*/

%!  empty_daughter_price(+Model, +Lattices, +Rule, +Cases, -Price) is det.

empty_daughter_price(_, _, [_], _, Price) :-
    !,
    weight(odd, Price).
empty_daughter_price(Model, Lattices, Rule, Cases, Price) :-
    explained_cases(Rule, Cases, Explained),
    include(has_empty_daughter(Rule), Explained, Leaning),
    length(Leaning, Count),
    length(Explained, Total),
    weight(odd, Cost),
    (   Count > 0,
        swallows_gap(Model, Lattices, Rule)
    ->  weight(wrong, Wrong),           % twice over, for more than a sentence is worth
        Price is Cost + 2 * Wrong * Count
    ;   Count == Total
    ->  Price is Cost // 2
    ;   Price = 0
    ).

% The mother and sisters that go with an empty daughter go with an ordinary one too.
swallows_gap(Model, Lattices, Rule) :-
    Lattices = [Lattice|_],
    Rule = [_|Daughters],
    nth1(Position, Daughters, Daughter),
    has_features(Daughter),
    functor(Daughter, Label, _),
    lattice_choices(Lattice, got, 0, 0, Label, Empties),
    background(Model, Lattices, got, Label, Choices),
    exclude(is_among(Empties), Choices, Solid),
    member(_-Empty, Empties),
    copy_term(Rule, [Mother|Gapped]),
    nth1(Position, Gapped, Gap, Sisters),
    category(Empty, Gap),
    copy_term(Rule, [Mother|Others]),
    nth1(Position, Others, Slot, Sisters),
    pass_rate([Solid], [0], [Daughter], [Slot], Rate),
    Rate > 0.3,
    member(choice(_, _, Category), Solid),
    \+ Category \= Slot,
    !.

is_among(Empties, choice(_, Id, _)) :-
    memberchk(_-Id, Empties).
