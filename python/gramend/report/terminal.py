"""Results as text for a terminal."""

from __future__ import annotations

import re
import shutil
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from gramend.report import words
from gramend.report.difference import LARGE_RULE, short_form

if TYPE_CHECKING:
    from gramend.experiment.outcomes import Experiment
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis, Mending
    from gramend.trees import Tree

_EXAMPLES = 3
_ALTERNATIVES = 5


def indented(lines: Iterable[str], columns: int = 4) -> list[str]:
    return [" " * columns + line for line in lines]


def rule_lines(grammar: Grammar, hypothesis: Hypothesis, *, full: bool = False) -> list[str]:
    """A hypothesis in the grammar's notation or, if that is large, as a difference."""
    short = None if full else short_form(grammar, hypothesis)
    return [hypothesis.skeleton, *short] if short else hypothesis.text.splitlines()


def mending_lines(mending: Mending, *, full: bool = False, verbose: bool = False) -> Iterator[str]:
    """The ranked rules with their evidence. Without `full`, long lists and rules are cut short."""
    yield words.state_before(mending)
    if not (mending.failing or mending.admitted or mending.accepted or mending.misread):
        yield "There is nothing to mend."
        return
    shown = mending.accepted + mending.alternatives[: None if full else _ALTERNATIVES]
    for rank, hypothesis in enumerate(shown, 1):
        if rank in (1, len(mending.accepted) + 1):
            yield "\nAccepted:" if rank <= len(mending.accepted) else "\nOther hypotheses:"
        first, *rest = rule_lines(mending.grammar, hypothesis, full=full)
        yield f"\n{rank:>2}. {first}"
        old = [] if first == hypothesis.skeleton else words.old_rule(mending.grammar, hypothesis)
        yield from indented([*rest, *old, words.headline(hypothesis)])
        most = _EXAMPLES if full or rank <= len(mending.accepted) else 1
        yield from indented(words.mended_examples(hypothesis, most)[:most], 6)
        yield from indented(hypothesis.notes)
        if verbose and hypothesis.terms:
            yield ""
            yield from indented(score_lines(mending.grammar, hypothesis))
    yield from todo_lines(mending, full=full)
    if mending.accepted:
        yield f"\n{words.state_after(mending)}"
    else:
        yield "\nNo repair was accepted."


def score_lines(grammar: Grammar, hypothesis: Hypothesis) -> list[str]:
    """The terms of a repair's score beside its rivals'. Those that are 0 for all are left out."""
    rivals = {f"rival {number}": one for number, one in enumerate(hypothesis.rivals, 1)}
    columns = {"this": hypothesis, **rivals}
    terms = [dict(one.terms) | {"score": one.score} for one in columns.values()]
    names = [name for name in terms[0] if name == "score" or any(own.get(name) for own in terms)]
    width = max(map(len, columns)) + 1
    rows = [["", *(heading.rjust(width) for heading in columns)]]
    rows += [[name, *(f"{own.get(name) or 0:{width}.1f}" for own in terms)] for name in names]
    lines = table_lines(rows)
    for heading, rival in rivals.items():
        first, *rest = rule_lines(grammar, rival)
        lines += [f"{heading}: {first}", *indented(rest, len(heading) + 2)]
    return lines


def todo_lines(mending: Mending, *, full: bool = False) -> Iterator[str]:
    """The largest groups of unexplained sentences. With `full`, all groups and all sentences."""
    if mending.misread:
        yield f"\nWrong meaning ({words.counted(len(mending.misread), 'sentence')}):"
        yield from indented(words.misread_lines(mending, None if full else _EXAMPLES))
    if not mending.unexplained:
        return
    yield f"\nTo do ({words.counted(len(mending.unexplained), 'unexplained sentence')}):"
    shown = mending.todo[: None if full else words.MOST_GAPS]
    for gap in shown:
        yield f"\n    {words.gap_size(gap)}: {words.gap_place(gap)}"
        yield from indented(gap.examples, 6)
        if guess := gap.guess:
            text = guess.text if full or len(guess.text) <= LARGE_RULE else guess.skeleton
            first, *rest = text.splitlines()
            yield from indented([f"Guess: {first}", *indented(rest, 7)])
    if rest_of_list := mending.todo[len(shown) :]:
        yield f"\n    {words.smaller_gaps(rest_of_list)}"
    if full:
        yield f"\nUnexplained ({words.counted(len(mending.unexplained), 'sentence')}):"
        yield from indented(words.examples(mending.unexplained, None))


def tree_lines(tree: Tree | str, is_new: Callable[[Tree], bool], remark: str = "new") -> list[str]:
    """A tree of labels, with the nodes that the new rule built marked."""
    if isinstance(tree, str):
        return [tree]
    mark = f"  <== {remark}" if is_new(tree) else ""
    leaves = [child for child in tree.children if isinstance(child, str)]
    if len(leaves) == len(tree.children):
        return [f"{tree.label}: {' '.join(leaves) or '(empty)'}{mark}"]
    lines = [tree.label + mark]
    for index, child in enumerate(tree.children, 1):
        branch, trunk = ("`- ", "   ") if index == len(tree.children) else ("|- ", "|  ")
        first, *rest = tree_lines(child, is_new, remark)
        lines += [branch + first, *(trunk + line for line in rest)]
    return lines


def table_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def side_by_side(columns: Mapping[str, Iterable[str]]) -> list[str]:
    """Texts under their headings, wrapped to fit the terminal."""
    width = max(20, min(shutil.get_terminal_size().columns, 160) // len(columns) - 3)
    wrapped = [
        [heading, "-" * width, *(line for text in texts for line in _wrapped(text, width))]
        for heading, texts in columns.items()
    ]
    return table_lines(list(zip_longest(*wrapped, fillvalue="")))


def _wrapped(rule: str, width: int) -> list[str]:
    # A rule may have no spaces, but it can be broken after a comma outside parentheses.
    marked = re.sub(r",(?![^()]*\))", ",\0 ", " ".join(rule.split()))
    lines = textwrap.wrap(marked, width, subsequent_indent="    ", break_on_hyphens=False)
    return [line.replace("\0 ", "").replace("\0", "") for line in lines]


def experiment_lines(experiment: Experiment) -> Iterator[str]:
    """The table of outcomes. A lone case also shows the removed and learned rules."""
    if len(experiment.cases) == 1:
        yield from side_by_side(words.compared(experiment.grammar, *experiment.by_case()[0]))
        yield ""
    yield from table_lines([words.OUTCOME_HEADINGS, *words.outcome_rows(experiment)])
    yield ""
    yield from map(words.summary_line, experiment.summaries())
