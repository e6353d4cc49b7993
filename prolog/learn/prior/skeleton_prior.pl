:- module(skeleton_prior,
          [ skeleton_statistics/2,
            skeleton_prior/3,
            follow_cost/4,
            mother_cost/3,
            word_cost/3,
            spelled_word/4,
            rule_skeleton/3
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, nextto/3]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../parse/categories', [category_label/2]).
:- use_module('../model', [authored_rule/4, convention/4, model_grammar/2, nats_cost/2]).
:- use_module('../settings', [weight/2]).
:- use_module(analogy, [label_parts/3]).

/** <module> What skeletons look like in this grammar

A Witten-Bell bigram model of daughters given their mother, trained on the
grammar's own rules. It learns heads, order and usual length at once. A label
that no rule uses, or that no rule builds, is a strong hint and gets a share of
its own.
*/

:- set_prolog_flag(optimise, true).

%!  rule_skeleton(+Mother, +Daughters, -Skeleton) is det.

rule_skeleton(Mother, Daughters, Label-Labels) :-
    category_label(Mother, Label),
    maplist(category_label, Daughters, Labels).

%!  skeleton_statistics(+Model, -Statistics) is det.

skeleton_statistics(Model, Statistics) :-
    convention(Model, skeleton_statistics, new_statistics(Model, Statistics), Statistics).

new_statistics(Model, Table) :-
    model_grammar(Model, Grammar),
    trie_new(Table),
    trie_new(Seen),                     % far quicker than sorting a lexicon's words
    findall(Skeleton,
            (   authored_rule(Model, _, M, Ds),
                rule_skeleton(M, Ds, Skeleton),
                trie_insert(Seen, Skeleton)
            ),
            All),
    trie_destroy(Seen),
    keysort(All, Skeletons),
    group_pairs_by_key(Skeletons, ByMother),
    note_spellings(ByMother, Table),
    forall(member(Label-_, ByMother), note_name(Label, Table)),
    findall(Event-Times,
            (   member(Mother-Lists, ByMother),
                alike_daughters(Lists, Daughters, Times),
                event(Table, Mother-Daughters, Event)
            ;   member(_-Daughters, Skeletons),
                member([Word], Daughters),
                Event-Times = (words-Word)-1
            ),
            Events),
    count_events(Events, Table),
    note_orphans(Grammar, Skeletons, Table).

% But for their words, a label's entries are all alike.
alike_daughters(Lists, Daughters, Times) :-
    partition(is_entry, Lists, Entries, Others),
    (   Entries = [Daughters|_],
        length(Entries, Times)
    ;   member(Daughters, Others),
        Times = 1
    ).

is_entry([[_]]).

% Some grammars give most words a label of their own. Such a label counts as a word.
note_spellings(ByMother, Table) :-
    findall(Label, member(Label-[[[_]]], ByMother), Labels),
    length(Labels, Count),
    length(ByMother, Total),
    (   Count > max(30, Total / 3)
    ->  forall(member(Label, Labels), trie_insert(Table, spells_a_word(Label), true))
    ;   true
    ).

note_name(Label, Table) :-
    (   label_parts(Label, Stem, Ending)
    ->  trie_insert(Table, name(Label), Stem-Ending)
    ;   true
    ).

event(Table, Mother-Daughters, Event) :-
    trie_lookup(Table, name(Mother), MotherStem-MotherEnding),
    member(Label, Daughters),
    trie_lookup(Table, name(Label), Stem-Ending),
    member(Event, [stem(MotherStem)-Stem, ending(MotherEnding)-Ending, endings-Ending]).
event(_, Mother-_, mother-Mother).
event(Table, Mother-Daughters, Context-Next) :-
    symbols(Table, Daughters, Symbols),
    nextto(Last, Next, Symbols),
    context(Mother, Last, Context),
    \+ ( Last == 3, Context \= after(_) ),    % entries say nothing of how rules end
    \+ ( Next == 3, Context \= after(_, _) ).

context(Mother, Last, after(Last, Mother)).
context(_, Last, after(Last)).
context(Mother, _, under(Mother)).
context(_, _, anywhere).

% Symbols are labels, or 0 and 1 for the ends of the rule, 2 for a word among
% other daughters and 3 for a word alone.
symbols(Table, Daughters, Symbols) :-
    maplist(symbol(Table), Daughters, Middle),
    (   Middle == [2]
    ->  Symbols = [0, 3, 1]
    ;   append([0|Middle], [1], Symbols)
    ).

symbol(_, [_], 2) :-
    !.
symbol(Table, Label, 2) :-
    trie_lookup(Table, spells_a_word(Label), _),
    \+ trie_lookup(Table, orphans(daughter, Label), _),
    !.
symbol(_, Label, Label).

count_events(Events, Table) :-
    findall(Context-(Outcome-Times), member((Context-Outcome)-Times, Events), Pairs0),
    keysort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    forall(member(Context-Outcomes, Groups),
           (   foldl(count_outcome(Table, Context), Outcomes, 0-0, Totals),
               trie_insert(Table, total(Context), Totals)
           )).

count_outcome(Table, Context, Outcome-Times, Total0-Kinds0, Total-Kinds) :-
    Total is Total0 + Times,
    (   trie_lookup(Table, Context-Outcome, Before)
    ->  Count is Before + Times,
        Kinds = Kinds0
    ;   Count = Times,
        Kinds is Kinds0 + 1
    ),
    trie_update(Table, Context-Outcome, Count).

note_orphans(Grammar, Skeletons, Table) :-
    findall(Label, member(Label-_, Skeletons), Built0),
    findall(Label,
            (   Grammar:start(Start),
                functor(Start, Label, _)
            ;   member(_-Daughters, Skeletons),
                member(Label, Daughters),
                atom(Label)
            ),
            Used0),
    sort(Built0, Built),
    sort(Used0, Used),
    ord_subtract(Built, Used, Unused),
    ord_subtract(Used, Built, Unbuilt),
    forall(member(Role-Labels, [daughter-Unused, mother-Unbuilt]),
           (   length(Labels, Count),
               forall(member(Label, Labels), trie_insert(Table, orphans(Role, Label), Count))
           )).

%!  skeleton_prior(+Statistics, +Skeleton, -Cost) is det.

skeleton_prior(Table, Mother-Daughters, Cost) :-
    mother_cost(Table, Mother, MotherCost),
    symbols(Table, Daughters, [0|Symbols]),
    append(Daughters, [1], Labels),
    foldl(add_daughter(Table, Mother), Labels, Symbols, 0-MotherCost, _-Cost0),
    (   trie_lookup(Table, spells_a_word(Mother), _)
    ->  Cost is Cost0 + 100000
    ;   Cost = Cost0
    ).

add_daughter(Table, Mother, Label, Symbol, Last-Cost0, Symbol-Cost) :-
    unigram(Table, Symbol, Unigram),
    by_name(Table, Mother, Symbol, Unigram, Fallback),
    symbol_cost(Table, [after(Last, Mother), under(Mother), after(Last)], Symbol, Fallback, Seen),
    (   Label == Mother
    ->  weight(orphan_share, Hint),       % any grammar may have a recursion
        Share is Hint / 4,
        nats_cost(-log(Share + (1 - Share) * exp(-Seen / 100)), SymbolCost)
    ;   SymbolCost = Seen
    ),
    spelling_cost(Table, Symbol, Label, Spelling),
    Cost is Cost0 + SymbolCost + Spelling.

%!  follow_cost(+Statistics, +Last, +Next, -Cost) is det.
%
%   The cost of one daughter after another, under any mother. Last is 0 at the
%   start of a rule, and Next is 1 at its end.

follow_cost(Table, Last, Next, Cost) :-
    symbol(Table, Last, LastSymbol),
    symbol(Table, Next, Symbol),
    unigram(Table, Symbol, Unigram),
    symbol_cost(Table, [after(LastSymbol)], Symbol, Unigram, SymbolCost),
    spelling_cost(Table, Symbol, Next, Spelling),
    Cost is SymbolCost + Spelling.

%!  spelled_word(+Statistics, +Grammar, +Daughters, -Word) is semidet.
%
%   Daughters are one word, or one label that only spells a word.

spelled_word(_, _, [[Word]], Word) :-
    !.
spelled_word(Table, Grammar, [Label], Word) :-
    atom(Label),
    trie_lookup(Table, spells_a_word(Label), _),
    once(Grammar:rule(_, Label, [[Word]])).

%!  mother_cost(+Statistics, +Label, -Cost) is det.
%
%   A mother with many rules is likelier to lack one, but not in proportion.

mother_cost(Table, Label, Cost) :-
    (   trie_lookup(Table, total(mother), _-Kinds)
    ->  true
    ;   Kinds = 1
    ),
    smoothed(Table, Label, mother, 1 / Kinds, Share),
    with_orphans(Table, mother, Label, 0.5 * Share + 0.5 / Kinds, Probability),
    nats_cost(-log(Probability), Cost).

unigram(Table, Symbol, Probability) :-
    uniform(Table, anywhere, Uniform),
    smoothed(Table, Symbol, anywhere, Uniform, Probability).

% Features are often spelled into labels, as in NP_PL -> DET N_PL. Then the
% stems of a mother and a daughter go together, and so do their endings.
by_name(Table, Mother, Symbol, Unigram, Probability) :-
    (   trie_lookup(Table, name(Mother), MotherStem-MotherEnding),
        trie_lookup(Table, name(Symbol), Stem-Ending)
    ->  uniform(Table, endings, Uniform),
        smoothed(Table, Ending, endings, Uniform, Usual),
        smoothed(Table, Ending, ending(MotherEnding), Usual, ByEnding),
        smoothed(Table, Stem, stem(MotherStem), Unigram / max(Usual, Unigram), ByStem),
        Probability is ByEnding * ByStem
    ;   Probability = Unigram
    ).

symbol_cost(Table, Contexts, Symbol, Fallback, Cost) :-
    interpolated(Contexts, Table, Symbol, Fallback, Seen),
    with_orphans(Table, daughter, Symbol, Seen, Probability),
    nats_cost(-log(Probability), Cost).

interpolated([Context], Table, Symbol, Unigram, Probability) :-
    smoothed(Table, Symbol, Context, Unigram, Probability).
interpolated([Both, First, Second], Table, Symbol, Unigram, Probability) :-
    smoothed(Table, Symbol, First, Unigram, ByFirst),
    smoothed(Table, Symbol, Second, Unigram, BySecond),
    smoothed(Table, Symbol, Both, (ByFirst + BySecond) / 2, Probability).

%!  word_cost(+Statistics, +Word, -Cost) is det.

word_cost(Table, Word, Cost) :-
    spelling_cost(Table, 2, [Word], Cost).

spelling_cost(Table, Symbol, Label, Cost) :-
    (   ( Symbol == 2 ; Symbol == 3 )
    ->  uniform(Table, words, Uniform),
        (   Label = [Word]
        ->  smoothed(Table, Word, words, Uniform, Probability)
        ;   Probability = Uniform
        ),
        nats_cost(-log(Probability), Cost)
    ;   Cost = 0
    ).

uniform(Table, Context, Probability) :-
    (   trie_lookup(Table, total(Context), _-Kinds)
    ->  Probability is 1 / (Kinds + 2)
    ;   Probability = 0.5
    ).

smoothed(Table, Outcome, Context, Fallback, Probability) :-
    (   trie_lookup(Table, total(Context), Total-Kinds)
    ->  (   trie_lookup(Table, Context-Outcome, Count)
        ->  true
        ;   Count = 0
        ),
        Probability is (Count + Kinds * Fallback) / (Total + Kinds)
    ;   Probability is Fallback
    ).

with_orphans(Table, Role, Label, Seen, Probability) :-
    (   trie_lookup(Table, orphans(Role, Label), Count)
    ->  weight(orphan_share, Share),
        Probability is Seen + (1 - Seen) * Share / Count ** 1.5
    ;   Probability is Seen
    ).
