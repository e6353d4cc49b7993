"""Samples of a corpus that depend on neither its order nor a seed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from heapq import nsmallest
from statistics import median

from gramend.corpus.sentences import Sentence


def spread(sentences: Sequence[Sentence], size: int) -> list[Sentence]:
    """A random sample, in the order given. It hardly changes when a few sentences come or go."""
    chosen = set(nsmallest(size, sentences, key=_lot))
    return [words for words in sentences if words in chosen]


def short_sample(sentences: Sequence[Sentence], size: int) -> list[Sentence]:
    """A sample without the longest third: short sentences are cheaper, and have fewer gaps."""
    lengths = sorted(map(len, sentences))[: max(size, len(sentences) * 2 // 3)]
    return spread([words for words in sentences if len(words) <= lengths[-1]], size)


def trial_sample(sentences: Sequence[Sentence], size: int) -> list[Sentence]:
    """A sample without the unusually long, whose charts would take most of the time."""
    if len(sentences) <= size:
        return list(sentences)
    longest = 1.4 * median(map(len, sentences))
    return spread([words for words in sentences if len(words) <= longest], size)


def by_suspect_word(
    failing: Sequence[Sentence], corpus: Sequence[Sentence]
) -> Iterator[list[Sentence]]:
    """The failing sentences of each word whose sentences fail more than others, worst first."""
    overall = Counter(word for words in corpus for word in set(words))
    usual = len(failing) / len(corpus)
    while failing:
        counts = Counter(word for words in failing for word in set(words))
        excess, worst = max(
            (count * (count / overall[word] - usual) ** 3, word) for word, count in counts.items()
        )
        if excess <= 0:
            return
        yield [words for words in failing if worst in words]
        failing = [words for words in failing if worst not in words]


@lru_cache(maxsize=1 << 16)
def _lot(words: Sentence) -> bytes:
    return blake2b(" ".join(words).encode(errors="replace"), digest_size=8).digest()
