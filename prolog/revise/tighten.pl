:- module(tighten, [tightenings/5]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply),
              [convlist/3, exclude/3, foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, max_list/2, nth0/3, select/3, sum_list/2]).
:- use_module(library(ordsets), [ord_intersect/2, ord_subtract/3, ord_union/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../learn/model', [free_model/1, model_grammar/2, model_parser/2, new_model/4]).
:- use_module('../learn/ranked', [first/3, summed/2]).
:- use_module('../parse/generation', [generate/4]).
:- use_module(candidates, [candidate/5, freedom/5]).
:- use_module(derivations,
              [current_rule/3, derivation_instances/4, derivation_rules/2, grammar_rules/2,
               is_derivable/2, restricted_rules/4, sentence_derivations/3]).
:- use_module(odds, [change_odds/5]).
:- use_module(other_uses, [other_uses/4, rule_frequency/3, usage/3]).

/** <module> Tightening rules until the bad sentences fail

Each step takes the best of the tightenings that leave every good sentence a
derivation. Its score, in nats, has these terms:

  | shut out    | the bad sentences that it stops, and in part those that it thins out |
  | conventions | its odds by the grammar's other rules |
  | losses      | the smaller the share of the language that it loses, the less it is by |
  |             | chance that the bad sentences are in that share |
  | good uses   | the larger that share, the less it is by chance that no good one is |

A step is `step(Ids, Pattern, Terms)`. Several Ids are the entries of one statement.
*/

:- set_prolog_flag(optimise, true).

w(sentence, 4).
w(losses, 0.3).
w(good, 0.1).
w(shared, 2).
w(odds, 1).

sample_size(200).
rivals_kept(3).

%!  tightenings(+G, +Good, +Bad, +Fixed:list, -Tightenings:list) is det.
%
%   Good and Bad are sentences, and the rules with the ids Fixed stay as they are. Each of
%   Tightenings is `tightening(Changed, Numbers, Terms, Rivals)`. Changed has `Id-Rule`,
%   Numbers are the places in Bad, from 0, of those that need it to fail, and Terms has
%   `Name-Nats`. Rivals are tightenings that could stand in for it.

tightenings(G, Good, Bad, Fixed, Tightenings) :-
    setup_call_cleanup(new_model(G, [], [], Model),
                       once(model_tightenings(Model, Good, Bad, Fixed, Tightenings)),
                       free_model(Model)).

model_tightenings(Model, Good, Bad, Fixed, Tightenings) :-
    model_grammar(Model, G),
    model_parser(Model, Parser),
    grammar_rules(G, Rules),
    maplist(parsed(Parser), [Good, Bad], [Kept, Admitted]),
    sampled_usage(Parser, Rules, Kept, Admitted, Usage),
    steps(job(Model, Usage, Fixed), Rules, Kept, Admitted, Taken),
    pairs_keys(Taken, All),
    needed_steps(Rules, Admitted, All, Steps),
    connected(Steps, Groups),
    maplist(tightening(Rules, Admitted, Steps, Taken), Groups, Tightenings).

% A sentence is `Number-Derivations`.
parsed(Parser, Sentences, Parsed) :-
    findall(Number-Derivations,
            (   nth0(Number, Sentences, Words),
                sentence_derivations(Parser, Words, Derivations),
                Derivations \== []
            ),
            Parsed).

% Generated sentences make up for a small corpus.
sampled_usage(Parser, Rules, Good, Bad, Usage) :-
    sample_size(Size),
    length(Good, Count),
    Lacking is max(0, Size - Count),
    Rules = rules(G, _),
    generate(G, Lacking, [], Sentences),
    parsed(Parser, Sentences, Generated),
    Stride is max(1, Count // Size),
    findall(Derivation,
            (   nth0(Index, Good, _-[Derivation|_]),
                Index mod Stride =:= 0
            ;   member(Others, [Generated, Bad]),
                member(_-[Derivation|_], Others)
            ),
            Derivations),
    usage(Rules, Derivations, Usage).

% Taken has `Step-Rivals`.
steps(Job, Rules0, Good0, Bad0, Taken) :-
    (   ranked_steps(Job, Rules0, Good0, Bad0, [Step|Others])
    ->  rivals_kept(Most),
        first(Most, Others, Rivals),
        Taken = [Step-Rivals|Later],
        taken(Step, Rules0, Rules),
        maplist(surviving(Rules), [Good0, Bad0], [Good, Bad]),
        steps(Job, Rules, Good, Bad, Later)
    ;   Taken = []
    ).

taken(step(Ids, Pattern, _), Rules0, Rules) :-
    restricted_rules(Ids, Pattern, Rules0, Rules).

% The first derivation that is left of each sentence leads its list.
surviving(Rules, Sentences, Left) :-
    findall(Number-Derivations,
            (   member(Number-All, Sentences),
                include(is_derivable(Rules), All, Derivations),
                Derivations \== []
            ),
            Left).

ranked_steps(Job, Rules, Good, Bad, Steps) :-
    suspects(Job, Rules, Bad, Suspects),
    foldl(suspect_options(Job, Rules, Good, Bad), Suspects, 0-[], Most-Options),
    findall(Cost-Step,
            (   member(option(Cover, Step0), Options),
                is_close(Cover, Most),
                with_odds(Job, Step0, Step),
                Step = step(_, _, Terms),
                pairs_values(Terms, Values),
                sum_list(Values, Score),
                Cost is -Score
            ),
            Costed),
    keysort(Costed, Sorted),
    pairs_values(Sorted, Ranked),
    findall(Step,
            distinct(Ids-Pattern, ( member(Step, Ranked), Step = step(Ids, Pattern, _) )),
            Steps).

is_close(Cover, Most) :-
    Cover > 0,
    Cover >= 0.7 * Most.

% Suspects are `Bound-Ids`, where Bound is the most that tightening Ids could cover.
suspects(job(Model, _, Fixed), Rules, Bad, Suspects) :-
    model_grammar(Model, G),
    findall(Uses, ( member(_-Ds, Bad), maplist(derivation_rules, Ds, Uses) ), Sentences),
    append(Sentences, Lists),
    ord_union(Lists, Used),
    findall(Ids,
            (   member(Id, Used),
                current_rule(Rules, Id, Rule),
                \+ ground(Rule),
                ( Ids = [Id] ; statement_entries(G, Rules, Id, Ids) ),
                \+ ord_intersect(Ids, Fixed)
            ),
            Found),
    sort(Found, Targets),
    findall(Bound-Ids,
            ( member(Ids, Targets), cover(ord_intersect(Ids), Sentences, Bound) ),
            Bounded),
    sort(1, @>=, Bounded, Suspects).

statement_entries(G, Rules, Id, Ids) :-
    entry_mother(Rules, Id, Mother),
    once(G:production(_, Id, _, Span, _)),
    findall(Other,
            (   G:production(_, Other, _, Span, _),
                entry_mother(Rules, Other, Same),
                Same =@= Mother
            ),
            Found),
    sort(Found, Ids),
    Ids = [_, _|_].

entry_mother(Rules, Id, Mother) :-
    current_rule(Rules, Id, [Mother|Words]),
    Words \== [],
    forall(member(Word, Words), Word = [_]).

% A sentence counts one if Stopped holds of all its derivations, and else up to a half.
cover(Stopped, Sentences, Cover) :-
    foldl(add_cover(Stopped), Sentences, 0, Cover).

add_cover(Stopped, Derivations, Sum0, Sum) :-
    include(Stopped, Derivations, Some),
    length(Some, Count),
    length(Derivations, All),
    ( Count =:= All -> Sum is Sum0 + 1 ; Sum is Sum0 + 0.5 * Count / All ).

suspect_options(Job, Rules, Good, Bad, Bound-Ids, Most0-Options0, Most-Options) :-
    (   is_close(Bound, Most0),
        covering(Job, Rules, Bad, Ids, Most0, Rule, Covering),
        Covering \== []
    ->  good_uses(Rules, Ids, Good, Uses),
        include(keeps_all(Rules, Ids, Uses), Covering, Sound),
        scored(Job, Ids, Rule, Uses, Sound, Own),
        findall(Cover, member(option(Cover, _), Own), Covers),
        max_list([Most0|Covers], Most),
        append(Options0, Own, Options)
    ;   Most-Options = Most0-Options0
    ).

covering(job(Model, _, _), Rules, Bad, Ids, Most, Rule, Covering) :-
    model_parser(Model, Parser),
    (   Ids = [Id]
    ->  current_rule(Rules, Id, Rule)
    ;   Ids = [Id|_],
        entry_mother(Rules, Id, Mother),
        Rule = [Mother]
    ),
    findall(Trees,
            (   member(_-Derivations, Bad),
                findall(Instances,
                        ( member(One, Derivations), uses(Rules, Ids, One, Instances) ),
                        Trees)
            ),
            Sentences),
    findall(Instance,
            distinct(Instance,
                     (   member(Trees, Sentences),
                         member(Instances, Trees),
                         member(Instance, Instances)
                     )),
            Distinct),
    findall(covers(Cover, Change, Tightened),
            (   candidate(Parser, Rule, Distinct, Change, Tightened),
                \+ forall(member(Instance, Distinct), allows(Tightened, [Instance])),
                cover(rules_out(Tightened), Sentences, Cover),
                is_close(Cover, Most)
            ),
            Covering).

% The entries of a statement differ in their words, so only their mothers are looked at.
uses(Rules, Ids, Derivation, Instances) :-
    derivation_instances(Rules, Ids, Derivation, Whole),
    ( Ids = [_] -> Instances = Whole ; maplist(mother_alone, Whole, Instances) ).

mother_alone([Mother|_], [Mother]).

allows(Rule, Instances) :-
    \+ \+ maplist(copy_term(Rule), Instances).

rules_out(Rule, Instances) :-
    \+ allows(Rule, Instances).

% Uses has `Instances-Derivations` for each sentence whose first derivation has one of Ids.
good_uses(Rules, Ids, Good, Uses) :-
    convlist(good_use(Rules, Ids), Good, Uses).

good_use(Rules, Ids, _-[First|Others], Instances-Others) :-
    derivation_rules(First, Used),
    ord_intersect(Ids, Used),
    findall(Own, uses(Rules, Ids, First, Own), [Instances]).

keeps_all(Rules, Ids, Uses, covers(_, _, Tightened)) :-
    \+ ( member(Instances-[], Uses), rules_out(Tightened, Instances) ),
    forall(( member(Instances-Others, Uses), rules_out(Tightened, Instances) ),
           (   member(Derivation, Others),
               uses(Rules, Ids, Derivation, Again),
               allows(Tightened, Again)
           )).

% A tightening that leaves a rule no use at all would only hide its deletion.
scored(_, _, _, _, [], []) :-
    !.
scored(job(Model, Usage, _), Ids, Rule, Uses, Sound, Options) :-
    model_grammar(Model, G),
    other_uses(Usage, Ids, Rule, Others),
    rule_frequency(Usage, Ids, Frequency),
    length(Others, Sampled),
    length(Uses, Count),
    findall(option(Cover, open(Ids, Change, Tightened, Terms)),
            (   member(covers(Cover, Change, Tightened), Sound),
                aggregate_all(count, ( member(Use, Others), allows(Tightened, [Use]) ), Left),
                (   Left > 0
                ->  true
                ;   \+ \+ ( member(Instances-_, Uses), allows(Tightened, Instances) )
                ),
                Lost is (Sampled - Left + 1) / (Sampled + 2),
                w(sentence, Sentence), w(losses, L), w(good, Go), w(shared, Sh),
                Stops is Sentence * Cover,
                Losses is -L * Cover * log(Frequency * Lost),
                Support is -Go * sqrt(Count) * log(1 - Lost),
                ( is_omission(G, Rule, Change) -> Shared = 0 ; Shared is -Sh ),
                Terms = ['shut out'-Stops, losses-Losses, 'good uses'-Support, shared-Shared]
            ),
            Options).

is_omission(G, Rule, Change) :-
    (   Change = value(Position, Path, _)
    ;   Change = link(Position, Path, _, _)
    ;   Change = link(_, _, Position, Path)
    ),
    freedom(G, Rule, Position, Path, free),
    !.

with_odds(job(Model, _, _), open(Ids, Change, Tightened, Terms), step(Ids, Pattern, All)) :-
    change_odds(Model, Ids, Change, Tightened, Odds0),
    w(odds, W), Odds is W * Odds0,
    append(Terms, [conventions-Odds], All),
    ( Ids = [_] -> Pattern = Tightened ; Tightened = [Mother], Pattern = [Mother|_] ).

shut_out(Rules0, Bad, Steps, Numbers) :-
    foldl(taken, Steps, Rules0, Rules),
    findall(Number,
            (   member(Number-Derivations, Bad),
                \+ ( member(Derivation, Derivations), is_derivable(Rules, Derivation) )
            ),
            Numbers).

% A step may have only thinned a sentence out, or later ones may do its work.
needed_steps(Rules, Bad, Steps, Needed) :-
    shut_out(Rules, Bad, Steps, Numbers),
    (   select(_, Steps, Fewer),
        shut_out(Rules, Bad, Fewer, Numbers)
    ->  needed_steps(Rules, Bad, Fewer, Needed)
    ;   Needed = Steps
    ).

% Steps on the same rule make one repair.
connected([], []).
connected([Step|Steps], [[Step|Group]|Groups]) :-
    joined_steps([Step], Steps, Group, Others),
    connected(Others, Groups).

joined_steps(Reached, Steps, Group, Others) :-
    partition(overlaps(Reached), Steps, Near, Far),
    (   Near == []
    ->  Group = [], Others = Far
    ;   append(Near, More, Group),
        joined_steps(Near, Far, More, Others)
    ).

overlaps(Steps, step(Ids, _, _)) :-
    member(step(Others, _, _), Steps),
    ord_intersect(Ids, Others),
    !.

tightening(Rules, Bad, Steps, Taken, Group, tightening(Changed, Numbers, Terms, Rivals)) :-
    exclude(overlaps(Group), Steps, Rest),
    effect(Rules, Bad, Rest, Group, tightening(Changed, Numbers, Terms, _)),
    findall(Rival,
            (   Group = [Only],
                member(Step-Others, Taken),
                Step == Only,
                member(Other, Others),
                \+ overlaps(Rest, Other),
                effect(Rules, Bad, Rest, [Other], Rival)
            ),
            Rivals).

effect(Rules0, Bad, Rest, Group, tightening(Changed, Numbers, Terms, [])) :-
    append(Rest, Group, All),
    maplist(shut_out(Rules0, Bad), [All, Rest], [With, Without]),
    ord_subtract(With, Without, Numbers),
    Numbers \== [],
    foldl(taken, Group, Rules0, Rules),
    findall(Id, ( member(step(Own, _, _), Group), member(Id, Own) ), Found),
    sort(Found, Ids),
    maplist(current_rule(Rules), Ids, Tightened),
    pairs_keys_values(Changed, Ids, Tightened),
    findall(Term, ( member(step(_, _, Own), Group), member(Term, Own) ), Parts),
    summed(Parts, Terms).
