"""The parts that pages and notebooks share.

Grammars and trees display themselves through these, so nothing here may import the parser.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from gramend.report import words
from gramend.report.difference import LARGE_RULE, short_form
from gramend.report.drawings import rule_drawing
from gramend.report.html import Html, bullets, folded, join, paragraph, section, table, tag
from gramend.report.plots import bar_chart
from gramend.report.shapes import rule_shape, text_shapes

if TYPE_CHECKING:
    from gramend.experiment.outcomes import Experiment
    from gramend.grammar import Grammar
    from gramend.mending.results import Hypothesis, Mending
    from gramend.mending.todo import Gap

_EXAMPLES = 5
_MOST_UNEXPLAINED = 200
_MOST_MATRICES = 8
_RANK_BANDS = {"first": 1, "second": 2, "third": 3, "4 to 10": 10}


def coverage_section(mending: Mending) -> Html:
    total = len(mending.sentences)
    failing = {"before": len(mending.failing), "after": len(mending.unexplained)}
    summary = f"{words.state_before(mending)} {words.state_after(mending)}"
    shares = {when: 100 * (total - count) / max(total, 1) for when, count in failing.items()}
    parts = [paragraph(summary), *([bar_chart(shares, 100, "%")] if total else [])]
    if mending.still_admitted:
        listed = bullets(words.examples(mending.still_admitted, _MOST_UNEXPLAINED))
        parts += [tag("h4", "These must fail, and still parse"), listed]
    if misread := words.misread_lines(mending, _MOST_UNEXPLAINED):
        parts += [tag("h4", "These have the wrong meaning"), tag("pre", "\n".join(misread))]
    return section("Coverage", *parts)


def hypothesis_sections(mending: Mending, at_work: Sequence[Html] = ()) -> list[Html]:
    """The ranked rules. `at_work` has more to show for the first few."""
    # Only a grammar that defines a new category can read its features.
    grammar = mending.mended(one for one in mending.accepted if one.definition)
    cards = [
        _card(grammar, rank, hypothesis, more or "")
        for rank, (hypothesis, more) in enumerate(zip_longest(mending.ranked, at_work), 1)
    ]
    count = len(mending.accepted)
    groups = {"Accepted": cards[:count], "Other hypotheses": cards[count:]}
    return [section(heading, *group) for heading, group in groups.items() if group]


def _card(grammar: Grammar, rank: int, hypothesis: Hypothesis, at_work: str) -> Html:
    old = words.revised_rule(grammar, hypothesis)
    old_shape = old and rule_shape(grammar, old.position)
    shapes = text_shapes(grammar, hypothesis.text)[:_MOST_MATRICES]
    rule = join(
        [*(rule_drawing(shape, old_shape) for shape in shapes), tag("pre", hypothesis.text)]
    )
    if old:
        was = tag("p", f"In the place of line {old.line}:", class_="note")
        rule = join([rule, was, tag("pre", old.text, class_="note")])
    if short := short_form(grammar, hypothesis):
        rule = join([tag("pre", "\n".join(short)), folded("The whole rule", rule)])
    return tag(
        "article",
        tag("h3", f"{rank}. {hypothesis.skeleton}"),
        rule,
        tag("h4", words.headline(hypothesis)),
        bullets(words.mended_examples(hypothesis, _EXAMPLES)),
        notes_box(hypothesis),
        at_work,
    )


def notes_box(hypothesis: Hypothesis) -> Html:
    notes = "\n".join(hypothesis.notes)
    return tag("pre", notes, class_="notes") if notes else Html()


def todo_section(mending: Mending) -> Html:
    if not mending.unexplained:
        return Html()
    shown, rest = mending.todo[: words.MOST_GAPS], mending.todo[words.MOST_GAPS :]
    parts = list(map(_gap_card, shown))
    if rest:
        parts.append(folded(words.smaller_gaps(rest), *map(_gap_card, rest[:_MOST_UNEXPLAINED])))
    listed = bullets(words.examples(mending.unexplained, _MOST_UNEXPLAINED))
    summary = words.counted(len(mending.unexplained), "unexplained sentence")
    legend = paragraph(
        "The sentences that still fail, by where they break. Brackets mark the phrases that no "
        "rule joins. A guess is a repair that was tried and not accepted."
    )
    return section("To do", legend, *parts, folded(summary, listed))


def _gap_card(gap: Gap) -> Html:
    parts = [tag("h3", f"{words.gap_size(gap)}: {words.gap_place(gap)}"), bullets(gap.examples)]
    if guess := gap.guess:
        text = guess.text if len(guess.text) <= LARGE_RULE else guess.skeleton
        parts += [tag("h4", "Guess"), tag("pre", text)]
    return tag("article", *parts)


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
