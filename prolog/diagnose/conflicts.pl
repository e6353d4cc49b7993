:- module(conflicts, [conflicts/4]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../grammar/decompile', [category_pairs/4]).
:- use_module('../grammar/text', [category_text/3]).

/** <module> Why a rule's daughters do not unify with what was found

Each category is taken apart into *facets*, copies that keep one value only.
A conflict is a facet that the rule refuses, or two that it cannot take at once.
*/

%!  conflicts(+G, +Wanted:list, +Found:list, -Conflicts:list) is det.
%
%   Each conflict is `conflict(Feature, Source-Text, Index-Text)`: a value of
%   the Index-th of Found against one of an earlier index, or of Source `rule`.
%   Each Text shows a category with that value alone.

conflicts(G, Wanted, Found, Conflicts) :-
    findall(facet(Index, Path, Facet),
            ( nth1(Index, Found, Category), facet(G, Category, Path, Facet) ),
            Facets),
    findall(Path-Conflict, distinct(Path, conflict(G, Wanted, Facets, Path, Conflict)), All),
    findall(Conflict, ( member(Path-Conflict, All), \+ within_another(Path, All) ), Simple),
    (   Simple == []
    ->  findall(Conflict, once(joint_conflict(G, Wanted, Found, 1, Conflict)), Conflicts)
    ;   Conflicts = Simple
    ).

% Records with different labels conflict once, not in each of their features.
within_another(Path, Conflicts) :-
    member(Outer-_, Conflicts),
    append(Outer, [_|_], Path).

conflict(G, Wanted, Facets, Path, conflict(Feature, Source-Expected, Index-Text)) :-
    member(facet(Index, Path, Facet), Facets),
    nth1(Index, Wanted, Daughter),
    (   Daughter \= Facet
    ->  Source = rule,
        once(( facet(G, Daughter, _, Other), Other \= Facet ; Other = Daughter ))
    ;   once(( member(facet(Source, _, Other), Facets),
               Source < Index,
               nth1(Source, Wanted, Sister),
               \+ Sister \= Other,
               Sister-Daughter \= Other-Facet
             ))
    ),
    feature_name(Path, Feature),
    maplist(facet_text(G), [Other, Facet], [Expected, Text]).

% No two values conflict, as with three sets that overlap in pairs, or values linked in a phrase.
joint_conflict(G, [Daughter|Daughters], [Category|Categories], Index, Conflict) :-
    (   unify_with_occurs_check(Daughter, Category)
    ->  Next is Index + 1,
        joint_conflict(G, Daughters, Categories, Next, Conflict)
    ;   (   facet(G, Daughter, Path, Other),
            facet(G, Category, Path, Facet),
            Other \= Facet
        ->  feature_name(Path, Feature)
        ;   Feature = 'a shared value',
            Other-Facet = Daughter-Category
        ),
        maplist(facet_text(G), [Other, Facet], [Expected, Text]),
        Conflict = conflict(Feature, rule-Expected, Index-Text)
    ).

facet(G, Category, [Feature|Path], Facet) :-
    record_pairs(G, Category, Label, Pairs),
    member(Feature-Value, Pairs),
    nonvar(Value),
    (   record_pairs(G, Value, _, _)
    ->  ( Path = [], blank(G, Value, Kept) ; facet(G, Value, Path, Kept) )
    ;   Path = [],
        Kept = Value
    ),
    maplist(only(Feature, Kept), Pairs, Values),
    Facet =.. [Label|Values].

blank(G, Record, Blank) :-
    record_pairs(G, Record, Label, Pairs),
    ignore(memberchk('*type*'-Type, Pairs)),
    maplist(only('*type*', Type), Pairs, Values),
    Blank =.. [Label|Values].

record_pairs(G, Term, Label, Pairs) :-
    compound(Term),
    category_pairs(G, Term, Label, Pairs).

only(Feature, Kept, Name-_, Value) :-
    ( Name == Feature -> Value = Kept ; true ).

feature_name(Path, Name) :-
    maplist(step_name, Path, Steps),
    atomic_list_concat(Steps, '.', Name).

step_name('*slash*', slash) :- !.
step_name('*type*', label) :- !.
step_name(Position, Name) :- integer(Position), !, atom_concat('argument ', Position, Name).
step_name(Feature, Feature).

% A slash that is beside the point is shown as absent, not as `/?x`.
facet_text(G, Facet, Text) :-
    copy_term(Facet, Shown),
    close_slashes(G, Shown),
    category_text(G, Shown, Text).

close_slashes(G, Term) :-
    (   record_pairs(G, Term, _, Pairs)
    ->  maplist(close_slash(G), Pairs)
    ;   true
    ).

close_slash(G, Feature-Value) :-
    (   Feature == '*slash*',
        var(Value)
    ->  Value = '$no_gap'
    ;   close_slashes(G, Value)
    ).
