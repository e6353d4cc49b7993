"""Dropping what an earlier run wrote about a meaning that has now been changed."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gramend.grammar import Grammar

_NOTE = r"[#%] (?:Meaning|Check the meaning|Missing meaning|Wrong meaning):.*\n(?:[#%]   .*\n)*"
_OUTDATED = re.compile(rf"^(?:{_NOTE})+(?=[#%] New meaning:)", re.MULTILINE)


def without_outdated_notes(grammar: Grammar) -> Grammar:
    text = _OUTDATED.sub("", grammar.text)
    return grammar if text == grammar.text else grammar.with_text(text)
