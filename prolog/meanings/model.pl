:- module(meaning_model,
          [ meaning_model/2,
            model_view/2,
            longer_view/2,
            model_style/2,
            meaning_values/3,
            meaning_indexes/3,
            start_index/2,
            start_value/3,
            with_open_meanings/3,
            conjunction/2,
            is_connective/1
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/3, clumped/2, member/2]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module(library(ordsets), [ord_add_element/3, ord_memberchk/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../grammar/build', [assert_core_layout/5]).
:- use_module('../grammar/compile', [core_category/3, structure_name/3]).
:- use_module('../grammar/output_only', [computed_part/3, slot/3]).
:- use_module('../grammar/store', [full_rule/4, grammar_fact/1, new_grammar/1, unload_grammar/1]).
:- use_module(slots, [builds_trees/2, meaning_slots/3, plain_name/2]).

/** <module> How a grammar gives meanings

A model has a *view* of the grammar, in which meanings are output-only. Rules are
learned in the view, so that their syntax is not fitted to the shapes of meanings.
Its *style* says how rules put meanings together:

  | logic                     | NLTK's `<?a(?b)>`                                          |
  | lambda(Apply, Bind, Wrap) | terms such as `app(F, A)` and `lam(X, B)`; Wrap is `In-Out`, |
  |                           | where Out may hand In to a goal that reduces it            |
  | joins                     | NLTK's `(?a + ?b)`                                         |
  | terms(Taken)              | unification; rules take apart the functors Taken           |
  | trees                     | each rule builds a node named after its mother             |
*/

:- multifile grammar_store:unloading/1.
:- dynamic known_model/2, known_longer/2.

grammar_store:unloading(G) :-
    retract(known_model(G, model(View, _, _, _))),
    View \== G,
    unload_grammar(View).
grammar_store:unloading(G) :-
    retract(known_longer(G, Longer)),
    unload_grammar(Longer).
grammar_store:unloading(G) :-
    retractall(known_model(G, none)).

%!  meaning_model(+G, -Model) is semidet.
%
%   Fails if G gives its sentences no meanings.

meaning_model(G, Model) :-
    (   known_model(G, Found)
    ->  true
    ;   ( new_model(G, Found) -> true ; Found = none ),
        assertz(known_model(G, Found))
    ),
    Found \== none,
    Model = Found.

new_model(G, model(View, Style, Indexes, Index)) :-
    meaning_slots(G, Start, Found),
    view(G, Start, Found, View, Index, Slots),
    group_pairs_by_key(Slots, Indexes),
    findall(Use, meaning_use(View, Slots, Use), Uses),
    once(style(View, Slots, Indexes, Uses, Style)).

%!  model_view(+Model, -View) is det.
%!  model_style(+Model, -Style) is det.
%!  start_index(+Model, -Index) is det.
%!  start_value(+Model, +Root, -Value) is det.
%
%   A sentence's meaning is the argument Index of its full start category.

model_view(model(View, _, _, _), View).

model_style(model(_, Style, _, _), Style).

start_index(model(_, _, _, Index), Index).

start_value(model(_, _, _, Index), Root, Value) :-
    arg(Index, Root, Value).

%!  longer_view(+G, -Longer) is semidet.
%
%   Longer is G with leave to learn rules of four daughters. Fails if the learner has that
%   already, or G sets its own limit.

longer_view(G, Longer) :-
    (   known_longer(G, Known)
    ->  Longer = Known
    ;   \+ G:declaration(max_daughters(_)),
        \+ G:rule(_, _, [_, _, _|_]),
        new_grammar(Longer),
        forall(( grammar_fact(Fact), G:Fact ), assertz(Longer:Fact)),
        assertz(Longer:declaration(max_daughters(4))),
        assertz(known_longer(G, Longer))
    ).

%!  meaning_indexes(+Model, +Category, -Indexes:list) is det.
%!  meaning_values(+Model, +Category, -Values:list) is det.
%
%   The arguments of a full Category that hold its meaning. A word has none.

meaning_indexes(model(_, _, All, _), Category, Indexes) :-
    functor(Category, Label, _),
    ( memberchk(Label-Own, All) -> Indexes = Own ; Indexes = [] ).

meaning_values(Model, Category, Values) :-
    meaning_indexes(Model, Category, Indexes),
    maplist(argument(Category), Indexes, Values).

argument(Category, Index, Value) :-
    arg(Index, Category, Value).

%!  with_open_meanings(+Model, +Category, -Open) is det.

with_open_meanings(Model, Category, Open) :-
    meaning_indexes(Model, Category, Indexes),
    Category =.. [Label|Values],
    foldl(unless_meaning(Indexes), Values, Kept, 1, _),
    Open =.. [Label|Kept].

unless_meaning(Indexes, Value, Kept, Index, Next) :-
    Next is Index + 1,
    ( memberchk(Index, Indexes) -> true ; Kept = Value ).

%!  conjunction(+Model, -Name) is semidet.
%
%   Name joins two formulas in the grammar's own meanings.

conjunction(Model, Name) :-
    model_view(Model, G),
    (   model_style(Model, logic)
    ->  (   full_rule(G, _, Mother, _),
            meaning_values(Model, Mother, [Value]),
            atom(Value),
            sub_atom(Value, _, _, _, 'DRS(')
        ->  Name = (+)
        ;   Name = (&)
        )
    ;   full_rule(G, _, Mother, _),
        meaning_values(Model, Mother, Values),
        sub_term(Part, Values),
        compound(Part),
        functor(Part, Name, 2),
        is_conjunction(Name)
    ->  true
    ).

%!  is_connective(+Name) is semidet.

is_connective(Functor) :-
    plain_name(Functor, Name),
    (   is_conjunction(Name)
    ->  true
    ;   memberchk(Name, ['|', or, ;, \/, ->, =>, imp, implies, <->, <=>, iff,
                         -, not, \+, ~, neg, +])
    ).

is_conjunction(Functor) :-
    plain_name(Functor, Name),
    memberchk(Name, [&, and, conj, ',', /\, '\u2227']).

view(G, Start, Found, View, Index, Slots) :-
    G:full_start(Root),
    functor(Root, Label, Arity),
    ( Start = Label-Index -> true ; Index is Arity + 1 ),
    ord_add_element(Found, Label-Index, Slots),
    findall(Slot, output_slot(G, Slot), Old),
    (   forall(member(Slot, Slots), memberchk(Slot, Old))
    ->  View = G
    ;   append(Old, Slots, Both),
        sort(Both, Outputs),
        new_grammar(View),
        fill_view(G, Label-Start, Outputs, View)
    ).

output_slot(G, Slot) :-
    G:projection(Full, Core),
    slot(Full, Slot, Variable),
    \+ contains_var(Variable, Core).

fill_view(G, Label-Start, Outputs, View) :-
    forall(( grammar_fact(Fact), \+ is_made_anew(Fact), G:Fact ), assertz(View:Fact)),
    (   Start = new(Feature)
    ->  ( retract(View:full_layout(Label, _, Own)) -> true ; Own = [] ),
        append(Own, [Feature], Features),
        length(Features, Index),
        assertz(View:full_layout(Label, Index, Features)),
        assertz(View:feature_index(Label, Feature, Index))
    ;   true
    ),
    forall(View:full_layout(Name, Arity, Names),
           assert_core_layout(View, Outputs, Name, Arity, Names)),
    G:full_start(Old),
    widened(Label-Start, Old, Root),
    core_category(View, Root, CoreRoot),
    assertz(View:full_start(Root)),
    assertz(View:start(CoreRoot)),
    forall(( full_rule(G, Id, OldMother, OldDaughters),
             maplist(widened(Label-Start), [OldMother|OldDaughters], [Mother|Daughters]),
             maplist(core_category(View), [Mother|Daughters], [Core|Cores])
           ),
           ( assertz(View:rule_with_output(Id, Mother, Daughters)),
             assertz(View:rule(Id, Core, Cores))
           )).

is_made_anew(Fact) :-
    functor(Fact, Name, _),
    memberchk(Name, [rule, rule_with_output, start, full_start, layout, projection]).

widened(Label-Start, Category, Wide) :-
    (   Start = new(_),
        Category =.. [Label|Values]
    ->  append(Values, [_], More),
        Wide =.. [Label|More]
    ;   Wide = Category
    ).

% A value that an entry has, that a rule builds, or that a rule expects of a daughter.
meaning_use(G, Slots, Use) :-
    full_rule(G, _, Mother, Daughters),
    (   Category = Mother,
        ( member(Daughter, Daughters), Daughter \= [_] -> Role = built ; Role = entry )
    ;   member(Category, Daughters),
        Role = expected
    ),
    slot(Category, Slot, Value),
    nonvar(Value),
    ord_memberchk(Slot, Slots),
    Use =.. [Role, Value].

style(_, _, Indexes, Uses, Style) :-
    \+ memberchk(_-[_, _|_], Indexes),
    \+ memberchk(expected(_), Uses),
    member(Kind-Style, [logic-logic, join-joins]),
    once(( member(Use, Uses), arg(1, Use, Value), is_computed(Kind, Value) )).
style(_, _, Indexes, Uses, lambda(Apply, Bind, Wrap)) :-
    \+ memberchk(_-[_, _|_], Indexes),
    \+ memberchk(expected(_), Uses),
    commonest(Name, ( member(entry(Value), Uses), binds(Value, Name) ), Bind),
    commonest(Name, ( member(built(Value), Uses), applies(Value, Name) ), Apply),
    Apply \== Bind,
    (   member(built(Out), Uses),
        Out = '$result'(Goal, _, _),
        arg(Place, Goal, Input),
        compound(Input),
        functor(Input, Apply, 2)
    ->  setarg(Place, Goal, In),
        Wrap = In-Out
    ;   Wrap = In-In
    ).
style(G, Slots, _, _, trees) :-
    builds_trees(G, Slots).
style(G, _, _, Uses, terms(Taken)) :-
    structure_name(G, ^, Caret),
    findall(Name/Arity,
            (   Name/Arity = Caret/2
            ;   member(expected(Value), Uses),
                sub_term(Part, Value),
                compound(Part),
                functor(Part, Name, Arity)
            ),
            All),
    sort(All, Taken).

is_computed(Kind, Value) :-
    (   atom(Value)
    ->  Kind == logic,
        sub_atom(Value, 0, _, _, '$<')
    ;   once(computed_part(Value, Kind, Part)),
        Part == Value,
        \+ functor(Value, '$union', _)
    ).

binds(Value, Name) :-
    compound(Value),
    compound_name_arguments(Value, Name, [Variable, Body]),
    var(Variable),
    compound(Body),
    contains_var(Variable, Body).

applies(Value, Name) :-
    ( Value = '$result'(Goal, _, _) -> arg(_, Goal, Whole) ; Whole = Value ),
    sub_term(Part, Whole),
    compound(Part),
    compound_name_arguments(Part, Name, [Function, Argument]),
    var(Function),
    var(Argument),
    \+ is_connective(Name).

:- meta_predicate commonest(?, 0, -).

commonest(Template, Goal, Best) :-
    findall(Template, Goal, All),
    msort(All, Sorted),
    clumped(Sorted, Counts),
    aggregate_all(max(Count, Name), member(Name-Count, Counts), max(_, Best)).
