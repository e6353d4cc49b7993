"""The figures of docs/anaphora.md: `python benchmarks/anaphora.py [PART]`.

Models are trained on GUM train and tested on GUM dev. `settings` is the cross-validation on train
that chose the defaults. `calibrate` refits the weights of the harvest's confidence, and writes them
into the package. Those two run only when named.
"""

import argparse
import json
import time
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from common import shared
from gramend.anaphora.confidence import WEIGHTS_FILE, chance
from gramend.anaphora.decisions import Entities, labelled_cases
from gramend.anaphora.evaluation import FOLDS, HEADINGS, Row, evaluate, folds_of, outcomes_of
from gramend.anaphora.harvest import HARVESTS, LIKELY
from gramend.anaphora.harvest import harvest as collect
from gramend.anaphora.model import METHODS, Model, train
from gramend.anaphora.reading import parse_documents, read_documents
from gramend.anaphora.relations import ATTRIBUTE, Finding
from gramend.anaphora.rule_learning import CONDITION_PRICE, learn_rules
from gramend.anaphora.rules import BUILT_IN
from gramend.anaphora.stated_harvest import findings_with_facts
from gramend.anaphora.weight_fitting import Settings, fact_matrix, fit_weights
from gramend.corpus.documents import Annotation, Document, Span
from gramend.files import write_atomically
from gramend.strings.scores import percent, score_table, share

CONTEXT_METHODS = ("built-in", "rules", "weights")
PENALTY = 6.0


def gum(part: str, **options: bool) -> list[Document]:
    return list(read_documents(shared() / "data" / "gum" / part, **options))


@cache
def model() -> Model:
    began = time.process_time()
    trained = train(gum("train"))
    seconds = time.process_time() - began
    print(f"Reading and training: {seconds:.1f} CPU s; {len(trained.rules.rules)} rules\n")
    return trained


def dev() -> None:
    print(evaluate(gum("dev"), model()))


def spacy() -> None:
    rows = []
    for name, documents in (
        ("spaCy's tags and trees", gum("dev", spacy=True)),
        ("and its spans", gum("dev", spacy=True, ignore_spans=True)),
        ("raw text", list(map(as_raw_text, gum("dev")))),
    ):
        examples = [example for document in documents for example in labelled_cases(document)]
        for method in CONTEXT_METHODS:
            row = Row.of(method, outcomes_of(model().classifier(method), examples))
            rows.append((f"{name} ({len(examples)}): {METHODS[method]}", row.shares))
    print(score_table(HEADINGS, rows))


def as_raw_text(gold: Document) -> Document:
    """The document read as one run of characters, with the annotation carried over by position."""
    assert gold.annotation and gold.annotation.classes
    (raw,) = parse_documents(gold.text(Span(0, len(gold.tokens))), gold.name)
    word_at = [at for at, token in enumerate(raw.tokens) for _ in token.form]
    offsets = [0, *accumulate(len("".join(token.form.split())) for token in gold.tokens)]

    def moved(span: Span) -> Span:
        return Span(word_at[offsets[span.start]], word_at[offsets[span.end] - 1] + 1)

    entities = {moved(span): entity for span, entity in gold.annotation.entities.items()}
    classes = {moved(span): truth for span, truth in gold.annotation.classes.items()}
    raw.annotation = Annotation(entities, classes)
    return raw


def inputs(part: str) -> dict[str, list[Document]]:
    documents = gum(part)
    return {"GUM's analysis": documents, "raw text": list(map(as_raw_text, documents))}


def is_right(finding: Finding, entities: Entities) -> bool:
    """Whether GUM gives the two phrases one entity."""
    return entities.of(finding.particular) == entities.of(finding.general) is not None


