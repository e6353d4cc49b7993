:- module(dcg_goals,
          [ store_clauses/2,
            defines_nonterminal/2,
            new_budget/1,
            spend/2,
            unfold_goals/5,
            resume_goals/5,
            cannot_run/1
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(dcg_builtins, [builtin/1, builtin_ready/1, builtin_test/1, run_builtin/1]).
:- use_module(faults, [fault/2]).
:- use_module(prolog_clauses, [named_term/1, shown/2]).

/** <module> Unfolding a DCG's {} goals as the file is read

A bounded interpreter for pure Prolog. The file's clauses are kept as facts
under other names, so none of them can be called. A goal that needs a value
which is not known yet waits, and is handed back if the value never comes.
*/

max_steps(5_000_000).
max_depth(1000).

%!  store_clauses(+Store:atom, +Clauses:list) is det.
%
%   Keep the `Head :- Body` Clauses in the temporary module Store.

store_clauses(Store, Clauses) :-
    forall(member((Head :- Body), Clauses),
           ( clause_fact(Head, Body, Fact), assertz(Store:Fact) )).

clause_fact(Head, Body, Fact) :-
    Head =.. [Name|Arguments],
    atom_concat('clause of ', Name, Stored),
    append(Arguments, [Body], All),
    Fact =.. [Stored|All].

defines(Store, Goal) :-
    clause_fact(Goal, _, Fact),
    functor(Fact, Name, Arity),
    current_predicate(Store:Name/Arity).

%!  defines_nonterminal(+Store, +Nonterminal) is semidet.
%
%   A plain clause does what a rule for Nonterminal would: it has two more
%   arguments, and they can be lists. A lexicon's `noun(dog, sg)` cannot.

defines_nonterminal(Store, Nonterminal) :-
    functor(Nonterminal, Name, Arity),
    length(Arguments, Arity),
    append(Arguments, [[_|_], []], Threaded),
    Head =.. [Name|Threaded],
    defines(Store, Head),
    clause_fact(Head, _, Fact),
    \+ \+ Store:Fact.

%!  new_budget(-Budget) is det.
%!  spend(!Budget, +Steps:integer) is det.
%
%   It is a fault to spend more on one rule than its budget.

new_budget(budget(Steps)) :-
    max_steps(Steps).

spend(Budget, Steps) :-
    arg(1, Budget, Before),
    Left is Before - Steps,
    nb_setarg(1, Budget, Left),
    (   Left >= 0
    ->  true
    ;   max_steps(Limit),
        fault("this rule's alternatives and {} goals do not unfold within ~D steps", [Limit])
    ).

%!  unfold_goals(+Store, !Budget, +Interface, +Goals, -Waiting) is nondet.
%
%   Each solution binds Goals as far as they can be run. Waiting are the rest.
%   Parsing may yet bind the variables of Interface.

unfold_goals(Store, Budget, Interface, Goals, Waiting) :-
    maplist(at_depth(0), Goals, Agenda),
    solve(Agenda, [], run(Store, Budget, Interface), Left),
    pairs_values(Left, Waiting).

%!  resume_goals(+Store, !Budget, +Interface, +Waiting0, -Waiting) is nondet.
%
%   As unfold_goals/5, for goals that were left waiting.

resume_goals(Store, Budget, Interface, Waiting0, Waiting) :-
    spend(Budget, 1),
    maplist(at_depth(0), Waiting0, Goals),
    solve([], Goals, run(Store, Budget, Interface), Left),
    pairs_values(Left, Waiting).

at_depth(Depth, Goal, Depth-Goal).

solve([], Waiting, Run, Left) :-
    (   select(Depth-Goal, Waiting, Others),
        ( ready(Goal) ; settled(Goal, Others, Run) )
    ->  step(Goal, Depth, Run, [], Agenda),
        solve(Agenda, Others, Run, Left)
    ;   Left = Waiting
    ).
solve([Depth-Written|Agenda0], Waiting, Run, Left) :-
    Run = run(Store, Budget, _),
    spend(Budget, 1),
    meaning(Store, Written, Goal),
    (   ready(Goal)
    ->  step(Goal, Depth, Run, Agenda0, Agenda),
        solve(Agenda, Waiting, Run, Left)
    ;   solve(Agenda0, [Depth-Goal|Waiting], Run, Left)
    ).

% meaning(+Store, +Written, -Goal): Goal is tagged with how to run it.
meaning(_, Goal, _) :-
    \+ named_term(Goal),
    !,
    shown(Goal, Text),
    fault("~w cannot be a goal in {}", [Text]).
meaning(_, Goal, Control) :-
    control(Goal, Control),
    !.
meaning(Store, Goal, Meaning) :-
    defines(Store, Goal),
    !,
    (   library_copy(Store, Goal, Library)
    ->  Meaning = '$builtin'(Library)
    ;   Meaning = '$own'(Goal)
    ).
meaning(_, Goal, '$builtin'(Goal)) :-
    builtin(Goal),
    !.
meaning(_, !, _) :-
    !,
    fault("a chart parser cannot follow a cut (!), in this rule's {} goals or the \c
           clauses they use", []).
meaning(_, Goal, _) :-
    functor(Goal, Name, Arity),
    fault("~q/~d is neither defined in this file nor a pure built-in, and nothing \c
           else is ever run", [Name, Arity]).

control((A, B), '$and'(A, B)).
control((Either ; Or), Control) :-
    (   subsumes_term((_ -> _), Either)
    ->  Either = (If -> Then),
        Control = '$if'(If, Then, Or)
    ;   Control = '$or'(Either, Or)
    ).
control((If -> Then), '$if'(If, Then, fail)).
control(\+ Goal, '$if'(Goal, fail, true)).
control(not(Goal), '$if'(Goal, fail, true)).

% Many files bring their own append/3 and member/2, which never end on open lists.
library_copy(Store, Goal, Library) :-
    Goal =.. [Name|Arguments],
    definition(Name, Arguments, Library, Standard),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    clause_fact(Head, Body, Fact),
    predicate_property(Store:Fact, number_of_clauses(2)),
    findall(Head-Body, Store:Fact, Clauses),
    Clauses =@= Standard.

definition(Name, [A, B, C], append(A, B, C), [Base-true, Step-Rest]) :-
    Base =.. [Name, [], List, List],
    Step =.. [Name, [Head|Front], Back, [Head|Whole]],
    Rest =.. [Name, Front, Back, Whole].
definition(Name, [A, B], member(A, B), [Base-true, Step-Rest]) :-
    Base =.. [Name, First, [First|_]],
    Step =.. [Name, Item, [_|Tail]],
    Rest =.. [Name, Item, Tail].

ready('$and'(_, _)).
ready('$or'(_, _)).
ready('$own'(_)).
ready('$if'(If, _, _)) :-
    ground(If).
ready('$builtin'(Goal)) :-
    builtin_ready(Goal).

% A test can be decided when nothing else can bind its variables.
settled(Goal, Others, run(_, _, Interface)) :-
    ( Goal = '$if'(Test, _, _) ; Goal = '$builtin'(Test), builtin_test(Test) ),
    term_variables(Interface-Others, Open),
    term_variables(Test, Own),
    \+ ( member(Variable, Own), member(Other, Open), Variable == Other ).

step('$and'(A, B), Depth, _, Agenda, [Depth-A, Depth-B|Agenda]).
step('$or'(A, B), Depth, _, Agenda, [Depth-Goal|Agenda]) :-
    ( Goal = A ; Goal = B ).
step('$if'(If, Then, Else), Depth, run(Store, Budget, _), Agenda, [Depth-Goal|Agenda]) :-
    (   solve([Depth-If], [], run(Store, Budget, []), Left)
    ->  ( Left = [_-Stuck|_] -> cannot_run(Stuck) ; Goal = Then )
    ;   Goal = Else
    ).
step('$builtin'(Goal), _, run(_, Budget, _), Agenda, Agenda) :-
    term_size(Goal, Size),
    spend(Budget, Size),
    run_builtin(Goal),
    spend(Budget, 1).
step('$own'(Goal), Depth, run(Store, Budget, _), Agenda, [Deeper-Body|Agenda]) :-
    Deeper is Depth + 1,
    max_depth(Limit),
    (   Deeper =< Limit
    ->  true
    ;   functor(Goal, Name, Arity),
        fault("~q/~d recurses more than ~D deep when its arguments are not yet known",
              [Name, Arity, Limit])
    ),
    clause_fact(Goal, Body, Fact),
    Store:Fact,
    spend(Budget, 1).

%!  cannot_run(+Waiting) is det.
%
%   The fault for a goal that waited in vain.

cannot_run(Waiting) :-
    arg(1, Waiting, Goal),
    shown(Goal, Text),
    fault("the goal ~w needs values that cannot be listed before parsing", [Text]).
