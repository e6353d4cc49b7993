:- module(given_meanings, [given_meaning/3, meaning_fit/4, root_reading/3, reading_text/3]).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module('../grammar/compile', [compile_category/3]).
:- use_module('../grammar/dcg_deferred', [evaluated/3]).
:- use_module('../grammar/dcg_writer', [nonterminal_name/2]).
:- use_module('../grammar/decompile', [decompile/3]).
:- use_module('../grammar/faults', [fault/2]).
:- use_module('../grammar/notations', [description_text/3, read_category/3]).
:- use_module('../grammar/prolog_clauses', [prolog_term_value/4, text_clauses/4]).
:- use_module(lambda, [normal_form/2]).
:- use_module(logic_reader, [logic_term/2]).
:- use_module(logic_writer, [logic_text/2]).
:- use_module(model, [model_style/2, model_view/2, start_index/2, start_value/3]).
:- use_module(readings, [reading_value/3, same_reading/3, value_reading/3]).

/** <module> Meanings as users write and read them

A given meaning is `given(Reading, Root)`. Root is a start category, with whatever else
the user said of it.
*/

%!  given_meaning(+Model, +Text:string, -Given) is det.
%
%   Text is the start's meaning or, in a DCG or a .ug file, the whole start term.
%
%   @throws grammar_fault(Cause) if it cannot be read.

given_meaning(Model, Text, given(Reading, Root)) :-
    model_style(Model, Style),
    any_root(Model, Any),
    (   catch(given_reading(Style, Model, Text, Reading, Any, Root),
              grammar_fault(_, Cause),
              unplaced(Cause))
    ->  true
    ;   model_view(Model, G),
        ( G:notation(fcfg) -> Kind = "in NLTK's notation" ; Kind = "one term" ),
        fault("it is not ~w", [Kind])
    ).

% The reader quotes the text that it was given, which is not what the user wrote.
unplaced(Cause) :-
    ( sub_string(Cause, Length, _, _, " near: ") -> true ; string_length(Cause, Length) ),
    sub_string(Cause, 0, Length, _, Short),
    fault("~w", [Short]).

any_root(Model, Root) :-
    model_view(Model, G),
    G:full_start(Start),
    functor(Start, Label, Arity),
    functor(Root, Label, Arity).

given_reading(logic, _, Text, Reading, Root, Root) :-
    !,
    ( enclosed("<", Inner, ">", Text) -> true ; Inner = Text ),
    logic_term(Inner, Term),
    normal_form(Term, Reading).
given_reading(joins, Model, Text, Reading, Root, Root) :-
    !,
    (   member(Open-Close, ["("-")", "'"-"'", "\""-"\""]),
        enclosed(Open, _, Close, Text),
        catch(written_root(fcfg, Model, Text, Written), grammar_fault(_, _), fail),
        root_reading(Model, Written, Found)
    ->  Reading = Found
    ;   enclosed("(", Inner, ")", Text)
    ->  split_string(Inner, ",", " ", Strings),
        maplist(atom_string, Items, Strings),
        Reading = joined(Items)
    ;   atom_string(Item, Text),
        Reading = joined([Item])
    ).
given_reading(_, Model, Text, Reading, _, Root) :-
    model_view(Model, G),
    G:notation(Notation),
    written_root(Notation, Model, Text, Written),
    root_reading(Model, Written, Reading),
    start_index(Model, Index),
    copy_term(Written, Root),
    setarg(Index, Root, _).

enclosed(Open, Inner, Close, Text) :-
    string_concat(Open, Rest, Text),
    string_concat(Inner, Close, Rest).

written_root(dcg, Model, Text, Root) :-
    !,
    model_view(Model, G),
    findall(Line,
            (   G:operator(Priority, Type, Name),
                format(string(Line), ":- op(~d, ~w, (~q)).~n", [Priority, Type, Name])
            ),
            Operators),
    without_full_stop(Text, Bare),
    atomic_list_concat(Operators, Before),
    format(string(Source), "~wmeaning((~w~n)).", [Before, Bare]),
    text_clauses(dcg, Source, unless_directive, [meaning(Term)]),
    prolog_term_value(no_special_value, 0, Term, _),    % refuses what no grammar could hold
    any_root(Model, Root),
    Root =.. [Label|Values],
    nonterminal_name(Label, Name),
    (   Term =.. [Name|Values],
        \+ is_top_node(Model, Name, Values)
    ->  true
    ;   start_value(Model, Root, Term)
    ).
