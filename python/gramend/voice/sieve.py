"""Which sentences of a corpus a template might match, for all the sentences at once.

The corpus is one string, and a set of positions in it is one integer, so a word of a template
costs an `and` and a shift. Spaces, punctuation and context are ignored, and a number is any
text. So the sieve keeps every match that hassil would find, and a few more.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from hassil.util import PUNCTUATION_STR, fold_case

from gramend.edits.patterns import Pattern, Reference, Series, Slot, Text
from gramend.voice.model import Scope

_IGNORED = dict.fromkeys(map(ord, f"{PUNCTUATION_STR} \n-_"))
_END = "\n"


@lru_cache(maxsize=1 << 16)
def _letters(text: str) -> str:
    return fold_case(text).translate(_IGNORED)


class Sieve:
    def __init__(self, sentences: Sequence[Iterable[str]], unknown: Collection[str] = ()) -> None:
        """Each sentence is given in all its forms. The `unknown` lists may hold anything."""
        lines = ["".join(_letters(form) + _END for form in forms) for forms in sentences]
        self._offsets = list(accumulate(map(len, lines)))
        self._backwards, self._unknown = "".join(lines)[::-1], unknown
        self._zeros = dict.fromkeys(map(ord, set(self._backwards)), "0")
        self._starts: dict[str, int] = {}
        self._known: dict[tuple[Scope, str, int], int] = {}
        everywhere = (1 << len(self._backwards)) - 1
        self._ends = self._starts_of(_END)
        self._inside = everywhere ^ self._ends
        self._beginnings = (self._ends << 1 | 1) & everywhere

    def passed(self, pattern: Series, scope: Scope) -> list[int]:
        """The numbers of the sentences that it might match."""
        ends = self._after(pattern, self._beginnings, scope) & self._ends
        found = []
        while ends:
            found.append(bisect_right(self._offsets, ends.bit_length() - 1))
            ends &= (1 << (self._offsets[found[-1] - 1] if found[-1] else 0)) - 1
        return found

    def occurs(self, pattern: Series, scope: Scope) -> bool:
        """Whether it might match a part of some sentence."""
        return bool(self._after(pattern, self._inside, scope))

    def _starts_of(self, letters: str) -> int:
        if (found := self._starts.get(letters)) is None:
            if len(letters) > 1:
                found = self._starts_of(letters[0])
                for offset, letter in enumerate(letters[1:], 1):
                    found = found and found & self._starts_of(letter) >> offset
            elif ord(letters) in self._zeros:
                found = int(self._backwards.translate(self._zeros | {ord(letters): "1"}), 2)
            found = self._starts[letters] = found or 0
        return found

    def _after(self, pattern: Pattern | Series, at: int, scope: Scope) -> int:
        if isinstance(pattern, Text):
            letters = _letters(pattern.text)
            return (at & self._starts_of(letters)) << len(letters) if letters else at
        if isinstance(pattern, Series):
            for item in pattern.items:
                if not (at := self._after(item, at, scope)):
                    break
            return at
        if isinstance(pattern, Reference | Slot):
            key = scope, pattern.written, at
            if (found := self._known.get(key)) is None:
                found = self._known[key] = self._after_named(pattern, at, scope)
            return found
        found = at if pattern.optional else 0
        if pattern.any_order:
            return found | self._after_all(pattern.parts, at, scope)
        for part in pattern.parts:
            found |= self._after(part, at, scope)
        return found

    def _after_all(self, parts: tuple[Series, ...], at: int, scope: Scope) -> int:
        level = {frozenset(range(len(parts))): at}
        for _ in parts:
            following: dict[frozenset[int], int] = {}
            for left, here in level.items():
                for index in left:
                    if after := self._after(parts[index], here, scope):
                        following[left - {index}] = following.get(left - {index}, 0) | after
            level = following
        return level.get(frozenset(), 0)

    def _after_named(self, node: Reference | Slot, at: int, scope: Scope) -> int:
        if isinstance(node, Reference):
            rule = scope.define(node.name)
            return self._after(rule.pattern, at, scope) if rule else 0
        values = scope.values(node.source)
        if node.source in self._unknown or (values and (values.wildcard or values.numbers)):
            # The carry of the sum runs from each position to the end of its sentence.
            return ((at & self._inside) + self._inside) ^ self._inside | at
        found = 0
        for value in values.values if values else ():
            found |= self._after(value.pattern, at, scope)
        return found
