"""`explain` and `check` for voice templates."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from random import Random

from gramend.diagnosis.causes import Cause, Explanation
from gramend.diagnosis.findings import Finding
from gramend.edits.alignment import Edit
from gramend.edits.patterns import Reference, Series, Slot
from gramend.edits.rewriting import widened
from gramend.voice.examples import Example, Given, as_examples
from gramend.voice.grammar import VoiceGrammar
from gramend.voice.homes import with_homes
from gramend.voice.idioms import Idioms
from gramend.voice.judge import verdicts
from gramend.voice.model import HOME_LISTS, Place, Scope, Template
from gramend.voice.nearness import Fit, Nearness
from gramend.voice.parsing import parse_each
from gramend.voice.sampling import samples, spoken_context

_NEAREST = 3
_LEEWAY = 0.2
_SAMPLES = 6


def explain(
    grammar: VoiceGrammar, sentence: Given, *, must_fail: bool = False, **options: object
) -> Explanation:
    """The nearest templates, each with the word at which the sentence departs from it."""
    [example] = as_examples([sentence])
    must_fail |= example.sentence.startswith("*")
    example = replace(example, sentence=example.sentence.lstrip("* "))
    [result] = parse_each(grammar, [example], trees=1)
    if result.accepted:
        message = f"It matches {result.place}: {result.template}"
        return Explanation(result, (Cause("rules_used", message),), must_fail)
    if must_fail:
        return Explanation(result, (), must_fail)
    document = with_homes(grammar.document, [example])
    nearness = Nearness(document, Idioms(document), replace(example, intent=None, slots=None))
    best: dict[Place, Fit] = {}
    for fit in sorted(nearness.fits(document), key=lambda fit: fit.way.cost):
        nearest = next(iter(best.values()), fit)
        if fit.way.cost <= min(fit.aligner.limit + _LEEWAY, nearest.way.cost + 1):
            best.setdefault(fit.template.place, fit)
    causes = [_departure(grammar, fit) for fit in list(best.values())[:_NEAREST]]
    return Explanation(result, tuple(causes or [_nothing_near(grammar, example)]))


def _departure(grammar: VoiceGrammar, fit: Fit) -> Cause:
    template, edits = fit.template, sorted(fit.way.edits, key=lambda edit: edit.at)
    lines = [f"Near {template.block.intent} ({grammar.where(template.place)}): {template.text}"]
    lines += [_edit_text(edit, fit) for edit in edits] or [_condition_text(template)]
    own = [edit for edit in edits if edit.place is None]
    repairs = [widened(template.pattern, own, template.block.scope)] * (0 < len(own) == len(edits))
    lines += [f"This would match it: {text}" for text in repairs]
    return Cause(
        "missing_rule",
        "\n".join(lines),
        line=grammar.sources.origin_of(template.place).line,
        word=fit.aligner.word_at(edits[0].at) if edits else None,
        labels=(template.block.intent,),
        hypotheses=tuple(repairs),
    )


def _edit_text(edit: Edit, fit: Fit) -> str:
    word = fit.aligner.word_at(edit.at)
    where = f'At "{word}"' if word else "At the end"
    units = " ".join(unit.written.strip() for unit in fit.aligner.edited_units(edit))
    owner = "the template"
    if isinstance(edit.place, tuple):
        owner = f"{{{edit.place[-3]}}}" if edit.place[-2] == "values" else f"<{edit.place[-1]}>"
    if edit.kind == "insert":
        return f"{where}, {owner} has no place for that."
    if edit.kind == "swap":
        return f"{where}, {owner} has another order: {units}"
    return f"{where}, {owner} wants {units}"


def _condition_text(template: Template) -> str:
    data = template.block.data
    keys = "requires_context", "excludes_context", "required_keywords"
    if conditions := {key: data[key] for key in keys if data.get(key)}:
        written = json.dumps(conditions, ensure_ascii=False, default=str)
        hint = "; see --context" * bool(spoken_context(template.block))
        return f"The words match, but not its conditions{hint}: {written}"
    return "The words match, but hassil divides them otherwise: look at the template's spaces."


def _nothing_near(grammar: VoiceGrammar, example: Example) -> Cause:
    words = (word.lower() for word in re.findall(r"\w+", example.sentence))
    unknown = [word for word in words if word not in grammar.words and not word.isdigit()]
    if not unknown:
        return Cause("missing_rule", "No template is within a few words of it.")
    message = f"No template is within a few words of it, and none has {', '.join(unknown)}."
    close = get_close_matches(unknown[0], grammar.words, 3, 0.8)
    return Cause("unknown_word", message, word=unknown[0], spellings=tuple(close))


def check(grammar: VoiceGrammar) -> list[Finding]:
    """In a folder, a finding has no line, and its message begins with the file and the line."""
    sources, findings = grammar.sources, []
    found = dict.fromkeys([*_names(grammar), *_templates(grammar)])
    origins = [(sources.origin_of(place), kind, message) for place, kind, message in found]
    for origin, kind, message in sorted(origins, key=lambda one: (one[0].file.name, one[0].line)):
        if origin.file.name == grammar.name:
            findings.append(Finding(origin.line, kind, message))
        elif origin.file in sources.files:
            findings.append(Finding(None, kind, f"{origin}: {message}"))
    return findings


def _names(grammar: VoiceGrammar) -> Iterator[tuple[Place, str, str]]:
    """Rules and lists that are used and not defined, or defined and not used."""
    document = grammar.document
    used: set[object] = set()
    for template in document.templates:
        scope = template.block.scope
        for node in scope.used(template.pattern):
            found = scope.values(node.source) if isinstance(node, Slot) else scope.define(node.name)
            used.add(found and found.place)
            if not found and not (isinstance(node, Slot) and node.source in HOME_LISTS):
                yield template.place, "undefined", _undefined(node, scope)
    for scope in dict.fromkeys(block.scope for block in document.blocks):
        for name in scope.names("expansion_rules"):
            rule = scope.define(name)
            if rule and isinstance(rule.place, tuple) and rule.place not in used:
                yield rule.place, "unused", f"no template uses <{name}>"


def _undefined(node: Reference | Slot, scope: Scope) -> str:
    section, name, form = (
        ("lists", node.source, "{{{}}}")
        if isinstance(node, Slot)
        else ("expansion_rules", node.name, "<{}>")
    )
    close = get_close_matches(name, scope.names(section), 1)
    return f"{form.format(name)} is not defined" + "".join(
        f"; is it {form.format(c)}?" for c in close
    )


def _templates(grammar: VoiceGrammar) -> Iterator[tuple[Place, str, str]]:
    """Templates that are written twice, that match nothing, or that lose to another intent."""
    document, random = grammar.document, Random(0)
    seen: set[tuple[Place, Series]] = set()
    drawn: dict[Place, list[Example]] = {}
    for template in document.templates:
        if (template.block.place, template.pattern) in seen:
            yield template.place, "duplicate", "the block has this template already"
        seen.add((template.block.place, template.pattern))
        drawn[template.place] = samples(template, _SAMPLES, random)
    found = iter(verdicts(document, [one for own in drawn.values() for one in own]))
    for place, own in drawn.items():
        intent, matches = place[1], [(one, next(found)) for one in own]
        taken = [(one, by) for one, by in matches if by and by.meaning.intent != intent]
        if taken:
            example, by = taken[0]
            rival = f"{by.meaning.intent} ({grammar.where(by.template.place)})"
            yield place, "shadowed", f'its "{example.sentence}" goes to {rival}'
        elif own and not any(by for _, by in matches):
            message = (
                f'hassil matched none of {len(own)} of its sentences, such as "{own[0].sentence}"'
            )
            yield place, "unmatched", message
