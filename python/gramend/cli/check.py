"""`gramend check`: slips in a grammar."""

import argparse
import json

from gramend.cli import options
from gramend.diagnosis.findings import check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a finding")


def run(arguments: argparse.Namespace) -> int:
    grammar = options.load_grammar(arguments)
    findings = check(grammar)
    for finding in findings:
        if arguments.json:
            print(json.dumps(finding._asdict()))
        else:
            place = f"{grammar.name}:{finding.line}" if finding.line else grammar.name
            print(f"{place}: {finding.message} [{finding.kind}]")
    if not findings and not arguments.json:
        print(f"{grammar.name}: nothing amiss")
    return 1 if findings else 0
