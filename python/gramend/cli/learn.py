"""`gramend learn`"""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from gramend.cli import options
from gramend.corpus.growth import split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.files import STANDARD_INPUT, check_output, display_name, write_atomically
from gramend.grammar import Grammar
from gramend.mending.learning import learn
from gramend.mending.results import Mending
from gramend.progress import terminal_progress
from gramend.report.terminal import indented, mending_lines
from gramend.report.words import examples


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar(parser)
    options.add_corpus(parser, "CORPUS")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", metavar="FILE", help="write the mended grammar here")
    where.add_argument("--in-place", action="store_true", help="add the rules to GRAMMAR itself")
    parser.add_argument("--reject", metavar="FILE", help="sentences that must fail")
    parser.add_argument(
        "--method",
        choices=["gramend", "paper"],
        default="gramend",
        help="paper is Pulman and Cussens's procedure (default: gramend)",
    )
    parser.add_argument(
        "--constraints", type=Path, metavar="FILE", help="a Prolog file that defines forbidden/2"
    )
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--review", action="store_true", help="judge the hypotheses one by one")
    how.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--full", action="store_true", help="show whole rules and whole lists")
    options.add_report(parser)
    options.add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    output = _checked_output(arguments)
    grammar = options.load_grammar(arguments)
    sentences, reject = options.load_judged_corpus(arguments)
    if arguments.reject:
        reject += [entry.words for entry in options.load_corpus(arguments, arguments.reject)]
    if not sentences:
        raise GramendError(
            f"{display_name(arguments.corpus)}: there are no sentences to learn from"
        )

    options.print_warnings(grammar)
    if let_through := split_by_parsing(grammar, reject, arguments.jobs)[0]:
        heading = "gramend: warning: these must fail but parse already, which no new rule can mend:"
        print(heading, *indented(examples(let_through, 5)), sep="\n", file=sys.stderr)

    def learner(grammar: Grammar, reject: Sequence[Sentence]) -> Mending:
        with terminal_progress() as progress:
            return learn(
                grammar,
                sentences,
                reject=reject,
                method=arguments.method,
                jobs=arguments.jobs,
                constraints=arguments.constraints,
                progress=progress,
            )

    if arguments.review:
        from gramend.cli.review import review

        mending = review(grammar, learner, reject, output, arguments)
    else:
        mending = learner(grammar, reject)
        # Written first: printing may end early, in a closed pipe.
        if output:
            mending.mended().save(output)
    if arguments.report:
        from gramend.report.pages import mending_page

        with terminal_progress() as progress:
            progress("drawing the report", 0, 0)
            write_atomically(arguments.report, mending_page(mending, arguments.jobs))
    if arguments.json:
        print(json.dumps(_as_json(mending), ensure_ascii=False))
    elif not arguments.review:
        print(*mending_lines(mending, full=arguments.full), sep="\n", flush=True)
        if output:
            print(f"Wrote {output}", file=sys.stderr)
    return 0


def _checked_output(arguments: argparse.Namespace) -> str | None:
    files = [arguments.corpus, arguments.reject, arguments.constraints]
    if files.count(STANDARD_INPUT) + arguments.review > 1:
        raise GramendError("only one of CORPUS, --reject and --review can use standard input")
    check_output(arguments.output, files)
    check_output(arguments.output, [arguments.grammar], advice="use --in-place if you mean to")
    check_output(arguments.report, [*files, arguments.grammar, arguments.output])
    output: str | None = arguments.grammar if arguments.in_place else arguments.output
    return output


def _as_json(mending: Mending) -> dict[str, object]:
    hypotheses = [
        {"rank": rank, "accepted": rank <= len(mending.accepted)}
        | asdict(hypothesis)
        | {"mends": list(map(" ".join, hypothesis.mends))}
        for rank, hypothesis in enumerate(mending.ranked, 1)
    ]
    return {
        "sentences": len(mending.sentences),
        "failing": len(mending.failing),
        "hypotheses": hypotheses,
        "unexplained": list(map(" ".join, mending.unexplained)),
    }
