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
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(categories).
:- use_module(steps).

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

:- meta_predicate remembered(+, +, 0, -).

:- dynamic known_parser/2, added_rule/3.

% In cells. The largest categories of real grammars have about a hundred.
largest_category(4000).

%!  grammar_parser(+Grammar, -Parser) is det.

grammar_parser(Grammar, Parser) :-
    with_mutex(automaton, known_or_new_parser(Grammar, Parser)).

known_or_new_parser(Grammar, Parser) :-
    known_parser(Grammar, Parser),
    !.
known_or_new_parser(Grammar, Parser) :-
    trie_new(Table),
    findall(Label, grammar_label(Grammar, Label), Labels0),
    sort(Labels0, Labels),
    foldl(number_label(Table), Labels, 0, Width),
    findall(Daughter, later_daughter(Grammar, Daughter), Daughters),
    index_patterns(Table, Daughters),
    findall(First-Rule, ( Grammar:rule(Rule, _, Rest), first_label(Rest, First) ), Rules),
    new_root(parser(Grammar, Table, Width, []), root, Rules, _, Finished),
    Parser = parser(Grammar, Table, Width, [state(root, Finished, [], true)]),
    assertz(known_parser(Grammar, Parser)).

grammar_label(Grammar, Label) :-
    (   Grammar:start(Category)
    ;   Grammar:rule(_, Mother, Daughters),
        member(Category, [Mother|Daughters])
    ),
    Category \= [_],
    functor(Category, Label, _).

number_label(Table, Label, Before, Number) :-
    Number is Before + 1,
    trie_insert(Table, label(Label), Number),
    trie_insert(Table, numbered(Number), Label).

later_daughter(Grammar, Daughter) :-
    Grammar:rule(_, _, [_|Later]),
    member(Daughter, Later),
    compound(Daughter),
    Daughter \= [_].

% The key 0 sorts finished rules before every label.
first_label([], 0).
first_label([Daughter|_], Label) :-
    category_label(Daughter, Label).

new_root(Parser, Id, Rules0, Groups, Finished) :-
    keysort(Rules0, Rules),
    group_pairs_by_key(Rules, Groups0),
    (   Groups0 = [0-Empty|Groups]
    ->  maplist(empty_rule(Parser), Empty, Finished)
    ;   Finished = [],
        Groups = Groups0
    ),
    Parser = parser(_, Table, _, _),
    forall(member(Label-Group, Groups), remember(Table, begins(Id, Label), Group)).

empty_rule(Parser, Rule, Finished) :-
    parser_rule(Parser, Rule, Mother, _),
    finished(Parser, Rule, Mother, Finished).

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
    findall(First-Rule,
            (   member(Rule, Ids),
                parser_rule(Parser, Rule, _, Daughters),
                first_label(Daughters, First)
            ),
            Rules),
    new_root(Parser, Id, Rules, Groups, Finished),
    findall(Number-(-1), ( member(Label-_, Groups), label_number(Parser, Label, Number) ), Expected),
    (   memberchk([_]-_, Groups)
    ->  TakesWord = true
    ;   TakesWord = false
    ).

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

%!  label_number(+Parser, +Label, -Number) is semidet.
%!  label_number(+Parser, -Label, +Number) is semidet.

label_number(parser(_, Table, _, _), Label, Number) :-
    (   nonvar(Label)
    ->  trie_lookup(Table, label(Label), Number)
    ;   trie_lookup(Table, numbered(Number), Label)
    ).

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
    with_mutex(automaton_table, insert_new(Table, Key, Value)).

insert_new(Table, Key, Value) :-
    (   trie_lookup(Table, Key, _)
    ->  true
    ;   trie_insert(Table, Key, Value)
    ).

%!  advance(+Parser, +StateId, +CategoryId, -State) is semidet.
%
%   Move the dot over a category or a word.
%
%   @throws runaway_rule(Rule) when Rule builds ever larger features, or one
%   that contains itself.

