:- module(tightening_scores, [scored_options/6, option_step/3]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3, select/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../learn/fit/paths', [existing_value/5]).
:- use_module('../learn/model', [cached/4, model_grammar/2]).
:- use_module(candidates, [freedom/5]).
:- use_module(derivations, [allows/2]).
:- use_module(odds, [change_odds/5]).
:- use_module(other_uses, [other_uses/4, rule_frequency/3]).

/** <module> What a tightening is worth

Its score, in nats, has these terms:

  | shut out    | the bad sentences that it stops, and in part those that it thins out |
  | losses      | the smaller the share of the language that it loses, the less it is by |
  |             | chance that the bad sentences are in that share |
  | good uses   | the larger that share, the less it is by chance that no good one is |
  | conventions | its odds by the grammar's other rules |
  | stranded    | the rules and entries that only this rule had a use for, and now has none |

The sentences of one corpus are far from independent, hence the small factors.
*/

:- set_prolog_flag(optimise, true).

%!  scored_options(+Usage, +Ids, +Rule, +Uses, +Sound, -Options:list) is det.
%
%   Options are `option(Cover, Draft)` for each `covers(Cover, Change, Tightened)` of Sound.
%   One that leaves Rule no use at all is left out, as it would only hide a deletion.

scored_options(_, _, _, _, [], []) :-
    !.
scored_options(Usage, Ids, Rule, Uses, Sound, Options) :-
    other_uses(Usage, Ids, Rule, Others),
    rule_frequency(Usage, Ids, Frequency),
    length(Others, Sampled),
    length(Uses, Count),
    findall(option(Cover, draft(Ids, Rule, Change, Tightened, Terms)),
            (   member(covers(Cover, Change, Tightened), Sound),
                aggregate_all(count, ( member(Use, Others), allows(Tightened, [Use]) ), Left),
                (   Left > 0
                ->  true
                ;   \+ \+ ( member(Instances-_, Uses), allows(Tightened, Instances) )
                ),
                Lost is (Sampled - Left + 1) / (Sampled + 2),
                Stops is 4 * Cover,
                Losses is -0.3 * Cover * log(Frequency * Lost),
                Support is -0.1 * sqrt(Count) * log(1 - Lost),
                Terms = ['shut out'-Stops, losses-Losses, 'good uses'-Support]
            ),
            Options).

%!  option_step(+Model, +Draft, -Step) is det.
%
%   Step is Draft with the terms that are too slow to work out for every option.

option_step(Model, draft(Ids, Rule, Change, Tightened, Terms), step(Ids, Pattern, All)) :-
    model_grammar(Model, G),
    change_odds(Model, Ids, Change, Tightened, Odds),
    % The odds are against saying nothing. To overrule what the author did say is a bigger step.
    ( is_omission(G, Rule, Change) -> Conventions = Odds ; Conventions is min(0, Odds) - 2 ),
    cached(Model, dependents(Ids), dependents(G, Ids, Dependents), Dependents),
    aggregate_all(count,
                  (   member(Position-Category, Dependents),
                      nth0(Position, Tightened, Own),
                      Own \= Category
                  ),
                  Count),
    Stranded is -4 * log(1 + Count),
    append(Terms, [conventions-Conventions, stranded-Stranded], All),
    ( Ids = [_] -> Pattern = Tightened ; Tightened = [Mother], Pattern = [Mother|_] ).

% Authors leave out a whole value or link. Half a record, or one that takes a
% shared variable apart, is not what they would have written.
is_omission(G, Rule, value(Position, Path, _)) :-
    existing_value(G, Rule, Position, Path, _),
    freedom(G, Rule, Position, Path, free).
is_omission(G, Rule, link(Position1, Path1, Position2, Path2)) :-
    select(Position-Path, [Position1-Path1, Position2-Path2], [Other-OtherPath]),
    freedom(G, Rule, Position, Path, free),
    ( existing_value(G, Rule, Other, OtherPath, _) ; freedom(G, Rule, Other, OtherPath, free) ),
    !.

% The mothers that only these rules take, and the daughters that only they build.
dependents(G, Ids, Dependents) :-
    Ids = [Id|_],
    once(G:rule(Id, Mother, Daughters)),
    findall(Position-Category,
            (   nth0(Position, [Mother|Daughters], Own),
                compound(Own),
                Own \= [_],
                functor(Own, Label, Arity),
                functor(Category, Label, Arity),
                dependent(Position, G, Ids, Category),
                \+ Category \= Own
            ),
            Dependents).

dependent(0, G, Ids, Category) :-
    !,
    distinct(Category, daughter(G, _, Category)),
    \+ ( G:rule(Other, Category, _), \+ memberchk(Other, Ids) ).
dependent(_, G, Ids, Category) :-
    findall(Category, ( daughter(G, Other, Category), \+ memberchk(Other, Ids) ), Places),
    distinct(Category, G:rule(_, Category, _)),
    \+ G:start(Category),
    \+ memberchk(Category, Places).

daughter(G, Id, Category) :-
    G:rule(Id, _, Daughters),
    member(Category, Daughters).
