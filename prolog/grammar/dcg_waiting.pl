:- module(dcg_waiting, [worded_rule/3, finished_rule/3]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3, select/3]).
:- use_module(library(occurs), [contains_var/2, free_of_var/2, sub_term/2]).
:- use_module(dcg_builtins, [builtin_ready/1]).
:- use_module(dcg_deferred, [deferred_goal/3]).
:- use_module(dcg_flows, [never_inspected/3]).
:- use_module(dcg_goals,
              [ possible_solution/3, resume_goals/4, steadfast_goal/2, waiting_goal/3 ]).
:- use_module(dcg_run, [if_it_runs/1, new_budget/1, run_goal/3, spend/2]).
:- use_module(faults, [fault/2]).
:- use_module(prolog_clauses, [shown/2]).

/** <module> Goals that need a rule's words, or the values of its daughters

A rule is unfolded for each value that these can have, if they can be listed.
Otherwise a goal that computes an argument of the head is put off until there
is a tree.

An unfolded rule is rule(Head, Daughters, WaitingGoals). A Context is
context(Store, Line, AllRules, Vocabulary). Store gets any_word(Line) if the
rule needs the Vocabulary, and put_off(Line, Goal) for a goal that might fail.
It has loose(Slot) for each loose_slot/2.
*/

%!  worded_rule(+Context, +Rule0, -Rule) is nondet.
%
%   Rule is an instance of Rule0 with the words that its daughters have no say in.

worded_rule(Context, Rule0, Rule) :-
    new_budget(Budget),
    worded(Rule0, Context, Budget, Rule).

worded(Rule0, Context, Budget, Rule) :-
    Rule0 = rule(_, Daughters, Waiting),
    (   open_word(Rule0, Word),
        (   word_choice(Word, Rule0, Context, Budget, Choice)
        ->  true
        ;   \+ ( member(Daughter, Daughters),
                 Daughter \= [_],
                 shares_variable(Daughter, Word-Waiting)
               ),
            Choice = any(Word)
        )
    ->  chosen(Choice, Rule0, Context, Budget, Rule1),
        worded(Rule1, Context, Budget, Rule)
    ;   Rule = Rule0
    ).

open_word(rule(_, Daughters, Waiting), Word) :-
    nth1(Index, Daughters, [Word]),
    var(Word),
    in_time(Waiting, Index, Word).

% A test never sees a value that only a daughter after it gives.
in_time(Waiting, Index, Variable) :-
    \+ ( member(later(_, after(Count, Inputs), _), Waiting),
         Count < Index,
         contains_var(Variable, Inputs)
       ).

word_choice(Word, rule(Head, _, _), context(_, _, All, _), _, among(Word, Words)) :-
    asked_values(All, Head, Word, Words),
    maplist(atomic, Words).
word_choice(Word, rule(_, _, Waiting), context(Store, _, _, _), budget(Steps),
            among(Word, Words)) :-
    Waiting \== [],
    if_it_runs(findall(Word, possible_solution(Store-budget(Steps), Waiting, _), Words)),
    maplist(atomic, Words).

% `word(W) --> [W]` matches just the words that other rules ask of it.
asked_values(All, Head, Variable, Values) :-
    asked(All, Head, Variable, Values),
    Values \== [],
    ground(Values).

asked(All, Head, Variable, Values) :-
    daughter_slot(Head, Name/Arity-Index, Argument),
    Argument == Variable,
    functor(Use, Name, Arity),
    arg(Index, Use, Asked),
    findall(Asked, ( member(rule(_, Others, _), All), member(Use, Others) ), Values).

chosen(among(Variable, Found), rule(Head, Daughters, Waiting), context(Store, _, _, _), Budget,
       rule(Head, Daughters, Left)) :-
    sort(Found, Values),
    member(Variable, Values),
    resume_goals(Store-Budget, Head-Daughters, Waiting, Left).
