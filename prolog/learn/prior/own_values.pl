:- module(own_values,
          [ own_slots/2,
            without_own_values/3,
            with_word/3
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [member/2, nth1/4]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).

/** <module> Values that belong to one word, such as a lemma or a serial number

`N[NUM=sg, LEMMA=dog] -> 'dog'` shows what an entry for "wug" looks like, but its
lemma must not be copied. A *slot* is `Path-Filler`: Path lists argument numbers,
and Filler is `'$word'` for a value that spells the word, and unbound for another.
*/

%!  own_slots(+Entries:list(pair), -Slots:list(pair)) is det.
%
%   Slots hold the own values of Entries, which are `Category-Word` with one label.

own_slots(Entries, Slots) :-
    findall(Path-(Value-Word),
            ( member(Category-Word, Entries), compound(Category), leaf(Category, Path, Value) ),
            Pairs0),
    keysort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    findall(Path-Filler, ( member(Path-Values, Groups), filler(Values, Filler) ), Slots).

leaf(Term, Path, Value) :-
    (   compound(Term)
    ->  Path = [Index|Inner],
        arg(Index, Term, Argument),
        leaf(Argument, Inner, Value)
    ;   atomic(Term),
        Path-Value = []-Term
    ).

filler(Values, Filler) :-
    length(Values, Count),
    include(is_spelled, Values, Spelled),
    length(Spelled, SpelledCount),
    (   2 * SpelledCount > Count,
        % One value may begin like its words by chance, as in TENSE=pres for "presents".
        ( memberchk(Word-Word, Spelled) ; different(Spelled, Kinds), Kinds > 1 )
    ->  Filler = '$word'
    ;   different(Values, Kinds),
        Kinds > max(30, 0.9 * Count)
    ).

is_spelled(Value-Word) :-
    atom(Value),
    maplist(beginning, [Value, Word], [Same, Same]).

beginning(Atom, Beginning) :-
    downcase_atom(Atom, Lower),
    ( sub_atom(Lower, 0, 3, _, First) -> Beginning = First ; Beginning = Lower ).

different(Pairs, Count) :-
    pairs_keys(Pairs, Values),
    sort(Values, Set),
    length(Set, Count).

%!  without_own_values(+Slots, +Category, -Class) is det.

without_own_values(Slots, Category, Class) :-
    foldl(filled, Slots, Category, Class).

filled([]-Filler, Value, New) :-
    !,
    ( atomic(Value) -> New = Filler ; New = Value ).
filled([Index|Path]-Filler, Term0, Term) :-
    (   compound(Term0),
        compound_name_arguments(Term0, Name, Arguments0),
        nth1(Index, Arguments0, Argument0, Others)
    ->  filled(Path-Filler, Argument0, Argument),
        nth1(Index, Arguments, Argument, Others),
        compound_name_arguments(Term, Name, Arguments)
    ;   Term = Term0
    ).

%!  with_word(+Word, +Class, -Category) is det.

with_word(Word, Class, Category) :-
    (   Class == '$word'
    ->  Category = Word
    ;   compound(Class)
    ->  compound_name_arguments(Class, Name, Arguments0),
        maplist(with_word(Word), Arguments0, Arguments),
        compound_name_arguments(Category, Name, Arguments)
    ;   Category = Class
    ).
