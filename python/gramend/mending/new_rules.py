"""The learner's loop: propose for a sample, judge by re-parsing, accept, and start again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gramend.corpus.sentences import Sentence
from gramend.mending.judging import Court, as_hypothesis, estimate
from gramend.mending.ledger import Ledger, spread
from gramend.mending.new_uses import learn_uses
from gramend.mending.new_words import learn_words
from gramend.mending.noise import LEAST_LIFT, is_significant, is_small
from gramend.mending.refining import best_on_whole_corpus, sharpened
from gramend.mending.session import Proposal

_SAMPLE = 32
_LARGE_SAMPLE = 160
_LEXICAL_ROUNDS = 3
_FINALISTS = 7
_SIMPLEST = 3
_FEW = 8
_SLIPS = 48
_GIBBERISH = 100
_REFUSALS = 2
_LONGEST = 30


def learn_rules(ledger: Ledger) -> None:
    """Accept repairs until what still fails looks like noise."""
    while pool := _pool(ledger):
        mended = _round(ledger, spread(pool, _SAMPLE))
        if len(pool) > _SAMPLE and mended * 8 < len(pool):
            _learn_small_gaps(ledger)
            return
        if not mended:
            return


def _learn_small_gaps(ledger: Ledger) -> None:
    """Many small gaps only show in a large sample. Most are in the lexicon, so that goes first."""
    for _ in range(_LEXICAL_ROUNDS):
        settled = len(ledger.accepted)
        learn_uses(ledger)
        learn_words(ledger, least_share=0.5)
        if len(ledger.accepted) == settled:
            break
    while pool := _pool(ledger):
        if _round(ledger, spread(pool, _LARGE_SAMPLE)) * 4 < len(pool):
            return


def _pool(ledger: Ledger) -> list[Sentence]:
    pool = ledger.within_reach()
    return [words for words in pool if len(words) <= _LONGEST] or pool[:_FINALISTS]


def _round(ledger: Ledger, sample: Sequence[Sentence]) -> int:
    """Accept what can be learned from one analysis of a sample, and count what that mends."""
    before = len(ledger.failing)
    ledger.progress("learning rules", len(ledger.passing), len(ledger.passing) + before)
    _accept_repairs(ledger, sample)
    return before - len(ledger.failing)


def _accept_repairs(ledger: Ledger, sample: Sequence[Sentence]) -> None:
    court = Court(ledger, len(sample))
    proposals, baselines = _proposals(court, sample)
    refusals = 0
    while refusals < _REFUSALS + len(sample) // 40:
        finalists = _finalists(proposals, baselines)
        if not finalists:
            return
        seen_all = len(sample) == len(ledger.failing)
        if seen_all and len(finalists[0].gains) == 1 and not is_small(ledger):
            # Not worth a trial, since one sentence in many cannot be told from noise.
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
        best = best_on_whole_corpus(judged, court, contested)
        ledger.note_alternatives(judgement.hypothesis() for judgement in judged[:4])
        if is_significant(best, court):
            best = sharpened(best, court)
            ledger.accept([best.hypothesis()], (word for words in best.mends for word in words))
            ledger.reparse(best.mends)
        else:
            refusals += 1
            if len(sample) > _SAMPLE:
                continue
        done = set(best.mends)
        baselines = {words: cost for words, cost in baselines.items() if words not in done}
        # What was fitted largely to sentences that are dealt with needs fitting again.
        proposals = [
            proposal
            for proposal in proposals
            if 3 * sum(words in baselines for words in proposal.gains) >= 2 * len(proposal.gains)
        ]


def _proposals(
    court: Court, sample: Sequence[Sentence]
) -> tuple[list[Proposal], dict[Sentence, float]]:
    """Among noise or several gaps, what covers most is what accepts anything, so that is tolled."""
    if len(sample) > _SAMPLE:
        slips, worth = court.scrambled[:_GIBBERISH], float(LEAST_LIFT * len(sample))
    else:
        proposals, baselines = court.view.propose_rules(sample, [], 0)
        if len(sample) < _FEW or not proposals or _is_one_gap(proposals[0], court, sample):
            return proposals, baselines
        court.is_mixed = True
        slips, worth = court.probes[:_SLIPS], 3 * court.noise_lines
    return court.view.propose_rules(sample, slips, worth / max(1, len(slips)))


def _is_one_gap(leader: Proposal, court: Court, sample: Sequence[Sentence]) -> bool:
    if len(court.ledger.failing) > 4 * _SAMPLE or is_small(court.ledger):
        return True
    return (
        not court.swamps(leader)
        and 10 * len(court.mended(sample, leader.text)) >= 9 * len(sample)
        and 20 * len(court.admitted(court.probes, leader.text)) <= len(court.probes)
    )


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
    leading = rivals[:_FINALISTS]
    others = [other for other in ranked if other not in leading and estimate(other, baselines) > 0]
    return leading + sorted(others, key=_price)[:_SIMPLEST] if stake else []


def _price(proposal: Proposal) -> float:
    return proposal.price


def _contested(
    finalists: Sequence[Proposal], baselines: Mapping[Sentence, float]
) -> Mapping[Sentence, float]:
    if len(baselines) <= _SAMPLE:
        return baselines
    return {s: cost for s, cost in baselines.items() if any(s in p.gains for p in finalists)}
