"""The paper's measure Q, with precision and recall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Scores:
    """How a set of yes-or-no answers compares with the truth. A share of nothing is None."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @classmethod
    def of(cls, outcomes: Iterable[tuple[bool, bool]]) -> Scores:
        """Count pairs of (truth, answer)."""
        n = Counter(outcomes)
        return cls(n[True, True], n[False, True], n[True, False], n[False, False])

    @property
    def total(self) -> int:
        """The number of examples."""
        wrong = self.false_positives + self.false_negatives
        return self.true_positives + self.true_negatives + wrong

    @property
    def q(self) -> float | None:
        """The share of examples labelled correctly."""
        return share(self.true_positives + self.true_negatives, self.total)

    @property
    def precision(self) -> float | None:
        """The share of accepted examples that are positive."""
        return share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float | None:
        """The share of positive examples that are accepted."""
        return share(self.true_positives, self.true_positives + self.false_negatives)


def share(part: int, whole: int) -> float | None:
    """`part / whole`, or None when there is no whole."""
    return part / whole if whole else None


def percent(value: float | None) -> str:
    """A share as people read it."""
    return "-" if value is None else f"{value:.1%}"


def score_table(headings: Sequence[str], rows: Iterable[tuple[str, Sequence[float | None]]]) -> str:
    """Aligned text: a name and its shares on each line."""
    lines = [list(headings), *([name, *map(percent, shares)] for name, shares in rows)]
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, others)]) for name, *cells in lines
    )
