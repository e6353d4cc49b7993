"""A rule-removal case, and the JSON-lines file that holds several."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from gramend.corpus.sentences import Sentence, as_sentences
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text, write_atomically
from gramend.grammar import Grammar
from gramend.mending.replacing import replaced


@dataclass(frozen=True)
class Case:
    """Rules to remove or one to loosen, and unseen sentences by which to judge the repair."""

    name: str
    remove: tuple[int, ...]
    """Positions in `Grammar.rules`."""
    failing: int
    """How many sentences of the corpus then fail."""
    accept: tuple[Sentence, ...]
    """Sentences that need a removed rule."""
    reject: tuple[Sentence, ...]
    """Near misses that the whole grammar rejects."""
    loosened: str = ""
    """If there is one, the rule that stands in for the removed one, with a constraint less."""
    starred: tuple[Sentence, ...] = ()
    """Sentences that the loosened rule lets in. The learner is told that they must fail."""

    def damaged(self, grammar: Grammar) -> Grammar:
        """The grammar that the learner gets."""
        if self.loosened:
            return replaced(grammar, self.remove, self.loosened)
        return grammar.without(self.remove)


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
    record.setdefault("starred", [])
    for key, kind, wanted in [
        ("remove", int, "rule positions"),
        ("accept", str, "sentences"),
        ("reject", str, "sentences"),
        ("starred", str, "sentences"),
    ]:
        values = record.get(key)
        if not isinstance(values, list) or any(type(value) is not kind for value in values):
            raise ValueError(f'"{key}" must be a list of {wanted}')
    if not record["accept"]:
        raise ValueError('"accept" is empty, so nothing could be judged')
    if type(failing := record.get("failing", 0)) is not int:
        raise ValueError('"failing" must be a number of sentences')
    if type(loosened := record.get("loosened", "")) is not str or (
        loosened and len(record["remove"]) != 1
    ):
        raise ValueError('"loosened" must be the text of a rule, to stand in for one in "remove"')
    return Case(
        name=str(record.get("name", default_name)),
        remove=tuple(record["remove"]),
        failing=failing,
        accept=tuple(as_sentences(record["accept"])),
        reject=tuple(as_sentences(record["reject"])),
        loosened=loosened,
        starred=tuple(as_sentences(record["starred"])),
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
        | ({"loosened": case.loosened} if case.loosened else {})
        | ({"starred": list(map(" ".join, case.starred))} if case.starred else {})
        for case in cases
    )
    write_atomically(path, "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records))
