:- module(grammar_store,
          [ load_grammar/3,
            load_grammar_text/4,
            new_grammar/1,
            unload_grammar/1,
            full_rule/4,
            full_category/3,
            grammar_fact/1
          ]).
:- reexport(file_text, [file_text/3]).
:- use_module(library(option), [merge_options/3, option/2, option/3]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(build, [build_grammar/4]).
:- use_module(faults, [in_source/2, refuse/2]).
:- use_module(notations, [file_notation/2, must_be_notation/1]).

/** <module> Loaded grammars

A grammar G is a module of plain facts, which all threads see and which never
changes. A category is a term with one argument for each feature of its label,
and a word is `[Word]`.

    ?- load_grammar('agreement.fcfg', [], G), G:rule(1, Mother, Daughters).
    Mother = 'S', Daughters = ['NP'(N), 'VP'(N)].

Features that only carry output, such as semantics, are left out of the *core*
terms in rule/3, start/1 and layout/3. The *full* terms have them.
*/

:- meta_predicate with_room(0).

%!  grammar_fact(?Head) is nondet.
%
%   Head is the most general form of a kind of fact in a grammar's module.

grammar_fact(packed_entries(_FirstPosition, _Words, _Entries)).
grammar_fact(entry_shape(_Key, _Line, _FullMother, _Mother)).
grammar_fact(rule(_Id, _Mother, _Daughters)).
grammar_fact(start(_Category)).
grammar_fact(notation(_Notation)).
grammar_fact(layout(_Functor, _Arity, _Features)).
grammar_fact(rule_origin(_Id, _Position, _Line)).
grammar_fact(declaration(_Term)).
grammar_fact(warning(_Line, _Kind, _Message)).
grammar_fact(production(_Position, _Id, _Line, _Span, _Probability)).
grammar_fact(rule_with_output(_Id, _FullMother, _FullDaughters)).
grammar_fact(full_start(_Category)).
grammar_fact(full_layout(_Functor, _Arity, _Features)).
grammar_fact(projection(_FullCategory, _CoreCategory)).
grammar_fact(feature_index(_Functor, _Feature, _FullIndex)).
grammar_fact(shared_layout(_Feature, _Functor)).
grammar_fact(value_domain(_Feature, _Dimensions)).
grammar_fact(signed(_Feature)).
grammar_fact(nested(_Label)).
grammar_fact(overloaded(_Label)).
grammar_fact(tested_joins).
grammar_fact(fragile).
grammar_fact(open_vocabulary(_Line)).
grammar_fact(helper(_Head, _Body)).
grammar_fact(part(_File)).
grammar_fact(loading(_Span, _Directive)).
grammar_fact(defined(_Predicate, _Where)).
grammar_fact(declared(_Property, _Predicate)).
grammar_fact(operator(_Priority, _Type, _Name)).
grammar_fact(declared_encoding).
grammar_fact(text_end(_Offset)).

%!  load_grammar(+File, +Options, -G:atom) is det.
%
%   Read File, in the notation that its extension names. Options are those of
%   load_grammar_text/4, and:
%
%     - notation(+Notation)
%     - encoding(+Encoding), as for open/4; `utf8` by default
%
%   @throws gramend_error(Message) if the file is missing or faulty.

load_grammar(File, Options0, G) :-
    merge_options(Options0, [name(File)], Options),
    (   option(notation(Notation), Options)
    ->  true
    ;   file_notation(File, Notation)
    ),
    option(encoding(Encoding), Options, utf8),
    (   exists_file(File),
        access_file(File, read)
    ->  file_text(File, Encoding, Text)
    ;   refuse("~w: no such file, or it cannot be read", [File])
    ),
    load_grammar_text(Text, Notation, Options, G).

%!  load_grammar_text(+Text, +Notation, +Options, -G:atom) is det.
%
%   Notation is `ug`, `cfg`, `pcfg`, `fcfg` or `dcg`. Options:
%
%     - start(+Text): the start category, in place of the grammar's own
%     - name(+Name): what error messages call the text
%     - path(+File): where the text is, for the files that a DCG loads; Name by default
%     - with(+Files): more files for a DCG, as if they were consulted first
%     - words(+Words): what a DCG's rule for any word is to match
%     - added_from(+Offset): a DCG's rules from here on are taken to be multifile
%     - pack(true): pack a very large lexicon. G is then fit only to be written
%       as a snapshot, if it has any packed_entries/3.

load_grammar_text(Text, Notation, Options, G) :-
    must_be_notation(Notation),
    option(name(Name), Options, '<grammar>'),
    text_to_string(Text, String),
    new_grammar(G),
    catch(with_room(in_source(Name, build_grammar(G, String, Notation, Options))),
          Error,
          ( unload_grammar(G), throw(Error) )).

% A large lexicon's words would set off the atom collector a hundred times, to free nothing.
% A million entries that share no category, or are a DCG's, outgrow the usual stacks.
with_room(Goal) :-
    current_prolog_flag(agc_margin, Margin),
    current_prolog_flag(stack_limit, Limit),
    Larger is max(Limit, 4_000_000_000),
    setup_call_cleanup(set_limits(5_000_000, Larger), \+ \+ Goal, set_limits(Margin, Limit)).

set_limits(Margin, Stack) :-
    set_prolog_flag(agc_margin, Margin),
    trim_stacks,
    set_prolog_flag(stack_limit, Stack).

%!  new_grammar(-G:atom) is det.
%
%   G is a new module, with no facts yet.

new_grammar(G) :-
    gensym(gramend_grammar_, G),
    forall(( grammar_fact(Head), functor(Head, Functor, Arity) ),
           dynamic(G:Functor/Arity)).

%!  unload_grammar(+G) is det.
%
%   Forget G. Modules that keep tables for it free them in unloading/1.

:- multifile unloading/1.

unload_grammar(G) :-
    forall(unloading(G), true),
    forall(grammar_fact(Head), retractall(G:Head)).

%!  full_rule(+G, ?Id, -Mother, -Daughters) is nondet.
%
%   Rule Id with its output-only features.

full_rule(G, Id, Mother, Daughters) :-
    (   G:projection(_, _)
    ->  G:rule_with_output(Id, Mother, Daughters)
    ;   G:rule(Id, Mother, Daughters)
    ).

%!  full_category(+G, +Core, -Full) is det.
%
%   Full is the category or word Core with its output-only features open.

full_category(G, Core, Full) :-
    (   G:projection(Found, Core)
    ->  Full = Found
    ;   Full = Core
    ).
