"""Weighing proposals by re-parsing: what they mend, and what else they let in."""

from __future__ import annotations

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gramend.corpus.sentences import Sentence
from gramend.mending.ledger import Ledger, spread
from gramend.mending.ranking import parsed, unparsed
from gramend.mending.results import Hypothesis
from gramend.mending.session import Causes, Proposal, Verdict, View

# The terms of the score, in nats. docs/method.md explains each.
COVERAGE = 5.0
_COMPLETENESS = 42.0
_LIKELIHOOD = 0.8
_FAMILIAR = 4.0
_BREADTH = 30.0
_LUCK = 50.0
_LEAK = 200.0

# The share of its sentences' near misses that a sound rule admits, since many are grammatical.
_USUAL_BREADTH = 0.35
_LEAST_BREADTH = 0.05

MOST_NOISE = 0.05
"""The share of a corpus that may be ungrammatical."""

_TRIED = 40
"""A smaller sample is made up to this many sentences for a trial: parsing is cheap."""

_PROBES = 200
_GIBBERISH = 300


@dataclass(frozen=True)
class Effort:
    """How many near misses a trial takes: of a repair's own sentences, and of those that parse."""

    own: int
    passing: int
    forgiven: int
    """So few near misses cannot tell this many leaks from none."""


GLANCE = Effort(48, 25, 1)
THOROUGH = Effort(240, _PROBES, 0)


@dataclass(frozen=True)
class Judgement:
    """A proposal after its trial."""

    proposal: Proposal
    mends: tuple[Sentence, ...]
    score: float
    leaks: tuple[Sentence, ...]
    """The near misses of sentences that parse which it lets in."""
    leakage: float
    """What those took off the score."""

    def hypothesis(self) -> Hypothesis:
        """The same repair, as users see it."""
        return as_hypothesis(self.proposal, self.mends, self.score)


def as_hypothesis(repair: Proposal, mends: tuple[Sentence, ...], score: float) -> Hypothesis:
    """A proposal with its evidence."""
    return Hypothesis(
        repair.text, repair.skeleton, repair.kind, mends, round(score, 1), repair.nearest
    )


def estimate(proposal: Proposal, sentences: Container[Sentence]) -> float:
    """A proposal's promise on these sentences, without parsing."""
    gains = (gain for words, gain in proposal.gains.items() if words in sentences)
    return sum(gains) - proposal.price


def completeness(mended: int, failing: int) -> float:
    """The worth of leaving few sentences over: the fewer, the less they look like noise."""
    return _COMPLETENESS * math.log((1 + failing) / (1 + max(0, failing - mended)))


