"""Stand-ins for negative examples: corpus sentences with one thing changed."""

import random
from collections.abc import Sequence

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


def near_misses(
    sources: Sequence[Sentence], vocabulary: Sequence[str], count: int
) -> list[Sentence]:
    """At most `count` distinct near misses, spread evenly over the sources, the same each time."""
    rng = random.Random(0)
    made = (near_miss(sources[number % len(sources)], vocabulary, rng) for number in range(count))
    return list(dict.fromkeys(made))
