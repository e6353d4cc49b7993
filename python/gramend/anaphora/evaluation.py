"""Comparing the methods on held-out annotated text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gramend.anaphora.decisions import Classifier, Decision, Labelled, labelled_cases
from gramend.anaphora.model import METHODS, Model, fit
from gramend.corpus.documents import Document, Reference
from gramend.errors import GramendError
from gramend.progress import Progress, silent
from gramend.strings.scores import Scores, score_table, share

FOLDS = 5
HEADINGS = ("method", "Q", "precision", "recall", "indirect found", "antecedent right")

#: A phrase and what a method said of it. One that the analysis missed gets no decision.
Outcome = tuple[Labelled, Decision | None]


@dataclass(frozen=True)
class Row:
    """One method's results."""

    method: str
    scores: Scores
    #: The share of the indirect anaphors that it calls referring.
    indirect_found: float | None
    #: Of the phrases that it rightly calls referring, the share linked to the right entity.
    antecedents_right: float | None

    @classmethod
    def of(cls, method: str, outcomes: Sequence[Outcome]) -> Row:
        """Score a method's decisions."""
        answers = [(e, decision is not None and decision.referring) for e, decision in outcomes]
        indirect = [answer for e, answer in answers if e.truth is Reference.INDIRECT]
        linked = [
            example.correct[example.case.links.index(decision.link)]
            for example, decision in outcomes
            if example.referring and example.case and decision and decision.link
        ]
        scores = Scores.of((example.referring, answer) for example, answer in answers)
        return cls(
            method, scores, share(sum(indirect), len(indirect)), share(sum(linked), len(linked))
        )

    @property
    def shares(self) -> list[float | None]:
        """The figures under HEADINGS."""
        scores = self.scores
        return [
            scores.q,
            scores.precision,
            scores.recall,
            self.indirect_found,
            self.antecedents_right,
        ]


@dataclass(frozen=True)
class Evaluation:
    """A row for each method, with the mistakes of the model's own method."""

    setting: str
    rows: list[Row]
    method: str
    mistakes: list[Outcome]
    #: The learned rule list, where one model was tested.
    rules: list[str]

    def __str__(self) -> str:
        table = score_table(HEADINGS, ((row.method, row.shares) for row in self.rows))
        return f"{self.setting}\n\n{table}"


def outcomes_of(classifier: Classifier, examples: Iterable[Labelled]) -> list[Outcome]:
    """A classifier's decisions on labelled phrases."""
    return [(e, classifier.decide(e.case) if e.case else None) for e in examples]


def folds_of(texts: Sequence[list[Labelled]]) -> list[tuple[list[Labelled], list[Labelled]]]:
    """Pairs of training and test phrases. No document is on both sides."""
    count = min(FOLDS, len(texts))
    return [
        (
            [e for index, text in enumerate(texts) if index % count != fold for e in text],
            [e for text in texts[fold::count] for e in text],
        )
        for fold in range(count)
    ]


def evaluate(
    documents: Iterable[Document], model: Model | None = None, progress: Progress = silent
) -> Evaluation:
    """Score every method of a model. With no model, cross-validate over the documents."""
    texts = [examples for examples in map(labelled_cases, documents) if examples]
    examples = [example for text in texts for example in text]
    if not examples:
        raise GramendError("the texts have no annotated definite phrase")
    if model is None and len(texts) < 2:
        raise GramendError("one document cannot be cross-validated; give --model or --train")
    folds = folds_of(texts) if model is None else [([], examples)]
    outcomes: dict[str, list[Outcome]] = {method: [] for method in METHODS}
    for number, (training, test) in enumerate(folds):
        progress("evaluating", number, len(folds))
        trained = model or fit(training)
        for method, so_far in outcomes.items():
            so_far += outcomes_of(trained.classifier(method), test)
    setting = f"{len(examples):,} definite phrases in {len(texts):,} document(s)"
    if model is None:
        setting += f", by {len(folds)}-fold cross-validation over the documents"
    return Evaluation(
        setting=setting,
        rows=[Row.of(METHODS[method], found) for method, found in outcomes.items()],
        method=METHODS[trained.method],
        mistakes=[
            (e, d) for e, d in outcomes[trained.method] if e.referring != bool(d and d.referring)
        ],
        rules=list(map(str, model.rules.rules)) if model else [],
    )
