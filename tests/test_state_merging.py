"""The `merge` learner. benchmarks/strings.py compares it with EDSM at length."""

import re
from itertools import product
from random import Random

import numpy as np
import pytest

from gramend.parsing import parse
from gramend.strings.automaton import DEAD, Automaton
from gramend.strings.description_length import Scorer
from gramend.strings.examples import Sample
from gramend.strings.merge import StateMerging

FIGURE_8 = re.compile("[abc][ef]*h([mno][ef]+)?").fullmatch


def all_strings(alphabet: str, longest: int) -> list[str]:
    return ["".join(s) for size in range(longest + 1) for s in product(alphabet, repeat=size)]


def merged(positive: list[str], negative: list[str], noise: float | None = None):
    learner = StateMerging(noise)
    learner.learn(Sample.of(positive, negative, characters=True))
    return lambda string: learner.accepts(tuple(string))


def test_figure_8_from_200_strings_half_of_them_near_misses():
    random = Random(3)
    language = list(map("".join, product("abc", all_strings("ef", 3), "h")))
    language += [s + p + m for s in language for p in "mno" for m in all_strings("ef", 3)[1:]]

    def near_miss(string: str) -> str:
        at = random.randrange(len(string))
        changed = (
            string[:at] + random.choice(["", *"abcefhmno"]) + string[at + random.randrange(2) :]
        )
        return near_miss(string) if FIGURE_8(changed) else changed

    positive = random.sample(language[:45], 20) + random.sample(language[45:], 80)
    accepts = merged(positive, list(map(near_miss, positive)))
    unseen = random.sample(sorted(set(language) - set(positive)), 500)
    right = sum(map(accepts, unseen)) + sum(not accepts(near_miss(s)) for s in unseen)
    assert right >= 970


def test_a_parity_language_survives_noise_and_strings_in_both_classes():
    def even(string: str) -> bool:
        return string.count("0") % 2 == string.count("1") % 2 == 0

    strings = Random(0).sample(all_strings("01", 9), 200)
    labels = {s: even(s) != (index < 10) for index, s in enumerate(strings)}
    positive, negative = ([s for s in strings if labels[s] == side] for side in (True, False))
    accepts = merged(positive + negative[-3:], negative + positive[-3:])
    assert all(accepts(string) == even(string) for string in all_strings("01", 10))


def test_the_papers_first_sample():
    accepts = merged(["aaaa", "aa", "a"], ["b", "baa"])
    assert accepts("aaaaaaa")
    assert not any(map(accepts, ["b", "baa", "ab"]))


def test_without_noise_every_label_is_kept():
    strings = Random(0).sample(all_strings("abc", 5), 60)
    accepts = merged(strings[:30], strings[30:], noise=0)
    assert list(map(accepts, strings)) == [True] * 30 + [False] * 30


def test_rare_words_of_a_large_vocabulary_are_learned_by_category():
    nouns = ["".join(letters) + "o" for letters in product("bcdfgk", repeat=3)]
    learner = StateMerging()
    learner.learn(Sample.of([f"the {n} slept" for n in nouns], [f"{n} the slept" for n in nouns]))
    verdicts = parse(learner.grammar(), ["the kkko slept", "kkko the slept"], jobs=1)
    assert [verdict.accepted for verdict in verdicts] == [True, False]
    assert "noun -> 'kkko'" in learner.dumps()


@pytest.mark.parametrize("seed", range(20))
def test_the_batch_scorer_and_exceptions_agree_with_a_plain_walk(seed):
    random = Random(seed)
    strings = {tuple(random.choices(range(3), k=random.randrange(6))) for _ in range(40)}
    tally = {string: random.choice([(1, 0), (0, 1), (2, 0)]) for string in sorted(strings)}
    tables = np.random.default_rng(seed).integers(0, 5, (4, 5, 3))
    tables[:, DEAD] = DEAD
    scorer = Scorer(tally, 0.5)
    best = scorer.best(tables)
    assert best.cost == pytest.approx(min(scorer.best(table[None]).cost for table in tables))
    automaton = Automaton.from_table(best.table, best.accepting).trimmed()
    assert best.errors == sum(n if automaton.accepts(s) else p for s, (p, n) in tally.items())

    labels = {string: positive > 0 for string, (positive, _) in tally.items()}
    patched = automaton.with_exceptions(labels)
    for string in (s for size in range(6) for s in product(range(3), repeat=size)):
        assert patched.accepts(string) == labels.get(string, automaton.accepts(string))
