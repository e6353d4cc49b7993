"""One YAML or JSON file, read as hassil reads it, with the place of each value in its text."""

from __future__ import annotations

import os
from functools import cached_property
from typing import Any, NamedTuple

import yaml

from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_bytes
from gramend.grammar import decoded

_MOST_NODES = 2_000_000
_DEEPEST = 100


class SourceFile:
    def __init__(self, name: str, text: str, encoding: str = "utf-8") -> None:
        self.is_new = True
        """Whether its text is other than what was read."""
        self.name, self.text, self.encoding = name, text, encoding
        self.start = int(text.startswith("\ufeff"))
        """Where the text begins, after a byte order mark."""

    @classmethod
    def read(cls, path: FilePath, encoding: str | None = None) -> SourceFile:
        name, encoding = display_name(path), encoding or "utf-8"
        file = cls(name, decoded(read_bytes(path), encoding, name), encoding)
        file.is_new = False
        return file

    @property
    def is_json(self) -> bool:
        return self.name.lower().endswith(".json")

    @property
    def root(self) -> Origin:
        return Origin(self, self._read[0])

    @property
    def data(self) -> dict[str, Any]:
        return self._read[1]

    @property
    def line_end(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def as_bytes(self, path: FilePath = "") -> bytes:
        try:
            return self.text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise GramendError(
                f"{os.fspath(path) or self.name}: {self.encoding} has no "
                f"{error.object[error.start]!r}; the templates must be saved as UTF-8"
            ) from None

    @cached_property
    def _read(self) -> tuple[yaml.Node, dict[str, Any]]:
        try:
            content = self.text[self.start :].encode()
        except UnicodeEncodeError as error:
            line = error.object.count("\n", 0, error.start) + 1
            raise GramendError(
                f"{self.name}:{line}: not {self.encoding} text; see --grammar-encoding"
            ) from None
        loader = yaml.CSafeLoader(content)
        try:
            self._refuse_deep_nesting(content)
            node = loader.get_single_node() or yaml.MappingNode("tag:yaml.org,2002:map", [])
            self._refuse_endless(node)
            data = loader.construct_document(node)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            kind = "JSON" if self.is_json else "YAML"
            raise GramendError(f"{self.name}:{line}: not {kind}: {error.problem}") from None
        except (yaml.YAMLError, ValueError) as error:
            raise GramendError(f"{self.name}: not YAML: {str(error).splitlines()[0]}") from None
        if data is not None and not isinstance(data, dict):
            raise GramendError(f"{self.name}:1: expected keys such as `language` and `intents`")
        return node, data or {}

    def _refuse_deep_nesting(self, content: bytes) -> None:
        """libyaml's composer recurses in C, where an overflow would end the process."""
        depth = 0
        for event in yaml.parse(content, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST:
                raise GramendError(f"{self.name}: values are nested more than {_DEEPEST} deep")

    def _refuse_endless(self, root: yaml.Node) -> None:
        pending = [root] if "*" in self.text else []
        for _ in range(_MOST_NODES):
            if not pending:
                return
            pending += children(pending.pop()).values()
        raise GramendError(f"{self.name}: its aliases make more than {_MOST_NODES:,} values")


class Origin(NamedTuple):
    """Where a value is written."""

    file: SourceFile
    node: yaml.Node

    @property
    def line(self) -> int:
        return self.node.start_mark.line + 1 if self.node.start_mark else 1

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}"

    def under(self, *keys: str | int) -> Origin:
        """The origin of a part, or of the last thing on the way to it that exists."""
        node = self.node
        for key in keys:
            node = children(node).get(key, node)
        return Origin(self.file, node)


def children(node: yaml.Node) -> dict[str | int, yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return {str(key.value): value for key, value in node.value}
    return dict(enumerate(node.value)) if isinstance(node, yaml.SequenceNode) else {}
