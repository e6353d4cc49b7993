"""Parse trees, with their features resolved."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import nltk

_LINE_WIDTH = 78
_DEEPEST_INDENT = 60


@dataclass(frozen=True, repr=False)
class Tree:
    """A phrase. A variable has the same name wherever it stands in one tree."""

    label: str
    text: str
    """The category with its features, in the grammar's notation."""
    features: Mapping[str, Any]
    rule: int
    """The position in `Grammar.rules` of the rule that built this phrase."""
    children: tuple[Tree | str, ...]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(node for node in self._preorder() if isinstance(node, str))

    def subtrees(self) -> Iterator[Tree]:
        """This tree and all those under it, each before its daughters."""
        return (node for node in self._preorder() if isinstance(node, Tree))

    def to_nltk(self) -> nltk.Tree:
        from gramend.nltk_objects import nltk_tree

        return nltk_tree(self)

    def __str__(self) -> str:
        """In brackets. A phrase too long for one line has each daughter on its own."""
        lines: list[str] = []
        pending: list[tuple[int, Tree | str, int]] = [(0, self, 0)]
        while pending:
            depth, node, closers = pending.pop()
            indent = "  " * min(depth, _DEEPEST_INDENT)
            if line := _one_line(node, _LINE_WIDTH - len(indent)):
                lines.append(indent + line + ")" * closers)
            elif isinstance(node, Tree):
                lines.append(f"{indent}({node.text}")
                pending.append((depth + 1, node.children[-1], closers + 1))
                pending += [(depth + 1, child, 0) for child in node.children[-2::-1]]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Tree {self.label}: {' '.join(self.words)}>"

    def _repr_html_(self) -> str:
        from gramend.report.notebook import tree_html

        return tree_html(self)

    def _preorder(self) -> Iterator[Tree | str]:
        pending: list[Tree | str] = [self]
        while pending:
            yield (node := pending.pop())
            if isinstance(node, Tree):
                pending += reversed(node.children)


def _one_line(node: Tree | str, width: int) -> str | None:
    """The node on one line, if that is within `width` or it has only words under it."""
    if isinstance(node, str):
        return node
    if all(isinstance(child, str) for child in node.children):
        return f"({' '.join([node.text, *map(str, node.children)])})"
    line = f"({node.text}"
    for child in node.children:
        room = width - len(line) - 2
        part = _one_line(child, room) if room > 0 else None
        if part is None or len(part) > room:
            return None
        line += f" {part}"
    return f"{line})"
