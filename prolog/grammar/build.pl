:- module(grammar_build, [build_grammar/4]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(compile, [compile_category/3, compile_rule/4, core_category/3]).
:- use_module(domains, [assert_domains/2]).
:- use_module(faults, [at_line/2, fault/2]).
:- use_module(layouts, [assert_layouts/2]).
:- use_module(notations, [description_text/3, read_statements/3]).

/** <module> From a grammar's text to its facts
*/

%!  build_grammar(+G, +Text:string, +Notation, +Options) is det.
%
%   Fill the empty module G with the facts listed in store.pl.

build_grammar(G, Text, Notation, Options) :-
    assertz(G:notation(Notation)),
    read_statements(Notation, Text, Statements),
    assert_layouts(G, Statements),
    ( Notation == ug -> assert_domains(G, Statements) ; true ),
    findall(Rule, compiled_rule(G, Statements, Rule), Rules),
    start(G, Statements, Options, FullStart),
    forall(G:full_layout(Functor, Arity, Names), assertz(G:layout(Functor, Arity, Names))),
    core_category(G, FullStart, Start),
    assertz(G:start(Start)),
    assertz(G:full_start(FullStart)),
    setup_call_cleanup(trie_new(Seen),
                       foldl(assert_rule(G, Seen), Rules, 0, _),
                       trie_destroy(Seen)),
    forall(member(declaration(_, Term), Statements), assertz(G:declaration(Term))),
    forall(member(warning(Line, Kind, Message), Statements),
           assertz(G:warning(Line, Kind, Message))).

compiled_rule(G, Statements, rule(Mother, Daughters, Line, Span, Probability)) :-
    member(rules(Line, Span, Productions), Statements),
    member(Production, Productions),
    Production = production(_, _, Probability),
    at_line(Line, compile_rule(G, Production, Mother, Daughters)).

assert_rule(G, Seen, rule(Mother, Daughters, Line, Span, Probability), Position, Next) :-
    Next is Position + 1,
    variant_sha1(Mother-Daughters, Key),
    (   trie_lookup(Seen, Key, Id)
    ->  true
    ;   Id = Next,
        trie_insert(Seen, Key, Id),
        assertz(G:rule_origin(Id, Position, Line)),
        assert_forms(G, Id, Mother, Daughters)
    ),
    assertz(G:production(Position, Id, Line, Span, Probability)).

assert_forms(G, Id, Mother, Daughters) :-
    (   G:projection(_, _)
    ->  maplist(core_category(G), [Mother|Daughters], [Core|Cores]),
        assertz(G:rule(Id, Core, Cores)),
        assertz(G:rule_with_output(Id, Mother, Daughters))
    ;   assertz(G:rule(Id, Mother, Daughters))
    ).

start(G, Statements, Options, Start) :-
    findall(Line-Category, member(start(Line, Category), Statements), Declared),
    (   option(start(Label), Options)
    ->  atom_string(Atom, Label),
        compile_category(G, record(Atom, []), Start)
    ;   last(Declared, Line-Category)
    ->  at_line(Line, compile_category(G, Category, Start))
    ;   memberchk(rules(Line, _, [production(First, _, _)|_]), Statements)
    ->  copy_term(First, Category),
        compile_category(G, Category, Start),
        G:notation(Notation),
        description_text(Notation, Category, Name),
        format(string(Message), "no start category is given, so the first rule's ~w \c
                                 is assumed", [Name]),
        assertz(G:warning(Line, assumed_start, Message))
    ;   fault("the grammar has no rules", [])
    ).
