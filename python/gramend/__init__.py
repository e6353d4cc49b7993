"""Gramend proposes the rules that a grammar is missing.

Each name below is imported on first use, so that `import gramend` costs nothing.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gramend.errors import GramendError as GramendError
    from gramend.grammar import Grammar as Grammar
    from gramend.mending.learning import learn as learn
    from gramend.parsing import generate as generate
    from gramend.parsing import parse as parse

__version__ = "0.1.0"

_HOMES = {
    "GramendError": "errors",
    "Grammar": "grammar",
    "generate": "parsing",
    "learn": "mending.learning",
    "parse": "parsing",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'gramend' has no attribute {name!r}")
    return getattr(import_module(f"gramend.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
