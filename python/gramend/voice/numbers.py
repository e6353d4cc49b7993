"""Numbers in a sentence, in digits or in words, as hassil finds them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from hassil.intents import RangeSlotList
from hassil.numbers import get_rbnf_engine

from gramend.voice.syntax import folded

_WHOLE = re.compile(r"-?[0-9]+")
_DECIMAL = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_BREAKS = str.maketrans("-_", "  ")


def numbers_at(
    text: str, at: int, numbers: RangeSlotList, language: str
) -> Iterator[tuple[int, float]]:
    """The end and the value of each number of the range that begins here, in folded text."""
    factor = 1 if numbers.multiplier is None else numbers.multiplier
    if digits := (_DECIMAL if numbers.fraction_type else _WHOLE).match(text, at):
        value = float(digits[0].replace(",", "."))
        whole = numbers.step == 1 and not numbers.fraction_type
        within = numbers.start <= value <= numbers.stop if whole else value in numbers.get_numbers()
        if numbers.digits and within:
            yield digits.end(), value * factor
    elif numbers.words:
        key = numbers.start, numbers.stop, numbers.step, numbers.fraction_type
        table = _words(numbers.words_language or language, *key)
        for end in range(at + 1, len(text) + 1):
            if (values := table.get(text[at:end])) is None:
                break
            yield from ((end, value * factor) for value in values)


@lru_cache(maxsize=256)
def _words(language: str, *key: int) -> dict[str, list[float]]:
    """The values of each spelling, and none for each beginning of one."""
    start, stop, step, fractions = key
    table: dict[str, list[float]] = {}
    numbers = RangeSlotList(None, start, stop, step, fraction_type=fractions)  # type: ignore[arg-type]
    try:
        for number in numbers.get_numbers():
            for words in _spellings(language, number):
                for length in range(1, len(words)):
                    table.setdefault(words[:length], [])
                table.setdefault(words, []).append(number)
    except ValueError:  # The language has no number words.
        return {}
    return table


@lru_cache(maxsize=1 << 16)
def _spellings(language: str, number: float) -> frozenset[str]:
    texts = get_rbnf_engine(language).format_number(number).text_by_ruleset.values()
    plain = {folded(variant) for text in texts for variant in (text, text.replace("ß", "ss"))}
    return frozenset(plain | {text.translate(_BREAKS) for text in plain})
