"""What a learner returns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from gramend.mending.todo import Gap, todo_list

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
    definition: str = ""
    """The line of `text` that defines a new category. Other hypotheses may have it too."""
    flat: str = ""
    """If it has a new category, one rule to the same effect without it."""
    edited: bool = False
    """Whether its text was written in a review."""
    notes: tuple[str, ...] = ()
    """Lines that its reader must see, such as the meaning of an example or a doubt about it."""

    @property
    def plain_text(self) -> str:
        """The repair in the grammar's own categories, as the learner tried it."""
        return self.flat or self.text

    def text_after(self, written: str) -> str:
        """Its text, less a definition that is in `written` already."""
        if self.definition and self.definition in written.splitlines():
            return "\n".join(line for line in self.text.splitlines() if line != self.definition)
        return self.text

    def evidence(self) -> list[str]:
        """The lines of the comment that stands over it in a mended grammar."""
        count = len(self.mends)
        heading = f"{_KIND_NAMES[self.kind]}: mends {count} sentence{'s' * (count != 1)}"
        shortest = sorted(dict.fromkeys(self.mends), key=len)[:_EXAMPLES]
        return [heading, *(f"  {' '.join(words)}" for words in shortest), *self.notes]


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

    @cached_property
    def todo(self) -> tuple[Gap, ...]:
        """The unexplained sentences by likely construction, largest group first."""
        if not self.unexplained:
            return ()
        return todo_list(self.mended(), self.unexplained, self.doubtful + self.alternatives)

    def mended(self, subset: Iterable[Hypothesis] | None = None) -> Grammar:
        """The grammar's text unchanged, then each repair under its evidence.

        The repairs are the accepted ones, or else those of `subset`, accepted or not.
        """
        return self._mended if subset is None else self._with(subset)

    @cached_property
    def _mended(self) -> Grammar:
        return self._with(self.accepted)

    def _with(self, repairs: Iterable[Hypothesis]) -> Grammar:
        additions: list[str] = []
        for repair in repairs:
            written = "\n".join([self.grammar.text, *additions]) if repair.definition else ""
            comments = map(self.grammar.comment, repair.evidence())
            additions.append("\n".join([*comments, repair.text_after(written)]))
        return self.grammar.extended(additions)

    def _repr_html_(self) -> str:
        from gramend.report.notebook import mending_html

        return mending_html(self)
