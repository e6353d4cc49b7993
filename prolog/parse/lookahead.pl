:- module(lookahead,
          [ lookahead/2,
            labels_before/4,
            labels_after/3
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2, nextto/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, transpose_pairs/2]).
:- use_module(categories, [category_label/2]).
:- use_module(parser_tables).
:- use_module(transitions, [advance/4]).

/** <module> Which phrases can end, and which can begin, at a position

The chart is filled from the right, so what begins at a position is known before
anything ends there. A phrase of a whole parse is the last phrase, at some
depth, of the sentence or of a daughter whose next sister begins where it ends.
Empty phrases begin everywhere, so they need no special case.

Of what lies to the left only the word is known. A phrase is the first, at some
depth, of the sentence or of a daughter whose earlier sister can end in that
word. An empty phrase could stand between them, so this needs a grammar with none.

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
    ;   remembered(Parser, sisters, index_sisters(Parser, Later), Later),
        parser_roots(Parser, Roots),
        findall(Id, member(state(Id, _, _, _), Roots), Ids),
        remembered(Parser, always(Ids), added_corners(Parser, Always), Always),
        ( Ids = [_], has_no_empty_rule(Parser) -> Left = words ; Left = any ),
        Lookahead = lookahead(Parser, Always, Left, Later)
    ).

added_corners(Parser, Labels) :-
    parser_added_rules(Parser, Added),
    findall(corners(Number), added_daughter(Parser, Added, Number), Keys),
    foldl(add_set(Parser), Keys, 0, Labels).

has_no_empty_rule(Parser) :-
    parser_roots(Parser, Roots),
    last(Roots, state(_, [], _, _)).

% The index does not know an added rule, so its daughters may end anywhere.
added_daughter(Parser, Added, Number) :-
    member(Rule, Added),
    parser_rule(Parser, Rule, _, Daughters),
    member(Daughter, Daughters),
    daughter_key(Parser, Daughter, Number),
    integer(Number).

%!  labels_before(+Lookahead, +Word, +Gots:list, -Labels) is det.
%
%   Labels may end before Word, where the chart has Gots. Word is `none` at the
%   end of the sentence.

labels_before(lookahead(Parser, Always, _, Later), Word, Gots, Labels) :-
    later_daughters(Gots, Later, Numbers),
    sort([Word|Numbers], Keys),
    variant_sha1(Keys, Hash),
    remembered(Parser, before_all(Hash), foldl(add_set(Parser), Keys, 0, Set), Set),
    ( Always == 0 -> Labels = Set ; Labels is Set \/ Always ).

later_daughters([], _, []).
later_daughters([got(_, _, _, edge(_, Label, _, _, _))|Gots], Later, Numbers) :-
    ( getbit(Later, Label) =:= 1 -> Numbers = [Label|More] ; Numbers = More ),
    later_daughters(Gots, Later, More).

%!  labels_after(+Lookahead, +Word, -Labels) is det.
%
%   Labels, or `any`, may begin after Word, which is `none` at the start.

labels_after(Lookahead, Word, Labels) :-
    (   Lookahead = lookahead(Parser, _, words, _)
    ->  remembered(Parser, after_all(Word), word_followers(Parser, Word, Labels), Labels)
    ;   Labels = any
    ).

word_followers(Parser, Word, Labels) :-
    findall(after(Number),
            (   Word = [_],
                advance(Parser, root, Word, state(_, Finished, _, _)),
                member(finished(_, Number, _, _), Finished)
            ),
            Keys),
    foldl(add_set(Parser), [after(Word)|Keys], 0, Labels).

add_set(parser(_, Table, _, _), Key, Set0, Set) :-
    (   trie_lookup(Table, labels(Key), More)
    ->  Set is Set0 \/ More
    ;   Set = Set0
    ).

index_sisters(Parser, Later) :-
    Parser = parser(Grammar, Table, Width, _),
    findall(Rule, phrasal_rule(Parser, Rule), Found),
    sort(Found, Rules),
    findall(Start, ( Grammar:start(Category), daughter_key(Parser, Category, Start) ), Starts),
    findall(Pair, sisters(Starts, Rules, Pair), All),
    sort(All, Sisters),
    findall(Mother-Last, ( member(Mother-Keys, Rules), last(Keys, Last) ), Lasts),
    corners(Width, Lasts, Right),
    forall(arg(Number, Right, Set), remember(Table, labels(corners(Number)), Set)),
    transpose_pairs(Sisters, Backwards),
    unions(Backwards, Right, Before),
    forall(member(Next-Set, Before), remember(Table, labels(Next), Set)),
    foldl(add_label, Before, 0, Later),
    (   has_no_empty_rule(Parser)
    ->  index_followers(Table, Width, Rules, Sisters, Lasts)
    ;   true
    ).

add_label(Key-_, Set0, Set) :-
    ( integer(Key) -> Set is Set0 \/ 1 << Key ; Set = Set0 ).

index_followers(Table, Width, Rules, Sisters, Lasts) :-
    findall(Mother-First, member(Mother-[First|_], Rules), Firsts),
    corners(Width, Firsts, Left),
    unions(Sisters, Left, Direct),
    partition(numbered, Direct, OfLabels, OfWords),
    length(Zeros, Width),
    maplist(=(0), Zeros),
    Followers =.. [sets|Zeros],
    maplist(set_at(Followers), OfLabels),
    transpose_pairs(Lasts, Mothers),
    close_sets(Mothers, Followers),
    forall(arg(Number, Followers, Set), remember(Table, labels(after(Number)), Set)),
    exclude(numbered, Mothers, WordMothers),
    unions(WordMothers, Followers, Inherited),
    append(OfWords, Inherited, Parts),
    keysort(Parts, Sorted),
    group_pairs_by_key(Sorted, ByWord),
    forall(( member(Word-Sets, ByWord), foldl(union, Sets, 0, Set) ),
           remember(Table, labels(after(Word)), Set)).

numbered(Key-_) :-
    integer(Key).

set_at(Sets, Number-Set) :-
    setarg(Number, Sets, Set).

union(Set1, Set2, Set) :-
    Set is Set1 \/ Set2.

phrasal_rule(Parser, Mother-Keys) :-
    parser_grammar(Parser, Grammar),
    Grammar:rule(_, Category, Daughters),
    Daughters \= [[_]],
    maplist(daughter_key(Parser), [Category|Daughters], [Mother|Keys]).

sisters(Starts, _, Pair) :-
    member(Start, Starts),
    ( Pair = none-Start ; Pair = Start-none ).
sisters(_, Rules, Earlier-Next) :-
    member(_-Keys, Rules),
    nextto(Earlier, Next, Keys).

daughter_key(Parser, Daughter, Key) :-
    category_label(Daughter, Label),
    (   Label = [_]
    ->  Key = Label
    ;   label_number(Parser, Label, Key)
    ).

% For each key of the sorted Pairs, the union of the Sets of its labels.
unions(Pairs, Sets, Unions) :-
    include(to_label, Pairs, Labelled),
    group_pairs_by_key(Labelled, Groups),
    maplist(group_union(Sets), Groups, Unions).

to_label(_-Key) :-
    integer(Key).

group_union(Sets, Key-Numbers, Key-Set) :-
    union_of(Numbers, Sets, 0, Set).

union_of([], _, Set, Set).
union_of([Number|Numbers], Sets, Set0, Set) :-
    arg(Number, Sets, More),
    Set1 is Set0 \/ More,
    union_of(Numbers, Sets, Set1, Set).

% A label's corners are itself and those of its daughters at that end.
corners(Width, Ends, Corners) :-
    findall(Set, ( between(1, Width, Number), Set is 1 << Number ), Sets),
    Corners =.. [sets|Sets],
    close_sets(Ends, Corners).

% Each `Label-Source` in Links puts the source's set into the label's.
close_sets(Links, Sets) :-
    include(numbered, Links, FromLabels),
    include(to_label, FromLabels, Unsorted),
    sort(Unsorted, Pairs),
    group_pairs_by_key(Pairs, Groups),
    dict_pairs(Sources, sources, Groups),
    functor(Sets, _, Width),
    functor(Seen, seen, Width),
    pairs_keys(Groups, Labels),
    foldl(sources_first(Sources, Seen), Labels, Order, []),
    widen(Order, Sets).

% In this order only a cycle takes more than one pass.
sources_first(Sources, Seen, Label, Order, Later) :-
    arg(Label, Seen, Mark),
    (   var(Mark),
        get_dict(Label, Sources, Own)
    ->  Mark = seen,
        foldl(sources_first(Sources, Seen), Own, Order, [Label-Own|Later])
    ;   Order = Later
    ).

widen(Order, Sets) :-
    include(widened(Sets), Order, Changed),
    (   Changed == []
    ->  true
    ;   widen(Order, Sets)
    ).

widened(Sets, Label-Sources) :-
    arg(Label, Sets, Before),
    union_of(Sources, Sets, Before, After),
    After =\= Before,
    setarg(Label, Sets, After).
