"""Each term of the objective decides some contest, and is measured by the evaluator."""

from dataclasses import fields, replace
from itertools import pairwise

import pytest

from farm import CORPUS, DAMAGED
from gramend.corpus.annotations import annotated
from gramend.corpus.sentences import as_sentences
from gramend.grammar import Grammar
from gramend.mending.evaluator import evaluating
from gramend.mending.objective import Effect, worth
from gramend.mending.session import Proposal, learning_session
from gramend.mending.settings import WEIGHTS, Weights
from gramend.mending.state import State

PLAIN = Effect(
    sentences=500, failing=200, mended=40, new_words=0, price=8, faults=0, strain=0, breadth=0.3
)
ONE_MORE = replace(PLAIN, mended=41)
NOTHING = None

# For each weight, what wins with it and what would win without it.
CONTESTS = {
    "coverage": (PLAIN, NOTHING),
    "hidden": (replace(PLAIN, failing=490, mended=2, breadth=0.5), NOTHING),
    "new_word": (replace(PLAIN, sentences=50_000, mended=1, new_words=1, price=5), NOTHING),
    "breadth": (PLAIN, replace(ONE_MORE, breadth=0.4)),
    "faults": (PLAIN, replace(ONE_MORE, faults=1.5)),
    "strain": (PLAIN, replace(ONE_MORE, strain=3)),
    "size": (PLAIN, replace(ONE_MORE, price=11)),
    "near_misses": (PLAIN, replace(ONE_MORE, near_misses=0.1)),
    "shuffles": (PLAIN, replace(ONE_MORE, shuffles=0.03)),
    "ambiguity": (PLAIN, replace(ONE_MORE, ambiguity=1)),
    "noise": (NOTHING, replace(PLAIN, sentences=5_000, failing=20, mended=2, price=9)),
    "prior_sentences": (NOTHING, replace(PLAIN, sentences=2, failing=1, mended=1, faults=6)),
}


@pytest.mark.parametrize("name", [field.name for field in fields(Weights)])
def test_switching_a_term_off_changes_a_choice(name):
    winner, loser = CONTESTS[name]

    def wins(weights):
        first, second = (worth(one, weights) if one else 0 for one in (winner, loser))
        return first > second

    assert wins(WEIGHTS)
    assert not wins(replace(WEIGHTS, **{name: 0}))


def test_the_price_alone_turns_down_a_long_rule_for_one_sentence():
    lone = replace(PLAIN, sentences=40, failing=1, mended=1)
    assert worth(lone) > 0 > worth(replace(lone, price=30))


def test_nothing_hangs_on_the_size_of_the_corpus_by_one():
    lone = replace(PLAIN, failing=1, mended=1)
    worths = [worth(replace(lone, sentences=size)) for size in range(10, 100)]
    assert max(before - after for before, after in pairwise(worths)) < 0.2


def test_the_evaluator_sees_what_each_wider_rule_lets_in():
    texts = ["VP[NUM=?n] -> TV[NUM=?n] NP", "VP -> TV NP", "S -> S TV S\nS -> NP\nS -> NP Adv"]
    proposals = [Proposal(text, text, (), 5, 0, 0, 2, False, -1) for text in texts]
    grammar = Grammar.loads(DAMAGED, "fcfg")
    with learning_session(grammar) as session:
        state = State(
            grammar, session, annotated(grammar, CORPUS), as_sentences(["a hen like a goat"])
        )
        with evaluating(state, state.failing, state.failing) as evaluator:
            trials = evaluator.measured(evaluator.trials(proposals, ()), ())
    right, careless, pun = (trial.effect for trial in trials)
    assert right.mended == careless.mended == pun.mended == len(state.failing)
    assert right.breadth < careless.breadth
    assert right.near_misses < pun.near_misses
    assert right.shuffles < pun.shuffles
    assert [trial.is_acceptable for trial in trials] == [True, False, False]
