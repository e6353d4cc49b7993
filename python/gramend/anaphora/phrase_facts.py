"""Facts about a definite phrase and about what the text has said before it.

A fact is a short English statement. It is a feature for the learners, and a reason for the reader.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from gramend.anaphora.phrases import CONTENT_TAGS, DEFINITE, NAME, PRONOUN, SUBJECT, Phrase, Text
from gramend.anaphora.word_classes import (
    CALENDAR,
    COMPANY_ENDINGS,
    GROUP,
    MODIFIER_CLASSES,
    NOUN_CLASSES,
    PERSON,
    PLACE,
    PLACE_PREPOSITIONS,
    TIME,
)
from gramend.corpus.documents import NO_HEAD

STEM_LETTERS = 5
LEADING_NAMES = 3
#: Facts with this beginning name single words, and are too many and too rare for a rule.
LEXICAL = "word: "
UNMODIFIED = "it has no modifier"
NO_POSTMODIFIER = "it has no postmodifier"
OPENS_LIST = "it opens a list"
_PREMODIFIERS = {"PROPN": "a name", "NOUN": "a noun", "ADJ": "an adjective", "NUM": "a number"}


class History:
    """The words and mentions that come before the phrase being read."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.phrases: list[Phrase] = []
        self.by_head: dict[str, list[Phrase]] = defaultdict(list)
        #: Under the stem of each of its words, and under its initials.
        self.by_key: dict[str, list[Phrase]] = defaultdict(list)
        self.wordings: Counter[tuple[str, ...]] = Counter()
        self.word_sentence: dict[str, int] = {}
        self.word_pairs: set[tuple[str, str]] = set()
        self.stems: set[str] = set()
        self.head_totals = Counter(phrase.lemma for phrase in text.phrases)
        #: The latest mention of each of the most repeated names.
        self.leading_names: list[Phrase] = []
        self._name_clues: dict[str, Counter[str]] = defaultdict(Counter)
        self._words_read = 0

    def read_up_to(self, phrase: Phrase) -> None:
        """Take in the words before a phrase."""
        tokens = self.text.tokens
        for at in range(self._words_read, phrase.span.start):
            if (token := tokens[at]).tag in CONTENT_TAGS:
                self.word_sentence[token.lemma] = token.sentence
                self.word_pairs.add((tokens[at - 1].lemma, token.lemma))
                self.stems.add(stem(token.lemma))
        self._words_read = phrase.span.start

    def add(self, phrase: Phrase) -> None:
        """Take in a mention."""
        self.phrases.append(phrase)
        self.by_head[phrase.lemma].append(phrase)
        self.wordings[phrase.words] += 1
        if phrase.kind != PRONOUN:
            for key in keys(phrase):
                self.by_key[key].append(phrase)
        if phrase.kind == NAME:
            names = [phrase, *(name for name in self.leading_names if name.lemma != phrase.lemma)]
            names.sort(key=lambda name: -len(self.by_head[name.lemma]))
            self.leading_names = names[:LEADING_NAMES]
            self._name_clues[phrase.lemma].update(self._clues(phrase))

    def name_class(self, name: Phrase) -> str:
        """What a name seems to be the name of, from how it has been used."""
        clues = self._name_clues[name.lemma]
        return max(clues, key=clues.__getitem__, default="something")

    def _clues(self, name: Phrase) -> Iterator[str]:
        tokens, (start, end) = self.text.tokens, name.span
        if name.lemma in NOUN_CLASSES:
            yield from [NOUN_CLASSES[name.lemma]] * 2
        elif name.lemma.rstrip(".") in COMPANY_ENDINGS:
            yield from [GROUP] * 2
        elif start and tokens[start - 1].lemma in PLACE_PREPOSITIONS:
            yield TIME if name.lemma in CALENDAR else PLACE
        elif name.determiner != DEFINITE and (name.role == SUBJECT or name.head + 1 < end):
            yield PERSON


def stem(word: str) -> str:
    """Enough of a word to match "decide" with "decided", and "U.S." with "US"."""
    return word.replace(".", "")[:STEM_LETTERS]


def initials(phrase: Phrase) -> str:
    """The first letters of a phrase of several content words, else nothing."""
    words = phrase.words
    return "".join(word[:1] for word in words) if 1 < len(words) <= STEM_LETTERS else ""


def keys(phrase: Phrase) -> list[str]:
    """What a phrase may share with another wording of it."""
    found = (*map(stem, (phrase.lemma, *phrase.pre[-3:], *phrase.post[:2])), initials(phrase))
    return [key for key in dict.fromkeys(found) if key]


@cache
def counted(template: str, number: int) -> str:
    """The template with the number in it, and "(s)" resolved."""
    return template.format(number).replace("(s)", "" if number == 1 else "s")


def at_least(template: str, number: int, *limits: int) -> Iterator[str]:
    """The template filled with each limit that the number reaches."""
    return (counted(template, limit) for limit in limits if number >= limit)


def at_most(template: str, number: int, *limits: int) -> Iterator[str]:
    """The template filled with each limit that the number does not pass."""
    return (counted(template, limit) for limit in limits if number <= limit)


