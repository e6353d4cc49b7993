:- module(grammar_build, [build_grammar/4, assert_core_layout/5]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3]).
:- use_module(compile, [compile_category/3, compile_rule/4, core_category/3]).
:- use_module(decompile, [category_pairs/4, decompile/3]).
:- use_module(domains, [assert_domains/2]).
:- use_module(faults, [at_line/2, fault/2]).
:- use_module(layouts, [assert_layouts/2]).
:- use_module(lexicon, [entry_key/3]).
:- use_module(notations, [description_text/3, read_category/3, read_statements/4]).
:- use_module(output_only, [computed_part/3, output_slots/4]).
:- autoload(tested_logic, [with_reduced_logic/2]).

/** <module> From a grammar's text to its facts
*/

:- set_prolog_flag(optimise, true).

% With the option pack(true), this many entries are facts and the rest are packed.
unpacked_entries(10_000).

%!  build_grammar(+G, +Text:string, +Notation, +Options) is det.
%
%   Fill the empty module G with the facts listed in store.pl.

build_grammar(G, Text, Notation, Options) :-
    assertz(G:notation(Notation)),
    (   Notation \== dcg, option(with([_|_]), Options)
    ->  fault("only a Prolog grammar can be read with other files", [])
    ;   true
    ),
    ( option(pack(true), Options) -> unpacked_entries(Most) ; Most = all ),
    read_statements(Notation, Text, [unpacked(Most)|Options], Statements),
    forall(member(fact(Fact), Statements), assertz(G:Fact)),
    assert_layouts(G, Statements),
    ( Notation == ug -> assert_domains(G, Statements) ; true ),
    findall(Rule-Origin, compiled_rule(G, Statements, Rule, Origin), Written),
    start(G, Statements, Options, Written, Start),
    findall(Shape, compiled_shape(G, Statements, Shape), Shapes),
    findall(Mother-[[word]], member(shape(_, _, Mother), Shapes), Entries),
    pairs_keys(Written, Others),
    append(Others, Entries, Rules),
    assert_core(G, Rules, Start),
    ( tests_logic(G, Others) -> with_reduced_logic(Written, Compiled) ; Compiled = Written ),
    setup_call_cleanup(trie_new(Seen),
                       (   maplist(assert_shape(G, Seen), Shapes),
                           foldl(assert_statement(G, Seen), Statements, Compiled-0, _)
                       ),
                       trie_destroy(Seen)),
    forall(member(declaration(_, Term), Statements), assertz(G:declaration(Term))),
    forall(member(warning(Line, Kind, Message), Statements),
           assertz(G:warning(Line, Kind, Message))).

compiled_rule(G, Statements, Mother-Daughters, origin(Line, Span, Probability)) :-
    member(rules(Line, Span, Productions), Statements),
    member(Production, Productions),
    Production = production(_, _, Probability),
    at_line(Line, compile_rule(G, Production, Mother, Daughters)).

tests_logic(G, Rules) :-
    G:notation(fcfg),
    member(Mother-[_|_], Rules),
    \+ ground(Mother),
    core_category(G, Mother, Core),
    computed_part(Core, logic, _),
    !.

compiled_shape(G, Statements, shape(Key, Line, Mother)) :-
    member(shape(Key, Line, Category), Statements),
    at_line(Line, compile_category(G, Category, Mother)).

start(G, Statements, Options, Compiled, Start) :-
    findall(Line-Category, member(start(Line, Category), Statements), Declared),
    (   option(start(Text), Options)
    ->  catch(chosen_start(G, Text, Start), Fault, bad_start(Fault, Text))
    ;   last(Declared, Line-Category)
    ->  at_line(Line, compile_category(G, Category, Start))
    ;   Compiled = [(Mother-_)-origin(Line, _, _)|_]
    ->  assumed_start(G, Mother, Line, Start)
    ;   fault("the grammar has no rules", [])
    ).

chosen_start(G, Text, Start) :-
    G:notation(Notation),
    read_category(Notation, Text, Category),
    compile_category(G, Category, Start),
    functor(Start, Label, _),
    (   G:full_layout(Label, _, _)
    ->  true
    ;   G:overloaded(Name),
        Category = record(Name, _)
    ->  fault("give its arity too, as in ~q//1", [Name])
    ;   fault("the grammar has no such category", [])
    ).

bad_start(Fault, Text) :-
    (   ( Fault = grammar_fault(Cause) ; Fault = grammar_fault(_, Cause) )
    ->  fault("cannot start at ~w: ~w", [Text, Cause])
    ;   throw(Fault)
    ).

