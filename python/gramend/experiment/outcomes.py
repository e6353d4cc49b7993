"""What an experiment finds."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from statistics import median
from typing import TYPE_CHECKING, Any

from gramend.experiment.cases import Case

if TYPE_CHECKING:
    from gramend.grammar import Grammar

# The least percentage of good sentences, and the most of bad ones.
_BOUNDS_AFTER_REMOVAL = 90, 5
_BOUNDS_AFTER_LOOSENING = 99, 10


@dataclass(frozen=True)
class Outcome:
    """How one method did on one case."""

    case: str
    method: str
    failing: int
    """Sentences of the corpus that failed before learning."""
    good_total: int
    bad_total: int
    good: int = 0
    """The case's `accept` sentences that the mended grammar accepts."""
    bad: int = 0
    """Its `reject` sentences that the mended grammar accepts."""
    ranks: tuple[int | None, ...] = ()
    """For each removed rule, the rank of the first hypothesis with its skeleton."""
    learned: tuple[str, ...] = ()
    seconds: float = 0.0
    """Wall time of the learning alone."""
    problem: str | None = None
    """Either "time-out" or the error that stopped the trial."""
    loosened: bool = False
    """Whether the case loosened a rule. `ranks` are then of the first tightening of that rule."""

    @property
    def restored(self) -> bool:
        least_good, most_bad = _BOUNDS_AFTER_LOOSENING if self.loosened else _BOUNDS_AFTER_REMOVAL
        if self.problem or 100 * self.bad > most_bad * self.bad_total:
            return False
        return 100 * self.good >= least_good * self.good_total

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"restored": self.restored}

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Outcome:
        fields = {key: value for key, value in record.items() if key != "restored"}
        fields.update(ranks=tuple(record["ranks"]), learned=tuple(record["learned"]))
        return cls(**fields)


@dataclass(frozen=True)
class Summary:
    """How one method did on all the cases."""

    method: str
    cases: int
    restored: int
    timeouts: int
    median_seconds: float
    worst_seconds: float


@dataclass(frozen=True)
class Experiment:
    """Cases, and an outcome for each case and method, in the order of the cases."""

    grammar: Grammar
    cases: tuple[Case, ...]
    outcomes: tuple[Outcome, ...]
    resumed: int = 0
    """How many of the outcomes come from an earlier run that was cut short."""

    def summaries(self) -> list[Summary]:
        summaries = []
        for method in dict.fromkeys(outcome.method for outcome in self.outcomes):
            own = [outcome for outcome in self.outcomes if outcome.method == method]
            restored = sum(outcome.restored for outcome in own)
            timeouts = sum(outcome.problem == "time-out" for outcome in own)
            times = [outcome.seconds for outcome in own]
            summaries.append(
                Summary(method, len(own), restored, timeouts, median(times), max(times))
            )
        return summaries

    def by_case(self) -> list[tuple[Case, tuple[Outcome, ...]]]:
        methods = len(self.outcomes) // max(len(self.cases), 1)
        return [
            (case, self.outcomes[index * methods : (index + 1) * methods])
            for index, case in enumerate(self.cases)
        ]

    def to_json(self) -> dict[str, Any]:
        rules = self.grammar.rules
        outcomes = [
            outcome.to_json()
            | {"remove": case.remove, "removed": [rules[position].text for position in case.remove]}
            | ({"loosened_to": case.loosened} if case.loosened else {})
            for case, own in self.by_case()
            for outcome in own
        ]
        return {"outcomes": outcomes, "summary": list(map(asdict, self.summaries()))}

    def _repr_html_(self) -> str:
        from gramend.report.notebook import experiment_html

        return experiment_html(self)
