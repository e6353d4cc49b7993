"""Measuring what repairs do, on failing sentences and on lines that should fail."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from gramend.corpus.sentences import Sentence
from gramend.mending.objective import Effect, worth
from gramend.mending.session import Proposal
from gramend.mending.settings import WEIGHTS
from gramend.mending.state import State, spread


@dataclass(frozen=True)
class Trial:
    """A repair, and what it did."""

    repair: Proposal
    mends: tuple[Sentence, ...]
    effect: Effect
    worth: float

    @property
    def is_acceptable(self) -> bool:
        """The one acceptance test."""
        return self.worth > 0 and not self.effect.forbidden


class Evaluator:
    """Two batches: `targets` with their near misses, and the probes of overgeneration."""

    def __init__(self, state: State, targets: Sequence[Sentence], total: int, size: int) -> None:
        self._state = state
        self._scale = total / len(targets)
        self._unknown = state.unknown_words()
        misses = state.near_misses
        each = max(1, min(size // 8, size // len(targets)))
        own = [[words, *misses.subtle(words, each)] for words in targets]
        grammatical = state.grammatical()
        groups = [
            misses.gross(spread(grammatical, size // 2), size // 2),
            misses.shuffled(spread([s for s in {*grammatical, *state.within_reach(state.sentences)} if len(s) > 5], size // 2), size // 2),
            state.forbidden,
        ]
        self.batches = [
            state.session.batch([words for group in lists for words in group])
            for lists in (own, groups)
        ]
        bits = iter(self.batches[0].bits)
        self._targets = {
            next(bits): (words, list(islice(bits, len(others)))) for words, *others in own
        }
        self._all_targets = sum(1 << bit for bit in self._targets)
        bits = iter(self.batches[1].bits)
        self._probes = [sum(1 << bit for bit in islice(bits, len(group))) for group in groups]

    def trials(
        self, proposals: Sequence[Proposal], repairs: Sequence[str] | None = None
    ) -> list[Trial]:
        """Each proposal on top of `repairs`, by default the accepted ones.

        Those that mend nothing or blow up a chart are left out.
        """
        repairs = self._state.repairs if repairs is None else repairs
        texts = [[proposal.text] for proposal in proposals]
        (parsed, *own), (admitted, *probes) = self._state.session.trials(self.batches, repairs, texts)
        if parsed is None or admitted is None:
            return []
        failing = self._all_targets & ~parsed
        return [
            self._trial(proposal, failing, added & ~parsed, leaked & ~admitted)
            for proposal, added, leaked in zip(proposals, own, probes, strict=True)
            if added is not None and leaked is not None and added & failing
        ]

    def _trial(self, repair: Proposal, failing: int, added: int, leaked: int) -> Trial:
        mended = [self._targets[bit] for bit in _set_bits(added & failing)]
        own = [bit for _, misses in mended for bit in misses]
        admitted = set(_set_bits(added))
        near_misses, shuffles, forbidden = self._probes
        effect = Effect(
            sentences=len(self._state.sentences),
            failing=failing.bit_count() * self._scale,
            mended=len(mended) * self._scale,
            breadth=(len(admitted.intersection(own)) + 2) / (len(own) + 4),
            near_misses=(leaked & near_misses).bit_count() / max(1, near_misses.bit_count()),
            shuffles=(leaked & shuffles).bit_count() / max(1, shuffles.bit_count()),
            forbidden=(leaked & forbidden).bit_count(),
            new_words=sum(
                min(1, len(mended) / self._unknown[word])
                for word in repair.words
                if word in self._unknown
            ),
            price=repair.price,
            faults=repair.faults,
            strain=repair.strain,
        )
        return Trial(repair, tuple(words for words, _ in mended), effect, worth(effect, WEIGHTS))


@contextmanager
def evaluating(
    state: State, targets: Sequence[Sentence], total: int, size: int
) -> Iterator[Evaluator]:
    """`targets` are a sample of `total` sentences. `size` is the number of probes of each batch."""
    evaluator = Evaluator(state, targets, total, size)
    yield evaluator
    state.session.forget(*evaluator.batches)


def _set_bits(bits: int) -> Iterator[int]:
    digits = f"{bits:b}"[::-1]
    at = -1
    while (at := digits.find("1", at + 1)) >= 0:
        yield at
