:- module(test_notations, []).
:- use_module(library(plunit)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, numlist/3]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module(library(random), [random_between/3, random_member/2]).
:- use_module('../../prolog/grammar/convert').
:- use_module('../../prolog/grammar/store').
:- use_module('../../prolog/grammar/text').
:- use_module('../../prolog/grammar/value_sets').

grammar(Notation, Lines, G) :-
    atomic_list_concat(Lines, '\n', Text),
    load_grammar_text(Text, Notation, [], G).

rules(G, Rules) :-
    findall(Mother-Daughters, G:rule(_, Mother, Daughters), Rules).

sublist([], []).
sublist([X|Xs], Sub) :-
    ( Sub = [X|Rest] ; Sub = Rest ),
    sublist(Xs, Rest).

reads_back(G, Id) :-
    full_rule(G, Id, Mother, Daughters),
    rule_text(G, Mother, Daughters, Text),
    text_rules(G, Text, [Read]),
    G:rule(Id, Core, Cores),
    Read =@= Core-Cores.

sample(ug, [ "start(s:[]). domain(agr, [[sg,pl], [first,third]]).",
             "s:[g=[A,ng:[]], m=or(a,b), m=X] ==> [mod:[g=[A|_], m=X], \"of it\"].",
             "lex([table, 'Jo', +], mod:[agr=not(and(sg,third)), m=c, f= -, t=X^f(X,-1)])." ]).
sample(fcfg, [ "S[SEM=<?a(?b)>] -> NP[SEM=?a, AGR=?g] VP[SEM=?b, AGR=?g]/?x",
               "NP[AGR=(1)[N=sg, P=3], B->(1), +W]/NP[-W] -> 'a b' | \"o'c\" |",
               "VP[L=[a, ?y], K={b,a}, U=None, V=x[F='q r'], T=(a,)] -> V[Y=?y] 'w'" ]).
sample(pcfg, ["% start S", "S -> V^P/x [0.5] | 'b' \\", " 'c' [.5] # note", "V^P/x -> [1.0]"]).
sample(dcg, [ "s(s(X,L)) --> n(X,N), l(L), ([a] ; \"b c\"), n(_,M), {N \\= M}.",
              "n(n(W),N) --> [W], {w(W,N), \\+ w(W,x)}. w(p,sg). w(q,pl).",
              "l(L) --> l(A), l(B), {append(A,B,L)}. l([x]) --> [x]. l --> []." ]).

mutated(Text0, Text) :-
    string_length(Text0, Length),
    random_between(0, Length, Cut),
    random_between(0, 2, Dropped),
    Resume is min(Length, Cut + Dropped),
    sub_string(Text0, 0, Cut, _, Before),
    sub_string(Text0, Resume, _, 0, After),
    random_member(Piece, [ "", "", "[", "]", "(", ")", "{", "<", "->", "|", "/?x", "=", ",", ".",
                           "'", "\\", "\n", " ", "#", "+", "X", "_", "0", "f()", "[]", "\uFFFD" ]),
    atomic_list_concat([Before, Piece, After], Text).

refused_or_faithful(Notation, Text) :-
    catch(load_grammar_text(Text, Notation, [], G), gramend_error(_), true),
    (   var(G)
    ->  true
    ;   forall(G:rule(Id, _, _), reads_back(G, Id)),
        forall(( member(Target, [ug, fcfg, dcg]),
                 Target \== Notation,
                 catch(convert_grammar(G, name, Target, Lines), gramend_error(_), fail)
               ),
               grammar(Target, Lines, _))
    ).

:- begin_tests(value_sets).

test(unification_is_intersection) :-
    numlist(1, 4, All),
    forall(( sublist(All, Left), members_value_set(5, Left, A),
             sublist(All, Right), members_value_set(5, Right, B)
           ),
           (   ord_intersection(Left, Right, Both),
               ( A = B -> value_set_members(A, Both) ; Both == [] )
           )).

test(no_empty_set, fail) :-
    members_value_set(3, [], _).

