:- module(learn_requests, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module('../grammar/text', [rule_skeleton/3, rule_text/4]).
:- use_module('../parse/marks', [named_label/3]).
:- use_module('../parse/parallel', [parallel_maplist/4]).
:- use_module('../parse/parser_tables', [added_rule_id/2, known_word/2]).
:- use_module(cycles, [adds_cycle/2]).
:- use_module('fit/relax', [nearest_rule/4]).
:- use_module(metagrammar, [with_constraints/2]).
:- use_module(model, [free_model/1, model_grammar/2]).
:- use_module('prior/contexts', [context_uses/4, misplacement/6]).
:- use_module('prior/entries', [word_categories/3]).
:- use_module('prior/rule_faults', [awaits_role/2, gives_role/3, rule_faults/3]).
:- use_module('prior/sound_skeletons', [sound_rules/2]).
:- use_module(propose,
              [propose_entries/4, propose_local_rules/5, propose_rules/5, refitted_rules/5]).
:- use_module(repairs, [edited_proposals/4]).
:- use_module(session,
              [close_session/1, forget/2, keep/3, kept/3, open_session/3, session_model/4,
               session_parser/2, session_rules/3]).
:- use_module(survey,
              [likeliest_trees/4, sentence_steps/3, tree_counts/4, tree_uses/2, verdicts/4]).
:- use_module(trials, [batch_trials/5, open_batch/3]).

/** <module> What python/gramend/mending/session.py asks of the learner

A model or a batch is made by one request and named by later ones. No request
changes what another would answer.
*/

request(open, Arguments, Session) :-
    !,
    _{grammar:Name, learned:Positions} :< Arguments,
    atom_string(Grammar, Name),
    open_session(Grammar, Positions, Session).
request(Operation, Arguments, Reply) :-
    _{session:Name, sentences:Strings, repairs:Texts, jobs:Jobs} :< Arguments,
    atom_string(Session, Name),
    session_parser(Session, Parser),
    maplist(json_sentence(Parser), Strings, Sentences),
    session_rules(Session, Texts, Rules),
    (   _{model:Key, constraints:File} :< Arguments
    ->  kept(Session, Key, model(Model, _)),
        with_constraints(File,
                         proposals(Operation, Arguments, Session-Model, Jobs, Sentences, Reply))
    ;   answer(Operation, Arguments, job(Session, Rules, Jobs, Sentences), Reply)
    ).

json_sentence(Parser, Json, marked(Words, Root, Barred)) :-
    is_dict(Json),
    !,
    _{words:Strings, root:Name, barred:Spans} :< Json,
    maplist(atom_string, Words, Strings),
    findall(From-To, member([From, To], Spans), Barred),
    (   Name == null
    ->  Root = start
    ;   findall(Label, ( named_label(Parser, Label, Own), memberchk(Name, [Own, ""]) ), Labels),
        Root = labels(Labels)
    ).
json_sentence(_, Strings, Words) :-
    maplist(atom_string, Words, Strings).

answer(labels, _, job(Session, _, _, _), Names) :-
    session_parser(Session, Parser),
    findall(Name, named_label(Parser, _, Name), Names).
answer(free, _, job(Session, _, _, _), Names) :-
    plain_model(Session, [], Model),
    session_parser(Session, Parser),
    findall(Name, ( named_label(Parser, Label, Name), awaits_role(Model, Label) ), Names).
answer(close, _, job(Session, _, _, _), null) :-
    close_session(Session).
answer(forget, Arguments, job(Session, _, _, _), null) :-
    get_dict(key, Arguments, Key),
    forget(Session, Key).
answer(verdicts, _, job(Session, Rules, Jobs, Sentences), Verdicts) :-
    plain_model(Session, Rules, Model),
    verdicts(Model, Jobs, Sentences, Verdicts).
answer(counts, _, job(Session, Rules, Jobs, Sentences), Counts) :-
    plain_model(Session, Rules, Model),
    tree_counts(Model, Jobs, Sentences, Counts).
answer(steps, _, job(Session, Rules, _, Sentences), Steps) :-
    plain_model(Session, Rules, Model),
    maplist(sentence_steps(Model), Sentences, Steps).
answer(weigh, _, job(Session, Rules, Jobs, Sentences), [Key, Verdicts]) :-
    plain_model(Session, Rules, Plain),
    likeliest_trees(Plain, Jobs, Sentences, Trees),
    maplist(tree_verdict, Trees, Verdicts),
    tree_uses(Trees, Counts),
    context_uses(Plain, Sentences, Trees, Contexts),
    append(Contexts, Counts, Uses),
    session_model(Session, Rules, Uses, Model),
    keep(Session, model(Model, Uses), Key).
answer(extend, Arguments, job(Session, Rules, _, _), Key) :-
    get_dict(weights, Arguments, Old),
    kept(Session, Old, model(_, Uses)),
    session_model(Session, Rules, Uses, Model),
    keep(Session, model(Model, Uses), Key).
answer(sound, _, job(Session, Rules, _, _), Replies) :-
    plain_model(Session, Rules, Model),
    sound_rules(Model, Proposals),
    maplist(proposal_json(Session, Model), Proposals, Replies).
answer(faults, Arguments, job(Session, Rules, _, _), Costs) :-
    get_dict(rules, Arguments, Texts),
    plain_model(Session, Rules, Model),
    findall([Cost, Open],
            (   member(Text, Texts),
                session_rules(Session, [Text], [Mother-Daughters|_]),
                rule_faults(Model, [Mother|Daughters], Cost),
                gives_role(Model, [Mother|Daughters], Open)
            ),
            Costs).
answer(misplacement, Arguments, job(Session, [Rule|Rules], Jobs, Sentences), Cost) :-
    get_dict(weights, Arguments, Key),
    kept(Session, Key, model(_, Uses)),
    setup_call_cleanup(session_model(Session, [Rule|Rules], Uses, Model),
                       misplacement(Model, Uses, Jobs, Sentences, Rule, Cost),
                       free_model(Model)).
answer(users, Arguments, job(Session, Rules, Jobs, Sentences), Users) :-
    plain_model(Session, Rules, Model),
    likeliest_trees(Model, Jobs, Sentences, Trees),
    get_dict(repairs, Arguments, Texts),
    findall(Id-Number,
            (   nth0(Number, Texts, Text),
                session_rules(Session, [Text], Own),
                member(Rule, Own),
                added_rule_id(Rule, Id)
            ),
            Pairs0),
    sort(1, @<, Pairs0, Pairs),
    dict_pairs(Numbers, repairs, Pairs),
    maplist(repairs_used(Numbers), Trees, Users).
answer(words, _, job(Session, Rules, _, [Words]), Replies) :-
    plain_model(Session, Rules, Model),
    session_parser(Session, Parser),
    findall([Known, Categories],
            (   member(Word, Words),
                ( known_word(Parser, Word) -> Known = true ; Known = false ),
                word_categories(Model, Word, Categories)
            ),
            Replies).
answer(nearest, _, job(Session, [Mother-Daughters|_], _, _), [Position, Relaxes]) :-
    plain_model(Session, [], Model),
    nearest_rule(Model, [Mother|Daughters], Position, Relaxes).
answer(finite, _, job(Session, Rules, _, _), Finite) :-
    plain_model(Session, [], Model),
    model_grammar(Model, Grammar),
    ( adds_cycle(Grammar, Rules) -> Finite = false ; Finite = true ).
answer(batch, _, job(Session, _, _, Sentences), Key) :-
    session_parser(Session, Parser),
    open_batch(Parser, Sentences, Batch),
    keep(Session, batch(Batch), Key).
answer(trials, Arguments, job(Session, Rules, Jobs, _), Replies) :-
    _{batches:Keys, trials:Texts, leeway:Leeway} :< Arguments,
    maplist(session_rules(Session), Texts, Trials),
    findall(Batch, (member(Key, Keys), kept(Session, Key, batch(Batch))), Batches),
    parallel_maplist(Jobs, tried(Rules, Trials, Leeway), Batches, Replies).

proposals(rules, Arguments, Session-Model, Jobs, Sentences, Replies) :-
    get_dict(count, Arguments, Count),
    propose_rules(Model, Jobs, Sentences, Count, Proposals),
    parallel_maplist(Jobs, proposal_json(Session, Model), Proposals, Replies).
proposals(local, Arguments, Session-Model, Jobs, Sentences, Replies) :-
    get_dict(count, Arguments, Count),
    propose_local_rules(Model, Jobs, Sentences, Count, Proposals),
    parallel_maplist(Jobs, proposal_json(Session, Model), Proposals, Replies).
proposals(refit, Arguments, Session-Model, Jobs, Sentences, Replies) :-
    get_dict(rules, Arguments, Texts),
    session_rules(Session, Texts, Rough),
    refitted_rules(Model, Jobs, Sentences, Rough, Proposals),
    parallel_maplist(Jobs, proposal_json(Session, Model), Proposals, Replies).
proposals(edits, Arguments, Session-Model, Jobs, _, Replies) :-
    _{rule:Key, count:Count} :< Arguments,
    proposal_named(Session, Key, Proposal),
    edited_proposals(Model, Proposal, Count, Proposals),
    parallel_maplist(Jobs, proposal_json(Session, Model), Proposals, Replies).
proposals(entries, Arguments, Session-Model, Jobs, Sentences, Replies) :-
    get_dict(words, Arguments, Words),
    parallel_maplist(Jobs, word_entries(Session, Model, Sentences), Words, Replies).

plain_model(Session, Rules, Model) :-
    session_model(Session, Rules, [], Model).

tree_verdict(null, null).
tree_verdict([], false).
tree_verdict([_|_], true).

repairs_used(Numbers, Tree, Used) :-
    findall(Number,
            (Tree \== null, member(Id-_, Tree), atom(Id), get_dict(Id, Numbers, Number)),
            Found),
    sort(Found, Used).

tried(Rules, Trials, Leeway, Batch, Texts) :-
    batch_trials(Batch, Rules, Trials, Leeway, Parses),
    maplist(hexadecimal, Parses, Texts).

hexadecimal(null, null) :-
    !.
hexadecimal(Bits, Text) :-
    format(string(Text), "~16r", [Bits]).

word_entries(Session, Model, Sentences, [String, Indexes], Replies) :-
    atom_string(Word, String),
    findall(Words, (member(Index, Indexes), nth0(Index, Sentences, Words)), Own),
    propose_entries(Model, Word, Own, Proposals),
    maplist(proposal_json(Session, Model), Proposals, Replies).

proposal_named(Session, Key, Proposal) :-
    kept(Session, Key, proposal(Proposal)).

proposal_json(Session, Model, Proposal,
              json([key=Key, text=Text, skeleton=Skeleton, words=Words, daughters=Count,
                    is_entry=Entry, price=Price, faults=Faults, strain=Strain])) :-
    _{rule:[Mother|Daughters], price:Price, strain:Strain} :< Proposal,
    model_grammar(Model, Grammar),
    rule_text(Grammar, Mother, Daughters, Text),
    rule_skeleton(Mother, Daughters, Skeleton),
    findall(String, (member([Word], Daughters), atom_string(Word, String)), Words),
    ( Daughters = [[_]] -> Entry = true ; Entry = false ),
    length(Daughters, Count),
    rule_faults(Model, [Mother|Daughters], Faults),
    keep(Session, proposal(Proposal), Key).
