"""`gramend explain`: why a sentence does not parse."""

import argparse
import json
from dataclasses import asdict

from gramend.cli import options
from gramend.corpus.look_alikes import visible
from gramend.corpus.sentences import Entry, split_words
from gramend.corpus.tidying import tidied
from gramend.diagnosis.causes import Explanation, explain
from gramend.errors import GramendError
from gramend.progress import terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("words", metavar="SENTENCE", nargs="+", help="in quotes or not")
    options.add_splitting(parser)
    options.add_tidy(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> int:
    text = visible(" ".join(arguments.words))
    words = split_words(text, punctuation=arguments.tokenize, characters=arguments.chars)
    if not words:
        raise GramendError("the sentence has no words")
    grammar = options.load_grammar(arguments)
    if arguments.tidy:
        words = tidied(grammar, [Entry(words, 1)], "the sentence", guess=True)[0].words
    with terminal_progress() as progress:
        progress("looking for causes", 0, 0)
        explanation = explain(grammar, words)
    print(_as_json(explanation) if arguments.json else _as_text(explanation))
    return 0 if explanation.result.accepted else 1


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
    lines = [f"{' '.join(result.words)}: {verdicts.get(result.count, verdict)}"]
    if result.problem:
        lines.append(result.problem)
    lines += map(str, result.trees)
    for number, cause in enumerate(explanation.causes, 1):
        lines.append(f"{number}. {cause.message}".replace("\n", "\n   "))
    return "\n".join(lines)
