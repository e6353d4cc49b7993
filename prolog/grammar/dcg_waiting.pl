:- module(dcg_waiting, [finished_rule/4]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [member/2, select/3]).
:- use_module(library(occurs), [contains_var/2, free_of_var/2]).
:- use_module(dcg_builtins, [deferred_goal/3]).
:- use_module(dcg_goals, [cannot_run/1, new_budget/1, resume_goals/5]).

/** <module> Goals that need the values of a rule's daughters

A goal that computes an argument of the head is put off until there is a tree.
Any other is unfolded for each value that the daughters can have, if these can
be listed.

An unfolded rule is rule(Head, Daughters, WaitingGoals).
*/

%!  finished_rule(+Store, +AllRules, +Rule, -Finished:pair) is nondet.
%
%   Finished is `Head-Daughters`, an instance of Rule with no goal left.

finished_rule(Store, All, rule(Head, Daughters, Waiting), Head-Daughters) :-
    new_budget(Budget),
    finish(Waiting, Head, Daughters, Store-Budget, All).

% `word(W) --> [W]` matches just the words that other rules ask of it.
finish(Waiting, Head, Daughters, Run, All) :-
    member([Word], Daughters),
    var(Word),
    daughter_slot(Head, Name/Arity-Index, Argument),
    Argument == Word,
    functor(Use, Name, Arity),
    arg(Index, Use, Asked),
    findall(Asked, ( member(rule(_, Others, _), All), member(Use, Others) ), Found),
    Found \== [],
    maplist(atomic, Found),
    !,
    for_each_value(Found, Word, rule(Head, Daughters, Waiting), Run, All).
finish([], _, _, _, _) :-
    !.
finish(Waiting, Head, Daughters, Run, All) :-
    member(Daughter, Daughters),
    daughter_slot(Daughter, Slot, Variable),
    contains_var(Variable, Waiting),
    slot_values(All, Slot, []-[], _-Found),
    \+ only_computes(Waiting, Daughters, Found),
    !,
    for_each_value(Found, Variable, rule(Head, Daughters, Waiting), Run, All).
finish(Waiting, Head, Daughters, Run, All) :-
    select('$builtin'(Goal), Waiting, Left),
    computes(Goal, Daughters, Result, Term),
    \+ ( member(Other, Left), \+ computes_any(Daughters, Other), contains_var(Result, Other) ),
    !,
    Result = Term,
    finish(Left, Head, Daughters, Run, All).
finish([Goal|_], _, _, _, _) :-
    cannot_run(Goal).

for_each_value(Found, Variable, rule(Head, Daughters, Waiting), Store-Budget, All) :-
    sort(Found, Values),
    member(Variable, Values),
    resume_goals(Store, Budget, Head-Daughters, Waiting, Left),
    finish(Left, Head, Daughters, Store-Budget, All).

% Listing is exact, and lets the result be tested, but is kept for few values.
only_computes(Waiting, Daughters, Values) :-
    sort(Values, Distinct),
    length(Distinct, Count),
    Count > 12,
    forall(member(Goal, Waiting), computes_any(Daughters, Goal)).

computes_any(Daughters, '$builtin'(Goal)) :-
    \+ \+ computes(Goal, Daughters, _, _).

computes(Goal, Daughters, Result, Term) :-
    deferred_goal(Goal, Result, Term),
    var(Result),
    free_of_var(Result, Daughters-Term).

daughter_slot(Daughter, Name/Arity-Index, Variable) :-
    compound(Daughter),
    Daughter \= [_],
    functor(Daughter, Name, Arity),
    arg(Index, Daughter, Variable),
    var(Variable).

% Fails unless every rule puts a constant in Slot, or hands up a daughter's.
slot_values(All, Slot, Seen-Values0, State) :-
    (   memberchk(Slot, Seen)
    ->  State = Seen-Values0
    ;   Slot = Name/Arity-Index,
        functor(Head, Name, Arity),
        arg(Index, Head, Value),
        findall(Value-Daughters, member(rule(Head, Daughters, _), All), Sources),
        foldl(source_values(All), Sources, [Slot|Seen]-Values0, State)
    ).

source_values(All, Value-Daughters, Seen-Values, State) :-
    (   ground(Value)
    ->  State = Seen-[Value|Values]
    ;   once(( member(Daughter, Daughters),
               daughter_slot(Daughter, Slot, Variable),
               Variable == Value
             )),
        slot_values(All, Slot, Seen-Values, State)
    ).
