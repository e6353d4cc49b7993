:- module(rewriting,
          [ revised_text/4, tightening_texts/3, full_text/3, loosened_rule/4, covered_rules/4,
            same_rules/3, text_full_rule/3
          ]).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../grammar/compile', [compile_rule/4, core_category/3]).
:- use_module('../grammar/decompile', [decompile/3]).
:- use_module('../grammar/faults', [in_source/2]).
:- use_module('../grammar/notations', [production_text/3, read_statements/4]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module('../learn/fit/relax', [relaxed_rule/4]).

/** <module> Rules that stand in for rules of the grammar
*/

%!  revised_text(+G, +Id, ?Rule, -Text:string) is semidet.
%
%   Text is rule Id, unified with the full Rule. Fails if the notation cannot say it.

revised_text(G, Id, Rule, Text) :-
    once(full_rule(G, Id, Mother, Daughters)),
    Rule = [Mother|Daughters],
    full_text(G, Rule, Text).

%!  tightening_texts(+G, +Changed:list(pair), -Texts:list) is semidet.
%
%   The same for each `Id-Rule` of Changed.

tightening_texts(G, Changed, Texts) :-
    pairs_keys_values(Changed, Ids, Rules),
    maplist(revised_text(G), Ids, Rules, Texts).

%!  full_text(+G, +Full, -Text:string) is semidet.

full_text(G, Full, Text) :-
    G:notation(Notation),
    catch(in_source('', ( decompile(G, Full, [Left|Right]),
                          production_text(Notation, production(Left, Right, none), Text)
                        )),
          gramend_error(_),
          fail).

%!  loosened_rule(+G, +Id, -Full, -Text:string) is nondet.
%
%   Full, written as Text, is rule Id with one constraint deleted.

loosened_rule(G, Id, Full, Text) :-
    once(full_rule(G, Id, Mother, Daughters)),
    maplist(core_category(G), [Mother|Daughters], Core),
    full_text(G, [Mother|Daughters], Own),
    distinct(Text,
             (   relaxed_rule(G, Core, Loose, _),
                 maplist(with_outputs(G), [Mother|Daughters], Loose, Full),
                 full_text(G, Full, Text),
                 Text \== Own,
                 % NLTK takes a slash that is left out to be absent, not open.
                 text_full_rule(G, Text, Read),
                 Read =@= Full
             )).

with_outputs(G, Old, Core, Full) :-
    functor(Core, Label, Arity),
    functor(Open, Label, Arity),
    (   G:projection(Full, Open)
    ->  Full =.. [_|Values],
        Old =.. [_|OldValues],
        maplist(unless_core(Open), Values, OldValues),
        Open = Core
    ;   Full = Core
    ).

unless_core(Core, Value, Old) :-
    ( contains_var(Value, Core) -> true ; Value = Old ).

%!  covered_rules(+G, +Relation, +Text, -Ids:ordset) is det.
%
%   Ids are the rules that a rule in Text is the `same` as, or
%   `subsumes`, semantics and all.

covered_rules(G, Relation, Text, Ids) :-
    findall(Id,
            (   text_full_rule(G, Text, Rule),
                maplist(core_category(G), Rule, Cores),
                copy_term(Cores, [Core|Rest]),
                G:rule(Id, Core, Rest),
                once(full_rule(G, Id, Mother, Daughters)),
                related(Relation, Rule, [Mother|Daughters])
            ),
            Found),
    sort(Found, Ids).

related(same, Rule, Other) :-
    Rule =@= Other.
related(subsumes, Rule, Other) :-
    subsumes_term(Rule, Other).

%!  same_rules(+G, +Text1, +Text2) is semidet.
%
%   The texts have the same rules, in the same order, and at least one.

same_rules(G, Text1, Text2) :-
    findall(Rule, text_full_rule(G, Text1, Rule), Rules1),
    findall(Rule, text_full_rule(G, Text2, Rule), Rules2),
    Rules1 \== [],
    Rules1 =@= Rules2.

%!  text_full_rule(+G, +Text, -Rule) is nondet.
%
%   A text with features that G lacks has no rule of G.

text_full_rule(G, Text, Rule) :-
    G:notation(Notation),
    catch(in_source('',
                    findall([Mother|Daughters],
                            (   read_statements(Notation, Text, [rule_of(G)], Statements),
                                member(rules(_, _, Productions), Statements),
                                member(Production, Productions),
                                compile_rule(G, Production, Mother, Daughters)
                            ),
                            Rules)),
          gramend_error(_),
          fail),
    member(Rule, Rules).
