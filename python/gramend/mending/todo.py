"""The to-do list: sentences that still fail, grouped by the construction that they may need.

The fewest phrases that cover a sentence show what no rule joins. Sentences that fall into the
same phrases most likely lack the same rule, and so do groups that one guess mends.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from gramend import engine
from gramend.corpus.growth import split_by_parsing
from gramend.corpus.sentences import Sentence

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis

MOST_SENTENCES = 2_000
MOST_STEPS = 200_000
"""No more sentences are charted than this, and no more once their charts are this large."""

_EXAMPLES = 3
_LEAST_FIT = 0.1

GapKind = Literal["phrases", "words", "too_large", "brackets"]


@dataclass(frozen=True)
class Gap:
    """Sentences that fail in the same way."""

    kind: GapKind
    places: tuple[str, ...]
    """The unknown words, or else phrases that no rule joins, such as ``NP + Aux + VP``."""
    count: int
    """How many sentences fail so. It is an estimate if it exceeds those in `sentences`."""
    sentences: tuple[Sentence, ...]
    examples: tuple[str, ...]
    """The shortest, with brackets round what `places` names."""
    guess: Hypothesis | None
    """A repair that would mend some of them, but was not accepted."""


class _Piece(NamedTuple):
    label: str | None
    """None for a word that is in no phrase."""
    start: int
    end: int


class _Break(NamedTuple):
    """A sentence, and the pieces of it that put it in its group."""

    words: Sentence
    pieces: Sequence[_Piece]

    def texts(self) -> list[str]:
        return [" ".join(self.words[piece.start : piece.end]) for piece in self.pieces]

    def pattern(self) -> tuple[str, ...]:
        return tuple(piece.label or f"'{self.words[piece.start]}'" for piece in self.pieces)

    def parts(self) -> Iterator[_Break]:
        """Each run of two or three neighbouring pieces."""
        for length in 3, 2:
            for first in range(len(self.pieces) - length + 1):
                yield _Break(self.words, self.pieces[first : first + length])

    def obscurity(self) -> tuple[bool, int, Sentence]:
        """A short sentence with no other break shows a construction best."""
        covered = sum(piece.end - piece.start for piece in self.pieces)
        return covered < len(self.words), len(self.words), self.words

    def marked(self) -> str:
        words = list(self.words)
        for piece in self.pieces:
            words[piece.start] = f"[{words[piece.start]}"
            words[piece.end - 1] += "]"
        return " ".join(words)


def todo_list(
    grammar: Grammar, failing: Sequence[Sentence], guesses: Sequence[Hypothesis]
) -> tuple[Gap, ...]:
    """The sentences that `grammar` fails on, each in one group, largest group first."""
    occurrences = Counter(failing)
    vocabulary = {word for words in occurrences for word in words}
    unknown = {word for word in vocabulary if grammar.own_spelling(word) not in grammar.words}
    lacking = sorted(words for words in occurrences if not unknown.isdisjoint(words))
    known = sorted(words for words in occurrences if unknown.isdisjoint(words))
    charted = _charted(grammar, known)
    scale = sum(occurrences[words] for words in known) / (
        sum(occurrences[one.words] for one in charted) or 1
    )
    guesser = _Guesser(guesses)

    def gap(kind: GapKind, places: Sequence[str], groups: Sequence[list[_Break]]) -> Gap:
        ordered = (sorted(group, key=_Break.obscurity) for group in groups)
        breaks = [one for row in zip_longest(*ordered) for one in row if one]
        sentences = tuple(one.words for one in breaks for _ in range(occurrences[one.words]))
        count = len(sentences) if kind == "words" else round(scale * len(sentences))
        examples = tuple(one.marked() for one in breaks[:_EXAMPLES])
        # What mends one sentence of a mixed group says nothing of the others.
        guess = None if kind == "words" and len(places) > 1 else guesser.best(groups[0])
        return Gap(kind, tuple(places), count, sentences, examples, guess)

    gaps = [gap("words", words, [group]) for words, group in _by_word(lacking, unknown)]
    if large := [one for one in charted if one.words and not one.pieces]:
        gaps.append(gap("too_large", [], [large]))
    whole = [one.words for one in charted if len(one.pieces) == 1]
    parsing = set(split_by_parsing(grammar, whole, 1)[0])
    if crossed := [_Break(words, []) for words in sorted(parsing)]:
        gaps.append(gap("brackets", [], [crossed]))
    broken = [one for one in charted if one.words not in parsing]
    patterns = _by_pattern([one for one in broken if one.pieces or not one.words])
    gaps += [gap("phrases", list(map(_place, own)), own) for own in guesser.merged(patterns)]
    return tuple(sorted(gaps, key=lambda one: (-one.count, one.kind, one.places)))


def _by_word(
    sentences: Sequence[Sentence], unknown: set[str]
) -> Iterator[tuple[list[str], list[_Break]]]:
    """Each sentence goes with its commonest unknown word. Words with one sentence go together."""
    counts = Counter(word for words in sentences for word in unknown.intersection(words))
    groups: dict[str, list[_Break]] = defaultdict(list)
    for words in sentences:
        word = max(filter(unknown.__contains__, words), key=counts.__getitem__)
        at = words.index(word)
        groups[word].append(_Break(words, [_Piece(None, at, at + 1)]))
    yield from (([word], group) for word, group in groups.items() if len(group) > 1)
    if rare := sorted(word for word, group in groups.items() if len(group) == 1):
        yield rare, [groups[word][0] for word in rare]


def _charted(grammar: Grammar, sentences: Sequence[Sentence]) -> list[_Break]:
    """The pieces of as many sentences as the budget allows, drawn at random."""
    drawn = Random(0).sample(sentences, min(len(sentences), MOST_SENTENCES))
    spelled = [list(map(grammar.own_spelling, words)) for words in drawn]
    covers = engine.call(
        "report.pieces", grammar=grammar.handle_for(spelled), sentences=spelled, steps=MOST_STEPS
    )
    return [
        _Break(words, [_Piece(*piece) for piece in cover])
        for words, cover in zip(drawn, covers, strict=False)
    ]


def _by_pattern(breaks: Sequence[_Break]) -> list[list[_Break]]:
    """A sentence like no other tends to have several gaps, so it goes by a part of its pattern."""
    wholes = Counter(one.pattern() for one in breaks)
    odd = [one for one in breaks if wholes[one.pattern()] == 1]
    parts = Counter(pattern for one in odd for pattern in {part.pattern() for part in one.parts()})

    def likelihood(part: _Break) -> tuple[bool, int, int]:
        pattern = part.pattern()
        is_group = wholes[pattern] > 1
        return is_group, len(pattern) * is_group, wholes[pattern] + parts[pattern]

    groups = defaultdict(list)
    for one in breaks:
        chosen = one
        if wholes[one.pattern()] == 1 and len(one.pieces) > 3:
            chosen = max(one.parts(), key=likelihood)
        groups[chosen.pattern()].append(chosen)
    return [groups[key] for key in sorted(groups, key=lambda key: (-len(groups[key]), key))]


def _place(group: Sequence[_Break]) -> str:
    """The group's labels, each with its word if most of the sentences have the same one there."""
    place = []
    columns = zip(*(one.texts() for one in group), strict=True)
    for name, piece, texts in zip(group[0].pattern(), group[0].pieces, columns, strict=True):
        [(text, count)] = Counter(texts).most_common(1)
        usual = piece.label and " " not in text and count > max(1, len(group) / 2)
        place.append(f"{name} ('{text}')" if usual else name)
    return " + ".join(place)


