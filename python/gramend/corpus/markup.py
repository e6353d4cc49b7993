"""Reading the RD/ND markup of Iwańska and Kruger.

    <RD ID="1">A dog</RD> was found. <RD ID="501" REF="1" RT="I">The animal</RD> was happy.

It looks like SGML but is typed by hand, so slips get a warning and reading goes on.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from itertools import pairwise

from gramend.corpus.documents import Annotation, Document, Reference, Span, Token
from gramend.errors import GramendError

DEEPEST_NESTING = 100
_TAG = re.compile(r"<\s*(/?)\s*([A-Za-z]\w{0,20})((?:\s+[A-Za-z]+\s*=[^<>]{0,200})?)\s*>")
_ATTRIBUTE = re.compile(r"""([A-Za-z]+)\s*=\s*(?:["'“”]([^"'“”]*)["'“”]|([^\s"'“”]*))""")
_MARKUP = re.compile(r"<\s*(?:[RN]D\s+(?:ID|REF|RT)\s*=|(?:[RN]D|TXT|DOC)\s*>)", re.IGNORECASE)
_BROKEN_MARK = re.compile(r"</?[RN]D\b", re.IGNORECASE)
_ENTITY = re.compile("&(?:lt|gt|amp|quot);")
_WORD = re.compile(
    r"(\s+)|((?:[^\W\d_]\.){2,}|[A-Z]\.(?=\s)|(?i:co|corp|inc|ltd|mrs?|ms|dr|st|jr|prof)\."
    r"|(?<=\w)['’][sS]\b|\w+(?:(?:[-/&]|['’](?![sS]\b)|(?<=\d)[.,:](?=\d))\w+)*|-{2,}|\.{2,}|\S)"
)
_HEADERS = frozenset({"DOCNO", "DD", "SO", "SE", "HL"})
_TYPES = {
    **dict.fromkeys(["", "D", "DIRECT"], Reference.DIRECT),
    **dict.fromkeys(["I", "INDIRECT"], Reference.INDIRECT),
}


@dataclass
class _Mark:
    tag: str
    attributes: dict[str, str]
    line: int
    start: int
    end: int = 0


def is_markup(text: str) -> bool:
    """Whether the text holds any of the markup's tags."""
    return _MARKUP.search(text) is not None


def parse_markup(text: str, name: str) -> Iterator[Document]:
    """Each <DOC> of a file, or the whole file. Where there is a <TXT> part, only that is text."""
    starts = [tag.start() for tag in _TAG.finditer(text) if tag[2].upper() == "DOC" and not tag[1]]
    cuts, line = [0, *starts[1:], len(text)], 1
    for start, end in pairwise(cuts):
        title = name if len(cuts) == 2 else f"{name}:{line}"
        yield _DocumentReader(title, name, line).read(text[start:end])
        line += text.count("\n", start, end)


class _DocumentReader:
    def __init__(self, name: str, file: str, line: int) -> None:
        self.document = Document(name, [], spans_complete=False)
        self.file, self.line = file, line
        self.paragraph = 0
        self.open: list[_Mark] = []
        self.marks: list[_Mark] = []

    def warn(self, cause: str, line: int | None = None) -> None:
        self.document.warnings.append(f"{self.file}:{line or self.line}: {cause}")

    def read(self, text: str) -> Document:
        tags = list(_TAG.finditer(text))
        has_text_part = any(tag[2].upper() == "TXT" for tag in tags)
        in_text, position = not has_text_part, 0
        for tag in tags:
            self._add_text(text[position : tag.start()], in_text)
            closing, name, attributes = bool(tag[1]), tag[2].upper(), _attributes(tag[3])
            if name == "TXT":
                in_text = not closing
            elif name in _HEADERS and not has_text_part:
                in_text = closing
            elif name in ("RD", "ND") and in_text:
                self._add_tag(name, attributes, closing)
            elif name in ("RD", "ND") and not closing:
                self.warn(f"<{name}> is outside <TXT>, and is skipped")
            elif name not in ("DOC", "P") and (in_text or attributes.keys() & {"ID", "REF"}):
                self.warn(f"<{tag[1]}{tag[2]}> is not a tag of the markup, and is skipped")
            self.line += tag[0].count("\n")
            position = tag.end()
        self._add_text(text[position:], in_text)
        for mark in self.open:
            self.warn(f"<{mark.tag}> is never closed, and is skipped", mark.line)
        self._annotate()
        return self.document

    def _add_text(self, text: str, in_text: bool) -> None:
        tokens = self.document.tokens
        for broken in _BROKEN_MARK.finditer(text) if in_text else ():
            line = self.line + text.count("\n", 0, broken.start())
            self.warn(f"cannot read the tag that begins {broken[0]}; it is taken as text", line)
            break
        self.line += text.count("\n")
        plain = _ENTITY.sub(lambda entity: unescape(entity[0]), text) if in_text else ""
        for space, form in _WORD.findall(plain):
            if form:
                self.paragraph += bool(tokens) and tokens[-1].space.count("\n") > 1
                tokens.append(Token(form, self.paragraph, ""))
            elif tokens:
                tokens[-1].space += space

    def _add_tag(self, name: str, attributes: dict[str, str], closing: bool) -> None:
        offset = len(self.document.tokens)
        if not closing:
            if len(self.open) == DEEPEST_NESTING:
                cause = f"over {DEEPEST_NESTING} marks are open; close each with </RD> or </ND>"
                raise GramendError(f"{self.file}:{self.line}: {cause}")
            self.open.append(_Mark(name, attributes, self.line, offset))
        elif not self.open:
            self.warn(f"</{name}> closes nothing")
        else:
            mark = self.open.pop()
            mark.end = offset
            if mark.tag != name:
                self.warn(f"the <{mark.tag}> of line {mark.line} is closed by </{name}>")
            if mark.start < mark.end:
                self.marks.append(mark)
            else:
                self.warn(f"<{mark.tag}> holds no words, and is skipped", mark.line)

    def _annotate(self) -> None:
        marks = sorted(self.marks, key=lambda mark: (mark.start, -mark.end))
        if marks:
            spans = [Span(mark.start, mark.end) for mark in marks]
            entities = dict(zip(spans, self._chains(marks), strict=True))
            found = ((span, self._class(mark)) for span, mark in zip(spans, marks, strict=True))
            classes = {span: reference for span, reference in found if reference}
            self.document.spans = list(entities)
            self.document.annotation = Annotation(entities, classes)

    def _class(self, mark: _Mark) -> Reference | None:
        """None for an <RD> with no REF, which is only an antecedent."""
        if "REF" not in mark.attributes:
            return Reference.NONE if mark.tag == "ND" else None
        if mark.tag == "ND":
            self.warn("<ND> has a REF, so it is taken to refer", mark.line)
        kind = mark.attributes.get("RT", "").upper()
        if kind not in _TYPES:
            self.warn(f'RT is "D" or "I", not {kind!r}; it is taken as direct', mark.line)
        return _TYPES.get(kind, Reference.DIRECT)

    def _chains(self, marks: list[_Mark]) -> list[int]:
        """An entity for each mark. Coreference is symmetric and transitive."""
        named: dict[str, int] = {}
        for index, mark in enumerate(marks):
            label = mark.attributes.get("ID")
            if label and named.setdefault(label, index) != index:
                self.warn(f"ID {label} is used twice; a REF means the first", mark.line)
        parent = list(range(len(marks)))

        def root(index: int) -> int:
            while parent[index] != index:
                parent[index] = index = parent[parent[index]]
            return index

        for index, mark in enumerate(marks):
            target = mark.attributes.get("REF")
            if target in named:
                parent[root(index)] = root(named[target])
            elif target is not None:
                fault = f"no mark has the ID {target}" if target else "REF is empty"
                self.warn(f"{fault}; the phrase still counts as referring", mark.line)
        return [root(index) for index in range(len(marks))]


def _attributes(text: str) -> dict[str, str]:
    return {key.upper(): (quoted or bare).strip() for key, quoted, bare in _ATTRIBUTE.findall(text)}
