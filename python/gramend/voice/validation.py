"""Refusing, with the file and the line, what hassil could not read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from gramend.edits.patterns import Reference, Slot
from gramend.errors import GramendError
from gramend.voice import syntax
from gramend.voice.files import Origin
from gramend.voice.model import Data, Document, Place, Scope, slot_list

_KINDS: dict[type, str] = {
    dict: "a mapping of keys to values",
    list: "a list",
    str: "text, in quotes",
}
_MOST_NUMBERS = 1_000_000


class Validator:
    """Checks the shape of one file's data. An empty section is dropped."""

    def __init__(self, origin: Origin) -> None:
        self._origin = origin

    def document(self, data: dict[str, Any]) -> None:
        self._optional(data, (), language=str, intents=dict, skip_words=list, settings=dict)
        self._definitions(data, ())
        for index, word in enumerate(data.get("skip_words", ())):
            self.expect(word, str, ("skip_words", index))
        for name, body in self._named(data, (), "intents"):
            place = "intents", name
            self.blocks(self.expect(body, dict, place), place)

    def blocks(self, body: dict[str, Any], place: Place) -> None:
        for index, block in enumerate(self.expect(body.get("data"), list, (*place, "data"))):
            at = (*place, "data", index)
            self.expect(block, dict, at)
            conditions = {"requires_context": dict, "excludes_context": dict}
            self._optional(block, at, slots=dict, required_keywords=list, **conditions)
            for number, word in enumerate(block.get("required_keywords", ())):
                self.expect(word, str, (*at, "required_keywords", number))
            self._definitions(block, at)
            texts = self.expect(block.get("sentences"), list, (*at, "sentences"))
            for number, text in enumerate(texts):
                self._template(text, (*at, "sentences", number), syntax.template)

    def expect(self, value: Any, kind: type, place: Place) -> Any:
        if not isinstance(value, kind):
            name = next(key for key in reversed(place) if isinstance(key, str))
            what = f"each item of `{name}`" if isinstance(place[-1], int) else f"`{name}`"
            self._fail(place, f"{what} must be {_KINDS[kind]}")
        return value

    def _optional(self, data: dict[str, Any], place: Place, **kinds: type) -> None:
        for key, kind in kinds.items():
            if data.get(key) is None:
                data.pop(key, None)
            else:
                self.expect(data[key], kind, (*place, key))

    def _named(self, data: Data, place: Place, section: str) -> Iterator[tuple[str, Any]]:
        for name, value in data.get(section, {}).items():
            if not isinstance(name, str):
                self._fail((*place, section), f"YAML reads a name here as {name}; put it in quotes")
            yield name, value

    def _definitions(self, data: dict[str, Any], place: Place) -> None:
        self._optional(data, place, expansion_rules=dict, lists=dict)
        for name, text in self._named(data, place, "expansion_rules"):
            self._template(text, (*place, "expansion_rules", name), syntax.template)
        for name, definition in self._named(data, place, "lists"):
            at = (*place, "lists", name)
            if "values" in self.expect(definition, dict, at):
                self._values(self.expect(definition["values"], list, (*at, "values")), at)
                continue
            try:
                numbers = slot_list(definition)
            except (ValueError, LookupError, TypeError, AttributeError, AssertionError):
                self._fail(
                    at, f"{{{name}}} needs `values`, `wildcard` or a `range` from one to another"
                )
            if getattr(numbers, "stop", 0) - getattr(numbers, "start", 0) > _MOST_NUMBERS:
                self._fail(at, f"{{{name}}} has more than {_MOST_NUMBERS:,} numbers")

    def _values(self, values: list[Any], place: Place) -> None:
        for index, value in enumerate(values):
            at = (*place, "values", index)
            if isinstance(value, dict):
                self._optional(value, at, context=dict)
                value, at = value.get("in"), (*at, "in")
            self._template(value, at, syntax.list_value)

    def _template(self, text: Any, place: Place, read: Callable[[str], object]) -> None:
        try:
            read(self.expect(text, str, place))
        except ValueError as error:
            self._fail(place, f"hassil cannot read {text!r}: {error}")

    def _fail(self, place: Place, message: str) -> NoReturn:
        raise GramendError(f"{self._origin.under(*place)}: {message}")


def refuse_recursion(document: Document, origin_of: Callable[[Place], object]) -> None:
    """hassil would never finish with a rule or a list that uses itself."""

    def visit(node: Reference | Slot, scope: Scope, path: tuple[Place, ...]) -> None:
        found: Any = (
            scope.values(node.source) if isinstance(node, Slot) else scope.define(node.name)
        )
        if not found or (scope, found.place) in done:
            return
        if found.place in path:
            raise GramendError(f"{origin_of(found.place)}: {node.written} uses itself")
        for part in found.nested if isinstance(node, Slot) else [found]:
            for leaf in part.pattern.leaves:
                if isinstance(leaf, Reference | Slot):
                    visit(leaf, scope, (*path, found.place))
        done.add((scope, found.place))

    done: set[tuple[Scope, Place]] = set()
    for scope in {document.scope(): 0, **{block.scope: 0 for block in document.blocks}}:
        for name in scope.names("expansion_rules"):
            visit(Reference(name), scope, ())
        for name in scope.names("lists"):
            visit(Slot(name, name, f"{{{name}}}"), scope, ())
