:- module(dcg_reader, [dcg_statements/3]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, last/2, list_to_set/2, member/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [transpose_pairs/2]).
:- use_module(dcg_bodies, [body_nonterminal/2]).
:- use_module(dcg_builtins, [output_goal/1]).
:- use_module(dcg_deferred, [deferred_term/1]).
:- use_module(dcg_goals, [new_store/1]).
:- use_module(dcg_program, [nonterminal_key/2, program_facts/2, program_rules/4]).
:- use_module(dcg_source, [own_line/2, source_items/3]).
:- use_module(dcg_unfolding, [attempt/4, is_fragile/2, not_too_large/1, unfolded_rules/5]).
:- use_module(description, [words_daughters/3]).
:- use_module(faults, [at_line/2, fault/2, faults/1, place_text/3]).
:- use_module(graphs, [reachable/3]).
:- use_module(lexicon, [plain_word/1, shaped_entries/8]).
:- use_module(prolog_clauses, [named_term/1, prolog_term_value/4, shown/2]).

/** <module> Reading definite clause grammars

dcg_source.pl follows the directives, dcg_program.pl finds the rules among the
clauses, and dcg_unfolding.pl makes them plain. A nonterminal's arguments become
the features `arg1`, `arg2` and so on.
*/

%!  dcg_statements(+Text:string, +Options, -Statements:list) is det.
%
%   Statements are as in description.pl. Options are those of
%   load_grammar_text/4, and rule_of(G) for rules that are meant for G.

dcg_statements(Text, Options, Statements) :-
    source_items(Text, Options, Items),
    in_temporary_module(Store, true, items_statements(Store, Items, Options, Statements)).

items_statements(Store, Items, Options, Statements) :-
    new_store(Store),
    dynamic([Store:refused/3, Store:any_word/1, Store:put_off/2, Store:loose/1]),
    forall(( option(rule_of(G), Options), G:helper(Head, Body) ),
           assertz(Store:helper(Head, Body))),
    option(added_from(Offset), Options, null),
    program_rules(Store, Items, Offset, Rules),
    declared_starts(Items, Rules, Declared),
    starts(Declared, Rules, Options, Starts),
    option(words(Words), Options, []),
    unfolded_rules(Store, Rules, Starts, Words, Unfolded),
    setup_call_cleanup(trie_new(Shapes),
                       maplist(rule_statements(Store, Shapes), Rules, Unfolded, Lists),
                       trie_destroy(Shapes)),
    left_out(Store, Rules, Starts, LeftOut),
    foldl(unless_left_out(LeftOut), Rules, Lists, Kept, []),
    maplist(start_statement, Declared, StartStatements),
    findall(Warning, warning(Store, Items, Rules, Warning), Found),
    list_to_set(Found, Warnings),
    findall(fact(Fact), fact(Store, Items, Fact), Others),
    ( is_fragile(Store, Rules) -> Facts = [fact(fragile)|Others] ; Facts = Others ),
    append([StartStatements, Kept, Warnings, Facts], Statements).

% With no fact to say so, the start is the first rule of the grammar's own text.
declared_starts(Items, Rules, Declared) :-
    findall(Line-Start,
            (   member(clause(gramend_start(Term), Line, _, _), Items),
                at_line(Line, start_nonterminal(Term, Start))
            ),
            Facts),
    (   Facts == [],
        (   member(rule(Line, Span, Head, _), Rules), Span \== 0-0
        ;   Rules = [rule(Line, _, Head, _)|_]
        )
    ->  most_general(Head, Start),
        Declared = [Line-Start]
    ;   Declared = Facts
    ).

most_general(Term, General) :-
    functor(Term, Name, Arity),
    functor(General, Name, Arity).

