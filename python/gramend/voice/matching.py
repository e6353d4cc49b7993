"""Aligning templates with an example: what fills a slot, and how new words are best written."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from hassil.util import CJK_WHITESPACE, normalize_for_matching, remove_skip_words

from gramend.edits.alignment import FREE, MATCHED, Aligner, Edit, Phrase, Piece, Way, Ways
from gramend.edits.patterns import Series, Slot, Text, Unit
from gramend.voice import syntax
from gramend.voice.examples import Example
from gramend.voice.idioms import Idiom, Idioms
from gramend.voice.model import HOME_LISTS, Document, Scope, Value, ValueList
from gramend.voice.numbers import numbers_at
from gramend.voice.sieve import Sieve

_PIECE = 0.7
_LITERAL = 0.12
_FOREIGN = 0.05
_PER_USE = 0.02
_PER_BIT = 0.015
_SPELLING_OUT_A_VALUE = 1.5
_NEW_VALUE = 0.4
_WILD_WORD = 0.8
_NEAR_PER_WORD = 0.45
_KINSHIP = 0.4
_PER_CHOICE = 0.06
_PER_INTENT = 0.08
_PLACED_WORD = 0.7
_SAID_ELSEWHERE = 1.0
_FOR_OPTIONAL = 0.25
_KNOWN_NEIGHBOUR = 0.03
_NAMED_RULE = 0.02
_PER_LETTER = 0.15
_LONGEST_WORD = 6


def spoken_forms(document: Document, sentence: str) -> list[str]:
    """The sentence as hassil matches it: without its skip words, then with them if it has any."""
    spaced = document.spaced
    text = normalize_for_matching(sentence).text
    bare = remove_skip_words(text, document.data.get("skip_words") or (), not spaced)
    forms = (form if spaced else CJK_WHITESPACE.sub("", form) for form in (bare, text))
    return [form for form in dict.fromkeys(forms) if form]


class TemplateAligner(Aligner):
    """Where the example's slots are known, only their values fill them."""

    def __init__(
        self,
        document: Document,
        scope: Scope,
        idioms: Idioms,
        example: Example,
        said: str,
        budget: float,
    ) -> None:
        super().__init__(syntax.folded(said), scope, budget)
        self._document, self._scope, self._idioms = document, scope, idioms
        self._example, self._said = example, said
        self.bits = {name: 2 << index for index, name in enumerate(example.slots or ())}
        self._phrases: dict[int, list[Phrase]] = {}
        self._strangeness: dict[object, float] = {}

    @property
    def literal(self) -> str:
        """A template for this sentence alone."""
        return self._plain(0, len(self._said))

    @property
    def word_count(self) -> float:
        return len(self.text.split()) if self.rules.spaced else len(self.text) / 2

    @property
    def limit(self) -> float:
        """Edits that cost more leave too little of the sentence matched to call it near."""
        return 0.4 + _NEAR_PER_WORD * self.word_count

    def word_at(self, at: int) -> str:
        return self._said[at:].partition(" ")[0]

    def names(self, filled: int) -> frozenset[str]:
        return frozenset(name for name, bit in self.bits.items() if filled & bit)

    def fillings(self, slot: Slot, at: int, editing: bool) -> Ways:
        found, slots = self._scope.values(slot.source), self._example.slots
        free = slots is None or slot.name is None
        if not found or not (free or slot.name in self.bits):
            return {}
        at += self.text[at : at + 1] == " "
        filled = MATCHED | (0 if free else self.bits[str(slot.name)])
        wanted = None if slots is None or free else slots[str(slot.name)]
        ways: Ways = {}
        for end, way in self._values(found, at, wanted):
            # hassil needs no space after a value, and lets one pass.
            self.joints.update({end} - self.starts if self.text[end : end + 1] != " " else ())
            self._merge(ways, [((end, filled), way)])
        named = slot.source in HOME_LISTS
        if (
            editing
            and found.values
            and found.place not in self.frozen
            and not free
            and not self._is_said(found, wanted)
        ):
            for end, way in self._new_wordings(found, at, wanted, named):
                self._merge(ways, [((end, filled), way)])
        return ways

    def _values(self, found: ValueList, at: int, wanted: Any) -> Iterator[tuple[int, Way]]:
        if found.numbers:
            language = self._document.language
            for end, number in numbers_at(self.text, at, found.numbers, language):
                if wanted in (None, number):
                    yield end, FREE
        elif found.wildcard and wanted is None:
            for count, end in enumerate(self._word_ends(at) if at in self.starts else (), 1):
                yield end, Way(_WILD_WORD + _NEAR_PER_WORD * (count - 1), ())
        elif found.wildcard and isinstance(wanted, str) and self._said.startswith(wanted, at):
            yield at + len(wanted), FREE
        for value in found.values:
            if wanted is None or value.out in (None, wanted):
                for end, _ in self.ways(value.pattern, at):
                    said = self._said[at:end].strip()
                    if said and (wanted is None or value.out is not None or said == wanted):
                        yield end, FREE

    def _is_said(self, found: ValueList, wanted: Any) -> bool:
        return any(
            self.word_start(end) is not None
            for at in sorted(self.starts)
            for end, _ in self._values(found, at, wanted)
        )

    def _new_wordings(
        self, found: ValueList, at: int, wanted: Any, named: bool
    ) -> Iterator[tuple[int, Way]]:
        """A list may get a value, or a value another wording."""
        values = [value for value in found.values if value.out == wanted]
        if (
            not values
            and isinstance(wanted, str)
            and self.text.startswith(syntax.folded(wanted), at)
        ):
            place = (*found.place, "values", len(found.values))
            piece = Piece(wanted, wanted, wanted)
            edit = Edit("insert", Series(()), 0, 0, at, (piece,), place=place)
            yield at + len(wanted), Way(_PIECE + _NEW_VALUE, (edit,))
        for value in values:
            for (end, _), way in self.defined(value.place, value.pattern, at, True).items():
                if [edit.kind for edit in way.edits] == ["replace"]:
                    yield end, way._replace(cost=way.cost + _NEW_VALUE * (1 + named))

    def value_contexts(self, name: str) -> list[Value]:
        """The values that could fill this slot of the example, and that bring a context."""
        wanted = (self._example.slots or {}).get(name)
        lists = {slot.source for slot in self._slots if slot.name == name}
        found = filter(None, map(self._scope.values, sorted(lists)))
        return [
            value for one in found for value in one.values if value.context and value.out == wanted
        ]

    def phrases(self, at: int) -> Sequence[Phrase]:
        if at not in self._phrases:
            best: dict[tuple[int, int], Phrase] = {}
            for first in self._pieces(at):
                for rest in (Phrase(first.end, 0, 0, ()), *self.phrases(first.end)):
                    key, cost = (rest.end, first.filled | rest.filled), first.cost + rest.cost
                    if not first.filled & rest.filled and (
                        key not in best or cost < best[key].cost
                    ):
                        best[key] = Phrase(*key, cost, first.pieces + rest.pieces)
            self._phrases[at] = list(best.values())
        return self._phrases[at]

    def _pieces(self, at: int) -> list[Phrase]:
        best: dict[tuple[int, int], Phrase] = {}
        is_ending = at not in self.starts
        # Unless the slots are known, a value at the start of a word is likely to be chance.
        if is_ending and self._example.slots is None:
            return []
        spaced = self.rules.spaced
        for more, end in enumerate(self._word_ends(at)[: 1 if spaced else _LONGEST_WORD]):
            cost = _PIECE + _LITERAL + _PER_LETTER * (more - 1) * (not spaced)
            cost += _SPELLING_OUT_A_VALUE * (not self._in_values.isdisjoint(range(at, end)))
            after, word = self.word_start(end) or end, self._plain(at, end)
            word += self._kept_space(end)
            piece = Piece(word, word, word, self._idioms.is_optional(word), is_ending)
            best[after, 0] = Phrase(after, 0, cost, (piece,))
        for idiom, pattern, price in self._usable:
            for (end, filled), way in self.ways(pattern, at).items():
                start, slots = self.word_start(end), filled & ~MATCHED
                if start is None or not filled:
                    continue
                cost = price + way.cost
                if not slots and not self._in_values.isdisjoint(range(at, end)):
                    cost += _SPELLING_OUT_A_VALUE
                if (start, slots) not in best or cost < best[start, slots].cost:
                    plain = "" if self._scope.slots(pattern) else self._plain(at, end)
                    foreign = "<" in idiom.needed and not idiom.uses[self._example.intent or ""]
                    space = self._kept_space(end)
                    piece = Piece(
                        idiom.written + space,
                        idiom.needed + space,
                        plain and plain + space,
                        self._idioms.is_optional(idiom.needed),
                        is_ending,
                        foreign,
                    )
                    best[start, slots] = Phrase(start, slots, cost, (piece,))
        return list(best.values())

    def _kept_space(self, end: int) -> str:
        """Where pieces are written without spaces, those of the sentence must be kept."""
        return " " * (not self.rules.spaced and self._said[end : end + 1] == " ")

    def _plain(self, at: int, end: int) -> str:
        words = self._said[at:end].strip()
        return syntax.escaped(
            words if at or words[1:2].isupper() else words[:1].lower() + words[1:]
        )

    def _word_ends(self, at: int) -> list[int]:
        ends = range(at + 1, len(self.text))
        if self.rules.spaced:
            return [end for end in ends if self.text[end] == " "]
        return [end for end in ends if _can_end_a_word(self.text[end - 1], self.text[end])]

    @cached_property
    def _usable(self) -> list[tuple[Idiom, Series, float]]:
        """The idioms that match somewhere in the sentence, with their prices."""
        intent, usable = self._example.intent or "", []
        idioms = [one for one in self._idioms.all if one.portable or one.uses[intent]]
        written = {idiom.written for idiom in idioms}
        for name in self._scope.names("lists"):
            found = self._scope.values(name)
            for slot in self.bits:
                text = f"{{{name}}}" if name == slot else f"{{{name}:{slot}}}"
                if text not in written and found and (slot in name or found.values):
                    idioms.append(Idiom(text, text, Counter(), False))
        starts, sieve = sorted(self.starts), Sieve([[self._said]])
        for idiom in idioms:
            pattern = syntax.template(idiom.needed)
            if not sieve.occurs(pattern, self._scope):
                continue
            slots = self._scope.slots(pattern)
            if slots and self._example.slots is None:
                continue
            if not idiom.uses[intent] and any(slot.name in self.fixed for slot in slots):
                continue
            occurs = any(filled for at in starts for _, filled in self.ways(pattern, at))
            if occurs and self._scope.defines(pattern):
                uses = idiom.uses[intent] or sum(idiom.uses.values()) / 10
                price = _PIECE + _FOREIGN * (not idiom.uses[intent]) - _PER_USE * math.log1p(uses)
                price += _PER_BIT * math.log2(self._scope.size(pattern) or 1) * (not slots)
                price += 2 * _LITERAL * (bool(slots) and not idiom.portable)
                price -= _NAMED_RULE * (idiom.needed.startswith("<") and len(pattern.items) == 1)
                usable.append((idiom, pattern, price))
        return usable

    @cached_property
    def fixed(self) -> set[str]:
        """The example's slots that its intent's blocks fix, and its templates need not say."""
        slots = self._example.slots or {}
        return {
            name
            for block in self._document.blocks
            if block.intent == self._example.intent
            for name, value in (block.data.get("slots") or {}).items()
            if name in slots and slots[name] == value
        }

    @cached_property
    def _slots(self) -> list[Slot]:
        found = {s.written: s for _, pattern, _ in self._usable for s in self._scope.slots(pattern)}
        return list(found.values())

    @cached_property
    def _in_values(self) -> set[int]:
        """The positions of the words that say the example's slots."""
        return {
            inside
            for slot in self._slots
            if slot.name in self.bits and slot.name not in self.fixed
            for at in sorted(self.starts)
            for end, _ in self.ways(slot, at)
            if not self.text[end : end + 1].isalpha() or not self.rules.spaced
            for inside in range(at, end)
        }

    def slots_of(self, series: Series) -> int:
        return sum({self.bits.get(slot.name or "", 0) for slot in self._scope.slots(series)})

    def familiarity(self, left: Sequence[Unit], phrase: Phrase, right: Sequence[Unit]) -> float:
        pairs = [(unit.written, phrase.pieces[0].needed) for unit in left]
        pairs += [(phrase.pieces[-1].needed, unit.written) for unit in right]
        return _KNOWN_NEIGHBOUR * sum(self._idioms.are_neighbours(*pair) for pair in pairs)

    def sharing(self, place: Hashable, edits: Sequence[Edit]) -> float:
        """A word that other templates have elsewhere is seldom one more for a rule."""
        placed = any(self._was_known(piece) for edit in edits for piece in edit.pieces)
        return _PER_INTENT * math.log2(self._idioms.intents_using(place)) + _PLACED_WORD * placed

    def _was_known(self, piece: Piece) -> bool:
        """Whether the words were in the document before any repair."""
        if piece.needed == piece.plain:
            return self._idioms.has_word(syntax.folded(piece.plain))
        return self._idioms.matched(piece.needed, piece.plain)

    def strangeness(self, series: Series, units: Sequence[Unit], phrase: Phrase) -> float:
        if phrase.filled:
            return 0.0
        key = series, units[0].start, units[-1].end, phrase.pieces
        if (found := self._strangeness.get(key)) is None:
            old = Series(series.items[units[0].start : units[-1].end])
            found = self._unlikeness(old, " ".join(piece.plain for piece in phrase.pieces))
            # Without a sign of kinship, a word beside an optional one is safer than in its place.
            found += _FOR_OPTIONAL * (units[0].optional and found > -_KINSHIP / 2)
            # What stands beside this part in some template is not another way to say it.
            others = (unit.written for unit in self.rules.units(series) if unit not in units)
            beside = self._idioms.beside(old.written, self._example.intent or "")
            rest = syntax.folded(" ".join(others)) + beside
            words = (syntax.folded(piece.needed) for piece in phrase.pieces)
            if any(word in rest and _stands_in(word, rest) for word in words):
                found += _SAID_ELSEWHERE
            self._strangeness[key] = found
        return found

    def _unlikeness(self, old: Series, new: str) -> float:
        """A new alternative is likelier beside a form of the same word, or words of its length."""
        new = syntax.folded(new)
        words = {leaf.text for leaf in old.leaves if isinstance(leaf, Text)}
        if not words:
            return _LITERAL
        if self._idioms.are_alternatives(words, new):
            return -_KINSHIP
        alike = [word for word in words if word[:2] == new[:2] or word[-2:] == new[-2:]]
        likeness = max((SequenceMatcher(None, word, new).ratio() for word in alike), default=0)
        lengths = min(abs(math.log((len(word) + 1) / (len(new) + 1))) for word in words)
        choices = math.log2(1 + old.written.count("|"))
        return -_KINSHIP * likeness * (likeness >= 0.6) + 0.2 * lengths - _PER_CHOICE * choices


def _stands_in(word: str, text: str) -> bool:
    return bool(re.search(rf"(?<![\w<{{]){re.escape(word)}(?!\w)", text))


def _can_end_a_word(letter: str, following: str) -> bool:
    """In a script without spaces: not before a vowel sign, and not within a Latin word."""
    latin = (letter + following).isascii() and (letter + following).isalnum()
    return letter != " " and not latin and not unicodedata.category(following).startswith("M")
