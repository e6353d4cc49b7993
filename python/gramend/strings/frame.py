"""The generic steps that the learners share: initialise, select, update."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from gramend.errors import GramendError
from gramend.grammar import Grammar, Word
from gramend.strings import lexicon
from gramend.strings.examples import Example, Sample

START = "S"
Symbols = tuple[str, ...]
Production = tuple[str, tuple[str | Word, ...]]


class Learner(ABC):
    """A grammar that grows with each sample it is shown."""

    name: str

    @abstractmethod
    def learn(self, sample: Sample) -> None:
        """Take in more examples."""

    @abstractmethod
    def accepts(self, symbols: Symbols) -> bool:
        """Whether the grammar generates the string."""

    @property
    def reads_tags(self) -> bool:
        """Whether the grammar is over the input's tags, with a lexicon apart."""
        return False

    def fits(self, example: Example) -> bool:
        """Whether it is generated; if the grammar is over tags, with any words of those tags."""
        return self.accepts(example.symbols)

    @abstractmethod
    def productions(self) -> Iterator[Production]:
        """The grammar, whose start symbol is S."""

    def grammar(self) -> Grammar:
        """The grammar, ready for the parser."""
        return Grammar.loads(self.dumps(), "cfg")

    def dumps(self) -> str:
        """The grammar as .cfg text. Only the words cross to Prolog, as rules may be millions."""
        productions = list(self.productions())
        if not productions:
            raise GramendError("the best grammar found accepts nothing; try a lower --noise")
        words = list({d: None for _, right in productions for d in right if isinstance(d, Word)})
        entries = Grammar.from_productions(START, [(START, ()), *((START, (w,)) for w in words)])
        header, _, *lines = entries.text.removesuffix("\n").split("\n")
        spelling: dict[str | Word, str] = {
            word: line.partition("-> ")[2] for word, line in zip(words, lines, strict=True)
        }
        rules = (
            " ".join([mother, "->", *[spelling.get(d) or str(d) for d in daughters]])
            for mother, daughters in productions
        )
        return "\n".join([header, *rules, ""])

    def initialise(self, productions: Iterable[Production]) -> None:
        """Step 0, when it is not trivial: start from what this algorithm produced earlier."""
        raise GramendError(f"{self.name} cannot start from a grammar; give it all the strings")


class PositiveLearner(Learner):
    """The frame of Algorithms I to III, which learn from positive examples one at a time."""

    def __init__(self) -> None:
        self.accepts_empty = False
        self.characters = False

    def initialise(self, productions: Iterable[Production]) -> None:
        for production in productions:
            if production == (START, ()):
                self.accepts_empty = True
            elif not self.restore(*production):
                mother, daughters = production
                right = " ".join(repr(d.text) if isinstance(d, Word) else d for d in daughters)
                raise GramendError(f"{self.name} writes no rule like {mother} -> {right}")

    def select(self, sample: Sample) -> Iterable[Example]:
        """Step 1: every positive example is kept, and none is added."""
        return sample.positive

    def learn(self, sample: Sample) -> None:
        """Step 2: update the grammar for each selected example that it does not yet generate."""
        self.characters = sample.characters
        for example in self.select(sample):
            if not example.symbols:
                self.accepts_empty = True
            elif not self.generates(example.symbols):
                self.update(example)

    def accepts(self, symbols: Symbols) -> bool:
        return self.generates(symbols) if symbols else self.accepts_empty

    def productions(self) -> Iterator[Production]:
        yield from self.rules()
        if self.accepts_empty:
            yield START, ()

    def categories(self, example: Example) -> list[str]:
        """The lexical category of each symbol. A character is a category of its own."""
        if self.characters:
            return [_character_category(symbol) for symbol in example.symbols]
        return lexicon.categories(example.symbols, example.tags)

    @abstractmethod
    def update(self, example: Example) -> None:
        """Make the grammar generate a string that is not empty."""

    @abstractmethod
    def generates(self, symbols: Symbols) -> bool:
        """Whether the grammar generates a string that is not empty."""

    @abstractmethod
    def rules(self) -> Iterator[Production]:
        """The productions, apart from the one for the empty string."""

    @abstractmethod
    def restore(self, mother: str, daughters: tuple[str | Word, ...]) -> bool:
        """Take back one production of `rules`. False if it has none of their shapes."""


def _character_category(symbol: str) -> str:
    plain = symbol.isascii() and symbol.isalnum()
    return f"C_{symbol}" if plain else f"U_{symbol.encode().hex()}"
