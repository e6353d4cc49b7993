:- module(roles,
          [ grammar_roles/2,
            has/2,
            is_free/2,
            is_phrase/2,
            is_word_class/2,
            headed/4,
            dependent_role/3
          ]).
:- use_module(library(apply), [maplist/2, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, max_member/2, member/2, nth1/3]).
:- use_module('../../parse/categories', [category_label/2]).
:- use_module('../model', [authored_rule/4, convention/4, learned_rule/3, model_grammar/2]).
:- use_module('../ranked', [summed/2]).
:- use_module('../settings', [weight/2]).

/** <module> Heads, projections and roles, read off the grammar's rules

No name is looked at. A label *heads* the mothers that it projects to. The other
daughters are dependents: *adjuncts* where the head has the mother's label, and
otherwise *arguments*. Roles is a set of these facts:

  | `used(L)`, `defined(L)`        | some rule takes L, or has it as its mother |
  | `lexical(L)`, `built(L)`       | L has entries, or a label heads it |
  | `closed(L)`                    | L has fewer entries than the average label |
  | `word(W)`, `entry(W)`          | some rule has the word W, or W alone |
  | `mixed_in(W)`                  | a rule has W beside a label |
  | `invented(L)`                  | only an earlier run's repairs have L |
  | `root(L)`                      | L is the start, and only wraps other phrases |
  | `clause(L)`, `verbal(L)`       | L can be the whole sentence, or also heads that |
  | `heads(H, M)`, `recursive(M)`  | H heads M, or M takes adjuncts |
  | `frame(H, M, Dependents)`      | what H has beside it in a rule for M |
  | `takes(H, M, Side)`            | H has a whole phrase on that Side |
  | `valency(H, M)`                | and the rules for M differ in what they take |
  | `governs(M, Side)`             | a word heads M, with a dependent on that Side |
  | `under(L, Role, Side, M)`      | L is such a dependent |
  | `role(L, Role)`                | L is usually a `head`, `argument` or `adjunct` |
  | `coordinates(L)`               | L stands between two of a kind |
  | `has_empties`, `mixes_in_words` | the grammar's style |
*/

:- set_prolog_flag(optimise, true).

:- meta_predicate truth(0, -), note_all(+, ?, 0).

%!  grammar_roles(+Model, -Roles:pair) is det.
%
%   Roles is `Trust-Facts`. A large grammar shows by its own statistics what its
%   rules are like, so Trust falls from 1 to 0 with its size, and at 0 no heads
%   are worked out.

grammar_roles(Model, Roles) :-
    convention(Model, roles, new_roles(Model, Roles), Roles).

%!  has(+Roles, ?Fact) is nondet.

has(_-Facts, Fact) :-
    (   ground(Fact)
    ->  trie_lookup(Facts, Fact, _)
    ;   trie_gen(Facts, Fact, _)
    ).

%!  is_free(+Roles, +Label) is semidet.
%!  is_phrase(+Roles, +Label) is semidet.
%!  is_word_class(+Roles, +Label) is semidet.
%
%   No rule takes a free label. A whole phrase is usually a dependent, or verbal.

is_free(Roles, Label) :-
    \+ has(Roles, used(Label)).

is_phrase(Roles, Label) :-
    \+ is_word_class(Roles, Label),
    member(Fact, [role(Label, argument), role(Label, adjunct), verbal(Label)]),
    has(Roles, Fact),
    !.

is_word_class(Roles, Label) :-
    has(Roles, lexical(Label)),
    \+ has(Roles, built(Label)),
    \+ has(Roles, verbal(Label)).

%!  headed(+Daughters, ?Position, -Head, -Dependents:list(pair)) is nondet.
%
%   Dependents are `Side-Label`, in order.

headed(Daughters, Position, Head, Dependents) :-
    append(Before, [Head|After], Daughters),
    length([_|Before], Position),
    findall(Side-Label,
            (   member(Side-Labels, [left-Before, right-After]),
                member(Label, Labels)
            ),
            Dependents).

