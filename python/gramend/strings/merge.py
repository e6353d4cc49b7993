"""The learner that uses the negative examples, and tolerates noise."""

from __future__ import annotations

from collections.abc import Iterator

from gramend.errors import GramendError
from gramend.grammar import Word
from gramend.strings.automaton import Automaton, Coded
from gramend.strings.examples import Sample
from gramend.strings.frame import START, Learner, Production, Symbols
from gramend.strings.search import find_automaton

DEFAULT_NOISE = 0.15
#: With fewer strings than this, nothing can show that a label is wrong.
FEWEST_FOR_NOISE = 50


class StateMerging(Learner):
    """A small automaton for all the examples so far, written as a right-linear grammar.

    `noise` is the largest share of the labels that it may overrule.
    """

    name = "merge"

    def __init__(self, noise: float | None = None, seed: int = 0) -> None:
        if noise is not None and not 0 <= noise <= 0.5:
            raise GramendError(f"the noise is a share from 0 to 0.5, not {noise}")
        self.noise, self.seed = noise, seed
        self.codes: dict[str, int] = {}
        self.tally: dict[Coded, tuple[int, int]] = {}
        self.automaton = Automaton([{}], [False])

    def learn(self, sample: Sample) -> None:
        codes = self.codes
        for is_positive, examples in ((True, sample.positive), (False, sample.negative)):
            for example in examples:
                string = tuple([codes.setdefault(s, len(codes)) for s in example.symbols])
                positive, negative = self.tally.get(string, (0, 0))
                self.tally[string] = positive + is_positive, negative + (not is_positive)
        if self.tally:
            self.automaton = find_automaton(self.tally, len(codes) or 1, self._noise(), self.seed)

    def _noise(self) -> float:
        if self.noise is not None:
            return self.noise
        has_negatives = any(negative for _, negative in self.tally.values())
        labels = sum(map(sum, self.tally.values()))
        return DEFAULT_NOISE if has_negatives and labels >= FEWEST_FOR_NOISE else 0.0

    def accepts(self, symbols: Symbols) -> bool:
        return self.automaton.accepts(self.codes.get(symbol, -1) for symbol in symbols)

    def productions(self) -> Iterator[Production]:
        words = list(map(Word, self.codes))
        transitions, accepting = self.automaton.transitions, self.automaton.accepting
        names = [START, *(f"Q{state}" for state in range(1, len(transitions)))]
        reentered = any(0 in row.values() for row in transitions)
        if accepting[0] and reentered:
            # Only the start symbol is empty, and it is on no right side, so no string parses twice.
            names[0] = "Q0"
            yield START, ("Q0",)
        for name, row in zip(names, transitions, strict=True):
            for symbol, target in row.items():
                if accepting[target]:
                    yield name, (words[symbol],)
                if transitions[target]:
                    yield name, (words[symbol], names[target])
        if accepting[0]:
            yield START, ()
