"""The column of sentences in a CSV or TSV export."""

import csv
import re
from typing import NamedTuple

from gramend.errors import GramendError

Line = tuple[int, str]

_DELIMITERS = "\t;,"
_HEADING = re.compile(r"(?:sentence|text|utterance|example)s?", re.IGNORECASE)
_VERDICT = re.compile(
    r"[01*?+-]?|y(es)?|no?|true|false|good|bad|ok|(un)?(grammatical|acceptable)|accept|reject",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"[\w-]{0,12}?[0-9]+")
_QUOTATION = re.compile(r'"[^"]+"[^"]*[^"\s]')
_TOP = 10
"""The lines in which a heading is looked for: a title may stand above it."""


class _Row(NamedTuple):
    line: int
    cells: list[str]


def sentence_cells(
    lines: list[Line], name: str, column: str | None, bare: list[Line]
) -> list[Line] | None:
    """The cells that hold sentences, or None if the lines are no table.

    `column` is a heading, or a number from 1. `bare` has the lines without their meanings,
    whose commas and tabs make no table.
    """
    declared = column is not None or name.lower().endswith((".csv", ".tsv"))
    delimiter = _headed_by(bare, column) or _shaped_by(bare, declared=declared)
    if not lines or not (delimiter or declared):
        return None
    rows = _rows(lines, delimiter or ("\t" if name.lower().endswith(".tsv") else ","), name)
    heading, rows = _split_heading(rows, column)
    if not rows:
        return []
    width = len((heading or rows[0]).cells)
    for row in rows:
        if any(row.cells[width:]):
            raise GramendError(
                f"{name}:{row.line}: more than the {width} cells of the first row; quote the "
                "sentence, or give --verbatim if this is no table"
            )
    columns = [[(row.cells[at : at + 1] or [""])[0] for row in rows] for at in range(width)]
    if column is None:
        index = _evident_column(heading, columns, f"{name}:{(heading or rows[0]).line}")
    else:
        index = _named_column(heading, width, column, name)
    if not any(columns[index]):
        raise GramendError(f"{name}:{rows[0].line}: column {index + 1} has no sentence in any row")
    return [(row.line, cell) for row, cell in zip(rows, columns[index], strict=True) if cell]


def _headed_by(lines: list[Line], column: str | None) -> str | None:
    for _, text in lines[:_TOP]:
        for delimiter in _DELIMITERS:
            cells = [cell.strip('"') for cell in text.split(delimiter)]
            # A comma with a space after it is running text.
            if len(cells) > 1 and ", " not in text and _heading_at(cells, column) is not None:
                return delimiter
    return None


def _heading_at(cells: list[str], column: str | None) -> int | None:
    if column is None or column.isdecimal():
        return next((at for at, cell in enumerate(cells) if _HEADING.fullmatch(cell)), None)
    return next((at for at, cell in enumerate(cells) if cell.lower() == column.lower()), None)


def _shaped_by(lines: list[Line], *, declared: bool) -> str | None:
    """Without its extension, a table must have sentences between tabs or after serial numbers."""
    texts = [text for _, text in lines]
    for delimiter in _DELIMITERS:
        if not all(delimiter in text.strip(" " if declared else None) for text in texts):
            continue
        if declared:
            return delimiter
        rows = [text.strip().split(delimiter) for text in texts]
        if not any(" " in cell.strip() for row in rows for cell in row):
            continue
        firsts = [row[0].strip('" ') for row in rows]
        if delimiter == "\t":
            marked = any(first == "*" or first.endswith(":") for first in firsts)
            if len(rows) > 1 and len(set(map(len, rows))) == 1 and not marked:
                return delimiter
        elif (
            len(set(firsts)) == len(rows) > 1
            and all(map(_SERIAL.fullmatch, firsts[1:]))
            and not any(row[0].endswith(" ") or row[1].strip()[:1].isdigit() for row in rows)
        ):
            return delimiter
    return None


def _rows(lines: list[Line], delimiter: str, name: str) -> list[_Row]:
    def read(quoting: int) -> list[_Row]:
        texts = (text + "\n" for _, text in lines)
        reader = csv.reader(texts, delimiter=delimiter, strict=True, quoting=quoting)  # type: ignore[arg-type]
        rows, done = [], 0
        try:
            for cells in reader:
                rows.append(_Row(lines[done][0], [cell.strip() for cell in cells]))
                done = reader.line_num
        except csv.Error as error:
            raise GramendError(
                f"{name}:{lines[done][0]}: cannot read this row of the table ({error}); "
                "give --verbatim if this is no table"
            ) from None
        return [row for row in rows if any(row.cells)]

    # Between tabs, only spreadsheets quote, and they quote whole cells.
    cells = (cell for _, text in lines for cell in text.split("\t"))
    raw = delimiter == "\t" and any(map(_QUOTATION.match, cells))
    return read(csv.QUOTE_NONE if raw else csv.QUOTE_MINIMAL)


def _split_heading(rows: list[_Row], column: str | None) -> tuple[_Row | None, list[_Row]]:
    for at, row in enumerate(rows[:_TOP]):
        if _heading_at(row.cells, column) is not None:
            return row, rows[at + 1 :]
    for at, cell in enumerate(rows[0].cells if len(rows) > 1 else []):
        below = ("".join(row.cells[at : at + 1]) for row in rows[1:])
        if not _SERIAL.fullmatch(cell) and all(map(_SERIAL.fullmatch, below)):
            return rows[0], rows[1:]
    return None, rows


def _named_column(heading: _Row | None, width: int, column: str, name: str) -> int:
    if column.isdecimal():
        if 1 <= int(column) <= width:
            return int(column) - 1
    elif heading and (index := _heading_at(heading.cells, column)) is not None:
        return index
    known = ", ".join(heading.cells) if heading else f"1 to {width}"
    raise GramendError(f"{name}: there is no column {column}; the columns are {known}")


def _evident_column(heading: _Row | None, columns: list[list[str]], place: str) -> int:
    index = _heading_at(heading.cells, None) if heading else None
    if index is None:
        wordy = [at for at, cells in enumerate(columns) if any(" " in cell for cell in cells)]
        if len(columns) > 1 and len(wordy) != 1:
            raise GramendError(
                f"{place}: this is a table of {len(columns)} columns; say which holds the "
                "sentences with --column, or give --verbatim if it is no table"
            )
        if heading and not wordy:
            raise GramendError(
                f'{place}: the only column, "{heading.cells[0]}", seems to hold no sentences; '
                f"give --column {heading.cells[0]} if it does"
            )
        index = wordy[0] if wordy else 0
        first, *others = columns[index]
        if not heading and others and " " not in first and all(" " in c for c in others if c):
            raise GramendError(
                f'{place}: "{first}" may be a heading or a sentence; give --column {first} '
                f"for a heading, or --column {index + 1}"
            )
    for at, cells in enumerate(columns):
        if at != index and len(set(cells)) > 1 and all(map(_VERDICT.fullmatch, cells)):
            raise GramendError(
                f"{place}: column {at + 1} seems to say which sentences are bad; put * before "
                f"those, and give --column {index + 1}"
            )
    return index
