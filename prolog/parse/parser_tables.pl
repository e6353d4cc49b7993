:- module(parser_tables,
          [ added_rule_id/2,
            parser_grammar/2,
            parser_roots/2,
            parser_width/2,
            parser_rule/4,
            parser_added_rules/2,
            label_number/3,
            known_word/2,
            expected_words/3,
            remembered/4,
            remember/3,
            remember_all/2,
            kept_parser/3,
            trim_tables/0
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(categories, [category_count/1, forget_categories/0]).
:- use_module(steps, [forget_steps/1]).

/** <module> What parsers remember, and for how long

    parser(Grammar, Table, LabelCount, Roots)

Table is a trie that all threads and all extensions of a grammar share. It
lasts until the grammar is unloaded or trim_tables/0 finds that there is too
much. Code that keeps a parser or a category id from one request to the next
says so with a clause of tables_in_use/0.
*/

:- set_prolog_flag(optimise, true).

:- meta_predicate remembered(+, +, 0, -), kept_parser(+, 0, -).
:- multifile tables_in_use/0, grammar_store:unloading/1.
:- dynamic known_parser/2, added_rule/3.

% About 200 MB.
most_entries(1_500_000).

%!  kept_parser(+Grammar, :Make, -Parser) is det.
%
%   Make binds Parser, unless Grammar has one already.

kept_parser(Grammar, Make, Parser) :-
    with_mutex(parsers,
               (   known_parser(Grammar, Parser)
               ->  true
               ;   call(Make),
                   assertz(known_parser(Grammar, Parser))
               )).

%!  trim_tables is det.
%
%   Start afresh if too much is remembered. No thread may be parsing.

trim_tables :-
    aggregate_all(sum(Count), entries(Count), Entries),
    most_entries(Most),
    (   Entries > Most,
        \+ tables_in_use
    ->  sig_atomic(( forget_parsers(_), forget_categories, retractall(added_rule(_, _, _)) ))
    ;   true
    ).

% A category takes the room of several entries.
entries(Count) :-
    (   known_parser(_, parser(_, Table, _, _)),
        trie_property(Table, value_count(All)),
        trie_lookup(Table, fixed_size, Fixed),
        Count is All - Fixed
    ;   category_count(Categories),
        Count is 8 * Categories
    ).

grammar_store:unloading(Grammar) :-
    forget_parsers(Grammar),
    trim_tables.

forget_parsers(Grammar) :-
    forall(retract(known_parser(Grammar, parser(_, Table, _, _))),
           ( forget_steps(Table), trie_destroy(Table) )).

%!  added_rule_id(+Rule:pair, -Id:atom) is det.
%
%   Id names Rule in every parser that is extended with it.

added_rule_id(Mother-Daughters, Id) :-
    variant_sha1(Mother-Daughters, Id),
    (   added_rule(Id, _, _)
    ->  true
    ;   assertz(added_rule(Id, Mother, Daughters))
    ).

%!  parser_grammar(+Parser, -Grammar) is det.
%!  parser_roots(+Parser, -States:list) is det.
%!  parser_width(+Parser, -LabelCount) is det.
%
%   The grammar's own root is the last of States.

parser_grammar(parser(Grammar, _, _, _), Grammar).
parser_roots(parser(_, _, _, Roots), Roots).
parser_width(parser(_, _, Width, _), Width).

%!  parser_rule(+Parser, +Rule, ?Mother, ?Daughters) is semidet.

parser_rule(parser(Grammar, _, _, _), Rule, Mother, Daughters) :-
    (   integer(Rule)
    ->  Grammar:rule(Rule, Mother, Daughters)
    ;   added_rule(Rule, Mother, Daughters)
    ->  true
    ).

%!  parser_added_rules(+Parser, -Rules:list) is det.

parser_added_rules(parser(_, Table, _, Roots), Rules) :-
    findall(Rule,
            (   member(state(Root, _, _, _), Roots),
                trie_lookup(Table, added(Root), Added),
                member(Rule, Added)
            ),
            Rules).

%!  label_number(+Parser, +Label, -Number) is semidet.
%!  label_number(+Parser, -Label, +Number) is semidet.

label_number(parser(_, Table, _, _), Label, Number) :-
    (   nonvar(Label)
    ->  trie_lookup(Table, label(Label), Number)
    ;   trie_lookup(Table, numbered(Number), Label)
    ).

%!  known_word(+Parser, +Word) is semidet.
%
%   Word is in a rule of the grammar itself.

known_word(parser(_, Table, _, _), Word) :-
    trie_lookup(Table, word(Word), _).

%!  expected_words(+Parser, +StateId, -Words:list) is det.

expected_words(Parser, State, Words) :-
    Parser = parser(_, Table, _, _),
    remembered(Parser, words(State),
               with_mutex(automaton_table,
                          findall(Word, trie_gen(Table, expects(State, [Word]), _), Words)),
               Words).

%!  remembered(+Parser, +Key, :Goal, -Value) is det.
%
%   Goal, which binds Value, runs once for each ground Key and grammar.

remembered(parser(_, Table, _, _), Key, Goal, Value) :-
    (   trie_lookup(Table, Key, Known)
    ->  Value = Known
    ;   once(Goal),
        remember(Table, Key, Value)
    ).

%!  remember(+Table, +Key, +Value) is det.
%!  remember_all(+Table, +Pairs) is det.
%
%   The first value stands: two threads may work out the same one.

remember(Table, Key, Value) :-
    with_mutex(automaton_table, insert_new(Table, Key, Value)).

remember_all(Table, Pairs) :-
    with_mutex(automaton_table, insert_all(Pairs, Table)).

insert_all([], _).
insert_all([Key-Value|Pairs], Table) :-
    insert_new(Table, Key, Value),
    insert_all(Pairs, Table).

insert_new(Table, Key, Value) :-
    (   trie_lookup(Table, Key, _)
    ->  true
    ;   trie_insert(Table, Key, Value)
    ).
