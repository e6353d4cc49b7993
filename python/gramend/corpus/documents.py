"""A text as analysed words, with the spans of its mentions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from gramend.errors import GramendError

NO_HEAD = -1


class Span(NamedTuple):
    """0-based word offsets in the document, the end exclusive."""

    start: int
    end: int

    @property
    def order(self) -> tuple[int, int]:
        """The key of reading order: by start, the longer first."""
        return self.start, -self.end


@dataclass(slots=True)
class Token:
    """A word, analysed in the manner of Universal Dependencies."""

    form: str
    sentence: int
    #: The white space that follows it.
    space: str = " "
    lemma: str = ""
    #: The universal part of speech, or "" while the word is not analysed.
    tag: str = ""
    plural: bool = False
    #: The offset of the word it depends on.
    head: int = NO_HEAD
    relation: str = ""
    #: The type of the name that it is part of, such as "PERSON", where spaCy has found one.
    name_type: str = ""
    #: Such as "Number=Sing".
    features: tuple[str, ...] = ()


class Reference(Enum):
    """The three classes of definite noun phrase: E+ direct, E+ indirect and E-."""

    DIRECT = "direct"
    INDIRECT = "indirect"
    NONE = "non-referring"


@dataclass
class Annotation:
    """What the file says about reference. Only training and scoring may look at it."""

    #: Mentions of one entity share a number.
    entities: dict[Span, int]
    #: The classes, where the file states them. Otherwise they follow from `entities`.
    classes: dict[Span, Reference] | None = None


@dataclass
class Document:
    """One text. `spans` is None where the file marks no mentions."""

    name: str
    tokens: list[Token]
    spans: list[Span] | None = None
    annotation: Annotation | None = None
    #: Whether `spans` has every mention, or only the definite phrases and their antecedents.
    spans_complete: bool = True
    #: Slips in the file that the reader got past, each as "FILE:LINE: cause".
    warnings: list[str] = field(default_factory=list)

    def text(self, span: Span) -> str:
        """The words of a span, on one line."""
        tokens = self.tokens[span.start : span.end]
        return "".join(token.form + " " * bool(token.space) for token in tokens).rstrip()

    def sentences(self) -> Iterator[list[Token]]:
        """The words, sentence by sentence."""
        return (list(words) for _, words in groupby(self.tokens, attrgetter("sentence")))

    def sentence_around(self, offset: int, reach: int) -> Span:
        """The sentence that holds a word, up to `reach` words on either side of it."""
        near = range(max(0, offset - reach), min(len(self.tokens), offset + reach + 1))
        same = [at for at in near if self.tokens[at].sentence == self.tokens[offset].sentence]
        return Span(same[0], same[-1] + 1)

    def is_definite(self, span: Span) -> bool:
        """Whether the phrase starts with "the"."""
        return self.tokens[span.start].form.lower() == "the"


def check_is_text(text: str, name: str) -> None:
    """Refuse a file with a NUL, which is valid UTF-8 but never a word."""
    if (stray := text.find("\0")) >= 0:
        line = text.count("\n", 0, stray) + 1
        raise GramendError(f"{name}:{line}: a NUL byte; if the file is UTF-16, give --encoding")
