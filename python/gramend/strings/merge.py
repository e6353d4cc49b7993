"""The default learner. It uses negative examples where there are any, and tolerates noise."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from gramend.errors import GramendError
from gramend.strings.alphabet import UNKNOWN, Alphabet
from gramend.strings.automaton import Automaton, Coded
from gramend.strings.examples import Example, Sample
from gramend.strings.frame import START, Learner, Production, Symbols
from gramend.strings.positives import generalise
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
        self.positive: Counter[Example] = Counter()
        self.negative: Counter[Example] = Counter()
        self.alphabet = Alphabet()
        self.automaton = Automaton([{}], [False])
        #: The strings that fit no pattern. Each gets a flat rule of its own.
        self.listed: list[Coded] = []
        self._with_listed = self.automaton

    @property
    def reads_tags(self) -> bool:
        return bool(self.alphabet.tag_codes)

    def learn(self, sample: Sample) -> None:
        self.positive.update(sample.positive)
        self.negative.update(sample.negative)
        noise = self._noise()
        exact = not noise and bool(self.negative)
        if self.positive and all(len(e.tags) == len(e.symbols) for e in self.positive):
            self._fit(Alphabet.of_tags(self.positive), noise)
            # Classes may be too coarse to keep every label, and then only the words will do.
            if not exact or not any(self.accepts(example.symbols) for example in self.negative):
                return
        words = Counter(word for e in chain(self.positive, self.negative) for word in e.symbols)
        self._fit(Alphabet.of_words(words, exact=exact), noise)

    def _noise(self) -> float:
        if self.noise is not None:
            return self.noise
        labels = self.positive.total() + self.negative.total()
        return DEFAULT_NOISE if self.negative and labels >= FEWEST_FOR_NOISE else 0.0

    def _fit(self, alphabet: Alphabet, noise: float) -> None:
        self.alphabet, self.listed = alphabet, []
        positive, negative = self._coded(self.positive), self._coded(self.negative)
        symbols = len(alphabet.symbols) or 1
        if negative:
            tally = {s: (positive[s], negative[s]) for s in {**positive, **negative}}
            self.automaton = find_automaton(tally, symbols, noise, self.seed)
        elif positive:
            self.automaton = generalise(list(positive), symbols, self.seed)
            left_out = [string for string in positive if not self.automaton.accepts(string)]
            if sum(map(positive.__getitem__, left_out)) > noise * positive.total():
                self.listed = left_out
        self._with_listed = self.automaton.with_exceptions(dict.fromkeys(self.listed, True))

    def _coded(self, examples: Counter[Example]) -> Counter[Coded]:
        """A negative with an unknown word or tag teaches nothing: no grammar here accepts it."""
        strings: Counter[Coded] = Counter()
        for example, count in examples.items():
            if UNKNOWN not in (string := self.alphabet.coded(example)):
                strings[string] += count
        return strings

    def accepts(self, symbols: Symbols) -> bool:
        rows, states = self._with_listed.transitions, {0}
        for word in symbols:
            codes = self.alphabet.codes.get(word, ())
            states = {rows[state][c] for state in states for c in codes if c in rows[state]}
        return any(self._with_listed.accepting[state] for state in states)

    def fits(self, example: Example) -> bool:
        if self.reads_tags and example.tags:
            return self._with_listed.accepts(self.alphabet.coded(example))
        return self.accepts(example.symbols)

    def productions(self) -> Iterator[Production]:
        transitions, accepting = self.automaton.transitions, self.automaton.accepting
        symbols = self.alphabet.symbols
        names = [START, *(f"Q{state}" for state in range(1, len(transitions)))]
        reentered = any(0 in row.values() for row in transitions)
        if reentered and (accepting[0] or self.listed):
            # The empty rule and the flat ones are for whole strings, so S may be on no right side.
            names[0] = "Q0"
            yield START, ("Q0",)
        for name, row in zip(names, transitions, strict=True):
            for symbol, target in row.items():
                if accepting[target]:
                    yield name, (symbols[symbol],)
                if transitions[target]:
                    yield name, (symbols[symbol], names[target])
        if accepting[0]:
            yield START, ()
        for string in sorted(self.listed, key=lambda string: (len(string), string)):
            yield START, tuple(symbols[symbol] for symbol in string)
        yield from self.alphabet.entries(set(chain(*transitions, *self.listed)))
