"""Which of a grammar's word classes a treebank's tags and features stand for.

The corpus's known words show it. Where they are too few, names that abbreviate one another do:
`N` and `NOUN`, or `pl` and `Plur`.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import log
from typing import NamedTuple

from gramend.corpus.sentences import Token

Analysis = tuple[str, tuple[str, ...]]
"""A token's tag and features."""

# A class fits a value unless another is this many times as likely to have it.
_CONFLICT = 5
_USUAL_NAMES = {"ADP": "PREP", "PROPN": "NAME", "CCONJ": "CONJ", "SCONJ": "COMP"}
# Not a feature's name, a variable, or a feature that is switched off.
_CONSTANT = re.compile(r"(?<![^\W_])(?<![\[ ,]-)(?<!\?)[^\W_]+(?![^\W_]|=)")


class WordClass(NamedTuple):
    name: str
    label: str
    text: str


def analysis(token: Token) -> Analysis:
    return token.tag, token.features


class TagModel:
    """`known` has the classes of each known word, with each analysis that the corpus gives it."""

    def __init__(
        self, classes: Sequence[WordClass], known: Iterable[tuple[Sequence[str], Analysis]]
    ) -> None:
        self._classes = {one.name: one for one in classes}
        self._constants = {one.name: _CONSTANT.findall(one.text) for one in classes}
        examples = list(known)
        self._counts: dict[tuple[str, str], dict[str, float]] = {}
        # An ambiguous word goes to its classes by their fit, which the round before has shown.
        for _ in range(3):
            self._counts = self._counted(examples)

    def fitting(self, tagged: Analysis) -> dict[str, float]:
        """The classes that have the tag and contradict the fewest features, with costs in nats."""
        tag, features = tagged
        shares = {name: self._tag_share(name, tag) for name in self._classes}
        least = max(shares.values(), default=0) / 2
        costs = {name: -log(share) for name, share in shares.items() if share > max(least, 0.2)}
        conflicts: Counter[str] = Counter()
        for feature in features if costs else ():
            shares = self._feature_shares(list(costs), feature)
            best = max(shares.values())
            for name, share in shares.items():
                costs[name] -= log(share)
                conflicts[name] += share * _CONFLICT < best
        fewest = min((conflicts[name] for name in costs), default=0)
        return {name: cost for name, cost in costs.items() if conflicts[name] == fewest}

    def _counted(
        self, examples: Sequence[tuple[Sequence[str], Analysis]]
    ) -> dict[tuple[str, str], dict[str, float]]:
        counts: dict[tuple[str, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for (names, (tag, features)), times in Counter((tuple(n), a) for n, a in examples).items():
            fits = [self._tag_share(name, tag) + 0.01 for name in names]
            for name, fit in zip(names, fits, strict=True):
                share = times * fit / sum(fits)
                counts[self._classes[name].label, ""][tag] += share
                for key, _, value in (feature.partition("=") for feature in features):
                    counts[name, key][value] += share
        return dict(counts)

    def _tag_share(self, name: str, tag: str) -> float:
        label = self._classes[name].label
        stem = self._constants[name][:1]
        named = any(_alike(own, one) for own in stem for one in (tag, _USUAL_NAMES.get(tag, tag)))
        return _smoothed(self._counts.get((label, ""), {}), tag, named / 2)

    def _feature_shares(self, names: Sequence[str], feature: str) -> dict[str, float]:
        key, _, value = feature.partition("=")
        named = {n for n in names if any(_alike(own, value) for own in self._constants[n][1:])}
        guess = 0.05 if named else 0.5
        return {
            name: _smoothed(self._counts.get((name, key), {}), value, 1 if name in named else guess)
            for name in names
        }


def _smoothed(counts: Mapping[str, float], value: str, guess: float) -> float:
    return (counts.get(value, 0) + guess) / (sum(counts.values()) + 1)


def _alike(one: str, other: str) -> bool:
    """Whether the shorter name has the longer's first letter, and others of them in order."""
    short, long = sorted((one.casefold(), other.casefold()), key=len)
    letters = iter(long)
    return bool(short) and short[0] == long[0] and all(letter in letters for letter in short)
