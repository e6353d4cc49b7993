"""No module imports itself through others, even inside a function."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import gramend

PACKAGE = Path(gramend.__file__).parent


def imported(node):
    if isinstance(node, ast.ImportFrom):
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


def test_there_is_no_circle():
    imports = {}
    for file in PACKAGE.rglob("*.py"):
        name = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        imports[name] = set(imported(ast.parse(file.read_text(encoding="utf-8"))))
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("gramend.report.notebook") < order.index("gramend.corpus.growth")
