:- module(neighbours,
          [ skeleton_neighbours/3,
            skeleton_distance/4
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [append/3, member/2, min_member/2, nth0/3]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../model',
              [authored_rule/4, convention/4, label_entries/3, model_grammar/2]).
:- use_module('../ranked', [evenly/3, first/3]).
:- use_module('../settings', [budget/2]).
:- use_module(analogy, [recursion_schema/2]).
:- use_module(skeleton_prior, [rule_skeleton/3]).

/** <module> The rules most like a skeleton

Labels are alike in so far as they have the same features. Skeletons are alike
in so far as their mothers are, and their daughters can be aligned in order.
*/

:- set_prolog_flag(optimise, true).

%!  skeleton_neighbours(+Model, +Skeleton, -Neighbours:list) is det.
%
%   Each is `neighbour(Rule, Distance, FamilySize, Alignment)`, nearest first.
%   A family is the rules of one skeleton. Alignment has
%   `aligned(Position, RulePosition, Likeness)`.

skeleton_neighbours(Model, Label-[[_]], Neighbours) :-
    !,
    label_entries(Model, Label, Entries),
    findall(neighbour(Rule, 0, Size, [aligned(0, 0, 1)]),
            spread(0, Entries, Size, Rule),
            Neighbours).
skeleton_neighbours(Model, Skeleton, Neighbours) :-
    families(Model, Families),
    findall(Distance-family(Rules, Alignment),
            (   member(Other-Rules, Families),
                align(Model, Skeleton, Other, Distance, Alignment)
            ),
            Aligned0),
    msort(Aligned0, Aligned),
    budget(beam, Width),
    Count is Width // 2,
    first(Count, Aligned, Nearest),
    Skeleton = Mother-Daughters,
    findall(Family,
            (   nth0(Position, [Mother|Daughters], _),
                include(has_label_at(Position), Aligned, WithLabel),
                first(3, WithLabel, Informative),
                member(Family, Informative)
            ),
            Chosen0, Nearest),
    sort(Chosen0, Chosen),
    findall(neighbour(Rule, Distance, Size, Alignment),
            (   member(Distance-family(Rules, Alignment), Chosen),
                spread(Distance, Rules, Size, Rule)
            ),
            Neighbours).

has_label_at(Position, _-family(_, Alignment)) :-
    memberchk(aligned(Position, _, 1), Alignment).

% An even sample of a large family, and a smaller one of a distant family.
spread(Distance, Rules, Size, Rule) :-
    budget(beam, Most0),
    Most is max(3, round(Most0 / (1 + 3 * Distance))),
    evenly(Most, Rules, Sample),
    length(Sample, Size),
    member(Rule, Sample).

families(Model, Families) :-
    convention(Model, families,
               (   findall(Skeleton-Rule,
                           (   authored_rule(Model, Rule, Mother, Daughters),
                               Daughters \= [[_]],
                               rule_skeleton(Mother, Daughters, Skeleton)
                           ),
                           Pairs0),
                   keysort(Pairs0, Pairs),
                   group_pairs_by_key(Pairs, Families)
               ),
               Families).

%!  skeleton_distance(+Model, +Skeleton, +Other, -Distance) is semidet.

skeleton_distance(Model, Skeleton, Other, Distance) :-
    convention(Model, distance(Skeleton, Other),
               ( align(Model, Skeleton, Other, Distance, _) ; Distance = none ), Distance),
    Distance \== none.

% The same recursion under another label is one change, however often the label occurs.
align(_, Skeleton, Other, 0.6, Alignment) :-
    Skeleton \== Other,
    recursion_schema(Skeleton, Schema),
    recursion_schema(Other, Schema),
    !,
    findall(aligned(Position, Position, Likeness),
            (   nth0(Position, [0|Schema], Label),
                (   Label == 0
                ->  Likeness = 0.8
                ;   Likeness = 1
                )
            ),
            Alignment).
align(Model, Mother-Daughters, Other-Others, Distance, Alignment) :-
    likeness(Model, Mother, Other, Likeness),
    align_daughters(Daughters, 1, Others, 1, Model, Rest, Aligned),
    (   Likeness > 0
    ->  Alignment = [aligned(0, 0, Likeness)|Aligned]
    ;   Alignment = Aligned
    ),
    Alignment \== [],
    Distance is 1.0 * (1 - Likeness) + Rest.

% An unmatched daughter costs a half, so that a poor match costs up to one.
align_daughters([], _, Others, _, _, Distance, []) :-
    length(Others, Count),
    Distance is Count * 0.5.
align_daughters([Label|Labels], Position, Others, OtherPosition, Model, Distance, Alignment) :-
    Next is Position + 1,
    findall(Cost-Aligned,
            (   align_daughters(Labels, Next, Others, OtherPosition, Model, Rest, Aligned),
                Cost is Rest + 0.5
            ;   append(Skipped, [Other|Later], Others),
                likeness(Model, Label, Other, Likeness),
                Likeness > 0,
                length(Skipped, Skips),
                Matched is OtherPosition + Skips,
                After is Matched + 1,
                align_daughters(Labels, Next, Later, After, Model, Rest, More),
                Cost is Rest + 0.5 * Skips + 1 - Likeness,
                Aligned = [aligned(Position, Matched, Likeness)|More]
            ),
            Options),
    min_member(Distance-Alignment, Options).

likeness(_, Label, Label, Likeness) :-
    !,
    Likeness = 1.
likeness(Model, Label, Other, Likeness) :-
    convention(Model, likeness(Label, Other),
               new_likeness(Model, Label, Other, Likeness), Likeness).

new_likeness(Model, Label, Other, Likeness) :-
    model_grammar(Model, Grammar),
    (   features(Grammar, Label, Features),
        features(Grammar, Other, OtherFeatures),
        ord_intersection(Features, OtherFeatures, Shared),
        length(Shared, Count),
        length(Features, Size),
        length(OtherFeatures, OtherSize),
        Overlap is Count / (Size + OtherSize - Count),
        Overlap >= 0.3
    ->  Likeness is 0.7 * Overlap
    ;   Likeness = 0
    ).

features(Grammar, Label, Features) :-
    atom(Label),
    Grammar:layout(Label, _, Names),
    Names \== [],
    sort(Names, Features).
