:- module(transitions,
          [ advance/4,
            finished/4
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module('../grammar/joins', [joined_category/3]).
:- use_module(categories, [category/2, category_id/2, category_label/2]).
:- use_module(steps, [category_fit/3, outcome_rule/3, take_step/4]).
:- use_module(parser_tables, [remember/3]).

/** <module> From one state of the automaton to the next

A state is named by a hash of its dotted rules, so two ways to the same rules
meet, and no name depends on the order of work.
*/

:- set_prolog_flag(optimise, true).

% In cells. The largest categories of real grammars have about a hundred.
largest_category(4000).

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
    category(CategoryId, Category),
    (   findall(Outcome, outcome(Parser, From, Category, Outcome), Outcomes),
        Outcomes \== []
    ->  outcomes_state(Parser, Outcomes, State)
    ;   State = none
    ).

outcome(parser(Grammar, Table, _, _), root, [Word], 0-finished(Rule, Mother)) :-
    trie_lookup(Table, word(Word), Entries),
    entry(Entries, Rule),
    Grammar:rule(Rule, Mother, _).
outcome(parser(_, Table, _, _), From, Category, Outcome) :-
    category_label(Category, Label),
    trie_lookup(Table, expects(From, Label), Dotted),
    member(Rule, Dotted),
    take_step(Rule, Table, Category, Outcome).

% A word's entries are `none`, a rule's id, or `Earlier+Id`.
entry(Earlier+Last, Rule) :-
    !,
    ( entry(Earlier, Rule) ; Rule = Last ).
entry(Rule, Rule) :-
    integer(Rule).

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

%!  finished(+Parser, +Rule, +Mother, -Finished) is det.
%
%   Finished is how a state lists Rule, complete with this Mother.

finished(parser(Grammar, Table, _, _), Rule, Written, finished(Rule, Number, Id, Fit)) :-
    joined_category(Grammar, Written, Mother),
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
