"""Weighing proposals by re-parsing: what they mend, and what else they let in."""

from __future__ import annotations

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gramend.corpus.sentences import Sentence
from gramend.mending.ledger import Ledger
from gramend.mending.ranking import parsed, unparsed
from gramend.mending.results import Hypothesis
from gramend.mending.session import Proposal, View

# The terms of the score, in nats. docs/method.md explains each.
COVERAGE = 5.0
_LIKELIHOOD = 0.4
_LEAK = 4.0
_FAMILIAR = 1.5

MOST_NOISE = 0.05
"""The share of a corpus that may be ungrammatical."""

_PROBES = 300
_OWN_PROBES = 160
_PROBED = 4
_SOME = 5
_MANY = 16
_LEAST_YIELD = 2.0
_WITHIN_REACH = 15.0


@dataclass(frozen=True)
class Judgement:
    """A proposal after its trial."""

    proposal: Proposal
    mends: tuple[Sentence, ...]
    score: float
    leaks: tuple[Sentence, ...] = ()
    """The near misses of sentences that parse which it lets in."""

    def hypothesis(self) -> Hypothesis:
        """The same repair, as users see it."""
        return as_hypothesis(self.proposal, self.mends, self.score)


def as_hypothesis(repair: Proposal, mends: tuple[Sentence, ...], score: float) -> Hypothesis:
    """A proposal with its evidence."""
    return Hypothesis(
        repair.text, repair.skeleton, repair.kind, mends, round(score, 1), repair.nearest
    )


def estimate(proposal: Proposal, sentences: Container[Sentence]) -> float:
    """A proposal's score on these sentences, without parsing."""
    gains = (gain for words, gain in proposal.gains.items() if words in sentences)
    return sum(gains) - proposal.price


class Court:
    """Tries proposals made in one view, on top of whatever has been accepted since."""

    def __init__(self, ledger: Ledger, sampled: int) -> None:
        self.ledger = ledger
        self.sentences_per_sample = len(ledger.failing) / max(1, sampled)
        self.noise_lines = min(sampled, MOST_NOISE * ledger.size)
        self.is_mixed = False
        """Whether the sample seems to hold noise or several gaps."""
        self.view: View = ledger.view()
        self._settled = len(ledger.accepted)

    def judge(
        self, proposals: Sequence[Proposal], baselines: Mapping[Sentence, float]
    ) -> list[Judgement]:
        """The proposals that survive a re-parse of the sentences in `baselines`, best first."""
        judged = [found for proposal in proposals if (found := self._tried(proposal, baselines))]
        judged.sort(key=_score, reverse=True)
        close = [one for one in judged[:_PROBED] if one.score > judged[0].score - _WITHIN_REACH]
        # A clean rule for one of several gaps scores less than a leaky one for all of them.
        others = [one for one in judged if one not in close and len(one.mends) >= _SOME]
        close += sorted(others, key=_yield, reverse=True)[: 2 * self.is_mixed]
        return sorted(self._probed(close), key=_standing, reverse=True) if close else []

    def failing(self, sentences: Sequence[Sentence], *texts: str) -> list[Sentence]:
        """The sentences that certainly fail, even with these repairs."""
        return unparsed(sentences, self.view.verdicts(sentences, [*self._pending, *texts]))

    def mended(self, sentences: Sequence[Sentence], *texts: str) -> list[Sentence]:
        """The sentences that certainly parse with these repairs."""
        return parsed(sentences, self.view.verdicts(sentences, [*self._pending, *texts]))

    def admitted(self, sentences: Sequence[Sentence], *texts: str) -> list[Sentence]:
        """The sentences that may parse with these repairs."""
        kept_out = set(self.failing(sentences, *texts)) if sentences else ()
        return [words for words in sentences if words not in kept_out]

    def swamps(self, proposal: Proposal) -> bool:
        """Whether a proposal multiplies the charts of ordinary sentences."""
        typical = self._short_passing[len(self._short_passing) // 2 :][:2]
        return self.view.swells(typical, self._pending, proposal.text)

    @property
    def _pending(self) -> list[str]:
        return self.ledger.repairs[self._settled :]

    @cached_property
    def _short_passing(self) -> list[Sentence]:
        passing = sorted(self.ledger.grammatical, key=len)
        shorter = passing[: len(passing) * 3 // 4 + 1]
        return shorter[:: max(1, len(shorter) // _PROBES)]

    @cached_property
    def scrambled(self) -> list[Sentence]:
        """Shuffled sentences that fail."""
        return self.failing(self.ledger.near_misses.scrambled(self._short_passing, _PROBES))

    @cached_property
    def probes(self) -> list[Sentence]:
        """Near misses of sentences that parse, which fail."""
        return self.failing(self.ledger.near_misses.of(self._short_passing, _PROBES))

    def _tried(self, proposal: Proposal, baselines: Mapping[Sentence, float]) -> Judgement | None:
        if self.swamps(proposal):
            return None
        safe = self._made_safe(proposal)
        if safe is None:
            return None
        verdicts, explained, saving = self.view.trial(baselines, [*self._pending, safe.text])
        if not explained or None in verdicts:
            return None
        score = COVERAGE * explained + _LIKELIHOOD * saving / math.sqrt(explained) - safe.price
        score += _FAMILIAR * safe.familiar
        return Judgement(safe, tuple(parsed(list(baselines), verdicts)), score)

    def _made_safe(self, proposal: Proposal) -> Proposal | None:
        forbidden = self.ledger.forbidden
        if admitted := self.admitted(forbidden, proposal.text):
            tighter = self.view.narrowed(proposal, admitted)
            return next((one for one in tighter if not self.admitted(forbidden, one.text)), None)
        return proposal

    def _probed(self, judged: Sequence[Judgement]) -> list[Judgement]:
        """Charge each for the near misses it admits, per sentence that it is there to mend."""
        mended = max(judged, key=_score).mends
        own = self.ledger.near_misses.of(mended, _OWN_PROBES, subtle=True)
        suspects = [*self.probes, *self.failing(own)]
        near_own = set(own)
        stake = len(mended) * self.sentences_per_sample
        rescored = []
        for judgement in judged:
            admitted = self.admitted(suspects, judgement.proposal.text)
            leaks = tuple(words for words in admitted if words not in near_own)
            spread = (len(admitted) - len(leaks)) / _OWN_PROBES / 2
            spread += len(leaks) / _PROBES * len(self.ledger.grammatical) / stake
            penalty = _LEAK * math.sqrt(len(mended)) * math.log1p(spread / 0.04)
            # It would mend as large a share of any noise, which earns it nothing.
            penalty += 2 * COVERAGE * self.noise_lines * len(leaks) / max(1, len(self.probes))
            rescored.append(replace(judgement, score=judgement.score - penalty, leaks=leaks))
        return rescored


def _yield(judgement: Judgement) -> float:
    return judgement.score / len(judgement.mends)


def _standing(judgement: Judgement) -> tuple[bool, float]:
    """A repair that mends many sentences and little of its score survives is a last resort."""
    blunt = len(judgement.mends) >= _MANY and _yield(judgement) < _LEAST_YIELD
    return not blunt and judgement.score > 0, judgement.score


def _score(judgement: Judgement) -> float:
    return judgement.score
