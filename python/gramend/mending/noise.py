"""Telling a gap in the grammar from a few ungrammatical lines."""

from __future__ import annotations

import math

from gramend.mending.judging import Court, Judgement
from gramend.mending.ledger import Ledger
from gramend.mending.near_misses import near_misses

_SMALL_CORPUS = 40
"""Up to this many different sentences were probably all chosen with care."""
_MOST_NOISE = 0.1
_SIGNIFICANCE = 1e-4
_PROBES = (300, 2000)


def is_significant(judgement: Judgement, ledger: Ledger, court: Court) -> bool:
    """Whether a repair mends more than it would by luck if the failing lines were noise.

    Its luck is measured on near misses of the sentences that parse.
    """
    proposal, mended = judgement.proposal, len(judgement.mends)
    size = len(ledger.passing) + len(ledger.failing)
    if mended == 1:
        # A sentence one feature or one word away from parsing is more likely a slip.
        return size <= _SMALL_CORPUS and proposal.kind == "rule" and not proposal.familiar
    if size <= _SMALL_CORPUS or not ledger.passing:
        return True
    lines = max(mended, min(len(ledger.failing), round(_MOST_NOISE * size)))
    if _chance(mended, lines, 0.25) < _SIGNIFICANCE:
        return True
    count = min(max(_PROBES[0], 5 * lines), _PROBES[1])
    step = max(1, len(ledger.passing) // count)
    probes = near_misses(ledger.passing[::step], ledger.vocabulary, count)
    admitted = set(probes).difference(court.failing(probes, proposal.text))
    leaked = court.failing(sorted(admitted))
    ungrammatical = len(probes) - len(admitted) + len(leaked)
    return _chance(mended, lines, (len(leaked) + 0.5) / (ungrammatical + 1)) < _SIGNIFICANCE


def _chance(hits: int, tries: int, share: float) -> float:
    """The binomial probability of at least this many hits."""
    return sum(
        math.exp(
            math.lgamma(tries + 1)
            - math.lgamma(count + 1)
            - math.lgamma(tries - count + 1)
            + count * math.log(share)
            + (tries - count) * math.log1p(-share)
        )
        for count in range(hits, tries + 1)
    )
