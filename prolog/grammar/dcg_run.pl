:- module(dcg_run,
          [ run_goal/3,
            goal_meaning/3,
            goal_clause/4,
            extended_goal/3,
            if_it_runs/1,
            new_budget/1,
            spend/2
          ]).
:- use_module(library(lists), [append/3]).
:- use_module(dcg_builtins, [builtin/1, output_goal/1, run_builtin/1]).
:- use_module(dcg_library, [library_clause/2]).
:- use_module(faults, [fault/2]).
:- use_module(prolog_clauses, [named_term/1, shown/2]).

/** <module> Running a DCG's goal as Prolog would, within a budget

The file's clauses are the facts helper(Head, Body) of a module, the Store, so
none of them can be called. Only dcg_builtins.pl's goals are.
*/

:- meta_predicate if_it_runs(0).

max_steps(5_000_000).
max_depth(1000).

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

%!  if_it_runs(:Goal) is nondet.
%
%   Fails where Goal meets a fault or an error in the user's goals.

if_it_runs(Goal) :-
    catch(catch(Goal, grammar_fault(_), fail), goal_error(_), fail).

%!  run_goal(+Store, !Budget, +Goal) is nondet.
%
%   Left to right, with cuts, on Goal's arguments as they are now.

run_goal(Store, Budget, Goal) :-
    called(Goal, 0, Store-Budget).

called(Goal, Depth, Run) :-
    prolog_current_choice(Choice),
    goal(Goal, Choice, Depth, Run).

goal(Goal, Choice, Depth, Store-Budget) :-
    spend(Budget, 1),
    goal_meaning(Store, Goal, Meaning),
    run(Meaning, Choice, Depth, Store-Budget).

run(cut, Choice, _, _) :-
    prolog_cut_to(Choice).
run(and(A, B), Choice, Depth, Run) :-
    goal(A, Choice, Depth, Run),
    goal(B, Choice, Depth, Run).
run(or(A, B), Choice, Depth, Run) :-
    ( goal(A, Choice, Depth, Run) ; goal(B, Choice, Depth, Run) ).
run(if(If, Then, Else), Choice, Depth, Run) :-
    ( called(If, Depth, Run) -> goal(Then, Choice, Depth, Run) ; goal(Else, Choice, Depth, Run) ).
run(call(Goal), _, Depth, Run) :-
    called(Goal, Depth, Run).
run(findall(Template, Goal, List), _, Depth, Run) :-
    findall(Template, called(Goal, Depth, Run), List).
run(output, _, _, _).
run(builtin(Goal), _, _, _-Budget) :-
    term_size(Goal, Size),
    spend(Budget, Size),
    run_builtin(Goal),
    spend(Budget, 1).
run(own(Goal), _, Depth, Store-Budget) :-
    Deeper is Depth + 1,
    prolog_current_choice(Choice),
    goal_clause(Store, Deeper, Goal, Body),
    goal(Body, Choice, Deeper, Store-Budget).

%!  goal_meaning(+Store, @Goal, -Meaning) is det.
%
%   Meaning says how to run Goal. It is a fault if there is no safe way.

goal_meaning(Store, Goal, Meaning) :-
    (   \+ named_term(Goal)
    ->  shown(Goal, Text),
        fault("~w cannot be a goal in {}", [Text])
    ;   Goal = _:Plain
    ->  goal_meaning(Store, Plain, Meaning)
    ;   control(Goal, Control)
    ->  Meaning = Control
    ;   defines(Store, Goal)
    ->  Meaning = own(Goal)
    ;   builtin(Goal)
    ->  Meaning = builtin(Goal)
    ;   output_goal(Goal)
    ->  Meaning = output
    ;   \+ \+ ( skeleton(Goal, Head), library_clause(Head, _) )
    ->  Meaning = own(Goal)
    ;   functor(Goal, Name, Arity),
        other_arity(Store, Name, Hint),
        fault("~q/~d is neither defined in the grammar~w nor a pure built-in, and nothing \c
               else is ever run", [Name, Arity, Hint])
    ).

other_arity(Store, Name, Hint) :-
    (   Store:helper(Head, _),
        functor(Head, Name, Arity)
    ->  format(string(Hint), " (~q/~d is)", [Name, Arity])
    ;   Hint = ""
    ).

control(!, cut).
control((A, B), and(A, B)).
control((Either ; Or), Control) :-
    (   subsumes_term((_ -> _), Either)
    ->  Either = (If -> Then),
        Control = if(If, Then, Or)
    ;   Control = or(Either, Or)
    ).
control((If -> Then), if(If, Then, fail)).
control(\+ Goal, if(Goal, fail, true)).
control(not(Goal), if(Goal, fail, true)).
control(once(Goal), if(Goal, true, fail)).
control(findall(Template, Goal, List), findall(Template, Goal, List)).
control('$builtin'(Goal), builtin(Goal)) :-
    builtin(Goal).
control('$refused'(Cause), _) :-
    fault("~w", [Cause]).
control(Call, call(Goal)) :-
    Call =.. [call, Closure|Extra],
    (   extended_goal(Closure, Extra, Goal)
    ->  true
    ;   fault("call/N needs a goal that is known before parsing", [])
    ).

%!  extended_goal(@Closure, +Arguments:list, -Goal) is semidet.

extended_goal(Closure, Extra, Goal) :-
    (   subsumes_term(_:_, Closure)
    ->  Closure = _:Plain,
        extended_goal(Plain, Extra, Goal)
    ;   named_term(Closure),
        Closure =.. Parts,
        append(Parts, Extra, All),
        Goal =.. All
    ).

skeleton(Goal, Head) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity).

defines(Store, Goal) :-
    skeleton(Goal, Head),
    \+ \+ Store:helper(Head, _).

%!  goal_clause(+Store, +Depth:integer, +Goal, -Body) is nondet.
%
%   Goal, whose meaning is `own`, is resolved with a clause at this Depth.

goal_clause(Store, Depth, Goal, Body) :-
    max_depth(Limit),
    (   Depth > Limit
    ->  functor(Goal, Name, Arity),
        fault("~q/~d recurses more than ~D deep", [Name, Arity, Limit])
    ;   defines(Store, Goal)
    ->  Store:helper(Goal, Body)
    ;   library_clause(Goal, Body)
    ).
