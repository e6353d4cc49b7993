:- module(unchecked, [with_unchecked_arguments/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../grammar/store', [full_rule/4, grammar_fact/1, new_grammar/1, unload_grammar/1]).

/** <module> A DCG's arguments that look like output because no rule checks them

With `s --> np(_), vp(_)`, nothing tells `np(agr(3, N))` from an argument that
builds a tree, so the core rules lack it. Yet that is where the check belongs.
*/

:- meta_predicate with_unchecked_arguments(+, -, -, 0).

%!  with_unchecked_arguments(+G, -View, -Outputs:list(pair), :Goal) is semidet.
%
%   Run Goal once. If a rule of G discards an output, View is a copy of G whose
%   core rules are the full ones, and Outputs has `Label-Feature` for what that
%   adds. Otherwise View is G.

with_unchecked_arguments(G, View, Outputs, Goal) :-
    (   G:notation(dcg),
        \+ G:tested_joins,
        discards_output(G)
    ->  findall(Output, output(G, Output, _), Outputs),
        setup_call_cleanup(full_view(G, View), once(Goal), unload_grammar(View))
    ;   View-Outputs = G-[],
        once(Goal)
    ).

output(G, Label-Feature, Index) :-
    G:projection(Full, Core),
    functor(Full, Label, _),
    G:feature_index(Label, Feature, Index),
    arg(Index, Full, Value),
    occurrences_of_var(Value, Core, 0).

discards_output(G) :-
    G:rule_with_output(_, Mother, Daughters),
    member(Daughter, Daughters),
    functor(Daughter, Label, _),
    output(G, Label-_, Index),
    arg(Index, Daughter, Value),
    var(Value),
    occurrences_of_var(Value, Mother-Daughters, 1),
    !.

full_view(G, View) :-
    new_grammar(View),
    forall(( grammar_fact(Fact), view_fact(Fact, G) ), assertz(View:Fact)).

view_fact(Fact, G) :-
    (   Fact = rule(Id, Mother, Daughters)
    ->  full_rule(G, Id, Mother, Daughters)
    ;   Fact = layout(Label, Arity, Features)
    ->  G:full_layout(Label, Arity, Features)
    ;   Fact = start(Start)
    ->  G:full_start(Start)
    ;   Fact \= projection(_, _),
        G:Fact
    ).
