:- module(meaning_proposals, [stages/4, proposal/5, is_entry/2]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, selectchk/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../grammar/compile', [core_category/3]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module(joining, [joined_choice/4, ordered_choice/4]).
:- use_module(linking, [fitted_choice/7, linked_choice/5]).
:- use_module(matching, [matched_choice/5]).
:- use_module(model, [is_connective/1, model_style/2, model_view/2]).
:- use_module(readings, [canonical_reading/3, is_binding/2, reading_symbols/3]).
:- use_module(scene,
              [ decided/3, derivation_words/2, repair_rule/3, rule_template/3, scene_model/2,
                word_symbols/3
              ]).
:- use_module(slots, [is_spelled_like/2]).
:- use_module(typing, [typed_choice/4]).
:- use_module(words, [guessed_choice/3, modelled_choice/4]).

/** <module> The ways to propose meanings for repairs, from the likeliest to the least

A proposal is `choice(Cost, Templates, Doubts)`. A *stage* is a list of steps with ever
larger searches, and a step is `Words-Rules`: how the entries, and then the rest, get theirs.
*/

%!  stages(+Scene, +Numbers, +Evidence, -Stages:list) is det.
%
%   Evidence is `given` or `none`.

stages(Scene, Numbers, Evidence, [[open-inherited]|Stages]) :-
    scene_model(Scene, Model),
    model_style(Model, Style),
    partition(is_entry(Scene), Numbers, Entries, Rules),
    findall(Stage,
            (   stage(Evidence, Style, Entries, Rules, Stage),
                \+ is_too_free(Scene, Entries, Rules, Stage)
            ),
            Stages).

% A new rule must suit the label's other words too, so a new word in it must be like them.
is_too_free(Scene, Entries, [_|_], [open-fitted(_)|_]) :-
    member(Number, Entries),
    modelled_choice(Scene, [], Number, _),
    !.

stage(none, trees, _, _, [open-copied]).
stage(none, Style, _, _, [guessed-plain]) :-
    Style \== trees.
stage(none, terms(_), [], _, [open-copied]).
stage(given, _, _, _, [modelled-plain]).
stage(given, Style, _, _, [open-copied]) :-
    memberchk(Style, [trees, terms(_)]).
stage(given, Style, Entries, Rules, Steps) :-
    ( Rules \== [], Words = modelled ; Entries \== [], Words = open ),
    sizes(Style, Sizes),
    findall(Words-fitted(Size), member(Size, Sizes), Steps).

sizes(joins, [any]).
sizes(trees, [whole-1, whole-2, whole-3]).
sizes(terms(_), [sorted-0, sorted-1, sorted-2]).
sizes(terms(_), [unsorted-0, unsorted-1, unsorted-2]).
sizes(terms(_), [whole-1, whole-2]).
sizes(Style, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]) :-
    memberchk(Style, [logic, lambda(_, _, _)]).

%!  is_entry(+Scene, +Number) is semidet.

is_entry(Scene, Number) :-
    repair_rule(Scene, Number, [_, [_]]).

%!  proposal(+Scene, +Numbers, +Cases, +Step, -Choice) is nondet.
%
%   Cases is `cases(Derivations, Seed)`, where Seed is `none` or `Derivation-Reading`.

proposal(Scene0, Numbers, cases(Derivations, Seed), Words-How, choice(Cost, Templates, Doubts)) :-
    (   Words == open
    ->  Rest-First-Earlier = Numbers-[]-[]
    ;   partition(is_entry(Scene0), Numbers, Entries, Rest),
        entry_choices(Words, Scene0, Seed, Entries, First, Earlier)
    ),
    decided(First, Scene0, Scene),
    (   Rest == []
    ->  Cost-Second-Later = 0-[]-[]
    ;   scene_model(Scene, Model),
        model_style(Model, Style),
        rule_choice(How, Style, Scene, Rest, cases(Derivations, Seed), choice(Cost, Second, Later))
    ),
    append(First, Second, Templates),
    append(Earlier, Later, Doubts).

entry_choices(guessed, Scene, _, Entries, Templates, Doubts) :-
    maplist(guessed_choice(Scene), Entries, Templates),
    findall(guessed(Number), member(Number, Entries), Doubts).
