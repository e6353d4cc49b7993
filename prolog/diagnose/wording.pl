:- module(wording,
          [ rule_line/3,
            rule_name/3,
            quoted/2,
            span_text/4,
            listed/3
          ]).
:- use_module(library(lists), [append/3, nth0/3]).
:- use_module('../grammar/text', [rule_skeleton/3]).

/** <module> Rules, words and lists, as messages name them
*/

longest_list(8).

%!  rule_line(+G, +Id, -Line) is det.

rule_line(G, Id, Line) :-
    once(G:rule_origin(Id, _, Line)).

%!  rule_name(+G, +Id, -Name:string) is det.
%
%   Name is like `S -> NP VP (line 2)`.

rule_name(G, Id, Name) :-
    once(G:rule(Id, Mother, Daughters)),
    rule_skeleton(Mother, Daughters, Skeleton),
    rule_line(G, Id, Line),
    format(string(Name), "~w (line ~d)", [Skeleton, Line]).

%!  quoted(+Text, -Quoted:string) is det.

quoted(Text, Quoted) :-
    format(string(Quoted), "\"~w\"", [Text]).

%!  span_text(+Words, +From, +To, -Text:atom) is det.

span_text(Words, From, To, Text) :-
    findall(Word, ( nth0(Index, Words, Word), Index >= From, Index < To ), Part),
    atomic_list_concat(Part, ' ', Text).

%!  listed(+Conjunction, +Items:list, -Text) is det.
%
%   Text is like `a, b and c`. A long list is cut short.

listed(_, [Item], Item) :-
    !.
listed(Conjunction, Items, Text) :-
    longest_list(Longest),
    length(Shown, Longest),
    (   append(Shown, Others, Items),
        Others = [_, _|_]
    ->  length(Others, Count),
        format(string(Last), "~D more", [Count]),
        Front = Shown
    ;   once(append(Front, [Last], Items))
    ),
    atomic_list_concat(Front, ', ', Joined),
    format(string(Text), "~w ~w ~w", [Joined, Conjunction, Last]).
