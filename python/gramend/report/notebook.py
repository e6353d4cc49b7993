"""What Jupyter shows for Gramend's objects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gramend.report import sections
from gramend.report.drawings import rule_drawing, tree_drawing
from gramend.report.html import bullets, fragment, paragraph, tag
from gramend.report.shapes import rule_shape
from gramend.report.words import counted, headline, mended_examples

if TYPE_CHECKING:
    from gramend.experiment.outcomes import Experiment
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis, Mending
    from gramend.trees import Tree

_MOST_RULES = 30
_EXAMPLES = 5


def tree_html(tree: Tree) -> str:
    return fragment(tree_drawing(tree))


def grammar_html(grammar: Grammar) -> str:
    phrasal = [rule for rule in grammar.rules if not rule.lexical]
    summary = (
        f"{grammar.name}: {counted(len(phrasal), 'phrasal rule')} and "
        f"{counted(len(grammar.rules) - len(phrasal), 'lexical rule')}"
    )
    shown = (rule_shape(grammar, rule.position, full=True) for rule in phrasal[:_MOST_RULES])
    rest = [paragraph("…")] if len(phrasal) > _MOST_RULES else []
    return fragment(paragraph(summary), *map(rule_drawing, shown), *rest)


def hypothesis_html(hypothesis: Hypothesis) -> str:
    mends = bullets(mended_examples(hypothesis, _EXAMPLES))
    notes = sections.notes_box(hypothesis)
    return fragment(tag("pre", hypothesis.text), headline(hypothesis), mends, notes)


def mending_html(mending: Mending) -> str:
    return fragment(
        sections.coverage_section(mending),
        *sections.hypothesis_sections(mending),
        sections.todo_section(mending),
    )


def experiment_html(experiment: Experiment) -> str:
    return fragment(*sections.experiment_sections(experiment))
