:- module(readings,
          [ value_reading/3,
            value_term/3,
            term_value/4,
            reading_value/3,
            same_reading/3,
            canonical_reading/3,
            joined_items/2,
            item_tokens/2,
            is_closed/1,
            is_binding/2,
            value_symbols/3,
            reading_symbols/3
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, foldl/6, include/3, maplist/3]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2, nth1/3]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../grammar/dcg_deferred', [evaluated/3]).
:- use_module(lambda, [applied/3, normal_form/2, spine/3]).
:- use_module(logic_reader, [logic_term/2]).
:- use_module(logic_writer, [logic_text/2]).
:- use_module(model, [model_style/2, model_view/2]).

/** <module> From the value of a meaning feature to what it says

A *reading* is a value with its lambda terms reduced and its goals run: a normal
form of lambda.pl, a plain term, or `joined(Items)`.
*/

:- table expression/2.

expression(Name, Term) :-
    sub_atom(Name, 2, _, 1, Text),
    logic_term(Text, Term).

is_expression(Value, Name, Holes) :-
    callable(Value),
    Value =.. [Name|Holes],
    sub_atom(Name, 0, _, _, '$<').

%!  value_reading(+Model, +Value, -Reading) is semidet.
%
%   Fails if Value has no normal form.

value_reading(Model, Value, Reading) :-
    model_style(Model, Style),
    model_view(Model, G),
    ( G:notation(dcg) -> evaluated(G, Value, Done) ; Done = Value ),
    (   Style == joins
    ->  joined_items(Done, Items),
        Reading = joined(Items)
    ;   value_term(Style, Done, Term)
    ->  normal_form(Term, Reading)
    ;   G:notation(fcfg)
    ->  mapsubterms(reduced, Done, Reading)
    ;   Reading = Done
    ).

% Inside a structure, reduced logic is compared as text.
reduced(Value, Reduced) :-
    (   is_expression(Value, _, _)
    ->  value_term(logic, Value, Term),
        normal_form(Term, Reading),
        reading_value(logic, Reading, Reduced)
    ;   compound(Value),
        functor(Value, '$concatenation', _),
        joined_items(Value, Items),
        mapsubterms(reduced, Items, Parts),
        Reduced =.. ['$tuple'|Parts]
    ).

%!  joined_items(+Value, -Items:list) is det.

joined_items(Value, Items) :-
    (   nonvar(Value),
        Value =.. [Name|Parts],
        memberchk(Name, ['$concatenation', '$tuple'])
    ->  maplist(joined_items, Parts, Lists),
        append(Lists, Items)
    ;   Items = [Value]
    ).

%!  item_tokens(+Items:list, -Tokens:list) is det.
%
%   NLTK prints a tuple without quotes, so only the words of its strings are compared.

item_tokens(Items, Tokens) :-
    maplist(tokens, Items, Lists),
    append(Lists, Tokens).

tokens(Item, Tokens) :-
    (   atomic(Item)
    ->  split_string(Item, " \t,", "", Parts),
        exclude(==(""), Parts, Strings),
        maplist(atom_string, Tokens, Strings)
    ;   Tokens = [Item]
    ).

%!  value_term(+Style, +Value, -Term) is semidet.
%
%   Term is the lambda term for Value, in the styles that have them. The value
%   `'$unknown'(Key, Values)` is `unknown(Key)` applied to the terms for Values.

value_term(logic, Value, Term) :-
    (   var(Value)
    ->  Term = c('$missing')
    ;   Value = '$unknown'(Key, Values)
    ->  maplist(value_term(logic), Values, Terms),
        applied(unknown(Key), Terms, Term)
    ;   is_expression(Value, Name, Holes),
        expression(Name, Open)
    ->  maplist(value_term(logic), Holes, Terms),
        mapsubterms(filled(Terms), Open, Term)
    ;   atomic(Value)
    ->  Term = c(Value)
    ;   Term = c('$missing')
    ).
value_term(lambda(Apply, Bind, _), Value, Term) :-
    copy_term(Value, Copy),
    prolog_term(Apply-Bind, [], Copy, Term, 0, _).

filled(Terms, daughter(Index), Term) :-
    nth1(Index, Terms, Term).

