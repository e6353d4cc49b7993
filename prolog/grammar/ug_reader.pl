:- module(ug_reader, [ug_statements/2, ug_category/2]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, is_set/1, member/2]).
:- use_module(description, [words_daughters/3]).
:- use_module(faults, [at_line/2, fault/2, within_nesting_limit/1]).
:- use_module(lexicon, [plain_word/1, shaped_entries/8]).
:- use_module(prolog_clauses, [prolog_term_value/4, shown/2, text_clauses/4]).

/** <module> Reading .ug files, the notation of Pulman and Cussens

    start(s:[]).
    vp:[gaps=A, mor=B] ==> [v:[mor=B], np:[gaps=A, mor=or(pl,s3)]].
    np:[mor=s3] ==> [john].
    lex([dogs, cats], n:[mor=pl]).
*/

%!  ug_statements(+Text:string, -Statements:list) is det.
%
%   Statements are as in description.pl.

ug_statements(Text, Statements) :-
    setup_call_cleanup(trie_new(Shapes),
                       text_clauses(ug, Text, clause_statements(Shapes), Read),
                       trie_destroy(Shapes)),
    findall(Label, ( member(Statement, Read), mother_label(Statement, Label) ), Found),
    sort(Found, Labels),
    findall(Warning, label_as_word(Read, Labels, Warning), Warnings),
    ( Warnings == [] -> Statements = Read ; append(Read, Warnings, Statements) ).

mother_label(rules(_, _, [production(record(Label, _), _, _)|_]), Label).
mother_label(shape(_, _, record(Label, _)), Label).

label_as_word(Statements, Labels, warning(Line, label_as_word, Message)) :-
    member(rules(Line, _, [production(_, [First, Second|Rest], _)]), Statements),
    once(( member([Word], [First, Second|Rest]), memberchk(Word, Labels) )),
    format(string(Message), "~q is a word here; for the category write ~q:[]", [Word, Word]).

clause_statements(Shapes, clause(Term, Line, Span), Statements, Tail) :-
    (   entry_words(Term, Mother, Words),
        plain_words(Words)
    ->  shaped_entries(Shapes, Mother, category_at(Line), Words, Line, Span, Statements, Tail)
    ;   Statements = [Statement|Tail],
        at_line(Line, statement(Term, Line, Span, Statement))
    ).

entry_words('==>'(Mother, Daughters), Mother, [Word]) :-
    Daughters = [Word|End],
    End == [].
entry_words(lex(Written, Mother), Mother, Words) :-
    ( is_list(Written), Written \== [] -> Words = Written ; Words = [Written] ).

plain_words([]).
plain_words([Word|Words]) :-
    atom(Word),
    plain_word(Word),
    plain_words(Words).

category_at(Line, Term, Category) :-
    at_line(Line, category(Term, Category)).

statement(Term, Line, Span, rules(Line, Span, [production(Mother, Daughters, none)])) :-
    ( Term = '==>'(Left, Right) ; Term = '===>'(Left, Right) ),
    !,
    category(Left, Mother),
    (   is_list(Right)
    ->  foldl(daughter, Right, Daughters, [])
    ;   wrong("a list of daughters, such as [np:[], vp:[]]", Right)
    ).
statement(lex(Words, Term), Line, Span, rules(Line, Span, Productions)) :-
    !,
    category(Term, Mother),
    ( is_list(Words), Words \== [] -> List = Words ; List = [Words] ),
    maplist(entry(Mother), List, Productions).
statement(start(Term), Line, _, start(Line, Category)) :-
    !,
    ug_category(Term, Category).
statement(Term, Line, _, declaration(Line, Declaration)) :-
    declaration_form(Term, Example),
    !,
    (   ground(Term),
        declaration(Term, Declaration)
    ->  true
    ;   wrong(Example, Term)
    ).
statement(Term, _, _, _) :-
    wrong("a rule (Mother ==> [Daughters]), lex/2, start/1 or a declaration", Term).

wrong(Expected, Term) :-
    shown(Term, Text),
    fault("expected ~w, but found ~w", [Expected, Text]).

