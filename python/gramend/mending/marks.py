"""Brackets and dependency trees as evidence: which spans may be phrases, and which must."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from gramend.corpus.sentences import Entry, Phrase, Sentence, Token

Span = tuple[int, int]

START, ANY_PHRASE = None, ""

# Dependency treebanks hang these on the word that a phrase structure grammar has them govern.
_FUNCTION_TAGS = frozenset({"ADP", "AUX", "CCONJ", "PART", "SCONJ"})


class Marked(tuple[str, ...]):
    """Words that must parse as `root`, with no phrase on a `barred` span."""

    root: str | None
    barred: tuple[Span, ...]

    def __new__(
        cls, words: Iterable[str], root: str | None = START, barred: Iterable[Span] = ()
    ) -> Marked:
        marked = super().__new__(cls, words)
        marked.root, marked.barred = root, tuple(barred)
        return marked

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Marked) and marks(self) == marks(other) and self[:] == other[:]

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


def marks(words: Sentence) -> tuple[str | None, tuple[Span, ...]]:
    """The root and the barred spans of any sentence."""
    return (words.root, words.barred) if isinstance(words, Marked) else (START, ())


def is_whole(words: Sentence) -> bool:
    """False for a phrase that was marked inside a sentence."""
    return marks(words)[0] is START


def marked_like(source: Sentence, words: Sentence) -> Sentence:
    """Other words as the same kind of phrase, and with the same shape if there are as many."""
    root, barred = marks(source)
    return _marked(words, root, barred if len(words) == len(source) else ())


def tasks(entry: Entry, labels: Mapping[str, str]) -> list[Sentence]:
    """The sentence, and then each of its bracketed phrases, which has fewer gaps than the whole.

    `labels` has the grammar's, by their own spelling and by their case-folded one.
    """
    words, phrases = entry.words, entry.phrases

    def part(start: int, end: int, root: str | None) -> Sentence:
        barred = _spans(start, end, lambda span: any(_cross(span, one) for one in phrases))
        if root is START and entry.tokens:
            barred = sorted({*barred, *_headless_spans(entry.tokens)})
        return _marked(words[start:end], root, barred)

    found = [part(0, len(words), START)]
    for start, end, label in phrases:
        root = labels.get(label or "") or labels.get((label or "").casefold(), ANY_PHRASE)
        if root or 1 < end - start < len(words):
            found.append(part(start, end, root))
    return found


def _marked(words: Sentence, root: str | None, barred: Sequence[Span]) -> Sentence:
    return Marked(words, root, barred) if barred or root is not START else words


def _spans(start: int, end: int, is_barred: Callable[[Span], bool]) -> list[Span]:
    """The barred spans between two points, counted from the first."""
    spans = combinations(range(start, end + 1), 2)
    return [(left - start, right - start) for left, right in spans if is_barred((left, right))]


def _cross(span: Span, phrase: Phrase) -> bool:
    left, right = span
    return left < phrase.start < right < phrase.end or phrase.start < left < phrase.end < right


def _headless_spans(tokens: Sequence[Token]) -> Iterator[Span]:
    """A phrase is a word with some of its dependents, each whole, and perhaps a function word."""
    dependents: list[list[int]] = [[] for _ in tokens]
    for place, token in enumerate(tokens):
        if token.head is not None:
            dependents[token.head].append(place)
    for left, right in combinations(range(len(tokens) + 1), 2):
        inside = range(left, right)
        tops = [at for at in inside if tokens[at].head not in inside]
        unfinished = {at for at in inside if any(one not in inside for one in dependents[at])}
        if len(tops) == 1:
            is_phrase = unfinished <= {*tops}
        else:
            heads = {tokens[at].head for at in tops}
            governs = any(tokens[at].tag in _FUNCTION_TAGS for at in tops)
            is_phrase = governs and len(heads) == 1 and not unfinished and right - left > 1
        if not is_phrase and right - left < len(tokens):
            yield left, right
