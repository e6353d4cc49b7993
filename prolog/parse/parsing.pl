:- module(parsing,
          [ parse_words/5,
            parse_forest/5,
            count_problem/3
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [list_to_set/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module('../grammar/text', [rule_text/4]).
:- use_module(chart).
:- use_module(forest).
:- use_module(parser_tables, [known_word/2]).

/** <module> What comes of parsing one sentence

Whatever the sentence and the grammar, the answer is a count or a reason why
there is none, so one bad sentence never stops a batch.
*/

:- meta_predicate parse_forest(+, +, 3, -, -).

% Enough for 200 words that can be bracketed in every way.
chart_budget(1_500_000).

%!  parse_words(+Parser, +Words, +Wanted:integer, -Count, -Trees:list) is det.
%
%   Trees are the first Wanted of forest_tree/3. Count is one of:
%
%     - the number of parses
%     - unknown(Words): no parse, as the grammar lacks these words
%     - infinite(Cycle, Empty), see forest_count/2
%     - runaway(Rule): not counted, as Rule's features never stop growing
%     - too_large: not counted, as the chart outgrew its budget
%     - too_many: not counted, as the number is too long to print

parse_words(Parser, Words, Wanted, Count, Trees) :-
    parse_forest(Parser, Words, first_trees(Parser, Wanted), Count, Trees).

first_trees(Parser, Wanted, Roots, _, Trees) :-
    findall(Tree, limit(Wanted, forest_tree(Parser, Roots, Tree)), Trees).

%!  parse_forest(+Parser, +Words, :Read, -Count, -Found:list) is det.
%
%   Like parse_words/5, with `call(Read, Roots, Count, Found)` in place of the
%   first trees. Found is empty if there is no chart to read.

parse_forest(Parser, Words, Read, Count, Trees) :-
    exclude(known_word(Parser), Words, Unknown0),
    (   Unknown0 == []
    ->  catch(read_forest(Parser, Words, Read, Count, Trees),
              Error,
              stopped(Error, Count, Trees))
    ;   list_to_set(Unknown0, Unknown),
        Count = unknown(Unknown),
        Trees = []
    ).

read_forest(Parser, Words, Read, Count, Trees) :-
    chart_budget(Budget),
    pruned_chart(Parser, Words, Budget, Chart),
    chart_roots(Parser, Chart, Roots),
    forest_count(Roots, Count),
    call(Read, Roots, Count, Trees).

stopped(Error, Count, []) :-
    (   limit_count(Error, Count)
    ->  true
    ;   throw(Error)
    ).

limit_count(runaway_rule(Rule), runaway(Rule)).
limit_count(chart_budget, too_large).
limit_count(too_many_trees, too_many).
limit_count(error(resource_error(_), _), too_large).

%!  count_problem(+Grammar, +Count, -Message:string) is semidet.
%
%   Message says why Count is no finite number, naming the rules to blame.

count_problem(Grammar, infinite(Cycle, Empty), Message) :-
    rules_text(Grammar, Cycle, Looping),
    (   Empty == []
    ->  format(string(Message), "a phrase derives itself through ~w", [Looping])
    ;   rules_text(Grammar, Empty, Vanishing),
        format(string(Message), "a phrase derives itself through ~w, with the empty ~w",
               [Looping, Vanishing])
    ).
count_problem(Grammar, runaway(Rule), Message) :-
    rules_text(Grammar, [Rule], Text),
    format(string(Message), "a feature grows without end, or contains itself, in ~w", [Text]).
count_problem(_, too_many, "there are more than 10^3000 parses").
count_problem(_, too_large, Message) :-
    chart_budget(Budget),
    format(string(Message), "the chart outgrew the limit of ~D steps or of memory; \c
                             try a shorter sentence", [Budget]).

rules_text(Grammar, Rules, Text) :-
    maplist(located_rule(Grammar), Rules, Texts),
    atomic_list_concat(Texts, ' and ', Text).

located_rule(Grammar, Rule, Located) :-
    once(full_rule(Grammar, Rule, Mother, Daughters)),
    Grammar:rule_origin(Rule, _, Line),
    rule_text(Grammar, Mother, Daughters, Written),
    normalize_space(string(Text), Written),
    format(string(Located), "~w (line ~d)", [Text, Line]).
