"""Learning a grammar from strings, and measuring it on strings that it has not seen."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from gramend.errors import GramendError
from gramend.grammar import Grammar, Word
from gramend.progress import Progress, silent
from gramend.strings.algorithm1 import AlgorithmI
from gramend.strings.algorithm2 import AlgorithmII
from gramend.strings.algorithm3 import AlgorithmIII
from gramend.strings.examples import Example, Sample
from gramend.strings.frame import Learner, Production, Symbols
from gramend.strings.scores import Scores, score_table

_PAPER_ALGORITHMS: dict[str, Callable[[], Learner]] = {
    "1": AlgorithmI,
    "2": AlgorithmII,
    "3": AlgorithmIII,
}
ALGORITHMS = (*_PAPER_ALGORITHMS, "merge")
HELD_OUT_SHARE = 0.2
FEWEST_TO_HOLD_OUT = 10


@dataclass(frozen=True)
class Induction:
    """A learner that has seen the whole sample, and how well the algorithm does."""

    learner: Learner
    training: Scores
    #: None when the sample is too small to hold any string out.
    held_out: Scores | None
    #: Always giving the commoner label of the training strings, on the same held-out strings.
    majority: Scores | None

    def __str__(self) -> str:
        name = self.learner.name
        rows = [
            (
                f"{method}, {scores.total:,} {part} strings",
                [scores.q, scores.precision, scores.recall],
            )
            for method, part, scores in (
                (name, "held-out", self.held_out),
                ("majority baseline", "held-out", self.majority),
                (name, "training", self.training),
            )
            if scores is not None
        ]
        return score_table(["", "Q", "precision", "recall"], rows)


def new_learner(algorithm: str, *, noise: float | None = None, seed: int = 0) -> Learner:
    """A learner that knows nothing yet. `algorithm` is one of ALGORITHMS."""
    if algorithm == "merge":
        from gramend.strings.merge import StateMerging

        return StateMerging(noise, seed)
    if algorithm not in _PAPER_ALGORITHMS:
        raise GramendError(
            f"there is no algorithm {algorithm!r}; choose from {', '.join(ALGORITHMS)}"
        )
    if noise is not None:
        raise GramendError("only merge allows for noise")
    return _PAPER_ALGORITHMS[algorithm]()


def induce(
    sample: Sample,
    algorithm: str = "merge",
    *,
    test: Sample | None = None,
    earlier: Grammar | None = None,
    noise: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Induction:
    """Learn from the whole sample, starting from the `earlier` result of the same algorithm.

    Without `test`, the held-out figures come from a second learner that sees four fifths of it.
    """
    if not sample.positive:
        raise GramendError("there is no string to accept")

    def trained(part: Sample) -> Learner:
        learner = new_learner(algorithm, noise=noise, seed=seed)
        if earlier is not None:
            try:
                learner.initialise(_productions(earlier))
            except GramendError as error:
                raise GramendError(f"{earlier.name}: {error}") from None
        learner.learn(part)
        return learner

    progress("learning", 0, 0)
    learner = tested = trained(sample)
    rest = sample
    if test is None:
        progress("testing on held-out strings", 0, 0)
        rest, test = _split(sample, Random(seed))
        tested = trained(rest) if test else learner
    if not test:
        return Induction(learner, score(learner, sample), None, None)
    commoner = len(rest.positive) > len(rest.negative)
    majority = Scores.of((label, commoner) for _, label in _labelled(test))
    return Induction(learner, score(learner, sample), score(tested, test), majority)


def score(learner: Learner, sample: Sample) -> Scores:
    """How a learner's grammar labels a sample."""
    return Scores.of((label, learner.fits(example)) for example, label in _labelled(sample))


def _labelled(sample: Sample) -> Iterator[tuple[Example, bool]]:
    yield from ((example, True) for example in sample.positive)
    yield from ((example, False) for example in sample.negative)


def _split(sample: Sample, random: Random) -> tuple[Sample, Sample]:
    """The same share of each class is held out, and every copy of a string goes one way."""
    labels = {example.symbols: label for example, label in _labelled(sample)}
    held_out: set[Symbols] = set()
    for side in (True, False) if len(labels) >= FEWEST_TO_HOLD_OUT else ():
        strings = [symbols for symbols, label in labels.items() if label == side]
        held_out.update(random.sample(strings, round(HELD_OUT_SHARE * len(strings))))
    rest, test = (
        Sample(
            [example for example in sample.positive if (example.symbols in held_out) == held],
            [example for example in sample.negative if (example.symbols in held_out) == held],
            sample.characters,
        )
        for held in (False, True)
    )
    return rest, test


def _productions(grammar: Grammar) -> Iterator[Production]:
    for rule in grammar.rules:
        mother, _, *daughters = rule.skeleton.split()
        yield mother, tuple(Word(d[1:-1]) if d.startswith("'") else d for d in daughters)
