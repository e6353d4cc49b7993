"""Home Assistant's voice templates, in the notation of the hassil library.

This file is all that the rest of Gramend imports, so hassil is needed only for such templates.
"""

import os
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

from gramend.errors import GramendError

NOTATION = "hassil"
SUFFIXES = (".yaml", ".yml", ".json")

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def names_templates(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(SUFFIXES) or os.path.isdir(path)


def part(module: str, name: str) -> Any:
    """Something from a module of this package."""
    try:
        return getattr(import_module(f"{__name__}.{module}"), name)
    except ModuleNotFoundError as error:
        raise GramendError(
            f"voice templates need {error.name}: pip install 'gramend[voice]'"
        ) from None


def see(module: str) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Given templates, or a mending of them, a function's namesake in this module is called."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        @wraps(function)
        def call(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
            given = (getattr(one, "grammar", one) for one in (*arguments, *options.values()))
            is_voice = any(getattr(one, "notation", None) == NOTATION for one in given)
            chosen = part(module, function.__name__) if is_voice else function
            result: _Result = chosen(*arguments, **options)
            return result

        return call

    return decorate
