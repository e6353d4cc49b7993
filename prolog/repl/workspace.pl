:- module(workspace,
          [ open_workspace/2,
            reopen_workspace/0,
            workspace_grammar/1,
            expect_words/1,
            workspace_file/1,
            workspace_change/1,
            change_workspace/1,
            undo_change/1
          ]).
:- use_module(library(lists), [append/3, member/2, subtract/3]).
:- use_module(library(option), [option/3, select_option/4]).
:- use_module('../grammar/faults', [refuse/2]).
:- use_module('../grammar/notations', [file_notation/2]).
:- use_module('../grammar/snapshot', [read_snapshot/2]).
:- use_module('../grammar/store', [file_text/3, load_grammar_text/4, unload_grammar/1]).
:- use_module('../revise/rewriting', [covered_rules/4]).

/** <module> The grammar that the toplevel works on

A loaded grammar never changes, so each change loads a new one: the file's text,
then the added rules, less the dropped ones. Rules keep their numbers, and a
change that is refused leaves everything as it was. The file is never written.

A change is `added(Text)`, `dropped(Number, Text)`, or both at once as
`replaced(Dropped, Text)`, where Dropped has `Number-Text`.
*/

:- dynamic current/3.

%!  open_workspace(+File, +Options) is det.
%
%   Options are those of load_grammar/3, and `compiled(Snapshot)`, which spares
%   compiling the file this once.

open_workspace(Name, Options) :-
    absolute_file_name(Name, File),
    read_source(Name, File, Options).

read_source(Name, File, Options0) :-
    select_option(compiled(Snapshot), Options0, Options, none),
    file_notation(Name, Notation),
    option(encoding(Encoding), Options, utf8),
    (   exists_file(File),
        access_file(File, read)
    ->  file_text(File, Encoding, Text)
    ;   refuse("~w: no such file, or it cannot be read", [Name])
    ),
    Source = source(Name, File, Options, Notation, Text),
    (   Snapshot == none
    ->  rebuild(Source, [])
    ;   read_snapshot(Snapshot, G),
        replace_current(Source, [], G)
    ).

%!  reopen_workspace is det.
%
%   Read the file again, and forget all changes.

reopen_workspace :-
    state(source(Name, File, Options, _, _), _, _),
    read_source(Name, File, Options).

%!  workspace_grammar(-G) is det.
%!  workspace_file(-Name) is det.
%!  workspace_change(-Change) is nondet.

workspace_grammar(G) :-
    state(_, _, G).

workspace_file(Name) :-
    state(source(Name, _, _, _, _), _, _).

workspace_change(Change) :-
    current(_, Changes, _),
    member(Change, Changes).

%!  expect_words(+Words:list(atom)) is det.
%
%   Let a DCG's rules for any word match Words too.

expect_words(Words) :-
    state(source(Name, File, Options0, Notation, Text), Changes, G),
    select_option(words(Known), Options0, Options, []),
    (   G:open_vocabulary(_),
        subtract(Words, Known, New),
        New \== []
    ->  append(Known, New, All),
        rebuild(source(Name, File, [words(All)|Options], Notation, Text), Changes)
    ;   true
    ).

%!  change_workspace(+Change) is det.

change_workspace(Change) :-
    state(Source, Earlier, _),
    append(Earlier, [Change], Changes),
    catch(rebuild(Source, Changes), gramend_error(Located), refuse_change(Source, Located)).

% The line that the reader blames is past the end of the file.
refuse_change(source(Name, _, _, _, _), Located) :-
    (   string_concat(Name, Rest, Located),
        sub_string(Rest, _, _, After, ": ")
    ->  sub_string(Rest, _, After, 0, Cause)
    ;   Cause = Located
    ),
    refuse("nothing was changed: ~w", [Cause]).

%!  undo_change(-Change) is det.

undo_change(Change) :-
    state(Source, Changes, _),
    (   append(Earlier, [Change], Changes)
    ->  rebuild(Source, Earlier)
    ;   refuse("there is no change to undo", [])
    ).

state(Source, Changes, G) :-
    (   current(Source, Changes, G)
    ->  true
    ;   refuse("no grammar is loaded; try load('english.ug').", [])
    ).

rebuild(Source, Changes) :-
    Source = source(Name, _, Options, Notation, Original),
    findall(Rule, ( member(Change, Changes), adds(Change, Rule) ), Added),
    (   Notation == dcg,
        sub_string(Original, End, _, _, "\nend_of_file")
    ->  sub_string(Original, 0, End, _, Read)
    ;   Read = Original
    ),
    atomic_list_concat([Read|Added], '\n', Text),
    once(load_grammar_text(Text, Notation, [name(Name)|Options], G)),
    forall(stays_dropped(G, Changes, Rule), drop(G, Rule)),
    replace_current(Source, Changes, G).

% A rule that is added again has its old number.
stays_dropped(G, Changes, Rule) :-
    append(_, [Change|Later], Changes),
    drops(Change, Rule),
    \+ ( member(Again, Later),
         adds(Again, Text),
         covered_rules(G, same, Text, Rules),
         memberchk(Rule, Rules)
       ).

adds(added(Text), Text).
adds(replaced(_, Text), Text).

drops(dropped(Number, _), Number).
drops(replaced(Dropped, _), Number) :-
    member(Number-_, Dropped).

replace_current(Source, Changes, G) :-
    sig_atomic(( forall(retract(current(_, _, Old)), unload_grammar(Old)),
                 assertz(current(Source, Changes, G))
               )).

drop(G, Rule) :-
    forall(member(Fact, [ rule(Rule, _, _), rule_with_output(Rule, _, _), rule_origin(Rule, _, _),
                          production(_, Rule, _, _, _)
                        ]),
           retractall(G:Fact)).
