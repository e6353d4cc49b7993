:- module(test_batch_chart, []).
:- use_module(library(plunit)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../../prolog/grammar/store', [load_grammar_text/4, unload_grammar/1]).
:- use_module('../../prolog/parse/automaton', [extend_parser/3, grammar_parser/2]).
:- use_module('../../prolog/parse/batch_chart',
              [batch_chart/4, batch_growth/4, batch_roots/2, grown_batch/3, growth_roots/3]).
:- use_module('../../prolog/parse/chart', [chart/4, chart_roots/3]).
:- use_module(random_cases, [random_grammar/2, random_rules/3, random_words/2]).

% The oracle: each sentence by itself.
plain_bits(Parser, Sentences, Bits) :-
    foldl(plain_bit(Parser), Sentences, 0-0, _-Bits).

plain_bit(Parser, Words, Start-Bits0, Next-Bits) :-
    chart(Parser, Words, 1000000, Chart),
    ( chart_roots(Parser, Chart, [_|_]) -> Bits is Bits0 \/ 1 << Start ; Bits = Bits0 ),
    length([_|Words], Points),
    Next is Start + Points.

% Gain is how many sentences the added rules let in.
grows_alike(Seed, Gain) :-
    set_random(seed(Seed)),
    random_grammar(6, G),
    findall(Words, ( between(1, 25, _), random_words(0-6, Words) ), Sentences),
    grammar_parser(G, Parser),
    batch_chart(Parser, Sentences, 1000000, Batch),
    batch_roots(Batch, Before),
    plain_bits(Parser, Sentences, Before),
    random_rules(G, 3, [First|Rest]),
    batch_growth(Batch, [First], 1000000, Growth),
    grown_batch(Batch, Growth, Grown),
    batch_roots(Grown, Middle),
    batch_growth(Grown, Rest, 1000000, More),
    growth_roots(Grown, More, Added),
    extend_parser(Parser, [First|Rest], Extended),
    plain_bits(Extended, Sentences, After),
    After =:= Middle \/ Added,
    Gain is popcount(After) - popcount(Before),
    unload_grammar(G).

:- begin_tests(batch_chart).

test(a_batch_grown_rule_by_rule_accepts_what_the_plain_chart_does) :-
    findall(Result,
            (   between(1, 120, Seed),
                ( grows_alike(Seed, Gain) -> Result = Gain ; Result = wrong(Seed) )
            ),
            Results),
    assertion(\+ memberchk(wrong(_), Results)),
    aggregate_all(count, ( member(Gain, Results), Gain > 0 ), Rich),
    assertion(Rich > 20).

test(a_budget_stops_it, throws(chart_budget)) :-
    load_grammar_text("S -> S S | 'a'", cfg, [], G),
    grammar_parser(G, Parser),
    batch_chart(Parser, [[a, a, a, a, a, a]], 10, _).

:- end_tests(batch_chart).
