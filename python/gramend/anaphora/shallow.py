"""A rough analysis of untagged words, from the lexical recogniser alone.

It finds sentences, base noun phrases, of-phrases, subjects, predicates and appositives: enough for
marked text to be classified with nothing more installed.
"""

from __future__ import annotations

from itertools import takewhile

from gramend.corpus.documents import NO_HEAD, Document, Span, Token
from gramend.strings.lexicon import NOUNS, categories

_UNIVERSAL_TAGS = {
    "adj": "ADJ",
    "det": "DET",
    "number": "NUM",
    "prep": "ADP",
    "pron": "PRON",
    "interj": "INTJ",
    "conj": "SCONJ",
    "and_": "CCONJ",
    "or_": "CCONJ",
    "noun": "NOUN",
    "name": "PROPN",
    "abbr": "PROPN",
    "verb": "VERB",
    "punct": "PUNCT",
}
_MODIFIERS = {"DET": "det", "ADJ": "amod", "NUM": "nummod", "NOUN": "compound", "PROPN": "compound"}
_BE = frozenset({"am", "are", "be", "been", "being", "is", "was", "were"})
_IRREGULAR_PLURALS = {"men": "man", "women": "woman", "children": "child", "people": "person"}
_POSSESSIVES = ("'s", "’s")


def analyse_shallowly(document: Document) -> None:
    """Fill in the analysis of the words. No base phrase runs over the end of a marked span."""
    ends = {span.end for span in document.spans or ()}
    for number, sentence in enumerate(_sentences(document)):
        _tag(document.tokens[sentence.start : sentence.end], number)
        _attach(document.tokens, sentence, _base_phrases(document.tokens, sentence, ends))


def _sentences(document: Document) -> list[Span]:
    tokens, spans, start, ending = document.tokens, [], 0, False
    for end, token in enumerate(tokens, 1):
        ending = token.form in (".", "!", "?") or (ending and token.form in "\"'”’)")
        is_last = end == len(tokens) or tokens[end].sentence != token.sentence
        if is_last or (ending and token.space and not tokens[end].form.islower()):
            spans.append(Span(start, end))
            start = end
    return spans


def _tag(tokens: list[Token], sentence: int) -> None:
    found = categories([token.form for token in tokens])
    for at, (token, category) in enumerate(zip(tokens, found, strict=True)):
        word = token.form.lower()
        token.sentence, token.head, token.relation = sentence, NO_HEAD, "dep"
        token.tag = "PART" if word in _POSSESSIVES else _UNIVERSAL_TAGS.get(category, "ADV")
        token.lemma = "be" if word in _BE else _singular(word) if category == "noun" else word
        token.plural = category == "noun" and token.lemma != word
        if token.plural and at and found[at - 1] in NOUNS and found[at + 1 : at + 2] == ["det"]:
            token.tag, token.plural = "VERB", False  # As in "the firm sells the paint".
        elif token.lemma == "be":
            token.tag = "AUX"


def _singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    if word.endswith("s") and len(word) > 3 and not word.endswith(("ss", "us", "is")):
        return word[:-1]
    return _IRREGULAR_PLURALS.get(word, word)


def _base_phrases(tokens: list[Token], sentence: Span, ends: set[int]) -> list[Span]:
    """Runs of modifiers and nouns, and pronouns. The last word of each is its head."""
    spans, start = [], sentence.start
    for end in range(sentence.start + 1, sentence.end + 1):
        tag = tokens[end - 1].tag
        following = tokens[end].tag if end < sentence.end and end not in ends else ""
        if tag not in _MODIFIERS and tag != "PRON":
            start = end
        elif tag == "PRON" or following not in _MODIFIERS or following == "DET":
            if tag != "DET" and (tag != "ADJ" or tokens[start].tag == "DET"):
                spans.append(Span(start, end))
            start = end
        elif tag == "NOUN" and following == "ADJ":
            spans.append(Span(start, end))
            start = end
    return spans


def _attach(tokens: list[Token], sentence: Span, phrases: list[Span]) -> None:
    def link(word: int, head: int, relation: str) -> None:
        tokens[word].head, tokens[word].relation = head, relation

    verbs = (at for at in range(*sentence) if tokens[at].tag in ("VERB", "AUX"))
    verb, subject, previous = next(verbs, NO_HEAD), None, None
    for start, end in phrases:
        head = end - 1
        for at in range(start, head):
            link(at, head, _MODIFIERS[tokens[at].tag])
        before = tokens[start - 1] if start > sentence.start else Token("", 0)
        adjoins = previous == start - 2
        if before.tag == "ADP":
            link(start - 1, head, "case")
            modifies = adjoins and (before.lemma == "of" or start < verb)
            link(head, *((start - 2, "nmod") if modifies else (verb, "obl")))
        elif adjoins and before.tag == "PART":
            link(head, tokens[start - 2].head, tokens[start - 2].relation)
            link(start - 2, head, "nmod:poss")
            link(start - 1, start - 2, "case")
            subject = head if subject == start - 2 else subject
        elif adjoins and before.form == "," and _is_set_off(tokens, Span(start, end), subject):
            link(head, start - 2, "appos")
        elif subject is None and start < verb:
            link(subject := head, verb, "nsubj")
        elif before.lemma == "be" and subject is not None and start - 1 == verb:
            link(verb, head, "cop")
            link(subject, head, "nsubj")
            link(head, NO_HEAD, "root")
        else:
            link(head, verb, "obj")
        previous = head
    if subject is not None and tokens[subject].head == verb and tokens[verb].lemma == "be":
        adjectives = _predicate_adjectives(tokens, Span(verb + 1, sentence.end))
        if adjectives:
            link(verb, adjectives[0], "cop")
            link(subject, adjectives[0], "nsubj")
        for adjective in adjectives[1:]:
            link(adjective, adjectives[0], "conj")


def _predicate_adjectives(tokens: list[Token], rest: Span) -> list[int]:
    """The adjectives that follow "be", as in "was thin and slow"."""
    run = takewhile(lambda at: tokens[at].tag in ("ADJ", "CCONJ", "SCONJ", "PUNCT"), range(*rest))
    return [at for at in run if tokens[at].tag == "ADJ" and tokens[at].head == NO_HEAD]


def _is_set_off(tokens: list[Token], span: Span, subject: int | None) -> bool:
    """Whether a phrase after a comma looks like an appositive, and not like the subject."""
    following = [token.form.lower() for token in tokens[span.end : span.end + 1]]
    opens = tokens[span.start].tag == "DET"
    return subject is not None and opens and following in ([","], ["."], ["of"], [])
