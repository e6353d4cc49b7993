"""Wording that the terminal and the page share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gramend.corpus.sentences import Sentence

if TYPE_CHECKING:
    from gramend.experiment.cases import Case
    from gramend.experiment.outcomes import Experiment, Outcome, Summary
    from gramend.grammar import Grammar, Rule
    from gramend.mending.results import Hypothesis, Mending
    from gramend.mending.todo import Gap

OUTCOME_HEADINGS = ("case", "removed", "method", "failing", "rank", "good", "bad", "time", "result")
MOST_GAPS = 10

_PLACES = 3


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def coverage(total: int, failing: int) -> str:
    share = f" ({100 * (total - failing) / total:.1f}%)" if total else ""
    return f"{total - failing:,} of {counted(total, 'sentence')}{share}"


def headline(hypothesis: Hypothesis) -> str:
    """Such as "New rule: mends 3 sentences"."""
    return hypothesis.evidence()[0]


def examples(sentences: Iterable[Sentence], most: int | None) -> list[str]:
    """The shortest sentences, and how many more there are."""
    distinct = sorted(dict.fromkeys(sentences), key=len)
    shown = [" ".join(words) for words in distinct[:most]]
    more = len(distinct) - len(shown)
    return [*shown, f"... and {more:,} more"] if more else shown


def mended_examples(hypothesis: Hypothesis, most: int | None) -> list[str]:
    """The sentences that it mends, or with a star those that it shuts out."""
    star = ("*",) * (hypothesis.kind == "tightening")
    return examples((star + words for words in hypothesis.mends), most)


def samples_heading(hypothesis: Hypothesis) -> str:
    return "It also shuts out" if hypothesis.kind == "tightening" else "It also admits"


def revised_rule(grammar: Grammar, hypothesis: Hypothesis) -> Rule | None:
    """The rule whose place it takes, or the first of them."""
    if hypothesis.nearest is None or hypothesis.kind not in ("tightening", "relaxation", "meaning"):
        return None
    return grammar.rule(hypothesis.nearest)


def old_rule(grammar: Grammar, hypothesis: Hypothesis) -> list[str]:
    """Lines on that rule, if there is one."""
    if not (old := revised_rule(grammar, hypothesis)):
        return []
    heading = f"was (line {old.line}): "
    return (heading + old.text.replace("\n", "\n" + " " * len(heading))).splitlines()


def state_before(mending: Mending) -> str:
    parsed = coverage(len(mending.sentences), len(mending.failing))
    parsed += " as they are marked" * mending.is_marked
    wrongly = f"{counted(len(mending.admitted), 'sentence')} that must fail"
    if not mending.admitted:
        return f"The grammar parses {parsed}."
    return f"The grammar parses {f'{parsed}, and ' if mending.sentences else ''}{wrongly}."


def state_after(mending: Mending) -> str:
    parts = []
    if mending.sentences or not mending.admitted:
        parts.append(f"parses {coverage(len(mending.sentences), len(mending.unexplained))}")
    if total := len(mending.admitted):
        parts.append(f"shuts out {total - len(mending.still_admitted):,} of {total:,}")
    summary = f"With {counted(len(mending.accepted), 'repair')} it {', and '.join(parts)}."
    if mending.meanings:
        given = len(mending.meanings)
        summary += f" It gives {given - mending.meanings_lacking:,} of {counted(given, 'meaning')}."
    if unsure := sum(one.meaning not in (None, "settled") for one in mending.accepted):
        summary += f" Check the meaning of {counted(unsure, 'repair')}."
    return summary


def misread_lines(mending: Mending, most: int | None) -> list[str]:
    """The shortest sentences that lack their given meaning, each with what it means instead."""
    shown = sorted(mending.misread, key=lambda one: len(one.words))[:most]
    lines = [
        line
        for one in shown
        for line in (f"{' '.join(one.words)} => {one.wanted}", f"  but it means {one.readings[0]}")
    ]
    more = len(mending.misread) - len(shown)
    return [*lines, f"... and {more:,} more"] if more else lines


def gap_size(gap: Gap) -> str:
    return "about " * (gap.count > len(gap.sentences)) + counted(gap.count, "sentence")


def gap_place(gap: Gap) -> str:
    """Where its sentences break, such as "no rule joins NP + Aux + VP"."""
    if gap.kind == "too_large":
        return "too long or too ambiguous to analyse"
    if gap.kind == "brackets":
        return "no tree agrees with the brackets"
    more = len(gap.places) - _PLACES
    shown, rest = gap.places[:_PLACES], f" and {more:,} more" if more > 0 else ""
    if gap.kind == "words":
        return f"unknown word{'s' * (len(shown) > 1)} {', '.join(map(repr, shown))}{rest}"
    if any(" + " in place for place in shown):
        return f"no rule joins {', or '.join(shown)}{rest}"
    return f"no rule makes a sentence of {', or '.join(shown) or 'no words'}{rest}"


def smaller_gaps(gaps: Sequence[Gap]) -> str:
    """A last line for the groups that a to-do list leaves out."""
    about = "about " * any(gap.count > len(gap.sentences) for gap in gaps)
    sentences = counted(sum(gap.count for gap in gaps), "sentence")
    return f"... and {counted(len(gaps), 'more group')}, with {about}{sentences}"


def compared(grammar: Grammar, case: Case, outcomes: Iterable[Outcome]) -> dict[str, Sequence[str]]:
    """The rules that a case took away and those that came back, under their headings."""
    columns: dict[str, Sequence[str]] = {"removed": [grammar.rules[at].text for at in case.remove]}
    if case.loosened:
        columns = {"original": columns["removed"], "loosened": [case.loosened]}
    return columns | {f"learned ({one.method})": one.learned or ["nothing"] for one in outcomes}


def outcome_rows(experiment: Experiment) -> list[Sequence[str]]:
    """A row under `OUTCOME_HEADINGS` for each outcome."""
    rules = experiment.grammar.rules
    return [
        (case.name, "; ".join(rules[position].skeleton for position in case.remove), *_cells(one))
        for case, outcomes in experiment.by_case()
        for one in outcomes
    ]


def _cells(outcome: Outcome) -> Sequence[str]:
    ranks = ",".join(str(rank or "-") for rank in outcome.ranks)
    figures = (ranks, f"{outcome.good}/{outcome.good_total}", f"{outcome.bad}/{outcome.bad_total}")
    return (
        outcome.method,
        str(outcome.failing),
        *(("-", "-", "-") if outcome.problem else figures),
        f"{outcome.seconds:.1f} s",
        outcome.problem or ("restored" if outcome.restored else "not restored"),
    )


def summary_line(summary: Summary) -> str:
    late = f", {counted(summary.timeouts, 'time-out')}" if summary.timeouts else ""
    return (
        f"{summary.method}: {summary.restored} of {counted(summary.cases, 'case')} restored{late}; "
        f"median {summary.median_seconds:.1f} s, worst {summary.worst_seconds:.1f} s"
    )
