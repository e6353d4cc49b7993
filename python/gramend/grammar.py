"""A grammar: its text, kept exactly as it was written, and its compiled form in Prolog."""

from __future__ import annotations

import codecs
import os
import re
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gramend import cache, engine, voice
from gramend.corpus.look_alikes import by_look, look, may_have_look_alike
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_bytes, write_atomically
from gramend.semantics import check_logic

if TYPE_CHECKING:
    import nltk

NOTATIONS = ("ug", "cfg", "pcfg", "fcfg", "dcg")

_PROLOG_ENCODINGS = {"utf-8": "utf8", "utf-8-sig": "utf8", "iso8859-1": "iso_latin_1"}
_BOM = "\ufeff"
_STRAY_BYTE = re.compile("[\ud800-\udfff]")
_LINE_END = re.compile(r"\r\n?|\n")
_SAYS_LATIN_1 = re.compile(rb"^:- *encoding\(iso_latin_1\)", re.MULTILINE)
_LOGIC_VALUE = re.compile(r"[=(\[{,+]\s*<")

# A finalizer may run in the middle of a Prolog call, so the next load does the unloading.
_abandoned_handles: list[str] = []


class Word(NamedTuple):
    """A terminal among the daughters given to `Grammar.from_productions`."""

    text: str


class Rule(NamedTuple):
    """One production. Each alternative of a line is one, and so is each lexical entry."""

    position: int
    line: int
    text: str
    skeleton: str
    lexical: bool
    span: tuple[int, int]
    """Where the statement that holds it is in the grammar's text."""


class GrammarWarning(NamedTuple):
    """Something that was read as written, but may not be what the author meant."""

    line: int
    kind: str
    message: str


class Setting(NamedTuple):
    """What a DCG's meaning depends on besides its text."""

    path: str
    """Absolute. The files that it loads are found from here."""
    others: tuple[str, ...] = ()
    words: frozenset[str] = frozenset()
    """Those that its rules for any word have been unfolded for."""
    added_from: int | None = None
    """Clauses from this offset on add to other files' predicates, though not yet declared to."""


