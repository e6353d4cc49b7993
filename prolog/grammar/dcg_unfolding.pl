:- module(dcg_unfolding, [unfolded_rules/5, attempt/4, not_too_large/1, is_fragile/2]).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(dcg_bodies, [body_items/2]).
:- use_module(dcg_commitments, [commitment/2, harmless/5, lookahead_tables/3]).
:- use_module(dcg_goals, [unfold_goal/5]).
:- use_module(dcg_modes, [given_arguments/3, given_slots/2, loose_slot/2]).
:- use_module(dcg_program, [nonterminal_key/2]).
:- use_module(dcg_run, [new_budget/1, spend/2]).
:- use_module(dcg_waiting, [finished_rule/3, worded_rule/3]).
:- use_module(description, [words_daughters/3]).
:- use_module(faults, [fault/2]).

/** <module> From DCG rules to rules with no alternatives, goals or cuts

All rules go through each stage together, as the next needs to know them all. A
rule that fails one leaves refused(Key, Line, Cause) in the Store, and the rest
go on, so that one message can name every such line.
*/

:- meta_predicate attempt(+, +, 1, -), not_too_large(0), stage(+, 3, +, +, -).

%!  unfolded_rules(+Store, +Rules:list, +Starts:list, +Words:list, -Unfolded:list) is det.
%
%   Unfolded has a list of `Head-Daughters` for each of Rules, from
%   dcg_program.pl. Starts are nonterminals. A rule for any word takes Words.

unfolded_rules(Store, Rules, Starts, Words, Unfolded) :-
    maplist(rule_branches(Store), Rules, Branches),
    findall(start-[call(Start)], member(Start, Starts), Tops),
    append([Tops|Branches], AllBranches),
    (   member(_-Items, AllBranches), memberchk(goal(_), Items)
    ->  given_slots(AllBranches, Slots),
        forall(loose_slot(AllBranches, Slot), assertz(Store:loose(Slot)))
    ;   Slots = []
    ),
    stage(Store, unfolded(Store, Slots), Rules, Branches, Open),
    findall(rule(start, [Start], []), member(Start, Starts), Uses),
    append([Uses|Open], AllOpen),
    vocabulary(Rules, AllOpen, Words, Vocabulary),
    stage(Store, worded(Store, AllOpen, Vocabulary), Rules, Open, Worded),
    append([Uses|Worded], All),
    stage(Store, finished(Store, All, Vocabulary), Rules, Worded, Unfolded),
    (   commits(Rules)
    ->  maplist(skeletons, Unfolded, Lists),
        append(Lists, Skeletons),
        maplist(nonterminal_key, Starts, Keys),
        lookahead_tables(Skeletons, Keys, Tables),
        check_commitments(Rules, Lists, unfolding(Store, Slots, All, Vocabulary), Tables)
    ;   true
    ).

%!  attempt(+Store, +Rule, :Goal, -Solutions:list) is det.
%
%   Solutions are those of `call(Goal, Solution)`, or none if Rule is refused.

attempt(Store, rule(Line, _, Head, _), Goal, Solutions) :-
    catch(catch(findall(Solution, call(Goal, Solution), Solutions),
                goal_error(Text),
                fault("the goal ~w raises an error", [Text])),
          grammar_fault(Cause),
          (   nonterminal_key(Head, Key),
              assertz(Store:refused(Key, Line, Cause)),
              Solutions = []
          )).

stage(Store, Step, Rules, Inputs, Outputs) :-
    maplist(rule_stage(Store, Step), Rules, Inputs, Outputs).

rule_stage(Store, Step, Rule, Inputs, Outputs) :-
    (   Inputs = [Input],
        is_plain_entry(Rule)
    ->  Outputs = [Output],
        unchanged(Step, Input, Output)
    ;   attempt(Store, Rule, each(Step, Rule, Inputs), Outputs)
    ).

% The bulk of a lexicon has nothing to unfold, and cannot be refused.
is_plain_entry(rule(_, _, Head, words([Word]))) :-
    atom(Word),
    \+ ( compound(Head), arg(_, Head, Argument), \+ atomic(Argument) ).

unchanged(_:Step, Input, Output) :-
    functor(Step, Stage, _),
    stage_forms(Stage, Input, Output).

stage_forms(unfolded, Head-[word(Word)], rule(Head, [[Word]], [])).
stage_forms(worded, Rule, Rule).
stage_forms(finished, rule(Head, Daughters, []), Head-Daughters).

each(Step, rule(Line, _, _, _), Inputs, Output) :-
    new_budget(Budget),
    member(Input, Inputs),
    call(Step, Line-Budget, Input, Output).

rule_branches(Store, Rule, Branches) :-
    Rule = rule(_, _, Head, Body),
    (   is_plain_entry(Rule)
    ->  Body = words([Word]),
        Branches = [Head-[word(Word)]]
    ;   attempt(Store, Rule, branch(Head, Body), Branches)
    ).

branch(Head, Body, Head-Items) :-
    new_budget(Budget),
    body_items(Body, Items),
    length(Items, Length),
    spend(Budget, 10 * Length + 1).

unfolded(Store, Slots, _-Budget, Head-Items, rule(Head, Daughters, Waiting)) :-
    ( Head = '$within'(_) -> Given = Head ; given_arguments(Slots, Head, Given) ),
    foldl(item(Store-Budget), Items, (Given-[])-[], (_-Daughters)-Waiting),
    acyclic_term(Head-Daughters-Waiting),
    (   Waiting == []
    ->  true
    ;   not_too_large(forall(sub_term(_, Head-Daughters-Waiting), true))
    ),
    term_size(Head-Daughters, Size),
    spend(Budget, Size).

