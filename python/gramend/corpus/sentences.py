"""Sentence files: plain lines, `N: words` test suites, `[a,b,c].` lists, tables and CoNLL-U."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gramend.corpus.brackets import Brackets, Split
from gramend.corpus.entries import Entry as Entry
from gramend.corpus.entries import Phrase as Phrase
from gramend.corpus.entries import Sentence as Sentence
from gramend.corpus.entries import Token as Token
from gramend.corpus.entries import as_sentence as as_sentence
from gramend.corpus.entries import as_sentences as as_sentences
from gramend.corpus.entries import tokens_of
from gramend.corpus.look_alikes import visible
from gramend.corpus.meanings import gives_meanings, split_meaning, without_meaning
from gramend.corpus.tables import Line, sentence_cells
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text

if TYPE_CHECKING:
    from gramend.grammar import Grammar

MAX_WORDS = 10_000

_COUNT = re.compile(r"([0-9]{1,4000}|infinite)(\s*):(?![0-9])")
_LINE_NUMBER = re.compile(r"\(?[0-9]{1,9}[a-z]?[.)](?:\s+|(?=[^\W\d_]{2}))")
_BOLD = re.compile(r"\*\*\w[^*]*\*\*")
_LIST_WORD = r"""'(?:[^'\\]|\\.|'')*'|"(?:[^"\\]|\\.)*"|[^\s,\[\]'"][^\s,\[\]]*"""
_LIST = rf"\[\s*(?:(?:{_LIST_WORD})\s*(?:,\s*(?:{_LIST_WORD})\s*)*)?\]\."
_MARKED_LIST = rf"(\*?)\s*({_LIST})\s*"
_CONLLU_ROW = re.compile(r"^[ \t]*1(?:-[0-9]+)?(?:\t[^\t\n]*){7}", re.MULTILINE)
_FENCE = re.compile(r"^```[\w-]*[ \t]*$", re.MULTILINE)
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_ABBREVIATION = re.compile(r"(?:[^\W\d_]\.){2,}")


def tokenize(text: str) -> Sentence:
    """The words of running text. Punctuation is split off both ends of each."""
    return tuple(token for chunk in text.split() for token in _split_punctuation(chunk))


def _split_punctuation(chunk: str) -> list[str]:
    from unicodedata import category

    inner = [index for index, letter in enumerate(chunk) if not category(letter).startswith("P")]
    start, end = (inner[0], inner[-1] + 1) if inner else (0, 0)
    if _ABBREVIATION.fullmatch(chunk, start, end + 1):
        end += 1
    marks = r"\.{2,}|-{2,}|."
    word = [chunk[start:end]] if inner else []
    return [*re.findall(marks, chunk[:start]), *word, *re.findall(marks, chunk[end:])]


def split_words(text: str, *, punctuation: bool = False, characters: bool = False) -> Sentence:
    """The words of a line. They end at white space, and perhaps at marks or at every character."""
    if characters:
        return tuple("".join(text.split()))
    return tokenize(text) if punctuation else as_sentence(text)


def read_sentences(
    path: FilePath, *, encoding: str | None = None, tokenize: bool = False
) -> list[Sentence]:
    """The words of every sentence in a file, starred ones too."""
    return [entry.words for entry in read_corpus(path, encoding=encoding, tokenize=tokenize)]


def read_corpus(
    path: FilePath,
    *,
    grammar: Grammar | None = None,
    encoding: str | None = None,
    tokenize: bool = False,
    characters: bool = False,
    column: str | None = None,
    verbatim: bool = False,
) -> list[Entry]:
    """The sentences of a file, or of standard input for "-". The content decides the format.

    `column` is the heading, or the number from 1, of a table's sentences. With `verbatim`,
    nothing is taken for a table or a line number, and every character is kept. Brackets and
    `=>` stay words if they are words of `grammar`.
    """
    # A stray byte does no harm in a comment, so it is looked for line by line.
    text = read_text(path, encoding, errors="surrogateescape")
    return corpus_entries(
        text,
        display_name(path),
        grammar=grammar,
        tokenize=tokenize,
        characters=characters,
        column=column,
        verbatim=verbatim,
    )


def corpus_entries(
    text: str,
    name: str,
    *,
    grammar: Grammar | None = None,
    tokenize: bool = False,
    characters: bool = False,
    column: str | None = None,
    verbatim: bool = False,
) -> list[Entry]:
    """The same for a file's text."""
    text = text if verbatim else _FENCE.sub("", visible(text))
    rows = list(_content_lines(text, name))
    lines = [(number, row.strip()) for number, row in rows]
    if name.lower().endswith(".conllu") or _CONLLU_ROW.search(text):
        entries = list(_conllu_entries(text, lines, name))
    elif _are_lists(lines):
        entries = list(_list_entries(lines, name))
    else:
        split = partial(split_words, punctuation=tokenize, characters=characters)
        if verbatim:
            entries = [
                line if isinstance(line, Entry) else line.entry._replace(words=split(line.text))
                for line in _marked_lines(lines, name)
            ]
        else:
            entries = list(_annotated_entries(rows, name, column, grammar, split))
    for entry in entries:
        if len(entry.words) > MAX_WORDS:
            raise GramendError(
                f"{name}:{entry.line}: over {MAX_WORDS:,} words; put one sentence on each line"
            )
    return entries


