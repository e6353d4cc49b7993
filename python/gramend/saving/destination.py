"""The file that a long run saves its repairs in, and that the user may edit meanwhile."""

import os
import re
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from gramend.errors import GramendError
from gramend.files import FilePath, read_bytes
from gramend.grammar import Grammar, decoded

_END_OF_FILE = re.compile(r"^end_of_file\s*\.", re.MULTILINE)
_LATIN_1, _UTF_8 = ":- encoding(iso_latin_1)", ":- encoding(utf8)"


class Destination:
    """Make it before the grammar is read: any later change to the file is someone's edit."""

    def __init__(self, path: FilePath) -> None:
        self.path = path
        """Where the repairs are: another file, once the first could not take them."""
        self._seen = self._content()
        self._added = ""
        self._edited: tuple[str, str] | None = None
        """The user's text before and after the additions, once it is not the grammar's own."""
        self._written = False

    def save(self, original: Grammar, extended: Grammar) -> None:
        """Write `extended`, or add what it has beyond `original` to the file as it is now.

        Where neither can be done it is saved elsewhere, and the error says where.
        """
        added = original.additions_in(extended)
        try:
            if (content := self._content()) != self._seen:
                self._edited = self._around_additions(content, original)
            (self._merged(original, added) if self._edited else extended).save(self.path)
        except GramendError as error:
            self.path, self._edited = _rescue(extended, Path(self.path)), None
            self._note_written(added)
            raise GramendError(f"{error}. The repairs are in {self.path}") from None
        self._note_written(added)

    def _note_written(self, added: str) -> None:
        self._seen, self._added, self._written = self._content(), added, True

    def _content(self) -> bytes | None:
        return read_bytes(self.path) if os.path.isfile(self.path) else None

    def _around_additions(self, content: bytes | None, original: Grammar) -> tuple[str, str] | None:
        if content is None:
            return None
        name, encoding = os.fspath(self.path), original.encoding
        ours = self._written or decoded(self._seen or b"", encoding, name) == original.text
        text = decoded(content, encoding, name)
        if ours and self._added and text.count(self._added) == 1:
            before, _, after = text.partition(self._added)
            return before, after
        # An editor that read the file before the first decision writes it back without any.
        if ours and _lines(text).isdisjoint(_lines(self._added) - _lines(original.text)):
            end = _END_OF_FILE.search(text) if original.notation == "dcg" else None
            return (text[: end.start()], text[end.start() :]) if end else (text, "")
        raise GramendError(f"{name} was changed meanwhile, and is left as it is")

    def _merged(self, original: Grammar, added: str) -> Grammar:
        before, after = self._edited or ("", "")
        try:
            return original.with_text(before + added + after, os.fspath(self.path))
        except GramendError:
            raise GramendError(
                f"{os.fspath(self.path)} was changed meanwhile and now has a fault, "
                "so it is left as it is"
            ) from None


def _lines(text: str) -> set[str]:
    return set(map(str.strip, text.splitlines())) - {""}


def _rescue(grammar: Grammar, wanted: Path) -> Path:
    """Save beside the wanted file, or else among the temporary ones."""
    suffix = Path(grammar.name).suffix
    names = (f"{wanted.stem}.rescued{n if n > 1 else ''}{suffix}" for n in count(1))
    path = next(path for path in map(wanted.with_name, names) if not os.path.lexists(path))
    try:
        grammar.as_bytes(path)
    except GramendError:  # Its own encoding cannot hold the repairs.
        grammar = grammar.with_text(grammar.text.replace(_LATIN_1, _UTF_8), encoding="utf-8")
    with suppress(GramendError):
        grammar.save(path)
        return path
    path = Path(tempfile.mkdtemp(prefix="gramend-"), path.name)
    grammar.save(path)
    return path
