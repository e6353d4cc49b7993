"""Running text in a grammar's own spelling, so that no variant of a word is learned as new."""

from __future__ import annotations

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from gramend.corpus.look_alikes import look
from gramend.corpus.rewording import reworded
from gramend.corpus.sentences import Entry, Sentence
from gramend.errors import GramendError
from gramend.grammar import Grammar
from gramend.parsing import parse

_STOPS = ".!?…。！？।"
_WRAPPERS = '"“”„«»‹›¿¡'
_APOSTROPHES = "'‘’"
_MARKS = _STOPS + _WRAPPERS + ",;:()[]—–、，"
_MARK = re.compile(rf"(\.{{2,}}|[{re.escape(_MARKS)}])")
_ABBREVIATION = re.compile(r"(?:[^\W\d_]\.){2,}")
_REMARK = re.compile(r"[\[(][^\W\d_]{3,}(?: [^\W\d_]+)*[\])]\.?")
_BULLET = re.compile(r"[-+>•◦‣▪·–—]|\(?[0-9]+[a-z]?[.)]|[a-z]\)")
_MARKUP = re.compile(r"</?(?:[abipsu]|br|em|strong|span|code) ?/?>|\*\*|`")
_MOST_MARKS = 6


class _Token(NamedTuple):
    text: str
    chunk: str | None = None
    """For a mark that was split off, what the file has."""


def tidied(
    grammar: Grammar, entries: Sequence[Entry], name: str, *, guess: bool = False
) -> list[Entry]:
    """The entries as the grammar spells them: without sentence capitals, attached marks or bullets.

    Where a good sentence can be read in two ways it is refused, unless `guess` is set.
    A remark such as "[applause]" is left with no words.
    """
    if all(word in grammar.words for entry in entries for word in entry.words):
        return list(entries)
    speller = _Speller(grammar, name, guess)
    entries = speller.without_list_marks(entries)
    entries = [reworded(entry, speller.separated(entry)) for entry in entries]
    entries = speller.without_full_stops(entries)
    return speller.with_split_codes(speller.recased(entries))


def _fold(word: str) -> str:
    return look(word).lower()


def _has_capitals(word: str) -> bool:
    """A lone capital, as in "I", says nothing about a grammar's habits."""
    return len(word) > 1 and word != word.lower()


