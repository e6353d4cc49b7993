"""The way into SWI-Prolog, and the only module that knows pyswip or janus.

A back end loads `prolog/bridge.pl`, and then passes texts to and from its `serve/2`.
"""

import atexit
import json
import os
import re
import signal
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

from gramend.errors import GramendError, PrologError
from gramend.files import bundled, cache_folder

Serve = Callable[[str], str]

_OLDEST_PROLOG = 90004
_OLDEST_FOR_JANUS = 90112
_HOW_TO_INSTALL = (
    "install SWI-Prolog 9.0.4 or later (apt install swi-prolog-nox, brew install swi-prolog, "
    "or conda install -c conda-forge swi-prolog), or set GRAMEND_SWIPL to its swipl"
)
# Prolog quotes a string as JSON does, but for these escapes. An escaped backslash is matched
# so that what follows it is left alone.
_PROLOG_ESCAPE = re.compile(r"\\(?:\\|[av]|U[0-9A-Fa-f]{8}|x[0-9A-Fa-f]+\\|[0-7]+\\)")

_one_call_at_a_time = threading.RLock()


def call(operation: str, /, **arguments: object) -> Any:
    """Run `request(OP, Arguments, Reply)` of prolog/AREA/requests.pl, given "AREA.OP"."""
    area, name = operation.split(".")
    request = json.dumps(
        [area, name, arguments, _python_handles_interrupts()],
        ensure_ascii=False,
        allow_nan=False,
        default=os.fspath,
    )
    with _one_call_at_a_time:
        try:
            answer = _bridge()[1](request)
        except UnicodeEncodeError:
            raise GramendError("a name or a word holds bytes that are not UTF-8 text") from None
    try:
        outcome, value = json.loads(_PROLOG_ESCAPE.sub(_json_escape, answer), strict=False)
    except RecursionError:
        raise GramendError("the result is nested too deeply to be returned") from None
    if outcome == "reply":
        return value
    if outcome == "interrupt":
        raise KeyboardInterrupt
    raise GramendError(value) if outcome == "error" else PrologError(f"{operation}: {value}")


def swipl() -> str:
    """The SWI-Prolog executable: GRAMEND_SWIPL, else the environment's own, else on PATH."""
    beside_python = os.path.join(sys.prefix, "bin", "swipl")
    default = beside_python if os.path.exists(beside_python) else "swipl"
    return os.environ.get("GRAMEND_SWIPL") or default


def bridge_name() -> str:
    """The back end in use: "janus" or "pyswip"."""
    with _one_call_at_a_time:
        return _bridge()[0]


def prolog_version() -> str:
    """Such as "9.0.4". Raises GramendError if there is no usable SWI-Prolog."""
    return _dotted(int(_installation()["PLVERSION"]))


def _dotted(version: int) -> str:
    return f"{version // 10000}.{version // 100 % 100}.{version % 100}"


def _python_handles_interrupts() -> bool:
    in_main_thread = threading.current_thread() is threading.main_thread()
    return in_main_thread and callable(signal.getsignal(signal.SIGINT))


def _json_escape(match: re.Match[str]) -> str:
    kind, digits = match[0][1], match[0][2:].rstrip("\\")
    if kind in "\\av":
        return {"\\": "\\\\", "a": "\a", "v": "\v"}[kind]
    return chr(int(digits, 16) if kind in "Ux" else int(kind + digits, 8))


@cache
def _installation() -> dict[str, str]:
    try:
        dump = subprocess.run(
            [swipl(), "--dump-runtime-variables"], capture_output=True, stdin=subprocess.DEVNULL
        )
    except OSError:
        raise GramendError(f"cannot run {swipl()}: {_HOW_TO_INSTALL}") from None
    found = dict(re.findall(r'(\w+)="(.*)";', os.fsdecode(dump.stdout)))
    if "PLVERSION" not in found:
        raise GramendError(f"{swipl()} is not a working SWI-Prolog: {_HOW_TO_INSTALL}")
    if (version := int(found["PLVERSION"])) < _OLDEST_PROLOG:
        raise GramendError(f"SWI-Prolog {_dotted(version)} is too old: {_HOW_TO_INSTALL}")
    if "PLLIBSWIPL" not in found:
        raise GramendError(f"{swipl()} was built without its shared library: {_HOW_TO_INSTALL}")
    return found