def phrase_facts(phrase: Phrase, history: History) -> list[str]:
    """All that holds of a phrase, whatever its antecedent may be."""
    text = history.text
    facts = [*_form(phrase, text), *_position(phrase, text), *_familiarity(phrase, history)]
    return list(dict.fromkeys(facts))


def _form(phrase: Phrase, text: Text) -> Iterator[str]:
    tokens, (start, end) = text.tokens, phrase.span
    yield f"the head is {phrase.kind}"
    yield f"{LEXICAL}the head is '{phrase.lemma}'"
    yield "it is plural" if phrase.plural else "it is singular"
    if kind := NOUN_CLASSES.get(phrase.lemma):
        yield "the head is a general noun"
        yield f"the head is a general noun for {kind}"
    if phrase.token.form.istitle():
        yield "the head is capitalised"
    if phrase.coordinated:
        yield "it is a coordination"
    if not phrase.pre and not phrase.post:
        yield UNMODIFIED
        if kind:
            yield f"it is a bare general noun for {kind}"
    yield "it has a premodifier" if phrase.pre else "it has no premodifier"
    for token in tokens[start + 1 : phrase.head]:
        word = token.form.lower()
        yield f"{LEXICAL}a premodifier is '{word}'"
        if token.tag in _PREMODIFIERS:
            yield f"a premodifier is {_PREMODIFIERS[token.tag]}"
        if word in MODIFIER_CLASSES:
            yield f"a premodifier {MODIFIER_CLASSES[word]}"
        elif token.tag == "ADJ" and word.endswith("est"):
            yield "a premodifier is a superlative"
    yield "it has a postmodifier" if phrase.post else NO_POSTMODIFIER
    if phrase.head + 1 < end:
        yield f"{LEXICAL}'{tokens[phrase.head + 1].lemma}' follows the head"
        if tokens[phrase.head + 1].lemma == "of":
            yield "it has an of-phrase"
        if any(at < end for at in text.trees.dependents_in(phrase.head, "acl")):
            yield "it has a clause"
        if any(token.tag == "PROPN" for token in tokens[phrase.head + 1 : end]):
            yield "the postmodifier holds a name"
    yield from at_least("it has {} or more words", end - start, 4, 6, 10)


def _position(phrase: Phrase, text: Text) -> Iterator[str]:
    tokens, (start, end), sentence = text.tokens, phrase.span, phrase.token.sentence
    yield f"it is {phrase.role}"
    yield f"{LEXICAL}its relation is '{phrase.token.relation}'"
    yield from at_most("it is in the first {} sentences", sentence + 1, 2, 5, 15, 40)
    if start == 0 or tokens[start - 1].sentence != sentence:
        yield "it opens its sentence"
    else:
        before = tokens[start - 1].lemma
        yield f"{LEXICAL}it follows '{before}'"
        yield f"{LEXICAL}it follows a word tagged {tokens[start - 1].tag}"
        if not phrase.pre:
            yield f"{LEXICAL}it stands in '{before} the {phrase.lemma}'"
    if end < len(tokens):
        yield f"{LEXICAL}it precedes '{tokens[end].lemma}'"
    if phrase.token.head != NO_HEAD:
        yield f"{LEXICAL}it depends on '{tokens[phrase.token.head].lemma}'"
    if text.trees.dependents_in(phrase.head, "appos"):
        yield "an appositive follows it"
    if phrase.role == SUBJECT and text.trees.dependents_in(phrase.token.head, "cop"):
        yield f"{LEXICAL}it is the subject of a predicate tagged {tokens[phrase.token.head].tag}"
    if any(at >= end for at in text.trees.dependents_in(phrase.head, "conj")):
        yield OPENS_LIST


def _familiarity(phrase: Phrase, history: History) -> Iterator[str]:
    earlier = history.by_head.get(phrase.lemma, [])
    yield "the head has headed a phrase before" if earlier else "the head has headed no phrase yet"
    yield from at_least("the head has headed {} or more phrases", len(earlier), 2, 4, 8)
    if any(other.determiner == DEFINITE for other in earlier[-5:]):
        yield "the head has been definite before"
    if len({other.words for other in earlier[-6:]}) > 2:
        yield "the head has had many different modifiers"
    yield from at_least(
        "the wording has occurred at least {} time(s)", history.wordings[phrase.words], 1, 2, 4
    )
    later = history.head_totals[phrase.lemma] - len(earlier) - 1
    yield from at_least("the head heads at least {} later phrase(s)", later, 1, 3)
    if phrase.lemma in history.word_sentence:
        distance = phrase.token.sentence - history.word_sentence[phrase.lemma]
        yield "the head word has occurred before"
        yield from at_most("the head word occurred within {} sentence(s)", distance, 1, 5)
    elif stem(phrase.lemma) in history.stems:
        yield "a word like the head has occurred before"
    if phrase.pre and (phrase.pre[-1], phrase.lemma) in history.word_pairs:
        yield "the head has occurred with this premodifier"
    for name, words in (("premodifier", phrase.pre), ("postmodifier", phrase.post)):
        if words:
            unseen = sum(word not in history.word_sentence for word in words)
            yield f"a word of the {name} is new" if unseen else f"no word of the {name} is new"
            if unseen == len(words):
                yield f"every word of the {name} is new"
    if all(word in history.word_sentence for word in phrase.words):
        yield "all its words have occurred before"
