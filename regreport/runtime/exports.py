"""Tables of rows, such as predictions, as files that a spreadsheet can open safely."""

import pandas as pd

# Spreadsheets run a cell that starts like this, unless it is only a number.
_FORMULA = r"\s*[=+\-@＝＋－＠]|[\t\r]"
_NUMBER = r"[-+]?[$€£¥]?[\d.,]+([eE][-+]?\d+)?%?|-+"


def _defused(texts: pd.Series) -> pd.Series:
    risky = texts.str.match(_FORMULA) & ~texts.str.fullmatch(_NUMBER)
    return texts.mask(risky.fillna(False), "'" + texts)


def table_bytes(frame: pd.DataFrame, suffix: str) -> bytes:
    if suffix == ".parquet":
        return frame.to_parquet(index=False)
    safe = pd.DataFrame(
        {
            position: column if column.dtype.kind in "iufbM" else _defused(column.astype("str"))
            for position, (_, column) in enumerate(frame.items())
        }
    )
    header = _defused(pd.Series(frame.columns, dtype="str")).tolist()
    text = safe.to_csv(sep="\t" if suffix == ".tsv" else ",", header=header, index=False, lineterminator="\n")
    # Without the mark, Excel reads UTF-8 in the system's code page.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
