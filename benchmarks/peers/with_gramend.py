"""with_gramend.py GRAMMAR SENTENCES JOBS: count every parse, starting with empty tables.

Prints the seconds of importing and loading and of parsing, and the sentences accepted.
"""

import sys
from pathlib import Path
from time import perf_counter

began = perf_counter()
from gramend.grammar import Grammar  # noqa: E402
from gramend.parsing import parse  # noqa: E402

grammar = Grammar.load(sys.argv[1])
parse(grammar, [["no such word"]])  # Loads the parser's code and indexes the rules; fills no chart.
sentences = Path(sys.argv[2]).read_text().splitlines()
loaded = perf_counter()
accepted = sum(result.accepted for result in parse(grammar, sentences, jobs=int(sys.argv[3])))
print(loaded - began, perf_counter() - loaded, accepted)
