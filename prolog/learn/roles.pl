:- module(roles, [structure_cost/3, structure_trust/2, reuse_cost/3, likely_head/3, has_free_word/2]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, max_member/2, member/2, nextto/3, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../parse/automaton', [remembered/4]).
:- use_module('../parse/categories', [category_label/2]).
:- use_module(model, [added_rule/3, authored_rule/4, convention/4, model_grammar/2]).
:- use_module(paths, [bare_category/3]).
:- use_module(ranked, [summed/2]).
:- use_module(settings, [weight/2]).

/** <module> Heads, projections and roles, read off the grammar's rules

No name is looked at. A label *projects* to the mothers that it heads. The other
daughters are dependents: *adjuncts* where the head has the mother's label, and
otherwise *arguments*. A label that no rule takes is *free*, as a word is.
*/

:- set_prolog_flag(optimise, true).

%!  structure_cost(+Model, +Skeleton, -Cost) is det.
%
%   Cost is for what a linguist would query in Skeleton, under its best head.

structure_cost(Model, Skeleton, Cost) :-
    convention(Model, structure(Skeleton),
               new_structure_cost(Model, Skeleton, Cost), Cost).

new_structure_cost(Model, Skeleton, Cost) :-
    roles(Model, Roles),
    structure_trust(Model, Trust),
    (   Skeleton = _-[[_]]
    ->  headed_cost(Roles, Skeleton, _, Cost)
    ;   Trust < 0.1
    ->  Cost = 0
    ;   aggregate_all(min(Own), headed_cost(Roles, Skeleton, _, Own), Least),
        Cost is round(Trust * Least)
    ).

%!  structure_trust(+Model, -Share) is det.
%
%   A large grammar shows by its own statistics what its rules are like.

structure_trust(Model, Trust) :-
    roles(Model, Roles),
    trie_lookup(Roles, trust, Trust).

%!  reuse_cost(+Model, +Skeleton, -Cost) is det.
%
%   A free label stops being so as repairs give it a place.

reuse_cost(Model, Skeleton, Cost) :-
    roles(Model, Roles),
    Skeleton = _-Daughters,
    findall(Fault,
            (   member(Label, Daughters),
                atom(Label),
                is_free(Roles, Label),
                findall(Other-Labels,
                        (   added_rule(Model, Mother, Others),
                            maplist(category_label, [Mother|Others], [Other|Labels]),
                            memberchk(Label, Labels)
                        ),
                        Uses),
                Uses \== [],
                (   memberchk(X-[X, Label, X], Uses)
                ->  ( Skeleton = Y-[Y, Label, Y] -> Fault = none ; Fault = wrong )
                ;   Skeleton = Y-[Y, Label, Y]
                ->  Fault = wrong
                ;   Fault = unusual
                )
            ),
            Faults),
    foldl(add_fault, Faults, 0, Cost).

%!  likely_head(+Model, +Skeleton, -Position) is semidet.

likely_head(Model, Skeleton, Position) :-
    structure_trust(Model, Trust),
    Trust >= 0.1,
    roles(Model, Roles),
    aggregate_all(min(Cost, At), headed_cost(Roles, Skeleton, At, Cost), min(_, Position)).

%!  has_free_word(+Model, +Skeleton) is semidet.

has_free_word(Model, _-Daughters) :-
    roles(Model, Roles),
    member(Label, Daughters),
    is_free(Roles, Label),
    !.

headed_cost(Roles, Skeleton, Position, Cost) :-
    faults(Roles, Skeleton, Position, Faults),
    foldl(add_fault, Faults, 0, Cost).

add_fault(Fault, Cost0, Cost) :-
    (   Fault == none
    ->  Cost = Cost0
    ;   weight(Fault, Own),
        Cost is Cost0 + Own
    ).

faults(Roles, _-[], 0, [Fault]) :-
    !,
    ( has(Roles, has_empties) -> Fault = none ; Fault = wrong ).
faults(Roles, Mother-[[Word]], 1, Faults) :-
    !,
    (   has(Roles, lexical(Mother))
    ->  ( has(Roles, word(Word)) -> Faults = [wrong] ; Faults = [] )
    ;   ( has(Roles, word(Word)) -> Faults = [wrong, wrong] ; Faults = [odd] )
    ).
faults(Roles, Mother-Daughters, Position, Faults) :-
    memberchk([_], Daughters),
    !,
    once(( nth1(Position, Daughters, Mother) ; nth1(Position, Daughters, [_]) )),
    findall(Fault, template_fault(Roles, Mother, Daughters, Fault), Faults).
faults(Roles, Mother-[Mother, Between, Mother], 1, [Fault]) :-
    ( has(Roles, coordinates(Between)) ; is_free(Roles, Between) ),
    !,
    ( ( is_word_class(Roles, Mother) ; has(Roles, root(Mother)) ) -> Fault = odd ; Fault = none ).
faults(_, Mother-[Mother], 1, [wrong]) :-
    !.
faults(Roles, Mother-[Mother, Mother], 2, [unusual]) :-
    has(Roles, lexical(Mother)),        % a compound
    ( has(Roles, heads(Mother, _)), \+ has(Roles, takes(Mother, _, _)) ; is_free(Roles, Mother) ),
    !.
faults(Roles, Mother-Daughters, Position, [HeadFault|Faults]) :-
    headed(Mother-Daughters, Position, Head, Dependents),
    head_fault(Roles, Mother, Head, Dependents, HeadFault),
    findall(Fault, dependents_fault(Dependents, Roles, Mother, Head, Fault), Faults).

% A free word before a phrase marks it, as "to" does an infinitive, and the two are one dependent.
dependents_fault([Side-First|Dependents0], Roles, Mother, Head, Fault) :-
    (   Dependents0 = [Side-Phrase|Dependents],
        is_free(Roles, First),
        is_phrase(Roles, Phrase)
    ->  Own = [unusual, unusual]
    ;   Dependents = Dependents0,
        dependent_fault(Roles, Mother, Head, Side-First, Single),
        Own = [Single]
    ),
    (   member(Fault, Own)
    ;   Dependents \== [],
        (   has(Roles, valency(Head, Mother))
        ->  Fault = unusual
        ;   Head \== Mother,
            is_free(Roles, First)
        ->  Fault = unusual
        ;   Fault = odd
        )
    ;   dependents_fault(Dependents, Roles, Mother, Head, Fault)
    ).

% Words tie a rule to few sentences, so where the grammar has such rules, little else matters.
template_fault(Roles, _, Daughters, Fault) :-
    member([Word], Daughters),
    (   \+ has(Roles, mixes_in_words)
    ->  member(Fault, [wrong, wrong])
    ;   has(Roles, entry(Word))
    ->  Fault = odd
    ).
template_fault(Roles, Mother, Daughters, wrong) :-
    is_word_class(Roles, Mother),
    Daughters \= [Mother, _, Mother].

% Dependents are `Side-Label`.
headed(_-Daughters, Position, Head, Dependents) :-
    append(Before, [Head|After], Daughters),
    length([_|Before], Position),
    findall(Side-Label,
            (   member(Label, Before), Side = left
            ;   member(Label, After), Side = right
            ),
            Dependents).

head_fault(Roles, Mother, Head, Dependents, Fault) :-
    (   is_word_class(Roles, Mother)
    ->  Fault = wrong
    ;   Head == Mother
    ->  (   (   has(Roles, recursive(Mother))
            ;   \+ has(Roles, role(Mother, argument)),
                \+ has(Roles, role(Mother, adjunct)),
                has(Roles, heads(Word, Mother)),
                is_word_class(Roles, Word)
            ;   has(Roles, root(Mother)),
                forall(member(_-Label, Dependents), is_free(Roles, Label))
            )
        ->  Fault = none
        ;   Fault = unusual
        )
    ;   has(Roles, root(Mother)),
        is_phrase(Roles, Head),
        Dependents == []
    ->  Fault = none
    ;   has(Roles, heads(Head, Mother))
    ->  (   has(Roles, takes(Head, Mother, Side)),
            \+ has(Roles, frame(Head, Mother, [])),
            \+ ( member(Side-Label, Dependents), is_phrase(Roles, Label) )
        ->  Fault = odd                 % it has lost the argument that it always takes
        ;   Fault = none
        )
    ;   \+ has(Roles, defined(Mother))    % so its one rule is missing
    ->  ( is_free(Roles, Head) -> Fault = none ; Fault = unusual )
    ;   is_free(Roles, Head)
    ->  (   Dependents = [Side-_|_],
            has(Roles, governs(Mother, Side)),
            \+ has(Roles, role(Mother, adjunct))
        ->  Fault = unusual
        ;   Fault = odd
        )
    ;   has(Roles, heads(Head, Between)),
        has(Roles, heads(Between, Mother))
    ->  Fault = odd
    ;   Fault = wrong
    ).

dependent_fault(Roles, Mother, Head, Side-Label, Fault) :-
    dependent_role(Mother, Head, Role),
    (   has(Roles, under(Label, Role, Side, Mother))
    ->  Fault = none
    ;   is_free(Roles, Label)
    ->  ( Role == adjunct -> Fault = none ; Fault = unusual )
    ;   Role == adjunct
    ->  adjunct_fault(Roles, Mother, Side-Label, Fault)
    ;   argument_fault(Roles, Mother, Head, Side-Label, Fault)
    ).

adjunct_fault(Roles, Mother, Side-Label, Fault) :-
    (   is_word_class(Roles, Label)
    ->  (   Side == left,
            has(Roles, heads(Label, Mother)),
            has(Roles, under(_, adjunct, Side, Mother))
        ->  Fault = unusual             % a compound
        ;   has(Roles, under(Label, _, _, Mother))
        ->  Fault = unusual
        ;   has(Roles, stands_alone(Label)),
            has(Roles, heads(Label, Above)),
            has(Roles, heads(Mother, Above))
        ->  Fault = odd
        ;   Fault = wrong
        )
    ;   has(Roles, role(Label, adjunct))
    ->  (   has(Roles, under(Label, adjunct, Side, _))
        ->  Fault = none
        ;   has(Roles, verbal(Mother))
        ->  Fault = unusual
        ;   Fault = odd
        )
    ;   has(Roles, verbal(Label))
    ->  Fault = odd
    ;   Fault = wrong
    ).

argument_fault(Roles, Mother, Head, Side-Label, Fault) :-
    (   is_phrase(Roles, Label)
    ->  (   ( is_free(Roles, Head) ; has(Roles, takes(Head, Mother, Side)) )
        ->  (   has(Roles, role(Label, argument))
            ->  Fault = none
            ;   ( is_free(Roles, Head) ; has(Roles, valency(Head, Mother)) ; has(Roles, role(Label, adjunct)), has(Roles, clause(Mother)) )
            ->  Fault = unusual
            ;   Fault = odd
            )
        ;   has(Roles, valency(Head, Mother))
        ->  Fault = odd
        ;   Fault = wrong
        )
    ;   is_word_class(Roles, Label),
        ( has(Roles, valency(Head, Mother)) ; is_free(Roles, Head) )
    ->  ( has(Roles, role(Label, adjunct)) -> Fault = unusual ; Fault = odd )
    ;   Fault = wrong
    ).

dependent_role(Mother, Head, Role) :-
    (   Head == Mother
    ->  Role = adjunct
    ;   Role = argument
    ).

% A whole phrase: it is usually a dependent, or it can be the sentence.
is_phrase(Roles, Label) :-
    \+ is_word_class(Roles, Label),
    (   has(Roles, role(Label, argument))
    ;   has(Roles, role(Label, adjunct))
    ;   has(Roles, verbal(Label))
    ),
    !.

is_word_class(Roles, Label) :-
    has(Roles, lexical(Label)),
    \+ has(Roles, built(Label)).

is_free(_, [_]) :-
    !.
is_free(Roles, Label) :-
    \+ has(Roles, used(Label)).

has(Roles, Fact) :-
    (   ground(Fact)
    ->  trie_lookup(Roles, Fact, _)
    ;   trie_gen(Roles, Fact, _)
    ).

roles(Model, Roles) :-
    convention(Model, roles, new_roles(Model, Roles), Roles).

new_roles(Model, Roles) :-
    trie_new(Roles),
    model_grammar(Model, Grammar),
    findall(Skeleton-Links, phrasal_rule(Model, Skeleton, Links), Found),
    sort(1, @<, Found, Rules),
    Grammar:start(Start),
    functor(Start, Root, _),
    note(Roles, used(Root)),
    forall(invented_label(Model, Invented), note(Roles, used(Invented))),
    length(Rules, Count),
    Trust is 1 / (1 + (Count / 60) ** 2),
    trie_insert(Roles, trust, Trust),
    forall(( member((_-Daughters)-_, Rules), member(Label, Daughters) ), note(Roles, used(Label))),
    (   (   member((Mother-Daughters)-_, Rules),
        Mother \== Root,
        memberchk(Root, Daughters)
    ;   \+ memberchk((Root-[_])-_, Rules)
    )
    ->  note(Roles, clause(Root))
    ;   note(Roles, root(Root))
    ),
    forall(lexical_fact(Model, Fact), note(Roles, Fact)),
    ( Trust < 0.1 -> true ; note_structure(Roles, Grammar, Rules) ).

note_structure(Roles, Grammar, Rules) :-
    forall(( member((_-Daughters)-_, Rules), member([Word], Daughters) ),
           ( note(Roles, mixes_in_words), note(Roles, word(Word)) )),
    forall(Grammar:declaration(head(Above, Below)), ( Above == Below -> true ; note(Roles, heads(Below, Above)) )),
    % The plain cases go first, and what they show decides the others.
    findall(Skeleton-Position,
            ( member(Skeleton-_, Rules), plain_head(Grammar, Skeleton, Position) ),
            Plain),
    forall(member(Headed, Plain), note_places(Roles, Headed)),
    places(Rules, Places),
    findall(Skeleton-Position,
            (   member(Skeleton-Links, Rules),
                \+ plain_head(Grammar, Skeleton, _),
                guessed_head(Roles, Places, Skeleton, Links, Position)
            ),
            Guessed),
    forall(member(Headed, Guessed), note_places(Roles, Headed)),
    append(Plain, Guessed, All),
    note_roles(Roles, All),
    forall(( has(Roles, clause(Clause)), ( Label = Clause ; has(Roles, heads(Label, Clause)) ), \+ is_word_class(Roles, Label) ),
           true),
    findall(valency(Head, Mother),
            (   has(Roles, takes(Head, Mother, _)),
                once(( has(Roles, frame(Head, Mother, Frame)),
                       has(Roles, frame(_, Mother, Other)),
                       Other \== Frame
                     ))
            ),
            Valencies),
    forall(member(Valency, Valencies), note(Roles, Valency)),
    findall(Label, ( has(Roles, clause(Clause)), ( Label = Clause ; has(Roles, heads(Label, Clause)) ) ), Verbal),
    forall(member(Label, Verbal), note(Roles, verbal(Label))).

lexical_fact(Model, Fact) :-
    authored_rule(Model, _, Mother, Daughters),
    functor(Mother, Label, _),
    (   Fact = defined(Label)
    ;   Daughters == []
    ->  Fact = has_empties
    ;   maplist(is_word, Daughters),
        (   Fact = lexical(Label)
        ;   member([Word], Daughters),
            Fact = word(Word)
        ;   Daughters = [[Word]],
            Fact = entry(Word)
        )
    ).

is_word([_]).

invented_label(Model, Label) :-
    added_rule(Model, Mother, [_, _|_]),
    functor(Mother, Label, Arity),
    functor(Any, Label, Arity),
    \+ authored_rule(Model, _, Any, _),
    model_grammar(Model, Grammar),
    Grammar:rule(_, Any, _).

% Links says of each daughter whether it shares a variable with the mother.
phrasal_rule(Model, Label-Labels, Links) :-
    authored_rule(Model, _, Mother, Daughters),
    \+ maplist(is_word, Daughters),
    maplist(category_label, [Mother|Daughters], [Label|Labels]),
    maplist(linked(Mother), Daughters, Links).

linked(Mother, Daughter, Link) :-
    maplist(term_variables, [Mother, Daughter, Mother-Daughter], Lists),
    maplist(length, Lists, [Above, Below, Both]),
    Link is min(1, Above + Below - Both).

plain_head(Grammar, Mother-Daughters, Position) :-
    (   Daughters = [_]
    ->  Position = 1
    ;   nth1(Position, Daughters, Label),
        Grammar:declaration(head(Mother, Label))
    ->  true
    ;   ( Daughters = [_, _] ; Daughters = [Mother, _, Mother] ),
        nth1(Position, Daughters, Mother)
    ->  true
    ).

places(Rules, Places) :-
    findall(Key-1,
            (   member((Mother-Daughters)-_, Rules),
                member(Label, Daughters),
                Label \== Mother,
                member(Key, [Label-Mother, anywhere(Label)])
            ),
            Ones),
    summed(Ones, Counts),
    trie_new(Places),
    forall(member(Key-Count, Counts), trie_insert(Places, Key, Count)).

% A head is seldom found under other mothers, and passes its features on.
guessed_head(Roles, Places, Mother-Daughters, Links, Position) :-
    findall(rank(Known, Score, Phrasal)-At,
            (   nth1(At, Daughters, Label),
                nth1(At, Links, Link),
                truth(has(Roles, heads(Label, Mother)), Known),
                truth(has(Roles, under(Label, _, _, _)), Dependent),
                truth((atom(Label), \+ has(Roles, lexical(Label))), Phrasal),
                (   Label == Mother
                ->  Score = 3.0
                ;   trie_lookup(Places, Label-Mother, Here),
                    trie_lookup(Places, anywhere(Label), All),
                    Score is float(Link - Dependent + Here / All)
                )
            ),
            Ranked),
    max_member(_-Position, Ranked).

:- meta_predicate truth(0, -).

truth(Goal, Truth) :-
    (   \+ \+ Goal
    ->  Truth = 1
    ;   Truth = 0
    ).

note_places(Roles, (Mother-[Mother, Between, Mother])-_) :-
    !,
    note(Roles, coordinates(Between)).
note_places(Roles, Skeleton-Position) :-
    once(headed(Skeleton, Position, Head, Dependents)),
    Skeleton = Mother-_,
    dependent_role(Mother, Head, Role),
    findall(Fact, place_fact(Roles, Mother, Head, Role, Dependents, Fact), Facts),
    forall(member(Fact, Facts), note(Roles, Fact)).

place_fact(_, Mother, _, adjunct, _, recursive(Mother)).
place_fact(_, Mother, Head, argument, _, heads(Head, Mother)).
place_fact(_, Mother, Head, argument, _, built(Mother)) :-
    atom(Head).
place_fact(_, _, Head, argument, [], stands_alone(Head)).
place_fact(Roles, Mother, Head, argument, Dependents, governs(Mother, Side)) :-
    ( Head = [_] ; has(Roles, lexical(Head)) ),
    member(Side-_, Dependents).
place_fact(_, Mother, Head, argument, Dependents, frame(Head, Mother, Dependents)).
place_fact(Roles, Mother, Head, argument, _, clause(Head)) :-
    has(Roles, root(Mother)).
place_fact(_, Mother, _, Role, Dependents, under(Label, Role, Side, Mother)) :-
    member(Side-Label, Dependents).
place_fact(Roles, Mother, Head, argument, Dependents, takes(Head, Mother, Side)) :-
    member(Side-Label, Dependents),
    atom(Label),
    \+ has(Roles, lexical(Label)).

% A label has the roles that it is most often in, so one odd rule licenses nothing else.
note_roles(Roles, Headed) :-
    findall((Label-Role)-Count,
            (   member((Mother-Daughters)-Position, Headed),
                Daughters \= [Mother, _, Mother],
                once(headed(Mother-Daughters, Position, Head, Dependents)),
                (   member(_-Label, Dependents),
                    dependent_role(Mother, Head, Role),
                    Count = 1
                ;   Head \== Mother,
                    \+ has(Roles, root(Mother)),
                    Label-Role = Head-head,
                    Count = 2
                )
            ),
            Ones),
    summed(Ones, Counts),
    findall(Label-(Count-Role), member((Label-Role)-Count, Counts), Pairs),
    group_pairs_by_key(Pairs, Groups),
    forall(( member(Label-Own, Groups),
             max_member(Most-_, Own),
             member(Count-Role, Own),
             2 * Count > Most
           ),
           note(Roles, role(Label, Role))).

note(Roles, Fact) :-
    trie_update(Roles, Fact, true).
