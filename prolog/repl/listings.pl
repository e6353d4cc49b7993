:- module(listings,
          [ show_parses/2,
            show_tree/3,
            show_causes/1,
            show_chart/3,
            show_needs/3,
            show_rules/2,
            numbered_rule_text/3
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../diagnose/wording', [span_text/4]).
:- use_module('../grammar/faults', [refuse/2]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module('../grammar/text', [category_text/3, rule_skeleton/3, rule_text/4]).
:- use_module('../learn/model', [new_model/4]).
:- use_module('../learn/needs', [budgeted_chart/3, sentence_gots/3, sentence_needs/4]).
:- use_module('../learn/ranked', [first/3]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/dotted_edges', [dotted_edges/4]).
:- use_module('../parse/parsing', [count_problem/3, parse_words/5]).

/** <module> Trees, charts, needs and rules, as the toplevel prints them

A Label that is unbound selects everything.
*/

:- meta_predicate show_lines(+, 1).

trees_shown(3).
lines_shown(200).

%!  show_parses(+G, +Words) is det.
%
%   Print the count and the first trees.

show_parses(G, Words) :-
    grammar_parser(G, Parser),
    trees_shown(Wanted),
    parse_words(Parser, Words, Wanted, Count, Trees),
    (   count_problem(G, Count, Problem)
    ->  ( Count = infinite(_, _) -> Verdict = "infinitely many parses" ; Verdict = "not counted" ),
        format("~w: ~w~n", [Verdict, Problem])
    ;   Count = unknown(Unknown)
    ->  atomic_list_concat(Unknown, ' ', Listed),
        format("0 parses; unknown: ~w~n", [Listed])
    ;   ( Count == 1 -> Plural = "" ; Plural = "s" ),
        format("~D parse~w~n", [Count, Plural])
    ),
    forall(member(Tree, Trees), show_tree(G, 0, Tree)).

%!  show_tree(+G, +Indent:integer, +Tree) is det.

show_tree(G, Depth, tree(_, Category, Children)) :-
    category_text(G, Category, Text),
    format("~*c~w", [Depth, 0' , Text]),
    (   maplist(is_word, Children)
    ->  forall(member([Word], Children), format(" ~w", [Word])),
        nl
    ;   nl,
        Deeper is Depth + 2,
        forall(member(Child, Children), show_tree(G, Deeper, Child))
    ).
show_tree(_, Depth, [Word]) :-
    format("~*c~w~n", [Depth, 0' , Word]).

is_word([_]).

%!  show_causes(+Causes:list(dict)) is det.

show_causes(Causes) :-
    forall(( nth1(Number, Causes, Cause),
             get_dict(message, Cause, Message),
             split_string(Message, "\n", "", Lines),
             atomic_list_concat(Lines, '\n   ', Indented)
           ),
           format("~d. ~w~n", [Number, Indented])).

%!  show_chart(+G, +Words, ?Label) is det.
%
%   Print the complete edges, then the incomplete ones.

show_chart(G, Words, Label) :-
    gots(G, Words, Model, Gots),
    format("Complete edges:~n"),
    show_spans(G, Words, Label, Gots),
    budgeted_chart(Model, Words, Chart),
    dotted_edges(G, Words, Chart, Edges),
    findall(edge(From, To, Rule, Dotted),
            (   member(dotted(From, To, Rule, Mother, Found, [Next|Wanted]), Edges),
                To > From,
                functor(Mother, Label, _),
                dotted_text(Mother, Found, [Next|Wanted], Dotted)
            ),
            All),
    sort(All, Incomplete),
    format("Incomplete edges:~n"),
    show_lines(Incomplete, show_incomplete).

gots(G, Words, Model, Gots) :-
    new_model(G, [], [], Model),
    (   sentence_gots(Model, Words, Gots)
    ->  true
    ;   refuse("the chart of this sentence is too large to show", [])
    ).

dotted_text(Mother, Found, Wanted, Text) :-
    append(Found, ['.'|Wanted], Symbols),
    rule_skeleton(Mother, Symbols, Text).

show_incomplete(edge(From, To, Rule, Dotted)) :-
    format("  ~d-~d~t~9|~w  (rule ~d)~n", [From, To, Dotted, Rule]).

%!  show_needs(+G, +Words, ?Label) is det.

show_needs(G, Words, Label) :-
    gots(G, Words, Model, Gots),
    length(Words, Length),
    sentence_needs(Model, Length, Gots, Needs),
    format("Any one of these would complete the sentence:~n"),
    show_spans(G, Words, Label, Needs).

show_spans(G, Words, Label, Spans) :-
    findall(order(Shorter, From, Cost)-span(From, To, Category),
            (   member(span(From, To, Id, Cost), Spans),
                Id \= [_],
                category(Id, Category),
                functor(Category, Label, _),
                Shorter is From - To
            ),
            Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, LongestFirst),
    show_lines(LongestFirst, show_span(G, Words)).

show_span(G, Words, span(From, To, Category)) :-
    category_text(G, Category, Text),
    span_text(Words, From, To, Phrase),
    format("  ~d-~d~t~9|~w  \"~w\"~n", [From, To, Text, Phrase]).

%!  show_rules(+G, +Numbers:list) is det.

show_rules(G, Numbers) :-
    show_lines(Numbers, show_rule(G)).

show_rule(G, Number) :-
    numbered_rule_text(G, Number, Text),
    format("~t~d~5|  ~w~n", [Number, Text]).

%!  numbered_rule_text(+G, +Number, -Text) is semidet.

numbered_rule_text(G, Number, Text) :-
    once(full_rule(G, Number, Mother, Daughters)),
    rule_text(G, Mother, Daughters, Text).

% No more than a terminal can scroll back through.
show_lines([], _) :-
    !,
    format("  none~n").
show_lines(Items, Show) :-
    lines_shown(Most),
    first(Most, Items, Shown),
    forall(member(Item, Shown), call(Show, Item)),
    length(Items, Count),
    (   Count > Most
    ->  format("  ... the first ~D of ~D; name a label to see fewer~n", [Most, Count])
    ;   true
    ).
