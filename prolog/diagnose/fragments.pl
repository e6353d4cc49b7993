:- module(fragments, [sentence_fragments/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, min_member/2, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../learn/fast/lattice', [lattice_labels/3, sentence_lattice/3]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/ranked', [cheapest/3]).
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
    length(Words, Length),
    findall(End, between(1, Length, End), Ends),
    foldl(cover(Spans), Ends, [0-cover(0, 0, [])], [_-cover(_, _, Backwards)|_]),
    reverse(Backwards, Pieces),
    findall(Labels-Text,
            (   member(From-To, Pieces),
                span_labels(Spans, From, To, Labels),
                span_text(Words, From, To, Text)
            ),
            Fragments).

cover(Spans, To, Covers, [To-Best|Covers]) :-
    findall(cover(Count, Cost, [From-To|Pieces]),
            (   (   member(span(From, To, _, Own), Spans),
                    From < To
                ;   From is To - 1,
                    Own = 0
                ),
                memberchk(From-cover(Fewer, Before, Pieces), Covers),
                Count is Fewer + 1,
                Cost is Before + Own
            ),
            Options),
    min_member(Best, Options).

span_labels(Spans, From, To, Labels) :-
    findall(Cost-Label, ( member(span(From, To, Label, Cost), Spans), atom(Label) ), Costed),
    labels_shown(Count),
    cheapest(Count, Costed, Likeliest),
    pairs_values(Likeliest, Labels).
