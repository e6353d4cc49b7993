"""Gramend beside NLTK, SWI-Prolog's tabling and Marpa, on the three large test sets.

NLTK needs half an hour for Alvey's, so it gets a seeded sample unless `--full` is given.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import nltk

from common import markdown_table, shared
from gramend import engine
from gramend.corpus.sentences import read_sentences
from run import hardware

PEERS = Path(__file__).with_name("peers")
GRAMMARS = {"Alvey": "alvey.fcfg", "ATIS": "atis.cfg", "CommandTalk": "commandtalk.cfg"}
SAMPLE_SIZE, SEED = 8, 0
# A run is repeated, and the best taken, until it has had this many tries or seconds.
TRIES, SECONDS = 3, 6

Row = list[object]


class Timing(NamedTuple):
    parse: float
    load: float
    accepted: int


def run(*command: object, **environment: str) -> str:
    return subprocess.check_output(list(map(str, command)), env=os.environ | environment, text=True)


def tries() -> Iterator[None]:
    deadline = perf_counter() + SECONDS
    for _ in range(TRIES):
        yield
        if perf_counter() > deadline:
            return


def measure(*command: object) -> Timing:
    lines = [run(*command).split() for _ in tries()]
    return min(Timing(float(parse), float(load), int(count)) for load, parse, count in lines)


def whole_seconds(*command: object, **environment: str) -> float:
    began = perf_counter()
    run(*command, **environment)
    return perf_counter() - began


def marpa_version() -> str | None:
    try:
        return run("perl", "-MMarpa::R2", "-e", "print $Marpa::R2::VERSION")
    except (OSError, subprocess.CalledProcessError):
        return None


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def marpa_rules(grammar: Path) -> Iterator[str]:
    """Ready split, so Marpa's loading time includes no reading of NLTK's notation."""
    loaded = nltk.CFG.fromstring(grammar.read_text(encoding="latin-1"))
    yield str(loaded.start())
    for rule in dict.fromkeys(loaded.productions()):
        symbols = (rule.lhs(), *rule.rhs())
        yield "\t".join(f"w:{one}" if isinstance(one, str) else str(one) for one in symbols)


def compare(name: str, grammar: Path, corpus: Path, peers: dict[str, list[object]]) -> list[Row]:
    ours = [
        measure(sys.executable, PEERS / "with_gramend.py", grammar, corpus, jobs) for jobs in (1, 2)
    ]
    rows: list[Row] = [
        [name, label, f"{timing.load:.2f}", f"{timing.parse:.2f}", timing.accepted, "", ""]
        for label, timing in zip(["Gramend, one core", "Gramend, two cores"], ours, strict=True)
    ]
    for label, command in peers.items():
        peer = measure(*command, corpus)
        apart = " / ".join(f"{peer.parse / one.parse:,.1f}" for one in ours)
        whole = " / ".join(f"{sum(peer[:2]) / sum(one[:2]):,.1f}" for one in ours)
        rows.append(
            [name, label, f"{peer.load:.2f}", f"{peer.parse:.2f}", peer.accepted, apart, whole]
        )
    return rows


def speed_rows(name: str, grammar: Path, lines: list[str], folder: Path, full: bool) -> list[Row]:
    corpus = write_lines(folder / "all", lines)
    tabling = [engine.swipl(), "-g", "tabling_main", "-t", "halt", PEERS / "tabling.pl", "--"]
    peers: dict[str, list[object]] = {"SWI tabling": [*tabling, grammar]}
    with_nltk: dict[str, list[object]] = {"NLTK": [sys.executable, PEERS / "with_nltk.py", grammar]}
    if grammar.suffix == ".cfg" and marpa_version():
        rules = write_lines(folder / "rules", marpa_rules(grammar))
        peers["Marpa"] = ["perl", PEERS / "marpa.perl", rules]
    if full or grammar.suffix == ".cfg":
        return compare(f"{name}, {len(lines)}", grammar, corpus, with_nltk | peers)
    sample = write_lines(folder / "sample", random.Random(SEED).sample(lines, SAMPLE_SIZE))
    return [
        *compare(f"{name}, {len(lines)}", grammar, corpus, peers),
        *compare(f"{name}, sample of {SAMPLE_SIZE}", grammar, sample, with_nltk),
    ]


def start_row(name: str, grammar: Path, first: str, folder: Path) -> Row:
    ours = [sys.executable, "-m", "gramend", "parse", grammar, write_lines(folder / "one", [first])]
    theirs = [sys.executable, PEERS / "with_nltk.py", grammar, write_lines(folder / "none", [])]
    cache = str(folder / "cache")
    cold = whole_seconds(*ours, GRAMEND_CACHE=cache)
    cached = min(whole_seconds(*ours, GRAMEND_CACHE=cache) for _ in tries())
    peer = min(whole_seconds(*theirs) for _ in tries())
    return [name, f"{cold:.2f}", f"{cached:.2f}", f"{peer:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(GRAMMARS))
    parser.add_argument("--full", action="store_true", help="give NLTK all of Alvey's sentences")
    arguments = parser.parse_args()
    chosen = [name.lower() for name in arguments.names or GRAMMARS]
    speeds: list[Row] = []
    starts: list[Row] = []
    for name, file in GRAMMARS.items():
        if name.lower() in chosen:
            grammar = shared() / "data" / "grammars" / file
            suite = grammar.with_name(f"{grammar.stem}_sentences.txt")
            lines = [" ".join(words) for words in read_sentences(suite)]
            with tempfile.TemporaryDirectory() as folder:
                starts.append(start_row(name, grammar, lines[0], Path(folder)))
                speeds += speed_rows(name, grammar, lines, Path(folder), arguments.full)

    marpa = marpa_version() or "is not installed (Debian: libmarpa-r2-perl)"
    print(f"{hardware()}.")
    print(f"NLTK {nltk.__version__}, SWI-Prolog {engine.prolog_version()}, Marpa::R2 {marpa}.")
    print("Wall seconds, each in a new process. Speed-ups are Gramend's, on one core / on two.")
    print("Gramend loads from its cache and counts the trees; the others stop at the chart.")
    print("A sample understates Gramend, whose tables pay off over many sentences.\n")
    headings = ["sentences", "parser", "load", "parse", "accepted", "speed-up", "with loading"]
    print(markdown_table(headings, speeds), end="\n\n")
    headings = ["start to first parse", "empty cache", "cached", "NLTK's import and load"]
    print(markdown_table(headings, starts))


if __name__ == "__main__":
    main()
