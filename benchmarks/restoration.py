"""How often `gramend learn` restores removed rules, with the whole command's time and memory.

Each case is printed on standard error as it ends, and the table on standard output.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import median

import meter
from common import markdown_row, markdown_table, percent, shared, timed
from gramend.corpus.growth import Treebank, batches, split_by_parsing
from gramend.corpus.sentences import Sentence, read_sentences
from gramend.experiment.cases import Case, read_cases
from gramend.experiment.making import CaseMaker
from gramend.experiment.outcomes import Outcome
from gramend.experiment.trial import judge
from gramend.files import bundled
from gramend.grammar import Grammar
from gramend.parsing import generate

CORPUS_SIZE = 500
LEAST_FAILING = 4
NOISY_LINES = 25
SCALING_CASES = 5


@dataclass(frozen=True)
class Work:
    grammar: Grammar
    corpus: Sequence[Sentence]
    cases: Sequence[Case]


def grown(grammar: Grammar, seeds: Sequence[Sentence], size: int, seed: int) -> list[Sentence]:
    """`size` further sentences, made by swapping the constituents of these."""
    treebank, found = Treebank(grammar, seeds, None), []
    for batch in batches(treebank.variant, list(treebank.phrases), seeds, Random(seed), 500, 100):
        found += split_by_parsing(grammar, batch, None)[0]
        if len(found) >= size:
            break
    return found[:size]


@cache
def stored(file: str) -> Work:
    """A public grammar with its stored corpus and cases; where those are absent, new ones."""
    path = shared() / "data/grammars" / file
    grammar, folder = Grammar.load(path), shared() / "restoration"
    if (cases := folder / f"{path.stem}.cases.jsonl").exists():
        return Work(grammar, read_sentences(folder / f"{path.stem}.train.txt"), read_cases(cases))
    print(f"{cases} is absent: making other cases, so figures will differ", file=sys.stderr)
    if (suite := path.with_name(f"{path.stem}_sentences.txt")).exists():
        short = [words for words in read_sentences(suite) if len(words) <= 14]
        corpus = grown(grammar, short, CORPUS_SIZE, seed=0)
    else:
        corpus = generate(grammar, CORPUS_SIZE)[::2]
    maker = CaseMaker(grammar, corpus)
    groups = maker.cases(together=3, sample=6, min_failing=LEAST_FAILING) if "alvey" in file else []
    return Work(grammar, corpus, maker.cases(sample=30, min_failing=LEAST_FAILING) + groups)


def alvey(together: int = 1) -> Work:
    work = stored("alvey.fcfg")
    return replace(work, cases=[case for case in work.cases if len(case.remove) == together])


def noisy(work: Work, seed: int) -> Work:
    corpus = [*work.corpus, *CaseMaker(work.grammar, work.corpus, seed=seed).noise(NOISY_LINES)]
    Random(seed).shuffle(corpus)
    return replace(work, corpus=corpus)


def fresh(work: Work, count: int, seed: int) -> Work:
    """A new corpus, and cases for rules that no stored case removes."""
    corpus = grown(work.grammar, work.corpus, CORPUS_SIZE, seed)
    used = {position for case in work.cases for position in case.remove}
    maker = CaseMaker(work.grammar, corpus, seed=seed)
    cases = maker.cases(sample=count, min_failing=LEAST_FAILING, spare=used)
    return Work(work.grammar, corpus, cases)


def scaled(times: int, seed: int) -> Work:
    work = alvey()
    cases = Random(seed).sample(list(work.cases), SCALING_CASES)
    held_out = {words for case in cases for words in case.accept}
    size = len(work.corpus) * (times - 1)
    more = grown(work.grammar, work.corpus, size + len(held_out), seed) if size else []
    more = [words for words in more if words not in held_out][:size]
    return Work(work.grammar, [*work.corpus, *more], cases)


def english(seed: int) -> Work:
    grammar = Grammar.load(bundled("grammars/english.ug"))
    corpus = read_sentences(bundled("corpora/english.txt"))
    cases = CaseMaker(grammar, corpus, seed=seed).cases(min_failing=LEAST_FAILING)
    return Work(grammar, corpus, cases)


def many(work: Work, together: int, count: int, seed: int) -> Work:
    """New cases, each with its own choice of rules to remove at once."""
    cases = [
        CaseMaker(work.grammar, work.corpus, seed=100 * seed + number).cases(
            together=together, sample=1, min_failing=LEAST_FAILING
        )[0]
        for number in range(count)
    ]
    return replace(work, cases=cases)


def pooled(work: Work, together: int, seed: int) -> Work:
    """The cases dealt into groups. Each group has a fair sample of its members' sentences."""
    random = Random(seed)
    dealt, cases = random.sample(list(work.cases), len(work.cases)), []
    for group in zip(*[iter(dealt)] * together, strict=False):
        remove = tuple(sorted(position for case in group for position in case.remove))
        failing = split_by_parsing(work.grammar.without(remove), work.corpus, None)[1]
        accept = tuple(words for case in group for words in random.sample(case.accept, 10))
        reject = tuple(words for case in group for words in random.sample(case.reject, 10))
        cases.append(
            Case("-".join(map(str, ["rule", *remove])), remove, len(failing), accept, reject)
        )
    return replace(work, cases=cases)


def codeco(seed: int) -> Work:
    """A sample of the grammar's own test sentences is the corpus."""
    folder = shared() / "data/grammars"
    grammar = Grammar.load(folder / "codeco.ug")
    sentences = split_by_parsing(grammar, read_sentences(folder / "codeco_sentences.txt"), None)[0]
    return Work(grammar, Random(seed).sample(sentences, CORPUS_SIZE), [])


