"""The procedure of Pulman and Cussens, kept as the baseline.

The first pass hypothesises rules on each failing sentence and generalises them by skeleton.
The second re-parses the corpus and ranks them by the sentences that they mend.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gramend import engine
from gramend.corpus.sentences import Sentence, as_sentences
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.jobs import job_count
from gramend.mending.ranking import mended_by
from gramend.mending.results import Hypothesis, Mending
from gramend.parsing import parse
from gramend.progress import Progress, silent

MAX_HYPOTHESES = 5_000_000
"""The sentence-specific rules that the first pass will go through."""
MAX_SKELETONS = 100_000
"""The generalised rules that it will hold."""

_BATCH = 4
_KEPT = 1000
_REPARSED = 25
_ALTERNATIVES = 10

_runs = itertools.count()


@dataclass(frozen=True)
class _Candidate:
    text: str
    labels: tuple[str, ...]
    xbar_faults: int
    suggested_by: frozenset[Sentence]

    def rank(self, sentences: int) -> tuple[int, int, int]:
        """Lowest first: most sentences, then X-bar rules, then short rules."""
        return -sentences, self.xbar_faults, len(self.labels)

    def hypothesis(self, mends: Sequence[Sentence]) -> Hypothesis:
        mother, *daughters = self.labels
        skeleton = " ".join([mother, "->", *daughters])
        return Hypothesis(self.text, skeleton, "rule", tuple(mends), float(len(mends)))


def learn_by_paper(
    grammar: Grammar,
    sentences: Iterable[str | Sequence[str]],
    *,
    reject: Iterable[str | Sequence[str]] = (),
    jobs: int | None = None,
    constraints: Path | None = None,
    progress: Progress | None = None,
) -> Mending:
    """Learn by the published procedure, accepting the best rule until none mends a sentence.

    Raises GramendError past MAX_HYPOTHESES or MAX_SKELETONS, as a large grammar will be.
    """
    corpus, jobs, progress = tuple(as_sentences(sentences)), job_count(jobs), progress or silent
    failing = _failing(grammar, corpus, jobs)
    must_fail = _failing(grammar, as_sentences(reject), jobs)
    candidates = _first_pass(grammar, list(dict.fromkeys(failing)), jobs, constraints, progress)

    accepted: list[Hypothesis] = []
    alternatives: dict[str, Hypothesis] = {}
    left = failing
    while ranked := _second_pass(grammar, accepted, candidates, left, must_fail, jobs, progress):
        accepted.append(ranked[0])
        mended = set(ranked[0].mends)
        left = tuple(words for words in left if words not in mended)
        for other in ranked[1:]:
            alternatives.setdefault(other.text, other)
    for hypothesis in accepted:
        alternatives.pop(hypothesis.text, None)
    runners_up = sorted(alternatives.values(), key=lambda other: -other.score)[:_ALTERNATIVES]
    return Mending(grammar, corpus, failing, tuple(accepted), tuple(runners_up), left)


def _failing(grammar: Grammar, sentences: Iterable[Sentence], jobs: int) -> tuple[Sentence, ...]:
    results = parse(grammar, list(sentences), jobs=jobs)
    return tuple(result.words for result in results if result.parses == 0)


def _first_pass(
    grammar: Grammar,
    failing: list[Sentence],
    jobs: int,
    constraints: Path | None,
    progress: Progress,
) -> list[_Candidate]:
    job = {"grammar": grammar.handle, "run": next(_runs), "jobs": jobs, "constraints": constraints}
    hypotheses = 0
    for _, batch in _batches(failing, "finding needs", progress):
        hypotheses += engine.call("paper.count", sentences=batch, **job)
        _check_limit(hypotheses, MAX_HYPOTHESES, "sentence-specific rules")
    try:
        for first, batch in _batches(failing, "hypothesising", progress):
            skeletons = engine.call(
                "paper.gather", sentences=batch, first=first, most=MAX_SKELETONS, **job
            )
            _check_limit(skeletons, MAX_SKELETONS, "skeletons")
        best = engine.call("paper.best", count=_KEPT, **job)
    finally:
        engine.call("paper.forget", **job)
    return [
        _Candidate(
            found["text"],
            tuple(found["labels"]),
            found["xbar_faults"],
            frozenset(failing[number] for number in found["sentences"]),
        )
        for found in best
    ]


def _batches(
    sentences: list[Sentence], stage: str, progress: Progress
) -> Iterator[tuple[int, list[Sentence]]]:
    for first in range(0, len(sentences), _BATCH):
        progress(stage, first, len(sentences))
        yield first, sentences[first : first + _BATCH]


def _check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise GramendError(
            f"the paper's method stops at {limit:,} {what}, and this corpus gives at least "
            f"{count:,}; use the default method, or fewer and shorter sentences"
        )


def _second_pass(
    grammar: Grammar,
    accepted: Sequence[Hypothesis],
    candidates: Sequence[_Candidate],
    left: Sequence[Sentence],
    must_fail: Sequence[Sentence],
    jobs: int,
    progress: Progress,
) -> list[Hypothesis]:
    """The likeliest candidates that mend any of `left` and none of `must_fail`, best first."""
    earlier = [hypothesis.text for hypothesis in accepted]
    suggested = {
        candidate: count
        for candidate in candidates
        if (count := len(candidate.suggested_by.intersection(left)))
        and candidate.text not in earlier
    }
    likeliest = sorted(suggested, key=lambda candidate: candidate.rank(suggested[candidate]))
    safe = (
        candidate
        for candidate in likeliest
        if not (must_fail and mended_by(grammar, [*earlier, candidate.text], must_fail, jobs=jobs))
    )
    mends = {}
    for done, candidate in enumerate(itertools.islice(safe, _REPARSED)):
        progress(f"re-parsing for rule {len(accepted) + 1}", done, _REPARSED)
        mends[candidate] = mended_by(grammar, [*earlier, candidate.text], left, jobs=jobs)
    ranked = sorted(mends, key=lambda candidate: candidate.rank(len(mends[candidate])))
    return [candidate.hypothesis(mends[candidate]) for candidate in ranked if mends[candidate]]
