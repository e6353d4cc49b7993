"""`gramend demo`"""

import argparse

from gramend.corpus.sentences import read_sentences
from gramend.experiment.making import find_rules
from gramend.files import bundled
from gramend.grammar import Grammar
from gramend.mending.learning import learn
from gramend.progress import terminal_progress
from gramend.report import terminal, words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--remove", default="vp -> v np", metavar="RULE", help="default: %(default)r"
    )


def run(arguments: argparse.Namespace) -> int:
    grammar_file, corpus_file = bundled("grammars/english.ug"), bundled("corpora/english.txt")
    grammar, sentences = Grammar.load(grammar_file), read_sentences(corpus_file)
    removed = [grammar.rules[position] for position in find_rules(grammar, arguments.remove)]
    print(f"Removing {removed[0].skeleton} from the bundled English grammar.", flush=True)
    with terminal_progress() as progress:
        damaged = grammar.without(rule.position for rule in removed)
        mending = learn(damaged, sentences, progress=progress)
    total = len(sentences)
    print(f"It now parses {words.coverage(total, len(mending.failing))}. These fail:\n")
    print(*terminal.indented(words.examples(mending.failing, 3)), sep="\n")
    print("\nFrom the damaged grammar and the sentences alone:\n")
    learned = [hypothesis.text for hypothesis in mending.accepted] or ["nothing"]
    columns = {"removed": [rule.text for rule in removed], "learned": learned}
    print(*terminal.side_by_side(columns), sep="\n")
    print(f"\nThe mended grammar parses {words.coverage(total, len(mending.unexplained))}.")
    print("\nOn your own files: gramend learn GRAMMAR CORPUS --output MENDED")
    return 0
