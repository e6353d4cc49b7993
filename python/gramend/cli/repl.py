"""`gramend repl`: the SWI-Prolog toplevel, with a grammar loaded."""

import argparse

from gramend.cli import options
from gramend.repl import repl


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("--weights", metavar="CORPUS", help="sentences that best/1 ranks trees by")


def run(arguments: argparse.Namespace) -> int:
    return repl(
        arguments.grammar,
        start=arguments.start,
        encoding=arguments.grammar_encoding,
        with_files=arguments.with_files,
        weights=arguments.weights,
    )
