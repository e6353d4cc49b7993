:- module(metagrammar,
          [ permitted_rule/3,
            declared_rule/3,
            conventional_rule/3,
            daughter_limit/2,
            xbar_skeleton/2,
            xbar_faults/3,
            label_category/3
          ]).
:- reexport(constraints, [load_constraints/1, unload_constraints/0, with_constraints/2]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [convlist/3, foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, select/3]).
:- use_module('../parse/automaton', [grammar_parser/2, remembered/4]).
:- use_module('../parse/categories', [category_label/2]).
:- use_module(constraints, [forbidden_by_user/3]).
:- use_module(cycles, [rule_cycle/4]).

/** <module> The meta-grammar: what a linguistically possible rule is

A `.ug` file may declare:

    max_daughters(3).
    head(vp, v).                % a v can head a vp
    head_features([mor,aux]).   % a mother shares these with its head
    gap_feature(gaps).          % its value [In, Out] runs through the daughters

A skeleton is `MotherLabel-DaughterLabels`, and a rule is `[Mother|Daughters]`.
*/

%!  permitted_rule(+G, +Mother, +Daughters) is semidet.
%
%   The rule keeps to the declared daughter limit, is not useless, and is not
%   forbidden by the user. Being useless depends on the features: a rule may
%   be permitted although its bare skeleton is not.

permitted_rule(G, Mother, Daughters) :-
    \+ ( daughter_limit(G, Limit), length(Daughters, Count), Count > Limit ),
    \+ rule_cycle(G, Mother, Daughters, _),
    \+ forbidden_by_user(G, Mother, Daughters).

%!  daughter_limit(+G, -Limit) is semidet.

daughter_limit(G, Limit) :-
    once(G:declaration(max_daughters(Limit))).

%!  xbar_skeleton(+G, +Skeleton) is semidet.
%
%   A daughter is a declared head of the mother.

xbar_skeleton(G, Mother-Daughters) :-
    once(( member(Daughter, Daughters), G:declaration(head(Mother, Daughter)) )).

%!  xbar_faults(+G, +Skeleton, -Count) is det.
%
%   The X-bar preference, lower being better: a rule should have a head, and its
%   other daughters should be whole phrases. Where G declares no heads, the only
%   daughter of a rule is taken for one, and so is the `v` of a `vp`.

xbar_faults(G, Mother-Daughters, Count) :-
    aggregate_all(min(Faults),
                  (   (   select(Head, Daughters, Others),
                          projects(G, Head, Mother),
                          Headless = 0
                      ;   Others = Daughters,
                          Headless = 2
                      ),
                      include(partial_phrase(G), Others, Partial),
                      length(Partial, Unfinished),
                      Faults is Headless + Unfinished
                  ),
                  Count).

partial_phrase(G, Label) :-
    once(( projects(G, Label, Higher), Higher \== Label )).

projects(G, Head, Mother) :-
    (   G:declaration(head(_, _))
    ->  G:declaration(head(Mother, Head))
    ;   grammar_parser(G, Parser),
        remembered(Parser, projections(Head),
                   findall(Label, implied_projection(G, Head, Label), Labels), Labels),
        member(Mother, Labels)
    ).

implied_projection(G, Head, Mother) :-
    label_category(G, Head, Only),
    G:rule(_, Category, [Only]),
    functor(Category, Mother, _).
implied_projection(G, Head, Mother) :-
    member(Suffix, [p, 'P']),
    atom_concat(Head, Suffix, Mother),
    label_category(G, Mother, Phrase),
    once(( G:rule(_, _, Daughters), memberchk(Phrase, Daughters) )).

%!  declared_rule(+G, +Skeleton, -Rule:list) is nondet.
%
%   As conventional_rule/3, but fails if G declares no convention.

declared_rule(G, Skeleton, Rule) :-
    once(( G:declaration(head_features(_)) ; G:declaration(gap_feature(_)) )),
    conventional_rule(G, Skeleton, Rule).

%!  conventional_rule(+G, +Skeleton, -Rule:list) is nondet.
%
%   Rule has only the links that the head feature convention and gap threading
%   call for. There is one for each choice of head, and of a filled gap.

conventional_rule(G, MotherLabel-Labels, [Mother|Daughters]) :-
    maplist(label_category(G), [MotherLabel|Labels], [Mother|Daughters]),
    (   G:declaration(gap_feature(Feature))
    ->  thread_gaps(G, Feature, Mother, Daughters)
    ;   true
    ),
    include(heads(G, MotherLabel), Daughters, Heads),
    (   Heads \== [],
        G:declaration(head_features(_))
    ->  member(Head, Heads),
        share_head_features(G, Mother, Head)
    ;   true
    ).

% Adjunction keeps the head features even where X-bar theory frowns on it.
heads(G, MotherLabel, Daughter) :-
    category_label(Daughter, Label),
    (   Label == MotherLabel
    ->  true
    ;   xbar_skeleton(G, MotherLabel-[Label])
    ).

%!  label_category(+G, +Label, -Category) is det.
%
%   Category has Label and every feature open. A word is its own label.

label_category(G, Label, Category) :-
    (   G:layout(Label, Arity, _)
    ->  functor(Category, Label, Arity)
    ;   Category = Label
    ).

share_head_features(G, Mother, Head) :-
    findall(Feature, ( G:declaration(head_features(Features)), member(Feature, Features) ), All),
    maplist(share(G, Mother, Head), All).

share(G, Mother, Head, Feature) :-
    (   feature_value(G, Feature, Mother, Above),
        feature_value(G, Feature, Head, Below)
    ->  Above = Below
    ;   true
    ).

feature_value(G, Feature, Category, Value) :-
    functor(Category, Label, Arity),
    G:layout(Label, Arity, Features),
    once(nth1(Index, Features, Feature)),
    arg(Index, Category, Value).

% A mother without the feature is an island: no gap goes in or comes out.
thread_gaps(G, Feature, Mother, Daughters) :-
    (   Threaded = Daughters
    ;   fill_gap(G, Feature, Daughters, Threaded)
    ),
    convlist(feature_value(G, Feature), Threaded, Pairs),
    foldl(thread, Pairs, In, Out),
    (   feature_value(G, Feature, Mother, Pair)
    ->  Pair = [In, Out]
    ;   In = Out
    ).

thread([In, Out], In, Out).

% The last daughter holds a gap of the kind of the one before it, and so is off the thread.
fill_gap(G, Feature, Daughters, Others) :-
    append(Others, [Holder], Daughters),
    append(_, [Filler], Others),
    feature_value(G, Feature, Holder, Pair),
    category_label(Filler, Label),
    label_category(G, Label, Gap),
    once(( G:rule(_, Gap, []), feature_value(G, Feature, Gap, Pair) )).
