"""The learner where several things are missing at once."""

import math
import random
import re

import pytest

from gramend.corpus.annotations import annotated
from gramend.corpus.sentences import read_sentences
from gramend.diagnosis.causes import explain
from gramend.files import bundled
from gramend.grammar import Grammar
from gramend.mending.decisions import with_decisions
from gramend.mending.evaluator import evaluating
from gramend.mending.learned import learned_positions
from gramend.mending.learning import learn
from gramend.mending.revision import _Revision, revise
from gramend.mending.session import Proposal, Session, learning_session
from gramend.mending.state import State
from gramend.parsing import generate, parse
from gramend.progress import silent

STARTER = """% start S
S -> NP[NUM=?n] VP[NUM=?n]
NP[NUM=?n] -> Det[NUM=?n] Nom[NUM=?n]
Nom[NUM=?n] -> N[NUM=?n]
VP[NUM=?n] -> V[NUM=?n, -OBJ]
VP[NUM=?n] -> V[NUM=?n, +OBJ] NP
VP[NUM=?n] -> VP[NUM=?n] PP
PP -> P NP
Det -> 'the'
Det[NUM=sg] -> 'a'
N[NUM=sg] -> 'wren' | 'heron'
N[NUM=pl] -> 'wrens' | 'herons'
V[NUM=sg, -OBJ] -> 'sings' | 'waits'
V[NUM=pl, -OBJ] -> 'sing' | 'wait'
V[NUM=sg, +OBJ] -> 'follows'
V[NUM=pl, +OBJ] -> 'follow'
P -> 'near' | 'under'
Adj -> 'small' | 'grey'
Adv -> 'softly' | 'today'
Conj -> 'and'
"""
MISSING = {
    "Nom -> Adj Nom": "Nom[NUM=?n] -> Adj Nom[NUM=?n]",
    "Nom -> Nom PP": "Nom[NUM=?n] -> Nom[NUM=?n] PP",
    "VP -> VP Adv": "VP[NUM=?n] -> VP[NUM=?n] Adv",
    "NP -> NP Conj NP": "NP[NUM=pl] -> NP Conj NP",
}


@pytest.fixture(scope="module")
def starter():
    return Grammar.loads(STARTER, "fcfg")


@pytest.fixture(scope="module")
def corpus(starter):
    return generate(starter.extended(MISSING.values()), 150, max_words=9)


@pytest.fixture(scope="module")
def mending(starter, corpus):
    return learn(starter, corpus)


def skeletons(mending):
    return {found.skeleton for found in mending.accepted}


def accepted(grammar, sentences):
    return [result.accepted for result in parse(grammar, sentences)]


def test_four_gaps_give_four_rules(mending):
    assert skeletons(mending) == set(MISSING)
    assert not mending.unexplained
    sentences = ["a wren and a heron sing", "a wren and a heron sings", "a grey wrens sing"]
    assert accepted(mending.mended(), sentences) == [True, False, False]


def test_no_label_has_to_be_spelled_in_any_way(corpus):
    labels = sorted(set(re.findall(r"\b(?!NUM|OBJ)[A-Z]\w*", STARTER)))
    names = dict(zip(labels, random.Random(0).sample(range(100, 999), len(labels)), strict=True))

    def renamed(text):
        return re.sub(r"\b(?!NUM|OBJ)[A-Z]\w*", lambda found: f"c{names[found[0]]}", text)

    mending = learn(Grammar.loads(renamed(STARTER), "fcfg"), corpus)
    assert skeletons(mending) == set(map(renamed, MISSING))


def test_a_second_run_knows_what_was_learned_and_adds_nothing(starter, corpus):
    noisy = [*corpus, "wren the sings", "a sings heron near", "the follow"]
    mended = learn(starter, noisy).mended()
    assert learned_positions(mended) == list(range(len(starter.rules), len(mended.rules)))
    again = learn(mended, noisy)
    assert (len(again.failing), again.accepted) == (3, ())


