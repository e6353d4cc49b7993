:- module(dcg_bodies, [expanded_body/3, body_nonterminal/2, body_items/2]).
:- use_module(library(lists), [member/2]).
:- use_module(dcg_library, [library_nonterminal/2, library_rules/2, unread_nonterminal/2]).
:- use_module(dcg_run, [extended_goal/3]).
:- use_module(faults, [fault/2]).
:- use_module(prolog_clauses, [named_term/1, shown/2]).

/** <module> The body of a DCG rule, in few constructs

They are and(A, B), or(A, B), if(If, Then, Else), words(Words), goal(Goal),
call(Nonterminal), variable(Words), `cut`, `end` for the end of the sentence, and
refused(Cause).
*/

%!  expanded_body(@Written, +Known, -Body) is det.
%
%   Known is known(Predicates, Libraries): what the program defines and imports.

expanded_body(Written, Known, Body) :-
    (   var(Written)
    ->  Body = variable(Written)
    ;   construct(Written, Known, Found)
    ->  Body = Found
    ;   beyond_a_chart(Written, What)
    ->  unsupported(What, Body)
    ;   \+ named_term(Written)
    ->  shown(Written, Text),
        format(string(Cause), "~w cannot be a nonterminal", [Text]),
        Body = refused(Cause)
    ;   imported(Written, Known, Imported)
    ->  Body = Imported
    ;   Body = call(Written)
    ).

construct([], _, words([])).
construct([Word|Words], _, words([Word|Words])) :-
    is_list(Words).
construct(String, _, words(Words)) :-
    string(String),
    ( String == "" -> Words = [] ; Words = [String] ).
construct({}, _, words([])).
construct(!, _, cut).
construct('$end', _, end).
construct('$refused'(Cause), _, refused(Cause)).
construct({Goal}, Known, Body) :-
    (   Goal == !
    ->  Body = cut
    ;   subsumes_term((_, _), Goal)
    ->  Goal = (A, B),
        construct(({A}, {B}), Known, Body)
    ;   Body = goal(Goal)
    ).
construct((A, B), Known, and(Left, Right)) :-
    expanded_body(A, Known, Left),
    expanded_body(B, Known, Right).
construct('|'(A, B), Known, Body) :-
    construct((A ; B), Known, Body).
construct((A ; B), Known, Body) :-
    expanded_body(B, Known, Right),
    (   subsumes_term((_ -> _), A)
    ->  A = (If -> Then),
        expanded_body(Then, Known, Left),
        (   subsumes_term({_}, If)
        ->  If = {Test},
            Body = or(and(goal(once(Test)), Left), and(goal(\+ Test), Right))
        ;   expanded_body(If, Known, Condition),
            Body = if(Condition, Left, Right)
        )
    ;   expanded_body(A, Known, Left),
        Body = or(Left, Right)
    ).
construct((If -> Then), Known, Body) :-
    construct((If -> Then ; {fail}), Known, Body).
construct(\+ Inner, _, goal(\+ Goal)) :-
    subsumes_term({_}, Inner),
    Inner = {Goal}.
construct(_:Inner, Known, Body) :-
    expanded_body(Inner, Known, Body).
construct(phrase(Inner), Known, Body) :-
    expanded_body(Inner, Known, Body).
construct(Call, Known, Body) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Extra]),
    extended_goal(Closure, Extra, Nonterminal),
    expanded_body(Nonterminal, Known, Body).

imported(Written, Known, Body) :-
    Known = known(Defined, Libraries),
    member(Library, Libraries),
    functor(Written, Name, Own),
    Arity is Own + 2,
    \+ memberchk(Name/Arity, Defined),
    (   library_nonterminal(Library, Name//Own)
    ->  (   library_rules(Written, Definition)
        ->  Definition = inline(Inner),
            expanded_body(Inner, Known, Body)
        ;   format(string(What), "~q//~d with an argument that is not known", [Name, Own]),
            unsupported(What, Body)
        )
    ;   unread_nonterminal(Library, Name//Own),
        format(string(What), "~q//~d of library(dcg/~w)", [Name, Own, Library]),
        unsupported(What, Body)
    ).

beyond_a_chart(\+ _, "negation (\\+)").
beyond_a_chart((_ *-> _), "a soft cut (*->)").
beyond_a_chart([_|_], "a list of words with an open tail").
beyond_a_chart(Call, "call//N of a variable") :-
    compound(Call),
    compound_name_arity(Call, call, _).

unsupported(What, refused(Cause)) :-
    format(string(Cause), "a chart parser cannot follow ~w", [What]).

%!  body_nonterminal(+Body, -Nonterminal) is nondet.

body_nonterminal(call(Nonterminal), Nonterminal).
body_nonterminal(Body, Nonterminal) :-
    ( Body = and(_, _) ; Body = or(_, _) ; Body = if(_, _, _) ),
    arg(_, Body, Part),
    body_nonterminal(Part, Nonterminal).

%!  body_items(+Body, -Items:list) is multi.
%
%   Items are the word(Word), call(Nonterminal), goal(Goal) and variable(Words)
%   of one way through Body. What commits is left to dcg_commitments.pl.

body_items(Body, Items) :-
    items(Body, Items, []).

items(and(A, B)) --> items(A), items(B).
items(or(A, B)) --> ( items(A) ; items(B) ).
items(if(If, Then, Else)) --> ( items(If), items(Then) ; items(Else) ).
items(words(Words)) --> words(Words).
items(goal(Goal)) --> [goal(Goal)].
items(call(Nonterminal)) --> [call(Nonterminal)].
items(variable(Words)) --> [variable(Words)].
items(cut) --> [].
items(end) --> [].
items(refused(Cause)) --> { fault("~w", [Cause]) }.

words([]) --> [].
words([Word|Words]) --> [word(Word)], words(Words).
