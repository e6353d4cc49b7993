"""What a learner returns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from gramend.corpus.sentences import Sentence
    from gramend.grammar import Grammar

Kind = Literal["rule", "entry", "relaxation"]

_KIND_NAMES = {"rule": "New rule", "entry": "New entry", "relaxation": "Relaxed rule"}
_EXAMPLES = 3


@dataclass(frozen=True)
class Hypothesis:
    """One repair, written in the grammar's own notation."""

    text: str
    skeleton: str
    """The labels alone, such as ``VP -> V NP``."""
    kind: Kind
    mends: tuple[Sentence, ...]
    """The failing sentences that it is used to parse."""
    score: float
    """Higher is better. Scores compare within one result only."""
    nearest: int | None = None
    """The position of the most similar rule in the grammar: for a relaxation, the rule relaxed."""
    terms: tuple[tuple[str, float], ...] = ()
    """The named parts of the score."""
    rivals: tuple[Hypothesis, ...] = ()
    """The next best repairs of the same sentences, scored when this one was accepted."""

    def evidence(self) -> list[str]:
        """The lines of the comment that stands over it in a mended grammar."""
        count = len(self.mends)
        heading = f"{_KIND_NAMES[self.kind]}: mends {count} sentence{'s' * (count != 1)}"
        shortest = sorted(dict.fromkeys(self.mends), key=len)[:_EXAMPLES]
        return [heading, *(f"  {' '.join(words)}" for words in shortest)]


@dataclass(frozen=True)
class Mending:
    """The repairs that a corpus suggests for a grammar."""

    grammar: Grammar
    sentences: tuple[Sentence, ...]
    failing: tuple[Sentence, ...]
    accepted: tuple[Hypothesis, ...]
    alternatives: tuple[Hypothesis, ...]
    unexplained: tuple[Sentence, ...]
    """Sentences that still fail with the accepted repairs."""
    doubtful: tuple[Hypothesis, ...] = ()
    """Repairs that would mend some of those, but were not accepted."""

    @property
    def ranked(self) -> tuple[Hypothesis, ...]:
        """The accepted repairs, then the runners-up."""
        return self.accepted + self.alternatives

    def mended(self) -> Grammar:
        """The grammar's text unchanged, then each accepted repair under its evidence."""
        return self.grammar.extended(
            "\n".join([*map(self.grammar.comment, repair.evidence()), repair.text])
            for repair in self.accepted
        )

    def _repr_html_(self) -> str:
        from gramend.report.notebook import mending_html

        return mending_html(self)
