:- module(lambda,
          [ head_form/4,
            normal_form/2,
            spine/3,
            applied/3,
            eta_reduced/2,
            has_variable/2
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(occurs), [sub_term/2]).

/** <module> Lambda terms and their normal forms

  | v(Name)           | a variable that an l/2 binds                           |
  | c(Name)           | a constant; '$missing' stands for a meaning that lacks |
  | r(Variable)       | a variable of the reading, such as a referent          |
  | a(Function, Term) | an application                                         |
  | l(Name, Body)     | an abstraction                                         |
  | hole(Scope, Term) | an unknown part, while Term is unbound                 |

A normal form is a *reading*: a plain Prolog term, in which an abstraction is
`\(Variable, Body)` and an applied variable is `'$apply'(Variable, Argument, ...)`.
Each abstraction has its own variable, so readings that differ only in the names
of bound variables are variants.
*/

:- set_prolog_flag(optimise, true).

%!  head_form(+Term, +Bindings, +Arguments, -Form) is det.
%
%   Reduce Term applied to Arguments until its head shows. An argument is
%   `Term-Bindings`, and Bindings pair names with arguments. Form is
%   `function(Term-Bindings)`, `rigid(Head, Arguments)` or `open(Hole, Bindings, Arguments)`.

head_form(v(Name), Bindings, Arguments, Form) :-
    memberchk(Name-(Term-Own), Bindings),
    head_form(Term, Own, Arguments, Form).
head_form(c(Name), _, Arguments, rigid(c(Name), Arguments)).
head_form(r(Variable), _, Arguments, rigid(r(Variable), Arguments)).
head_form(a(Function, Term), Bindings, Arguments, Form) :-
    head_form(Function, Bindings, [Term-Bindings|Arguments], Form).
head_form(l(Name, Body), Bindings, Arguments, Form) :-
    (   Arguments = [First|Rest]
    ->  head_form(Body, [Name-First|Bindings], Rest, Form)
    ;   Form = function(l(Name, Body)-Bindings)
    ).
head_form(hole(Scope, Term), Bindings, Arguments, Form) :-
    (   var(Term)
    ->  Form = open(hole(Scope, Term), Bindings, Arguments)
    ;   head_form(Term, Bindings, Arguments, Form)
    ).

%!  normal_form(+Term, -Reading) is semidet.
%
%   Fails if Term has an open hole, or no normal form within reach.

normal_form(Term, Reading) :-
    call_with_inference_limit(reading([], Term-[], Reading), 200_000, Outcome),
    Outcome \== inference_limit_exceeded.

reading(Arguments, Term-Bindings, Reading) :-
    head_form(Term, Bindings, Arguments, Form),
    form_reading(Form, Reading).

form_reading(function(Function), \(Variable, Body)) :-
    reading([r(Variable)-[]], Function, Body).
form_reading(rigid(Head, Arguments), Reading) :-
    maplist(reading([]), Arguments, Parts),
    (   Head = c(Name), Name \== '$missing'
    ->  ( Parts == [] -> Reading = Name ; built(Name, Parts, Reading) )
    ;   ignore(Head = r(Variable)),
        ( Parts == [] -> Reading = Variable ; Reading =.. ['$apply', Variable|Parts] )
    ).

built(Name, Parts, Reading) :-
    (   subsumes_term((+)-['DRS'(_, _), 'DRS'(_, _)], Name-Parts)
    ->  Parts = ['DRS'(Referents1, Conditions1), 'DRS'(Referents2, Conditions2)],
        append(Referents1, Referents2, Referents),
        append(Conditions1, Conditions2, Conditions),
        Reading = 'DRS'(Referents, Conditions)
    ;   atom(Name),
        Reading =.. [Name|Parts]
    ).

%!  spine(+Term, -Head, -Arguments:list) is det.
%!  applied(+Head, +Arguments:list, -Term) is det.
%
%   Term is Head applied to Arguments.

spine(Term, Head, Arguments) :-
    spine(Term, Head, [], Arguments).

spine(Term, Head, Later, Arguments) :-
    (   Term = a(Function, Argument)
    ->  spine(Function, Head, [Argument|Later], Arguments)
    ;   Head-Arguments = Term-Later
    ).

applied(Head, Arguments, Term) :-
    foldl(apply_to, Arguments, Head, Term).

apply_to(Argument, Function, a(Function, Argument)).

%!  eta_reduced(+Term, -Short) is semidet.
%
%   Short is Term without its filled holes, and with `F` for each `\x.F(x)` that
%   is not a quantifier's or a predicate's. Fails if a hole is open.

eta_reduced(hole(_, Term), Short) :-
    !,
    nonvar(Term),
    eta_reduced(Term, Short).
eta_reduced(a(Function0, Argument0), a(Function, Argument)) :-
    !,
    eta_reduced(Function0, Function),
    (   Function = c(_),
        Argument0 = l(Name, Body0)
    ->  eta_reduced(Body0, Body),
        Argument = l(Name, Body)
    ;   eta_reduced(Argument0, Argument)
    ).
eta_reduced(l(Name, Body0), Short) :-
    !,
    eta_reduced(Body0, Body),
    (   Body = a(Function, v(Name)),
        spine(Function, v(_), _),
        \+ has_variable(Name, Function)
    ->  Short = Function
    ;   Short = l(Name, Body)
    ).
eta_reduced(Term, Term).

%!  has_variable(+Name, +Term) is semidet.

has_variable(Name, Term) :-
    sub_term(Part, Term),
    Part == v(Name),
    !.
