"""Lines of the form `sentence => meaning`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gramend.errors import GramendError

if TYPE_CHECKING:
    from gramend.grammar import Grammar

_ARROW = re.compile(r"(?<![<=])=>")


def without_meaning(text: str) -> str:
    """What stands before the arrow."""
    return _ARROW.split(text, maxsplit=1)[0].rstrip() if "=>" in text else text


def gives_meanings(texts: Sequence[str], grammar: Grammar | None) -> bool:
    """Whether the arrows in a corpus bring meanings, and are not words as in "p => q"."""
    pairs = [_ARROW.split(text, maxsplit=1) for text in texts if "=>" in text]
    if not (after := [word for pair in pairs for word in " ".join(pair[1:]).split()]):
        return bool(pairs and grammar and "=>" not in grammar.words)
    if grammar:
        spelled_out = grammar.words >= {"=", ">"} and all(len(word) < 2 for word in grammar.words)
        return "=>" not in grammar.words and not spelled_out
    before = {word for text in texts for word in without_meaning(text).split()}
    return 2 * sum(word in before for word in after) <= len(after) and not all(
        len(word) == 1 for word in before
    )


def split_meaning(text: str, place: str) -> tuple[str, str | None]:
    """The sentence, and its meaning as it is written, if it has one."""
    sentence, *meaning = (part.strip() for part in _ARROW.split(text, maxsplit=1))
    if meaning and not (sentence and meaning[0]):
        lack = "no meaning after" if sentence else "no sentence before"
        raise GramendError(f'{place}: there is {lack} "=>"; give --verbatim if that is a word')
    return sentence, meaning[0] if meaning else None
