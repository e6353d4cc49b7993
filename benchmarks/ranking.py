"""`parse --best` beside NLTK's ViterbiParser, on large grammars with seeded probabilities.

NLTK takes seconds for a sentence, so both get a seeded sample of the short ones unless `--full`.
"""

import argparse
import math
import random
import sys
from time import process_time

import nltk

from common import markdown_table, shared
from gramend.corpus.sentences import read_sentences
from gramend.grammar import Grammar
from gramend.parsing import parse

GRAMMARS = {"ATIS": "atis", "CommandTalk": "commandtalk"}
SAMPLE_SIZE, LONGEST, SEED = 12, 12, 0


def with_probabilities(plain: nltk.CFG) -> str:
    draw, lines = random.Random(SEED), [f"% start {plain.start()}"]
    for mother in dict.fromkeys(rule.lhs() for rule in plain.productions()):
        weights = {rule: draw.uniform(0.1, 1) for rule in plain.productions(mother)}
        total = sum(weights.values())
        lines += [f"{rule} [{weight / total:.12f}]" for rule, weight in weights.items()]
    return "\n".join(lines)


def row(name: str, full: bool) -> list[object]:
    path = shared() / "data" / "grammars" / f"{GRAMMARS[name]}.cfg"
    text = with_probabilities(nltk.CFG.fromstring(path.read_text(encoding="latin-1")))
    began = process_time()
    grammar = Grammar.loads(text, "pcfg")
    parse(grammar, [["no such word"]], best=True)
    load = process_time() - began
    sentences = read_sentences(path.with_name(f"{path.stem}_sentences.txt"))
    sentences = [words for words in sentences if grammar.words.issuperset(words)]
    if not full:
        short = [words for words in sentences if len(words) <= LONGEST]
        sentences = random.Random(SEED).sample(short, SAMPLE_SIZE)

    began = process_time()
    ours = [result.probabilities for result in parse(grammar, sentences, best=True, jobs=1)]
    seconds = process_time() - began
    began = process_time()
    viterbi = nltk.ViterbiParser(nltk.PCFG.fromstring(text), max_time=None)
    their_load = process_time() - began
    theirs = [[tree.prob() for tree in viterbi.parse(words)] for words in sentences]
    their_seconds = process_time() - began - their_load

    same = sum(
        len(own) == len(other) and all(map(math.isclose, own, other))
        for own, other in zip(ours, theirs, strict=True)
    )
    if same < len(sentences):
        sys.exit(f"{name}: {len(sentences) - same} probabilities differ from NLTK's")
    return [
        name,
        f"{same} ({sum(map(bool, ours))} parse)",
        f"{load:.2f} + {seconds:.3f}",
        f"{their_load:.2f} + {their_seconds:.1f}",
        f"{their_seconds / seconds:,.0f}",
        f"{(their_load + their_seconds) / (load + seconds):,.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(GRAMMARS))
    parser.add_argument("--full", action="store_true", help="take every test sentence")
    arguments = parser.parse_args()
    chosen = [name.lower() for name in arguments.names or GRAMMARS]
    print("CPU seconds on one core, as loading + parsing. Probabilities agree to nine digits.\n")
    headings = ["grammar", "same probability", "Gramend", "NLTK", "speed-up", "with loading"]
    rows = [row(name, arguments.full) for name in GRAMMARS if name.lower() in chosen]
    print(markdown_table(headings, rows))


if __name__ == "__main__":
    main()
