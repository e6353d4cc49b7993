:- module(estimation, [rule_counts/5, json_example/2]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, max_list/2, member/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).
:- use_module('../grammar/text', [label_name/2]).
:- use_module(categories, [category/2]).
:- use_module(parallel, [parallel_maplist/4]).
:- use_module(parsing, [parse_forest/5]).
:- use_module(weights, [grammar_weights/3, weight_cost/3]).

/** <module> How often a corpus uses each rule

The inside-outside algorithm shares each sentence among its trees. An example
is `Words-Phrases`, and a phrase is `phrase(Start, End, Label)`, with the label
as a string or `null`. The trees that agree best with the phrases take all but
a trace of the sentence, so one that the grammar cannot match does no harm.

Scores are natural logarithms of probabilities.
*/

:- set_prolog_flag(optimise, true).

% Later rounds fit the corpus more closely, but rank other sentences no better.
rounds(4).

% For a marked phrase, again for its label, and against a phrase that crosses it.
agreement(100).

%!  json_example(+Json:list, -Example:pair) is det.
%
%   Json is `[Strings, Phrases]`, and each phrase a list, as Python writes them.

json_example([Strings, Lists], Words-Phrases) :-
    maplist(atom_string, Words, Strings),
    findall(phrase(Start, End, Label), member([Start, End, Label], Lists), Phrases).

%!  rule_counts(+Parser, +Jobs, +Examples, -Counts:list(pair), -Parsed:integer) is det.
%
%   Counts are `Rule-Count`, from the Parsed examples that have a tree.

rule_counts(Parser, Jobs, Examples, Counts, Parsed) :-
    grammar_weights(Parser, [], Weights),
    parallel_maplist(Jobs, example_uses(Parser, Weights), Examples, Results),
    sorted_out(Examples, Results, Ambiguous, Certain, Doubtful),
    length(Certain, CertainCount),
    length(Ambiguous, AmbiguousCount),
    Parsed is CertainCount + AmbiguousCount,
    totals(Certain, Fixed),
    rounds(Rounds),
    re_estimate(Rounds, Parser-Jobs, Ambiguous, Fixed, Doubtful, Counts).

sorted_out([], [], [], [], []).
sorted_out([Example|Examples], [Count-Uses|Results], Ambiguous0, Certain0, Doubtful0) :-
    (   Uses == []
    ->  Ambiguous0-Certain0-Doubtful0 = Ambiguous-Certain-Doubtful
    ;   Count == 1
    ->  Ambiguous0-Certain0-Doubtful0 = Ambiguous-[Uses|Certain]-Doubtful
    ;   Ambiguous0-Certain0-Doubtful0 = [Example|Ambiguous]-Certain-[Uses|Doubtful]
    ),
    sorted_out(Examples, Results, Ambiguous, Certain, Doubtful).

re_estimate(Rounds, Parser-Jobs, Examples, Fixed, Doubtful, Counts) :-
    totals([Fixed|Doubtful], Found),
    (   Rounds > 1
    ->  grammar_weights(Parser, Found, Weights),
        parallel_maplist(Jobs, example_uses(Parser, Weights), Examples, Results),
        maplist(arg(2), Results, Better),
        Fewer is Rounds - 1,
        re_estimate(Fewer, Parser-Jobs, Examples, Fixed, Better, Counts)
    ;   Counts = Found
    ).

totals(Lists, Totals) :-
    append(Lists, Uses),
    keysort(Uses, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Rule-Total, ( member(Rule-Shares, Groups), sum_list(Shares, Total) ), Totals).

example_uses(Parser, Weights, Words-Phrases, Count-Uses) :-
    length(Words, Length),
    parse_forest(Parser, Words, forest_uses(Weights, Phrases, Length), Count, Uses).

forest_uses(_, _, _, [], _, []) :-
    !.
forest_uses(Weights, Phrases, Length, Roots, _, Uses) :-
    Walk = walk(Weights, Phrases, [], 0),
    maplist(root_way(Walk, Length), Roots, Ways),
    log_sum(Ways, Score),
    arg(3, Walk, TopDown),
    foldl(share_out, [inside(Score, Ways, 1.0)|TopDown], Shares, []),
    totals([Shares], Uses).

root_way(Walk, Length, Root, Score-[Note]) :-
    inside(Root, Walk, 0, Length, Score, Note).

%   inside(+Node, +Walk, +Start, +End, -Score, -Part) is det.
%
%   Part is `inside(Score, Ways, Share)`, and a way is `Score-Parts`, among
%   which a rule stands for itself. A way that leads back to an open node is
%   left out. If that leaves none, Score is `none` until some other node is done.

