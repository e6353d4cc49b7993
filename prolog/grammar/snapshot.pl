:- module(grammar_snapshot,
          [ write_snapshot/2,
            read_snapshot/2,
            read_snapshot/3
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(lexicon, [entry_key/3]).
:- use_module(store, [grammar_fact/1, new_grammar/1]).

/** <module> A loaded grammar's facts, to and from a file

The format is this SWI-Prolog's own and is not checked on reading, so
python/gramend/cache.py keeps it under a checksum and the version.

A very large lexicon stays packed (see build.pl), and reading unpacks only the
entries that are wanted.
*/

:- set_prolog_flag(optimise, true).

%!  write_snapshot(+Grammar, +File) is det.

write_snapshot(Grammar, File) :-
    setup_call_cleanup(open(File, write, Out, [type(binary)]),
                       forall(grammar_fact(Fact),
                              ( findall(Fact, Grammar:Fact, Facts), fast_write(Out, Facts) )),
                       close(Out)).

%!  read_snapshot(+File, -Grammar) is det.
%!  read_snapshot(+File, +Words, -Grammar) is det.
%
%   Grammar has every rule that a sentence of Words could use, or `all` rules.
%   Only facts of the kinds that a grammar has are taken, never a clause.

read_snapshot(File, Grammar) :-
    read_snapshot(File, all, Grammar).

read_snapshot(File, Words, G) :-
    new_grammar(G),
    setup_call_cleanup(open(File, read, In, [type(binary)]),
                       findall(Facts, ( grammar_fact(Fact), read_facts(In, G, Fact, Facts) ), Held),
                       close(In)),
    setup_call_cleanup(wanted(Words, Wanted),
                       (   findall(First, ( Words \== [], G:packed_entries(First, _, _) ), Runs),
                           foldl(unpack_run(G, Wanted), Runs, Held, Last),
                           maplist(assert_before(G, inf), Last, _)
                       ),
                       ( Wanted == all -> true ; trie_destroy(Wanted) )),
    (   Words == all
    ->  retractall(G:packed_entries(_, _, _))
    ;   true
    ).

% Rules are held back, to be put in file order among the packed ones.
read_facts(In, G, Fact, Facts) :-
    fast_read(In, Facts),
    (   G:packed_entries(_, _, _),
        fact_position(Fact, _)
    ->  forall(member(Read, Facts), subsumes_term(Fact, Read))
    ;   forall(member(Fact, Facts), assertz(G:Fact)),
        fail
    ).

fact_position(rule(Id, _, _), Id - 1).
fact_position(rule_with_output(Id, _, _), Id - 1).
fact_position(rule_origin(_, Position, _), Position).
fact_position(production(Position, _, _, _, _), Position).

assert_before(G, Limit, Facts, Later) :-
    (   Facts = [Fact|Rest],
        fact_position(Fact, Position),
        Position < Limit
    ->  assertz(G:Fact),
        assert_before(G, Limit, Rest, Later)
    ;   Later = Facts
    ).

wanted(all, all) :-
    !.
wanted(Words, Wanted) :-
    trie_new(Wanted),
    forall(member(Word, Words), ( atom_string(Word, Text), trie_update(Wanted, Text, true) )).

unpack_run(G, Wanted, First, Held0, Held) :-
    maplist(assert_before(G, First), Held0, Held),
    \+ \+ ( G:packed_entries(First, Joined, Bytes),
            split_string(Joined, "\n", "", Words),
            wanted_words(Words, 0, Wanted, Found),
            (   Found == []
            ->  true
            ;   fast_term_serialized(Fields, Bytes),
                maplist(unpack(G, First, Fields), Found)
            )
          ).

wanted_words([], _, _, []).
wanted_words([Word|Words], Index, Wanted, Found) :-
    (   Wanted == all
    ->  Found = [Index-Word|More]
    ;   trie_lookup(Wanted, Word, _)
    ->  Found = [Index-Word|More]
    ;   Found = More
    ),
    Next is Index + 1,
    wanted_words(Words, Next, Wanted, More).

unpack(G, First, Fields, Index-Text) :-
    Position is First + Index,
    entry_fields(Fields, Index, Earlier, Own, Line, Span),
    entry_key(Own, Key, Probability),
    (   Earlier == 0
    ->  Id is Position + 1,
        atom_string(Word, Text),
        assert_entry(G, Id, Key, Word),
        assertz(G:rule_origin(Id, Position, Line))
    ;   Id = Earlier
    ),
    assertz(G:production(Position, Id, Line, Span, Probability)).

entry_fields(Fields, Index, Earlier, Key, Line, From-To) :-
    A is 5 * Index + 1, B is A + 1, C is A + 2, D is A + 3, E is A + 4,
    arg(A, Fields, Earlier),
    arg(B, Fields, Key),
    arg(C, Fields, Line),
    arg(D, Fields, From),
    arg(E, Fields, Length),
    To is From + Length.

assert_entry(G, Id, Key, Word) :-
    G:entry_shape(Key, _, Full, Core),
    !,
    assertz(G:rule(Id, Core, [[Word]])),
    (   G:projection(_, _)
    ->  assertz(G:rule_with_output(Id, Full, [[Word]]))
    ;   true
    ).