%!  dependent_role(+Mother, +Head, -Role) is det.

dependent_role(Mother, Head, Role) :-
    (   Head == Mother
    ->  Role = adjunct
    ;   Role = argument
    ).

new_roles(Model, Roles) :-
    findall(Skeleton-Links, phrasal_rule(Model, Skeleton, Links), Found),
    sort(1, @<, Found, Rules),
    length(Rules, Count),
    weight(large_grammar, Large),
    Trust is floor(10 / (1 + (Count / Large) ** 2) + 0.1) / 10.0,
    trie_new(Facts),
    Roles = Trust-Facts,
    forall(plain_fact(Model, Rules, Fact), trie_update(Facts, Fact, true)),
    (   Trust > 0
    ->  model_grammar(Model, Grammar),
        note_heads(Roles, Grammar, Rules)
    ;   true
    ).

% Links says of each daughter whether it shares a variable with the mother.
phrasal_rule(Model, Label-Labels, Links) :-
    authored_rule(Model, _, Mother, Daughters),
    \+ maplist(is_word, Daughters),
    maplist(category_label, [Mother|Daughters], [Label|Labels]),
    maplist(linked(Mother), Daughters, Links).

is_word([_]).

linked(Mother, Daughter, Link) :-
    maplist(term_variables, [Mother, Daughter, Mother-Daughter], Lists),
    maplist(length, Lists, [Above, Below, Both]),
    Link is min(1, Above + Below - Both).

plain_fact(Model, Rules, Fact) :-
    model_grammar(Model, Grammar),
    Grammar:start(Start),
    functor(Start, Root, _),
    (   Fact = used(Root)
    ;   memberchk((Root-[_])-_, Rules),
        \+ ( member((Mother-Daughters)-_, Rules), Mother \== Root, memberchk(Root, Daughters) )
    ->  Fact = root(Root)
    ;   Fact = clause(Root)
    ;   Grammar:declaration(head(Above, Below)),
        Above \== Below,
        Fact = heads(Below, Above)
    ).
plain_fact(_, Rules, Fact) :-
    member((_-Daughters)-_, Rules),
    member(Label, Daughters),
    (   Label = [Word]
    ->  member(Fact, [mixes_in_words, word(Word), mixed_in(Word)])
    ;   Fact = used(Label)
    ).
plain_fact(Model, _, Fact) :-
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
plain_fact(Model, _, closed(Label)) :-
    findall(Class-1, ( authored_rule(Model, _, Mother, [[_]]), functor(Mother, Class, _) ), Ones),
    length(Ones, Entries),
    summed(Ones, Sizes),
    length(Sizes, Classes),
    member(Label-Size, Sizes),
    Size * Classes < Entries.
plain_fact(Model, Rules, invented(Label)) :-
    learned_rule(Model, Mother, _),
    functor(Mother, Label, Arity),
    functor(Any, Label, Arity),
    \+ authored_rule(Model, _, Any, _),
    \+ ( member((_-Daughters)-_, Rules), memberchk(Label, Daughters) ),
    \+ ( model_grammar(Model, Grammar), Grammar:start(Any) ).

% The plain cases go first, and what they show decides the others.
note_heads(Roles, Grammar, Rules) :-
    partition(has_plain_head(Grammar), Rules, PlainRules, Others),
    maplist(plain_head(Grammar), PlainRules, Plain),
    note_all(Roles, Fact, ( member(Headed, Plain), place_fact(Roles, Headed, Fact) )),
    places(Rules, Places),
    maplist(guessed_head(Roles, Places), Others, Guessed),
    note_all(Roles, Fact, ( member(Headed, Guessed), place_fact(Roles, Headed, Fact) )),
    append(Plain, Guessed, All),
    note_all(Roles, Fact, ( usual_role(Roles, All, Fact) ; derived_fact(Roles, Fact) )).

note_all(_-Facts, Fact, Goal) :-
    findall(Fact, Goal, Found),
    forall(member(New, Found), trie_update(Facts, New, true)).

has_plain_head(Grammar, Rule) :-
    plain_head(Grammar, Rule, _).

