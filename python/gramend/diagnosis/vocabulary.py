"""The known words that are worth comparing with an unknown one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from gramend.grammar import Grammar

_MOST_COMPARED = 5000
_SHORT = 6
"""In a word of up to so many letters, one slip may spoil the three at both ends."""

_indexes: WeakKeyDictionary[Grammar, dict[str, list[str]]] = WeakKeyDictionary()


def likely_spellings(grammar: Grammar, words: Iterable[str]) -> list[str] | None:
    """Those that begin or end like one of `words`, or None if all are few enough to compare."""
    if len(grammar.words) <= _MOST_COMPARED:
        return None
    if grammar not in _indexes:
        index = _indexes[grammar] = defaultdict(list)
        for known in grammar.words:
            for end in _ends(known.lower()):
                index[end].append(known)
    forms = {form.lower() for word in words for form in (word, re.sub(r"^\W+|\W+$", "", word))}
    ends = {end for form in forms for end in _ends(form)}
    return sorted({known for end in ends for known in _indexes[grammar].get(end, ())})


def _ends(word: str) -> tuple[str, ...]:
    return (word[:3], word[-3:], word[:2], word[-2:])[: 4 if len(word) <= _SHORT else 2]
