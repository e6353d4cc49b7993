"""Sentence files: plain lines, `N: words` test suites, `[a,b,c].` lists, tables and CoNLL-U."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gramend.corpus.look_alikes import visible
from gramend.corpus.tables import Line, sentence_cells
from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text

Sentence = tuple[str, ...]

MAX_WORDS = 10_000

_COUNT = re.compile(r"([0-9]{1,4000}|infinite)(\s*):(?![0-9])")
_LINE_NUMBER = re.compile(r"\(?[0-9]{1,9}[a-z]?[.)](?:\s+|(?=[^\W\d_]{2}))")
_BOLD = re.compile(r"\*\*\w[^*]*\*\*")
_LIST_WORD = r"""'(?:[^'\\]|\\.|'')*'|"(?:[^"\\]|\\.)*"|[^\s,\[\]'"][^\s,\[\]]*"""
_LIST = rf"\[\s*(?:(?:{_LIST_WORD})\s*(?:,\s*(?:{_LIST_WORD})\s*)*)?\]\."
_MARKED_LIST = rf"(\*?)\s*({_LIST})\s*"
_CONLLU_ROW = re.compile(r"^[ \t]*1(?:-[0-9]+)?(?:\t[^\t\n]*){7}", re.MULTILINE)
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_ABBREVIATION = re.compile(r"(?:[^\W\d_]\.){2,}")


class Phrase(NamedTuple):
    """The words from `start` up to `end`, which a user marked as one phrase."""

    start: int
    end: int
    label: str | None = None


class Token(NamedTuple):
    """What a dependency treebank says of one word."""

    head: int | None
    """The place of its head in the sentence, from 0. The root has none."""
    relation: str
    tag: str
    features: tuple[str, ...] = ()
    """Such as ``Number=Sing``."""


class Entry(NamedTuple):
    """A sentence, with what its file says about it."""

    words: Sentence
    line: int
    starred: bool = False
    """A leading `*`: no grammar should accept it."""
    parses: int | float | None = None
    """The number of parses that a test suite expects, which may be `math.inf`."""
    meaning: str | None = None
    phrases: tuple[Phrase, ...] = ()
    tokens: tuple[Token, ...] = ()
    """One for each word, or none."""

    @property
    def grammatical(self) -> bool:
        """Whether the file expects it to parse."""
        return not self.starred and self.parses != 0


def as_sentence(sentence: str | Iterable[str]) -> Sentence:
    """The words of a sentence given as a text, split at white space, or as words."""
    return tuple(sentence.split() if isinstance(sentence, str) else sentence)


def as_sentences(sentences: str | Iterable[str | Iterable[str]]) -> list[Sentence]:
    """Each of several sentences as words. A lone text is one sentence, not its letters."""
    return list(map(as_sentence, [sentences] if isinstance(sentences, str) else sentences))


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
    encoding: str | None = None,
    tokenize: bool = False,
    characters: bool = False,
    column: str | None = None,
    verbatim: bool = False,
) -> list[Entry]:
    """The sentences of a file, or of standard input for "-". The content decides the format.

    `column` is the heading, or the number from 1, of a table's sentences. With `verbatim`,
    nothing is taken for a table or a line number, and every character is kept.
    """
    # A stray byte does no harm in a comment, so it is looked for line by line.
    text = read_text(path, encoding, errors="surrogateescape")
    return corpus_entries(
        text,
        display_name(path),
        tokenize=tokenize,
        characters=characters,
        column=column,
        verbatim=verbatim,
    )


def corpus_entries(
    text: str,
    name: str,
    *,
    tokenize: bool = False,
    characters: bool = False,
    column: str | None = None,
    verbatim: bool = False,
) -> list[Entry]:
    """The same for a file's text."""
    text = text if verbatim else visible(text)
    rows = list(_content_lines(text, name))
    lines = [(number, row.strip()) for number, row in rows]
    if name.lower().endswith(".conllu") or _CONLLU_ROW.search(text):
        entries = list(_conllu_entries(text, lines, name))
    elif _are_lists(lines):
        entries = list(_list_entries(lines, name))
    else:
        if not verbatim:
            cells = sentence_cells(rows, name, column)
            lines = _unnumbered(lines if cells is None else cells)
        entries = list(_line_entries(lines, name, tokenize, characters))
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


def _line_entries(lines: list[Line], name: str, split: bool, characters: bool) -> Iterator[Entry]:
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
        words = split_words(line[starred:], punctuation=split, characters=characters)
        yield Entry(words, number, starred, parses)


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

    first_lines = (number for number, line in lines if line.partition("\t")[0].strip() == "1")
    for document in parse_conllu(text, name):
        for tokens in document.sentences():
            yield Entry(as_sentence(" ".join(token.form for token in tokens)), next(first_lines))
