"""The changes to a grammar as a unified diff."""

import os
from difflib import diff_bytes, unified_diff
from io import BytesIO
from pathlib import Path

from gramend.grammar import Grammar

_NO_LINE_END = b"\n\\ No newline at end of file\n"


def patch(original: Grammar, mended: Grammar) -> bytes:
    """What `patch -p1` or `git apply` needs, in the current folder, to mend the grammar's file."""
    old, new = (BytesIO(one.as_bytes(original.name)).readlines() for one in (original, mended))
    name = os.fsencode(Path(os.path.relpath(original.name)).as_posix())
    name += b"\t" * (b" " in name)  # Without it, patch ends the name at the space.
    lines = diff_bytes(unified_diff, old, new, b"a/" + name, b"b/" + name)
    return b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)
