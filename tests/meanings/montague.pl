% Quantifiers by unification, with each part of a meaning in an argument of its own.
:- op(500, xfy, &).
:- op(600, xfy, =>).

sentence(P) --> noun_phrase(N, X, P1, P), verb_phrase(N, X, P1).
noun_phrase(N, X, Scope, P) --> determiner(N, X, R, Scope, P), nominal(N, X, R).
noun_phrase(sg, X, P, P) --> name(X).
nominal(N, X, P) --> noun(N, X, P).
nominal(N, X, P & Q) --> adjective(X, P), noun(N, X, Q).
nominal(N, X, P & Q) --> noun(N, X, P), relative, verb_phrase(N, X, Q).
verb_phrase(N, X, P) --> intransitive(N, X, P).
verb_phrase(N, X, P) --> transitive(N, X, Y, Q), noun_phrase(_, Y, Q, P).
verb_phrase(N, X, P) --> copula(N), adjective(X, P).

determiner(sg, X, R, S, all(X, R => S)) --> [each].
determiner(sg, X, R, S, exists(X, R & S)) --> [a].
determiner(pl, X, R, S, most(X, R, S)) --> [most].
noun(sg, X, poet(X)) --> [poet].
noun(pl, X, poet(X)) --> [poets].
noun(sg, X, critic(X)) --> [critic].
noun(pl, X, critic(X)) --> [critics].
name(k) --> [keats].
name(w) --> [woolf].
adjective(X, young(X)) --> [young].
adjective(X, poor(X)) --> [poor].
intransitive(sg, X, write(X)) --> [writes].
intransitive(pl, X, write(X)) --> [write].
transitive(sg, X, Y, admire(X, Y)) --> [admires].
transitive(pl, X, Y, admire(X, Y)) --> [admire].
copula(sg) --> [is].
copula(pl) --> [are].
relative --> [who].
