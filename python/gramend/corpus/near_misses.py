"""Stand-ins for negative examples: corpus sentences with one thing changed, or shuffled."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice
from random import Random

from gramend.corpus.sentences import Sentence

SHORTEST_SHUFFLE = 6


def near_miss(words: Sentence, vocabulary: Sequence[str], rng: Random) -> Sentence:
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


class NearMisses:
    """Makes gross slips, and subtle ones that only features rule out.

    `entries` gives the label and category of each entry of a word. Only its words are put in.
    """

    def __init__(
        self, corpus: Sequence[Sentence], entries: Mapping[str, Sequence[tuple[str, str]]]
    ) -> None:
        self._entries = entries
        self._corpus = set(corpus)
        self._vocabulary = [word for words in corpus for word in words if word in entries]
        self._classes: dict[str, dict[frozenset[tuple[str, str]], list[str]]] = {}
        # Words that only phrasal rules mention have no class, but stand before like words.
        self._before: dict[Sentence, list[str]] = {}
        for words in corpus:
            for at, word in enumerate(words):
                if word in entries and not entries[word]:
                    alike = self._before.setdefault(words[at + 1 : at + 2], [])
                    alike += [word] * (word not in alike)
        for word, own in entries.items():
            for label in dict(own):
                self._classes.setdefault(label, {}).setdefault(frozenset(own), []).append(word)

    def of_each(self, sources: Sequence[Sentence], count: int) -> list[Sentence]:
        """At most `count`, of the sources in turn. Many keep every label, and change a feature."""
        return self._drawn(self._near_miss, sources, count)

    def shuffled(self, sources: Sequence[Sentence], count: int) -> list[Sentence]:
        """At most `count` of the longer sources in another order: hardly ever grammatical."""
        long = [words for words in sources if len(words) >= SHORTEST_SHUFFLE]
        return self._drawn(lambda words, rng: tuple(rng.sample(words, len(words))), long, count)

    def _drawn(
        self,
        change: Callable[[Sentence, Random], Sentence],
        sources: Sequence[Sentence],
        count: int,
    ) -> list[Sentence]:
        """A sentence's own do not depend on the other sources."""
        seeded = [(words, Random(" ".join(words))) for words in sources[:count]]
        made = (change(words, rng) for words, rng in islice(cycle(seeded), count))
        return list(dict.fromkeys(words for words in made if words and words not in self._corpus))

    def _near_miss(self, words: Sentence, rng: Random) -> Sentence:
        at = rng.randrange(len(words))
        if rng.randrange(3) and (own := self._entries.get(words[at])):
            classes = self._classes[rng.choice(own)[0]]
            if others := [alike for key, alike in classes.items() if key != frozenset(own)]:
                return (*words[:at], rng.choice(rng.choice(others)), *words[at + 1 :])
        alike = self._before.get(words[at + 1 : at + 2], ())
        if words[at] in alike and len(alike) > 1:
            other = rng.choice([word for word in alike if word != words[at]])
            return (*words[:at], other, *words[at + 1 :])
        return near_miss(words, self._vocabulary or words, rng)
