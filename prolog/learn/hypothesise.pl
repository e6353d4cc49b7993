:- module(hypothesise,
          [ sentence_evidence/4,
            hypothesise/4,
            hypothesis_count/4
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [clumped/2, member/2]).
:- use_module('../parse/categories', [category/2, category_label/2]).
:- use_module(needs, [sentence_gots/3, sentence_needs/4]).

/** <module> Hypothesise, as published

Every rule that would complete one sentence, with all the features that the
sentence's own words give it. There are thousands on a small grammar and
millions on a large one; lattice.pl makes the same inference over labels alone.
*/

%!  sentence_evidence(+Model, +Words, -Needs:list, -Gots:list) is semidet.
%
%   Needs and Gots are `span(From, To, CategoryId, Cost)`. Gots are constituents,
%   never bare words. Fails if the chart outgrows its budget.

sentence_evidence(Model, Words, Needs, Gots) :-
    sentence_gots(Model, Words, All),
    length(Words, Length),
    sentence_needs(Model, Length, All, Needs),
    exclude(is_word, All, Gots).

is_word(span(_, _, [_], _)).

%!  hypothesise(+Needs, +Gots, +Limit, -Hypothesis) is nondet.
%
%   Hypothesise:  need C from X to Z, got D1 ... Dn from X to Z
%                 ---------------------------------------------
%                 hypothesise C -> D1 ... Dn
%
%   Hypothesis is `Skeleton-[C,D1,...,Dn]`, with at most Limit daughters.

hypothesise(Needs, Gots, Limit, (Label-Labels)-Rule) :-
    member(span(X, Z, C, _), Needs),
    got(Gots, X, Z, Limit, Ds),
    maplist(category, [C|Ds], Rule),
    maplist(category_label, Rule, [Label|Labels]).

got(_, Z, Z, _, []).
got(Gots, X, Z, Limit, [D|Ds]) :-
    succ(Fewer, Limit),
    ( Fewer == 0 -> Y = Z ; true ),
    member(span(X, Y, D, _), Gots),
    Y =< Z,
    got(Gots, Y, Z, Fewer, Ds).

%!  hypothesis_count(+Needs, +Gots, +Limit, -Count) is det.
%
%   How many solutions hypothesise/4 has, found without making them.

hypothesis_count(Needs, Gots, Limit, Count) :-
    span_counts(Needs, NeedCounts),
    span_counts(Gots, GotCounts),
    aggregate_all(sum(Times * Paths),
                  ( member((X-Z)-Times, NeedCounts), path_count(GotCounts, X, Z, Limit, Paths) ),
                  Count).

span_counts(Spans, Counts) :-
    findall(From-To, member(span(From, To, _, _), Spans), Pairs),
    msort(Pairs, Sorted),
    clumped(Sorted, Counts).

path_count(_, Z, Z, _, 1).
path_count(Counts, X, Z, Limit, Paths) :-
    succ(Fewer, Limit),
    member((X-Y)-Times, Counts),
    Y =< Z,
    path_count(Counts, Y, Z, Fewer, Rest),
    Paths is Times * Rest.
