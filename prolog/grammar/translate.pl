:- module(grammar_translate, [translated/4]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(compile, [structure_name/3]).
:- use_module(decompile, [category_pairs/4, decompile/3]).
:- use_module(faults, [fault/2]).

/** <module> One notation's values in the means of another

Each encoding unifies exactly when the original does.
*/

%!  translated(+G, +Notation, +Categories:list, -Descriptions:list) is det.
%
%   Descriptions of the full terms Categories use only what Notation has. It
%   is a fault if there are none.

translated(G, dcg, Categories, Descriptions) :-
    !,
    maplist(nonterminal(G), Categories, Descriptions).
translated(G, Notation, Categories, Descriptions) :-
    decompile(G, Categories, Own),
    maplist(category(G, Notation), Own, Descriptions).

% A DCG takes the compiled terms themselves.
nonterminal(_, [Word], [Word]) :-
    !.
nonterminal(G, Category, record(Label, Pairs)) :-
    category_pairs(G, Category, Label, Raw),
    maplist(argument(G), Raw, Pairs).

argument(G, Feature-Value, Feature-Description) :-
    plain_term(G, Value, Description).

plain_term(G, Value, Description) :-
    (   callable(Value)
    ->  Value =.. [Functor|Values],
        maplist(plain_term(G), Values, Descriptions),
        plain_name(G, Functor, Name),
        Description = term(Name, Descriptions)
    ;   Description = Value
    ).

plain_name(_, '$set', 'value set') :- !.
plain_name(_, '$no_gap', 'no gap') :- !.
plain_name(_, '$tuple', 'tuple of') :- !.
plain_name(_, '$members', 'set of') :- !.
plain_name(_, '$None', 'no value') :- !.
plain_name(G, Functor, Name) :-
    (   memberchk(Functor, ['$concatenation', '$union'])
    ->  fault("values joined with + would not be reduced", [])
    ;   sub_atom(Functor, 0, _, _, '$<')
    ->  fault("<...> semantics would not be reduced", [])
    ;   G:notation(dcg),
        sub_atom(Functor, 0, _, _, $)
    ->  fault("its {} goal would be lost", [])
    ;   structure_name(G, Written, Functor),
        \+ G:full_layout(Written, _, _)
    ->  Name = Written
    ;   Name = Functor
    ).

category(_, _, [Word], [Word]) :-
    !.
category(G, Notation, record(Label, Pairs0), record(Name, Pairs)) :-
    (   G:notation(dcg),
        atomic_list_concat([Plain, Arity], //, Label)
    ->  atomic_list_concat([Plain, Arity], '_', Joined),
        unused(G, full_layout, Joined, Name)
    ;   Name = Label
    ),
    pairs(G, Notation, Label, Pairs0, Pairs).

% Underscores are added to a made-up name until the grammar has none like it.
unused(G, Table, Name0, Name) :-
    (   (   Table == full_layout
        ->  G:full_layout(Name0, _, _)
        ;   G:feature_index(_, Name0, _)
        )
    ->  atom_concat(Name0, '_', Longer),
        unused(G, Table, Longer, Name)
    ;   Name = Name0
    ).

pairs(G, Notation, Functor, Pairs0, Pairs) :-
    (   Notation == ug,
        G:feature_index(Functor, '*slash*', _),
        \+ memberchk('*slash*'-_, Pairs0)
    ->  append(Pairs0, ['*slash*'-none], Pairs1)
    ;   Pairs1 = Pairs0
    ),
    maplist(pair(G, Notation), Pairs1, Pairs).

pair(G, Notation, Feature-Value0, Name-Value) :-
    (   Notation == ug,
        memberchk(Feature-Plain, ['*slash*'-slash, '*type*'-label])
    ->  unused(G, feature_index, Plain, Name)
    ;   Name = Feature
    ),
    value(G, Notation, Feature, Value0, Value).

value(G, Notation, Feature, Value0, Value) :-
    (   var(Value0)
    ->  Value = Value0
    ;   Value0 = record(Label, Pairs0)
    ->  pairs(G, Notation, Label, Pairs0, Pairs),
        Value = record(Label, Pairs)
    ;   G:notation(fcfg),
        Notation \== ug
    ->  Value = Value0
    ;   encoded(Notation, Value0, G, Feature, Encoded)
    ->  Value = Encoded
    ;   Value = Value0
    ).

encoded(ug, sign(Bit), _, _, Bit).
encoded(ug, open(Pairs0), G, Feature, record(record, Pairs)) :-
    G:shared_layout(Feature, Functor),
    pairs(G, ug, Functor, Pairs0, Pairs).
encoded(ug, [Head0|Tail0], G, Feature, [Head|Tail]) :-
    maplist(value(G, ug, Feature), [Head0, Tail0], [Head, Tail]).
encoded(ug, term(Functor, Values0), G, Feature, Value) :-
    plain_name(G, Functor, Name),
    maplist(value(G, ug, Feature), Values0, Values),
    ( Values == [] -> Value = Name ; Value = term(Name, Values) ).
encoded(fcfg, [], G, _, record(Label, [])) :-
    unused(G, full_layout, nil, Label).
encoded(fcfg, [Head0|Tail0], G, Feature, record(Label, [first-Head, rest-Tail])) :-
    unused(G, full_layout, cons, Label),
    maplist(value(G, fcfg, Feature), [Head0, Tail0], [Head, Tail]).
encoded(fcfg, term(Functor, Values0), G, Feature, record(Label, [name-Functor|Pairs])) :-
    plain_name(G, Functor, _),
    maplist(value(G, fcfg, Feature), Values0, Values),
    foldl(numbered, Values, Pairs, 0, Arity),
    atom_concat(term, Arity, Wanted),
    unused(G, full_layout, Wanted, Label).
encoded(fcfg, Constant, G, Feature, _) :-
    atomic(Constant),
    G:value_domain(Feature, [_, _|_]),
    fault("NLTK's notation has no boolean combination of values, such as ~w's", [Feature]).

numbered(Value, Feature-Value, Previous, Index) :-
    Index is Previous + 1,
    atom_concat(arg, Index, Feature).
