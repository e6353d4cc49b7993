"""The default harvest: the relations that a text's statements give, each with its chance."""

from __future__ import annotations

from collections.abc import Iterator

from gramend.anaphora.confidence import chance, fitted_weights
from gramend.anaphora.decisions import Classifier
from gramend.anaphora.phrases import INDEFINITE, NAME, Phrase, Text
from gramend.anaphora.relations import (
    ATTRIBUTE,
    INSTANCE_OF,
    IS_A,
    Finding,
    Relation,
    name_of,
    predicates,
    premodifiers,
)
from gramend.anaphora.rules import BUILT_IN
from gramend.anaphora.statements import Statement, statements
from gramend.anaphora.word_classes import (
    DOUBTING_MODIFIERS,
    EMPTY_HEADS,
    KIND_HEADS,
    MENTIONING_HEADS,
    RELATIONAL_HEADS,
    RELATIVE_MODIFIERS,
)
from gramend.corpus.documents import Document, Span

_NO_KIND = EMPTY_HEADS | RELATIONAL_HEADS


def stated_findings(document: Document, classifier: Classifier = BUILT_IN) -> Iterator[Finding]:
    """Each statement of a document that teaches something, however unlikely it is."""
    for finding, facts in findings_with_facts(document, classifier):
        yield finding._replace(confidence=chance(facts, fitted_weights()))


def findings_with_facts(
    document: Document, classifier: Classifier = BUILT_IN
) -> Iterator[tuple[Finding, list[str]]]:
    """The findings before they are weighed."""
    text = Text(document)
    is_marked = document.spans is not None and document.spans_complete
    source = "the file marks its mentions" if is_marked else "the mentions are found"
    for statement in statements(text, classifier):
        if relations := _relations(statement, document, text):
            facts = [source, *statement.facts, *(f"{source}: {f}" for f in statement.facts)]
            yield Finding(statement.particular, statement.general, relations), facts


def _relations(statement: Statement, document: Document, text: Text) -> list[Relation]:
    particular, general = statement.particular, statement.general
    if particular.coordinated or particular.plural != general.token.plural:
        return []
    is_measure = general.plural and text.trees.dependents_in(general.head, "nummod")
    if is_measure or not DOUBTING_MODIFIERS.isdisjoint(general.pre):
        return []
    if particular.kind == NAME:
        if particular.token.form.islower() or particular.token.name_type == "DATE":
            return []
        kind, subject = INSTANCE_OF, name_of(particular, document)
    elif particular.lemma in _NO_KIND or general.lemma in MENTIONING_HEADS:
        return []
    else:
        kind, subject = IS_A, _term(particular, document)
    classes = [
        noun
        for noun in _classes(general, text)
        if noun not in _NO_KIND and noun != particular.lemma and noun.replace("-", "").isalpha()
    ]
    if not classes or not any(map(str.isalpha, subject)):
        return []
    qualities = [*_qualities(general, document)]
    if statement.anaphoric:
        qualities += predicates(general, text)
    return [
        *(Relation(kind, subject, noun) for noun in dict.fromkeys(classes)),
        *(Relation(ATTRIBUTE, subject, quality) for quality in dict.fromkeys(qualities)),
    ]


def _term(phrase: Phrase, document: Document) -> str:
    """A noun with the words that narrow it: what holds of "dog meat" does not hold of meat."""
    tokens, start = document.tokens, phrase.head
    while start > phrase.span.start and (
        tokens[start - 1].tag in ("NOUN", "PROPN", "ADJ", "VERB") or tokens[start - 1].form == "-"
    ):
        start -= 1
    before = document.text(Span(start, phrase.head + 1)).removesuffix(phrase.token.form).lower()
    after = document.text(Span(phrase.head, phrase.span.end)).removeprefix(phrase.token.form)
    is_narrowed = after.startswith(" of ") and phrase.span.end - phrase.head <= 5
    return before + phrase.lemma + after * is_narrowed


def _classes(general: Phrase, text: Text) -> Iterator[str]:
    """The head, or what it is a kind of, and its conjuncts: "a poet and critic"."""
    tokens, trees = text.tokens, text.trees
    inner = [at for at in trees.dependents[general.head] if at > general.head]
    inner = [at for at in inner if tokens[at].tag == "NOUN"]
    if general.lemma in KIND_HEADS and inner and tokens[general.head + 1].lemma == "of":
        yield _whole_word(inner[0], text)
    else:
        yield _whole_word(general.head, text)
    # After a long postmodifier, a conjunct may belong to that.
    if general.determiner != INDEFINITE or len(general.post) > 3:
        return
    for at in trees.dependents_in(general.head, "conj"):
        is_own_phrase = trees.dependents_in(at, "det", "cop", "nsubj", "case")
        if tokens[at].tag == "NOUN" and not tokens[at].plural and not is_own_phrase:
            yield _whole_word(at, text)


def _whole_word(at: int, text: Text) -> str:
    """A lemma with what is hyphenated to it, which a tokeniser splits: "co-founder"."""
    tokens, start, end = text.tokens, at, at + 1

    def is_hyphen(place: int) -> bool:
        inner = 0 < place < len(tokens) - 1 and tokens[place].form == "-"
        return inner and not tokens[place - 1].space and not tokens[place].space

    while is_hyphen(start - 1):
        start -= 2
    while is_hyphen(end):
        end += 2
    return "".join(token.form.lower() for token in tokens[start : end - 1]) + tokens[end - 1].lemma


def _qualities(general: Phrase, document: Document) -> Iterator[str]:
    """Not "largest" or "former", which hold of a thing only as one of its class."""
    words = list(premodifiers(general, document))
    for word in words:
        if word.endswith("-") or any(other.startswith(f"{word}-") for other in words):
            continue
        is_superlative = word.endswith("est") and general.determiner != INDEFINITE
        if word not in RELATIVE_MODIFIERS and not is_superlative:
            yield word