@cache
def _bridge() -> tuple[str, Serve]:
    installation = _installation()
    janus_fits = int(installation["PLVERSION"]) >= _OLDEST_FOR_JANUS and find_spec("janus_swi")
    name = os.environ.get("GRAMEND_BRIDGE") or ("janus" if janus_fits else "pyswip")
    if name not in ("janus", "pyswip"):
        raise GramendError(f"GRAMEND_BRIDGE is {name!r}: set it to janus or pyswip")
    # Either back end may otherwise take the home of another SWI-Prolog, and abort.
    home = {"SWI_HOME_DIR": installation["PLBASE"], "LIBSWIPL_PATH": installation["PLLIBSWIPL"]}
    earlier = {key: os.environ[key] for key in home if key in os.environ}
    os.environ.update(home)
    try:
        serve = (_janus if name == "janus" else _pyswip)(loading_goal("bridge.pl"))
    except (ImportError, OSError, AttributeError) as error:
        advice = "set GRAMEND_BRIDGE=pyswip" if name == "janus" else _HOW_TO_INSTALL
        raise GramendError(f"{name} cannot start SWI-Prolog ({error}): {advice}") from None
    finally:
        for key in home:
            del os.environ[key]
        os.environ.update(earlier)
    return name, serve


def loading_goal(module: str) -> str:
    """The goal that loads a file under `prolog`, through the cache of compiled code."""

    def quoted(text: object) -> str:
        return json.dumps(str(text), ensure_ascii=False)

    root = bundled("prolog")
    load = f"use_module({quoted(root / module)})"
    folder = cache_folder("prolog")
    if folder is None:
        return load
    # Any file may expand goals in any other, so one key covers them all.
    sources = b"".join(path.read_bytes() for path in sorted(root.rglob("*.pl")))
    key = zlib.crc32(sources) << 32 | zlib.adler32(sources)
    load_cache = f"use_module({quoted(root / 'code_cache.pl')}, [])"
    return f"{load_cache}, code_cache:use_code_cache({quoted(folder)}, {key}), {load}"


def _janus(start_goal: str) -> Serve:
    import janus_swi

    janus_swi.query_once(start_goal)

    def serve(request: str) -> str:
        janus_swi.attach_engine()  # Without one, a call from a new thread crashes.
        try:
            return str(janus_swi.apply_once("bridge", "serve", request))
        finally:
            janus_swi.detach_engine()

    return serve


def _pyswip(start_goal: str) -> Serve:
    import ctypes

    python_exit = sys.exit
    from pyswip import Prolog, core

    # pyswip would free all of Prolog's memory at exit: slow, and it chokes on sys.exit("text").
    atexit.unregister(core.cleanupProlog)
    sys.exit = python_exit
    list(Prolog.query(start_goal))

    # pyswip's queries parse their goal from text; its C interface passes a string as it is.
    def serve(request: str) -> str:
        data = request.encode()
        if core.PL_thread_self() == -1:
            core.PL_thread_attach_engine(None)
        frame = core.PL_open_foreign_frame()
        try:
            terms = core.PL_new_term_refs(2)
            core.PL_put_chars(terms, core.PL_STRING | core.REP_UTF8, len(data), data)
            goal = core.PL_predicate("serve", 2, "bridge")
            if not core.PL_call_predicate(None, core.PL_Q_NODEBUG, goal, terms):
                raise PrologError("SWI-Prolog gave no answer")
            answer = ctypes.c_char_p()
            core.PL_get_chars(terms + 1, ctypes.byref(answer), core.CVT_STRING | core.REP_UTF8)
            return (answer.value or b"").decode()
        finally:
            core.PL_discard_foreign_frame(frame)

    return serve
