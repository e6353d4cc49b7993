:- module(nltk_features, [feature_category//2]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, nth1/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(faults, [fault/2, undecodable/0, within_nesting_limit/1]).
:- use_module(nltk_tokens,
              [blanks//0, expected//1, name//2, peek//1, quoted//2]).

/** <module> Reading NLTK's feature structures

A scope is scope(Variables, Tags, Depth). Variables (`?x`) belong to a line and
reentrance tags (`(1)`) to one category; both are open lists of `Name-Variable`.
*/

:- set_prolog_flag(optimise, true).

%!  feature_category(?Variables, -Category)// is semidet.
%
%   Category describes a label with its features and slash.

feature_category(Variables, record(Label, Pairs)) -->
    (   name(label, Label)
    ->  blanks,
        record_body(scope(Variables, _, 0), Pairs)
    ;   ( peek(0'?) ; peek(0'[) )
    ->  expected("a category with a fixed name, such as NP[...],")
    ).

record_body(Scope, Pairs) -->
    (   "["
    ->  blanks,
        features(Scope, Pairs, Slash),
        blanks
    ;   { Pairs = Slash }
    ),
    (   "/"
    ->  blanks,
        slash(Scope, Value),
        { Slash = ['*slash*'-Value] }
    ;   { Slash = [] }
    ),
    { distinct_features(Pairs) }.

distinct_features(Pairs) :-
    sort(1, @<, Pairs, Distinct),
    length(Pairs, Count),
    (   length(Distinct, Count)
    ->  true
    ;   pairs_keys(Pairs, Names),
        msort(Names, Sorted),
        append(_, [Name, Name|_], Sorted)
    ->  fault("the feature ~w is given twice in one category", [Name])
    ).

% After a slash even a bare name or variable is the label of a record.
slash(Scope0, Value) -->
    { deeper(Scope0, Scope) },
    (   tag(Tag)
    ->  slash(Scope, Tagged),
        { tagged(Scope, Tag, Tagged, Value) }
    ;   variable(Scope, Label)
    ->  record_body(Scope, Pairs),
        { Value = open(['*type*'-Label|Pairs]) }
    ;   name(label, Label)
    ->  record_body(Scope, Pairs),
        { Value = record(Label, Pairs) }
    ;   peek(0'[)
    ->  record_body(Scope, Pairs),
        { Value = open(Pairs) }
    ;   expected("a category after the slash")
    ).

features(Scope, Pairs, Tail) -->
    (   "]"
    ->  { Pairs = Tail }
    ;   feature(Scope, Pair),
        { Pairs = [Pair|More] },
        separator,
        features(Scope, More, Tail)
    ).

separator --> ",", !, blanks.
separator --> blanks, ( "," -> blanks ; peek(0']) -> [] ; expected("a comma or ]") ).

feature(Scope, Name-Value) -->
    (   sign(Value)
    ->  feature_name(Name)
    ;   feature_name(Name),
        blanks,
        (   "="
        ->  blanks,
            (   { Name == '*slash*' }
            ->  slash(Scope, Value)
            ;   value(Scope, Value)
            )
        ;   reference(Scope, Value)
        ->  []
        ;   expected("= and a value")
        )
    ).

feature_name(Name) --> name(feature, Name), !.
feature_name(_) --> expected("a feature's name or ]").

sign(sign(1)) --> "+".
sign(sign(0)) --> "-".

value(Scope, Value) -->
    (   variable(Scope, Variable)
    ->  (   peek(0'[)
        ->  nested_body(Scope, Pairs),
            { Value = open(['*type*'-Variable|Pairs]) }
        ;   { Value = Variable }
        )
    ;   string(Value)
    ->  []
    ;   name(label, Name)
    ->  (   peek(0'[)
        ->  nested_body(Scope, Pairs),
            { Value = record(Name, Pairs) }
        ;   { symbol_value(Name, Value) }
        )
    ;   { deeper(Scope, Inner) },
        structure(Inner, Value)
    ->  []
    ;   expected("a value")
    ).

nested_body(Scope, Pairs) -->
    { deeper(Scope, Inner) },
    record_body(Inner, Pairs).

deeper(scope(Variables, Tags, Depth0), scope(Variables, Tags, Depth)) :-
    Depth is Depth0 + 1,
    within_nesting_limit(Depth).

variable(scope(Variables, _, _), Variable) -->
    "?",
    name(label, Name),
    { memberchk(Name-Variable, Variables) }.

string(Value) --> quoted(python, Codes), !, { atom_codes(Value, Codes) }.
string(Value) --> "u", !, string(Value).
string(Value) --> "r", quoted(literal, Codes), { atom_codes(Value, Codes) }.

symbol_value('True', sign(1)) :- !.
symbol_value('False', sign(0)) :- !.
symbol_value('None', term('$None', [])) :- !.
symbol_value(-, sign(0)) :- !.
symbol_value(Name, Value) :-
    (   Name @< 'A',
        atom_codes(Name, Codes),
        ( Codes = [0'-|Digits] -> true ; Digits = Codes ),
        maplist(digit, Digits)
    ->  number_codes(Value, Codes)
    ;   Value = Name
    ).

digit(Code) :-
    between(0'0, 0'9, Code).

structure(Scope, Value) -->
    tag(Tag),
    \+ ( [Code], { memberchk(Code, `,])}+`) } ),
    !,
    value(Scope, Tagged),
    { tagged(Scope, Tag, Tagged, Value) }.
structure(Scope, open(Pairs)) -->
    \+ \+ ( "[", blanks, starts_features ),
    !,
    record_body(Scope, Pairs).
structure(Scope, Values) -->
    "[", !, blanks,
    list_items(Scope, Values).
structure(Scope, Value) -->
    "(", !,
    sequence(Scope, 0'), '$tuple', '$concatenation', Value).
structure(Scope, term(Name, Values)) -->
    "{", !,
    sequence(Scope, 0'}, '$members', '$union', term(Name, Written)),
    { ground(Written) -> sort(Written, Values) ; Values = Written }.
structure(Scope, Value) -->
    "<", !,
    logic(Scope, Value).
structure(_, sign(1)) -->
    "+".

starts_features --> "]".
starts_features --> sign(_), [Code], { Code \== 0'>, \+ digit(Code) }.
starts_features --> name(feature, _), blanks, ( "=" ; "->" ).

list_items(Scope, Values) -->
    (   "]"
    ->  { Values = [] }
    ;   ( reference(Scope, Value) -> [] ; value(Scope, Value) ),
        { Values = [Value|More] },
        separator,
        list_items(Scope, More)
    ).

% One plus among the separators makes the whole sequence a join.
sequence(Scope, Close, Plain, Joined, term(Name, Values)) -->
    blanks,
    ( "/" -> blanks ; [] ),
    sequence_items(Scope, Close, Values, Separators),
    { memberchk(0'+, Separators) -> Name = Joined ; Name = Plain }.

sequence_items(_, Close, [], []) -->
    [Close],
    !.
sequence_items(Scope, Close, [Value|Values], [Separator|Separators]) -->
    value(Scope, Value),
    blanks,
    (   [Separator], { memberchk(Separator, `,+`) }
    ->  blanks
    ;   peek(Close)
    ->  { Separator = Close }
    ;   { format(string(What), "a comma, + or ~c", [Close]) },
        expected(What)
    ),
    sequence_items(Scope, Close, Values, Separators).

tag(Tag) -->
    "(", name(label, Name), ")", blanks,
    { symbol_value(Name, Tag), integer(Tag) }.

% A tag is known only once its value has been read, which rules out cycles.
tagged(scope(_, Tags, _), Tag, Value, both(Variable, Value)) :-
    (   known_tag(Tags, Tag, _)
    ->  fault("the tag (~d) is given twice in one category", [Tag])
    ;   memberchk(Tag-Variable, Tags)
    ).

known_tag(Tags, Tag, Variable) :-
    nonvar(Tags),
    Tags = [First|Rest],
    (   First = Tag-Variable
    ->  true
    ;   known_tag(Rest, Tag, Variable)
    ).

reference(scope(_, Tags, _), Variable) -->
    "->", blanks,
    (   tag(Tag), { known_tag(Tags, Tag, Variable) }
    ->  []
    ;   expected("the tag of a structure that ends earlier in this category")
    ).

% The expression stays text, for NLTK's logic package, with numbered holes.
logic(scope(Variables, _, _), term(Name, Holes)) -->
    (   logic_text(Text)
    ->  { (   phrase(application(Codes), Text)
          ->  true
          ;   Codes = Text
          ),
          phrase(template(Names, Template), Codes),
          once(length(Names, _)),
          maplist(hole(Variables), Names, Holes),
          format(atom(Name), "$<~s>", [Template])
        }
    ;   expected("a closing > for the expression that starts")
    ).

logic_text([0'-, 0'>|Codes]) --> "->", !, logic_text(Codes).
logic_text([]) --> ">", !.
logic_text(_) --> [0xFFFD], !, { undecodable }.
logic_text([Code|Codes]) --> [Code], logic_text(Codes).

application(Codes) -->
    "app(?", identifier(Function), blanks, ",", blanks, "?", identifier(Argument), ")",
    { format(codes(Codes), "?~s(?~s)", [Function, Argument]) }.

template(Names, [Mark|Template]) -->
    [Mark],
    (   { memberchk(Mark, `?@`) },
        identifier(Codes)
    ->  { Mark == 0'? -> atom_codes(Name, Codes) ; atom_codes(Name, [Mark|Codes]) },
        { once(nth1(Index, Names, Name)),
          format(codes(Template, More), "~d", [Index])
        }
    ;   { Template = More }
    ),
    !,
    template(Names, More).
template(_, []) --> [].

identifier([Code|Codes]) -->
    [Code],
    { code_type(Code, csym) },
    ( identifier(Codes) -> [] ; { Codes = [] } ).

hole(Variables, Name, Hole) :-
    memberchk(Name-Hole, Variables).
