:- module(fragments, [sentence_fragments/3, corpus_pieces/4]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, min_member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../learn/fast/lattice', [lattice_labels/3, sentence_lattice/3]).
:- use_module('../learn/model',
              [best_cost/3, free_model/1, label_cost/3, model_grammar/2, model_parser/2,
               new_model/4]).
:- use_module('../learn/needs', [within_budget/1]).
:- use_module('../learn/ranked', [cheapest/3]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/chart', [chart/4, chart_edges/3, chart_size/2]).
:- use_module(wording, [span_text/4]).

/** <module> The fewest phrases that cover a sentence
*/

labels_shown(3).

%!  sentence_fragments(+G, +Words, -Fragments:list(pair)) is det.
%
%   Fragments are `Labels-Text`. A word that starts no phrase has no labels.

sentence_fragments(G, Words, Fragments) :-
    new_model(G, [], [], Model),
    sentence_lattice(Model, Words, Lattice),
    lattice_labels(Lattice, got, Spans),
    fewest_spans(Words, Spans, Cover),
    findall(Labels-Text,
            (   member(span(From, To, _, _), Cover),
                span_labels(Spans, From, To, Labels),
                span_text(Words, From, To, Text)
            ),
            Fragments).

span_labels(Spans, From, To, Labels) :-
    findall(Cost-Label, ( member(span(From, To, Label, Cost), Spans), atom(Label) ), Costed),
    labels_shown(Count),
    cheapest(Count, Costed, Likeliest),
    pairs_values(Likeliest, Labels).

%!  corpus_pieces(+G, +Sentences, +Steps, -Covers:list) is det.
%
%   Covers are for the first Sentences, until their charts have taken Steps in
%   all. A cover is a list of `span(From, To, Label, Cost)`, where a word in no
%   phrase has the label `[Word]`. It is empty if the chart is too large.

corpus_pieces(G, Sentences, Steps, Covers) :-
    Most is Steps // 4,
    setup_call_cleanup(new_model(G, [], [], Model),
                       covers(Sentences, Model, Most, Steps, Covers),
                       free_model(Model)).

covers([Words|Sentences], Model, Most, Left, [Cover|Covers]) :-
    Left > 0,
    !,
    findall(Found-Size, once(sentence_cover(Model, Most, Words, Found, Size)), Results),
    ( Results = [Cover-Spent] -> true ; Cover = [], Spent = Most ),
    Rest is Left - Spent,
    covers(Sentences, Model, Most, Rest, Covers).
covers(_, _, _, _, []).

sentence_cover(Model, Most, Words, Cover, Size) :-
    model_parser(Model, Parser),
    within_budget(chart(Parser, Words, Most, Chart)),
    chart_size(Chart, Size),
    model_grammar(Model, G),
    G:start(Start),
    functor(Start, Root, _),
    findall(From, nth0(From, Words, _), Starts),
    foldl(column_spans(Model, Root, Chart), Starts, Spans, []),
    fewest_spans(Words, Spans, Cover).

column_spans(Model, Root, Chart, From, Spans, Rest) :-
    once(chart_edges(Chart, From, Edges)),
    maplist(phrase_of(Model), Edges, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    foldl(named_span(Root, From), Groups, Spans, Rest).

% Below are the labels that the edge is built from by a rule with one daughter.
phrase_of(Model, Edge, Length-phrase(Cost, Label, Below)) :-
    Edge = edge(_, _, Length, Derivations, _),
    edge_label(Edge, Label),
    best_cost(Model, Edge, Inside),
    label_cost(Model, Label, Slot),
    Cost is Inside + Slot,
    findall(Lower,
            (   member(_-item(_, Ways, _), Derivations),
                member(item(_, [], _)-Daughter, Ways),
                edge_label(Daughter, Lower),
                Lower \== Label
            ),
            Below).

edge_label(edge(Id, _, _, _, _), Label) :-
    category(Id, Category),
    functor(Category, Label, _).

% A pronoun goes by the name of its phrase, so that like sentences have like
% covers. The start label may stand over anything, so it says least.
named_span(Root, From, Length-Phrases, [span(From, To, Label, Cost)|Spans], Spans) :-
    To is From + Length,
    findall(Name-true,
            ( member(phrase(_, Above, Below), Phrases), Above \== Root, member(Name, Below) ),
            Found),
    sort(Found, Pairs),
    dict_pairs(Lower, lower, Pairs),
    findall(Rank-Own-Name,
            (   member(phrase(Own, Name, Below), Phrases),
                (   ( get_dict(Name, Lower, _) ; Name == Root, Below \== [] )
                ->  Rank = 1
                ;   Rank = 0
                )
            ),
            Ranked),
    min_member(_-Cost-Label, Ranked).

fewest_spans(Words, Spans, Cover) :-
    findall(To-Span,
            (   Span = span(From, To, Label, Cost),
                (   member(Span, Spans),
                    From < To
                ;   nth0(From, Words, Word),
                    To is From + 1,
                    \+ memberchk(span(From, To, _, _), Spans),
                    Label-Cost = [Word]-0
                )
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, ByEnd),
    foldl(cover, ByEnd, [0-cover(0, 0, [])], [_-cover(_, _, Backwards)|_]),
    reverse(Backwards, Cover).

cover(To-Spans, Covers, [To-Best|Covers]) :-
    findall(cover(Count, Cost, [Span|Earlier]),
            (   member(Span, Spans),
                Span = span(From, _, _, Own),
                memberchk(From-cover(Fewer, Before, Earlier), Covers),
                Count is Fewer + 1,
                Cost is Before + Own
            ),
            Options),
    min_member(Best, Options).
