"""Options that several commands share."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from gramend.corpus.sentences import Entry, Sentence, read_corpus

if TYPE_CHECKING:
    from gramend.grammar import Grammar


def natural(text: str) -> int:
    """An argument type: 0, 1, 2 and so on."""
    return _at_least(0, text)


def positive(text: str) -> int:
    """An argument type: 1, 2, 3 and so on."""
    return _at_least(1, text)


def _at_least(least: int, text: str) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of {least} or more")
    return int(text)


def add_grammar(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("grammar", metavar="GRAMMAR", help="a .ug, .cfg, .pcfg, .fcfg or .pl file")
    parser.add_argument("--start", metavar="CATEGORY", help="use this start category")
    parser.add_argument("--encoding", metavar="NAME", help="of the input files (default: utf-8)")


def add_corpus(parser: argparse.ArgumentParser, metavar: str = "SENTENCES") -> None:
    parser.add_argument("corpus", metavar=metavar, help="one sentence a line; - for standard input")
    add_tokenize(parser)


def add_tokenize(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tokenize", action="store_true", help="split punctuation off the words")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="cores to use (default: all)")


def add_report(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--report", metavar="FILE.html", help="also write the results as a page")


def load_grammar(arguments: argparse.Namespace) -> Grammar:
    from gramend.grammar import Grammar

    return Grammar.load(arguments.grammar, start=arguments.start, encoding=arguments.encoding)


def print_warnings(grammar: Grammar) -> None:
    for warning in grammar.warnings:
        print(f"{grammar.name}:{warning.line}: warning: {warning.message}", file=sys.stderr)


def load_corpus(arguments: argparse.Namespace, path: str | None = None) -> list[Entry]:
    """The command's corpus, or another sentence file read with the same options."""
    return read_corpus(
        path or arguments.corpus, encoding=arguments.encoding, tokenize=arguments.tokenize
    )


def load_judged_corpus(arguments: argparse.Namespace) -> tuple[list[Sentence], list[Sentence]]:
    """The command's corpus: the sentences to learn from, and the starred ones."""
    entries = load_corpus(arguments)
    return (
        [entry.words for entry in entries if not entry.starred],
        [entry.words for entry in entries if entry.starred],
    )
