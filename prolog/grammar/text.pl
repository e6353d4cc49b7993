:- module(grammar_text,
          [ rule_text/4,
            text_rules/3,
            category_text/3,
            label_name/2,
            rule_skeleton/3
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(analogy, [with_output/3]).
:- use_module(compile, [compile_rule/4, core_category/3]).
:- use_module(dcg_deferred, [evaluated/3]).
:- use_module(dcg_writer, [nonterminal_name/2]).
:- use_module(decompile, [category_pairs/4, decompile/3]).
:- use_module(faults, [at_line/2, in_source/2]).
:- use_module(notations, [description_text/3, production_text/3, read_statements/4]).
:- use_module(store, [full_category/3]).

/** <module> Rules over a grammar's terms, to and from its notation
*/

%!  rule_text(+G, +Mother, +Daughters, -Text:string) is det.
%
%   Text can be appended to G's file. NLTK cannot say that a slash may be
%   absent or present, so such a rule takes one line for each case. Output-only
%   features that the rule lacks are filled in by analogy.

rule_text(G, Mother, Daughters, Text) :-
    G:notation(Notation),
    copy_term([Mother|Daughters], Core),
    with_output(G, Core, Full),
    in_source("cannot write the rule",
              findall(Line, rule_line(G, Notation, Full, Line), Lines)),
    atomic_list_concat(Lines, '\n', Joined),
    atom_string(Joined, Text).

rule_line(G, Notation, Categories, Line) :-
    decide_slashes(G, Categories),
    decompile(G, Categories, [Mother|Daughters]),
    production_text(Notation, production(Mother, Daughters, none), Line).

decide_slashes(G, Categories) :-
    (   G:shared_layout('*slash*', Functor)
    ->  G:full_layout(Functor, Arity, _),
        decide_slashes(Categories, G, Functor/Arity)
    ;   true
    ).

% A gap made here has no gap of its own, or there would be no end of cases.
decide_slashes(Categories, G, Functor/Arity) :-
    (   undecided_slash(G, Categories, Slash)
    ->  (   Slash = '$no_gap'
        ;   functor(Slash, Functor, Arity),
            ( undecided_slash(G, Slash, Inner) -> Inner = '$no_gap' ; true )
        ),
        decide_slashes(Categories, G, Functor/Arity)
    ;   true
    ).

undecided_slash(G, Term, Slash) :-
    compound(Term),
    (   category_pairs(G, Term, _, Pairs),
        memberchk('*slash*'-Slash, Pairs),
        var(Slash)
    ;   arg(_, Term, Argument),
        undecided_slash(G, Argument, Slash)
    ).

%!  text_rules(+G, +Text, -Rules:list(pair)) is det.
%
%   Rules are the `Mother-Daughters` that Text gives, over G's core terms.
%
%   @throws gramend_error(Message) if Text is faulty, or gives a category a
%   feature that it never has in G.

text_rules(G, Text, Rules) :-
    G:notation(Notation),
    text_to_string(Text, String),
    in_source('<rule>',
              ( read_statements(Notation, String, [rule_of(G)], Statements),
                findall(Rule, statement_rule(G, Statements, Rule), Rules)
              )).

statement_rule(G, Statements, Mother-Daughters) :-
    member(rules(Line, _, Productions), Statements),
    member(Production, Productions),
    at_line(Line, compile_rule(G, Production, Full, Fulls)),
    maplist(core_category(G), [Full|Fulls], [Mother|Daughters]).

%!  category_text(+G, +Category, -Text:string) is det.
%
%   Text shows a core or full Category, or a word, in G's notation.

category_text(G, Given, Text) :-
    G:notation(Notation),
    (   Notation == dcg
    ->  full_category(G, Given, Full),
        evaluated(G, Full, Category)
    ;   Category = Given
    ),
    in_source("cannot write the category",
              ( decompile(G, [Category], [Description]),
                description_text(Notation, Description, Text)
              )).

%!  label_name(+Category, -Name:string) is det.
%
%   Name is the label as its author wrote it.

label_name(Category, Name) :-
    functor(Category, Functor, _),
    nonterminal_name(Functor, Label),
    atom_string(Label, Name).

%!  rule_skeleton(+Mother, +Daughters, -Skeleton:string) is det.
%
%   Skeleton is the rule without its features, such as "PP -> 'of' NP".

rule_skeleton(Mother, Daughters, Skeleton) :-
    maplist(symbol_name, [Mother|Daughters], [Name|Names]),
    atomic_list_concat([Name, ->|Names], ' ', Joined),
    atom_string(Joined, Skeleton).

symbol_name([Word], Name) :-
    !,
    format(string(Name), "'~w'", [Word]).
symbol_name(Category, Name) :-
    label_name(Category, Name).
