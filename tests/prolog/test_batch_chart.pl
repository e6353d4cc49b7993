:- module(test_batch_chart, []).
:- use_module(library(plunit)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(random), [maybe/1, random_member/2]).
:- use_module('../../prolog/grammar/store', [load_grammar_text/4, unload_grammar/1]).
:- use_module('../../prolog/parse/automaton', [extend_parser/3, grammar_parser/2]).
:- use_module('../../prolog/parse/batch_chart',
              [batch_chart/4, batch_growth/4, batch_roots/2, grown_batch/3, growth_roots/3]).
:- use_module('../../prolog/parse/chart', [chart/4, chart_roots/3]).
:- use_module('../../prolog/parse/categories', [category/2, category_id/2]).
:- use_module('../../prolog/parse/marks', [root_category/3]).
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

% The oracle for marks: every rule on every split, but for the barred spans.
:- table phrase_between/6.

phrase_between(G, Words, Barred, From, To, Id) :-
    G:rule(_, Mother, Daughters),
    foldl(daughter_from(G, Words, Barred), Daughters, From, To),
    \+ memberchk(From-To, Barred),
    category_id(Mother, Id).

daughter_from(G, Words, Barred, Daughter, From, To) :-
    (   Daughter = [Word]
    ->  nth0(From, Words, Word),
        To is From + 1
    ;   phrase_between(G, Words, Barred, From, To, Id),
        category(Id, Daughter)
    ).

marked_bit(G, Parser, marked(Words, Root, Barred), Start-Bits0, Next-Bits) :-
    length(Words, Length),
    (   phrase_between(G, Words, Barred, 0, To, Id),
        To == Length,
        root_category(Parser, Root, Category),
        category(Id, Category)
    ->  Bits is Bits0 \/ 1 << Start
    ;   Bits = Bits0
    ),
    Next is Start + Length + 1.

random_marked(marked(Words, Root, Barred)) :-
    random_words(2-5, Words),
    random_member(Root, [start, labels(['A']), labels(['A', 'B'])]),
    length(Words, Length),
    findall(From-To,
            ( between(0, Length, From), between(From, Length, To), To - From > 1, maybe(0.2) ),
            Barred).

% Lost is how many sentences their barred spans shut out.
marks_alike(Seed, Lost) :-
    set_random(seed(Seed)),
    random_grammar(8, G),
    findall(Sentence, ( between(1, 15, _), random_marked(Sentence) ), Sentences),
    grammar_parser(G, Parser),
    batch_chart(Parser, Sentences, 1000000, Batch),
    batch_roots(Batch, Bits),
    foldl(marked_bit(G, Parser), Sentences, 0-0, _-Bits),
    findall(marked(Words, Root, []), member(marked(Words, Root, _), Sentences), Free),
    batch_chart(Parser, Free, 1000000, Unbarred),
    batch_roots(Unbarred, All),
    Lost is popcount(All) - popcount(Bits),
    abolish_module_tables(test_batch_chart),
    unload_grammar(G).

agree_on_random_cases(Test, Count) :-
    findall(Result,
            (   between(1, Count, Seed),
                ( call(Test, Seed, Change) -> Result = Change ; Result = wrong(Seed) )
            ),
            Results),
    assertion(\+ memberchk(wrong(_), Results)),
    aggregate_all(count, ( member(Change, Results), Change > 0 ), Rich),
    assertion(Rich > Count / 6).

:- begin_tests(batch_chart).

test(a_batch_grown_rule_by_rule_accepts_what_the_plain_chart_does) :-
    agree_on_random_cases(grows_alike, 120).

test(marked_sentences_parse_as_they_do_by_brute_force) :-
    agree_on_random_cases(marks_alike, 50).

test(a_budget_stops_it, throws(chart_budget)) :-
    load_grammar_text("S -> S S | 'a'", cfg, [], G),
    grammar_parser(G, Parser),
    batch_chart(Parser, [[a, a, a, a, a, a]], 10, _).

:- end_tests(batch_chart).
