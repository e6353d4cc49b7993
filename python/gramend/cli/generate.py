"""`gramend generate`: random sentences, or all of them."""

import argparse
import sys

from gramend.cli import options
from gramend.parsing import generate, language
from gramend.progress import terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar(parser)
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument(
        "-n",
        "--count",
        type=options.natural,
        default=10,
        metavar="N",
        help="how many different sentences (default: 10)",
    )
    amount.add_argument("--all", action="store_true", help="list every sentence, shortest first")
    parser.add_argument("--max-words", type=options.natural, metavar="N", help="at most N words")
    parser.add_argument("--seed", type=int, default=0, help="of the random choices (default: 0)")


def run(arguments: argparse.Namespace) -> int:
    grammar = options.load_grammar(arguments)
    with terminal_progress() as progress:
        progress("generating", 0, 0)
        if arguments.all:
            sentences = language(grammar, max_words=arguments.max_words)
        else:
            sentences = generate(
                grammar, arguments.count, seed=arguments.seed, max_words=arguments.max_words
            )
    for words in sentences:
        print(" ".join(words))
    if not arguments.all and len(sentences) < arguments.count:
        print(f"gramend: found {len(sentences)} of {arguments.count} sentences", file=sys.stderr)
    return 0
