"""Options that several commands share."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from gramend import voice
from gramend.corpus.sentences import Entry, Sentence, read_corpus
from gramend.errors import GramendError
from gramend.files import display_name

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
    """For a command that reads no other file, so that --encoding can only mean the grammar's."""
    _add_grammar(parser, "--encoding")


def _add_grammar(parser: argparse.ArgumentParser, *encoding_flags: str) -> None:
    add = parser.add_argument
    add("grammar", metavar="GRAMMAR", help="a .ug, .cfg, .pcfg, .fcfg, .pl or hassil file")
    add("--start", metavar="CATEGORY", help="use this start category")
    add(
        "--with",
        dest="with_files",
        action="append",
        default=[],
        metavar="FILE",
        help="a Prolog file that is loaded before GRAMMAR; may be repeated",
    )
    add("--grammar-encoding", *encoding_flags, metavar="NAME", help="default: utf-8")


def add_grammar_and_corpus(
    parser: argparse.ArgumentParser, metavar: str, default: str | None = None
) -> None:
    """`default` says what stands in for the corpus, if it may be left out."""
    _add_grammar(parser)
    parser.add_argument(
        "corpus",
        metavar=metavar,
        nargs="?" if default else None,
        help=f"default: {default}" if default else "one sentence a line; - for standard input",
    )
    group = parser.add_argument_group("reading sentences")
    group.add_argument("--encoding", metavar="NAME", help="of the sentences (default: utf-8)")
    group.add_argument("--column", metavar="NAME", help="a table's heading or number, from 1")
    add_splitting(group)
    add_spelling(group)


def add_tokenize(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--tokenize", action="store_true", help="split punctuation off the words")


def add_splitting(parser: argparse._ActionsContainer) -> None:
    add_tokenize(parser)
    parser.add_argument("--chars", action="store_true", help="make each character a word")


def add_spelling(parser: argparse._ActionsContainer) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--tidy", action="store_true", help="fit capitals and punctuation to the grammar's words")
    add("--verbatim", action="store_true", help="take every word as written")


def add_guide(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--guide", metavar="MODEL", help="a spaCy model that gives trees for the plain sentences"
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="cores to use (default: all)")


def add_report(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--report", metavar="FILE.html", help="also write the results as a page")


def load_grammar(arguments: argparse.Namespace, path: str | None = None) -> Grammar:
    """The command's grammar, or another read with the same options."""
    from gramend.grammar import Grammar

    return Grammar.load(
        path or arguments.grammar,
        start=arguments.start,
        encoding=arguments.grammar_encoding,
        with_files=arguments.with_files,
    )


def print_warnings(grammar: Grammar) -> None:
    for warning in grammar.warnings:
        print(f"{grammar.name}:{warning.line}: warning: {warning.message}", file=sys.stderr)


def load_corpus(
    arguments: argparse.Namespace, grammar: Grammar, path: str | None = None
) -> list[Entry]:
    """The command's corpus, or another read like it, with the words as they are written."""
    column, path = None if path else arguments.column, path or arguments.corpus
    entries = _read(arguments, grammar, path, arguments.encoding, column)
    grammar.expect_words(entry.words for entry in entries)
    if not arguments.tidy:
        return entries
    from gramend.corpus.tidying import tidied

    return tidied(grammar, entries, display_name(path), guess=True)


def load_judged_corpus(
    arguments: argparse.Namespace,
    grammar: Grammar,
    reject: str | None = None,
    reject_encoding: str | None = None,
) -> tuple[list[Sentence], list[Sentence]]:
    """The words alone of `load_judged_entries`."""
    good, bad = load_judged_entries(arguments, grammar, reject, reject_encoding)
    return [entry.words for entry in good], bad


@voice.see("corpus")
def load_judged_entries(
    arguments: argparse.Namespace,
    grammar: Grammar,
    reject: str | None = None,
    reject_encoding: str | None = None,
) -> tuple[list[Entry], list[Sentence]]:
    """The sentences to learn from, and those that must fail, with all of the file `reject`."""
    from gramend.corpus.tidying import tidied
    from gramend.diagnosis.findings import refuse_unquoted_words

    name = display_name(arguments.corpus)
    written = _read(arguments, grammar, arguments.corpus, arguments.encoding, arguments.column)
    own = len(written)
    if reject:
        try:
            rejected = _read(
                arguments, grammar, reject, reject_encoding or arguments.encoding, None
            )
        except GramendError as error:
            raise GramendError(str(error).replace("--encoding", "--reject-encoding")) from None
        written += [entry._replace(starred=True) for entry in rejected]
    entries = written
    grammar.expect_words(entry.words for entry in written)
    if not arguments.verbatim:
        refuse_unquoted_words(grammar, (entry.words for entry in written if entry.grammatical))
        entries = tidied(grammar, written, name, guess=arguments.tidy)
    _note_changes(name, written[:own], entries[:own], quiet=arguments.tidy)
    good = [entry for entry in entries if entry.grammatical and entry.words]
    # A sentence may be bad for its capital alone.
    taken = {entry.words for entry in good}
    bad = [
        before.words if entry.words in taken else entry.words
        for before, entry in zip(written, entries, strict=True)
        if not entry.grammatical and entry.words
    ]
    if model := getattr(arguments, "guide", None):
        from gramend.corpus.guiding import guide

        good = guide(grammar, good, model)
    return good, bad


def _read(
    arguments: argparse.Namespace,
    grammar: Grammar,
    path: str,
    encoding: str | None,
    column: str | None,
) -> list[Entry]:
    return read_corpus(
        path,
        grammar=grammar,
        encoding=encoding,
        tokenize=arguments.tokenize,
        characters=arguments.chars,
        column=column,
        verbatim=arguments.verbatim,
    )


def _note_changes(name: str, written: list[Entry], entries: list[Entry], *, quiet: bool) -> None:
    def note(found: list[Entry], text: str) -> None:
        more = f" (and {len(found) - 1:,} more)" * (len(found) > 1)
        print(f"{name}:{found[0].line}: note: {text}{more}", file=sys.stderr)

    if empty := [entry for entry in entries if not entry.words]:
        note(empty, "left out, as it holds no sentence")
    changed = [new for old, new in zip(written, entries, strict=True) if new.words and new != old]
    if changed and not quiet:
        note(changed, f'read as "{" ".join(changed[0].words)}", as --tidy does in parse and test')
