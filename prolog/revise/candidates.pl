:- module(tightening_candidates, [candidate/6, freedom/5, inventory/2]).
:- use_module(library(apply), [maplist/2, maplist/3, partition/4]).
:- use_module(library(assoc), [assoc_to_values/2, get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3, subtract/3]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module(library(ordsets), [ord_intersect/2, ord_union/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../grammar/value_sets', [members_value_set/3]).
:- use_module('../learn/fit/paths',
              [category_paths/3, constrain/3, existing_value/5, value_constant/2]).
:- use_module('../parse/parser_tables', [known_word/2, parser_grammar/2, remembered/4]).

/** <module> The ways to tighten a rule against one of its uses

A tightening does one thing at a place that the rule leaves open: it puts a value
there that the grammar has at such places, or shares it with another place that
holds the same kind of value. Places and paths are those of learn/fit/paths.pl.
*/

:- set_prolog_flag(optimise, true).

most_atoms(300).

%!  candidate(+Parser, +Outputs, +Rule, +Instances, -Change, -Tightened) is nondet.
%
%   Change is `value(Position, Path, Value)` or a link, and may rule out one of
%   the Instances of Rule. The features in Outputs, as `Label-Feature`, may hold
%   meanings, so they are only linked, and only whole.

candidate(Parser, Outputs, Rule, Instances, Change, Tightened) :-
    parser_grammar(Parser, G),
    remembered(Parser, inventory, inventory(G, Inventory), Inventory),
    open_places(Parser, Inventory, Outputs, Rule, Instances, Places),
    change(Places, Change),
    copy_term(Rule, Tightened),
    carry_out(G, Inventory, Change, Tightened),
    Tightened \=@= Rule.

%!  inventory(+G, -Inventory:assoc) is det.
%
%   The values that G's rules have at each path: for a DCG, at each path of each label.

inventory(G, Inventory) :-
    findall(Key-Value,
            distinct(Key-Value,
                     (   distinct(Category, grammar_category(G, Category)),
                         category_paths(G, Category, Pairs),
                         member(Path-Value, Pairs),
                         nonvar(Value),
                         path_key(G, Category, Path, Key)
                     )),
            Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Inventory).

grammar_category(G, Category) :-
    (   G:start(Category)
    ;   G:rule(_, Mother, Daughters),
        member(Category, [Mother|Daughters])
    ).

path_key(G, Category, Path, Key) :-
    ( G:notation(dcg) -> functor(Category, Label, _), Key = Label-Path ; Key = Path ).

listed_values(G, Inventory, Rule, Position, Path, Values) :-
    nth0(Position, Rule, Category),
    path_key(G, Category, Path, Key),
    ( get_assoc(Key, Inventory, Listed) -> Values = Listed ; Values = [] ).

% place(Position, Path, Freedom, Values, Kinds), where the instances have a value.
open_places(Parser, Inventory, Outputs, Rule, Instances, Places) :-
    parser_grammar(Parser, G),
    findall((Position-Path)-Value,
            (   member(Instance, Instances),
                nth0(Position, Instance, Category),
                category_paths(G, Category, Pairs),
                member(Path-Value, Pairs),
                nonvar(Value),
                ( is_output(Outputs, Rule, Position, Path) -> Path = [_] ; true )
            ),
            Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(place(Position, Path, Freedom, Values, Kinds),
            (   member((Position-Path)-Seen, Groups),
                freedom(G, Rule, Position, Path, Freedom),
                listed_values(G, Inventory, Rule, Position, Path, Listed),
                maplist(value_kinds, [Seen, Listed], [SeenKinds, ListedKinds]),
                ord_union(SeenKinds, ListedKinds, Kinds),
                (   is_output(Outputs, Rule, Position, Path)
                ->  Values = []
                ;   possible_values(Parser, Inventory, Path, Listed, Seen, Values)
                )
            ),
            Places).

% A feature with hundreds of values names words, and no rule should ask for one of those.
possible_values(Parser, Inventory, Path, Listed, Seen, Values) :-
    findall(Value, distinct(Value, possible_value(Parser, Inventory, Path, Listed, Seen, Value)),
            Found),
    partition(atomic, Found, Atoms, Records),
    length(Atoms, Count),
    most_atoms(Most),
    ( Count > Most -> Values = Records ; Values = Found ).

is_output(Outputs, Rule, Position, [Feature|_]) :-
    nth0(Position, Rule, Category),
    functor(Category, Label, _),
    memberchk(Label-Feature, Outputs).

%!  freedom(+G, +Rule, +Position, +Path, -Freedom) is semidet.
%
%   Freedom is `free` if Rule says nothing of the place, and else `shared`. Fails if it is fixed.

freedom(G, Rule, Position, Path, Freedom) :-
    append(Outer, _, Path),
    existing_value(G, Rule, Position, Outer, Value),
    (   var(Value)
    ->  !,
        ( occurrences_of_var(Value, Rule, 1) -> Freedom = free ; Freedom = shared )
    ;   Outer == Path,
        \+ ground(Value)
    ->  Freedom = shared
    ).

value_kinds(Values, Kinds) :-
    findall(Kind,
            (   member(Value, Values),
                value_constant(Value, Constant),
                ( Constant = set(Arity, _) -> Kind = set(Arity) ; Kind = Constant )
            ),
            Found),
    sort(Found, Kinds).

possible_value(_, _, _, Listed, _, Value) :-
    member(Value, Listed).
possible_value(Parser, _, [Feature], _, _, Bit) :-
    parser_grammar(Parser, G),
    G:signed(Feature),
    member(Bit, [0, 1]).
% Values that reach this place only through variables are listed under other paths.
% Where those are the words themselves, to fix one would only spell out the corpus.
possible_value(Parser, Inventory, _, Listed, Seen, Value) :-
    member(Passed, Seen),
    atomic(Passed),
    \+ memberchk(Passed, Listed),
    assoc_to_values(Inventory, Lists),
    member(Fellows, Lists),
    memberchk(Passed, Fellows),
    \+ forall(member(Fellow, Fellows), known_word(Parser, Fellow)),
    member(Value, Fellows).
possible_value(_, _, _, _, Seen, Value) :-
    member(Set, Seen),
    value_constant(Set, set(Arity, Members)),
    Size is Arity - 1,
    findall(Member, between(1, Size, Member), All),
    subtract(All, Members, Others),
    members_value_set(Arity, Others, Value).

change(Places, value(Position, Path, Value)) :-
    member(place(Position, Path, _, Values, _), Places),
    member(Value, Values).
change(Places, link(Position1, Path1, Position2, Path2)) :-
    append(_, [place(Position1, Path1, Freedom1, _, Kinds1)|Later], Places),
    member(place(Position2, Path2, Freedom2, _, Kinds2), Later),
    (   Path1 == Path2
    ->  true
    ;   memberchk(free, [Freedom1, Freedom2]),
        ord_intersect(Kinds1, Kinds2)
    ).

carry_out(G, Inventory, value(Position, Path, Value), Rule) :-
    reach(G, Inventory, Rule, Position, Path),
    existing_value(G, Rule, Position, Path, Own),
    copy_term(Value, Own).
carry_out(G, Inventory, Link, Rule) :-
    Link = link(Position1, Path1, Position2, Path2),
    reach(G, Inventory, Rule, Position1, Path1),
    reach(G, Inventory, Rule, Position2, Path2),
    constrain(G, Link, Rule).

% Put in the records on the way. A list gets a length that the grammar's lists have there.
reach(G, Inventory, Rule, Position, Path) :-
    (   append(Outer, [step(Name, Arity, _)], Path)
    ->  reach(G, Inventory, Rule, Position, Outer),
        constrain(G, fix(Position, Outer, shape(Name, Arity)), Rule),
        listed_values(G, Inventory, Rule, Position, Outer, Listed),
        (   maplist(is_list, Listed),
            maplist(length, Listed, Lengths),
            Lengths \== []
        ->  existing_value(G, Rule, Position, Outer, List),
            distinct(Length, member(Length, Lengths)),
            length(List, Length)
        ;   true
        )
    ;   true
    ).
