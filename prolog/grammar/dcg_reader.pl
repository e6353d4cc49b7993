:- module(dcg_reader, [dcg_statements/2, dcg_category/2, beyond_a_chart/2]).
:- use_module(library(apply), [convlist/3, foldl/4, foldl/5, maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(dcg_builtins, [deferred_goal/3]).
:- use_module(dcg_goals,
              [defines_nonterminal/2, new_budget/1, spend/2, store_clauses/2, unfold_goals/5]).
:- use_module(dcg_waiting, [finished_rule/4]).
:- use_module(description, [words_daughters/3]).
:- use_module(faults, [at_line/2, fault/2]).
:- use_module(prolog_clauses, [named_term/1, prolog_term_value/4, shown/2, text_clauses/3]).

/** <module> Reading definite clause grammars

Alternatives and {} goals are unfolded into plain rules. A nonterminal's
arguments become the features `arg1`, `arg2` and so on. Directives are skipped.
*/

:- meta_predicate not_too_large(0).

%!  dcg_statements(+Text:string, -Statements:list) is det.
%
%   Statements are as in description.pl.

dcg_statements(Text, Statements) :-
    text_clauses(dcg, Text, Clauses),
    in_temporary_module(Store, true, clauses_statements(Clauses, Store, Statements)).

clauses_statements(Clauses, Store, Statements) :-
    convlist(plain_clause, Clauses, Plain),
    store_clauses(Store, Plain),
    convlist(unfolded(Store), Clauses, Unfolded),
    findall(Rules, member(unfolded(_, _, Rules), Unfolded), Lists),
    append(Lists, All),
    maplist(statement(Store, All), Unfolded, Statements).

plain_clause(clause(Term, Line, _), (Head :- Body)) :-
    \+ memberchk(Term, [(_ --> _), (:- _), (?- _)]),
    ( Term = (Head :- Body) -> true ; Term-true = Head-Body ),
    (   subsumes_term('==>'(_, _), Term)
    ->  at_line(Line, fault("a DCG rule needs -->; rules with ==> belong in a .ug file", []))
    ;   at_line(Line, must_be_named(Head, "the head of a clause"))
    ).

must_be_named(Term, Role) :-
    (   named_term(Term)
    ->  true
    ;   shown(Term, Text),
        fault("~w cannot be ~w", [Text, Role])
    ).

unfolded(_, clause(gramend_start(Term), Line, _), start(Line, Category)) :-
    at_line(Line, dcg_category(Term, Category)).
unfolded(Store, clause((Head --> Body), Line, Span), unfolded(Line, Span, Rules)) :-
    new_budget(Budget),
    at_line(Line, findall(Rule, unfolded_rule(Store, Budget, Head, Body, Rule), Rules)).

unfolded_rule(Store, Budget, Head, Body, rule(Head, Daughters, Waiting)) :-
    (   subsumes_term((_, _), Head)
    ->  unsupported("pushback (a list after the head)")
    ;   nonterminal(Head)
    ),
    body(Body, Goals, [], Daughters, []),
    length(Daughters, Length),
    spend(Budget, Length + 1),
    unfold_goals(Store, Budget, Head-Daughters, Goals, Waiting),
    acyclic_term(Head-Daughters-Waiting),
    (   Waiting == []
    ->  true
    ;   not_too_large(forall(sub_term(_, Head-Daughters-Waiting), true))
    ),
    term_size(Head-Daughters, Size),
    spend(Budget, Size).

% body(+Body, -Goals, ?Tail)// is nondet: one alternative's daughters.
body(Body, _, _) -->
    { var(Body) },
    !,
    { unsupported("a variable in place of a nonterminal") }.
body((Left, Right), Goals0, Goals) -->
    !,
    body(Left, Goals0, Goals1),
    body(Right, Goals1, Goals).
body(Body, Goals0, Goals) -->
    { Body = (Left ; Right) ; Body = '|'(Left, Right) },
    !,
    ( body(Left, Goals0, Goals) ; body(Right, Goals0, Goals) ).
body({Goal}, [Goal|Goals], Goals) -->
    !.
body(Body, Goals, Goals) -->
    { is_list(Body) -> Words = Body ; Body == {} -> Words = [] ; string(Body), Words = [Body] },
    !,
    ( { Words == [""] } -> [] ; foldl(word, Words) ).
body(Body, Goals, Goals) -->
    { nonterminal(Body) },
    [Body].

word(Word, [[Word]|Daughters], Daughters).

nonterminal(Term) :-
    (   nonvar(Term),
        beyond_a_chart(Term, What)
    ->  unsupported(What)
    ;   must_be_named(Term, "a nonterminal")
    ).

% A daughter with no rule may be the gap to be mended, but not if a plain
% clause stands in for its rules.
no_plain_nonterminals(Store, All, Rules) :-
    forall(( member(rule(_, Daughters, _), Rules),
             member(Daughter, Daughters),
             Daughter \= [_],
             defines_nonterminal(Store, Daughter),
             functor(Daughter, Name, Arity),
             functor(Head, Name, Arity),
             \+ memberchk(rule(Head, _, _), All)
           ),
           fault("a chart parser cannot follow ~q//~d, which is defined by a plain \c
                  clause and not by -->", [Name, Arity])).

%!  beyond_a_chart(+Body, -What:string) is semidet.
%
%   Body is a DCG construct that depends on the order of search.

beyond_a_chart(!, "a cut (!)").
beyond_a_chart(\+ _, "negation (\\+)").
beyond_a_chart((_ -> _), "if-then-else (->)").
beyond_a_chart((_ *-> _), "a soft cut (*->)").
beyond_a_chart(_:_, "a nonterminal in another module").
beyond_a_chart([_|_], "a list of words with an open tail").
beyond_a_chart(Call, "call//N") :-
    compound(Call),
    compound_name_arity(Call, call, _).

unsupported(What) :-
    fault("a chart parser cannot follow ~w", [What]).

statement(_, _, start(Line, Category), start(Line, Category)).
statement(Store, All, unfolded(Line, Span, Rules), rules(Line, Span, Productions)) :-
    at_line(Line, no_plain_nonterminals(Store, All, Rules)),
    at_line(Line,
            findall(Production,
                    ( member(Rule, Rules),
                      finished_rule(Store, All, Rule, Finished),
                      production(Finished, Production)
                    ),
                    Productions)).

production(Head-Daughters0, production(Mother, Daughters, none)) :-
    acyclic_term(Head-Daughters0),
    not_too_large(( category(Head, Mother), foldl(daughter, Daughters0, Daughters, []) )).

% Shared subterms can make a small term huge once it is written out.
not_too_large(Walk) :-
    call_with_inference_limit(once(Walk), 1_000_000, Result),
    (   Result == inference_limit_exceeded
    ->  fault("this rule is too large", [])
    ;   true
    ).

daughter([Word], Daughters, Tail) :-
    !,
    (   atomic(Word)
    ->  format(string(Terminal), "~w", [Word]),
        words_daughters(Terminal, Daughters, Tail)
    ;   var(Word)
    ->  unsupported("a variable that matches any word; list the words in facts and \c
                     look them up, as in [W], {noun(W)}")
    ;   shown(Word, Text),
        fault("~w cannot be a word", [Text])
    ).
daughter(Term, [Category|Tail], Tail) :-
    category(Term, Category).

%!  dcg_category(+Term, -Category) is det.
%
%   Category describes the nonterminal Term, which may also be `Name//Arity`.

dcg_category(Term, Category) :-
    (   subsumes_term(_//_, Term),
        Term = Name//Arity,
        atom(Name),
        integer(Arity),
        between(0, 250, Arity)
    ->  functor(Nonterminal, Name, Arity)
    ;   must_be_named(Term, "a nonterminal"),
        Nonterminal = Term
    ),
    category(Nonterminal, Category).

category(Term, record(Name, Pairs)) :-
    Term =.. [Name|Arguments],
    foldl(argument, Arguments, Pairs, 1, _).

argument(Term, Feature-Value, Index, Next) :-
    atom_concat(arg, Index, Feature),
    Next is Index + 1,
    prolog_term_value(deferred, 0, Term, Value).

deferred(Depth, Term, term(Name, Values)) :-
    \+ \+ deferred_goal(_, _, Term),
    Term =.. [Name|Arguments],
    maplist(prolog_term_value(deferred, Depth), Arguments, Values).
