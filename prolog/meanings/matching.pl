:- module(matching, [matched_choice/5]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, same_length/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(lambda, [applied/3, eta_reduced/2, has_variable/2, head_form/4]).
:- use_module(scene, [open_template/3]).
:- use_module(typing, [sentence_term/3, term_choice/4]).

/** <module> Lambda terms that give a sentence its meaning

Higher-order matching, after Huet. The sentence's term is reduced from the top and compared
with the wanted reading. When reduction stops at a hole, the hole either takes one of the
variables in its scope as its head, or imitates the head of what is wanted there.
*/

most_arguments(3).

%!  matched_choice(+Scene, +Numbers, +Goal, +Size, -Choice) is nondet.
%
%   Goal is `goal(Derivation, Wanted, Allowed)`: a ground reading, and the constants that
%   may be brought in. The terms have Size occurrences of variables in all.

matched_choice(Scene, Numbers, goal(Derivation, Wanted, Allowed), Size, Choice) :-
    sentence_term(Scene, Derivation, Open),
    maplist(unknown(Scene), Numbers, Unknowns),
    mapsubterms(as_function(Unknowns), Open, Term),
    matches(Allowed, [], Term-[], Wanted, Size-[], 0-_),
    foldl(solved(Scene), Unknowns, Templates, 0, Cost),
    Choice = choice(Cost, Templates, []).

unknown(Scene, Number, unknown(Number, hole(Scope, _))) :-
    open_template(Scene, Number, [_|Daughters]),
    append(Daughters, Values),
    findall(daughter(Number, Index), nth1(Index, Values, _), Scope).

as_function(Unknowns, unknown(Number), Function) :-
    memberchk(unknown(Number, Hole), Unknowns),
    Hole = hole(Scope, _),
    abstracted(Scope, Hole, Function).

abstracted([], Body, Body).
abstracted([Name|Names], Body, l(Name, Inner)) :-
    abstracted(Names, Body, Inner).

% The state is how many variables may still be placed, and the daughters that have been.
matches(Allowed, Arguments, Term-Bindings, Wanted, State0, State) :-
    (   Wanted = \(Variable, Body)
    ->  append(Arguments, [r(Variable)-[]], More),
        matches(Allowed, More, Term-Bindings, Body, State0, State)
    ;   head_form(Term, Bindings, Arguments, Form),
        form_matches(Form, Allowed, Wanted, State0, State)
    ).

form_matches(rigid(Head, Arguments), Allowed, Wanted, State0, State) :-
    parts(Wanted, Head, Parts),
    same_length(Arguments, Parts),
    foldl(matches(Allowed, []), Arguments, Parts, State0, State).
form_matches(open(hole(Scope, Term), Bindings, Arguments), Allowed, Wanted, State0, State) :-
    filling(Scope, Arguments, Allowed, Wanted, Term, State0, State1),
    matches(Allowed, Arguments, Term-Bindings, Wanted, State1, State).

parts(Wanted, Head, Parts) :-
    (   Wanted = '$VAR'(_)
    ->  Head-Parts = r(Wanted)-[]
    ;   Wanted =.. ['$apply', Variable|Arguments]
    ->  Head-Parts = r(Variable)-Arguments
    ;   Wanted =.. [Name|Arguments],
        Head = c(Name),
        ( memberchk(Name, [&, '|']) -> regrouped(Name, Arguments, Parts) ; Parts = Arguments )
    ).

% NLTK prints (a & b & c) however it is grouped. The wanted reading groups to the left.
regrouped(_, Parts, Parts).
regrouped(Name, [Left, Last], [Front, Back]) :-
    Left =.. [Name|Inner],
    regrouped(Name, Inner, [Front, Middle]),
    Back =.. [Name, Middle, Last].

filling(Scope, _, _, _, Term, Size0-Used, Size-Now) :-
    Size0 > 0,
    Size is Size0 - 1,
    member(Name, Scope),
    ( Name = daughter(_, _) -> \+ memberchk(Name, Used), Now = [Name|Used] ; Now = Used ),
    most_arguments(Most),
    between(0, Most, Count),
    length(Parts, Count),
    maplist(hole_for(Scope), Parts, Holes),
    applied(v(Name), Holes, Term).
filling(Scope, [_|_], _, _, Term, State, State) :-
    hole_for(Scope, \(_, _), Term).
filling(Scope, [], Allowed, Wanted, Term, State, State) :-
    once(parts(Wanted, c(Name), Parts)),
    memberchk(Name, Allowed),
    maplist(hole_for(Scope), Parts, Holes),
    applied(c(Name), Holes, Term).

hole_for(Scope, Wanted, Term) :-
    (   subsumes_term(\(_, _), Wanted)
    ->  length(Scope, Name),
        Term = l(Name, hole([Name|Scope], _))
    ;   Term = hole(Scope, _)
    ).

% A constant belongs with a word, so it costs more in a rule that has daughters.
solved(Scene, unknown(Number, Hole), Template, Cost0, Cost) :-
    Hole = hole(Scope, _),
    eta_reduced(Hole, Short),
    aggregate_all(count, sub_term(c(_), Short), Constants),
    aggregate_all(count,
                  (   member(Name, Scope), \+ has_variable(Name, Short)
                  ;   sub_term(l(Name, Body), Short), \+ has_variable(Name, Body)
                  ),
                  Unused),
    ( Scope == [] -> Each = 1 ; Each = 2 ),
    Cost is Cost0 + Each * Constants + 3 * Unused,
    mapsubterms(own_daughter, Short, Term),
    term_choice(Scene, Number, Term, Template).

own_daughter(daughter(_, Index), daughter(Index)).
