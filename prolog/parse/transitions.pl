:- module(transitions,
          [ advance/4,
            finished/4
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module('../grammar/joins', [joined_category/3]).
:- use_module(categories, [category/2, category_id/2, category_label/2]).
:- use_module(steps, [category_fit/3, outcome_rule/3, take_step/4]).
:- use_module(parser_tables, [remember/3, remember_all/2]).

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
    ;   new_transition(Parser, From, Category, State, New),
        remember_all(Table, New)
    ),
    State \== none.

% New has what to remember, each part before anything that leads to it.
new_transition(Parser, From, CategoryId, State, New) :-
    category(CategoryId, Category),
    findall(Outcome, outcome(Parser, From, Category, Outcome), Outcomes),
    Last = [(From-CategoryId)-State],
    (   Outcomes == []
    ->  State = none,
        New = Last
    ;   From == root,
        Category == CategoryId          % without features, nothing else leads to this state
    ->  variant_sha1(Category, Id),
        new_state(Parser, Id, Outcomes, State, New, Last)
    ;   Parser = parser(_, Table, _, _),
        outcomes_id(Table, Outcomes, Id),
        (   trie_lookup(Table, state(Id), State)
        ->  New = Last
        ;   new_state(Parser, Id, Outcomes, State, New, [state(Id)-State|Last])
        )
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

outcomes_id(Table, Outcomes, Id) :-
    (   acyclic_term(Outcomes)
    ->  variant_sha1(Outcomes, Id)
    ;   once(( member(_-Outcome, Outcomes), cyclic_term(Outcome) )),
        outcome_rule(Outcome, Table, Rule),
        throw(runaway_rule(Rule))
    ).

new_state(Parser, Id, Outcomes, state(Id, Finished, Expected, TakesWord), New, Rest) :-
    keysort(Outcomes, Sorted),
    finished_rules(Sorted, Parser, Finished, Open),
    Parser = parser(_, Table, _, _),
    expectations(Open, Table, Id, Expected, TakesWord, New, Rest).

finished_rules([0-finished(Rule, Mother)|Outcomes], Parser, [First|Finished], Open) :-
    !,
    finished(Parser, Rule, Mother, First),
    finished_rules(Outcomes, Parser, Finished, Open).
finished_rules(Open, _, [], Open).

%!  finished(+Parser, +Rule, +Mother, -Finished) is det.
%
%   Finished is how a state lists Rule, complete with this Mother.

finished(parser(_, Table, _, _), Rule, Label, finished(Rule, Number, Label, 1)) :-
    atom(Label),
    !,
    trie_lookup(Table, label(Label), Number).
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
expectations([], _, _, [], false, New, New).
expectations([Label-open(Bit, Dotted)|Open0], Table, Id, Expected, TakesWord,
             [expects(Id, Label)-[Dotted|More]|New], Rest) :-
    same_label(Open0, Label, Bit, Mask, More, Open),
    (   Label = [_]
    ->  TakesWord = true,
        expectations(Open, Table, Id, Expected, _, New, Rest)
    ;   trie_lookup(Table, label(Label), Number),
        Expected = [Number-Mask|Later],
        expectations(Open, Table, Id, Later, TakesWord, New, Rest)
    ).

same_label([Label-open(Bit, Dotted)|Open0], Label, Mask0, Mask, [Dotted|More], Open) :-
    !,
    Mask1 is Mask0 \/ Bit,
    same_label(Open0, Label, Mask1, Mask, More, Open).
same_label(Open, _, Mask, Mask, [], Open).
