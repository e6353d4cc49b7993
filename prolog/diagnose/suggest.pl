:- module(suggest, [suggested_repairs/4]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../learn/model', [model_parser/2, new_model/4]).
:- use_module('../learn/propose', [propose_entries/4, propose_rules/5]).
:- use_module('../learn/settings', [budget/2]).
:- use_module('../parse/marks', [sentence_words/2]).
:- use_module('../parse/parser_tables', [known_word/2]).

/** <module> The learner's candidates for a few sentences, with no trial

A suggestion is `suggestion(Rule, Count)`: Rule is `[Mother|Daughters]`, and one
use of it completes Count of the sentences.
*/

%!  suggested_repairs(+G, +Jobs, +Sentences, -Suggestions:list) is det.
%
%   Rules and entries together, the best first.

suggested_repairs(G, Jobs, Sentences, Suggestions) :-
    new_model(G, [], [], Model),
    model_parser(Model, Parser),
    maplist(sentence_words, Sentences, Lists),
    append(Lists, Words),
    findall(Entry,
            (   distinct(Word, member(Word, Words)),
                \+ known_word(Parser, Word),
                include(has_word(Word), Sentences, Own),
                propose_entries(Model, Word, Own, Found),
                member(Entry, Found)
            ),
            Entries),
    budget(beam, Count),
    propose_rules(Model, Jobs, Sentences, Count, Rules),
    % As in learn, an entry for an unknown word goes before any rule that spells it out.
    append(Entries, Rules, Proposals),
    findall(suggestion(Rule, Completed),
            ( member(Proposal, Proposals), _{rule:Rule, count:Completed} :< Proposal ),
            Suggestions).

has_word(Word, Sentence) :-
    sentence_words(Sentence, Words),
    memberchk(Word, Words).
