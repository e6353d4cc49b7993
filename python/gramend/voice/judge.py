"""What hassil itself makes of a sentence. It has the last word on every repair."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import Any, NamedTuple

from hassil import recognize_best
from hassil.intents import Intent, IntentData, Intents, SlotList, TextSlotList
from hassil.parse_expression import parse_sentence

from gramend.edits.patterns import Reference
from gramend.voice.examples import Example, Meaning, meaning
from gramend.voice.model import Block, Data, Document, Place, slot_list


class Verdict(NamedTuple):
    meaning: Meaning
    template: str
    has_wildcard: bool


class Judge:
    """One judge serves all versions of a document, and reads again only what differs."""

    def __init__(self) -> None:
        self._blocks: dict[str, IntentData] = {}
        self._lists: dict[int, tuple[Data, SlotList]] = {}
        self._rules: dict[str, Any] = {}
        self._whole: dict[Document, tuple[Intents, dict[str, Verdict | None]]] = {}

    def verdict(self, document: Document, example: Example) -> Verdict | None:
        if document not in self._whole:
            if len(self._whole) > 4:
                del self._whole[list(self._whole)[1]]
            self._whole[document] = self.intents(document), {}
        intents, known = self._whole[document]
        key = f"{example.sentence}\n{example.context}\n{id(example.home) if example.home else ''}"
        if key not in known:
            known[key] = self.recognised(intents, example)
        return known[key]

    def meaning(self, document: Document, example: Example) -> Meaning | None:
        verdict = self.verdict(document, example)
        return verdict.meaning if verdict else None

    def recognised(self, intents: Intents, example: Example) -> Verdict | None:
        result = recognize_best(
            example.sentence,
            intents,
            slot_lists={name: self._list(values) for name, values in example.home.items()},
            intent_context=dict(example.context),
            best_slot_name="name",
        )
        if result is None:
            return None
        slots = {name: entity.value for name, entity in result.entities.items()}
        text = result.intent_sentence.text if result.intent_sentence else None
        wild = any(entity.is_wildcard for entity in result.entities_list)
        return Verdict(meaning(result.intent.name, slots), text or "", wild)

    def intents(self, document: Document, only: Collection[Place] | None = None) -> Intents:
        """hassil's form of the document, or of some of its blocks."""
        data = document.data
        rest = {key: data[key] for key in ("language", "skip_words", "settings") if key in data}
        intents = Intents.from_dict({**rest, "intents": {}})
        for name, text in data.get("expansion_rules", {}).items():
            if text not in self._rules:
                self._rules[text] = parse_sentence(text, keep_text=True)
            intents.expansion_rules[name] = self._rules[text]
        intents.slot_lists = {name: self._list(one) for name, one in data.get("lists", {}).items()}
        for block in document.blocks:
            if only is None or block.place in only:
                intent = intents.intents.setdefault(block.intent, Intent(block.intent))
                intent.data.append(self._block(block, document))
        return intents

    def _list(self, definition: Data) -> SlotList:
        if id(definition) not in self._lists:
            self._lists[id(definition)] = definition, slot_list(definition)
        return self._lists[id(definition)][1]

    def _block(self, block: Block, document: Document) -> IntentData:
        scope = block.scope
        used = {node.written: node for one in block.templates for node in scope.reached(one.pattern)}
        rules = {
            node.name: rule.pattern.written if (rule := scope.define(node.name)) else None
            for node in used.values()
            if isinstance(node, Reference)
        }
        missing = [
            node.source
            for node in used.values()
            if not isinstance(node, Reference) and not scope.values(node.source)
        ]
        # A template remembers the words that its rules need, so they are part of the key.
        key = json.dumps([block.data, rules, missing], default=str)
        if key not in self._blocks:
            lists = document.data.get("lists", {})
            wildcards = {name: one for name, one in lists.items() if one.get("wildcard")}
            alone = {"language": "", "intents": {"": {"data": [block.data]}}, "lists": wildcards}
            [read] = Intents.from_dict(alone).intents[""].data
            # What is not defined matches nothing, where hassil would raise an error.
            nothing = {name: TextSlotList(name, []) for name in [*missing, "\0"]}
            read.slot_lists.update(nothing)
            for name in (name for name, text in rules.items() if text is None):
                read.expansion_rules[name] = parse_sentence("{\0}")
            self._blocks[key] = read
        return self._blocks[key]
