"""Spellings that differ in their code points, but not to the eye."""

import re
import unicodedata
from collections.abc import Iterable

# The joiners U+200C and U+200D are not here: in Persian and in Indic scripts they spell words.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # A terminal's colours.
    "[\x01-\x08\x0e-\x1b\x7f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_TYPEWRITTEN = str.maketrans("‘’ʼ´“”„‐‑", "''''\"\"\"--", "\u200c\u200d")


def visible(text: str) -> str:
    """The text with its accents composed, and without characters that show as nothing."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def look(word: str) -> str:
    """What words that look alike have in common."""
    return word if word.isascii() else visible(word).translate(_TYPEWRITTEN)


def may_have_look_alike(word: str) -> bool:
    """Whether it is worth searching a vocabulary for other spellings of this word."""
    return not word.isascii() or any(mark in word for mark in "'\"-")


def by_look(words: Iterable[str]) -> dict[str, str]:
    """For each look, one of the words that have it."""
    return {look(word): word for word in sorted(filter(may_have_look_alike, words), reverse=True)}
