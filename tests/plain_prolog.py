"""Plain SWI-Prolog as the judge of what a DCG file means."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from gramend import engine
from gramend.grammar import Grammar
from gramend.parsing import parse

Sentences = Sequence[Sequence[str]]


def phrase_counts(cases: Sequence[tuple[Path, Sentences]], *, quiet: bool) -> list[list[int]]:
    """Solutions of phrase/2 for each file and sentence. `quiet` forbids any warning."""
    oracle = Path(__file__).parent / "prolog" / "phrase_oracle.pl"
    done = subprocess.run(
        [engine.swipl(), "-q", "-f", "none", "-g", "phrase_counts", "-t", "halt", oracle],
        input=json.dumps([(str(path), sentences) for path, sentences in cases]),
        capture_output=True,
        text=True,
        env=os.environ | {"LC_ALL": "C"},
        timeout=120,
    )
    assert done.returncode == 0 and not (quiet and done.stderr), done.stderr
    return json.loads(done.stdout)


def counts(grammar: Grammar, sentences: Sentences) -> list[int | float | None]:
    return [result.parses for result in parse(grammar, sentences, jobs=1)]


def written(folder: Path, files: str | dict[str, str]) -> Path:
    """Write a grammar, or several files of which the first is the grammar."""
    named = {"g.pl": files} if isinstance(files, str) else files
    for name, text in named.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n", encoding="utf-8")
    return folder / next(iter(named))
