"""What the symbols of an automaton stand for: words, or classes of words."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from gramend.grammar import Word
from gramend.strings.automaton import Coded
from gramend.strings.examples import Example
from gramend.strings.frame import START, Production
from gramend.strings.lexicon import categories

UNKNOWN = -1
LARGEST_ALPHABET = 200
COMMON_WORDS = 25
_MARK_NAMES = {
    ",": "COMMA",
    ".": "STOP",
    ":": "COLON",
    "$": "DOLLAR",
    "#": "HASH",
    "(": "LRB",
    ")": "RRB",
    "``": "OPEN_QUOTE",
    "''": "CLOSE_QUOTE",
}


class Alphabet:
    """Numbered symbols, each a word or the name of a class, and the symbols of each word."""

    def __init__(self) -> None:
        self.symbols: list[str | Word] = []
        #: A word's symbols, the commonest first.
        self.codes: dict[str, list[int]] = {}
        #: Empty unless the classes are the input's tags.
        self.tag_codes: dict[str, int] = {}

    @classmethod
    def of_words(cls, counts: Counter[str], *, exact: bool) -> Alphabet:
        """In a large vocabulary, a category stands in for each word too rare to learn from."""
        is_small = exact or len(counts) <= LARGEST_ALPHABET
        kept = counts if is_small else dict(counts.most_common(COMMON_WORDS))
        alphabet = cls()
        numbers: dict[str | Word, int] = {}
        for word in counts:
            symbol = Word(word) if word in kept else categories([word])[0]
            alphabet.codes[word] = [numbers.setdefault(symbol, len(numbers))]
        alphabet.symbols = list(numbers)
        return alphabet

    @classmethod
    def of_tags(cls, examples: Iterable[Example]) -> Alphabet:
        """A class for each tag, holding the words that have had it."""
        alphabet = cls()
        uses: dict[str, Counter[int]] = defaultdict(Counter)
        for example in examples:
            for word, tag in zip(*example, strict=True):
                if tag not in alphabet.tag_codes:
                    alphabet.tag_codes[tag] = len(alphabet.symbols)
                    alphabet.symbols.append(alphabet._class_name(tag))
                uses[word][alphabet.tag_codes[tag]] += 1
        alphabet.codes = {word: [code for code, _ in n.most_common()] for word, n in uses.items()}
        return alphabet

    def _class_name(self, tag: str) -> str:
        """The tag, spelled so that every notation takes it and no state or other class has it."""
        name = _MARK_NAMES.get(tag) or re.sub(r"[^A-Za-z0-9]+", "_", tag.replace("$", "S"))
        name = name.strip("_")
        if not name[:1].isalpha() or re.fullmatch(f"{START}|Q[0-9]+", name.upper()):
            name = f"TAG_{name}"
        while name.lower() in (str(symbol).lower() for symbol in self.symbols):
            name += "_"
        return name

    def coded(self, example: Example) -> Coded:
        """An example's symbols: those of its tags if they count, else each word's commonest."""
        if self.tag_codes and example.tags:
            return tuple(self.tag_codes.get(tag, UNKNOWN) for tag in example.tags)
        return tuple(self.codes.get(word, [UNKNOWN])[0] for word in example.symbols)

    def entries(self, used: set[int]) -> Iterator[Production]:
        """The lexicon of these symbols, class by class."""
        pairs = [(code, word) for word, codes in self.codes.items() for code in codes]
        for code, word in sorted(pairs, key=lambda pair: pair[0]):
            if code in used and isinstance(name := self.symbols[code], str):
                yield name, (Word(word),)
