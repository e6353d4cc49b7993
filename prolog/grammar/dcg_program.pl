:- module(dcg_program, [program_rules/4, program_facts/2, nonterminal_key/2]).
:- use_module(library(apply), [convlist/3, foldl/4, include/3]).
:- use_module(library(lists), [append/3, last/2, list_to_set/2, member/2]).
:- use_module(library(occurs), [free_of_var/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(dcg_bodies, [body_nonterminal/2, expanded_body/3]).
:- use_module(dcg_library, [library_nonterminal/2, library_rules/2]).
:- use_module(faults, [at_line/2, fault/2]).
:- use_module(prolog_clauses, [named_term/1, shown/2]).

/** <module> From a program's clauses to its grammar rules and helpers

Modules share one name space here, so a predicate that two of them define
differently cannot be used.
*/

%!  program_rules(+Store, +Items:list, +AddedFrom, -Rules:list) is det.
%
%   Items are from dcg_source.pl. Each of Rules is rule(Line, Span, Head, Body):
%   a `-->` rule, a plain clause of a nonterminal, or a library's rule. A Body
%   is expanded, and may be refused(Cause). The plain clauses go into Store.
%   If AddedFrom is an offset, clauses from there on redefine nothing.

program_rules(Store, Items, AddedFrom, Rules) :-
    convlist(definition, Items, All),
    in_force(All, Items, AddedFrom, Definitions),
    forall(member(def(_, plain(Head, Body), _, _, _), Definitions),
           assertz(Store:helper(Head, Body))),
    forall(( member(fact(declared(dynamic, Name/Arity)), Items), functor(Head, Name, Arity) ),
           ( \+ Store:helper(Head, _) -> assertz(Store:helper(Head, fail)) ; true )),
    forall(member(def(_, plain(Hook, _), Line, _, _), Definitions),
           at_line(Line, expands_nothing(Hook, Items))),
    findall(Key, member(def(Key, _, _, _, _), Definitions), Keys),
    sort(Keys, Defined),
    findall(Library, member(library(dcg/Library), Items), Libraries),
    Known = known(Defined, Libraries),
    findall(Key, root(Definitions, Items, Key), Roots),
    sort(Roots, Used),
    used_rules(Definitions, Known, Used, Own),
    ( Libraries == [] -> Rules = Own ; with_library(Own, Known, [], Rules) ).

root(Definitions, _, Key) :-
    member(def(Key, rule(_, _), _, _, _), Definitions).
% A grammar may be written with difference lists alone.
root(Definitions, Items, Key) :-
    \+ memberchk(def(_, rule(_, _), _, _, _), Definitions),
    \+ memberchk(clause(gramend_start(_), _, _, _), Items),
    once(( member(def(Key, plain(Head, Goals), _, _, _), Definitions),
           clause_rule(Head-Goals, _, Body),
           Body \= '$refused'(_),
           Body \== []
         )).
root(_, Items, Key) :-
    member(clause(gramend_start(Start), _, _, _), Items),
    named_term(Start),
    nonterminal_key(Start, Key).

%!  nonterminal_key(+Nonterminal, -Key) is det.
%
%   Key is the `Name/Arity` of the predicate that it stands for.

nonterminal_key(Nonterminal, Name/Arity) :-
    functor(Nonterminal, Name, Own),
    Arity is Own + 2.

definition(clause(Term, Line, Span, Unit), def(Key, Definition, Line, Span, Unit)) :-
    at_line(Line, clause_definition(Term, Key, Definition)).

clause_definition(Term, Key, Definition) :-
    (   Term = (Left --> Written)
    ->  (   subsumes_term((_, _), Left)
        ->  Left = (Qualified, _),
            Body = '$refused'("a chart parser cannot follow pushback (a list after the head)")
        ;   Qualified-Body = Left-Written
        ),
        head(Qualified, "a nonterminal", Head),
        nonterminal_key(Head, Key),
        Definition = rule(Head, Body)
    ;   Term = '==>'(_, _)
    ->  fault("a DCG rule needs -->; rules with ==> belong in a .ug file", [])
    ;   ( Term = (Qualified :- Body) -> true ; Term-true = Qualified-Body ),
        head(Qualified, "the head of a clause", Head),
        functor(Head, Name, Arity),
        Key = Name/Arity,
        Definition = plain(Head, Body)
    ).

head(Qualified, Role, Head) :-
    (   subsumes_term(_:_, Qualified)
    ->  Qualified = _:Inner,
        head(Inner, Role, Head)
    ;   named_term(Qualified)
    ->  Head = Qualified
    ;   shown(Qualified, Text),
        fault("~w cannot be ~w", [Text, Role])
    ).

expands_nothing(Hook, Items) :-
    (   Hook = term_expansion(Pattern, _),
        nonvar(Pattern),
        \+ \+ member(clause(Pattern, _, _, _), Items)
    ->  fault("term_expansion/2 rewrites this grammar's clauses, and is never run", [])
    ;   true
    ).

% A file that defines a predicate again wipes out what another file gave it.
in_force(All, Items, AddedFrom, Definitions) :-
    findall(Key-Unit,
            (   member(def(Key, _, _, From-_, Unit), All),
                \+ ( integer(AddedFrom), From >= AddedFrom ),
                named_module(Unit)
            ),
            Pairs0),
    list_to_set(Pairs0, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Key-Units,
            (   member(Key-Units, Groups),
                Units = [_, _|_],
                \+ memberchk(fact(declared(multifile, Key)), Items)
            ),
            Repeated),
    foldl(redefined, Repeated, All, Definitions).

named_module(unit(_, Module)) :-
    ( var(Module) -> Module = user ; true ).

redefined(Key-Units, All, Definitions) :-
    last(Units, Last),
    Last = unit(File, Module),
    include(stays(Key, File), All, Kept),
    (   member(unit(Other, OtherModule), Units),
        OtherModule \== Module,
        findall(Clause, member(def(Key, Clause, _, _, unit(File, _)), All), Clauses),
        findall(Clause, member(def(Key, Clause, _, _, unit(Other, _)), All), Others),
        Clauses \=@= Others
    ->  format(string(Cause), "~q is defined in both ~w and ~w; rename one", [Key, Other, File]),
        convlist(refused(Key, Cause), Kept, Definitions)
    ;   Definitions = Kept
    ).

stays(Key, File, def(Other, _, _, _, unit(Own, _))) :-
    ( Other == Key -> Own == File ; true ).

refused(Key, Cause, def(Other, Clause0, Line, Span, Unit), def(Other, Clause, Line, Span, Unit)) :-
    (   Other == Key
    ->  Clause0 =.. [Kind, Head, _],
        Clause =.. [Kind, Head, '$refused'(Cause)]
    ;   Clause = Clause0
    ).

% A plain clause is a rule once something uses it as a nonterminal.
used_rules(Definitions, Known, Used, Rules) :-
    convlist(used_rule(Known, Used), Definitions, Found),
    findall(Key,
            (   member(rule(_, _, _, Body), Found),
                body_nonterminal(Body, Nonterminal),
                nonterminal_key(Nonterminal, Key)
            ),
            Keys),
    append(Used, Keys, All),
    sort(All, More),
    (   member(def(Key, plain(_, _), _, _, _), Definitions),
        memberchk(Key, More),
        \+ memberchk(Key, Used)
    ->  used_rules(Definitions, Known, More, Rules)
    ;   Rules = Found
    ).

used_rule(Known, Used, def(Key, Definition, Line, Span, _), rule(Line, Span, Head, Body)) :-
    (   Definition = rule(Head, Written)
    ->  true
    ;   Definition = plain(Plain, Goals),
        memberchk(Key, Used),
        copy_term(Plain-Goals, Clause),
        clause_rule(Clause, Head, Written)
    ),
    expanded_body(Written, Known, Body).

% A lexicon's `noun(dog, sg)` is no rule, as its last arguments cannot be lists.
clause_rule(Plain-Goals, Head, Body) :-
    threading(Plain, Head, Input, Rest),
    \+ ( member(List, [Input, Rest]), List \= [], List \= [_|_] ),
    phrase(conjuncts(Goals), Conjuncts),
    (   ( var(Rest) ; Rest == [] ),
        threaded(Input, Conjuncts, Rest, Body, Lists),
        term_variables(Lists, Variables),
        forall(member(Variable, Variables), free_of_var(Variable, Head-Body))
    ->  true
    ;   functor(Head, Name, Arity),
        format(string(Cause), "a chart parser cannot follow this clause of ~q//~d, which does \c
                               not just pass the words along", [Name, Arity]),
        Body = '$refused'(Cause)
    ).

threading(Goal, Nonterminal, Input, Rest) :-
    named_term(Goal),
    Goal =.. [Name|Arguments],
    append(Own, [Input, Rest], Arguments),
    !,
    Nonterminal =.. [Name|Own].

conjuncts(Goal) -->
    (   { subsumes_term((_, _), Goal), Goal = (A, B) }
    ->  conjuncts(A), conjuncts(B)
    ;   { Goal == true }
    ->  []
    ;   [Goal]
    ).

% threaded(+Input, +Goals, +Rest, -Body, -Lists): Lists stand for the words that are left.
threaded(Input, Goals, Rest, Body, Lists) :-
    (   Input-Rest == []-[]
    ->  foldl(after_goal, Goals, '$end', Body),
        Lists = []
    ;   nonvar(Input)
    ->  Input = [Word|More],
        Body = ([Word], Others),
        threaded(More, Goals, Rest, Others, Lists)
    ;   Goals = [Goal|Later]
    ->  Lists = [Input|More],
        Body = (First, Others),
        (   consumes(Goal, Input, First, Next)
        ->  true
        ;   Next = Input,
            First = {Goal}
        ),
        threaded(Next, Later, Rest, Others, More)
    ;   Input == Rest,
        Body = [],
        Lists = [Rest]
    ).

after_goal(Goal, Body, (Body, {Goal})).

consumes(Goal, Input, Body, Next) :-
    nonvar(Goal),
    (   Goal = (A = B)
    ->  Body = [],
        ( A == Input -> Next = B ; B == Input, Next = A )
    ;   Goal = 'C'(List, Word, Next)
    ->  List == Input,
        Body = [Word]
    ;   threading(Goal, Body, List, Next),
        List == Input,
        var(Next)
    ).

% A library's rules follow the first rule that needs them.
with_library([], _, _, []).
with_library([Rule|Later], Known, Seen0, [Rule|Rules]) :-
    Rule = rule(Line, _, _, Body),
    Known = known(Defined, Libraries),
    findall(Definition,
            (   body_nonterminal(Body, Use),
                nonterminal_key(Use, Key),
                \+ memberchk(Key, Defined),
                functor(Use, Name, Arity),
                member(Library, Libraries),
                library_nonterminal(Library, Name//Arity),
                library_rules(Use, Definition)
            ),
            Definitions),
    foldl(new_rules(Line, Known), Definitions, Seen0-Agenda, Seen-Later),
    with_library(Agenda, Known, Seen, Rules).

new_rules(Line, Known, Definition, Seen0-Rules, Seen-Tail) :-
    (   member(Other, Seen0),
        Other =@= Definition
    ->  Seen-Rules = Seen0-Tail
    ;   Seen = [Definition|Seen0],
        findall(rule(Line, 0-0, Head, Body),
                ( member((Head --> Written), Definition), expanded_body(Written, Known, Body) ),
                Rules, Tail)
    ).

%!  program_facts(+Items:list, -Facts:list) is det.
%
%   Facts are defined(Name/Arity, Where) for each predicate. Where is own(Offset)
%   for its first clause in the grammar's own text, `file` for another file, and
%   module(Module) for another module.

program_facts(Items, Facts) :-
    convlist(definition, Items, Definitions),
    (   member(def(_, _, Line, _, Own), Definitions), integer(Line)
    ->  Own = unit(OwnFile, OwnModule)
    ;   true
    ),
    findall(Key-Where,
            (   member(def(Key, _, _, From-_, unit(File, Module)), Definitions),
                (   File == OwnFile
                ->  Where = own(From)
                ;   ( var(Module) ; Module == OwnModule )
                ->  Where = file
                ;   Where = module(Module)
                )
            ),
            Pairs),
    sort(1, @<, Pairs, Firsts),
    findall(defined(Key, Where), member(Key-Where, Firsts), Facts).
