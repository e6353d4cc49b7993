"""How a rule differs from a similar one, whatever their variables are called."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, NamedTuple

from gramend.report.shapes import Category, Shape, Token, rule_shape, text_shapes

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis

LARGE_RULE = 300
"""Characters, beyond which a rule is shown as a difference."""

_Leaf = tuple[str | int, ...]


class Change(NamedTuple):
    """A feature with another value, as text. Where it has none, the text is None."""

    path: str
    now: str | None
    was: str | None


class Edit(NamedTuple):
    """What became of one category: it is `kept` with some changes, `added` or `dropped`."""

    role: str
    label: str
    fate: str
    changes: list[Change]


def difference(new: Shape, old: Shape) -> list[Edit]:
    """The edits that turn `old` into `new`."""
    pairs = _align(new, old)
    new_leaves, old_leaves = ([dict(_leaves(one)) for one in shape] for shape in (new, old))
    names = _match_variables((new_leaves[i], old_leaves[j]) for i, j in pairs.items())
    edits = []
    for index, category in enumerate(new):
        now = {path: _text(leaf, names) for path, leaf in new_leaves[index].items()}
        before = old_leaves[pairs[index]] if index in pairs else {}
        was = {path: _text(leaf) for path, leaf in before.items()}
        changes = [
            Change(path, now.get(path), was.get(path))
            for path in now | was
            if now.get(path) != was.get(path) and (index in pairs or path != "label")
        ]
        if changes or index not in pairs:
            fate = "kept" if index in pairs else "added"
            edits.append(Edit(_role(index), category.label, fate, changes))
    dropped = (index for index in range(len(old)) if index not in pairs.values())
    return edits + [Edit(_role(index), old[index].label, "dropped", []) for index in dropped]


def changed_features(new: Shape, old: Shape) -> list[set[str]]:
    """For each category of `new`, its outermost features that hold a change."""
    paths = {edit.role: edit.changes for edit in difference(new, old)}
    return [
        {change.path.partition(".")[0] for change in paths.get(_role(index), ())}
        for index in range(len(new))
    ]


def edit_text(edit: Edit) -> str:
    """Such as "daughter 1 V: NUM=?1 (was sg); any TENSE"."""
    if edit.fate == "dropped":
        return f"without its {edit.role} {edit.label}"
    values = [
        f"{path}={now}" + (f" (was {was})" if was else "") for path, now, was in edit.changes if now
    ]
    freed = [change.path for change in edit.changes if not change.now]
    parts = [", ".join(values), f"any {', '.join(freed)}" if freed else ""]
    heading = f"{'new ' * (edit.fate == 'added')}{edit.role} {edit.label}"
    return f"{heading}: {'; '.join(filter(None, parts))}" if edit.changes else heading


def short_form(grammar: Grammar, hypothesis: Hypothesis) -> list[str] | None:
    """A large hypothesis as a difference from its nearest rule. None if its text is shorter."""
    if hypothesis.nearest is None or hypothesis.definition or len(hypothesis.text) <= LARGE_RULE:
        return None
    shapes = text_shapes(grammar, hypothesis.text)
    nearest, old = grammar.rule(hypothesis.nearest), rule_shape(grammar, hypothesis.nearest)
    lines: list[str] = []
    for shape in shapes:
        lines.append(f"{'or ' * bool(lines)}like line {nearest.line} ({nearest.skeleton}), but")
        lines += [f"  {edit_text(edit)}" for edit in difference(shape, old)]
    return lines if 0 < sum(map(len, lines)) < len(hypothesis.text) else None


def _role(index: int) -> str:
    return f"daughter {index}" if index else "mother"


def _align(new: Shape, old: Shape) -> dict[int, int]:
    """For each category of `new` that has one, the index of its counterpart in `old`."""
    pairs = {0: 0}
    labels, old_labels = ([one.label for one in shape[1:]] for shape in (new, old))
    matcher = SequenceMatcher(None, labels, old_labels)
    for kind, start, end, old_start, old_end in matcher.get_opcodes():
        if kind in ("equal", "replace"):
            pairs.update(
                zip(range(start + 1, end + 1), range(old_start + 1, old_end + 1), strict=False)
            )
    return pairs


def _leaves(category: Category, prefix: str = "") -> Iterator[tuple[str, _Leaf]]:
    if category.label:
        yield prefix.rstrip(".") or "label", (category.label,)
    for name, tokens in category.features.items():
        if isinstance(tokens[0], Category) and len(tokens) == 1:
            yield from _leaves(tokens[0], f"{prefix}{name}.")
        else:
            yield prefix + name, tuple(_flat(tokens))


def _flat(tokens: Iterable[Token]) -> Iterator[str | int]:
    for token in tokens:
        if not isinstance(token, Category):
            yield token
            continue
        yield f"{token.label}["
        for index, (name, value) in enumerate(token.features.items()):
            yield f"{',' * bool(index)}{name}="
            yield from _flat(value)
        yield "]"


def _match_variables(pairs: Iterable[tuple[dict[str, _Leaf], dict[str, _Leaf]]]) -> dict[int, int]:
    """Give each new variable the number of the old one that stood in most of its places."""
    votes = Counter(
        (now, was)
        for new, old in pairs
        for path, leaf in new.items()
        for now, was in zip(leaf, old.get(path, ()), strict=False)
        if isinstance(now, int) and isinstance(was, int)
    )
    names: dict[int, int] = {}
    for (now, was), _ in votes.most_common():
        if now not in names and was not in names.values():
            names[now] = was
    return names


def _text(leaf: _Leaf, names: dict[int, int] | None = None) -> str:
    def variable(number: int) -> str:
        if names is None:
            return f"?{number}"
        return f"?{names[number]}" if number in names else f"?new{number}"

    return "".join(token if isinstance(token, str) else variable(token) for token in leaf)
