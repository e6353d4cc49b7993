"""Keeping a sentence's phrases and dependencies in step when its words are split or dropped."""

from bisect import bisect_left
from collections.abc import Sequence
from difflib import SequenceMatcher

from gramend.corpus.entries import Entry, Sentence, Token
from gramend.corpus.look_alikes import look


def reworded(entry: Entry, words: Sentence) -> Entry:
    """The entry with these words, which are its own but respelt, split or left out."""
    if words == entry.words or not (entry.phrases or entry.tokens):
        return entry._replace(words=words)
    origins = _origins(entry.words, words)
    phrases = (
        phrase._replace(
            start=bisect_left(origins, phrase.start), end=bisect_left(origins, phrase.end)
        )
        for phrase in entry.phrases
    )
    return entry._replace(
        words=words,
        phrases=tuple(dict.fromkeys(phrase for phrase in phrases if phrase.start < phrase.end)),
        tokens=_tokens(entry.tokens, words, origins) if entry.tokens else (),
    )


def _origins(old: Sentence, new: Sentence) -> list[int]:
    """For each new word, the place of the old word that it came from."""
    before, after = ([look(word).lower() for word in words] for words in (old, new))
    origins: list[int] = []
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for _, start, end, first, last in matcher.get_opcodes():
        text = "".join(before[start:end])
        owners = [at for at in range(start, end) for _ in before[at]] or [max(start - 1, 0)]
        done = 0
        for word in after[first:last]:
            found = text.find(word, done)
            origins.append(owners[min(max(found, done), len(owners) - 1)])
            done = done if found < 0 else found + len(word)
    return origins


def _tokens(tokens: Sequence[Token], words: Sentence, origins: list[int]) -> tuple[Token, ...]:
    """The longest piece of a word stands for it, and the other pieces depend on that one."""
    by_length = sorted(range(len(words)), key=lambda at: (sum(map(str.isalnum, words[at])), -at))
    main = {origins[at]: at for at in by_length}

    def head(token: Token) -> int | None:
        # A treebank's slip may be a cycle, so the climb is bounded.
        for _ in tokens:
            if token.head is None or token.head in main:
                break
            token = tokens[token.head]
        return None if token.head is None else main.get(token.head)

    def piece(at: int, origin: int) -> Token:
        token = tokens[origin]
        if main[origin] == at:
            return token._replace(head=head(token))
        if any(map(str.isalnum, words[at])):
            return token._replace(head=main[origin], relation="flat")
        return Token(main[origin], "punct", "PUNCT")

    return tuple(piece(at, origin) for at, origin in enumerate(origins))
