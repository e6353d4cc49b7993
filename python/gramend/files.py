"""Reading and writing the user's files, and finding Gramend's own."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from gramend.errors import GramendError

FilePath = str | os.PathLike[str]
STANDARD_INPUT = "-"

_PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """The path of a file or folder under `prolog`, `grammars` or `corpora`."""
    in_wheel = _PACKAGE / "bundled"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parents[1]) / name


def cache_folder(name: str) -> Path | None:
    """A folder in the user's cache, made if need be. None where no private one can be had."""
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    folder = Path(os.environ.get("GRAMEND_CACHE") or Path(base, "gramend"), name).absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return None
    # Compiled code is loaded from here, so nobody else may be able to write it.
    status = folder.stat()
    private = os.name != "posix" or (status.st_uid == os.geteuid() and not status.st_mode & 0o022)
    return folder if private and os.access(folder, os.W_OK) else None


def display_name(path: FilePath) -> str:
    """What a message calls the file."""
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_bytes(path: FilePath) -> bytes:
    """The content of a file, or of standard input for "-"."""
    try:
        return sys.stdin.buffer.read() if path == STANDARD_INPUT else Path(path).read_bytes()
    except OSError as error:
        raise GramendError(f"{display_name(path)}: cannot read: {error.strerror}") from None


def read_text(path: FilePath, encoding: str | None = None, errors: str = "strict") -> str:
    """The text of a file (UTF-8 by default), without a BOM and with "\\n" for each line end."""
    data = read_bytes(path)
    encoding = encoding or "utf-8"
    try:
        text = data.decode(encoding, errors)
    except LookupError:
        raise GramendError(f"unknown encoding {encoding!r}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GramendError(
            f"{display_name(path)}:{line}: not {encoding} text; "
            "name the file's encoding with --encoding, such as latin-1 or utf-16"
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace a file in one step, so that a kill leaves the earlier one whole. Text is UTF-8."""
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # A device or a pipe must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise GramendError(f"{os.fspath(path)}: cannot write: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    _refuse_read_only(target)
    draft = target.with_name(f".gramend-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _refuse_read_only(target: Path) -> None:
    # A rename asks only the folder for leave, and root's access ignores the mode.
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")


def check_output(
    output: FilePath | None, inputs: Iterable[FilePath | None], *, advice: str = "name another file"
) -> None:
    """Refuse, before any long work, an output that is an input or cannot be written."""
    if output is None:
        return
    name, target = os.fspath(output), Path(os.path.realpath(output))
    try:
        if target.is_dir():
            raise GramendError(f"{name}: cannot write: it is a folder")
        if not os.path.exists(output) and not target.parent.is_dir():
            raise GramendError(f"{name}: cannot write: there is no folder {target.parent}")
        if any(path is not None and _same_file(path, target) for path in inputs):
            raise GramendError(f"{name}: this would overwrite an input; {advice}")
        if os.path.isfile(output) or not os.path.exists(output):
            _refuse_read_only(target)
            tempfile.TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise GramendError(f"{name}: cannot write: {error.strerror}") from None


def _same_file(path: FilePath, target: Path) -> bool:
    if os.path.exists(path) and target.exists():
        return target.samefile(path)
    return os.path.realpath(path) == str(target)
