"""hassil's templates as a `Grammar`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from gramend.edits.patterns import Text
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, write_atomically
from gramend.grammar import Grammar, Rule
from gramend.saving.patch import file_patch
from gramend.voice import NOTATION, SUFFIXES
from gramend.voice.files import SourceFile
from gramend.voice.model import COMBINATION, Change, Place
from gramend.voice.sources import Layout, Sources
from gramend.voice.writing import as_yaml, for_hassil, written


class VoiceGrammar(Grammar):
    """One file, or a folder. Then `text` is that of the file for comments, such as `_common`."""

    def __init__(self, sources: Sources) -> None:
        self.sources, self.document = sources, sources.document
        self.name, self.text = sources.name, sources.main.text
        self.notation, self.encoding = NOTATION, sources.main.encoding
        self.start, self.warnings, self._takes_any_word = None, (), False

    @classmethod
    def read(
        cls, path: FilePath, start: str | None, encoding: str | None, others: Iterable[FilePath]
    ) -> VoiceGrammar:
        if start:
            raise GramendError(f"{display_name(path)}: voice templates have no start category")
        return cls(Sources.read(path, encoding, others))

    @classmethod
    def from_text(cls, text: str) -> VoiceGrammar:
        return cls(Sources("<grammar>", [SourceFile("<grammar>", text)], Layout()))

    @property
    def handle(self) -> str:
        raise GramendError(f"{self.name}: this cannot be done with voice templates")

    def handle_for(self, sentences: Iterable[Iterable[str]]) -> str:
        return self.handle

    @property
    def files(self) -> list[str]:
        """All that it was read from."""
        return [file.name for file in (*self.sources.files, *self.sources.layout.others)]

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """The templates, each with its intent as the skeleton."""
        return tuple(
            Rule(
                at,
                self.sources.origin_of(one.place).line,
                one.text,
                one.block.intent,
                False,
                (0, 0),
            )
            for at, one in enumerate(self.document.templates)
        )

    @cached_property
    def positions(self) -> dict[Place, int]:
        """Of each template in `rules`."""
        return {one.place: at for at, one in enumerate(self.document.templates)}

    def rule(self, position: int) -> Rule:
        return self.rules[position]

    @cached_property
    def words(self) -> frozenset[str]:
        """In lower case, as they are written: `light[s]` gives two."""
        patterns = [template.pattern for template in self.document.templates]
        for scope in {block.scope for block in self.document.blocks}:
            patterns += [pattern for _, pattern in scope.definitions()]
        return frozenset(leaf.text for one in patterns for leaf in one.leaves if type(leaf) is Text)

    def where(self, place: Place) -> str:
        """Its line, and its file if there are several."""
        origin = self.sources.origin_of(place)
        return f"line {origin.line}" if origin.file.name == self.name else str(origin)

    def changed(self, changes: Iterable[Change]) -> VoiceGrammar:
        changes = list(changes)
        return VoiceGrammar(written(self.sources, changes)) if changes else self

    def without(self, positions: Iterable[int]) -> Grammar:
        raise GramendError(f"{self.name}: rules cannot be removed from voice templates")

    def extended(self, rule_texts: Iterable[str]) -> VoiceGrammar:
        """With these comments at the end. JSON has no place for them."""
        comments = [rule_texts] if isinstance(rule_texts, str) else list(rule_texts)
        if not comments or self.sources.main.is_json:
            return self
        end = self.sources.main.line_end
        added = "".join(line + end for text in comments for line in text.splitlines())
        return self.with_text(self.text + end * (not self.text.endswith("\n")) + added)

    def with_text(
        self, text: str, name: str | None = None, encoding: str | None = None
    ) -> VoiceGrammar:
        main = self.sources.main
        new = SourceFile(name or main.name, text, encoding or main.encoding)
        files = (new if file is main else file for file in self.sources.files)
        return VoiceGrammar(self.sources.with_files(files, name))

    def dumps(self, notation: str | None = None) -> str:
        """The text of its file, or a folder's files merged into one."""
        if notation not in (None, NOTATION):
            raise GramendError(f"{self.name}: voice templates cannot be written as {notation}")
        return as_yaml(self._merged()) if self.sources.layout.folder else self.text

    def _merged(self) -> dict[str, Any]:
        data = {key: value for key, value in self.document.data.items() if key != COMBINATION}
        intents = {
            name: {**body, "data": list(map(for_hassil, body["data"]))}
            for name, body in data["intents"].items()
        }
        return {"language": data["language"], **data, "intents": intents}

    def as_bytes(self, path: FilePath) -> bytes:
        suffix, main = Path(path).suffix.lower(), self.sources.main
        if self._is_folder(path):
            return b""
        if suffix and suffix not in SUFFIXES and os.fspath(path) != self.name:
            raise GramendError(f"{display_name(path)}: voice templates are saved as .yaml or .json")
        if self.sources.layout.folder and self._holds(path):
            raise GramendError(f"{display_name(path)}: it would be read as a part of {self.name}")
        if suffix == ".json" and (self.sources.layout.folder or not main.is_json):
            return (json.dumps(self._merged(), ensure_ascii=False, indent=2) + "\n").encode()
        return self.dumps().encode() if self.sources.layout.folder else main.as_bytes(path)

    def save(self, path: FilePath) -> None:
        """A folder is saved as a folder, or merged into one file if `path` names such a file."""
        if not self._is_folder(path):
            write_atomically(path, self.as_bytes(path))
            return
        for target, file in self._targets(Path(path)):
            content = file.as_bytes(target)
            if not target.is_file() or target.read_bytes() != content:
                target.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(target, content)

    def _is_folder(self, path: FilePath) -> bool:
        return bool(self.sources.layout.folder) and Path(path).suffix.lower() not in SUFFIXES

    def _holds(self, path: FilePath) -> bool:
        return Path(path).resolve().is_relative_to(Path(self.name).resolve())

    def _targets(self, path: Path) -> Iterator[tuple[Path, SourceFile]]:
        layout, in_place = self.sources.layout, path.resolve() == Path(self.name).resolve()
        for file in (
            *self.sources.files,
            *[layout.catalogue] * bool(layout.catalogue and not in_place),
        ):
            assert file
            if not in_place:
                yield path / os.path.relpath(file.name, layout.folder), file
            elif file.is_new or file.name in self.sources.overwritten:
                # The others may have been edited since they were read.
                self.sources.overwritten.add(file.name)
                yield Path(file.name), file

    def __reduce__(self) -> Any:
        return VoiceGrammar, (self.sources,)

    def _repr_html_(self) -> str:
        from gramend.report.html import fragment, paragraph

        return fragment(paragraph(f"{self.name}: {len(self.rules):,} voice templates"))


def patch(original: VoiceGrammar, mended: VoiceGrammar) -> bytes:
    """As `gramend.saving.patch.patch`, for each file that differs."""
    old = {file.name: file.as_bytes() for file in original.sources.files}
    folder = original.sources.layout.folder or Path(original.name).parent
    return b"".join(
        file_patch(file.name, folder, old.get(file.name), file.as_bytes())
        for file in mended.sources.files
    )
