"""Near rules for a grammar whose right sides are plain sequences of labels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gramend.edits.alignment import FREE, MATCHED, Aligner, Edit, Phrase, Piece, Ways
from gramend.edits.patterns import SPACE, Rules, Series, Slot
from gramend.edits.rewriting import changed

_NEW_DAUGHTER = 0.7
_WIDTH = 2
"""The aligner works on letters, so each word stands as one letter and a space."""


class NearRule(NamedTuple):
    cost: float
    model: int
    """The number of the right side that it is made from."""
    daughters: tuple[str, ...]
    edits: tuple[str, ...]
    """Each is "insert", "omit", "replace" or "swap"."""


def near_rules(
    right_sides: Sequence[Sequence[str]],
    edges: Iterable[tuple[str, int, int]],
    start: int,
    end: int,
    budget: float = 2.4,
) -> list[NearRule]:
    """Each right side with the cheapest edits by which it spans `start` to `end`, cheapest first.

    `edges` are the phrases of a chart, as (label, from, to). One edit costs 1 to 1.2.
    """
    names: dict[str, str] = {}

    def name(label: str) -> str:
        """A label may hold the signs that patterns are written with."""
        return names.setdefault(label, f"c{len(names)}")

    inside = [(name(label), i - start, j - start) for label, i, j in edges if start <= i < j <= end]
    aligner = _ChartAligner(end - start, inside, budget)
    patterns = [
        Series(
            tuple(one for label in labels for one in (SPACE, Slot(name(label), None, name(label))))[
                1:
            ]
        )
        for labels in right_sides
    ]
    labels = {own: label for label, own in names.items()}

    def daughters(pattern: Series, edits: Sequence[Edit]) -> tuple[str, ...]:
        return tuple(labels[own] for own in changed(pattern, edits, aligner.rules).split())

    found = []
    for model, pattern in enumerate(patterns):
        ways = (way for filled, way in aligner.whole(pattern) if filled)
        if (way := min(ways, key=lambda one: one.cost, default=None)) and way.edits:
            kinds = tuple(edit.kind for edit in way.edits)
            found.append(NearRule(way.cost, model, daughters(pattern, way.edits), kinds))
    return sorted(found)


class _ChartAligner(Aligner):
    def __init__(self, words: int, edges: Iterable[tuple[str, int, int]], budget: float) -> None:
        super().__init__(" ".join("w" * words), Rules(lambda name: None), budget)
        self._ends: dict[tuple[str, int], Ways] = defaultdict(dict)
        self._phrases: dict[int, list[Phrase]] = defaultdict(list)
        for label, start, end in edges:
            self._ends[label, _WIDTH * start][_WIDTH * end, MATCHED] = FREE
            piece = Piece(label, label, label)
            self._phrases[_WIDTH * start].append(Phrase(_WIDTH * end, 0, _NEW_DAUGHTER, (piece,)))

    def fillings(self, slot: Slot, at: int, editing: bool) -> Ways:
        return self._ends[slot.source, at]

    def phrases(self, at: int) -> Sequence[Phrase]:
        return self._phrases[at]