plain_head(Grammar, (Mother-Daughters)-_, (Mother-Daughters)-Position) :-
    (   Daughters = [_]
    ->  Position = 1
    ;   nth1(Position, Daughters, Label),
        Grammar:declaration(head(Mother, Label))
    ->  true
    ;   nth1(Position, Daughters, Mother)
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
    list_to_assoc(Counts, Places).

% A head is seldom found under other mothers, and passes its features on.
guessed_head(Roles, Places, (Mother-Daughters)-Links, (Mother-Daughters)-Position) :-
    findall(rank(Known, Score, Phrasal)-At,
            (   nth1(At, Daughters, Label),
                nth1(At, Links, Link),
                truth(has(Roles, heads(Label, Mother)), Known),
                truth(has(Roles, under(Label, _, _, _)), Dependent),
                truth((atom(Label), \+ has(Roles, lexical(Label)) ; has(Roles, clause(Mother))), Phrasal),
                get_assoc(Label-Mother, Places, Here),
                get_assoc(anywhere(Label), Places, All),
                Score is float(Link - Dependent + Here / All)
            ),
            Ranked),
    max_member(_-Position, Ranked).

truth(Goal, Truth) :-
    (   \+ \+ Goal
    ->  Truth = 1
    ;   Truth = 0
    ).

place_fact(Roles, (Mother-Daughters)-Position, Fact) :-
    (   Daughters = [Mother, Between, Mother]
    ->  Fact = coordinates(Between)
    ;   once(headed(Daughters, Position, Head, Dependents)),
        dependent_role(Mother, Head, Role),
        (   member(Side-Label, Dependents),
            Fact = under(Label, Role, Side, Mother)
        ;   Role == adjunct
        ->  Fact = recursive(Mother)
        ;   head_fact(Roles, Mother, Head, Dependents, Fact)
        )
    ).

head_fact(_, Mother, Head, _, heads(Head, Mother)).
head_fact(_, Mother, Head, Dependents, frame(Head, Mother, Dependents)).
head_fact(_, Mother, Head, _, built(Mother)) :-
    atom(Head).
head_fact(Roles, Mother, Head, _, clause(Head)) :-
    has(Roles, root(Mother)).
head_fact(Roles, Mother, Head, Dependents, governs(Mother, Side)) :-
    ( Head = [_] ; has(Roles, lexical(Head)) ),
    member(Side-_, Dependents).
head_fact(Roles, Mother, Head, Dependents, takes(Head, Mother, Side)) :-
    member(Side-Label, Dependents),
    atom(Label),
    \+ has(Roles, lexical(Label)).

% One odd rule gives a label no new role. Heading a phrase counts double.
usual_role(Roles, Headed, role(Label, Role)) :-
    findall((Daughter-Part)-Count,
            (   member((Mother-Daughters)-Position, Headed),
                Daughters \= [Mother, _, Mother],
                once(headed(Daughters, Position, Head, Dependents)),
                (   member(_-Daughter, Dependents),
                    dependent_role(Mother, Head, Part),
                    Count = 1
                ;   Head \== Mother,
                    \+ has(Roles, root(Mother)),
                    Daughter-Part-Count = Head-head-2
                )
            ),
            Parts),
    summed(Parts, Counts),
    member((Label-Role)-Own, Counts),
    \+ ( member((Label-_)-Other, Counts), Other >= 2 * Own ).

derived_fact(Roles, verbal(Label)) :-
    has(Roles, clause(Clause)),
    (   Label = Clause
    ;   has(Roles, takes(Label, Clause, _)),
        \+ ( has(Roles, heads(Label, Other)),    % as a verb does, which is just a word
             has(Roles, heads(Other, Above)),
             has(Roles, clause(Above))
           )
    ).
derived_fact(Roles, valency(Head, Mother)) :-
    has(Roles, takes(Head, Mother, _)),
    has(Roles, frame(Head, Mother, Frame)),
    has(Roles, frame(_, Mother, Other)),
    Other \== Frame.
