:- module(random_cases, [random_grammar/2, random_rules/3, random_words/2]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(random), [random_between/3, random_member/2]).
:- use_module('../../prolog/grammar/store', [load_grammar_text/4]).
:- use_module('../../prolog/grammar/text', [text_rules/3]).

/** <module> Small feature grammars at random, with empty rules and words inside rules
*/

%!  random_grammar(+Count, -G) is det.
%!  random_rules(+G, +Count, -Rules:list(pair)) is det.
%!  random_words(+Lengths:pair, -Words) is det.

random_grammar(Count, G) :-
    findall(Rule, ( between(1, Count, _), random_rule(Rule) ), Rules),
    atomic_list_concat([ "% start S", "A[F=p] -> 'a'", "B[G=q] -> 'b'",
                         "S[F=p, G=p] -> 'c' A[F=q, G=q] B[F=q, G=q]"
                       | Rules
                       ], '\n', Text),
    load_grammar_text(Text, fcfg, [], G).

random_rules(G, Count, Rules) :-
    findall(Rule, ( between(1, Count, _), random_rule(Text), text_rules(G, Text, [Rule]) ), Rules).

random_words(Least-Most, Words) :-
    random_between(Least, Most, Length),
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
