"""A small grammar with agreement, and its whole language."""

from itertools import product
from pathlib import Path

TRANSITIVE = "VP[NUM=?n] -> TV[NUM=?n] NP\n"
GRAMMAR = f"""% start S
S -> NP[NUM=?n] VP[NUM=?n]
NP[NUM=?n] -> Det[NUM=?n] N[NUM=?n]
S -> NP[NUM=?n] Adv VP[NUM=?n]
{TRANSITIVE}Det[NUM=sg] -> 'a' | 'this'
Det[NUM=pl] -> 'these' | 'two'
N[NUM=sg] -> 'goat' | 'hen'
N[NUM=pl] -> 'goats' | 'hens'
VP[NUM=sg] -> 'sleeps' | 'eats'
VP[NUM=pl] -> 'sleep' | 'eat'
TV[NUM=sg] -> 'chases' | 'likes'
TV[NUM=pl] -> 'chase' | 'like'
Adv -> 'often'
"""
DAMAGED = GRAMMAR.replace(TRANSITIVE, "")


def _sentences() -> list[str]:
    singular = list(map(" ".join, product(["a", "this"], ["goat", "hen"])))
    plural = list(map(" ".join, product(["these", "two"], ["goats", "hens"])))
    sentences = []
    for subjects, ending in (singular, "s"), (plural, ""):
        phrases = ["sleep" + ending, "eat" + ending]
        phrases += map(" ".join, product(["chase" + ending, "like" + ending], singular + plural))
        phrases += [f"often {phrase}" for phrase in phrases]
        sentences += map(" ".join, product(subjects, phrases))
    return sentences


LANGUAGE = _sentences()
CORPUS = LANGUAGE[::7]
FAILING = [line for line in CORPUS if len(line.split()) >= 5]


def write_farm(folder: Path) -> None:
    (folder / "whole.fcfg").write_text(GRAMMAR)
    (folder / "farm.fcfg").write_text(DAMAGED)
    (folder / "corpus.txt").write_text("\n".join(CORPUS) + "\n")
