"""The cache of compiled grammars."""

from pathlib import Path

import pytest

from gramend import cache, engine
from gramend.grammar import Grammar
from gramend.parsing import parse

TEXT = "S -> A[F=?f] A[F=?f]\nA[F=x] -> 'é'\nA[F=y] -> 'b'\n"


@pytest.fixture
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    engine.bridge_name()  # Prolog's own code is cached elsewhere.
    monkeypatch.setenv("GRAMEND_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "SMALLEST_SOURCE", 0)
    return tmp_path / "grammars"


def counts(text: str = TEXT, start: str | None = None) -> list[int | float | None]:
    grammar = Grammar.loads(text, "fcfg", start=start)
    return [result.parses for result in parse(grammar, ["é é", "é b", "b"])]


def test_a_cached_grammar_is_the_same_grammar(folder: Path) -> None:
    compiled = Grammar.loads(TEXT, "fcfg")
    (entry,) = folder.iterdir()
    written = entry.stat().st_ino
    restored = Grammar.loads(TEXT, "fcfg")
    assert entry.stat().st_ino == written
    assert (restored.rules, restored.warnings) == (compiled.rules, compiled.warnings)
    assert parse(restored, "é é", trees=1) == parse(compiled, "é é", trees=1)


def test_the_text_and_the_start_are_in_the_key(folder: Path) -> None:
    assert counts() == [1, 0, 0]
    assert counts(TEXT.replace("F=y", "F=x")) == [1, 1, 0]
    assert counts(start="A") == [0, 0, 1]
    assert len(list(folder.iterdir())) == 3


@pytest.mark.parametrize("kept", [0, 40, -1])
def test_a_damaged_entry_is_rebuilt(folder: Path, kept: int) -> None:
    counts()
    (entry,) = folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:kept] + b"\xff")
    assert cache.fetch(entry) is None
    assert counts() == [1, 0, 0]
    assert cache.fetch(entry)


def test_the_cache_keeps_to_its_size(folder: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    counts()
    (entry,) = folder.iterdir()
    monkeypatch.setattr(cache, "MOST_BYTES", entry.stat().st_size * 5 // 2)
    for number in range(4):
        counts(f"{TEXT}# {number}\n")
    assert len(list(folder.iterdir())) == 2


def test_a_folder_that_others_can_write_is_not_used(folder: Path) -> None:
    folder.mkdir()
    folder.chmod(0o777)
    assert counts() == [1, 0, 0]
    assert not list(folder.iterdir())
