"""The learning state: the corpus, what still fails, and the repairs accepted so far."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from heapq import nsmallest
from statistics import fmean
from typing import TYPE_CHECKING

from gramend.corpus.near_misses import NearMisses
from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.mending.session import Model, Session, Verdict
from gramend.mending.settings import BUDGETS
from gramend.parsing import generate, parse

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.mending.evaluator import Trial


def spread(sentences: Sequence[Sentence], size: int) -> list[Sentence]:
    """A random sample, in the order given. It hardly changes when a few sentences come or go."""
    chosen = set(nsmallest(size, sentences, key=_lot))
    return [words for words in sentences if words in chosen]


def _lot(words: Sentence) -> bytes:
    return blake2b(" ".join(words).encode(), digest_size=8).digest()


class State:
    """Parses the corpus when it is created."""

    def __init__(
        self,
        grammar: Grammar,
        session: Session,
        corpus: Sequence[Sentence],
        reject: Sequence[Sentence],
    ) -> None:
        self.grammar, self.session = grammar, session
        self.accepted: list[Trial] = []
        self.pool = {}
        # Shortest first, and in no way dependent on the order of the corpus.
        self.sentences = sorted({words for words in corpus if words}, key=lambda s: (len(s), s))
        verdicts = session.verdicts(reject)
        self.forbidden = [words for words, ok in zip(reject, verdicts, strict=True) if not ok]
        self._weighed = spread(self.sentences, BUDGETS.weighed_sentences)
        self._model, verdicts = session.weighed(self._weighed, ())
        self._modelled: list[str] = []
        self._weighed_with: list[str] = []
        known = dict(zip(self._weighed, verdicts, strict=True))
        rest = [words for words in self.sentences if words not in known]
        known.update(zip(rest, session.verdicts(rest), strict=True))
        self.failed = self._failed(known)
        """What the grammar fails on without any repair."""
        self._unwanted = set(reject)
        self.failing = self.within_reach(self.failed)

    @property
    def repairs(self) -> list[str]:
        """The text of each accepted repair."""
        return [trial.repair.text for trial in self.accepted]

    def within_reach(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Those that the learner analyses."""
        longest = BUDGETS.longest_sentence
        return [s for s in sentences if len(s) <= longest and s not in self._unwanted]

    def reparse(self, sentences: Sequence[Sentence]) -> None:
        """Of these sentences, those that fail with the repairs are what is left to mend."""
        verdicts = self.session.verdicts(sentences, self.repairs)
        self.failing = [words for words, ok in zip(sentences, verdicts, strict=True) if not ok]

    def model(self, reweigh: bool = False) -> Model:
        """The grammar as mended so far, weighted by the corpus. It replaces the last one."""
        old = self._model
        if reweigh and self._weighed_with != self.repairs:
            self._model, _ = self.session.weighed(self._weighed, self.repairs)
            self._weighed_with = self.repairs
        elif self._modelled != self.repairs:
            self._model = old.with_repairs(self.repairs)
        if self._model is not old:
            self._modelled = self.repairs
            self.session.forget(old)
        return self._model

    def affordable(self, steps: int, limits: tuple[int, int]) -> int:
        """How many failing sentences have charts of this size in all, kept within the limits."""
        usual = fmean(self.session.steps(spread(self.within_reach(self.failed), 12), self.repairs) or [1])
        return max(limits[0], min(limits[1], round(steps / max(1, usual))))

    def unknown_words(self) -> Counter[str]:
        """The words that no rule or repair has, with how many failing sentences have each."""
        learned = {word for trial in self.accepted for word in trial.repair.words}
        unknown = self._lacking - learned
        return Counter(word for words in self.failing for word in unknown.intersection(words))

    def grammatical(self) -> list[Sentence]:
        """The sentences that parse, made up with generated ones if the corpus has few."""
        failing = {*self.failing, *set(self.failed).difference(self.within_reach(self.failed))}
        passing = self.within_reach([words for words in self.sentences if words not in failing])
        return passing if len(passing) >= 60 else passing + self._generated

    @cached_property
    def near_misses(self) -> NearMisses:
        """Stand-ins for negative examples."""
        sentences = sorted({*self.grammatical(), *self.failing})
        words = self.session.words(sorted({word for sentence in sentences for word in sentence}))
        return NearMisses(sentences, {w: own.categories for w, own in words.items() if own.known})

    @cached_property
    def _lacking(self) -> set[str]:
        words = self.session.words(sorted({word for words in self.failed for word in words}))
        return {word for word, own in words.items() if not own.known}

    @cached_property
    def _generated(self) -> list[Sentence]:
        try:
            return [words for words in generate(self.grammar, 60, max_words=10) if words]
        except GramendError:  # it may lack the very rule that makes sentences
            return []

    def _failed(self, verdicts: dict[Sentence, Verdict]) -> list[Sentence]:
        # The parser proper allows far larger charts than the learner does.
        if large := [words for words, verdict in verdicts.items() if verdict is None]:
            results = parse(self.grammar, large, jobs=self.session.jobs)
            verdicts = verdicts | {result.words: result.accepted for result in results}
        return [words for words in self.sentences if not verdicts[words]]
