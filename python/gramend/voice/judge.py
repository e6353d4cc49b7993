"""What sentences mean. The sieve picks a few templates for each, and hassil has the last word."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hassil import recognize_best
from hassil.expression import Sentence
from hassil.intents import Intent, IntentData, Intents, IntentsSettings, SlotList, TextSlotList
from hassil.parse_expression import parse_sentence
from hassil.util import fold_case, normalize_for_matching, remove_skip_words

from gramend.edits.patterns import Reference
from gramend.voice.examples import Example, Meaning, meaning
from gramend.voice.model import Block, Document, Place, Template, slot_list
from gramend.voice.sieve import Sieve

_BATCH = 2_000
_NOTHING = TextSlotList(None, [])


class Verdict(NamedTuple):
    meaning: Meaning
    template: Template
    has_wildcard: bool


def verdicts(document: Document, examples: Sequence[Example]) -> list[Verdict | None]:
    """What `hassil.recognize_best` makes of each sentence."""
    batches = (examples[at : at + _BATCH] for at in range(0, len(examples), _BATCH))
    judges = (Judge(document, batch) for batch in batches)
    return [judge.verdict(at) for judge in judges for at in range(len(judge.examples))]


class Judge:
    """The meanings of some sentences under one version of a document."""

    def __init__(self, document: Document, examples: Sequence[Example]) -> None:
        self.document, self.examples = document, examples
        own_lists = {name for example in examples for name in example.home}
        self._sieve = Sieve([_forms(document, one.sentence) for one in examples], own_lists)
        self.candidates: list[frozenset[Place]] = [frozenset()] * len(examples)
        """For each sentence, the templates that might match it."""
        self.widened: list[Place] = []
        self.affected: set[int] = set()
        """The sentences that might match a template that is `widened` in this version."""
        self._verdicts: dict[int, Verdict | None] = {}
        self._sift(document.templates)

    def after(self, document: Document, widened: Iterable[Place]) -> Judge:
        """The judge of a later version, in which only these templates match more."""
        later = copy(self)
        later.document, later.candidates, later.affected = document, list(self.candidates), set()
        later.widened = list(dict.fromkeys(widened))
        later._sift(map(document.template_at, later.widened))
        later._verdicts = {
            at: one for at, one in self._verdicts.items() if at not in later.affected
        }
        return later

    def _sift(self, templates: Iterable[Template]) -> None:
        for template in templates:
            for at in self._sieve.passed(template.pattern, template.block.scope):
                self.candidates[at] |= {template.place}
                self.affected.add(at)

    def verdict(self, at: int) -> Verdict | None:
        if at not in self._verdicts:
            self._verdicts[at] = _recognised(self.document, self.candidates[at], self.examples[at])
        return self._verdicts[at]

    def meaning(self, at: int) -> Meaning | None:
        verdict = self.verdict(at)
        return verdict.meaning if verdict else None

    def agrees(self, at: int) -> bool:
        return self.examples[at].agrees(self.meaning(at))


def _forms(document: Document, sentence: str) -> set[str]:
    """hassil tries it with its skip words, without them, and without those at either end."""
    text, words = normalize_for_matching(sentence).text, document.skip_words
    if not words or not _any_of(words).search(text):
        return {text}
    unspaced, ends = not document.spaced, [(True, True), (True, False), (False, True)]
    return {text, *(remove_skip_words(text, words, unspaced, *which) for which in ends)}


@lru_cache(maxsize=16)
def _any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(word.strip()) for word in words), re.IGNORECASE)


def _recognised(document: Document, places: frozenset[Place], example: Example) -> Verdict | None:
    if not places:
        return None
    known = _INTENTS.setdefault(document, {})
    if places not in known:
        known[places] = _intents(document, places)
    intents = known[places]
    result = recognize_best(
        example.sentence,
        intents,
        slot_lists={name: slot_list(values) for name, values in example.home.items()},
        intent_context=dict(example.context),
        best_slot_name="name",
    )
    if result is None:
        return None
    assert result.intent_metadata and result.intent_sentence
    place = result.intent_metadata[result.intent_sentence.text or ""]
    slots = {name: entity.value for name, entity in result.entities.items()}
    wild = any(entity.is_wildcard for entity in result.entities_list)
    return Verdict(meaning(result.intent.name, slots), document.template_at(place), wild)


_INTENTS: WeakKeyDictionary[Document, dict[frozenset[Place], Intents]] = WeakKeyDictionary()
_parsed = lru_cache(maxsize=1 << 14)(parse_sentence)


def _intents(document: Document, places: Iterable[Place]) -> Intents:
    """hassil's form of these templates alone, with the rules and lists that they use."""
    settings = IntentsSettings(ignore_whitespace=not document.spaced)
    intents = Intents(
        document.language, {}, skip_words=list(document.skip_words), settings=settings
    )
    templates = sorted(map(document.template_at, places), key=lambda one: one.order)
    for _, group in groupby(templates, lambda one: one.block.place):
        own = list(group)
        block = own[0].block
        intent = intents.intents.setdefault(block.intent, Intent(block.intent))
        intent.data.append(_block(block, own, intents.slot_lists))
    return intents


def _block(block: Block, templates: list[Template], shared: dict[str, SlotList]) -> IntentData:
    scope, data = block.scope, block.data
    rules: dict[str, Sentence] = {}
    # What is not defined matches nothing, where hassil would raise an error.
    lists: dict[str, SlotList] = {" ": _NOTHING}
    for node in (node for template in templates for node in scope.used(template.pattern)):
        if isinstance(node, Reference):
            rules[node.name] = _parsed(scope.rule_text(node.name) or "{ }")
        elif found := scope.values(node.source):
            # hassil takes skip words into a wildcard only if the whole file shares its list.
            (lists if found.place[:1] != ("lists",) else shared)[node.source] = found.read
        elif node.source not in shared:
            shared[node.source] = _NOTHING
    keywords = data.get("required_keywords")
    read = IntentData(
        sentence_texts=[],
        slots=data.get("slots") or {},
        requires_context=data.get("requires_context") or {},
        excludes_context=data.get("excludes_context") or {},
        expansion_rules=rules,
        slot_lists=lists,
        wildcard_list_names=scope.wildcards,
        metadata={template.text: template.place for template in reversed(templates)},
        required_keywords=set(map(fold_case, keywords)) if keywords else None,
    )
    # The sieve has done what hassil's required clauses are for.
    sentences = [Sentence(_parsed(t.text).expression, t.text, None, frozenset()) for t in templates]
    vars(read)["sentences"] = sorted(sentences, key=read._sentence_order)
    return read
