:- module(analogy,
          [ label_parts/3,
            analogous_daughters/3,
            reworded_skeleton/3,
            rewords_rule/2,
            recursion_schema/2
          ]).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- use_module(library(lists), [append/3, member/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../../parse/categories', [category_label/2]).
:- use_module('../../parse/parser_tables', [known_word/2, label_number/3]).
:- use_module('../model', [authored_rule/4, convention/4, model_parser/2, nats_cost/2]).
:- use_module('../ranked', [first/3, summed/2]).
:- use_module('../settings', [budget/2, weight/2]).

/** <module> Rules that other labels have and this one lacks

A grammar without features often spells them into its labels. If it has
`NP_SG -> NP_SG PP`, then `NP_PL -> NP_PL PP` is a likely rule. And if it has
`S -> S conj S` and `VP -> VP conj VP`, then so is `NP -> NP conj NP`.
*/

%!  label_parts(+Label, -Stem, -Ending) is semidet.

label_parts(Label, Stem, Ending) :-
    atom(Label),
    atomic_list_concat(Parts, '_', Label),
    once(append([First|Middle], [Ending], Parts)),
    atomic_list_concat([First|Middle], '_', Stem).

%!  analogous_daughters(+Model, +Mother, -Analogues:list(pair)) is det.
%
%   Analogues are `DaughterLabels-Cost`. The more namesakes agree, the cheaper.

analogous_daughters(Model, Mother, Analogues) :-
    model_parser(Model, Parser),
    convention(Model, analogues(Mother),
               new_analogues(Model, Parser, Mother, Analogues), Analogues).

new_analogues(Model, Parser, Mother, Analogues) :-
    convention(Model, namesakes, namesakes(Model, Namesakes), Namesakes),
    findall(Daughters-1,
            (   label_parts(Mother, Stem, Ending),
                trie_lookup(Namesakes, Stem, Others),
                member(Other-OtherEnding, Others),
                Other \== Mother,
                authored_rule(Model, _, Other, Theirs),
                Theirs \= [[_]],
                maplist(reworded(Parser, OtherEnding, Ending), Theirs, Daughters),
                Daughters \== Theirs,
                \+ authored_rule(Model, _, Mother, Daughters)
            ),
            Votes),
    likeliest_voted(Votes, ByName),
    convention(Model, schemata, common_schemata(Model, Schemata), Schemata),
    findall(Daughters-Cost,
            (   member(Schema-Share, Schemata),
                maplist(swapped(0, Mother), Schema, Daughters),
                weight(unusual, Own),
                Cost is Share + Own
            ),
            BySchema),
    append(ByName, BySchema, Analogues).

likeliest_voted(Votes, Likeliest) :-
    summed(Votes, Counts),
    pairs_values(Counts, Numbers),
    sum_list([2|Numbers], Total),
    findall(Choice-Cost,
            (   member(Choice-Count, Counts),
                nats_cost(log(Total / Count), Cost)
            ),
            All),
    sort(2, @=<, All, Sorted),
    budget(beam, Width),
    Most is Width // 2,
    first(Most, Sorted, Likeliest).

%!  reworded_skeleton(+Model, +Words, -Skeleton) is nondet.
%
%   Skeleton is that of a phrasal rule, with the unknown ones of Words in place of its own.

reworded_skeleton(Model, Words, Mother-Daughters) :-
    model_parser(Model, Parser),
    exclude(known_word(Parser), Words, Unknown),
    Unknown \== [],
    convention(Model, templates, findall(One, template(Model, One), Templates), Templates),
    member(template(Mother, Daughters, Unknown), Templates).

%!  rewords_rule(+Model, +Skeleton) is semidet.
%
%   Skeleton differs from that of a phrasal rule only in its words, which are all unknown.

rewords_rule(Model, Skeleton) :-
    Skeleton = _-Daughters,
    findall(Word, member([Word], Daughters), Words),
    once(reworded_skeleton(Model, Words, Skeleton)).

template(Model, template(Label, Daughters, Slots)) :-
    authored_rule(Model, _, Mother, [First, Second|Rest]),
    memberchk([_], [First, Second|Rest]),
    maplist(category_label, [Mother, First, Second|Rest], [Label|Labels]),
    foldl(slot, Labels, Daughters, Slots, []).

slot([_], [Word], [Word|Slots], Slots) :-
    !.
slot(Label, Label, Slots, Slots).

%!  recursion_schema(+Skeleton, -Schema:list) is semidet.
%
%   Schema is the daughters of a recursive skeleton, with 0 for the mother's label.

recursion_schema(Mother-Daughters, Schema) :-
    Daughters = [_, _|_],
    memberchk(Mother, Daughters),
    maplist(swapped(Mother, 0), Daughters, Schema).

swapped(Old, New, Label0, Label) :-
    (   Label0 == Old
    ->  Label = New
    ;   Label = Label0
    ).

common_schemata(Model, Schemata) :-
    findall(Schema-Label,
            (   authored_rule(Model, _, Mother, Daughters),
                Daughters = [_, _|_],
                maplist(category_label, [Mother|Daughters], [Label|Labels]),
                recursion_schema(Label-Labels, Schema)
            ),
            Pairs0),
    sort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    findall(Schema-1, (member(Schema-[_|Others], Groups), member(_, Others)), Votes),
    likeliest_voted(Votes, Schemata).

reworded(Parser, Old, New, Theirs, Ours) :-
    (   label_parts(Theirs, Stem, Old)
    ->  atomic_list_concat([Stem, New], '_', Ours),
        label_number(Parser, Ours, _)
    ;   Ours = Theirs
    ).

namesakes(Model, Table) :-
    findall(Label, (authored_rule(Model, _, Label, _), atom(Label)), Labels0),
    sort(Labels0, Labels),
    findall(Stem-(Label-Ending), (member(Label, Labels), label_parts(Label, Stem, Ending)), Pairs0),
    keysort(Pairs0, Pairs),
    group_pairs_by_key(Pairs, Groups),
    trie_new(Table),
    forall(member(Stem-Namesakes, Groups), trie_insert(Table, Stem, Namesakes)).
