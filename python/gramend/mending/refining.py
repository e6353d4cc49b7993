"""A repair fitted to a sample meets the whole corpus: it is widened, then sharpened."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import sqrt

from gramend.corpus.sentences import Sentence
from gramend.mending.judging import COVERAGE, Court, Judgement
from gramend.mending.ledger import spread

_BEYOND = 16
_REFITS = 2
_RIVAL_WITHIN = 10.0
_SHARPENINGS = 4
_PROBES = 400
_ADMITTED = 48
_LEAKS = 16


def best_on_whole_corpus(
    judged: Sequence[Judgement], court: Court, baselines: Mapping[Sentence, float]
) -> Judgement:
    """The winner, with all that it mends. If it misses sentences, the runner-up is tried too."""
    candidates = court.ledger.within_reach()
    best = _widened(judged[0], court, baselines, candidates)
    rivals = [
        other
        for other in judged
        if other.proposal.skeleton != best.proposal.skeleton
        and other.score > judged[0].score - _RIVAL_WITHIN
    ]
    # Where gaps are many, a repair is not expected to mend what it misses.
    dominant = len(candidates) < 2 * len(best.mends) and len(candidates) > len(baselines)
    if rivals and dominant and (best.proposal != judged[0].proposal or _misses(best, candidates)):
        rival = _widened(rivals[0], court, baselines, candidates)
        # One more sentence may be a slip.
        if _merit(rival, court) > _merit(best, court) + COVERAGE / 2:
            return rival
    return best


def _misses(judgement: Judgement, candidates: Sequence[Sentence]) -> list[Sentence]:
    mended = set(judgement.mends)
    return [words for words in candidates if words not in mended]


def _merit(judgement: Judgement, court: Court) -> float:
    return judgement.score + COVERAGE * len(judgement.mends) / sqrt(court.sentences_per_sample)


def _widened(
    best: Judgement,
    court: Court,
    baselines: Mapping[Sentence, float],
    candidates: Sequence[Sentence],
) -> Judgement:
    """Fitted again to the sentences that it misses, for as long as that pays."""

    def on_all(judgement: Judgement) -> Judgement:
        return replace(judgement, mends=tuple(court.mended(candidates, judgement.proposal.text)))

    best = on_all(best)
    for _ in range(_REFITS):
        mended = set(best.mends)
        missed = _misses(best, candidates)
        if not missed or len(mended) < 4 or not best.proposal.featured:
            break
        extended = court.ledger.view([best.proposal.text])
        refitted = court.view.refit(best.proposal, extended, spread(missed, _BEYOND))
        new = {other.text: other for other in refitted if not mended.issuperset(other.gains)}
        wider = map(on_all, court.judge(list(new.values()), baselines))
        winner = max((best, *wider), key=lambda judgement: _merit(judgement, court))
        if winner is best:
            break
        best = winner
    return best


def sharpened(best: Judgement, court: Court) -> Judgement:
    """With the constraints that all its sentences obey, and many of their near misses do not."""
    if not best.proposal.featured:
        return best
    probes = court.ledger.near_misses.of(spread(best.mends, _PROBES), _PROBES, subtle=True)
    known = set(court.ledger.corpus)
    probes = [words for words in probes if words not in known]
    admitted = court.failing(court.mended(probes, best.proposal.text))[:_ADMITTED]
    admitted += best.leaks[:_LEAKS]
    weight = len(best.mends) / 2
    for _ in range(_SHARPENINGS):
        options = court.view.narrowed(best.proposal, admitted, weight)
        sharper = next((one for one in options if not court.failing(best.mends, one.text)), None)
        if sharper is None:
            break
        best = replace(best, proposal=sharper)
    return best
