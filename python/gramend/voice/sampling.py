"""Sentences that a template matches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product
from random import Random

from gramend.edits.patterns import Group, Pattern, Reference, Series, Slot, Text
from gramend.voice import syntax
from gramend.voice.examples import LONGEST, Example
from gramend.voice.model import Block, Template

ANY_WORDS = "something"
"""What a wildcard says."""
ANY_AREA = "somewhere"


def samples(template: Template, count: int, random: Random) -> list[Example]:
    """At most `count` different ones, each with a context that its block asks for."""
    texts = (_drawn(template.pattern, template.block, random) for _ in range(count))
    return _examples(texts, template.block)


def _examples(texts: Iterable[str | None], block: Block) -> list[Example]:
    sentences = dict.fromkeys(" ".join(text.split()) for text in texts if text)
    context = spoken_context(block)
    return [
        Example(sentence, context=context) for sentence in sentences if 0 < len(sentence) <= LONGEST
    ]


def spoken_context(block: Block) -> dict[str, object]:
    """What the block needs of the device that hears a sentence, rather than of a list's value."""
    context: dict[str, object] = {}
    for key, wanted in (block.data.get("requires_context") or {}).items():
        if wanted is None or (isinstance(wanted, dict) and wanted.get("slot")):
            context[key] = (wanted or {}).get("value") or ANY_AREA
    return context


def _drawn(pattern: Pattern | Series, block: Block, random: Random) -> str | None:
    if isinstance(pattern, Text):
        return syntax.unescaped(pattern.written)
    if isinstance(pattern, Series):
        parts: Sequence[Pattern | Series] = pattern.items
    elif isinstance(pattern, Group) and pattern.optional and random.random() < 0.5:
        return ""
    elif isinstance(pattern, Group) and pattern.any_order:
        parts = _spaced(random.sample(pattern.parts, len(pattern.parts)))
    elif choices := _choices(pattern, block):
        parts = [random.choice(choices)]
    else:
        return None
    texts = [_drawn(part, block, random) for part in parts]
    return None if None in texts else "".join(filter(None, texts))


def spellings(template: Template) -> list[Example]:
    """All of them."""
    return _examples(_spelled(template.pattern, template.block), template.block)


def _spelled(pattern: Pattern | Series, block: Block) -> Iterator[str]:
    if isinstance(pattern, Text):
        yield syntax.unescaped(pattern.written)
    elif isinstance(pattern, Series):
        yield from map("".join, product(*(_spelled(item, block) for item in pattern.items)))
    else:
        choices = _choices(pattern, block)
        if isinstance(pattern, Group) and pattern.any_order:
            choices = [Series(_spaced(order)) for order in permutations(pattern.parts)]
        for choice in choices:
            yield from _spelled(choice, block)
        if isinstance(pattern, Group) and pattern.optional:
            yield ""


def _spaced(parts: Sequence[Series]) -> tuple[Pattern, ...]:
    space = Text(" ", " ")
    return (space, *(item for part in parts for item in (*part.items, space)))


def _choices(pattern: Group | Reference | Slot, block: Block) -> Sequence[Pattern | Series]:
    if isinstance(pattern, Group):
        return pattern.parts
    if isinstance(pattern, Reference):
        rule = block.scope.define(pattern.name)
        return [rule.pattern] if rule else []
    found = block.scope.values(pattern.source)
    if not found:
        return []
    if found.wildcard:
        return [Text(ANY_WORDS, ANY_WORDS)]
    return found.spoken_numbers or block.patterns_of(found)
