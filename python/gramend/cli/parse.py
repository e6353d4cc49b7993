"""`gramend parse`: counts and trees."""

import argparse
import json
import math
import sys
from itertools import zip_longest

from gramend.cli import options
from gramend.corpus.entries import Entry
from gramend.errors import GramendError
from gramend.files import STANDARD_INPUT, display_name
from gramend.grammar import Grammar
from gramend.parsing import Result, parse_each
from gramend.progress import terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar_and_corpus(parser, "SENTENCES")
    parser.add_argument("--json", action="store_true", help="print one JSON object a sentence")
    parser.add_argument(
        "--trees",
        type=options.natural,
        metavar="N",
        help="show at most N trees a sentence (default: 3, 1 with --best, or none with --json)",
    )
    parser.add_argument("--best", action="store_true", help="show the likeliest trees first")
    parser.add_argument(
        "--weights", metavar="CORPUS", help="rank the trees by weights estimated from this corpus"
    )
    parser.add_argument("--no-features", action="store_true", help="show only labels in trees")
    options.add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.corpus == arguments.weights == STANDARD_INPUT:
        raise GramendError("only one of SENTENCES and --weights can be standard input")
    grammar = options.load_grammar(arguments)
    sentences = [entry.words for entry in options.load_corpus(arguments, grammar)]
    options.print_warnings(grammar)
    weights = _weights(arguments, grammar) if arguments.weights else None
    usual_trees = 1 if arguments.best or weights else 0 if arguments.json else 3
    show = _as_json if arguments.json else _as_suite if arguments.trees == 0 else _as_text
    with terminal_progress() as progress:
        for result in parse_each(
            grammar,
            sentences,
            trees=usual_trees if arguments.trees is None else arguments.trees,
            best=arguments.best,
            weights=weights,
            features=not arguments.no_features,
            jobs=arguments.jobs,
            # On a terminal the results themselves show progress, and a bar would garble them.
            progress=None if sys.stdout.isatty() else progress,
        ):
            hints = _hints(grammar, result)
            print(show(result, hints))
    return 0


def _weights(arguments: argparse.Namespace, grammar: Grammar) -> list[Entry]:
    from gramend.weights import rule_counts

    name = display_name(arguments.weights)
    entries = options.load_corpus(arguments, grammar, arguments.weights)
    _, parsed, total = rule_counts(grammar, entries, arguments.jobs)
    if not parsed:
        raise GramendError(f"{name}: no sentence parses, so there is nothing to weigh rules by")
    if parsed < total:
        note = f"the weights come from the {parsed:,} of {total:,} sentences that parse"
        print(f"{name}: note: {note}", file=sys.stderr)
    return entries


def _hints(grammar: Grammar, result: Result) -> list[str]:
    if result.parses != 0:
        return []
    from gramend.diagnosis.causes import hints

    return [cause.message for cause in hints(grammar, result)]


def _as_json(result: Result, hints: list[str]) -> str:
    record = {"sentence": " ".join(result.words), "parses": result.count}
    extras = {
        "unknown": result.unknown,
        "hints": hints,
        "problem": result.problem,
        "trees": [str(tree) for tree in result.trees],
        "probabilities": result.probabilities,
        "log_probabilities": [None if x == -math.inf else x for x in result.log_probabilities],
    }
    return json.dumps(record | {key: value for key, value in extras.items() if value})


def _as_suite(result: Result, hints: list[str]) -> str:
    """All that `gramend test` could not check is a comment."""
    sentence = " ".join(result.words)
    if result.parses == 0 and sentence.startswith("*"):
        sentence = f"* {sentence}"  # The first star is read as the mark of a bad sentence.
    remarks = "\n".join([*hints, result.problem or ""]).strip().splitlines()
    first = f"{'# ' * (result.parses is None)}{result.count}: {sentence}"
    return "\n  # ".join([first, *remarks])


def _probability(log: float) -> str:
    """Six digits, as NLTK prints it, even where a float would be zero."""
    if log > -700 or log == -math.inf:
        return f"{math.exp(log):.6g}"
    exponent, fraction = divmod(log / math.log(10), 1)
    return f"{10**fraction:.6g}e{exponent:.0f}"


def _as_text(result: Result, hints: list[str]) -> str:
    lines = [f"{result.count}: {' '.join(result.words)}", *hints]
    if result.problem:
        lines.append(result.problem)
    notes = [f" (p={_probability(log)})" for log in result.log_probabilities]
    for tree, note in zip_longest(result.trees, notes, fillvalue=""):
        lines += f"{tree}{note}".split("\n")
    if result.trees and result.parses != len(result.trees):
        lines.append("... and more; see --trees")
    return "\n  ".join(lines)
