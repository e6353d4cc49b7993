"""How far `gramend learn` takes a starter grammar on real text, and what rules it writes."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from common import markdown_row, markdown_table, percent, shared, timed
from gramend.grammar import Grammar
from gramend.parsing import parse
from gramend.trees import Tree

MOST_TREES = 200
"""The phrases of a sentence are averaged over its first trees, up to this many."""


class Figures(NamedTuple):
    coverage: str
    shuffled: str
    phrases: str


def phrases(tree: Tree, start: int = 0) -> Iterator[list[object]]:
    """The NPs and PPs of two words or more, but for one over a daughter of its label and span."""
    width = len(tree.words)
    daughters = [child for child in tree.children if isinstance(child, Tree)]
    repeated = any(child.label == tree.label and len(child.words) == width for child in daughters)
    if tree.label in ("NP", "PP") and width > 1 and not repeated:
        yield [tree.label, start, start + width]
    for child in tree.children:
        if isinstance(child, Tree):
            yield from phrases(child, start)
        start += 1 if isinstance(child, str) else len(child.words)


def figures(grammar: Grammar, unseen: Sequence[dict[str, Any]]) -> Figures:
    results = parse(
        grammar, [line["sentence"] for line in unseen], trees=MOST_TREES, features=False
    )
    copies = parse(grammar, [line["shuffled"] for line in unseen if line["shuffled"]])
    right = built = marked = 0.0
    for line, result in zip(unseen, results, strict=True):
        if result.trees:
            found = [phrase for tree in result.trees for phrase in phrases(tree)]
            right += sum(phrase in line["phrases"] for phrase in found) / len(result.trees)
            built += len(found) / len(result.trees)
            marked += len(line["phrases"])
    return Figures(
        percent(sum(result.accepted for result in results), len(results)),
        percent(sum(result.accepted for result in copies), len(copies)),
        percent(2 * right, built + marked),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", metavar="WORK", help="folders of growth/")
    arguments = parser.parse_args()
    root = shared() / "growth"
    print(markdown_table(["work", *Figures._fields, "repairs", "time", "peak"], []), flush=True)
    for name in arguments.works or sorted(folder.name for folder in root.iterdir()):
        starter, corpus = root / name / "starter.fcfg", root / name / "train.txt"
        unseen = list(
            map(json.loads, (root / name / "unseen.jsonl").read_text("utf-8").splitlines())
        )
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "mended.fcfg")
            command = [sys.executable, "-m", "gramend", "learn", starter, corpus, "-o", output]
            _, seconds, megabytes = timed(command, 600)
            mended = Grammar.load(output)
        learned = mended.rules[len(Grammar.load(starter).rules) :]
        print(*(rule.text for rule in learned), sep="\n", file=sys.stderr)
        cells = [name, *figures(mended, unseen), len(learned)]
        print(markdown_row([*cells, f"{seconds:.0f} s", f"{megabytes:.0f} MB"]), flush=True)


if __name__ == "__main__":
    main()
