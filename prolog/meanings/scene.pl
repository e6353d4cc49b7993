:- module(scene,
          [ new_scene/3,
            scene_model/2,
            scene_derivations/3,
            repair_rule/3,
            repair_text/4,
            rule_template/3,
            open_template/3,
            decided/3,
            is_decided/2,
            derivation_repairs/3,
            instance/4,
            word_symbols/3,
            varied_derivation/5,
            derivation_words/2
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, foldl/6, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../grammar/compile', [compile_rule/4, core_category/3]).
:- use_module('../grammar/decompile', [decompile/3]).
:- use_module('../grammar/faults', [in_source/2]).
:- use_module('../grammar/joins', [joined_category/3]).
:- use_module('../grammar/notations', [production_text/3, read_statements/4]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module('../learn/needs', [within_budget/1]).
:- use_module('../learn/settings', [budget/2]).
:- use_module('../parse/automaton', [added_rule_id/2, extend_parser/3, grammar_parser/2]).
:- use_module('../parse/chart', [chart_roots/3, pruned_chart/4]).
:- use_module('../parse/forest', [edge_derivation/2]).
:- use_module('../revise/derivations', [derivation_rules/2]).
:- use_module(model, [meaning_values/3, model_view/2, with_open_meanings/3]).
:- use_module(readings, [value_symbols/3]).

/** <module> A grammar with repairs whose meanings are being decided

Repairs are numbered from 1. A repair's meaning is a *template*: for its mother and then for
each daughter, the list of values in that category's meaning slots. Sentences are parsed once,
without meanings, and each template is then tried on their derivations.
*/

%!  new_scene(+Model, +Repairs:list, -Scene) is det.
%
%   A repair is the text of its rules, or `rule(Id)` for a rule of the grammar. None is decided.

new_scene(Model, Repairs, scene(Model, Parser, ById, ByNumber, Decided)) :-
    model_view(Model, G),
    findall(found(Id, Number, Rule, Core),
            ( nth1(Number, Repairs, Repair), own_rule(G, Repair, Id, Rule, Core) ),
            Found),
    findall(Id-(Number-Rule), member(found(Id, Number, Rule, _), Found), Pairs),
    sort(1, @<, Pairs, Distinct),
    list_to_assoc(Distinct, ById),
    findall(Number-Rule, member(found(_, Number, Rule, _), Found), Numbered),
    group_pairs_by_key(Numbered, Groups),
    list_to_assoc(Groups, ByNumber),
    findall(Core, ( member(found(Id, _, _, Core), Found), atom(Id) ), Cores),
    grammar_parser(G, Base),
    extend_parser(Base, Cores, Parser),
    empty_assoc(Decided).

own_rule(G, rule(Id), Id, [Mother|Daughters], none) :-
    !,
    once(full_rule(G, Id, Mother, Daughters)).
own_rule(G, Text, Id, [Mother|Daughters], Core-Cores) :-
    G:notation(Notation),
    in_source('<rule>', read_statements(Notation, Text, [rule_of(G)], Statements)),
    member(rules(_, _, Productions), Statements),
    member(Production, Productions),
    in_source('<rule>', compile_rule(G, Production, Mother, Daughters)),
    maplist(core_category(G), [Mother|Daughters], [Core|Cores]),
    added_rule_id(Core-Cores, Id).

%!  scene_model(+Scene, -Model) is det.

scene_model(scene(Model, _, _, _, _), Model).

%!  scene_derivations(+Scene, +Words, -Derivations:list) is det.
%
%   The first few hundred. Words may be ones that only a repair has.

scene_derivations(scene(_, Parser, _, _, _), Words, Derivations) :-
    budget(chart_steps, Steps),
    findall(Derivation,
            (   within_budget(pruned_chart(Parser, Words, Steps, Chart))
            ->  chart_roots(Parser, Chart, Roots),
                limit(200, ( member(Root, Roots), edge_derivation(Root, Derivation) ))
            ),
            Derivations).

%!  repair_rule(+Scene, +Number, -Rule) is det.
%
%   Rule is the repair's first `[Mother|Daughters]`, with the meaning that it came with.

repair_rule(scene(_, _, _, ByNumber, _), Number, Rule) :-
    get_assoc(Number, ByNumber, [First|_]),
    copy_term(First, Rule).

%!  rule_template(+Scene, +Rule, -Template) is det.
%!  open_template(+Scene, +Number, -Template) is det.

rule_template(Scene, Rule, Template) :-
    scene_model(Scene, Model),
    maplist(meaning_values(Model), Rule, Template).

open_template(Scene, Number, Template) :-
    repair_rule(Scene, Number, Rule),
    opened(Scene, Rule, _, Template).

opened(Scene, Rule, Open, Template) :-
    scene_model(Scene, Model),
    maplist(with_open_meanings(Model), Rule, Open),
    rule_template(Scene, Open, Template).

%!  decided(+Choices:list(pair), +Scene0, -Scene) is det.
%
%   Each choice is `Number-Template`, or `Number-own` for the meaning that the repair came with.

decided(Choices, Scene0, scene(Model, Parser, ById, ByNumber, New)) :-
    Scene0 = scene(Model, Parser, ById, ByNumber, Old),
    foldl(put_choice, Choices, Old, New).

put_choice(Number-Template, Old, New) :-
    put_assoc(Number, Old, Template, New).

%!  is_decided(+Scene, +Number) is semidet.

is_decided(scene(_, _, _, _, Decided), Number) :-
    get_assoc(Number, Decided, _).

%!  repair_text(+Scene, +Number, +Old, -Text) is det.
%
%   Text is the repair with its decided meaning. Old is the text that it came with.

repair_text(Scene, Number, Old, Text) :-
    Scene = scene(Model, _, _, ByNumber, Decided),
    (   get_assoc(Number, Decided, own),
        string(Old)
    ->  Text = Old
    ;   model_view(Model, G),
        G:notation(Notation),
        get_assoc(Number, ByNumber, Rules),
        findall(Line,
                (   member(Own, Rules),
                    phrase(with_meaning(Scene, Number, Own, Rule), _),
                    in_source("cannot write the rule",
                              ( decompile(G, Rule, [Mother|Daughters]),
                                production_text(Notation, production(Mother, Daughters, none), Line)
                              ))
                ),
                Lines),
        atomic_list_concat(Lines, '\n', Joined),
        atom_string(Joined, Text)
    ).

with_meaning(Scene, Number, Own, Rule) -->
    { Scene = scene(_, _, _, _, Decided), copy_term(Own, Copy) },
    (   { get_assoc(Number, Decided, Choice) }
    ->  (   { Choice == own }
        ->  { Rule = Copy }
        ;   { opened(Scene, Copy, Rule, Template), copy_term(Choice, Template) }
        )
    ;   { opened(Scene, Copy, Rule, Template) },
        [Number-Template]
    ).

scene_rule(Scene, Id, Rule) -->
    { Scene = scene(Model, _, ById, _, _) },
    (   { get_assoc(Id, ById, Number-Own) }
    ->  with_meaning(Scene, Number, Own, Rule)
    ;   { model_view(Model, G),
          Rule = [Mother|Daughters],
          once(full_rule(G, Id, Mother, Daughters))
        }
    ).

%!  derivation_repairs(+Scene, +Derivation, -Numbers:ordset) is det.

derivation_repairs(scene(_, _, ById, _, _), Derivation, Numbers) :-
    derivation_rules(Derivation, Ids),
    findall(Number, ( member(Id, Ids), get_assoc(Id, ById, Number-_) ), All),
    sort(All, Numbers).

%!  instance(+Scene, +Derivation, -Root, -Uses:list(pair)) is semidet.
%
%   Root is the full start category. Uses has `Number-Template` for each node that an
%   undecided repair builds, from the top down, with all that the tree says about it.

instance(Scene, Derivation, Root, Uses) :-
    phrase(node(Scene, Derivation, Root), Uses),
    scene_model(Scene, Model),
    model_view(Model, G),
    once(G:full_start(Root)),
    acyclic_term(Root-Uses).

node(Scene, Derivation, Category) -->
    (   { Derivation = Id-Children }
    ->  scene_rule(Scene, Id, [Mother|Daughters]),
        foldl(node(Scene), Children, Daughters),
        { scene_model(Scene, Model), model_view(Model, G), joined_category(G, Mother, Category) }
    ;   []
    ).

%!  word_symbols(+Scene, +Derivation, -Pairs:list(pair)) is det.
%
%   Pairs has `Symbol-Position` for what the decided rules with words put into the meaning.

word_symbols(Scene, Derivation, Pairs) :-
    phrase(symbols(Scene, Derivation, 0, _), Pairs).

symbols(_, [_], From, To) -->
    { To is From + 1 }.
symbols(Scene, Id-Children, From, To) -->
    (   { memberchk([_], Children) }
    ->  { phrase(scene_rule(Scene, Id, Rule), _),
          rule_template(Scene, Rule, [Values|_]),
          scene_model(Scene, Model),
          maplist(value_symbols(Model), Values, Lists),
          append(Lists, Symbols)
        },
        foldl(symbol_at(From), Symbols)
    ;   []
    ),
    all_symbols(Children, Scene, From, To).

all_symbols([], _, At, At) --> [].
all_symbols([Child|Children], Scene, From, To) -->
    symbols(Scene, Child, From, Next),
    all_symbols(Children, Scene, Next, To).

symbol_at(Position, Symbol) --> [Symbol-Position].

%!  derivation_words(+Derivation, -Words) is det.

derivation_words([Word], [Word]).
derivation_words(_-Children, Words) :-
    maplist(derivation_words, Children, Lists),
    append(Lists, Words).

%!  varied_derivation(+Scene, +Numbers, +Seed, +Derivation, -Varied) is semidet.
%
%   Varied has other phrases, from the grammar's own rules, beside and under the nodes that
%   the repairs Numbers build. The same Seed gives the same one.

varied_derivation(Scene, Numbers, Seed, Derivation, Varied) :-
    scene_model(Scene, Model),
    model_view(Model, G),
    once(G:start(Root)),
    call_with_inference_limit(once(varied(Scene, G, Numbers, Seed, Derivation, Root, Varied)),
                              50_000, Outcome),
    Outcome \== inference_limit_exceeded.

varied(_, _, _, _, [Word], _, [Word]).
varied(Scene, G, Numbers, Seed, Id-Children, Category, Varied) :-
    derivation_repairs(Scene, Id-Children, Used),
    (   \+ ( member(Number, Numbers), memberchk(Number, Used) ),
        made_up(G, 3, Seed, Category, Varied)
    ;   phrase(scene_rule(Scene, Id, Rule), _),
        maplist(core_category(G), Rule, [Category|Daughters]),
        foldl(varied_child(Scene, G, Numbers), Children, Daughters, Others, Seed, _),
        Varied = Id-Others
    ).

varied_child(Scene, G, Numbers, Child, Category, Varied, Seed, Next) :-
    term_hash(Seed-next, Next),
    term_hash(Seed-below, Own),
    varied(Scene, G, Numbers, Own, Child, Category, Varied).

made_up(_, _, _, [Word], [Word]) :-
    !.
made_up(G, Depth, Seed, Category, Id-Children) :-
    Depth > 0,
    Below is Depth - 1,
    findall(Id, limit(30, G:rule(Id, Category, _)), Ids),
    length(Ids, Count),
    Count > 0,
    Skipped is Seed mod Count,
    length(Front, Skipped),
    append(Front, Back, Ids),
    ( member(Id, Back) ; member(Id, Front) ),
    G:rule(Id, Category, Daughters),
    foldl(made_up_child(G, Below), Daughters, Children, Seed, _).

made_up_child(G, Depth, Category, Child, Seed, Next) :-
    term_hash(Seed-next, Next),
    made_up(G, Depth, Next, Category, Child).
