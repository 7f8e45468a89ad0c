"""A page as text for the terminal."""

import shutil
import textwrap

from rich.cells import cell_len

from regreport.report.parsed import Table, read_blocks
from regreport.runtime.errors import printable


def to_text(html: str) -> str:
    width = min(shutil.get_terminal_size((100, 24)).columns, 100)
    lines, under_heading = list[str](), True
    for block in read_blocks(html):
        tag = "table" if isinstance(block, Table) else block.tag
        lines += [""] * (not under_heading and tag != "li")
        under_heading = tag in ("h1", "h2", "h3")
        if isinstance(block, Table):
            lines += _table(block)
        elif tag == "h1":
            # Scripts read the first line alone.
            lines.append(block.text)
        elif tag == "pre":
            lines.append(f"  {block.text}")
        else:
            indents = ("- ", "  ") if tag == "li" else ("", "")
            # Names and options stay whole, so that they can be copied and searched for.
            lines += textwrap.TextWrapper(width, *indents, break_long_words=False, break_on_hyphens=False).wrap(
                block.text
            )
    return printable("\n".join(lines)).replace("\u00a0", " ") + "\n"


def _table(table: Table) -> list[str]:
    rows = table.head[-1:] + table.body
    widths = [
        max((cell_len(row[i].text) for row in rows if len(row) > i and row[i].span == 1), default=0)
        for i in range(table.width)
    ]
    lines = [table.caption.text] if table.caption else []
    for row in rows:
        gaps = (" " * (width - cell_len(cell.text)) for cell, width in zip(row, widths, strict=False))
        cells = [gap + cell.text if cell.is_number else cell.text + gap for cell, gap in zip(row, gaps, strict=True)]
        lines.append(f"  {'  '.join(cells)}".rstrip())
    return lines
