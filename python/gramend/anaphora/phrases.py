"""The paper's analysis of a noun phrase, Det (Pre) Head (Post), and its place in the sentence."""

from __future__ import annotations

from dataclasses import dataclass

from gramend.anaphora.spans import Trees, mention_spans
from gramend.corpus.documents import Document, Reference, Span, Token

CONTENT_TAGS = frozenset({"NOUN", "PROPN", "ADJ", "NUM", "VERB"})
#: Words farther than this from the head are left out of the analysis.
WIDEST_REACH = 200
_KINDS = {
    "NOUN": "a common noun",
    "PROPN": "a name",
    "PRON": "a pronoun",
    "DET": "a pronoun",
    "NUM": "a number",
    "ADJ": "an adjective",
    "VERB": "a verb",
}
COMMON, NAME, PRONOUN = _KINDS["NOUN"], _KINDS["PROPN"], _KINDS["PRON"]
_ROLES = {
    "nsubj": "a subject",
    "obj": "an object",
    "iobj": "an object",
    "obl": "an oblique",
    "nmod": "a noun's modifier",
    "compound": "part of a compound",
    "appos": "an appositive",
    "conj": "a conjunct",
    "xcomp": "a complement",
    "root": "a fragment",
}
SUBJECT, PREDICATE = _ROLES["nsubj"], "a predicate"
DEFINITE, INDEFINITE, BARE = "definite", "indefinite", "without a determiner"
_DETERMINERS = {
    "the": DEFINITE,
    **dict.fromkeys(["a", "an", "some", "another", "one", "several"], INDEFINITE),
    **dict.fromkeys(["this", "that", "these", "those"], "demonstrative"),
    **dict.fromkeys(["my", "your", "his", "her", "its", "our", "their"], "possessed"),
    **dict.fromkeys(["all", "any", "each", "every", "no", "many", "most", "both"], "quantified"),
}


@dataclass(slots=True, eq=False)
class Phrase:
    """One mention. Words are lemmas in lower case; `pre` and `post` hold content words only."""

    span: Span
    tokens: list[Token]
    head: int
    token: Token
    kind: str
    role: str
    determiner: str
    pre: tuple[str, ...]
    post: tuple[str, ...]
    plural: bool
    coordinated: bool

    @property
    def lemma(self) -> str:
        """The head's lemma."""
        return self.token.lemma

    @property
    def words(self) -> tuple[str, ...]:
        """The content words in order, the head among them."""
        return (*self.pre, self.token.lemma, *self.post)


class Text:
    """A document's words and mentions, without its annotation: all that a classifier may see."""

    def __init__(self, document: Document) -> None:
        self.tokens = document.tokens
        self.trees = Trees(document.tokens)
        self.phrases = [self.analyse(span) for span in mention_spans(document, self.trees)]

    def analyse(self, span: Span) -> Phrase:
        """Split a span into determiner, premodifiers, head and postmodifiers."""
        tokens, trees = self.tokens, self.trees
        head = head_of(span, tokens)
        token = tokens[head]
        start, end = max(span.start, head - WIDEST_REACH), min(span.end, head + WIDEST_REACH)
        coordinated = any(head < at < span.end for at in trees.dependents_in(head, "conj"))
        is_predicate = any(
            not span.start <= at < span.end for at in trees.dependents_in(head, "cop")
        )
        return Phrase(
            span=span,
            tokens=tokens[start:end],
            head=head,
            token=token,
            kind=_KINDS.get(token.tag, "another word"),
            role=PREDICATE if is_predicate else _ROLES.get(trees.relation(head), "in another role"),
            determiner=_DETERMINERS.get(tokens[span.start].form.lower(), BARE),
            pre=tuple(t.lemma for t in tokens[start:head] if t.tag in CONTENT_TAGS),
            post=tuple(t.lemma for t in tokens[head + 1 : end] if t.tag in CONTENT_TAGS),
            plural=token.plural or coordinated,
            coordinated=coordinated,
        )


def head_of(span: Span, tokens: list[Token]) -> int:
    """The first word that depends on nothing in the span, a content word if there is one."""
    tops = [at for at in range(*span) if not span.start <= tokens[at].head < span.end]
    return next((at for at in tops if tokens[at].tag in CONTENT_TAGS), (tops or span)[0])


def true_classes(document: Document) -> dict[Span, Reference]:
    """The class of each definite phrase, by the document's annotation.

    Where the file gives only entities, a phrase refers if its entity has an earlier mention, and
    directly if one of those has the same head lemma.
    """
    if document.annotation is None:
        return {}
    if document.annotation.classes is not None:
        return document.annotation.classes
    classes = {}
    heads: dict[int, set[str]] = {}
    for span in sorted(document.annotation.entities, key=lambda span: span.order):
        earlier = heads.setdefault(document.annotation.entities[span], set())
        lemma = document.tokens[head_of(span, document.tokens)].lemma
        if document.is_definite(span):
            referring = Reference.DIRECT if lemma in earlier else Reference.INDIRECT
            classes[span] = referring if earlier else Reference.NONE
        earlier.add(lemma)
    return classes
