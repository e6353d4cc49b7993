:- module(structure,
          [ structure_cost/3,
            likely_head/3,
            reuse_cost/3,
            may_head/3
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2, nth1/3, permutation/2]).
:- use_module('../model', [added_rule/3, convention/4]).
:- use_module('../settings', [weight/2]).
:- use_module(precedents, [unprecedented_cost/3]).
:- use_module(roles,
              [dependent_role/3, grammar_roles/2, has/2, headed/4, is_free/2, is_phrase/2,
               is_word_class/2]).
:- use_module(skeleton_prior, [rule_skeleton/3]).

/** <module> What a linguist would query in a skeleton

A sound rule has a head that projects to its mother, and dependents in roles that
they have elsewhere (see roles.pl). Each departure is a fault: `unusual`, `odd`
or `wrong`. A skeleton is read in the way that gives it the least.
*/

:- set_prolog_flag(optimise, true).

%!  structure_cost(+Model, +Skeleton, -Cost) is det.

structure_cost(Model, Skeleton, Cost) :-
    convention(Model, structure(Skeleton), new_structure_cost(Model, Skeleton, Cost), Cost).

new_structure_cost(Model, Skeleton, Cost) :-
    grammar_roles(Model, Roles),
    Roles = Trust-_,
    (   Skeleton = Mother-[[Word]]
    ->  faults_cost(entry_fault(Roles, Mother, Word), Cost)
    ;   Trust =:= 0
    ->  unprecedented_cost(Model, Skeleton, Cost)
    ;   aggregate_all(min(Own), reading(Roles, Skeleton, _, Own), Least),
        Cost is round(Trust * Least)
    ).

%!  likely_head(+Model, +Skeleton, -Position) is semidet.

likely_head(Model, Skeleton, Position) :-
    grammar_roles(Model, Roles),
    Roles = Trust-_,
    Trust > 0,
    aggregate_all(min(Cost, At), reading(Roles, Skeleton, At, Cost), min(_, Position)).

%!  reuse_cost(+Model, +Skeleton, -Cost) is det.
%
%   A free label stops being so as repairs give it a place.

reuse_cost(Model, Skeleton, Cost) :-
    grammar_roles(Model, Roles),
    Roles = Trust-_,
    faults_cost(reuse_fault(Model, Roles, Skeleton), Full),
    Cost is round(Trust * Full).

reuse_fault(Model, Roles, Mother-Daughters, Fault) :-
    member(Label, Daughters),
    atom(Label),
    is_free(Roles, Label),
    earlier_uses(Model, Roles, Label, [Use|Uses]),
    (   memberchk(Kind-[Kind, Label, Kind], [Use|Uses])
    ->  Daughters \= [Mother, Label, Mother],
        Fault = wrong
    ;   Daughters = [Mother, Label, Mother]
    ->  Fault = wrong
    ;   likely_head(Model, Mother-Daughters, Position),
        nth1(Position, Daughters, Label),
        \+ may_head(Model, Mother-Daughters, Label)
    ->  Fault = wrong
    ;   member(Other-_, [Use|Uses]),
        ( is_clausal(Roles, Other) -> is_clausal(Roles, Mother) ; \+ is_clausal(Roles, Mother) )
    ->  Fault = unusual
    ;   member(Fault, [unusual, unusual])
    ).

earlier_uses(Model, Roles, Label, Uses) :-
    findall(Mother-Labels,
            (   added_rule(Model, Above, Below),
                rule_skeleton(Above, Below, Mother-Labels),
                memberchk(Label, Labels),
                \+ has(Roles, root(Mother))     % nearly anything can open an utterance
            ),
            Uses).

%!  may_head(+Model, +Skeleton, +Label) is semidet.
%
%   Label is free, and neither Skeleton nor any repair shows it to be an adjunct.

may_head(Model, Skeleton, Label) :-
    grammar_roles(Model, Roles),
    is_free(Roles, Label),
    earlier_uses(Model, Roles, Label, Uses),
    \+ ( member(Use, [Skeleton|Uses]), is_adjunction(Roles, Use, Label) ).

% On the side where words head the mother, it may as well be the head.
is_adjunction(Roles, Mother-Daughters, Label) :-
    (   Daughters = [Label, Mother]
    ->  \+ has(Roles, governs(Mother, right))
    ;   Daughters = [Mother, Label],
        \+ has(Roles, governs(Mother, left))
    ).

is_clausal(Roles, Label) :-
    ( has(Roles, verbal(Label)) ; has(Roles, root(Label)) ),
    !.

:- meta_predicate faults_cost(1, -).

faults_cost(Goal, Cost) :-
    aggregate_all(sum(Own), ( call(Goal, Fault), weight(Fault, Own) ), Cost).

% The lexicon is presumed right about the words that it has.
entry_fault(Roles, _, Word, wrong) :-
    has(Roles, word(Word)).
entry_fault(Roles, Mother, _, odd) :-
    \+ has(Roles, lexical(Mother)).

