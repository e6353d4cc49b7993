:- module(session,
          [ open_session/2,
            close_session/1,
            session_model/3,
            note_uses/2,
            session_rules/3
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module('../grammar/text', [text_rules/3]).
:- use_module(model).
:- use_module(ranked).

/** <module> What one run of the learner keeps between calls

Repairs travel as text, so what is tried is exactly what will be written.
*/

:- dynamic session_grammar/2, session_uses/2, kept_model/3, read_rules/3.

:- multifile parser_tables:tables_in_use/0.
parser_tables:tables_in_use :- session_grammar(_, _).

% The model in use, and an older one whose lattices are still being drawn on.
models_kept(2).

%!  open_session(+Grammar, -Session:atom) is det.

open_session(Grammar, Session) :-
    gensym(learning_, Session),
    assertz(session_grammar(Session, Grammar)),
    assertz(session_uses(Session, [])).

%!  close_session(+Session) is det.

close_session(Session) :-
    retractall(session_grammar(Session, _)),
    retractall(session_uses(Session, _)),
    retractall(kept_model(Session, _, _)),
    retractall(read_rules(_, Session, _)).

%!  note_uses(+Session, +Uses:list(pair)) is det.
%
%   Add to the counts that later models are weighted by.

note_uses(Session, Uses) :-
    retract(session_uses(Session, Before)),
    !,
    append(Uses, Before, All),
    summed(All, After),
    assertz(session_uses(Session, After)).

%!  session_model(+Session, +Key:pair, -Model) is det.
%
%   Key is `Epoch-Texts`. Model is the grammar with the rules in Texts, weighted
%   as it was when Key was first asked for.

session_model(Session, Key, Model) :-
    (   retract(kept_model(Session, Key, Kept))
    ->  Model = Kept
    ;   Key = _-Texts,
        session_rules(Session, Texts, Rules),
        session_grammar(Session, Grammar),
        session_uses(Session, Uses),
        new_model(Grammar, Rules, Uses, Model)
    ),
    findall(Other-Old, retract(kept_model(Session, Other, Old)), Older),
    models_kept(Count),
    first(Count, [Key-Model|Older], Recent),
    forall(member(Name-Used, Recent), assertz(kept_model(Session, Name, Used))).

%!  session_rules(+Session, +Texts:list(string), -Rules:list(pair)) is det.

session_rules(Session, Texts, Rules) :-
    maplist(text_rules_once(Session), Texts, Lists),
    append(Lists, Rules).

text_rules_once(Session, Text, Rules) :-
    atom_string(Key, Text),
    (   read_rules(Key, Session, Known)
    ->  Rules = Known
    ;   session_grammar(Session, Grammar),
        text_rules(Grammar, Text, Rules),
        assertz(read_rules(Key, Session, Rules))
    ).
