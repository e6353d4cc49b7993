"""A sentence, and what a corpus may say about it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from gramend.corpus import documents

Sentence = tuple[str, ...]


class Phrase(NamedTuple):
    """The words from `start` up to `end`, which a user marked as one phrase."""

    start: int
    end: int
    label: str | None = None


class Token(NamedTuple):
    """What a dependency treebank says of one word."""

    head: int | None
    """The place of its head in the sentence, from 0. The root has none."""
    relation: str
    tag: str
    features: tuple[str, ...] = ()
    """Such as ``Number=Sing``."""


class Entry(NamedTuple):
    """A sentence, with what its file says about it."""

    words: Sentence
    line: int
    starred: bool = False
    """A leading `*`: no grammar should accept it."""
    parses: int | float | None = None
    """The number of parses that a test suite expects, which may be `math.inf`."""
    meaning: str | None = None
    """The text after `=>`."""
    phrases: tuple[Phrase, ...] = ()
    """Each before those inside it."""
    tokens: tuple[Token, ...] = ()
    """One for each word, or none."""

    @property
    def grammatical(self) -> bool:
        """Whether the file expects it to parse."""
        return not self.starred and self.parses != 0


Example = str | Entry | Iterable[str]
"""A sentence as a text, an entry, words, or an `nltk.Tree`."""


def is_tree(example: object) -> bool:
    """Whether it is an `nltk.Tree`, which is told without importing NLTK."""
    return isinstance(example, list) and hasattr(example, "leaves")


def each_example(sentences: Example | Iterable[Example]) -> list[Example]:
    """A lone text, entry or tree is one sentence, not its parts."""
    given: Any = sentences
    return [given] if isinstance(given, str | Entry) or is_tree(given) else list(given)


def as_sentence(sentence: Example) -> Sentence:
    """The words of a sentence. A text is split at white space."""
    if isinstance(sentence, Entry):
        return sentence.words
    if is_tree(sentence):
        leaves = sentence.leaves()  # type: ignore[attr-defined]
        return tuple(leaf if isinstance(leaf, str) else leaf[0] for leaf in leaves)
    return tuple(sentence.split() if isinstance(sentence, str) else sentence)


def as_sentences(sentences: Example | Iterable[Example]) -> list[Sentence]:
    """Each of several sentences as words."""
    return list(map(as_sentence, each_example(sentences)))


def tokens_of(words: Sequence[documents.Token], offset: int = 0) -> tuple[Token, ...]:
    """The analysis of a sentence that starts at `offset` in its document, if it has one."""
    tokens = tuple(
        Token(
            word.head - offset if word.head >= 0 else None, word.relation, word.tag, word.features
        )
        for word in words
    )
    return tokens if any(token.head is not None or token.tag for token in tokens) else ()
