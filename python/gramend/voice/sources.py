"""The files of one language, merged as Home Assistant merges them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from gramend.errors import GramendError
from gramend.files import FilePath, display_name
from gramend.voice import SUFFIXES, repository
from gramend.voice.files import Origin, SourceFile, children
from gramend.voice.model import COMBINATION, Document, Place
from gramend.voice.validation import Validator, refuse_recursion

_SECTIONS = "language", "intents", "lists", "expansion_rules", "skip_words", "settings"


class Layout(NamedTuple):
    """How the files came together."""

    folder: Path | None = None
    """The folder that holds them all, unless there is one file."""
    language: Path | None = None
    """In a repository, `sentences/LANG`."""
    catalogue: SourceFile | None = None
    others: tuple[SourceFile, ...] = ()
    """Files that are read first, and never written."""


class Sources:
    def __init__(self, name: str, files: Iterable[SourceFile], layout: Layout) -> None:
        self.name, self.files, self.layout = name, tuple(files), layout
        self.overwritten: set[str] = set()
        """The files that were saved in place, by this or another version of them."""
        self.origins: dict[Place, Origin] = {}
        """Of the document's places. A list that several files add to has the last one's."""
        self.shared: set[Place] = set()
        """Places whose value is written once for several, with an alias."""
        self._seen: dict[int, Place] = {}
        self._lengths: dict[Place, int] = {}
        data: dict[str, Any] = {"intents": {}}
        if layout.catalogue:
            data[COMBINATION] = repository.combinations(layout.catalogue)
        for file in (*layout.others, *self.files):
            data = _merged(data, self._content(file, data.get(COMBINATION, {})), file)
        self._check(data)
        self.document = Document(data)
        refuse_recursion(self.document, self.origin_of)

    @classmethod
    def read(cls, path: FilePath, encoding: str | None, others: Iterable[FilePath]) -> Sources:
        def read_all(paths: Iterable[FilePath]) -> tuple[SourceFile, ...]:
            return tuple(SourceFile.read(one, encoding) for one in paths)

        name = display_name(path)
        first = read_all(file for one in others for file in _files_at(Path(one)))
        if not os.path.isdir(path):
            return cls(name, read_all([path]), Layout(others=first))
        if not (language := repository.language_folder(Path(path))):
            return cls(name, read_all(_files_at(Path(path))), Layout(Path(path), others=first))
        root, code = Path(os.path.normpath(language / ".." / "..")), language.resolve().name
        shared = sorted((root / "lists").glob("*.yaml"))
        own = [root / "lists" / code, root / "rules" / code, root / "sentences" / code]
        fixtures = root / "tests" / code / "_fixtures.yaml"
        if not any(map(repository.home_lists, first)) and fixtures.is_file():
            first += read_all([fixtures])
        [index] = read_all([root / repository.INDEX])
        files = read_all(
            [*shared, *(file for one in own if one.is_dir() for file in _files_at(one))]
        )
        return cls(name, files, Layout(root, own[-1], index, first))

    def with_files(self, files: Iterable[SourceFile], name: str | None = None) -> Sources:
        version = Sources(name or self.name, files, self.layout)
        version.overwritten = self.overwritten
        return version

    @cached_property
    def main(self) -> SourceFile:
        """The file for what belongs to no other: a new intent, or the decisions of a review."""
        common = (file for file in self.files if Path(file.name).stem == "_common")
        return next(common, self.files[-1])

    def origin_of(self, place: Place) -> Origin:
        """Of the place, or of the nearest thing around it that is written."""
        while place and place not in self.origins:
            place = place[:-1]
        return self.origins[place] if place else self.main.root

    def can_change(self, place: Place) -> bool:
        """Whether what is written there is the user's to edit, and serves this place alone."""
        if place[:1] == ("lists",) and place[:2] not in self.origins:
            return False
        written = place if place in self.origins else place[:-1]
        return written not in self.shared and self.origin_of(place).file in self.files

    def _content(self, file: SourceFile, combinations: Mapping[str, Any]) -> dict[str, Any]:
        check, path = Validator(file.root), Path(file.name)
        if self.layout.language and "data" in file.data and file in self.files:
            intent = path.parent.name
            check.blocks(file.data, ())
            combination = combinations.get(intent, {}).get(path.stem)
            if combination is None:
                raise GramendError(f"{file.name}: {repository.INDEX} has no {intent} {path.stem}")
            blocks = repository.as_blocks(file.data["data"], path.stem, combination)
            self._note(("intents", intent, "data"), file.root.under("data"))
            return {"intents": {intent: {"data": blocks}}}
        check.document(file.data)
        content = {key: file.data[key] for key in _SECTIONS if key in file.data}
        for key in content:
            self._note((key,), file.root.under(key))
        if home := repository.home_lists(file):
            content["lists"] = home | content.get("lists", {})
        return content

    def _note(self, place: Place, origin: Origin) -> None:
        self.origins[place] = origin
        if (earlier := self._seen.setdefault(id(origin.node), place)) != place:
            self.shared |= {earlier, place}
        inside = children(origin.node)
        offset = self._lengths.get(place, 0)
        if isinstance(origin.node, yaml.SequenceNode):
            self._lengths[place] = offset + len(inside)
        for key, node in inside.items():
            own = key + offset if isinstance(key, int) else key
            self._note((*place, own), Origin(origin.file, node))

    def _check(self, data: dict[str, Any]) -> None:
        if not self.files:
            raise GramendError(f"{self.name}: there is no YAML or JSON file in this folder")
        if ("intents",) not in self.origins and not data["intents"]:
            raise GramendError(f"{self.name}: there are no `intents`, so these are no templates")
        if "language" not in data:
            raise GramendError(f"{self.name}: `language` is missing, as in `language: en`")


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (one for one in path.rglob("*") if one.suffix.lower() in SUFFIXES and one.is_file())
    return sorted(one for one in files if not one.name.startswith("."))


def _merged(old: Any, new: Any, file: SourceFile, place: Place = ()) -> Any:
    """As `hassil.util.merge_dict`, which would change its argument."""
    if isinstance(old, dict) and isinstance(new, dict):
        own = {k: _merged(old[k], v, file, (*place, k)) if k in old else v for k, v in new.items()}
        return old | own
    if isinstance(old, list) and isinstance(new, list):
        return old + new
    if place == ("language",) and old.split("-")[0] != new.split("-")[0]:
        raise GramendError(
            f"{file.root.under(*place)}: the language is {new}, but {old} in other files; "
            "name one language's folder"
        )
    return new
