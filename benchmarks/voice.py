"""Mend real gaps in Home Assistant's templates, and recognise sentences beside hassil.

hassil alone judges the file that `gramend learn` writes. Of the cases in alphabetical order, the
first, third and so on were used for tuning, and the others are held out.
"""

import argparse
import difflib
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import hassil
import yaml

import gramend
from common import markdown_row, markdown_table, percent, shared

QUICK_CASES = 6


class Score(NamedTuple):
    wrong: int
    unseen: tuple[int, int]
    shuffled: tuple[int, int]
    lines: tuple[int, int]
    """Added and removed, by Gramend and by the person."""
    characters: tuple[int, int]
    """In the added lines."""
    wall: float
    cpu: float


def records(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def hassil_meaning(intents: hassil.Intents, sentence: str, context: dict, lists=None):
    result = hassil.recognize_best(
        sentence, intents, slot_lists=lists, intent_context=dict(context), best_slot_name="name"
    )
    if result is None:
        return None
    values = {name: entity.value for name, entity in result.entities.items()}
    return result.intent.name, {
        k: v.strip() if isinstance(v, str) else v for k, v in values.items()
    }


def patch_size(lines) -> tuple[int, int]:
    """Blank lines and comments do not count."""
    changed = [line for line in lines if line[:1] in "+-" and line[:3] not in ("+++", "---")]
    changed = [line for line in changed if line[1:].strip()[:1] not in ("", "#")]
    return len(changed), sum(len(line[1:].strip()) for line in changed if line[0] == "+")


def scored(case: Path, output: Path) -> Score:
    grammar = case / "grammar.yaml"
    command = [sys.executable, "-m", "gramend", "learn", grammar, case / "examples.jsonl"]
    began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([*command, "--output", output], check=True, capture_output=True)
    wall = time.perf_counter() - began
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    intents = hassil.Intents.from_dict(yaml.load(output.read_bytes(), yaml.CSafeLoader))

    def meanings(name: str) -> list:
        own = records(case / name)
        return [(hassil_meaning(intents, one["sentence"], one["context"]), one) for one in own]

    examples, unseen = (
        [found == (one["intent"], one["slots"]) for found, one in meanings(name)]
        for name in ("examples.jsonl", "unseen.jsonl")
    )
    shuffled = [found is not None for found, _ in meanings("reject.jsonl")]
    texts = (path.read_text("utf-8").splitlines() for path in (grammar, output))
    ours = patch_size(difflib.unified_diff(*texts))
    theirs = patch_size((case / "human.diff").read_text("utf-8").splitlines())
    shares = ((sum(own), len(own)) for own in (unseen, shuffled))
    return Score(examples.count(False), *shares, *zip(ours, theirs, strict=True), wall, cpu)


def summary(name: str, scores: list[Score]) -> list[object]:
    def pooled(field: str) -> str:
        return percent(*map(sum, zip(*(getattr(one, field) for one in scores), strict=True)))

    def ratio(field: str) -> str:
        pairs = (getattr(one, field) for one in scores)
        return f"{statistics.median(ours / theirs for ours, theirs in pairs):.2f}"

    return [
        name,
        f"{sum(not one.wrong for one in scores)} of {len(scores)}",
        pooled("unseen"),
        percent(sum(one.unseen[0] / one.unseen[1] for one in scores), len(scores)),
        pooled("shuffled"),
        ratio("lines"),
        ratio("characters"),
        f"{statistics.median(one.wall for one in scores):.1f}",
        f"{statistics.median(one.cpu for one in scores):.1f}",
        f"{max(one.cpu for one in scores):.1f}",
    ]


def learning(halves: dict[str, list[Path]], folder: Path) -> None:
    headings = "wrong examples", "unseen", "shuffled", "lines, ours/theirs", "CPU s"
    print(markdown_table(["case", *headings], []))
    scores: dict[str, list[Score]] = {}
    for name, cases in halves.items():
        for case in cases:
            score = scored(case, folder / f"{case.name}.yaml")
            scores.setdefault(name, []).append(score)
            pairs = ("{}/{}".format(*pair) for pair in score[1:4])
            print(markdown_row([case.name, score.wrong, *pairs, f"{score.cpu:.1f}"]), flush=True)
    scores["all"] = [score for own in scores.values() for score in own]
    headings = "every example right", "unseen", "unseen, mean of cases", "shuffled"
    headings += "patch lines", "patch characters", "median s", "median CPU s", "worst CPU s"
    print(f"\n{markdown_table(['cases', *headings], map(summary, scores, scores.values()))}\n")


def compared(path: Path, corpora: list[Path]) -> tuple[int, int, float, float]:
    """The sentences, the disagreements, and each side's CPU seconds in a second pass."""
    grammar = gramend.Grammar.load(path)
    examples = [one for corpus in corpora for one in gramend.read_examples(corpus, grammar)]
    intents = hassil.Intents.from_dict(yaml.load(grammar.dumps(), yaml.CSafeLoader))
    homes = {
        key: hassil.Intents.from_dict({"language": "", "intents": {}, "lists": home}).slot_lists
        for key, home in {id(one.home): one.home for one in examples}.items()
    }
    for _ in range(2):
        began = time.process_time()
        ours = [result.meaning for result in gramend.parse(grammar, examples)]
        between = time.process_time()
        theirs = [
            hassil_meaning(intents, one.sentence, one.context, homes[id(one.home)])
            for one in examples
        ]
        ended = time.process_time()
    differing = sum(one != other for one, other in zip(ours, theirs, strict=True))
    return len(examples), differing, between - began, ended - between


def recognition(cases: list[Path], repository: Path) -> None:
    sets = {
        f"{len(cases)} cases": [
            compared(case / "grammar.yaml", sorted(case.glob("*.jsonl"))) for case in cases
        ],
        "the repository's English tests": [compared(repository, [repository / "tests" / "en"])],
    }
    rows = []
    for name, results in sets.items():
        count, differing, ours, theirs = map(sum, zip(*results, strict=True))
        speeds = (f"{1000 * seconds / count:.2f}" for seconds in (ours, theirs))
        rows.append([name, count, differing, *speeds, f"{theirs / ours:.1f}"])
    headings = "sentences", "disagreements", "Gramend, CPU ms each", "hassil", "times as fast"
    print(markdown_table(["corpus", *headings], rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help=f"not just {QUICK_CASES} of each half")
    parser.add_argument("--only", choices=["learning", "recognition"])
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the mended files")
    arguments = parser.parse_args()
    data = shared() / "voice"
    cases = sorted((data / "cases").iterdir())
    step = 1 if arguments.all else len(cases) // 2 // QUICK_CASES + 1
    halves = {"tuning": cases[0::2][::step], "held out": cases[1::2][::step]}
    if arguments.only != "recognition":
        with tempfile.TemporaryDirectory() as folder:
            learning(halves, arguments.keep or Path(folder))
    if arguments.only != "learning":
        recognition([case for own in halves.values() for case in own], data / "repository")


if __name__ == "__main__":
    main()
