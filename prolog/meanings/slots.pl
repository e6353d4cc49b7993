:- module(meaning_slots, [meaning_slots/3, builds_trees/2, is_spelled_like/2, plain_name/2]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module(library(ordsets), [ord_intersect/2, ord_memberchk/2, ord_union/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../grammar/graphs', [edges_graph/2, graph_reachable/3, reachable/3]).
:- use_module('../grammar/output_only', [computed_part/3, slot/3]).
:- use_module('../grammar/store', [full_rule/4]).

/** <module> Which features and arguments hold meanings

A slot is `Label-Index` in the full terms. Some show by their name or their
values that they hold meanings. So do those that share variables with them, unless
unification on them can fail, as it can on number or on a gap.
*/

:- meta_predicate set_of(?, 0, -).

%!  meaning_slots(+G, -Start, -Slots:ordset) is semidet.
%
%   Start is the slot with a sentence's meaning, or `new(Feature)` if the start
%   category has no rule and lacks that feature. Fails if G gives no meanings.

meaning_slots(G, Start, Slots) :-
    G:notation(Notation),
    memberchk(Notation, [fcfg, ug, dcg]),
    G:full_start(Root),
    functor(Root, Label, Arity),
    ( Arity > 0 -> true ; \+ G:rule(_, Root, _) ),
    findall(Mother-Daughters, full_rule(G, _, Mother, Daughters), Rules),
    findall(Slot-(Daughters-Value),
            ( member(Mother-Daughters, Rules), slot(Mother, Slot, Value), nonvar(Value) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Values),
    evident_slots(G, Label, Rules, Values, Evident),
    Evident \== [],
    partition(has_tree_values(Values), Evident, Trees, Others),
    exclude(is_entry, Rules, Phrasal),
    tested_slots(Phrasal, Values, Evident, Tested),
    set_of(From-To,
           ( member(Rule, Rules), link(part, Rule, From, To), \+ ord_memberchk(To, Tested) ),
           Links),
    reachable(Links, Trees, OfTrees),
    exclude(is_in(OfTrees), Others, Proper),
    member(Seeds, [Proper, Trees]),
    reachable(Links, Seeds, Reached),
    Reached \== [],
    start_slot(G, Label, Seeds, Reached, Start),
    with_relatives(G, Phrasal, Values, Links, Start, Reached, Slots),
    once(( member(Slot, Slots), memberchk(Slot-[_, _|_], Values) )),
    !.

set_of(Template, Goal, Set) :-
    findall(Template, Goal, List),
    sort(List, Set).

is_in(Set, Element) :-
    ord_memberchk(Element, Set).

is_entry(_-Daughters) :-
    \+ ( member(Daughter, Daughters), Daughter \= [_] ).

evident_slots(G, Start, Rules, Values, Slots) :-
    set_of(Label-Index, ( G:feature_index(Label, Name, Index), names_meaning(Name) ), Named),
    (   Named \== [],
        ( memberchk(Start-_, Named) ; \+ ( member(Mother-_, Rules), functor(Mother, Start, _) ) )
    ->  Slots = Named
    ;   set_of(Slot,
               (   member(Slot-Own, Values),
                   once(( is_output(G, Slot) ; holds_meanings(G, Own) ))
               ),
               Slots)
    ).

names_meaning(Name) :-
    downcase_atom(Name, Lower),
    memberchk(Lower, [sem, semantics, lf, meaning]).

is_output(G, Label-Index) :-
    G:full_layout(Label, Arity, _),
    functor(Full, Label, Arity),
    G:projection(Full, Core),
    arg(Index, Full, Variable),
    \+ contains_var(Variable, Core).

% Logic, or predicates that differ from word to word.
holds_meanings(_, Own) :-
    member(_-Value, Own),
    computed_part(f(Value), _, _).
holds_meanings(G, Own) :-
    set_of(Word-Name,
           (   member([[Word]]-Value, Own),
               compound(Value),
               sub_term(Part, Value),
               callable(Part),
               functor(Part, Name, Arity),
               \+ G:full_layout(Name, Arity, _),
               ( plain_name(Name, ^) ; Arity > 0, is_spelled_like(Name, Word) )
           ),
           [_|_]).
holds_meanings(G, Own) :-
    set_of(Name,
           (   member([[_]]-Value, Own),
               sub_term(Part, Value),
               compound(Part),
               functor(Part, Name, Arity),
               \+ G:full_layout(Name, Arity, _),
               once(( member([[_]]-Other, Own), \+ has_functor(Name, Other) )),
               Part \= [_|_],
               Name \== '$set',
               \+ ground(Part)
           ),
           [_, _, _|_]).

has_functor(Name, Term) :-
    sub_term(Part, Term),
    compound(Part),
    functor(Part, Name, _),
    !.

%!  plain_name(+Functor, -Name) is det.
%
%   Name is as the author wrote it: a .ug file's terms have a mark on their functors.

plain_name(Functor, Name) :-
    ( atom(Functor), atom_concat(Written, '()', Functor) -> Name = Written ; Name = Functor ).

%!  is_spelled_like(+Symbol, +Word) is semidet.
%
%   As `bark` is like "barks", and `angus` like "Angus".

is_spelled_like(Symbol, Word) :-
    plain_name(Symbol, Name),
    maplist(downcase_atom, [Name, Word], [Own, Written]),
    (   Own == Written
    ->  true
    ;   sub_atom(Own, 0, 3, _, Stem),
        sub_atom(Written, 0, 3, _, Stem)
    ).

has_tree_values(Values, Slot) :-
    memberchk(Slot-Own, Values),
    forall(member(_-Value, Own), is_named_after(Slot, Value)).

is_named_after(Label-_, Value) :-
    compound(Value),
    functor(Value, Name, _),
    plain_name(Name, Label).

%!  builds_trees(+G, +Slots) is semidet.
%
%   Some rule with daughters builds a node named after its mother, as in `s(s(NP, VP))`.

builds_trees(G, Slots) :-
    full_rule(G, _, Mother, Daughters),
    \+ is_entry(Mother-Daughters),
    slot(Mother, Slot, Value),
    ord_memberchk(Slot, Slots),
    is_named_after(Slot, Value),
    !.

% Two slots of a rule have the `same` variable as their value, or as a `part` of it.
link(Kind, Mother-Daughters, From, To) :-
    rule_slot(Mother-Daughters, From, Value),
    ( Kind == same -> var(Value) ; true ),
    term_variables(Value, Variables),
    member(Variable, Variables),
    rule_slot(Mother-Daughters, To, Other),
    ( Kind == same -> Other == Variable ; contains_var(Variable, Other) ).

rule_slot(Mother-Daughters, Slot, Value) :-
    member(Category, [Mother|Daughters]),
    slot(Category, Slot, Value).

tested_slots(Rules, Values, Evident, Tested) :-
    set_of(From-To, ( member(Rule, Rules), link(same, Rule, From, To) ), Links),
    edges_graph(Links, Graph),
    set_of(Slot-Upper, ( member(Rule, Rules), passes_up(Rule, Slot, Upper) ), Upward),
    set_of(Slot, ( member(Slot-Own, Values), member(_-Value, Own), ground(Value) ), Constant),
    reachable(Upward, Constant, Filled),
    set_of(Slot, ( member(Rule, Rules), can_clash(Rule, Graph, Values, Filled, Slot) ), Direct),
    graph_reachable(Graph, Direct, All),
    exclude(is_in(Evident), All, Tested).

passes_up(Mother-Daughters, Slot, Upper) :-
    slot(Mother, Upper, Value),
    var(Value),
    member(Daughter, Daughters),
    slot(Daughter, Slot, Other),
    Other == Value.

can_clash(_-Daughters, Graph, Values, Filled, Slot) :-
    append(_, [Daughter|Later], Daughters),
    slot(Daughter, Slot, Value),
    (   var(Value)
    ->  ord_memberchk(Slot, Filled),
        once(( member(Sister, Later),
               slot(Sister, Other, Same),
               Same == Value,
               ord_memberchk(Other, Filled)
             ))
    ;   graph_reachable(Graph, [Slot], Class),
        once(( member(Other, Class),
               memberchk(Other-Own, Values),
               member(_-Given, Own),
               Given \= Value
             ))
    ).

start_slot(G, Label, Seeds, Reached, Start) :-
    findall(Label-Index, member(Label-Index, Reached), Own),
    (   Own \== []
    ->  ( include(is_in(Seeds), Own, Evident), last(Evident, Start) -> true ; last(Own, Start) )
    ;   G:start(Root),
        functor(Root, Label, CoreArity),
        functor(Any, Label, CoreArity),
        \+ G:rule(_, Any, _),
        (   G:notation(dcg)
        ->  CoreArity > 0,
            Start = Label-CoreArity
        ;   Seeds = [Other-Index|_],
            G:feature_index(Other, Feature, Index),
            ( G:feature_index(Label, Feature, Place) -> Start = Label-Place ; Start = new(Feature) )
        )
    ).

% With named features, the meaning is what the start's feature leads to, under any label.
% A label whose rule is missing leads nowhere, and only its values tell.
with_relatives(G, Rules, Values, Links, Start, Reached, Slots) :-
    (   G:notation(dcg)
    ->  ord_union([[Start], Reached], Known)
    ;   ( Start = new(Feature) -> true ; slot_feature(G, Start, Feature) ),
        set_of(Slot, slot_feature(G, Slot, Feature), Namesakes),
        reachable(Links, Namesakes, Linked),
        set_of(Slot,
               ( member(Other, Linked), slot_feature(G, Other, Name), slot_feature(G, Slot, Name) ),
               Known)
    ),
    set_of(Slot, ( member(Rule, Rules), rule_slot(Rule, Slot, _) ), Used),
    set_of(Label-Index,
           (   member((Label-Index)-Own, Values),
               \+ ord_memberchk(Label-Index, Used),
               ( G:notation(dcg) -> true ; \+ memberchk(Label-_, Known) ),
               \+ has_tree_values(Values, Label-Index),
               is_of_each_word(G, Label-Index, Own, Values, Known)
           ),
           Unused),
    reachable(Links, Unused, More),
    ord_union([Known, More], Slots).

slot_feature(G, Label-Index, Feature) :-
    G:feature_index(Label, Feature, Index).

% Unlike number or case, its values are built from variables, or are not those of a tested slot.
is_of_each_word(G, Slot, Own, Values, Meanings) :-
    pairs_values(Own, All),
    (   G:notation(dcg), member(Value, All), \+ ground(Value)
    ->  true
    ;   \+ G:notation(fcfg),
        forall(member(Words-Value, Own),
               ( member([Word], Words), atom(Value), is_spelled_like(Value, Word) ))
    ->  true
    ;   G:notation(dcg),
        sort(All, Distinct),
        length(Distinct, Count),
        length(All, Count),
        \+ ( member(Other-Theirs, Values),
             Other \== Slot,
             \+ ord_memberchk(Other, Meanings),
             pairs_values(Theirs, Given),
             sort(Given, Known),
             ord_intersect(Distinct, Known)
           )
    ).
