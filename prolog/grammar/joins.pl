:- module(grammar_joins, [joined_category/3]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(dcg_deferred, [evaluated/3]).
:- autoload(tested_logic, [reduced_logic/2]).

/** <module> Values that one rule computes and another tests

These are NLTK's `(?a + ?b)` and `{?a + ?b}`, its logic, and a DCG's deferred goals. Most
are output-only, and wait until there is a tree.
*/

%!  joined_category(+G, +Mother, -Category) is det.
%
%   Category is the Mother of a rule whose daughters have all been found, with
%   its tuples and sets joined, its logic reduced and its goals run.

joined_category(G, Mother, Category) :-
    (   G:tested_joins,
        acyclic_term(Mother)
    ->  ( G:notation(dcg) -> evaluated(G, Mother, Category) ; joined(Mother, Category) )
    ;   Category = Mother
    ).

joined(Term, Joined) :-
    (   reduced_logic(Term, Reduced)
    ->  Joined = Reduced
    ;   compound(Term)
    ->  Term =.. [Name|Arguments0],
        maplist(joined, Arguments0, Arguments),
        (   join(Name, Kind),
            maplist(nonvar, Arguments)
        ->  foldl(items(Kind), Arguments, Items0, []),
            ( Kind == '$members' -> sort(Items0, Items) ; Items = Items0 ),
            Joined =.. [Kind|Items]
        ;   Joined =.. [Name|Arguments]
        )
    ;   Joined = Term
    ).

join('$concatenation', '$tuple').
join('$union', '$members').

items(Kind, Value, Items, Tail) :-
    (   Value =.. [Kind|Inner]
    ->  append(Inner, Tail, Items)
    ;   Items = [Value|Tail]
    ).
