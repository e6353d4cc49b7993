:- module(dcg_deferred, [deferred_goal/3, deferred_term/1, evaluated/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(dcg_builtins, [builtin_ready/1, run_builtin/1]).
:- use_module(dcg_run, [if_it_runs/1, new_budget/1, run_goal/3]).

/** <module> Goals that are put off until the daughters are found

A term takes the place of the goal's result. For a goal that deferred_goal/3
does not list it is `'$result'(Goal, Result, Done)`, and all the results of one
goal share Done, so that it runs once.
*/

%!  deferred_goal(?Goal, ?Result, ?Term) is semidet.
%
%   Term stands for the Result of Goal until a tree gives Goal its inputs.

deferred_goal(append(Front, Back, List), List, '$append'(Front, Back)).
deferred_goal(reverse(List, Reversed), Reversed, '$reverse'(List)).
deferred_goal(length(List, Length), Length, '$length'(List)).
deferred_goal(succ(Number, Next), Next, '$succ'(Number)).
deferred_goal(Value is Expression, Value, '$is'(Expression)).
deferred_goal(Term =.. List, Term, '$univ'(List)).
deferred_goal(atom_concat(Left, Right, Atom), Atom, '$atom_concat'(Left, Right)).
deferred_goal(atomic_list_concat(Parts, Atom), Atom, '$concat'(Parts)).
deferred_goal(atomic_list_concat(Parts, Glue, Atom), Atom, '$join'(Parts, Glue)).
deferred_goal(number_chars(Number, Chars), Number, '$number'(Chars)).

%!  deferred_term(+Term) is semidet.

deferred_term(Term) :-
    \+ \+ ( deferred_goal(_, _, Term) ; Term = '$result'(_, _, _) ).

%!  evaluated(+G, +Term, -Value) is det.
%
%   Value is Term with each deferred goal that can now run replaced by its result.

evaluated(G, Term, Value) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments0),
        maplist(evaluated(G), Arguments0, Arguments),
        compound_name_arguments(Inner, Name, Arguments),
        ( result(Inner, G, Result) -> Value = Result ; Value = Inner )
    ;   Value = Term
    ).

result('$result'(Goal, Result, Done), G, Result) :-
    !,
    (   Done == true
    ->  true
    ;   new_budget(Budget),
        if_it_runs(run_goal(G, Budget, Goal)),
        acyclic_term(Goal),
        Done = true
    ).
result(Term, _, Result) :-
    deferred_goal(Goal, Result, Term),
    builtin_ready(Goal),
    if_it_runs(run_builtin(Goal)).
