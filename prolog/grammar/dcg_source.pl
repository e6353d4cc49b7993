:- module(dcg_source, [source_items/3, own_line/2]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(faults, [at_line/2, fault/2]).
:- use_module(file_text, [file_text/3]).
:- use_module(prolog_clauses,
              [learn_operator/2, new_syntax/2, next_clause/2, shown/2, with_clauses/4]).

/** <module> The clauses that consulting a file would give

Directives are never run. Those that decide what is read, and how, are followed.
A file being read is file(Syntax, Path, Unit, Own, Within):

  - Unit is unit(Path, Module) of the file that was loaded, which for an
    included file is the one that includes it
  - Own is `own` in the grammar's text, or else its line that leads here
  - Within are the files that are being included
*/

%!  source_items(+Text:string, +Options, -Items:list) is det.
%
%   Options are path/1, name/1 and with/1 of load_grammar_text/4. Items are:
%
%     - clause(Term, Line, Span, Unit), where Span is 0-0 in another file
%     - library(Name), for one that is imported
%     - notice(Line, Kind, Message)
%     - fact(Fact), for the grammar's module

source_items(Text, Options, Items) :-
    in_temporary_module(Syntax, true, syntax_items(Syntax, Text, Options, Items)).

syntax_items(Syntax, Text, Options, Items) :-
    new_syntax(dcg, Syntax),
    dynamic(Syntax:loaded/1),
    ( option(path(Given), Options) -> true ; option(name(Given), Options, '<grammar>') ),
    atom_string(Path, Given),
    first_load(Syntax, Path),
    option(with(Others), Options, []),
    phrase(( foldl(with_file(Syntax), Others),
             text(Text, file(Syntax, Path, unit(Path, _), own, [Path]))
           ),
           Items, Operators),
    !,
    findall(fact(operator(Priority, Type, Name)),
            ( current_op(Priority, Type, Syntax:Name), \+ current_op(Priority, Type, system:Name) ),
            Operators).

with_file(Syntax, Given) -->
    { atom_string(Path, Given) },
    load(Path, file(Syntax, Path, none, 0, []), 0).

%!  own_line(+Line, -Own:integer) is det.
%
%   Own is the line of the grammar's own text that is Line, or loads its file.

own_line(Line, Own) :-
    ( Line = in(_, _, Own) -> true ; Own = Line ).

text(Text, File, Items, Tail) :-
    File = file(Syntax, _, _, _, _),
    catch(with_clauses(Text, Syntax, Source, clauses(Source, File, [], Items, Tail)),
          grammar_fault(Number, Cause),
          ( place(File, Number, Line), throw(grammar_fault(Line, Cause)) )).

place(file(_, Path, _, Own, _), Number, Line) :-
    ( integer(Number), Own \== own -> Line = in(Path, Number, Own) ; Line = Number ).

% Branches has `Line-State` for each open `:- if`: taken, waiting or done.
clauses(Source, File, Branches0) -->
    { next_clause(Source, Clause) },
    (   { Clause = clause(Term, Number, Span) }
    ->  (   { Term = (:- Goal),
              nonvar(Goal),
              at_line(Number, branch(Goal, File, Number, Branches0, Branches))
            }
        ->  []
        ;   { Branches = Branches0 },
            ( { skipping(Branches) } -> [] ; placed_clause(Term, File, Number, Span) )
        ),
        clauses(Source, File, Branches)
    ;   { Clause = end(_), skipping(Branches0) }
    ->  clauses(Source, File, Branches0)
    ;   { Branches0 = [Number-_|_] }
    ->  { at_line(Number, fault("this :- if has no :- endif", [])) }
    ;   { Clause = end(Offset), arg(4, File, own) }
    ->  [fact(text_end(Offset))]
    ;   []
    ).

skipping([_-State|_]) :-
    State \== taken.

branch(if(Condition), File, Line, Branches, [Line-State|Branches]) :-
    ( skipping(Branches) -> State = done ; tested(Condition, File, State) ).
branch(elif(Condition), File, _, Branches0, [Line-State|Branches]) :-
    innermost(Branches0, Line-Before, Branches),
    ( Before == waiting -> tested(Condition, File, State) ; State = done ).
branch(else, File, Line, Branches0, Branches) :-
    branch(elif(true), File, Line, Branches0, Branches).
branch(endif, _, _, Branches0, Branches) :-
    innermost(Branches0, _, Branches).

tested(Condition, File, State) :-
    ( holds(Condition, File) -> State = taken ; State = waiting ).

innermost(Branches0, Branch, Branches) :-
    ( Branches0 = [Branch|Branches] -> true ; fault("there is no :- if before this", []) ).

holds(Condition, File) :-
    (   nonvar(Condition),
        condition(Condition, File, Test)
    ->  call(Test)
    ;   shown(Condition, Text),
        fault("cannot tell whether :- if(~w) holds without running it", [Text])
    ).

condition(true, _, true).
condition(false, _, fail).
condition(fail, _, fail).
condition((A, B), File, ( holds(A, File), holds(B, File) )).
condition((A ; B), File, ( holds(A, File) ; holds(B, File) )).
condition(\+ A, File, \+ holds(A, File)).
condition(catch(A, _, _), File, holds(A, File)).
condition(current_prolog_flag(Flag, Value), _, current_prolog_flag(Flag, Value)) :-
    atom(Flag),
    memberchk(Flag, [dialect, version, version_data, bounded, unix, windows, apple]).
condition(exists_source(Spec), File, found(Spec, File, _)).
condition(Test, _, Test) :-
    Test =.. [Name, A, B],
    (   memberchk(Name, [=, \=, ==, \==])
    ;   memberchk(Name, [<, >, =<, >=, =:=, =\=]), number(A), number(B)
    ).

placed_clause(Term, File, Number, Written, Items, Tail) :-
    place(File, Number, Line),
    File = file(_, _, Unit, Own, _),
    ( Own == own -> Span = Written ; Span = 0-0 ),
    (   ( Term = (:- Goal) ; Term = (?- Goal) )
    ->  at_line(Line, directive(Goal, at(File, Line, Span), Moved, Items, More)),
        (   Own == own,
            Moved \=@= Goal
        ->  More = [fact(loading(Span, Moved))|Tail]
        ;   More = Tail
        )
    ;   Items = [clause(Term, Line, Span, Unit)|Tail]
    ).

% directive(+Goal, +At, -Moved)//: Moved has '$file'(Path) for each file's name.
directive(Goal, At, Goal) -->
    { \+ callable(Goal) ; is_dict(Goal) ; compound(Goal), compound_name_arity(Goal, _, 0) },
    !,
    not_run(Goal, At).
directive((A, B), At, (MovedA, MovedB)) -->
    !,
    directive(A, At, MovedA),
    directive(B, At, MovedB).
directive(initialization(Goal), At, initialization(Moved)) -->
    { callable(Goal), loads(Goal, _, _, _) },
    !,
    directive(Goal, At, Moved).
directive(include(Spec), at(File, Line, _), include('$file'(Path))) -->
    !,
    { File = file(Syntax, _, Unit, _, Within),
      ( found(Spec, File, Path) -> true ; missing(Spec, Cause), fault("~w", [Cause]) ),
      (   member(Outer, Within), same_file(Outer, Path)
      ->  fault("~w includes itself", [Path])
      ;   part_text(Path, Text)
      ),
      own_line(Line, Own)
    },
    [fact(part(Path))],
    text(Text, file(Syntax, Path, Unit, Own, [Path|Within])).
directive(Goal, At, Moved) -->
    { loads(Goal, Specs, MovedSpecs, Moved) },
    !,
    load_specs(Specs, At, MovedSpecs).
directive(Goal, At, Goal) -->
    ( setting(Goal, At) -> [] ; not_run(Goal, At) ).

loads([Spec|Specs], [Spec|Specs], Moved, Moved).
loads(Goal, Specs, MovedSpecs, Moved) :-
    Goal =.. [Name, Specs|Rest],
    memberchk(Name,
              [consult, reconsult, ensure_loaded, use_module, reexport, autoload, load_files]),
    Moved =.. [Name, MovedSpecs|Rest].

load_specs(Specs, At, Moved) -->
    { is_list(Specs) },
    !,
    each_spec(Specs, At, Moved).
load_specs(Spec, at(File, Line, _), Moved) -->
    (   { subsumes_term(library(_), Spec) }
    ->  { Spec = library(Name),
          Moved = Spec,
          forall(found(Spec, File, Path), library_operators(Path, File))
        },
        [library(Name)]
    ;   { found(Spec, File, Path) }
    ->  { Moved = '$file'(Path) },
        load(Path, File, Line)
    ;   { Moved = Spec, missing(Spec, Message) },
        [notice(Line, missing_file, Message)]
    ).

each_spec([], _, []) --> [].
each_spec([Spec|Specs], At, [Moved|More]) -->
    load_specs(Spec, At, Moved),
    each_spec(Specs, At, More).

missing(Spec, Message) :-
    shown(Spec, Text),
    format(string(Message), "there is no file ~w to load", [Text]).

% The syntax of strings belongs to a module, and so outlasts a file that is none.
load(Path, file(Syntax, _, _, _, _), Line) -->
    (   { first_load(Syntax, Path) }
    ->  { part_text(Path, Text),
          own_line(Line, Own),
          current_prolog_flag(Syntax:double_quotes, Quotes)
        },
        [fact(part(Path))],
        text(Text, file(Syntax, Path, unit(Path, Module), Own, [Path])),
        { var(Module) -> true ; set_prolog_flag(Syntax:double_quotes, Quotes) }
    ;   []
    ).

first_load(Syntax, Path) :-
    absolute_file_name(Path, Absolute),
    \+ Syntax:loaded(Absolute),
    assertz(Syntax:loaded(Absolute)).

found(Spec, file(_, From, _, _, _), Path) :-
    ground(Spec),
    (   Spec = library(_)
    ->  catch(absolute_file_name(Spec, Path, [file_type(prolog), access(read)]), error(_, _), fail)
    ;   spec_name(Spec, Name),
        file_directory_name(From, Folder),
        (   ( Folder == '.' ; is_absolute_file_name(Name) )
        ->  Base = Name
        ;   atomic_list_concat([Folder, Name], /, Base)
        ),
        member(Extension, ['.pl', '.prolog', '']),
        atom_concat(Base, Extension, Path),
        catch(exists_file(Path), error(_, _), fail)
    ),
    !.

spec_name(Folder/File, Name) :-
    !,
    spec_name(Folder, Left),
    spec_name(File, Right),
    atomic_list_concat([Left, Right], /, Name).
spec_name(Spec, Name) :-
    ( atom(Spec) ; string(Spec) ),
    atom_string(Name, Spec).

part_text(Path, Text) :-
    (   exists_file(Path),
        access_file(Path, read)
    ->  read_file_to_string(Path, Bytes, [encoding(octet)]),
        ( sub_string(Bytes, _, _, _, ":- encoding(iso_latin_1)") -> In = iso_latin_1 ; In = utf8 ),
        file_text(Path, In, Text)
    ;   fault("~w: no such file, or it cannot be read", [Path])
    ).

% Only the header of a library is read, as data.
library_operators(Path, file(Syntax, _, _, _, _)) :-
    setup_call_cleanup(open(Path, read, Stream, [encoding(utf8)]),
                       catch(header(Stream, Header), error(_, _), Header = none),
                       close(Stream)),
    forall(( Header = (:- module(_, Exports)), member(Export, Exports) ),
           learn_operator(Syntax, Export)).

header(Stream, Header) :-
    read_term(Stream, First, []),
    ( First = (:- encoding(_)) -> read_term(Stream, Header, []) ; Header = First ).

setting(op(Priority, Type, Names), at(file(Syntax, _, _, _, _), _, _)) -->
    { learn_operator(Syntax, op(Priority, Type, Names)) }.
setting(module(Name, Exports), at(file(Syntax, _, unit(_, Module), _, _), _, _)) -->
    { atom(Name),
      is_list(Exports),
      Module = Name,
      set_prolog_flag(Syntax:double_quotes, string),
      forall(member(Export, Exports), learn_operator(Syntax, Export))
    }.
% A sentence is text, so codes are taken for the characters that they stand for.
setting(set_prolog_flag(Flag, Value), at(file(Syntax, _, _, _, _), _, _)) -->
    (   { Flag == double_quotes }
    ->  { atom(Value),
          memberchk(Value-Read, [codes-chars, chars-chars, atom-atom, string-string]),
          set_prolog_flag(Syntax:double_quotes, Read)
        }
    ;   { \+ memberchk(Flag, [back_quotes, var_prefix, character_escapes, occurs_check]) }
    ).
setting(encoding(_), at(_, _, Span)) -->
    ( { Span == 0-0 } -> [] ; [fact(declared_encoding)] ).
setting(Goal, at(file(_, _, Unit, _, _), Line, Span)) -->
    { Goal =.. [Name, Clause], memberchk(Name, [assert, assertz]), callable(Clause) },
    [clause(Clause, Line, Span, Unit)].
setting(Goal, _) -->
    { Goal =.. [Property, Specs], memberchk(Property, [dynamic, discontiguous, multifile, table]) },
    declared(Specs, Property).
setting(Goal, _) -->
    { functor(Goal, Name, _),
      memberchk(Name, [ style_check, meta_predicate, public, license, begin_tests, end_tests,
                        initialization, write, writeln, nl, format, print
                      ])
    }.

declared(Specs, _) -->
    { var(Specs) },
    !.
declared(Specs, Property) -->
    { Specs = (A, B) ; Specs = [A|B] ; Specs = (A as _), B = [] ; Specs = _:A, B = [] },
    !,
    declared(A, Property),
    declared(B, Property).
declared(Spec, Property) -->
    (   { ( Spec = Name/Own, Extra = 0 ; Spec = Name//Own, Extra = 2 ),
          atom(Name),
          integer(Own),
          between(0, 250, Own)
        }
    ->  { Arity is Own + Extra },
        [fact(declared(Property, Name/Arity))]
    ;   []
    ).

not_run(Goal, at(_, Line, _)) -->
    { shown(Goal, Text),
      format(string(Message), "the directive ~w is not run", [Text])
    },
    [notice(Line, directive, Message)].
