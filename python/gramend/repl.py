"""Handing the terminal over to SWI-Prolog's toplevel."""

import codecs
import json
import os
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from gramend import engine
from gramend.corpus.sentences import read_corpus
from gramend.errors import GramendError
from gramend.files import FilePath, read_bytes
from gramend.grammar import Grammar, compiled_form, declared_encoding

# Python's names for the encodings that Prolog's streams have too.
_PROLOG_ENCODINGS = {
    "utf-8": "utf8",
    "utf-8-sig": "utf8",
    "ascii": "utf8",
    "iso8859-1": "iso_latin_1",
    "utf-16": "utf16le",
    "utf-16-le": "utf16le",
    "utf-16-be": "utf16be",
}


def repl(
    grammar: FilePath,
    *,
    start: str | None = None,
    encoding: str | None = None,
    with_files: Sequence[FilePath] = (),
    weights: FilePath | None = None,
) -> int:
    """Run the toplevel of prolog/gramend.pl on a grammar file, and return its exit status."""
    engine.prolog_version()  # Refuses a missing or old Prolog in one line.
    command = [engine.swipl(), "-q", "-g", engine.loading_goal("repl/start.pl"), "-g", "start_repl"]
    encoding = encoding or (
        declared_encoding(read_bytes(grammar)) if os.path.isfile(grammar) else "utf-8"
    )
    settings = [os.fspath(grammar), _prolog_encoding(encoding), start or ""]
    with tempfile.TemporaryDirectory(prefix="gramend-") as folder:
        file = None
        if not with_files and (compiled := compiled_form(grammar, start, encoding)):
            (file := Path(folder, "compiled")).write_bytes(compiled)
        corpus = None
        if weights:
            loaded = Grammar.load(grammar, start=start, encoding=encoding, with_files=with_files)
            entries = read_corpus(weights, grammar=loaded)
            examples = [(entry.words, entry.phrases) for entry in entries if entry.grammatical]
            corpus = Path(folder, "weights")
            corpus.write_text(json.dumps(examples, ensure_ascii=False) + ".\n", encoding="utf-8")
        settings += [str(file or ""), str(corpus or ""), *map(str, with_files)]
        return _run([*command, "--", *settings])


def _run(command: list[str]) -> int:
    with subprocess.Popen(command) as prolog:
        # Ctrl-C is for the query that is running.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return prolog.wait()
        finally:
            signal.signal(signal.SIGINT, handler)


def _prolog_encoding(encoding: str) -> str:
    try:
        return _PROLOG_ENCODINGS[codecs.lookup(encoding).name]
    except LookupError:
        raise GramendError(f"the toplevel reads utf-8, utf-16 or latin-1, not {encoding}") from None
