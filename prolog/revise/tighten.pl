:- module(tighten, [tightenings/4]).
:- use_module(library(apply),
              [convlist/3, exclude/3, foldl/4, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, max_list/2, nth0/3, select/3, sum_list/2]).
:- use_module(library(ordsets), [ord_intersect/2, ord_subtract/3, ord_union/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../grammar/compile', [core_category/3]).
:- use_module('../grammar/store', [full_rule/4]).
:- use_module('../learn/constraints', [forbidden_by_user/3]).
:- use_module('../learn/model', [free_model/1, model_grammar/2, model_parser/2, new_model/4]).
:- use_module('../learn/ranked', [first/3, summed/2]).
:- use_module('../parse/automaton', [grammar_parser/2]).
:- use_module('../parse/generation', [generate/4]).
:- use_module(candidates, [candidate/6]).
:- use_module(derivations,
              [allows/2, current_rule/3, derivation_instances/4, derivation_rules/2,
               grammar_rules/2, is_derivable/2, restricted_rules/4, sentence_derivations/3]).
:- use_module(other_uses, [usage/3]).
:- use_module(scores, [option_step/3, scored_options/6]).
:- use_module(unchecked, [with_unchecked_arguments/4]).

/** <module> Tightening rules until the bad sentences fail

Each step takes the best of the tightenings that leave every good sentence a
derivation; see scores.pl.

A step is `step(Ids, Pattern, Terms)`. Several Ids are the entries of one statement.
*/

:- set_prolog_flag(optimise, true).

sample_size(200).
rivals_kept(3).

%!  tightenings(+G, +Good, +Bad, -Tightenings:list) is det.
%
%   Good and Bad are sentences. Each of Tightenings is
%   `tightening(Changed, Numbers, Terms, Rivals)`. Changed has `Id-FullRule`,
%   Numbers are the places in Bad, from 0, of those that need it to fail, and Terms has
%   `Name-Nats`. Rivals are tightenings that could stand in for it.

tightenings(G, Good, Bad, Tightenings) :-
    grammar_parser(G, Parser),
    maplist(parsed(Parser), [Good, Bad], [Kept, Admitted]),
    sampled_derivations(G, Kept, Admitted, Sample),
    Job = job(Model, _, Outputs),
    with_unchecked_arguments(G, View, Outputs,
                             setup_call_cleanup(new_model(View, [], [], Model),
                                                search(Job, Sample, Kept, Admitted, Tightenings),
                                                free_model(Model))).

search(Job, Sample, Kept, Admitted, Tightenings) :-
    Job = job(Model, Usage, _),
    model_grammar(Model, G),
    grammar_rules(G, Rules),
    usage(Rules, Sample, Usage),
    steps(Job, Rules, Kept, Admitted, Taken),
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
sampled_derivations(G, Good, Bad, Derivations) :-
    sample_size(Size),
    length(Good, Count),
    Lacking is max(0, Size - Count),
    grammar_parser(G, Parser),
    generate(G, Lacking, [], Sentences),
    parsed(Parser, Sentences, Generated),
    Stride is max(1, Count // Size),
    findall(Derivation,
            (   nth0(Index, Good, _-[Derivation|_]),
                Index mod Stride =:= 0
            ;   member(Others, [Generated, Bad]),
                member(_-[Derivation|_], Others)
            ),
            Derivations).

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
            (   member(option(Cover, Draft), Options),
                is_close(Cover, Most),
                arg(1, Job, Model),
                option_step(Model, Draft, Step),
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
suspects(job(Model, _, _), Rules, Bad, Suspects) :-
    model_grammar(Model, G),
    findall(Uses, ( member(_-Ds, Bad), maplist(derivation_rules, Ds, Uses) ), Sentences),
    append(Sentences, Lists),
    ord_union(Lists, Used),
    findall(Ids,
            (   member(Id, Used),
                current_rule(Rules, Id, Rule),
                \+ ground(Rule),
                ( Ids = [Id] ; statement_entries(G, Rules, Id, Ids) )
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
        Job = job(_, Usage, _),
        scored_options(Usage, Ids, Rule, Uses, Sound, Own),
        findall(Cover, member(option(Cover, _), Own), Covers),
        max_list([Most0|Covers], Most),
        append(Options0, Own, Options)
    ;   Most-Options = Most0-Options0
    ).

covering(job(Model, _, Outputs), Rules, Bad, Ids, Most, Rule, Covering) :-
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
            (   candidate(Parser, Outputs, Rule, Distinct, Change, Tightened),
                \+ forall(member(Instance, Distinct), allows(Tightened, [Instance])),
                cover(rules_out(Tightened), Sentences, Cover),
                is_close(Cover, Most),
                \+ is_forbidden(Rules, Ids, Tightened)
            ),
            Covering).

is_forbidden(Rules, Ids, Tightened) :-
    Rules = rules(G, _),
    member(Id, Ids),
    current_rule(Rules, Id, [Mother|Daughters]),
    append(Tightened, _, [Mother|Daughters]),
    forbidden_by_user(G, Mother, Daughters).

% The entries of a statement differ in their words, so only their mothers are looked at.
uses(Rules, Ids, Derivation, Instances) :-
    derivation_instances(Rules, Ids, Derivation, Whole),
    ( Ids = [_] -> Instances = Whole ; maplist(mother_alone, Whole, Instances) ).

mother_alone([Mother|_], [Mother]).

rules_out(Rule, Instances) :-
    \+ allows(Rule, Instances).

% Uses has `Instances-others(Derivations, _)` for each sentence whose first derivation has
% one of Ids.
good_uses(Rules, Ids, Good, Uses) :-
    convlist(good_use(Rules, Ids), Good, Uses).

good_use(Rules, Ids, _-[First|Others], Instances-others(Others, unknown)) :-
    derivation_rules(First, Used),
    ord_intersect(Ids, Used),
    findall(Own, uses(Rules, Ids, First, Own), [Instances]).

keeps_all(Rules, Ids, Uses, covers(_, _, Tightened)) :-
    \+ ( member(Instances-others([], _), Uses), rules_out(Tightened, Instances) ),
    forall(( member(Instances-Others, Uses), rules_out(Tightened, Instances) ),
           (   other_instances(Rules, Ids, Others, Lists),
               member(Again, Lists),
               allows(Tightened, Again)
           )).

% Few sentences need their other derivations, but those few do for every candidate.
other_instances(Rules, Ids, Others, Lists) :-
    (   Others = others(Derivations, unknown)
    ->  findall(Own,
                distinct(Own, ( member(One, Derivations), uses(Rules, Ids, One, Own) )),
                Lists),
        nb_setarg(2, Others, Lists)
    ;   arg(2, Others, Lists)
    ).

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
    maplist(full_tightened(Rules), Ids, Tightened),
    pairs_keys_values(Changed, Ids, Tightened),
    findall(Term, ( member(step(_, _, Own), Group), member(Term, Own) ), Parts),
    summed(Parts, Terms).

full_tightened(Rules, Id, [Mother|Daughters]) :-
    Rules = rules(G, _),
    current_rule(Rules, Id, Core),
    once(full_rule(G, Id, Mother, Daughters)),
    maplist(core_category(G), [Mother|Daughters], Core).