start_nonterminal(Term, Nonterminal) :-
    (   subsumes_term(_//_, Term),
        Term = Name//Arity,
        atom(Name),
        integer(Arity),
        between(0, 250, Arity)
    ->  functor(Nonterminal, Name, Arity)
    ;   named_term(Term)
    ->  Nonterminal = Term
    ;   shown(Term, Text),
        fault("~w cannot be a nonterminal", [Text])
    ).

% A start that is given by its name alone may have any arity. build.pl reports a bad one.
starts(Declared, Rules, Options, Starts) :-
    (   option(start(Text), Options)
    ->  format(string(Fact), "gramend_start(~w).", [Text]),
        (   catch(( source_items(Fact, [], Items), declared_starts(Items, [], [_-Given]) ),
                  grammar_fault(_, _), fail)
        ->  findall(Start,
                    (   Start = Given
                    ;   atom(Given),
                        member(rule(_, _, Head, _), Rules),
                        functor(Head, Given, _),
                        most_general(Head, Start)
                    ),
                    Starts)
        ;   Starts = []
        )
    ;   last(Declared, _-Start)
    ->  Starts = [Start]
    ;   Starts = []
    ).

start_statement(Line-Start, start(Own, Category)) :-
    own_line(Line, Own),
    at_line(Line, category(Start, Category)).

% A program may hold other grammars, such as a tokeniser, that the start never uses.
left_out(Store, Rules, Starts, LeftOut) :-
    findall(Key, Store:refused(Key, _, _), Refused),
    (   Refused == []
    ->  LeftOut = []
    ;   findall(Key-Used,
                (   member(rule(_, _, Head, Body), Rules),
                    body_nonterminal(Body, Nonterminal),
                    maplist(nonterminal_key, [Head, Nonterminal], [Key, Used])
                ),
                Uses),
        maplist(nonterminal_key, Starts, Roots),
        reachable(Uses, Roots, Needed),
        findall(Line-Cause, ( Store:refused(Key, Line, Cause), ord_memberchk(Key, Needed) ), Found),
        sort(Found, Faults),
        ( Faults == [] -> true ; faults(Faults) ),
        transpose_pairs(Uses, Users),
        reachable(Users, Refused, LeftOut)
    ).

unless_left_out(LeftOut, rule(_, _, Head, _), Statements, Kept, Tail) :-
    nonterminal_key(Head, Key),
    ( ord_memberchk(Key, LeftOut) -> Kept = Tail ; append(Statements, Tail, Kept) ).

warning(Store, Items, Rules, warning(Own, Kind, Message)) :-
    notice(Store, Items, Rules, Line, Kind, Text),
    own_line(Line, Own),
    (   Line == Own
    ->  Message = Text
    ;   place_text('', Line, Place),
        format(string(Message), "~w: ~w", [Place, Text])
    ).

notice(_, Items, _, Line, Kind, Message) :-
    member(notice(Line, Kind, Message), Items).
notice(Store, _, _, Line, left_out, Message) :-
    Store:refused(Name/Arity, Line, Cause),
    Own is Arity - 2,
    format(string(Message), "~q//~d and what uses it are left out, as the start does not need \c
                             them and ~w", [Name, Own, Cause]).
notice(Store, _, _, Line, put_off, Message) :-
    once(Store:put_off(Line, Goal)),
    functor(Goal, Name, Arity),
    format(string(Message), "goals that build a value, such as ~q/~d here, are taken to \c
                             succeed once", [Name, Arity]).
notice(Store, _, Rules, Line, output, "goals that print, as here, are passed over") :-
    printing(Store, Keys),
    once(( member(rule(Line, _, _, Body), Rules),
           sub_term(Part, Body),
           subsumes_term(goal(_), Part),
           mentioned(Store, Part, Key),
           ord_memberchk(Key, Keys)
         )).
notice(_, Items, _, Line, directive, "term and goal expansion are not run") :-
    once(( member(clause(Clause, Line, _, _), Items),
           ( Clause = (Head :- _) -> true ; Head = Clause ),
           ( Head = _:Hook -> true ; Hook = Head ),
           memberchk(Hook, [term_expansion(_, _), goal_expansion(_, _)])
         )).

% Keys are `output`, and the predicates that may lead to it.
printing(Store, Keys) :-
    findall(Key-Name/Arity,
            (   Store:helper(Head, Body),
                functor(Head, Name, Arity),
                mentioned(Store, Body, Key)
            ),
            Callers),
    reachable(Callers, [output], Keys).

mentioned(Store, Term, Key) :-
    sub_term(Part, Term),
    named_term(Part),
    functor(Part, Name, Arity),
    ( output_goal(Part), \+ Store:helper(Part, _) -> Key = output ; Key = Name/Arity ).

fact(_, Items, Fact) :-
    (   member(fact(Fact), Items)
    ;   program_facts(Items, Facts),
        member(Fact, Facts)
    ).
fact(Store, _, open_vocabulary(Own)) :-
    once(Store:any_word(Line)),
    own_line(Line, Own).
fact(Store, _, helper(Head, Body)) :-
    once(Store:put_off(_, _)),
    Store:helper(Head, Body).

rule_statements(Store, Shapes, Rule, Unfolded, Statements) :-
    Rule = rule(Line, Span, _, _),
    own_line(Line, Own),
    (   maplist(is_entry, Unfolded)
    ->  foldl(entry_statements(Shapes, Own, Span), Unfolded, Statements, [])
    ;   attempt(Store, Rule, production(Unfolded), Productions),
        Statements = [rules(Own, Span, Productions)]
    ).

% A compound argument may hold the word, which makes it output: see output_only.pl.
is_entry(Head-[[Word]]) :-
    atom(Word),
    plain_word(Word),
    \+ ( compound(Head), arg(_, Head, Argument), compound(Argument) ).

entry_statements(Shapes, Line, Span, Head-[[Word]], Statements, Tail) :-
    shaped_entries(Shapes, Head, category, [Word], Line, Span, Statements, Tail).

production(Unfolded, production(Mother, Daughters, none)) :-
    member(Head-Daughters0, Unfolded),
    not_too_large(( category(Head, Mother), foldl(daughter, Daughters0, Daughters, []) )).

daughter([Word], Daughters, Tail) :-
    !,
    (   atomic(Word)
    ->  format(string(Terminal), "~w", [Word]),
        words_daughters(Terminal, Daughters, Tail)
    ;   shown(Word, Text),
        fault("~w cannot be a word", [Text])
    ).
daughter(Term, [Category|Tail], Tail) :-
    category(Term, Category).

category(Term, record(Name, Pairs)) :-
    Term =.. [Name|Arguments],
    foldl(argument, Arguments, Pairs, 1, _).

argument(Term, Feature-Value, Index, Next) :-
    atom_concat(arg, Index, Feature),
    Next is Index + 1,
    prolog_term_value(deferred, 0, Term, Value).

deferred(Depth, Term, term(Name, Values)) :-
    deferred_term(Term),
    Term =.. [Name|Arguments],
    maplist(prolog_term_value(deferred, Depth), Arguments, Values).
