"""Making a change to a rule in its author's text, whose layout, names and comments stay.

The change is the difference between two printed rules. All notations are bracketed terms, so
it can be carried over without knowing their meaning. The caller checks the result.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, count, pairwise
from string import ascii_uppercase

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_PROLOG_TOKEN = re.compile(rf"%.*|/\*[\s\S]*?\*/|({_QUOTED}|\w+|\S)")
_NLTK_TOKEN = re.compile(rf"\\\s|#.*|({_QUOTED}|->|<(?:<?->|[^>])*>|\??\w+(?:-\w+)*|\S)")
_PROLOG_VARIABLE = re.compile(rf"%.*|{_QUOTED}|\b([A-Z_]\w*)")
_NLTK_VARIABLE = re.compile(rf"{_QUOTED}|(\?\w+)")

_Edit = tuple[int, int, str]


@dataclass
class _Node:
    """A token, or a bracket with the items between its commas."""

    begin: int
    end: int
    token: str
    items: list[list[_Node]] = field(default_factory=list)


@dataclass
class _Value:
    """A category or a value. `start` is before its feature's name, if it has one."""

    start: int
    begin: int
    end: int
    parts: dict[str | int, _Value]


class _Rule:
    def __init__(self, text: str, notation: str) -> None:
        self.text, self.notation = text, notation
        self._nltk = notation not in ("dcg", "ug")
        tokens = (_NLTK_TOKEN if self._nltk else _PROLOG_TOKEN).finditer(text)
        nodes = list(chain(*_items(token for token in tokens if token[1])))
        self.whole = _Value(0, 0, len(text), dict(enumerate(self._categories(nodes))))

    def _categories(self, nodes: list[_Node]) -> Iterator[_Value]:
        for at, node in enumerate(nodes):
            bracket = at + 1 + (self.notation == "ug")
            opens = bracket < len(nodes) and nodes[bracket].token in ("(", "[")
            if self.notation == "ug" and node.items and nodes[at - 1].token != ":":
                yield from self._categories(list(chain(*node.items)))
            elif not re.match(r"[\w?]" if self._nltk else r"[\w']", node.token):
                continue
            elif self.notation == "ug":
                if opens and nodes[at + 1].token == ":":
                    yield self._value(nodes[at : at + 3])
            elif opens and node.end == nodes[bracket].begin:
                yield self._value(nodes[at : at + 2])
            elif self._nltk:
                yield self._value([node])

    def _value(self, nodes: list[_Node], start: int | None = None) -> _Value:
        parts: dict[str | int, _Value] = {}
        for place, item in enumerate(nodes[-1].items):
            if len(item) > 2 and item[1].token == "=":
                parts[item[0].token] = self._value(item[2:], item[0].begin)
            else:
                signed = self._nltk and len(item) == 2 and item[0].token in ("+", "-")
                parts[item[1].token if signed else place] = self._value(item)
        begin = nodes[0].begin
        return _Value(begin if start is None else start, begin, nodes[-1].end, parts)

    def variables(self, begin: int, end: int) -> list[re.Match[str]]:
        pattern = _NLTK_VARIABLE if self._nltk else _PROLOG_VARIABLE
        return [found for found in pattern.finditer(self.text, begin, end) if found[1]]

    def renamed(self, written: _Rule) -> _Rule:
        """With the author's name for each variable that has one."""
        names = {"_": "_"}
        taken = {found[1] for found in written.variables(0, len(written.text))}
        features: dict[str, str | int] = {}
        for feature, own, theirs in _leaves(0, self.whole, written.whole):
            ours = [found[1] for found in self.variables(own.begin, own.end)]
            others = written.variables(theirs.begin, theirs.end) if theirs else []
            features |= dict.fromkeys(ours, feature)
            for name, other in zip(ours, others, strict=False):
                is_free = other[1] not in names.values() and not other[1].startswith("_")
                if is_free and len(ours) == len(others):
                    names.setdefault(name, other[1])
        edits = []
        for found in self.variables(0, len(self.text)):
            if found[1] not in names:
                fresh = self._names(features.get(found[1], 0))
                names[found[1]] = next(name for name in fresh if name not in taken)
                taken.add(names[found[1]])
            edits.append((*found.span(), names[found[1]]))
        return _Rule(_edited(self.text, edits), self.notation)

    def _names(self, feature: str | int) -> Iterator[str]:
        own = [feature] if isinstance(feature, str) and feature.isalnum() else []
        for name in chain(own, ascii_uppercase, (f"V{number}" for number in count())):
            yield f"?{name.lower()}" if self._nltk else name.capitalize()

    def __getitem__(self, value: _Value) -> str:
        return self.text[value.begin : value.end]


