:- module(conventions,
          [ skeleton_ballots/4,
            neighbour_weights/4,
            tally/3
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, min_list/2, nth0/3, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../parse/parser_tables', [remembered/4]).
:- use_module('../fit/paths', [bare_category/3, category_paths/3, value_constant/2]).
:- use_module('../metagrammar', [declared_rule/3]).
:- use_module('../model', [cached/4, model_grammar/2, model_parser/2, model_rule/4]).
:- use_module('../ranked', [summed/2]).
:- use_module('../settings', [weight/2]).
:- use_module(neighbours, [skeleton_neighbours/3]).
:- use_module(threads, [threaded_rule/3]).

/** <module> A grammar's other rules are its meta-grammar

Each thing that a new rule might say is put to the rules most like it, as

    ballot(Question, Votes)

A Question is `value(Position, Path)`, answered by a constant, `inherited` or
`open`, or a link (see paths.pl), answered by `yes`, `no` or `moot`. Votes are
`Answer-Voters`, and a voter is `Number-Likeness`: a neighbour's place in the
list, and how like its labels are at the positions in question.
*/

:- set_prolog_flag(optimise, true).

%!  skeleton_ballots(+Model, +Skeleton, -Neighbours, -Ballots) is det.

skeleton_ballots(Model, Skeleton, Neighbours, Ballots) :-
    ( Skeleton = Label-[[_]] -> Key = entry(Label) ; Key = Skeleton ),
    cached(Model, ballots(Key), new_ballots(Model, Skeleton, Neighbours, Ballots),
           Neighbours-Ballots).

new_ballots(Model, Skeleton, Neighbours, Ballots) :-
    skeleton_neighbours(Model, Skeleton, Similar),
    model_grammar(Model, Grammar),
    findall(Neighbour,
            (   declared_neighbour(Grammar, Skeleton, Neighbour)
            ;   threaded_rule(Model, Skeleton, Threaded),
                same_positions(Threaded, Alignment),
                Neighbour = neighbour(declared(Threaded), 0, 1, Alignment)
            ),
            Neighbours, Similar),
    Skeleton = Mother-Daughters,
    maplist(bare_category(Grammar), [Mother|Daughters], Bare),
    findall(Position-Feature,
            (   nth0(Position, Bare, Category),
                category_paths(Grammar, Category, Paths),
                member([Feature]-_, Paths)
            ),
            Features),
    findall(Number-View,
            (   nth1(Number, Neighbours, Neighbour),
                neighbour_view(Model, Features, Neighbour, View)
            ),
            Views),
    findall(value(Position, Path)-(Answer-(Number-Likeness)),
            (   member(Number-View, Views),
                member(at(Position, Path)-says(Says, Likeness), View),
                value_answer(Says, Position, Answer)
            ;   member(Position-Feature, Features),
                Path = [Feature], Answer = open, Number = 0, Likeness = 0
            ),
            ValueVotes),
    link_questions(Features, Views, Links),
    findall(Link-(Answer-(Number-Likeness)),
            (   member(Number-View, Views),
                list_to_assoc(View, Lookup),
                member(Link, Links),
                link_answer(Link, Lookup, Answer, Likeness)
            ;   member(Link, Links),
                Answer = no, Number = 0, Likeness = 0
            ),
            Votes0, ValueVotes),
    msort(Votes0, Votes),
    group_pairs_by_key(Votes, Groups),
    findall(ballot(Question, Answers),
            (   member(Question-Cast, Groups),
                group_pairs_by_key(Cast, Answers)
            ),
            Ballots).

% Declared conventions vote like one more rule, which speaks only of its links.
declared_neighbour(Grammar, Skeleton, neighbour(declared(Rule), 0.5, 1, Alignment)) :-
    once(declared_rule(Grammar, Skeleton, Rule)),
    same_positions(Rule, Alignment).
% Where none are declared, an adjunct still leaves its host's features as they are.
declared_neighbour(Grammar, Label-Labels, neighbour(adjunction(Rule), 0.2, 1, Alignment)) :-
    \+ declared_rule(Grammar, Label-Labels, _),
    Labels = [_, _],
    maplist(bare_category(Grammar), [Label|Labels], Rule),
    Rule = [Mother, Left, Right],
    once(( Right = Mother, Head-Other = 2-Left ; Left = Mother, Head-Other = 1-Right )),
    % An adjunct may agree with its host, but the first half of a compound does not.
    (   ( \+ Other \= Mother ; \+ \+ Grammar:rule(_, Mother, [Other]) )
    ->  Positions = [0, 1, 2]
    ;   Positions = [0, Head]
    ),
    findall(aligned(At, At, 1), member(At, Positions), Alignment).

same_positions(Rule, Alignment) :-
    findall(aligned(Position, Position, 1), nth0(Position, Rule, _), Alignment).

% What a neighbour says, moved to the positions of the new rule.
neighbour_view(Model, Features, neighbour(Rule, _, _, Alignment), View) :-
    model_parser(Model, Parser),
    (   Rule = declared(Categories)
    ->  rule_profile(Model, Categories, Whole),
        maplist(exclude(is_open), Whole, Profile)
    ;   Rule = adjunction(Categories)
    ->  rule_profile(Model, Categories, Profile)
    ;   remembered(Parser, profile(Rule),
                   (   model_rule(Model, Rule, Mother, Daughters),
                       rule_profile(Model, [Mother|Daughters], Profile)
                   ),
                   Profile)
    ),
    findall(at(Position, Path)-says(Says, Likeness),
            (   member(aligned(Position, Theirs, Likeness), Alignment),
                nth0(Theirs, Profile, Paths),
                member(Path-Says, Paths),
                (   Likeness == 1
                ->  true
                ;   Path = [Feature|_],
                    memberchk(Position-Feature, Features)
                )
            ),
            View).

rule_profile(Model, Rule, Profile) :-
    model_grammar(Model, Grammar),
    maplist(category_paths(Grammar), Rule, Paths),
    maplist(maplist(path_says), Paths, Profile),
    term_singletons(Profile, Singletons),
    maplist(=(alone), Singletons),
    term_variables(Profile, Variables),
    foldl(number_variable, Variables, 0, _).

is_open(_-variable(alone)).

path_says(Path-Value, Path-Says) :-
    (   value_constant(Value, Constant)
    ->  Says = constant(Constant)
    ;   Says = variable(Value)
    ).

number_variable(Number, Number, Next) :-
    Next is Number + 1.

value_answer(constant(Constant), _, is(Constant)).
value_answer(variable(Variable), Position, Answer) :-
    (   Position == 0,
        Variable \== alone
    ->  Answer = inherited
    ;   Answer = open
    ).

link_questions(Features, Views, Links) :-
    findall(link(Position1, Path1, Position2, Path2),
            (   member(_-View, Views),
                findall(Variable-At,
                        (member(At-says(variable(Variable), _), View), Variable \== alone),
                        Pairs0),
                msort(Pairs0, Pairs),
                group_pairs_by_key(Pairs, Groups),
                member(_-Places, Groups),
                append(_, [at(Position1, Path1)|Later], Places),
                member(at(Position2, Path2), Later)
            ;   append(_, [Position1-Feature|Later], Features),
                member(Position2-Feature, Later),
                Path1 = [Feature],
                Path2 = Path1
            ),
            Links0),
    sort(Links0, Links).

link_answer(link(Position1, Path1, Position2, Path2), Lookup, Answer, Likeness) :-
    said(Lookup, Position1, Path1, Says1, Likeness1),
    said(Lookup, Position2, Path2, Says2, Likeness2),
    Likeness is Likeness1 * Likeness2,
    (   Says1 = constant(_),
        Says2 = constant(_)
    ->  (   Says1 == Says2
        ->  Answer = moot
        ;   Answer = differ
        )
    ;   Says1 == Says2,
        arg(1, Says1, Variable),
        Variable \== alone
    ->  Answer = yes
    ;   Answer = no
    ).

% A variable shared high up shares everything under it.
said(Lookup, Position, Path, Says, Likeness) :-
    (   get_assoc(at(Position, Path), Lookup, says(Says, Likeness))
    ->  true
    ;   Path = [Feature, _|_],
        append([Feature|Steps], Inner, Path),
        get_assoc(at(Position, [Feature|Steps]), Lookup, says(variable(Variable), Likeness))
    ->  Says = under(Variable, Inner)
    ).

%!  neighbour_weights(+Neighbours, +Reach, +Misses:list(pair), -Weights) is det.
%
%   The greater Reach, the more say distant neighbours have.
%   Misses has `(Number-Position)-Count`: how many of a neighbour's answers
%   about a position the corpus has refuted. Weights are for tally/3.

neighbour_weights(Neighbours, Reach, Misses, Weights) :-
    findall(Number-Count, member((Number-_)-Count, Misses), ByNumber0),
    summed(ByNumber0, ByNumber),
    weight(distance_decay, Decay),
    weight(miss_decay, MissDecay),
    findall(Total-weight(Base, Own),
            (   nth1(Number, Neighbours, neighbour(_, Distance, Size, _)),
                (   memberchk(Number-Missed, ByNumber)
                ->  true
                ;   Missed = 0
                ),
                Total is Decay * Distance / Reach + MissDecay * Missed,
                Base is exp(-Total) / sqrt(Size),
                findall(Position-Factor,
                        (   member((Number-Position)-Count, Misses),
                            Factor is exp(-MissDecay * Count)
                        ),
                        Own)
            ),
            Pairs),
    findall(Total, member(Total-_, Pairs), Totals),
    min_list([1000|Totals], Least),
    Scale is exp(0.7 * Least),          % even distant neighbours beat having none
    findall(weight(Scaled, Own),
            (member(_-weight(Base, Own), Pairs), Scaled is Base * Scale),
            List),
    compound_name_arguments(Weights, weights, List).

%!  tally(+Weights, +Ballot, -Totals:list(pair)) is det.
%
%   Totals has `Answer-Weight`.

tally(Weights, ballot(Question, Votes), Totals) :-
    question_positions(Question, Positions),
    maplist(answer_total(Weights, Positions), Votes, Totals).

question_positions(value(Position, _), [Position]).
question_positions(link(Position1, _, Position2, _), [Position1, Position2]).

answer_total(Weights, Positions, Answer-Voters, Answer-Total) :-
    voters_total(Voters, Weights, Positions, 0, Total).

voters_total([], _, _, Total, Total).
voters_total([Number-Likeness|Voters], Weights, Positions, Total0, Total) :-
    (   arg(Number, Weights, weight(Base, Own))
    ->  local_trust(Positions, Own, Base, Trust),
        Total1 is Total0 + Trust * Likeness * Likeness
    ;   Total1 = Total0
    ),
    voters_total(Voters, Weights, Positions, Total1, Total).

local_trust([], _, Trust, Trust).
local_trust([Position|Positions], Own, Trust0, Trust) :-
    (   memberchk(Position-Factor, Own)
    ->  Trust1 is Trust0 * Factor
    ;   Trust1 = Trust0
    ),
    local_trust(Positions, Own, Trust1, Trust).
