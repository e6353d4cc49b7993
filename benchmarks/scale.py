"""Commands on very large grammars and corpora, which are made here: CPU seconds and peak memory.

`--full` takes every notation, and ten times the unknown words.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, cycle
from pathlib import Path
from subprocess import DEVNULL, Popen

from common import markdown_row, markdown_table

ENTRIES, SENTENCES, CHAIN, SEED = 1_000_000, 1_000, 20_000, 0
LEARNING_ENTRIES, UNKNOWN_WORDS = 100_000, 10_000
CLASSES = [(label, number) for label in ("n", "v") for number in ("sg", "pl")]
FEATURE_RULES = """% start s
s -> np[num=?n] vp[num=?n]
np[num=?n] -> d n[num=?n]
vp[num=?n] -> v[num=?n]
d -> 'the'"""
PLAIN_RULES = """% start s
s -> np_sg vp_sg [0.5] | np_pl vp_pl [0.5]
np_sg -> d n_sg [1.0]
np_pl -> d n_pl [1.0]
vp_sg -> v_sg [1.0]
vp_pl -> v_pl [0.5] | v_pl np_pl [0.5]
d -> 'the' [1.0]"""
UG_RULES = """start(s:[]).
s:[] ==> [np:[num=N], vp:[num=N]].
np:[num=N] ==> [d:[], n:[num=N]].
vp:[num=N] ==> [v:[num=N]].
d:[] ==> [the]."""
DCG_RULES = "s --> np(N), vp(N).\nnp(N) --> d, n(N).\nvp(N) --> v(N).\nd --> [the]."
# Each lacks the rule for a singular verb with an object.
LEXICONS = {
    "`.fcfg`": (FEATURE_RULES, "{label}[num={number}] -> '{word}'"),
    "`.cfg`": (re.sub(r" \[.*?\]", "", PLAIN_RULES), "{label}_{number} -> '{word}'"),
    "`.ug`": (UG_RULES, "{label}:[num={number}] ==> [{word}]."),
    "`.dcg`": (DCG_RULES, "{label}({number}) --> [{word}]."),
    "`.pcfg`": (PLAIN_RULES, "{label}_{number} -> '{word}' [{share:.8f}]"),
    "`.fcfg`, each with a lemma": (
        FEATURE_RULES,
        "{label}[num={number}, lemma={word}] -> '{word}'",
    ),
}
FRAMES = ["the {} sleeps", "the {}s sleep", "the dog {}es", "the dogs {}"]
KNOWN = "n[num=sg] -> 'dog'\nn[num=pl] -> 'dogs'\nv[num=sg] -> 'sleeps'\nv[num=pl] -> 'sleep'"

Row = list[str]


def measured(work: str, cache: Path, *arguments: object) -> Row:
    command = [sys.executable, "-m", "gramend", *map(str, arguments)]
    environment = os.environ | {"GRAMEND_CACHE": str(cache)}
    child = Popen(command, env=environment, stdout=DEVNULL, stderr=DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        return [work, "failed", ""]
    return [work, f"{usage.ru_utime + usage.ru_stime:.1f}", f"{usage.ru_maxrss / 1000:,.0f}"]


def word(number: int) -> str:
    """A different word of seven letters for each number."""
    spread = number * 2_654_435_761 % 26**7
    return "".join(chr(ord("a") + spread // 26**place % 26) for place in range(7))


def written(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path


def lexicon(folder: Path, kind: str, size: int) -> Path:
    rules, entry = LEXICONS[kind]
    entries = (
        entry.format(label=label, number=number, word=word(n), share=4 / size)
        for n, (label, number) in zip(range(size), cycle(CLASSES))
    )
    return written(folder / f"lexicon{kind.split('`')[1]}", chain([rules], entries))


def sentences(count: int, size: int, *, transitive: bool = False) -> Iterator[str]:
    draw = random.Random(SEED)
    for _ in range(count):
        subject, verb, other = (word(4 * draw.randrange(size // 4) + k) for k in (0, 2, 1))
        yield f"the {subject} {verb}" + f" the {other}" * transitive


def unknown_word_rows(folder: Path, counts: Iterable[int]) -> Iterator[Row]:
    grammar = written(folder / "small.fcfg", [FEATURE_RULES, KNOWN])
    for count in counts:
        corpus = written(folder / "new.txt", (FRAMES[n % 4].format(word(n)) for n in range(count)))
        yield learned(f"`learn`, {count:,} unknown words", folder, grammar, corpus)


def learning_row(folder: Path, kind: str) -> Row:
    lines = [
        *sentences(100, LEARNING_ENTRIES),
        *sentences(100, LEARNING_ENTRIES, transitive=True),
        f"the wug {word(2)}",
    ]
    work = f"`learn` a rule and a word, {LEARNING_ENTRIES:,} entries in {kind}"
    grammar = lexicon(folder, kind, LEARNING_ENTRIES)
    return learned(work, folder, grammar, written(folder / "corpus.txt", lines))


def learned(work: str, folder: Path, grammar: Path, corpus: Path) -> Row:
    """The mended grammar must pass the corpus, or the time would mean nothing."""
    cache, mended = folder / "cache", grammar.with_stem("mended")
    row = measured(work, cache, "learn", grammar, corpus, "--output", mended, "--jobs", 1)
    test = measured(work, cache, "test", mended, corpus)
    return test if "failed" in test else row


def parsing_rows(folder: Path, kind: str) -> Iterator[Row]:
    corpus = written(folder / "corpus.txt", sentences(SENTENCES, ENTRIES))
    command = "parse", lexicon(folder, kind, ENTRIES), corpus, "--jobs", 1
    work = f"`parse`, {SENTENCES:,} sentences, {ENTRIES:,} entries in {kind}"
    yield measured(work, folder / "cache", *command)
    yield measured("the same, from the cache", folder / "cache", *command)


def checking_rows(folder: Path) -> Iterator[Row]:
    for notation, features in ("cfg", ""), ("fcfg", "[F=?f]"):
        links = (f"C{n}{features} -> C{n + 1}{features}" for n in range(CHAIN))
        grammar = written(folder / f"chain.{notation}", ["% start C0", *links, f"C{CHAIN} -> 'a'"])
        work = f"`check`, a chain of {CHAIN:,} unit rules in `.{notation}`"
        yield measured(work, folder / "cache", "check", grammar)


def rows(folder: Path, full: bool) -> Iterator[Row]:
    # Gramend's own code is compiled first.
    list(unknown_word_rows(folder, [10]))
    for arguments in ["check"], ["parse", folder / "new.txt"]:
        command, *rest = arguments
        measured("a small grammar", folder / "cache", command, folder / "small.fcfg", *rest)
    kinds = list(LEXICONS)[: None if full else 1]
    yield from unknown_word_rows(folder, [UNKNOWN_WORDS // 10, UNKNOWN_WORDS])
    yield from (learning_row(folder, kind) for kind in kinds)
    yield from (row for kind in kinds for row in parsing_rows(folder, kind))
    yield from checking_rows(folder)
    yield from unknown_word_rows(folder, [10 * UNKNOWN_WORDS] * full)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="takes about ten minutes")
    full = parser.parse_args().full
    print(markdown_table(["work", "CPU seconds", "peak MB"], []))
    with tempfile.TemporaryDirectory() as folder:
        for row in rows(Path(folder), full):
            print(markdown_row(row), flush=True)


if __name__ == "__main__":
    main()
