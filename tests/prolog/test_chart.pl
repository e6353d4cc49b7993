:- module(test_chart, []).
:- use_module(library(plunit)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../prolog/grammar/store', [load_grammar_text/4, new_grammar/1]).
:- use_module('../../prolog/grammar/text', [text_rules/3]).
:- use_module('../../prolog/parse/automaton').
:- use_module('../../prolog/parse/chart').
:- use_module('../../prolog/parse/dotted_edges').
:- use_module('../../prolog/parse/forest').
:- use_module('../../prolog/parse/parallel').
:- use_module(parsing_oracle).

:- begin_tests(chart).

text_parser(Text, Parser) :-
    load_grammar_text(Text, fcfg, [], Grammar),
    grammar_parser(Grammar, Parser).

roots(Parser, Words, Roots) :-
    chart(Parser, Words, 1000000, Chart),
    chart_roots(Parser, Chart, Roots).

count(Parser, Words, Count) :-
    roots(Parser, Words, Roots),
    forest_count(Roots, Count).

% How the chart's trees compare with those of the plain enumerator.
verdict(Grammar, Words, Verdict) :-
    grammar_parser(Grammar, Parser),
    roots(Parser, Words, Roots),
    forest_count(Roots, Count),
    findall(Tree, limit(200, forest_tree(Parser, Roots, Tree)), Trees),
    length(Trees, Listed),
    (   Count = infinite(_, _)
    ->  ( Listed == 200, all_valid(Grammar, Words, Trees) -> Verdict = infinite ; Verdict = wrong )
    ;   Listed =\= min(Count, 200)
    ->  Verdict = wrong
    ;   Count =< 200,
        call_with_inference_limit(findall(Tree, plain_tree(Grammar, 6, Words, Tree), Plain),
                                  20000, !)
    ->  include(low, Trees, Low),
        ( same_variants(Low, Plain) -> Verdict = agreed(Count) ; Verdict = wrong )
    ;   Verdict = undecided
    ).

all_valid(Grammar, Words, Trees) :-
    maplist(variant_sha1, Trees, Hashes),
    sort(Hashes, Distinct),
    length(Distinct, 200),
    forall(limit(10, member(Tree, Trees)), plain_tree(Grammar, 1000, Words, Tree)).

low(Tree) :-
    tree_height(Tree, Height),
    Height =< 6.

same_variants(Left, Right) :-
    maplist(variant_sha1, Left, LeftHashes),
    maplist(variant_sha1, Right, RightHashes),
    msort(LeftHashes, Sorted),
    msort(RightHashes, Sorted).

test(random_grammars_agree_with_a_plain_enumerator, Wrong == []) :-
    findall(Seed-Words-Verdict,
            (   between(1, 70, Seed),
                random_grammar(Seed, Grammar),
                short_sentence(Words),
                verdict(Grammar, Words, Verdict)
            ),
            Verdicts),
    findall(Case, member(Case-wrong, Verdicts), Wrong),
    aggregate_all(count, ( member(_-agreed(Count), Verdicts), Count > 1 ), Ambiguous),
    aggregate_all(count, member(_-infinite, Verdicts), Infinite),
    assertion(Ambiguous >= 10),
    assertion(Infinite >= 10).

% The grammar is cut in two, and its second half added to the first.
test(adding_rules_and_pruning_keep_the_counts, [forall(between(1, 150, Seed)), Added == Own]) :-
    random_grammar(Seed, Whole),
    findall(Id-(Mother-Daughters), Whole:rule(Id, Mother, Daughters), [First, Second|Others]),
    new_grammar(Half),
    forall(member(Id-(Mother-Daughters), [First, Second]),
           assertz(Half:rule(Id, Mother, Daughters))),
    forall(Whole:start(Start), assertz(Half:start(Start))),
    findall(Rule, member(_-Rule, Others), Rules),
    grammar_parser(Half, Parser0),
    extend_parser(Parser0, Rules, Extended),
    grammar_parser(Whole, Parser),
    all_counts(chart, Parser, Own),
    all_counts(chart, Extended, Added),
    assertion(all_counts(pruned_chart, Parser, Own)),
    assertion(all_counts(pruned_chart, Extended, Own)).

all_counts(Fill, Parser, Counts) :-
    findall(Count,
            (   short_sentence(Words),
                call(Fill, Parser, Words, 1000000, Chart),
                chart_roots(Parser, Chart, Roots),
                forest_count(Roots, Found),
                ( integer(Found) -> Count = Found ; Count = infinite )
            ),
            Counts).

test(pruning_drops_a_phrase_out_of_place, Labels == [['A', 'B', 'S'], ['A', 'S']]) :-
    text_parser("S -> A 'x' | B 'y'\nA -> 'w'\nB -> 'w'", Parser),
    findall(Sorted,
            (   member(Fill, [chart, pruned_chart]),
                call(Fill, Parser, [w, x], 100, Chart),
                chart_edges(Chart, 0, Edges),
                maplist(arg(1), Edges, Found),
                sort(Found, Sorted)
            ),
            Labels).

test(pruning_drops_a_phrase_that_cannot_follow_a_word, Labels == ['A']) :-
    text_parser("S -> 'x' A | 'y' B\nA -> 'w'\nB -> 'w'", Parser),
    pruned_chart(Parser, [x, w], 100, Chart),
    chart_edges(Chart, 1, Edges),
    maplist(arg(1), Edges, Labels).

test(a_trial_rule_leaves_the_parser_as_it_was, Counts == [1, 0]) :-
    text_parser("S -> N\nN -> 'n'", Parser),
    parser_grammar(Parser, Grammar),
    text_rules(Grammar, "N -> N N", Rules),
    extend_parser(Parser, Rules, Extended),
    findall(Count, ( member(Each, [Extended, Parser]), count(Each, [n, n], Count) ), Counts).

test(the_budget_ignores_what_is_remembered, Outcomes == [over, fits, over, fits]) :-
    Text = "S -> S S | E 'a' E\nE -> F F\nF -> ",
    text_parser(Text, Measured),
    chart(Measured, [a, a, a], 1000, Chart),
    chart_size(Chart, Size),
    Short is Size - 1,
    text_parser(Text, Parser),
    findall(Outcome,
            (   member(Budget, [Short, Size, Short, Size]),
                catch(( chart(Parser, [a, a, a], Budget, _), Outcome = fits ),
                      chart_budget,
                      Outcome = over)
            ),
            Outcomes).

test(threads_give_the_same_trees_in_the_same_order, [forall(between(1, 15, Seed)), Two =@= One]) :-
    findall(Words, short_sentence(Words), Sentences),
    maplist(seed_trees(Seed, Sentences), [1, 2], [One, Two]).

seed_trees(Seed, Sentences, Jobs, Trees) :-
    random_grammar(Seed, Grammar),
    grammar_parser(Grammar, Parser),
    parallel_maplist(Jobs, first_trees(Parser), Sentences, Trees).

first_trees(Parser, Words, Trees) :-
    roots(Parser, Words, Roots),
    findall(Tree, limit(5, forest_tree(Parser, Roots, Tree)), Trees).

test(more_daughters_than_the_quick_check_has_bits, Counts == [1, 0]) :-
    findall(Line,
            (   between(1, 130, N),
                format(string(Line), "S -> 'k~d' A[F=~d]\nA[F=~d] -> 'a~d'", [N, N, N, N])
            ),
            Lines),
    atomic_list_concat(Lines, '\n', Text),
    text_parser(Text, Parser),
    maplist(count(Parser), [[k120, a120], [k120, a66]], Counts).

test(incomplete_edges_show_as_dotted_rules, Edges =@= Expected) :-
    text_parser("S -> N[F=?f] V[F=?f]\nN[F=a] -> 'n'\nV[F=b] -> 'v'", Parser),
    parser_grammar(Parser, Grammar),
    chart(Parser, [n, v], 100, Chart),
    dotted_edges(Grammar, [n, v], Chart, Edges),
    Expected = [ dotted(0, 1, 1, 'S', ['N'(a)], ['V'(a)]),
                 dotted(0, 1, 2, 'N'(a), [[n]], []),
                 dotted(1, 2, 3, 'V'(b), [[v]], [])
               ].

:- end_tests(chart).
