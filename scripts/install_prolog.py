"""Install SWI-Prolog unless a usable one is there. Run by the Makefile, with the venv's Python."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from gramend import engine
from gramend.errors import GramendError


def problem() -> str | None:
    """What is wrong with the present SWI-Prolog, if anything."""
    try:
        engine.prolog_version()
    except GramendError as error:
        return str(error)
    return None


def plans() -> Iterator[tuple[str, list[list[str]]]]:
    """The package managers at hand, each with the commands that it needs."""
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if all(map(shutil.which, ["apt-get", *sudo])):
        apt = [*sudo, "apt-get", "-q"]
        install = [*apt, "install", "-y", "--no-install-recommends", "swi-prolog-nox"]
        yield "apt", [[*apt, "update"], install]
    if shutil.which("brew"):
        yield "Homebrew", [["brew", "install", "swi-prolog"]]
    if conda := next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None):
        home = f"{sys.prefix}/swipl"
        create = [conda, "create", "-y", "-q", "-p", home, "--override-channels"]
        link = ["ln", "-sf", f"{home}/bin/swipl", f"{sys.prefix}/bin/swipl"]
        yield "conda-forge", [[*create, "-c", "conda-forge", "swi-prolog>=9.0.4"], link]


def main() -> str | None:
    # Installing another would not help someone who has named their own.
    if not problem() or os.environ.get("GRAMEND_SWIPL"):
        return problem()
    for source, commands in plans():
        print(f"No usable SWI-Prolog was found. Installing it from {source}:")
        print(*(f"    {shlex.join(command)}" for command in commands), sep="\n", flush=True)
        for command in commands:
            subprocess.run(command)
        if not problem():
            return None
    return problem()


if __name__ == "__main__":
    sys.exit(main())
