"""How tall Word will set something, in points, erring on the tall side. Word itself fits nothing to a page."""

import math
from collections.abc import Iterable

from docx.oxml.ns import qn
from docx.shared import Emu
from rich.cells import cell_len

from regreport.report.writers.word.markup import Element
from regreport.report.writers.word.styles import CELL_MARGIN, LEADING, Styles

# In ems: Times New Roman's mean letter, with room for bold and for ragged ends; and a line in a Chinese font.
_LETTER, _EAST_ASIAN_LEADING = 0.45, 1.45
_UNDERLINE = 3


def height_of(elements: Iterable[Element], room: float, styles: Styles) -> float:
    return sum(
        _table(element, styles) if element.tag == qn("w:tbl") else _paragraph(element, room, styles)
        for element in elements
    )


def _table(table: Element, styles: Styles) -> float:
    widths = [column.w.pt for column in table.tblGrid.gridCol_lst]

    def of_cell(cell: Element) -> float:
        room = sum(widths[cell.grid_offset : cell.grid_offset + cell.grid_span]) - 2 * CELL_MARGIN
        return height_of(cell.inner_content_elements, room, styles)

    return sum(max(map(of_cell, row.tc_lst)) for row in table.tr_lst)


def _paragraph(paragraph: Element, room: float, styles: Styles) -> float:
    style = styles[paragraph.style]
    height = 0.0
    for line in paragraph.text.split("\n"):
        wide = max(0, cell_len(line) - len(line))
        length = style.size * (wide + _LETTER * (len(line) - wide))
        lines = max(1, math.ceil(length / max(room - style.indent, style.size)))
        height += lines * style.size * (_EAST_ASIAN_LEADING if wide else LEADING)
    pictures = [Emu(int(each)).pt for each in paragraph.xpath(".//wp:extent/@cy")]
    return style.before + max([height, *pictures]) + style.after + (_UNDERLINE if style.underline else 0)