class Court:
    """Tries proposals made in one view, on top of whatever has been accepted since."""

    def __init__(
        self, ledger: Ledger, sample: Sequence[Sentence] = (), causes: Causes = "one"
    ) -> None:
        self.ledger = ledger
        self.sample = sample
        self.causes = causes
        self.view: View = ledger.view()
        self._settled = len(ledger.accepted)
        self._verdicts: dict[tuple[str, ...], dict[Sentence, Verdict]] = {}
        self._swamps: dict[str, bool] = {}

    @property
    def tried(self) -> int:
        """How many of the failing sentences a score is taken over."""
        return min(len(self.ledger.failing), max(len(self.sample), _TRIED))

    def judge(
        self, proposals: Sequence[Proposal], baselines: Mapping[Sentence, float], effort: Effort
    ) -> list[Judgement]:
        """The proposals that survive a re-parse of the sentences in `baselines`, best first."""
        rest = [words for words in self.ledger.within_reach() if words not in baselines]
        others = spread(rest, max(0, _TRIED - len(self.sample)))
        tried = (self._tried(proposal, baselines, others, effort) for proposal in proposals)
        return sorted(filter(None, tried), key=lambda judgement: -judgement.score)

    def failing(self, sentences: Sequence[Sentence], *texts: str) -> list[Sentence]:
        """The sentences that certainly fail, even with these repairs."""
        return unparsed(sentences, self._parse(sentences, texts))

    def mended(self, sentences: Sequence[Sentence], *texts: str) -> list[Sentence]:
        """The sentences that certainly parse with these repairs."""
        return parsed(sentences, self._parse(sentences, texts))

    def admitted(self, sentences: Sequence[Sentence], *texts: str) -> list[Sentence]:
        """The sentences that may parse with these repairs."""
        kept_out = set(self.failing(sentences, *texts))
        return [words for words in sentences if words not in kept_out]

    def slips(self, sentences: Sequence[Sentence], count: int, text: str) -> list[Sentence]:
        """Of `count` near misses of these sentences, those that only a repair lets in."""
        return self.failing(self.admitted(self.ledger.near_misses.subtle(sentences, count), text))

    def swamps(self, proposal: Proposal) -> bool:
        """Whether a proposal multiplies the charts of ordinary sentences."""
        if proposal.text not in self._swamps:
            typical = self._short_passing[len(self._short_passing) // 2 :][:2]
            self._swamps[proposal.text] = self.view.swells(typical, self._pending, proposal.text)
        return self._swamps[proposal.text]

    @cached_property
    def scrambled(self) -> list[Sentence]:
        """Shuffled sentences that fail."""
        return self.failing(self.ledger.near_misses.scrambled(self._short_passing, _GIBBERISH))

    @cached_property
    def probes(self) -> list[Sentence]:
        """Near misses of sentences that parse, which fail."""
        made = self.ledger.near_misses.gross(self._short_passing, _PROBES * 3 // 2)
        failing = self.failing(made)
        return failing[:: max(1, round(len(failing) / _PROBES))][:_PROBES]

    @property
    def _pending(self) -> list[str]:
        return self.ledger.repairs[self._settled :]

    @cached_property
    def _short_passing(self) -> list[Sentence]:
        passing = sorted(self.ledger.grammatical, key=len)
        # Short sentences are cheap, but a grammar with many gaps tends to have long, flat rules.
        share = 0.75 if self.causes == "many" else 0.6
        shorter = passing[: int(len(passing) * share) + 1]
        return shorter[:: max(1, len(shorter) // _GIBBERISH)]

    def _parse(self, sentences: Sequence[Sentence], texts: Sequence[str]) -> list[Verdict]:
        trying = (*self._pending, *texts)
        known = self._verdicts.setdefault(trying, {})
        if new := [words for words in sentences if words not in known]:
            known.update(zip(new, self.view.verdicts(new, trying), strict=True))
        return [known[words] for words in sentences]

    def _tried(
        self,
        proposal: Proposal,
        baselines: Mapping[Sentence, float],
        others: Sequence[Sentence],
        effort: Effort,
    ) -> Judgement | None:
        safe = None if self.swamps(proposal) else self._made_safe(proposal)
        if safe is None:
            return None
        verdicts, explained, saving = self.view.trial(baselines, [*self._pending, safe.text])
        if not explained or None in verdicts:
            return None
        mends = parsed(list(baselines), verdicts)
        share = len(self.slips(mends, effort.own, safe.text)) / effort.own
        breadth = math.log((share + _LEAST_BREADTH) / _USUAL_BREADTH)
        further = self.mended(others, safe.text)
        count = explained + len(further)
        probes = self.probes[:: _PROBES // effort.passing]
        leaks = self.admitted(probes, safe.text)
        # What it would mend of any sentences at all is no evidence for it.
        luck = max(0, len(leaks) - effort.forgiven) / effort.passing
        leakage = luck * (_LEAK + _LUCK * count)
        # Any two sentences share accidents, and a corpus repeats itself.
        evidence = max(0, count - 2) / math.sqrt(max(1, count - 1))
        score = (
            COVERAGE * count
            + completeness(len(mends) + len(further), self.tried)
            + _LIKELIHOOD * saving / math.sqrt(explained)
            - _BREADTH * breadth * evidence
            + _FAMILIAR * safe.familiar
            - leakage
            - safe.price
        )
        return Judgement(safe, (*mends, *further), score, tuple(leaks), leakage)

    def _made_safe(self, proposal: Proposal) -> Proposal | None:
        forbidden = self.ledger.forbidden
        if admitted := self.admitted(forbidden, proposal.text):
            tighter = self.view.narrowed(proposal, list(proposal.gains), admitted)
            return next((one for one in tighter if not self.admitted(forbidden, one.text)), None)
        return proposal