class _Guesser:
    """Matches groups with repairs, by the sentences that each repair is known to mend."""

    def __init__(self, guesses: Sequence[Hypothesis]) -> None:
        # An empty rule mends whatever lacks anything, so it points at no construction.
        self._mends = [(one, set(one.mends)) for one in guesses if not one.skeleton.endswith("->")]
        self._tried = {words for one in guesses for words in one.mends}

    def best(self, group: Sequence[_Break]) -> Hypothesis | None:
        """A guess fits if it mends much of the group and little else.

        A pun often fits a little better than the right rule, so the score decides among the best.
        """
        own = self._tried.intersection(one.words for one in group)
        fits = [
            (guess, len(both) ** 2 / (len(own) * len(mends)))
            for guess, mends in self._mends
            if (both := own & mends)
        ]
        least = max([_LEAST_FIT, *(fit * 2 / 3 for _, fit in fits)])
        alike = (guess for guess, fit in fits if fit >= least)
        return max(alike, key=lambda guess: guess.score, default=None)

    def merged(self, groups: Sequence[list[_Break]]) -> list[list[list[_Break]]]:
        """Groups go together if they have the same guess, and it mends most of each."""
        together: dict[str | int, list[list[_Break]]] = defaultdict(list)
        for number, group in enumerate(groups):
            guess, own = self.best(group), self._tried.intersection(one.words for one in group)
            if guess and 2 * len(own.intersection(guess.mends)) > len(own):
                together[guess.text].append(group)
            else:
                together[number].append(group)
        return list(together.values())
