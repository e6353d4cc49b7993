:- module(test_metagrammar, []).
:- use_module(library(plunit)).
:- use_module(library(lists), [member/2]).
:- use_module('../../prolog/grammar/store', [load_grammar_text/4]).
:- use_module('../../prolog/grammar/text', [text_rules/3]).
:- use_module('../../prolog/learn/metagrammar',
              [declared_rule/3, permitted_rule/3, with_constraints/2, xbar_faults/3]).

grammar(Declarations, G) :-
    atomic_list_concat(
        [ "start(s:[gaps=[none,none]]).",
          "s:[gaps=G,num=N] ==> [np:[gaps=[none,none],num=N], vp:[gaps=G,num=N]].",
          "vp:[gaps=[G,G],num=N,bar=1] ==> [v:[num=N]].",
          "np:[gaps=[gap,none]] ==> [].",
          "lex(rain, np:[gaps=[G,G],num=sg]).",
          "lex(falls, v:[num=sg]).",
          "lex(fall, v:[num=or(pl,bare)]).",
          Declarations
        ], '\n', Text),
    load_grammar_text(Text, ug, [], G).

declared(G) :-
    grammar("max_daughters(3). head(vp, v). head_features([num]). gap_feature(gaps).", G).

permitted(G, Text) :-
    text_rules(G, Text, [Mother-Daughters]),
    permitted_rule(G, Mother, Daughters).

same_rule(G, Text, [Mother|Daughters]) :-
    text_rules(G, Text, [Expected]),
    Expected =@= Mother-Daughters.

:- meta_predicate under_constraints(+, 0).

under_constraints(Program, Goal) :-
    tmp_file_stream(utf8, File, Stream),
    write(Stream, Program),
    close(Stream),
    call_cleanup(with_constraints(File, Goal), delete_file(File)).

:- begin_tests(metagrammar).

test(head_features_and_gaps) :-
    declared(G),
    once(declared_rule(G, vp-[v, np, np], Rule)),
    same_rule(G, "vp:[gaps=[A,C],num=N] ==> [v:[num=N], np:[gaps=[A,B]], np:[gaps=[B,C]]].", Rule).

test(a_mother_without_gaps_is_an_island) :-
    declared(G),
    once(declared_rule(G, v-[np], Rule)),
    same_rule(G, "v:[] ==> [np:[gaps=[A,A]]].", Rule).

test(a_filler_may_fill_the_gap_after_it, nondet) :-
    declared(G),
    declared_rule(G, s-[np, s], Rule),
    same_rule(G, "s:[gaps=[A,B],num=N] ==> [np:[gaps=[A,B]], s:[gaps=[gap,none],num=N]].", Rule).

test(nothing_declared, fail) :-
    grammar("", G),
    declared_rule(G, vp-[v, np], _).

test(xbar) :-
    declared(G),
    xbar_faults(G, vp-[v, np], 0),
    xbar_faults(G, vp-[v, v], 1),
    xbar_faults(G, vp-[np, np], 2).

test(the_daughter_limit_holds_only_if_declared) :-
    Long = "s:[] ==> [v:[], v:[], v:[], v:[]].",
    declared(Limited),
    grammar("", Free),
    \+ permitted(Limited, Long),
    permitted(Free, Long).

test(useless, [fail, forall(member(Text,
        [ "vp:[num=N] ==> [vp:[num=N]].",
          "v:[] ==> [vp:[]].",
          "vp:[] ==> [vp:[], np:[]].",
          "vp:[bar=up(B)] ==> [vp:[bar=B]]."
        ]))]) :-
    declared(G),
    permitted(G, Text).

test(saved_by_features, forall(member(Text,
        [ "vp:[bar=2] ==> [vp:[bar=1]].",
          "v:[] ==> [vp:[bar=2]].",
          "vp:[gaps=[A,C]] ==> [vp:[gaps=[A,B]], np:[gaps=[B,C]]]."
        ]))) :-
    declared(G),
    permitted(G, Text).

test(users_see_rules_as_written) :-
    declared(G),
    under_constraints("forbidden(vp:_, [v:Features|_]) :- memberchk(num=or(bare,pl), Features).",
                      (   \+ permitted(G, "vp:[] ==> [v:[num=or(pl,bare)], np:[]]."),
                          permitted(G, "vp:[] ==> [v:[], np:[]].")
                      )),
    permitted(G, "vp:[] ==> [v:[num=or(pl,bare)], np:[]].").

test(faulty_constraints, forall(member(Program-Cause,
        [ "\nforbidden(_, _) :- (."-":2: Syntax error",
          "allowed(_, _)."-"no clause for forbidden",
          "forbidden(_, _) :- nonsense."-"nonsense/0 is not defined",
          "forbidden(M, D) :- forbidden(M, D)."-"inferences on one rule"
        ]))) :-
    declared(G),
    catch(under_constraints(Program, permitted(G, "vp:[] ==> [v:[]].")),
          gramend_error(Message),
          true),
    assertion(sub_string(Message, _, _, _, Cause)).

:- end_tests(metagrammar).
