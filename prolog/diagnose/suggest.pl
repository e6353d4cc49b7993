:- module(suggest, [suggested_rules/4, suggested_entries/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/propose', [propose_entries/4, propose_rules/5]).

/** <module> The learner's first thoughts on a few sentences, with no re-parsing

A suggestion is `suggestion(Kind, Rule, Count)`: Kind is as in propose.pl, Rule is
`[Mother|Daughters]`, and one use of it completes Count of the sentences.
*/

%!  suggested_rules(+G, +Jobs, +Sentences, -Suggestions:list) is det.
%!  suggested_entries(+G, +Word, +Sentences, -Suggestions:list) is det.
%
%   The best come first.

suggested_rules(G, Jobs, Sentences, Suggestions) :-
    new_model(G, [], [], Model),
    propose_rules(Model, Jobs, Sentences, 24, Proposals),
    suggestions(Proposals, Suggestions).

suggested_entries(G, Word, Sentences, Suggestions) :-
    new_model(G, [], [], Model),
    propose_entries(Model, Word, Sentences, Proposals),
    suggestions(Proposals, Suggestions).

suggestions(Proposals, Suggestions) :-
    findall(suggestion(_, Rule, Count),
            ( member(Proposal, Proposals), _{rule:Rule, count:Count} :< Proposal ),
            Suggestions).