entry_choices(modelled, Scene, Seed, Entries, Templates, []) :-
    spare_symbols(Scene, Seed, Spare),
    maplist(modelled_choice(Scene, Spare), Entries, Templates).

rule_choice(inherited, _, Scene, Numbers, _, choice(0, Templates, [])) :-
    maplist(inherited(Scene), Numbers, Templates).
rule_choice(copied, Style, _, Numbers, cases(_, Seed), choice(0, Templates, Doubts)) :-
    findall(Number-own, member(Number, Numbers), Templates),
    ( Seed == none, Style \== trees -> Doubts = [copied] ; Doubts = [] ).
rule_choice(plain, Style, Scene, Numbers, cases(Derivations, _), Choice) :-
    (   Style == joins
    ->  ordered_choice(Scene, Numbers, Derivations, Choice)
    ;   Style = terms(Taken)
    ->  linked_choice(Scene, Taken, Numbers, Derivations, Choice)
    ;   Style \== trees,
        typed_choice(Scene, Numbers, Derivations, Choice)
    ).
rule_choice(fitted(Size), Style, Scene, Numbers, cases(Derivations, Seed), Choice) :-
    Seed = Derivation-Reading,
    scene_model(Scene, Model),
    canonical_reading(Model, Reading, Canonical),
    copy_term(Canonical, Wanted),
    spare_symbols(Scene, Seed, Spare),
    findall(Name, logical_symbol(Wanted, Name), Logical),
    exclude(is_another_words(Scene, Numbers, Derivation), Spare, Own),
    append(Own, Logical, Allowed),
    numbervars(Wanted, 0, _),
    (   Style == joins
    ->  joined_choice(Scene, Numbers, goal(Derivation, Wanted, Spare), Choice)
    ;   Size = _-_
    ->  ignore(Style = terms(Taken)),
        ignore(Taken = []),
        fitted_choice(Scene, Taken, Numbers, Derivations, goal(Derivation, Wanted, Allowed), Size,
                      Choice)
    ;   matched_choice(Scene, Numbers, goal(Derivation, Wanted, Allowed), Size, Choice)
    ).

% A repair that takes in a rule keeps that rule's meaning.
inherited(Scene, Number, Number-Template) :-
    scene_model(Scene, Model),
    model_view(Model, G),
    repair_rule(Scene, Number, Rule),
    maplist(core_category(G), Rule, Core),
    copy_term(Core, [Mother|Daughters]),
    G:rule(Id, Mother, Daughters),
    G:rule(Id, Old, Olds),
    subsumes_term(Core, [Old|Olds]),
    full_rule(G, Id, Full, Fulls),
    rule_template(Scene, [Full|Fulls], Template).

% What the sentence's known words do not account for. Only strings are never used twice.
spare_symbols(Scene, Derivation-Reading, Spare) :-
    scene_model(Scene, Model),
    reading_symbols(Model, Reading, Wanted),
    word_symbols(Scene, Derivation, Pairs),
    pairs_keys(Pairs, Known),
    (   model_style(Model, joins)
    ->  foldl(without_one, Known, Wanted, Spare)
    ;   sort(Wanted, Distinct),
        exclude(is_among(Known), Distinct, Spare)
    ).

% `loud` goes with the word "loudly", and not into a rule that has no word.
is_another_words(Scene, Numbers, Derivation, Symbol) :-
    \+ ( member(Number, Numbers), repair_rule(Scene, Number, Rule), memberchk([_], Rule) ),
    \+ ( scene_model(Scene, Model), model_style(Model, trees) ),
    derivation_words(Derivation, Words),
    member(Word, Words),
    is_spelled_like(Symbol, Word).

without_one(Symbol, Symbols, Rest) :-
    ( selectchk(Symbol, Symbols, Others) -> Rest = Others ; Rest = Symbols ).

is_among(Symbols, Symbol) :-
    memberchk(Symbol, Symbols).

logical_symbol(Reading, Name) :-
    sub_term(Part, Reading),
    compound(Part),
    functor(Part, Name, _),
    once(( is_connective(Name) ; memberchk(Name, [=, all, exists]) ; is_binding(Part, _) )).