def _content_lines(text: str, name: str) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("#"):
            continue
        if _NOT_TEXT.search(line):
            raise GramendError(
                f"{name}:{number}: bytes that are not text; "
                "name the file's encoding with --encoding, such as latin-1 or utf-16"
            )
        if line.strip():
            yield number, line


def _unnumbered(lines: list[Line]) -> list[Line]:
    """Where most lines start with "1." or "(1)", that is no word."""
    matches = [_LINE_NUMBER.match(line) for _, line in lines]
    if 2 * sum(map(bool, matches)) <= max(len(lines), 2):
        return lines
    return [
        (number, line[found.end() :] if found else line)
        for (number, line), found in zip(lines, matches, strict=True)
    ]


def _annotated_entries(
    rows: list[Line], name: str, column: str | None, grammar: Grammar | None, split: Split
) -> Iterator[Entry]:
    rows = list(Brackets([], grammar).with_whole_trees(rows))
    meanings = gives_meanings([row for _, row in rows], grammar)
    sentence = without_meaning if meanings else str
    cells = sentence_cells(rows, name, column, [(number, sentence(row)) for number, row in rows])
    lines = [(number, row.strip()) for number, row in rows] if cells is None else cells
    marked = list(_marked_lines(_unnumbered(lines), name))
    brackets = Brackets([sentence(one.text) for one in marked if isinstance(one, _Text)], grammar)
    for line in marked:
        if isinstance(line, Entry):
            yield line
            continue
        place = f"{name}:{line.entry.line}"
        text, meaning = split_meaning(line.text, place) if meanings else (line.text, None)
        if meaning and not line.entry.grammatical:
            raise GramendError(f"{place}: a sentence that must fail cannot have a meaning")
        words, phrases = brackets.read(text, place, split)
        yield line.entry._replace(words=words, meaning=meaning, phrases=phrases)


class _Text(NamedTuple):
    """What follows a line's count and star, and an entry that still lacks its words."""

    text: str
    entry: Entry


def _marked_lines(lines: list[Line], name: str) -> Iterator[Entry | _Text]:
    # "2 : words" is a count in a test suite, but three words in tokenised text.
    is_suite = all(line.startswith("*") or _COUNT.match(line) for _, line in lines)
    for number, line in lines:
        if _is_list(line) and "," in line:
            yield from _list_entries([(number, line)], name)
            continue
        count = _COUNT.match(line)
        parses: int | float | None = None
        if count and (is_suite or not count[2]):
            parses = math.inf if count[1] == "infinite" else int(count[1])
            line = line[count.end() :].lstrip()
        # In a sentence that has parses, a star is a word.
        starred = line.startswith("*") and not parses and not _BOLD.match(line)
        yield _Text(line[starred:].lstrip(), Entry((), number, starred, parses))


def _is_list(line: str) -> bool:
    return line.startswith(("[", "*")) and bool(re.fullmatch(_MARKED_LIST, line))


def _are_lists(lines: list[Line]) -> bool:
    """A remark such as "[applause]." among plain lines does not make a file of lists."""
    texts = [line for _, line in lines if not line.startswith("%")]
    lists = [line for line in texts if line.startswith(("[", "*")) and re.match(_MARKED_LIST, line)]
    sure = len(lists) == len(texts) or any("," in line for line in lists)
    return bool(lists) and sure and 2 * len(lists) >= len(texts)


def _list_entries(lines: list[Line], name: str) -> Iterator[Entry]:
    one_list = re.compile(_MARKED_LIST)
    for number, line in lines:
        position = 0
        while position < len(line) and line[position] != "%":
            found = one_list.match(line, position)
            if not found:
                raise GramendError(
                    f"{name}:{number}: expected a list on one line, such as [john,sees,mary]."
                )
            words = re.findall(_LIST_WORD, found[2][1:-2])
            yield Entry(as_sentence(" ".join(map(_unquoted, words))), number, bool(found[1]))
            position = found.end()


def _unquoted(word: str) -> str:
    if word[0] not in "'\"":
        return word
    return re.sub(rf"\\(.)|{word[0]}({word[0]})", r"\1\2", word[1:-1])


def _conllu_entries(text: str, lines: list[Line], name: str) -> Iterator[Entry]:
    from gramend.corpus.conllu_mentions import parse_conllu
    from gramend.corpus.rewording import reworded

    first_lines = (number for number, line in lines if line.partition("\t")[0].strip() == "1")
    for document in parse_conllu(text, name):
        offset = 0
        for words in document.sentences():
            forms = tuple(word.form for word in words)
            entry = Entry(forms, next(first_lines), tokens=tokens_of(words, offset))
            yield reworded(entry, as_sentence(" ".join(forms)))
            offset += len(words)
