:- module(dcg_builtins,
          [ builtin/1,
            builtin_ready/1,
            builtin_test/1,
            run_builtin/1,
            deferred_goal/3,
            evaluated/2
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2, nth0/3, nth1/3, reverse/2, select/3]).
:- use_module(faults, [fault/2]).
:- use_module(prolog_clauses, [shown/2]).

/** <module> The built-in predicates that a DCG's goals may use

All are free of side effects, and run only once their arguments are known well
enough for them to end.
*/

% ready_when(Goal, Condition)
ready_when(true, true).
ready_when(fail, true).
ready_when(false, true).
ready_when(_ = _, true).
ready_when(A \= B, ?=(A, B)).
ready_when(A == B, ?=(A, B)).
ready_when(A \== B, ?=(A, B)).
ready_when(dif(A, B), ?=(A, B)).
ready_when(A @< B, ground(A-B)).
ready_when(A @> B, ground(A-B)).
ready_when(A @=< B, ground(A-B)).
ready_when(A @>= B, ground(A-B)).
ready_when(atom(A), nonvar(A)).
ready_when(atomic(A), nonvar(A)).
ready_when(number(A), nonvar(A)).
ready_when(integer(A), nonvar(A)).
ready_when(compound(A), nonvar(A)).
ready_when(_ is A, arithmetic(A)).
ready_when(A < B, arithmetic(A-B)).
ready_when(A > B, arithmetic(A-B)).
ready_when(A =< B, arithmetic(A-B)).
ready_when(A >= B, arithmetic(A-B)).
ready_when(A =:= B, arithmetic(A-B)).
ready_when(A =\= B, arithmetic(A-B)).
ready_when(succ(A, B), ( integer(A) ; integer(B) )).
ready_when(between(Low, High, _), ( integer(Low), integer(High) )).
ready_when(Term =.. List, ( nonvar(Term) ; is_list(List), List = [Name|_], atomic(Name) )).
ready_when(member(_, List), is_list(List)).
ready_when(memberchk(_, List), is_list(List)).
ready_when(select(_, List, _), is_list(List)).
ready_when(nth0(_, List, _), is_list(List)).
ready_when(nth1(_, List, _), is_list(List)).
ready_when(last(List, _), is_list(List)).
ready_when(length(List, _), is_list(List)).
ready_when(reverse(List, _), is_list(List)).
ready_when(append(Front, _, List), ( is_list(Front) ; is_list(List) )).
ready_when(atom_concat(A, B, Whole), ( short(A), short(B) ; short(Whole) )).
ready_when(atomic_list_concat(Parts, _), ( is_list(Parts), maplist(short, Parts) )).
ready_when(atomic_list_concat(Parts, Glue, _), ( is_list(Parts), maplist(short, [Glue|Parts]) )).
ready_when(atom_length(Atom, _), short(Atom)).
ready_when(atom_chars(Atom, Chars), ( short(Atom) ; ground(Chars) )).
ready_when(atom_number(Atom, Number), ( short(Atom) ; short(Number) )).
ready_when(upcase_atom(Atom, _), short(Atom)).
ready_when(downcase_atom(Atom, _), short(Atom)).

% Bounds on text and numbers keep repeated doubling from filling the memory.
short(Text) :-
    atomic(Text),
    atom_length(Text, Length),
    Length =< 1000.

arithmetic(Expression) :-
    call_with_inference_limit(once(expression(Expression)), 10_000, Result),
    Result \== inference_limit_exceeded.

expression(Number) :-
    number(Number),
    abs(Number) < 1.0e100.
expression(Expression) :-
    compound(Expression),
    compound_name_arguments(Expression, Operator, Operands),
    (   Operands = [Base, Exponent],
        memberchk(Operator, [**, ^])
    ->  number(Base), number(Exponent), abs(Exponent) =< 100
    ;   memberchk(Operator, [+, -, *, /, //, mod, rem, abs, min, max])
    ),
    maplist(expression, Operands).

%!  builtin(+Goal) is semidet.

builtin(Goal) :-
    \+ \+ ready_when(Goal, _).

%!  builtin_ready(+Goal) is semidet.
%
%   Later bindings cannot change what Goal means.

builtin_ready(Goal) :-
    acyclic_term(Goal),
    ready_when(Goal, Condition),
    \+ \+ Condition.

%!  builtin_test(+Goal) is semidet.
%
%   Goal is also ready when nothing else can bind its variables.

builtin_test(_ \= _).
builtin_test(_ == _).
builtin_test(_ \== _).

%!  run_builtin(+Goal) is nondet.
%
%   Goal is a builtin/1 that is ready.

run_builtin(memberchk(Item, List)) :-
    !,
    member(Item, List).         % Item may be a word, which is not known yet.
run_builtin(atom_number(Atom, Number)) :-
    var(Atom),
    !,
    atom_length(Number, _),
    term_to_atom(Number, Atom).
run_builtin(Goal) :-
    builtin(Goal),
    catch(Goal, error(_, _),
          ( shown(Goal, Text), fault("the goal ~w raises an error", [Text]) )).

%!  deferred_goal(?Goal, ?Result, ?Term) is semidet.
%
%   Term stands for the Result of Goal until a tree gives Goal its inputs.

deferred_goal(append(Front, Back, List), List, '$append'(Front, Back)).
deferred_goal(reverse(List, Reversed), Reversed, '$reverse'(List)).
deferred_goal(length(List, Length), Length, '$length'(List)).
deferred_goal(succ(Number, Next), Next, '$succ'(Number)).
deferred_goal(Value is Expression, Value, '$is'(Expression)).
deferred_goal(Term =.. List, Term, '$univ'(List)).
deferred_goal(atom_concat(Left, Right, Atom), Atom, '$atom_concat'(Left, Right)).
deferred_goal(atomic_list_concat(Parts, Atom), Atom, '$concat'(Parts)).
deferred_goal(atomic_list_concat(Parts, Glue, Atom), Atom, '$join'(Parts, Glue)).

%!  evaluated(+Term, -Value) is det.
%
%   Value is Term with each deferred goal that can now run replaced by its result.

evaluated(Term, Value) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments0),
        maplist(evaluated, Arguments0, Arguments),
        compound_name_arguments(Inner, Name, Arguments),
        (   deferred_goal(Goal, Result, Inner),
            builtin_ready(Goal),
            catch(run_builtin(Goal), grammar_fault(_), fail)
        ->  Value = Result
        ;   Value = Inner
        )
    ;   Value = Term
    ).
