"""A grammar against a suite of sentences that should and should not parse."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gramend import voice
from gramend.corpus.sentences import Entry
from gramend.grammar import Grammar
from gramend.meanings.checking import given_meanings, misreadings, refuse_unreadable
from gramend.parsing import Result, parse
from gramend.progress import Progress


@dataclass(frozen=True)
class Outcome:
    """What became of one sentence of a suite."""

    entry: Entry
    result: Result
    before: Result | None
    """Its result under the older grammar, if one was given."""
    other_meanings: tuple[str, ...] = field(default=(), kw_only=True)
    """If it parses and lacks the meaning that the suite gives it, the first few that it has."""

    @property
    def as_expected(self) -> bool:
        """A sentence that a limit stopped never is."""
        if self.other_meanings:
            return False
        if not self.entry.grammatical:
            return self.result.parses == 0
        if self.entry.parses is None:
            return self.result.accepted
        return self.result.parses == self.entry.parses

    @property
    def changed(self) -> bool:
        """Whether the older grammar gives another count."""
        return self.before is not None and self.before.parses != self.result.parses


@dataclass(frozen=True)
class SuiteResult:
    """The outcomes, in the suite's order."""

    outcomes: tuple[Outcome, ...]

    @property
    def coverage(self) -> tuple[int, int]:
        """How many good sentences parse, and how many there are."""
        return self._accepted(grammatical=True)

    @property
    def overgeneration(self) -> tuple[int, int]:
        """How many bad sentences parse, and how many there are."""
        return self._accepted(grammatical=False)

    @property
    def meanings(self) -> tuple[int, int]:
        """How many sentences have the meaning that the suite gives them, and how many it gives."""
        given = [outcome for outcome in self.outcomes if outcome.entry.meaning]
        return sum(one.result.accepted and not one.other_meanings for one in given), len(given)

    @property
    def failures(self) -> tuple[Outcome, ...]:
        """The outcomes that the suite does not expect."""
        return tuple(outcome for outcome in self.outcomes if not outcome.as_expected)

    @property
    def changes(self) -> tuple[Outcome, ...]:
        """The outcomes whose count differs under the older grammar."""
        return tuple(outcome for outcome in self.outcomes if outcome.changed)

    def _accepted(self, *, grammatical: bool) -> tuple[int, int]:
        verdicts = [
            outcome.result.accepted
            for outcome in self.outcomes
            if outcome.entry.grammatical == grammatical
        ]
        return sum(verdicts), len(verdicts)


@voice.see("parsing")
def run_suite(
    grammar: Grammar,
    suite: Iterable[Entry],
    *,
    against: Grammar | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> SuiteResult:
    """Parse the entries of `read_corpus`, and again with an older grammar if one is given."""
    entries = list(suite)
    refuse_unreadable(grammar, entries)
    sentences = [entry.words for entry in entries]
    results = parse(grammar, sentences, jobs=jobs, progress=progress)
    before: Sequence[Result | None] = [None] * len(entries)
    if against is not None:
        before = parse(against, sentences, jobs=jobs, progress=progress)
    misread = {
        (one.words, one.wanted): one.readings
        for one in misreadings(grammar, given_meanings(entries))
    }
    return SuiteResult(
        tuple(
            Outcome(
                entry,
                result,
                old,
                other_meanings=misread.get((entry.words, entry.meaning or ""), ()),
            )
            for entry, result, old in zip(entries, results, before, strict=True)
        )
    )
