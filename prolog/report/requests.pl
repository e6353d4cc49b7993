:- module(report_requests, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../diagnose/fragments', [corpus_pieces/4]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module('../grammar/text', [label_name/2, rule_text/4, text_rules/3]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/needs', [sentence_gots/3, sentence_needs/4]).
:- use_module('../parse/categories', [category/2]).
:- use_module(shapes, [rule_shape/3]).

/** <module> What reports and experiments ask of Prolog
*/

:- public request/3.

request(Op, Arguments, Reply) :-
    get_dict(grammar, Arguments, Handle),
    atom_string(G, Handle),
    request(Op, G, Arguments, Reply).

request(shape, G, Arguments, Shape) :-
    _{position:Position, full:Full} :< Arguments,
    once(G:production(Position, Id, _, _, _)),
    ( Full == true -> full_rule(G, Id, Mother, Daughters) ; G:rule(Id, Mother, Daughters) ),
    rule_shape(G, Mother-Daughters, Shape).
request(text_shapes, G, Arguments, Shapes) :-
    get_dict(text, Arguments, Text),
    text_rules(G, Text, Rules),
    maplist(rule_shape(G), Rules, Shapes).
request(without_features, G, Arguments, Texts) :-
    get_dict(positions, Arguments, Positions),
    findall(Text, ( member(Position, Positions), bare_text(G, Position, Text) ), Texts).
request(chart, G, Arguments, Reply) :-
    get_dict(words, Arguments, Strings),
    maplist(atom_string, Words, Strings),
    length(Words, Length),
    new_model(G, [], [], Model),
    (   sentence_gots(Model, Words, Gots)
    ->  sentence_needs(Model, Length, Gots, Needs),
        maplist(labelled_spans, [Gots, Needs], Reply)
    ;   Reply = [[], []]
    ).
request(pieces, G, Arguments, Replies) :-
    _{sentences:Strings, steps:Steps} :< Arguments,
    maplist(maplist(atom_string), Sentences, Strings),
    corpus_pieces(G, Sentences, Steps, Covers),
    maplist(maplist(piece), Covers, Replies).

piece(span(From, To, Label, _), [Name, From, To]) :-
    ( Label = [_] -> Name = null ; label_name(Label, Name) ).

bare_text(G, Position, Text) :-
    G:production(Position, Id, _, _, _),
    G:rule(Id, Mother0, Daughters0),
    maplist(bare, [Mother0|Daughters0], [Mother|Daughters]),
    rule_text(G, Mother, Daughters, Text).

bare([Word], [Word]) :- !.
bare(Category, Bare) :-
    functor(Category, Label, Arity),
    functor(Bare, Label, Arity).

% Each label once a span, the likeliest first.
labelled_spans(Spans, Labelled) :-
    findall(Cost-[From, To, Label],
            ( member(span(From, To, Id, Cost), Spans),
              Id \= [_],
              category(Id, Category),
              label_name(Category, Name),
              atom_string(Name, Label)
            ),
            Costed),
    msort(Costed, Ordered),
    sort(2, @<, Ordered, Distinct),
    msort(Distinct, Ranked),
    findall(Span, member(_-Span, Ranked), Labelled).
