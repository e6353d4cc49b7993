"""`gramend anaphora`: train, classify, evaluate and harvest."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Iterator

from gramend.anaphora.classification import as_json, as_markup, classify
from gramend.anaphora.decisions import Classifier, Decision
from gramend.anaphora.evaluation import evaluate
from gramend.anaphora.harvest import HARVESTS, LIKELY, harvest
from gramend.anaphora.harvest_formats import as_prolog, as_tsv
from gramend.anaphora.model import DEFAULT_METHOD, METHODS, Model, train
from gramend.anaphora.page import evaluation_page
from gramend.anaphora.reading import input_files, read_documents
from gramend.anaphora.rules import BUILT_IN, RuleList
from gramend.anaphora.weights import Weights
from gramend.cli import options
from gramend.corpus.documents import Document
from gramend.errors import GramendError
from gramend.files import check_output, write_atomically
from gramend.progress import Progress, silent, terminal_progress

FORMATS = {"tsv": as_tsv, "prolog": as_prolog}
LINKING_METHODS = ("built-in", "rules", "weights")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, function: Callable[..., None], summary: str) -> argparse.ArgumentParser:
        sub = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        sub.set_defaults(action=function)
        kinds = "CoNLL-U, RD/ND markup, raw text, or a folder of them; - for standard input"
        sub.add_argument("files", nargs="+", metavar="FILE", help=kinds)
        sub.add_argument("--spacy", action="store_true", help="replace the files' tags and trees")
        sub.add_argument(
            "--ignore-spans", action="store_true", help="find the phrases from the trees"
        )
        sub.add_argument("--encoding", metavar="NAME", help="of the input files (default: utf-8)")
        return sub

    sub = action("train", _train, "learn from annotated texts")
    sub.add_argument(
        "-o", "--output", required=True, metavar="MODEL", help="the JSON file to write"
    )
    sub.add_argument(
        "--method",
        choices=METHODS,
        default=DEFAULT_METHOD,
        help="the model's own (default: weights)",
    )

    sub = action("classify", _classify, "say which definite phrases refer, to what, and why")
    _add_classifier(sub)
    sub.add_argument("--method", choices=METHODS, help="another of the model's methods")
    shape = sub.add_mutually_exclusive_group()
    shape.add_argument("--json", action="store_true", help="print one object a phrase")
    shape.add_argument("--markup", action="store_true", help="print the text with RD/ND marks")

    sub = action("evaluate", _evaluate, "compare every method on annotated texts")
    source = sub.add_mutually_exclusive_group()
    source.add_argument("--model", metavar="MODEL", help="test this (default: cross-validate)")
    source.add_argument("--train", nargs="+", metavar="FILE", help="train on these, then test")
    options.add_report(sub)

    sub = action("harvest", _harvest, "collect what the texts say that things are")
    _add_classifier(sub)
    sub.add_argument(
        "--method",
        choices=[*HARVESTS, *LINKING_METHODS],
        default="gramend",
        help="paper is Iwańska and Kruger's harvest; the rest choose the classifier of anaphors",
    )
    sub.add_argument(
        "--confidence", type=float, metavar="P", help=f"the least to keep (default: {LIKELY})"
    )
    sub.add_argument(
        "--threshold", type=options.positive, default=1, metavar="N", help="the least count to keep"
    )
    sub.add_argument("--format", choices=FORMATS, help="default: tsv, or prolog for FILE.pl")


def _add_classifier(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="MODEL", help="from `train` (default: built-in rules)")
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, not to standard output")


def run(arguments: argparse.Namespace) -> int:
    given = vars(arguments)
    inputs = [*input_files(arguments.files + (given.get("train") or [])), given.get("model")]
    check_output(given.get("output") or given.get("report"), inputs)
    arguments.action(arguments)
    return 0


def _documents(
    arguments: argparse.Namespace, progress: Progress, paths: list[str] | None = None
) -> Iterator[Document]:
    files = list(input_files(paths or arguments.files))
    for number, path in enumerate(files):
        progress("reading", number, len(files))
        for document in read_documents(
            path,
            spacy=arguments.spacy,
            ignore_spans=arguments.ignore_spans,
            encoding=arguments.encoding,
        ):
            for warning in document.warnings:
                print(f"gramend: warning: {warning}", file=sys.stderr)
            yield document
    progress("working", 0, 0)


def _classifier(model: str | None, method: str | None) -> Classifier:
    if model:
        return Model.load(model).classifier(method)
    if method not in (None, "built-in"):
        raise GramendError(f"--method {method} needs a --model from `anaphora train`")
    return BUILT_IN


def _train(arguments: argparse.Namespace) -> None:
    with terminal_progress() as progress:
        model = train(_documents(arguments, progress), arguments.method)
    model.save(arguments.output)
    print(
        f"Trained on {len(model.phrases):,} definite phrases, of which "
        f"{len(model.phrases.positive):,} refer. Wrote {arguments.output}.\n"
        "The learned rule list (--method rules):"
    )
    for number, rule in enumerate(model.rules.rules, 1):
        print(f"{number:3}. {rule}")
    print("     otherwise it does not refer")


def _classify(arguments: argparse.Namespace) -> None:
    classifier = _classifier(arguments.model, arguments.method)
    write = as_markup if arguments.markup else _as_json_lines if arguments.json else _as_text
    if arguments.output is None:
        for document in _documents(arguments, silent):
            sys.stdout.write(write(document, classify(document, classifier)))
        return
    with terminal_progress() as progress:
        parts = [write(d, classify(d, classifier)) for d in _documents(arguments, progress)]
    write_atomically(arguments.output, "".join(parts))


def _as_json_lines(document: Document, decisions: list[Decision]) -> str:
    return "".join(json.dumps(as_json(document, decision)) + "\n" for decision in decisions)


def _as_text(document: Document, decisions: list[Decision]) -> str:
    lines = [f"{document.name}: {len(decisions)} definite phrase(s)"]
    for decision in decisions:
        span, verdict = decision.phrase.span, decision.reference.value
        if decision.link:
            verdict += f', refers to "{document.text(decision.link.antecedent.span)}"'
        elif decision.referring:
            verdict = "referring"
        lines.append(f'{span.start}-{span.end} "{document.text(span)}": {verdict}')
        lines.append(f"    {decision.reason}")
    return "\n".join(lines) + "\n"


def _evaluate(arguments: argparse.Namespace) -> None:
    with terminal_progress() as progress:
        model = Model.load(arguments.model) if arguments.model else None
        if arguments.train:
            model = train(_documents(arguments, progress, arguments.train))
        evaluation = evaluate(_documents(arguments, progress), model, progress)
    print(evaluation)
    if arguments.report:
        write_atomically(arguments.report, evaluation_page(evaluation))


def _harvest(arguments: argparse.Namespace) -> None:
    names_harvest = arguments.method in HARVESTS
    classifier = _classifier(arguments.model, None if names_harvest else arguments.method)
    if not isinstance(classifier, RuleList | Weights):
        raise GramendError(
            "this method names no antecedents; harvest with --method weights or rules"
        )
    with terminal_progress() as progress:
        found = harvest(
            _documents(arguments, progress),
            classifier,
            threshold=arguments.threshold,
            method=arguments.method if names_harvest else "gramend",
            confidence=arguments.confidence,
        )
    is_prolog = (arguments.output or "").lower().endswith(".pl")
    text = FORMATS[arguments.format or ("prolog" if is_prolog else "tsv")](found)
    if arguments.output:
        write_atomically(arguments.output, text)
    else:
        sys.stdout.write(text)