item(Run, Item, (Given-Before)-Waiting0, (Given-Daughters)-Waiting) :-
    (   Item = goal(Goal)
    ->  Daughters = Before,
        unfold_goal(Run, Given-Before, Goal, Waiting0, Waiting)
    ;   item_daughters(Item, More),
        append(Before, More, Daughters),
        Waiting = Waiting0
    ).

item_daughters(word(Word), [[Word]]).
item_daughters(call(Nonterminal), [Nonterminal]).
item_daughters(variable(Words), Daughters) :-
    (   is_list(Words)
    ->  maplist(word_daughter, Words, Daughters)
    ;   fault("a chart parser cannot follow a variable in place of a nonterminal, unless a {} \c
               goal before it gives it a list of words", [])
    ).

word_daughter(Word, [Word]).

worded(Store, All, Vocabulary, Line-_, Rule0, Rule) :-
    worded_rule(context(Store, Line, All, Vocabulary), Rule0, Rule).

finished(Store, All, Vocabulary, Line-_, Rule, Finished) :-
    finished_rule(context(Store, Line, All, Vocabulary), Rule, Finished),
    acyclic_term(Finished).

%!  not_too_large(:Walk) is semidet.
%
%   Shared subterms can make a small term huge once it is written out.

not_too_large(Walk) :-
    call_with_inference_limit(once(Walk), 1_000_000, Result),
    (   Result == inference_limit_exceeded
    ->  fault("this rule is too large", [])
    ;   true
    ).

% Two samples let a rule for any word be checked before there are sentences.
% A cut is checked against the grammar's own words too.
vocabulary(Rules, Open, Words, Vocabulary) :-
    findall(Word,
            (   member(Text, [something, '1'|Words]),
                (   catch(atom_number(Text, Number), error(_, _), fail),
                    format(atom(Text), "~w", [Number])
                ->  Word = Number
                ;   Word = Text
                )
            ;   commits(Rules),
                member(rule(_, Daughters, _), Open),
                member([Word], Daughters),
                atomic(Word)
            ),
            Vocabulary).

%!  is_fragile(+Store, +Rules) is semidet.
%
%   A plain rule added to Rules might be refused, because of their cuts, or of
%   goals that do more than look facts up.

is_fragile(Store, Rules) :-
    (   commits(Rules)
    ;   member(rule(_, _, _, Body), Rules),
        Body \= words(_),
        sub_term(Part, Body),
        subsumes_term(goal(_), Part),
        Part = goal(Goal),
        \+ is_lookup(Store, Goal)
    ),
    !.

is_lookup(Store, Goal) :-
    callable(Goal),
    \+ \+ Store:helper(Goal, _),
    \+ ( Store:helper(Goal, Body), Body \== true ).

commits(Rules) :-
    member(rule(_, _, _, Body), Rules),
    commitment(Body, _),
    !.

skeletons(Rules, Skeletons) :-
    maplist(skeleton, Rules, Skeletons).

skeleton(Head-Daughters, Key-Symbols) :-
    nonterminal_key(Head, Key),
    foldl(symbols, Daughters, Symbols, []).

symbols(Daughter, Symbols, Tail) :-
    (   Daughter = [Word]
    ->  format(string(Text), "~w", [Word]),
        words_daughters(Text, Symbols, Tail)
    ;   nonterminal_key(Daughter, Key),
        Symbols = [Key|Tail]
    ).

check_commitments([], [], _, _).
check_commitments([Rule|Rules], [_|Later], Unfolding, Tables) :-
    arg(1, Unfolding, Store),
    attempt(Store, Rule, harmful(Rule, Later, Unfolding, Tables), _),
    check_commitments(Rules, Later, Unfolding, Tables).

harmful(rule(Line, _, Head, Body), Later, Unfolding, Tables, _) :-
    commitment(Body, Commitment),
    nonterminal_key(Head, Key),
    (   Commitment = cut(Committed, Others)
    ->  Context = Head,
        findall(Symbols, ( member(List, Later), member(Key-Symbols, List) ), Pruned)
    ;   Pruned = [],
        (   Commitment = if(Committed, Others, Before)
        ->  Context = '$within'(Head-Before)
        ;   Commitment = end(Others),
            Committed = words([]),
            Context = '$within'(Head-Body)
        )
    ),
    findall(Symbols, way(Unfolding, Line, Context, Committed, Symbols), Ways),
    findall(Symbols, way(Unfolding, Line, Context, Others, Symbols), Rivals, Pruned),
    functor(Commitment, Kind, _),
    \+ harmless(Tables, Key, Kind, Ways, Rivals),
    harm(Kind, What),
    fault("a chart parser cannot follow ~w", [What]).

way(unfolding(Store, Slots, All, Vocabulary), Line, Head, Body, Symbols) :-
    new_budget(Budget),
    body_items(Body, Items),
    unfolded(Store, Slots, Line-Budget, Head-Items, Rule),
    finished(Store, All, Vocabulary, Line-Budget, Rule, Finished),
    skeleton(Finished, _-Symbols).

harm(cut, "a cut (!) where another rule or another parse could match").
harm(if, "if-then-else (->), or a library's cut, where another branch or parse could match").
harm(end, "a test for the end of the sentence, such as eos//0, where more words could follow").
