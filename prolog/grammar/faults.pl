:- module(grammar_faults,
          [ fault/2,
            at_line/2,
            in_source/2,
            refuse/2,
            within_nesting_limit/1,
            undecodable/0
          ]).

/** <module> Errors in a grammar's text

The code that finds a fault knows only its cause. The line and the file's name
are added on the way out, by the callers that know them.
*/

:- meta_predicate
    at_line(+, 0),
    in_source(+, 0).

%!  fault(+Format, +Arguments) is det.
%
%   Give up on the grammar, for the cause described.

fault(Format, Arguments) :-
    format(string(Cause), Format, Arguments),
    throw(grammar_fault(Cause)).

%!  at_line(+Line:integer, :Goal) is nondet.
%
%   Blame Line for any fault in Goal.

at_line(Line, Goal) :-
    catch(Goal, grammar_fault(Cause), throw(grammar_fault(Line, Cause))).

%!  in_source(+Name, :Goal) is semidet.
%
%   Turn a fault in Goal into `gramend_error("Name:Line: cause")`.

in_source(Name, Goal) :-
    catch(catch(Goal, grammar_fault(Cause), refuse("~w: ~w", [Name, Cause])),
          grammar_fault(Line, Cause),
          refuse("~w:~d: ~w", [Name, Line, Cause])),
    !.

%!  refuse(+Format, +Arguments) is det.
%
%   Throw a finished message for the user.

refuse(Format, Arguments) :-
    format(string(Message), Format, Arguments),
    throw(gramend_error(Message)).

%!  within_nesting_limit(+Depth:integer) is det.
%
%   A fault, unless values may nest Depth deep.

within_nesting_limit(Depth) :-
    Limit = 100,
    (   Depth =< Limit
    ->  true
    ;   fault("values are nested more than ~d deep", [Limit])
    ).

%!  undecodable is det.
%
%   The fault for U+FFFD, which stands for bytes that could not be decoded.

undecodable :-
    fault("a byte here is not valid in the file's encoding; name the right \c
           one with --grammar-encoding, such as latin-1", []).
