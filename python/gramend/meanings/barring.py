"""Learning again, without the skeletons that could not give the given meanings."""

from collections.abc import Collection
from typing import Any

from gramend.mending.session import Proposal
from gramend.mending.state import State


class BarringState(State):
    def __init__(self, *arguments: Any, barred: Collection[str]) -> None:
        super().__init__(*arguments)
        self._barred = barred

    def allows(self, repair: Proposal) -> bool:
        parts = repair.parts or [repair]
        return super().allows(repair) and not any(part.skeleton in self._barred for part in parts)
