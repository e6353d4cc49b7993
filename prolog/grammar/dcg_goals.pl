:- module(dcg_goals,
          [ new_store/1,
            unfold_goal/5,
            resume_goals/4,
            possible_solution/3,
            steadfast_goal/2,
            waiting_goal/3
          ]).
:- use_module(library(apply), [maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3, select/3]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module(dcg_builtins, [builtin_ready/1, order_matters/1]).
:- use_module(dcg_run,
              [goal_clause/4, goal_meaning/3, if_it_runs/1, run_goal/3, spend/2]).
:- use_module(faults, [fault/2]).

/** <module> Unfolding a DCG's {} goals as the file is read

A variable is *open* if parsing may have bound it by the time that a goal runs.
A pure goal is unfolded whatever is open. One that needs an open value waits:

  - builtin(Goal) is pure, and runs whenever it has enough
  - later(Meaning, after(Count, Inputs), Own = Shared) is a test, a cut or an
    endless recursion that stands after Count daughters. It runs when its open
    Inputs are known. Its other variables are renamed to Own, as what binds them
    later in the rule must not reach it.

A Run is `Store-Budget`, as in dcg_run.pl.
*/

%!  new_store(+Store:atom) is det.
%
%   Store has no helper/2 yet.

new_store(Store) :-
    dynamic([Store:helper/2, Store:kind/3]).

%!  unfold_goal(+Run, +Open, +Goal, +Waiting0:list, -Waiting:list) is nondet.
%
%   Each solution binds Goal as far as it can be run. Open is `Given-Daughters`, the
%   head's arguments and the daughters so far. Waiting goals are in the order of the rule.

unfold_goal(Store-Budget, Open, Goal, Waiting0, Waiting) :-
    solve([0-Goal], Waiting0, run(Store, Budget, Open, exact), Waiting).

%!  resume_goals(+Run, +Open, +Waiting0:list, -Waiting:list) is nondet.
%
%   Run those that can run by now.

resume_goals(Store-Budget, Open, Waiting0, Waiting) :-
    spend(Budget, 1),
    solve([], Waiting0, run(Store, Budget, Open, exact), Waiting).

%!  possible_solution(+Run, +Waiting:list, -Undecided:list) is nondet.
%
%   Whatever parsing binds, each solution of Waiting is an instance of one of
%   these, which ignore cuts and the Undecided goals.

possible_solution(Store-Budget, Waiting, Undecided) :-
    maplist(waiting_agenda, Waiting, Agenda),
    solve(Agenda, [], run(Store, Budget, [], possible), Undecided).

waiting_agenda(builtin(Goal), 1-'$builtin'(Goal)).
waiting_agenda(later(Meaning, _, Link), 1-(Goal, Link)) :-
    meaning_goal(Meaning, Goal).

%!  steadfast_goal(+Run, +Waiting) is semidet.
%
%   The `later` goal Waiting has no cut or test that takes a solution away, so
%   it can run before its inputs are known.

steadfast_goal(Store-Budget, later(Meaning, _, _)) :-
    meaning_goal(Meaning, Goal),
    if_it_runs(( findall(Goal-Left,
                         solve([1-Goal], [], run(Store, Budget, [], possible), Left),
                         Possible),
                 findall(Goal-[], run_goal(Store, Budget, Goal), Exact)
               )),
    Possible =@= Exact.

%!  waiting_goal(+Waiting, -Goal, -Inputs) is det.
%
%   Waiting is Goal, and waits for the variables of Inputs.

waiting_goal(builtin(Goal), Goal, Goal).
waiting_goal(later(Meaning, Inputs, _), Goal, Inputs) :-
    meaning_goal(Meaning, Goal).

meaning_goal(builtin(Goal), Goal).
meaning_goal(own(Goal), Goal).
meaning_goal(findall(Template, Goal, List), findall(Template, Goal, List)).
meaning_goal(call(Goal), call(Goal)).
meaning_goal(if(If, Then, Else), Goal) :-
    ( Then-Else == fail-true -> Goal = (\+ If) ; Goal = (If -> Then ; Else) ).

solve([], Waiting, Run, Left) :-
    (   select(Goal, Waiting, Others),
        woken(Goal, Meaning, Agenda0)
    ->  decide(Meaning, 1, Run, Agenda0, Agenda),
        solve(Agenda, Others, Run, Left)
    ;   Left = Waiting
    ).
solve([Depth-Goal|Agenda0], Waiting0, Run, Left) :-
    Run = run(Store, Budget, _, _),
    spend(Budget, 1),
    goal_meaning(Store, Goal, Written),
    ( Written = own(Own), library_copy(Store, Own, Copy) -> Meaning = Copy ; Meaning = Written ),
    (   must_follow(Meaning, Run, Waiting0)
    ->  Agenda = Agenda0,
        suspended(call(Goal), Run, Waiting0, Suspended),
        append(Waiting0, [Suspended], Waiting)
    ;   unfolds(Meaning, Depth, Run)
    ->  step(Meaning, Depth, Run, Agenda0, Agenda),
        Waiting = Waiting0
    ;   suspended(Meaning, Run, Waiting0, Suspended),
        (   woken(Suspended, _, _)
        ->  decide(Meaning, Depth, Run, Agenda0, Agenda),
            Waiting = Waiting0
        ;   Agenda = Agenda0,
            append(Waiting0, [Suspended], Waiting)
        )
    ),
    solve(Agenda, Waiting, Run, Left).

% A goal must not bind what an earlier test waits for, unless that is a word,
% which is bound before either.
must_follow(Meaning, run(_, _, _-Daughters, exact), Waiting) :-
    \+ memberchk(Meaning, [and(_, _), or(_, _), output]),
    member(later(_, after(Count, Inputs), _), Waiting),
    term_variables(Inputs, Variables),
    member(Variable, Variables),
    contains_var(Variable, Meaning),
    \+ word_before(Count, Daughters, Variable),
    !.

word_before(Count, Daughters, Variable) :-
    nth1(Index, Daughters, [Word]),
    Word == Variable,
    Index =< Count,
    !.

unfolds(and(_, _), _, _).
unfolds(or(_, _), _, _).
unfolds(output, _, _).
unfolds(cut, _, _).
unfolds(call(Goal), _, run(_, _, _, Mode)) :-
    ( Mode == possible -> true ; \+ has_cut(Goal) ).
unfolds(if(If, _, _), _, run(_, _, _, possible)) :-
    \+ ground(If).
unfolds(builtin(memberchk(Item, List)), _, run(_, _, _, possible)) :-
    \+ ground(Item-List).
unfolds(own(Goal), Depth, Run) :-
    Run = run(Store, _, _, Mode),
    predicate_kind(Store, Goal, Kind),
    (   ( Kind == facts ; Mode == possible )
    ->  true
    ;   Kind == rules,
        ( Depth > 0 -> true ; worth_unfolding(Goal, Run) )
    ).

% A goal that merely calls others that wait is kept as its author wrote it, as
% the rule may be written out again, where a module's private ones are unknown.
worth_unfolding(Goal, run(Store, budget(Steps), Open, Mode)) :-
    if_it_runs(findall(Goal-Left,
                       solve([1-Goal], [], run(Store, budget(Steps), Open, Mode), Left),
                       Solutions)),
    \+ ( Solutions = [Same-Waiting], Same =@= Goal, memberchk(later(_, _, _), Waiting) ).

step(and(A, B), Depth, _, Agenda, [Depth-A, Depth-B|Agenda]).
step(or(A, B), Depth, _, Agenda, [Depth-Goal|Agenda]) :-
    ( Goal = A ; Goal = B ).
step(output, _, _, Agenda, Agenda).
step(cut, _, run(_, _, _, Mode), Agenda, Agenda) :-
    (   Mode == possible
    ->  true
    ;   fault("a chart parser cannot follow a cut (!) among the alternatives of a {} goal", [])
    ).
step(call(Goal), Depth, _, Agenda, [Depth-Goal|Agenda]).
% That If fails is not known, so a test that never wakes stays among the undecided.
step(if(If, Then, Else), Depth, _, Agenda, [Depth-Goal|Agenda]) :-
    ( Goal = (If, Then) ; Goal = (ground(If-_), Else) ).
step(builtin(memberchk(Item, List)), Depth, _, Agenda, [Depth-member(Item, List)|Agenda]).
step(own(Goal), Depth, run(Store, _, _, _), Agenda, [Deeper-Body|Agenda]) :-
    Deeper is Depth + 1,
    goal_clause(Store, Deeper, Goal, Body).

suspended(builtin(Goal), run(_, _, _, Mode), _, builtin(Goal)) :-
    ( Mode == possible ; \+ order_matters(Goal) ; builtin_ready(Goal) ),
    !.
suspended(Meaning, run(_, _, Open0, Mode), Waiting, later(Copy, After, Own = Shared)) :-
    (   Mode == possible
    ->  Open-Daughters = Meaning-[]
    ;   Open = Open0-Waiting,
        Open0 = _-Daughters
    ),
    length(Daughters, Count),
    After = after(Count, Inputs),
    term_variables(Open, Opens),
    term_variables(Meaning, Variables),
    partition(among(Opens), Variables, Kept, Shared),
    copy_term(Kept-Shared-Meaning, Kept-Own-Copy),
    ( Meaning = if(Test, _, _) -> true ; Meaning = findall(_, Test, _) -> true ; Test = Meaning ),
    term_variables(Test, Tested),
    partition(among(Opens), Tested, Inputs, _).

among(Variables, Variable) :-
    member(Other, Variables),
    Other == Variable,
    !.

woken(builtin(Goal), builtin(Goal), []) :-
    builtin_ready(Goal).
woken(later(Meaning, Inputs, Link), Meaning, [1-Link]) :-
    (   ground(Inputs)
    ->  true
    ;   Meaning = builtin(Goal),
        builtin_ready(Goal)
    ).

decide(Meaning, Depth, run(Store, Budget, _, _), Agenda0, Agenda) :-
    (   Meaning = if(If, Then, Else)
    ->  (   run_goal(Store, Budget, If)
        ->  Agenda = [Depth-Then|Agenda0]
        ;   Agenda = [Depth-Else|Agenda0]
        )
    ;   ( Meaning = builtin(Own) -> Goal = '$builtin'(Own) ; meaning_goal(Meaning, Goal) ),
        run_goal(Store, Budget, Goal),
        Agenda = Agenda0
    ).

% Kind is `facts`, `rules` or, if a clause has a cut, `cuts`.
predicate_kind(Store, Goal, Kind) :-
    functor(Goal, Name, Arity),
    (   Store:kind(Name, Arity, Known)
    ->  Kind = Known
    ;   functor(Head, Name, Arity),
        findall(Body, ( goal_clause(Store, 0, Head, Body), Body \== true ), Bodies),
        ( Bodies == [] -> Kind = facts ; has_cut(Bodies) -> Kind = cuts ; Kind = rules ),
        assertz(Store:kind(Name, Arity, Kind))
    ).

has_cut(Goal) :-
    sub_term(Part, Goal),
    Part == !,
    !.

% Many files bring their own append/3 and member/2, which never end on open lists.
library_copy(Store, Goal, builtin(Library)) :-
    Goal =.. [Name|Arguments],
    definition(Name, Arguments, Library, Standard),
    predicate_kind(Store, Goal, rules),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    findall(Head-Body, Store:helper(Head, Body), Clauses),
    Clauses =@= Standard.

definition(Name, [A, B, C], append(A, B, C), [Base-true, Step-Rest]) :-
    Base =.. [Name, [], List, List],
    Step =.. [Name, [Head|Front], Back, [Head|Whole]],
    Rest =.. [Name, Front, Back, Whole].
definition(Name, [A, B], member(A, B), [Base-true, Step-Rest]) :-
    Base =.. [Name, First, [First|_]],
    Step =.. [Name, Item, [_|Tail]],
    Rest =.. [Name, Item, Tail].
