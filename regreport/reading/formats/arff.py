"""Weka's ARFF."""

import re
from pathlib import Path

import arff

from regreport.reading.cells import Declared, RawTable, batch_of_rows
from regreport.reading.formats.text import read_text
from regreport.reading.request import Request

_DATE_ATTRIBUTE = re.compile(r"""(?im)^(\s*@attribute\s+("[^"]*"|'[^']*'|\S+)\s+)date\b.*$""")


def read(path: Path, request: Request) -> RawTable:
    text = read_text(path, request)
    # The library has no dates, so they are read as text and typed like any other.
    content = arff.loads(_DATE_ATTRIBUTE.sub(r"\1string", text.whole()))
    attributes, rows = content["attributes"], content["data"]
    return RawTable(
        names=[name for name, _ in attributes],
        batches=iter([batch_of_rows(rows, range(1, len(rows) + 1), len(attributes))]),
        notes=[{"kind": "encoding", "encoding": text.encoding}],
        declared={name: Declared(levels=kind) for name, kind in attributes if isinstance(kind, list)},
        typed=True,
    )
