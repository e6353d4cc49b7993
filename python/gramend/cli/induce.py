"""`gramend induce`: a grammar from example strings."""

from __future__ import annotations

import argparse
import sys

from gramend.cli import options
from gramend.errors import GramendError
from gramend.files import STANDARD_INPUT, check_output, display_name, write_atomically
from gramend.grammar import Grammar, notation_of
from gramend.progress import terminal_progress
from gramend.strings.examples import Sample, read_sample
from gramend.strings.induction import ALGORITHMS, FEWEST_TO_HOLD_OUT, induce

_ROMAN = {"i": "1", "ii": "2", "iii": "3"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "accept", metavar="ACCEPT", help="strings of the language, one a line; or an Abbadingo file"
    )
    add("--reject", metavar="FILE", help="strings that are not in the language")
    add(
        "--method",
        "--algorithm",
        choices=ALGORITHMS,
        default="merge",
        type=_algorithm,
        help="1, 2 and 3 are the paper's algorithms (default: merge)",
    )
    add("-o", "--output", metavar="FILE", help="write here, in the notation of the extension")
    options.add_tokenize(parser)
    add("--chars", action="store_true", help="split strings into characters, not at white space")
    add("--from", dest="earlier", metavar="FILE.cfg", help="go on from a result of 1, 2 or 3")
    add("--test", metavar="FILE", help="held-out strings to accept (default: a fifth of the input)")
    add("--test-reject", metavar="FILE", help="held-out strings to reject")
    add(
        "--noise",
        type=float,
        metavar="SHARE",
        help="the most labels that merge may overrule (0.15)",
    )
    add("--seed", type=options.natural, default=0, metavar="N", help="for the split and the search")
    add("--encoding", metavar="NAME", help="of the string files (default: utf-8)")


def _algorithm(text: str) -> str:
    return _ROMAN.get(text.lower(), text.lower())


def run(arguments: argparse.Namespace) -> int:
    inputs = [arguments.accept, arguments.reject, arguments.test, arguments.test_reject]
    check_output(arguments.output, [*inputs, arguments.earlier])
    notation = "cfg" if arguments.output is None else notation_of(arguments.output)
    if inputs.count(STANDARD_INPUT) > 1:
        raise GramendError("only one of the string files can be standard input")
    if arguments.test_reject and not arguments.test:
        raise GramendError("--test-reject needs --test")

    def read(accept: str, reject: str | None) -> Sample:
        sample = read_sample(
            accept,
            reject,
            characters=arguments.chars,
            encoding=arguments.encoding,
            tokenize=arguments.tokenize,
        )
        if not sample.positive:
            raise GramendError(f"{display_name(accept)}: there is no string to accept")
        return sample

    sample = read(arguments.accept, arguments.reject)
    test = read(arguments.test, arguments.test_reject) if arguments.test else None
    with terminal_progress() as progress:
        result = induce(
            sample,
            arguments.method,
            test=test,
            earlier=Grammar.load(arguments.earlier) if arguments.earlier else None,
            noise=arguments.noise,
            seed=arguments.seed,
            progress=progress,
        )
    report = [str(result)]
    if result.held_out is None:
        report.append(f"With fewer than {FEWEST_TO_HOLD_OUT} different strings, none is held out.")
    if not sample.negative and not (test and test.negative):
        report.append("With no strings to reject, these figures cannot show overgeneration.")
    if result.learner.reads_tags:
        report.append(
            "Tagged strings are scored by their tags. `gramend learn` adds unknown words."
        )
    if _looks_like_characters(sample):
        report.append("Each line is one word. To split it into characters, give --chars.")
    if arguments.output is None:
        sys.stdout.write(result.learner.dumps())
        print(*report, sep="\n", file=sys.stderr)
        return 0
    learner = result.learner
    text = learner.dumps() if notation == "cfg" else learner.grammar().dumps(notation)
    write_atomically(arguments.output, text)
    print(*report, f"Wrote {arguments.output}, learned from all {len(sample):,} strings.", sep="\n")
    return 0


def _looks_like_characters(sample: Sample) -> bool:
    return not sample.characters and all(len(example.symbols) <= 1 for example in sample.positive)