reading(Roles, Skeleton, Position, Cost) :-
    (   schema(Roles, Skeleton, Position, Faults)
    ->  aggregate_all(sum(Own), ( member(Fault, Faults), weight(Fault, Own) ), Cost)
    ;   Skeleton = Mother-Daughters,
        headed(Daughters, Position, Head, Dependents),
        % Only a word takes its mother's kind as an argument.
        \+ ( Head \== Mother, memberchk(_-Mother, Dependents), has(Roles, built(Head)) ),
        faults_cost(headed_fault(Roles, Mother, Head, Dependents), Cost)
    ).

% The kinds of rule that are judged whole.
schema(Roles, _-[], 0, Faults) :-
    ( has(Roles, has_empties) -> Faults = [] ; Faults = [wrong] ).
schema(Roles, Mother-Daughters, Position, Faults) :-
    memberchk([_], Daughters),
    once(( nth1(Position, Daughters, Mother) ; nth1(Position, Daughters, [_]) )),
    findall(Fault, template_fault(Roles, Mother, Daughters, Fault), Faults).
schema(Roles, Mother-[Mother, Between, Mother], 1, Faults) :-     % coordination
    ( has(Roles, coordinates(Between)) ; is_free(Roles, Between) ),
    (   ( is_word_class(Roles, Mother) ; has(Roles, root(Mother)) )
    ->  Faults = [odd]
    ;   Faults = []
    ).
schema(Roles, Mother-[Mother, Mother], 2, [unusual]) :-           % a compound
    has(Roles, lexical(Mother)),
    (   has(Roles, heads(Mother, _)),
        \+ has(Roles, takes(Mother, _, _))
    ;   is_free(Roles, Mother)
    ).
schema(Roles, Mother-[Phrase, Adjunct], 1, [unusual]) :-          % an elliptical clause
    has(Roles, root(Mother)),
    is_phrase(Roles, Phrase),
    \+ has(Roles, verbal(Phrase)),
    is_phrase(Roles, Adjunct),
    once(( has(Roles, under(Adjunct, adjunct, right, Host)), has(Roles, verbal(Host)) )).
schema(Roles, Mother-[Mother, Marker, Subject, Verb], 1, [unusual, unusual]) :-
    once(( is_free(Roles, Marker) ; has(Roles, closed(Marker)) )),    % a relative clause
    has(Roles, frame(Verb, Predicate, [_-Object])),                   % that lacks its object
    has(Roles, heads(Mother, Object)),
    has(Roles, frame(Predicate, _, [left-Subject])).
schema(_, Mother-[Mother], 1, [wrong]).

% Words tie a rule to few sentences, so where the grammar has such rules, little else matters.
template_fault(Roles, _, Daughters, Fault) :-
    member([Word], Daughters),
    (   \+ has(Roles, mixes_in_words)
    ->  member(Fault, [wrong, wrong])
    ;   has(Roles, entry(Word))
    ->  ( has(Roles, mixed_in(Word)) -> Fault = odd ; member(Fault, [wrong, wrong]) )
    ).
template_fault(Roles, Mother, Daughters, wrong) :-
    is_word_class(Roles, Mother),
    Daughters \= [Mother, _, Mother].

headed_fault(Roles, Mother, Head, Dependents, Fault) :-
    (   head_fault(Roles, Mother, Head, Dependents, Fault)
    ;   dependents_fault(Dependents, Roles, Mother, Head, Fault)
    ).

head_fault(Roles, Mother, Head, Dependents, Fault) :-
    (   is_word_class(Roles, Mother),
        \+ ( Head == Mother, takes_only_words(Roles, Mother) )
    ->  Fault = wrong
    ;   Head == Mother
    ->  \+ takes_adjuncts(Roles, Mother, Dependents),
        ( has(Roles, root(Mother)) -> Fault = odd ; Fault = unusual )
    ;   has(Roles, root(Mother)),       % which only wraps a phrase
        is_phrase(Roles, Head)
    ->  Dependents \== [],
        ( has(Roles, heads(Head, Mother)) -> Fault = unusual ; Fault = wrong )
    ;   has(Roles, heads(Head, Mother))
    ->  loses_argument(Roles, Mother, Head, Dependents),
        Fault = odd
    ;   \+ has(Roles, built(Mother)),   % so its one phrasal rule is missing
        ( Dependents \== [] ; \+ has(Roles, defined(Mother)) )
    ->  \+ is_free(Roles, Head),
        Fault = unusual
    ;   is_free(Roles, Head),
        Dependents = [Side-_|_],
        has(Roles, governs(Mother, Side)),
        \+ has(Roles, role(Mother, adjunct))
    ->  Fault = unusual
    ;   (   is_free(Roles, Head)
        ;   has(Roles, heads(Head, Between)),
            has(Roles, heads(Between, Mother))
        )
    ->  Fault = odd
    ;   Fault = wrong
    ).

% Like a noun beside its determiner, which may grow into a small phrase.
takes_only_words(Roles, Label) :-
    has(Roles, frame(Label, _, [_|_])),
    \+ has(Roles, takes(Label, _, _)).

takes_adjuncts(Roles, Mother, _) :-
    has(Roles, recursive(Mother)).
