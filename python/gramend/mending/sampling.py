"""Samples of a corpus that depend on neither its order nor a seed."""

from collections.abc import Sequence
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


@lru_cache(maxsize=1 << 16)
def _lot(words: Sentence) -> bytes:
    return blake2b(" ".join(words).encode(errors="replace"), digest_size=8).digest()
