"""The learner's loop: propose for a sample, judge by re-parsing, accept, and start again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gramend.corpus.sentences import Sentence
from gramend.mending.judging import COVERAGE, Court, Judgement, as_hypothesis, estimate
from gramend.mending.ledger import Ledger
from gramend.mending.noise import is_significant, is_small
from gramend.mending.session import Proposal

_SAMPLE = 32
_LARGEST_SAMPLE = 512
_FINALISTS = 7
_SIMPLEST = 3
_BEYOND = 16
_REFITS = 2
_REFUSALS = 3
_LONGEST = 30


def learn_rules(ledger: Ledger) -> None:
    """Accept repairs until what still fails looks like noise."""
    size = _SAMPLE
    while pool := _pool(ledger):
        before = len(ledger.failing)
        ledger.progress("learning rules", len(ledger.passing), len(ledger.passing) + before)
        sample = _spread(pool, size)
        _round(ledger, sample)
        mended = before - len(ledger.failing)
        exhausted = len(sample) == len(pool) or size == _LARGEST_SAMPLE
        if exhausted and mended * 20 < len(sample) or exhausted and not mended:
            return
        # Many small gaps only show in a larger sample.
        if mended * 4 < len(pool):
            size = min(4 * size, _LARGEST_SAMPLE)


def _pool(ledger: Ledger) -> list[Sentence]:
    pool = [words for words in ledger.failing if len(ledger.unknown_words(words)) <= 2]
    return [words for words in pool if len(words) <= _LONGEST] or pool[:_FINALISTS]


def _spread(sentences: Sequence[Sentence], size: int) -> list[Sentence]:
    """An even sample that favours the short: they are cheaper, and have fewer gaps at once."""
    if len(sentences) <= size:
        return list(sentences)
    reach = max(size, len(sentences) * 3 // 4)
    return [sentences[number * reach // size] for number in range(size)]


def _round(ledger: Ledger, sample: Sequence[Sentence]) -> None:
    court = Court(ledger, len(sample))
    proposals, baselines = court.view.propose_rules(sample)
    refusals = 0
    while refusals < _REFUSALS + len(sample) // 16:
        finalists = _finalists(proposals, baselines)
        if not finalists:
            return
        if (
            len(finalists[0].gains) == 1
            and len(sample) == len(ledger.failing)
            and not is_small(ledger)
        ):
            ledger.note_alternatives(
                as_hypothesis(other, tuple(other.gains), estimate(other, baselines))
                for other in finalists[:2]
            )
            return
        contested = _contested(finalists, baselines)
        judged = court.judge(finalists, contested)
        proposals = [proposal for proposal in proposals if proposal not in finalists]
        if not judged:
            refusals += 1
            continue
        best = _with_whole_corpus(judged[0], ledger, court, contested)
        ledger.note_alternatives(judgement.hypothesis() for judgement in judged[:4])
        if is_significant(best, ledger):
            ledger.accept([best.hypothesis()], (word for words in best.mends for word in words))
            ledger.reparse(best.mends)
        else:
            refusals += 1
        done = set(best.mends)
        baselines = {words: cost for words, cost in baselines.items() if words not in done}
        # What was fitted largely to sentences that are dealt with needs fitting again.
        proposals = [
            proposal
            for proposal in proposals
            if 3 * sum(words in baselines for words in proposal.gains) >= 2 * len(proposal.gains)
        ]


def _finalists(
    proposals: Sequence[Proposal], baselines: Mapping[Sentence, float]
) -> list[Proposal]:
    """The likeliest proposal, and the best of those that compete for its sentences."""
    distinct = {proposal.text: proposal for proposal in reversed(proposals)}.values()
    ranked = sorted(distinct, key=lambda proposal: -estimate(proposal, baselines))
    if not ranked:
        return []
    stake = {words for words in ranked[0].gains if words in baselines}
    rivals = [other for other in ranked if 2 * len(stake & other.gains.keys()) >= len(stake)]
    # Single uses undersell a recursive rule, so the simplest get a trial too.
    simplest = sorted(rivals[_FINALISTS:], key=lambda other: other.price)[:_SIMPLEST]
    return rivals[:_FINALISTS] + simplest if stake else []


def _contested(
    finalists: Sequence[Proposal], baselines: Mapping[Sentence, float]
) -> Mapping[Sentence, float]:
    if len(baselines) <= _SAMPLE:
        return baselines
    return {s: cost for s, cost in baselines.items() if any(s in p.gains for p in finalists)}


def _with_whole_corpus(
    best: Judgement, ledger: Ledger, court: Court, baselines: Mapping[Sentence, float]
) -> Judgement:
    """The winner tried on every failing sentence, and fitted again to those that it misses."""
    candidates = [words for words in ledger.failing if len(ledger.unknown_words(words)) <= 2]
    missed = court.failing(candidates, best.proposal.text)
    for _ in range(_REFITS):
        if not missed or len(best.mends) < 4 or not best.proposal.featured:
            break
        extended = ledger.view([best.proposal.text])
        refitted = court.view.refit(best.proposal, extended, _spread(missed, _BEYOND))
        others = [other for other in refitted if other.text != best.proposal.text]
        trials = [
            (court.failing(candidates, judgement.proposal.text), judgement)
            for judgement in court.judge(others, baselines)
        ]
        gainful = [
            (left, judgement)
            for left, judgement in trials
            if len(left) < len(missed) - 1
            and judgement.score + COVERAGE * (len(missed) - len(left)) > best.score
        ]
        if not gainful:
            break
        missed, best = max(gainful, key=lambda trial: trial[1].score - COVERAGE * len(trial[0]))
    left = set(missed)
    return replace(best, mends=tuple(words for words in candidates if words not in left))
