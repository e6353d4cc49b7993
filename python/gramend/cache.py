"""Compiled grammars, kept in the user's cache folder from one run to the next."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from gramend import engine
from gramend.errors import GramendError
from gramend.files import bundled, cache_folder, write_atomically

MOST_BYTES = 200_000_000
SMALLEST_SOURCE = 50_000
"""A shorter grammar compiles in a few hundredths of a second, and is not kept."""

_DIGEST_BYTES = hashlib.sha256().digest_size


def entry_for(source: bytes, *settings: str | None) -> Path | None:
    """Where the compiled form of this text belongs, if it is worth keeping and can be kept."""
    folder = cache_folder("grammars") if len(source) >= SMALLEST_SOURCE else None
    if folder is None:
        return None
    key = repr((_compiler_version(), engine.prolog_version(), settings)).encode()
    return folder / hashlib.sha256(key + source).hexdigest()


def fetch(entry: Path) -> bytes | None:
    """What was stored, or None if it is missing or damaged."""
    try:
        content = entry.read_bytes()
        os.utime(entry)
    except OSError:
        return None
    digest, data = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
    return data if digest == _digest(entry, data) else None


def store(entry: Path, data: bytes) -> None:
    """Keep `data`, and drop the entries unused for longest. A full disk is no error."""
    with suppress(OSError, GramendError):
        write_atomically(entry, _digest(entry, data) + data)
        total = 0
        for path in sorted(entry.parent.iterdir(), key=os.path.getmtime, reverse=True):
            total += path.stat().st_size
            if total > MOST_BYTES:
                path.unlink()


def _digest(entry: Path, data: bytes) -> bytes:
    return hashlib.sha256(entry.name.encode() + data).digest()


@cache
def _compiler_version() -> str:
    sources = sorted(
        path for part in ("grammar", "meanings") for path in bundled("prolog").glob(f"{part}/*.pl")
    )
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
