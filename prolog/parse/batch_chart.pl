:- module(batch_chart,
          [ batch_chart/4,
            batch_growth/4,
            grown_batch/3,
            batch_steps/2,
            batch_roots/2,
            growth_roots/3
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).
:- use_module(automaton, [advance/4, extend_parser/3, parser_roots/2]).
:- use_module(categories, [category/2]).
:- use_module(marks, [root_category/3, sentence_parts/4]).
:- use_module(parser_tables, [expected_words/3]).

/** <module> One chart for many sentences, to try rules on

The sentences are laid end to end, and each point between words is one bit of a
large integer. An edge is a category and a length, with the bits of all points
where it starts, and an item has those where it ends. So Combine is one `/\` for
the whole batch. Further rules grow a chart by what is new, with no second parse.
It recognises and keeps no trees; chart.pl is the plain version.

A level holds everything of one length:

    level(Items, Edges, Wants, Gots)

Items and Edges map an id to `Thing-Bits`. Wants and Gots list them again by the
label number or the word that an item expects and an edge has, each group as

    tree(Mask, Bits, Size, Content)

where Content is an id, or two trees whose masks (see steps.pl) and bits are united here.
*/

:- set_prolog_flag(optimise, true).

%!  batch_chart(+Parser, +Sentences:list, +Budget, -Batch) is det.
%
%   Parser is a grammar's own, with no added rules. A sentence of N words takes
%   N + 1 bits, and the first starts at bit 0. It may be marked (see marks.pl).
%
%   @throws chart_budget when Combine has been used Budget times.
%   @throws runaway_rule(Rule), see advance/4.

batch_chart(Parser, Sentences, Budget, batch(Parser, Layout, Levels, Steps)) :-
    Layout = layout(Starts, Everywhere, Barred),
    foldl(place_sentence, Sentences, Placed, 0, Points),
    findall((Length-Root)-Start,
            (member(placed(Start, Words, Root, _), Placed), length(Words, Length)),
            Firsts),
    point_sets(Firsts, Starts),
    findall(Length-Point,
            (   member(placed(Start, _, _, Spans), Placed),
                member(From-To, Spans),
                Length is To - From,
                Point is Start + From
            ),
            Bars),
    point_sets(Bars, Barred),
    findall(Word-Point,
            (member(placed(Start, Words, _, _), Placed), nth0(At, Words, Word), Point is Start + At),
            Tokens),
    point_sets(Tokens, Places),
    findall(Word-tree(-1, Bits, 1, [Word]), member(Word-Bits, Places), WordGots),
    foldl(longer, Starts, 1, Longest),
    findall(level(items{}, edges{}, wants{}, gots{}), between(0, Longest, _), [Zero, _|Rest]),
    dict_pairs(Words1, gots, WordGots),
    Old = [Zero, level(items{}, edges{}, wants{}, Words1)|Rest],
    parser_roots(Parser, [state(Id, Finished, _, _)]),
    Everywhere is (1 << Points) - 1,
    Job = job(Parser, spent(0, Budget), Barred),
    propose(WordGots, Job, 1, Proposed, []),
    grow(Job, Old, [[Id-(state(Id, Finished, [], false)-Everywhere)], Proposed], New),
    maplist(merged_level(Parser), Old, New, Levels),
    Job = job(_, spent(Steps, _), _).

place_sentence(Sentence, placed(Start, Words, Root, Barred), Start, Next) :-
    sentence_parts(Sentence, Words, Root, Barred),
    length(Words, Length),
    Next is Start + Length + 1.

set_bit(Point, Bits0, Bits) :-
    Bits is Bits0 \/ 1 << Point.

longer((Length-_)-_, Longest0, Longest) :-
    Longest is max(Length, Longest0).

point_sets(Pairs0, Sets) :-
    keysort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    findall(Key-Bits, (member(Key-Points, Groups), foldl(set_bit, Points, 0, Bits)), Sets).

union(Bits1, Bits2, Bits) :-
    Bits is Bits1 \/ Bits2.

%!  batch_growth(+Batch, +Rules:list(pair), +Budget, -Growth) is det.
%
%   Growth is what Rules add to the chart. Throws as batch_chart/4 does.

batch_growth(batch(Parser0, Layout, Old, _), Rules, Budget, growth(New, Steps)) :-
    Layout = layout(_, Everywhere, Barred),
    extend_parser(Parser0, Rules, Parser),
    (   parser_roots(Parser, [Root, _])
    ->  arg(1, Root, Id),
        Seeds = [[Id-(Root-Everywhere)]]
    ;   Seeds = []
    ),
    Job = job(Parser, spent(0, Budget), Barred),
    grow(Job, Old, Seeds, New),
    Job = job(_, spent(Steps, _), _).

%!  grown_batch(+Batch0, +Growth, -Batch) is det.

grown_batch(batch(Parser, Layout, Old, Steps0), growth(New, More),
            batch(Parser, Layout, Levels, Steps)) :-
    maplist(merged_level(Parser), Old, New, Levels),
    Steps is Steps0 + More.

%!  batch_steps(+Batch, -Steps) is det.

batch_steps(batch(_, _, _, Steps), Steps).

%!  batch_roots(+Batch, -Bits) is det.
%!  growth_roots(+Batch, +Growth, -Bits) is det.
%
%   Bits has the first point of each sentence with a parse, or with a new one.

batch_roots(Batch, Bits) :-
    arg(3, Batch, Levels),
    growth_roots(Batch, growth(Levels, _), Bits).

growth_roots(batch(Parser, layout(Starts, _, _), _, _), growth(Levels, _), Bits) :-
    findall(Whole,
            (   member((Length-Root)-Firsts, Starts),
                nth0(Length, Levels, level(_, Edges, _, _)),
                get_dict(Id, Edges, _-Own),
                Whole is Own /\ Firsts,
                Whole =\= 0,
                \+ \+ ( root_category(Parser, Root, Category), category(Id, Category) )
            ),
            Found),
    foldl(union, Found, 0, Bits).

% New has a level for each of Old, with only what is new. Seeds are items, by length.
grow(Job, Old, Seeds, New) :-
    grow(Old, Seeds, Job, 0, [], [], New).

% Done has Old-New for each shorter length, shortest first, and Back is its reverse.
grow([], _, _, _, _, _, []).
grow([Old|Olds], Seeds0, Job, Length, Done, Back, [New|News]) :-
    (   Seeds0 = [Seed|Seeds]
    ->  true
    ;   Seed = [],
        Seeds = []
    ),
    Nothing = level(items{}, edges{}, wants{}, gots{}),
    append(Done, [Old-Nothing], Lefts),
    splits(Lefts, [Old-Nothing|Back], Job, Length, Moves, Seed),
    Lefts = [Zero|_],
    waves(Moves, Job, Length, Zero, Old, items{}, edges{}, Items, Edges),
    indexed(Job, Items, Edges, New),
    append(Done, [Old-New], Done1),
    Next is Length + 1,
    grow(Olds, Seeds, Job, Next, Done1, [Old-New|Back], News).

% Each way to split a length between an item and an edge, of which one at least is new.
splits([], [], _, _) -->
    [].
splits([level(_, _, OldWants, _)-level(_, _, Wants, _)|Lefts],
       [level(_, _, _, OldGots)-level(_, _, _, Gots)|Rights], Job, Length) -->
    by_wants(Wants, OldGots, Job, Length),
    by_gots(OldWants, Gots, Job, Length),
    by_gots(Wants, Gots, Job, Length),
    { Shorter is Length - 1 },
    splits(Lefts, Rights, Job, Shorter).

% Unary rules and empty daughters keep the length, so a level is filled in waves.
waves([], _, _, _, _, Items, Edges, Items, Edges) :-
    !.
waves(Moves, Job, Length, OldZero-Zero0, Old, Items0, Edges0, Items, Edges) :-
    Old = level(OldItems, OldEdges, _, _),
    fresh(Moves, OldItems, Items0, FreshItems, Items1),
    arg(3, Job, Bars),
    ( memberchk(Length-Barred, Bars) -> true ; Barred = 0 ),
    finish(FreshItems, Length, Barred, Finished, []),
    fresh(Finished, OldEdges, Edges0, FreshEdges, Edges1),
    (   Length == 0
    ->  indexed(Job, Items1, Edges1, Zero)
    ;   Zero = Zero0
    ),
    OldZero = level(_, _, OldWants, OldEmpties),
    Zero = level(_, _, ZeroWants, Empties),
    edge_gots(FreshEdges, Keyed),
    grouped(gots, Keyed, Gots),
    (   OldEmpties = gots{},
        Empties = gots{}
    ->  Wants = wants{}
    ;   item_wants(FreshItems, Job, Wanted),
        grouped(wants, Wanted, Wants)
    ),
    phrase(( propose(Keyed, Job, Length),
             by_gots(OldWants, Gots, Job, Length),
             by_gots(ZeroWants, Gots, Job, Length),
             by_gots(Wants, OldEmpties, Job, 0),
             by_gots(Wants, Empties, Job, 0)
           ),
           More),
    waves(More, Job, Length, OldZero-Zero, Old, Items1, Edges1, Items, Edges).

% Fresh is Pairs without the bits that Old or Known0 has, and Known has them too.
fresh(Pairs0, Old, Known0, Fresh, Known) :-
    keysort(Pairs0, Pairs),
    fresh_pairs(Pairs, Old, Known0, Fresh, Updates),
    put_dict(Updates, Known0, Known).

fresh_pairs([], _, _, [], []).
fresh_pairs([Id-(Thing-Bits0)|Pairs0], Old, Known, Fresh, Updates) :-
    same_id(Pairs0, Id, Bits0, Bits1, Pairs),
    (   get_dict(Id, Old, _-Had)
    ->  Bits2 is Bits1 xor (Bits1 /\ Had)
    ;   Bits2 = Bits1
    ),
    (   get_dict(Id, Known, _-Has)
    ->  All is Bits2 \/ Has,
        Bits is All xor Has
    ;   All = Bits2,
        Bits = Bits2
    ),
    (   Bits == 0
    ->  fresh_pairs(Pairs, Old, Known, Fresh, Updates)
    ;   Fresh = [Id-(Thing-Bits)|Fresh1],
        Updates = [Id-(Thing-All)|Updates1],
        fresh_pairs(Pairs, Old, Known, Fresh1, Updates1)
    ).

same_id(Pairs0, Id, Bits0, Bits, Pairs) :-
    (   Pairs0 = [Id-(_-More)|Pairs1]
    ->  Bits1 is Bits0 \/ More,
        same_id(Pairs1, Id, Bits1, Bits, Pairs)
    ;   Bits = Bits0,
        Pairs = Pairs0
    ).

finish([], _, _) -->
    [].
finish([_-(state(_, Finished, _, _)-Ends)|Items], Length, Barred) -->
    (   { Finished == [] }
    ->  []
    ;   { Barred == 0 -> Starts is Ends >> Length ; Starts is Ends >> Length /\ \Barred },
        finished_edges(Finished, Starts)
    ),
    finish(Items, Length, Barred).

finished_edges([], _) -->
    [].
finished_edges([finished(_, Label, Id, Fit)|Finished], Starts) -->
    [Id-(edge(Label, Fit)-Starts)],
    finished_edges(Finished, Starts).

% Propose, for the grammar's own rules. Those of added rules are items of length 0.
propose([], _, _) -->
    [].
propose([_-tree(_, Starts, _, Category)|Gots], Job, Length) -->
    moved(Job, root, Category, Starts, Length),
    propose(Gots, Job, Length).

% The two joins differ in which side they go through: the new one is the smaller.
by_wants(Wants, Gots, Job, Length) -->
    { dict_pairs(Wants, _, Pairs) },
    want_groups(Pairs, Gots, Job, Length).

want_groups([], _, _, _) -->
    [].
want_groups([Key-Wants|Pairs], ByKey, Job, Length) -->
    (   { get_dict(Key, ByKey, Gots) }
    ->  combine(Wants, Gots, Job, Length)
    ;   []
    ),
    want_groups(Pairs, ByKey, Job, Length).

by_gots(Wants, Gots, Job, Length) -->
    (   { Wants = wants{} }
    ->  []
    ;   { dict_pairs(Gots, _, Pairs) },
        got_groups(Pairs, Wants, Job, Length)
    ).

got_groups([], _, _, _) -->
    [].
got_groups([Key-Gots|Pairs], ByKey, Job, Length) -->
    (   { get_dict(Key, ByKey, Wants) }
    ->  combine(Wants, Gots, Job, Length)
    ;   []
    ),
    got_groups(Pairs, ByKey, Job, Length).

% Most items and edges never meet, so whole branches of both trees are ruled out at once.
combine(Wants, Gots, Job, Length, Moves0, Moves) :-
    Wants = tree(Mask, Ends, _, Left),
    Gots = tree(Fit, Starts, _, Right),
    (   Mask /\ Fit =\= 0,
        Met is Ends /\ Starts,
        Met \== 0
    ->  (   Left = Wants1-Wants2,
            arg(3, Wants, Size1),
            arg(3, Gots, Size2),
            Size1 >= Size2
        ->  combine(Wants1, Gots, Job, Length, Moves0, Moves1),
            combine(Wants2, Gots, Job, Length, Moves1, Moves)
        ;   Right = Gots1-Gots2
        ->  combine(Wants, Gots1, Job, Length, Moves0, Moves1),
            combine(Wants, Gots2, Job, Length, Moves1, Moves)
        ;   moved(Job, Left, Right, Met, Length, Moves0, Moves)
        )
    ;   Moves0 = Moves
    ).

moved(job(Parser, Spent, _), From, Category, Starts, Length) -->
    (   { advance(Parser, From, Category, State) }
    ->  { spend(Spent), State = state(Id, _, _, _), Ends is Starts << Length },
        [Id-(State-Ends)]
    ;   []
    ).

spend(Spent) :-
    Spent = spent(Before, Budget),
    (   Before < Budget
    ->  After is Before + 1,
        nb_setarg(1, Spent, After)
    ;   throw(chart_budget)
    ).

indexed(Job, Items, Edges, level(Items, Edges, Wants, Gots)) :-
    dict_pairs(Items, _, ItemPairs),
    item_wants(ItemPairs, Job, Wanted),
    grouped(wants, Wanted, Wants),
    dict_pairs(Edges, _, EdgePairs),
    edge_gots(EdgePairs, Got),
    grouped(gots, Got, Gots).

item_wants([], _, []).
item_wants([Id-(state(_, _, Expected, TakesWord)-Ends)|Items], Job, Wants) :-
    (   TakesWord == true
    ->  arg(1, Job, Parser),
        expected_words(Parser, Id, Words),
        foldl(word_want(tree(-1, Ends, 1, Id)), Words, Wants, Wants1)
    ;   Wants = Wants1
    ),
    label_wants(Expected, Id, Ends, Wants1, Rest),
    item_wants(Items, Job, Rest).

word_want(Want, Word, [Word-Want|Wants], Wants).

label_wants([], _, _) -->
    [].
label_wants([Label-Mask|Expected], Id, Ends) -->
    [Label-tree(Mask, Ends, 1, Id)],
    label_wants(Expected, Id, Ends).

edge_gots([], []).
edge_gots([Id-(edge(Label, Fit)-Starts)|Edges], [Label-tree(Fit, Starts, 1, Id)|Gots]) :-
    edge_gots(Edges, Gots).

grouped(Tag, Pairs0, Dict) :-
    keysort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    maplist(group_tree, Groups, Trees),
    dict_pairs(Dict, Tag, Trees).

group_tree(Key-[Tree], Key-Tree) :-
    !.
group_tree(Key-Leaves, Key-Tree) :-
    map_list_to_pairs(first_point, Leaves, Placed),
    keysort(Placed, Sorted),
    pairs_values(Sorted, Trees),
    joined(Trees, Tree).

first_point(tree(_, Bits, _, _), Point) :-
    Point is lsb(Bits).

joined([Tree], Tree) :-
    !.
joined(Trees0, Tree) :-
    paired(Trees0, Trees),
    joined(Trees, Tree).

paired([Left, Right|Trees0], [tree(Mask, Bits, Size, Left-Right)|Trees]) :-
    !,
    Left = tree(Mask1, Bits1, Size1, _),
    Right = tree(Mask2, Bits2, Size2, _),
    Mask is Mask1 \/ Mask2,
    Bits is Bits1 \/ Bits2,
    Size is Size1 + Size2,
    paired(Trees0, Trees).
paired(Trees, Trees).

% The words are in the old Gots alone, and stay there.
merged_level(Parser, level(Items0, Edges0, _, Words), level(NewItems, NewEdges, _, _),
             level(Items, Edges, Wants, Gots)) :-
    dict_pairs(NewItems, _, ItemPairs),
    fresh(ItemPairs, items{}, Items0, _, Items),
    dict_pairs(NewEdges, _, EdgePairs),
    fresh(EdgePairs, edges{}, Edges0, _, Edges),
    indexed(job(Parser, _, _), Items, Edges, level(_, _, Wants, Phrases)),
    put_dict(Phrases, Words, Gots).
