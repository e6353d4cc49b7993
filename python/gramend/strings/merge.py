"""The learner that uses the negative examples, and tolerates noise."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from gramend.errors import GramendError
from gramend.grammar import Word
from gramend.strings.automaton import Automaton, Coded
from gramend.strings.examples import Sample
from gramend.strings.frame import START, Learner, Production, Symbols
from gramend.strings.lexicon import categories
from gramend.strings.search import find_automaton

DEFAULT_NOISE = 0.15
#: With fewer strings than this, nothing can show that a label is wrong.
FEWEST_FOR_NOISE = 50
LARGEST_ALPHABET = 200
COMMON_WORDS = 25


class StateMerging(Learner):
    """A small automaton for all the examples so far, written as a right-linear grammar.

    `noise` is the largest share of the labels that it may overrule.
    """

    name = "merge"

    def __init__(self, noise: float | None = None, seed: int = 0) -> None:
        if noise is not None and not 0 <= noise <= 0.5:
            raise GramendError(f"the noise is a share from 0 to 0.5, not {noise}")
        self.noise, self.seed = noise, seed
        self.positive: Counter[Symbols] = Counter()
        self.negative: Counter[Symbols] = Counter()
        #: The automaton's symbols: a word, or the name of a class of words.
        self.alphabet: list[str | Word] = []
        self.codes: dict[str, int] = {}
        self.automaton = Automaton([{}], [False])

    def learn(self, sample: Sample) -> None:
        self.positive.update(example.symbols for example in sample.positive)
        self.negative.update(example.symbols for example in sample.negative)
        noise = self._noise()
        self._choose_alphabet(exact=not noise and bool(self.negative))
        tally: dict[Coded, tuple[int, int]] = {}
        for symbols in {**self.positive, **self.negative}:
            string = tuple(map(self.codes.__getitem__, symbols))
            positive, negative = tally.get(string, (0, 0))
            tally[string] = positive + self.positive[symbols], negative + self.negative[symbols]
        if tally:
            self.automaton = find_automaton(tally, len(self.alphabet) or 1, noise, self.seed)

    def _noise(self) -> float:
        if self.noise is not None:
            return self.noise
        labels = self.positive.total() + self.negative.total()
        return DEFAULT_NOISE if self.negative and labels >= FEWEST_FOR_NOISE else 0.0

    def _choose_alphabet(self, *, exact: bool) -> None:
        """In a large vocabulary, a category stands in for each word too rare to learn from."""
        counts = Counter(chain.from_iterable(chain(self.positive, self.negative)))
        is_small = exact or len(counts) <= LARGEST_ALPHABET
        kept = counts if is_small else dict(counts.most_common(COMMON_WORDS))
        numbers: dict[str | Word, int] = {}
        for word in counts:
            symbol = Word(word) if word in kept else categories([word])[0]
            self.codes[word] = numbers.setdefault(symbol, len(numbers))
        self.alphabet = list(numbers)

    def accepts(self, symbols: Symbols) -> bool:
        return self.automaton.accepts(self.codes.get(symbol, -1) for symbol in symbols)

    def productions(self) -> Iterator[Production]:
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
                    yield name, (self.alphabet[symbol],)
                if transitions[target]:
                    yield name, (self.alphabet[symbol], names[target])
        if accepting[0]:
            yield START, ()
        used = {symbol for row in transitions for symbol in row}
        for word, code in sorted(self.codes.items(), key=lambda item: item[1]):
            if code in used and isinstance(category := self.alphabet[code], str):
                yield category, (Word(word),)
