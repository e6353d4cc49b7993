:- module(test_generalise, []).
:- use_module(library(plunit)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(random), [random_member/2]).
:- use_module(library(terms), [term_subsumer/3]).
:- use_module('../../prolog/grammar/value_sets', [members_value_set/3, value_set_members/2]).
:- use_module('../../prolog/learn/generalise', [generalisation/3]).

random_term(Depth, Variables, Term) :-
    (   Depth > 0,
        random_member(Term, [f(_, _), f(_, _), [_|_], _]),
        compound(Term)
    ->  Term =.. [_|Arguments],
        Deeper is Depth - 1,
        maplist(random_term(Deeper, Variables), Arguments)
    ;   random_member(Term, [a, b, []|Variables])
    ).

set(Members, Set) :-
    members_value_set(5, Members, Set).

:- begin_tests(generalise).

test(keeps_agreement_and_constants, Rule =@= [s(A), np(A, subj)]) :-
    generalisation([s(sg), np(sg, subj)], [s(pl), np(pl, subj)], Rule).

test(keeps_shared_variables, Rule =@= r(A, A, _)) :-
    generalisation(r(X, X, X), r(Y, Y, _), Rule).

test(joins_boolean_values_and_keeps_them_shared, Members == [1, 3]) :-
    set([1], One),
    set([3], Three),
    generalisation(r(One, One), r(Three, Three), r(Left, Right)),
    assertion(Left == Right),
    value_set_members(Left, Members).

test(does_not_link_sets_that_are_merely_alike) :-
    maplist(set([1, 2]), [A, B, C]),
    generalisation(r(A, B), r(C, C), r(Left, Right)),
    assertion(Left \== Right).

test(a_whole_domain_is_a_variable, true(var(General))) :-
    set([1, 2], Low),
    set([3, 4], High),
    generalisation(Low, High, General).

test(agrees_with_the_library_where_there_are_no_sets, forall(between(1, 200, Seed))) :-
    set_random(seed(Seed)),
    random_term(3, [_, _], Term1),
    random_term(3, [_, _], Term2),
    generalisation(Term1, Term2, General),
    term_subsumer(Term1, Term2, Expected),
    assertion(General =@= Expected).

:- end_tests(generalise).
