"""The changes to a grammar as a unified diff."""

import os
from difflib import diff_bytes, unified_diff
from io import BytesIO
from pathlib import Path

from gramend import voice
from gramend.grammar import Grammar

_NO_LINE_END = b"\n\\ No newline at end of file\n"


@voice.see("grammar")
def patch(original: Grammar, mended: Grammar) -> bytes:
    """What `patch -p1` or `git apply` needs to mend the grammar's file.

    It applies in the current folder or, as neither tool leaves that, else in the grammar's.
    """
    old, new = (one.as_bytes(original.name) for one in (original, mended))
    return file_patch(original.name, Path(original.name).parent, old, new)


def file_patch(file: str, folder: Path, old: bytes | None, new: bytes) -> bytes:
    """The patch of one file in the grammar's `folder`. A new file has no `old` content."""
    path = Path(os.path.relpath(file))
    path = Path(os.path.relpath(file, folder)) if os.pardir in path.parts else path
    name = os.fsencode(path.as_posix())
    name += b"\t" * (b" " in name)  # Without it, patch ends the name at the space.
    before, after = (BytesIO(one or b"").readlines() for one in (old, new))
    old_name = b"/dev/null" if old is None else b"a/" + name
    lines = diff_bytes(unified_diff, before, after, old_name, b"b/" + name)
    return b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)
