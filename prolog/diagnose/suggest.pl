:- module(suggest, [suggested_rules/4, suggested_entries/4]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/propose', [propose_entries/4, propose_rules/4]).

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
    propose_rules(Model, Jobs, Sentences, _-Proposals),
    suggestions(Proposals, All),
    (   G:rule(_, _, Daughters),
        mixes_in_words(Daughters)
    ->  Suggestions = All
    ;   exclude(has_words_mixed_in, All, Suggestions)
    ).

% So few sentences cannot tell a word from its category, so the grammar's style decides.
has_words_mixed_in(suggestion(_, [_|Daughters], _)) :-
    mixes_in_words(Daughters).

mixes_in_words([First, Second|Rest]) :-
    memberchk([_], [First, Second|Rest]).

suggested_entries(G, Word, Sentences, Suggestions) :-
    new_model(G, [], [], Model),
    propose_entries(Model, Word, Sentences, Proposals),
    suggestions(Proposals, Suggestions).

suggestions(Proposals, Suggestions) :-
    findall(suggestion(Kind, Rule, Count),
            ( member(proposal(_, Kind, Rule, _, Gains), Proposals), length(Gains, Count) ),
            Suggestions).
