"""The lexical recogniser: the categories of the paper's Table 1 for a string of English words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from gramend.strings.closed_classes import CLOSED_CLASSES

NOUNS = frozenset({"noun", "name"})

# Table 1 has no place for punctuation, which running text does have.
_TAGS = {
    "adj": "ADJ JJ JJR JJS POS",
    "adv": "ADV RB RBR RBS WRB EX",
    "det": "DET DT PDT PRP$ WP$",
    "number": "NUM CD LS",
    "prep": "ADP PART IN TO RP",
    "pron": "PRON PRP WP WDT",
    "interj": "INTJ UH",
    "conj": "CCONJ SCONJ CC",
    "noun": "NOUN SYM X NN NNS FW $",
    "name": "PROPN NNP NNPS",
    "verb": "VERB AUX MD VB VBD VBG VBN VBP VBZ",
    "punct": "PUNCT HYPH . , : `` '' -LRB- -RRB- ( )",
}
_TAG_CATEGORIES = {tag: category for category, tags in _TAGS.items() for tag in tags.split()}
#: Categories that no tag set tells apart, so the dictionary outranks a tag.
_FINER_THAN_TAGS = frozenset({"and_", "or_", "not_", "neither_", "nor_", "cue", "abbr"})
CATEGORIES = frozenset(_TAGS) | _FINER_THAN_TAGS

_NUMBER = re.compile(r"[$£€]?\d[\d.,:/-]*(st|nd|rd|th|s|%)?")
_ABBREVIATION = re.compile(r"([^\W\d]{1,4}\.)+")
_ADJECTIVE = re.compile(r".+(['’]s|s['’])|.+-.*(ed|ing)|.{3,}(ous|ful|less|ible|able|ical|ish)")
_PARTICIPLE = re.compile(r".{3,}ing|.{2,}[^e]ed")
_ADVERB = re.compile(r".{3,}[^ip]ly")
_MODIFIERS = frozenset({"det", "adj", "number"})
_NOMINAL = NOUNS | {"adj", "number", "abbr", "participle"}


def is_tag(tag: str) -> bool:
    """Whether this is a Penn or Universal tag, or one of the recogniser's own categories."""
    return tag.upper() in _TAG_CATEGORIES or tag.lower() in CATEGORIES


def tag_category(tag: str) -> str | None:
    """The category that a tag stands for, if it is a known tag."""
    return _TAG_CATEGORIES.get(tag.upper()) or (tag.lower() if is_tag(tag) else None)


def categories(words: Sequence[str], tags: Sequence[str] = ()) -> list[str]:
    """One category a word: from its tag, else from the dictionary, else guessed from its form."""
    found = [_category(word, tags[at] if tags else "") for at, word in enumerate(words)]
    if all(word.upper() == word for word in words) and not tags:
        found = ["noun" if category == "name" else category for category in found]
    for at, category in enumerate(found):
        if category == "participle":
            found[at] = _participle_category(words[at], found[at - 1 : at], found[at + 1 : at + 2])
    return found


def head_position(found: Sequence[str]) -> int:
    """The last noun of the first run of nouns. With no noun, the word before any postmodifier."""
    for at, category in enumerate(found):
        following = found[at + 1] if at + 1 < len(found) else None
        if category in NOUNS and following not in NOUNS:
            return at
        if category in _NOMINAL and at and following in ("prep", "pron"):
            return at
    return len(found) - 1


@lru_cache(maxsize=1 << 16)
def _category(word: str, tag: str) -> str:
    lower = word.lower()
    listed = CLOSED_CLASSES.get(lower.removesuffix("."))
    if listed in _FINER_THAN_TAGS:
        return str(listed)
    if tagged := tag_category(tag):
        return tagged
    if _ABBREVIATION.fullmatch(word) and word[0].isupper():
        return "abbr"
    return listed or _guess(word, lower)


def _guess(word: str, lower: str) -> str:
    if not any(character.isalnum() for character in word):
        return "punct"
    if _NUMBER.fullmatch(lower) or all(CLOSED_CLASSES.get(p) == "number" for p in lower.split("-")):
        return "number"
    if _ADJECTIVE.fullmatch(lower) and (not word.istitle() or not word.isalpha()):
        return "adj"
    if word[0].isupper() and not word.isupper():
        return "name"
    if _PARTICIPLE.fullmatch(lower):
        return "participle"
    if _ADVERB.fullmatch(lower):
        return "adv"
    return "name" if word.isupper() else "noun"


def _participle_category(word: str, before: list[str], after: list[str]) -> str:
    """As in "the remaining share", "the building" and "the market supplying paint"."""
    if not _MODIFIERS.intersection(before):
        return "verb"
    return "adj" if _NOMINAL.intersection(after) or word.lower().endswith("ed") else "noun"
