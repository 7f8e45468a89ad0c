"""The reader for Weka's ARFF files."""

import re
from pathlib import Path

import arff

from regreport.reading import limits
from regreport.reading.cells import Declared, RawTable, batch_of_rows
from regreport.reading.formats.text import read_text
from regreport.reading.request import Request

_ATTRIBUTE = r"""(?im)^([ \t]*@attribute\s+("[^"]*"|'[^']*'|\S+)\s+)"""


def read(path: Path, request: Request) -> RawTable:
    text = read_text(path, request)
    whole = text.whole()
    # A row in braces leaves out its zeros, which take eight bytes each all the same.
    sparse_cells = len(re.findall(_ATTRIBUTE, whole)) * len(re.findall(r"(?m)^[^\S\n]*\{", whole))
    limits.check_unpacked(8 * sparse_cells, path, "save it as CSV or Parquet")
    # The library has no dates, so they are read as text and typed like any other.
    whole = re.sub(_ATTRIBUTE + r"date\b.*$", r"\1string", whole)
    # To Weka an integer is any number, but the library would cut its decimals off.
    content = arff.loads(re.sub(_ATTRIBUTE + r"integer\b.*$", r"\1numeric", whole))
    attributes, rows = content["attributes"], content["data"]
    return RawTable(
        names=[name for name, _ in attributes],
        batches=iter([batch_of_rows(rows, range(1, len(rows) + 1), len(attributes))]),
        notes=[{"kind": "encoding", "encoding": text.encoding}],
        declared={name: Declared(levels=kind) for name, kind in attributes if isinstance(kind, list)},
        typed=True,
    )