prolog_term(Names, Bound, Value, Term, Count0, Count) :-
    Names = Apply-Bind,
    (   var(Value)
    ->  Count = Count0,
        ( member(Variable-Name, Bound), Variable == Value -> Term = v(Name) ; Term = r(Value) )
    ;   Value = '$result'(Goal, _, _),
        arg(_, Goal, Input),
        nonvar(Input)
    ->  prolog_term(Names, Bound, Input, Term, Count0, Count)
    ;   Value =.. [Bind, Variable, Body],
        var(Variable)
    ->  Next is Count0 + 1,
        Term = l(Next, Inner),
        prolog_term(Names, [Variable-Next|Bound], Body, Inner, Next, Count)
    ;   (   Value = '$unknown'(Key, Values)
        ->  Terms = [unknown(Key)|Parts]
        ;   Value =.. [Apply, Function, Argument]
        ->  Values = [Function, Argument],
            Terms = Parts
        ;   Value =.. [Name|Values],
            Terms = [c(Name)|Parts]
        ),
        foldl(prolog_term(Names, Bound), Values, Parts, Count0, Count),
        Terms = [Head|Arguments],
        applied(Head, Arguments, Term)
    ).

%!  term_value(+Style, +Term, ?Daughters:list, -Value) is det.
%
%   Value says the normal Term in the grammar's way. Its `v(daughter(N))` is the
%   Nth of Daughters, and `v(function(N))` is known to stand for a function.

term_value(Style, Term, Daughters, Value) :-
    (   Term = v(daughter(Index))
    ->  nth1(Index, Daughters, Value)
    ;   Style == logic
    ->  findall(Index, sub_term(v(daughter(Index)), Term), All),
        list_to_set(All, Used),
        foldl(numbered_hole(Daughters), Used, Bound, Holes, 1, _),
        term_reading(Bound, Term, Reading),
        logic_value(Reading, Holes, Value)
    ;   foldl(numbered_daughter, Daughters, Bound, 1, _),
        term_reading(Bound, Term, Reading),
        reading_value(Style, Reading, Built),
        Style = lambda(_, _, Wrap),
        ( Daughters == [] -> Value = Built ; copy_term(Wrap, Built-Value) )
    ).

numbered_hole(Daughters, Index, daughter(Index)-Hole, Value, Number, Next) :-
    Next is Number + 1,
    atom_concat(?, Number, Hole),
    nth1(Index, Daughters, Value).

numbered_daughter(Value, daughter(Index)-Value, Index, Next) :-
    Next is Index + 1.

term_reading(Bound, Term, Reading) :-
    spine(Term, Head, Arguments),
    maplist(term_reading(Bound), Arguments, Parts),
    (   Head = l(Name, Body)
    ->  Reading = \(Variable, Inner),
        (   Name = function(_),
            memberchk(daughter(_)-Hole, Bound),
            atom(Hole),
            member(Letter, ['P', 'Q', 'R']),
            \+ ( member(_-Taken, Bound), Taken == Letter )
        ->  Variable = Letter
        ;   true
        ),
        term_reading([Name-Variable|Bound], Body, Inner)
    ;   Head = c(Name)
    ->  Reading =.. [Name|Parts]
    ;   ( Head = v(Name) -> memberchk(Name-Variable, Bound) ; Head = r(Variable) ),
        ( Parts == [] -> Reading = Variable ; Reading =.. ['$apply', Variable|Parts] )
    ).

logic_value(Reading, Holes, Value) :-
    logic_text(Reading, Text),
    atomic_list_concat(['$<', Text, >], Name),
    Value =.. [Name|Holes].

%!  reading_value(+Style, +Reading, -Value) is det.
%
%   Value is one whose reading is Reading.

reading_value(Style, Reading, Value) :-
    (   Style == logic
    ->  logic_value(Reading, [], Value)
    ;   Style = lambda(Apply, Bind, _),
        compound(Reading)
    ->  Reading =.. [Name|Parts],
        maplist(reading_value(Style), Parts, Values),
        (   Name == '$apply'
        ->  Values = [Head|Arguments],
            foldl(application(Apply), Arguments, Head, Value)
        ;   Name == (\)
        ->  Value =.. [Bind|Values]
        ;   Value =.. [Name|Values]
        )
    ;   Value = Reading
    ).

application(Apply, Argument, Function, Value) :-
    Value =.. [Apply, Function, Argument].

%!  same_reading(+Model, +Reading1, +Reading2) is semidet.
%
%   Bound variables may be named differently, and NLTK's `&` and `|` grouped differently.

same_reading(Model, Reading1, Reading2) :-
    canonical_reading(Model, Reading1, Canonical),
    canonical_reading(Model, Reading2, Other),
    Canonical =@= Other.

%!  canonical_reading(+Model, +Reading, -Canonical) is det.

