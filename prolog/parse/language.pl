:- module(language, [language/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(automaton, [grammar_parser/2, parser_grammar/2]).
:- use_module(yields).

/** <module> Every sentence of a grammar

Rules are expanded top-down under tabling, which ends on left recursion and
cycles, and finds each phrase once however many trees it has.
*/

:- table phrase_words/5.

% A language that passes any of these counts as too large to list.
most_inferences(20_000_000).
longest_phrase(500).
largest_term(2000).

%!  language(+Grammar, +MaxWords, -Sentences:list) is semidet.
%
%   Sentences are all those of at most MaxWords words, or of `any` length,
%   shortest first. Fails if they are too many to list.

language(Grammar, MaxWords, Sentences) :-
    grammar_parser(Grammar, Parser),
    once(Grammar:start(Start)),
    most_inferences(Limit),
    call_cleanup(
        catch(call_with_inference_limit(
                  findall(Words, phrase_words(Parser, MaxWords, Start, _, Words), Found),
                  Limit, Outcome),
              Error,
              too_large(Error)),
        abolish_module_tables(language)),
    Outcome \== inference_limit_exceeded,
    sort(Found, Distinct),
    map_list_to_pairs(length, Distinct, Measured),
    keysort(Measured, Sorted),
    pairs_values(Sorted, Sentences).

too_large(Error) :-
    Error \== endless_language,
    Error \= error(resource_error(_), _),
    throw(Error).

phrase_words(Parser, Room, Category, Length, Words) :-
    parser_grammar(Parser, Grammar),
    Grammar:rule(_, Category, Daughters),
    daughters_words(Daughters, Parser, Room, Length, Words),
    must_be_small(Category),
    longest_phrase(Longest),
    (   Length > Longest
    ->  throw(endless_language)
    ;   true
    ).

daughters_words([], _, _, 0, []).
daughters_words([Daughter|Daughters], Parser, Room, Length, Words) :-
    must_be_small([Daughter|Daughters]),
    fewest_words(Parser, Daughters, Reserved),
    room_after(Room, Reserved, Own),
    daughter_words(Daughter, Parser, Own, First, Front),
    room_after(Room, First, Left),
    daughters_words(Daughters, Parser, Left, Rest, Back),
    Length is First + Rest,
    append(Front, Back, Words).

daughter_words(Daughter, Parser, Room, Length, Words) :-
    (   Daughter = [_]
    ->  room_after(Room, 1, _),
        Length = 1,
        Words = Daughter
    ;   phrase_words(Parser, Room, Daughter, Length, Words)
    ).

room_after(Room0, Taken, Room) :-
    (   Room0 == any
    ->  Room = any
    ;   Room is Room0 - Taken,
        Room >= 0
    ).

must_be_small(Term) :-
    largest_term(Largest),
    (   acyclic_term(Term),
        term_size(Term, Size),
        Size =< Largest
    ->  true
    ;   throw(endless_language)
    ).
