"""Learning again, without the skeletons that could not give the given meanings."""

from collections.abc import Collection
from typing import Any

from gramend.mending.session import Proposal
from gramend.mending.state import State

Barred = Collection[str]
"""Skeletons, and sequences of daughters as they are written in a skeleton."""


def daughters(skeleton: str) -> str:
    return skeleton.partition(" -> ")[2]


class BarringState(State):
    def __init__(self, *arguments: Any, barred: Barred) -> None:
        super().__init__(*arguments)
        self._barred = barred

    def allows(self, repair: Proposal) -> bool:
        return super().allows(repair) and not any(
            part.skeleton in self._barred or daughters(part.skeleton) in self._barred
            for part in repair.parts or [repair]
        )
