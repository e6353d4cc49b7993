"""What a learner returns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from gramend.errors import GramendError
from gramend.meanings.checking import Misreading, misreadings
from gramend.meanings.old_notes import without_outdated_notes
from gramend.mending.replacing import can_replace, in_style_of, positions_of, replaced
from gramend.mending.todo import Gap, todo_list
from gramend.weights import with_probabilities

if TYPE_CHECKING:
    from gramend.corpus.sentences import Sentence
    from gramend.grammar import Grammar

Kind = Literal["rule", "entry", "relaxation", "tightening", "meaning"]
Verdict = Literal["settled", "doubtful", "missing", "wrong"]

_HEADINGS = {
    "rule": "New rule: mends",
    "entry": "New entry: mends",
    "relaxation": "Relaxed rule: mends",
    "tightening": "Tightened rule: shuts out",
    "meaning": "New meaning: mends",
}
_EXAMPLES = 3


@dataclass(frozen=True)
class Hypothesis:
    """One repair, written in the grammar's own notation."""

    text: str
    skeleton: str
    """The labels alone, such as ``VP -> V NP``."""
    kind: Kind
    mends: tuple[Sentence, ...]
    """The failing sentences that it is used to parse or, for a tightening, those it shuts out."""
    score: float
    """Higher is better. Scores compare within one result only."""
    nearest: int | None = None
    """The position of the most similar rule in the grammar: the old one, if it revises one."""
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
    replaces: tuple[str, ...] = ()
    """For a tightening, the rules whose place it takes."""
    meaning: Verdict | None = None
    """How far its meaning can be trusted, in a grammar that has meanings. Its notes say why."""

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
        heading = f"{_HEADINGS[self.kind]} {count} sentence{'s' * (count != 1)}"
        shortest = sorted(dict.fromkeys(self.mends), key=len)[:_EXAMPLES]
        star = "* " * (self.kind == "tightening")
        return [heading, *(f"  {star}{' '.join(words)}" for words in shortest), *self.notes]

    def renumbered(self, before: Grammar, after: Grammar) -> Hypothesis:
        """With `nearest` for a revised grammar, as one rule may take the place of several."""
        if self.nearest is None:
            return self
        old = before.rules[self.nearest]
        alike = [rule for rule in after.rules if rule.skeleton == old.skeleton]
        alike.sort(key=lambda rule: (rule.text != old.text, abs(rule.position - old.position)))
        return replace(self, nearest=alike[0].position if alike else None)

    def replaced_in(self, grammar: Grammar) -> list[int]:
        """The positions of the rules whose place it takes. Any repair replaces what it subsumes."""
        if self.kind == "entry" and self.skeleton.partition(" -> ")[2][1:-1] not in grammar.words:
            return []
        if self.kind not in ("tightening", "meaning"):
            covered = [] if self.definition else positions_of(grammar, self.text, "subsumes")
            return [position for position in covered if can_replace(grammar, position)]
        positions = positions_of(grammar, "\n".join(self.replaces), "same")
        if len(positions) < len(self.replaces):
            raise GramendError(f"{self.skeleton}: another repair has changed that rule already")
        if not can_replace(grammar, *positions):
            raise GramendError(f"{self.skeleton}: that rule can only be changed by hand")
        return positions


def with_repairs(grammar: Grammar, repairs: Iterable[Hypothesis]) -> Grammar:
    """Each repair under its evidence: in the place of the rules that it revises, or at the end."""
    additions: list[str] = []
    for repair in repairs:
        if repair.kind == "tightening" or repair.edited:  # It may revise an earlier repair.
            grammar, additions = grammar.extended(additions), []
        if positions := repair.replaced_in(grammar):
            as_it_is = repair.kind == "tightening" or repair.edited
            text = repair.text if as_it_is else in_style_of(grammar, positions, repair.text)
            grammar = replaced(grammar, positions, text, repair.evidence())
            if repair.kind == "meaning":
                grammar = without_outdated_notes(grammar)
            continue
        written = "\n".join([grammar.text, *additions]) if repair.definition else ""
        comments = map(grammar.comment, repair.evidence())
        additions.append("\n".join([*comments, repair.text_after(written)]))
    return grammar.extended(additions)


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
    admitted: tuple[Sentence, ...] = ()
    """Sentences that must fail, and that the grammar parses."""
    still_admitted: tuple[Sentence, ...] = ()
    """Those of them that still parse with the accepted repairs."""
    meanings: tuple[tuple[Sentence, str], ...] = ()
    """The sentences that were given a meaning, each with that meaning."""
    is_marked: bool = False
    """Whether a sentence also counts as failing if it goes against its brackets."""

    @cached_property
    def misread(self) -> tuple[Misreading, ...]:
        """Those that parse with the accepted repairs, and lack their given meaning."""
        return tuple(misreadings(self.mended(), self.meanings)) if self.meanings else ()

    @property
    def meanings_lacking(self) -> int:
        """How many of the given meanings the mended grammar does not give."""
        unexplained = set(self.unexplained)
        return len(self.misread) + sum(words in unexplained for words, _ in self.meanings)

    @property
    def ranked(self) -> tuple[Hypothesis, ...]:
        """The accepted repairs, then the runners-up."""
        return self.accepted + self.alternatives

    @cached_property
    def todo(self) -> tuple[Gap, ...]:
        """The unexplained sentences by likely construction, largest group first."""
        if not self.unexplained:
            return ()
        guesses = tuple(one for one in self.doubtful + self.alternatives if not one.replaces)
        return todo_list(self.mended(), self.unexplained, guesses)

    def mended(self, subset: Iterable[Hypothesis] | None = None) -> Grammar:
        """The grammar's text with the repairs written in, and otherwise unchanged.

        The repairs are the accepted ones, or else those of `subset`, accepted or not.
        """
        return self._mended if subset is None else self._with(subset)

    @cached_property
    def _mended(self) -> Grammar:
        return self._with(self.accepted)

    def _with(self, repairs: Iterable[Hypothesis]) -> Grammar:
        return with_probabilities(self.grammar, with_repairs(self.grammar, repairs), self.sentences)

    def _repr_html_(self) -> str:
        from gramend.report.notebook import mending_html

        return mending_html(self)
