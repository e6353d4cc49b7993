"""Finding the noun phrases of a text from its dependency trees."""

from __future__ import annotations

from collections.abc import Iterator

from gramend.corpus.documents import NO_HEAD, Document, Span, Token

NOMINAL_TAGS = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
#: Words in these relations are parts of a phrase, and head none of their own.
_PARTS = frozenset({"det", "flat", "fixed", "goeswith", "nummod", "amod", "reparandum", "case"})
_MODIFIERS = frozenset({"det", "amod", "compound", "nummod", "nmod", "flat", "goeswith"})
_POSTMODIFIERS = _MODIFIERS | {"acl"}
_RELATIVE_PRONOUNS = frozenset({"who", "whom", "whose", "which", "what"})
_CLOSERS = {"(": ")", "[": "]", "“": "”", "‘": "’"}


class Trees:
    """The dependents of each word of a document, and the stretch that its subtree covers."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.dependents: list[list[int]] = [[] for _ in tokens]
        order = [at for at, token in enumerate(tokens) if token.head == NO_HEAD]
        for at, token in enumerate(tokens):
            if token.head != NO_HEAD:
                self.dependents[token.head].append(at)
        for at in order:
            order.extend(self.dependents[at])
        self.first, self.last = list(range(len(tokens))), list(range(len(tokens)))
        for at in reversed(order):
            if (head := tokens[at].head) != NO_HEAD:
                self.first[head] = min(self.first[head], self.first[at])
                self.last[head] = max(self.last[head], self.last[at])

    def relation(self, at: int) -> str:
        """A word's relation, without its subtype."""
        return self.tokens[at].relation.partition(":")[0]

    def dependents_in(self, at: int, *relations: str) -> list[int]:
        """The dependents of a word that stand in one of these relations to it."""
        return [child for child in self.dependents[at] if self.relation(child) in relations]


def mention_spans(document: Document, trees: Trees) -> list[Span]:
    """The file's own spans where it marks every mention, else those that the trees show.

    A file that marks only some keeps them, and says alone which phrases are definite.
    """
    if document.spans is not None and document.spans_complete:
        return sorted(document.spans, key=lambda span: span.order)
    found = {span for at in range(len(document.tokens)) for span in _spans_headed_by(at, trees)}
    found = {span for span in found if not _is_bare_article(span, document)}
    if document.spans is not None:
        starts = {span.start for span in document.spans}
        unmarked = (s for s in found if s.start not in starts and not document.is_definite(s))
        found = {*unmarked, *document.spans}
    return sorted(found, key=lambda span: span.order)


def _is_bare_article(span: Span, document: Document) -> bool:
    """A tagger takes a stranded "the" for a pronoun."""
    tokens = map(document.tokens.__getitem__, range(*span))
    return document.is_definite(span) and all(
        token.form.lower() == "the" or token.tag == "PUNCT" for token in tokens
    )


def _spans_headed_by(at: int, trees: Trees) -> Iterator[Span]:
    if not _heads_a_phrase(at, trees):
        return
    span = _own_span(at, trees)
    yield span
    if not trees.dependents_in(at, "cop"):
        conjuncts = trees.dependents_in(at, "conj")
        if conjuncts and conjuncts[-1] > at and trees.tokens[conjuncts[-1]].tag in NOMINAL_TAGS:
            yield Span(span.start, max(span.end, _own_span(conjuncts[-1], trees).end))


def _heads_a_phrase(at: int, trees: Trees) -> bool:
    token, relation = trees.tokens[at], trees.relation(at)
    if any(trees.tokens[child].lemma == "the" for child in trees.dependents_in(at, "det")):
        return True
    if token.tag not in NOMINAL_TAGS or relation in _PARTS or token.lemma in _RELATIVE_PRONOUNS:
        return False
    return relation != "compound" or token.tag == "PROPN" != trees.tokens[token.head].tag


def _own_span(at: int, trees: Trees) -> Span:
    """The head with its modifiers, but not its preposition, copula, subject or appositive."""
    tokens = trees.tokens
    start = end = at
    for child in trees.dependents[at]:
        relation = trees.relation(child)
        if child < at and relation in _MODIFIERS and not _is_fronted(child, trees):
            start = min(start, trees.first[child])
        elif child > at and (relation in _POSTMODIFIERS or relation == "case"):
            end = max(end, trees.last[child])
    while start < at and tokens[start].tag == "PUNCT":
        start += 1
    awaited = {_CLOSERS.get(token.form) for token in tokens[start:end]}
    while end > at and tokens[end].tag == "PUNCT" and tokens[end].form not in awaited:
        end -= 1
    return Span(start, end + 1)


def _is_fronted(child: int, trees: Trees) -> bool:
    return any(case < child for case in trees.dependents_in(child, "case"))
