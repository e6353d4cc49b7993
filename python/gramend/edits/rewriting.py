"""Writing edits into a pattern, and carrying them over to a pattern like it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from gramend.edits.alignment import Edit, Piece
from gramend.edits.patterns import Group, Pattern, Rules, Series, Unit, nodes

_SHORTEST_STEM = 4
_LONGEST_ENDING = 3
_WITH_ENDINGS = re.compile(r"([^\W\d]+)(?:\[([\w|]+)\]|\(([\w|]+)\))?")
_SPELLING = re.compile(r"[\s()\[\]]")


def widened(pattern: Series, edits: Sequence[Edit], rules: Rules, *, plain: bool = False) -> str:
    """The pattern with the edits as choices, so that it still matches all that it did."""
    return _Writer(edits, rules, keeping=True, plain=plain).text(pattern)


def changed(pattern: Series, edits: Sequence[Edit], rules: Rules, *, plain: bool = False) -> str:
    """A pattern that matches only with the edits."""
    text = _Writer(edits, rules, keeping=False, plain=plain).text(pattern)
    return " ".join(text.split())


def spelled(pieces: Sequence[Piece], rules: Rules, *, plain: bool = False) -> str:
    """The pieces in a row. With `plain`, only those that fill a slot keep their other choices."""
    texts = ((piece.plain or piece.needed) if plain else piece.written for piece in pieces)
    gaps = (" " * (rules.spaced and not piece.is_ending) for piece in pieces)
    return "".join(map(str.__add__, gaps, texts)).lstrip()


def carried(
    edit: Edit, origin: Series, pattern: Series, rules: Rules, *, anywhere: bool = False
) -> Edit | None:
    """The same edit where `pattern` has the units that it was made to, or made between.

    It needs a neighbour in common too, but for a new alternative if that may go `anywhere`.
    """
    source = [_key(unit) for unit in rules.units(edit.series)]
    wanted = source[edit.first : edit.last]
    edge = edit.series is origin and edit.first in (0, len(source))
    ours, theirs = ({_key(unit) for unit in rules.units(one)} for one in (origin, pattern))
    # Another word for the same thing fits anywhere, but a change of shape needs a like pattern.
    longest = max(len(ours), len(theirs))
    if edit.kind != "replace" and longest > 2 and 2 * len(ours & theirs) <= longest:
        return None
    found: list[tuple[int, Edit]] = []
    for series in nodes(pattern):
        if not isinstance(series, Series):
            continue
        keys = [_key(unit) for unit in rules.units(series)]
        if series is not pattern and len(keys) < 2:
            continue
        for first in range(len(keys) - len(wanted) + 1):
            last = first + len(wanted)
            outer = series is pattern
            left = keys[first - 1 : first] == source[edit.first - 1 : edit.first]
            right = keys[last : last + 1] == source[edit.last : edit.last + 1]
            if wanted:
                free = edit.kind == "replace" and (anywhere or "|" in "".join(wanted))
                fits = keys[first:last] == wanted and (free or left or right)
            elif edge:
                beside = left if edit.first else right
                fits = outer and first == (len(keys) if edit.first else 0) and (anywhere or beside)
            else:
                fits = left and right and (outer or 0 < first < len(keys))
            if fits and not (edit.kind == "omit" and rules.units(series)[first].optional):
                middle = edit.middle - edit.first + first
                moved = edit._replace(series=series, first=first, last=last, middle=middle)
                found.append((left + right, moved))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _key(unit: Unit) -> str:
    """The same for the same alternatives, however they are ordered and spaced."""
    return "|".join(sorted(_SPELLING.sub("", unit.written).lower().split("|")))


def differ_in_one_unit(one: Series, other: Series, rules: Rules) -> bool:
    """As the rules for opposite meanings often do."""
    ours, theirs = (list(map(_key, rules.units(series))) for series in (one, other))
    return len(ours) == len(theirs) and sum(map(str.__ne__, ours, theirs)) == 1


class _Writer:
    def __init__(self, edits: Iterable[Edit], rules: Rules, *, keeping: bool, plain: bool) -> None:
        self._edits, self._rules, self._keeping, self._plain = list(edits), rules, keeping, plain
        self._gap = " " * rules.spaced

    def text(self, pattern: Pattern | Series) -> str:
        if isinstance(pattern, Group):
            parts = list(map(self.text, pattern.parts))
            edited = [
                new for new, old in zip(parts, pattern.parts, strict=True) if new != old.written
            ]
            if pattern.any_order and edited:
                return pattern.joined([part.strip() for part in parts])
            if self._keeping or len(edited) != 1:
                return pattern.joined(parts)
            return edited[0]
        if not isinstance(pattern, Series):
            return pattern.written
        texts = [*map(self.text, pattern.items), ""]
        own = [edit for edit in self._edits if edit.series is pattern]
        for edit in sorted(own, key=lambda edit: edit.kind == "insert"):
            self._apply(edit, texts)
        return "".join(texts)

    def _apply(self, edit: Edit, texts: list[str]) -> None:
        units, items = self._rules.units(edit.series), edit.series.items
        if edit.kind == "insert":
            words = self._words(edit.pieces, needed=self._keeping)
            left = units[edit.first - 1] if edit.first else None
            at = units[edit.first].start if edit.first < len(units) else len(items)
            if left and edit.pieces[0].is_ending:
                self._add_ending(left, items[left.end - 1], words, texts)
            elif not self._keeping:
                texts[at] = f"{self._gap}{words}{self._gap}{texts[at]}"
            elif left and left.end == at < len(items) and self._gap:
                texts[at] = (f"[{words} ]" if left.trail else f"[ {words}]") + texts[at]
            elif left and at == len(items):
                texts[at] = f"{self._gap}[{_unbracketed(words)}]"
            else:
                texts[at] = f"[{_unbracketed(words)}]{self._gap}{texts[at]}"
            return
        run = units[edit.first : edit.last]
        start, end = run[0].start, run[-1].end
        new = self._run(edit, run, texts, items[start] if end - start == 1 else None)
        texts[start:end] = [new, *[""] * (end - start - 1)]

    def _add_ending(self, unit: Unit, last: Pattern, ending: str, texts: list[str]) -> None:
        if unit.end - unit.start > 1 and isinstance(last, Group) and last.optional:
            parts = [part.written for part in last.parts]
            texts[unit.end - 1] = _with_alternatives(last, _unbracketed(ending), parts)
        else:
            texts[unit.end - 1] += f"[{_unbracketed(ending)}]"

    def _run(self, edit: Edit, run: list[Unit], texts: list[str], only: Pattern | None) -> str:
        old = "".join(texts[run[0].start : run[-1].end])
        lead, trail = run[0].lead, run[-1].trail
        if edit.kind == "swap":
            cut = run[edit.middle - edit.first].start
            one = "".join(texts[run[0].start : cut]).strip()
            other = "".join(texts[cut : run[-1].end]).strip()
            return f"({one};{other})" if self._keeping else f" {other} {one} "
        if edit.kind == "omit":
            return f"[{_unbracketed(old)}]" if self._keeping else ""
        foreign = self._keeping and any(piece.foreign for piece in edit.pieces)
        words = self._words(edit.pieces, needed=True, plain=foreign)
        if not self._keeping:
            return f"{self._gap}{words}{self._gap}"
        new = f"{lead}{words}{trail}" if lead or trail else _unbracketed(words)
        if isinstance(only, Group) and not only.any_order:
            return _with_alternatives(only, new, [self.text(part) for part in only.parts])
        if merged := _inflected(old, new):
            return merged
        whole = len(run) == len(self._rules.units(edit.series)) and len(run) > 1
        both = "|".join(dict.fromkeys([old, *_alternatives(new)]))
        return both if whole and edit.place else f"({both})"

    def _words(self, pieces: Sequence[Piece], *, needed: bool, plain: bool = False) -> str:
        if needed and len(pieces) == 1 and not (self._plain or plain):
            return pieces[0].needed
        return spelled(pieces, self._rules, plain=self._plain or plain)


def _with_alternatives(group: Group, new: str, parts: list[str]) -> str:
    solid = [item for item in group.parts[0].items if item.written.strip()]
    if len(parts) == len(solid) == 1 and isinstance(only := solid[0], Group) and not only.any_order:
        own = new.strip() if parts[0] != only.written else new
        inner = _with_alternatives(only, own, [part.written for part in only.parts])
        return group.joined([parts[0].replace(only.written, inner)])
    for one in _alternatives(new):
        forms = [_inflected(part, one) for part in parts]
        if merged := next(filter(None, forms), None):
            parts[forms.index(merged)] = merged
        elif one.strip().lower() not in (part.strip().lower() for part in parts):
            parts.append(one)
    return group.joined(parts)


def _alternatives(text: str) -> list[str]:
    found, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character == "|" and not depth and not found[-1].endswith("\\"):
            found.append("")
        else:
            found[-1] += character
    return found


def _inflected(old: str, new: str) -> str | None:
    """Forms of one word, written as `lamp[s]` or `lamp(a|y)`."""
    if not (_forms(old) and _forms(new)):
        return None
    forms = [*_forms(old), *_forms(new)]
    columns = zip(*map(str.lower, forms), strict=False)
    stem = len(list(takewhile(lambda letters: len(set(letters)) == 1, columns)))
    endings = list(dict.fromkeys(form[stem:] for form in forms))
    if stem < _SHORTEST_STEM or not 0 < max(map(len, endings)) <= _LONGEST_ENDING:
        return None
    inside = "|".join(filter(None, endings))
    return forms[0][:stem] + (f"({inside})" if all(endings) else f"[{inside}]")


def _forms(word: str) -> list[str]:
    """Those of a word that has at most one choice of endings, or else none."""
    if not (found := _WITH_ENDINGS.fullmatch(word)):
        return []
    stem, optional, needed = found.groups()
    endings = needed.split("|") if needed else ["", *(optional or "").split("|")]
    return [stem + ending for ending in endings]


def _unbracketed(text: str) -> str:
    """The inside of `(a|b)`, for a place that has brackets of its own."""
    if not text.startswith("(") or ";" in text:
        return text
    depth = 0
    for at, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if not depth:
            return text[1:-1] if at == len(text) - 1 else text
    return text
