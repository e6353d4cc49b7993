% Lambda terms, reduced by a module of their own.
:- use_module(reduction, [beta/2]).
:- ensure_loaded(lexicon).

s(S) --> np(NP), vp(VP), {beta(app(NP, VP), S)}.
np(NP) --> det(D), noun(N), {beta(app(D, N), NP)}.
np(lam(P, app(P, Name))) --> [Name], {entry(name, Name)}.
vp(VP) --> iv(VP).
vp(VP) --> tv(V), np(NP), {beta(app(V, NP), VP)}.

det(lam(P, lam(Q, all(X, imp(app(P, X), app(Q, X)))))) --> [every].
det(lam(P, lam(Q, some(X, and(app(P, X), app(Q, X)))))) --> [a].
noun(lam(X, F)) --> [W], {entry(noun, W), compose(F, W, [X])}.
iv(lam(X, F)) --> [W], {entry(iv, W), compose(F, W, [X])}.
tv(lam(K, lam(X, app(K, lam(Y, F))))) --> [W], {entry(tv, W), compose(F, W, [X, Y])}.
prep --> [near].

compose(Term, Name, Arguments) :- Term =.. [Name|Arguments].
