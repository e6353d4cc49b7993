"""The possible antecedents of each definite phrase, with the facts about each link."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gramend.anaphora.link_facts import (
    ACRONYM,
    AGREES,
    APPOSITION,
    HEAD_NAMED,
    INSIDE,
    NAMED_CLASS,
    NEARBY,
    NO_NEW_MODIFIER,
    PREDICATION,
    SAME_CLASS,
    SAME_HEAD,
    SAME_WORDS,
    SHARED_WORD,
    STRONGER_IF_AGREED,
    TIES,
    TOPIC,
    link_facts,
)
from gramend.anaphora.phrase_facts import (
    History,
    at_most,
    keys,
    phrase_facts,
)
from gramend.anaphora.phrases import (
    DEFINITE,
    Phrase,
    Text,
)
from gramend.anaphora.word_classes import (
    LINKING_VERBS,
    NOUN_CLASSES,
)
from gramend.corpus.documents import NO_HEAD

NEARBY_MENTIONS = 14
SAME_HEAD_MENTIONS = 8
SAME_WORDS_MENTIONS = 100
SHARED_WORD_MENTIONS = 2
#: How far back in a sentence a subject or an apposed phrase is looked for.
SENTENCE_MENTIONS = 60


@dataclass(slots=True, eq=False)
class Link:
    """One possible antecedent."""

    antecedent: Phrase
    tie: str
    facts: list[str]


@dataclass(slots=True)
class Case:
    """A definite phrase to decide on. Its links come likeliest first, by a fixed order."""

    phrase: Phrase
    facts: list[str]
    links: list[Link]


def find_cases(text: Text) -> list[Case]:
    """A case for each mention that starts with "the", in reading order."""
    history, cases = History(text), []
    for phrase in text.phrases:
        if phrase.determiner == DEFINITE:
            history.read_up_to(phrase)
            cases.append(Case(phrase, phrase_facts(phrase, history), _links(phrase, history)))
        history.add(phrase)
    return cases


def _links(phrase: Phrase, history: History) -> list[Link]:
    ties = dict(_syntactic_ties(phrase, history))
    same_head = history.by_head.get(phrase.lemma, [])[: -SAME_WORDS_MENTIONS - 1 : -1]
    older = [other for other in same_head[SAME_HEAD_MENTIONS:] if other.words == phrase.words]
    for other in same_head[:SAME_HEAD_MENTIONS] + older[:1]:
        ties.setdefault(other, SAME_HEAD)
    for key in keys(phrase):
        others = [o for o in history.by_key.get(key, [])[-20:] if o.lemma != phrase.lemma]
        for other in others[: -SHARED_WORD_MENTIONS - 1 : -1]:
            ties.setdefault(other, SHARED_WORD)
    for other in history.phrases[: -NEARBY_MENTIONS - 1 : -1]:
        ties.setdefault(other, NEARBY)
    for other in history.leading_names if phrase.lemma in NOUN_CLASSES else ():
        ties.setdefault(other, NEARBY)
    links, rank = [], dict.fromkeys(TIES, 0)
    for other, tie in ties.items():
        facts = [*link_facts(phrase, other, tie, history)]
        facts += at_most("at most {} such phrase(s) came later", rank[tie], 1, 4)
        if not rank[tie]:
            facts.append("the antecedent is the nearest such phrase")
        if AGREES in facts and INSIDE not in facts:
            facts += [f"{fact}, and {AGREES}" for fact in STRONGER_IF_AGREED if fact in facts]
        rank[tie] += 1
        links.append(Link(other, tie, facts))
    return sorted(links, key=_plausibility)


def _plausibility(link: Link) -> tuple[int | bool, ...]:
    wanted = (
        ACRONYM,
        AGREES,
        SAME_WORDS,
        NO_NEW_MODIFIER,
        HEAD_NAMED,
        NAMED_CLASS,
        SAME_CLASS,
        TOPIC,
    )
    is_loose = link.tie in (SHARED_WORD, NEARBY) and ACRONYM not in link.facts
    return (
        TIES.index(NEARBY if is_loose else link.tie),
        INSIDE in link.facts,
        *(fact not in link.facts for fact in wanted),
    )


def _syntactic_ties(phrase: Phrase, history: History) -> Iterator[tuple[Phrase, str]]:
    """The longest earlier mention with each head that the sentence equates with the phrase."""
    partners = dict(equated_words(phrase.head, history.text))
    for other in history.phrases[-SENTENCE_MENTIONS:] if partners else ():
        if other.head in partners and other.span.end <= phrase.span.start:
            yield other, partners.pop(other.head)


def equated_words(head: int, text: Text) -> Iterator[tuple[int, str]]:
    tokens, trees = text.tokens, text.trees
    governor, relation = tokens[head].head, trees.relation(head)
    markers = {tokens[at].lemma for at in trees.dependents_in(head, "case") if at < head}
    if relation == "appos":
        yield governor, APPOSITION
    if trees.dependents_in(head, "cop"):
        if markers <= {"as"}:
            yield from ((subject, PREDICATION) for subject in subjects_of(head, text))
    elif governor != NO_HEAD:
        objects = [at for at in trees.dependents_in(governor, "obj") if at < head]
        is_passive = (
            bool(trees.dependents_in(governor, "aux")) and tokens[governor].form[-2:] == "ed"
        )
        linked = tokens[governor].lemma in LINKING_VERBS and (objects or is_passive)
        if markers == {"as"} or relation == "xcomp" or (relation == "obj" and linked):
            yield from ((at, PREDICATION) for at in objects or subjects_of(governor, text))
        elif relation == "nsubj" and governor < head and trees.dependents_in(governor, "cop"):
            yield governor, PREDICATION


def subjects_of(predicate: int, text: Text) -> list[int]:
    """A predicate's subject, which it may share with a clause above, or the noun it modifies."""
    tokens, trees = text.tokens, text.trees
    for _ in range(3):
        subjects = trees.dependents_in(predicate, "nsubj", "csubj", "expl")
        governor, relation = tokens[predicate].head, trees.relation(predicate)
        if relation == "acl" and all(tokens[s].lemma in ("who", "which", "that") for s in subjects):
            return [governor]
        if subjects or governor == NO_HEAD or relation not in ("conj", "xcomp", "advcl"):
            return subjects
        predicate = governor
    return []
