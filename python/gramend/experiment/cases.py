"""A rule-removal case, and the JSON-lines file that holds several."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from gramend.corpus.sentences import Sentence, as_sentences
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text, write_atomically


@dataclass(frozen=True)
class Case:
    """Rules to remove, and unseen sentences by which to judge their replacement."""

    name: str
    remove: tuple[int, ...]
    """Positions in `Grammar.rules`."""
    failing: int
    """How many sentences of the corpus then fail."""
    accept: tuple[Sentence, ...]
    """Sentences that need a removed rule."""
    reject: tuple[Sentence, ...]
    """Near misses that the whole grammar rejects."""


def read_cases(path: FilePath, *, encoding: str | None = None) -> list[Case]:
    cases = []
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        if line.strip():
            try:
                cases.append(_case(json.loads(line), f"case-{number}"))
            except (ValueError, RecursionError) as error:
                cause = error.msg if isinstance(error, json.JSONDecodeError) else error
                raise GramendError(f"{display_name(path)}:{number}: not a case: {cause}") from None
    if not cases:
        raise GramendError(f"{display_name(path)}: there are no cases in it")
    return cases


def _case(record: object, default_name: str) -> Case:
    if not isinstance(record, dict):
        raise ValueError("expected one JSON object on each line")
    for key, kind, wanted in [
        ("remove", int, "rule positions"),
        ("accept", str, "sentences"),
        ("reject", str, "sentences"),
    ]:
        values = record.get(key)
        if not isinstance(values, list) or any(type(value) is not kind for value in values):
            raise ValueError(f'"{key}" must be a list of {wanted}')
    if not record["accept"]:
        raise ValueError('"accept" is empty, so nothing could be judged')
    if type(failing := record.get("failing", 0)) is not int:
        raise ValueError('"failing" must be a number of sentences')
    return Case(
        name=str(record.get("name", default_name)),
        remove=tuple(record["remove"]),
        failing=failing,
        accept=tuple(as_sentences(record["accept"])),
        reject=tuple(as_sentences(record["reject"])),
    )


def write_cases(path: FilePath, cases: Iterable[Case]) -> None:
    records = (
        {
            "name": case.name,
            "remove": case.remove,
            "failing": case.failing,
            "accept": list(map(" ".join, case.accept)),
            "reject": list(map(" ".join, case.reject)),
        }
        for case in cases
    )
    write_atomically(path, "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records))
