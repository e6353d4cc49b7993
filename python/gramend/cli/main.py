"""Choosing a command, and the manners that all commands share."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gramend import __version__
from gramend.errors import GramendError

COMMANDS = {
    "demo": "remove a rule from the bundled grammar and learn it back",
    "parse": "count and show the parses of sentences",
    "explain": "say why a sentence does not parse",
    "learn": "propose the rules that a grammar is missing",
    "check": "look for slips in a grammar",
    "test": "run a test suite of good and bad sentences",
    "generate": "make random sentences from a grammar",
    "convert": "write a grammar in another notation",
    "experiment": "remove rules, learn them back and measure the result",
    "repl": "work on a grammar at the Prolog toplevel",
    "induce": "learn a grammar from example strings",
    "anaphora": "classify definite noun phrases and harvest relations",
}

ERROR_STATUS = 2
INTERRUPT_STATUS = 130
BROKEN_PIPE_STATUS = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("gramend: interrupted", file=sys.stderr)
        return INTERRUPT_STATUS
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE_STATUS
    except (GramendError, OSError) as error:
        print(f"gramend: {error}", file=sys.stderr)
        return ERROR_STATUS
    except (MemoryError, RecursionError):
        print("gramend: the input is too large or too deeply nested", file=sys.stderr)
        return ERROR_STATUS
    return status


def _run(argv: list[str]) -> int:
    if not argv or argv[0] not in COMMANDS:
        overview = _overview()
        overview.parse_args(argv)
        overview.print_help()
        return 0
    name = argv[0]
    voice = import_module("gramend.cli.voice")
    command = import_module(f"gramend.cli.{name}")
    parser = argparse.ArgumentParser(
        prog=f"gramend {name}", description=f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}."
    )
    command.add_arguments(parser)
    voice.add_arguments(name, parser)
    arguments = parser.parse_args(argv[1:])
    status = voice.run(name, arguments)
    return int(command.run(arguments)) if status is None else status


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gramend",
        description="Takes a grammar and sentences it fails on, and proposes the missing rules.",
        epilog="`gramend COMMAND --help` describes one command. Start with `gramend demo`.",
    )
    parser.add_argument("--version", action="version", version=f"gramend {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
