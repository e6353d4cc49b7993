:- module(entries,
          [ lexical_classes/2,
            has_words/2,
            word_classes/4,
            class_entry/5,
            synonym_classes/3,
            word_categories/3
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [clumped/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../parse/categories', [category/2, category_id/2]).
:- use_module('../model',
              [added_rule/3, authored_rule/4, cached/4, convention/4, model_grammar/2,
               nats_cost/2]).
:- use_module('../ranked', [evenly/3, summed/2]).
:- use_module('../settings', [weight/2]).
:- use_module(own_values, [own_slots/2, with_word/3, without_own_values/3]).
:- use_module(skeleton_prior, [skeleton_statistics/2, spelled_word/4]).

/** <module> The categories that a word might have

A new entry is best a copy of an old one. A *class* is a category less the values
that belong to one word, such as its lemma. A class is likelier the more words it
has, and the more of them are spelled like the new word. Entries learned so far
count too, which keeps numbers and codes together in a grammar that had none.
*/

:- set_prolog_flag(optimise, true).

% More entries than these would tell little more of how a class is spelled, or of a label's slots.
sample_size(spellings, 10_000).
sample_size(label, 100).

%!  lexical_classes(+Model, -Classes:list(pair)) is det.
%
%   Classes are `class(Label, ClassId)-WordCount`.

lexical_classes(Model, Classes) :-
    lexicons(Model, Authored-Added),
    findall(Class,
            (   member(Lexicon, [Authored, Added]),
                trie_lookup(Lexicon, classes, Own),
                member(Class, Own)
            ),
            Found),
    summed(Found, Classes).

label_classes(Model, Label, Classes) :-
    cached(Model, classes(Label),
           (   lexical_classes(Model, All),
               findall(Id-Count, member(class(Label, Id)-Count, All), Classes)
           ),
           Classes).

%!  has_words(+Model, +Label) is semidet.

has_words(Model, Label) :-
    label_classes(Model, Label, [_|_]).

%!  word_classes(+Model, +Word, +Label, -Classes:list(pair)) is det.
%
%   Classes are `Cost-Category`: each class of Label, with Word's own values.

word_classes(Model, Word, Label, Entries) :-
    label_classes(Model, Label, Classes),
    priced_entries(Model, Word, Classes, Entries).

%!  class_entry(+Model, +Word, +ClassId, -Cost, -Category) is det.

class_entry(Model, Word, Id, Cost, Category) :-
    category(Id, Class),
    functor(Class, Label, _),
    label_classes(Model, Label, Classes),
    memberchk(Id-Count, Classes),
    priced_entries(Model, Word, [Id-Count], [Cost-Category]).

priced_entries(Model, Word, Classes, Entries) :-
    lexicons(Model, Lexicons),
    count(Lexicons, total(any), Total),
    findall(Clue-Alike, ( spelling_clue(Word, Clue), count(Lexicons, total(Clue), Alike) ), Clues),
    findall(Cost-Category,
            (   member(Id-Count, Classes),
                foldl(refine(Lexicons, Id), Clues, Count / Total, BySpelling),
                % However regular the others are, a word may be spelled unlike its class.
                nats_cost(-log(max(BySpelling, Count / Total / 20)), Cost),
                category(Id, Class),
                own_category(Lexicons, Word, Class, Category)
            ),
            Entries).

own_category(Authored-_, Word, Class, Category) :-
    functor(Class, Label, _),
    (   trie_lookup(Authored, own_slots(Label), _)
    ->  with_word(Word, Class, Category)
    ;   Category = Class
    ).

refine(Lexicons, Id, Clue-Alike, Vaguer, Probability) :-
    count(Lexicons, Clue-Id, Count),
    Probability is (Count + 10 * Vaguer) / (Alike + 10).

count(Authored-Added, Key, Count) :-
    ( trie_lookup(Authored, Key, Old) -> true ; Old = 0 ),
    ( trie_lookup(Added, Key, New) -> true ; New = 0 ),
    Count is Old + New.

% From the vaguest to the most telling.
spelling_clue(Word, begins(Type)) :-
    sub_atom(Word, 0, 1, _, First),
    member(Type, [upper, digit]),
    char_type(First, Type).
spelling_clue(Word, ends(Ending)) :-
    between(1, 3, Length),
    sub_atom(Word, Stem, Length, 0, Ending),
    Stem > 1.

%!  synonym_classes(+Model, +Label, -Classes:list(pair)) is det.
%
%   Classes are `Cost-Category`, each with the own values of an old word, as
%   rules may select those: "onto" can stand where `PFORM=to` is wanted.

synonym_classes(Model, Label, Classes) :-
    lexicons(Model, Authored-_),
    weight(odd, Cost),
    findall(Cost-Category,
            (   trie_lookup(Authored, own_values(Label), Sample),
                member(Category-_, Sample)
            ),
            Classes).

%!  word_categories(+Model, +Word, -Categories:list) is det.
%
%   Categories has `[Label, ClassId]` for each entry of Word.

word_categories(Model, Word, Categories) :-
    lexicons(Model, Authored-Added),
    findall([Label, Id],
            (member(Lexicon, [Authored, Added]), trie_gen(Lexicon, entry(Word, Label, Id), _)),
            Found),
    sort(Found, Categories).

% The author's may be huge, and outlasts the model.
lexicons(Model, Lexicons) :-
    cached(Model, lexicons, new_lexicons(Model, Lexicons), Lexicons).

new_lexicons(Model, Authored-Added) :-
    convention(Model, lexicon, authored_lexicon(Model, Authored), Authored),
    entries_by_label(Model, added_rule(Model), Groups),
    trie_new(Added),
    fill_lexicon(Groups, Authored, Added).

authored_lexicon(Model, Lexicon) :-
    entries_by_label(Model, authored_rule(Model, _), Groups),
    trie_new(Lexicon),
    sample_size(label, Size),
    forall(( member(Label-Entries, Groups),
             evenly(Size, Entries, Sample),
             own_slots(Sample, Slots),
             Slots \== []
           ),
           (   trie_insert(Lexicon, own_slots(Label), Slots),
               trie_insert(Lexicon, own_values(Label), Sample)
           )),
    fill_lexicon(Groups, Lexicon, Lexicon).

:- meta_predicate entries_by_label(+, 2, -).

entries_by_label(Model, Source, Groups) :-
    model_grammar(Model, Grammar),
    skeleton_statistics(Model, Statistics),
    findall(Label-(Mother-Word),
            (   call(Source, Mother, Daughters),
                \+ spelled_word(Statistics, Grammar, [Mother], _),
                spelled_word(Statistics, Grammar, Daughters, Word),
                functor(Mother, Label, _)
            ),
            Pairs0),
    keysort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups).

fill_lexicon(Groups, Authored, Lexicon) :-
    findall(class(Label, Id)-Word,
            (   member(Label-Own, Groups),
                ( trie_lookup(Authored, own_slots(Label), Slots) -> true ; Slots = [] ),
                member(Mother-Word, Own),
                without_own_values(Slots, Mother, Class),
                category_id(Class, Id),
                trie_update(Lexicon, entry(Word, Label, Id), true)
            ),
            Entries),
    findall(Class, member(Class-_, Entries), Found),
    msort(Found, Sorted),
    clumped(Sorted, Classes),
    trie_insert(Lexicon, classes, Classes),
    length(Entries, Total),
    trie_insert(Lexicon, total(any), Total),
    sample_size(spellings, Size),
    evenly(Size, Entries, Sample),
    forall(( member(class(_, Id)-Word, Sample), spelling_clue(Word, Clue) ),
           ( increment(Lexicon, Clue-Id), increment(Lexicon, total(Clue)) )).

increment(Lexicon, Key) :-
    ( trie_lookup(Lexicon, Key, Old) -> New is Old + 1 ; New = 1 ),
    trie_update(Lexicon, Key, New).
