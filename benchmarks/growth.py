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
EVIDENCE = ["text", "conllu", "brackets", "guide"]
BRACKETED = 200
MODELS = {"english": "en_core_web_sm", "german": "de_core_news_sm"}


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


def evidence(work: Path, kind: str, folder: Path) -> list[object]:
    """The arguments that give `learn` the corpus with this kind of evidence."""
    if kind == "brackets":
        marked, plain = (
            (work / name).read_text("utf-8").splitlines(keepends=True)
            for name in ("train.brackets.txt", "train.txt")
        )
        mixed = folder / "mixed.txt"
        mixed.write_text("".join(marked[:BRACKETED] + plain[BRACKETED:]), "utf-8")
        return [mixed]
    if kind == "guide":
        return [work / "train.txt", "--guide", MODELS[work.name.split("-")[0]]]
    return [work / {"text": "train.txt", "conllu": "train.conllu"}[kind]]


def row(work: Path, kind: str) -> list[object]:
    starter = work / "starter.fcfg"
    unseen = list(map(json.loads, (work / "unseen.jsonl").read_text("utf-8").splitlines()))
    with tempfile.TemporaryDirectory() as folder:
        output, corpus = Path(folder, "mended.fcfg"), evidence(work, kind, Path(folder))
        command = [sys.executable, "-m", "gramend", "learn", starter, *corpus, "-o", output]
        status, seconds, megabytes = timed(command, 600)
        if status:
            return [work.name, kind, f"status {status}"]
        mended = Grammar.load(output)
    learned = mended.rules[len(Grammar.load(starter).rules) :]
    print(*(rule.text for rule in learned), sep="\n", file=sys.stderr)
    costs = f"{seconds:.0f} s", f"{megabytes:.0f} MB"
    return [work.name, kind, *figures(mended, unseen), len(learned), *costs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", metavar="WORK", help="folders of growth/")
    parser.add_argument("--evidence", nargs="+", choices=EVIDENCE, default=EVIDENCE)
    arguments = parser.parse_args()
    root = shared() / "growth"
    headings = ["work", "evidence", *Figures._fields, "repairs", "time", "peak"]
    print(markdown_table(headings, []), flush=True)
    for name in arguments.works or sorted(folder.name for folder in root.iterdir()):
        for kind in arguments.evidence:
            print(markdown_row(row(root / name, kind)), flush=True)


if __name__ == "__main__":
    main()
