"""NLTK's grammar objects in, and its trees out."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import nltk
from nltk import featstruct
from nltk.grammar import CFG, PCFG, FeatureGrammar
from nltk.sem.logic import Expression, Variable

from gramend import engine
from gramend.errors import GramendError
from gramend.semantics import nltk_value

if TYPE_CHECKING:
    from gramend.trees import Tree


def grammar_source(grammar: CFG) -> tuple[str, str]:
    """The text and notation of an `nltk.CFG`, `PCFG` or `FeatureGrammar`, rule for rule."""
    if not isinstance(grammar, CFG):
        raise GramendError(f"expected an NLTK grammar, not a {type(grammar).__name__}")
    productions = grammar.productions()
    if isinstance(grammar, FeatureGrammar):
        lines = [f"% start {_value_text(grammar.start(), {})}"]
        for production in productions:
            daughters = [
                _terminal(symbol) if isinstance(symbol, str) else _value_text(symbol, {})
                for symbol in production.rhs()
            ]
            lines.append(" ".join([_value_text(production.lhs(), {}), "->", *daughters]))
        return "\n".join(lines) + "\n", "fcfg"
    plain = [
        (str(p.lhs()), [str(s) if nltk.grammar.is_nonterminal(s) else [str(s)] for s in p.rhs()])
        for p in productions
    ]
    start, *rules = engine.call("grammar.write", start=str(grammar.start()), productions=plain)
    if weighted := isinstance(grammar, PCFG):
        rules = [f"{rule} [{p.prob()!r}]" for rule, p in zip(rules, productions, strict=True)]
    return "\n".join([start, *rules]) + "\n", "pcfg" if weighted else "cfg"


def check_nltk_reads(text: str, notation: str, name: str) -> None:
    """Refuse the translation of the grammar called `name` unless NLTK takes it."""
    kind = {"cfg": CFG, "pcfg": PCFG, "fcfg": FeatureGrammar}[notation]
    try:
        kind.fromstring(text)
    except ValueError as error:
        cause = " ".join(str(error).split())
        raise GramendError(f"{name}: cannot convert to {notation}, as NLTK says: {cause}") from None


def nltk_tree(tree: Tree) -> nltk.Tree:
    """Labels are strings if no node has a feature, and otherwise NLTK's feature structures."""
    nodes = list(tree.subtrees())
    featured = any(node.features for node in nodes)
    built: dict[int, nltk.Tree] = {}
    for node in reversed(nodes):
        category = {"label": node.label, "features": node.features}
        children = [
            child if isinstance(child, str) else built[id(child)] for child in node.children
        ]
        built[id(node)] = nltk.Tree(nltk_value(category) if featured else node.label, children)
    return built[id(tree)]


def _terminal(word: str) -> str:
    quote = '"' if "'" in word else "'"
    return _quoted(word) if quote in word else quote + word + quote


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _value_text(value: Any, tags: dict[int, int]) -> str:
    """NLTK's own `repr` will not do: it drops the quotes inside tuples and sets."""
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, Expression):
        return f"<{value}>"
    if isinstance(value, featstruct.FeatStruct):
        return _structure_text(value, tags)
    if isinstance(value, tuple | frozenset):
        joined = isinstance(value, featstruct.FeatureValueConcat | featstruct.FeatureValueUnion)
        items = (" + " if joined else ", ").join(_value_text(item, tags) for item in value)
        if isinstance(value, frozenset):
            return f"{{{items}}}"
        return f"({items},)" if len(value) == 1 else f"({items})"
    if value is None or isinstance(value, int | Variable):
        return str(value)
    raise GramendError(f"NLTK's notation has no value like {value!r}")


def _structure_text(structure: Any, tags: dict[int, int]) -> str:
    """`tags` numbers the shared parts of one category; 0 is for those not yet written."""
    if not tags:
        if structure.cyclic():
            raise GramendError(f"{structure!r} contains itself, which is not supported")
        uses = Counter(
            id(value)
            for inner in structure.walk()
            for value in (inner if isinstance(inner, list) else inner.values())
            if isinstance(value, featstruct.FeatStruct)
        )
        tags = {id(structure): 0} | {key: 0 for key, count in uses.items() if count > 1}

    def member(name: str, value: Any) -> str:
        if tags.get(id(value)):
            return f"{name}->({tags[id(value)]})"
        if name and isinstance(value, bool):
            return f"{'+' if value else '-'}{name}"
        tag = ""
        if id(value) in tags:
            tags[id(value)] = max(tags.values()) + 1
            tag = f"({tags[id(value)]})"
        return f"{name}{'=' if name else ''}{tag}{_value_text(value, tags)}"

    if isinstance(structure, list):
        return f"[{', '.join(member('', item) for item in structure)}]"
    members = (member(str(name), v) for name, v in structure.items() if name != featstruct.TYPE)
    return f"{structure.get(featstruct.TYPE, '')}[{', '.join(members)}]"
