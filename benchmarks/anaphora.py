"""The figures of docs/anaphora.md: `python benchmarks/anaphora.py [dev|spacy|harvest|settings]`.

Models are trained on GUM train and tested on GUM dev. `settings` is the cross-validation on train
that chose the defaults. It is slow, and runs only when named.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import accumulate

from common import shared
from gramend.anaphora.decisions import Entities, labelled_cases
from gramend.anaphora.evaluation import HEADINGS, Row, evaluate, folds_of, outcomes_of
from gramend.anaphora.harvest import findings
from gramend.anaphora.link_facts import APPOSITION, PREDICATION
from gramend.anaphora.model import METHODS, Model, train
from gramend.anaphora.reading import parse_documents, read_documents
from gramend.anaphora.rule_learning import CONDITION_PRICE, learn_rules
from gramend.anaphora.rules import BUILT_IN
from gramend.anaphora.weight_fitting import Settings, fit_weights
from gramend.corpus.documents import Annotation, Document, Span
from gramend.strings.scores import percent, score_table, share

CONTEXT_METHODS = ("built-in", "rules", "weights")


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


def harvest() -> None:
    """A finding is right if GUM gives the anaphor and its antecedent one entity."""
    for name, documents in (
        ("GUM's analysis", gum("dev")),
        ("raw text", list(map(as_raw_text, gum("dev")))),
    ):
        for method in CONTEXT_METHODS:
            found, right = Counter(), Counter()
            for document in documents:
                entities = Entities(document)
                for anaphor, link, _ in findings(document, model().classifier(method)):
                    kinds = [
                        "all",
                        "syntactic" if link.tie in (APPOSITION, PREDICATION) else "other",
                    ]
                    found.update(kinds)
                    if entities.of(anaphor) == entities.of(link.antecedent) is not None:
                        right.update(kinds)
            cells = (
                f"{kind} {right[kind]}/{found[kind]} = {percent(share(right[kind], found[kind]))}"
                for kind in ("all", "syntactic", "other")
            )
            print(f"Harvest from {name}, {METHODS[method]}: {', '.join(cells)}")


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
    parts = {part.__name__: part for part in (dev, spacy, harvest, settings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    for part in [parts[chosen]] if chosen else [dev, spacy, harvest]:
        part()
        print(flush=True)


if __name__ == "__main__":
    main()
