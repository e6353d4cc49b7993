:- module(dcg_library,
          [library_clause/2, library_nonterminal/2, library_rules/2, unread_nonterminal/2]).

/** <module> Library predicates and nonterminals, written out to be unfolded

They say what SWI-Prolog's own do, for input that is words or, with --chars,
characters. Neither is ever a blank.
*/

%!  library_clause(?Head, ?Body) is nondet.

library_clause(ignore(G), ( G -> true ; true )).
library_clause(forall(If, Then), \+ ( If, \+ Then )).
library_clause(maplist(_, []), true).
library_clause(maplist(G, [A|As]), ( call(G, A), maplist(G, As) )).
library_clause(maplist(_, [], []), true).
library_clause(maplist(G, [A|As], [B|Bs]), ( call(G, A, B), maplist(G, As, Bs) )).
library_clause(maplist(_, [], [], []), true).
library_clause(maplist(G, [A|As], [B|Bs], [C|Cs]), ( call(G, A, B, C), maplist(G, As, Bs, Cs) )).
library_clause(foldl(_, [], V, V), true).
library_clause(foldl(G, [A|As], V0, V), ( call(G, A, V0, V1), foldl(G, As, V1, V) )).
library_clause(include(_, [], []), true).
library_clause(include(G, [A|As], L), ( ( call(G, A) -> L = [A|T] ; L = T ), include(G, As, T) )).
library_clause(exclude(_, [], []), true).
library_clause(exclude(G, [A|As], L), ( ( call(G, A) -> L = T ; L = [A|T] ), exclude(G, As, T) )).

%!  library_nonterminal(?Library, ?Nonterminal) is nondet.
%
%   Nonterminal, as `Name//Arity`, comes from library(dcg/Library).

library_nonterminal(Library, Nonterminal) :-
    exports(Library, Nonterminals),
    memberchk(Nonterminal, Nonterminals).

exports(high_order, [optional//2, sequence//2, sequence//3, sequence//5]).
exports(basics, [ blank//0, blanks//0, white//0, whites//0, digit//1, digits//1, integer//1,
                  string//1, string_without//2, eos//0, remainder//1
                ]).

%!  unread_nonterminal(+Library, +Nonterminal) is semidet.
%
%   Library exports Nonterminal too, but it has no rules here.

unread_nonterminal(high_order, foreach//_).
unread_nonterminal(basics, Nonterminal) :-
    memberchk(Nonterminal,
              [ nonblank//1, nonblanks//1, blanks_to_nl//0, alpha_to_lower//1, float//1, number//1,
                xdigit//1, xdigits//1, xinteger//1, prolog_var_name//1, eol//0, atom//1
              ]).

%!  library_rules(+Use, -Definition) is semidet.
%
%   Definition is inline(Body), or the list of the rules that Use needs. Fails if
%   an argument that should be a nonterminal or a list is not known.

library_rules(optional(Match, Default), inline(( Match -> [] ; Default -> [] ))).
library_rules(sequence(Open, P, S, Close, L), inline(( Open, sequence(P, S, L), Close -> [] ))).
library_rules(sequence(Element, _),
              [ (sequence(P, [H|T]) --> call(P, H), sequence(P, T)),
                (sequence(P, []) --> [])
              ]) :-
    general(Element, 1, P).
library_rules(sequence(Element, Separator, _),
              [ ( sequence(P, S, L) -->
                      (   call(P, H)
                      ->  {L = [H|T]},
                          ( S -> sequence(P, S, T), {T = [_|_]} ; {T = []} )
                      ;   {L = []}
                      )
                )
              ]) :-
    general(Element, 1, P),
    general(Separator, 0, S).
library_rules(blank, inline({fail})).
library_rules(white, inline({fail})).
library_rules(blanks, inline([])).
library_rules(whites, inline([])).
library_rules(digit(C), inline(( [C], {member(C, Digits)} ))) :-
    atom_chars('0123456789', Digits).
library_rules(digits(_), [(digits([H|T]) --> digit(H), !, digits(T)), (digits([]) --> [])]).
library_rules(integer(_),
              [ ( integer(I) -->
                      ( [-], {Cs = [-, D|Ds]} ; ( [+] ; [] ), {Cs = [D|Ds]} ),
                      digit(D), digits(Ds), {number_chars(I, Cs)}
                )
              ]).
library_rules(string(_), [(string([]) --> []), (string([H|T]) --> [H], string(T))]).
library_rules(string_without(End, _),
              [ ( string_without(End, L) -->
                      ( [H], {\+ memberchk(H, Ends)} -> {L = [H|T]}, string_without(End, T)
                      ; {L = []}
                      )
                )
              ]) :-
    ground(End),
    ( string(End) -> string_chars(End, Ends) ; Ends = End ).
library_rules(eos, inline('$end')).
library_rules(remainder(Words), inline(( string(Words), '$end' ))).

% One set of rules serves a nonterminal whatever its arguments are.
general(Body, Missing, General) :-
    nonvar(Body),
    (   Missing == 0,
        ( is_list(Body) ; string(Body) ; Body = (_, _) ; Body = (_ ; _) ; Body = {_} )
    ->  copy_term(Body, General)
    ;   callable(Body),
        functor(Body, Name, Arity),
        functor(General, Name, Arity)
    ).
