"""`gramend explain`: why a sentence does not parse, or which rule lets a starred one in."""

import argparse
import json
from dataclasses import asdict
from functools import partial

from gramend.cli import options
from gramend.corpus.annotations import split_star
from gramend.corpus.brackets import Brackets
from gramend.corpus.look_alikes import visible
from gramend.corpus.sentences import Entry, read_corpus, split_words
from gramend.corpus.tidying import tidied
from gramend.diagnosis.causes import Explanation, explain
from gramend.errors import GramendError
from gramend.progress import terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("words", metavar="SENTENCE", nargs="+", help="in quotes or not")
    parser.add_argument(
        "--must-fail", action="store_true", help="name the rule that lets it in, as a * does"
    )
    parser.add_argument(
        "--keep", metavar="CORPUS", help="good sentences, which help to tell which rule that is"
    )
    options.add_splitting(parser)
    options.add_spelling(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> int:
    grammar = options.load_grammar(arguments)
    starred, text = split_star(grammar, visible(" ".join(arguments.words)))
    split = partial(split_words, punctuation=arguments.tokenize, characters=arguments.chars)
    words, phrases = (
        (split(text), ())
        if arguments.verbatim
        else Brackets([text], grammar).read(text, "the sentence", split)
    )
    entry = Entry(words, 1, phrases=phrases)
    if not words:
        raise GramendError("the sentence has no words")
    entries = read_corpus(arguments.keep, grammar=grammar) if arguments.keep else []
    keep = [entry.words for entry in entries if entry.grammatical]
    if arguments.tidy:
        [entry] = tidied(grammar, [entry], "the sentence", guess=True)
    with terminal_progress() as progress:
        progress("looking for causes", 0, 0)
        explanation = explain(grammar, entry, must_fail=starred or arguments.must_fail, keep=keep)
    return show(explanation, arguments)


def show(explanation: Explanation, arguments: argparse.Namespace) -> int:
    """Print it, and give the exit status."""
    print(_as_json(explanation) if arguments.json else _as_text(explanation))
    result = explanation.result
    parses_well = result.accepted and all(c.kind != "missing_rule" for c in explanation.causes)
    return 0 if (result.parses == 0 if explanation.must_fail else parses_well) else 1


def _as_json(explanation: Explanation) -> str:
    result = explanation.result
    causes = [
        {name: value for name, value in asdict(cause).items() if value}
        for cause in explanation.causes
    ]
    record = {"sentence": " ".join(result.words), "parses": result.count, "causes": causes}
    return json.dumps(record | ({"problem": result.problem} if result.problem else {}))


def _as_text(explanation: Explanation) -> str:
    result = explanation.result
    verdicts = {0: "no parse", 1: "1 parse", "infinite": "infinitely many parses"}
    verdict = "not counted" if result.parses is None else f"{result.count} parses"
    star = "* " * explanation.must_fail
    lines = [f"{star}{' '.join(result.words)}: {verdicts.get(result.count, verdict)}"]
    if result.problem:
        lines.append(result.problem)
    lines += map(str, result.trees)
    for number, cause in enumerate(explanation.causes, 1):
        lines.append(f"{number}. {cause.message}".replace("\n", "\n   "))
    return "\n".join(lines)
