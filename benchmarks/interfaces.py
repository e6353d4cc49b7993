"""Each grammar feature through the command line, Python and the REPL, from start to exit.

The figures are CPU seconds of a second run, so caches are warm. The sentences are generated
here, and each failing one is a generated one with its first two words swapped.
"""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from common import markdown_row, markdown_table, shared
from gramend import Grammar, generate, parse
from gramend.files import bundled

GRAMEND = [sys.executable, "-m", "gramend"]
SENTENCES = 20
SEED = 77


def cpu_seconds(command: Sequence[object], typed: str = "") -> str:
    for _ in range(2):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(list(map(str, command)), input=typed, capture_output=True, text=True)
        if done.returncode > 1 or "Traceback" in done.stderr or "ERROR" in done.stderr:
            return "failed"
    return f"{sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before:.2f}"


def features(path: Path, file: Path) -> dict[str, tuple[list[object], str, str | None]]:
    """For each feature: the command's arguments, the Python call, and the REPL's queries."""
    grammar = Grammar.load(path)
    good = [" ".join(words) for words in generate(grammar, SENTENCES, seed=SEED, max_words=10)]
    swapped = [(*words[1::-1], *words[2:]) for words in map(str.split, good)]
    bad = next(" ".join(one.words) for one in parse(grammar, swapped) if one.parses == 0)
    file.write_text("\n".join(good), "utf-8")
    (failing := file.with_name("failing.txt")).write_text(bad, "utf-8")
    queries = "".join(f"parse({json.dumps(sentence)}).\n" for sentence in good)
    return {
        "parse": (["parse", path, file], f"gramend.parse(g, {good}, trees=3)", queries),
        "generate": (["generate", path, "-n", 20], "gramend.generate(g, 20)", "generate(20).\n"),
        "explain": (
            ["explain", path, bad],
            f"gramend.explain(g, {bad!r})",
            f"explain({json.dumps(bad)}).\n",
        ),
        "check": (["check", path], "gramend.check(g)", "check_grammar.\n"),
        "test": (
            ["test", path, file],
            f"gramend.run_suite(g, gramend.read_corpus({str(file)!r}))",
            None,
        ),
        "convert": (["convert", path, "--to", "dcg"], "g.dumps('dcg')", None),
        "learn": (
            ["learn", path, failing],
            f"gramend.learn(g, [{bad!r}])",
            f"hypothesise({json.dumps(bad)}).\n",
        ),
    }


def main() -> None:
    print(markdown_table(["grammar", "feature", "command", "Python", "REPL"], []))
    with tempfile.TemporaryDirectory() as folder:
        public, good = shared() / "data/grammars", Path(folder, "good.txt")
        for path in bundled("grammars/english.ug"), public / "atis.cfg", public / "alvey.fcfg":
            for name, (arguments, call, queries) in features(path, good).items():
                code = f"import gramend\ng = gramend.Grammar.load({str(path)!r})\n{call}"
                figures = [
                    cpu_seconds([*GRAMEND, *arguments]),
                    cpu_seconds([sys.executable, "-c", code]),
                    cpu_seconds([*GRAMEND, "repl", path], queries) if queries else "-",
                ]
                print(markdown_row([path.name, name, *figures]), flush=True)


if __name__ == "__main__":
    main()
