"""Reading examples: lines of JSON, a plain log, or the repository's test files."""

from __future__ import annotations

import argparse
import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from gramend.corpus.entries import Sentence
from gramend.corpus.sentences import corpus_entries
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text
from gramend.voice import repository
from gramend.voice.examples import Example, as_examples, from_record
from gramend.voice.files import SourceFile
from gramend.voice.grammar import VoiceGrammar
from gramend.voice.model import COMBINATION
from gramend.voice.sampling import ANY_AREA
from gramend.voice.validation import Validator


def read_examples(
    path: FilePath,
    grammar: VoiceGrammar | None = None,
    *,
    encoding: str | None = None,
    column: str | None = None,
) -> list[Example]:
    """The sentences of a file, or of a folder of test files. Those need their `grammar`."""
    if os.path.isdir(path) or os.fspath(path).lower().endswith((".yaml", ".yml")):
        paths = sorted(Path(path).rglob("*.yaml")) if os.path.isdir(path) else [Path(path)]
        files = (SourceFile.read(one, encoding) for one in paths)
        return [example for file in files for example in _tests(file, grammar)]
    text, name = read_text(path, encoding), display_name(path)
    if re.match(r"\s*\[\s*[{\"]", text):
        records = enumerate(_json(text, name, 1), 1)
        return as_examples(
            one if isinstance(one, str) else from_record(one, f"{name}, item {number}")
            for number, one in records
        )
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    if any(line.startswith("{") for _, line in lines):
        return [_line(line, name, number) for number, line in lines if not _is_remark(line)]
    return [
        Example(" ".join(entry.words), starred=not entry.grammatical, place=f"{name}:{entry.line}")
        for entry in corpus_entries(text, name, column=column)
        if entry.words
    ]


def _is_remark(line: str) -> bool:
    return not line.strip("* ") or line.startswith(("#", "//", "```"))


def _line(line: str, name: str, number: int) -> Example:
    starred, line, place = line.startswith("*"), line.lstrip("* "), f"{name}:{number}"
    if not line.startswith(("{", "[", "]", "}", '"')):
        return Example(line, starred=starred, place=place)
    return replace(from_record(_json(line, name, number), place), starred=starred)


def _json(text: str, name: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        line, cause = first_line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", error)
        raise GramendError(f"{name}:{line}: expected one JSON object a line: {cause}") from None


def _tests(file: SourceFile, grammar: VoiceGrammar | None) -> Iterator[Example]:
    """A test names its intent, or else its file is `INTENT/COMBINATION.yaml`."""
    check, path = Validator(file.root), Path(file.name).absolute()
    if path.name.startswith("_"):
        return
    known = grammar.document.data.get(COMBINATION, {}) if grammar else {}
    combination = known.get(path.parent.name, {}).get(path.stem, {})
    home = repository.home_lists(file)
    if home or combination:
        home = {name: {"values": []} for name in repository.HOME_SECTIONS.values()} | home
    marked = (area["name"] for area in file.data.get("areas") or () if area.get("context_area"))
    context = {"area": next(marked, ANY_AREA)}
    for index, test in enumerate(check.expect(file.data.get("tests"), list, ("tests",))):
        place = "tests", index
        record: dict[str, Any] = check.expect(test, dict, place).get("intent") or {}
        if check.expect(record, dict, (*place, "intent")):
            record = {**record, "intent": record.get("name"), "slots": record.get("slots") or {}}
        else:
            slots = check.expect(test.get("slots") or {}, dict, (*place, "slots"))
            slots = repository.implied_slots(combination, context) | slots
            record = {"intent": path.parent.name, "slots": slots, "context": context}
        # These tests often leave the domain out, where their file's combination has one.
        unchecked = {"domain"}.intersection(combination.get("slots", ())).difference(
            record["slots"]
        )
        texts = check.expect(test.get("sentences"), list, (*place, "sentences"))
        for number, text in enumerate(texts):
            origin = str(file.root.under(*place, "sentences", number))
            example = from_record({**record, "sentence": text}, origin)
            yield replace(example, home=home, unchecked=frozenset(unchecked))


def load_examples(
    arguments: argparse.Namespace, grammar: VoiceGrammar, path: str, encoding: str | None = None
) -> list[Example]:
    """A command's sentences. `--context` serves those that have none."""
    column = arguments.column if path == arguments.corpus else None
    examples = read_examples(path, grammar, encoding=encoding or arguments.encoding, column=column)
    context = dict(arguments.context)
    return [one if one.context else replace(one, context=context) for one in examples]


def load_judged_entries(
    arguments: argparse.Namespace,
    grammar: VoiceGrammar,
    reject: str | None = None,
    reject_encoding: str | None = None,
) -> tuple[list[Example], list[Sentence]]:
    """As the function of this name in `gramend.cli.options`."""
    examples = load_examples(arguments, grammar, arguments.corpus)
    bad = [one for one in examples if one.starred]
    bad += load_examples(arguments, grammar, reject, reject_encoding) if reject else []
    return [one for one in examples if not one.starred], [one.words for one in bad]
