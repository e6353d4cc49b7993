"""Files that hold a review: a copy of the grammar, a heading, and then the decisions."""

import hashlib
import os
import re
from collections import Counter
from itertools import count
from pathlib import Path

from gramend.errors import GramendError
from gramend.files import FilePath, check_output, read_bytes
from gramend.grammar import Grammar, decoded
from gramend.mending.decisions import BAD, REJECTED, one_line
from gramend.mending.replacing import WAS
from gramend.saving.merging import merged

_REVIEWED = "Reviewed with gramend learn --review."
_HEADING = re.compile(rf"[#%] {re.escape(_REVIEWED)} Above is (.*) \(checksum (\w+)\)\.")
_REVISION = re.compile(
    rf"[#%] \w+ (?:rule|entry): .*\n(?:[ \t]*[#%].*\n)*?[ \t]*[#%] {WAS}\n((?:[ \t]*[#%].*\n)+)"
)
_MARK = re.compile(rf"[#%] (?:{re.escape(_REVIEWED)}|{REJECTED}|{BAD})[^\r\n]*")


def check_grammar_output(path: FilePath | None, grammar: Grammar | None = None) -> None:
    """Refuse, before any long work, to write a grammar where that would fail or erase a review.

    `grammar` is the one that the output will be made from, if there is one yet.
    """
    check_output(path, [])
    if path is None:
        return
    if grammar:
        grammar.as_bytes(path)
    if holds_review(path, grammar):
        raise GramendError(
            f"{os.fspath(path)}: this would erase the review saved there; "
            "name another file, or go on with `gramend learn --review`"
        )


def holds_review(path: FilePath, grammar: Grammar | None) -> bool:
    """Whether the file has decisions that `grammar` itself lacks."""
    if not os.path.isfile(path):
        return False
    text = read_bytes(path).decode(grammar.encoding if grammar else "utf-8", "replace")
    own = grammar.text if grammar else ""
    return bool(Counter(_MARK.findall(text)) - Counter(_MARK.findall(own)))


def default_path(grammar: Grammar) -> Path:
    """NAME.mended.EXT, with a number if a file that is no review has that name."""
    source = Path(grammar.name)
    paths = (source.with_stem(f"{source.stem}.mended{n if n > 1 else ''}") for n in count(1))
    return next(path for path in paths if not path.exists() or holds_review(path, grammar))


def opened(grammar: Grammar, *, in_place: bool) -> Grammar:
    """The grammar, followed by the heading under which decisions go."""
    if not in_place:
        return grammar.extended([_heading(grammar)])
    return grammar if _REVIEWED in grammar.text else grammar.extended([grammar.comment(_REVIEWED)])


def resumed(grammar: Grammar, path: FilePath) -> Grammar:
    """The review that the file holds, on top of `grammar` as it is now."""
    name = os.fspath(path)
    text = decoded(read_bytes(path), grammar.encoding, name)
    headings = [found for found in _HEADING.finditer(text) if found[0] not in grammar.text]
    if not headings:
        if one_line(text).startswith(one_line(grammar.text)):
            return grammar.with_text(text, name)
    elif (heading := headings[-1])[2] == _checksum(grammar.text):
        return grammar.with_text(text, name)
    elif heading[1] == Path(grammar.name).name:
        copy = text[: heading.start()].replace("\r\n", "\n").rstrip("\n")
        base = _unrevised(copy, grammar.text.replace("\r\n", "\n"))
        now = grammar.text if base == copy else merged(base, grammar.text, copy)
        # Only the review has touched the copy, so nothing is lost with it.
        if now and heading[2] == _checksum(base):
            return grammar.with_text(now).extended([_heading(grammar) + text[heading.end() :]])
    raise GramendError(
        f"{name} holds a review, but of another text than {grammar.name}; go on with "
        f"`gramend learn {name} CORPUS --review --in-place`, or name another --output"
    )


def _unrevised(copy: str, source: str) -> str:
    """The copy, with each statement of `source` back in the place of what revised it."""
    for comment in reversed(list(_REVISION.finditer(copy))):
        old = re.sub(r"(?m)^[ \t]*[#%](   )?", "", comment[1]).rstrip("\n")
        # The revision ends where the next line of the source begins.
        found = re.search(rf"(?m)^[ \t]*{re.escape(old)}(\s*\S.*|)", source)
        if found and comment[0] not in source:
            end = copy.find(found[1], comment.end()) if found[1] else len(copy)
            copy = copy[: comment.start()] + old + copy[end:]
    return copy


def _heading(grammar: Grammar) -> str:
    name, checksum = Path(grammar.name).name, _checksum(grammar.text)
    return grammar.comment(f"{_REVIEWED} Above is {name} (checksum {checksum}).")


def _checksum(text: str) -> str:
    words = one_line(text.removeprefix("\ufeff"))
    return hashlib.sha256(words.encode(errors="surrogateescape")).hexdigest()[:12]
