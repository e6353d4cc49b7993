:- module(grammar_decompile,
          [ decompile/3,
            category_pairs/4
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(compile, [featureless_record/2, structure_name/3]).
:- use_module(domains, [set_formula/4]).
:- use_module(faults, [fault/2]).

/** <module> From terms back to descriptions
*/

%!  decompile(+G, +Categories:list, -Descriptions:list) is det.
%
%   Descriptions describe Categories, which may be core or full, and words.
%   They share the variables of Categories and mention every feature, except
%   for a slash that is absent.

decompile(G, Categories, Descriptions) :-
    maplist(category(context(G, Categories, _)), Categories, Descriptions).

category(_, [Word], [Word]) :-
    !.
category(Context, Category, record(Label, Pairs)) :-
    Context = context(G, _, _),
    (   category_pairs(G, Category, Label, Raw)
    ->  pairs(Raw, Context, Pairs)
    ;   fault("~q is not a category of this grammar", [Category])
    ).

%!  category_pairs(+G, +Category, -Label, -Pairs) is semidet.
%
%   Pairs are `Feature-Argument` for the core or full term Category.

category_pairs(G, Category, Label, Pairs) :-
    Category =.. [Label|Values],
    length(Values, Arity),
    (   Arity == 0
    ->  Names = []
    ;   G:full_layout(Label, Arity, Names)
    ->  true
    ;   G:layout(Label, Arity, Names)
    ->  true
    ),
    pairs_keys_values(Pairs, Names, Values).

pairs([], _, []).
pairs([Feature-Value|Raw], Context, Pairs0) :-
    (   Feature-Value == '*slash*'-'$no_gap'
    ->  Pairs0 = Pairs
    ;   value(Context, Feature, Value, Description),
        Pairs0 = [Feature-Description|Pairs]
    ),
    pairs(Raw, Context, Pairs).

value(Context, Feature, Value, Description) :-
    (   var(Value)
    ->  Description = Value
    ;   Value = [Head0|Tail0]
    ->  value(Context, Feature, Head0, Head),
        value(Context, Feature, Tail0, Tail),
        Description = [Head|Tail]
    ;   Context = context(G, _, _),
        \+ G:notation(dcg),
        special(Context, G, Feature, Value, Special)
    ->  Description = Special
    ;   compound(Value)
    ->  Context = context(G, _, _),
        compound_name_arguments(Value, Functor, Values),
        ( structure_name(G, Name, Functor) -> true ; Name = Functor ),
        maplist(value(Context, Feature), Values, Descriptions),
        Description = term(Name, Descriptions)
    ;   Description = Value
    ).

special(_, G, Feature, Bit, sign(Bit)) :-
    ( Bit == 0 ; Bit == 1 ),
    G:signed(Feature).
special(Context, G, Feature, Set, Description) :-
    compound(Set),
    compound_name_arity(Set, '$set', _),
    (   G:value_domain(Feature, Dimensions)
    ->  set_formula(Feature, Dimensions, Set, Formula)
    ;   fault("~w has no boolean values in this grammar", [Feature])
    ),
    ( atomic(Formula) -> Plain = Formula ; Plain = boolean(Formula) ),
    shared_set(Context, Set, Plain, Description).
special(Context, G, _, Value, Description) :-
    callable(Value),
    category_pairs(G, Value, Functor, Raw),
    (   G:shared_layout(_, Functor)
    ->  pairs(Raw, Context, Pairs),
        Description = open(Pairs)
    ;   Raw \== [],
        pairs(Raw, Context, Pairs),
        Description = record(Functor, Pairs)
    ).
special(_, _, _, Value, record(Label, [])) :-
    atom(Value),
    featureless_record(Label, Value).
special(_, G, _, Value, term(Value, [])) :-
    atom(Value),
    G:notation(fcfg),
    (   memberchk(Value, ['$None', '$tuple', '$members'])
    ;   sub_atom(Value, 0, _, _, '$<')
    ).

% A set that stands in several places is described once, and then named by one
% of its own variables.
shared_set(context(_, Whole, Seen), Set, Plain, Description) :-
    (   term_variables(Set, [Name|_]),
        occurrences_of_var(Set, Whole, Count),
        Count > 1
    ->  first_visit(Seen, Set, Visit),
        ( Visit == first -> Description = both(Name, Plain) ; Description = Name )
    ;   Description = Plain
    ).

first_visit(Seen, Set, Visit) :-
    (   var(Seen)
    ->  Seen = [Set|_],
        Visit = first
    ;   Seen = [Other|More],
        ( Other == Set -> Visit = again ; first_visit(More, Set, Visit) )
    ).
