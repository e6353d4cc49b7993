"""A trained model: every method's data in one JSON file."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from gramend.anaphora.decisions import Classifier, Labelled, labelled_cases
from gramend.anaphora.phrase_only import Majority, StringMethod, as_example
from gramend.anaphora.rule_learning import learn_rules
from gramend.anaphora.rules import BUILT_IN, Rule, RuleList
from gramend.anaphora.weights import Weights
from gramend.corpus.documents import Document
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_bytes, write_atomically
from gramend.strings.examples import Example, Sample

FORMAT = "gramend-anaphora-model"
#: Facts are stored by their wording, so a change of wording needs a new version.
VERSION = 1
METHODS = {
    "majority": "majority class",
    "1": "Algorithm I",
    "2": "Algorithm II",
    "3": "Algorithm III",
    "merge": "state merging",
    "built-in": "built-in rules",
    "rules": "learned rule list",
    "weights": "weighted facts",
}
DEFAULT_METHOD = "weights"

T = TypeVar("T")


@dataclass(frozen=True)
class Model:
    """`method` is the one that `classify` uses unless it is told another."""

    method: str
    weights: Weights
    rules: RuleList
    #: The training phrases, from which the string learners make their grammars.
    phrases: Sample

    def classifier(self, method: str | None = None) -> Classifier:
        """One of METHODS."""
        match method := _known(method or self.method):
            case "weights":
                return self.weights
            case "rules":
                return self.rules
            case "built-in":
                return BUILT_IN
            case "majority":
                return Majority(len(self.phrases.positive) > len(self.phrases.negative))
        return StringMethod(method, self.phrases)

    def dumps(self) -> str:
        """The model as JSON."""
        content = {
            "format": FORMAT,
            "version": VERSION,
            "method": self.method,
            "rules": [asdict(rule) for rule in self.rules.rules],
            "weights": self.weights.by_tie,
            "referring": [_example_text(example) for example in self.phrases.positive],
            "non-referring": [_example_text(example) for example in self.phrases.negative],
        }
        return json.dumps(content, ensure_ascii=False, indent=1) + "\n"

    def save(self, path: FilePath) -> None:
        """Write the model in one step."""
        write_atomically(path, self.dumps())

    @classmethod
    def load(cls, path: FilePath) -> Model:
        """Read a model. It is data, and nothing in it is run."""
        name = display_name(path)
        try:
            content = json.loads(read_bytes(path))
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", 1)
            raise GramendError(f"{name}:{line}: not a model: it is not valid JSON") from None
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise GramendError(f"{name}: not a model made by `gramend anaphora train`")
        if content.get("version") != VERSION:
            raise GramendError(
                f"{name}: the model has format version {content.get('version')}, "
                f"and this Gramend reads version {VERSION}; train it again"
            )
        try:
            return cls._from_json(content)
        except (KeyError, ValueError, GramendError) as error:
            fault = f"{error} is missing" if isinstance(error, KeyError) else error
            raise GramendError(f"{name}: the model is damaged: {fault}") from None

    @classmethod
    def _from_json(cls, content: dict[str, Any]) -> Model:
        weights = {
            tie: {fact: _weight(weight) for fact, weight in _typed(table, dict).items()}
            for tie, table in _typed(content["weights"], dict).items()
        }
        rules = tuple(
            Rule(_typed(rule["referring"], bool), _texts(rule["when"]), _texts(rule["unless"]))
            for rule in (_typed(rule, dict) for rule in _typed(content["rules"], list))
        )
        positive, negative = (
            list(map(_example, _texts(content[side]))) for side in ("referring", "non-referring")
        )
        method = _known(_typed(content["method"], str))
        return cls(method, Weights(weights), RuleList(rules), Sample(positive, negative))


def train(documents: Iterable[Document], method: str = DEFAULT_METHOD) -> Model:
    """Train every method on annotated documents."""
    return fit([example for document in documents for example in labelled_cases(document)], method)


def fit(examples: Sequence[Labelled], method: str = DEFAULT_METHOD) -> Model:
    """Train every method on labelled phrases."""
    from gramend.anaphora.weight_fitting import fit_weights

    phrases = Sample()
    for example in examples:
        if example.case is not None:
            side = phrases.positive if example.referring else phrases.negative
            side.append(as_example(example.case.phrase))
    if not phrases.positive or not phrases.negative:
        raise GramendError(
            "training needs definite phrases of both classes; the texts have "
            f"{len(phrases.positive)} that refer and {len(phrases.negative)} that do not"
        )
    return Model(_known(method), fit_weights(examples), learn_rules(examples), phrases)


def _known(method: str) -> str:
    if method not in METHODS:
        raise GramendError(f"there is no method {method!r}; choose from {', '.join(METHODS)}")
    return method


def _example_text(example: Example) -> str:
    return "\t".join(f"{word}/{tag.replace('/', '')}" for word, tag in zip(*example, strict=True))


def _example(text: str) -> Example:
    words, _, tags = zip(*(token.rpartition("/") for token in text.split("\t")), strict=True)
    return Example(words, tags)


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"found {str(value)[:40]!r} where a {kind.__name__} belongs")
    return value


def _texts(value: object) -> tuple[str, ...]:
    return tuple(_typed(item, str) for item in _typed(value, list))


def _weight(value: object) -> float:
    if not isinstance(value, int | float) or not abs(value) < 1e6:
        raise ValueError(f"found {str(value)[:40]!r} where a weight belongs")
    return value
