"""Phrases marked in a sentence's text: `show [NP the flights]`, or a Penn-style tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gramend.corpus.entries import Phrase, Sentence
from gramend.corpus.meanings import without_meaning
from gramend.corpus.tables import Line
from gramend.errors import GramendError

if TYPE_CHECKING:
    from gramend.grammar import Grammar

_NAME = r"[^\s\[\]()]+"
# A label's features, which parsers print, are passed over.
_FEATURES = r"\[(?=[+-]|[^\s\[\]=]+=|\])(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*\](?:/[^\s()]*)?"
_SQUARE = re.compile(rf"(\[)(?:({_NAME})(?:{_FEATURES})?(?=\s+[^\s\]]|\[))?|\]|[^\[\]]+")
_ROUND = re.compile(rf"(\()\s*(?:({_NAME})(?:{_FEATURES})?)?|\)|[^()]+")
_TREE = re.compile(rf"(?:[0-9]+:\s*)?\*?\s*\(\s*(?:\(\s*)?({_NAME})(?:{_FEATURES})?(?=[\s(]|$)")
_CAPITALS = re.compile(r"[A-Z][A-Z0-9_$/'+=-]*")
_INNERMOST = re.compile(r"(?<![^\s\[\"“])\[([^\[\]]*)(\]?)")
_FUNCTION_TAGS = re.compile(r"(?<=[A-Z])(?:-[A-Z]{2,3}|[-=][0-9]+)+$")
_MARKS = '.,;:!?…"”'
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_WRAPPERS = (None, "", "ROOT", "TOP")

Split = Callable[[str], Sentence]


class Open(NamedTuple):
    label: str | None


Part = Open | str | None
"""An opening bracket, a word, or None for a closing bracket."""


class Brackets:
    """Reads the texts of one corpus. They and the grammar decide what is a bracket or a label."""

    def __init__(self, texts: Sequence[str], grammar: Grammar | None) -> None:
        self._texts, self._grammar = texts, grammar

    def read(self, text: str, place: str, split: Split) -> tuple[Sentence, tuple[Phrase, ...]]:
        """A text's words and phrases. `place` is its file and line, for a message."""
        if self.is_tree(text):
            return self.read_tree(_balanced(_tree_parts(text), "()", place))
        if not ("[" in text or "]" in text) or not self._in_use or self._is_remark(text):
            return split(text), ()
        return _phrases(_balanced(self._square_parts(text, split), "[]", place))

    def read_tree(self, parts: Iterable[Part]) -> tuple[Sentence, tuple[Phrase, ...]]:
        """The same for a treebank's tree, less its traces, function tags and outer wrapper."""
        kept: list[Part] = []
        for part in parts:
            if isinstance(part, Open) and part.label and part.label not in self._categories:
                part = Open(_FUNCTION_TAGS.sub("", part.label))
            elif isinstance(part, str):
                if kept[-1:] == [Open("-NONE-")]:
                    continue
                part = part if part in self._words else _ESCAPES.get(part, part)
            kept.append(part)
        words, phrases = _phrases(kept)
        return words, tuple(
            phrase
            for phrase in phrases
            if phrase[:2] != (0, len(words))
            or phrase.label not in _WRAPPERS
            or phrase.label in self._categories
        )

    def is_tree(self, text: str) -> bool:
        """Whether a Penn-style tree starts here, and not "(1)", a remark or a formula."""
        if not (found := _TREE.match(text)):
            return False
        label, rest = found[1], text[found.end() :].strip()
        if label in self._categories and label not in self._words:
            return True
        if "(" in self._words:
            return False
        if _CAPITALS.fullmatch(label):
            return not rest or bool(_TREE.search(rest))
        return bool(self._grammar and label not in self._words and rest.startswith("("))

    def with_whole_trees(self, lines: Iterable[Line]) -> Iterator[Line]:
        """A tree over several lines becomes one line, with the number of its first."""
        pending = list(lines)[::-1]
        while pending:
            number, line = pending.pop()
            start = line.strip()
            if not self.is_tree(start + pending[-1][1] if start == "(" and pending else start):
                yield number, line
                continue
            parts, depth = [start], _depth(start)
            while pending and (depth > 0 or pending[-1][1].lstrip().startswith("=>")):
                parts.append(pending.pop()[1].strip())
                depth += _depth(parts[-1])
            yield from ((number, tree) for tree in _side_by_side(" ".join(parts)))

    @cached_property
    def _words(self) -> frozenset[str]:
        return self._grammar.words if self._grammar else frozenset()

    @cached_property
    def _categories(self) -> frozenset[str]:
        skeletons = {rule.skeleton for rule in self._grammar.rules} if self._grammar else ()
        return frozenset(name for skeleton in skeletons for name in skeleton.split())

    def _is_known(self, word: str) -> bool:
        return word in self._words or word.lower() in self._words

    def _is_remark(self, text: str) -> bool:
        """Such as "[loud applause]" on a line of its own."""
        found = re.fullmatch(r"\[([^\[\]]+)\]\.?", text)
        words = found[1].split() if found else []
        labelled = len(words) > 1 and self._looks_like_label(words[0])
        return bool(words) and not labelled and not any(map(self._is_known, words))

    @cached_property
    def _in_use(self) -> bool:
        """Whether square brackets mark phrases. "[sic]" and "a[1]" do not show that they do."""
        if "[" in self._words or "]" in self._words:
            return False

        def is_phrase(inside: str, closed: str) -> bool:
            words = inside.split()
            if not self._grammar:
                return inside[:1].isalpha() and len(words) > 1 and "," not in words[0]
            return len(words) > 1 or not closed or any(map(self._is_known, words))

        return any(
            is_phrase(*found)
            for text in self._texts
            if "[" in text and not self._is_remark(text) and not self.is_tree(text)
            for found in _INNERMOST.findall(text)
        )

    def _looks_like_label(self, name: str) -> bool:
        if name in self._categories:
            return name not in self._words
        return bool(_CAPITALS.fullmatch(name)) and not self._is_known(name)

    @cached_property
    def _labels(self) -> set[str]:
        """Of the names that stand straight after an opening bracket, those that are not words."""
        firsts, elsewhere = set(), set()
        for text in self._texts:
            for found in _SQUARE.finditer(text):
                if found[2]:
                    firsts.add(found[2])
                elif not found[1]:
                    elsewhere.update(found[0].split())
        names = {name for name in firsts - elsewhere if name[0].isalpha()}
        labels = set(filter(self._looks_like_label, names | (firsts & self._categories)))
        # Where every other bracket has a label, so has "[Adv often]".
        doubtful = {n for n in names - labels if n in self._categories or not self._is_known(n)}
        cases = {label[0].isupper() for label in labels}
        if firsts == labels | doubtful:
            labels.update(name for name in doubtful if name[0].isupper() in cases)
        return labels

    def _square_parts(self, text: str, split: Split) -> Iterator[Part]:
        # A mark after a bracket is read as it would be without the bracket.
        def attached(found: re.Match[str]) -> str:
            apart = found[2] in self._words or len(split("a" + found[2])) > 1
            return found[0] if apart else found[2] + found[1]

        text = re.sub(rf"(?<=[^\s\]])(\]+)([{_MARKS}]+)(?!\S)", attached, text)
        for found in _SQUARE.finditer(text):
            if not found[1]:
                yield from [None] if found[0] == "]" else split(found[0])
            elif found[2] in self._labels:
                yield Open(found[2])
            else:
                yield Open(None)
                yield from split(found[0][1:])


