:- module(automaton,
          [ grammar_parser/2,
            extend_parser/3,
            added_rule_id/2,
            parser_grammar/2,
            parser_rule/4,
            parser_roots/2,
            parser_width/2,
            label_number/3,
            advance/4,
            remembered/4
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(categories).

/** <module> Dotted rules, shared and remembered

A state stands for every rule whose first daughters unify with one sequence of
categories. States are made on demand and kept, so a unification that one
sentence has paid for is a table look-up in all the others.

    state(Id, Finished, Expected, TakesWord)

Finished lists `finished(Rule, LabelNumber, CategoryId)`. Expected lists the
numbers of the labels that may come next.
*/

:- meta_predicate remembered(+, +, 0, -).

:- dynamic known_parser/2, numbered_label/3, added_rule/3.

largest_category(20000).

%!  grammar_parser(+Grammar, -Parser) is det.

grammar_parser(Grammar, Parser) :-
    with_mutex(automaton, known_or_new_parser(Grammar, Parser)).

known_or_new_parser(Grammar, Parser) :-
    known_parser(Grammar, Parser),
    !.
known_or_new_parser(Grammar, Parser) :-
    findall(Label, grammar_label(Grammar, Label), Labels0),
    sort(Labels0, Labels),
    forall(nth1(Number, Labels, Label), assertz(numbered_label(Label, Grammar, Number))),
    length(Labels, Width),
    trie_new(Table),
    findall(Rule, Grammar:rule(Rule, _, _), Rules),
    add_root(parser(Grammar, Table, Width, []), root, Rules, Parser),
    assertz(known_parser(Grammar, Parser)).

grammar_label(Grammar, Label) :-
    (   Grammar:start(Category)
    ;   Grammar:rule(_, Mother, Daughters),
        member(Category, [Mother|Daughters])
    ),
    category_label(Category, Label),
    atom(Label).

%!  extend_parser(+Parser0, +Rules:list(pair), -Parser) is det.
%
%   Parser also knows Rules, each `Mother-Daughters` over the grammar's labels,
%   and shares all that Parser0 remembers. Their ids are atoms.

extend_parser(Parser, [], Parser) :-
    !.
extend_parser(Parser0, Rules, Parser) :-
    maplist(added_rule_id, Rules, Ids0),
    sort(Ids0, Ids),
    variant_sha1(Ids, Root),
    add_root(Parser0, Root, Ids, Parser).

%!  added_rule_id(+Rule:pair, -Id:atom) is det.

added_rule_id(Mother-Daughters, Id) :-
    variant_sha1(Mother-Daughters, Id),
    (   added_rule(Id, _, _)
    ->  true
    ;   assertz(added_rule(Id, Mother, Daughters))
    ).

add_root(Parser0, Id, Rules, parser(Grammar, Table, Width, [Root|Roots])) :-
    Parser0 = parser(Grammar, Table, Width, Roots),
    remembered(Parser0, root(Id), new_state(Parser0, Id, [], Rules, Root), Root).

%!  parser_grammar(+Parser, -Grammar) is det.
%!  parser_roots(+Parser, -States:list) is det.
%!  parser_width(+Parser, -LabelCount) is det.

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

%!  label_number(+Parser, +Label, -Number) is semidet.
%!  label_number(+Parser, -Label, +Number) is semidet.

label_number(parser(Grammar, _, _, _), Label, Number) :-
    numbered_label(Label, Grammar, Number),
    !.

%!  remembered(+Parser, +Key, :Goal, -Value) is det.
%
%   Goal, which binds Value, runs once for each ground Key and grammar.

remembered(parser(_, Table, _, _), Key, Goal, Value) :-
    (   trie_lookup(Table, Key, Known)
    ->  Value = Known
    ;   once(Goal),
        remember(Table, Key, Value)
    ).

% Two threads may work out the same value, and a trie refuses a second one.
remember(Table, Key, Value) :-
    with_mutex(automaton_table,
               (   trie_lookup(Table, Key, _)
               ->  true
               ;   trie_insert(Table, Key, Value)
               )).

%!  advance(+Parser, +StateId, +CategoryId, -State) is semidet.
%
%   Move the dot over a category or a word.
%
%   @throws runaway_rule(Rule) when Rule builds ever larger features.

advance(Parser, From, Category, State) :-
    Parser = parser(_, Table, _, _),
    (   trie_lookup(Table, From-Category, Known)
    ->  true
    ;   new_transition(Parser, From, Category, Known),
        remember(Table, From-Category, Known)
    ),
    Known \== none,
    State = Known.

new_transition(Parser, From, CategoryId, State) :-
    Parser = parser(_, Table, _, _),
    category(CategoryId, Category),
    category_label(Category, Label),
    (   trie_lookup(Table, expects(From, Label), Before-Rules)
    ->  append(Before, [CategoryId], Found),
        variant_sha1(From-CategoryId, Id),
        new_state(Parser, Id, Found, Rules, State0),
        (   State0 = state(_, [], [], false)
        ->  State = none
        ;   State = State0
        )
    ;   State = none
    ).

new_state(Parser, Id, Found, Rules, state(Id, Finished, Expected, TakesWord)) :-
    Parser = parser(_, Table, _, _),
    maplist(category, Found, Categories),
    append(Categories, Rest, Daughters),
    findall(Next-Outcome,
            (   member(Rule, Rules),
                parser_rule(Parser, Rule, Mother, Daughters),
                outcome(Rest, Parser, Rule, Mother, Next, Outcome)
            ),
            Outcomes0),
    keysort(Outcomes0, Outcomes),
    group_pairs_by_key(Outcomes, Groups0),
    (   Groups0 = [0-Finished|Groups]
    ->  true
    ;   Finished = [],
        Groups = Groups0
    ),
    forall(member(Label-Live, Groups), remember(Table, expects(Id, Label), Found-Live)),
    pairs_keys(Groups, Labels),
    findall(Number, (member(Label, Labels), label_number(Parser, Label, Number)), Expected),
    (   memberchk([_], Labels)
    ->  TakesWord = true
    ;   TakesWord = false
    ).

% The key 0 sorts finished rules before every label.
outcome([], Parser, Rule, Mother, 0, finished(Rule, Number, Id)) :-
    acyclic_term(Mother),
    term_size(Mother, Size),
    (   largest_category(Largest),
        Size > Largest
    ->  throw(runaway_rule(Rule))
    ;   true
    ),
    functor(Mother, Label, _),
    label_number(Parser, Label, Number),
    category_id(Mother, Id).
outcome([Next|_], _, Rule, _, Label, Rule) :-
    category_label(Next, Label).