def harvest() -> None:
    """Each different is-a or instance-of relation is judged by its likeliest finding."""
    for name, documents in inputs("dev").items():
        for method, findings in HARVESTS.items():
            judged = [
                (finding, is_right(finding, entities))
                for document, entities in zip(documents, map(Entities, documents), strict=True)
                for finding in findings(document, BUILT_IN)
            ]
            judged.sort(key=lambda item: item[0].confidence or 0)
            verdicts = {r: right for finding, right in judged for r in finding.relations}
            kept = [verdicts[r] for r in collect(documents, method=method) if r.kind != ATTRIBUTE]
            print(f"Harvest from {name}, {method}: {tally(kept)}")
            if method != "paper":
                print_calibration([(finding.confidence, right) for finding, right in judged])


def tally(verdicts: list[bool]) -> str:
    return (
        f"{sum(verdicts)} of {len(verdicts)} right, {percent(share(sum(verdicts), len(verdicts)))}"
    )


def print_calibration(judged: list[tuple[float, bool]]) -> None:
    for low, high in pairwise((0, 0.5, LIKELY, 0.85, 1)):
        verdicts = [right for confidence, right in judged if low <= confidence < high]
        print(f"  findings of confidence {low} to {high}: {tally(verdicts)}")


def fit_confidence(rows: list[tuple[list[str], bool]]) -> dict[str, float]:
    """Logistic regression with an L2 penalty."""
    matrix, facts = fact_matrix(facts for facts, _ in rows)
    truth = np.array([right for _, right in rows], dtype=float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        value = np.logaddexp(0, scores).sum() - truth @ scores + PENALTY * weights @ weights / 2
        return value, matrix.T @ (expit(scores) - truth) + PENALTY * weights

    found = minimize(loss, np.zeros(len(facts)), jac=True, method="L-BFGS-B").x.round(2)
    return {fact: w for fact, w in sorted(zip(facts, found.tolist(), strict=True)) if abs(w) > 0.02}


def calibrate() -> None:
    """Fit the harvest's confidence on GUM train, as annotated and as raw text, and save it."""
    rows = [
        (name, number % FOLDS, facts, is_right(finding, entities))
        for name, documents in inputs("train").items()
        for number, entities in enumerate(map(Entities, documents))
        for finding, facts in findings_with_facts(documents[number])
    ]
    judged = defaultdict(list)
    for held_out in range(FOLDS):
        weights = fit_confidence([(f, right) for _, fold, f, right in rows if fold != held_out])
        for name, fold, facts, right in rows:
            if fold == held_out:
                judged[name].append((chance(facts, weights), right))
    for name, pairs in judged.items():
        print(f"{name}, cross-validated: {tally([right for c, right in pairs if c >= LIKELY])}")
        print_calibration(pairs)
    content = {
        "fitted on": "the training documents of GUM, by Amir Zeldes and its annotators",
        "weights": fit_confidence([(facts, right) for _, _, facts, right in rows]),
    }
    write_atomically(WEIGHTS_FILE, json.dumps(content, indent=1) + "\n")


def settings() -> None:
    folds = folds_of([labelled_cases(document) for document in gum("train")])
    default = Settings()
    learners = {"built-in rules": lambda _: BUILT_IN}
    for price in (CONDITION_PRICE, CONDITION_PRICE / 2, CONDITION_PRICE * 2):
        learners[f"rule list, price {price}"] = lambda part, price=price: learn_rules(part, price)
    learners["weights, defaults"] = fit_weights
    for field, value in vars(default).items():
        for other in (value / 2, value * 2):
            changed = replace(default, **{field: other})
            learners[f"weights, {field} {other}"] = lambda part, s=changed: fit_weights(part, s)
    rows = []
    for name, learn in learners.items():
        outcomes = [found for part, test in folds for found in outcomes_of(learn(part), test)]
        rows.append((name, Row.of(name, outcomes).shares))
    print(score_table(HEADINGS, rows))


def main() -> None:
    parts = {part.__name__: part for part in (dev, spacy, harvest, settings, calibrate)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    for part in [parts[chosen]] if chosen else [dev, spacy, harvest]:
        part()
        print(flush=True)


if __name__ == "__main__":
    main()
