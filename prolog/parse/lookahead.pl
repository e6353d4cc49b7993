:- module(lookahead,
          [ lookahead/2,
            labels_before/4
          ]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [last/2, member/2, nextto/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).
:- use_module(categories, [category_label/2]).
:- use_module(parser_tables).

/** <module> Which phrases can end at a position

The chart is filled from the right, so what begins at a position is known before
anything ends there. A phrase of a whole parse is the last phrase, at some
depth, of the sentence or of a daughter whose next sister begins where it ends.
Empty phrases begin everywhere, so they need no special case.

A set of labels is an integer, with a bit for each label's number.
*/

:- set_prolog_flag(optimise, true).

% The sets take room with the square of the number of labels.
most_labels(20000).

%!  lookahead(+Parser, -Lookahead) is det.
%
%   Lookahead is `none` for a grammar with too many labels.

lookahead(Parser, Lookahead) :-
    parser_width(Parser, Width),
    most_labels(Most),
    (   Width > Most
    ->  Lookahead = none
    ;   remembered(Parser, sisters, index_sisters(Parser), true),
        parser_added_rules(Parser, Added),
        findall(corners(Number), added_daughter(Parser, Added, Number), Keys),
        foldl(add_set(Parser), Keys, 0, Always),
        Lookahead = lookahead(Parser, Always)
    ).

% The index does not know an added rule, so its daughters may end anywhere.
added_daughter(Parser, Added, Number) :-
    member(Rule, Added),
    parser_rule(Parser, Rule, _, Daughters),
    member(Daughter, Daughters),
    daughter_key(Parser, Daughter, Number),
    integer(Number).

%!  labels_before(+Lookahead, +Word, +Numbers:list, -Labels) is det.
%
%   Labels may end before Word, where edges with the label Numbers begin. Word
%   is `none` at the end of the sentence.

labels_before(lookahead(Parser, Always), Word, Numbers, Labels) :-
    sort([Word|Numbers], Keys),
    variant_sha1(Keys, Hash),
    remembered(Parser, before_all(Hash), foldl(add_set(Parser), Keys, 0, Set), Set),
    Labels is Set \/ Always.

add_set(parser(_, Table, _, _), Key, Set0, Set) :-
    (   trie_lookup(Table, labels(Key), More)
    ->  Set is Set0 \/ More
    ;   Set = Set0
    ).

index_sisters(Parser) :-
    Parser = parser(_, Table, _, _),
    right_corners(Parser, Corners),
    forall(arg(Number, Corners, Set), remember(Table, labels(corners(Number)), Set)),
    findall(Next-Number, sisters(Parser, Number, Next), Pairs0),
    sort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    forall(member(Next-Numbers, Groups),
           ( union_of(Numbers, Corners, 0, Set), remember(Table, labels(Next), Set) )).

sisters(Parser, Number, Next) :-
    parser_grammar(Parser, Grammar),
    (   Grammar:start(Daughter),
        Next = none
    ;   Grammar:rule(_, _, Daughters),
        nextto(Daughter, Sister, Daughters),
        daughter_key(Parser, Sister, Next)
    ),
    daughter_key(Parser, Daughter, Number),
    integer(Number).

daughter_key(Parser, Daughter, Key) :-
    category_label(Daughter, Label),
    (   Label = [_]
    ->  Key = Label
    ;   label_number(Parser, Label, Key)
    ).

union_of([], _, Set, Set).
union_of([Number|Numbers], Sets, Set0, Set) :-
    arg(Number, Sets, More),
    Set1 is Set0 \/ More,
    union_of(Numbers, Sets, Set1, Set).

% A label's right corners are itself and those of its last daughters.
right_corners(Parser, Corners) :-
    parser_width(Parser, Width),
    findall(Set, ( between(1, Width, Number), Set is 1 << Number ), Sets),
    Corners =.. [corners|Sets],
    findall(Mother-Last, last_daughter(Parser, Mother, Last), Pairs0),
    sort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    dict_pairs(Lasts, lasts, Groups),
    functor(Seen, seen, Width),
    pairs_keys(Groups, Mothers),
    foldl(daughters_first(Lasts, Seen), Mothers, Order, []),
    widen(Order, Corners).

last_daughter(Parser, Mother, Last) :-
    parser_grammar(Parser, Grammar),
    Grammar:rule(_, Category, Daughters),
    last(Daughters, Daughter),
    daughter_key(Parser, Daughter, Last),
    integer(Last),
    daughter_key(Parser, Category, Mother).

% In this order only a cycle takes more than one pass.
daughters_first(Lasts, Seen, Mother, Order, Later) :-
    arg(Mother, Seen, Mark),
    (   var(Mark),
        get_dict(Mother, Lasts, Daughters)
    ->  Mark = seen,
        foldl(daughters_first(Lasts, Seen), Daughters, Order, [Mother-Daughters|Later])
    ;   Order = Later
    ).

widen(Order, Corners) :-
    include(widened(Corners), Order, Changed),
    (   Changed == []
    ->  true
    ;   widen(Order, Corners)
    ).

widened(Corners, Mother-Daughters) :-
    arg(Mother, Corners, Before),
    union_of(Daughters, Corners, Before, After),
    After =\= Before,
    setarg(Mother, Corners, After).
