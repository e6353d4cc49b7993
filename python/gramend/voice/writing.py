"""Changes written into the files' own text, so that all else stays as it was, byte for byte."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from io import StringIO
from typing import Any, NamedTuple

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, SingleQuotedScalarString

from gramend.errors import GramendError
from gramend.voice import repository
from gramend.voice.files import Origin, SourceFile, children
from gramend.voice.model import COMBINATION, GOES_FIRST, LEAN, Change, Data, Place
from gramend.voice.sources import Sources

_BLANK_OR_COMMENT = re.compile(r"\s*(#.*)?\s*")


class _Splice(NamedTuple):
    begin: int
    end: int
    text: str
    depth: int = 0
    """At one place, what is indented further goes first."""


def written(sources: Sources, changes: Iterable[Change]) -> Sources:
    """A change to a place that does not exist adds an item to the list that would hold it."""
    return _Writer(sources).write(changes)


def as_yaml(data: Any, quote: str = '"', offset: int = 2) -> str:
    """`offset` is how far a list's dashes are indented under its key."""
    writer, stream = YAML(), StringIO()
    writer.width = 1 << 30
    writer.indent(mapping=2, sequence=offset + 2, offset=offset)
    writer.dump(_quoted(data, quote), stream)
    return stream.getvalue()


def for_hassil(block: Data) -> dict[str, Any]:
    """The block, less what only Gramend or the repository's scripts read."""
    own = {
        COMBINATION,
        GOES_FIRST,
        LEAN,
        *(("name_domains", "inferred_domain") * (COMBINATION in block)),
    }
    return {key: value for key, value in block.items() if key not in own}


def _quoted(data: Any, quote: str) -> Any:
    if isinstance(data, dict):
        return {_quoted(key, ""): _quoted(value, quote) for key, value in data.items()}
    if isinstance(data, list):
        return [_quoted(item, quote) for item in data]
    if not isinstance(data, str):
        return data
    if quote == '"':
        return DoubleQuotedScalarString(data)
    # hassil reads YAML 1.1, in which a plain `on` is no text.
    tag = yaml.resolver.Resolver().resolve(yaml.ScalarNode, data, (True, False))
    return data if not quote and tag.endswith(":str") else SingleQuotedScalarString(data)


class _Writer:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._files = {file.name: file for file in sources.files}
        self._splices: dict[str, list[_Splice]] = defaultdict(list)
        self._items: dict[Origin, list[Any]] = defaultdict(list)
        self._keys: dict[Origin, dict[str, Any]] = defaultdict(dict)
        self._new_files: dict[str, list[Any]] = defaultdict(list)

    def write(self, changes: Iterable[Change]) -> Sources:
        for place, value in changes:
            if place in self._sources.origins:
                self._replace(self._sources.origins[place], value)
            elif place[0] == "intents" and len(place) == 4:
                self._add_block(place, value)
            else:
                self._items[self._sources.origins[place[:-1]]].append(value)
        for origin, items in self._items.items():
            self._append(origin, items)
        for origin, keys in self._keys.items():
            self._append(origin, keys)
        for name, splices in self._splices.items():
            self._files[name] = _spliced(self._files[name], splices)
        for name, blocks in self._new_files.items():
            text = as_yaml({"language": self._sources.document.language, "data": blocks})
            self._files[name] = SourceFile(name, text)
        try:
            return self._sources.with_files(self._files.values())
        except GramendError as error:
            raise GramendError(f"{error} (with the repairs written in)") from None

    def _add_block(self, place: Place, block: Data) -> None:
        sources, intent = self._sources, str(place[1])
        value, origin = for_hassil(block), sources.origins.get(place[:-1])
        if COMBINATION in block and sources.layout.language:
            name = str(sources.layout.language / intent / f"{block[COMBINATION]}.yaml")
            if name not in self._files:
                self._new_files[name].append(repository.as_written(block))
                return
            value, origin = repository.as_written(block), self._files[name].root.under("data")
        elif GOES_FIRST in block:
            first = sources.origin_of((*place[:-1], 0)).file
            origin = first.root.under(*place[:-1]) if origin and first in sources.files else origin
        if origin is None or origin.file not in sources.files:
            root = sources.main.root
            if isinstance(sources.main.data.get("intents"), dict):
                keys = self._keys[root.under("intents")]
            else:
                keys = self._keys[root].setdefault("intents", {})
            keys.setdefault(intent, {"data": []})["data"].append(value)
        elif GOES_FIRST in block and origin.node.value:
            self._prepend(origin, value)
        else:
            self._items[origin].append(value)

    def _replace(self, origin: Origin, text: str) -> None:
        file, node = origin
        begin, end = _span(origin)
        old = file.text[begin:end]
        quote = node.style if node.style in ("'", '"') else ""  # type: ignore[attr-defined]
        # Without quotes, a comma or a bracket would end it in a list on one line.
        alone = re.search(r"(^\s*-|:)\s+$", file.text[_line_start(file, begin) : begin])
        inline = not alone or re.match(r"\s*[,}\]]", file.text[end : end + 80])
        new = as_yaml([text], '"' if inline and not quote else quote, 0)[2:].rstrip("\n")
        new = json.dumps(text, ensure_ascii=False) if file.is_json else new
        self._splices[file.name].append(_Splice(begin, begin + len(old.rstrip()), new))

    def _prepend(self, origin: Origin, item: Any) -> None:
        file, (begin, _) = origin.file, _span(origin)
        if origin.node.flow_style:  # type: ignore[attr-defined]
            splice = _Splice(begin + 1, begin + 1, json.dumps(item, ensure_ascii=False) + ", ")
        else:
            at = _before_comments(file, _line_start(file, begin))
            splice = _Splice(at, at, self._lines(origin, [item], _column(origin)))
        self._splices[file.name].append(splice)

    def _append(self, origin: Origin, more: list[Any] | dict[str, Any]) -> None:
        file, node = origin
        begin, end = _span(origin)
        before = file.text[_line_start(file, begin) : begin]
        key = re.fullmatch(r"([\s-]*)[\w\"']+:\s+", before)
        if not node.flow_style:  # type: ignore[attr-defined]
            at, column = _end_of_block(origin), _column(origin)
            splice = _Splice(at, at, self._lines(origin, more, column), column)
        elif not node.value and key and not file.is_json:
            rest = file.text[end:].partition("\n")[0].rstrip("\r")
            column = len(key[1]) + (2 if isinstance(more, dict) else self._offset(file))
            lines = self._lines(origin, more, column).rstrip("\n")
            splice = _Splice(len(file.text[:begin].rstrip()), end + len(rest), f"{rest}\n{lines}")
        else:
            splice = _in_brackets(origin, more)
        self._splices[file.name].append(splice)

    def _lines(self, origin: Origin, data: Any, column: int) -> str:
        offset = self._offset(origin.file)
        lines = as_yaml(data, self._quote(origin), offset).splitlines(keepends=True)
        return "".join(" " * column + line[offset * isinstance(data, list) :] for line in lines)

    def _quote(self, origin: Origin) -> str:
        """As the neighbours are quoted, or else the file's first template."""
        nodes = [*reversed(children(origin.node).values()), *self._templates(origin.file)]
        for node in nodes:
            node = children(node).get("in", node)
            if isinstance(node, yaml.ScalarNode):
                if node.style == '"' or not node.style:
                    return node.style or ""
                if node.value[:1].isalpha():  # It needed no quotes, so they are the style.
                    return "'"
        return '"'

    def _templates(self, file: SourceFile) -> list[yaml.Node]:
        origins = self._sources.origins.items()
        return [one.node for at, one in origins if one.file is file and at[-2:-1] == ("sentences",)]

    def _offset(self, file: SourceFile) -> int:
        found = re.search(r"^([ -]*)(?:data|sentences):\s*\n( *)-", file.text, re.MULTILINE)
        return max(0, len(found[2]) - len(found[1])) if found else 2


