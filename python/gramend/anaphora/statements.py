"""The places where a text equates two phrases, and the facts that bear on whether it does.

"Ada, a pilot", "Ada is a pilot", "Ada ... She is a pilot" and "Ada ... the pilot" say one thing.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gramend.anaphora import statement_facts as facts
from gramend.anaphora.decisions import Classifier
from gramend.anaphora.link_facts import APPOSITION, NEARBY, PREDICATION, SHARED_WORD
from gramend.anaphora.links import equated_words, find_cases
from gramend.anaphora.phrases import BARE, COMMON, DEFINITE, INDEFINITE, NAME, SUBJECT, Phrase, Text
from gramend.anaphora.word_classes import DAYS, NAME_HEADS
from gramend.corpus.documents import Span

#: How many sentences back a pronoun's name is looked for.
PRONOUN_REACH = 6


class Statement(NamedTuple):
    """`general` says what kind of thing `particular` is."""

    particular: Phrase
    general: Phrase
    facts: list[str]
    #: Whether the general phrase is an anaphor, so that its own sentence is about the particular.
    anaphoric: bool = False


def statements(text: Text, classifier: Classifier) -> Iterator[Statement]:
    """Those that the syntax makes, then those of the classifier's indirect anaphors."""
    by_head, usage = _phrases_by_head(text), facts.Usage(text)
    by_end = {phrase.span.end: phrase for phrase in by_head.values()}
    for second in by_head.values():
        partners = [(by_head.get(head), tie) for head, tie in equated_words(second.head, text)]
        for first, tie in partners or [(_set_beside(second, by_end, text), APPOSITION)]:
            if first is not None and first is not second:
                yield from _stated(first, second, tie, usage)
        if parts := _description_and_name(second, text):
            yield from _stated(*parts, APPOSITION, usage)
    for case in find_cases(text):
        link = classifier.decide(case).link
        if link is None or link.tie not in (SHARED_WORD, NEARBY):
            continue
        if case.phrase.kind == COMMON and link.antecedent.kind in (NAME, COMMON):
            found = [*facts.anaphor_facts(case, link, usage)]
            yield Statement(link.antecedent, case.phrase, found, anaphoric=True)


def _phrases_by_head(text: Text) -> dict[int, Phrase]:
    """The shortest mention with each head, and acronyms that were taken for other words."""
    found = {phrase.head: _as_recognised(phrase) for phrase in text.phrases}
    for at, token in enumerate(text.tokens):
        if token.relation == "appos" and token.tag == "PROPN" and token.form.isupper():
            found.setdefault(at, text.analyse(Span(at, at + 1)))
    return found


def _as_recognised(phrase: Phrase) -> Phrase:
    """The tagger takes a rare name for a common noun where a sentence opens with it."""
    is_name = phrase.token.name_type in ("PERSON", "ORG", "GPE") and phrase.token.form.istitle()
    is_lone = phrase.kind == COMMON and len(phrase.tokens) == 1 and not phrase.plural
    return replace(phrase, kind=NAME) if is_name and is_lone else phrase


def _set_beside(second: Phrase, by_end: dict[int, Phrase], text: Text) -> Phrase | None:
    """The name of "Ada, a pilot" and the long form of "a Space Agency (SA)", whatever the parse."""
    first = by_end.get(second.span.start - 1)
    if first is None or first.token.sentence != second.token.sentence:
        return None
    mark = text.tokens[first.span.end].form
    if mark == "," and first.kind == NAME and second.determiner == INDEFINITE:
        return first if second.role != SUBJECT else None
    return first if mark == "(" and facts.abbreviates(second, first) else None


def _description_and_name(phrase: Phrase, text: Text) -> tuple[Phrase, Phrase] | None:
    """The two halves of "the pilot Ada Lane", where the parse has made one compound of it."""
    tokens, start = text.tokens, phrase.head
    while start > phrase.span.start and tokens[start - 1].tag == "PROPN":
        start -= 1
    if phrase.kind != NAME or start == phrase.span.start:
        return None
    if tokens[start - 1].tag != "NOUN" or not tokens[start - 1].form.islower():
        return None
    description = text.analyse(Span(phrase.span.start, start))
    if description.head != start - 1:
        return None
    return description, text.analyse(Span(start, phrase.span.end))


