"""The edits of a near rule, on plain sequences of words and without hassil."""

from random import Random

import pytest

from gramend.edits.alignment import Aligner, Phrase, Piece
from gramend.edits.patterns import SPACE, Rules, Series, Text
from gramend.edits.rewriting import changed, widened


class Letters(Aligner):
    """Each word is one letter."""

    def phrases(self, at):
        word = self.text[at : at + 1]
        return [Phrase(at + 2, 0, 0.7, (Piece(word, word, word),))] if word else []


def nearest(rule, sentence, budget):
    """The rule with its cheapest edits as choices, and with them made. None if there are none."""
    pattern = Series(tuple(item for word in rule for item in (SPACE, Text(word, word)))[1:])
    aligner = Letters(" ".join(sentence), Rules(lambda name: None), budget)
    ways = [way for _, way in aligner.whole(pattern)]
    edits = min(ways, key=lambda way: way.cost).edits if ways else None
    return edits and [write(pattern, edits, aligner.rules) for write in (widened, changed)]


@pytest.mark.parametrize(
    ("rule", "wider"),
    [
        ("acd", "a [b] c d"),
        ("abxcd", "a b [x] c d"),
        ("axcd", "a (x|b) c d"),
        ("acbd", "a (c;b) d"),
        ("ac", "a [b] c [d]"),
    ],
)
def test_each_kind_of_edit(rule, wider):
    assert nearest(rule, "abcd", 2.4) == [wider, "a b c d"]


def one_edit_away(rule):
    for at in range(len(rule) + 1):
        before, rest = rule[:at], rule[at:]
        yield before + rest[1:]
        yield before + rest[1:2] + rest[:1] + rest[2:]
        yield from (before + new + rest[skip:] for new in "abc" for skip in (0, 1))


def test_edits_are_found_exactly_when_one_is_enough():
    random, found = Random(0), 0
    for _ in range(600):
        rule, sentence = ("".join(random.choices("abc", k=random.randint(2, 4))) for _ in "12")
        if rule != sentence:
            texts = nearest(rule, sentence, 1.15)
            assert bool(texts) == (sentence in one_edit_away(rule))
            assert not texts or texts[1] == " ".join(sentence)
            found += bool(texts)
    assert found > 50