declaration_form(max_daughters(_), "a number, as in max_daughters(3)").
declaration_form(head(_, _), "two labels, as in head(vp, v)").
declaration_form(head_features(_), "a list of features, as in head_features([mor])").
declaration_form(gap_feature(_), "a feature, as in gap_feature(gaps)").
declaration_form(domain(_, _),
                 "distinct values, as in domain(case, [subj,obj]) or \c
                  domain(agr, [[sg,pl], [first,second,third]])").

declaration(max_daughters(Count), max_daughters(Count)) :-
    integer(Count),
    Count >= 1.
declaration(head(Mother, Daughter), head(Mother, Daughter)) :-
    maplist(atom, [Mother, Daughter]).
declaration(head_features(Features), head_features(Features)) :-
    maplist(atom, Features).
declaration(gap_feature(Feature), gap_feature(Feature)) :-
    atom(Feature).
declaration(domain(Feature, Values), domain(Feature, Dimensions)) :-
    atom(Feature),
    ( constants(Values) -> Dimensions = [Values] ; Dimensions = Values ),
    maplist(constants, Dimensions),
    append(Dimensions, All),
    All \== [],
    is_set(All).

constants([Value|Values]) :-
    maplist(constant, [Value|Values]).

constant(Value) :-
    atomic(Value),
    Value \== [].

entry(Mother, Word, production(Mother, Daughters, none)) :-
    (   constant(Word)
    ->  daughter(Word, Daughters, [])
    ;   wrong("a word (in quotes if it has a capital) or a list of words", Word)
    ).

daughter(Term, Daughters, Tail) :-
    (   constant(Term)
    ->  atom_string(Term, Terminal),
        words_daughters(Terminal, Daughters, Tail)
    ;   category(Term, Category),
        Daughters = [Category|Tail]
    ).

%!  ug_category(+Term, -Category) is det.
%
%   Category describes Term, which is `Label:Features` or a bare label.

ug_category(Term, Category) :-
    ( atom(Term) -> Category = record(Term, []) ; category(Term, Category) ).

category(Term, Category) :-
    (   subsumes_term(_:_, Term)
    ->  special(0, Term, Category)
    ;   wrong("a category, such as np:[] or np:[mor=pl]", Term)
    ).

special(Depth, Label:Features, record(Label, Pairs)) :-
    (   atom(Label),
        is_list(Features)
    ->  maplist(feature(Depth), Features, Pairs)
    ;   wrong("a label and a list of features, such as np:[mor=pl]", Label:Features)
    ).
special(Depth, Term, Value) :-
    connective(Term, Connective, Parts),
    (   Connective == and,
        partition(formula_syntax, Parts, Formulas, [Other|Others])
    ->  (   Formulas == []
        ->  Rest = Others
        ;   Conjunction =.. [and|Formulas],
            Rest = [Conjunction|Others]
        ),
        maplist(value(Depth), [Other|Rest], [First|Values]),
        foldl(both, Values, First, Value)
    ;   formula(Depth, Term, Formula),
        Value = boolean(Formula)
    ).

both(Right, Left, both(Left, Right)).

feature(Depth, Feature, Name-Value) :-
    (   subsumes_term(_=_, Feature),
        Feature = (Name=Term),
        atom(Name),
        \+ memberchk(Name, ['*slash*', '*type*'])
    ->  value(Depth, Term, Value)
    ;   wrong("feature=value", Feature)
    ).

value(Depth, Term, Value) :-
    prolog_term_value(special, Depth, Term, Value).

connective(Term, Connective, Parts) :-
    compound(Term),
    compound_name_arguments(Term, Connective, Parts),
    (   Connective == not
    ->  Parts = [_]
    ;   memberchk(Connective, [or, and]),
        Parts \== []
    ).

formula_syntax(Term) :-
    ( constant(Term) -> true ; connective(Term, _, _) ).

formula(Depth, Term, Formula) :-
    (   constant(Term)
    ->  Formula = Term
    ;   connective(Term, Connective, Parts)
    ->  Deeper is Depth + 1,
        within_nesting_limit(Deeper),
        maplist(formula(Deeper), Parts, Formulas),
        (   Connective == not
        ->  Formulas = [Negated],
            Formula = not(Negated)
        ;   Formula =.. [Connective, Formulas]
        )
    ;   wrong("only constants inside or(...) and not(...)", Term)
    ).
