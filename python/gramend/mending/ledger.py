"""The state of one run: what still fails, what is accepted, and what came second."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.mending.near_misses import NearMisses
from gramend.mending.ranking import parsed
from gramend.mending.results import Hypothesis, Mending
from gramend.mending.session import Session, View
from gramend.parsing import generate, parse
from gramend.progress import Progress

if TYPE_CHECKING:
    from gramend.grammar import Grammar

_BATCH = 250
_ENOUGH = 60
_ALTERNATIVES = 5


class Ledger:
    """Makes the first pass over the corpus when it is created."""

    def __init__(
        self,
        grammar: Grammar,
        session: Session,
        corpus: Sequence[Sentence],
        reject: Sequence[Sentence],
        progress: Progress,
    ) -> None:
        self.grammar = grammar
        self.session = session
        self.progress = progress
        self.corpus = tuple(corpus)
        self.accepted: list[Hypothesis] = []
        self._alternatives: list[Hypothesis] = []
        # Shortest first, and in no way dependent on the order of the corpus.
        distinct = sorted({words for words in corpus if words}, key=lambda s: (len(s), s))
        self.size = len(distinct)
        self._original = session.view()
        already = set(parsed(reject, self._original.verdicts(reject)))
        self.forbidden = [words for words in reject if words not in already]
        self.passing: list[Sentence] = []
        for start in range(0, len(distinct), _BATCH):
            progress("parsing", start, len(distinct))
            batch = distinct[start : start + _BATCH]
            verdicts = self._original.survey(batch)
            self.passing += parsed(batch, verdicts)
            # The parser proper allows far larger charts than a trial may have.
            large = [s for s, verdict in zip(batch, verdicts, strict=True) if verdict is None]
            if large:
                results = parse(grammar, large, jobs=session.jobs)
                self.passing += [result.words for result in results if result.accepted]
        self._failed = set(distinct).difference(self.passing)
        wanted = self._failed.difference(reject)
        self.failing = [words for words in distinct if words in wanted]
        lacking = self._original.unknown_words(self.failing)
        self._lacking = dict(zip(self.failing, lacking, strict=True))
        self._learned: set[str] = set()

    @property
    def repairs(self) -> list[str]:
        """The text of each accepted repair."""
        return [hypothesis.text for hypothesis in self.accepted]

    @property
    def grammatical(self) -> list[Sentence]:
        """The sentences that parse, made up with generated ones if the corpus has few."""
        return self.passing if len(self.passing) >= _ENOUGH else self.passing + self._generated

    @cached_property
    def near_misses(self) -> NearMisses:
        """Stand-ins for negative examples."""
        sentences = sorted({*self.grammatical, *self.failing})
        words = sorted({word for sentence in sentences for word in sentence})
        return NearMisses(sentences, self._original.word_labels(words))

    @cached_property
    def _generated(self) -> list[Sentence]:
        try:
            return [words for words in generate(self.grammar, _ENOUGH, max_words=10) if words]
        except GramendError:  # it may lack the very rule that makes sentences
            return []

    def view(self, assuming: Sequence[str] = ()) -> View:
        """The grammar as mended so far."""
        return self.session.view([*self.repairs, *assuming])

    def unknown_words(self, words: Sentence) -> list[str]:
        """The words of a failing sentence that no rule has yet."""
        return sorted(set(self._lacking[words]) - self._learned)

    def within_reach(self) -> list[Sentence]:
        """The failing sentences that one repair could mend, going by their unknown words."""
        return [words for words in self.failing if len(self.unknown_words(words)) <= 2]

    def accept(self, hypotheses: Sequence[Hypothesis], learned: Iterable[str] = ()) -> None:
        """Add repairs, and with them the words `learned`."""
        self.accepted += hypotheses
        self._learned.update(learned)

    def reparse(self, sentences: Iterable[Sentence]) -> None:
        """Strike off those of these failing sentences that now parse."""
        trying = list(sentences)
        mended = parsed(trying, self._original.survey(trying, self.repairs))
        self.passing += mended
        gone = set(mended)
        self.failing = [words for words in self.failing if words not in gone]

    def note_alternatives(self, hypotheses: Iterable[Hypothesis]) -> None:
        """Keep runners-up for the user to see."""
        self._alternatives += hypotheses

    def result(self) -> Mending:
        """The outcome, less any repair that later ones made needless."""
        mended = [words for words in self.passing if words in self._failed]
        users = self._users_once_pruned(mended)
        occurrences = Counter(self.corpus)

        def repeated(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
            return tuple(words for words in sentences for _ in range(occurrences[words]))

        accepted = [
            replace(hypothesis, mends=repeated(mends))
            for hypothesis, mends in zip(self.accepted, users, strict=True)
            if mends
        ]
        accepted.sort(key=lambda hypothesis: -len(hypothesis.mends))
        others = {other.text: other for other in sorted(self._alternatives, key=_score)}
        for hypothesis in self.accepted:
            others.pop(hypothesis.text, None)
        alternatives = sorted(others.values(), key=_score, reverse=True)[:_ALTERNATIVES]
        alternatives = [
            replace(other, mends=repeated(self._alone(other))) for other in alternatives
        ]
        left = self._failed.difference(mended)
        return Mending(
            self.grammar,
            self.corpus,
            tuple(words for words in self.corpus if words in self._failed),
            tuple(accepted),
            tuple(other for other in alternatives if other.mends),
            tuple(words for words in self.corpus if words in left),
        )

    def _users_once_pruned(self, mended: Sequence[Sentence]) -> list[tuple[Sentence, ...]]:
        """For each repair, the sentences that use it, after dropping rules that none needs."""
        users = self.view().users(mended) if self.accepted else []
        for index, hypothesis in enumerate(self.accepted):
            others = self.repairs[:index] + self.repairs[index + 1 :]
            superseded = hypothesis.kind != "entry" and others and users[index]
            if superseded and all(self._original.verdicts(users[index], others)):
                del self.accepted[index]
                return self._users_once_pruned(mended)
        return users

    def _alone(self, hypothesis: Hypothesis) -> list[Sentence]:
        """What a runner-up, tried on a sample only, mends in the whole corpus by itself."""
        spelled = {word for words in hypothesis.mends for word in words}
        trying = [words for words, lacking in self._lacking.items() if spelled.issuperset(lacking)]
        return parsed(trying, self._original.verdicts(trying, [hypothesis.text]))


def spread(sentences: Sequence[Sentence], size: int) -> list[Sentence]:
    """An even sample that favours the short: they are cheaper, and have fewer gaps at once."""
    if len(sentences) <= size:
        return list(sentences)
    reach = max(size, len(sentences) * 3 // 4)
    return [sentences[number * reach // size] for number in range(size)]


def _score(hypothesis: Hypothesis) -> float:
    return hypothesis.score