class Grammar:
    """An immutable grammar in one of `NOTATIONS`. Make one with `load` or `loads`."""

    def __init__(
        self,
        text: str,
        notation: str | None,
        name: str,
        start: str | None,
        encoding: str,
        setting: Setting | None = None,
    ) -> None:
        while _abandoned_handles:
            engine.call("grammar.unload", grammar=_abandoned_handles.pop())
        self.setting = setting or Setting(os.path.abspath(name))
        reply, self._snapshot = _compile(_for_reader(text), notation, name, start, self.setting)
        self.text = text
        self.name = name
        self.start = start
        self.encoding = encoding
        self._first_handle = self._owned(reply)
        self._part: tuple[set[str], str] | None = None
        self._files = {file: os.path.abspath(file) for file in reply["parts"]}
        self._end: int = len(text) if reply["end"] is None else reply["end"]
        self._takes_any_word: bool = reply["open"]
        self._is_fragile: bool = reply["fragile"]
        self.notation: str = reply["notation"]
        self.warnings = tuple(GrammarWarning(*warning) for warning in reply["warnings"])
        if self.notation == "fcfg" and "<" in text and _LOGIC_VALUE.search(text):
            check_logic(name, engine.call("grammar.logic", grammar=self._first_handle))

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        start: str | None = None,
        encoding: str | None = None,
        with_files: Iterable[FilePath] = (),
    ) -> Grammar:
        """Read a file in the notation that its extension names. `start` overrides its own.

        `with_files` are Prolog files that a main program would have loaded before a DCG.
        """
        if voice.names_templates(path):
            read: Grammar = voice.part("grammar", "VoiceGrammar").read(
                path, start, encoding, with_files
            )
            return read
        content, name = read_bytes(path), display_name(path)
        encoding = encoding or declared_encoding(content)
        setting = Setting(os.path.abspath(name), tuple(map(os.path.abspath, with_files)))
        return cls(decoded(content, encoding, name), None, name, start, encoding, setting)

    @classmethod
    def loads(cls, text: str, notation: str, *, start: str | None = None) -> Grammar:
        """Read a grammar from a string."""
        if notation == voice.NOTATION:
            read: Grammar = voice.part("grammar", "VoiceGrammar").from_text(text)
            return read
        return cls(text, notation, "<grammar>", start, "utf-8")

    @classmethod
    def from_productions(
        cls, start: str, productions: Iterable[tuple[str, Sequence[str | Word]]]
    ) -> Grammar:
        """A context-free grammar from (mother, daughters) pairs, with each word in a `Word`."""
        lines = engine.call("grammar.write", start=start, productions=list(productions))
        return cls.loads("\n".join(lines) + "\n", "cfg")

    @classmethod
    def from_nltk(cls, grammar: nltk.CFG) -> Grammar:
        """From an `nltk.CFG`, `PCFG` or `FeatureGrammar`. Its productions keep their order."""
        from gramend.nltk_objects import grammar_source

        return cls.loads(*grammar_source(grammar))

    @cached_property
    def handle(self) -> str:
        """What Prolog calls this grammar. A very large lexicon is unpacked on first use."""
        return self._owned(_restore(self._snapshot, None)) if self._snapshot else self._first_handle

    def handle_for(self, sentences: Iterable[Iterable[str]]) -> str:
        """The same, or a grammar that lacks only entries that these sentences cannot use."""
        if self._takes_any_word:
            self.expect_words(sentences)
        if not self._snapshot or "handle" in vars(self):
            return self.handle
        words = {word for sentence in sentences for word in sentence}
        if self._part is None:
            self._part = words, self._owned(_restore(self._snapshot, list(words)))
        return self._part[1] if words <= self._part[0] else self.handle

    def expect_words(self, sentences: Iterable[Iterable[str]]) -> None:
        """Let a DCG's rules for any word match these words, under `handle` too.

        Such a rule stands in `rules` once for each word that it has met.
        """
        if not self._takes_any_word:
            return
        words = self.setting.words.union(*sentences)
        if words != self.setting.words:
            setting = self.setting._replace(words=words)
            source = _for_reader(self.text)
            reply, _ = _compile(source, self.notation, self.name, self.start, setting)
            self.setting, self._first_handle = setting, self._owned(reply)
            for stale in ("handle", "rules", "words", "_words_by_look"):
                vars(self).pop(stale, None)

    @property
    def files(self) -> list[str]:
        """The other files that a DCG was read from."""
        return list(self._files.values())

    def _owned(self, reply: dict[str, Any]) -> str:
        weakref.finalize(self, _abandoned_handles.append, reply["handle"])
        return str(reply["handle"])

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """Every production in file order, so that `rules[n].position == n`."""
        summaries = engine.call("grammar.rules", grammar=self.handle)
        return tuple(starmap(self._rule, enumerate(summaries)))

    def rule(self, position: int) -> Rule:
        """One of `rules`, without listing a huge lexicon."""
        [summary] = engine.call("grammar.rules", grammar=self.handle, position=position)
        return self._rule(position, summary)

    def _rule(self, position: int, summary: list[Any]) -> Rule:
        line, begin, end, text, skeleton, lexical = summary
        text = text or self.excerpt(begin, end)
        return Rule(position, line, text, skeleton, lexical, (begin, end))

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that a rule or an entry has."""
        text = engine.call("grammar.words", grammar=self._first_handle)
        return frozenset(filter(None, text.split("\n")))

    @cached_property
    def _words_by_look(self) -> dict[str, str]:
        return by_look(self.words)

    def own_spelling(self, word: str) -> str:
        """The word, or this grammar's word that looks the same, such as "l'" for "l’"."""
        if not may_have_look_alike(word) or word in self.words:
            return word
        plain = look(word)
        return plain if plain in self.words else self._words_by_look.get(plain, word)

    def without(self, positions: Iterable[int]) -> Grammar:
        """This grammar less the rules at these positions. Its start stays the same."""
        removed = set(positions)
        if unknown := removed.difference(range(len(self.rules))):
            raise GramendError(
                f"{self.name} has no rule {min(unknown)}: positions run from 0 to "
                f"{len(self.rules) - 1}"
            )
        edits = []
        for (begin, end), group in groupby(self.rules, lambda rule: rule.span):
            rules = list(group)
            kept = [rule.text for rule in rules if rule.position not in removed]
            if len(kept) < len(rules):
                if begin == end:
                    raise GramendError(
                        f"{self.name}:{rules[0].line}: a rule from another file cannot be removed"
                    )
                edits.append((begin, end, "\n".join(kept)))
        text = self.edited(self.text[: self._end], edits)
        first = next((rule.position for rule in self.rules if rule.span != (0, 0)), 0)
        assumed = any(warning.kind == "assumed_start" for warning in self.warnings)
        if first in removed and (assumed or (self.notation == "dcg" and self.start is None)):
            start = engine.call("grammar.start", grammar=self.handle)
            text = _with_gap(text, self._line_end) + start + self._line_end
        return self.with_text(text + self.text[self._end :])

    def extended(self, rule_texts: Iterable[str]) -> Grammar:
        """This grammar's text unchanged, followed by these rules and comments.

        They get the declarations that Prolog needs, or the probabilities that NLTK needs.
        """
        additions = [rule_texts] if isinstance(rule_texts, str) else list(rule_texts)
        if not additions:
            return self
        before = _with_gap(self.text[: self._end], self._line_end)
        added = "".join(addition.removesuffix("\n") + "\n" for addition in additions)
        text = before + _LINE_END.sub(self._line_end, added) + self.text[self._end :]
        if self.notation not in ("dcg", "pcfg"):
            return self.with_text(text)
        draft = self.setting._replace(added_from=len(before))
        try:
            grammar = Grammar(text, self.notation, self.name, self.start, self.encoding, draft)
        except GramendError as error:
            raise GramendError(f"{error} (with the new rules added)") from None
        encoding = _PROLOG_ENCODINGS.get(codecs.lookup(self.encoding).name, "ascii")
        edits = engine.call(
            "grammar.amendments",
            grammar=grammar.handle,
            offset=len(before),
            encoding="ascii" if added.isascii() else encoding,
        )
        return self.with_text(self.edited(text, edits)) if edits else grammar

    def can_take(self, rule_texts: Iterable[str]) -> bool:
        """False for a DCG in which a cut would take these rules' parses away, or a goal break."""
        if self._is_fragile:
            try:
                self.extended(rule_texts)
            except GramendError:
                return False
        return True

    def additions_in(self, extended: Grammar) -> str:
        """The text that `extended` has beyond this grammar's."""
        return extended.text.removeprefix(self.text[: self._end]).removesuffix(
            self.text[self._end :]
        )

    def comment(self, text: str) -> str:
        """`text` as a comment in this grammar's notation."""
        mark = "%" if self.notation in ("ug", "dcg") else "#"
        return "\n".join(f"{mark} {line}".rstrip() for line in text.splitlines() or [""])

    def dumps(self, notation: str | None = None) -> str:
        """The grammar's text, or its translation. A lossy one is refused, naming the rule."""
        if notation in (None, self.notation):
            return self.text
        lines = engine.call(
            "grammar.convert", grammar=self.handle, name=self.name, notation=notation
        )
        text = "\n".join(lines) + "\n"
        # NLTK reads slowly, and renaming has already made plain ASCII rules fit for it.
        plain = self.notation == "cfg" and text.isascii()
        if notation in ("cfg", "pcfg", "fcfg") and not plain:
            from gramend.nltk_objects import check_nltk_reads

            check_nltk_reads(text, notation, self.name)
        return text

    def as_bytes(self, path: FilePath) -> bytes:
        """What `save` would write. It fails as `save` would on a lossy translation."""
        if os.path.realpath(path) in map(os.path.realpath, self.files):
            raise GramendError(f"{display_name(path)}: this would overwrite a part of {self.name}")
        if (notation := named_notation(path)) not in (None, self.notation):
            return self.dumps(notation).encode()
        try:
            return codecs.encode(self._text_for(path), self.encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            raise GramendError(
                f"{display_name(path)}: {self.encoding} has no {error.object[error.start]!r}; "
                "the grammar must be saved as UTF-8"
            ) from None

    def save(self, path: FilePath) -> None:
        """Write it atomically, in the notation that the extension names, or else in its own.

        In its own notation it keeps its text and encoding, and in another folder it still
        loads the same files. A translation is UTF-8.
        """
        write_atomically(path, self.as_bytes(path))

    def with_text(self, text: str, name: str | None = None, encoding: str | None = None) -> Grammar:
        """Another grammar, read like this one. `name` is the file that the text is from."""
        path = os.path.abspath(name) if name else self.setting.path
        setting = self.setting._replace(path=path, added_from=None)
        return Grammar(
            text, self.notation, name or self.name, self.start, encoding or self.encoding, setting
        )

    def __reduce__(self) -> tuple[type[Grammar], tuple[object, ...]]:
        read_as = self.notation, self.name, self.start, self.encoding, self.setting
        return Grammar, (self.text, *read_as)

    def __repr__(self) -> str:
        return f"<Grammar {self.name} ({self.notation})>"

    def _repr_html_(self) -> str:
        from gramend.report.notebook import grammar_html

        return grammar_html(self)

    @cached_property
    def _line_end(self) -> str:
        first = _LINE_END.search(self.text)
        return first[0] if first else "\n"

    def excerpt(self, begin: int, end: int) -> str:
        """The statement between these offsets, with plain line ends."""
        written = self.text[begin:end].removeprefix(_BOM).strip()
        return _STRAY_BYTE.sub("\ufffd", _LINE_END.sub("\n", written))

    def edited(self, text: str, edits: Iterable[tuple[int, int, str]]) -> str:
        """`text` with new text between each two offsets, in this grammar's line ends."""
        pieces, done = [], 0
        for begin, end, new in edits:
            pieces += [text[done:begin], _LINE_END.sub(self._line_end, new)]
            done = end - text[begin:end].endswith("\r")
        return "".join(pieces) + text[done:]

    def _text_for(self, path: FilePath) -> str:
        folder = os.path.dirname(os.path.abspath(path))
        if not self._files or folder == os.path.dirname(self.setting.path):
            return self.text
        real = os.path.realpath
        paths = [
            (name, os.path.relpath(real(file), real(folder))) for name, file in self._files.items()
        ]
        edits = engine.call("grammar.relocations", grammar=self._first_handle, paths=paths)
        return self.edited(self.text, edits)


def _with_gap(text: str, line_end: str) -> str:
    return text + line_end * (1 if text.endswith(("\n", "\r")) else 2)


def compiled_form(path: FilePath, start: str | None, encoding: str) -> bytes | None:
    """A grammar file as the cache has it, for another Prolog process. None if it is not kept."""
    name = display_name(path)
    text = decoded(read_bytes(path), encoding, name)
    entry = cache.entry_for(_for_reader(text), Path(name).suffix, start)
    if entry and not entry.exists():
        Grammar(text, None, name, start, encoding)
    return cache.fetch(entry) if entry else None


def declared_encoding(content: bytes) -> str:
    """UTF-8, unless the file has a Prolog directive that says otherwise."""
    return "latin-1" if b"iso_latin_1" in content and _SAYS_LATIN_1.search(content) else "utf-8"


def decoded(content: bytes, encoding: str, name: str) -> str:
    """A grammar file's text. Stray bytes, which comments may hold, survive being saved again."""
    try:
        return content.decode(encoding, "surrogateescape")
    except LookupError:
        raise GramendError(f"unknown encoding {encoding!r}") from None
    except UnicodeError:
        raise GramendError(f"{name}: not {encoding} text; see --grammar-encoding") from None


def _compile(
    source: bytes, notation: str | None, name: str, start: str | None, setting: Setting
) -> tuple[Any, bytes | None]:
    """Prolog's reply, and a snapshot if the grammar in that reply lacks its packed entries."""
    alone = not (setting.others or setting.words)
    entry = cache.entry_for(source, notation or Path(name).suffix, start) if alone else None
    if entry and (snapshot := cache.fetch(entry)):
        reply = _restore(snapshot, [])
        return reply, None if reply["whole"] else snapshot
    with _passed(source) as file:
        reply = engine.call(
            "grammar.load",
            file=file,
            name=name,
            notation=notation,
            start=start,
            path=name if os.path.abspath(name) == setting.path else setting.path,
            others=setting.others,
            added_from=setting.added_from,
            words=sorted(setting.words),
        )
        # The cache's key is one text, and would not notice a change in another file.
        if reply["parts"] or any(kind == "missing_file" for _, kind, _ in reply["warnings"]):
            entry = None
        if reply["whole"] and not entry:
            return reply, None
        engine.call("grammar.snapshot", grammar=reply["handle"], file=file)
        snapshot = file.read_bytes()
    if entry:
        cache.store(entry, snapshot)
    return reply, None if reply["whole"] else snapshot


def _restore(snapshot: bytes, words: list[str] | None) -> Any:
    with _passed(snapshot) as file:
        return engine.call("grammar.restore", file=file, words=words)


@contextmanager
def _passed(content: bytes) -> Iterator[Path]:
    """A file is far quicker than the bridge for megabytes."""
    with tempfile.TemporaryDirectory(prefix="gramend-") as folder:
        (file := Path(folder, "grammar")).write_bytes(content)
        yield file


def notation_of(path: FilePath) -> str:
    """The notation that a file's extension names."""
    return str(engine.call("grammar.notation", name=display_name(path)))


def named_notation(path: FilePath) -> str | None:
    """The same, or None for an extension that names none."""
    try:
        return notation_of(path)
    except GramendError:
        return None


def as_grammar(grammar: Grammar | nltk.CFG) -> Grammar:
    """For API functions, which take an NLTK grammar wherever they take a `Grammar`."""
    return grammar if isinstance(grammar, Grammar) else Grammar.from_nltk(grammar)


def _for_reader(text: str) -> bytes:
    """UTF-8 for Prolog, character for character, so that its offsets hold in `text`."""
    if text.startswith(_BOM):
        text = " " + text[1:]
    if "\r" in text:
        text = re.sub(r"\r(?!\n)", "\n", text)
    return (text if text.isascii() else _STRAY_BYTE.sub("\ufffd", text)).encode()
