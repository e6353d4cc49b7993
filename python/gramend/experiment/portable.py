"""A grammar with all its files, for a worker on a machine that lacks them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gramend.files import read_bytes
from gramend.grammar import Grammar, Setting


@dataclass(frozen=True)
class PortableGrammar:
    """Paths are absolute, so that the files keep their places relative to each other."""

    text: str
    notation: str
    start: str | None
    encoding: str
    path: str
    with_files: Sequence[str]
    words: Sequence[str]
    files: dict[str, str]
    """The bytes of each other file, one character a byte."""

    @classmethod
    def of(cls, grammar: Grammar) -> "PortableGrammar":
        path, others, words, _ = grammar.setting
        files = {file: read_bytes(file).decode("latin-1") for file in (*grammar.files, *others)}
        read_as = grammar.notation, grammar.start, grammar.encoding
        return cls(grammar.text, *read_as, path, others, sorted(words), files)

    def unpacked(self, folder: str) -> Grammar:
        """The grammar, reading its other files from copies in `folder`."""
        for file, content in self.files.items():
            copy = Path(folder + file)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content.encode("latin-1"))
        os.makedirs(os.path.dirname(folder + self.path), exist_ok=True)
        others = tuple(folder + file for file in self.with_files)
        setting = Setting(folder + self.path, others, frozenset(self.words))
        name = os.path.basename(self.path)
        return Grammar(self.text, self.notation, name, self.start, self.encoding, setting)
