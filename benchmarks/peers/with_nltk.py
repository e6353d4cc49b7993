"""with_nltk.py GRAMMAR SENTENCES: fill NLTK's charts, with its fastest strategy.

Prints the seconds of importing and loading and of parsing, and the sentences accepted.
"""

import sys
from pathlib import Path
from time import perf_counter

began = perf_counter()
from nltk.grammar import CFG, FeatureGrammar  # noqa: E402
from nltk.parse import FeatureChartParser, IncrementalLeftCornerChartParser  # noqa: E402

path, corpus = map(Path, sys.argv[1:])
text = path.read_text(encoding="latin-1")
if path.suffix == ".fcfg":
    grammar = FeatureGrammar.fromstring(text)
    parser = FeatureChartParser(grammar, max_time=None)
else:
    grammar = CFG.fromstring(text)
    parser = IncrementalLeftCornerChartParser(grammar, max_time=None)


def accepts(words: list[str]) -> bool:
    try:
        grammar.check_coverage(words)
    except ValueError:
        return False
    whole = parser.chart_parse(words).select(start=0, end=len(words), is_complete=True)
    return any(edge.lhs() == grammar.start() for edge in whole)


loaded = perf_counter()
accepted = sum(accepts(line.split()) for line in corpus.read_text().splitlines())
print(loaded - began, perf_counter() - loaded, accepted)
