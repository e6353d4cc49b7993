"""The learning state: the corpus, what still fails, and the repairs accepted so far."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING

from gramend.corpus.near_misses import NearMisses
from gramend.corpus.sentences import Entry, Sentence
from gramend.errors import GramendError
from gramend.mending.decisions import read_decisions
from gramend.mending.marks import Marked, is_whole, marks, tasks
from gramend.mending.probes import Probes, new_probes
from gramend.mending.sampling import spread
from gramend.mending.session import Model, Proposal, Session, Verdict, unparsed
from gramend.mending.settings import BUDGETS, WEIGHTS
from gramend.parsing import generate, parse

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.mending.evaluator import Trial


class State:
    """Parses the corpus when it is created."""

    def __init__(
        self,
        grammar: Grammar,
        session: Session,
        corpus: Sequence[Entry],
        reject: Sequence[Sentence],
    ) -> None:
        self.grammar, self.session = grammar, session
        self.accepted: list[Trial] = []
        self.doubtful: list[Trial] = []
        """What the last round tried and did not accept."""
        self.pool: dict[str, Proposal] = {}
        """The best fit of each sound skeleton. Its turn may come when other gaps are mended."""
        self.revised: list[str] = []
        self.reviewed: dict[str, int] = {}
        """How many sentences needed each repair, or free label, when it was last judged again."""
        self.fruitless: set[Sentence] = set()
        """Those that were analysed in a round which accepted nothing."""
        self._effort = 1
        self._split: tuple[list[Sentence], list[Sentence]] = [], []
        self._probes: dict[int, tuple[int, Probes]] = {}
        self.dropped: set[str] = set()
        """These may come back, on the evidence of a later round, and then stay."""
        self._replaced: set[str] = set()
        self._decisions = read_decisions(grammar)
        self.entries = {entry.words: entry for entry in corpus}
        self._labels = session.labels() if any(entry.phrases for entry in corpus) else {}
        self.tasks = {entry: tasks(entry, self._labels) for entry in corpus}
        """What each line of the corpus asks for: a parse, and one of each phrase that it marks."""
        self.sentences = _ordered(task for own in self.tasks.values() for task in own)
        verdicts = session.verdicts(reject)
        self.forbidden = unparsed(reject, verdicts)
        self._weighed = spread(self.sentences, BUDGETS.weighed_sentences)
        self._model, verdicts = session.weighed(self._weighed, ())
        self._modelled: list[str] = []
        known = dict(zip(self._weighed, verdicts, strict=True))
        rest = [words for words in self.sentences if words not in known]
        known.update(zip(rest, session.verdicts(rest), strict=True))
        self.failed = self._failed(known)
        """What the grammar fails on without any repair."""
        self._unwanted = set(reject)
        self.analysable = self.within_reach(_ordered(self.entries))
        self.failing = self.within_reach(self.failed)
        self._weighed_at = len(self.failing)
        self._typical = spread(self.failing, min(BUDGETS.analysed_sentences))
        self._usual_steps = self._measured_steps()

    @property
    def repairs(self) -> list[str]:
        """The text of each accepted repair."""
        return [trial.repair.text for trial in self.accepted]

    def doubt_dependencies(self) -> bool:
        """Let sentences that still fail parse in any way: their trees may have slips."""
        failing = set(self.failing)
        plain = {
            entry: tasks(entry._replace(tokens=()), self._labels)
            for entry, own in self.tasks.items()
            if entry.tokens and own[0] in failing
        }
        if not plain:
            return False
        self.tasks |= plain
        new = _ordered(own[0] for own in plain.values())
        failed = {*self.failed, *unparsed(new, self.session.verdicts(new))}
        self.sentences = _ordered(task for own in self.tasks.values() for task in own)
        self.failed = [words for words in self.sentences if words in failed]
        self._weighed = spread(self.sentences, BUDGETS.weighed_sentences)
        self.reparse(self.within_reach(self.failed))
        return True

    def within_reach(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Those that the learner analyses."""
        longest = BUDGETS.longest_sentence
        return [s for s in sentences if 0 < len(s) <= longest and s[:] not in self._unwanted]

    def allows(self, repair: Proposal) -> bool:
        """Whether it was neither rejected in a review nor replaced."""
        return repair.text not in self._replaced and not self._decisions.rejects(repair.text)

    def let_through(self, repairs: Sequence[str]) -> list[Sentence]:
        """The sentences that must fail, and parse with these repairs."""
        verdicts = self.session.verdicts(self.forbidden, repairs) if self.forbidden else []
        return [s for s, verdict in zip(self.forbidden, verdicts, strict=True) if verdict]

    def is_safe(self, repairs: Sequence[str]) -> bool:
        """Whether these repairs can be written, keep forbidden sentences out and parses finite."""
        return (
            not self.let_through(repairs)
            and self.session.is_finite(repairs)
            and self.grammar.can_take(repairs)
        )

    def replace(self, group: Sequence[Trial], better: Trial | None, for_good: bool = True) -> None:
        """Take accepted repairs out, and put any better one in the place of the first."""
        place = min(map(self.accepted.index, group))
        self.accepted = [trial for trial in self.accepted if trial not in group]
        self.accepted[place:place] = [better] if better else []
        if for_good:
            (self._replaced if better else self.dropped).update(one.repair.text for one in group)

    @contextmanager
    def without(self, group: Sequence[Trial]) -> Iterator[None]:
        """Set accepted repairs aside for a while."""
        accepted = self.accepted
        self.accepted = [trial for trial in accepted if trial not in group]
        yield
        self.accepted = accepted

    def still_failing(self) -> list[Sentence]:
        """The failing sentences, and those beyond the learner's reach that no repair mends."""
        reached = set(self.within_reach(self.failed))
        beyond = [words for words in self.failed if words not in reached]
        return self.failing + unparsed(beyond, self.session.verdicts(beyond, self.repairs))

    def reparse(self, sentences: Sequence[Sentence]) -> None:
        """Of these sentences, those that fail with the repairs are what is left to mend."""
        verdicts = self.session.verdicts(sentences, self.repairs)
        self.failing = unparsed(sentences, verdicts)
        self._usual_steps = self._measured_steps()

    def model(self, reweigh: bool = False) -> Model:
        """The grammar as mended so far, weighted by the corpus. It replaces the last one."""
        old = self._model
        if reweigh and self._weighed_at - len(self.failing) > WEIGHTS.noise * len(self.sentences):
            self._model, _ = self.session.weighed(self._weighed, self.repairs)
            self._weighed_at = len(self.failing)
        elif self._modelled != self.repairs:
            self._model = old.with_repairs(self.repairs)
        if self._model is not old:
            self._modelled = self.repairs
            self.session.forget(old)
        return self._model

    def _affordable(self, steps: int, limits: tuple[int, int]) -> int:
        """How many failing sentences have charts of this size in all, kept within the limits."""
        return max(limits[0], min(limits[1], round(steps / self._usual_steps)))

    def look_harder(self) -> bool:
        """Take larger samples from now on, if many sentences fail. False if they stay the same."""
        before = self.sample_size()
        if len(self.failing) > 3 * before:
            self._effort = min(2 * self._effort, 4)
        return self.sample_size() > before

    @property
    def looks_hard(self) -> bool:
        """Whether a round has left many sentences failing, so that there must be many gaps."""
        return self._effort > 1

    @property
    def has_unseen_failures(self) -> bool:
        """Whether most failing sentences have yet to be analysed in vain."""
        return self.looks_hard and len(self.failing) > 2 * len(self.fruitless)

    def sample_size(self) -> int:
        """How many failing sentences to analyse."""
        size = self._affordable(BUDGETS.analysed_steps, BUDGETS.analysed_sentences)
        return min(size * self._effort, max(BUDGETS.analysed_sentences))

    def probe_count(self) -> int:
        """How many lines to try repairs on."""
        count = self._affordable(BUDGETS.probe_steps, BUDGETS.probes)
        if count == min(BUDGETS.probes):  # over the budget already
            return count
        return min(count * max(1, self._effort // 2), max(BUDGETS.probes))

    def probes(self, size: int) -> Probes:
        """Their chart is costly, so they serve until their size or their sources double."""
        scale, sources = size.bit_length(), len(self.grammatical()).bit_length()
        if (old := self._probes.get(scale)) and old[0] == sources:
            return old[1]
        if old:
            self.session.forget(old[1].batch)
        self._probes[scale] = sources, new_probes(self, size)
        return self._probes[scale][1]

    def target_count(self) -> int:
        """How many failing sentences to try repairs on. Small charts also have more in common."""
        most = min(self.probe_count() * (1 + self.looks_hard), max(BUDGETS.probes))
        return min(most, self.sample_size() ** 2 // 4)

    def unknown_words(self) -> Counter[str]:
        """The words that no rule or repair has, with how many failing sentences have each."""
        unknown = self.unlearned()
        return Counter(word for words in self.failing for word in unknown.intersection(words))

    def unlearned(self) -> set[str]:
        """The same words, and any that are only in sentences beyond the learner's reach."""
        return self._lacking - {word for trial in self.accepted for word in trial.repair.words}

    def grammatical(self) -> list[Sentence]:
        """The sentences that parse, made up with generated ones if the corpus has few."""
        if self._split[0] is not self.failing:
            failing = {words[:] for words in self.failing if is_whole(words)}
            self._split = self.failing, [s for s in self.analysable if s not in failing]
        passing = self._split[1]
        return passing if len(passing) >= min(BUDGETS.probes) // 2 else passing + self._generated

    @cached_property
    def near_misses(self) -> NearMisses:
        """Stand-ins for negative examples."""
        sentences = sorted({*self.grammatical(), *(words[:] for words in self.failing)})
        words = self.session.words(sorted({word for sentence in sentences for word in sentence}))
        return NearMisses(sentences, {w: own.categories for w, own in words.items() if own.known})

    @cached_property
    def _lacking(self) -> set[str]:
        words = self.session.words(sorted({word for words in self.failed for word in words}))
        return {word for word, own in words.items() if not own.known}

    @cached_property
    def _generated(self) -> list[Sentence]:
        if len(self.grammar.words) > 10 * BUDGETS.weighed_sentences:  # it would take too long
            return []
        try:
            return [
                words
                for words in generate(self.grammar, min(BUDGETS.probes) // 2, max_words=10)
                if words
            ]
        except GramendError:  # it may lack the very rule that makes sentences
            return []

    def _measured_steps(self) -> float:
        return fmean([1, *self.session.steps(self._typical, self.repairs)])

    def _failed(self, verdicts: dict[Sentence, Verdict]) -> list[Sentence]:
        # The parser proper allows far larger charts than the learner does.
        unsure = [words for words, verdict in verdicts.items() if verdict is None]
        if large := [words for words in unsure if not isinstance(words, Marked)]:
            results = parse(self.grammar, large, jobs=self.session.jobs)
            verdicts = verdicts | {result.words: result.accepted for result in results}
        return [words for words in self.sentences if not verdicts[words]]


def _ordered(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Shortest first, and in no way dependent on the order of the corpus."""
    return sorted(set(sentences), key=lambda words: (len(words), words[:], repr(marks(words))))
