"""Labelled strings, and the files that hold them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gramend.corpus.conllu_mentions import parse_conllu
from gramend.corpus.documents import check_is_text
from gramend.corpus.sentences import read_corpus
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text
from gramend.strings.lexicon import is_tag

EMPTY_STRING = "ε"
LONGEST_STRING = 10_000
_ABBADINGO_HEADER = re.compile(r"[0-9]+ [1-9][0-9]*")
_ABBADINGO_LINE = re.compile(r"(1|0|-1) ([0-9]{1,9})( .*)?")

_Line = tuple[int, list[str]]


class Example(NamedTuple):
    """A string of words or characters, with a part-of-speech tag each if the input has them."""

    symbols: tuple[str, ...]
    tags: tuple[str, ...] = ()


@dataclass
class Sample:
    """The paper's E+ and E-. A string may occur several times, and in both."""

    positive: list[Example] = field(default_factory=list)
    negative: list[Example] = field(default_factory=list)
    #: Whether the symbols are characters, each its own lexical category, and not English words.
    characters: bool = False

    @classmethod
    def of(
        cls,
        positive: Sequence[str | Sequence[str]],
        negative: Sequence[str | Sequence[str]] = (),
        *,
        characters: bool = False,
    ) -> Sample:
        """A sample from sequences of symbols, or from text to be split as a file's lines are."""

        def example(string: str | Sequence[str]) -> Example:
            if isinstance(string, str):
                return _plain_example(string.split(), characters)
            return Example(tuple(string))

        return cls(list(map(example, positive)), list(map(example, negative)), characters)

    def __len__(self) -> int:
        return len(self.positive) + len(self.negative)


def read_sample(
    accept: FilePath,
    reject: FilePath | None = None,
    *,
    characters: bool = False,
    encoding: str | None = None,
    tokenize: bool = False,
) -> Sample:
    """Read sentence files, whose starred lines are negative, or labelled Abbadingo files."""
    sample = Sample(characters=characters)
    for path, side in ((accept, sample.positive), (reject, sample.negative)):
        if path is None:
            continue
        name = display_name(path)
        if Path(name).suffix.lower() == ".conllu":
            side.extend(_conllu_examples(read_text(path, encoding), name))
            continue
        entries = read_corpus(path, encoding=encoding, tokenize=tokenize)
        lines = [(entry.line, list(entry.words)) for entry in entries]
        if _is_abbadingo(lines):
            _add_abbadingo(lines, name, sample)
            continue
        for grammatical, examples in ((True, side), (False, sample.negative)):
            part = [(e.line, list(e.words)) for e in entries if e.grammatical == grammatical]
            examples.extend(_line_examples(part, name, characters))
    return sample


def _conllu_examples(text: str, name: str) -> Iterator[Example]:
    check_is_text(text, name)
    for document in parse_conllu(text, name):
        for words in document.sentences():
            tags = tuple(word.tag for word in words)
            forms = tuple("_".join(word.form.split()) for word in words)
            yield Example(forms, tags if all(tags) else ())


def _plain_example(fields: list[str], characters: bool) -> Example:
    if fields == [EMPTY_STRING]:
        return Example(())
    return Example(tuple("".join(fields) if characters else fields))


def _line_examples(lines: list[_Line], name: str, characters: bool) -> Iterator[Example]:
    examples = [_plain_example(fields, characters) for _, fields in lines]
    tokens = [token.rpartition("/") for example in examples for token in example.symbols]
    # Most will do, since a tag set may have tags that the recogniser does not know.
    is_tagged = 2 * sum(bool(word) and is_tag(tag) for word, _, tag in tokens) > len(tokens)
    for (number, _), example in zip(lines, examples, strict=True):
        _check_length(example, f"{name}:{number}")
        yield _tagged(example.symbols, f"{name}:{number}") if is_tagged else example


def _tagged(tokens: Sequence[str], place: str) -> Example:
    parts = [token.rpartition("/") for token in tokens]
    for token, (word, _, tag) in zip(tokens, parts, strict=True):
        if not word or not tag:
            raise GramendError(f"{place}: {token!r} is not word/TAG, as the file's other words are")
    return Example(tuple(part[0] for part in parts), tuple(part[2] for part in parts))


def _check_length(example: Example, place: str) -> None:
    if len(example.symbols) > LONGEST_STRING:
        raise GramendError(f"{place}: a string may have at most {LONGEST_STRING:,} symbols")


def _is_abbadingo(lines: list[_Line]) -> bool:
    """A header of two numbers, then mostly "LABEL LENGTH SYMBOL..." with the length right."""
    if len(lines) < 2 or not _ABBADINGO_HEADER.fullmatch(" ".join(lines[0][1])):
        return False
    first = [fields for _, fields in lines[1:21]]
    return 3 * sum(map(_is_abbadingo_line, first)) >= 2 * len(first)


def _is_abbadingo_line(fields: list[str]) -> bool:
    match = _ABBADINGO_LINE.fullmatch(" ".join(fields))
    return match is not None and int(match[2]) == len(fields) - 2


def _add_abbadingo(lines: list[_Line], name: str, sample: Sample) -> None:
    (header_line, header), *rest = lines
    for number, fields in rest:
        if not _is_abbadingo_line(fields):
            raise GramendError(
                f"{name}:{number}: an Abbadingo line is a label (1, 0, or -1 for none), "
                "a length, and that many symbols"
            )
        example = Example(tuple(fields[2:]))
        _check_length(example, f"{name}:{number}")
        if fields[0] != "-1":
            (sample.positive if fields[0] == "1" else sample.negative).append(example)
    if header[0] != str(len(rest)):
        raise GramendError(
            f"{name}:{header_line}: the header promises {header[0]} strings, "
            f"but the file has {len(rest)}"
        )
    sample.characters = True
