:- module(cycles, [rule_cycle/4, adds_cycle/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, last/2, member/2, select/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module('../diagnose/components', [component_ranks/2]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/chart', [chart_edges/3]).
:- use_module('../parse/parser_tables', [remembered/4]).
:- use_module(model, [new_model/4]).
:- use_module(needs, [budgeted_chart/3]).

/** <module> Rules that could build a phrase from itself

A *step* is a use of a rule that adds no word: all its daughters but one are
empty. Steps are chained by unification, so `a:[f=1] ==> [a:[f=2]]` is no cycle.
*/

largest_search(200000).

%!  rule_cycle(+G, +Mother, +Daughters, -Cycle) is semidet.
%
%   The rule could apply without end. Cycle is `cycle(Others, Empty)`: it takes
%   turns with G's rules Others, helped by the rules Empty, which build nothing.
%   It need not be one of G's rules, and is left unbound.

rule_cycle(G, Mother, Daughters, cycle(Others, Empty)) :-
    grammar_parser(G, Parser),
    remembered(Parser, empty_categories, index_steps(G, Parser, Empties), Empties),
    findall([own-Helpers|Path],
            once(( step(Empties, Daughters, Bottom, Helpers),
                   may_lead_to(Parser, Mother, Bottom),
                   setup_call_cleanup(trie_new(Seen),
                                      once(climb(with(Parser, []), Seen, Bottom, Mother, Path)),
                                      trie_destroy(Seen))
                 )),
            [Steps]),
    pairs_keys_values(Steps, [_|Others], Lists),
    append(Lists, All),
    sort(All, Empty).

%!  adds_cycle(+G, +Rules:list(pair)) is semidet.
%
%   With Rules, each `Mother-Daughters`, some phrase could be built from itself
%   by steps that G alone does not have.

adds_cycle(G, Rules) :-
    empty_categories(G, [], Before),
    empty_categories(G, Rules, Empties),
    findall(Daughter-Mother,
            (   member(Mother-Daughters, Rules),
                step(Empties, Daughters, Daughter, _)
            ;   Empties \=@= Before,
                G:rule(_, Mother, Daughters),
                step(Empties, Daughters, Daughter, _),
                \+ ( step(Before, Daughters, Same, _), Same == Daughter )
            ),
            New),
    grammar_parser(G, Parser),
    remembered(Parser, empty_categories, index_steps(G, Parser, Own), Own),
    member(Step, New),
    copy_term(Step, Bottom-Top),
    setup_call_cleanup(trie_new(Seen),
                       once(climb(with(Parser, New), Seen, Bottom, Top, _)),
                       trie_destroy(Seen)),
    !.

step(Empties, Daughters, Daughter, Helpers) :-
    select(Daughter, Daughters, Rest),
    Daughter \= [_],
    maplist(empty(Empties), Rest, Helpers).

empty(Empties, Category, Rule) :-
    functor(Category, Label, _),
    get_dict(Label, Empties, Found),
    member(Id-Rule, Found),
    category(Id, Empty),
    unify_with_occurs_check(Category, Empty).

climb(Steps, Seen, Bottom, Top, Path) :-
    trie_insert(Seen, Bottom-Top),
    (   repeats(Bottom, Top)
    ->  Path = []
    ;   trie_property(Seen, node_count(Nodes)),
        largest_search(Limit),
        Nodes < Limit,
        step_above(Steps, Bottom, Top, Use, Higher),
        Path = [Use|Above],
        climb(Steps, Seen, Bottom, Higher, Above)
    ).

% Added steps upset the ranks, so with them every way is tried.
step_above(with(Parser, Added), Bottom, Top, Use, Higher) :-
    (   functor(Top, Label, _),
        remembered(Parser, steps_above(Label), Steps = [], Steps),
        member(step(Use, Daughter, Higher), Steps)
    ;   member(Step, Added),
        copy_term(Step, Daughter-Higher)
    ),
    unify_with_occurs_check(Daughter, Top),
    (   Added == []
    ->  may_lead_to(Parser, Higher, Bottom)
    ;   true
    ).

% Steps never lead to a label of lower rank, which spares climbing a long chain from each link.
may_lead_to(Parser, From, To) :-
    functor(From, Below, _),
    functor(To, Above, _),
    (   Below == Above
    ->  true
    ;   remembered(Parser, step_rank(Below), Low = none, Low),
        remembered(Parser, step_rank(Above), High = none, High),
        Low \== none,
        High \== none,
        Low =< High
    ).

% Either the same phrase comes back, or one that always fits again, perhaps larger.
repeats(Bottom, Top) :-
    (   unify_with_occurs_check(Bottom, Top)
    ->  true
    ;   copy_term(Bottom, Again),
        subsumes_term(Again, Top)
    ).

index_steps(G, Parser, Empties) :-
    empty_categories(G, [], Empties),
    findall(Label-step(Rule-Helpers, Daughter, Mother),
            (   G:rule(Rule, Mother, Daughters),
                step(Empties, Daughters, Daughter, Helpers),
                functor(Daughter, Label, _)
            ),
            Pairs),
    findall(Label-Above, ( member(Label-step(_, _, Top), Pairs), functor(Top, Above, _) ), Edges),
    component_ranks(Edges, Ranks),
    forall(member(Label-Rank, Ranks), remembered(Parser, step_rank(Label), true, Rank)),
    grouped(Pairs, Groups),
    forall(member(Label-Steps, Groups), remembered(Parser, steps_above(Label), true, Steps)).

empty_categories(G, Added, Empties) :-
    new_model(G, Added, [], Model),
    findall(Label-(Id-Rule),
            (   budgeted_chart(Model, [], Chart),
                chart_edges(Chart, 0, Edges),
                member(edge(Id, _, _, Derivations, _), Edges),
                last(Derivations, Rule-_),
                category(Id, Category),
                functor(Category, Label, _)
            ),
            Pairs),
    grouped(Pairs, Groups),
    dict_pairs(Empties, empty, Groups).

grouped(Pairs, Groups) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups).
