:- module(automaton,
          [ grammar_parser/2,
            extend_parser/3
          ]).
:- reexport(parser_tables,
            [ added_rule_id/2, label_number/3, parser_grammar/2, parser_roots/2,
              parser_rule/4, parser_width/2, remembered/4
            ]).
:- reexport(transitions, [advance/4]).
:- use_module(library(apply), [foldl/4, maplist/3, partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3]).
:- use_module(categories, [category_label/2]).
:- use_module(steps, [compile_rules/4, index_patterns/2]).
:- use_module(parser_tables, [kept_parser/3, remember/3]).
:- use_module(transitions, [finished/4]).

/** <module> Dotted rules, shared and remembered

A state stands for all the dotted rules that a sequence of categories leads
to. States are made on demand and kept, so a unification that one sentence has
paid for is a table look-up in all the others.

    state(Id, Finished, Expected, TakesWord)

Finished lists `finished(Rule, LabelNumber, CategoryId, Fit)`. Expected lists
`LabelNumber-Mask` for what may come next: a category is worth trying only if
its Fit and the Mask share a bit (see steps.pl). The grammar's own root lists
nothing there, since it is tried on every edge.
*/

:- set_prolog_flag(optimise, true).

%!  grammar_parser(+Grammar, -Parser) is det.
%
%   Ask for a grammar's parser before starting threads; see compile_rules/4.

grammar_parser(Grammar, Parser) :-
    kept_parser(Grammar, new_parser(Grammar, Parser), Parser).

new_parser(Grammar, Parser) :-
    trie_new(Table),
    findall(rule(Id, Mother, Rest), unless_entry(Grammar, Table, Id, Mother, Rest), Rules),
    findall(Label, grammar_label(Grammar, Table, Rules, Label), Labels0),
    sort(Labels0, Labels),
    foldl(enter_label(Table), Labels, 0, Width),
    findall(Daughter, later_daughter(Rules, Daughter), Daughters),
    index_patterns(Table, Daughters),
    Parser = parser(Grammar, Table, Width, [state(root, Finished, [], true)]),
    root_rules(Parser, Rules, Finished, Groups),
    forall(member(First-Group, Groups),
           (   compile_rules(Table, First, Group, Dotted),
               trie_insert(Table, expects(root, First), Dotted)
           )),
    ignore(Grammar:rule(1, _, _)),    % indexes the rules by id, once rather than in each thread
    trie_property(Table, value_count(Size)),
    trie_insert(Table, fixed_size, Size).

% Of a lexical entry only the id is noted, under its word: most are never used.
unless_entry(Grammar, Table, Id, Mother, Daughters) :-
    Grammar:rule(Id, Mother, Daughters),
    (   Daughters = [[Word]]
    ->  (   trie_lookup(Table, word(Word), Earlier)
        ->  trie_update(Table, word(Word), Earlier+Id)
        ;   trie_insert(Table, word(Word), Id)
        ),
        functor(Mother, Label, _),
        trie_update(Table, lexical(Label), true),
        fail
    ;   true
    ).

grammar_label(_, Table, _, Label) :-
    trie_gen(Table, lexical(Label), _).
grammar_label(Grammar, _, Rules, Label) :-
    (   Grammar:start(Category)
    ;   member(rule(_, Mother, Daughters), Rules),
        member(Category, [Mother|Daughters])
    ),
    category_label(Category, Label).

enter_label(Table, [Word], Width, Width) :-
    !,
    ( trie_lookup(Table, word(Word), _) -> true ; trie_insert(Table, word(Word), none) ).
enter_label(Table, Label, Before, Number) :-
    Number is Before + 1,
    trie_insert(Table, label(Label), Number),
    trie_insert(Table, numbered(Number), Label).

later_daughter(Rules, Daughter) :-
    member(rule(_, _, [_|Later]), Rules),
    member(Daughter, Later),
    compound(Daughter),
    Daughter \= [_].

% Empty rules are finished at the root. The others are grouped by their first label.
root_rules(Parser, Rules, Finished, Groups) :-
    partition(is_empty, Rules, Empty, Others),
    maplist(finished_at_once(Parser), Empty, Finished),
    map_list_to_pairs(first_label, Others, Labelled),
    keysort(Labelled, Sorted),
    group_pairs_by_key(Sorted, Groups).

is_empty(rule(_, _, [])).

finished_at_once(Parser, rule(Id, Mother, _), Finished) :-
    finished(Parser, Id, Mother, Finished).

first_label(rule(_, _, [Daughter|_]), Label) :-
    category_label(Daughter, Label).

%!  extend_parser(+Parser0, +Rules:list(pair), -Parser) is det.
%
%   Parser also knows Rules, each `Mother-Daughters` over the grammar's labels,
%   and shares all that Parser0 remembers. Their ids are atoms.

extend_parser(Parser, [], Parser) :-
    !.
extend_parser(Parser0, Rules, parser(Grammar, Table, Width, [Root|Roots])) :-
    Parser0 = parser(Grammar, Table, Width, Roots),
    maplist(added_rule_id, Rules, Ids0),
    sort(Ids0, Ids),
    variant_sha1(Ids, Id),
    remembered(Parser0, root(Id), added_root(Parser0, Id, Ids, Root), Root).

added_root(Parser, Id, Ids, state(Id, Finished, Expected, TakesWord)) :-
    findall(rule(Rule, Mother, Daughters),
            ( member(Rule, Ids), parser_rule(Parser, Rule, Mother, Daughters) ),
            Rules),
    root_rules(Parser, Rules, Finished, Groups),
    Parser = parser(_, Table, _, _),
    remember(Table, added(Id), Ids),
    forall(member(First-Group, Groups), remember(Table, expects(Id, First), Group)),
    findall(Number-(-1),
            ( member(Label-_, Groups), label_number(Parser, Label, Number) ),
            Expected),
    (   memberchk([_]-_, Groups)
    ->  TakesWord = true
    ;   TakesWord = false
    ).
