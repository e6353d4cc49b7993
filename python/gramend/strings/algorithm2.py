"""Algorithm II: fill the slots of the skeleton DET (PREMOD) HEAD (POSTMOD)."""

from __future__ import annotations

from collections.abc import Iterator

from gramend.grammar import Word
from gramend.strings.examples import Example
from gramend.strings.frame import START, PositiveLearner, Production, Symbols
from gramend.strings.lexicon import head_position

SKELETON: tuple[Production, ...] = ((START, ("DET", "NP")), ("NP", ("PREMOD", "HEAD", "POSTMOD")))


class AlgorithmII(PositiveLearner):
    """Each slot holds the runs of words seen in it, and the slots combine freely."""

    name = "Algorithm II"

    def __init__(self) -> None:
        super().__init__()
        # Dictionaries serve as sets that keep their order.
        self.slots: dict[str, dict[Symbols, None]] = {
            "DET": {},
            "PREMOD": {(): None},
            "HEAD": {},
            "POSTMOD": {(): None},
        }

    def update(self, example: Example) -> None:
        words, found = example.symbols, self.categories(example)
        start = int(len(words) > 1 and (self.characters or found[0] == "det"))
        head = max(start, head_position(found))
        runs = words[:start], words[start:head], words[head : head + 1], words[head + 1 :]
        for slot, run in zip(self.slots.values(), runs, strict=True):
            slot[run] = None

    def generates(self, symbols: Symbols) -> bool:
        determiners, premodifiers, heads, postmodifiers = self.slots.values()
        return any(
            symbols[head : head + 1] in heads
            and symbols[start:head] in premodifiers
            and symbols[head + 1 :] in postmodifiers
            for start in (1, 0)
            if symbols[:start] in determiners
            for head in range(start, len(symbols))
        )

    def rules(self) -> Iterator[Production]:
        yield from SKELETON
        for name, runs in self.slots.items():
            for run in runs:
                yield name, tuple(map(Word, run))

    def restore(self, mother: str, daughters: tuple[str | Word, ...]) -> bool:
        run = tuple(daughter.text for daughter in daughters if isinstance(daughter, Word))
        if mother not in self.slots or len(run) < len(daughters):
            return (mother, daughters) in SKELETON
        self.slots[mother][run] = None
        return len(run) in {"DET": (0, 1), "HEAD": (1,)}.get(mother, (len(run),))
