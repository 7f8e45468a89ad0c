"""Paints the plain cells of our tables on WeasyPrint's pages.

It takes most of a millisecond over each cell, though most hold a number or a name on one line. So such cells, where
they stand side by side, become one, with an image that sets them where the built-in stylesheet would.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import unescape
from itertools import groupby
from typing import Any

from regreport.report.columns import PAGE_WIDTH, TYPE_SIZE
from regreport.report.writers.pdf_lettering import Typesetters

STYLE = """
td.painted { padding-left: 0 !important; padding-right: 0 !important }
td.painted img { width: 100%; height: 1px; overflow: visible }
td.with-bars img { height: 10px }
"""
# As in report.css; the paddings are in ems.
_PADDING, _PADDING_APART = 0.3, 1.1
_BARS_COLOUR = (0x5B / 255, 0x8D / 255, 0xB3 / 255)
# From here on, a character may come from another font than the one that measures it.
_PAST_LATIN = "\u0250"

_TABLE = re.compile(
    r'(?P<head><div class="table(?: short)?"><table style="width:(?P<width>\d+)%(?:;font-size:(?P<size>[\d.]+)em)?">'
    r".*?<tbody>)(?P<body>.*?)(?=</tbody>)",
    re.DOTALL,
)
_SHARE = re.compile(r'<col style="width:([\d.]+)%">')
_ROW = re.compile(r"(<tr[^>]*>)(.*?)(?=</tr>)", re.DOTALL)
_CELL = re.compile(r"<td.*?</td>", re.DOTALL)
_PLAIN_CELL = re.compile(
    r'<td(?: class="(?P<number>n)?(?P<apart> first)?")?(?: style="padding-right:(?P<padding>[\d.]+)em")?>'
    r'(?:(?P<text>[^<\t\r\n]*)|<svg class="bars"[^>]*><path [^>]* d="(?P<bars>[^"]*)"></path></svg>)</td>'
)
_BAR = re.compile(r"M([\d.]+) 10v-([\d.]+)h([\d.]+)")


@dataclass(frozen=True, kw_only=True)
class _Cell:
    text: str
    # The left edge, height and width of each, in pixels.
    bars: Sequence[Sequence[float]]
    is_number: bool
    # In ems. The width is at most the column's, and in proportion to it.
    width: float
    left: float
    right: float


class CellsImage:
    """With the two methods that WeasyPrint calls on an image. It stands on the line's baseline."""

    def __init__(self, cells: Sequence[_Cell], typesetters: Typesetters) -> None:
        self._cells, self._typesetters = cells, typesetters

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[None, None, None]:
        return None, None, None

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        typesetter, em = self._typesetters.in_style(style), style["font_size"]
        scale, end = width / sum(cell.width for cell in self._cells), 0.0
        stream.set_color(style["color"])
        for cell in self._cells:
            start, end = end + em * cell.left, end + scale * cell.width
            if cell.bars:
                _paint_bars(stream, cell.bars, start, height)
            elif cell.text:
                flush_right = end - em * cell.right - typesetter.shape(cell.text)
                typesetter.paint(stream, max(start, flush_right) if cell.is_number else start, height)


def _paint_bars(stream: Any, bars: Sequence[Sequence[float]], start: float, baseline: float) -> None:
    with stream.stacked():
        stream.set_color_rgb(*_BARS_COLOUR)
        for left, height, width in bars:
            stream.rectangle(start + left, baseline, width, -height)
        stream.fill()


def with_cells_as_images(html: str, typesetters: Typesetters, address_of: Callable[[CellsImage], str]) -> str:
    def in_row(row: re.Match[str], widths: Sequence[float]) -> str:
        columns = zip(_CELL.findall(row[2]), widths, strict=False)
        parts = [row[1]]
        for is_plain, run in groupby(
            [(markup, _plain_cell(markup, width, typesetters)) for markup, width in columns], lambda pair: bool(pair[1])
        ):
            markups, cells = zip(*run, strict=True)
            if is_plain and len(cells) > 1:
                classes = "painted with-bars" if any(cell.bars for cell in cells) else "painted"
                address = address_of(CellsImage(cells, typesetters))
                parts.append(f'<td class="{classes}" colspan="{len(cells)}"><img src="{address}"></td>')
            else:
                parts += markups
        return "".join(parts)

    def in_table(table: re.Match[str]) -> str:
        shares = [float(share) / 100 for share in _SHARE.findall(table["head"])]
        width = PAGE_WIDTH * int(table["width"]) / 100 * TYPE_SIZE / float(table["size"] or TYPE_SIZE)
        # What rounding leaves of the table's width goes to all columns alike.
        widths = [width * (share + (1 - sum(shares)) / len(shares)) for share in shares]
        return table["head"] + _ROW.sub(lambda row: in_row(row, widths), table["body"])

    # Page one's table is narrower than the page, and its type has a size of its own.
    opening, contents, sections = html.rpartition("<nav ")
    return opening + contents + _TABLE.sub(in_table, sections)


def _plain_cell(markup: str, width: float, typesetters: Typesetters) -> _Cell | None:
    """None if it has markup inside, spans columns, or may wrap."""
    if not (found := _PLAIN_CELL.fullmatch(markup)):
        return None
    cell = _Cell(
        text=re.sub(" +", " ", unescape(found["text"] or "")).strip(" "),
        bars=[[float(number) for number in bar] for bar in _BAR.findall(found["bars"] or "")],
        is_number=bool(found["number"]),
        width=width,
        left=_PADDING_APART if found["apart"] else _PADDING,
        right=float(found["padding"] or _PADDING),
    )
    if cell.is_number or not cell.text:
        return cell
    is_latin = max(cell.text) < _PAST_LATIN and cell.text.isprintable()
    return cell if is_latin and cell.left + typesetters.ems_of(cell.text) + cell.right < width else None
