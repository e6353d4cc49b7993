"""Telling a gap in the grammar from a few ungrammatical lines."""

from __future__ import annotations

import math

from gramend.mending.judging import MOST_NOISE, Court, Judgement
from gramend.mending.ledger import Ledger

_SMALL_CORPUS = 40
"""Up to this many different sentences were probably all chosen with care."""
_SIGNIFICANCE = 3e-5
_AMONG_NOISE = 1e-7
"""For a rule that leaves lines unexplained, and so was picked from among all that fit some."""
_LEAST_LIFT = 16
"""How many times likelier a repair must be to mend a real sentence than a shuffled one."""


def is_small(ledger: Ledger) -> bool:
    """Whether one sentence of this corpus is evidence enough for a new rule."""
    return ledger.size <= _SMALL_CORPUS


def is_significant(judgement: Judgement, court: Court) -> bool:
    """Whether a repair mends more than it would by luck, if the failing lines were noise."""
    ledger = court.ledger
    proposal, mended = judgement.proposal, len(judgement.mends)
    if mended == 1:
        # A sentence one feature or one word away from parsing is more likely a slip.
        novel = proposal.kind == "rule" and not proposal.familiar
        return novel and is_small(ledger) and not ledger.unknown_words(judgement.mends[0])
    if is_small(ledger):
        return True
    size = ledger.size
    if mended > 2 * MOST_NOISE * size:
        return True
    if judgement.score < 0 and mended < len(ledger.failing):
        return False
    lines = max(mended, min(len(ledger.failing), round(MOST_NOISE * size)))
    # Too few probes have a rare word to show how seldom its entry could help by luck.
    unseen = 0.5
    if proposal.kind == "entry":
        shared = set(judgement.mends[0]).intersection(*judgement.mends)
        unseen = min(unseen, 5 * sum(map(shared.issubset, ledger.passing), mended) / size)
    luck = (len(judgement.leaks) + unseen) / (len(court.probes) + 1)
    chosen = proposal.kind != "entry" and mended < len(ledger.failing)
    if chance(mended, lines, luck) > (_AMONG_NOISE if chosen else _SIGNIFICANCE):
        return False
    if mended == len(ledger.failing) and not judgement.leaks:
        return True
    gibberish = court.failing(court.admitted(court.scrambled, proposal.text))
    return mended / len(ledger.failing) * len(court.scrambled) >= _LEAST_LIFT * len(gibberish)


def chance(hits: int, tries: int, share: float) -> float:
    """The binomial probability of at least this many hits."""
    return sum(
        math.exp(
            math.log(math.comb(tries, count))
            + count * math.log(share)
            + (tries - count) * math.log1p(-share)
        )
        for count in range(hits, tries + 1)
    )
