:- module(generation, [generate/4]).
:- use_module(library(apply), [convlist/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(automaton, [grammar_parser/2, parser_grammar/2, parser_rule/4]).
:- use_module(language).
:- use_module(yields).

/** <module> Random sentences

A sentence is grown top-down by unification, so the grammar accepts it. Each
attempt draws a length to stay within and has a number of steps to spend; one
that runs out is dropped, which ends any recursion and any dead end.
*/

:- set_prolog_flag(optimise, true).

% So many attempts in a row with nothing new suggest that there is little more.
patience(300).

% Without max_words, how far a sentence may outgrow the shortest.
usual_room(15).

%!  generate(+Grammar, +Count, +Options, -Sentences:list) is det.
%
%   Sentences are Count different ones, or fewer if there seem to be no more.
%   Options are seed(+Integer) and max_words(+Integer).

generate(Grammar, Count, Options, Sentences) :-
    option(seed(Seed), Options, 0),
    option(max_words(MaxWords), Options, any),
    grammar_parser(Grammar, Parser),
    new_dice(Seed, Dice),
    trie_new(Seen),
    sample(Count, 0, job(Parser, Dice, MaxWords, Seen), Sentences).

sample(0, _, _, []) :-
    !.
sample(Count, Misses, Job, Sentences) :-
    Job = job(Parser, _, MaxWords, Seen),
    (   patience(Misses)
    ->  parser_grammar(Parser, Grammar),
        unseen_sentences(Grammar, MaxWords, Seen, Count, Sentences)
    ;   findall(Found, attempt(Job, Misses, Found), [Words]),
        trie_insert(Seen, Words)
    ->  Sentences = [Words|More],
        Left is Count - 1,
        sample(Left, 0, Job, More)
    ;   Again is Misses + 1,
        sample(Count, Again, Job, Sentences)
    ).

% Chance can miss the rare sentences of a small language.
unseen_sentences(Grammar, MaxWords, Seen, Count, Sentences) :-
    (   language(Grammar, MaxWords, All)
    ->  findall(Words, limit(Count, ( member(Words, All), trie_insert(Seen, Words) )), Sentences)
    ;   Sentences = []
    ).

% Misses buy longer sentences and more steps.
attempt(job(Parser, Dice, MaxWords, _), Misses, Words) :-
    parser_grammar(Parser, Grammar),
    once(Grammar:start(Start)),
    fewest_words(Parser, [Start], Fewest),
    (   MaxWords == any
    ->  usual_room(Usual),
        Most is Usual + Misses // 4
    ;   Most is MaxWords - Fewest,
        Most >= 0
    ),
    roll(Dice, Chance),
    Room is Fewest + floor(Chance * (Most + 1)),
    Steps is 100 + 10 * Room + 2 * Misses,
    catch(grow(Start, growth(Parser, Dice, steps(Steps)), Room, Words), out_of_steps, fail),
    !.

grow([Word], _, _, [Word]) :-
    !.
grow(Category, Growth, Room, Words) :-
    Growth = growth(Parser, Dice, Steps),
    take_step(Steps),
    weighted_rules(Parser, Category, Room, Candidates),
    shuffle(Dice, Candidates, Rules),
    member(Rule, Rules),
    parser_rule(Parser, Rule, Category, Daughters),
    pairs_keys_values(Parts, Daughters, Phrases),
    maplist(weighted(1), Parts, Weighted),
    shuffle(Dice, Weighted, Shuffled),
    grow_daughters(Shuffled, Growth, Room),
    append(Phrases, Words).

% Daughters grow in random order, or the first would always take most room.
grow_daughters([], _, _).
grow_daughters([Daughter-Words|Parts], Growth, Room) :-
    arg(1, Growth, Parser),
    acyclic_term([Daughter|Parts]),
    pairs_keys(Parts, Others),
    fewest_words(Parser, Others, Reserved),
    Own is Room - Reserved,
    fewest_words(Parser, [Daughter], Fewest),
    Fewest =< Own,
    limit(2, grow(Daughter, Growth, Own, Words)),
    length(Words, Length),
    Left is Room - Length,
    grow_daughters(Parts, Growth, Left).

weighted(Weight, Element, Weight-Element).

take_step(Steps) :-
    Steps = steps(Left),
    (   succ(Fewer, Left)
    ->  nb_setarg(1, Steps, Fewer)
    ;   throw(out_of_steps)
    ).

% Entries together weigh as much as the other rules, or a lexicon would drown them.
weighted_rules(Parser, Category, Room, Weighted) :-
    parser_grammar(Parser, Grammar),
    findall(Rule, fitting_rule(Parser, Category, Room, Rule), Rules),
    (   Grammar:notation(pcfg)
    ->  convlist(probable(Grammar), Rules, Weighted)
    ;   partition(is_entry(Grammar), Rules, Entries, Others),
        maplist(share_weight, [Entries, Others], Classes),
        append(Classes, Weighted)
    ).

fitting_rule(Parser, Category, Room, Rule) :-
    parser_grammar(Parser, Grammar),
    Grammar:rule(Rule, Category, _),
    rule_fewest_words(Parser, Rule, Needed),
    Needed =< Room.

probable(Grammar, Rule, Probability-Rule) :-
    once(Grammar:production(_, Rule, _, _, Probability)),
    Probability > 0.

is_entry(Grammar, Rule) :-
    Grammar:rule(Rule, _, [[_]]).

share_weight(Rules, Weighted) :-
    length(Rules, Count),
    Weight is 1.0 / max(Count, 1),
    maplist(weighted(Weight), Rules, Weighted).

% Each element waits an exponential time, so it is first in proportion to its weight.
shuffle(Dice, Weighted, Elements) :-
    maplist(waiting_time(Dice), Weighted, Timed),
    keysort(Timed, Sorted),
    pairs_values(Sorted, Elements).

waiting_time(Dice, Weight-Element, Time-Element) :-
    roll(Dice, Chance),
    Time is -log(Chance) / Weight.

% Lehmer's generator: Prolog's own gives other numbers in other builds.
new_dice(Seed, dice(State)) :-
    State is 1 + (Seed + 1) ^ 3 * 2654435761 mod 2147483646.

roll(Dice, Chance) :-
    Dice = dice(Before),
    After is Before * 48271 mod 2147483647,
    nb_setarg(1, Dice, After),
    Chance is After / 2147483647.0.
