"""Algorithms I to III against the paper's examples, and against the parser."""

from itertools import product
from random import Random

import pytest

from gramend.errors import GramendError
from gramend.grammar import Grammar, Word
from gramend.parsing import parse
from gramend.strings.examples import Example, Sample
from gramend.strings.frame import Learner
from gramend.strings.induction import ALGORITHMS, induce, new_learner
from gramend.strings.lexicon import categories

TWO_PHRASES = ["the lovely green vase", "the man who came to dinner"]


def learned(algorithm: str, strings: list[str], *, characters: bool = False) -> Learner:
    learner = new_learner(algorithm)
    learner.learn(Sample.of(strings, characters=characters))
    return learner


def rules(learner: Learner) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for mother, daughters in learner.productions():
        right = " ".join(d.text if isinstance(d, Word) else d for d in daughters)
        found.setdefault(mother, set()).add(right)
    return found


def test_example_1():
    assert rules(learned("1", ["aeh", "bffh"], characters=True)) == {
        "S": {"P1", "P4"},
        "P1": {"a", "a P1", "a P2"},
        "P2": {"e", "e P2", "e P3"},
        "P3": {"h", "h P3"},
        "P4": {"b", "b P4", "b P5"},
        "P5": {"f", "f P5", "f P6"},
        "P6": {"h", "h P6"},
    }


def test_example_2():
    assert rules(learned("1", ["the man in black", "the green vase", "the tall man"])) == {
        "S": {"P1"},
        "P1": {"the", "the P1", "the P2", "the P5", "the P7"},
        "P2": {"man", "man P2", "man P3"},
        "P3": {"in", "in P3", "in P4"},
        "P4": {"black", "black P4"},
        "P5": {"green", "green P5", "green P6"},
        "P6": {"vase", "vase P6"},
        "P7": {"tall", "tall P7", "tall P8"},
        "P8": {"man", "man P8"},
    }


def test_example_3():
    learner = learned("2", TWO_PHRASES)
    assert rules(learner) == {
        "S": {"DET NP"},
        "NP": {"PREMOD HEAD POSTMOD"},
        "DET": {"the"},
        "PREMOD": {"", "lovely green"},
        "HEAD": {"vase", "man"},
        "POSTMOD": {"", "who came to dinner"},
    }
    assert learner.accepts(("the", "vase", "who", "came", "to", "dinner"))
    assert not learner.accepts(("the", "green", "vase"))


def test_example_4():
    assert rules(learned("3", TWO_PHRASES)) == {
        "S": {"V_det"},
        "V_det": {"det", "det V_adj", "det V_noun"},
        "V_adj": {"adj", "adj V_adj", "adj V_noun"},
        "V_noun": {"noun", "noun V_pron"},
        "V_pron": {"pron", "pron V_verb"},
        "V_verb": {"verb", "verb V_prep"},
        "V_prep": {"prep", "prep V_noun"},
        "det": {"the"},
        "adj": {"lovely", "green"},
        "noun": {"vase", "man", "dinner"},
        "pron": {"who"},
        "verb": {"came"},
        "prep": {"to"},
    }


def test_figure_10():
    phrases = (
        "venture, share, Delaware-based E.I. DuPont, venture, remaining 40 percent, firm, "
        "firm's operating region, officials, Osaka-based firm"
    )
    found = rules(learned("2", [f"the {phrase}" for phrase in phrases.split(", ")]))
    assert found["HEAD"] == {"venture", "share", "DuPont", "percent", "firm", "region", "officials"}
    premodifiers = {"Delaware-based E.I.", "remaining 40", "firm's operating", "Osaka-based"}
    assert found["PREMOD"] == premodifiers | {""}
    assert found["POSTMOD"] == {""}


def test_figure_11():
    phrases = ["gang", "show", "show", "two", "transition to TV", "Georgia native", "boys"]
    found = rules(learned("2", [f"the {phrase}" for phrase in phrases]))
    assert found["HEAD"] == {"gang", "show", "two", "transition", "native", "boys"}
    assert found["PREMOD"] == {"", "Georgia"}
    assert found["POSTMOD"] == {"", "to TV"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("gosh , neither Agatha nor they read", "interj punct neither_ name nor_ pron verb"),
        ("moreover the fiftieth Bldg is not very ugly", "cue det number abbr verb not_ adv adj"),
        ("the building near the market supplying glorps", "det noun prep det noun verb noun"),
        ("THE OSAKA-BASED FIRM", "det adj noun"),
    ],
)
def test_the_recogniser(text, expected):
    assert categories(text.split()) == expected.split()


def test_tags_outrank_the_guess():
    learner = new_learner("2")
    learner.learn(Sample([Example(("the", "green", "flies"), ("DT", "NN", "VBZ"))]))
    assert rules(learner)["HEAD"] == {"green"}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_parser_accepts_what_the_learner_does(algorithm):
    words = ["the", "it's", '"tall"', "a\\b"]
    random = Random(1)
    strings = [string for size in range(5) for string in product(words, repeat=size)]
    chosen = [(), *random.sample(strings[1:], 11)]
    learner = new_learner(algorithm)
    learner.learn(Sample.of(chosen[:6], chosen[6:]))
    assert all(map(learner.accepts, chosen[:6]))
    parsed = [result.accepted for result in parse(learner.grammar(), strings, jobs=1)]
    assert parsed == list(map(learner.accepts, strings))


@pytest.mark.parametrize("algorithm", ["1", "2", "3"])
def test_going_on_from_a_saved_grammar_is_learning_at_once(algorithm):
    first, second = [*TWO_PHRASES, "the dog's 'bone'", ""], ["a green dog", "the man in black"]
    earlier = Grammar.loads(learned(algorithm, first).dumps(), "cfg")
    resumed = induce(Sample.of(second), algorithm, earlier=earlier).learner
    assert rules(resumed) == rules(learned(algorithm, first + second))


@pytest.mark.parametrize(("made_by", "given_to"), [("1", "2"), ("2", "3"), ("3", "1")])
def test_another_algorithms_grammar_is_refused(made_by, given_to):
    with pytest.raises(GramendError, match="writes no rule like S ->"):
        induce(Sample.of(["the dog"]), given_to, earlier=learned(made_by, TWO_PHRASES).grammar())
