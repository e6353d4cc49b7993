"""Commands on very large grammars, which are made here: CPU seconds and peak memory."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from common import markdown_table

ENTRIES, SENTENCES, CHAIN, SEED = 1_000_000, 1_000, 20_000, 0
CLASSES = [(label, number) for label in ("n", "v") for number in ("sg", "pl")]
NOTATIONS = {
    "fcfg": ("% start s\ns -> n[num=?n] v[num=?n] n", "{}[num={}] -> '{}'"),
    "cfg": ("% start s\ns -> n_sg v_sg n_pl", "{}_{} -> '{}'"),
    "ug": ("start(s:[]).\ns:[] ==> [n:[num=N], v:[num=N], n:[]].", "{}:[num={}] ==> [{}]."),
}


def measured(work: str, cache: Path, *arguments: object) -> list[str]:
    command = [sys.executable, "-m", "gramend", *map(str, arguments)]
    environment = os.environ | {"GRAMEND_CACHE": str(cache)}
    child = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{work} failed")
    return [work, f"{usage.ru_utime + usage.ru_stime:.1f}", f"{usage.ru_maxrss / 1000:,.0f}"]


def word(number: int) -> str:
    """A different word of seven letters for each number."""
    spread = number * 2_654_435_761 % 26**7
    return "".join(chr(ord("a") + spread // 26**place % 26) for place in range(7))


def main() -> None:
    rows, draw = [], random.Random(SEED)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cache, corpus, small = folder / "cache", folder / "corpus.txt", folder / "small.cfg"
        picks = (
            [4 * draw.randrange(ENTRIES // 4) + k for k in (0, 2, 1)] for _ in range(SENTENCES)
        )
        corpus.write_text("".join(" ".join(map(word, pick)) + "\n" for pick in picks))
        small.write_text("% start S\nS -> 'a'\n")
        for arguments in ["check", small], ["parse", small, corpus]:
            measured("compiling Gramend itself", cache, *arguments)
        for notation, (rules, entry) in NOTATIONS.items():
            grammar = folder / f"lexicon.{notation}"
            with grammar.open("w") as file:
                print(rules, file=file)
                file.writelines(
                    entry.format(*CLASSES[n % 4], word(n)) + "\n" for n in range(ENTRIES)
                )
            work = f"`parse`, {SENTENCES:,} sentences, {ENTRIES:,} entries in `.{notation}`"
            rows.append(measured(work, cache, "parse", grammar, corpus))
            rows.append(measured("the same, from the cache", cache, "parse", grammar, corpus))
        for notation, features in ("cfg", ""), ("fcfg", "[F=?f]"):
            chain = folder / f"chain.{notation}"
            links = (f"C{n}{features} -> C{n + 1}{features}\n" for n in range(CHAIN))
            chain.write_text(f"% start C0\n{''.join(links)}C{CHAIN} -> 'a'\n")
            work = f"`check`, a chain of {CHAIN:,} unit rules in `.{notation}`"
            rows.append(measured(work, cache, "check", chain))
    print(markdown_table(["work", "CPU seconds", "peak MB"], rows))


if __name__ == "__main__":
    main()
