"""Files of any kind that the anaphora commands take, as analysed documents."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gramend.anaphora.phrases import true_classes
from gramend.anaphora.shallow import analyse_shallowly
from gramend.corpus.conllu_mentions import parse_conllu
from gramend.corpus.documents import Document, check_is_text
from gramend.corpus.markup import is_markup, parse_markup
from gramend.corpus.raw_text import analyse_with_spacy, parse_raw_text
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text

SUFFIXES = (".conllu", ".sgml", ".sgm", ".txt")
_CONLLU_ROW = re.compile(r"^ *1(?:-[0-9]+)?(?:\t[^\t\n]*){7}|^# sent_id =", re.MULTILINE)


def input_files(paths: FilePath | Iterable[FilePath]) -> Iterator[FilePath]:
    """The paths, with each folder replaced by the texts in it and below it."""
    for path in paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]:
        if not Path(path).is_dir():
            yield path
        elif found := sorted(p for p in Path(path).rglob("[!.]*") if p.suffix.lower() in SUFFIXES):
            yield from found
        else:
            raise GramendError(f"{path}: the folder has no {', '.join(SUFFIXES)} file")


def read_documents(
    paths: FilePath | Iterable[FilePath],
    *,
    spacy: bool = False,
    ignore_spans: bool = False,
    encoding: str | None = None,
) -> Iterator[Document]:
    """Read CoNLL-U, RD/ND markup or raw text, one file at a time. The content decides which.

    `spacy` replaces a file's own tags and trees. `ignore_spans` drops its mention spans, so that
    the phrases are found from the trees. Neither changes the true classes.
    """
    for path in input_files(paths):
        yield from parse_documents(
            read_text(path, encoding), display_name(path), spacy=spacy, ignore_spans=ignore_spans
        )


def parse_documents(
    text: str, name: str = "text", *, spacy: bool = False, ignore_spans: bool = False
) -> Iterator[Document]:
    """As `read_documents`, from the content of one file."""
    check_is_text(text, name)
    if not text.strip():
        yield Document(name, [], warnings=[f"{name}: the file is empty"])
        return
    is_conllu = name.lower().endswith(".conllu") or bool(_CONLLU_ROW.search(text))
    documents: Iterable[Document]
    if is_conllu:
        documents = parse_conllu(text, name)
    elif is_markup(text):
        documents = parse_markup(text, name)
    else:
        documents = [parse_raw_text(text, name)]
    for document in documents:
        is_raw = not is_conllu and document.spans is None
        if not any(token.relation and token.tag for token in document.tokens):
            (analyse_with_spacy if is_raw else analyse_shallowly)(document)
        if document.annotation is not None:
            document.annotation.classes = true_classes(document)
        if spacy and not is_raw:
            analyse_with_spacy(document)
        if ignore_spans:
            document.spans = None
        yield document
