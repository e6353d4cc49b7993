"""New categories for pieces of the accepted rules. The language and parse counts stay the same.

prolog/learn/new_category.pl says which pieces deserve one.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from gramend import engine
from gramend.errors import GramendError

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis


def with_new_categories(grammar: Grammar, accepted: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The same repairs in the same order. Each that uses a new category also defines it."""
    result = list(accepted)
    # A relaxed rule keeps the shape that its author gave it.
    places = [place for place, one in enumerate(accepted) if one.kind == "rule"]
    rules = [accepted[place].text for place in places]
    for piece, head, uses in engine.call("categories.pieces", grammar=grammar.handle, rules=rules):
        if not all(label.isidentifier() for label in piece):
            continue
        written = "\n".join([grammar.text, *(one.text for one in result)])
        labels = engine.call("categories.labels", grammar=grammar.handle)
        name = next(name for name in _names(piece, head, labels) if not _occurs(name, written))
        users = [(accepted[places[index]], offset) for index, offset in uses]
        # The flat rules stay if the notation cannot pass their features through.
        with suppress(GramendError):
            factored = _factored(grammar, name, len(piece), users)
            for (index, _), hypothesis in zip(uses, factored, strict=False):
                result[places[index]] = hypothesis
    return result


def _factored(
    grammar: Grammar, name: str, length: int, users: Sequence[tuple[Hypothesis, int]]
) -> list[Hypothesis]:
    """The users with `name` for their piece: none, unless all read back as the flat rules."""
    uses = [(one.text, offset) for one, offset in users]
    definition, texts = engine.call(
        "categories.factor", grammar=grammar.handle, name=name, length=length, uses=uses
    )
    extended = grammar.extended([definition, *texts, *(one.text for one, _ in users)])
    factored = []
    for (one, _), text in zip(users, texts, strict=True):
        rules = {"definition": definition, "text": text, "flat": one.text}
        if not (skeleton := engine.call("categories.skeleton", grammar=extended.handle, **rules)):
            return []
        both = f"{text}\n{definition}"
        factored.append(
            replace(one, text=both, skeleton=skeleton, definition=definition, flat=one.text)
        )
    return factored


def _names(piece: Sequence[str], head: str, labels: Sequence[str]) -> Iterator[str]:
    """Names in the manner of the grammar's labels, best first and without end."""
    letters = "".join(labels)
    if letters.islower():
        joined = "_".join(piece).lower()
    elif letters.isupper():
        joined = "_".join(piece).upper()
    else:
        parts = [label if label in labels else label.capitalize() for label in piece]
        runs_together = "".join(parts).isupper() or "_" in "".join(parts)
        joined = ("_" if runs_together else "").join(parts)
    if len(piece) > 2 and head in labels:
        yield from (head + ending for ending in _phrase_endings(labels)[:1])
    yield joined
    yield from (f"{joined}{number}" for number in count(2))


def _phrase_endings(labels: Sequence[str]) -> list[str]:
    """What makes several labels out of others, as the P of NP and VP does, commonest first."""
    known = set(labels)
    endings = Counter(
        label[cut:] for label in labels for cut in range(1, len(label)) if label[:cut] in known
    )
    return [ending for ending, times in endings.most_common() if times > 1]


def _occurs(name: str, text: str) -> bool:
    """Anywhere at all, as a DCG's helper predicates and nested categories have names too."""
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE))
