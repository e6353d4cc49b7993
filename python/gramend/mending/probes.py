"""Lines that should fail, on which every repair's overgeneration is measured."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from gramend.corpus.near_misses import SHORTEST_SHUFFLE
from gramend.mending.sampling import short_sample
from gramend.mending.session import Batch
from gramend.mending.settings import BUDGETS

if TYPE_CHECKING:
    from gramend.mending.state import State


@dataclass(frozen=True)
class Probes:
    """A batch, and the bits of each kind of line in it."""

    batch: Batch
    near_misses: int
    shuffles: int
    forbidden: int


def new_probes(state: State, size: int) -> Probes:
    """About `size` lines, and the sentences that must fail."""
    misses, half = state.near_misses, size // 2
    long = [words for words in state.analysable if len(words) >= SHORTEST_SHUFFLE]
    groups = [
        misses.of_each(short_sample(state.grammatical(), half), half),
        misses.shuffled(short_sample(long, half), half),
        [words for words in state.forbidden if len(words) <= BUDGETS.longest_sentence],
    ]
    batch = state.session.batch([words for group in groups for words in group])
    bits = iter(batch.bits)
    return Probes(batch, *(sum(1 << bit for bit in islice(bits, len(group))) for group in groups))
