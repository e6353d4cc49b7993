"""Running text, analysed by spaCy, with its trees recast as Universal Dependencies."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from gramend.corpus.documents import NO_HEAD, Document, Token
from gramend.errors import GramendError

if TYPE_CHECKING:
    import spacy
    from spacy.language import Language
    from spacy.tokens import Doc

MODEL = "en_core_web_sm"
#: The parser's memory grows with its input, so a longer paragraph is cut at a sentence's end.
PIECE_WORDS = 1000
LONGEST_WORD = 200
_CHUNK = re.compile(rf"(\S{{1,{LONGEST_WORD}}})(\s*)")
_RELATIONS = {
    "dobj": "obj",
    "dative": "iobj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "poss": "nmod:poss",
    "relcl": "acl:relcl",
    "npadvmod": "obl:unmarked",
    "nmod": "compound",
    "predet": "det:predet",
    "neg": "advmod",
    "quantmod": "advmod",
    "prt": "compound:prt",
    "intj": "discourse",
    "attr": "xcomp",
    "acomp": "xcomp",
    "oprd": "xcomp",
}
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "DET", "SYM"})


@cache
def _pipeline(model: str) -> Language:
    try:
        import spacy

        return spacy.load(model)
    except ImportError:
        remedy = f"pip install 'spacy>=3.8,<3.9' && python -m spacy download {model}"
        raise GramendError(f"raw text needs spaCy: {remedy}") from None
    except (OSError, AttributeError, ValueError):
        kind = "English model" if model == MODEL else f"model {model}"
        raise GramendError(f"spaCy has no {kind}: python -m spacy download {model}") from None


def parse_raw_text(text: str, name: str) -> Document:
    """The words of a text, not yet analysed. For now each paragraph counts as a sentence."""
    tokenizer, tokens, paragraph = _pipeline(MODEL).tokenizer, [], 0
    for chunk, space in (match.groups() for match in _CHUNK.finditer(text)):
        tokens += [Token(word.text, paragraph, "") for word in tokenizer(chunk)]
        tokens[-1].space = space
        paragraph += space.count("\n") > 1
    return Document(name, tokens)


def analyse_with_spacy(document: Document) -> None:
    """Replace the analysis of the words. A sentence may be split, but none are joined."""
    from_start, sentence = 0, -1
    pieces = list(_pieces(document))
    for tokens, parsed in zip(
        pieces, _pipeline(MODEL).pipe(map(_as_doc, pieces), batch_size=32), strict=True
    ):
        for token, word in zip(tokens, parsed, strict=True):
            sentence += bool(word.is_sent_start)
            token.sentence = sentence
            _analyse(token, word, from_start)
        from_start += len(tokens)
    _recast(document.tokens)


def analysed_sentences(sentences: Sequence[Sequence[str]], model: str) -> Iterator[list[Token]]:
    """Each sentence's own words as one tree, in which heads count from its first word."""
    pipeline = _pipeline(model)
    from spacy.tokens import Doc

    if not any("token.dep" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names):
        raise GramendError(f"the spaCy model {model} has no dependency parser")
    docs = (
        Doc(pipeline.vocab, list(words), sent_starts=[at == 0 for at in range(len(words))])
        for words in sentences
    )
    for parsed in pipeline.pipe(docs, batch_size=64, disable=["ner"]):
        tokens = [Token(word.text, 0) for word in parsed]
        for token, word in zip(tokens, parsed, strict=True):
            _analyse(token, word, 0)
        if pipeline.lang == "en":
            _recast(tokens)
        yield tokens


def _analyse(token: Token, word: spacy.tokens.Token, offset: int) -> None:
    token.lemma, token.tag, token.features = word.lemma_.lower(), word.pos_, tuple(word.morph)
    token.plural = "Plur" in word.morph.get("Number", [])
    token.relation, token.name_type = word.dep_.lower(), word.ent_type_
    token.head = NO_HEAD if word.head == word else offset + word.head.i


def _as_doc(tokens: list[Token]) -> Doc:
    vocabulary = _pipeline(MODEL).vocab
    from spacy.tokens import Doc

    return Doc(vocabulary, [t.form or "_" for t in tokens], [bool(t.space) for t in tokens])


def _pieces(document: Document) -> Iterator[list[Token]]:
    for tokens in document.sentences():
        start = 0
        for end, token in enumerate(tokens, 1):
            limit = PIECE_WORDS if token.form in ".!?" else 2 * PIECE_WORDS
            if end - start >= limit or end == len(tokens):
                yield tokens[start:end]
                start = end


def _recast(tokens: list[Token]) -> None:
    """spaCy hangs nouns from prepositions and predicates from "be"; UD does the reverse."""
    dependents: list[list[int]] = [[] for _ in tokens]
    for at, token in enumerate(tokens):
        if token.head != NO_HEAD:
            dependents[token.head].append(at)

    def promote(child: int, relation: str, demoted_as: str) -> None:
        old = tokens[child].head
        governor = tokens[old].head
        for sister in dependents[old]:
            if sister != child:
                tokens[sister].head = child
                dependents[child].append(sister)
        if governor != NO_HEAD:
            dependents[governor][dependents[governor].index(old)] = child
        tokens[child].head, tokens[child].relation = governor, relation
        tokens[old].head, tokens[old].relation, dependents[old] = child, demoted_as, []
        dependents[child].append(old)

    for at, token in enumerate(tokens):
        if token.head == NO_HEAD:
            continue
        governor = tokens[token.head]
        if token.relation in ("pobj", "pcomp") and governor.tag in ("ADP", "SCONJ", "PART", "VERB"):
            on_noun = governor.head != NO_HEAD and tokens[governor.head].tag in _NOMINAL
            if token.tag in ("VERB", "AUX"):
                promote(at, "acl" if on_noun else "advcl", "mark")
            elif governor.relation in ("conj", "root"):
                promote(at, governor.relation, "case")
            else:
                promote(at, "nmod" if on_noun else "obl", "case")
    for at, token in enumerate(tokens):
        if token.relation in ("attr", "acomp") and tokens[token.head].lemma == "be":
            if any(tokens[sister].relation == "expl" for sister in dependents[token.head]):
                token.relation = "nsubj"
            elif tokens[token.head].relation != "cop":
                promote(at, tokens[token.head].relation, "cop")
    for token in tokens:
        token.relation = _RELATIONS.get(token.relation, token.relation)
        # Conjuncts form a chain in spaCy, and all hang from the first in UD.
        if token.relation == "conj" == tokens[token.head].relation:
            token.head = tokens[token.head].head
