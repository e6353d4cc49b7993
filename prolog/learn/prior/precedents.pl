:- module(precedents, [unprecedented_cost/3, unclassed_word/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../fit/paths', [bare_category/3, has_features/1]).
:- use_module('../model', [authored_rule/4, convention/4, model_grammar/2]).
:- use_module('../settings', [weight/2]).
:- use_module(analogy, [analogous_daughters/3]).
:- use_module(roles, [grammar_roles/2, has/2]).
:- use_module(skeleton_prior, [rule_skeleton/3]).

/** <module> Puns in a grammar that is too large for heads and roles

An empty rule or a unit rule is cheap to state, and lets one thing stand for another
everywhere. Among thousands of rules, one that is right has a precedent.
*/

%!  unprecedented_cost(+Model, +Skeleton, -Cost) is det.
%
%   Labels with features say too little of a rule for it to be judged so.

unprecedented_cost(Model, Skeleton, Cost) :-
    grammar_roles(Model, Roles),
    model_grammar(Model, Grammar),
    Skeleton = Mother-_,
    (   bare_category(Grammar, Mother, Category),
        \+ has_features(Category),
        is_unprecedented(Model, Roles, Skeleton)
    ->  weight(wrong, Cost)
    ;   Cost = 0
    ).

is_unprecedented(_, Roles, _-[]) :-
    \+ has(Roles, has_empties).
is_unprecedented(Model, _, Mother-[Label]) :-
    atom(Label),
    convention(Model, units, unit_rules(Model, Units), Units),
    analogous_daughters(Model, Mother, Analogues),
    \+ memberchk([Label]-_, Analogues),
    \+ (   trie_gen(Units, above(Label, Other)),        % a mother with a like choice has it
           trie_gen(Units, below(Other, Sister)),
           trie_gen(Units, below(Mother, Sister))
       ),
    \+ unclassed_word(Model, Label, _).

%!  unclassed_word(+Model, +Label, -Word) is semidet.
%
%   In a large grammar, Label only spells Word, and only longer rules have it. So the
%   word has no class yet, as if it were unknown.

unclassed_word(Model, Label, Word) :-
    atom(Label),
    grammar_roles(Model, Trust-_),
    Trust =:= 0,
    convention(Model, units, unit_rules(Model, Units), Units),
    \+ trie_gen(Units, above(Label, _)),
    findnsols(2, Daughters, authored_rule(Model, _, Label, Daughters), Rules),
    !,
    Rules = [[[Word]]].

unit_rules(Model, Units) :-
    findall(Mother-Label,
            (   authored_rule(Model, _, Above, [Below]),
                Below \= [_],
                rule_skeleton(Above, [Below], Mother-[Label])
            ),
            All),
    sort(All, Pairs),
    trie_new(Units),
    forall(member(Mother-Label, Pairs),
           (   trie_insert(Units, above(Label, Mother)),
               trie_insert(Units, below(Mother, Label))
           )).
