"""`gramend convert`."""

import argparse
import sys

from gramend.cli.options import add_grammar, load_grammar, print_warnings
from gramend.errors import GramendError
from gramend.files import check_output, write_atomically
from gramend.grammar import NOTATIONS, named_notation, notation_of
from gramend.saving.reviews import check_grammar_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_grammar(parser)
    parser.add_argument(
        "target", nargs="?", metavar="OUTPUT", help="the file to write; default: standard output"
    )
    parser.add_argument("--output", metavar="FILE", help="the same as OUTPUT")
    parser.add_argument(
        "--to",
        type=_notation,
        choices=NOTATIONS,
        help="the notation to write (default: the one that OUTPUT's extension names)",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.target and arguments.output:
        raise GramendError("name one file to write, not two")
    output = arguments.target or arguments.output
    if output == "-":
        output = None
    if not (arguments.to or output):
        raise GramendError("name a file to write, or a notation with --to")
    check_output(output, [arguments.grammar])
    notation = arguments.to or notation_of(output)
    if output and named_notation(output) not in (None, notation):
        raise GramendError(f"{output}: its extension names another notation than --to {notation}")
    check_grammar_output(output)
    grammar = load_grammar(arguments)
    check_output(output, grammar.files)
    if grammar.notation == "dcg":
        print_warnings(grammar)
    text = grammar.dumps(notation)
    if output:
        write_atomically(output, text)
    else:
        sys.stdout.write(text)
    return 0


def _notation(text: str) -> str:
    name = text.lower().removeprefix(".")
    return "dcg" if name in ("pl", "pro", "prolog") else name
