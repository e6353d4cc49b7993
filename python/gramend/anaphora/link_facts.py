"""Facts about the link between a definite phrase and an earlier mention."""

from __future__ import annotations

from collections.abc import Iterator

from gramend.anaphora.phrase_facts import (
    LEXICAL,
    History,
    at_least,
    at_most,
    initials,
    stem,
)
from gramend.anaphora.phrases import (
    COMMON,
    CONTENT_TAGS,
    INDEFINITE,
    NAME,
    PRONOUN,
    SUBJECT,
    Phrase,
    Text,
)
from gramend.anaphora.word_classes import (
    MODALS,
    NEGATIONS,
    NOUN_CLASSES,
    PRONOUN_CLASSES,
)
from gramend.corpus.documents import NO_HEAD

# The ways in which a phrase can be tied to an earlier one, surest first.
APPOSITION = "it is in apposition to the antecedent"
PREDICATION = "it is predicated of the antecedent"
SAME_HEAD = "the antecedent has the same head"
SHARED_WORD = "the antecedent has another head but a word in common"
NEARBY = "the antecedent is a nearby phrase with no word in common"
TIES = (APPOSITION, PREDICATION, SAME_HEAD, SHARED_WORD, NEARBY)

NO_NEW_MODIFIER = "it adds no modifier to the antecedent"
SAME_WORDS = "the antecedent has the same words"
WITHIN = "the antecedent is within {} sentence(s)"
AGREES = "they agree in number"
INSIDE = "it lies inside the antecedent"
ACRONYM = "one is the other's initials"
TOPIC = "the antecedent is the indefinite subject of the sentence before"
SUPPOSED = "the clause is modal, conditional or a question"
DENIED = "the clause is negated"
HEAD_NAMED = "its head is a word of the antecedent"
NAMED_CLASS = "its head is a general noun for what the antecedent names"
SAME_CLASS = "both heads are general nouns of one class"
STRONGER_IF_AGREED = (NO_NEW_MODIFIER, SAME_WORDS, SAME_CLASS, NAMED_CLASS)

CONTEXT_WORDS = 10
_BRACKETS = frozenset({",", "(", ":", "-", "--", "–", "—", '"', "“", "'", "‘", "or"})


def link_facts(phrase: Phrase, other: Phrase, tie: str, history: History) -> Iterator[str]:
    """All that holds of a phrase and one earlier mention."""
    distance = phrase.token.sentence - other.token.sentence
    yield AGREES if phrase.plural == other.plural else "they differ in number"
    yield f"the antecedent is {other.determiner}"
    yield f"the antecedent is {other.role}"
    yield f"the antecedent's head is {other.kind}"
    if distance == 0:
        yield from _same_sentence_facts(phrase, other, history.text)
    yield from at_most(WITHIN, distance, 1, 3, 8, 20)
    if tie == PREDICATION:
        yield from _clause_facts(phrase, other, history.text)
    if other.coordinated != phrase.coordinated:
        yield "only one of them is a coordination"
    if other.kind == PRONOUN:
        yield f"the antecedent is like '{PRONOUN_CLASSES.get(other.token.form.lower(), 'someone')}'"
    elif tie != NEARBY:
        yield from _wording_facts(phrase, other)
        yield from _surrounding_facts(phrase, other, history.text)
    if other.lemma != phrase.lemma:
        yield from _meaning_facts(phrase, other, history)
        if distance == 1 and other.role == SUBJECT and other.determiner == INDEFINITE:
            yield TOPIC


def _same_sentence_facts(phrase: Phrase, other: Phrase, text: Text) -> Iterator[str]:
    yield "the antecedent is in the same sentence"
    gap = phrase.span.start - other.span.end
    if gap < 0:
        yield INSIDE
    elif gap <= 3:
        between = [token.lemma for token in text.tokens[other.span.end : phrase.span.start]]
        yield f"{LEXICAL}'{' '.join(between)}' stands between them"
        if _BRACKETS.issuperset(between):
            yield "only punctuation stands between them"
        elif "be" in between:
            yield "a form of 'be' joins them"
    if other.token.head == phrase.token.head != NO_HEAD:
        yield "they depend on the same word"
    elif phrase.token.head == other.head:
        yield "it depends on the antecedent"