def air_travel() -> Work:
    """Nothing is removed: the gaps are real, and the good sentences are the dev set."""
    train, dev, scrambled = (
        tuple(read_sentences(shared() / f"data/ud-atis/{name}.txt"))
        for name in ("train", "dev", "dev-scrambled")
    )
    grammar = Grammar.load(shared() / "data/grammars/atis.cfg")
    return Work(grammar, train, [Case("atis", (), 0, dev, scrambled)])


WORKS: dict[str, Callable[[int], Work]] = {
    "alvey": lambda seed: alvey(),
    "alvey-noise": lambda seed: noisy(alvey(), seed),
    "alvey-three": lambda seed: alvey(together=3),
    "alvey-ten": lambda seed: pooled(alvey(), 10, seed),
    "codeco": lambda seed: fresh(codeco(seed), 20, seed),
    "codeco-eight": lambda seed: many(codeco(seed), 8, 5, seed),
    "commandtalk": lambda seed: stored("commandtalk.cfg"),
    "german": lambda seed: stored("german.fcfg"),
    "feat1": lambda seed: stored("feat1.fcfg"),
    "english": english,
    "atis": lambda seed: air_travel(),
    "alvey-x1": lambda seed: scaled(1, seed),
    "alvey-x10": lambda seed: scaled(10, seed),
    "alvey-fresh": lambda seed: fresh(stored("alvey.fcfg"), 20, seed),
    "commandtalk-fresh": lambda seed: fresh(stored("commandtalk.cfg"), 10, seed),
}


def measure(work: Work, method: str, timeout: float) -> Iterator[tuple[Outcome, float]]:
    """Each case's outcome, with the skeletons learned, and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        suffix = Path(work.grammar.name).suffix
        damaged, mended = Path(folder, f"damaged{suffix}"), Path(folder, f"mended{suffix}")
        corpus = Path(folder, "corpus.txt")
        corpus.write_text("".join(" ".join(words) + "\n" for words in work.corpus), "utf-8")
        command = [sys.executable, "-m", "gramend", "learn", damaged, corpus, "--output", mended]
        for case in work.cases:
            before = work.grammar.without(case.remove)
            before.save(damaged)
            status, seconds, megabytes = timed([*command, "--method", method], timeout)
            problem = {0: None, meter.TIMED_OUT: "time-out"}.get(status, f"status {status}")
            good = bad = 0
            learned: tuple[str, ...] = ()
            if not problem:
                after = Grammar.load(mended)
                good, bad = judge(after, case)
                learned = tuple(rule.skeleton for rule in after.rules[len(before.rules) :])
            totals = case.failing, len(case.accept), len(case.reject)
            outcome = Outcome(case.name, method, *totals, good, bad)
            yield replace(outcome, learned=learned, seconds=seconds, problem=problem), megabytes


def same_rules(work: Work, outcomes: Sequence[Outcome]) -> str:
    """Twice the removed skeletons that come back, over the rules removed and learned."""
    back = total = 0
    for case, outcome in zip(work.cases, outcomes, strict=True):
        removed = Counter(work.grammar.rules[position].skeleton for position in case.remove)
        back += (removed & Counter(outcome.learned)).total()
        total += len(case.remove) + len(outcome.learned)
    return percent(2 * back, total)


def row(name: str, work: Work, method: str, timeout: float) -> list[object]:
    outcomes, peak = [], 0.0
    for one, megabytes in measure(work, method, timeout):
        outcomes.append(one)
        peak = max(peak, megabytes)
        verdict = one.problem or ("restored" if one.restored else "NOT restored")
        print(
            f"{name} {method} {one.case}: good {one.good}/{one.good_total}, bad {one.bad}/"
            f"{one.bad_total}, {one.seconds:.1f} s, {megabytes:.0f} MB, {verdict}",
            file=sys.stderr,
        )
    times = [one.seconds for one in outcomes]
    removes = any(case.remove for case in work.cases)
    return [
        name,
        method,
        f"{sum(one.restored for one in outcomes)} of {len(outcomes)}" if removes else "-",
        percent(sum(one.good for one in outcomes), sum(one.good_total for one in outcomes)),
        percent(sum(one.bad for one in outcomes), sum(one.bad_total for one in outcomes)),
        same_rules(work, outcomes) if removes else "-",
        sum(bool(one.problem) for one in outcomes),
        f"{median(times):.1f} s",
        f"{max(times):.1f} s",
        f"{peak:.0f} MB",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", metavar="WORK", help=f"of: {' '.join(WORKS)}")
    parser.add_argument("--method", choices=["gramend", "paper", "both"], default="both")
    parser.add_argument("--timeout", type=float, default=120, metavar="SECONDS")
    parser.add_argument("--first", type=int, metavar="N", help="only the first N cases of each")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.works) - set(WORKS):
        parser.error(f"unknown work: {' '.join(sorted(unknown))}")
    methods = ["gramend", "paper"] if arguments.method == "both" else [arguments.method]
    print(
        f"Seed {arguments.seed}; {arguments.timeout:g} s each. Unfinished: timed out or refused.\n"
    )
    headings = [
        "work",
        "method",
        "restored",
        "good",
        "bad",
        "same rules",
        "unfinished",
        "median",
        "worst",
        "peak",
    ]
    print(markdown_table(headings, []), flush=True)
    for name in arguments.works or WORKS:
        work = WORKS[name](arguments.seed)
        work = replace(work, cases=work.cases[: arguments.first])
        for method in methods:
            print(markdown_row(row(name, work, method, arguments.timeout)), flush=True)


if __name__ == "__main__":
    main()
