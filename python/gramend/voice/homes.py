"""The names of a home's entities, areas and floors, which no file of templates has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gramend.voice import syntax
from gramend.voice.examples import Example
from gramend.voice.model import HOME_LISTS, Document


def with_homes(document: Document, examples: Sequence[Example]) -> Document:
    """With the names in the examples' own homes or, for a list that it lacks, in their slots."""
    lists = dict(document.data.get("lists", {}))
    homes = {id(example.home): example.home for example in examples}.values()
    for name in HOME_LISTS:
        more: list[Any] = [one for home in homes for one in home.get(name, {}).get("values", ())]
        if name not in lists and not more:
            said = ((example.slots or {}).get(name) for example in examples)
            names = dict.fromkeys(one for one in said if isinstance(one, str) and one)
            more = [{"in": syntax.as_value(one), "out": one} for one in names]
        if more and (name not in lists or "values" in lists[name]):
            old = lists.get(name, {}).get("values", [])
            lists[name] = {
                "values": [*old, *{repr(one): one for one in more if one not in old}.values()]
            }
    unchanged = lists == document.data.get("lists", {})
    return document if unchanged else Document({**document.data, "lists": lists})
