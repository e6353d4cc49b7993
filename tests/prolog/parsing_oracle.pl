:- module(parsing_oracle,
          [ random_grammar/2,
            short_sentence/1,
            plain_tree/4,
            tree_height/2
          ]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3]).
:- use_module(library(lists), [max_list/2]).
:- use_module(library(random), [random_between/3, random_member/2]).
:- use_module('../../prolog/grammar/store', [full_rule/4, load_grammar_text/4]).

/** <module> Random grammars, and a parser too plain to be wrong
*/

%!  random_grammar(+Seed, -Grammar) is det.
%
%   A few rules over the words x and y, with features, recursion and empty rules.

random_grammar(Seed, Grammar) :-
    set_random(seed(Seed)),
    random_between(4, 7, Count),
    length(Rules, Count),
    maplist(random_rule, Rules),
    atomic_list_concat(["% start S", "A[F=a] -> 'x'", "B[G=b] -> 'y'"|Rules], '\n', Text),
    load_grammar_text(Text, fcfg, [], Grammar).

random_rule(Rule) :-
    random_category(Mother),
    random_member(Length, [0, 1, 1, 2, 2, 2, 2, 3, 3]),
    length(Daughters, Length),
    maplist(random_daughter, Daughters),
    atomic_list_concat([Mother, ->|Daughters], ' ', Rule).

random_daughter(Daughter) :-
    random_category(Category),
    random_member(Daughter, [Category, Category, Category, Category, "'x'", "'y'"]).

random_category(Category) :-
    random_member(Label, ['S', 'S', 'A', 'B']),
    random_member(F, [a, b, '?u', '?u', '?v', '?w']),
    random_member(G, [a, b, '?u', '?v', '?v', '?w']),
    format(atom(Category), "~w[F=~w, G=~w]", [Label, F, G]).

%!  short_sentence(-Words) is multi.

short_sentence(Words) :-
    between(0, 3, Length),
    length(Words, Length),
    maplist(word, Words).

word(x).
word(y).

%!  plain_tree(+Grammar, +Height, +Words, -Tree) is nondet.
%
%   Try every rule on every split, down to Height.

plain_tree(Grammar, Height, Words, Tree) :-
    Grammar:full_start(Start),
    phrase(subtree(Grammar, Height, Start, Tree), Words).

subtree(_, _, [Word], [Word]) -->
    !,
    [Word].
subtree(Grammar, Height, Mother, tree(Rule, Mother, Children)) -->
    { succ(Lower, Height),
      full_rule(Grammar, Rule, Mother, Daughters)
    },
    foldl(subtree(Grammar, Lower), Daughters, Children).

%!  tree_height(+Tree, -Height) is det.

tree_height([_], 0).
tree_height(tree(_, _, Children), Height) :-
    maplist(tree_height, Children, Heights),
    max_list([0|Heights], Highest),
    Height is Highest + 1.
