:- module(tested_logic, [reduced_logic/2, with_reduced_logic/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [nth1/3]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../meanings/lambda', [normal_form/2]).
:- use_module('../meanings/logic_reader', [logic_term/2]).
:- use_module('../meanings/logic_writer', [logic_text/2]).

/** <module> `<...>` values that one rule builds and another tests

NLTK compares them after reduction, whatever their bound variables are called.
Here each becomes the text of its normal form, so that plain unification does too.
*/

%!  reduced_logic(+Value, -Reduced) is semidet.
%
%   Fails unless Value is logic with all its holes filled, and has a normal form.
%   A DRS is left to NLTK, which keeps its referents apart.

reduced_logic(Value, Reduced) :-
    value_term(Value, Term),
    normal_form(Term, Reading),
    logic_text(Reading, Text),
    \+ sub_string(Text, _, _, _, "DRS("),
    atomic_list_concat(['$<', Text, >], Reduced).

value_term(Value, Term) :-
    callable(Value),
    Value =.. [Name|Holes],
    sub_atom(Name, 0, 2, _, '$<'),
    sub_atom(Name, 2, _, 1, Text),
    logic_term(Text, Open),
    maplist(value_term, Holes, Terms),
    mapsubterms(filled(Terms), Open, Term).

filled(Terms, daughter(Index), Term) :-
    nth1(Index, Terms, Term).

%!  with_reduced_logic(+Term, -Reduced) is det.

with_reduced_logic(Term, Reduced) :-
    mapsubterms(reduced_logic, Term, Reduced).
