:- module(session,
          [ open_session/3,
            close_session/1,
            session_model/4,
            session_parser/2,
            session_rules/3,
            keep/3,
            kept/3,
            forget/2
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module('../grammar/text', [text_rules/3]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module(model, [free_model/1, new_model/5]).
:- use_module(trials, [close_batch/1]).

/** <module> What one run of the learner keeps between requests

Repairs travel as text, so what is tried is exactly what will be written.
*/

:- dynamic session_grammar/3, kept/3, read_rules/3.

:- multifile parser_tables:tables_in_use/0.
parser_tables:tables_in_use :- session_grammar(_, _, _).

%!  open_session(+Grammar, +Positions:list, -Session:atom) is det.
%
%   Positions are those of the rules in Grammar that an earlier run added.

open_session(Grammar, Positions, Session) :-
    gensym(learning_, Session),
    findall(Id, (member(Position, Positions), Grammar:rule_origin(Id, Position, _)), Ids),
    assertz(session_grammar(Session, Grammar, Ids)).

%!  session_model(+Session, +Added, +Uses, -Model) is det.

session_model(Session, Added, Uses, Model) :-
    session_grammar(Session, Grammar, Learned),
    new_model(Grammar, Learned, Added, Uses, Model).

%!  close_session(+Session) is det.

close_session(Session) :-
    forget(Session, _),
    retractall(session_grammar(Session, _, _)),
    retractall(read_rules(_, Session, _)).

%!  session_parser(+Session, -Parser) is det.

session_parser(Session, Parser) :-
    session_grammar(Session, Grammar, _),
    grammar_parser(Grammar, Parser).

%!  keep(+Session, +Thing, -Key:integer) is det.
%!  kept(+Session, +Key, -Thing) is semidet.
%!  forget(+Session, ?Key) is det.
%
%   Thing is `model(Model, Uses)`, `batch(Batch)` or `proposal(Proposal)`.

keep(Session, Thing, Key) :-
    flag(gramend_kept, Key, Key + 1),
    assertz(kept(Session, Key, Thing)).

forget(Session, Key) :-
    forall(retract(kept(Session, Key, Thing)), free(Thing)).

free(proposal(_)).
free(model(Model, _)) :-
    free_model(Model).
free(batch(Batch)) :-
    close_batch(Batch).

%!  session_rules(+Session, +Texts:list(string), -Rules:list(pair)) is det.

session_rules(Session, Texts, Rules) :-
    maplist(text_rules_once(Session), Texts, Lists),
    append(Lists, Rules).

text_rules_once(Session, Text, Rules) :-
    atom_string(Key, Text),
    (   read_rules(Key, Session, Known)
    ->  Rules = Known
    ;   session_grammar(Session, Grammar, _),
        text_rules(Grammar, Text, Rules),
        assertz(read_rules(Key, Session, Rules))
    ).
