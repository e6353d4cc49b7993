:- module(meaning_checking, [checked_meaning/5]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../parse/forest', [forest_tree/3]).
:- use_module('../parse/parsing', [parse_forest/5]).
:- use_module(given, [meaning_fit/4, reading_text/3, root_reading/3]).

/** <module> Whether a sentence has the meaning that it is given
*/

most_trees(5000).
readings_shown(3).

%!  checked_meaning(+Model, +Parser, +Words, +Given, -Outcome) is det.
%
%   Outcome is `right`, or `readings(Texts)` with the first few that the sentence has instead.
%   Given may be `none`. Parser is that of the grammar itself.

checked_meaning(Model, Parser, Words, Given, Outcome) :-
    parse_forest(Parser, Words, outcome(Model, Parser, Given), _, Found),
    ( Found == [] -> Outcome = readings([]) ; Outcome = Found ).

outcome(Model, Parser, Given, Edges, _, Outcome) :-
    most_trees(Most),
    (   Given \== none,
        limit(Most, forest_tree(Parser, Edges, tree(_, Root, _))),
        meaning_fit(Model, Given, Root, _)
    ->  Outcome = right
    ;   readings_shown(Shown),
        findall(Text, limit(Shown, distinct(Text, tree_text(Model, Parser, Edges, Text))), Texts),
        Outcome = readings(Texts)
    ).

tree_text(Model, Parser, Edges, Text) :-
    limit(50, forest_tree(Parser, Edges, tree(_, Root, _))),
    ( root_reading(Model, Root, Reading) -> reading_text(Model, Reading, Text) ; Text = "?" ).
