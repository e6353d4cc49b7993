"""The pages that `--report` writes."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gramend import voice
from gramend.errors import GramendError
from gramend.mending.evidence import Evidence
from gramend.report.drawings import chart_drawing, tree_drawing
from gramend.report.html import Html, bullets, folded, join, page, paragraph, section, tag
from gramend.report.sections import (
    coverage_section,
    experiment_sections,
    hypothesis_sections,
    todo_section,
)
from gramend.report.words import compared, samples_heading

if TYPE_CHECKING:
    from gramend.experiment.outcomes import Experiment
    from gramend.mending.results import Mending

_MOST_TREES = 8


@voice.see("review")
def mending_page(mending: Mending, jobs: int | None = None) -> str:
    shown = range(min(_MOST_TREES, len(mending.ranked)))
    return page(
        f"Mending {Path(mending.grammar.name).name}",
        coverage_section(mending),
        _chart_section(mending),
        *hypothesis_sections(mending, [_at_work(mending, index, jobs) for index in shown]),
        todo_section(mending),
    )


def _chart_section(mending: Mending) -> Html:
    mended = next((one.mends for one in mending.ranked if not one.replaces), ())
    shortest = min(filter(None, mended or mending.failing), key=len, default=None)
    if shortest is None:
        return Html()
    legend = paragraph(
        "Above the words are the phrases that the original grammar finds. Below, dashed, "
        "are its likeliest needs: any one of them would complete the sentence."
    )
    return section("A failing sentence", legend, chart_drawing(mending.grammar, shortest))


def _at_work(mending: Mending, index: int, jobs: int | None) -> Html:
    # An accepted repair may work only with the others; a runner-up competes with them.
    others = mending.accepted[:index] + mending.accepted[index + 1 :]
    grammar = mending.mended(others if index < len(mending.accepted) else ())
    hypothesis = mending.ranked[index]
    try:
        evidence = Evidence(grammar, hypothesis, mending.sentences, jobs)
    except GramendError:  # A tightening that can only be made by hand.
        return Html()
    parts = [tree_drawing(evidence.tree, evidence.is_new)] if evidence.tree else []
    if index < len(mending.accepted) and evidence.samples:
        parts += [tag("h4", samples_heading(hypothesis)), bullets(map(" ".join, evidence.samples))]
    return join(parts)


def experiment_page(experiment: Experiment) -> str:
    removed = "constraints" if all(case.loosened for case in experiment.cases) else "rules"
    return page(
        f"Removing {removed} from {Path(experiment.grammar.name).name}",
        *experiment_sections(experiment),
        section("Removed and learned", *_comparisons(experiment)),
    )


def _comparisons(experiment: Experiment) -> list[Html]:
    comparisons = []
    for case, outcomes in experiment.by_case():
        parts = []
        for heading, texts in compared(experiment.grammar, case, outcomes).items():
            parts += [tag("h4", heading), *(tag("pre", text) for text in texts)]
        skeletons = "; ".join(experiment.grammar.rules[at].skeleton for at in case.remove)
        comparisons.append(folded(f"{case.name}: {skeletons}", *parts))
    return comparisons
