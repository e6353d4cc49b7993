:- module(frames,
          [ need_frames/3,
            peel/5
          ]).
:- use_module(library(apply), [maplist/3, partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module('../../parse/categories', [category/2, category_id/2, category_label/2]).
:- use_module('../../parse/parser_tables', [label_number/3, parser_rule/4, remembered/4]).
:- use_module('../model', [cached/4, model_parser/2, model_rule/4, phrasal_rules/3]).

/** <module> Partly matched rules under a need, shared and remembered

A frame stands for every rule that builds one needed category from given
daughters on the left, given daughters on the right, and something in between.
It is to Needs what the automaton's state is to Combine.

    frame(Id, Holes, LeftLabels, RightLabels)

Holes lists `Rule-NeedId` for the rules with one daughter left. The labels are
the numbers of those that can be peeled off next, with 0 for a word. Daughters
are peeled from the left first, so that each way to match is met once.
*/

:- set_prolog_flag(optimise, true).

%!  need_frames(+Model, +NeedId, -Frames:list) is det.
%
%   Frames hold the rules that could build a need, with nothing matched yet.

need_frames(Model, Need, Frames) :-
    cached(Model, frames(Need), new_need_frames(Model, Need, Frames), Frames).

% The grammar's own rules get a frame apart, which outlives the added ones.
new_need_frames(Model, Need, Frames) :-
    category(Need, Category),
    functor(Category, Label, _),
    cached(Model, phrasal(Label), rule_sets(Model, Label, Sets), Sets),
    model_parser(Model, Parser),
    maplist(first_frame(Parser, Need), Sets, Frames).

rule_sets(Model, Label, Sets) :-
    phrasal_rules(Model, Label, All),
    findall(Rule,
            (   member(Rule, All),
                model_rule(Model, Rule, _, Daughters),
                \+ forall(member(Daughter, Daughters), Daughter = [_])
            ),
            Rules),
    partition(integer, Rules, Own, Added),
    findall(Key-Set, (member(Set, [Own, Added]), Set \== [], variant_sha1(Set, Key)), Sets).

first_frame(Parser, Need, Key-Rules, Frame) :-
    remembered(Parser, frame(Key, Need),
               new_frame(Parser, Key-Need, matched(Need, [], []), Rules, Frame), Frame).

%!  peel(+Parser, +FrameId, +Side, +CategoryId, -Frame) is semidet.
%
%   Match one more daughter on the `left` or the `right`.

peel(Parser, From, Side, Category, Frame) :-
    remembered(Parser, peel(From, Side, Category),
               new_peel(Parser, From, Side, Category, Frame), Frame),
    Frame \== none.

new_peel(Parser, From, Side, CategoryId, Frame) :-
    category(CategoryId, Category),
    category_label(Category, Label),
    remembered(Parser, next(From, Side, Label), Live = none, Live),
    Live = Matched0-Rules,
    add_daughter(Side, CategoryId, Matched0, Matched),
    new_frame(Parser, From-Side-CategoryId, Matched, Rules, Frame),
    Frame \= frame(_, [], [], []),
    !.
new_peel(_, _, _, _, none).

add_daughter(left, Id, matched(Need, Left0, []), matched(Need, Left, [])) :-
    append(Left0, [Id], Left).
add_daughter(right, Id, matched(Need, Left, Right), matched(Need, Left, [Id|Right])).

new_frame(Parser, Origin, Matched, Rules, frame(Id, Holes, LeftLabels, RightLabels)) :-
    variant_sha1(Origin, Id),
    Matched = matched(Need, LeftIds, RightIds),
    maplist(category, [Need|LeftIds], [Mother|Left]),
    maplist(category, RightIds, Right),
    append(Left, Rest, Daughters),
    findall(Outcome,
            (   member(Rule, Rules),
                parser_rule(Parser, Rule, Mother, Daughters),
                once(append(Open, Right, Rest)),
                outcome(Open, Right, Rule, Outcome)
            ),
            Outcomes0),
    keysort(Outcomes0, Outcomes),
    group_pairs_by_key(Outcomes, Groups0),
    (   Groups0 = [hole-Holes|Groups]
    ->  true
    ;   Holes = [],
        Groups = Groups0
    ),
    forall(member((Side-Label)-Live, Groups),
           remembered(Parser, next(Id, Side, Label), true, Matched-Live)),
    side_labels(Parser, left, Groups, LeftLabels),
    side_labels(Parser, right, Groups, RightLabels).

outcome([Hole], _, Rule, hole-(Rule-Need)) :-
    !,
    Hole \= [_],
    acyclic_term(Hole),
    term_size(Hole, Size),
    Size =< 2000,                       % cells: real categories have about a hundred
    category_id(Hole, Need).
outcome([First|_], [], Rule, (left-Label)-Rule) :-
    category_label(First, Label).
outcome(Open, _, Rule, (right-Label)-Rule) :-
    last(Open, Last),
    category_label(Last, Label).

side_labels(Parser, Side, Groups, Numbers) :-
    findall(Number,
            (   member((Side-Label)-_, Groups),
                (   Label = [_]
                ->  Number = 0
                ;   label_number(Parser, Label, Number)
                )
            ),
            Numbers0),
    sort(Numbers0, Numbers).