def test_gaps_side_by_side_that_only_occur_together(starter):
    sentences = [
        "the small wren sings softly",
        "the grey herons wait today",
        "a grey heron waits softly",
        "the small wrens sing today",
    ]
    assert skeletons(learn(starter, sentences)) == {"Nom -> Adj Nom", "VP -> VP Adv"}


def test_gaps_one_inside_the_other():
    text = STARTER.replace("VP[NUM=?n] -> VP[NUM=?n] PP\nPP -> P NP", MISSING["Nom -> Nom PP"])
    sentences = [
        "the wren sings near the heron",
        "the herons wait under a wren",
        "a heron waits near the wrens",
    ]
    assert skeletons(learn(Grammar.loads(text, "fcfg"), sentences)) == {"VP -> VP PP", "PP -> P NP"}


def revised(starter, corpus, texts):
    """What is left of these repairs, each fitted anew, after second thoughts."""
    with learning_session(starter) as session:
        state = State(starter, session, annotated(starter, corpus), ())
        with evaluating(state, state.failing, state.failing) as evaluator:
            for text in texts:
                [rough] = evaluator.trials([Proposal(text, text, (), 5, 0, 0, 2, False, -1)], ())
                fits = evaluator.trials(state.model().refitted([rough.repair], rough.mends), ())
                state.accepted += evaluator.measured([max(fits, key=lambda one: one.worth)], ())
        state.reparse(state.failing)
        revise(state, silent)
    return [trial.repair.skeleton for trial in state.accepted]


def test_a_repair_is_dropped_once_others_explain_its_sentences(starter, corpus):
    texts = ["NP -> Det Adj N", "Nom -> Adj Nom"]
    assert revised(starter, corpus, texts) == ["Nom -> Adj Nom"]


def test_special_cases_give_way_to_one_rule(starter, corpus):
    texts = ["NP -> Det Adj N", "NP -> Det Adj Adj N"]
    assert revised(starter, corpus, texts) == ["Nom -> Adj Nom"]


def test_a_merge_must_do_for_each_of_the_rules(starter, corpus):
    texts = [MISSING["Nom -> Adj Nom"], MISSING["VP -> VP Adv"]]
    with learning_session(starter) as session:
        state = State(starter, session, annotated(starter, corpus), ())
        with evaluating(state, state.failing, state.failing) as evaluator:
            proposals = [Proposal(text, text, (), 5, 0, 0, 2, False, -1) for text in texts]
            state.accepted += evaluator.trials(proposals, ())
        state.reparse(state.failing)
        revision = _Revision(state, sorted(set(state.failed) - set(state.failing)))
        first, _ = state.accepted
        assert revision._does_for_each([first], first)
        assert not revision._does_for_each(state.accepted, first)


def test_all_uses_of_a_free_word_class_are_judged_together(starter, corpus, monkeypatch):
    monkeypatch.setattr("gramend.mending.revision._Revision.reconsider", lambda *_: None)
    right = ["Nom -> Adj Nom", "VP -> VP Adv"]
    puns = ["S -> NP Conj S", "PP -> Conj NP"]
    assert revised(starter, corpus, right + puns) == [*right, "NP -> NP Conj NP"]


def test_a_rule_is_charged_for_the_trees_that_it_adds(starter, corpus):
    texts = [MISSING["Nom -> Nom PP"], MISSING["VP -> VP Adv"]]
    with learning_session(starter) as session:
        state = State(starter, session, annotated(starter, corpus), ())
        with evaluating(state, state.failing, state.failing) as evaluator:
            proposals = [Proposal(text, text, (), 5, 0, 0, 2, False, -1) for text in texts]
            attachment, adverb = evaluator.measured(evaluator.trials(proposals, ()), ())
    assert attachment.effect.ambiguity > adverb.effect.ambiguity == 0