% NLTK starts at the first mother with its features. A DCG needs no warning,
% as it has no other way to say where it starts.
assumed_start(G, Mother, Line, Start) :-
    G:notation(Notation),
    functor(Mother, Label, Arity),
    (   Notation == fcfg
    ->  copy_term(Mother, Copy),
        Copy =.. [Label|Values0],
        maplist(unless_computed, Values0, Values),
        Start =.. [Label|Values]
    ;   functor(Start, Label, Arity)
    ),
    (   Notation == dcg
    ->  true
    ;   decompile(G, [Start], [Description]),
        description_text(Notation, Description, Name),
        format(string(Message), "no start category is given, so the first rule's ~w \c
                                 is assumed", [Name]),
        assertz(G:warning(Line, assumed_start, Message))
    ).

unless_computed(Value, Kept) :-
    ( computed_part(Value, _, _) -> true ; Kept = Value ).

assert_core(G, Rules, FullStart) :-
    output_slots(G, Rules, FullStart, Slots),
    forall(G:full_layout(Label, Arity, Features),
           assert_core_layout(G, Slots, Label, Arity, Features)),
    core_category(G, FullStart, Start),
    assertz(G:start(Start)),
    assertz(G:full_start(FullStart)).

%!  assert_core_layout(+G, +Slots, +Label, +Arity, +Features) is det.
%
%   Slots are output-only. A nested category keeps all its features, so its label may
%   have two layouts.

assert_core_layout(G, Slots, Label, Arity, Features) :-
    (   memberchk(Label-_, Slots)
    ->  functor(Full, Label, Arity),
        category_pairs(G, Full, Label, Pairs),
        core_pairs(Pairs, Label-1, Slots, Kept),
        pairs_keys_values(Kept, CoreFeatures, Values),
        Core =.. [Label|Values],
        length(Values, CoreArity),
        assertz(G:projection(Full, Core)),
        assertz(G:layout(Label, CoreArity, CoreFeatures)),
        ( G:nested(Label) -> assertz(G:layout(Label, Arity, Features)) ; true )
    ;   assertz(G:layout(Label, Arity, Features))
    ).

core_pairs([], _, _, []).
core_pairs([Pair|Pairs], Label-Index, Slots, Kept0) :-
    ( ord_memberchk(Label-Index, Slots) -> Kept0 = Kept ; Kept0 = [Pair|Kept] ),
    Next is Index + 1,
    core_pairs(Pairs, Label-Next, Slots, Kept).

assert_shape(G, Seen, shape(Key, Line, Full)) :-
    core_category(G, Full, Core),
    assertz(G:entry_shape(Key, Line, Full, Core)),
    forall(computed_part(Core, Kind, Part), computed_and_tested(Kind, G, Line, Part, [])),
    variant_sha1(Full, Hash),
    trie_insert(Seen, shape(Key), Hash).

% The state is the compiled rules that are left, and the position of the first.
assert_statement(G, Seen, Statement, Compiled-Position, State) :-
    (   Statement = rules(_, _, Productions)
    ->  foldl(assert_rule(G, Seen), Productions, Compiled-Position, State)
    ;   Statement = entries(Entries)
    ->  \+ \+ assert_packed(G, Seen, Entries, Position),
        length(Entries, Count),
        Next is Position + Count,
        State = Compiled-Next
    ;   State = Compiled-Position
    ).

% An entry takes five fields: the id of the rule that it repeats or 0, its shape, and its place.
assert_packed(G, Seen, Entries, Position) :-
    pack(Entries, Seen, Position, Words, Fields),
    Packed =.. [fields|Fields],
    atomic_list_concat(Words, '\n', Joined),
    atom_string(Joined, Text),
    fast_term_serialized(Packed, Bytes),
    assertz(G:packed_entries(Position, Text, Bytes)).

pack([], _, _, [], []).
pack([entry(Own, Line, From, To, Text)|Entries], Seen, Position,
     [Word|Words], [Earlier, Own, Line, From, Length|Fields]) :-
    Next is Position + 1,
    Length is To - From,
    entry_key(Own, Key, _),
    trie_lookup(Seen, shape(Key), Hash),
    atom_string(Word, Text),
    (   trie_lookup(Seen, Hash-Word, Earlier)
    ->  true
    ;   Earlier = 0,
        trie_insert(Seen, Hash-Word, Next)
    ),
    pack(Entries, Seen, Next, Words, Fields).

assert_rule(G, Seen, _, [Rule-origin(Line, Span, Probability)|Later]-Position, Later-Next) :-
    Next is Position + 1,
    (   Rule = Mother-[[Word]]
    ->  variant_sha1(Mother, Hash),
        Key = Hash-Word
    ;   variant_sha1(Rule, Key)
    ),
    (   trie_lookup(Seen, Key, Id)
    ->  true
    ;   Id = Next,
        trie_insert(Seen, Key, Id),
        assertz(G:rule_origin(Id, Position, Line)),
        assert_forms(G, Id, Line, Rule)
    ),
    assertz(G:production(Position, Id, Line, Span, Probability)).

assert_forms(G, Id, Line, Mother-Daughters) :-
    (   G:projection(_, _)
    ->  maplist(core_category(G), [Mother|Daughters], [Core|Cores]),
        assertz(G:rule_with_output(Id, Mother, Daughters))
    ;   Core-Cores = Mother-Daughters
    ),
    assertz(G:rule(Id, Core, Cores)),
    forall(computed_part(Core, Kind, Part),
           computed_and_tested(Kind, G, Line, Part, Cores)).

computed_and_tested(logic, G, Line, Part, Daughters) :-
    term_variables(Daughters, Known),
    term_variables(Daughters-Part, Needed),
    functor(Part, Name, _),
    (   Needed == Known,
        \+ sub_atom(Name, _, _, _, '[')
    ->  computed_and_tested(join, G, Line, Part, Daughters)
    ;   assertz(G:warning(Line, compared_unreduced,
                          "a <...> value built here is tested by another rule, which sees it \c
                           unreduced, as it has a DRS or needs a value from above"))
    ).
computed_and_tested(join, G, _, _, _) :-
    ( G:tested_joins -> true ; assertz(G:tested_joins) ).
computed_and_tested(goal, G, Line, Goal, Daughters) :-
    term_variables(Daughters, Known),
    term_variables(Daughters-Goal, Needed),
    (   ( Needed == Known ; functor(Goal, '$result', _) )
    ->  computed_and_tested(join, G, Line, Goal, Daughters)
    ;   at_line(Line, fault("a {} goal here needs a value from the rule above, \c
                             and a chart is built from the words up", []))
    ).
