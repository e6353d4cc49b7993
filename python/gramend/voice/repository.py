"""The layout of Home Assistant's intents repository, and the homes that its tests describe."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from gramend.errors import GramendError
from gramend.voice import syntax
from gramend.voice.files import SourceFile
from gramend.voice.model import COMBINATION, LEAN, Data
from gramend.voice.validation import Validator

INDEX = "intents.yaml"
"""It lists each intent's combinations of slots. `sentences/LANG/INTENT/` has a file for each."""
HOME_SECTIONS = {"entities": "name", "areas": "area", "floors": "floor"}
_AREA_SLOT = {"area": {"slot": True}}


def language_folder(folder: Path) -> Path | None:
    """`sentences/LANG`, if this is such a folder or a repository with one language."""
    if (folder / INDEX).is_file() and (folder / "sentences").is_dir():
        languages = sorted(path for path in (folder / "sentences").iterdir() if path.is_dir())
        if len(languages) != 1:
            raise GramendError(f"{folder}: name one language, as in {folder / 'sentences' / 'en'}")
        return languages[0]
    parent = folder.resolve().parent
    return folder if parent.name == "sentences" and (parent.parent / INDEX).is_file() else None


def combinations(index: SourceFile) -> dict[str, dict[str, Any]]:
    check, found = Validator(index.root), {}
    for intent, body in index.data.items():
        place = str(intent), "slot_combinations"
        own = check.expect(body, dict, place[:1]).get(place[1]) or {}
        found[intent] = check.expect(own, dict, place)
        for name, combination in own.items():
            slots = check.expect(combination, dict, (*place, name)).get("slots") or []
            combination["slots"] = check.expect(slots, list, (*place, name, "slots"))
    return found


def as_blocks(blocks: list[Data], name: str, combination: Data) -> list[dict[str, Any]]:
    """hassil's form of the blocks in a combination's file."""
    lean = [bool(block.get("speech_to_phrase")) for block in blocks]
    return [
        _as_block(block, name, combination) | ({LEAN: True} if is_lean and not all(lean) else {})
        for block, is_lean in zip(blocks, lean, strict=True)
    ]


def _as_block(written: Data, name: str, combination: Data) -> dict[str, Any]:
    block = {**written, COMBINATION: name}
    required = dict(written.get("requires_context") or {})
    if domains := written.get("name_domains"):
        groups = combination.get("name_domain_groups") or {}
        required["domain"] = groups.get(domains, [domains]) if isinstance(domains, str) else domains
    if combination.get("context_area"):
        required |= _AREA_SLOT
    if domain := written.get("inferred_domain"):
        block["slots"] = {**(written.get("slots") or {}), "domain": domain}
    return block | ({"requires_context": required} if required else {})


def implied_slots(combination: Data, context: Data) -> dict[str, Any]:
    """The slots that every sentence of a combination has, and that its tests need not list."""
    by_importance = combination.get("inferred_domains") or {}
    domains = {domain for own in by_importance.values() for domain in own}
    slots = {"domain": domains.pop()} if len(domains) == 1 else {}
    return slots | ({"area": context["area"]} if combination.get("context_area") else {})


def as_written(block: Data) -> dict[str, Any]:
    """The reverse of `as_blocks`, for one."""
    slots, required = dict(block.get("slots", {})), dict(block.get("requires_context", {}))
    domains = required.pop("domain", None)
    written = {
        "sentences": block["sentences"],
        "inferred_domain": slots.pop("domain", None),
        "name_domains": [domains] if isinstance(domains, str) else domains,
        "slots": slots,
        "requires_context": {key: value for key, value in required.items() if key != "area"},
        "response": block.get("response", "default"),
    }
    rest = {key: block.get(key) for key in ("excludes_context", "expansion_rules", "lists")}
    return {key: value for key, value in (written | rest).items() if value}


def home_lists(file: SourceFile) -> dict[str, Any]:
    """The lists that Home Assistant makes of the entities, areas and floors that a file names."""
    check, lists = Validator(file.root), {}
    for section, name in HOME_SECTIONS.items():
        values = []
        for index, thing in enumerate(check.expect(file.data.get(section) or [], list, (section,))):
            place = section, index
            said = check.expect(check.expect(thing, dict, place).get("name"), str, (*place, "name"))
            context = _context(thing) if name == "name" else {}
            values.append({"in": syntax.as_value(said), "out": said, "context": context})
        if values:
            lists[name] = {"values": values}
    return lists


def _context(entity: Data) -> dict[str, Any]:
    attributes = entity.get("attributes")
    found = {
        "domain": entity.get("domain") or str(entity.get("id", "")).partition(".")[0],
        "device_class": attributes.get("device_class") if isinstance(attributes, dict) else None,
    }
    return {key: value for key, value in found.items() if value}
