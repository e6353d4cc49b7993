"""The pages that `--report` writes, and their parts."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from gramend.mending.evidence import Evidence
from gramend.report import words
from gramend.report.difference import short_form
from gramend.report.drawings import chart_drawing, rule_drawing, tree_drawing
from gramend.report.html import Html, bullets, folded, join, page, paragraph, section, table, tag
from gramend.report.plots import bar_chart
from gramend.report.shapes import text_shapes

if TYPE_CHECKING:
    from gramend.experiment.outcomes import Experiment
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis, Mending

_EXAMPLES = 5
_MOST_TREES = 8
_MOST_UNEXPLAINED = 200
_RANK_BANDS = {"first": 1, "second": 2, "third": 3, "4 to 10": 10}


def mending_page(mending: Mending, jobs: int | None = None) -> str:
    return page(
        f"Mending {Path(mending.grammar.name).name}",
        coverage_section(mending),
        _chart_section(mending),
        *hypothesis_sections(mending, _MOST_TREES, jobs),
        unexplained_section(mending),
    )


def _chart_section(mending: Mending) -> Html:
    mended = [sentence for hypothesis in mending.ranked[:1] for sentence in hypothesis.mends]
    shortest = min(filter(None, mended or mending.failing), key=len, default=None)
    if shortest is None:
        return Html()
    legend = paragraph(
        "Above the words are the phrases that the original grammar finds. Below, dashed, "
        "are its likeliest needs: any one of them would complete the sentence."
    )
    return section("A failing sentence", legend, chart_drawing(mending.grammar, shortest))


def coverage_section(mending: Mending) -> Html:
    total = len(mending.sentences)
    failing = {"before": len(mending.failing), "after": len(mending.unexplained)}
    summary = (
        f"The grammar parses {words.coverage(total, failing['before'])}. With "
        f"{words.counted(len(mending.accepted), 'repair')} it parses "
        f"{words.coverage(total, failing['after'])}."
    )
    shares = {when: 100 * (total - count) / max(total, 1) for when, count in failing.items()}
    return section("Coverage", paragraph(summary), bar_chart(shares, 100, "%"))


def hypothesis_sections(mending: Mending, trees: int = 0, jobs: int | None = None) -> list[Html]:
    """The ranked rules. The first `trees` of them are shown at work, which takes parsing."""
    cards = []
    for index, hypothesis in enumerate(mending.ranked):
        at_work = _at_work(mending, index, jobs) if index < trees else ""
        cards.append(_card(mending.grammar, index + 1, hypothesis, at_work))
    count = len(mending.accepted)
    groups = {"Accepted": cards[:count], "Other hypotheses": cards[count:]}
    return [section(heading, *group) for heading, group in groups.items() if group]


def unexplained_section(mending: Mending) -> Html:
    listed = words.examples(mending.unexplained, _MOST_UNEXPLAINED)
    return section("Unexplained", bullets(listed)) if listed else Html()


def _card(grammar: Grammar, rank: int, hypothesis: Hypothesis, at_work: str) -> Html:
    matrices = map(rule_drawing, text_shapes(grammar, hypothesis.text))
    rule = join([*matrices, tag("pre", hypothesis.text)])
    if short := short_form(grammar, hypothesis):
        rule = join([tag("pre", "\n".join(short)), folded("The whole rule", rule)])
    return tag(
        "article",
        tag("h3", f"{rank}. {hypothesis.skeleton}"),
        rule,
        tag("h4", words.headline(hypothesis)),
        bullets(words.examples(hypothesis.mends, _EXAMPLES)),
        at_work,
    )


def _at_work(mending: Mending, index: int, jobs: int | None) -> Html:
    # An accepted repair may work only with the others; a runner-up competes with them.
    others = mending.accepted[:index] + mending.accepted[index + 1 :]
    texts = [other.text for other in others if index < len(mending.accepted)]
    evidence = Evidence(
        mending.grammar.extended(texts), mending.ranked[index], mending.sentences, jobs
    )
    parts = [tree_drawing(evidence.tree, evidence.is_new)] if evidence.tree else []
    if index < len(mending.accepted) and evidence.samples:
        parts += [tag("h4", "It also admits"), bullets(map(" ".join, evidence.samples))]
    return join(parts)


def experiment_page(experiment: Experiment) -> str:
    return page(
        f"Removing rules from {Path(experiment.grammar.name).name}",
        *experiment_sections(experiment),
        section("Removed and learned", *_comparisons(experiment)),
    )


def experiment_sections(experiment: Experiment) -> list[Html]:
    summaries = experiment.summaries()
    restored = {summary.method: 100 * summary.restored / summary.cases for summary in summaries}
    ranks = [join([tag("h4", method), _rank_plot(experiment, method)]) for method in restored]
    lines = bullets(map(words.summary_line, summaries))
    return [
        section("Restored", bar_chart(restored, 100, "%"), lines),
        section("Rank of the removed rule's skeleton", *ranks),
        section("Cases", table(words.OUTCOME_HEADINGS, words.outcome_rows(experiment))),
    ]


def _rank_plot(experiment: Experiment, method: str) -> Html:
    counts = Counter(
        _band(rank)
        for case, outcomes in experiment.by_case()
        for outcome in outcomes
        if outcome.method == method
        for rank in outcome.ranks or [None] * len(case.remove)
    )
    return bar_chart(
        {band: counts[band] for band in [*_RANK_BANDS, "lower", "absent"]}, counts.total()
    )


def _band(rank: int | None) -> str:
    if rank is None:
        return "absent"
    return next((band for band, lowest in _RANK_BANDS.items() if rank <= lowest), "lower")


def _comparisons(experiment: Experiment) -> list[Html]:
    comparisons = []
    for case, outcomes in experiment.by_case():
        removed = [experiment.grammar.rules[position] for position in case.remove]
        parts = [tag("h4", "removed"), *(tag("pre", rule.text) for rule in removed)]
        for outcome in outcomes:
            parts.append(tag("h4", f"learned ({outcome.method})"))
            parts += [tag("pre", text) for text in outcome.learned or ["nothing"]]
        skeletons = "; ".join(rule.skeleton for rule in removed)
        comparisons.append(folded(f"{case.name}: {skeletons}", *parts))
    return comparisons
