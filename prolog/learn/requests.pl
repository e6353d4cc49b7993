:- module(learn_requests, []).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../grammar/text', [rule_skeleton/3, rule_text/4]).
:- use_module('../parse/automaton', [added_rule_id/2]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module('../parse/parser_tables', [known_word/2]).
:- use_module(entries).
:- use_module(likelihood).
:- use_module(metagrammar, [with_constraints/2]).
:- use_module(model).
:- use_module(paths).
:- use_module(propose).
:- use_module(ranked).
:- use_module(relax).
:- use_module(revise).
:- use_module(session).
:- use_module(survey).

/** <module> What python/gramend/mending/session.py asks of the learner
*/

request(open, Arguments, Session) :-
    !,
    get_dict(grammar, Arguments, Name),
    atom_string(Grammar, Name),
    open_session(Grammar, Session).
request(Operation, Arguments, Reply) :-
    get_dict(session, Arguments, Name),
    atom_string(Session, Name),
    (   Operation == close
    ->  close_session(Session),
        Reply = null
    ;   _{epoch:Epoch, accepted:Accepted, trying:Texts, sentences:Strings, jobs:Jobs} :< Arguments,
        session_model(Session, Epoch-Accepted, Model0),
        session_rules(Session, Texts, Rules),
        trial_model(Model0, Rules, Model),
        maplist(maplist(atom_string), Sentences, Strings),
        answer(Operation, Arguments, job(Session, Model, Jobs, Sentences), Reply)
    ).

answer(verdicts, _, job(_, Model, Jobs, Sentences), Verdicts) :-
    verdicts(Model, Jobs, Sentences, Verdicts).
answer(swells, Arguments, job(Session, Model0, _, Sentences), Swells) :-
    get_dict(rule, Arguments, Text),
    session_rules(Session, [Text], Rules),
    trial_model(Model0, Rules, Model),
    (   member(Words, Sentences),
        swells_chart(Model0, Model, Words)
    ->  Swells = true
    ;   Swells = false
    ).
answer(survey, _, job(Session, Model, Jobs, Sentences), Verdicts) :-
    likeliest_trees(Model, Jobs, Sentences, Trees),
    tree_uses(Trees, Uses),
    note_uses(Session, Uses),
    maplist(tree_verdict, Trees, Verdicts).
answer(trial, Arguments, job(_, Model, Jobs, Sentences),
       json([verdicts=Verdicts, explained=Count, saving=Saving])) :-
    likeliest_trees(Model, Jobs, Sentences, Trees),
    maplist(tree_verdict, Trees, Verdicts),
    get_dict(baselines, Arguments, Baselines),
    trees_saving(Model, Trees, Baselines, Count-Saving).
answer(users, Arguments, job(Session, Model, Jobs, Sentences), Users) :-
    likeliest_trees(Model, Jobs, Sentences, Trees),
    get_dict(repairs, Arguments, Texts),
    maplist(rule_users(Session, Trees), Texts, Users).
answer(unknown, _, job(_, Model, _, Sentences), Unknown) :-
    maplist(unknown_words(Model), Sentences, Unknown).
answer(labels, _, job(_, Model, _, [Words]), Labels) :-
    maplist(word_labels(Model), Words, Labels).
answer(guesses, _, job(_, Model, _, [[Word]]), Texts) :-
    likely_classes(Model, Word, 4, Categories),
    model_grammar(Model, Grammar),
    findall(Text,
            (member(Category, Categories), rule_text(Grammar, Category, [[Word]], Text)),
            Texts).
answer(rules, Arguments, job(_, Model, Jobs, Sentences),
       json([baselines=Baselines, proposals=Replies])) :-
    _{constraints:File, causes:Word} :< Arguments,
    atom_string(Causes, Word),
    with_constraints(File, propose_rules(Model, Jobs, Sentences, Causes, Baselines-Proposals)),
    parallel_maplist(Jobs, proposal_json(Model), Proposals, Replies).
answer(refit, Arguments, job(Session, Model, Jobs, Sentences), Replies) :-
    _{constraints:File, rule:Text, beyond:Strings, extended:[Epoch, Accepted]} :< Arguments,
    first_rule(Session, Text, Rule),
    session_model(Session, Epoch-Accepted, Extended),
    maplist(maplist(atom_string), Beyond, Strings),
    with_constraints(File, refit_rule([Model-Sentences, Extended-Beyond], Jobs, Rule, Proposals)),
    maplist(proposal_json(Model), Proposals, Replies).
answer(careful, Arguments, job(Session, Model, Jobs, Sentences), Replies) :-
    _{constraints:File, rules:Texts, causes:Word} :< Arguments,
    atom_string(Causes, Word),
    maplist(first_rule(Session), Texts, Rules),
    with_constraints(File, careful_proposals(Model, Jobs, Sentences, Causes, Rules, Proposals)),
    parallel_maplist(Jobs, proposal_json(Model), Proposals, Replies).
answer(narrow, Arguments, job(Session, Model, _, Sample), Replies) :-
    _{constraints:File, widest:WidestText, rule:Text, wanted:Good, unwanted:Bad,
      weight:Number} :< Arguments,
    maplist(first_rule(Session), [WidestText, Text], [Widest, Rule]),
    maplist(maplist(maplist(atom_string)), [Wanted, Unwanted], [Good, Bad]),
    (   Number == null
    ->  Weight = forbidden
    ;   Weight = Number
    ),
    with_constraints(File, narrowed_rules(Model, Sample-Wanted, Weight-Unwanted, Widest, Rule,
                                          Proposals)),
    maplist(proposal_json(Model), Proposals, Replies).
answer(entries, Arguments, job(_, Model, Jobs, Sentences), Replies) :-
    _{constraints:File, words:Words} :< Arguments,
    with_constraints(File, parallel_maplist(Jobs, word_entries(Model, Sentences), Words, Replies)).

first_rule(Session, Text, [Mother|Daughters]) :-
    session_rules(Session, [Text], [Mother-Daughters|_]).

tree_verdict(null, null).
tree_verdict([], false).
tree_verdict([_|_], true).

is_tree([_|_]).

rule_users(Session, Trees, Text, Indexes) :-
    session_rules(Session, [Text], Rules),
    maplist(added_rule_id, Rules, Ids),
    findall(Index,
            (   nth0(Index, Trees, Nodes),
                is_tree(Nodes),
                once(( member(Id, Ids), memberchk(Id-_, Nodes) ))
            ),
            Indexes).

unknown_words(Model, Words, Strings) :-
    model_parser(Model, Parser),
    exclude(known_word(Parser), Words, Unknown),
    maplist(atom_string, Unknown, Strings).

word_entries(Model, Sentences, [String, Indexes], Replies) :-
    atom_string(Word, String),
    findall(Words, (member(Index, Indexes), nth0(Index, Sentences, Words)), Own),
    propose_entries(Model, Word, Own, Proposals),
    first(3, Proposals, Best),
    maplist(proposal_json(Model), Best, Replies).

proposal_json(Model, proposal(_, Repair, Rule, Price, Gains),
              json([text=Text, skeleton=Skeleton, kind=Kind, nearest=Nearest, familiar=Familiar,
                    featured=Featured, price=Price, gains=Pairs])) :-
    model_grammar(Model, Grammar),
    Rule = [Mother|Daughters],
    rule_text(Grammar, Mother, Daughters, Text),
    rule_skeleton(Mother, Daughters, Skeleton),
    (   member(Category, Rule),
        has_features(Category)
    ->  Featured = true
    ;   Featured = false
    ),
    functor(Repair, Kind, _),
    (   (   Repair = relaxation(Id)
        ;   nearest_rules(Model, Rule, [Id|_])
        )
    ->  once(Grammar:rule_origin(Id, Nearest, _)),
        Grammar:rule(Id, OldMother, OldDaughters),
        (   rule_skeleton(OldMother, OldDaughters, Other),
            Other == Skeleton
        ->  Familiar = true
        ;   Familiar = false
        )
    ;   Nearest = null,
        Familiar = false
    ),
    findall([Index, Gain], (member(Number-Gain, Gains), Index is Number - 1), Pairs).
