:- module(cycles, [rule_cycle/4]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2, reverse/2, select/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../parse/automaton', [grammar_parser/2, remembered/4]).
:- use_module('../parse/categories', [category/2]).
:- use_module('../parse/chart', [chart_edges/3]).
:- use_module(model, [new_model/4]).
:- use_module(needs, [budgeted_chart/3]).

/** <module> Rules that could build a phrase from itself

A *step* is a use of a rule that adds no word: all its daughters but one are
empty. Steps are chained by unification, so `a:[f=1] ==> [a:[f=2]]` is no cycle.
*/

largest_search(200000).

%!  rule_cycle(+G, +Mother, +Daughters, -Others:list) is semidet.
%
%   The rule could apply without end, in turn with G's rules Others. It need
%   not be one of G's, and is left unbound.

rule_cycle(G, Mother, Daughters, Others) :-
    grammar_parser(G, Parser),
    remembered(Parser, empty_categories, index_steps(G, Parser, Empties), Empties),
    findall(Path,
            once(( step(Empties, Daughters, Bottom),
                   setup_call_cleanup(trie_new(Seen),
                                      once(climb(Parser, Seen, Bottom, Mother, [], Path)),
                                      trie_destroy(Seen))
                 )),
            [Backwards]),
    reverse(Backwards, Others).

step(Empties, Daughters, Daughter) :-
    select(Daughter, Daughters, Rest),
    Daughter \= [_],
    maplist(empty(Empties), Rest).

empty(Empties, Category) :-
    functor(Category, Label, _),
    get_dict(Label, Empties, Ids),
    member(Id, Ids),
    category(Id, Empty),
    unify_with_occurs_check(Category, Empty).

climb(Parser, Seen, Bottom, Top, Path0, Path) :-
    trie_insert(Seen, Bottom-Top),
    (   repeats(Bottom, Top)
    ->  Path = Path0
    ;   trie_property(Seen, node_count(Nodes)),
        largest_search(Limit),
        Nodes < Limit,
        functor(Top, Label, _),
        remembered(Parser, steps_above(Label), Steps = [], Steps),
        member(step(Rule, Daughter, Higher), Steps),
        unify_with_occurs_check(Daughter, Top),
        climb(Parser, Seen, Bottom, Higher, [Rule|Path0], Path)
    ).

% Either the same phrase comes back, or one that always fits again, perhaps larger.
repeats(Bottom, Top) :-
    (   unify_with_occurs_check(Bottom, Top)
    ->  true
    ;   copy_term(Bottom, Again),
        subsumes_term(Again, Top)
    ).

index_steps(G, Parser, Empties) :-
    empty_categories(G, Empties),
    findall(Label-step(Rule, Daughter, Mother),
            (   G:rule(Rule, Mother, Daughters),
                step(Empties, Daughters, Daughter),
                functor(Daughter, Label, _)
            ),
            Pairs),
    grouped(Pairs, Groups),
    forall(member(Label-Steps, Groups), remembered(Parser, steps_above(Label), true, Steps)).

empty_categories(G, Empties) :-
    new_model(G, [], [], Model),
    findall(Label-Id,
            (   budgeted_chart(Model, [], Chart),
                chart_edges(Chart, 0, Edges),
                member(edge(Id, _, _, _, _), Edges),
                category(Id, Category),
                functor(Category, Label, _)
            ),
            Pairs),
    grouped(Pairs, Groups),
    dict_pairs(Empties, empty, Groups).

grouped(Pairs, Groups) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups).
