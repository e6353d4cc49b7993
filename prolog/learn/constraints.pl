:- module(constraints,
          [ load_constraints/1,
            unload_constraints/0,
            with_constraints/2,
            forbidden_by_user/3
          ]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../grammar/decompile', [decompile/3]).
:- use_module('../grammar/faults', [refuse/2]).

/** <module> Users' own constraints on learned rules

A constraints file is a Prolog program that defines forbidden/2. It sees each
rule as a `.ug` file would have it, whatever the grammar's notation:

    forbidden(np:_, Daughters) :- memberchk(vp:_, Daughters).
    forbidden(_:Features, _) :- memberchk(case=Case, Features), Case == subj.
*/

:- meta_predicate with_constraints(+, 0).

:- dynamic loaded/1.
:- thread_local load_fault/1.

inferences_per_rule(1000000).

%!  load_constraints(+File) is det.
%
%   Run File, whose forbidden/2 then holds for all threads, in place of any
%   constraints loaded before.
%
%   @throws gramend_error(Message) if File is missing or faulty.

load_constraints(File) :-
    unload_constraints,
    (   exists_file(File),
        access_file(File, read)
    ->  atom_string(Name, File),
        assertz(loaded(Name)),
        consult_quietly(Name)
    ;   refuse("~w: no such file, or it cannot be read", [File])
    ),
    (   retract(load_fault(Fault))
    ->  unload_constraints,
        refuse("~w", [Fault])
    ;   predicate_property(gramend_user_constraints:forbidden(_, _), number_of_clauses(Count)),
        Count > 0
    ->  true
    ;   unload_constraints,
        refuse("~w: no clause for forbidden(Mother, Daughters)", [File])
    ).

consult_quietly(File) :-
    setup_call_cleanup(
        (   open(File, read, Stream, [encoding(utf8), bom(true)]),
            asserta(( user:thread_message_hook(Term, error, _) :-
                          constraints:note_fault(File, Term)
                    ), Hook)
        ),
        load_files(gramend_user_constraints:File, [stream(Stream), silent(true)]),
        (   erase(Hook),
            close(Stream)
        )).

:- public note_fault/2.

note_fault(File, Term) :-
    (   Term = error(syntax_error(_), Where),
        ( Where = file(_, Line, _, _) ; Where = stream(_, Line, _, _) )
    ->  true
    ;   source_location(_, Line)
    ->  true
    ;   Line = 1
    ),
    cause(Term, Cause),
    format(string(Fault), "~w:~d: ~w", [File, Line, Cause]),
    assertz(load_fault(Fault)).

cause(Term, Cause) :-
    (   Term = error(existence_error(procedure, _:Indicator), _)
    ->  format(string(Cause), "~q is not defined", [Indicator])
    ;   ( Term = error(Formal, _) -> Bare = error(Formal, _) ; Bare = Term ),
        message_text(Bare, Cause)
    ).

message_text(Term, Text) :-
    prolog:translate_message(Term, Lines, []),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Printed).

%!  unload_constraints is det.

unload_constraints :-
    retractall(load_fault(_)),
    forall(retract(loaded(File)), unload_file(File)).

%!  with_constraints(+File, :Goal) is semidet.
%
%   Run Goal once under File's constraints, or under none if File is `null`.

with_constraints(null, Goal) :-
    !,
    once(Goal).
with_constraints(File, Goal) :-
    setup_call_cleanup(load_constraints(File), once(Goal), unload_constraints).

%!  forbidden_by_user(+G, +Mother, +Daughters) is semidet.
%
%   @throws gramend_error(Message) if forbidden/2 goes wrong or does not end.

forbidden_by_user(G, Mother, Daughters) :-
    loaded(File),
    decompile(G, [Mother|Daughters], Descriptions),
    maplist(written(Descriptions), Descriptions, [Written|Writtens]),
    inferences_per_rule(Limit),
    Forbidden =.. [forbidden, Written, Writtens],
    \+ \+ (   catch(call_with_inference_limit(gramend_user_constraints:Forbidden, Limit, Result),
                    error(Formal, _),
                    (   cause(error(Formal, _), Cause),
                        refuse("~w: in forbidden/2: ~w", [File, Cause])
                    )),
              (   Result == inference_limit_exceeded
              ->  refuse("~w: forbidden/2 took more than ~D inferences on one rule", [File, Limit])
              ;   true
              )
          ).

written(_, [Word], Word) :-
    !.
written(Rule, Category, Written) :-
    value(Rule, Category, Written).

value(_, Value, Value) :-
    \+ compound(Value),
    !.
value(Rule, record(Label, Pairs), Label:Features) :-
    convlist(feature(Rule), Pairs, Features).
value(Rule, open(Pairs), Features) :-
    convlist(feature(Rule), Pairs, Features).
value(Rule, [Head0|Tail0], [Head|Tail]) :-
    value(Rule, Head0, Head),
    value(Rule, Tail0, Tail).
value(_, sign(Bit), Bit).
value(_, boolean(Formula), Term) :-
    formula(Formula, Term).
value(Rule, both(Name, Description), Name) :-
    value(Rule, Description, Name).
value(Rule, term(Name, Descriptions), Term) :-
    maplist(value(Rule), Descriptions, Values),
    Term =.. [Name|Values].

% A feature that the rule leaves open is left out.
feature(Rule, Name-Description, Name=Value) :-
    \+ ( var(Description), occurrences_of_var(Description, Rule, 1) ),
    value(Rule, Description, Value).

formula(Formula, Term) :-
    (   Formula =.. [Connective, Inner]
    ->  ( is_list(Inner) -> Parts = Inner ; Parts = [Inner] ),
        maplist(formula, Parts, Terms),
        Term =.. [Connective|Terms]
    ;   Term = Formula
    ).
