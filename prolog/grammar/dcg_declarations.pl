:- module(dcg_declarations,
          [ label_nonterminal/3,
            tabled_labels/2,
            declaration_lines/3,
            reserved_nonterminal/2
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(corners, [left_recursive/2]).
:- use_module(dcg_writer, [nonterminal_name/2]).

/** <module> What plain SWI-Prolog must be told about a DCG that we write
*/

%!  label_nonterminal(+G, +Label, -Nonterminal) is det.
%
%   Nonterminal is `Name//Arity`.

label_nonterminal(G, Label, Name//Arity) :-
    nonterminal_name(Label, Name),
    ( G:full_layout(Label, Found, _) -> Arity = Found ; Arity = 0 ).

%!  tabled_labels(+G, -Labels:list) is det.
%
%   Without tabling, phrase/2 might never return from these.

tabled_labels(G, Labels) :-
    findall(Label-Symbols,
            ( G:rule(_, Mother, Daughters), maplist(symbol, [Mother|Daughters], [Label|Symbols]) ),
            All),
    sort(All, Skeletons),
    left_recursive(Skeletons, Labels).

symbol(Category, Symbol) :-
    ( Category = [_] -> Symbol = [word] ; functor(Category, Symbol, _) ).

%!  declaration_lines(+Property, +Nonterminals:list, -Lines:list(string)) is det.
%
%   Each of Nonterminals is `Name//Arity`, perhaps with a module.

declaration_lines(Property, Nonterminals, Lines) :-
    findall(Line,
            (   member(Nonterminal, Nonterminals),
                format(string(Line), ":- ~w ~W.",
                       [Property, Nonterminal, [quoted(true), module(system), priority(999)]])
            ),
            Lines).

%!  reserved_nonterminal(+Name, +Arity) is semidet.
%
%   Rules for Name//Arity would be syntax, or clauses of a built-in or a hook.

reserved_nonterminal(Name, Arity) :-
    Full is Arity + 2,
    (   current_predicate(system:Name/Full),
        functor(Head, Name, Full),
        predicate_property(system:Head, built_in)
    ;   memberchk(Name, [call, ',', ;, '|', {}, !, \+, ->, *->, :, '[|]', -->, :-])
    ;   memberchk(Name, [ term_expansion, goal_expansion, exception, resource, message_hook,
                          file_search_path, expand_query, expand_answer
                        ])
    ),
    !.
