"""CoNLL-U with coreference in `Entity=`, as GUM and CorefUD write it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gramend.corpus.documents import NO_HEAD, Annotation, Document, Span, Token
from gramend.errors import GramendError

COLUMNS = 10
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*))?", re.IGNORECASE)
_WORD_ID = re.compile(r"[0-9]{1,9}(?:([-.])[0-9]{1,9})?")
_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)", re.IGNORECASE)
_ENTITY_FIELDS = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)", re.IGNORECASE)
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_LATER_PART = re.compile(r"\[(?!1/)[0-9]+/[0-9]+\]$")


def parse_conllu(text: str, name: str) -> Iterator[Document]:
    """The documents of a file. Offsets count words: neither multiword ranges nor empty nodes."""
    reader = _DocumentReader(name, name, 0)
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if not line:
            reader.end_sentence()
        elif not line.startswith("#"):
            reader.add_row(line.split("\t"), number)
        elif match := _NEW_DOCUMENT.match(line):
            if reader.tokens:
                yield reader.document()
            reader = _DocumentReader(match[1] or f"{name}:{number}", name, reader.id_field)
        elif match := _ENTITY_FIELDS.match(line):
            reader.declare_fields(match[1], number)
    if reader.tokens:
        yield reader.document()


class _DocumentReader:
    def __init__(self, name: str, file: str, id_field: int) -> None:
        self.name, self.file = name, file
        #: Which of a mention's fields names its entity.
        self.id_field = id_field
        self.tokens: list[Token] = []
        self.sentence = 0
        #: The line of each word of the sentence being read.
        self.lines: list[int] = []
        #: The last word of the latest multiword token, and the space after it.
        self.multiword = (0, " ")
        self.open: dict[str, list[tuple[int, int]]] = {}
        self.entities: dict[Span, int] = {}
        self.entity_numbers: dict[str, int] = {}

    def error(self, line: int, cause: str) -> GramendError:
        return GramendError(f"{self.file}:{line}: {cause}")

    def declare_fields(self, declaration: str, line: int) -> None:
        names = declaration.lower().split("-")
        places = [place for place, name in enumerate(names) if name in ("eid", "grp")]
        if not places:
            raise self.error(line, f"neither eid nor GRP is among the fields {declaration}")
        self.id_field = places[0]

    def _label(self, mention: str, line: int) -> str:
        label = "".join(mention.split("-")[self.id_field : self.id_field + 1])
        if not label:
            raise self.error(line, f"field {self.id_field + 1} of {mention} should name its entity")
        return label

    def add_row(self, row: list[str], line: int) -> None:
        if len(row) != COLUMNS:
            raise self.error(line, f"CoNLL-U has {COLUMNS} columns between tabs, not {len(row)}")
        row = [cell.strip() for cell in row]
        if not (match := _WORD_ID.fullmatch(row[0])):
            raise self.error(line, f"{row[0]!r} is not a word's number")
        if row[0] == "1" or row[0].startswith("1-"):
            self.end_sentence()
        start, space = len(self.tokens), "" if "SpaceAfter=No" in row[9] else " "
        if match[1] == "-":
            self.multiword = int(row[0].partition("-")[2]), space
        elif match[1] is None:
            self._add_word(row, space, line)
        if entity := _ENTITY.search(row[9]):
            self._add_brackets(entity[1], start, line)

    def _add_word(self, row: list[str], space: str, line: int) -> None:
        number, form, lemma, tag, fine_tag, features, head, relation, _, _ = row
        if int(number) != len(self.lines) + 1:
            raise self.error(line, f"word {len(self.lines) + 1} should come next, not {number}")
        if head != "_" and not (head.isascii() and head.isdigit() and len(head) < 10):
            raise self.error(line, f"the head {head!r} is not a word's number")
        if int(number) <= self.multiword[0]:
            space = self.multiword[1] if int(number) == self.multiword[0] else ""
        token = Token(form, self.sentence, space, (form if lemma == "_" else lemma).lower())
        token.tag = tag.upper().strip("_")
        token.plural = "Number=Plur" in features or fine_tag in ("NNS", "NNPS")
        token.features = () if features in ("_", "") else tuple(features.split("|"))
        token.relation = relation.lower().strip("_")
        if head != "_" and int(head):
            token.head = len(self.tokens) - len(self.lines) + int(head) - 1
        self.tokens.append(token)
        self.lines.append(line)

    def _add_brackets(self, value: str, start: int, line: int) -> None:
        if value != "_" and _BRACKET.sub("", value):
            raise self.error(line, f"cannot read the brackets of Entity={value}")
        for opened, closed_at_once, closed in _BRACKET.findall(value):
            # A closing bracket has the entity's name alone, or else repeats the fields.
            if "-" in closed:
                closed = self._label(closed, line)
            if opened:
                opened = self._label(opened, line)
                self.open.setdefault(opened, []).append((start, line))
            if label := closed or (closed_at_once and opened):
                if not self.open.get(label):
                    raise self.error(line, f"a mention of entity {label} ends, but none has begun")
                self._add_mention(label, Span(self.open[label].pop()[0], len(self.tokens)))

    def _add_mention(self, label: str, span: Span) -> None:
        """A mention in several parts is kept as its first. One with no words is dropped."""
        if span.start < span.end and not _LATER_PART.search(label):
            numbers = self.entity_numbers
            entity = numbers.setdefault(label.partition("[")[0], len(numbers))
            self.entities.setdefault(span, entity)

    def end_sentence(self) -> None:
        if not self.lines:
            return
        for token, line in zip(self.tokens[-len(self.lines) :], self.lines, strict=True):
            if token.head != NO_HEAD and token.head >= len(self.tokens):
                raise self.error(line, f"the head of {token.form!r} is past the sentence's end")
        self.tokens[-1].space = "\n"
        self.sentence, self.lines, self.multiword = self.sentence + 1, [], (0, " ")

    def document(self) -> Document:
        self.end_sentence()
        for label, starts in self.open.items():
            if starts:
                raise self.error(starts[0][1], f"this mention of entity {label} never ends")
        if not self.entities:
            return Document(self.name, self.tokens)
        spans = sorted(self.entities, key=lambda span: span.order)
        return Document(self.name, self.tokens, spans, Annotation(self.entities))