takes_adjuncts(Roles, Mother, _) :-     % the first projection of a word, and no dependent
    has(Roles, heads(Word, Mother)),
    is_word_class(Roles, Word),
    \+ has(Roles, role(Mother, argument)),
    \+ has(Roles, role(Mother, adjunct)).
takes_adjuncts(Roles, Mother, Dependents) :-
    has(Roles, root(Mother)),
    forall(member(_-Label, Dependents), ( is_free(Roles, Label), has(Roles, lexical(Label)) )).

loses_argument(Roles, Mother, Head, Dependents) :-
    has(Roles, takes(Head, Mother, Side)),
    \+ has(Roles, frame(Head, Mother, [])),
    \+ ( member(Side-Label, Dependents), is_phrase(Roles, Label) ),
    !.

% A free word beside a phrase marks it, as "to" does an infinitive, and the two are one dependent.
dependents_fault([Side-First|Dependents0], Roles, Mother, Head, Fault) :-
    (   Dependents0 = [Side-Second|Dependents],
        permutation([First, Second], [Marker, Phrase]),
        (   is_free(Roles, Marker)
        ->  is_phrase(Roles, Phrase)
        ;   Marker == First,
            has(Roles, closed(Marker)),         % as "that" does a relative clause
            has(Roles, verbal(Phrase)),
            Head == Mother,
            \+ is_clausal(Roles, Mother)
        ),
        \+ ( Marker == Second, Side == right ),
        has_room(Roles, Mother, Head, Side)
    ->  Own = [unusual, unusual]
    ;   Dependents = Dependents0,
        findall(Single, dependent_fault(Roles, Mother, Head, Side-First, Single), Own)
    ),
    (   member(Fault, Own)
    ;   Dependents \== [],
        (   ( has(Roles, valency(Head, Mother)) ; Head \== Mother, is_free(Roles, First) )
        ->  Fault = unusual
        ;   Fault = odd
        )
    ;   dependents_fault(Dependents, Roles, Mother, Head, Fault)
    ).

has_room(Roles, Mother, Head, Side) :-
    (   Head == Mother
    ;   is_flexible(Roles, Head, Mother)
    ;   has(Roles, frame(Head, Mother, Dependents)),
        memberchk(Side-_, Dependents)
    ),
    !.

dependent_fault(Roles, Mother, Head, Side-Label, Fault) :-
    dependent_role(Mother, Head, Role),
    \+ has(Roles, under(Label, Role, Side, Mother)),
    (   is_free(Roles, Label)
    ->  Role == argument,
        Fault = unusual
    ;   Role == adjunct
    ->  adjunct_fault(Roles, Mother, Side-Label, Fault)
    ;   argument_fault(Roles, Mother, Head, Side-Label, Fault)
    ).

adjunct_fault(Roles, Mother, Side-Label, Fault) :-
    is_word_class(Roles, Label),
    !,
    (   (   has(Roles, under(Label, _, _, Mother))
        ;   has(Roles, heads(Label, Mother)),                     % a compound
            has(Roles, under(_, adjunct, Side, Mother)),
            \+ has(Roles, verbal(Mother))
        )
    ->  Fault = unusual
    ;   (   has(Roles, frame(Label, Above, [])),                  % so is this, of a near kind
            has(Roles, heads(Mother, Above))
        ;   has(Roles, under(Label, argument, _, Other)),
            has(Roles, verbal(Other))
        )
    ->  Fault = odd
    ;   Fault = wrong
    ).
adjunct_fault(Roles, Mother, Side-Label, Fault) :-
    (   has(Roles, role(Label, adjunct))
    ->  \+ has(Roles, under(Label, adjunct, Side, _)),
        ( has(Roles, verbal(Mother)) -> Fault = unusual ; Fault = odd )
    ;   Fault = wrong
    ).

argument_fault(Roles, Mother, Head, Side-Label, Fault) :-
    (   is_phrase(Roles, Label),
        (   has(Roles, takes(Head, Mother, Side))
        ;   is_flexible(Roles, Head, Mother),
            \+ has(Roles, takes(Head, Mother, _))
        )
    ->  \+ has(Roles, role(Label, argument)),
        (   (   is_flexible(Roles, Head, Mother)
            ;   has(Roles, role(Label, adjunct)),
                has(Roles, clause(Mother))
            )
        ->  Fault = unusual
        ;   has(Roles, verbal(Label)),
            has(Roles, verbal(Head))
        ->  Fault = wrong
        ;   Fault = odd
        )
    ;   is_flexible(Roles, Head, Mother),
        ( is_phrase(Roles, Label) ; is_word_class(Roles, Label) )
    ->  (   is_word_class(Roles, Label),
            has(Roles, under(Label, adjunct, _, _))
        ->  Fault = unusual
        ;   Fault = odd
        )
    ;   Fault = wrong
    ).

is_flexible(Roles, Head, Mother) :-
    (   is_free(Roles, Head)
    ;   has(Roles, valency(Head, Mother))
    ;   has(Roles, verbal(Mother)),
        is_word_class(Roles, Head)
    ),
    !.