written_root(Notation, Model, Text, Root) :-
    model_view(Model, G),
    any_root(Model, Root),
    functor(Root, Label, _),
    start_index(Model, Index),
    G:feature_index(Label, Feature, Index),
    (   Notation == fcfg
    ->  format(string(Whole), "~w[~w=~w]", [Label, Feature, Text])
    ;   split_string(Text, ":", " '", [First, _|_]),
        atom_string(Label, First)
    ->  without_full_stop(Text, Whole)
    ;   without_full_stop(Text, Bare),
        format(string(Whole), "~q:[~q=(~w)]", [Label, Feature, Bare])
    ),
    read_category(Notation, Whole, Description),
    compile_category(G, Description, Root).

without_full_stop(Text, Bare) :-
    split_string(Text, "", " .", [Bare]).

no_special_value(_, _, _) :-
    fail.

unless_directive(clause(Term, _, _), Terms, Tail) :-
    ( Term = (:- op(_, _, _)) -> Terms = Tail ; Terms = [Term|Tail] ).

% s(vp(...)) is the tree itself, and s(s(...)) is the start term around it.
is_top_node(Model, Name, [Value]) :-
    model_style(Model, trees),
    \+ ( compound(Value), functor(Value, Name, _) ).

%!  root_reading(+Model, +Root, -Reading) is semidet.

root_reading(Model, Root, Reading) :-
    start_value(Model, Root, Value),
    value_reading(Model, Value, Reading).

%!  meaning_fit(+Model, +Given, +Root, -Fit) is semidet.
%
%   The start category Root has the Given meaning. Fit is `loose` if that is a tuple with
%   the same words in more or fewer strings, and else `exact`.

meaning_fit(Model, given(Wanted, Others), Root, Fit) :-
    root_reading(Model, Root, Reading),
    same_reading(Model, Wanted, Reading),
    model_view(Model, G),
    \+ \+ ( Root = Others ; G:notation(dcg), evaluated(G, Root, Others) ),
    (   model_style(Model, joins),
        Wanted = joined([First, Second|Rest]),
        Reading = joined(Items),
        \+ same_length([First, Second|Rest], Items)
    ->  Fit = loose
    ;   Fit = exact
    ).

%!  reading_text(+Model, +Reading, -Text:string) is det.
%
%   Text could follow `=>` in a corpus.

reading_text(Model, Reading, Text) :-
    model_style(Model, Style),
    model_view(Model, G),
    (   Style == logic
    ->  logic_text(Reading, Text)
    ;   Style == joins
    ->  Reading = joined(Items),
        exclude(==(''), Items, Parts),
        maplist(item_text(Model), Parts, Texts),
        atomic_list_concat(Texts, ' ', Joined),
        atom_string(Joined, Text)
    ;   G:notation(dcg)
    ->  reading_value(Style, Reading, Value),
        in_temporary_module(Syntax, true, prolog_text(G, Syntax, Value, Text))
    ;   reading_value(Style, Reading, Value),
        value_text(Model, Value, Text)
    ).

item_text(Model, Item, Text) :-
    (   var(Item)
    ->  Text = (?)
    ;   atomic(Item)
    ->  Text = Item
    ;   value_text(Model, Item, Text)
    ).

value_text(Model, Value, Text) :-
    model_view(Model, G),
    G:notation(Notation),
    any_root(Model, Root),
    start_value(Model, Root, Value),
    start_index(Model, Index),
    decompile(G, [Root], [record(Label, Pairs)]),
    G:feature_index(Label, Feature, Index),
    memberchk(Feature-Description, Pairs),
    ( var(Description) -> Text = "?" ; description_text(Notation, Description, Text) ).

prolog_text(G, Syntax, Value, Text) :-
    forall(G:operator(Priority, Type, Name), op(Priority, Type, Syntax:Name)),
    term_singletons(Value, Lone),
    term_variables(Value, Variables),
    foldl(variable_name(Lone), Variables, Names, 0, _),
    format(string(Text), "~W",
           [Value, [quoted(true), spacing(next_argument), variable_names(Names), module(Syntax)]]).

variable_name(Lone, Variable, Name=Variable, Count, Next) :-
    (   member(Other, Lone),
        Other == Variable
    ->  Name-Next = '_'-Count
    ;   Next is Count + 1,
        ( sub_atom('XYZ', Count, 1, _, Letter) -> Name = Letter ; atom_concat('X', Count, Name) )
    ).
