"""`gramend test`: a grammar against a suite of good and bad sentences."""

import argparse
import json
import math
from collections.abc import Iterator

from gramend.cli import options
from gramend.diagnosis.suite import Outcome, SuiteResult, run_suite
from gramend.errors import GramendError
from gramend.files import display_name
from gramend.grammar import Grammar
from gramend.meanings.checking import refuse_unreadable
from gramend.progress import terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar_and_corpus(parser, "SUITE")
    parser.add_argument("--against", metavar="OLD", help="list what changed since this grammar")
    parser.add_argument("--json", action="store_true", help="print one JSON object a sentence")
    options.add_jobs(parser)
    parser.epilog = (
        "A line of the suite must parse, or fail if it starts with *, or have N parses if it "
        "starts with N:, and one parse must have the meaning after any =>. The exit status is 1 "
        "if any does not."
    )


def run(arguments: argparse.Namespace) -> int:
    grammar = options.load_grammar(arguments)
    old = None
    if arguments.against:
        old = options.load_grammar(arguments, arguments.against)
    suite, name = options.load_corpus(arguments, grammar), display_name(arguments.corpus)
    if not suite:
        raise GramendError(f"{name}: no sentences to test")
    refuse_unreadable(grammar, suite, name)
    with terminal_progress() as progress:
        result = run_suite(grammar, suite, against=old, jobs=arguments.jobs, progress=progress)
    if arguments.json:
        print(*map(_as_json, result.outcomes), sep="\n")
    else:
        print(*_report(result, name, old), sep="\n")
    return 1 if result.failures else 0


def _as_json(outcome: Outcome) -> str:
    record: dict[str, object] = {
        "sentence": " ".join(outcome.entry.words),
        "line": outcome.entry.line,
        "parses": outcome.result.count,
        "ok": outcome.as_expected,
    }
    if outcome.other_meanings:
        record["meanings"] = outcome.other_meanings
    return json.dumps(record | ({"before": outcome.before.count} if outcome.before else {}))


def _report(result: SuiteResult, suite: str, old: Grammar | None) -> Iterator[str]:
    for outcome in result.outcomes:
        place, sentence = f"{suite}:{outcome.entry.line}", " ".join(outcome.entry.words)
        if not outcome.as_expected:
            yield f"{place}: {_failure(outcome)}: {sentence}"
        if outcome.before and outcome.changed:
            change = f"from {outcome.before.count} to {outcome.result.count}"
            yield f"{place}: changed {change}: {sentence}"
    yield f"coverage: {_share(*result.coverage, 'good')}"
    yield f"overgeneration: {_share(*result.overgeneration, 'bad')}"
    right, given = result.meanings
    if given:
        yield f"meanings: {right} of {given} are right ({right / given:.1%})"
    if old:
        yield f"changed since {old.name}: {len(result.changes)}"
    yield f"not as expected: {len(result.failures)} of {len(result.outcomes)}"


def _failure(outcome: Outcome) -> str:
    entry, result = outcome.entry, outcome.result
    if outcome.other_meanings:
        return f"expected the meaning {entry.meaning}, got {' or '.join(outcome.other_meanings)}"
    wanted = "infinite" if entry.parses == math.inf else entry.parses or "a parse"
    expected = wanted if entry.grammatical else 0
    why = f"unknown: {' '.join(result.unknown)}" if result.unknown else result.problem
    return f"expected {expected}, got {result.count}" + (f" ({why})" if why else "")


def _share(accepted: int, total: int, quality: str) -> str:
    if not total:
        return f"the suite has no {quality} sentences"
    return f"{accepted} of {total} {quality} sentences parse ({accepted / total:.1%})"