inside([_], _, _, _, 0.0, leaf).
inside(item(_, Derivations, Note), Walk, Start, End, Score, Part) :-
    (   Derivations == []
    ->  Score = 0.0,
        Part = leaf
    ;   visit(Note, daughter_way(Walk, Start, End), Derivations, Walk, Score, Part)
    ).
inside(edge(Category, _, _, Derivations, Note), Walk, Start, End, Score, Part) :-
    visit(Note, rule_way(Walk, Start, End, Category), Derivations, Walk, Score, Part).

visit(Note, Way, Derivations, Walk, Score, Part) :-
    ( var(Note) -> Note = state(stuck(-1)) ; true ),
    arg(1, Note, State),
    (   State = inside(Score, _, _)
    ->  Part = State
    ;   State = stuck(When),
        \+ arg(4, Walk, When)
    ->  setarg(1, Note, open),
        foldl(Way, Derivations, Ways, []),
        close_node(Ways, Note, Walk, Score, Part)
    ;   Score = none
    ).

close_node(Ways, Note, Walk, Score, Part) :-
    Walk = walk(_, _, Done, Count),
    (   Ways == []
    ->  Score = none,
        setarg(1, Note, stuck(Count))
    ;   log_sum(Ways, Score),
        Part = inside(Score, Ways, 0.0),
        setarg(1, Note, Part),
        setarg(3, Walk, [Part|Done]),
        More is Count + 1,
        setarg(4, Walk, More)
    ).

daughter_way(Walk, Start, End, Item-Daughter, Ways, Others) :-
    daughter_length(Daughter, Length),
    Middle is End - Length,
    inside(Item, Walk, Start, Middle, LeftScore, Left),
    inside(Daughter, Walk, Middle, End, RightScore, Right),
    (   ( LeftScore == none ; RightScore == none )
    ->  Ways = Others
    ;   Score is LeftScore + RightScore,
        Ways = [Score-[Left, Right]|Others]
    ).

daughter_length([_], 1).
daughter_length(edge(_, _, Length, _, _), Length).

rule_way(Walk, Start, End, Category, Rule-Item, Ways, Others) :-
    inside(Item, Walk, Start, End, Below, Part),
    (   Below == none
    ->  Ways = Others
    ;   Walk = walk(Weights, Phrases, _, _),
        weight_cost(Weights, Rule, Cost),
        foldl(agree(Start, End, Category, Item), Phrases, 0, Points),
        agreement(Each),
        Score is Below - Cost + Each * Points,
        Ways = [Score-[Rule, Part]|Others]
    ).

% Of several nodes over the same words, only the lowest earns a phrase's point.
agree(Start, End, Category, Item, phrase(From, To, Label), Points0, Points) :-
    (   From =:= Start,
        To =:= End
    ->  Length is End - Start,
        ( sole_daughter(Item, Length, Below) -> Span = 0 ; Span = 1 ),
        (   has_label(Category, Label),
            ( Span =:= 1 -> true ; \+ has_label(Below, Label) )
        ->  Points is Points0 + Span + 1
        ;   Points is Points0 + Span
        )
    ;   ( From < Start, Start < To, To < End ; Start < From, From < End, End < To )
    ->  Points is Points0 - 1
    ;   Points = Points0
    ).

sole_daughter(item(_, [Item-edge(Category, _, Own, _, _)|_], _), Length, Sole) :-
    (   Own =:= Length
    ->  Sole = Category
    ;   Own =:= 0,
        sole_daughter(Item, Length, Sole)
    ).

has_label(Id, Label) :-
    Label \== null,
    category(Id, Category),
    label_name(Category, Label).

log_sum([Score-_], Sum) :-
    !,
    Sum = Score.
log_sum(Ways, Sum) :-
    pairs_keys(Ways, Scores),
    max_list(Scores, Most),
    foldl(add_exponential(Most), Scores, 0.0, Scaled),
    Sum is Most + log(Scaled).

add_exponential(Most, Score, Sum0, Sum) :-
    Sum is Sum0 + exp(Score - Most).

% A node's share of the sentence is final once all the nodes above it have passed theirs on.
share_out(inside(Total, Ways, Share), Uses, Others) :-
    (   Share < 1.0e-9
    ->  Uses = Others
    ;   foldl(share_way(Total, Share), Ways, Uses, Others)
    ).

share_way(Total, Whole, Score-Parts, Uses, Others) :-
    Share is Whole * exp(Score - Total),
    foldl(receive(Share), Parts, Uses, Others).

receive(Share, Part, Uses, Others) :-
    (   integer(Part),
        Share >= 1.0e-9
    ->  Uses = [Part-Share|Others]
    ;   Part = inside(_, _, Before)
    ->  After is Before + Share,
        setarg(3, Part, After),
        Uses = Others
    ;   Uses = Others
    ).
