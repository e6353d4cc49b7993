:- module(needs,
          [ sentence_gots/3,
            sentence_needs/4,
            marked_needs/4,
            marked_roots/3,
            budgeted_chart/3,
            within_budget/1
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2]).
:- use_module(library(lists), [member/2, nth0/3, numlist/3]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../parse/categories', [category/2, category_id/2]).
:- use_module('../parse/chart', [chart/4, chart_edges/3]).
:- use_module('../parse/marks', [root_category/3, sentence_parts/4]).
:- use_module('../parse/parser_tables', [label_number/3]).
:- use_module('fast/frames', [need_frames/3, peel/5]).
:- use_module(model, [best_cost/3, model_parser/2, rule_cost/3]).
:- use_module(settings, [budget/2]).

/** <module> Needs

What a sentence has and what it lacks, both as

    span(From, To, CategoryId, Cost)

A got's cost is that of its likeliest tree. A need's is that of the likeliest
rest of the sentence around it. Positions count from 0.
*/

:- set_prolog_flag(optimise, true).

:- meta_predicate within_budget(0).

%!  budgeted_chart(+Model, +Sentence, -Chart) is semidet.
%
%   Edges on the barred spans of a marked Sentence get a cost that rules them out.

budgeted_chart(Model, Sentence, Chart) :-
    sentence_parts(Sentence, Words, _, Barred),
    model_parser(Model, Parser),
    budget(chart_steps, Budget),
    within_budget(chart(Parser, Words, Budget, Chart)),
    maplist(bar_span(Chart), Barred).

bar_span(Chart, From-To) :-
    once(chart_edges(Chart, From, Edges)),
    Length is To - From,
    maplist(bar_edge(Length), Edges).

bar_edge(Barred, edge(_, _, Length, _, Note)) :-
    ( Length == Barred -> Note = best(1000000, none) ; true ).

is_possible(span(_, _, _, Cost)) :-
    Cost < 500000.

%!  marked_roots(+Model, +Sentence, -Roots:list) is semidet.
%
%   Roots are the edges that parse Sentence as it is marked.

marked_roots(Model, Sentence, Roots) :-
    budgeted_chart(Model, Sentence, Chart),
    sentence_parts(Sentence, Words, Root, _),
    length(Words, Length),
    once(chart_edges(Chart, 0, Edges)),
    include(is_root(Model, Root, Length), Edges, Roots).

is_root(Model, Root, Length, Edge) :-
    Edge = edge(Id, _, Length, _, _),
    model_parser(Model, Parser),
    \+ \+ ( root_category(Parser, Root, Category), category(Id, Category) ),
    best_cost(Model, Edge, Cost),
    is_possible(span(0, Length, Id, Cost)).

%!  within_budget(:Goal) is semidet.
%
%   Fails if Goal builds a chart that outgrows its budget, or the stacks.

within_budget(Goal) :-
    catch(catch(catch(Goal, chart_budget, fail), runaway_rule(_), fail),
          error(resource_error(_), _),
          fail).

%!  sentence_gots(+Model, +Sentence, -Gots:list) is semidet.
%
%   Gots are the chart's complete edges, and the words as `[Word]`. Fails if
%   the chart outgrows its budget.

sentence_gots(Model, Sentence, Gots) :-
    budgeted_chart(Model, Sentence, Chart),
    sentence_parts(Sentence, Words, _, Barred),
    length(Words, Length),
    numlist(0, Length, Starts),
    findall(span(From, To, [Word], 0), (nth0(From, Words, Word), To is From + 1), Leaves),
    foldl(column_gots(Model, Chart), Starts, All, Leaves),
    ( Barred == [] -> Gots = All ; include(is_possible, All, Gots) ).

column_gots(Model, Chart, From, Gots, Rest) :-
    once(chart_edges(Chart, From, Edges)),
    foldl(edge_got(Model, From), Edges, Gots, Rest).

edge_got(Model, From, Edge, [span(From, To, Category, Cost)|Gots], Gots) :-
    Edge = edge(Category, _, Length, _, _),
    To is From + Length,
    best_cost(Model, Edge, Cost).

%!  sentence_needs(+Model, +Length, +Gots, -Needs:list) is det.
%!  marked_needs(+Model, +Sentence, +Gots, -Needs:list) is det.
%
%   Any one of Needs, if it were got, would complete the sentence. Spans are
%   worked from the longest, so a spent budget loses only the shortest needs.

sentence_needs(Model, Length, Gots, Needs) :-
    length(Words, Length),
    marked_needs(Model, Words, Gots, Needs).

marked_needs(Model, Sentence, Gots, Needs) :-
    sentence_parts(Sentence, Words, Root, Barred),
    length(Words, Length),
    model_parser(Model, Parser),
    index_gots(Parser, Length, Gots, Starts, Ends),
    Slots is (Length + 1) ** 2,
    functor(Agenda, agenda, Slots),
    trie_new(Best),
    Job = job(Model, Parser, Starts, Ends, Agenda, Length, Best, Barred),
    findall(Id, (root_category(Parser, Root, Category), category_id(Category, Id)), Ids),
    maplist(need_whole(Job, Length), Ids),
    findall(From-To, longest_first(Length, From, To), Spans),
    maplist(work_span(Job), Spans),
    findall(span(From, To, Need, Cost), trie_gen(Best, need(From, To, Need), Cost), Needs0),
    trie_destroy(Best),
    msort(Needs0, Needs).

need_whole(Job, Length, Id) :-
    offer(Job, 0, Length, need(Id), 0).

longest_first(Length, From, To) :-
    between(0, Length, Outside),
    between(0, Outside, From),
    To is From + Length - Outside.

%   Needs:  a rule A -> B1 ... Bm C D1 ... Dn, need A from W to Z,
%           got B1 ... Bm from W to X, got D1 ... Dn from Y to Z
%           ------------------------------------------------------
%           need C from X to Y

needs(need(Need), Job, From, To, Cost) :-
    arg(1, Job, Model),
    need_frames(Model, Need, Frames),
    maplist(needs_in(Job, From, To, Cost), Frames).
needs(frame(Id, Holes, Left, Right), Job, From, To, Cost) :-
    needs_in(Job, From, To, Cost, frame(Id, Holes, Left, Right)).

needs_in(Job, From, To, Cost, frame(Id, Holes, Left, Right)) :-
    Job = job(_, _, Starts, Ends, _, _, _, _),
    need_holes(Holes, Job, From, To, Cost),
    position_gots(Starts, From, Starting),
    peel_labels(Left, Starting, left, Job, Id, From, To, Cost),
    position_gots(Ends, To, Ending),
    peel_labels(Right, Ending, right, Job, Id, From, To, Cost).

need_holes([], _, _, _, _).
need_holes([Rule-Need|Holes], Job, From, To, Cost0) :-
    arg(1, Job, Model),
    rule_cost(Model, Rule, RuleCost),
    Cost is Cost0 + RuleCost,
    offer(Job, From, To, need(Need), Cost),
    need_holes(Holes, Job, From, To, Cost0).

peel_labels([], _, _, _, _, _, _, _).
peel_labels([Label|Labels], ByLabel, Side, Job, Frame, From, To, Cost) :-
    (   get_dict(Label, ByLabel, Gots)
    ->  peel_gots(Gots, Side, Job, Frame, From, To, Cost)
    ;   true
    ),
    peel_labels(Labels, ByLabel, Side, Job, Frame, From, To, Cost).

% Gots come shortest first, so the first that does not fit ends the list.
peel_gots([got(Length, Category, GotCost)|Gots], Side, Job, Frame0, From0, To0, Cost0) :-
    Length =< To0 - From0,
    !,
    arg(2, Job, Parser),
    (   peel(Parser, Frame0, Side, Category, Frame)
    ->  Cost is Cost0 + GotCost,
        (   Side == left
        ->  From is From0 + Length,
            offer(Job, From, To0, Frame, Cost)
        ;   To is To0 - Length,
            offer(Job, From0, To, Frame, Cost)
        )
    ;   true
    ),
    peel_gots(Gots, Side, Job, Frame0, From0, To0, Cost0).
peel_gots(_, _, _, _, _, _, _).

offer(job(_, _, _, _, Agenda, Length, Best, Barred), From, To, Node, Cost) :-
    node_key(Node, From, To, Key),
    (   trie_lookup(Best, Key, Known),
        Known =< Cost
    ->  true
    ;   Barred \== [],
        Node = need(_),
        ord_memberchk(From-To, Barred)
    ->  true
    ;   trie_update(Best, Key, Cost),
        Slot is From * (Length + 1) + To + 1,
        arg(Slot, Agenda, Pending),
        (   var(Pending)
        ->  setarg(Slot, Agenda, [Cost-Node])
        ;   setarg(Slot, Agenda, [Cost-Node|Pending])
        )
    ).

node_key(need(Need), From, To, need(From, To, Need)).
node_key(frame(Id, _, _, _), From, To, frame(From, To, Id)).

% Features that grow downwards would otherwise make new needs on one span for ever.
work_span(Job, From-To) :-
    budget(beam, Width),
    Rounds is 2 * Width,
    work_rounds(Rounds, Job, From, To).

work_rounds(Rounds, Job, From, To) :-
    Job = job(_, _, _, _, Agenda, Length, Best, _),
    Slot is From * (Length + 1) + To + 1,
    arg(Slot, Agenda, Pending),
    (   Rounds > 0,
        nonvar(Pending),
        Pending \== [],
        trie_property(Best, value_count(Nodes)),
        budget(chart_steps, Budget),
        Nodes < Budget
    ->  setarg(Slot, Agenda, []),
        keysort(Pending, Cheapest),
        work_nodes(Cheapest, Job, From, To),
        Fewer is Rounds - 1,
        work_rounds(Fewer, Job, From, To)
    ;   true
    ).

work_nodes([], _, _, _).
work_nodes([Cost-Node|Nodes], Job, From, To) :-
    arg(7, Job, Best),
    node_key(Node, From, To, Key),
    (   trie_lookup(Best, Key, Cost)
    ->  needs(Node, Job, From, To, Cost)
    ;   true
    ),
    work_nodes(Nodes, Job, From, To).

index_gots(Parser, Length, Gots, Starts, Ends) :-
    findall(From-(To-(Label-got(Size, Id, Cost))),
            (   member(span(From, To, Id, Cost), Gots),
                Size is To - From,
                got_label(Parser, Id, Label)
            ),
            Keyed),
    findall(From-Got, member(From-(_-Got), Keyed), ByStart),
    findall(To-Got, member(_-(To-Got), Keyed), ByEnd),
    by_position(Length, ByStart, Starts),
    by_position(Length, ByEnd, Ends).

got_label(Parser, Id, Number) :-
    (   Id = [_]
    ->  Number = 0
    ;   category(Id, Category),
        functor(Category, Label, _),
        label_number(Parser, Label, Number)
    ).

by_position(Length, Pairs0, Array) :-
    msort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    findall(ByLabel,
            (   between(0, Length, Position),
                (   memberchk(Position-Gots, Groups)
                ->  group_pairs_by_key(Gots, Labelled)
                ;   Labelled = []
                ),
                dict_pairs(ByLabel, gots, Labelled)
            ),
            Dicts),
    Array =.. [positions|Dicts].

position_gots(Array, Position, ByLabel) :-
    Index is Position + 1,
    arg(Index, Array, ByLabel).
