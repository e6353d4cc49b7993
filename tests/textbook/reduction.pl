:- module(reduction, [beta/2]).

beta(Term, Result) :- beta(Term, Result, []).

beta(X, X, []) :- var(X), !.
beta(app(F, A), Result, Stack) :- nonvar(F), !, beta(F, Result, [A|Stack]).
beta(lam(X, Body), Result, [X|Stack]) :- !, beta(Body, Result, Stack).
beta(Term, Result, []) :-
    Term =.. [Name|Arguments],
    maplist(beta, Arguments, Done),
    Result =.. [Name|Done].