def _stated(first: Phrase, second: Phrase, tie: str, usage: facts.Usage) -> Iterator[Statement]:
    text = usage.text
    if tie == PREDICATION and not facts.is_asserted(first, second, text):
        return
    found = [*facts.construction_facts(first, second, tie, text)]
    if tie == PREDICATION and first.lemma in ("he", "she", "it"):
        if not (resolved := _name_behind(first, usage)):
            return
        first, clues = resolved
        found += clues
    if pair := _ordered(first, second, tie, usage):
        kind = "apposition" if tie == APPOSITION else "predication"
        wording = [*facts.wording_facts(*pair, usage)]
        yield Statement(*pair, [*found, *wording, *(f"{kind}: {fact}" for fact in wording)])


def _name_behind(pronoun: Phrase, usage: facts.Usage) -> tuple[Phrase, list[str]] | None:
    """The latest name that was a subject. "It" fits too much to reach past another subject."""
    passed: list[Phrase] = []
    for other in usage.subjects_before(pronoun, PRONOUN_REACH):
        if other.kind == NAME and not other.plural:
            if pronoun.lemma != "it" and other.determiner != BARE:
                break
            return other, [*facts.pronoun_facts(pronoun, other, passed, usage)]
        if other.lemma != pronoun.lemma and pronoun.lemma == "it":
            break
        passed.append(other)
    return None


def _ordered(
    first: Phrase, second: Phrase, tie: str, usage: facts.Usage
) -> tuple[Phrase, Phrase] | None:
    """The particular and the general, if the two phrases are such a pair."""
    if first.kind == COMMON == second.kind:
        pair = _ordered_nouns(first, second, tie)
        return pair if pair and _names_a_kind(pair[0], usage) else None
    for particular, general in (first, second), (second, first):
        if particular.kind == NAME and general.kind == COMMON:
            return particular, general
    for particular, general in (first, second), (second, first):
        if particular.kind == NAME == general.kind and _describes(general, particular):
            return particular, general
    return None


def _describes(name: Phrase, other: Phrase) -> bool:
    """As "the Secretary of State" and "the Space Agency" do, though they are capitalised."""
    if name.lemma not in NAME_HEADS or other.lemma in NAME_HEADS:
        return name.determiner == INDEFINITE and other.determiner == BARE
    is_title = name.tokens[0] is name.token or bool(name.post)
    return name.determiner != BARE or is_title or facts.abbreviates(other, name)


def _ordered_nouns(first: Phrase, second: Phrase, tie: str) -> tuple[Phrase, Phrase] | None:
    """A sentence like "the problem is the cost" picks a thing out, and names no class."""
    if tie == PREDICATION:
        classifies = second.determiner == INDEFINITE or (
            second.determiner == BARE and second.plural
        )
        return (first, second) if classifies else None
    is_gloss = bool(second.pre or second.post) and not first.post
    if second.determiner == INDEFINITE and (first.determiner != INDEFINITE or is_gloss):
        return first, second
    if first.determiner != BARE and second.determiner in (BARE, DEFINITE) and not second.post:
        return second, first
    return None


def _names_a_kind(phrase: Phrase, usage: facts.Usage) -> bool:
    """In "the mango, a fruit" all mangoes are meant, but in "the doctor, a woman" one doctor."""
    if any(token.relation == "nmod:poss" for token in phrase.tokens) or phrase.lemma in DAYS:
        return False
    if phrase.determiner == BARE:
        return True
    if phrase.post or phrase.lemma in NAME_HEADS:
        return False
    earlier = usage.history.by_head[phrase.lemma][:1]
    is_new = all(other.head >= phrase.head for other in earlier)
    is_plain = phrase.determiner == DEFINITE and len(phrase.pre) < 2
    return phrase.determiner == INDEFINITE or (is_plain and is_new)
