"""Weighing proposals by re-parsing: what they mend, and what else they let in."""

from __future__ import annotations

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from gramend.corpus.sentences import Sentence
from gramend.mending.near_misses import near_misses
from gramend.mending.ranking import parsed, unparsed
from gramend.mending.results import Hypothesis
from gramend.mending.session import Proposal, View

_COVERAGE = 4.0
"""What explaining one sentence is worth, in nats."""
_FIT = 0.5
_NEAR_MISSES = 150
_LEAK = 1.0


@dataclass(frozen=True)
class Judgement:
    """A proposal after its trial."""

    proposal: Proposal
    mends: tuple[Sentence, ...]
    score: float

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


@dataclass(frozen=True)
class Court:
    """Where proposals are tried: a view, and the repairs accepted since it was made."""

    view: View
    pending: Sequence[str]
    vocabulary: Sequence[str]
    forbidden: Sequence[Sentence]

    def judge(
        self, proposals: Sequence[Proposal], baselines: Mapping[Sentence, float]
    ) -> list[Judgement]:
        """The proposals that survive a re-parse of the sentences in `baselines`, best first."""
        judged = [found for proposal in proposals if (found := self._tried(proposal, baselines))]
        if len(judged) > 1:
            leader = max(judged, key=_score)
            probes = self.failing(near_misses(leader.mends, self.vocabulary, _NEAR_MISSES))
            judged = [self._probed(judgement, probes) for judgement in judged]
        return sorted(judged, key=_score, reverse=True)

    def failing(self, sentences: Sequence[Sentence], *texts: str) -> list[Sentence]:
        """The sentences that certainly fail, even with these repairs."""
        return unparsed(sentences, self.view.verdicts(sentences, [*self.pending, *texts]))

    def _tried(self, proposal: Proposal, baselines: Mapping[Sentence, float]) -> Judgement | None:
        safe = self._made_safe(proposal)
        if safe is None:
            return None
        verdicts, explained, saving = self.view.trial(baselines, [*self.pending, safe.text])
        if not explained or None in verdicts:
            return None
        score = _COVERAGE * explained + _FIT * saving / math.sqrt(explained) - safe.price
        return Judgement(safe, tuple(parsed(list(baselines), verdicts)), score)

    def _made_safe(self, proposal: Proposal) -> Proposal | None:
        if admitted := self._admitted(proposal):
            tighter = self.view.tighten(proposal, admitted)
            return tighter if tighter and not self._admitted(tighter) else None
        return proposal

    def _admitted(self, proposal: Proposal) -> list[Sentence]:
        kept_out = set(self.failing(self.forbidden, proposal.text))
        return [words for words in self.forbidden if words not in kept_out]

    def _probed(self, judgement: Judgement, probes: Sequence[Sentence]) -> Judgement:
        admitted = len(probes) - len(self.failing(probes, judgement.proposal.text))
        penalty = _LEAK * len(judgement.mends) * math.log1p(admitted / 3)
        return Judgement(judgement.proposal, judgement.mends, judgement.score - penalty)


def _score(judgement: Judgement) -> float:
    return judgement.score
