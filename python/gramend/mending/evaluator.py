"""Measuring what repairs do, on failing sentences and on lines that should fail."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import log
from statistics import fmean
from typing import TYPE_CHECKING

from gramend.corpus.sentences import Sentence
from gramend.mending.marks import marked_like
from gramend.mending.objective import Effect, worth
from gramend.mending.sampling import spread
from gramend.mending.session import Batch, Proposal
from gramend.mending.settings import BUDGETS, WEIGHTS

if TYPE_CHECKING:
    from gramend.mending.state import State


@dataclass(frozen=True, eq=False)
class Trial:
    """A repair, and what it did."""

    repair: Proposal
    mends: tuple[Sentence, ...]
    effect: Effect
    measured: bool = False
    """Until its overgeneration is measured, its worth is a hopeful guess."""
    rivals: tuple[Trial, ...] = ()
    """For an accepted repair, the next best for the same sentences."""

    @cached_property
    def worth(self) -> float:
        return worth(self.effect)

    @property
    def is_acceptable(self) -> bool:
        """The one acceptance test."""
        return self.measured and self.worth > 0 and not self.effect.forbidden

    @property
    def is_new_word(self) -> bool:
        return self.repair.is_entry and self.effect.new_words > 0


class Evaluator:
    """Three batches: the `targets`, their near misses, and the probes of overgeneration."""

    def __init__(
        self,
        state: State,
        targets: Sequence[Sentence],
        total: int,
        size: int,
        replacing: Sequence[Trial],
    ) -> None:
        self._state = state
        # Every target needs what is to be replaced, which may then be most of the chart.
        self._leeway = 4 if replacing else 1
        self._also_failing = len(state.failing) if replacing else 0
        # Those targets are among the sources of the probes, which should be other sentences.
        self._own_share = bool(replacing) / max(1, len(state.sentences) - len(state.failing))
        # A label's later uses are no fault of its first.
        now = state.session.faults([one.repair for one in replacing], state.repairs)
        self._excused = {
            one.repair.skeleton: max(0, faults - one.effect.faults)
            for one, (faults, _) in zip(replacing, now, strict=True)
        }
        self._scale = total / len(targets)
        self._unknown = state.unlearned()
        self._misplaced: dict[tuple[str, int], float] = {}
        self._ambiguity: dict[str, float] = {}
        self._trees: dict[tuple[str, ...], dict[Sentence, int]] = {}
        self._least_breadth: float | None = None
        misses = state.near_misses
        each = max(1, min(size // 8, size // len(targets)))
        own = [
            [marked_like(words, miss) for miss in misses.of_each([words], each)]
            for words in targets
        ]
        self._probes = state.probes(size)
        self.batches = [
            state.session.batch(targets),
            state.session.batch([words for group in own for words in group]),
            self._probes.batch,
        ]
        self._targets = dict(zip(self.batches[0].bits, targets, strict=True))
        bits = iter(self.batches[1].bits)
        self._own = {
            words: list(islice(bits, len(group))) for words, group in zip(targets, own, strict=True)
        }

    def trials(self, proposals: Sequence[Proposal], repairs: Sequence[str]) -> list[Trial]:
        """What each proposal mends on top of `repairs`, if anything. This is the cheap part."""
        if not proposals:
            return []
        [(parsed, *added)] = self._parses(self.batches[:1], proposals, repairs)
        if parsed is None:
            return []
        failing = len(self._targets) - parsed.bit_count()
        return [
            self._trial(proposal, failing, bits & ~parsed)
            for proposal, bits in zip(proposals, added, strict=True)
            if bits and bits & ~parsed
        ]

    def measured(self, trials: Sequence[Trial], repairs: Sequence[str]) -> list[Trial]:
        """The trials with their overgeneration, less those that blow up a chart."""
        if not trials:
            return []
        proposals = [trial.repair for trial in trials]
        own, probes = self._parses(self.batches[1:], proposals, repairs)
        if own[0] is None or probes[0] is None:
            return []
        return [
            self._with_ambiguity(
                self._measured(trial, near & ~own[0], leaked & ~probes[0], probes[0]), repairs
            )
            for trial, near, leaked in zip(
                self._queried(trials, repairs), own[1:], probes[1:], strict=True
            )
            if near is not None and leaked is not None
        ]

    def hopeful(self, trial: Trial) -> Trial:
        """An unmeasured trial, taken to be somewhat narrower than any so far."""
        breadth = 0.8 * (self._least_breadth or 0)
        if trial.measured or trial.effect.breadth == breadth:
            return trial
        return replace(trial, effect=replace(trial.effect, breadth=breadth))

    def _parses(
        self, batches: Sequence[Batch], proposals: Sequence[Proposal], repairs: Sequence[str]
    ) -> list[list[int | None]]:
        """As `Session.trials`, with one answer for each proposal.

        An entry for an unknown word touches no sentence without it, so those of different
        words share a trial.
        """
        trials: dict[object, list[str]] = {}
        turns: Counter[str] = Counter()
        places: list[tuple[object, str | None]] = []
        for proposal in proposals:
            word = proposal.words[0] if proposal.is_entry else None
            if word is not None and word in self._unknown:
                turns[word] += 1
                places.append((turns[word], word))
            else:
                places.append((proposal.text, None))
            trials.setdefault(places[-1][0], []).append(proposal.text)
        answers = []
        found = self._state.session.trials(batches, repairs, list(trials.values()), self._leeway)
        for batch, (parsed, *added) in zip(batches, found, strict=True):
            by_trial = dict(zip(trials, added, strict=True))
            answers.append([parsed])
            for key, word in places:
                bits = by_trial[key]
                answers[-1].append(bits & batch.with_word.get(word, 0) if bits and word else bits)
        return answers

    def _queried(self, trials: Sequence[Trial], repairs: Sequence[str]) -> Iterator[Trial]:
        """The trials with the faults that depend on the other repairs, and on the corpus."""
        single = [trial.repair for trial in trials if not trial.repair.parts]
        found = iter(self._state.session.faults(single, repairs))
        for trial in trials:
            faults, gives_role = (trial.repair.faults, False) if trial.repair.parts else next(found)
            if gives_role:
                sample = spread(trial.mends, 2 * min(BUDGETS.analysed_sentences))
                key = trial.repair.skeleton, len(sample).bit_length()
                if key not in self._misplaced:
                    model = self._state.model()
                    self._misplaced[key] = model.misplacement(trial.repair, repairs, sample)
                faults += self._misplaced[key]
            faults -= self._excused.get(trial.repair.skeleton, 0)
            yield replace(trial, effect=replace(trial.effect, faults=faults))

    def _with_ambiguity(self, trial: Trial, repairs: Sequence[str]) -> Trial:
        """Measured once for each skeleton, and only where many gaps leave a choice of repairs."""
        state, effect, skeleton = self._state, trial.effect, trial.repair.skeleton
        size = state.sample_size() // 3
        is_choice = effect.failing - effect.mended > WEIGHTS.noise * effect.sentences
        if skeleton not in self._ambiguity:
            if trial.worth <= 0 or trial.repair.is_entry or not is_choice:
                return trial
            if size < min(BUDGETS.analysed_sentences):  # too few to tell
                return trial
            if (key := tuple(repairs)) not in self._trees:
                sample = spread(state.grammatical(), size)
                counts = zip(sample, state.session.tree_counts(sample, repairs), strict=True)
                self._trees[key] = {words: count for words, count in counts if count}
            before = self._trees[key]
            after = state.session.tree_counts(list(before), [*repairs, trial.repair.text])
            pairs = zip(before.values(), after, strict=True)
            self._ambiguity[skeleton] = fmean([0, *(log(max(1, new / old)) for old, new in pairs)])
        return replace(trial, effect=replace(effect, ambiguity=self._ambiguity[skeleton]))

    def _trial(self, repair: Proposal, failing: int, mended: int) -> Trial:
        mends = tuple(self._targets[bit] for bit in _set_bits(mended))
        with_word = self.batches[0].with_word
        unknown = (
            with_word[w].bit_count() for w in repair.words if w in self._unknown and w in with_word
        )
        effect = Effect(
            sentences=len(self._state.sentences),
            failing=failing * self._scale + self._also_failing,
            # The sentence that suggested a repair says nothing of those outside the sample.
            mended=1 + (len(mends) - 1) * self._scale
            if len(mends) < failing
            else failing * self._scale,
            new_words=sum(min(1, len(mends) / count) for count in unknown),
            price=repair.price,
            faults=repair.faults - self._excused.get(repair.skeleton, 0),
            strain=repair.strain,
            breadth=0,
        )
        return Trial(repair, mends, effect)

    def _measured(self, trial: Trial, near: int, leaked: int, before: int) -> Trial:
        own = [bit for words in trial.mends for bit in self._own[words]]
        near_misses, shuffles = self._probes.near_misses, self._probes.shuffles
        breadth = (sum(near >> bit & 1 for bit in own) + 2) / (len(own) + 4)
        admitted = (leaked & near_misses).bit_count() / max(1, near_misses.bit_count())
        effect = replace(
            trial.effect,
            breadth=breadth,
            near_misses=max(0, admitted - breadth * trial.effect.mended * self._own_share),
            shuffles=(leaked & shuffles).bit_count() / max(1, shuffles.bit_count()),
            looseness=(before & shuffles).bit_count() / max(1, shuffles.bit_count()),
            forbidden=(leaked & self._probes.forbidden).bit_count(),
        )
        self._least_breadth = min(effect.breadth, self._least_breadth or 1)
        return replace(trial, effect=effect, measured=True)


@contextmanager
def evaluating(
    state: State,
    targets: Sequence[Sentence],
    whole: Sequence[Sentence],
    size: int | None = None,
    replacing: Sequence[Trial] = (),
) -> Iterator[Evaluator]:
    """`targets` are a sample of `whole`. Each other batch has about `size` lines.

    They fail now, or else only because the repairs that one is `replacing` are set aside.
    """
    evaluator = Evaluator(state, targets, len(whole), size or state.probe_count(), replacing)
    yield evaluator
    state.session.forget(*evaluator.batches[:2])


def _set_bits(bits: int) -> Iterator[int]:
    digits = f"{bits:b}"[::-1]
    at = -1
    while (at := digits.find("1", at + 1)) >= 0:
        yield at
