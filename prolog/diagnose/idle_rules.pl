:- module(idle_rules, [idle_rules/2]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/yields', [rule_fewest_words/3]).
:- use_module(labels, [unreachable_labels/2]).

/** <module> Rules that their features keep from ever applying

Whether a rule can apply is undecidable, so each search goes a few rules deep and
gives the rule the benefit of the doubt. What is reported is certain.
*/

:- thread_local slot/2, verdict/2.

deepest_search(4).
inferences_per_search(3000).

%!  idle_rules(+G, -Idle:list(pair)) is det.
%
%   Idle has `Rule-Reason`, leaving out rules whose labels alone are at fault:
%
%     - no_daughter(Daughter): nothing builds it
%     - no_daughters: each can be built, but their shared values never agree
%     - no_use(Mother): no rule takes it, on any way up to the start

idle_rules(G, Idle) :-
    \+ ( G:layout(_, Arity, _), Arity > 0 ),
    !,
    Idle = [].
idle_rules(G, Idle) :-
    grammar_parser(G, Parser),
    unreachable_labels(G, Pairs),
    pairs_keys(Pairs, Unreachable),
    setup_call_cleanup(
        forall(( G:rule(_, Mother, Daughters), member(Daughter, Daughters), Daughter \= [_] ),
               assertz(slot(Daughter, Mother))),
        findall(Rule-Reason, idle_rule(G, Parser, Unreachable, Rule, Reason), Idle),
        ( retractall(slot(_, _)), retractall(verdict(_, _)) )).

idle_rule(G, Parser, Unreachable, Rule, Reason) :-
    G:rule(Rule, Mother, Daughters),
    rule_fewest_words(Parser, Rule, _),
    (   member(Daughter, Daughters),
        impossible(built(G, [Daughter]))
    ->  Reason = no_daughter(Daughter)
    ;   Daughters = [_, _|_],
        impossible(built(G, Daughters))
    ->  Reason = no_daughters
    ;   functor(Mother, Label, _),
        \+ memberchk(Label, Unreachable),
        impossible(used(G, Mother))
    ->  Reason = no_use(Mother)
    ).

impossible(Goal) :-
    variant_sha1(Goal, Key),
    (   verdict(Key, Verdict)
    ->  true
    ;   deepest_search(Deepest),
        inferences_per_search(Limit),
        (   between(1, Deepest, Depth),
            \+ call_with_inference_limit(possible(Goal, Depth), Limit, _)
        ->  Verdict = impossible
        ;   Verdict = possible
        ),
        assertz(verdict(Key, Verdict))
    ),
    Verdict == impossible.

possible(built(G, Daughters), Depth) :-
    maplist(built(G, Depth), Daughters).
possible(used(G, Mother), Depth) :-
    used(G, Depth, Mother).

built(G, Depth, Category) :-
    (   ( Depth == 0 ; Category = [_] )
    ->  true
    ;   Deeper is Depth - 1,
        G:rule(_, Category, Daughters),
        maplist(built(G, Deeper), Daughters)
    ).

used(G, Depth, Category) :-
    (   ( Depth == 0 ; G:start(Category) )
    ->  true
    ;   Higher is Depth - 1,
        slot(Category, Mother),
        used(G, Higher, Mother)
    ).
