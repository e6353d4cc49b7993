"""A repair fitted to a sample meets the whole corpus: it is widened, then sharpened."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import sqrt

from gramend.corpus.sentences import Sentence
from gramend.mending.judging import COVERAGE, THOROUGH, Court, Judgement, completeness
from gramend.mending.ledger import spread

_BEYOND = 16
_REFITS = 2
_RIVAL_WITHIN = 30.0
_SHARPENINGS = 4
_PROBES = 400
_WANTED = 100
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
        if rival.score > best.score + COVERAGE / 2:
            return rival
    return best


def _misses(judgement: Judgement, candidates: Sequence[Sentence]) -> list[Sentence]:
    mended = set(judgement.mends)
    return [words for words in candidates if words not in mended]


def _widened(
    best: Judgement,
    court: Court,
    baselines: Mapping[Sentence, float],
    candidates: Sequence[Sentence],
) -> Judgement:
    """Fitted again to the sentences that it misses, for as long as that pays."""

    def on_all(judgement: Judgement) -> Judgement:
        mends = tuple(court.mended(candidates, judgement.proposal.text))
        worth = COVERAGE / sqrt(max(1, len(candidates) / court.tried))
        score = judgement.score + worth * (len(mends) - len(judgement.mends))
        score += completeness(len(mends), len(candidates))
        score -= completeness(len(judgement.mends), court.tried)
        return replace(judgement, mends=mends, score=score)

    best = on_all(best)
    for _ in range(_REFITS):
        mended = set(best.mends)
        missed = _misses(best, candidates)
        if not missed or len(mended) < 4 or not best.proposal.featured:
            break
        extended = court.ledger.view([best.proposal.text])
        refitted = court.view.refit(best.proposal, extended, spread(missed, _BEYOND))
        new = {
            other.text: replace(
                other, gains={s: other.gains[s] for s in other.gains if s in baselines}
            )
            for other in refitted
            if not mended.issuperset(other.gains)
        }
        wider = map(on_all, court.judge(list(new.values()), baselines, THOROUGH))
        winner = max((best, *wider), key=lambda judgement: judgement.score)
        if winner is best:
            break
        best = winner
    return best


def sharpened(best: Judgement, court: Court) -> Judgement:
    """With the constraints that all its sentences obey, and many of their near misses do not."""
    if not best.proposal.featured:
        return best
    widest, wanted = best.proposal, spread(best.mends, _WANTED)
    slips = court.slips(spread(best.mends, _PROBES), _PROBES, widest.text)
    unwanted = [*slips, *best.leaks[:_LEAKS]]
    # A few sentences may all be variants of one, which a great many cannot be.
    weight = len(best.mends) * min(2, 0.5 + len(best.mends) / 100)
    for _ in range(_SHARPENINGS):
        options = court.view.narrowed(best.proposal, wanted, unwanted, weight, widest)
        sharper = next((one for one in options if not court.failing(best.mends, one.text)), None)
        if sharper is None:
            break
        best = replace(best, proposal=sharper)
    return best
