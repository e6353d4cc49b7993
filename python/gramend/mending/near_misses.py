"""Stand-ins for negative examples: corpus sentences with one thing changed."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice

from gramend.corpus.sentences import Sentence


def near_miss(words: Sentence, vocabulary: Sequence[str], rng: random.Random) -> Sentence:
    """The sentence with a word replaced, added or dropped, or with two neighbours swapped."""
    changed = list(words)
    at = rng.randrange(len(words))
    edit = rng.randrange(4 if len(words) > 1 else 2)
    if edit == 0:
        changed[at] = rng.choice(vocabulary)
    elif edit == 1:
        changed.insert(rng.randint(0, len(words)), rng.choice(vocabulary))
    elif edit == 2:
        del changed[at]
    else:
        at = rng.randrange(len(words) - 1)
        changed[at], changed[at + 1] = changed[at + 1], changed[at]
    return tuple(changed)


def _other_forms(word: str, words: Sequence[str]) -> list[str]:
    """The words that differ from it in the ending alone, which try agreement and little else."""
    stem = word[: max(3, len(word) - 3)]
    return [other for other in words if other.startswith(stem) and other != word]


class NearMisses:
    """Makes gross slips, and subtle ones that only features rule out."""

    def __init__(self, corpus: Sequence[Sentence], labels: Mapping[str, Sequence[str]]) -> None:
        self._labels = labels
        self._known = set(corpus)
        self._drawn: dict[Sentence, tuple[random.Random, list[Sentence]]] = {}
        self._words: dict[str, list[str]] = {}
        for word, own in labels.items():
            for label in own:
                self._words.setdefault(label, []).append(word)
        self._vocabulary = [word for words in corpus for word in words]
        self._places: dict[str, list[tuple[Sentence, int]]] = {}
        for words in corpus:
            for at, word in enumerate(words):
                self._places.setdefault(word, []).append((words, at))

    def gross(self, sources: Sequence[Sentence], count: int) -> list[Sentence]:
        """At most `count` different ones, spread evenly over the sources, the same each time."""
        rng = random.Random(0)
        made = (self._gross(words, rng) for words in islice(cycle(sources), count))
        return self._new(made)

    def subtle(self, sources: Sequence[Sentence], count: int) -> list[Sentence]:
        """Likewise. A sentence's own do not depend on the others, so rival repairs share them."""
        made = []
        for number, words in enumerate(islice(cycle(sources), count)):
            if words not in self._drawn:
                self._drawn[words] = random.Random(" ".join(words)), []
            rng, own = self._drawn[words]
            turn = number // len(sources)
            while len(own) <= turn:
                own.append(self._subtle(words, rng))
            made.append(own[turn])
        return self._new(made)

    def scrambled(self, sources: Sequence[Sentence], count: int) -> list[Sentence]:
        """At most `count` of the longer sources, shuffled: hardly ever grammatical."""
        rng = random.Random(0)
        long = [words for words in sources if len(words) >= 6]
        chosen = (long[number * len(long) // count] for number in range(count if long else 0))
        return list(dict.fromkeys(tuple(rng.sample(words, len(words))) for words in chosen))

    def _new(self, made: Iterable[Sentence]) -> list[Sentence]:
        return list(dict.fromkeys(words for words in made if words and words not in self._known))

    def _gross(self, words: Sentence, rng: random.Random) -> Sentence:
        return near_miss(words, self._vocabulary, rng)

    def _subtle(self, words: Sentence, rng: random.Random) -> Sentence:
        at = rng.randrange(len(words))
        kind = rng.randrange(5)
        if kind < 3 and (labels := self._labels.get(words[at])):
            others = self._words[rng.choice(labels)]
            if kind == 0:
                others = _other_forms(words[at], others) or others
            return (*words[:at], rng.choice(others), *words[at + 1 :])
        if kind < 4 or words[at] not in self._places:
            return self._gross(words, rng)
        # Cross over with another sentence, at a word that both have.
        other, there = rng.choice(self._places[words[at]])
        spliced = words[:at] + other[there:] if rng.randrange(2) else other[:there] + words[at:]
        return (
            spliced if len(spliced) <= len(words) + 3 else near_miss(words, self._vocabulary, rng)
        )
