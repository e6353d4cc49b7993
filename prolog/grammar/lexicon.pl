:- module(grammar_lexicon,
          [ shaped_entries/8,
            entry_key/3,
            plain_word/1,
            expanded_entries/3
          ]).
:- use_module(library(lists), [append/3]).

/** <module> Entries that share their category

A large lexicon gives few categories to many words. Its reader therefore reads
each category once, and returns these in place of rules/3 statements:

  - shape(Key, Line, Category), before the first entry that has it
  - entry(Key, Line, From, To, Word), in a .pcfg with `Key-Probability` for its Key
*/

:- set_prolog_flag(optimise, true).

:- meta_predicate shaped_entries(+, +, 2, +, +, +, -, ?).

run_length(200).

%!  shaped_entries(+Shapes, +Written, :Read, +Words, +Line, +Span, -Statements, ?Tail) is semidet.
%
%   Statements give the category Written to each of Words, which may be
%   `Word-Probability`. Shapes is a trie of those met so far, and
%   `call(Read, Written, Category)` reads a new one.

shaped_entries(Shapes, Written, Read, Words, Line, From-To, Statements, Tail) :-
    (   trie_lookup(Shapes, shape(Written), Key)
    ->  Statements = Entries
    ;   call(Read, Written, Category),
        trie_property(Shapes, value_count(Key)),
        trie_insert(Shapes, shape(Written), Key),
        Statements = [shape(Key, Line, Category)|Entries]
    ),
    entries(Words, Key, Line, From, To, Entries, Tail).

entries([], _, _, _, _, Tail, Tail).
entries([Given|Words], Key, Line, From, To, [entry(Own, Line, From, To, Word)|Entries], Tail) :-
    ( Given = Word-Probability -> Own = Key-Probability ; Word = Given, Own = Key ),
    entries(Words, Key, Line, From, To, Entries, Tail).

%!  entry_key(+Own, -Key, -Probability) is det.

entry_key(Own, Key, Probability) :-
    ( Own = Key-Probability -> true ; Key = Own, Probability = none ).

%!  plain_word(+Text) is semidet.
%
%   Text is one word as it stands, in any notation.

plain_word(Text) :-
    split_string(Text, " \t\n\r\u00A0\\\uFFFD", "", [Word]),
    Word \== "".

%!  expanded_entries(+Most, +Statements0, -Statements) is det.
%
%   The first Most entries, or `all`, become rules/3 statements. Any others
%   are gathered in runs, each a statement entries(Entries).

expanded_entries(Most, Statements0, Statements) :-
    setup_call_cleanup(trie_new(Shapes),
                       expand(Statements0, Most, Shapes, Statements),
                       trie_destroy(Shapes)).

expand([], _, _, []).
expand([Statement|Later], Most, Shapes, Statements) :-
    (   Statement = shape(Key, _, _)
    ->  trie_insert(Shapes, Key, Statement),
        expand(Later, Most, Shapes, Statements)
    ;   Statement \= entry(_, _, _, _, _)
    ->  Statements = [Statement|More],
        expand(Later, Most, Shapes, More)
    ;   Most == 0
    ->  findall(Shape, trie_gen(Shapes, _, Shape), Found),
        sort(Found, Earlier),
        append(Earlier, Runs, Statements),
        runs([Statement|Later], Runs)
    ;   Statement = entry(Own, Line, From, To, Text),
        entry_key(Own, Key, Probability),
        trie_lookup(Shapes, Key, shape(_, _, Mother)),
        atom_string(Word, Text),
        Statements = [rules(Line, From-To, [production(Mother, [[Word]], Probability)])|More],
        ( Most == all -> Fewer = all ; Fewer is Most - 1 ),
        expand(Later, Fewer, Shapes, More)
    ).

runs([], []).
runs([Statement|Later0], Statements) :-
    (   Statement = entry(_, _, _, _, _)
    ->  run_length(Length),
        run([Statement|Later0], Length, Entries, Later, Statements, [entries(Entries)|More])
    ;   Statements = [Statement|More],
        Later = Later0
    ),
    runs(Later, More).

% A shape stands for no rule, so it may go before the run that it is in.
run(Statements, Room, Entries, Later, Shapes, Tail) :-
    (   Room > 0,
        Statements = [Entry|Rest],
        Entry = entry(_, _, _, _, _)
    ->  Entries = [Entry|More],
        Less is Room - 1,
        run(Rest, Less, More, Later, Shapes, Tail)
    ;   Statements = [Shape|Rest],
        Shape = shape(_, _, _)
    ->  Shapes = [Shape|Others],
        run(Rest, Room, Entries, Later, Others, Tail)
    ;   Entries = [],
        Later = Statements,
        Shapes = Tail
    ).
