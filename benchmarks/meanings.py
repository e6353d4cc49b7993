"""How often a removed rule comes back with its meaning, with and without given meanings.

A grammar in NLTK's notation is judged by NLTK's own parser, and any other by Gramend's. A case is
right if every unseen sentence gets just the meanings that the whole grammar gives it.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import nltk
from nltk.sem.drt import DrtParser

from common import markdown_table, shared
from gramend import Grammar, generate, learn, readings
from gramend.corpus.entries import Entry, Sentence
from gramend.corpus.growth import split_by_parsing

PUBLIC = ["simple-sem.fcfg", "sql0.fcfg", "sql1.fcfg"]
TAUGHT = 6
UNSEEN = 12

Reader = Callable[[Sentence], Sequence[object]]


class Outcome(NamedTuple):
    right: bool
    flagged: bool
    seconds: float


def reader(grammar: Grammar) -> Reader:
    """A function from a sentence to its meanings."""
    if grammar.notation != "fcfg":
        return cache(lambda words: readings(grammar, [words])[0])
    logic = DrtParser() if "DRS(" in grammar.text else None
    own = nltk.grammar.FeatureGrammar.fromstring(grammar.text, logic_parser=logic)
    parser = nltk.FeatureChartParser(own)

    @cache
    def read(words: Sentence) -> Sequence[object]:
        if not grammar.words.issuperset(words):
            return []
        return [_meaning(tree.label()) for tree in parser.parse(words)]

    return read


def _meaning(start: nltk.FeatStruct) -> object:
    """Its SEM, or else its first feature."""
    return start.get("SEM", next((start[name] for name in start if isinstance(name, str)), None))


def written(meaning: object) -> str:
    return repr(meaning) if isinstance(meaning, nltk.FeatStruct) else str(meaning)


def cases(
    grammar: Grammar, arguments: argparse.Namespace
) -> Iterator[tuple[int, Grammar, list[Sentence]]]:
    """Each rule that enough sentences need, the grammar without it, and those sentences."""
    pool = generate(grammar, 600, seed=arguments.seed, max_words=arguments.max_words)
    Random(arguments.seed).shuffle(pool)
    for rule in grammar.rules:
        if rule.lexical == arguments.entries:
            damaged = grammar.without([rule.position])
            failing = split_by_parsing(damaged, pool, arguments.jobs)[1]
            if len(failing) > TAUGHT:
                yield rule.position, damaged, failing[: TAUGHT + UNSEEN]


def measure(
    damaged: Grammar, sentences: list[Sentence], truth: Reader, given: bool, jobs: int | None
) -> tuple[Outcome, str]:
    corpus = [
        Entry(words, line, meaning=written(truth(words)[0]) if given else None)
        for line, words in enumerate(sentences[:TAUGHT], 1)
    ]
    began = time.process_time()
    mending = learn(damaged, corpus, jobs=jobs)
    seconds = time.process_time() - began
    read = reader(mending.mended())
    # NLTK's expressions are equal if they differ only in the names of bound variables.
    right = all(
        all(one in truth(words) for one in read(words))
        and all(one in read(words) for one in truth(words))
        for words in sentences[TAUGHT:]
    )
    flagged = bool(mending.unexplained or mending.misread) or any(
        one.meaning != "settled" for one in mending.accepted
    )
    return Outcome(right, flagged, seconds), "  ".join(one.text for one in mending.accepted)


def row(name: str, given: bool, outcomes: Sequence[Outcome]) -> list[object]:
    return [
        name,
        "given" if given else "none",
        len(outcomes),
        sum(one.right for one in outcomes),
        sum(one.right and one.flagged for one in outcomes),
        sum(not one.right and one.flagged for one in outcomes),
        sum(not one.right and not one.flagged for one in outcomes),
        f"{median(one.seconds for one in outcomes):.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammars", nargs="*", type=Path, help="default: three of NLTK's")
    parser.add_argument("--entries", action="store_true", help="remove entries, not rules")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--max-words", type=int, default=9)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    files = arguments.grammars or [shared() / "data" / "grammars" / name for name in PUBLIC]
    outcomes: dict[tuple[str, bool], list[Outcome]] = {}
    for file in files:
        grammar = Grammar.load(file)
        truth = reader(grammar)
        for position, damaged, sentences in cases(grammar, arguments):
            for given in (True, False):
                outcome, learned = measure(damaged, sentences, truth, given, arguments.jobs)
                outcomes.setdefault((file.name, given), []).append(outcome)
                if not outcome.right:
                    how = f"meanings {'given' if given else 'not given'}, {outcome}"
                    removed = grammar.rules[position].text
                    print(f"{file.name}: {removed}\n  {how}\n  {learned}", file=sys.stderr)
    rows = [row(name, given, own) for (name, given), own in outcomes.items()]
    for given in (True, False):
        every = [one for (_, kind), own in outcomes.items() if kind == given for one in own]
        rows.append(row("all", given, every))
    headings = ["right", "of which flagged", "wrong, flagged", "wrong, not flagged"]
    print(markdown_table(["grammar", "meanings", "cases", *headings, "median CPU s"], rows))


if __name__ == "__main__":
    main()
