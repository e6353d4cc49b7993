"""Putting a rule in the place of others, and leaving the rest of the text as it is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from gramend import engine
from gramend.mending.restyling import nltk_alternatives, restyled

if TYPE_CHECKING:
    from gramend.grammar import Grammar

WAS = "Was:"

_NLTK_ENTRY = re.compile(r"""(.*) -> ('[^']*'|"[^"]*")""")
_UG_ENTRY = re.compile(r"(.*) ==> \[('[^']*'|\w+)\]\.")
_LINE_START = re.compile(r"[^\r\n]*\Z")


def positions_of(grammar: Grammar, text: str, relation: Literal["same", "subsumes"]) -> list[int]:
    """The rules that a rule in `text` is the same as, or subsumes, semantics included."""
    return list(engine.call("revise.covered", grammar=grammar.handle, text=text, relation=relation))


def can_replace(grammar: Grammar, *positions: int) -> bool:
    """No rule in another file can be replaced, nor one that a DCG's goals spell out."""
    spans = {grammar.rules[position].span for position in positions}
    if any(begin == end for begin, end in spans):
        return False
    statements = "\n".join(grammar.text[begin:end] for begin, end in sorted(spans))
    return grammar.notation != "dcg" or set(positions) <= {
        *positions_of(grammar, statements, "same")
    }


def in_style_of(grammar: Grammar, positions: Sequence[int], text: str) -> str:
    """`text`, a revision of these rules, as the least edit of what their author wrote.

    It stays as it is where the edit would be to a goal, or would not mean the same.
    """
    first = grammar.rules[positions[0]]
    written = grammar.excerpt(*first.span)
    if len(positions) == 1:
        written = _written(grammar, first.span)[first.position]
    old = engine.call("revise.printed", grammar=grammar.handle, position=first.position)
    edit = restyled(grammar.notation, written, old, text)
    return edit if engine.call("revise.same", grammar=grammar.handle, texts=[edit, text]) else text


def replaced(
    grammar: Grammar, positions: Sequence[int], text: str, comment: Sequence[str] | None = None
) -> Grammar:
    """The grammar with `text` in the place of these rules. Its start stays the same.

    With a `comment`, that and the old statement stand over the new one.
    """
    spans = {grammar.rules[position].span for position in positions}
    edits = []
    for begin, end in sorted(spans):
        old, rules = grammar.text[begin:end], _written(grammar, (begin, end))
        begin += len(old) - len(old.lstrip("\ufeff \t"))
        lines = joined_entries(grammar, _new_rules(rules, positions, text))
        if comment is not None:
            was = [WAS, *(f"  {line}" for line in grammar.text[begin:end].splitlines())]
            lines[:0] = grammar.comment("\n".join([*comment, *was])).splitlines()
        before = _LINE_START.search(grammar.text, max(0, begin - 200), begin)
        indent = before[0].removeprefix("\ufeff") if before else ""
        if indent.strip():  # Another statement is on the same line.
            lines, indent = ["", *lines], ""
        # A comment must not run into what follows on the line.
        ending = "\n" if lines and lines[-1].startswith(("#", "%")) else ""
        edits.append((begin, end, f"\n{indent}".join(lines) + ending))
    return _with_old_start(grammar.with_text(grammar.edited(grammar.text, edits)), grammar)


def _written(grammar: Grammar, span: tuple[int, int]) -> dict[int, str]:
    """The text of each rule of a statement, by its position."""
    texts = {rule.position: rule.text for rule in grammar.rules if rule.span == span}
    if grammar.notation == "fcfg" and len(texts) > 1:
        own = nltk_alternatives(grammar.excerpt(*span))
        if len(own) == len(texts):  # A label may have a bar in it.
            return dict(zip(texts, own, strict=True))
    return texts


def _new_rules(rules: dict[int, str], positions: Sequence[int], text: str) -> Iterator[str]:
    first, gone = min(positions), set(positions)
    for position, own in rules.items():
        if position == first:
            yield from text.splitlines()
        elif position not in gone:
            yield own


def joined_entries(grammar: Grammar, lines: Iterable[str]) -> list[str]:
    """The rules, with each run of entries of one category as one statement."""
    entry = _UG_ENTRY if grammar.notation == "ug" else _NLTK_ENTRY
    found = [(line, None if grammar.notation == "dcg" else entry.fullmatch(line)) for line in lines]
    joined = []
    for category, group in groupby(found, lambda pair: pair[1] and pair[1][1]):
        run = list(group)
        words = [match[2] for _, match in run if match]
        if len(words) < 2:
            joined += [line for line, _ in run]
        elif grammar.notation == "ug":
            joined.append(f"lex([{', '.join(words)}], {category}).")
        else:
            joined.append(f"{category} -> {' | '.join(words)}")
    return joined


def _with_old_start(new: Grammar, old: Grammar) -> Grammar:
    """NLTK takes an undeclared start from the first rule, features and all."""
    if not any(warning.kind == "assumed_start" for warning in old.warnings):
        return new
    start, now = (engine.call("grammar.start", grammar=one.handle) for one in (old, new))
    return new if start == now else new.extended([start])
