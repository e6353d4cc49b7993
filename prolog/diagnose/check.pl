:- module(grammar_check, [grammar_findings/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../grammar/dcg_declarations', [label_nonterminal/3]).
:- use_module('../grammar/decompile', [category_pairs/4]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module('../grammar/text', [category_text/3, rule_skeleton/3]).
:- use_module('../learn/cycles', [rule_cycle/4]).
:- use_module('../learn/metagrammar', [label_category/3]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/yields', [fewest_words/3]).
:- use_module(idle_rules, [idle_rules/2]).
:- use_module(labels, [defined_labels/2, start_label/2, undefined_labels/2, unreachable_labels/2]).
:- use_module(spelling, [near_names/3]).
:- use_module(unquoted, [quoting_advice/3]).
:- use_module(wording, [listed/3, rule_line/3, rule_name/3]).

/** <module> Slips in a grammar that loads
*/

%!  grammar_findings(+G, -Findings:list) is det.
%
%   Findings are `finding(Line, Kind, Message)` in line order. Line is 0 for
%   what belongs to no rule.

grammar_findings(G, Findings) :-
    findall(finding(Line, Kind, Message), finding(G, Kind, Line, Message), Found),
    sort(Found, Findings).

finding(G, Kind, Line, Message) :-
    G:warning(Line, Kind, Message).
finding(G, undefined, Line, Message) :-
    defined_labels(G, Pairs),
    pairs_keys(Pairs, Defined),
    undefined_labels(G, Undefined),
    (   member(Label-Rule, Undefined),
        rule_line(G, Rule, Line),
        Role = "is used"
    ;   start_label(G, Label),
        \+ memberchk(Label-_, Undefined),
        \+ ord_memberchk(Label, Defined),
        Line = 0,
        Role = "is the start category"
    ),
    did_you_mean(Label, Defined, Near),
    (   other_arity(G, Label, Other)
    ->  format(string(Hint), "; there is a ~q, with another number of arguments", [Other])
    ;   Near == "",
        Line > 0,
        G:layout(Label, 0, _)
    ->  quoting_advice(G, Label, Advice),
        string_concat("; ", Advice, Hint)
    ;   Hint = Near
    ),
    format(string(Message), "~w ~w, but has no rule or word~w", [Label, Role, Hint]).
finding(G, unreachable, Line, Message) :-
    unreachable_labels(G, Labels),
    start_label(G, Start),
    member(Label-Rule, Labels),
    rule_line(G, Rule, Line),
    format(string(Message), "~w is unreachable from the start category ~w", [Label, Start]).
finding(G, never_applies, Line, Message) :-
    grammar_parser(G, Parser),
    defined_labels(G, Labels),
    member(Label-Rule, Labels),
    label_category(G, Label, Category),
    \+ fewest_words(Parser, [Category], _),
    rule_line(G, Rule, Line),
    format(string(Message), "no rule for ~w can ever apply: each needs a category that is \c
                             undefined, or a recursion that never ends", [Label]).
finding(G, never_applies, Line, Message) :-
    idle_rules(G, Idle),
    member(Rule-Reason, Idle),
    located_skeleton(G, Rule, Line, Skeleton),
    reason_text(Reason, G, Text),
    format(string(Message), "~w can never apply: ~w", [Skeleton, Text]).
finding(G, misspelt_feature, Line, Message) :-
    feature_names(G, Features),
    member(Feature, Features),
    near_names(Feature, Features, Near),
    Near \== [],
    feature_lines(G, Feature, [Line]),
    once(( member(Meant, Near), feature_lines(G, Meant, Lines), Lines \== [] )),
    format(string(Message), "the feature ~w is on this line only; did you mean ~w?",
           [Feature, Meant]).
finding(G, cycle, Line, Message) :-
    trie_new(Reported),
    cycle(G, Reported, [Rule|Others], Empty),
    rule_line(G, Rule, Line),
    maplist(rule_name(G), [Rule|Others], Names),
    listed(and, Names, Rules),
    empty_help(G, Empty, Help),
    format(string(Message), "~w can apply without end~w, and give infinitely many parses",
           [Rules, Help]).
finding(G, duplicate, Line, Message) :-
    G:production(Position, Rule, Line, _, _),
    \+ G:rule_origin(Rule, Position, _),
    located_skeleton(G, Rule, First, Skeleton),
    format(string(Message), "~w repeats the rule on line ~d, and counts once", [Skeleton, First]).
finding(G, declaration, 0, Message) :-
    G:declaration(Declaration),
    declared_name(Declaration, Kind, Name),
    (   Kind == feature
    ->  feature_names(G, Known)
    ;   defined_labels(G, Pairs),
        pairs_keys(Pairs, Known)
    ),
    \+ ord_memberchk(Name, Known),
    did_you_mean(Name, Known, Hint),
    format(string(Message), "~q names the ~w ~w, which no rule has~w",
           [Declaration, Kind, Name, Hint]).

other_arity(G, Label, Other) :-
    label_nonterminal(G, Label, Name//Arity),
    G:defined(Name/Full, _),
    Full =\= Arity + 2,
    (   G:rule(_, Mother, _),
        functor(Mother, Defined, _),
        label_nonterminal(G, Defined, Name//Own)
    ->  Other = Name//Own
    ;   Other = Name/Full
    ),
    !.

located_skeleton(G, Rule, Line, Skeleton) :-
    once(G:rule(Rule, Mother, Daughters)),
    rule_skeleton(Mother, Daughters, Skeleton),
    rule_line(G, Rule, Line).

did_you_mean(Name, Names, Hint) :-
    (   near_names(Name, Names, [Nearest|_])
    ->  format(string(Hint), "; did you mean ~w?", [Nearest])
    ;   Hint = ""
    ).

reason_text(no_daughter(Daughter), G, Text) :-
    category_text(G, Daughter, Category),
    format(string(Text), "nothing builds ~w", [Category]).
reason_text(no_daughters, _, "no phrases agree in the values that its daughters share").
reason_text(no_use(Mother), G, Text) :-
    category_text(G, Mother, Category),
    format(string(Text), "no sentence has a place for ~w", [Category]).

feature_names(G, Names) :-
    findall(Name,
            (   \+ G:notation(dcg),
                G:full_layout(_, _, Features),
                member(Name, Features)
            ),
            All),
    sort(All, Names).

% Two lines are enough to tell that a feature is no slip.
feature_lines(G, Feature, Lines) :-
    findall(Line, limit(2, distinct(Line, feature_line(G, Feature, Line))), Lines).

feature_line(G, Feature, Line) :-
    full_rule(G, Rule, Mother, Daughters),
    once(( feature_value(G, [Mother|Daughters], Feature, Value),
           ( nonvar(Value) ; \+ occurrences_of_var(Value, Mother-Daughters, 1) )
         )),
    rule_line(G, Rule, Line).

feature_value(G, Term, Feature, Value) :-
    compound(Term),
    (   category_pairs(G, Term, _, Pairs),
        memberchk(Feature-Value, Pairs)
    ;   arg(_, Term, Argument),
        feature_value(G, Argument, Feature, Value)
    ).

cycle(G, Reported, [Rule|Others], Empty) :-
    G:rule(Rule, Mother, Daughters),
    \+ trie_lookup(Reported, Rule, _),
    rule_cycle(G, Mother, Daughters, cycle(Others, Empty)),
    forall(member(Other, Others), trie_update(Reported, Other, true)).

empty_help(_, [], "") :-
    !.
empty_help(G, Rules, Help) :-
    findall(Name,
            (   member(Rule, Rules),
                G:rule(Rule, Mother, _),
                functor(Mother, Label, _),
                rule_line(G, Rule, Line),
                format(string(Name), "~w (line ~d)", [Label, Line])
            ),
            Names),
    listed(and, Names, Listed),
    format(string(Help), " with the empty ~w", [Listed]).

declared_name(head(Mother, Daughter), category, Label) :-
    member(Label, [Mother, Daughter]).
declared_name(head_features(Features), feature, Feature) :-
    member(Feature, Features).
declared_name(gap_feature(Feature), feature, Feature).
