:- module(new_category, [homeless_pieces/3, grammar_labels/2]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2, nth0/3, reverse/2]).
:- use_module(library(occurs), [contains_var/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../parse/categories', [category_label/2]).

/** <module> Which pieces of the learned rules deserve a category

A piece is a head and its phrases, at one end of a rule. It deserves one if it is

  - *marked*: a marker and a phrase that are one dependent, as `To VP` is in
    `VP -> VP To VP`; or
  - *shared*: a word class that the grammar has no use for, with its
    complements, in several rules, as `Aux NP VP` is in `Utt -> Aux NP VP` and
    `Utt -> NP Aux NP VP`.

The author's style comes first: a grammar that is flat in this way gets none.
Each test is written for heads that come first, and a grammar whose heads come
last is read backwards. No name is looked at. A rule is `[Mother|Daughters]`.
*/

%!  homeless_pieces(+G, +Learned:list, -Pieces:list) is det.
%
%   Each of Learned is a rule over core terms, or `none`. A piece is
%   `piece(Labels, Head, Uses)`, longest first. Each use is `Index-Offset`: the
%   place of a rule in Learned, and that of the piece among its daughters.

homeless_pieces(G, Learned, Pieces) :-
    (   memberchk([_, _, _, _|_], Learned),
        style(G, Style),
        \+ is_flat(Style)
    ->  findall(Length-Piece, piece(Style, Learned, Length, Piece), Found),
        sort(1, @>=, Found, Ordered),
        first_claims(Ordered, [], Pieces)
    ;   Pieces = []
    ).

%!  grammar_labels(+G, -Labels:list(atom)) is det.

grammar_labels(G, Labels) :-
    findall(Label, distinct(Label, ( G:rule(_, Mother, _), functor(Mother, Label, _) )), Labels).

piece(Style, Learned, Length, piece(Labels, Head, Uses)) :-
    _{rules:Own, order:Order} :< Style,
    exclude(==(none), Learned, Added),
    append(Own, Added, All),
    findall(Label-Role, ( member(Any, All), label_role(Style, Any, Label, Role) ), Roles),
    member(Direction, Order),
    findall(Piece-use(Reason, Skeleton, Index-Offset),
            (   nth0(Index, Learned, Written),
                Written \== none,
                directed(Direction, Written, Rule),
                rule_piece(Style, Roles, Direction, Rule, Before, Piece, Reason),
                skeleton(Rule, Skeleton),
                ( Direction == forwards -> length(Before, Offset) ; Offset = 0 )
            ),
            Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Piece-Claims, Groups),
    once((   memberchk(use(marked, _, _), Claims)
         ;   member(use(_, One, _), Claims),
             member(use(_, Other, _), Claims),
             One \== Other
         )),
    directed(Direction, [_|Piece], [_|Labels]),
    \+ has_home(Style, All, Labels),
    Piece = [Head|_],
    length(Piece, Length),
    findall(Use, member(use(_, _, Use), Claims), Uses0),
    sort(Uses0, Uses).

% The start label stands over any kind of sentence, so it names none.
has_home(Style, Rules, Labels) :-
    member(Rule, Rules),
    skeleton(Rule, [Mother|Labels]),
    \+ get_dict(root, Style, Mother).

first_claims([], _, []).
first_claims([_-piece(Labels, Head, Uses)|Found], Taken, Pieces) :-
    (   member(Index-_, Uses),
        memberchk(Index-_, Taken)
    ->  first_claims(Found, Taken, Pieces)
    ;   Pieces = [piece(Labels, Head, Uses)|Rest],
        append(Uses, Taken, Now),
        first_claims(Found, Now, Rest)
    ).

rule_piece(Style, Roles, Direction, Rule, Before, [Head|Phrases], Reason) :-
    skeleton(Rule, [Mother|Daughters]),
    append(Before, [Head|Phrases], Daughters),
    Phrases = [_|_],
    \+ is_phrase(Style, Head),
    forall(member(Phrase, Phrases), is_phrase(Style, Phrase)),
    \+ memberchk(Head-phrase, Roles),
    \+ memberchk(Head-coordinator, Roles),
    (   Before = [Host|_],
        Phrases = [Phrase],
        marks(Style, Roles, Direction, Rule, Mother-Host, Head-Phrase)
    ->  Reason = marked
    ;   \+ is_used(Style, Head),
        Daughters \= [Head, Mother],
        last(Phrases, Last),
        is_clause(Style, Last)
    ->  Reason = shared
    ).

% The two are an adjunct, or else the complement of a word that heads this mother.
marks(Style, Roles, Direction, Rule, Mother-Host, Marker-Phrase) :-
    \+ memberchk(Marker-adjunct, Roles),
    (   Host == Mother
    ->  Rule = [_, _, _, _],
        (   Phrase == Mother
        ->  subordinates(Style, Rule)
        ;   \+ is_projection(Style, Mother, Phrase)
        )
    ;   \+ is_phrase(Style, Host),
        \+ is_used(Style, Marker),
        ( Phrase == Mother ; is_clause(Style, Phrase) ),
        own_skeleton(Style, Direction, [Mother, Host|_])
    ),
    !.

label_role(Style, Rule, Label, Role) :-
    skeleton(Rule, Skeleton),
    (   member(Skeleton, [[X, X, Label], [X, Label, X]]),
        Role = adjunct
    ;   Skeleton = [X, X, Label, X],
        \+ ( directed(_, Rule, Directed), subordinates(Style, Directed) ),
        Role = coordinator
    ;   Skeleton = [Label|Daughters],
        \+ memberchk(Label, Daughters),
        \+ Daughters = [[_]],
        Role = phrase
    ).

% Conjuncts agree in whatever other rules demand of the whole, such as case or a
% verb's form. Here one daughter alone has to meet such a demand.
subordinates(Style, [Mother, Host, _, Dependent]) :-
    term_variables(Dependent, Variables),
    \+ ( member(Variable, Variables), contains_var(Variable, Mother-Host) ),
    compound(Mother),
    arg(Index, Mother, Passed),
    var(Passed),
    contains_var(Passed, Host),
    own_rule(Style, [_|Daughters]),
    member(Daughter, Daughters),
    \+ Daughter \= Mother,
    arg(Index, Daughter, Demand),
    nonvar(Demand),
    !.

% Two levels of one phrase with a word between them are conjuncts too.
is_projection(Style, One, Other) :-
    own_rule(Style, [Mother|Daughters]),
    member(Daughter, Daughters),
    skeleton([Mother, Daughter], Labels),
    memberchk(Labels, [[One, Other], [Other, One]]),
    (   Daughters = [_]
    ;   term_variables(Mother, Variables),
        member(Variable, Variables),
        contains_var(Variable, Daughter)
    ),
    !.

is_flat(Style) :-
    own_rule(Style, Rule),
    (   memberchk([_], Rule)
    ;   Rule = [_, _, _, _, _|_]
    ;   get_dict(order, Style, Order),
        member(Direction, Order),
        directed(Direction, Rule, Directed),
        skeleton(Directed, [Mother, Host, Marker, Phrase]),
        \+ is_phrase(Style, Marker),
        is_phrase(Style, Phrase),
        (   Host == Mother
        ->  ( Phrase \== Mother ; subordinates(Style, Directed) )
        ;   \+ is_phrase(Style, Host),
            ( Phrase == Mother ; is_clause(Style, Phrase) )
        )
    ),
    !.

style(G, Style) :-
    findall([Mother|Daughters],
            ( G:rule(_, Mother, Daughters), \+ maplist(is_word, Daughters) ),
            Rules),
    findall(Label, ( member([Mother|_], Rules), functor(Mother, Label, _) ), Built),
    sort(Built, Phrases),
    G:start(Start),
    functor(Start, Root, _),
    Bare = style{rules:Rules, phrases:Phrases, root:Root},
    findall(Direction,
            ( member(Direction, [forwards, backwards]), once(has_heads_first(Bare, Direction)) ),
            Order),
    put_dict(order, Bare, Order, Style).

% A subject before a lone verb is no sign of heads that come last.
has_heads_first(Style, Direction) :-
    own_skeleton(Style, Direction, [Mother, Head, Phrase]),
    Mother \== Phrase,
    \+ get_dict(root, Style, Mother),
    \+ is_phrase(Style, Head),
    is_phrase(Style, Phrase).

is_word([_]).

is_phrase(Style, Label) :-
    get_dict(phrases, Style, Phrases),
    memberchk(Label, Phrases).

is_clause(Style, Label) :-
    get_dict(root, Style, Root),
    once(( Label == Root ; own_skeleton(Style, forwards, [Root, Label]) )).

is_used(Style, Label) :-
    once(( own_skeleton(Style, forwards, [_|Daughters]), memberchk(Label, Daughters) )).

own_rule(Style, Rule) :-
    get_dict(rules, Style, Rules),
    member(Rule, Rules).

own_skeleton(Style, Direction, Skeleton) :-
    own_rule(Style, Rule),
    skeleton(Rule, Written),
    directed(Direction, Written, Skeleton).

skeleton(Rule, Labels) :-
    maplist(category_label, Rule, Labels).

directed(forwards, Rule, Rule).
directed(backwards, [Mother|Daughters], [Mother|Reversed]) :-
    reverse(Daughters, Reversed).
