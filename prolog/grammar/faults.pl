:- module(grammar_faults,
          [ fault/2,
            faults/1,
            at_line/2,
            in_source/2,
            place_text/3,
            refuse/2,
            within_nesting_limit/1,
            undecodable/0
          ]).
:- use_module(library(lists), [member/2]).

/** <module> Errors in a grammar's text

The code that finds a fault knows only its cause. The line and the file's name
are added on the way out, by the callers that know them. A line of another file
is `in(File, Line, Own)`, where Own is the grammar's line that loads that file.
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

%!  faults(+Faults:list(pair)) is det.
%
%   Give up on the grammar, for each `Line-Cause`.

faults(Faults) :-
    ( Faults = [Line-Cause] -> throw(grammar_fault(Line, Cause)) ; throw(grammar_faults(Faults)) ).

%!  at_line(+Line, :Goal) is nondet.
%
%   Blame Line for any fault in Goal.

at_line(Line, Goal) :-
    catch(Goal, grammar_fault(Cause), throw(grammar_fault(Line, Cause))).

%!  in_source(+Name, :Goal) is semidet.
%
%   Turn a fault in Goal into `gramend_error("Name:Line: cause")`.

in_source(Name, Goal) :-
    catch(Goal, Error, located(Error, Name)),
    !.

located(grammar_fault(Cause), Name) :-
    !,
    refuse("~w: ~w", [Name, Cause]).
located(grammar_fault(Line, Cause), Name) :-
    !,
    located(grammar_faults([Line-Cause]), Name).
located(grammar_faults(Faults), Name) :-
    !,
    findall(Text,
            (   member(Line-Cause, Faults),
                place_text(Name, Line, Place),
                format(string(Text), "~w: ~w", [Place, Cause])
            ),
            Texts),
    atomic_list_concat(Texts, '\n', Message),
    refuse("~w", [Message]).
located(Error, _) :-
    throw(Error).

%!  place_text(+Name, +Line, -Text:string) is det.
%
%   Text is `file:line`, in the grammar called Name or in a file that it loads.

place_text(Name, Line, Text) :-
    ( Line = in(File, Number, _) -> true ; File-Number = Name-Line ),
    format(string(Text), "~w:~d", [File, Number]).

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
