"""The learner's loop: propose for a sample, judge by re-parsing, accept, and start again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gramend.corpus.sentences import Sentence
from gramend.mending.contest import competing, contest, entrants
from gramend.mending.judging import Court, as_hypothesis, estimate
from gramend.mending.ledger import Ledger, spread
from gramend.mending.new_uses import learn_uses
from gramend.mending.new_words import learn_words
from gramend.mending.noise import is_significant, is_small
from gramend.mending.refining import best_on_whole_corpus, sharpened
from gramend.mending.session import Proposal

_FIRST_SAMPLE = 20
_SAMPLE = 32
_LARGE_SAMPLE = 160
_LEXICAL_ROUNDS = 3
_FEW = 8
_RUNNERS_UP = 4
_REFUSALS = 2
_LONGEST = 30


def learn_rules(ledger: Ledger) -> None:
    """Accept repairs until what still fails looks like noise."""
    while pool := _pool(ledger):
        mended = _mend_one_gap(ledger, pool)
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
        if _mend_many_gaps(ledger, spread(pool, _LARGE_SAMPLE)) * 4 < len(pool):
            return


def _pool(ledger: Ledger) -> list[Sentence]:
    pool = ledger.within_reach()
    ledger.progress("learning rules", len(ledger.passing), len(ledger.passing) + len(pool))
    return [words for words in pool if len(words) <= _LONGEST] or pool[:_FEW]


def _mend_one_gap(ledger: Ledger, pool: Sequence[Sentence]) -> int:
    """Accept the best repair for a sample of these sentences, and count what it mends."""
    sample = spread(pool, _SAMPLE)
    court = Court(ledger, spread(sample, _FIRST_SAMPLE))
    proposals, baselines = court.view.propose_rules(court.sample, court.causes)
    if len(sample) >= _FEW and proposals and not _is_one_gap(proposals[0], court, sample):
        court.sample, court.causes = sample, "several"
        scattered, baselines = court.view.propose_rules(sample, court.causes)
        return _accept_best(court, [*entrants(scattered, baselines), proposals[0]], baselines)
    return _accept_best(court, entrants(proposals, baselines), baselines)


def _is_one_gap(leader: Proposal, court: Court, sample: Sequence[Sentence]) -> bool:
    if court.swamps(leader):
        return False
    share = len(court.mended(sample, leader.text)) / len(sample)
    if share * len(court.ledger.failing) > 2 * _SAMPLE and share > 0.5:
        return True  # so common a rule is often needed twice, and a rough fit misses that
    leaks = len(court.admitted(court.probes, leader.text))
    return share >= 0.9 and 20 * leaks <= len(court.probes)


def _mend_many_gaps(ledger: Ledger, sample: Sequence[Sentence]) -> int:
    """Accept all that can be learned from one analysis of a sample, and count what that mends."""
    court = Court(ledger, sample, "many")
    proposals, baselines = court.view.propose_rules(sample, court.causes)
    mended = refusals = 0
    while refusals < _REFUSALS + len(sample) // 40:
        rivals = entrants(competing(proposals, baselines), baselines)
        if not rivals:
            break
        contested = {s: cost for s, cost in baselines.items() if any(s in p.gains for p in rivals)}
        count = _accept_best(court, rivals, contested)
        mended += count
        refusals += not count
        failing = set(ledger.failing)
        baselines = {words: cost for words, cost in baselines.items() if words in failing}
        # What was fitted largely to sentences that are dealt with needs fitting again.
        proposals = [
            proposal
            for proposal in proposals
            if proposal not in rivals
            and 3 * sum(words in baselines for words in proposal.gains) >= 2 * len(proposal.gains)
        ]
    return mended


def _accept_best(
    court: Court, proposals: Sequence[Proposal], baselines: Mapping[Sentence, float]
) -> int:
    ledger = court.ledger
    seen_all = len(court.sample) == len(ledger.failing)
    if seen_all and not is_small(ledger) and all(len(one.gains) == 1 for one in proposals):
        # Not worth a trial, since one sentence in many cannot be told from noise.
        ledger.note_alternatives(
            as_hypothesis(other, tuple(other.gains), estimate(other, baselines))
            for other in proposals[:2]
        )
        return 0
    judged = contest(court, proposals, baselines)
    ledger.note_alternatives(judgement.hypothesis() for judgement in judged[:_RUNNERS_UP])
    best = best_on_whole_corpus(judged, court, baselines) if judged else None
    if best is None or not is_significant(best, court):
        return 0
    best = sharpened(best, court)
    ledger.accept([best.hypothesis()], (word for words in best.mends for word in words))
    before = len(ledger.failing)
    ledger.reparse(best.mends)
    return before - len(ledger.failing)
