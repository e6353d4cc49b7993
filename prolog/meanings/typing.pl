:- module(typing, [typed_choice/4, sentence_term/3, term_choice/4]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply),
              [convlist/3, foldl/4, foldl/5, include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, select/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module(lambda, [applied/3, has_variable/2, spine/3]).
:- use_module(model, [conjunction/2, is_connective/1, model_style/2, model_view/2, start_value/3]).
:- use_module(readings, [term_value/4, value_term/3]).
:- use_module(scene, [instance/4, open_template/3, repair_rule/3, rule_template/3, scene_model/2]).

/** <module> Compositions that the daughters' types allow

A rule's meaning is an unknown function of its daughters' meanings. Type inference on
whole sentences gives its type, over `e`, `t` and `->`. The compositions are the simplest
terms of that type that use each daughter once and each bound variable.
*/

% How often a composition may use a bound variable that is a function.
most_extra(3).

% The cost of taking an argument on the side where the grammar's rules never take it.
wrong_side(2).

%!  typed_choice(+Scene, +Numbers, +Derivations, -Choice) is nondet.
%
%   Choice is `choice(Cost, Templates, Doubts)`, with a template for each of the repairs Numbers.

typed_choice(Scene, Numbers, Derivations, Choice) :-
    scene_model(Scene, Model),
    convlist(sentence_term(Scene), Derivations, Sentences),
    once(( assumptions(Assumed, Doubts0),
           unknown_types(Sentences, Assumed, Numbers, Types, Doubts1),
           append(Doubts0, Doubts1, Doubts2),
           (   Extra-Doubts = []-Doubts2
           ;   conjunction(Model, And),
               Extra-Doubts = [c(And)-(t->t->t)]-[conjoined|Doubts2]
           ),
           maplist(problem(Scene), Types, [problem(First, Own, Type)|Others]),
           append(Extra, Own, Free),
           most_extra(Most),
           smallest(Scene, [problem(First, Free, Type)|Others], 0, Most, Found),
           Found \== []
         )),
    aggregate_all(min(Each), member(Each-_, Found), Least),
    member(Cost-Terms, Found),
    % If plain application will do, terms that only reorder its arguments are no rivals.
    \+ ( has_abstraction(Terms), member(Least-Plain, Found), \+ has_abstraction(Plain) ),
    maplist(term_choice(Scene), Numbers, Terms, Templates),
    ( repeats_argument(Terms) -> All = [repeated|Doubts] ; All = Doubts ),
    Choice = choice(Cost, Templates, All).

has_abstraction(Terms) :-
    sub_term(l(_, _), Terms).

repeats_argument(Terms) :-
    sub_term(a(Function, v(Name)), Terms),
    spine(Function, _, Arguments),
    memberchk(v(Name), Arguments).

% The types of a sentence, of an applied variable's result, and of a meaning like `<anna>`.
assumptions(assumed(t, t, e), []).
assumptions(assumed(t, t, e->t), []).
assumptions(assumed(_, t, e), [incomplete]).
assumptions(assumed(_, _, _), [untyped]).

%!  sentence_term(+Scene, +Derivation, -Term) is semidet.
%
%   Term is the sentence's meaning, with `unknown(Number)` for each undecided repair.

sentence_term(Scene, Derivation, Term) :-
    instance(Scene, Derivation, Root, Uses),
    maplist(mark_use, Uses),
    scene_model(Scene, Model),
    model_style(Model, Style),
    start_value(Model, Root, Value),
    acyclic_term(Value),
    value_term(Style, Value, Term).

mark_use(Number-[[Mother]|Daughters]) :-
    append(Daughters, Values),
    Mother = '$unknown'(Number, Values).

%!  term_choice(+Scene, +Number, +Term, -Choice:pair) is det.
%
%   Term, in which the Nth daughter with a meaning slot is `v(daughter(N))`, as a template.

term_choice(Scene, Number, Term, Number-[[Value]|Daughters]) :-
    open_template(Scene, Number, [_|Daughters]),
    append(Daughters, Values),
    scene_model(Scene, Model),
    model_style(Model, Style),
    term_value(Style, Term, Values, Value).

% The types are those on which most sentences agree.
unknown_types(Sentences, Assumed, Numbers, Types, Doubts) :-
    Assumed = assumed(Root, _, _),
    pairs_keys_values(Types, Numbers, _),
    include(is_typed(Root, Types), Sentences, Typed),
    length(Typed, Total),
    (   agreeing(Root, Types, Typed, Total)
    ->  Ordered-Doubts = Typed-[]
    ;   aggregate_all(max(Count, Place),
                      ( nth1(Place, Typed, First), agreeing(Root, Types, [First|Typed], Count) ),
                      max(_, Best)),
        nth1(Best, Typed, Leader),
        Ordered-Doubts = [Leader|Typed]-[mixed]
    ),
    foldl(sentence_type(Root, Types), Ordered, Defaults, []),
    Defaults \== [],
    maplist(by_default(Assumed), Defaults).

is_typed(Root, Types, Term) :-
    \+ \+ phrase(type(Term, Types, body, Root), _).

agreeing(Root, Types, Sentences, Count) :-
    findall(Own,
            (   foldl(sentence_type(Root, Types), Sentences, Defaults, []),
                aggregate_all(count, member(typed, Defaults), Own)
            ),
            [Count]).

sentence_type(Root, Types, Term, Defaults, Tail) :-
    (   phrase(type(Term, Types, body, Root), Own, Tail)
    ->  Defaults = [typed|Own]
    ;   Defaults = Tail
    ).

by_default(_, typed).
by_default(_, sort(Type, Sort)) :-
    ignore(Type = Sort).
by_default(assumed(_, Result, _), result(Type)) :-
    ( var(Result) -> true ; ignore(Type = Result) ).
by_default(assumed(_, _, Constant), constant(Type)) :-
    ( var(Constant) -> true ; ignore(Type = Constant) ).

% The list says what a type is if nothing else settles it. Place is where Term stands:
% as an `argument`, as a `daughter` of an unknown, or as a `body`.
type(Term, Types, Place, Type) -->
    { spine(Term, Head, Arguments) },
    (   { Head = c(Name) }
    ->  constant_type(Name, Arguments, Types, Place, Type)
    ;   head_type(Head, Types, HeadType),
        { Head = unknown(_) -> Inner = daughter ; Inner = argument },
        arguments_type(Arguments, Types, Inner, HeadType, Result),
        { unify_with_occurs_check(Type, Result) },
        ( { Head = v(_), Arguments \== [], Place == body } -> [result(Type)] ; [] )
    ).

head_type(v(Name), Types, Type) -->
    { memberchk(v(Name)-Type, Types) }.
head_type(unknown(Number), Types, Type) -->
    { ignore(memberchk(Number-Type, Types)) }.
head_type(r(_), _, Type) -->
    [sort(Type, e)].
head_type(l(Name, Body), Types, From->To) -->
    type(Body, [v(Name)-From|Types], body, To).

arguments_type([], _, _, Type, Type) --> [].
arguments_type([Argument|Arguments], Types, Place, Function, Type) -->
    type(Argument, Types, Place, From),
    { unify_with_occurs_check(Function, From->To) },
    arguments_type(Arguments, Types, Place, To, Type).

constant_type('$missing', [], _, daughter, Type) -->
    !,
    { Type = none }.
constant_type(Name, Arguments, Types, _, Type) -->
    { Arguments \== [], is_connective(Name) },
    !,
    { Type = t },
    foldl(formula(Types), Arguments).
constant_type(_, Arguments, Types, Place, Type) -->
    foldl(predicate_argument(Types), Arguments),
    (   { Place == argument }
    ->  [sort(Type, e)]
    ;   { Arguments \== [] }
    ->  [sort(Type, t)]
    ;   { Place == daughter }
    ->  [constant(Type)]
    ;   []
    ).

formula(Types, Term) -->
    type(Term, Types, body, t).

predicate_argument(Types, Term) -->
    type(Term, Types, body, Type),
    (   { Term = v(Name), \+ ( atom(Name), Name @< a ) }    % NLTK's capitals are functions
    ->  [sort(Type, e)]
    ;   { Term = l(_, _), Type = (From->_) }
    ->  [sort(From, e)]
    ;   []
    ).

% A daughter that has no meaning is not to be used.
problem(Scene, Number-Function, problem(Number, Free, Type)) :-
    open_template(Scene, Number, [_|Daughters]),
    append(Daughters, Values),
    foldl(daughter_type, Values, Typed, Function-1, Type-_),
    convlist(with_meaning, Typed, Free).

daughter_type(_, v(daughter(Index))-From, (From->To)-Index, To-Next) :-
    Next is Index + 1.

with_meaning(Term-Type, Term-Type) :-
    Type \== none.

% Larger terms are tried until none could be cheaper than the best so far.
smallest(Scene, Problems, Extra, Most, Found) :-
    (   Extra > Most
    ->  Found = []
    ;   findall(Cost-Terms,
                (   foldl(solution, Problems, Terms, Extra, 0),
                    foldl(side_cost(Scene), Problems, Terms, Extra, Cost)
                ),
                Own),
        aggregate_all(min(Bound), ( Bound = Most ; member(Bound-_, Own) ), Limit),
        Next is Extra + 1,
        smallest(Scene, Problems, Next, Limit, Larger),
        append(Own, Larger, Found)
    ).

solution(problem(_, Free, Type), Term, Extra0, Extra) :-
    term(Type, [], Term, Free-Extra0, []-Extra).

% The state is the daughters that are still unused, and how many function variables may come.
% Individuals are free, or `\x.q(v(x))` would seem simpler than `\x.q(\y.v(y,x))`.
term(Type, Bound, Term, Free0-Extra0, State) :-
    (   select(Head-Function, Free0, Free),
        Extra1 = Extra0
    ;   member(Head-Function, Bound),
        Free = Free0,
        ( atom(Function) -> Extra1 = Extra0 ; Extra0 > 0, Extra1 is Extra0 - 1 )
    ),
    argument_types(Function, Type, Types, Extra1, Extra),
    foldl(argument(Bound), Types, Arguments, Free-Extra, State),
    applied(Head, Arguments, Term).
term(Type, Bound, l(Name, Body), State0, State) :-
    nonvar(Type),
    Type = (From->To),
    length(Bound, Count),
    ( compound(From) -> Name = function(Count) ; Name = individual(Count) ),
    term(To, [v(Name)-From|Bound], Body, State0, State),
    has_variable(Name, Body),
    \+ ( Body = a(Function, v(Name)), \+ has_variable(Name, Function) ).

argument(Bound, Type, Term, State0, State) :-
    term(Type, Bound, Term, State0, State).

argument_types(Function, Type, [], Extra, Extra) :-
    unify_with_occurs_check(Function, Type).
argument_types(Function, Type, [From|Types], Extra0, Extra) :-
    ( var(Function) -> Extra0 > 0, Extra1 is Extra0 - 1 ; Extra1 = Extra0 ),
    Function = (From->To),
    argument_types(To, Type, Types, Extra1, Extra).

side_cost(Scene, problem(Number, _, _), Term, Cost0, Cost) :-
    repair_rule(Scene, Number, Rule),
    labels_with_meanings(Scene, Rule, Labels),
    aggregate_all(count,
                  (   sub_term(a(v(daughter(Index)), Argument), Term),
                      once(supplier(Term, Index, Argument, Other)),
                      compare(Side, Index, Other),
                      nth1(Index, Labels, Label),
                      once(takes_argument(Scene, Label, _)),
                      \+ takes_argument(Scene, Label, Side)
                  ),
                  Count),
    wrong_side(Each),
    Cost is Cost0 + Count * Each.

% A daughter is the argument itself, or a neighbour binds a variable in it.
supplier(_, _, Argument, Other) :-
    spine(Argument, v(daughter(Other)), _).
supplier(Term, Index, Argument, Other) :-
    sub_term(a(v(daughter(Other)), l(Name, _)), Term),
    abs(Other - Index) =:= 1,
    has_variable(Name, Argument).

labels_with_meanings(Scene, [_|Daughters], Labels) :-
    rule_template(Scene, Daughters, Lists),
    findall(Label,
            ( nth1(At, Lists, [_]), nth1(At, Daughters, Daughter), functor(Daughter, Label, _) ),
            Labels).

takes_argument(Scene, Label, Side) :-
    scene_model(Scene, Model),
    model_view(Model, G),
    model_style(Model, Style),
    full_rule(G, _, Mother, [First, Second|Rest]),
    Rule = [Mother, First, Second|Rest],
    labels_with_meanings(Scene, Rule, Labels),
    nth1(Index, Labels, Label),
    rule_template(Scene, Rule, [[Value]|Daughters]),
    append(Daughters, Values),
    foldl(numbered, Values, 1, _),
    value_term(Style, Value, Term),
    sub_term(Part, Term),
    subsumes_term(a(c(Index), _), Part),
    Part = a(_, Argument),
    spine(Argument, c(Other), _),
    integer(Other),
    compare(Side, Index, Other).

numbered(Index, Index, Next) :-
    Next is Index + 1.
