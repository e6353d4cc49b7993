:- module(assumed_needs, [assumed_needs/4]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, numlist/3]).
:- use_module('../../parse/categories', [category/2, category_id/2, category_label/2]).
:- use_module('../../parse/marks', [sentence_parts/4]).
:- use_module('../../parse/parser_tables', [label_number/3, parser_width/2]).
:- use_module('../fit/paths', [bare_category/3]).
:- use_module('../model', [label_cost/3, model_grammar/2, model_parser/2]).
:- use_module('../settings', [budget/2, weight/2]).

/** <module> Needs that other missing rules might have

With two gaps in a sentence, Needs finds neither. So a need is assumed for each
label and span, at the cost of leaving the rest of the sentence in fragments.
*/

:- set_prolog_flag(optimise, true).

%!  assumed_needs(+Model, +Sentence, +Gots, -Needs:list) is det.
%
%   Gots and Needs are as in marked_needs/4.

assumed_needs(Model, Sentence, Gots, Needs) :-
    sentence_parts(Sentence, Words, _, Barred),
    length(Words, Length),
    findall(piece(From, To, Label, Cost), piece(Model, Gots, From, To, Label, Cost), Pieces),
    numlist(1, Length, Ends),
    foldl(cover_before(Pieces), Ends, [0-0], Before),
    foldl(cover_after(Pieces, Length), Ends, [Length-0], After),
    assumed_labels(Model, Pieces, Labels),
    model_grammar(Model, Grammar),
    findall(span(From, To, Id, Cost),
            (   member(Label, Labels),
                bare_category(Grammar, Label, Category),
                category_id(Category, Id),
                label_cost(Model, Label, Slot),
                member(From-Left, Before),
                member(To-Right, After),
                From =< To,
                \+ memberchk(From-To, Barred),
                \+ memberchk(piece(From, To, Label, _), Pieces),
                Cost is Left + Slot + Right
            ),
            Needs).

% A bare word is a poor fragment, and counts three times.
piece(Model, Gots, From, To, Label, Cost) :-
    weight(fragment, Fragment),
    member(span(From, To, Id, Tree), Gots),
    From < To,
    category(Id, Category),
    category_label(Category, Label),
    (   Label = [_]
    ->  Cost is 3 * Fragment
    ;   label_cost(Model, Label, Slot),
        Cost is Fragment + Slot + Tree
    ).

cover_before(Pieces, To, Covers, [To-Cost|Covers]) :-
    aggregate_all(min(Rest + Own),
                  (member(piece(From, To, _, Own), Pieces), memberchk(From-Rest, Covers)),
                  Least),
    Cost is Least.

cover_after(Pieces, Length, Size, Covers, [From-Cost|Covers]) :-
    From is Length - Size,
    aggregate_all(min(Rest + Own),
                  (member(piece(From, To, _, Own), Pieces), memberchk(To-Rest, Covers)),
                  Least),
    Cost is Least.

% Of a great many labels, only those that the sentence has.
assumed_labels(Model, Pieces, Labels) :-
    model_parser(Model, Parser),
    parser_width(Parser, Width),
    budget(beam, Beam),
    Most is 10 * Beam,
    findall(Label,
            (   Width =< Most
            ->  between(1, Width, Number),
                label_number(Parser, Label, Number)
            ;   member(piece(_, _, Label, _), Pieces),
                atom(Label)
            ),
            Found),
    sort(Found, Labels).
