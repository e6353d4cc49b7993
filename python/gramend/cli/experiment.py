"""`gramend experiment`"""

import argparse
import json
import sys
from random import Random

from gramend.cli import options
from gramend.corpus.sentences import Sentence
from gramend.errors import GramendError
from gramend.experiment.cases import Case, read_cases, write_cases
from gramend.experiment.loosening import LooseCaseMaker
from gramend.experiment.making import find_rules
from gramend.experiment.running import DEFAULT_TIMEOUT, run_experiment
from gramend.files import check_output, write_atomically
from gramend.grammar import Grammar
from gramend.parsing import generate
from gramend.progress import Progress, terminal_progress
from gramend.report.terminal import experiment_lines
from gramend.report.words import counted

_GENERATED = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar_and_corpus(parser, "CORPUS", default=f"{_GENERATED} generated sentences")

    cases = parser.add_argument_group("cases", "By default, each phrasal rule is removed in turn.")
    which = cases.add_mutually_exclusive_group()
    which.add_argument(
        "--remove",
        action="append",
        metavar="RULE",
        help='a skeleton such as "VP -> V NP", a rule\'s text, or its position from 0; may repeat',
    )
    which.add_argument("--cases", metavar="FILE", help="run the cases in this JSON-lines file")
    cases.add_argument(
        "--loosen",
        action="store_true",
        help="delete one feature constraint of a rule or entry, and give starred sentences",
    )
    for group, flag, kind, default, purpose in [
        (which, "--together", options.positive, 1, "remove N rules at a time"),
        (cases, "--sample", options.positive, None, "take only N cases, at random"),
        (cases, "--min-failing", options.positive, 1, "only rules that N sentences need"),
        (cases, "--noise", options.natural, 0, "mix N ungrammatical sentences into the corpus"),
        (cases, "--seed", options.natural, 0, "of everything random (default: 0)"),
    ]:
        group.add_argument(flag, type=kind, default=default, metavar="N", help=purpose)
    cases.add_argument("--save-cases", metavar="FILE", help="write the cases, and do not run them")

    runs = parser.add_argument_group("running", "After a kill, the same command goes on.")
    runs.add_argument("--method", choices=["gramend", "paper", "both"], default="gramend")
    runs.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"for each trial (default: {DEFAULT_TIMEOUT:g})",
    )
    runs.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    options.add_jobs(parser)
    parser.add_argument("--json", action="store_true", help="print JSON instead of the table")
    parser.add_argument("-o", "--output", metavar="FILE.json", help="also write the JSON here")
    options.add_report(parser)


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return float(text)


def run(arguments: argparse.Namespace) -> int:
    taken = [arguments.grammar, arguments.corpus, arguments.cases]
    for output in (arguments.save_cases, arguments.output, arguments.report):
        check_output(output, taken)
        taken.append(output)
    if arguments.cases and not arguments.corpus:
        raise GramendError("--cases needs the CORPUS that its cases were made from")
    if arguments.loosen and (arguments.cases or arguments.together + arguments.min_failing > 2):
        raise GramendError("--loosen cannot go with --cases, --together or --min-failing")
    grammar = options.load_grammar(arguments)
    with terminal_progress() as progress:
        progress("parsing the corpus", 0, 0)
        sentences, starred = _corpus(grammar, arguments)
        maker = LooseCaseMaker(grammar, sentences, seed=arguments.seed, jobs=arguments.jobs)
        cases = _cases(grammar, maker, arguments, progress)
        if arguments.save_cases:
            write_cases(arguments.save_cases, cases)
            return 0
        experiment = run_experiment(
            grammar,
            sentences + maker.noise(arguments.noise),
            cases,
            reject=starred,
            methods=["gramend", "paper"] if arguments.method == "both" else [arguments.method],
            timeout=arguments.timeout,
            jobs=arguments.jobs,
            scheduler=arguments.scheduler,
            progress=progress,
        )
    if experiment.resumed:
        print(f"Resumed: {counted(experiment.resumed, 'trial')} had finished.", file=sys.stderr)
    as_json = json.dumps(experiment.to_json(), ensure_ascii=False, indent=2)
    if arguments.output:
        write_atomically(arguments.output, as_json + "\n")
    if arguments.report:
        from gramend.report.pages import experiment_page

        write_atomically(arguments.report, experiment_page(experiment))
    print(as_json if arguments.json else "\n".join(experiment_lines(experiment)))
    return 0


def _corpus(
    grammar: Grammar, arguments: argparse.Namespace
) -> tuple[list[Sentence], list[Sentence]]:
    if arguments.corpus:
        return options.load_judged_corpus(arguments, grammar)
    sentences = generate(grammar, _GENERATED, seed=arguments.seed)
    # Fewer are the whole language, of which half is kept back to judge by.
    return sentences if len(sentences) == _GENERATED else sentences[::2], []


def _cases(
    grammar: Grammar, maker: LooseCaseMaker, arguments: argparse.Namespace, progress: Progress
) -> list[Case]:
    named = [at for rule in arguments.remove or () for at in find_rules(grammar, rule)]
    if arguments.loosen:
        return maker.loose_cases(named or None, sample=arguments.sample, progress=progress)
    if named:
        return [maker.case(named)]
    if not arguments.cases:
        return maker.cases(
            together=arguments.together,
            sample=arguments.sample,
            min_failing=arguments.min_failing,
            progress=progress,
        )
    cases = read_cases(arguments.cases)
    count = min(arguments.sample or len(cases), len(cases))
    return [
        cases[index] for index in sorted(Random(arguments.seed).sample(range(len(cases)), count))
    ]
