"""The changes to a grammar as a unified diff."""

import os
from difflib import diff_bytes, unified_diff
from io import BytesIO
from pathlib import Path

from gramend.grammar import Grammar

_NO_LINE_END = b"\n\\ No newline at end of file\n"


def patch(original: Grammar, mended: Grammar) -> bytes:
    """What `patch -p1` or `git apply` needs to mend the grammar's file.

    It applies in the current folder or, as neither tool leaves that, else in the grammar's.
    """
    old, new = (BytesIO(one.as_bytes(original.name)).readlines() for one in (original, mended))
    path = Path(os.path.relpath(original.name))
    name = os.fsencode(path.name if os.pardir in path.parts else path.as_posix())
    name += b"\t" * (b" " in name)  # Without it, patch ends the name at the space.
    lines = diff_bytes(unified_diff, old, new, b"a/" + name, b"b/" + name)
    return b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)
