"""The block that a template belongs in, given the slots that it does not say."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from gramend.voice import syntax
from gramend.voice.examples import Example
from gramend.voice.matching import TemplateAligner
from gramend.voice.model import COMBINATION, GOES_FIRST, Block, Change, Data, Document, Scope

_CONDITIONS = "requires_context", "excludes_context"


class Placing:
    """For a template that says these of an example's slots."""

    def __init__(
        self, document: Document, example: Example, spoken: frozenset[str], aligner: TemplateAligner
    ) -> None:
        self._document, self._example, self._spoken = document, example, spoken
        self.unspoken = {k: v for k, v in (example.slots or {}).items() if k not in spoken}
        values = [value for name in sorted(spoken) for value in aligner.value_contexts(name)]
        self.brought = [value.context for value in values] or [{}]
        """The contexts that the spoken values may bring, such as an entity's domain."""
        self.from_context = {
            name: key
            for name, value in self.unspoken.items()
            for key, given in example.context.items()
            if value == (given.get("value") if isinstance(given, dict) else given)
        }

    def suits(self, block: Block) -> bool:
        """Whether the block would give the example the rest of its meaning."""
        if self._example.intent not in (None, block.intent) or not block.is_open:
            return False
        if self._example.slots is None:
            return block.allows(self._example.context)
        if COMBINATION in block.data and block.data[COMBINATION] != self._combination():
            return False
        contexts = ({**self._example.context, **brought} for brought in self.brought)
        return any(
            {name: value for name, value in slots.items() if name not in self._spoken}
            == self.unspoken
            for slots in map(block.unspoken_slots, contexts)
            if slots is not None
        )

    def in_old_block(self, text: str, scope: Scope, near: Block | None) -> Change | None:
        """The template added to a block that suits it, which is `near` if possible."""
        blocks = self._document.blocks_of(self._example.intent or (near.intent if near else ""))
        blocks.sort(key=lambda block: (block != near, -self._likeness(block)))
        for block in blocks:
            if self.suits(block) and _reads_alike(text, scope, block.scope):
                return Change((*block.place, "sentences", len(block.data["sentences"])), text)
        return None

    def in_new_blocks(
        self, text: str, scope: Scope, near: Block | None, *, first: bool = False
    ) -> Iterator[Change]:
        """The template in a block of its own: with the usual conditions, then with tight ones."""
        intent, combination = self._example.intent, self._combination()
        if not intent or (self._document.data.get(COMBINATION) and not combination):
            return
        blocks = self._document.blocks_of(intent)
        like = max(blocks, key=lambda one: (self._likeness(one), one == near), default=None)
        for conditions in self._conditions(near if near and near.intent == intent else like):
            block: dict[str, Any] = {"sentences": [text]}
            if fixed := {k: v for k, v in self.unspoken.items() if k not in self.from_context}:
                block["slots"] = fixed
            block |= conditions
            if like and "response" in like.data and self._likeness(like) > 0:
                block["response"] = like.data["response"]
            block |= scope.own_definitions(syntax.template(text))
            block |= {COMBINATION: combination} if combination else {}
            block |= {GOES_FIRST: True} if first else {}
            yield Change(("intents", intent, "data", len(blocks)), block)

    def _conditions(self, model: Block | None) -> Iterator[dict[str, Any]]:
        heard = {key: {"slot": name == key or name} for name, key in self.from_context.items()}
        brought = self.brought[0]
        usual: dict[str, Any] = {}
        if model and any(model.allows({**self._example.context, **one}) for one in self.brought):
            for section in _CONDITIONS:
                written = model.data.get(section) or {}
                usual[section] = {
                    key: wanted
                    for key, wanted in written.items()
                    if key in brought
                    or (key in self._example.context and not isinstance(wanted, dict))
                }
        tight = {"requires_context": {k: v for k, v in brought.items() if k == "domain"}}
        for conditions in (usual, tight):
            required = {**conditions.get("requires_context", {}), **heard}
            whole = {**conditions, "requires_context": required}
            yield {section: whole[section] for section in _CONDITIONS if whole.get(section)}

    def _likeness(self, block: Block) -> float:
        """A block's response speaks of its slots, so the more are shared, the better it fits."""
        fixed: Data = block.data.get("slots") or {}
        if any(self.unspoken.get(name) != value for name, value in fixed.items()):
            return -1
        wanted = self._spoken | self.from_context.keys()
        said = ({slot.name for slot in block.scope.slots(one.pattern)} for one in block.templates)
        shares = ((1 + len(own & wanted)) / (1 + len(own | wanted)) for own in said)
        answerable = all(map(block.allows, self.brought[:1]))
        return (len(fixed) + max(shares, default=0.5)) * answerable

    def _combination(self) -> str | None:
        """In the repository's layout, each file is for one set of slots."""
        named = (self._example.slots or {}).keys() - self.from_context.keys()
        known = self._document.data.get(COMBINATION, {}).get(self._example.intent, {})
        for name, combination in known.items():
            heard = bool(combination.get("context_area"))
            if set(combination["slots"]) == named and heard == bool(self.from_context):
                return str(name)
        return None


def _reads_alike(text: str, one: Scope, other: Scope) -> bool:
    pattern = syntax.template(text)
    return one.own_definitions(pattern) == other.own_definitions(pattern) and other.defines(pattern)
