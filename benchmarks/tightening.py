"""How often ten starred sentences bring back a deleted feature constraint.

Each case is printed on standard error as it ends, and the table on standard output.
"""

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from common import markdown_row, markdown_table, percent
from gramend.corpus.sentences import read_sentences
from gramend.experiment.cases import Case, read_cases, write_cases
from gramend.experiment.loosening import LooseCaseMaker
from gramend.experiment.outcomes import Outcome
from gramend.experiment.trial import judge
from gramend.files import bundled
from gramend.grammar import Grammar
from gramend.mending.learning import learn
from gramend.mending.replacing import positions_of
from restoration import Work, codeco, stored


def english(seed: int) -> Work:
    grammar = Grammar.load(bundled("grammars/english.ug"))
    return Work(grammar, read_sentences(bundled("corpora/english.txt")), [])


WORKS: dict[str, Callable[[int], Work]] = {
    "feat1": lambda seed: stored("feat1.fcfg"),
    "german": lambda seed: stored("german.fcfg"),
    "english": english,
    "codeco": codeco,
    "alvey": lambda seed: stored("alvey.fcfg"),
}


def cases_of(name: str, work: Work, lexical: bool, arguments: argparse.Namespace) -> list[Case]:
    kind = "entries" if lexical else "rules"
    file = arguments.keep and arguments.keep / f"{name}.{kind}.{arguments.seed}.jsonl"
    if file and file.exists():
        return read_cases(file)[: arguments.cases]
    maker = LooseCaseMaker(work.grammar, work.corpus, seed=arguments.seed, jobs=arguments.jobs)
    positions = [rule.position for rule in work.grammar.rules if rule.lexical == lexical]
    cases = maker.loose_cases(positions, sample=arguments.cases)
    if file:
        write_cases(file, cases)
    return cases


def measure(work: Work, case: Case, jobs: int | None) -> tuple[Outcome, bool, float]:
    """The outcome, whether the very rule is back and no other is changed, and CPU seconds."""
    damaged = case.damaged(work.grammar)
    began, began_cpu = time.perf_counter(), time.process_time()
    mending = learn(damaged, work.corpus, reject=case.starred, jobs=jobs)
    seconds, cpu = time.perf_counter() - began, time.process_time() - began_cpu
    learned = tuple(one.text for one in mending.accepted)
    totals = 0, len(case.accept), len(case.reject), *judge(mending.mended(), case, jobs)
    same = len(learned) == 1 and case.remove[0] in positions_of(work.grammar, learned[0], "same")
    outcome = Outcome(case.name, "gramend", *totals, (), learned, seconds, loosened=True)
    return outcome, same, cpu


def row(name: str, work: Work, cases: list[Case], jobs: int | None) -> list[object]:
    results = []
    for case in cases:
        results.append(measure(work, case, jobs))
        one, same, cpu = results[-1]
        verdict = "same rule" if same else "restored" if one.restored else "NOT restored"
        print(
            f"{name} {one.case}: good {one.good}/{one.good_total}, bad {one.bad}/{one.bad_total}, "
            f"{cpu:.1f} CPU s, {verdict}",
            file=sys.stderr,
        )
    outcomes, sames, cpus = zip(*results, strict=True)
    return [
        name,
        f"{sum(one.restored for one in outcomes)} of {len(outcomes)}",
        sum(sames),
        percent(sum(one.good for one in outcomes), sum(one.good_total for one in outcomes)),
        percent(sum(one.bad for one in outcomes), sum(one.bad_total for one in outcomes)),
        f"{median(one.seconds for one in outcomes):.1f} s",
        f"{median(cpus):.1f} s",
        f"{max(cpus):.1f} s",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", metavar="WORK", help=f"of: {' '.join(WORKS)}")
    parser.add_argument("--cases", type=int, default=4, metavar="N", help="for each row")
    parser.add_argument("--entries", action="store_true", help="loosen entries, not rules")
    parser.add_argument("--good", type=int, metavar="N", help="learn from only N good sentences")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save and reuse the cases")
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    if unknown := set(arguments.works) - set(WORKS):
        parser.error(f"unknown work: {' '.join(sorted(unknown))}")
    print(f"Seed {arguments.seed}. Times are of the learning alone.\n")
    headings = ["work", "restored", "same rule", "good", "bad", "median", "median CPU", "worst CPU"]
    print(markdown_table(headings, []), flush=True)
    for name in arguments.works or WORKS:
        work = WORKS[name](arguments.seed)
        cases = cases_of(name, work, arguments.entries, arguments)
        if arguments.good is not None:
            count = min(arguments.good, len(work.corpus))
            work = replace(work, corpus=Random(arguments.seed).sample(list(work.corpus), count))
        print(markdown_row(row(name, work, cases, arguments.jobs)), flush=True)


if __name__ == "__main__":
    main()