advance(Parser, From, Category, State) :-
    Parser = parser(_, Table, _, _),
    (   trie_lookup(Table, From-Category, State)
    ->  true
    ;   new_transition(Parser, From, Category, State),
        remember(Table, From-Category, State)
    ),
    State \== none.

new_transition(Parser, From, CategoryId, State) :-
    Parser = parser(_, Table, _, _),
    category(CategoryId, Category),
    category_label(Category, Label),
    (   dotted_rules(Parser, From, Label, Dotted),
        findall(Outcome, outcome(Dotted, Table, Category, Outcome), Outcomes),
        Outcomes \== []
    ->  outcomes_state(Parser, Outcomes, State)
    ;   State = none
    ).

outcome(Dotted, Table, Category, Outcome) :-
    member(Rule, Dotted),
    take_step(Rule, Table, Category, Outcome).

% Rules are compiled when their first daughter is first met.
dotted_rules(Parser, From, Label, Dotted) :-
    Parser = parser(_, Table, _, _),
    Key = expects(From, Label),
    (   trie_lookup(Table, Key, Dotted)
    ->  true
    ;   trie_lookup(Table, begins(From, Label), Ids),
        with_mutex(automaton,
                   sig_atomic(remembered(Parser, Key, compile(Parser, Key, Ids, Dotted), Dotted)))
    ).

compile(Parser, Key, Ids, Dotted) :-
    Parser = parser(_, Table, _, _),
    findall(rule(Id, Mother, Daughters),
            ( member(Id, Ids), parser_rule(Parser, Id, Mother, Daughters) ),
            Rules),
    variant_sha1(Key, Name),
    compile_rules(Table, Name, Rules, Dotted).

outcomes_state(Parser, Outcomes, State) :-
    Parser = parser(_, Table, _, _),
    (   acyclic_term(Outcomes)
    ->  variant_sha1(Outcomes, Id)
    ;   once(( member(_-Outcome, Outcomes), cyclic_term(Outcome) )),
        outcome_rule(Outcome, Table, Rule),
        throw(runaway_rule(Rule))
    ),
    (   trie_lookup(Table, state(Id), State)
    ->  true
    ;   keysort(Outcomes, Sorted),
        State = state(Id, Finished, Expected, TakesWord),
        finished_rules(Sorted, Parser, Finished, Open),
        expectations(Open, Table, Id, Expected, TakesWord),
        remember(Table, state(Id), State)
    ).

finished_rules([0-finished(Rule, Mother)|Outcomes], Parser, [First|Finished], Open) :-
    !,
    finished(Parser, Rule, Mother, First),
    finished_rules(Outcomes, Parser, Finished, Open).
finished_rules(Open, _, [], Open).

finished(parser(_, Table, _, _), Rule, Mother, finished(Rule, Number, Id, Fit)) :-
    category_id(Mother, Id),
    functor(Mother, Label, _),
    trie_lookup(Table, label(Label), Number),
    (   trie_lookup(Table, fit(Id), Fit)
    ->  true
    ;   term_size(Mother, Size),
        largest_category(Largest),
        Size > Largest
    ->  throw(runaway_rule(Rule))
    ;   category_fit(Table, Mother, Fit),
        remember(Table, fit(Id), Fit)
    ).

% Words sort after labels, so Expected ends where they begin.
expectations([], _, _, [], false).
expectations([Label-open(Bit, Dotted)|Open0], Table, Id, Expected, TakesWord) :-
    same_label(Open0, Label, Bit, Mask, More, Open),
    remember(Table, expects(Id, Label), [Dotted|More]),
    (   Label = [_]
    ->  TakesWord = true,
        expectations(Open, Table, Id, Expected, _)
    ;   trie_lookup(Table, label(Label), Number),
        Expected = [Number-Mask|Later],
        expectations(Open, Table, Id, Later, TakesWord)
    ).

same_label([Label-open(Bit, Dotted)|Open0], Label, Mask0, Mask, [Dotted|More], Open) :-
    !,
    Mask1 is Mask0 \/ Bit,
    same_label(Open0, Label, Mask1, Mask, More, Open).
same_label(Open, _, Mask, Mask, [], Open).
