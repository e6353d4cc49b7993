"""Algorithm I: a prefix tree with a loop on each symbol, and every prefix accepted."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from gramend.errors import GramendError
from gramend.grammar import Word
from gramend.strings.examples import Example
from gramend.strings.frame import START, PositiveLearner, Production, Symbols

_NODE_NAME = re.compile(r"P[1-9][0-9]{0,8}")
ROOT = 0


class AlgorithmI(PositiveLearner):
    """Node i is the nonterminal Pi, which derives its symbol once or more, then any child."""

    name = "Algorithm I"

    def __init__(self) -> None:
        super().__init__()
        self.children: dict[int, dict[str, int]] = {ROOT: {}}
        self.symbol: dict[int, str] = {}
        self.last_node = ROOT
        self._restored_links: list[tuple[int, int]] = []

    def update(self, example: Example) -> None:
        node = ROOT
        for symbol, _ in groupby(example.symbols):
            if symbol not in self.children[node]:
                self.children[node][symbol] = self._add_node(self.last_node + 1, symbol)
            node = self.children[node][symbol]

    def generates(self, symbols: Symbols) -> bool:
        node = ROOT
        for symbol, _ in groupby(symbols):
            node = self.children[node].get(symbol, ROOT)
            if node == ROOT:
                return False
        return True

    def rules(self) -> Iterator[Production]:
        for child in self.children[ROOT].values():
            yield START, (f"P{child}",)
        for node, symbol in self.symbol.items():
            name, word = f"P{node}", Word(symbol)
            yield name, (word,)
            yield name, (word, name)
            for child in self.children[node].values():
                yield name, (word, f"P{child}")

    def initialise(self, productions: Iterable[Production]) -> None:
        super().initialise(productions)
        for node, child in self._restored_links:
            if child not in self.symbol:
                raise GramendError(f"P{child} is used, but has no rule")
            if self.children[node].setdefault(self.symbol[child], child) != child:
                raise GramendError(f"P{child} has the symbol of one of its sisters")
        self._restored_links.clear()

    def restore(self, mother: str, daughters: tuple[str | Word, ...]) -> bool:
        match daughters:
            case (str(child),) if mother == START and _NODE_NAME.fullmatch(child):
                self._restored_links.append((ROOT, int(child[1:])))
                return True
            case (Word(symbol), *rest) if _NODE_NAME.fullmatch(mother):
                node = self._add_node(int(mother[1:]), symbol)
                match rest:
                    case [str(child)] if child != mother and _NODE_NAME.fullmatch(child):
                        self._restored_links.append((node, int(child[1:])))
                    case _ if rest not in ([], [mother]):
                        return False
                return self.symbol[node] == symbol
        return False

    def _add_node(self, node: int, symbol: str) -> int:
        self.symbol.setdefault(node, symbol)
        self.children.setdefault(node, {})
        self.last_node = max(self.last_node, node)
        return node
