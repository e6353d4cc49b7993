:- module(dcg_flows, [never_inspected/3]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [member/2, nth1/4, select/3]).
:- use_module(library(occurs), [contains_var/2, occurrences_of_var/3]).
:- use_module(dcg_deferred, [deferred_goal/3]).

/** <module> Where a value that is handed to a daughter ends up

An accumulator goes down through rules, and comes back up in another argument.
If nothing looks at it on the way, the goal that computes it can be put off.
Rules are as in dcg_waiting.pl, and a slot is `Name/Arity-Index`.
*/

%!  never_inspected(+AllRules:list, +Rule, +Variable) is semidet.
%
%   Whatever term the Variable of Rule is bound to, the same sentences parse.

never_inspected(All, Rule, Variable) :-
    carried(All, Rule, Variable, [], _).

% Two daughters that share a value compare it.
carried(All, Rule, Variable, Seen0, Seen) :-
    Rule = rule(Head, Daughters, Waiting),
    var(Variable),
    occurrences_of_var(Variable, Daughters, Count),
    Count =< 1,
    \+ ( member([Word], Daughters), Word == Variable ),
    findall(Flow, flow(Head, Daughters, Variable, Flow), Flows),
    foldl(followed(All), Flows, Seen0, Seen1),
    foldl(computed(All, Rule, Variable), Waiting, Seen1, Seen).

flow(Head, Daughters, Variable, Flow) :-
    (   holder(Head, Variable, Slot),
        Flow = up(Slot)
    ;   member(Daughter, Daughters),
        holder(Daughter, Variable, Slot),
        Flow = down(Slot)
    ).

holder(Nonterminal, Variable, Name/Arity-Index) :-
    compound(Nonterminal),
    functor(Nonterminal, Name, Arity),
    arg(Index, Nonterminal, Argument),
    contains_var(Variable, Argument).

computed(All, rule(Head, Daughters, Waiting), Variable, Goal, Seen0, Seen) :-
    (   contains_var(Variable, Goal)
    ->  Goal = builtin(Call),
        deferred_goal(Call, Result, _),
        (   Result == Variable
        ->  Seen = Seen0
        ;   exclude(==(Goal), Waiting, Others),
            carried(All, rule(Head, Daughters, Others), Result, Seen0, Seen)
        )
    ;   Seen = Seen0
    ).

followed(All, Flow, Seen0, Seen) :-
    (   memberchk(Flow, Seen0)
    ->  Seen = Seen0
    ;   findall(Variable-Rest, ( member(Rule, All), receiver(Flow, Rule, Variable, Rest) ), Found),
        foldl(received(All), Found, [Flow|Seen0], Seen)
    ).

received(All, Variable-Rule, Seen0, Seen) :-
    carried(All, Rule, Variable, Seen0, Seen).

% Rest is the rule without the argument by which the value comes in.
receiver(down(Slot), rule(Head, Daughters, Waiting), Value, rule(Rest, Daughters, Waiting)) :-
    taken(Slot, Head, Value, Rest).
receiver(up(Slot), rule(Head, Daughters, Waiting), Value, rule(Head, [Rest|Others], Waiting)) :-
    select(Daughter, Daughters, Others),
    taken(Slot, Daughter, Value, Rest).

taken(Name/Arity-Index, Nonterminal, Value, Rest) :-
    functor(Nonterminal, Name, Arity),
    Nonterminal =.. [Name|Arguments],
    nth1(Index, Arguments, Value, Others),
    nth1(Index, Blanked, [], Others),
    Rest =.. [Name|Blanked].
