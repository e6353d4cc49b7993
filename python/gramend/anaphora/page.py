"""An evaluation as a web page."""

from __future__ import annotations

from gramend.anaphora.evaluation import HEADINGS, Evaluation, Outcome
from gramend.corpus.documents import Span
from gramend.report.html import Html, join, page, paragraph, section, table, tag
from gramend.report.plots import bar_chart
from gramend.strings.scores import percent

MISTAKES_SHOWN = 40
CONTEXT_WORDS = 10


def evaluation_page(evaluation: Evaluation) -> str:
    """The methods' scores, the learned rules and some mistakes, as one self-contained page."""
    rows, mistakes = evaluation.rows, evaluation.mistakes
    sections = [
        section(
            "Phrases classified correctly (Q)",
            paragraph(f"{evaluation.setting}."),
            bar_chart({row.method: 100 * (row.scores.q or 0) for row in rows}, 100, "%"),
            table(HEADINGS, ([row.method, *map(percent, row.shares)] for row in rows)),
        )
    ]
    if evaluation.rules:
        rules = tag("ol", *(tag("li", rule) for rule in evaluation.rules))
        note = paragraph(
            "The first rule that fits decides. If none does, the phrase does not refer."
        )
        sections.append(section("The learned rule list", note, rules))
    if mistakes:
        shown = mistakes[:: max(1, len(mistakes) // MISTAKES_SHOWN)][:MISTAKES_SHOWN]
        sections.append(
            section(
                f"Mistakes: {evaluation.method}",
                paragraph(f"{len(shown)} of {len(mistakes):,}, evenly spaced."),
                table(("phrase", "truth", "answer", "reason"), map(_mistake, shown)),
            )
        )
    return page("Definite noun phrases", *sections)


def _mistake(outcome: Outcome) -> list[str]:
    example, decision = outcome
    if decision is None:
        return [_in_context(outcome), example.truth.value, "none", "the phrase was not found"]
    answer = decision.reference.value
    if decision.link:
        answer += f": {example.document.text(decision.link.antecedent.span)}"
    return [_in_context(outcome), example.truth.value, answer, decision.reason]


def _in_context(outcome: Outcome) -> Html:
    document, span = outcome[0].document, outcome[0].span
    before = document.text(Span(max(0, span.start - CONTEXT_WORDS), span.start))
    after = document.text(Span(span.end, span.end + CONTEXT_WORDS // 2))
    return join([before, " ", tag("strong", document.text(span)), " ", after])