class _Speller:
    def __init__(self, grammar: Grammar, name: str, guess: bool) -> None:
        self._grammar, self._known, self._name, self._guess = grammar, grammar.words, name, guess
        self._spellings: dict[str, list[str]] = {}
        for word in self._known:
            self._spellings.setdefault(_fold(word), []).append(word)
        self._has_stops = not self._known.isdisjoint(_STOPS)
        self._cased = any(map(_has_capitals, self._known))

    def _is_known(self, word: str) -> bool:
        return _fold(word) in self._spellings

    def _doubt(self, entry: Entry, cause: str) -> None:
        if entry.grammatical and not self._guess:
            raise GramendError(f"{self._name}:{entry.line}: {cause}")

    def without_list_marks(self, entries: Sequence[Entry]) -> list[Entry]:
        firsts = [entry.words[0] for entry in entries if entry.words]
        numbers = [int(first) for first in firsts if first.isdecimal() and len(first) < 10]
        numbered = (
            len(numbers) == len(firsts) > 2
            and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
            and not self._known.issuperset(firsts)
        )
        # A lone minus or plus may be a word to learn.
        bulleted = 3 * sum(bool(_BULLET.fullmatch(first)) for first in firsts) > 2 * len(firsts) > 2

        def is_mark(word: str) -> bool:
            if word in self._known or word.strip("().") in self._known:
                return numbered
            return numbered or bool(_BULLET.fullmatch(word) and (bulleted or word not in "-+>"))

        return [
            reworded(entry, entry.words[1:])
            if len(entry.words) > 1 and is_mark(entry.words[0])
            else entry
            for entry in entries
        ]

    def separated(self, entry: Entry) -> Sentence:
        """Attached marks become words if the grammar has them, and are dropped at the ends."""
        words = entry.words
        if self._known.issuperset(words) or "".join(words).isalnum():
            return words
        words = tuple(part for word in words for part in self._without_markup(word))
        if _REMARK.fullmatch(" ".join(words)) and words[0][0] not in self._known:
            return ()
        quoted = any(word[0] in _APOSTROPHES for word in words) and any(
            word.rstrip(_MARKS).endswith(tuple(_APOSTROPHES)) for word in words
        )
        marks = _MARKS + _APOSTROPHES * quoted
        tokens = [
            token
            for word, following in zip(words, (*words[1:], ""), strict=True)
            for token in self._split(word, following, marks)
        ]
        last = max((at for at, token in enumerate(tokens) if token.chunk is None), default=-1)
        kept = []
        for at, (text, chunk) in enumerate(tokens):
            ends = at > last and text[0] in _STOPS + ",;"
            if chunk is None or self._is_known(text) or (ends and self._has_stops):
                kept.append(text)
            elif not ends and text not in _WRAPPERS + _APOSTROPHES:
                self._doubt(
                    entry,
                    f'"{chunk}" has "{text}" attached, which the grammar lacks; --tokenize makes '
                    "that a word to learn, --tidy leaves it out, and --verbatim keeps the whole",
                )
        return tuple(kept)

    def _without_markup(self, word: str) -> list[str]:
        bare = _MARKUP.sub("", word)
        if ";" in bare:
            bare = html.unescape(bare)
        return [word] if word in self._known or not any(map(str.isalpha, bare)) else bare.split()

    def _split(self, chunk: str, following: str, marks: str) -> Iterator[_Token]:
        lead, trail = len(chunk) - len(chunk.lstrip(marks)), len(chunk) - len(chunk.rstrip(marks))
        if self._is_known(chunk) or lead == len(chunk) or max(lead, trail) > _MOST_MARKS:
            yield _Token(chunk)
            return
        cuts = sorted(product(range(lead + 1), range(trail + 1)), key=sum)
        known = ((a, b) for a, b in cuts if self._is_known(chunk[a : len(chunk) - b]))
        lead, trail = next(known, cuts[-1])
        end = len(chunk) - trail
        core, after = chunk[lead:end], chunk[end:]
        if _ABBREVIATION.fullmatch(core + after[:1]) and not self._is_known(core):
            core, after = core + ".", after[1:]
        elif after == "." and following and not following[0].isupper():
            core, after = core if self._is_known(core) else core + ".", ""
        yield from (_Token(mark, chunk) for mark in re.findall(r"\.{2,}|.", chunk[:lead]))
        yield from self._run_together(core, chunk)
        yield from (_Token(mark, chunk) for mark in re.findall(r"\.{2,}|.", after))

    def _run_together(self, core: str, chunk: str) -> list[_Token]:
        """Known words with no space between them, as in "yes,please" or "l'eau"."""
        if not self._is_known(core):
            pieces = [piece for piece in _MARK.split(core) if piece]
            words = [piece for piece in pieces if not _MARK.fullmatch(piece)]
            if all(word.isalpha() and len(word) > 1 and self._is_known(word) for word in words):
                return [_Token(piece, None if piece in words else chunk) for piece in pieces]
            if found := re.search(f"[{_APOSTROPHES}]", core):
                for cut in found.span():
                    if self._is_known(core[:cut]) and self._is_known(core[cut:]):
                        return [_Token(core[:cut]), _Token(core[cut:])]
        return [_Token(core)]

    def without_full_stops(self, entries: list[Entry]) -> list[Entry]:
        """Tokenised text ends its sentences with a mark. A rare "!" may be a word to learn."""

        def is_stopped(words: Sentence) -> bool:
            return len(words) > 1 and not words[-1].strip(_STOPS) and words[-1] not in self._known

        if self._has_stops or 2 * sum(is_stopped(one.words) for one in entries) <= len(entries):
            return entries
        return [reworded(e, e.words[:-1]) if is_stopped(e.words) else e for e in entries]

    def recased(self, entries: list[Entry]) -> list[Entry]:
        """Each word in the grammar's letter case, and each new word in one spelling."""
        unknown = [
            (word, opens)
            for entry in entries
            for word, opens in _placed(entry.words)
            if word not in self._known
        ]
        cased = self._cased and any(_has_capitals(w) for entry in entries for w in entry.words)
        prose = any(
            self._is_known(word) and word != word.lower() and (opens or not self._cased)
            for word, opens in unknown
        )
        # Only inside a sentence does a capital belong to the word.
        attested = Counter(word for word, opens in unknown if not opens or word == word.lower())
        usual = {_fold(word): word for word, _ in reversed(attested.most_common())}
        alike = {look(word): word for word, _ in reversed(attested.most_common())}

        def spelling(entry: Entry, word: str, opens: bool) -> str:
            if word in self._known:
                return word
            if self._is_known(word):
                return self._known_spelling(entry, word, sure=opens or not cased)
            if prose and not self._cased:
                return usual.get(_fold(word), word).lower()
            if found := alike.get(look(word)) or usual.get(_fold(word)):
                return found
            if not prose:
                return word
            self._doubt(
                entry,
                f'the new word "{word}" only opens sentences, so it may be "{word.lower()}"; '
                "--tidy takes it so, and --verbatim takes every word as written",
            )
            return word.lower()

        return [
            entry._replace(words=tuple(spelling(entry, *one) for one in _placed(entry.words)))
            for entry in entries
        ]

    def _known_spelling(self, entry: Entry, word: str, *, sure: bool) -> str:
        # Lower case comes first.
        spellings = sorted(self._spellings[_fold(word)], reverse=True)
        if alike := [known for known in spellings if look(known) == look(word)]:
            return alike[0]
        if not sure or len(spellings) > 1:
            self._doubt(
                entry,
                f'"{word}" may be a new word, or the grammar\'s "{spellings[0]}"; --tidy takes '
                "the grammar's spelling, and --verbatim takes every word as written",
            )
        return spellings[0]

    def with_split_codes(self, entries: list[Entry]) -> list[Entry]:
        """A grammar may spell out "9:45" sign by sign."""
        spells_all = all(len(word) <= 1 for word in self._known)

        def signs(word: str) -> Sequence[str]:
            is_code = spells_all or not any(map(str.isalpha, word))
            whole = word in self._known or not is_code or not self._known.issuperset(word)
            return [word] if whole else word

        split = {
            entry.words: tuple(sign for word in entry.words for sign in signs(word))
            for entry in entries
        }
        split = {words: parts for words, parts in split.items() if parts != words}
        if not spells_all:
            results = parse(self._grammar, split.values())
            split = {w: one.words for w, one in zip(split, results, strict=True) if one.accepted}
        return [reworded(entry, split.get(entry.words, entry.words)) for entry in entries]


def _placed(words: Sentence) -> Iterator[tuple[str, bool]]:
    """Each word, and whether its place alone would give it a capital."""
    opens = True
    shouted = " ".join(words).isupper()
    for word in words:
        yield word, opens or shouted
        opens = word in _STOPS or (opens and not any(map(str.isalnum, word)))
