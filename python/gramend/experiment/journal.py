"""Finished trials, kept in the user's cache until their experiment is complete."""

import hashlib
import json
from collections.abc import Sequence

from gramend import __version__
from gramend.experiment.outcomes import Outcome
from gramend.experiment.trial import Trial
from gramend.files import cache_folder, write_atomically


class Journal:
    """One file a trial, named by the trial's content, so that changed inputs resume nothing."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        folder = cache_folder("experiments")
        self._paths = [folder / f"{_digest(trial)}.json" for trial in trials] if folder else []

    def finished(self) -> dict[int, Outcome]:
        """The outcomes that an earlier run left, by the index of their trial."""
        outcomes = {}
        for index, path in enumerate(self._paths):
            try:
                outcomes[index] = Outcome.from_json(json.loads(path.read_bytes()))
            except (OSError, ValueError, TypeError, KeyError, AttributeError):
                continue  # Absent or damaged: the trial runs again.
        return outcomes

    def record(self, index: int, outcome: Outcome) -> None:
        if self._paths:
            write_atomically(self._paths[index], json.dumps(outcome.to_json()))

    def clear(self) -> None:
        for path in self._paths:
            path.unlink(missing_ok=True)


def _digest(trial: Trial) -> str:
    return hashlib.sha256((__version__ + trial.to_json()).encode()).hexdigest()
