"""`gramend learn`"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from gramend.cli import options
from gramend.corpus.growth import split_by_parsing
from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.files import STANDARD_INPUT, check_output, display_name, write_atomically
from gramend.grammar import Grammar
from gramend.meanings.checking import refuse_unreadable
from gramend.mending.learning import learn
from gramend.mending.results import Hypothesis, Mending
from gramend.mending.todo import Gap
from gramend.progress import terminal_progress
from gramend.report.terminal import indented, mending_lines
from gramend.report.words import examples
from gramend.saving.destination import Destination
from gramend.saving.reviews import check_grammar_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar_and_corpus(parser, "CORPUS")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", metavar="FILE", help="write the mended grammar here")
    where.add_argument("--in-place", action="store_true", help="mend GRAMMAR itself")
    parser.add_argument("--reject", metavar="FILE", help="sentences that must fail")
    parser.add_argument(
        "--reject-encoding", metavar="NAME", help="of that file (default: the corpus's)"
    )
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
    how.add_argument("--diff", action="store_true", help="print the changes as a patch")
    parser.add_argument("--full", action="store_true", help="show whole rules and whole lists")
    parser.add_argument(
        "--verbose", action="store_true", help="show why each repair beat its rivals"
    )
    options.add_guide(parser)
    options.add_report(parser)
    options.add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    destination = _checked_destination(arguments)
    grammar = options.load_grammar(arguments)
    if not arguments.review:
        check_grammar_output(arguments.output, grammar)
    sentences, reject = options.load_judged_entries(
        arguments, grammar, arguments.reject, arguments.reject_encoding
    )
    if not sentences and not reject:
        raise GramendError(
            f"{display_name(arguments.corpus)}: there are no sentences to learn from"
        )

    refuse_unreadable(grammar, sentences, display_name(arguments.corpus))
    options.print_warnings(grammar)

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

        _write_report(review(grammar, learner, reject, destination, arguments), arguments)
        return 0
    mending = learner(grammar, reject)
    # Files come first, as printing may end in a closed pipe. A failed write still prints.
    try:
        if destination:
            destination.save(grammar, mending.mended())
        _write_report(mending, arguments)
    except GramendError:
        _print(mending, arguments)
        raise
    _print(mending, arguments)
    if let_through := split_by_parsing(mending.mended(), reject, arguments.jobs)[0]:
        heading = "gramend: warning: these must fail, and still parse:"
        print(heading, *indented(examples(let_through, 5)), sep="\n", file=sys.stderr)
    if destination and not arguments.json:
        print(f"Wrote {destination.path}", file=sys.stderr)
    return 0


def _write_report(mending: Mending, arguments: argparse.Namespace) -> None:
    if arguments.additions:
        write_atomically(arguments.additions, mending.additions())  # type: ignore[attr-defined]
    if arguments.report:
        from gramend.report.pages import mending_page

        with terminal_progress() as progress:
            progress("drawing the report", 0, 0)
            write_atomically(arguments.report, mending_page(mending, arguments.jobs))


def _print(mending: Mending, arguments: argparse.Namespace) -> None:
    if arguments.json:
        print(json.dumps(_as_json(mending), ensure_ascii=False), flush=True)
    elif arguments.diff:
        from gramend.saving.patch import patch

        sys.stdout.buffer.write(patch(mending.grammar, mending.mended()))
        sys.stdout.buffer.flush()
    else:
        for line in mending_lines(mending, full=arguments.full, verbose=arguments.verbose):
            print(line, flush=True)


def _checked_destination(arguments: argparse.Namespace) -> Destination | None:
    files = [arguments.corpus, arguments.reject, arguments.constraints]
    if files.count(STANDARD_INPUT) + arguments.review > 1:
        raise GramendError("only one of CORPUS, --reject and --review can use standard input")
    check_output(arguments.output, files)
    check_output(arguments.output, [arguments.grammar], advice="use --in-place if you mean to")
    check_output(arguments.report, [*files, arguments.grammar, arguments.output])
    check_output(
        arguments.additions,
        [*files, arguments.grammar, *arguments.with_files, arguments.output, arguments.report],
    )
    if arguments.in_place:
        if not Path(arguments.grammar).is_dir():
            check_output(arguments.grammar, files)
        return Destination(arguments.grammar)
    return Destination(arguments.output) if arguments.output else None


def _as_json(mending: Mending) -> dict[str, object]:
    hypotheses = [
        {"rank": rank, "accepted": rank <= len(mending.accepted)} | _hypothesis_json(hypothesis)
        for rank, hypothesis in enumerate(mending.ranked, 1)
    ]
    return {
        "sentences": len(mending.sentences),
        "failing": len(mending.failing),
        "hypotheses": hypotheses,
        "unexplained": list(map(" ".join, mending.unexplained)),
        "admitted": list(map(" ".join, mending.admitted)),
        "still_admitted": list(map(" ".join, mending.still_admitted)),
        "misread": [one._asdict() | {"words": " ".join(one.words)} for one in mending.misread],
        "todo": list(map(_gap_json, mending.todo)),
    }


def _hypothesis_json(hypothesis: Hypothesis) -> dict[str, object]:
    return {
        "text": hypothesis.text,
        "skeleton": hypothesis.skeleton,
        "kind": hypothesis.kind,
        "mends": list(map(" ".join, hypothesis.mends)),
        "score": hypothesis.score,
        "nearest": hypothesis.nearest,
        "terms": dict(hypothesis.terms),
        "rivals": list(map(_hypothesis_json, hypothesis.rivals)),
        "definition": hypothesis.definition,
        "replaces": hypothesis.replaces,
        "notes": hypothesis.notes,
        "meaning": hypothesis.meaning,
    }


def _gap_json(gap: Gap) -> dict[str, object]:
    return {
        "kind": gap.kind,
        "places": gap.places,
        "count": gap.count,
        "examples": gap.examples,
        "sentences": list(map(" ".join, gap.sentences)),
        "guess": gap.guess.text if gap.guess else None,
    }
