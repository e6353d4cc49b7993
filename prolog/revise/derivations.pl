:- module(derivations,
          [ grammar_rules/2,
            current_rule/3,
            restricted_rules/4,
            sentence_derivations/3,
            derivation_rules/2,
            derivation_instances/4,
            is_derivable/2,
            allows/2
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../grammar/joins', [joined_category/3]).
:- use_module('../parse/forest', [edge_derivation/2]).
:- use_module('../parse/parsing', [parse_forest/5]).

/** <module> Which derivations outlive a tightening

Tightening adds no derivation, so a sentence is parsed once, and from then on its
derivations are only unified again. A derivation is `Id-Children` or `[Word]`, and
a rule is `[Mother|Daughters]`.
*/

:- set_prolog_flag(optimise, true).

most_derivations(400).

%!  grammar_rules(+G, -Rules) is det.
%
%   Rules are G's own, with none tightened yet.

grammar_rules(G, rules(G, Tightened)) :-
    empty_assoc(Tightened).

%!  current_rule(+Rules, +Id, -Rule) is det.

current_rule(rules(G, Tightened), Id, Rule) :-
    (   get_assoc(Id, Tightened, Stored)
    ->  copy_term(Stored, Rule)
    ;   once(G:rule(Id, Mother, Daughters)),
        Rule = [Mother|Daughters]
    ).

%!  restricted_rules(+Ids, +Pattern, +Rules0, -Rules) is semidet.
%
%   Each rule of Ids is unified with Pattern.

restricted_rules(Ids, Pattern, Rules0, Rules) :-
    foldl(restricted_rule(Pattern), Ids, Rules0, Rules).

restricted_rule(Pattern, Id, rules(G, Tightened0), rules(G, Tightened)) :-
    current_rule(rules(G, Tightened0), Id, Rule),
    copy_term(Pattern, Copy),
    unify_with_occurs_check(Rule, Copy),
    put_assoc(Id, Tightened0, Rule, Tightened).

%!  sentence_derivations(+Parser, +Words, -Derivations:list) is det.
%
%   Derivations are the first few hundred, or none if a limit stops the parser.

sentence_derivations(Parser, Words, Derivations) :-
    findall(Found, parse_forest(Parser, Words, first_derivations, _, Found), [Derivations]).

first_derivations(Roots, _, Derivations) :-
    most_derivations(Most),
    findall(Derivation,
            limit(Most, ( member(Root, Roots), edge_derivation(Root, Derivation) )),
            Derivations).

%!  derivation_rules(+Derivation, -Ids:ordset) is det.

derivation_rules(Derivation, Ids) :-
    rule_ids(Derivation, All, []),
    sort(All, Ids).

rule_ids([_]) --> [].
rule_ids(Id-Children) --> [Id], foldl(rule_ids, Children).

%!  derivation_instances(+Rules, +Ids, +Derivation, -Instances:list) is semidet.
%
%   Instances are the uses in Derivation of the rules Ids, with all that the
%   whole tree says about them. Fails if Rules no longer allow Derivation.

derivation_instances(Rules, Ids, Derivation, Instances) :-
    instances(Rules, Ids, Derivation, Root, Instances, []),
    Rules = rules(G, _),
    once(G:start(Root)),
    acyclic_term(Instances).

instances(Rules, Ids, Derivation, Category, Instances0, Instances) :-
    (   Derivation = Id-Children
    ->  current_rule(Rules, Id, Rule),
        Rule = [Mother|Daughters],
        ( memberchk(Id, Ids) -> Instances0 = [Rule|Instances1] ; Instances0 = Instances1 ),
        foldl(instances(Rules, Ids), Children, Daughters, Instances1, Instances),
        Rules = rules(G, _),
        joined_category(G, Mother, Category)
    ;   Instances = Instances0
    ).

%!  is_derivable(+Rules, +Derivation) is semidet.

is_derivable(Rules, Derivation) :-
    \+ \+ derivation_instances(Rules, [], Derivation, _).

%!  allows(+Rule, +Instances:list) is semidet.
%
%   The Instances, which may share variables, can all be uses of Rule at once.

allows(Rule, Instances) :-
    \+ \+ maplist(copy_term(Rule), Instances).
