#!/usr/bin/env swipl
% A front end that reads questions and prints answers.
:- include(lexicon).
:- dynamic fact/1.
:- op(500, xfy, &).

talk :- write('> '), read(Words), ( phrase(s(Form), Words) -> reply(Form) ; write(eh) ), nl, talk.
reply(tell(F)) :- !, assertz(fact(F)).
reply(ask(X, F)) :- forall(fact(F), print(X)).

s(ask(X, F)) --> [who], !, vp(X, F), {write(question), nl}.
s(tell(F)) --> np(X), vp(X, F).
np(X) --> [X], {entry(name, X)}.
vp(X, F) --> [W], {entry(iv, W), functor(F, W, 1), arg(1, F, X)}.
vp(X, F) --> [W], {entry(tv, W), F =.. [W, X, Y]}, np(Y).
prep --> [near].
