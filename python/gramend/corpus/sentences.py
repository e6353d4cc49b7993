"""Sentence files: plain lines, `N: words` test suites, `[a,b,c].` lists and CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gramend.errors import GramendError
from gramend.files import FilePath, display_name, read_text

Sentence = tuple[str, ...]

MAX_WORDS = 10_000

_COUNT = re.compile(r"([0-9]{1,1000})(\s*):(?![0-9])")
_LIST_WORD = r"""'(?:[^'\\]|\\.|'')*'|"(?:[^"\\]|\\.)*"|[^\s,\[\]'"][^\s,\[\]]*"""
_LIST = rf"\[\s*(?:(?:{_LIST_WORD})\s*(?:,\s*(?:{_LIST_WORD})\s*)*)?\]\."
_MARKED_LIST = rf"(\*?)\s*({_LIST})\s*"
_CONLLU_ROW = re.compile(r"^[ \t]*1(?:-[0-9]+)?(?:\t[^\t\n]*){7}", re.MULTILINE)
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_ABBREVIATION = re.compile(r"(?:[^\W\d_]\.){2,}")


class Entry(NamedTuple):
    """A sentence, with what its file says about it."""

    words: Sentence
    line: int
    starred: bool = False
    """A leading `*`: no grammar should accept it."""
    parses: int | None = None
    """The number of parses that a test suite expects."""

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


def read_sentences(
    path: FilePath, *, encoding: str | None = None, tokenize: bool = False
) -> list[Sentence]:
    """The words of every sentence in a file, starred ones too."""
    return [entry.words for entry in read_corpus(path, encoding=encoding, tokenize=tokenize)]


def read_corpus(
    path: FilePath, *, encoding: str | None = None, tokenize: bool = False
) -> list[Entry]:
    """The sentences of a file, or of standard input for "-". The content decides the format."""
    name = display_name(path)
    # A stray byte does no harm in a comment, so it is looked for line by line.
    text = read_text(path, encoding, errors="surrogateescape")
    lines = list(_content_lines(text, name))
    if name.lower().endswith(".conllu") or _CONLLU_ROW.search(text):
        entries = list(_conllu_entries(text, lines, name))
    else:
        entries = list(_line_entries(lines, name, tokenize))
    for entry in entries:
        if len(entry.words) > MAX_WORDS:
            raise GramendError(
                f"{name}:{entry.line}: over {MAX_WORDS:,} words; put one sentence on each line"
            )
    return entries


def _content_lines(text: str, name: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        if line.startswith("#"):
            continue
        if _NOT_TEXT.search(line):
            raise GramendError(
                f"{name}:{number}: bytes that are not text; "
                "name the file's encoding with --encoding, such as latin-1 or utf-16"
            )
        if line:
            yield number, line


def _line_entries(lines: list[tuple[int, str]], name: str, split: bool) -> Iterator[Entry]:
    if any(line.startswith(("[", "*")) and re.match(_MARKED_LIST, line) for _, line in lines):
        yield from _list_entries(lines, name)
        return
    # "2 : words" is a count in a test suite, but three words in tokenised text.
    is_suite = all(line.startswith("*") or _COUNT.match(line) for _, line in lines)
    for number, line in lines:
        count = _COUNT.match(line)
        parses = None
        if count and (is_suite or not count[2]):
            parses, line = int(count[1]), line[count.end() :].lstrip()
        starred = line.startswith("*")
        line = line.removeprefix("*")
        yield Entry(tokenize(line) if split else as_sentence(line), number, starred, parses)


def _list_entries(lines: list[tuple[int, str]], name: str) -> Iterator[Entry]:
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
            yield Entry(tuple(map(_unquoted, words)), number, bool(found[1]))
            position = found.end()


def _unquoted(word: str) -> str:
    if word[0] not in "'\"":
        return word
    return re.sub(rf"\\(.)|{word[0]}({word[0]})", r"\1\2", word[1:-1])


def _conllu_entries(text: str, lines: list[tuple[int, str]], name: str) -> Iterator[Entry]:
    from gramend.corpus.conllu_mentions import parse_conllu

    first_lines = (number for number, line in lines if line.partition("\t")[0].strip() == "1")
    for document in parse_conllu(text, name):
        for tokens in document.sentences():
            yield Entry(as_sentence(" ".join(token.form for token in tokens)), next(first_lines))