def restyled(notation: str, written: str, old: str, new: str) -> str:
    """`written`, which prints as `old`, with the changes that make it print as `new`."""
    own = _Rule(written, notation)
    before, after = (_Rule(text, notation).renamed(own) for text in (old, new))
    comma = "," if re.search(r"=\??\w+,\w+=", written) else ", "

    def edits(mine: _Value, was: _Value, now: _Value) -> Iterator[_Edit]:
        if before[was] == after[now]:
            return
        changed = was.parts.keys() ^ now.parts.keys()
        kept = [key for key in mine.parts if key in now.parts or key not in was.parts]
        if not (kept and now.parts) or any(isinstance(key, int) for key in changed):
            yield mine.begin, mine.end, after[now].replace(", ", comma)
            return
        keys, last = list(mine.parts), mine.parts[kept[-1]]
        for key, following in pairwise(keys[: keys.index(kept[-1]) + 1]):
            if key not in kept:
                yield mine.parts[key].start, mine.parts[following].start, ""
        added = ""
        for key, part in now.parts.items():
            if key in mine.parts:
                yield from edits(mine.parts[key], was.parts.get(key, _Value(0, 0, 0, {})), part)
            elif key not in was.parts:
                added += f", {after.text[part.start : part.end]}".replace(", ", comma)
        yield last.end, mine.parts[keys[-1]].end, added

    return _edited(written, list(edits(own.whole, before.whole, after.whole)))


def nltk_alternatives(statement: str) -> list[str]:
    """Each production of a statement, in its author's words."""
    nodes = list(chain(*_items(token for token in _NLTK_TOKEN.finditer(statement) if token[1])))
    cuts = [at for at, node in enumerate(nodes) if node.token in ("->", "|")]
    mother = statement[: nodes[cuts[0]].end]
    runs = (nodes[begin + 1 : end] for begin, end in pairwise([*cuts, len(nodes)]))
    return [f"{mother} {statement[run[0].begin : run[-1].end]}" if run else mother for run in runs]


def _items(tokens: Iterator[re.Match[str]], bracket: _Node | None = None) -> list[list[_Node]]:
    items: list[list[_Node]] = [[]]
    for token in tokens:
        node = _Node(*token.span(), token[0])
        if bracket and node.token in (")", "]", "}"):
            bracket.end = node.end
            break
        if node.token in ("(", "[", "{"):
            node.items = _items(tokens, node)
        if node.token == ",":
            items.append([])
        else:
            items[-1].append(node)
    return list(filter(None, items))


def _leaves(
    feature: str | int, own: _Value, theirs: _Value | None
) -> Iterator[tuple[str | int, _Value, _Value | None]]:
    if not own.parts:
        yield feature, own, theirs
    for key, part in own.parts.items():
        name = key if isinstance(key, str) else feature
        yield from _leaves(name, part, theirs and theirs.parts.get(key))


def _edited(text: str, edits: list[_Edit]) -> str:
    for begin, end, new in sorted(edits, reverse=True):
        text = text[:begin] + new + text[end:]
    return text
