:- module(clashes, [sentence_clashes/3, parses_with/3]).
:- use_module(library(apply), [exclude/3, foldl/5, foldl/6, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2, nextto/3, reverse/2, select/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module('../grammar/decompile', [category_pairs/4]).
:- use_module('../learn/generalise', [generalisation/3]).
:- use_module('../learn/fast/lattice',
              [lattice_choices/6, lattice_labels/3, placement/4, sentence_lattice/3]).
:- use_module('../learn/model', [model_grammar/2, model_parser/2, new_model/4]).
:- use_module('../learn/needs', [budgeted_chart/3]).
:- use_module('../learn/ranked', [cheapest/3, first/3]).
:- use_module('../parse/automaton', [grammar_parser/2, remembered/4]).
:- use_module('../parse/categories', [category/2, category_label/2]).
:- use_module('../parse/chart', [chart_roots/3]).

/** <module> Rules that would apply, but for a feature

A clash is a rule whose mother is needed and whose daughters are all got, but
which fails on one or two of their features:

    clash(Rule, Daughters, Positions)

Daughters are the categories got, and Positions their boundaries. The blame
falls where the values meet, bottom-up.
*/

placements_tried(400).
choices_tried(12).
most_features(2).

% A sentence with several slips has no need that one clash could fill.
most_clashes(4).
guesses_tried(2).

%!  sentence_clashes(+G, +Words, -Readings:list) is det.
%
%   Each reading is `Features-Clashes`: the sentence would parse but for Clashes,
%   which spoil so many Features. The likeliest come first.

sentence_clashes(G, Words, Readings) :-
    featured_skeletons(G, Skeletons),
    most_clashes(Most),
    (   Skeletons \== [],
        most_features(Features),
        between(1, Features, Allowed),
        readings(G-Skeletons, Words, Allowed, [], Most, Found),
        Found \== []
    ->  Readings = Found
    ;   Readings = []
    ).

readings(G-Skeletons, Words, Allowed, Earlier, Most, Readings) :-
    maplist(forced_rule(G), Earlier, Forced),
    new_model(G, Forced, [], Model),
    sentence_lattice(Model, Words, Lattice),
    needed_clashes(Model-Skeletons, Lattice, Allowed, Clashes),
    (   Clashes \== []
    ->  findall(Features-All,
                (   member(Last, Clashes),
                    needed_guesses(G, Words, Last, Earlier, Needed),
                    append(Needed, [Last], All),
                    length(All, Count),
                    Features is Count * Allowed
                ),
                Readings)
    ;   Allowed == 1,
        Most > 1,
        guessed_clashes(Model-Skeletons, Lattice, Guesses),
        member(Guess, Guesses),
        append(Earlier, [Guess], Assumed),
        Fewer is Most - 1,
        readings(G-Skeletons, Words, Allowed, Assumed, Fewer, Readings),
        Readings \== []
    ->  true
    ;   Readings = []
    ).

% A guess may turn out to have no part in the parse.
needed_guesses(G, Words, Last, Guesses, Needed) :-
    (   select(_, Guesses, Others),
        maplist(forced_rule(G), [Last|Others], Forced),
        parses_with(G, Forced, Words)
    ->  needed_guesses(G, Words, Last, Others, Needed)
    ;   Needed = Guesses
    ).

%!  parses_with(+G, +Rules:list(pair), +Words) is semidet.

parses_with(G, Rules, Words) :-
    new_model(G, Rules, [], Model),
    budgeted_chart(Model, Words, Chart),
    model_parser(Model, Parser),
    chart_roots(Parser, Chart, [_|_]).

% Which daughter is right is unknown, so the mother has what either would give it.
forced_rule(G, clash(Rule, Found, _), Mother-Found) :-
    untied_rule(G, Rule, Passed, Daughters),
    copy_term(Found, Copy),
    unify_with_occurs_check(Daughters, Copy),
    !,
    G:rule(Rule, Own, _),
    generalisation(Own, Passed, Mother).
forced_rule(G, clash(Rule, Found, _), Mother-Found) :-
    findall(Built,
            (   G:rule(Rule, Built, Daughters),
                pairs_keys_values(Pairs, Daughters, Found),
                ( Ordered = Pairs ; reverse(Pairs, Ordered) ),
                maplist(force, Ordered)
            ),
            [Forwards, Backwards]),
    generalisation(Forwards, Backwards, Mother).

force(Daughter-Got) :-
    functor(Got, _, Features),
    forgiving(Daughter, Got, Features, _).

featured_skeletons(G, Skeletons) :-
    grammar_parser(G, Parser),
    remembered(Parser, featured_skeletons, group_featured_rules(G, Skeletons), Skeletons).

group_featured_rules(G, Skeletons) :-
    findall((Label-Labels)-Rule,
            (   G:rule(Rule, Mother, Daughters),
                once(( member(Daughter, Daughters), compound(Daughter), Daughter \= [_] )),
                maplist(category_label, [Mother|Daughters], [Label|Labels])
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Skeletons).

needed_clashes(Model-Skeletons, Lattice, Allowed, Clashes) :-
    findall(Cost-(Skeleton-Positions),
            (   member(Skeleton-_, Skeletons),
                placement(Lattice, Skeleton, Positions, Cost)
            ),
            Placements),
    placed_clashes(Model-Skeletons, Lattice, Allowed, need, Placements, Clashes).

% Without a need to go by, try the rules that would make a phrase where there is none.
guessed_clashes(Model-Skeletons, Lattice, Guesses) :-
    lattice_labels(Lattice, got, Gots),
    findall(Cost-((Label-Labels)-[From|Ends]),
            (   member((Label-Labels)-_, Skeletons),
                foldl(next_got(Gots), Labels, Ends, From, To),
                \+ memberchk(span(From, To, Label, _), Gots),
                Cost is From - To
            ),
            Placements),
    placed_clashes(Model-Skeletons, Lattice, 1, none, Placements, Clashes),
    guesses_tried(Count),
    first(Count, Clashes, Guesses).

next_got(Gots, Label, To, From, To) :-
    member(span(From, To, Label, _), Gots),
    To > From.

placed_clashes(Model-Skeletons, Lattice, Allowed, Above, Placements, Clashes) :-
    model_grammar(Model, G),
    placements_tried(Count),
    cheapest(Count, Placements, Likeliest),
    findall(Rank-Clash,
            (   member(_-(Skeleton-Positions), Likeliest),
                placed_choices(Lattice, Above, Skeleton, Positions, Choices),
                memberchk(Skeleton-Rules, Skeletons),
                member(Rule, Rules),
                once(( candidates(G, Rule, Choices, Kind, Candidates),
                       clash(G, Rule, Candidates, Allowed, Positions, Cost, Clash)
                     )),
                rank(Above, Kind, Positions, Cost, Rank)
            ),
            Found),
    keysort(Found, Sorted),
    pairs_values(Sorted, Clashes).

% Daughters that each suit the rule, but disagree, are likelier than one that the rule refuses:
% some rule or other refuses nearly anything.
candidates(G, Rule, [Needs|Gots], agreement, [Needs|Suitable]) :-
    G:rule(Rule, _, Daughters),
    maplist(suitable, Daughters, Gots, Suitable).
candidates(_, _, Choices, refusal, Choices).

suitable(Daughter, Choices, [First|Others]) :-
    exclude(\=(_-Daughter), Choices, [First|Others]).

% A reading that needs an empty daughter is far-fetched, and so is a guess that joins few words.
rank(Above, Kind, Positions, Cost, rank(Empty, Kind, Narrow, Cost)) :-
    ( nextto(Same, Same, Positions) -> Empty = 1 ; Empty = 0 ),
    Positions = [From|_],
    last(Positions, To),
    ( Above == none -> Narrow is From - To ; Narrow = 0 ).

placed_choices(Lattice, Above, Label-Labels, Positions, [Needs|Gots]) :-
    Positions = [From|Ends],
    foldl(got_choices(Lattice), Labels, Ends, Gots, From, To),
    (   Above == need
    ->  choices(Lattice, need, From, To, Label, Needs)
    ;   Needs = [0-_]
    ).

got_choices(Lattice, Label, To, Choices, From, To) :-
    choices(Lattice, got, From, To, Label, Choices).

choices(Lattice, Kind, From, To, Label, Choices) :-
    lattice_choices(Lattice, Kind, From, To, Label, All),
    choices_tried(Count),
    first(Count, All, Likeliest),
    findall(Cost-Category, ( member(Cost-Id, Likeliest), category(Id, Category) ), Choices).

clash(G, Rule, [Needs|Gots], Allowed, Positions, Cost, clash(Rule, Found, Positions)) :-
    G:rule(Rule, Mother, Daughters),
    member(NeedCost-Need, Needs),
    unify_with_occurs_check(Mother, Need),
    foldl(nearly_got, Daughters, Gots, Found, Allowed-NeedCost, 0-Cost),
    \+ G:rule(Rule, _, Found).
clash(G, Rule, [Needs|Gots], 1, Positions, Cost, clash(Rule, Found, Positions)) :-
    untied_rule(G, Rule, Mother, Daughters),
    member(NeedCost-Need, Needs),
    unify_with_occurs_check(Mother, Need),
    foldl(nearly_got, Daughters, Gots, Found, 0-NeedCost, 0-Cost),
    \+ G:rule(Rule, _, Found).

% In NP[AGR=pl] -> N[AGR=pl], the value is one slip, though both its places stand in the way.
untied_rule(G, Rule, Mother, Daughters) :-
    G:rule(Rule, Mother0, Daughters0),
    compound(Mother0),
    category_pairs(G, Mother0, _, Pairs),
    member(Feature-Value, Pairs),
    atomic(Value),
    maplist(untied(G, Feature-Value, _), [Mother0|Daughters0], [Mother|Daughters]),
    Daughters \== Daughters0.

untied(G, Fixed, Open, Category0, Category) :-
    (   compound(Category0),
        Category0 \= [_],
        category_pairs(G, Category0, _, Pairs)
    ->  maplist(untied_value(Fixed, Open), Pairs, Values),
        functor(Category0, Label, _),
        Category =.. [Label|Values]
    ;   Category = Category0
    ).

untied_value(Fixed, Open, Pair, Value) :-
    ( Pair == Fixed -> Value = Open ; Pair = _-Value ).

nearly_got(Daughter, Choices, Got, Allowed0-Cost0, Allowed-Cost) :-
    member(Own-Got, Choices),
    copy_term(Got, Copy),
    (   unify_with_occurs_check(Daughter, Copy)
    ->  Allowed = Allowed0
    ;   Allowed0 > 0,
        forgiving(Daughter, Copy, Allowed0, Allowed)
    ),
    Cost is Cost0 + Own.

forgiving(Daughter, Got, Allowed0, Allowed) :-
    Daughter =.. [_|Wanted],
    Got =.. [_|Values],
    foldl(unify_or_forgive, Wanted, Values, Allowed0, Allowed).

unify_or_forgive(Wanted, Value, Allowed0, Allowed) :-
    (   unify_with_occurs_check(Wanted, Value)
    ->  Allowed = Allowed0
    ;   succ(Allowed, Allowed0)
    ).
