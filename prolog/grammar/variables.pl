:- module(grammar_variables, [name_variables/2]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [member/2]).

/** <module> Names for a rule's variables, when it is written
*/

%!  name_variables(+Style, +Descriptions) is det.
%
%   Bind each variable of Descriptions to variable(Name), or to variable('_')
%   if it occurs once. Style `upper` gives A to Z, A1 and so on; `lower`, a to z.

name_variables(Style, Descriptions) :-
    term_singletons(Descriptions, Singletons),
    maplist(=(variable('_')), Singletons),
    term_variables(Descriptions, Shared),
    once(member(Style-First, [upper-0'A, lower-0'a])),
    foldl(name_variable(First), Shared, 0, _).

name_variable(First, variable(Name), Index, Next) :-
    Next is Index + 1,
    Letter is First + Index mod 26,
    Round is Index // 26,
    (   Round =:= 0
    ->  char_code(Name, Letter)
    ;   format(atom(Name), "~c~d", [Letter, Round])
    ).
