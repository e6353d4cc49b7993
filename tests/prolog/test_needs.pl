:- module(test_needs, []).
:- use_module(library(plunit)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(random), [random_between/3, random_member/2]).
:- use_module('../../prolog/grammar/store', [load_grammar_text/4, unload_grammar/1]).
:- use_module('../../prolog/learn/hypothesise',
              [hypothesis_count/4, hypothesise/4, sentence_evidence/4]).
:- use_module('../../prolog/learn/model', [new_model/4]).
:- use_module('../../prolog/parse/categories', [category/2]).

% The oracle: the paper's inference rules as they stand, under tabling.

:- table got/5, need/5.

got(_, Words, [Word], From, To) :-
    nth0(From, Words, Word),
    To is From + 1.
got(G, Words, Mother, From, To) :-
    G:rule(_, Mother, Daughters),
    got_all(Daughters, G, Words, From, To).

got_all([], _, Words, At, At) :-
    length(Words, Length),
    between(0, Length, At).
got_all([Daughter|Daughters], G, Words, From, To) :-
    got(G, Words, Found, Start, Next),
    Found-Start = Daughter-From,
    got_all(Daughters, G, Words, Next, To).

need(G, Words, Start, 0, Length) :-
    G:start(Start),
    length(Words, Length).
need(G, Words, Hole, X, Y) :-
    need(G, Words, Mother, W, Z),
    G:rule(_, Mother, Daughters),
    append(Left, [Hole|Right], Daughters),
    Hole \= [_],
    got_all(Left, G, Words, W, X),
    got_all(Right, G, Words, Y, Z),
    X =< Y.

random_case(Seed, G, Words) :-
    set_random(seed(Seed)),
    findall(Rule, ( between(1, 8, _), random_rule(Rule) ), Rules),
    atomic_list_concat(["% start S", "A[F=p] -> 'a'", "B[G=q] -> 'b'"|Rules], '\n', Text),
    load_grammar_text(Text, fcfg, [], G),
    random_between(1, 4, Length),
    length(Words, Length),
    maplist(random_word, Words).

random_word(Word) :-
    random_member(Word, [a, b]).

random_rule(Text) :-
    random_category(Mother),
    random_member(Count, [0, 1, 2, 2, 2, 3, 3, 4]),
    findall(Daughter, ( between(1, Count, _), random_daughter(Daughter) ), Daughters),
    atomic_list_concat([Mother, ->|Daughters], ' ', Text).

random_daughter(Text) :-
    ( random_between(1, 8, 1) -> Text = "'a'" ; random_category(Text) ).

random_category(Text) :-
    random_member(Label, ['S', 'S', 'A', 'B']),
    maplist(random_value, [F, G]),
    format(string(Text), "~w[F=~w, G=~w]", [Label, F, G]).

random_value(Value) :-
    random_member(Value, [p, q, '?x', '?x', '?y', '?z']).

canonical(Spans0, Spans) :-
    findall(Span, ( member(Span, Spans0), numbervars(Span, 0, _) ), Named),
    sort(Named, Spans).

:- meta_predicate on_random_cases(5, -).

on_random_cases(Test, Results) :-
    findall(Result,
            (   between(1, 70, Seed),
                random_case(Seed, G, Words),
                new_model(G, [], [], Model),
                sentence_evidence(Model, Words, Needs, Gots),
                ( call(Test, G, Words, Needs, Gots, Size) -> Result = Size ; Result = wrong(Seed) ),
                abolish_module_tables(test_needs),
                unload_grammar(G)
            ),
            Results).

needs_agree(G, Words, Needs, _, Size) :-
    findall(X-Y-Need, ( member(span(X, Y, Id, _), Needs), category(Id, Need) ), Fast),
    findall(X-Y-Need, need(G, Words, Need, X, Y), Plain),
    canonical(Fast, Same),
    canonical(Plain, Same),
    length(Same, Size).

count_agrees(_, _, Needs, Gots, Count) :-
    hypothesis_count(Needs, Gots, 2, Count),
    aggregate_all(count, hypothesise(Needs, Gots, 2, _), Count).

% The cases must all agree, and not by being trivial.
assert_agreement(Results) :-
    findall(Seed, member(wrong(Seed), Results), Wrong),
    assertion(Wrong == []),
    aggregate_all(count, ( member(Size, Results), integer(Size), Size > 5 ), Rich),
    assertion(Rich > 20).

:- begin_tests(needs).

test(needs_are_those_of_the_plain_inference_rule) :-
    on_random_cases(needs_agree, Results),
    assert_agreement(Results).

test(hypotheses_are_counted_without_being_made) :-
    on_random_cases(count_agrees, Results),
    assert_agreement(Results).

:- end_tests(needs).
