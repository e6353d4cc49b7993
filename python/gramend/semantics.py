"""Reducing `<lambda>` semantics and `+` joins, once a tree has bound their variables.

Values are in the JSON form of prolog/grammar/json.pl. NLTK does the reducing, and is imported
only for a category that needs it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from gramend.errors import GramendError

_HOLE = re.compile(r"([?@])(\d+)")
_LONE_VARIABLE = re.compile(r"(?<=[?@]_)\d+")
_DISCOURSE_BOX = re.compile(r"DRS\(|\(\s*\[")


def reduced(category: Mapping[str, Any]) -> Mapping[str, Any]:
    """`category`, with the text of each NLTK structure in it reduced."""
    changes: list[tuple[str, str]] = []
    features = _reduced_features(category["features"].items(), changes)
    if not changes:
        return category
    text = _LONE_VARIABLE.sub("", category["text"])
    for before, after in sorted(changes, key=lambda change: -len(change[0])):
        text = text.replace(_LONE_VARIABLE.sub("", before), after)
    return {**category, "features": features, "text": text}


def nltk_value(value: Any) -> Any:
    """The value that NLTK's parser would hold here."""
    if not isinstance(value, list | dict):
        return value
    from nltk import featstruct, grammar
    from nltk.sem.logic import Variable

    if isinstance(value, list):
        return featstruct.FeatList(map(nltk_value, value))
    if "variable" in value:
        return Variable(f"?{value['variable']}")
    if "features" in value:
        special = {"*slash*": featstruct.SLASH, "*type*": featstruct.TYPE}
        features = {special.get(name, name): nltk_value(v) for name, v in value["features"].items()}
        if value["label"] is not None:
            features[featstruct.TYPE] = value["label"]
        record = grammar.FeatStructNonterminal(features)
        record.freeze()
        return record
    if "structure" not in value:
        return value["text"]
    if value["structure"].startswith("<"):
        return _expression(value, any(map(_DISCOURSE_BOX.search, _templates(value))))
    build = {
        "tuple": featstruct.FeatureValueTuple,
        "concatenation": featstruct.FeatureValueConcat,
        "members": featstruct.FeatureValueSet,
        "union": featstruct.FeatureValueUnion,
        "None": lambda _: None,
    }[value["structure"]]
    return build([nltk_value(argument) for argument in value["arguments"]])


def check_logic(name: str, expressions: Iterable[tuple[int, str]]) -> None:
    """Refuse the first of these (line, `<expression>`) pairs that NLTK cannot read."""
    for line, template in expressions:
        from nltk.sem.logic import LogicalExpressionException

        try:
            _parsed(template[1:-1], bool(_DISCOURSE_BOX.search(template)))
        except (LogicalExpressionException, AssertionError, RecursionError) as error:
            cause = str(error).partition("\n")[0]
            shown = _HOLE.sub(r"\1_", template)[:80]
            raise GramendError(f"{name}:{line}: {shown} is not valid logic: {cause}") from None


def _reduced_features(features: Iterable[tuple[str, Any]], changes: list[tuple[str, str]]) -> Any:
    def visit(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(visit, value))
        if not isinstance(value, dict):
            return value
        if "features" in value:
            return {**value, "features": _reduced_features(value["features"].items(), changes)}
        if "structure" not in value:
            return value
        changes.append((value["text"], text := _reduced_text(value)))
        return {**value, "text": text}

    return {name: visit(value) for name, value in features}


def _reduced_text(value: Mapping[str, Any]) -> str:
    from nltk.sem.logic import LogicalExpressionException

    try:
        result = nltk_value(value)
        return f"<{result}>" if value["structure"].startswith("<") else str(result)
    except (LogicalExpressionException, AssertionError, RecursionError, TypeError, ValueError):
        return str(value["text"])  # Some lambda terms have no normal form.


def _templates(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and "structure" in value:
        yield value["structure"]
        for argument in value["arguments"]:
            yield from _templates(argument)


def _expression(value: Any, discourse: bool) -> Any:
    from nltk.sem.logic import ConstantExpression, Variable

    if not (isinstance(value, dict) and value.get("structure", "").startswith("<")):
        return ConstantExpression(Variable(str(nltk_value(value))))
    bound = {}

    def fill(hole: re.Match[str]) -> str:
        argument = value["arguments"][int(hole[2]) - 1]
        if isinstance(argument, dict) and "variable" in argument:
            return f"{hole[1]}{argument['variable']}"
        bound[hole[0]] = argument
        return hole[0]

    expression = _parsed(_HOLE.sub(fill, value["structure"][1:-1]), discourse)
    for hole, argument in bound.items():
        expression = expression.replace(Variable(hole), _expression(argument, discourse))
    return expression.simplify()


@lru_cache(maxsize=4096)
def _parsed(text: str, discourse: bool) -> Any:
    from nltk.sem.drt import DrtParser
    from nltk.sem.logic import LogicParser

    return (DrtParser if discourse else LogicParser)().parse(text)
