:- module(steps,
          [ compile_rules/4,
            take_step/4,
            outcome_rule/3,
            index_patterns/2,
            category_fit/3,
            forget_steps/1
          ]).
:- use_module(library(apply), [partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(categories).

/** <module> Dotted rules as compiled steps

Moving the dot over one daughter is one clause. A dotted rule is the clause's
key and the values of the variables that are still needed, so a step never
unifies an earlier daughter again, and categories that differ only in what the
rule ignores lead to the same dotted rule. A step has one of two outcomes:

    0-finished(Rule, Mother)
    Label-open(Bit, Dotted)         % the next daughter has this label

Most steps would fail, and a quick check spares them. The grammar's daughters
of one label each have a Bit, and a category's Fit has the bits of those that
it unifies with. Daughters may share a bit: the check only ever errs towards
trying.

Table is the trie of one parser, and tells its clauses from those of others.
*/

:- set_prolog_flag(optimise, true).

:- dynamic step/5, pattern/4.

% Masks stay within the integers that need no allocation.
bits(54).

% Every Fit has this bit, for daughters that the check does not know.
unchecked(1).

%!  compile_rules(+Table, +Name, +Rules:list, -Dotted:list) is det.
%
%   Dotted stands for Rules, each `rule(Id, Mother, Daughters)`, with the dot
%   before the first daughter. Name must be new to Table. Such a rule is also a
%   dotted rule as it stands, and one with no variables is left so.
%
%   No thread may be parsing: SWI-Prolog can index a clause twice if it is
%   asserted while another thread builds the index, and trees would count twice.

compile_rules(Table, Name, Rules, Dotted) :-
    partition(ground, Rules, Ground, Others),
    (   Others == []
    ->  Dotted = Ground
    ;   variant_sha1(Name, Key),
        forall(member(Rule, Others), compile_steps(Rule, Table, Key, values)),
        Dotted = [compiled(Key, values)|Ground]
    ).

compile_steps(rule(Id, Mother, [Daughter|Rest]), Table, Key, Values) :-
    (   Rest = [Next|_]
    ->  variant_sha1(Key-Id, NextKey),
        shared_values(Values-Daughter, Mother-Rest, NextValues),
        category_label(Next, Label),
        daughter_bit(Table, Next, Bit),
        assertz(step(Key, Table, Daughter, Values, Label-open(Bit, compiled(NextKey, NextValues)))),
        compile_steps(rule(Id, Mother, Rest), Table, NextKey, NextValues)
    ;   assertz(step(Key, Table, Daughter, Values, 0-finished(Id, Mother)))
    ).

% term_variables/2 lists each variable once, which makes it a set difference.
shared_values(Earlier, Later, Values) :-
    term_variables(Later, Needed),
    term_variables(Earlier, Known),
    term_variables(Needed-Known, All),
    append(Needed, Spent, All),
    term_variables(Spent-Known, Reordered),
    append(Spent, Shared, Reordered),
    Values =.. [values|Shared].

%!  take_step(+Dotted, +Table, +Category, -Outcome:pair) is nondet.

take_step(compiled(Key, Values), Table, Category, Outcome) :-
    step(Key, Table, Category, Values, Outcome).
take_step(rule(Id, Mother, [Category|Rest]), _, Category, Outcome) :-
    (   Rest = [Next|_]
    ->  category_label(Next, Label),
        unchecked(Bit),
        Outcome = Label-open(Bit, rule(Id, Mother, Rest))
    ;   Outcome = 0-finished(Id, Mother)
    ).

%!  outcome_rule(+Outcome, +Table, -Rule) is det.

outcome_rule(finished(Rule, _), _, Rule).
outcome_rule(open(_, Dotted), Table, Rule) :-
    (   Dotted = compiled(Key, _)
    ->  once(step(Key, Table, _, _, _-Outcome)),
        outcome_rule(Outcome, Table, Rule)
    ;   Dotted = rule(Rule, _, _)
    ).

%!  index_patterns(+Table, +Daughters:list) is det.
%
%   Set up the quick check for Daughters, which have features.

index_patterns(Table, Daughters) :-
    forall(member(Daughter, Daughters), index_pattern(Table, Daughter)).

index_pattern(Table, Daughter) :-
    (   trie_lookup(Table, bit(Daughter), _)
    ->  true
    ;   functor(Daughter, Label, _),
        (   trie_lookup(Table, patterns(Label), Before)
        ->  Count is Before + 1
        ;   Count = 0
        ),
        trie_update(Table, patterns(Label), Count),
        bits(Bits),
        Bit is 2 << (Count mod Bits),
        trie_insert(Table, bit(Daughter), Bit),
        assertz(pattern(Label, Table, Daughter, Bit))
    ).

daughter_bit(Table, Daughter, Bit) :-
    (   trie_lookup(Table, bit(Daughter), Known)
    ->  Bit = Known
    ;   unchecked(Bit)
    ).

%!  category_fit(+Table, +Category, -Fit:integer) is det.

category_fit(Table, Category, Fit) :-
    unchecked(Always),
    (   compound(Category)
    ->  functor(Category, Label, _),
        findall(Bit, pattern(Label, Table, Category, Bit), Bits),
        union_bits(Bits, Always, Fit)
    ;   Fit = Always
    ).

union_bits([], Union, Union).
union_bits([Bit|Bits], Union0, Union) :-
    Union1 is Union0 \/ Bit,
    union_bits(Bits, Union1, Union).

%!  forget_steps(+Table) is det.

forget_steps(Table) :-
    retractall(step(_, Table, _, _, _)),
    retractall(pattern(_, Table, _, _)).