def _in_brackets(origin: Origin, more: list[Any] | dict[str, Any]) -> _Splice:
    """In JSON's style, each on a line of its own if the last one is."""
    file, (begin, end) = origin.file, _span(origin)
    at = len(file.text[: end - 1].rstrip())
    inner = list(children(origin.node).values())
    if inner and not file.is_json:  # A comment may stand before the bracket.
        at = max(_span(Origin(file, inner[-1]))[1], begin + 1)
    last = _span(Origin(file, inner[-1]))[0] if inner else begin
    if _line_start(file, last) <= begin:
        return _Splice(at, at, ", " * bool(inner) + json.dumps(more, ensure_ascii=False)[1:-1])
    line = file.text[_line_start(file, last) : last]
    margin = line[: len(line) - len(line.lstrip())]
    lines = json.dumps(more, ensure_ascii=False, indent=2).split("\n")[1:-1]
    return _Splice(at, at, "," + "".join(f"\n{margin}{line[2:]}" for line in lines))


def _span(origin: Origin) -> tuple[int, int]:
    start, node = origin.file.start, origin.node
    if node.start_mark is None:  # The file is empty.
        return len(origin.file.text), len(origin.file.text)
    return start + node.start_mark.index, start + node.end_mark.index


def _column(origin: Origin) -> int:
    """Of a block's dashes or keys. Its node may begin earlier, with an anchor."""
    file, node = origin
    if not node.value:
        return 0
    first = node.value[0][0] if isinstance(node, yaml.MappingNode) else None
    if first:
        return int(first.start_mark.column)
    dash = re.compile(r"^( *)-\s", re.MULTILINE).search(
        file.text, _line_start(file, _span(origin)[0])
    )
    return len(dash[1]) if dash else 0


def _line_start(file: SourceFile, at: int) -> int:
    return file.text.rfind("\n", 0, at) + 1


def _end_of_block(origin: Origin) -> int:
    """The start of the line after its last value. Its node ends only where the next begins."""
    file, end = origin.file, _span(origin)[1]
    start = _line_start(file, end)
    return _before_comments(file, end if file.text[start:end].strip() else start)


def _before_comments(file: SourceFile, at: int) -> int:
    while at and _BLANK_OR_COMMENT.fullmatch(file.text, _line_start(file, at - 1), at):
        at = _line_start(file, at - 1)
    return at


def _spliced(file: SourceFile, splices: list[_Splice]) -> SourceFile:
    pieces, done = [], 0
    for splice in sorted(splices, key=lambda one: (one.begin, -one.depth)):
        pieces.append(file.text[done : splice.begin])
        so_far = "".join(pieces[-2:])
        unended = splice.text.endswith("\n") and so_far and not so_far.endswith("\n")
        pieces.append(("\n" * bool(unended) + splice.text).replace("\n", file.line_end))
        done = splice.end
    return SourceFile(file.name, "".join(pieces) + file.text[done:], file.encoding)
