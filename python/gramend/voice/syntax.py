"""From hassil's reading of a template to a pattern, which keeps the spelling for later edits."""

from __future__ import annotations

import re
from functools import lru_cache

from hassil import expression as hassil
from hassil.parse_expression import parse_group
from hassil.parser import ParseError, next_chunk
from hassil.util import is_template, normalize_text, remove_escapes, remove_punctuation

from gramend.edits.patterns import SPACE, Group, Pattern, Reference, Series, Slot, Text

_SYNTAX = re.compile(r"[\\()\[\]{}<>|;]")
_PARTS = re.compile(r"\s|\S+")
# hassil matches with re.IGNORECASE, which joins these letters too.
_SAME_LETTERS = str.maketrans("İıſςµ", "iisσμ")


def folded(text: str) -> str:
    """In lower case, letter for letter."""
    return text.translate(_SAME_LETTERS).lower().replace("ς", "σ")


def escaped(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", text)


def as_value(text: str) -> str:
    """A list's value that says just this."""
    return escaped(text) if is_template(text) else text


def unescaped(text: str) -> str:
    return remove_escapes(text) if "\\" in text else text


@lru_cache(maxsize=1 << 16)
def template(text: str) -> Series:
    """Raises ValueError where hassil cannot read it."""
    wrapped = f"({text.strip()})"
    try:
        chunk = next_chunk(wrapped)
        if chunk is None or chunk.end_index != len(wrapped):
            raise ParseError
        group = parse_group(chunk)
    except (ParseError, AssertionError):
        raise ValueError("its brackets are empty or do not pair up") from None
    if isinstance(group, hassil.Sequence):
        return _series(group.items)
    whole = _group(group)
    return Series((Group(whole.parts, any_order=whole.any_order, bare=True),))


@lru_cache(maxsize=1 << 16)
def list_value(text: str) -> Series:
    """A list's value, which is plain text unless it has a template's signs."""
    if is_template(text):
        return template(text)
    return _series([hassil.TextChunk(remove_punctuation(normalize_text(text)))])


def _series(expressions: list[hassil.Expression]) -> Series:
    items: list[Pattern] = []
    for one in expressions:
        if isinstance(one, hassil.TextChunk):
            for part in _PARTS.findall(one.original_text):
                text = Text(folded(normalize_text(part)), escaped(part))
                items.append(SPACE if part.isspace() else text)
        elif isinstance(one, hassil.RuleReference):
            items.append(Reference(one.rule_name))
        elif isinstance(one, hassil.ListReference):
            items.append(_slot(one))
        else:
            assert isinstance(one, hassil.Group)
            items.append(_group(one))
    return Series(tuple(items))


def _slot(reference: hassil.ListReference) -> Slot:
    source, name, mark = reference.list_name, reference.slot_name, "@" * reference.is_capture
    inside = f"{mark}{source}" if name == source else f"{source}:{mark}{name}"
    return Slot(source, None if mark else name, f"{{{inside}}}")


def _group(group: hassil.Group) -> Group:
    if isinstance(group, hassil.Sequence):
        return Group((_series(group.items),))
    any_order = isinstance(group, hassil.Permutation)
    optional = isinstance(group, hassil.Alternative) and group.is_optional
    inner = group.items[:-1] if optional else group.items
    if optional and len(inner) == 1 and isinstance(inner[0], hassil.Permutation):
        return Group(_group(inner[0]).parts, optional=True, any_order=True)
    parts = []
    for part in inner:
        items = part.items if isinstance(part, hassil.Sequence) else [part]
        # hassil puts a space on both sides of each part of a permutation.
        parts.append(_series(items[1:-1] if any_order else items))
    return Group(tuple(parts), optional, any_order)
