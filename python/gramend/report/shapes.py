"""Rules as plain data, the same for every notation, to be drawn or compared."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from gramend import engine
from gramend.errors import GramendError

if TYPE_CHECKING:
    from gramend.grammar import Grammar

_FEATURE_NAMES = {"*slash*": "/", "*type*": "label"}


class Category(NamedTuple):
    """A word is a category too, labelled with the word in quotes."""

    label: str
    features: dict[str, tuple[Token, ...]]


Token = str | int | Category
"""Part of a value: text, the number of a shared variable, or a nested category."""

Shape = list[Category]
"""The mother, then the daughters."""


def rule_shape(grammar: Grammar, position: int, *, full: bool = False) -> Shape:
    """One of the grammar's rules. Only with `full` are output-only features included."""
    return _shape(engine.call("report.shape", grammar=grammar.handle, position=position, full=full))


def text_shapes(grammar: Grammar, text: str) -> list[Shape]:
    """The rules in a text: none, if it uses features that the grammar does not have."""
    try:
        rules = engine.call("report.text_shapes", grammar=grammar.handle, text=text)
    except GramendError:
        return []
    return list(map(_shape, rules))


def _shape(symbols: list[Any]) -> Shape:
    return [Category(f"'{one}'", {}) if isinstance(one, str) else _category(one) for one in symbols]


def _category(record: dict[str, Any]) -> Category:
    features = {
        _FEATURE_NAMES.get(name, name): tuple(
            _category(token) if isinstance(token, dict) else token for token in tokens
        )
        for name, tokens in record["features"]
    }
    return Category(record["label"], features)