% A word of the wrong type makes Prolog's goal raise an error, and has no parse.
chosen(any(Word), Rule0, Context, Budget, Rule) :-
    Context = context(Store, Line, All, Vocabulary),
    assertz(Store:any_word(Line)),
    Rule0 = rule(Head, _, _),
    findall(Asked,
            (   member(Asked, Vocabulary)
            ;   asked(All, Head, Word, Values), member(Asked, Values), atomic(Asked)
            ),
            Found),
    sort(Found, Words),
    member(Word, Words),
    catch(spend(Budget, 50), grammar_fault(_),
          fault("this rule has too many words that may be anything; give them a \c
                 nonterminal, such as word(W) --> [W]", [])),
    catch(chosen(among(Word, [Word]), Rule0, Context, Budget, Rule), goal_error(_), fail).
chosen(now(Goal, Others), rule(Head, Daughters, _), context(Store, _, _, _), Budget,
       rule(Head, Daughters, Left)) :-
    Goal = later(_, _, Own = Shared),
    waiting_goal(Goal, Call, _),
    run_goal(Store, Budget, Call),
    Own = Shared,
    resume_goals(Store-Budget, Head-Daughters, Others, Left).

%!  finished_rule(+Context, +Rule, -Finished:pair) is nondet.
%
%   Finished is `Head-Daughters`, an instance of Rule with no goal left.

finished_rule(Context, Rule, Finished) :-
    new_budget(Budget),
    finish(Rule, Context, Budget, Finished).

finish(Rule, Context, Budget, Head-Daughters) :-
    (   choice(Rule, Context, Budget, Choice)
    ->  chosen(Choice, Rule, Context, Budget, Next),
        finish(Next, Context, Budget, Head-Daughters)
    ;   Rule = rule(Head, Daughters, Waiting),
        put_off(Waiting, Context, Head, Daughters)
    ).

choice(rule(_, Daughters, Waiting), context(_, _, All, _), _, among(Variable, Found)) :-
    Waiting \== [],
    maplist(waiting_goal, Waiting, _, Inputs),
    nth1(Index, Daughters, Daughter),
    daughter_slot(Daughter, Slot, Variable),
    contains_var(Variable, Inputs),
    in_time(Waiting, Index, Variable),
    slot_values(All, Slot, []-[], _-Found),
    \+ only_computes(Waiting, Daughters, Found).
choice(Rule, Context, Budget, Choice) :-
    open_word(Rule, Word),
    ( word_choice(Word, Rule, Context, Budget, Choice) ; Choice = any(Word) ).
choice(rule(Head, _, Waiting), context(Store, _, All, _), _, among(Variable, Found)) :-
    member(later(_, Inputs, _), Waiting),
    term_variables(Inputs, Variables),
    member(Variable, Variables),
    \+ ( daughter_slot(Head, Slot, Argument), Argument == Variable, Store:loose(Slot) ),
    asked_values(All, Head, Variable, Found).
choice(rule(_, _, [Goal|Others]), context(Store, _, _, _), budget(Steps), now(Goal, Others)) :-
    steadfast_goal(Store-budget(Steps), Goal).

% Listing is exact, and lets the result be tested, but is kept for few values.
% With none, the daughter's rules are missing, and this rule should stay.
only_computes(Waiting, Daughters, Values) :-
    sort(Values, Distinct),
    length(Distinct, Count),
    (   Count == 0
    ->  forall(member(Goal, Waiting),
               ( computes_any(Daughters, Goal) ; builds(Goal, Daughters, _) ))
    ;   Count > 12,
        forall(member(Goal, Waiting), computes_any(Daughters, Goal))
    ).

put_off([], _, _, _) :-
    !.
put_off(Waiting, Context, Head, Daughters) :-
    select(builtin(Goal), Waiting, Left),
    computes(Goal, Daughters, Result, Term),
    \+ ( member(builtin(Other), Left),
         \+ computes_any(Daughters, builtin(Other)),
         contains_var(Result, Other)
       ),
    !,
    Result = Term,
    put_off(Left, Context, Head, Daughters).
put_off([builtin(Goal)|Left], Context, Head, Daughters) :-
    deferred_goal(Goal, Result, Term),
    var(Result),
    free_of_var(Result, Term),
    Context = context(_, _, All, _),
    never_inspected(All, rule(Head, Daughters, Left), Result),
    !,
    Result = Term,
    put_off(Left, Context, Head, Daughters).
put_off([Goal|Left], Context, Head, Daughters) :-
    builds(Goal, Daughters, Results),
    shares_variable(Results, Head-Left),
    !,
    waiting_goal(Goal, Call, _),
    ( Goal = later(_, _, Own = Shared) -> Own = Shared ; true ),
    term_variables(Call, Variables),
    exclude_variables(Variables, Results, Inputs),
    copy_term(Inputs-Results-Call, Inputs-Values-Copy),
    maplist(result_term(Copy, _Done), Values, Results),
    Context = context(Store, Line, _, _),
    assertz(Store:put_off(Line, Copy)),
    put_off(Left, Context, Head, Daughters).
put_off([Goal|_], _, _, _) :-
    waiting_goal(Goal, Call, _),
    shown(Call, Text),
    fault("the goal ~w needs values that cannot be listed before parsing", [Text]).

result_term(Goal, Done, Value, '$result'(Goal, Value, Done)).

% Goal takes values from the daughters, and gives Results to none of them.
builds(Goal, Daughters, Results) :-
    waiting_goal(Goal, Call, Inputs),
    shares_variable(Inputs, Daughters),
    term_variables(Call, Variables),
    exclude_variables(Variables, Daughters, Free),
    exclude(within_result(Call), Free, Unknown),
    (   Goal = later(_, _, Own = Results)
    ->  exclude_variables(Unknown, Own, []),
        \+ shares_variable(Results, Daughters)
    ;   Results = Unknown,
        exclude_variables(Variables, Results, Known),
        \+ \+ ( member(Sample, [0, [], f(0)]), maplist(=(Sample), Known), builtin_ready(Call) )
    ),
    Results \== [].

within_result(Term, Variable) :-
    sub_term(Part, Term),
    subsumes_term('$result'(_, _, _), Part),
    contains_var(Variable, Part),
    !.

exclude_variables(Variables, Term, Others) :-
    term_variables(Term, Known),
    term_variables(Known-Variables, All),
    append(Known, Others, All).

shares_variable(A, B) :-
    term_variables(A, Variables),
    member(Variable, Variables),
    contains_var(Variable, B),
    !.

computes_any(Daughters, builtin(Goal)) :-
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
