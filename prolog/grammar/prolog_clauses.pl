:- module(prolog_clauses,
          [ text_clauses/4,
            new_syntax/2,
            with_clauses/4,
            next_clause/2,
            learn_operator/2,
            prolog_term_value/4,
            named_term/1,
            shown/2
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(faults, [at_line/2, fault/2, undecodable/0, within_nesting_limit/1]).

/** <module> Prolog syntax as data, for .ug files and DCGs

Clauses are read, and never expanded, asserted as code or called.
*/

:- meta_predicate
    text_clauses(+, +, 3, -),
    with_clauses(+, +, -, 0),
    prolog_term_value(3, +, +, -).

%!  text_clauses(+Notation, +Text:string, :Keep, -Items:list) is det.
%
%   `call(Keep, Clause, Items, Tail)` gives the items for each next_clause/2.

text_clauses(Notation, Text, Keep, Items) :-
    in_temporary_module(Syntax, true, syntax_clauses(Notation, Text, Syntax, Keep, Items)).

syntax_clauses(Notation, Text, Syntax, Keep, Items) :-
    new_syntax(Notation, Syntax),
    with_clauses(Text, Syntax, Source, clauses(Source, Keep, Items)).

clauses(Source, Keep, Items) :-
    Source = source(Stream, Syntax, _, _),
    next_clause(Source, Clause),
    (   Clause = clause(Term, _, _)
    ->  ( Term = (:- Directive) -> learn_operator(Syntax, Directive) ; true ),
        call(Keep, Clause, Items, More),
        clauses(Source, Keep, More)
    ;   at_end_of_stream(Stream)
    ->  Items = []
    ;   clauses(Source, Keep, Items)
    ).

%!  with_clauses(+Text:string, +Syntax:atom, -Source, :Goal) is semidet.
%
%   Goal may read Text from Source, with the operators of the module Syntax.

with_clauses(Text, Syntax, source(Stream, Syntax, Text, Bytes), Goal) :-
    \+ \+ ( split_string(Text, "\n", " \t\r", Lines),
            foldl(shallow_line, Lines, 1-0, _)
          ),
    (   sub_string(Text, _, _, _, "\uFFFD")
    ->  Bytes = stray
    ;   Bytes = clean
    ),
    setup_call_cleanup(open_string(Text, Stream),
                       (   ( sub_string(Text, 0, _, _, "#!") -> skip(Stream, 0'\n) ; true ),
                           once(Goal)
                       ),
                       close(Stream)).

% The built-in reader recurses in C on each bracket, so enough of them would
% crash it. This rough count trips only far beyond the limit on values.
shallow_line(Text, Line-Open0, Next-Open) :-
    Next is Line + 1,
    string_length(Text, Length),
    (   Open0 + Length < 1000,
        sub_string(Text, _, 1, 0, ".")
    ->  Open = 0
    ;   string_codes(Text, Codes),
        at_line(Line, foldl(bracket, Codes, Open0, Open))
    ).

bracket(Code, Open0, Open) :-
    (   memberchk(Code, `([{`)
    ->  Open is Open0 + 1,
        ( Open > 1000 -> within_nesting_limit(Open) ; true )
    ;   memberchk(Code, `)]}`)
    ->  Open is max(0, Open0 - 1)
    ;   Open = Open0
    ).

%!  new_syntax(+Notation, +Syntax:atom) is det.
%
%   Give the empty module Syntax the operators that a file starts with.

new_syntax(Notation, Syntax) :-
    set_module(Syntax:base(system)),
    forall(operator(Notation, Priority, Type, Name), op(Priority, Type, Syntax:Name)).

% In a .ug file `table`, `mod` and `dynamic` are words like any other.
operator(ug, 0, Type, Name) :-
    current_op(_, Type, system:Name),
    atom_codes(Name, [First|_]),
    code_type(First, lower).
operator(ug, 1200, xfx, ==>).
operator(ug, 1200, xfx, ===>).
operator(dcg, 1, fx, $).

%!  next_clause(+Source, -Clause) is det.
%
%   Clause is clause(Term, Line, From-To), with character offsets, or `end`, or
%   end(From) where the text says `end_of_file`.

next_clause(Source, Clause) :-
    Source = source(Stream, Syntax, Text, Bytes),
    line_count(Stream, Before),
    read_options(Syntax, Start, Quotations, Options),
    catch(read_term(Stream, Term, Options),
          error(Error, Context),
          read_fault(Error, Context, Before, Source)),
    stream_position_data(char_count, Start, From),
    (   Term == end_of_file
    ->  (   From >= 0,
            sub_string(Text, From, _, _, "end_of_file")
        ->  Clause = end(From)
        ;   Clause = end
        )
    ;   stream_position_data(line_count, Start, Line),
        character_count(Stream, To),
        at_line(Line, acceptable(Term, Quotations, Bytes)),
        ( To - From > 1000 -> at_line(Line, shallow_term(Term, 0)) ; true ),
        Clause = clause(Term, Line, From-To)
    ).

% Asking for the quasi quotations keeps the reader from running their parsers.
read_options(Syntax, Start, Quotations,
             [module(Syntax), term_position(Start), quasi_quotations(Quotations)]).

% Operators nest without brackets. Only a last argument costs no C stack.
shallow_term(Term, Depth) :-
    (   Depth > 1000
    ->  within_nesting_limit(Depth)
    ;   compound(Term),
        compound_name_arity(Term, _, Arity),
        arg(Arity, Term, Last)
    ->  Deeper is Depth + 1,
        forall(( arg(Index, Term, Argument), Index < Arity ), shallow_term(Argument, Deeper)),
        shallow_term(Last, Depth)
    ;   true
    ).

acceptable(Term, Quotations, Bytes) :-
    (   var(Term)
    ->  fault("a variable is not a rule", [])
    ;   Quotations \== []
    ->  fault("quasi quotations are not supported", [])
    ;   Bytes == stray,
        sub_term(Part, Term),
        ( compound(Part) -> compound_name_arity(Part, Name, _) ; Name = Part ),
        ( atom(Name) ; string(Name) ),
        sub_string(Name, _, _, _, "\uFFFD")
    ->  undecodable
    ;   true
    ).

%!  learn_operator(+Syntax:atom, @Goal) is det.
%
%   If Goal is an op/3, it holds for whatever is read with Syntax from now on.

learn_operator(Syntax, Goal) :-
    (   subsumes_term(op(_, _, _), Goal)
    ->  Goal = op(Priority, Type, Given),
        ( subsumes_term(_:_, Given) -> Given = _:Names ; Names = Given ),
        forall(( ( is_list(Names) -> member(Name, Names) ; Name = Names ), atom(Name) ),
               catch(op(Priority, Type, Syntax:Name), error(_, _), true))
    ;   true
    ).

read_fault(syntax_error(What), Context, Before, source(_, _, Text, _)) :-
    !,
    (   nonvar(Context), Context = stream(_, Found, _, _), Found >= Before
    ->  Line = Found
    ;   Line = Before
    ),
    split_string(Text, "\n", " \t\r", Lines),
    ( nth1(Line, Lines, Whole) -> true ; Whole = "" ),
    at_line(Line, syntax_fault(What, Whole)).
read_fault(_, _, Line, _) :-
    at_line(Line, fault("the next clause is too large or too deeply nested to read", [])).

syntax_fault(_, Line) :-
    ( sub_string(Line, _, _, _, "\uFFFD") ; sub_string(Line, _, _, _, "\u0000") ),
    !,
    undecodable.
syntax_fault(What, Line) :-
    functor(What, Name, _),
    (   explanation(Name, Explanation)
    ->  true
    ;   atomic_list_concat(Words, '_', Name),
        atomic_list_concat(Words, ' ', Explanation)
    ),
    ( sub_string(Line, 0, 60, _, Excerpt) -> true ; Excerpt = Line ),
    fault("syntax error (~w) near: ~w", [Explanation, Excerpt]).

explanation(operator_expected, "a comma, bracket, quote or full stop is missing").
explanation(operator_clash, "a full stop or a space may be missing").
explanation(cannot_start_term, "a bracket or comma is out of place").
explanation(end_of_file_in_block_comment, "a /* comment after this is never closed").
explanation(end_of_file_in_quoted, "a quote is never closed").
explanation(end_of_file, "the last clause has no full stop").

%!  prolog_term_value(:Special, +Depth, +Term, -Value) is det.
%
%   Value describes Term. `call(Special, Depth, Compound, Value)` may give the
%   meaning of a compound other than a list.

prolog_term_value(Special, Depth, Term, Value) :-
    (   \+ compound(Term)
    ->  Value = Term
    ;   Deeper is Depth + 1,
        within_nesting_limit(Deeper),
        (   Term = [Head0|Tail0]
        ->  Value = [Head|Tail],
            prolog_term_value(Special, Deeper, Head0, Head),
            prolog_term_value(Special, Depth, Tail0, Tail)
        ;   call(Special, Deeper, Term, Meaning)
        ->  Value = Meaning
        ;   named_term(Term),
            Term =.. [Name|Arguments],
            \+ sub_atom(Name, 0, _, _, $)
        ->  maplist(prolog_term_value(Special, Deeper), Arguments, Values),
            Value = term(Name, Values)
        ;   shown(Term, Text),
            fault("~w cannot be a value", [Text])
        )
    ).

%!  named_term(@Term) is semidet.
%
%   Term is an atom, or an atom with arguments: no list, dict or `f()`.

named_term(Term) :-
    atom(Term),
    !.
named_term(Term) :-
    compound(Term),
    compound_name_arity(Term, Name, Arity),
    atom(Name),
    Name \== '[|]',
    between(1, 250, Arity).

%!  shown(+Term, -Text:string) is det.
%
%   Text is enough of Term to recognise it in a message.

shown(Term, Text) :-
    copy_term(Term, Copy),
    term_variables(Copy, Variables),
    maplist(anonymous, Variables, Names),
    format(string(Text), "~W",
           [Copy, [quoted(true), max_depth(8), variable_names(Names), portray(false)]]).

anonymous(Variable, '_'=Variable).