def test_repairs_stay_when_the_charts_are_too_large_to_judge_them(starter, corpus, monkeypatch):
    texts = ["NP[NUM=?n] -> Det[NUM=?n] Adj N[NUM=?n]", MISSING["VP -> VP Adv"]]
    with learning_session(starter) as session:
        state = State(starter, session, annotated(starter, corpus), ())
        with evaluating(state, state.failing, state.failing) as evaluator:
            proposals = [Proposal(text, text, (), 5, 0, 0, 2, False, -1) for text in texts]
            state.accepted += evaluator.measured(evaluator.trials(proposals, ()), ())
        monkeypatch.setattr(
            Session,
            "trials",
            lambda _, batches, repairs, trials, leeway: [
                [None] * (1 + len(trials)) for _ in batches
            ],
        )
        state.reparse(state.failing)
        revise(state, silent)
    assert state.repairs == texts


def test_repairs_that_make_parses_infinite_together_are_told(starter):
    with learning_session(starter) as session:
        assert session.is_finite(["NP -> Nom", "Nom ->"])
        assert not session.is_finite(["NP -> Nom", "Nom -> NP"])
        assert not session.is_finite(["Nom -> Nom Nom", "Nom ->"])
        assert not session.is_finite(["PP ->"])


def test_an_empty_rule_is_not_accepted_where_it_would_never_end():
    grammar = Grammar.loads("S -> 'x' A 'y'\nA -> A A | 'a'\nB ->", "cfg")
    results = parse(learn(grammar, ["x y", "x a y"]).mended(), ["x y", "x a y"])
    assert math.inf not in [result.parses for result in results]


def test_a_value_that_never_varies_stays():
    english = Grammar.load(bundled("grammars/english.ug"))
    mended = learn(english, read_sentences(bundled("corpora/compounds.txt"))).mended()
    assert accepted(mended, ["unicorns walk", "unicorn walks"]) == [True, False]


def test_a_thread_runs_through_the_daughters_of_a_new_rule():
    text = """% start Top
    Top -> S[IN=no, OUT=no] '.' | S[IN=no, OUT=yes] '?'
    VP[IN=?a, OUT=?c] -> V NP[IN=?a, OUT=?b] PP[IN=?b, OUT=?c]
    PP[IN=?a, OUT=?c] -> 'between' NP[IN=?a, OUT=?b] 'and' NP[IN=?b, OUT=?c]
    PP[IN=?a, OUT=?b] -> 'near' NP[IN=?a, OUT=?b]
    S[IN=?a, OUT=?b] -> 'please' VP[IN=?a, OUT=?b]
    NP[IN=?a, OUT=?a] -> 'kim' | 'lee'
    NP[OUT=yes] -> 'who'
    V -> 'saw'"""
    sentences = ["kim saw lee near kim .", "lee saw kim near lee .", "kim saw who near lee ?"]
    mended = learn(Grammar.loads(text, "fcfg"), sentences).mended()
    unseen = ["who saw kim near lee ?", "who saw kim near lee .", "kim saw lee near kim ?"]
    assert [result.accepted for result in parse(mended, unseen)] == [True, False, False]


def test_a_rule_rejected_in_a_review_is_not_proposed_again(starter):
    sentences = ["a small wren sings", "the grey herons wait", "the small grey wren waits"]
    [first] = learn(starter, sentences).accepted
    again = learn(with_decisions(starter, [first.text], []), sentences)
    assert first.text not in [found.text for found in again.ranked]


def test_explain_offers_the_rule_that_learn_accepts_for_a_new_word():
    grammar = Grammar.loads("Top -> Order\nOrder -> 'feed' Pet\nPet -> 'rex' | 'tom'", "cfg")
    [found] = learn(grammar, ["now feed rex", "now feed tom"]).accepted
    assert "'now'" in found.text
    assert found.text in explain(grammar, "now feed rex").causes[0].hypotheses


def test_a_log_of_requests_with_many_small_gaps(shared):
    folder = shared / "reports/voice-log"
    mended = learn(
        Grammar.load(folder / "grammar.cfg"), read_sentences(folder / "sentences.txt")
    ).mended()
    lines = (folder / "unseen.txt").read_text().splitlines()
    assert sum(accepted(mended, [line for line in lines if line[0] != "*"])) >= 25
    assert sum(accepted(mended, [line[2:] for line in lines if line[0] == "*"])) <= 2
