:- module(hollow,
          [ hollow_price/5
          ]).
:- use_module(library(apply), [exclude/3, include/3]).
:- use_module(library(lists), [member/2, nth1/3, nth1/4]).
:- use_module('../parse/categories', [category/2]).
:- use_module(instances).
:- use_module(lattice).
:- use_module(paths).

/** <module> Rules that lean on empty categories

An empty edge fits anywhere, so a rule can cover the sentences of a shorter rule
by taking one as an extra daughter. A real gap shows on the mother.
*/

hollow_cost(500).

% For each sentence that is explained by losing a gap: more than a sentence is worth.
swallowing_cost(1500).

%!  hollow_price(+Model, +Lattices, +Rule, +Cases, -Price) is det.

hollow_price(_, _, [_], _, Price) :-
    !,
    hollow_cost(Price).
hollow_price(Model, Lattices, Rule, Cases, Price) :-
    explained_cases(Rule, Cases, Explained),
    include(has_empty_daughter(Rule), Explained, Hollow),
    length(Hollow, Count),
    length(Explained, Total),
    hollow_cost(Cost),
    (   Count > 0,
        swallows_gap(Model, Lattices, Rule)
    ->  swallowing_cost(Each),
        Price is Cost + Each * Count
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
