:- module(lexicon_requests, []).
:- use_module(library(lists), [member/2]).
:- use_module('../grammar/text', [category_text/3, label_name/2, rule_skeleton/3, rule_text/4]).
:- use_module('../learn/constraints', [with_constraints/2]).
:- use_module('../learn/metagrammar', [permitted_rule/3]).
:- use_module('../learn/model', [model_grammar/2]).
:- use_module('../learn/prior/entries', [class_entry/5, lexical_classes/2]).
:- use_module('../learn/session', [kept/3]).
:- use_module('../parse/categories', [category/2]).

/** <module> What python/gramend/mending/tagged_words.py asks of a learner's model
*/

:- public request/3.

request(Operation, Arguments, Reply) :-
    _{session:Name, model:Key} :< Arguments,
    atom_string(Session, Name),
    kept(Session, Key, model(Model, _)),
    model_grammar(Model, Grammar),
    answer(Operation, Arguments, Grammar, Model, Reply).

answer(classes, _, Grammar, Model, Replies) :-
    lexical_classes(Model, Classes),
    findall([Id, Label, Text],
            (   member(class(_, Id)-_, Classes),
                category(Id, Class),
                label_name(Class, Label),
                category_text(Grammar, Class, Text)
            ),
            Replies).
answer(entries, Arguments, Grammar, Model, Replies) :-
    _{wanted:Wanted, constraints:File} :< Arguments,
    with_constraints(File,
                     findall(Reply, ( member(Pair, Wanted), entry(Grammar, Model, Pair, Reply) ),
                             Replies)).

entry(Grammar, Model, [String, Class], [String, Class, Text, Skeleton, Cost]) :-
    atom_string(Word, String),
    atom_string(Id, Class),
    class_entry(Model, Word, Id, Cost, Category),
    permitted_rule(Grammar, Category, [[Word]]),
    rule_text(Grammar, Category, [[Word]], Text),
    rule_skeleton(Category, [[Word]], Skeleton).