def _clause_facts(phrase: Phrase, other: Phrase, text: Text) -> Iterator[str]:
    """Whether the clause really asserts that the two are one."""
    tokens, trees = text.tokens, text.trees
    has_copula = bool(trees.dependents_in(phrase.head, "cop"))
    clause = phrase.head if has_copula or phrase.token.head == NO_HEAD else phrase.token.head
    words = {
        tokens[at].lemma
        for at in trees.dependents[clause]
        if not phrase.span.start <= at < phrase.span.end
    }
    yield "the verb is 'be'" if has_copula else "the verb is not 'be'"
    if words & NEGATIONS:
        yield DENIED
    if words & MODALS:
        yield SUPPOSED
    if other.token.relation.startswith("expl"):
        yield "the subject is a dummy"
    if not has_copula:
        yield f"{LEXICAL}the verb is '{tokens[clause].lemma}'"


def _wording_facts(phrase: Phrase, other: Phrase) -> Iterator[str]:
    own, others = set(phrase.words), set(other.words)
    added, dropped = own - others - {phrase.lemma}, others - own - {other.lemma}
    if phrase.words == other.words:
        yield SAME_WORDS
    yield "it adds a modifier to the antecedent" if added else NO_NEW_MODIFIER
    if added and dropped:
        yield "each has a modifier that the other lacks"
    for name, words, others_words in (
        ("premodifier", phrase.pre, other.pre),
        ("postmodifier", phrase.post, other.post),
    ):
        if added.intersection(words):
            yield (
                f"its {name} differs from the antecedent's" if others_words else f"it adds a {name}"
            )
        elif words:
            yield f"the antecedent has all of its {name}"
        elif others_words:
            yield f"it drops the antecedent's {name}"
    yield from at_least("they share {} or more words", len(own & others), 2, 3)
    yield from at_least("it adds {} or more words", len(added), 2)
    if any(token.tag == "NOUN" and token.lemma in added for token in phrase.tokens):
        yield "it adds a noun"
    if phrase.pre and phrase.pre[-1:] == other.pre[-1:]:
        yield "the same premodifier stands next to both heads"
    if [t.form.lower() for t in phrase.tokens] == [t.form.lower() for t in other.tokens]:
        yield "it repeats the antecedent word for word"
    if any(word[:1].isdigit() for word in added):
        yield "it adds a figure"
    if phrase.token.form.istitle() != other.token.form.istitle():
        yield "only one head is capitalised"
    if phrase.lemma == other.lemma:
        return
    if phrase.lemma in others:
        yield HEAD_NAMED
    if other.lemma in own:
        yield "the antecedent's head is one of its words"
    if stem(phrase.lemma) == stem(other.lemma):
        yield "the heads have one stem"
    if stem(phrase.lemma) == initials(other) or stem(other.lemma) == initials(phrase):
        yield ACRONYM


def _surrounding_facts(phrase: Phrase, other: Phrase, text: Text) -> Iterator[str]:
    def around(mention: Phrase) -> set[str]:
        start, end = mention.span
        before = text.tokens[max(0, start - CONTEXT_WORDS) : start]
        near = before + text.tokens[end : end + CONTEXT_WORDS]
        return {stem(token.lemma) for token in near if token.tag in CONTENT_TAGS}

    if phrase.span.start - other.span.end < 2 * CONTEXT_WORDS:
        return
    earlier = around(other)
    yield from at_least(
        "their surroundings share {} or more words", len(earlier & around(phrase)), 1, 3
    )
    added = set(map(stem, phrase.words)).difference(map(stem, other.words))
    if added and added <= earlier:
        yield "the words that it adds stood near the antecedent"


def _meaning_facts(phrase: Phrase, other: Phrase, history: History) -> Iterator[str]:
    mentions = len(history.by_head[other.lemma])
    if other.kind != PRONOUN:
        yield from at_least(
            "the antecedent's head has headed {} or more phrases", mentions, 2, 5, 10
        )
    if other.kind == COMMON and other.lemma.endswith(phrase.lemma) and len(phrase.lemma) > 2:
        yield "the antecedent's head ends in its head"
    if kind := NOUN_CLASSES.get(phrase.lemma):
        if NOUN_CLASSES.get(other.lemma) == kind:
            yield SAME_CLASS
        described = PRONOUN_CLASSES.get(other.token.form.lower(), other.kind)
        yield f"a general noun for {kind} takes up {described}"
        if other.kind == NAME and not phrase.post and not phrase.token.form.istitle():
            yield f"a general noun for {kind} takes up the name of {history.name_class(other)}"
            if history.name_class(other) == kind:
                yield NAMED_CLASS
                yield from at_least(
                    "the name fits the head, and has occurred {} or more times", mentions, 2, 4
                )
    if other.kind == NAME:
        yield f"{LEXICAL}'{phrase.lemma}' takes up a name"
    yield f"{LEXICAL}'{phrase.lemma}' takes up '{other.lemma}'"
