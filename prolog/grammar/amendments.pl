:- module(grammar_amendments, [amendments/4, relocations/3]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(dcg_declarations, [declaration_lines/3, label_nonterminal/3, tabled_labels/2]).
:- use_module(decompile, [decompile/3]).
:- use_module(notations, [production_text/3]).

/** <module> Edits that keep a grammar's file working in the user's own tool

An edit is `[From, To, Text]`, which puts Text between two character offsets.
*/

%!  amendments(+G, +Offset:integer, +Encoding, -Edits:list) is det.
%
%   Edits are what the rules that were added from Offset on need. None is before
%   Offset. Encoding is Prolog's name for theirs, or `ascii`.

amendments(G, Offset, Encoding, Edits) :-
    findall(added(Label, Span, Id),
            (   G:production(_, Id, _, Span, _),
                Span = From-_,
                From >= Offset,
                G:rule(Id, Mother, _),
                functor(Mother, Label, _)
            ),
            Added),
    G:notation(Notation),
    findall(Edit, ( Added \== [], edit(Notation, G, Offset-Encoding, Added, Edit) ), Found),
    sort(Found, Edits).

% NLTK wants each category's probabilities to add up to one.
edit(pcfg, G, _, Added, [From, To, Text]) :-
    member(added(Label, From-To, Id), Added),
    aggregate_all(count, member(added(_, From-To, _), Added), 1),
    \+ ( G:rule(Other, Label, _), G:production(_, Other, _, _, Known), number(Known), Known > 0 ),
    aggregate_all(count, member(added(Label, _, _), Added), Count),
    Share is 1.0 / Count,
    G:rule(Id, Mother, Daughters),
    decompile(G, [Mother|Daughters], [Left|Right]),
    production_text(pcfg, production(Left, Right, Share), Text).
% Prolog takes these declarations after a predicate's first clauses too.
edit(dcg, G, Offset-Encoding, Added, [Offset, Offset, Text]) :-
    (   ( Encoding == ascii ; G:declared_encoding )
    ->  First = []
    ;   declaration_text(encoding(Encoding), Line),
        First = [Line]
    ),
    maplist(needed(G, Offset, Added), [multifile, discontiguous, table], Lists),
    append([First|Lists], Lines),
    Lines \== [],
    atomic_list_concat(Lines, '\n', Joined),
    string_concat(Joined, "\n", Text).
edit(dcg, G, _, Added, [From, From, Text]) :-
    member(added(Label, From-_, _), Added),
    predicate(G, Label, _, _, module(Module)),
    format(string(Text), "~q:", [Module]).

needed(G, Offset, Added, Property, Lines) :-
    findall(Nonterminal,
            (   needs(Property, G, Offset, Added, Label),
                predicate(G, Label, Plain, Key, Where),
                \+ G:declared(Property, Key),
                ( Where = module(Module) -> Nonterminal = Module:Plain ; Nonterminal = Plain )
            ),
            Found),
    sort(Found, Nonterminals),
    declaration_lines(Property, Nonterminals, Lines).

needs(multifile, G, _, Added, Label) :-
    member(added(Label, _, _), Added),
    predicate(G, Label, _, _, Where),
    Where \= own(_).
needs(discontiguous, G, Offset, Added, Label) :-
    append(_, [added(Label, _, _)|Later], Added),
    predicate(G, Label, _, _, Where),
    (   Where = own(First), First >= Offset
    ->  Later = [added(Next, _, _)|_],
        Next \== Label,
        memberchk(added(Label, _, _), Later)
    ;   true
    ).
needs(table, G, _, _, Label) :-
    tabled_labels(G, Labels),
    member(Label, Labels).

predicate(G, Label, Name//Arity, Name/Full, Where) :-
    label_nonterminal(G, Label, Name//Arity),
    Full is Arity + 2,
    G:defined(Name/Full, Where).

declaration_text(Goal, Text) :-
    format(string(Text), ":- ~W.",
           [Goal, [quoted(true), module(system), spacing(next_argument), priority(1199)]]).

%!  relocations(+G, +Paths:list(pair), -Edits:list) is det.
%
%   Edits make G's directives load each file by the new name that Paths gives it.

relocations(G, Paths, Edits) :-
    findall([From, To, Text],
            (   G:loading(From-To, Directive),
                mapsubterms(renamed(Paths), Directive, Goal),
                declaration_text(Goal, Text)
            ),
            Edits).

renamed(Paths, Term, New) :-
    subsumes_term('$file'(_), Term),
    Term = '$file'(Old),
    memberchk(Old-New, Paths).
