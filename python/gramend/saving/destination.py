"""The file that a long run saves its repairs in, and that the user may edit meanwhile."""

import os
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from gramend.errors import GramendError
from gramend.files import FilePath, read_bytes
from gramend.grammar import Grammar, decoded
from gramend.saving.merging import merged

_LATIN_1, _UTF_8 = ":- encoding(iso_latin_1)", ":- encoding(utf8)"


class Destination:
    """Make it before the grammar is read: any later change to the file is someone's edit."""

    def __init__(self, path: FilePath) -> None:
        self.path = path
        """Where the repairs are: another file, once the first could not take them."""
        self._seen = self._content()
        self._ours: str | None = None
        """What was saved last, less anyone's edits."""
        self._edited = False

    def save(self, original: Grammar, mended: Grammar) -> None:
        """Write `mended`, or make its changes to `original` in the file as it is now.

        Where neither can be done it is saved elsewhere, and the error says where.
        """
        try:
            content = self._content()
            self._edited = content is not None and (self._edited or content != self._seen)
            whole = self._merged(content or b"", original, mended) if self._edited else mended
            whole.save(self.path)
        except GramendError as error:
            self.path, self._edited = _rescue(mended, Path(self.path)), False
            self._note_written(mended)
            raise GramendError(f"{error}. The repairs are in {self.path}") from None
        self._note_written(mended)

    def _note_written(self, mended: Grammar) -> None:
        self._seen, self._ours = self._content(), mended.text

    def _content(self) -> bytes | None:
        return read_bytes(self.path) if os.path.isfile(self.path) else None

    def _merged(self, content: bytes, original: Grammar, mended: Grammar) -> Grammar:
        name, encoding = os.fspath(self.path), original.encoding
        theirs, base = decoded(content, encoding, name), self._ours
        if base is None and decoded(self._seen or b"", encoding, name) == original.text:
            base = original.text
        # An editor that read the file before the first decision writes it back without any.
        if base and _lines(theirs).isdisjoint(_lines(base) - _lines(original.text)):
            base = original.text
        text = None if base is None else merged(base, theirs, mended.text)
        if text is None:
            raise GramendError(f"{name} was changed meanwhile, and is left as it is")
        try:
            return original.with_text(text, name)
        except GramendError:
            raise GramendError(
                f"{name} was changed meanwhile and now has a fault, so it is left as it is"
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
