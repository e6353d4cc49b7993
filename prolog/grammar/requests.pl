:- module(grammar_requests, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(amendments, [amendments/4, relocations/3]).
:- use_module(convert, [convert_grammar/4]).
:- use_module(decompile, [decompile/3]).
:- use_module(faults, [in_source/2]).
:- use_module(notations, [file_notation/2, production_text/3, start_text/3]).
:- use_module(snapshot, [read_snapshot/3, write_snapshot/2]).
:- use_module(store, [full_rule/4, load_grammar/3, unload_grammar/1]).
:- use_module(text, [rule_skeleton/3]).

/** <module> What python/gramend/grammar.py asks of Prolog
*/

:- public request/3.

request(load, Arguments, Reply) :-
    _{file:File, name:Name, notation:Given, start:Start} :< Arguments,
    _{path:Path, others:Others, words:Texts, added_from:Offset} :< Arguments,
    ( Given == null -> file_notation(Name, Notation) ; atom_string(Notation, Given) ),
    maplist(atom_string, Words, Texts),
    Common = [ name(Name), notation(Notation), pack(true), path(Path), with(Others), words(Words),
               added_from(Offset)
             ],
    ( Start == null -> Options = Common ; Options = [start(Start)|Common] ),
    load_grammar(File, Options, G),
    loaded_reply(G, Reply).
request(snapshot, Arguments, null) :-
    handle(Arguments, G),
    get_dict(file, Arguments, File),
    write_snapshot(G, File).
request(restore, Arguments, Reply) :-
    _{file:File, words:Given} :< Arguments,
    ( Given == null -> Words = all ; Words = Given ),
    read_snapshot(File, Words, G),
    loaded_reply(G, Reply).
request(unload, Arguments, null) :-
    handle(Arguments, G),
    unload_grammar(G).
request(rules, Arguments, Rules) :-
    handle(Arguments, G),
    ignore(get_dict(position, Arguments, Position)),
    findall(Rule, rule_summary(G, Position, Rule), Rules).
request(words, Arguments, Text) :-
    handle(Arguments, G),
    findall(Word,
            ( G:rule(_, _, Daughters), member([Word], Daughters) ; G:packed_entries(_, Word, _) ),
            Words),
    atomic_list_concat(Words, '\n', Joined),    % one text is far quicker to send than a list
    atom_string(Joined, Text).
request(start, Arguments, Text) :-
    handle(Arguments, G),
    G:notation(Notation),
    G:full_start(Start),
    decompile(G, [Start], [Description]),
    start_text(Notation, Description, Text).
request(logic, Arguments, Expressions) :-
    handle(Arguments, G),
    findall([Line, Expression], logic_expression(G, Line, Expression), Expressions).
request(convert, Arguments, Lines) :-
    handle(Arguments, G),
    _{name:Name, notation:Given} :< Arguments,
    atom_string(Notation, Given),
    convert_grammar(G, Name, Notation, Lines).
request(amendments, Arguments, Edits) :-
    handle(Arguments, G),
    _{offset:Offset, encoding:Given} :< Arguments,
    atom_string(Encoding, Given),
    amendments(G, Offset, Encoding, Edits).
request(relocations, Arguments, Edits) :-
    handle(Arguments, G),
    get_dict(paths, Arguments, Pairs),
    findall(Old-New,
            ( member(Pair, Pairs), maplist(atom_string, [Old, New], Pair) ),
            Paths),
    relocations(G, Paths, Edits).
request(notation, Arguments, Notation) :-
    get_dict(name, Arguments, Name),
    file_notation(Name, Notation).
request(write, Arguments, Texts) :-
    _{start:Start, productions:Productions} :< Arguments,
    plain_category(Start, Category),
    start_text(cfg, Category, First),
    in_source("cannot write the grammar", maplist(plain_text, Productions, Rest)),
    Texts = [First|Rest].

loaded_reply(G, _{handle:G, notation:Notation, warnings:Warnings, whole:Whole, parts:Parts,
                  end:End, open:Open, fragile:Fragile}) :-
    findall(Part, ( G:part(File), atom_string(File, Part) ), Parts),
    ( G:text_end(Offset) -> End = Offset ; End = null ),
    ( G:open_vocabulary(_) -> Open = true ; Open = false ),
    ( G:fragile -> Fragile = true ; Fragile = false ),
    G:notation(Notation),
    ( G:packed_entries(_, _, _) -> Whole = false ; Whole = true ),
    findall([Line, Kind, Message], G:warning(Line, Kind, Message), Warnings).

handle(Arguments, G) :-
    get_dict(grammar, Arguments, Handle),
    atom_string(G, Handle).

% A rule that has its statement to itself is shown as its author wrote it.
rule_summary(G, Position, [Line, From, To, Text, Skeleton, Lexical]) :-
    G:production(Position, Id, Line, From-To, Probability),
    full_rule(G, Id, Mother, Daughters),
    (   (   From == To
        ;   ( Other is Position - 1 ; Other is Position + 1 ),
            G:production(Other, _, _, From-To, _)
        )
    ->  G:notation(Notation),
        decompile(G, [Mother|Daughters], [Left|Right]),
        production_text(Notation, production(Left, Right, Probability), Text)
    ;   Text = null
    ),
    rule_skeleton(Mother, Daughters, Skeleton),
    (   Daughters \== [],
        forall(member(Daughter, Daughters), Daughter = [_])
    ->  Lexical = true
    ;   Lexical = false
    ).

logic_expression(G, Line, Expression) :-
    G:notation(fcfg),
    (   G:rule_origin(Id, _, Line),
        full_rule(G, Id, Mother, Daughters)
    ;   G:entry_shape(_, Line, Mother, _),
        Daughters = []
    ),
    sub_term(Term, [Mother|Daughters]),
    callable(Term),
    functor(Term, Name, _),
    sub_atom(Name, 0, _, _, '$<'),
    sub_string(Name, 1, _, 0, Expression).

plain_text([Label, Symbols], Text) :-
    plain_category(Label, Mother),
    maplist(plain_category, Symbols, Daughters),
    production_text(cfg, production(Mother, Daughters, none), Text).

plain_category([Text], [Word]) :-
    !,
    atom_string(Word, Text).
plain_category(Text, record(Label, [])) :-
    atom_string(Label, Text).