canonical_reading(Model, Reading, Canonical) :-
    model_style(Model, Style),
    (   Style == joins
    ->  Reading = joined(Items),
        item_tokens(Items, Canonical)
    ;   Style == logic
    ->  regrouped(Reading, Canonical)
    ;   copy_term(Reading, Copy),
        renamed_apart([], Copy, Apart),
        term_variables(Apart, Left),
        % A variable that is used beyond its binders stays one variable.
        (   member(Variable, Left),
            is_bound_somewhere(Variable, Copy)
        ->  Canonical = Copy
        ;   Canonical = Apart
        )
    ).

regrouped(Reading, Canonical) :-
    (   compound(Reading)
    ->  Reading =.. [Name|Parts],
        (   memberchk(Name, [&, '|']),
            Parts = [Left, Right],
            compound(Right),
            Right =.. [Name, Middle, Last]
        ->  Front =.. [Name, Left, Middle],
            Again =.. [Name, Front, Last],
            regrouped(Again, Canonical)
        ;   maplist(regrouped, Parts, Done),
            (   Name == 'DRS',
                Done = [Referents, Conditions],
                is_list(Referents)
            ->  term_variables(Conditions-Referents, InOrder),
                include(is_in(Referents), InOrder, Sorted),
                Canonical = 'DRS'(Sorted, Conditions)
            ;   Canonical =.. [Name|Done]
            )
        )
    ;   Canonical = Reading
    ).

is_in(Term, Variable) :-
    contains_var(Variable, Term).

renamed_apart(Bound, Term, Renamed) :-
    (   member(Old-New, Bound),
        Old == Term
    ->  Renamed = New
    ;   compound(Term)
    ->  (   is_binding(Term, Variable),
            \+ ( member(Old-_, Bound), Old == Variable )
        ->  Inner = [Variable-_|Bound]
        ;   Inner = Bound
        ),
        Term =.. [Name|Parts],
        maplist(renamed_apart(Inner), Parts, Done),
        Renamed =.. [Name|Done]
    ;   Renamed = Term
    ).

is_bound_somewhere(Variable, Term) :-
    sub_term(Part, Term),
    is_binding(Part, Bound),
    Bound == Variable,
    !.

%!  is_binding(@Term, -Variable) is semidet.
%
%   Term has the form of `all(X, dog(X))` or `X^dog(X)`, or of `all(x, dog(x))`.

is_binding(Term, Variable) :-
    compound(Term),
    compound_name_arguments(Term, Name, [Variable|Rest]),
    Name \== '$apply',
    Name \== '[|]',
    ( var(Variable) -> true ; atom(Variable), sub_atom(xyzuvw, _, 1, _, Variable) ),
    member(Part, Rest),
    compound(Part),
    sub_term(Inner, Part),
    Inner == Variable,
    !.

%!  is_closed(+Reading) is semidet.
%
%   Nothing in Reading is missing, and each variable is under its binder.

is_closed(Reading) :-
    \+ free_variable([], Reading).

free_variable(Bound, Term) :-
    (   var(Term)
    ->  \+ contains_var(Term, Bound)
    ;   compound(Term),
        (   ( Term = \(Own, _) ; is_binding(Term, Own) )
        ->  true
        ;   Term = 'DRS'(Own, _)
        ->  true
        ;   subsumes_term('DRS'(_, _)->_, Term)
        ->  Term = ('DRS'(Own, _)->_)
        ;   Own = []
        ),
        arg(_, Term, Part),
        free_variable([Own|Bound], Part)
    ).

%!  value_symbols(+Model, +Value, -Symbols:list) is det.
%!  reading_symbols(+Model, +Reading, -Symbols:list) is det.
%
%   The constants and predicates, each as often as it occurs.

value_symbols(Model, Value, Symbols) :-
    model_style(Model, Style),
    (   Style == joins
    ->  joined_items(Value, Items),
        Reading = joined(Items)
    ;   value_term(Style, Value, Term),
        normal_form(Term, Reading)
    ->  true
    ;   Reading = Value
    ),
    reading_symbols(Model, Reading, Symbols).

reading_symbols(Model, Reading, Symbols) :-
    model_style(Model, Style),
    (   Style == joins
    ->  Reading = joined(Items),
        item_tokens(Items, Tokens),
        include(atomic, Tokens, Symbols)
    ;   findall(Name,
                (   sub_term(Part, Reading),
                    nonvar(Part),
                    functor(Part, Name, Arity),
                    \+ memberchk(Name, [\, '$apply', '$VAR', '[|]', []]),
                    \+ ( Style = terms(Taken), memberchk(Name/Arity, Taken) )
                ),
                Symbols)
    ).
