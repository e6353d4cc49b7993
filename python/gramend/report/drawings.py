"""Rules as attribute-value matrices, trees, and the chart of a sentence."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import east_asian_width

from gramend import engine
from gramend.corpus.sentences import Sentence
from gramend.report.difference import changed_features
from gramend.report.html import Html, join, paragraph, scrolling, tag
from gramend.report.shapes import Category, Shape, Token

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.trees import Tree

_LETTER_WIDTH = 8
_GUTTER = 14
_ROW_HEIGHT = 44
_MOST_NODES = 400
_SHORT_CATEGORY = 28
_LABELS_A_SPAN = 4
_MOST_SPANS = 60
_MOST_NEEDS = 12


def rule_drawing(shape: Shape, old: Shape | None = None) -> Html:
    """The features in which it differs from `old` are marked."""
    changed = changed_features(shape, old) if old else [set()] * len(shape)
    mother, *daughters = map(_matrix, shape, changed)
    return scrolling(
        tag("div", mother, tag("span", "→"), *(daughters or [Html("ε")]), class_="rule")
    )


def _matrix(category: Category, changed: Container[str] = ()) -> Html:
    cells = []
    for name, tokens in category.features.items():
        kinds = ("changed", "changed") if name in changed else ("note", "value")
        cells += [
            tag("span", name, class_=kinds[0]),
            tag("span", *map(_token, tokens), class_=kinds[1]),
        ]
    matrix = tag("span", *cells, class_="matrix") if cells else ""
    return tag("span", tag("b", category.label), matrix, class_="category")


def _token(token: Token) -> str:
    if isinstance(token, Category):
        return _matrix(token)
    return tag("span", token, class_="variable") if isinstance(token, int) else token


def tree_drawing(tree: Tree, is_new: Callable[[Tree], bool] = lambda node: False) -> Html:
    """A picture. Features too long to be drawn appear when the pointer rests on their node."""
    nodes = list(tree.subtrees())
    if len(nodes) > _MOST_NODES:
        return tag("pre", str(tree))
    brief = all(len(node.text) <= _SHORT_CATEGORY for node in nodes)

    def name(node: Tree) -> str:
        return node.text if brief else node.label

    widths: dict[int, int] = {}

    def width(node: Tree | str) -> int:
        return _text_width(node) if isinstance(node, str) else widths[id(node)]

    for node in reversed(nodes):
        widths[id(node)] = max(_text_width(name(node)), sum(map(width, node.children or "ε")))

    marks: list[Html] = []
    pending: list[tuple[Tree | str, float, int]] = [(tree, width(tree) / 2, 16)]
    bottom = 0
    while pending:
        item, x, y = pending.pop()
        bottom = max(bottom, y)
        if isinstance(item, str):
            marks.append(tag("text", item, x=x, y=y, class_="word"))
            continue
        style = "new" if is_new(item) else "old"
        marks.append(tag("text", name(item), tag("title", item.text), x=x, y=y, class_=style))
        children = item.children or ("ε",)
        left, below = x - sum(map(width, children)) / 2, y + _ROW_HEIGHT
        for child in children:
            middle = left + width(child) / 2
            marks.append(tag("line", x1=x, y1=y + 5, x2=middle, y2=below - 14, class_=style))
            pending.append((child, middle, below))
            left += width(child)
    caption = f"A tree for: {' '.join(tree.words)}"
    return scrolling(
        tag("svg", *marks, width=width(tree), height=bottom + 8, role="img", aria_label=caption)
    )


def _text_width(text: str) -> int:
    columns = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
    return columns * _LETTER_WIDTH + _GUTTER


class _Span(NamedTuple):
    start: int
    end: int
    labels: list[str]


def chart_drawing(grammar: Grammar, words: Sentence) -> Html:
    """The phrases found above the words, and below them the likeliest needs."""
    found, needed = map(_spans, engine.call("report.chart", grammar=grammar.handle, words=words))
    found = sorted(found, key=lambda span: span.start - span.end)[:_MOST_SPANS]
    if not found and not needed:
        return paragraph("This sentence's chart is too large to draw.")
    above, below = _rows(found)[::-1], _rows(needed[:_MOST_NEEDS])
    sentence = [_Span(index, index + 1, [word]) for index, word in enumerate(words)]
    layers = [*(("edge", row) for row in above), ("word", sentence), *(("need", r) for r in below)]
    cells = (
        _cell(span, kind, number) for number, (kind, row) in enumerate(layers, 1) for span in row
    )
    return scrolling(tag("div", join(cells), class_="chart"))


def _spans(triples: Iterable[tuple[int, int, str]]) -> list[_Span]:
    spans: dict[tuple[int, int], _Span] = {}
    for start, end, label in triples:
        if start < end:
            spans.setdefault((start, end), _Span(start, end, [])).labels.append(label)
    return list(spans.values())


def _rows(spans: Iterable[_Span]) -> list[list[_Span]]:
    """The spans, shortest first, each in the first row that has room for it."""
    rows: list[list[_Span]] = []
    for span in sorted(spans, key=lambda span: span.end - span.start):
        for row in rows:
            if all(span.end <= other.start or other.end <= span.start for other in row):
                row.append(span)
                break
        else:
            rows.append([span])
    return rows


def _cell(span: _Span, kind: str, row: int) -> Html:
    text = " | ".join(span.labels[:_LABELS_A_SPAN]) + " …" * (len(span.labels) > _LABELS_A_SPAN)
    place = f"grid-area:{row}/{span.start + 1}/auto/{span.end + 1}"
    return tag("span", text, class_=kind, style=place, title=" ".join(span.labels))
