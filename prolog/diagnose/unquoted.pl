:- module(unquoted, [unquoted_words/4, quoting_advice/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module('../parse/automaton', [grammar_parser/2, remembered/4]).
:- use_module(labels, [undefined_labels/2]).
:- use_module(wording, [listed/3, rule_line/3]).

/** <module> Words that were written as categories
*/

%!  unquoted_words(+G, +Words, -Line, -Message:string) is semidet.
%
%   Line is the first that has one of Words as a category with no rule.

unquoted_words(G, Words, Line, Message) :-
    grammar_parser(G, Parser),
    remembered(Parser, bare_names, bare_names(G, Bare), Bare),
    sort(Words, Sorted),
    once(( member(Line-Word, Bare), ord_memberchk(Word, Sorted) )),
    findall(Name, member(Line-Name, Bare), Names),
    listed(and, Names, Listed),
    (   Names = [_]
    ->  Role = "is read as a category, and has"
    ;   Role = "are read as categories, and have"
    ),
    quoting_advice(G, Word, Advice),
    format(string(Message), "~w ~w no rule; ~w", [Listed, Role, Advice]).

% A grammar with the habit of `to -> 'to'` has only lost an entry.
bare_names(G, []) :-
    G:rule(_, Name, [[Name]]),
    !.
bare_names(G, Bare) :-
    undefined_labels(G, Undefined),
    findall(Line-Label,
            ( member(Label-Rule, Undefined), G:layout(Label, 0, _), rule_line(G, Rule, Line) ),
            Found),
    sort(Found, Bare).

%!  quoting_advice(+G, +Name, -Advice:string) is det.

quoting_advice(G, Name, Advice) :-
    G:notation(Notation),
    advice_format(Notation, Format),
    format(string(Advice), Format, [Name]).

advice_format(dcg, "a word needs brackets, as in [~q]") :- !.
advice_format(ug, "a word has no colon, as in ~q") :- !.
advice_format(_, "a word needs quotes, as in '~w'").
