"""Algorithm III: words belong to lexical categories, and one category may follow another."""

from __future__ import annotations

from collections.abc import Iterator

from gramend.grammar import Word
from gramend.strings.examples import Example
from gramend.strings.frame import START, PositiveLearner, Production, Symbols

#: V_det derives a string that begins with a word of the category det.
PHRASE = "V_"


class AlgorithmIII(PositiveLearner):
    """The paper's V^det -> V^adj, "may be followed by", is written V_det -> det V_adj."""

    name = "Algorithm III"

    def __init__(self) -> None:
        super().__init__()
        # Dictionaries serve as sets that keep their order.
        self.followers: dict[str, dict[str, None]] = {START: {}}
        self.word_categories: dict[str, dict[str, None]] = {}

    def update(self, example: Example) -> None:
        previous = START
        for word, category in zip(example.symbols, self.categories(example), strict=True):
            self._add_word(category, word)
            self._add_follower(previous, category)
            previous = category

    def generates(self, symbols: Symbols) -> bool:
        reached = [START]
        for word in symbols:
            reached = [
                category
                for category in self.word_categories.get(word, ())
                if any(category in self.followers[previous] for previous in reached)
            ]
            if not reached:
                return False
        return True

    def rules(self) -> Iterator[Production]:
        for category, followers in self.followers.items():
            mother, first = (START, ()) if category == START else (PHRASE + category, (category,))
            if first:
                yield mother, first
            for follower in followers:
                yield mother, (*first, PHRASE + follower)
        entries = [(c, (Word(w),)) for w, found in self.word_categories.items() for c in found]
        yield from sorted(entries, key=lambda entry: entry[0])

    def restore(self, mother: str, daughters: tuple[str | Word, ...]) -> bool:
        match daughters:
            case (Word(word),) if mother != START and not mother.startswith(PHRASE):
                self._add_word(mother, word)
            case (str(phrase),) if mother == START and phrase.startswith(PHRASE):
                self._add_follower(START, phrase.removeprefix(PHRASE))
            case (str(first), str(phrase)) if mother == PHRASE + first and phrase.startswith(
                PHRASE
            ):
                self._add_follower(first, phrase.removeprefix(PHRASE))
            case (str(first),) if mother == PHRASE + first:
                self.followers.setdefault(first, {})
            case _:
                return False
        return True

    def _add_word(self, category: str, word: str) -> None:
        self.word_categories.setdefault(word, {})[category] = None
        self.followers.setdefault(category, {})

    def _add_follower(self, category: str, follower: str) -> None:
        self.followers.setdefault(category, {})[follower] = None
