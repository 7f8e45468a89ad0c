"""Blocks as paragraphs and tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from docx.oxml.ns import qn
from docx.shared import Mm

from regreport.report.blocks import Block, Bullets, Command, Figure, Group, Heading, Lines, Paragraph, Section, Table
from regreport.report.charts.chart import FULL, Chart
from regreport.report.phrases.descriptions import description
from regreport.report.text.locale import Locale
from regreport.report.writers.word.markup import Element, keep_with_next, run, twips, w
from regreport.report.writers.word.paragraphs import Paragraphs
from regreport.report.writers.word.pictures import Pictures
from regreport.report.writers.word.styles import LAYOUT_STYLE
from regreport.report.writers.word.tables import TableSetter, cell, frame

# The text is as wide as a full chart, in points, plus a little for rounding.
TEXT_WIDTH = Mm(FULL).pt + 1
_ROLES = {None: "Body Text", "source": "Subtitle", "lead": "Lead", "note": "Note", "equation": "Equation"}
# A figure and a table side by side take these shares of the width. The figure fills only part of its side.
_SIDES, _FILLED = (0.53, 0.47), 0.94


class Panel(NamedTuple):
    chart: Chart
    png: bytes


class Body:
    """The body of one document. `room` is the available width in points, and `scale` the relative type size."""

    def __init__(self, locale: Locale, panels: Mapping[str, Sequence[Panel]], part: Any) -> None:
        self._locale, self._panels = locale, panels
        self.paragraphs, self._pictures = Paragraphs(locale), Pictures(part)

    def section(self, section: Section) -> list[Element]:
        content = self.blocks(section.blocks)
        return [self.paragraphs.of(section.heading, "heading 1"), *content] if content else []

    def blocks(self, blocks: Iterable[Block], room: float = TEXT_WIDTH, scale: float = 1) -> list[Element]:
        return [element for block in blocks for element in self._block(block, room, scale)]

    def closed(self, elements: Sequence[Element]) -> Iterator[Element]:
        """Add a paragraph after each table that lacks one. Word joins tables that touch, and cannot end on one."""
        is_table = [element.tag == qn("w:tbl") for element in elements]
        for position, element in enumerate(elements):
            yield element
            if all(is_table[position : position + 2]):
                yield self._gap()

    def _gap(self) -> Element:
        return self.paragraphs.holding([], "Table Gap")

    def _block(self, block: Block, room: float, scale: float) -> list[Element]:
        paragraphs = self.paragraphs
        match block:
            case Heading(level=1):
                return [paragraphs.of(block.text, "Title")]
            case Heading():
                return [paragraphs.of(block.text, "heading 2")]
            case Paragraph():
                return [paragraphs.of(block.text, _ROLES[block.role], scale)] if self._locale.runs(block.text) else []
            case Lines():
                return self._lines(block, scale)
            case Bullets():
                return [paragraphs.of(item, "List Bullet", scale) for item in block.items]
            case Command():
                return [paragraphs.command(block.text, scale)]
            case Table():
                return list(self._table(block, room, scale))
            case Figure():
                return self._figure(block, room, scale)
            case Group(role="glance"):
                return self._side_by_side(block, room, scale)
            case Group():
                elements = self.blocks(block.blocks, room, scale)
                for element in elements[:-1]:
                    keep_with_next(element)
                return elements

    def _lines(self, block: Lines, scale: float) -> list[Element]:
        content: list[Element] = []
        for runs in filter(None, map(self.paragraphs.worded, block.lines)):
            content += [run("\n"), *self.paragraphs.runs(runs, "Note")]
        return [self.paragraphs.holding(content[1:], "Note", scale)] if content else []

    def _table(self, table: Table, room: float, scale: float) -> Iterator[Element]:
        if table.caption:
            yield self.paragraphs.caption("table", table.caption, "Table Caption", scale)
        else:
            yield self._gap()
        yield TableSetter(table, self.paragraphs, self._pictures, scale).element(room)
        if self._locale.runs(table.notes):
            yield self.paragraphs.of(table.notes, "Table Note", scale)

    def _figure(self, figure: Figure, room: float, scale: float) -> list[Element]:
        if not (panels := self._panels.get(figure.name)):
            return []
        rows: list[list[Element]] = []
        free = 0.0
        for chart, png in panels:
            width = min(Mm(chart.width).pt, room)
            if width > free:
                rows.append([])
                free = room
            rows[-1].append(self._pictures.run(png, width, self._locale.plain(description(chart))))
            free -= width
        lines = [self.paragraphs.holding(row, "Figure") for row in rows]
        # Rather than leave a page half empty, a figure breaks between its rows.
        keep_with_next(lines[-1])
        caption = figure.caption([panel.chart for panel in panels]) if callable(figure.caption) else figure.caption
        return [*lines, self.paragraphs.caption("figure", caption, "caption", scale)]

    def _side_by_side(self, group: Group, room: float, scale: float) -> list[Element]:
        figure, *others = group.blocks
        left = self.blocks([figure], _FILLED * _SIDES[0] * room, scale)
        if not left:
            return self.blocks(others, room, scale)
        right = self.blocks(others, _SIDES[1] * room, scale)
        gutter = w("tcMar", w("right", w=twips((1 - _FILLED) * _SIDES[0] * room), type="dxa"))
        cells = [cell(_SIDES[:1], left, gutter), cell(_SIDES[1:], self.closed(right))]
        return [self._gap(), frame(LAYOUT_STYLE, _SIDES, 1, room, [w("tr", *cells)])]
