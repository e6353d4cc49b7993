:- module(test_needs, []).
:- use_module(library(plunit)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module('../../prolog/grammar/store', [unload_grammar/1]).
:- use_module('../../prolog/learn/fast/lattice', [placement/4, sentence_lattice/3]).
:- use_module('../../prolog/learn/hypothesise',
              [hypothesis_count/4, hypothesise/4, sentence_evidence/4]).
:- use_module('../../prolog/learn/model', [new_model/4]).
:- use_module('../../prolog/parse/categories', [category/2]).
:- use_module(random_cases, [random_grammar/2, random_words/2]).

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
    random_grammar(8, G),
    random_words(1-4, Words).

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

% The lattice leaves out a rule that would only build nothing from nothing.
skeletons_agree(G, Words, Needs, Gots, Size) :-
    findall(Skeleton,
            (   member(Need, Needs),
                Need = span(From, To, _, _),
                hypothesise([Need], Gots, 2, Skeleton-_),
                \+ ( From == To, Skeleton = _-[_|_] )
            ),
            Plain),
    new_model(G, [], [], Model),
    sentence_lattice(Model, Words, Lattice),
    findall(Mother-Daughters,
            (   member(Daughters, [[], [_], [_, _]]),
                labels([Mother|Daughters]),
                once(placement(Lattice, Mother-Daughters, _, _))
            ),
            Fast),
    sort(Plain, Same),
    sort(Fast, Same),
    length(Same, Size).

labels([]).
labels([Label|Labels]) :-
    member(Label, ['S', 'A', 'B']),
    labels(Labels).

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

test(the_lattice_gives_the_skeletons_of_plain_hypothesise) :-
    on_random_cases(skeletons_agree, Results),
    assert_agreement(Results).

:- end_tests(needs).
