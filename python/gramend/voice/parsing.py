"""`parse`, `generate` and `run_suite` for voice templates."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random

from gramend.corpus.entries import Entry, Sentence
from gramend.diagnosis.suite import Outcome, SuiteResult
from gramend.errors import GramendError
from gramend.parsing import Result
from gramend.trees import Tree
from gramend.voice.examples import Example, Given, Meaning, as_examples
from gramend.voice.grammar import VoiceGrammar
from gramend.voice.homes import with_homes
from gramend.voice.judge import Verdict, verdicts
from gramend.voice.sampling import samples, spellings

_MOST_LISTED = 1_000_000
_DRAWS = 50


@dataclass(frozen=True)
class Recognition(Result):
    """Only hassil's best match is kept, so `parses` is 1 or 0."""

    meaning: Meaning | None = None
    template: str | None = None
    place: str | None = None
    """The template's file and line."""


def parse_each(
    grammar: VoiceGrammar, sentences: Given | Iterable[Given], **options: object
) -> Iterator[Recognition]:
    if options.get("best") or options.get("weights") is not None:
        raise GramendError(f"{grammar.name}: voice templates have no weights; hassil ranks matches")
    examples = as_examples(sentences)
    found = verdicts(with_homes(grammar.document, examples), examples)
    for example, verdict in zip(examples, found, strict=True):
        yield _recognition(grammar, example, verdict, with_tree=bool(options.get("trees")))


def _recognition(
    grammar: VoiceGrammar, example: Example, verdict: Verdict | None, *, with_tree: bool
) -> Recognition:
    if verdict is None:
        return Recognition(example.words, 0, (), None, ())
    meaning, template = verdict.meaning, verdict.template
    trees: tuple[Tree, ...] = ()
    if with_tree:
        position = grammar.positions[template.place]
        trees = (Tree(meaning.intent, str(meaning), meaning.slots, position, example.words),)
    place = str(grammar.sources.origin_of(template.place))
    return Recognition(
        example.words, 1, (), None, trees, meaning=meaning, template=template.text, place=place
    )


def generate(
    grammar: VoiceGrammar, count: int = 10, *, seed: int = 0, max_words: int | None = None
) -> list[Sentence]:
    """Each template is as likely as any other. hassil matches every sentence, in some context."""
    random, templates = Random(seed), grammar.document.templates
    found: dict[Sentence, None] = {}
    for _ in range(_DRAWS if templates else 0):
        chosen = random.choices(templates, k=max(count, _DRAWS))
        drawn = [one for template in chosen for one in samples(template, 1, random)]
        found |= dict.fromkeys(_matched(grammar, drawn, max_words))
        if len(found) >= count:
            break
    return list(found)[:count]


def language(grammar: VoiceGrammar, *, max_words: int | None = None) -> list[Sentence]:
    drawn: list[Example] = []
    for template in grammar.document.templates:
        room = _MOST_LISTED - len(drawn)
        if template.block.scope.sentence_count(template.pattern) > room:
            raise GramendError(f"{grammar.name}: too many sentences to list; ask for some with -n")
        drawn += spellings(template)
    return sorted(set(_matched(grammar, drawn, max_words)), key=lambda words: (len(words), words))


def _matched(grammar: VoiceGrammar, drawn: list[Example], most: int | None) -> Iterator[Sentence]:
    short = [one for one in drawn if most is None or len(one.words) <= most]
    found = verdicts(grammar.document, short)
    return (one.words for one, verdict in zip(short, found, strict=True) if verdict)


@dataclass(frozen=True)
class VoiceOutcome(Outcome):
    result: Recognition
    before: Recognition | None
    example: Example = field(kw_only=True)

    @property
    def as_expected(self) -> bool:
        return self.example.agrees(self.result.meaning)

    @property
    def changed(self) -> bool:
        """Whether the older templates give another meaning."""
        return self.before is not None and self.before.meaning != self.result.meaning


def run_suite(
    grammar: VoiceGrammar,
    suite: Iterable[Given],
    *,
    against: VoiceGrammar | None = None,
    **options: object,
) -> SuiteResult:
    if not isinstance(grammar, VoiceGrammar) or not isinstance(against, VoiceGrammar | None):
        raise GramendError("voice templates can be compared only with voice templates")
    examples = as_examples(suite)
    before = list(parse_each(against, examples)) if against else [None] * len(examples)
    return SuiteResult(
        tuple(
            VoiceOutcome(Entry(one.words, line, one.starred), result, old, example=one)
            for line, (one, result, old) in enumerate(
                zip(examples, parse_each(grammar, examples), before, strict=True), 1
            )
        )
    )