def _tree_parts(text: str) -> Iterator[Part]:
    for found in _ROUND.finditer(text):
        if found[1]:
            yield Open(found[2])
        else:
            yield from [None] if found[0] == ")" else found[0].split()


def _depth(line: str) -> int:
    text = without_meaning(line)
    return text.count("(") - text.count(")")


def _side_by_side(line: str) -> list[str]:
    """Several trees on a line are several sentences, if their roots are alike."""
    starts, roots, depth = [], set(), 0
    for found in _ROUND.finditer(without_meaning(line)):
        if depth == 0 and found[0].strip():
            starts.append(found.start())
            roots.add(found[2] if found[1] else found[0])
        depth += bool(found[1]) - (found[0] == ")")
    if len(roots) > 1:
        return [line]
    return [line[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _balanced(parts: Iterable[Part], pair: str, place: str) -> list[Part]:
    def refuse(cause: str) -> GramendError:
        return GramendError(f"{place}: {cause}; give --verbatim if brackets are words")

    def first_word(some: list[Part]) -> str:
        return next((part for part in some if isinstance(part, str)), "")

    parts, opened = list(parts), []
    for at, part in enumerate(parts):
        if isinstance(part, Open):
            opened.append((at, part.label))
        elif part is None and not opened:
            raise refuse(f'the "{pair[1]}" after "{first_word(parts[at::-1])}" closes nothing')
        elif part is None:
            opened.pop()
    if opened:
        at, label = opened[0]
        start = " ".join(filter(None, [label, first_word(parts[at:])]))
        raise refuse(f'"{pair[0]}{start}" is never closed')
    return parts


def _phrases(parts: Iterable[Part]) -> tuple[Sentence, tuple[Phrase, ...]]:
    words: list[str] = []
    phrases: list[Phrase] = []
    opened = []
    for part in parts:
        if isinstance(part, Open):
            opened.append(len(phrases))
            phrases.append(Phrase(len(words), len(words), part.label))
        elif part is None:
            at = opened.pop()
            phrases[at] = phrases[at]._replace(end=len(words))
        else:
            words.append(part)
    return tuple(words), tuple(dict.fromkeys(one for one in phrases if one.start < one.end))
