:- module(dcg_builtins,
          [ builtin/1,
            builtin_ready/1,
            order_matters/1,
            output_goal/1,
            run_builtin/1
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists),
              [ append/2, append/3, delete/3, flatten/2, intersection/3, last/2, list_to_set/2,
                max_list/2, member/2, min_list/2, nextto/3, nth0/3, nth1/3, reverse/2, select/3,
                selectchk/3, subset/2, subtract/3, sum_list/2, union/3
              ]).
:- use_module(prolog_clauses, [shown/2]).

/** <module> The built-in predicates that a DCG's goals may use

All are free of side effects, and run only once their arguments are known well
enough for them to end. library(sandbox) would not do: it lets a goal assert,
print and set flags.
*/

% ready_when(Goal, Condition)
ready_when(true, true).
ready_when(fail, true).
ready_when(false, true).
ready_when(_ = _, true).
ready_when(dif(A, B), ?=(A, B)).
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
ready_when(nextto(_, _, List), is_list(List)).
ready_when(append(Lists, _), ( is_list(Lists), maplist(is_list, Lists) )).
ready_when(sum_list(List, _), numbers(List)).
ready_when(max_list(List, _), numbers(List)).
ready_when(min_list(List, _), numbers(List)).
ready_when(arg(_, Term, _), compound(Term)).
ready_when(functor(Term, Name, Arity),
           ( nonvar(Term) ; atomic(Name), integer(Arity), Arity =< 250 )).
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
ready_when(atom_codes(Atom, Codes), ( short(Atom) ; ground(Codes) )).
ready_when(name(Atom, Codes), ( short(Atom) ; ground(Codes) )).
ready_when(number_codes(Number, Codes), ( short(Number) ; ground(Codes) )).
ready_when(number_chars(Number, Chars), ( short(Number) ; ground(Chars) )).
ready_when(atom_string(Atom, String), ( short(Atom) ; short(String) )).
ready_when(string_concat(A, B, Whole), ( short(A), short(B) ; short(Whole) )).
ready_when(sub_atom(Atom, _, _, _, _), short(Atom)).
ready_when(char_code(Char, Code), ( atom(Char) ; integer(Code) )).
ready_when(char_type(Char, _), atomic(Char)).
ready_when(code_type(Code, _), atomic(Code)).
ready_when(Goal, Condition) :-
    decided_when(Goal, Condition).

% These never wait in Prolog, so their answer depends on what is bound by then.
decided_when(A \= B, ?=(A, B)).
decided_when(A == B, ?=(A, B)).
decided_when(A \== B, ?=(A, B)).
decided_when(A @< B, ground(A-B)).
decided_when(A @> B, ground(A-B)).
decided_when(A @=< B, ground(A-B)).
decided_when(A @>= B, ground(A-B)).
decided_when(A =@= B, ground(A-B)).
decided_when(compare(_, A, B), ground(A-B)).
decided_when(subsumes_term(A, B), ground(A-B)).
decided_when(var(A), nonvar(A)).
decided_when(nonvar(A), nonvar(A)).
decided_when(atom(A), nonvar(A)).
decided_when(atomic(A), nonvar(A)).
decided_when(number(A), nonvar(A)).
decided_when(integer(A), nonvar(A)).
decided_when(float(A), nonvar(A)).
decided_when(string(A), nonvar(A)).
decided_when(compound(A), nonvar(A)).
decided_when(callable(A), nonvar(A)).
decided_when(is_list(A), ( is_list(A) ; ground(A) )).
decided_when(ground(A), ground(A)).
decided_when(copy_term(A, _), ground(A)).
decided_when(term_variables(A, _), ground(A)).
decided_when(memberchk(Item, List), ground(Item-List)).
decided_when(selectchk(Item, List, _), ground(Item-List)).
decided_when(delete(List, Item, _), ground(Item-List)).
decided_when(subset(A, B), ground(A-B)).
decided_when(subtract(A, B, _), ground(A-B)).
decided_when(union(A, B, _), ground(A-B)).
decided_when(intersection(A, B, _), ground(A-B)).
decided_when(flatten(List, _), ground(List)).
decided_when(list_to_set(List, _), ground(List)).
decided_when(sort(List, _), ground(List)).
decided_when(msort(List, _), ground(List)).

numbers(List) :-
    is_list(List),
    maplist(number, List).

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

%!  order_matters(+Goal) is semidet.
%
%   Goal can run at any time, but may answer otherwise once more is bound.

order_matters(Goal) :-
    \+ \+ decided_when(Goal, _).

%!  output_goal(+Goal) is semidet.
%
%   Goal only prints, so that leaving it out changes no parse.

output_goal(format(Stream, _, _)) :-
    !,
    atom(Stream).
output_goal(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity,
              [ write/1, write/2, writeln/1, writeln/2, writeq/1, print/1, display/1, nl/0, nl/1,
                write_canonical/1, write_term/2, tab/1, tab/2, put_char/1, format/1, format/2,
                writef/1, writef/2, portray_clause/1, print_message/2, debug/3, flush_output/0,
                ttyflush/0
              ]).

%!  run_builtin(+Goal) is nondet.
%
%   Run the builtin/1 Goal on its arguments as they are.
%
%   @throws goal_error(Text) if it raises an error, or might not end.

run_builtin(atom_number(Atom, Number)) :-
    var(Atom),
    short(Number),
    !,
    term_to_atom(Number, Atom).
run_builtin(Goal) :-
    (   builtin_ready(Goal)
    ->  catch(Goal, error(_, _), goal_error(Goal))
    ;   acyclic_term(Goal),
        ( order_matters(Goal) ; extends_lists(Goal) )
    ->  catch(call_with_inference_limit(Goal, 100_000, Result), error(_, _), goal_error(Goal)),
        ( Result == inference_limit_exceeded -> goal_error(Goal) ; true )
    ;   goal_error(Goal)
    ).

extends_lists(member(_, _)).
extends_lists(append(_, _, _)).
extends_lists(select(_, _, _)).
extends_lists(length(_, Length)) :-
    integer(Length),
    Length =< 1000.

goal_error(Goal) :-
    shown(Goal, Text),
    throw(goal_error(Text)).
