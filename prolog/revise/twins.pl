:- module(twins, [joined_twins/4]).
:- use_module(library(apply), [foldl/6, maplist/3]).
:- use_module(library(assoc), [assoc_to_values/2]).
:- use_module(library(lists), [member/2, subtract/3]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module(library(ordsets), [ord_union/3]).
:- use_module('../grammar/compile', [core_category/3]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module('../grammar/value_sets', [members_value_set/3, value_set_members/2]).
:- use_module('../learn/constraints', [forbidden_by_user/3]).
:- use_module(candidates, [inventory/2]).
:- use_module(rewriting, [full_text/3, loosened_rule/4, text_full_rule/3]).

/** <module> A new rule that all but repeats an old one

Beside `VP -> V NP[NUM=sg]`, the rule `VP -> V NP[NUM=pl]` gives a phrase of
either number two trees. So does `VP -> V[-AUX] NP`, which drops the old rule's
constraint and only happens to have another. One relaxed rule does for both.
*/

%!  joined_twins(+G, +Text, -Id, -Joined:string) is semidet.
%
%   Joined is rule Id, relaxed in one place so as to take in the rule in Text.

joined_twins(G, Text, Id, Joined) :-
    findall(Rule, text_full_rule(G, Text, Rule), [New]),
    maplist(bare, New, Old),
    Old = [Mother|Daughters],
    full_rule(G, Id, Mother, Daughters),
    (   \+ unify_with_occurs_check(New, Old)
    ->  union_rule(G, New, Old, Rule),
        full_text(G, Rule, Joined)
    ;   \+ subsumes_term(Old, New),
        \+ subsumes_term(New, Old),
        loosened_rule(G, Id, Rule, Joined),
        subsumes_term(Rule, New),
        is_as_open(Rule, Old, New)
    ),
    maplist(core_category(G), Rule, [Core|Cores]),
    \+ forbidden_by_user(G, Core, Cores),
    !.

% New says nothing where Loose has dropped what Old says.
is_as_open(Loose, Old, New) :-
    term_singletons(Loose, Places),
    forall(( member(Place, Places), \+ is_open(Place, Loose, Old) ), is_open(Place, Loose, New)).

is_open(Place, Loose, Rule) :-
    \+ \+ ( Loose = Rule, var(Place), occurrences_of_var(Place, Rule, 1) ).

% Rule admits just what the two do between them.
union_rule(G, New, Old, Rule) :-
    foldl(common, New, Old, Rule, [Place-(Own-Other)], []),
    % Variables must be shared alike too.
    \+ \+ ( copy_term(Rule-Place, Copy-Own), Copy =@= New ),
    \+ \+ ( copy_term(Rule-Place, Copy-Other), Copy =@= Old ),
    either(G, Own, Other, Place).

bare(Category, Bare) :-
    (   Category = [_]
    ->  Bare = Category
    ;   functor(Category, Label, Arity),
        functor(Bare, Label, Arity)
    ).

% Common is New with a variable wherever the two have different values.
common(New, Old, Common) -->
    (   { var(New) ; var(Old) ; New =@= Old }
    ->  { Common = New }
    ;   { compound(New), \+ is_value_set(New), New =.. [Name|News], Old =.. [Name|Olds] }
    ->  foldl(common, News, Olds, Parts),
        { Common =.. [Name|Parts] }
    ;   [Common-(New-Old)]
    ).

is_value_set(Value) :-
    functor(Value, '$set', _).

either(_, Own, Other, Union) :-
    is_value_set(Own),
    !,
    is_value_set(Other),
    maplist(value_set_members, [Own, Other], [Some, Others]),
    ord_union(Some, Others, Members),
    functor(Own, _, Arity),
    members_value_set(Arity, Members, Union).
% The place may be left open if wherever the grammar has one of the values, it has no third.
either(G, Own, Other, _) :-
    atomic(Own),
    atomic(Other),
    inventory(G, Inventory),
    assoc_to_values(Inventory, Lists),
    forall(( member(Values, Lists), member(One, [Own, Other]), memberchk(One, Values) ),
           subtract(Values, [Own, Other], [])).
