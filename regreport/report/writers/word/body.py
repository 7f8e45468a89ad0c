"""Blocks as paragraphs and tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from docx.oxml.ns import qn
from docx.shared import Mm

from regreport.report.blocks import (
    Block,
    Bullets,
    Command,
    Figure,
    Finding,
    Group,
    Heading,
    Lines,
    Pairs,
    Paragraph,
    Section,
    Table,
)
from regreport.report.charts.chart import FULL, HALF, Chart, in_rows
from regreport.report.phrases.descriptions import description
from regreport.report.text.locale import Locale
from regreport.report.writers.word.markup import Element, keep_with_next, run, twips, w
from regreport.report.writers.word.paragraphs import Paragraphs
from regreport.report.writers.word.pictures import Pictures
from regreport.report.writers.word.styles import LAYOUT_STYLE
from regreport.report.writers.word.tables import TableSetter, cell, frame

# The text is as wide as a full chart, in points, plus a little for rounding.
TEXT_WIDTH = Mm(FULL).pt + 1
_ROLES = {
    None: "Body Text",
    "context": "Context",
    "source": "Subtitle",
    "lead": "Lead",
    "note": "Note",
    "equation": "Equation",
    "holds": "Verdict Holds",
    "care": "Verdict Care",
    "unreliable": "Verdict Unreliable",
}
# A finding and its chart take these shares of the width, and so do an assumption and what undoes it.
_BESIDE_CHART, _BESIDE_OPTION = (0.49, 0.51), (0.64, 0.36)
# Text keeps this many points from the cell beside it.
_GUTTER = 8


class Panel(NamedTuple):
    chart: Chart
    png: bytes


class Body:
    """The body of one document."""

    def __init__(self, locale: Locale, panels: Mapping[str, Sequence[Panel]], part: Any) -> None:
        self._locale, self._panels = locale, panels
        self.paragraphs, self._pictures = Paragraphs(locale), Pictures(part)

    def section(self, section: Section) -> list[Element]:
        content = self.blocks(section.blocks)
        return [self.paragraphs.of(section.heading, "heading 1"), *content] if content else []

    def opening(self, blocks: Iterable[Block], locale: Locale) -> list[Element]:
        """Set page one, in a locale of its own."""
        self.paragraphs.locale = locale
        elements = self.blocks(blocks)
        self.paragraphs.locale = self._locale
        return elements

    def blocks(self, blocks: Iterable[Block]) -> list[Element]:
        return [element for block in blocks for element in self._block(block)]

    def closed(self, elements: Sequence[Element]) -> Iterator[Element]:
        """Add a paragraph after each table that lacks one. Word joins tables that touch, and cannot end on one."""
        is_table = [element.tag == qn("w:tbl") for element in elements]
        for position, element in enumerate(elements):
            yield element
            if all(is_table[position : position + 2]):
                yield self._gap()

    def _gap(self) -> Element:
        return self.paragraphs.holding([], "Table Gap")

    def _block(self, block: Block) -> list[Element]:
        paragraphs = self.paragraphs
        match block:
            case Heading(level=1):
                return [paragraphs.of(block.text, "Title")]
            case Heading():
                return [paragraphs.of(block.text, "heading 2")]
            case Paragraph():
                return [paragraphs.of(block.text, _ROLES[block.role])] if self._locale.runs(block.text) else []
            case Lines():
                return self._lines(block)
            case Bullets():
                return [paragraphs.of(item, "List Bullet") for item in block.items]
            case Command():
                return [paragraphs.command(block.text)]
            case Table():
                return list(self._table(block))
            case Figure():
                return self._figure(block)
            case Finding():
                return [self._finding(block)]
            case Pairs():
                return [self._pairs(block)]
            case Group():
                elements = self.blocks(block.blocks)
                for element in elements[:-1]:
                    keep_with_next(element)
                return elements

    def _lines(self, block: Lines) -> list[Element]:
        content: list[Element] = []
        for runs in filter(None, map(self.paragraphs.worded, block.lines)):
            content += [run("\n"), *self.paragraphs.runs(runs, "Note")]
        return [self.paragraphs.holding(content[1:], "Note")] if content else []

    def _table(self, table: Table) -> Iterator[Element]:
        if table.caption:
            yield self.paragraphs.caption("table", table.caption, "Table Caption")
        else:
            yield self._gap()
        yield TableSetter(table, self.paragraphs, self._pictures).element(TEXT_WIDTH)
        if self._locale.runs(table.notes):
            yield self.paragraphs.of(table.notes, "Table Note")

    def _figure(self, figure: Figure) -> list[Element]:
        if not (panels := self._panels.get(figure.name)):
            return []
        pictures = map(self._picture, panels)
        rows = in_rows(panel.chart for panel in panels)
        lines = [self.paragraphs.holding(islice(pictures, len(row)), "Figure") for row in rows]
        if not figure.caption:
            return lines
        # Rather than leave a page half empty, a figure breaks between its rows.
        keep_with_next(lines[-1])
        caption = figure.caption([panel.chart for panel in panels]) if callable(figure.caption) else figure.caption
        return [*lines, self.paragraphs.caption("figure", caption, "caption")]

    def _picture(self, panel: Panel) -> Element:
        width = min(Mm(panel.chart.width).pt, TEXT_WIDTH)
        return self._pictures.run(panel.png, width, self._locale.plain(description(panel.chart)))

    def _finding(self, finding: Finding) -> Element:
        parts = {"Finding": finding.heading, "Finding Text": finding.text, "Finding Note": finding.note}
        text = [self.paragraphs.of(text, style) for style, text in parts.items() if self._locale.runs(text)]
        if not (panels := self._panels.get(finding.figure)):
            return _side_by_side([1], [[text]])
        pictures = map(self._picture, panels)
        if panels[0].chart.width > HALF:
            return _side_by_side([1], [[text], [[self.paragraphs.holding(pictures, "Figure")]]])
        return _side_by_side(_BESIDE_CHART, [[text, [self.paragraphs.holding(pictures, "Finding Chart")]]], "center")

    def _pairs(self, pairs: Pairs) -> Element:
        of = self.paragraphs.of
        if pairs.role == "scores":
            cells = [[of(score, "Score"), of(meaning, "Finding Text")] for score, meaning in pairs.items]
            return _side_by_side([1 / len(cells)] * len(cells), [cells])
        rows = [[[of(statement, "Finding Text")], [of(note, "Option")]] for statement, note in pairs.items]
        return _side_by_side(_BESIDE_OPTION, rows)


def _side_by_side(shares: Sequence[float], rows: Iterable[Sequence[list[Element]]], align: str = "top") -> Element:
    def cells(row: Sequence[list[Element]]) -> Iterator[Element]:
        for position, (share, content) in enumerate(zip(shares, row, strict=True), 1):
            gutter = w("tcMar", w("right", w=twips(_GUTTER), type="dxa")) if position < len(row) else None
            yield cell([share], content, gutter, w("vAlign", val=align))

    return frame(LAYOUT_STYLE, shares, 1, TEXT_WIDTH, [w("tr", w("trPr", w("cantSplit")), *cells(row)) for row in rows])
