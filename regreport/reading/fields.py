"""Delimited lines become cells: through pandas' C reader where they are regular, else row by row."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from regreport.errors import InputError
from regreport.reading import limits
from regreport.reading.layout import filled
from regreport.reading.raw import Batch, batch_of, batch_of_rows

# Up to this size a file can be parsed in one piece.
_WHOLE_FILE_BYTES = 2**29
_WHOLE_FILE_CELLS = 30_000_000


@dataclass(frozen=True)
class Dialect:
    file: str
    separator: str
    width: int
    decimal: str
    text_columns: list[int]
    new_rows: bool


def split_rows(text: str, separator: str) -> Any:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def parse_block(block: str, first_line: int, count: int, dialect: Dialect) -> Batch:
    """`count` is the number of lines."""
    has_comments = "#" in block and (block.startswith("#") or "\n#" in block)
    # pandas cannot tell a blank line from a row of missing values, which a prediction must answer.
    has_comments |= dialect.new_rows and (block.startswith("\n") or "\n\n" in block)
    lines = range(first_line, first_line + count)
    regular = (
        None if has_comments else _parse_regular(io.BytesIO(block.encode()), lines, dialect, skipinitialspace=True)
    )
    return regular or _parse_by_row(block, first_line, dialect)


def parse_whole_file(path: Path, skipped: int, dialect: Dialect) -> Batch | None:
    """For plain UTF-8, which pandas reads fastest from a path. None if any line after `skipped` is irregular."""
    if path.stat().st_size > _WHOLE_FILE_BYTES:
        return None
    count, last, has_quotes = 0, b"", False
    with path.open("rb") as file:
        while block := file.read(2**18):
            if b"\0" in block or (b"#" in block and b"\n#" in last + block):
                return None
            count += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
            last, has_quotes = block[-1:], has_quotes or b'"' in block
    lines = range(skipped + 1, count + (last != b"\n") + 1)
    if len(lines) * dialect.width > _WHOLE_FILE_CELLS:
        return None
    # Spaces before a value are trimmed later; only one before a quotation mark matters to the parser.
    return _parse_regular(path, lines, dialect, skiprows=skipped, skipinitialspace=has_quotes)


def _parse_regular(source: Path | IO[bytes], lines: range, dialect: Dialect, **options: Any) -> Batch | None:
    """None unless each line is one row, with no more fields than the header."""
    try:
        frame = pd.read_csv(
            source,
            sep=dialect.separator,
            decimal=dialect.decimal,
            header=None,
            dtype=dict.fromkeys(dialect.text_columns, "str") or None,
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            **options,
        )
    except (pd.errors.ParserError, pd.errors.EmptyDataError, UnicodeError):
        return None
    own, beyond = frame.iloc[:, : dialect.width], frame.iloc[:, dialect.width :]
    is_regular = own.shape == (len(lines), dialect.width) and beyond.isna().all(axis=None)
    return batch_of(own, lines.start) if is_regular else None


def _is_aside(row: list[str], dialect: Dialect) -> bool:
    """A comment or, among new rows, a blank line."""
    if not row:
        return dialect.new_rows and dialect.width > 1
    is_worded = row[0][1:2] in " #" and not dialect.new_rows
    return row[0].startswith("#") and (len(row) != dialect.width or is_worded)


def _parse_by_row(block: str, first_line: int, dialect: Dialect) -> Batch:
    # The last row proves that every quotation mark was closed.
    reader = split_rows(block + "end\n", dialect.separator)
    rows, lines, line = list[list[str]](), list[int](), first_line
    try:
        for row in reader:
            if not _is_aside(row, dialect):
                if filled(row[dialect.width :]):
                    raise InputError(
                        f"Line {line} of {dialect.file} has {filled(row)[-1] + 1} fields, but the header has "
                        f"{dialect.width}. Put quotation marks around any value that contains the separator."
                    )
                rows.append(row)
                lines.append(line)
            line = first_line + reader.line_num
    except csv.Error as error:
        raise limits.cell_too_long(f"line {line} of {dialect.file}") from error
    if not rows or rows[-1] != ["end"]:
        raise InputError(f"A quotation mark on line {(lines or [line])[-1]} of {dialect.file} is never closed.")
    return batch_of_rows(rows[:-1], lines[:-1], dialect.width)
