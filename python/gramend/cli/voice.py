"""What the commands do otherwise for Home Assistant's voice templates."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gramend import voice
from gramend.errors import GramendError
from gramend.files import display_name

if TYPE_CHECKING:
    from gramend.grammar import Grammar
    from gramend.voice.examples import Example
    from gramend.voice.parsing import Recognition, VoiceOutcome

_WITH_OPTIONS = "parse", "explain", "learn", "test"
_FOR_OTHER_NOTATIONS = "convert", "experiment", "repl"


def add_arguments(command: str, parser: argparse.ArgumentParser) -> None:
    if command not in _WITH_OPTIONS:
        return
    group = parser.add_argument_group("voice templates (GRAMMAR is .yaml, .json or a folder)")
    group.add_argument(
        "--context",
        action="append",
        default=[],
        type=_pair,
        metavar="KEY=VALUE",
        help="such as area=Kitchen, for where the sentences were heard; may be repeated",
    )
    if command == "learn":
        group.add_argument(
            "--additions", metavar="FILE", help="write only what is new, as custom sentences"
        )


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise argparse.ArgumentTypeError(f"{text!r} is not like area=Kitchen")
    return key, value


def run(command: str, arguments: argparse.Namespace) -> int | None:
    """The exit status, or None if the command's usual code is to run."""
    if not voice.names_templates(getattr(arguments, "grammar", None) or ""):
        if command in _WITH_OPTIONS and (arguments.context or getattr(arguments, "additions", "")):
            raise GramendError(f"{arguments.grammar}: that option is for voice templates only")
        return None
    if command in _FOR_OTHER_NOTATIONS:
        raise GramendError(f"{arguments.grammar}: {command} does not work on voice templates")
    if command == "explain" and arguments.context:
        return _explain(arguments)
    return (
        _parse(arguments) if command == "parse" else _test(arguments) if command == "test" else None
    )


def _load(arguments: argparse.Namespace, path: str | None = None) -> Grammar:
    from gramend.cli.options import load_grammar

    return load_grammar(arguments, path)


def _examples(arguments: argparse.Namespace, grammar: object) -> list[Example]:
    return list(voice.part("corpus", "load_examples")(arguments, grammar, arguments.corpus))


def _explain(arguments: argparse.Namespace) -> int:
    from gramend.cli.explain import show

    record = {"sentence": " ".join(arguments.words), "context": dict(arguments.context)}
    explain = voice.part("diagnosis", "explain")
    grammar = _load(arguments)
    return show(explain(grammar, record, must_fail=arguments.must_fail), arguments)


def _parse(arguments: argparse.Namespace) -> int:
    grammar = _load(arguments)
    examples = _examples(arguments, grammar)
    parse_each = voice.part("parsing", "parse_each")
    results = parse_each(grammar, examples, best=arguments.best, weights=arguments.weights)
    for example, result in zip(examples, results, strict=True):
        if arguments.json:
            print(_json(_record(example, result)))
        else:
            print(f"{result.count}: {example.sentence}")
            if result.meaning and arguments.trees != 0:
                print(f"  {result.meaning}\n  {result.place}: {result.template}")
    return 0


def _record(example: Example, result: Recognition) -> dict[str, Any]:
    """It can be read again as an example."""
    record: dict[str, Any] = {"sentence": example.sentence, "parses": result.count}
    if result.meaning:
        record |= {"intent": result.meaning.intent, "slots": result.meaning.slots}
        record |= {"template": result.template, "place": result.place}
    return record | ({"context": example.context} if example.context else {})


def _json(record: dict[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False, default=str)


def _test(arguments: argparse.Namespace) -> int:
    grammar = _load(arguments)
    old = _load(arguments, arguments.against) if arguments.against else None
    if not (suite := _examples(arguments, grammar)):
        raise GramendError(f"{display_name(arguments.corpus)}: no sentences to test")
    result = voice.part("parsing", "run_suite")(grammar, suite, against=old)
    for outcome in result.outcomes:
        if arguments.json:
            before = {"before": _meant(outcome.before)} if outcome.before else {}
            print(
                _json(
                    _record(outcome.example, outcome.result) | {"ok": outcome.as_expected} | before
                )
            )
        else:
            for remark in _remarks(outcome):
                print(f"{outcome.example.place}: {remark}: {outcome.example.sentence}")
    if not arguments.json:
        if old:
            print(f"changed since {old.name}: {len(result.changes)}")
        print(f"not as expected: {len(result.failures)} of {len(result.outcomes)}")
    return 1 if result.failures else 0


def _remarks(outcome: VoiceOutcome) -> Iterator[str]:
    if not outcome.as_expected:
        yield f"expected {outcome.example.expected}, got {_meant(outcome.result)}"
    if outcome.before and outcome.changed:
        yield f"changed from {_meant(outcome.before)} to {_meant(outcome.result)}"


def _meant(result: Recognition) -> str:
    return str(result.meaning or "no match")