test(every_set_of_a_product_domain_reads_back) :-
    grammar(ug, ["domain(a, [[sg,pl], [x,y,z]]). n:[a=sg] ==> [n:[]]."], G),
    numlist(1, 6, All),
    forall(( sublist(All, Members), members_value_set(7, Members, Set) ),
           ( rule_text(G, n(Set), [n(Set)], Text),
             text_rules(G, Text, [Rule]),
             Rule =@= n(Set)-[n(Set)]
           )).

:- end_tests(value_sets).

:- begin_tests(compiling).

test(one_argument_a_feature, Rules =@= [s-[n(A, _), n(A, 1)], n(sg, _)-[[a], [b]]]) :-
    grammar(fcfg, ["s -> n[N=?a] n[N=?a, +P]", "n[N=sg] -> 'a b'", "n[N='sg'] -> 'a' 'b'"], G),
    rules(G, Rules).

test(empty_category_is_no_constant) :-
    grammar(ug, ["s:[a=ng:[], b=ng, c=np:[f=x], d=np(x)] ==> []."], G),
    rules(G, [s(A, B, C, D)-[]]),
    A \= B,
    C \= D.

test(either_slash_takes_two_lines, Text == "S -> VP\nS/?a -> VP/?a") :-
    grammar(fcfg, ["S/?x -> VP/?x", "VP/NP ->"], G),
    rule_text(G, 'S'(Slash), ['VP'(Slash)], Text).

test(unknown_feature_is_refused, throws(gramend_error(_))) :-
    grammar(fcfg, ["S[A=1] -> 'a'"], G),
    text_rules(G, "S[B=1] -> 'a'", _).

test(samples_read_back, forall(sample(Notation, Lines))) :-
    grammar(Notation, Lines, G),
    findall(Id, G:rule(Id, _, _), [First|Ids]),
    maplist(reads_back(G), [First|Ids]).

test(mutated_samples, forall(sample(Notation, Lines))) :-
    set_random(seed(1)),
    atomic_list_concat(Lines, '\n', Sample),
    forall(( between(1, 300, _), mutated(Sample, Text) ),
           assertion(refused_or_faithful(Notation, Text))).

:- end_tests(compiling).

:- begin_tests(output_only).

trees(G) :-
    grammar(dcg, [ "s(s(N,V)) --> np(N,A), vp(V,A).", "vp(vp(V),A) --> v(V,A,_).",
                   "np(np(jo),sg) --> [jo].", "v(v(runs),sg,intransitive) --> [runs]." ], G).

test(trees_go_and_untested_features_stay, Rule =@= vp(A)-[v(A, _)]) :-
    trees(G),
    rules(G, [_, Rule|_]).

test(tree_by_analogy, Text == "vp(vp(A, B, C), D) --> v(A, D, _), np(B, _), np(C, _).") :-
    trees(G),
    rule_text(G, vp(N), [v(N, _), np(_), np(_)], Text).

test(entry_by_analogy, Text == "np(np(al), sg) --> [al].") :-
    trees(G),
    rule_text(G, np(sg), [[al]], Text).

test(semantics_by_analogy, Texts == ["V[SEM=<?a(?b)>] -> V[SEM=?a] N[SEM=?b]",
                                     "N[SEM=<\\x.cat(x)>] -> 'cat'", "N -> 'all'"]) :-
    grammar(fcfg, [ "% start S", "S[SEM=<?n(?v)>] -> N[SEM=?n] V[SEM=?v]",
                    "N[SEM=<\\x.dog(x)>] -> 'dog'" ], G),
    maplist(rule_text(G), ['V', 'N', 'N'], [['V', 'N'], [[cat]], [[all]]], Texts).

test(a_compared_structure_stays, Rule =@= a(s(N))-[[x], a(N)]) :-
    grammar(dcg, ["s --> a(N), a(N).", "a(s(N)) --> [x], a(N).", "a(0) --> []."], G),
    rules(G, [_, Rule, _]).

test(a_pattern_that_can_clash_stays, Rule =@= s-[a(f(_))]) :-
    grammar(dcg, ["s --> a(f(_)).", "a(f(X)) --> a(X).", "a(g(x)) --> [x]."], G),
    rules(G, [Rule|_]).

:- end_tests(output_only).
