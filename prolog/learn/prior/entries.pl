:- module(entries,
          [ word_classes/4,
            word_categories/3
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../../parse/categories', [category_id/2]).
:- use_module('../model',
              [added_rule/3, authored_rule/4, cached/4, convention/4, model_grammar/2,
               nats_cost/2]).
:- use_module('../ranked', [summed/2]).
:- use_module(skeleton_prior, [skeleton_statistics/2, spelled_word/4]).

/** <module> The categories that a word might have

A new entry is best a copy of an old one. A category is likelier the more words
it has, and the more of them are spelled like the new word. Entries learned so far
count too, which keeps numbers and codes together in a grammar that had none.
*/

%!  word_classes(+Model, +Word, ?Label, -Classes:list(pair)) is det.
%
%   Classes are `Cost-CategoryId`, cheapest first.

word_classes(Model, Word, Label, Classes) :-
    lexicons(Model, Lexicons),
    cached(Model, word_classes, all_classes(Lexicons, All), All),
    count(Lexicons, total(any), Total),
    findall(Clue, spelling_clue(Word, Clue), Clues),
    findall(Cost-Id,
            (   member(class(Label, Id)-Count, All),
                foldl(refine(Lexicons, Id), Clues, Count / Total, Probability),
                nats_cost(-log(Probability), Cost)
            ),
            Found),
    msort(Found, Classes).

all_classes(Lexicons, Classes) :-
    findall(Class,
            (member(Lexicon, Lexicons), trie_lookup(Lexicon, classes, Own), member(Class, Own)),
            Found),
    summed(Found, Classes).

refine(Lexicons, Id, Clue, Vaguer, Probability) :-
    count(Lexicons, total(Clue), Total),
    count(Lexicons, Clue-Id, Count),
    Probability is (Count + 10 * Vaguer) / (Total + 10).

count(Lexicons, Key, Count) :-
    aggregate_all(sum(Own), (member(Lexicon, Lexicons), trie_lookup(Lexicon, Key, Own)), Count).

% From the vaguest to the most telling.
spelling_clue(Word, begins(Type)) :-
    sub_atom(Word, 0, 1, _, First),
    member(Type, [upper, digit]),
    char_type(First, Type).
spelling_clue(Word, ends(Ending)) :-
    between(1, 3, Length),
    sub_atom(Word, Stem, Length, 0, Ending),
    Stem > 1.

%!  word_categories(+Model, +Word, -Categories:list) is det.
%
%   Categories has `[Label, CategoryId]` for each entry of Word.

word_categories(Model, Word, Categories) :-
    lexicons(Model, Lexicons),
    findall([Label, Id],
            (member(Lexicon, Lexicons), trie_gen(Lexicon, entry(Word, Label, Id), _)),
            Found),
    sort(Found, Categories).

% The author's may be huge, and outlasts the model.
lexicons(Model, [Authored, Added]) :-
    convention(Model, lexicon, new_lexicon(Model, authored_rule(Model, _), Authored), Authored),
    cached(Model, lexicon, new_lexicon(Model, added_rule(Model), Added), Added).

:- meta_predicate new_lexicon(+, 2, -).

new_lexicon(Model, Source, Lexicon) :-
    model_grammar(Model, Grammar),
    skeleton_statistics(Model, Statistics),
    trie_new(Lexicon),
    findall(class(Label, Id)-Word,
            (   call(Source, Mother, Daughters),
                \+ spelled_word(Statistics, Grammar, [Mother], _),
                spelled_word(Statistics, Grammar, Daughters, Word),
                functor(Mother, Label, _),
                category_id(Mother, Id)
            ),
            Entries),
    forall(member(class(Label, Id)-Word, Entries),
           trie_update(Lexicon, entry(Word, Label, Id), true)),
    findall(Class-1, member(Class-_, Entries), Ones),
    summed(Ones, Classes),
    trie_insert(Lexicon, classes, Classes),
    length(Entries, Total),
    trie_insert(Lexicon, total(any), Total),
    findall(Key-1,
            (   member(class(_, Id)-Word, Entries),
                spelling_clue(Word, Clue),
                member(Key, [Clue-Id, total(Clue)])
            ),
            Clues),
    summed(Clues, Counts),
    forall(member(Key-Count, Counts), trie_insert(Lexicon, Key, Count)).
