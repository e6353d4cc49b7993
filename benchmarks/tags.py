"""Entries for words taken out of a starter grammar, learned with and without a treebank's tags."""

import argparse
import random
import re
from time import process_time

from common import markdown_table, percent, shared
from gramend.corpus.sentences import read_corpus
from gramend.grammar import Grammar
from gramend.mending.learning import learn

SHARE, SENTENCES = 0.25, 400


def entries(grammar: Grammar) -> dict[str, set[str]]:
    """The labels of each word."""
    labels: dict[str, set[str]] = {}
    for rule in grammar.rules:
        if found := re.fullmatch(r"(\S+) -> '(.*)'", rule.skeleton):
            labels.setdefault(found[2], set()).add(found[1])
    return labels


def rows(work: str, seed: int) -> list[list[object]]:
    folder = shared() / "growth" / work
    whole = Grammar.load(folder / "starter.fcfg")
    labels, draw = entries(whole), random.Random(seed)
    corpus = draw.sample(read_corpus(folder / "train.conllu"), SENTENCES)
    # Common words stay: a grammar has its function words.
    words = [word for entry in corpus for word in entry.words]
    rare = sorted({word for word in words if words.count(word) <= 3})
    gone = set(draw.sample(rare, round(SHARE * len(rare))))
    grammar = whole.without(
        rule.position for rule in whole.rules if rule.skeleton.partition(" -> ")[2][1:-1] in gone
    )
    untagged = [
        entry._replace(tokens=tuple(token._replace(tag="") for token in entry.tokens))
        for entry in corpus
    ]
    found: list[list[object]] = []
    for name, sentences in ("heads alone", untagged), ("heads and tags", corpus):
        began = process_time()
        mending = learn(grammar, sentences, jobs=1)
        seconds = process_time() - began
        new = {word: own for word, own in entries(mending.mended()).items() if word in gone}
        right = sum(own <= labels[word] for word, own in new.items())
        parsed = percent(SENTENCES - len(mending.unexplained), SENTENCES)
        found.append([work, name, len(gone), right, len(new) - right, parsed, f"{seconds:.0f}"])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", default=["english-atis", "german-gsd"])
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    headings = ["work", "evidence", "words", "right label", "wrong", "parsed", "CPU seconds"]
    print(markdown_table(headings, [r for w in arguments.works for r in rows(w, arguments.seed)]))


if __name__ == "__main__":
    main()
