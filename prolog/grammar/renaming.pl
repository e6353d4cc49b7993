:- module(grammar_renaming, [new_names/3, renamed/3]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(dcg_declarations, [label_nonterminal/3, reserved_nonterminal/2]).

/** <module> Names that the tool for another notation would not take

The patterns for NLTK are those of nltk.grammar and nltk.featstruct.
*/

%!  new_names(+G, +Notation, -Names:list(pair)) is det.
%
%   Names has `label(Old)-New` or `feature(Old)-New` for each name that must change.

new_names(G, Notation, Names) :-
    findall(Name, ( G:full_layout(Name, _, _) ; G:feature_index(_, Name, _) ), Taken),
    findall(Old-Wanted, unfit(Notation, G, Old, Wanted), Found),
    sort(Found, Unfit),
    foldl(new_name(Taken), Unfit, [], Names).

new_name(Taken, Old-Wanted, Names0, Names) :-
    pairs_values(Names0, Given),
    (   ( memberchk(Wanted, Taken) ; memberchk(Wanted, Given) )
    ->  atom_concat(Wanted, '_', Longer),
        new_name(Taken, Old-Longer, Names0, Names)
    ;   Names = [Old-Wanted|Names0]
    ).

unfit(dcg, G, label(Label), Wanted) :-
    G:full_layout(Label, _, _),
    label_nonterminal(G, Label, Name//Arity),
    reserved_nonterminal(Name, Arity),
    atom_concat(Name, '_', Wanted).
unfit(Notation, G, Old, Wanted) :-
    memberchk(Notation, [cfg, pcfg, fcfg]),
    (   G:full_layout(Label, _, _),
        \+ G:shared_layout(_, Label),
        \+ ( G:notation(dcg), sub_atom(Label, _, _, _, //) ),
        Old = label(Label),
        ( Notation == fcfg -> Kind = label ; Kind = nonterminal )
    ;   G:feature_index(_, Feature, _),
        \+ memberchk(Feature, ['*slash*', '*type*']),
        Old = feature(Feature),
        Kind = feature
    ),
    arg(1, Old, Name),
    atom_chars(Name, Chars),
    foldl(fit_char(Kind), Chars, Fit, start, _),
    atom_chars(Wanted, Fit),
    Wanted \== Name.

fit_char(Kind, Char, Fit, Previous, Char) :-
    ( fits(Kind, Previous, Char) -> Fit = Char ; Fit = '_' ).

fits(_, _, Char) :-
    char_type(Char, prolog_identifier_continue).
fits(nonterminal, _, /).
fits(nonterminal, Previous, Char) :-
    Previous \== start,
    memberchk(Char, [^, <, >, -]),
    Previous-Char \== (-)-(>).
fits(label, Previous, -) :-
    Previous \== start.

%!  renamed(+Names:list(pair), +Description0, -Description) is det.

renamed([], Description, Description) :-
    !.
renamed(Names, Old, New) :-
    (   \+ compound(Old)
    ->  New = Old
    ;   Old = record(Label0, Pairs0)
    ->  name_now(Names, label(Label0), Label),
        maplist(renamed_pair(Names), Pairs0, Pairs),
        New = record(Label, Pairs)
    ;   Old = open(Pairs0)
    ->  maplist(renamed_pair(Names), Pairs0, Pairs),
        New = open(Pairs)
    ;   Old =.. [Functor|Arguments0],
        maplist(renamed(Names), Arguments0, Arguments),
        New =.. [Functor|Arguments]
    ).

renamed_pair(Names, Feature0-Value0, Feature-Value) :-
    name_now(Names, feature(Feature0), Feature),
    (   Feature0 == '*type*',
        atom(Value0)
    ->  name_now(Names, label(Value0), Value)
    ;   renamed(Names, Value0, Value)
    ).

name_now(Names, Old, Name) :-
    ( memberchk(Old-New, Names) -> Name = New ; arg(1, Old, Name) ).
