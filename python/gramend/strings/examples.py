"""Labelled strings, and the files that hold them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gramend.corpus.conllu_mentions import parse_conllu
from gramend.corpus.documents import check_is_text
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
) -> Sample:
    """Read one string a line, CoNLL-U, or an Abbadingo file, which carries its own labels."""
    sample = Sample(characters=characters)
    for path, side in ((accept, sample.positive), (reject, sample.negative)):
        if path is None:
            continue
        name, text = display_name(path), read_text(path, encoding)
        check_is_text(text, name)
        if Path(name).suffix.lower() == ".conllu":
            side.extend(_conllu_examples(text, name))
            continue
        lines = [(n, line.split()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        if _is_abbadingo(lines):
            _add_abbadingo(lines, name, sample)
        else:
            side.extend(_plain_examples(lines, name, characters))
    return sample


def _conllu_examples(text: str, name: str) -> list[Example]:
    return [
        Example(
            tuple("_".join(word.form.split()) for word in words), tuple(word.tag for word in words)
        )
        for document in parse_conllu(text, name)
        for words in document.sentences()
    ]


def _plain_example(fields: list[str], characters: bool) -> Example:
    if fields == [EMPTY_STRING]:
        return Example(())
    return Example(tuple("".join(fields) if characters else fields))


def _plain_examples(lines: list[_Line], name: str, characters: bool) -> list[Example]:
    examples = [_plain_example(fields, characters) for _, fields in lines]
    for (number, _), example in zip(lines, examples, strict=True):
        _check_length(example, f"{name}:{number}")
    tokens = (token.rpartition("/") for example in examples for token in example.symbols)
    if not all(word and is_tag(tag) for word, _, tag in tokens):
        return examples
    parts = ([token.rpartition("/") for token in example.symbols] for example in examples)
    return [Example(tuple(p[0] for p in split), tuple(p[2] for p in split)) for split in parts]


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
