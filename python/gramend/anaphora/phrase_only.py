"""The methods that see no context: the majority class, and the string learners."""

from __future__ import annotations

from dataclasses import dataclass

from gramend.anaphora.decisions import Decision
from gramend.anaphora.links import Case
from gramend.anaphora.phrases import Phrase
from gramend.strings.examples import Example, Sample
from gramend.strings.induction import new_learner
from gramend.strings.lexicon import categories


def as_example(phrase: Phrase) -> Example:
    """The phrase as a string of tagged words, in lower case."""
    words = tuple(token.form.lower() for token in phrase.tokens)
    return Example(words, tuple(token.tag for token in phrase.tokens))


@dataclass(frozen=True)
class Majority:
    """The same answer for every phrase."""

    referring: bool

    def decide(self, case: Case) -> Decision:
        """The commoner class of the training phrases."""
        return Decision(case.phrase, self.referring, "the commoner class in training")


class StringMethod:
    """A phrase refers if a grammar learned from the training phrases generates it.

    State merging reads lexical categories, as there are far too many words for an automaton.
    """

    def __init__(self, algorithm: str, sample: Sample) -> None:
        self.learner, self.by_category = new_learner(algorithm), algorithm == "merge"
        positive, negative = (
            list(map(self._seen, side)) for side in (sample.positive, sample.negative)
        )
        self.learner.learn(Sample(positive, negative))

    def _seen(self, example: Example) -> Example:
        return Example(tuple(categories(*example))) if self.by_category else example

    def decide(self, case: Case) -> Decision:
        """Whether the grammar generates the phrase."""
        referring = self.learner.accepts(self._seen(as_example(case.phrase)).symbols)
        verb = "generates" if referring else "does not generate"
        return Decision(case.phrase, referring, f"the grammar from {self.learner.name} {verb} it")
