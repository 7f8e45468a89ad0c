"""Blocks as HTML, which is also what the PDF is laid out from. The markup itself is in templates/layout."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from markupsafe import Markup, escape

from regreport.report.blocks import (
    Bars,
    Block,
    Bullets,
    Cell,
    Command,
    Figure,
    Group,
    Heading,
    Lines,
    Page,
    Paragraph,
    Table,
)
from regreport.report.charts.chart import FULL, Chart
from regreport.report.phrases.descriptions import description
from regreport.report.text import Text, say
from regreport.report.text.direction import isolated, with_bdi_elements
from regreport.report.text.locale import Locale, Run
from regreport.report.writers.columns import columns_of
from regreport.report.writers.page_one import SMALLEST_WITH_WHOLE_NAMES, fitting_type_size
from regreport.report.writers.templating import Layout
from regreport.report.writers.tildes import with_tildes_marked

_TAGS = {"strong": "b", "emphasis": "i", "code": "code", "superscript": "sup"}
# A line must not end at one of an option's hyphens.
_OPTION = re.compile(r"(?<![\w-])--[a-z][a-z1-]{1,20}", re.ASCII)
# A figure of up to this many millimetres stays on one sheet.
_SHORT_FIGURE = 110


@dataclass(frozen=True)
class Panel:
    chart: Chart
    svg: Markup


class HtmlWriter:
    """A writer for one HTML document. `results` is passed on for the layout to read."""

    def __init__(
        self,
        locale: Locale,
        results: Mapping[str, Any],
        panels: Mapping[str, Sequence[Panel]] | None = None,
    ) -> None:
        self._locale, self._layout = locale, Layout(locale.custom, results)
        self._panels = panels or {}
        self._figure_numbers, self._table_numbers = count(1), count(1)
        self._is_numbered = False
        self._results = results

    def fragment(self, blocks: Iterable[Block]) -> Markup:
        return Markup("\n").join(filter(None, map(self._block, blocks)))

    def page(self, page: Page, terse: Locale) -> str:
        """Render the page. `terse` cuts names shorter, for an opening that would otherwise be too small to read."""
        self._is_numbered = True
        charts = {name: [panel.chart for panel in panels] for name, panels in self._panels.items()}
        usual, size, paper = self._locale, 1.0, self._results["settings"]["paper"]
        if page.sections:
            size = fitting_type_size(page.opening, charts, usual, paper)
        if size < SMALLEST_WITH_WHOLE_NAMES:
            self._locale, size = terse, fitting_type_size(page.opening, charts, terse, paper)
        opening = self.fragment(page.opening)
        self._locale = usual
        sections = [
            {"id": section.id, "heading": self._inline(section.heading), "body": body}
            for section in page.sections
            if (body := self.fragment(section.blocks))
        ]
        return self._layout.page(
            language=self._locale.language,
            title=self._locale.plain(page.title),
            contents_label=self._locale.plain(say("layout.contents")),
            opening=opening,
            opening_size=size,
            sections=sections,
        )

    def _block(self, block: Block) -> Markup | None:
        set_as = self._layout.block
        match block:
            case Heading():
                return set_as("heading", self._inline(block.text), block.level)
            case Paragraph():
                text = self._inline(block.text)
                return set_as("paragraph", text, block.role) if text else None
            case Lines():
                return set_as("lines", [text for line in block.lines if (text := self._inline(line))])
            case Bullets():
                return set_as("bullets", [self._inline(item) for item in block.items])
            case Command():
                return set_as("command", Markup(with_bdi_elements(str(escape(isolated(block.text))))))
            case Table():
                return self._table(block)
            case Figure():
                return self._figure(block)
            case Group():
                body = self.fragment(block.blocks)
                return set_as("group", body, block.role) if body else None

    def _inline(self, text: Text) -> Markup:
        return _markup(self._locale.isolating().runs(text))

    def _figure(self, figure: Figure) -> Markup | None:
        if not (panels := self._panels.get(figure.name)):
            return None
        charts = [panel.chart for panel in panels]
        caption = figure.caption(charts) if callable(figure.caption) else figure.caption
        shares = [chart.width / FULL for chart in charts]
        return self._layout.block(
            "figure",
            caption=self._inline([say("layout.figure", number=next(self._figure_numbers)), caption]),
            panels=[
                {"svg": panel.svg, "share": share, "description": self._locale.plain(description(panel.chart))}
                for panel, share in zip(panels, shares, strict=True)
            ],
            is_tall=_height(charts) > _SHORT_FIGURE,
        )

    def _table(self, table: Table) -> Markup:
        caption = table.caption
        if caption and self._is_numbered:
            caption = [say("layout.table", number=next(self._table_numbers)), caption]
        return self._layout.block(
            "table",
            caption=self._inline(caption),
            groups=[(self._inline(name), span) for name, span in table.groups],
            head=[self._inline(name) for name in table.head],
            rows=[[self._cell(cell) for cell in row] for row in table.rows],
            text_columns=table.text_columns,
            apart=table.apart,
            columns=columns_of(table, self._locale),
            is_short=table.is_short,
            is_centred=table.centred,
            row_classes=[_row_class(table, row) for row in range(len(table.rows))],
            notes=self._inline(table.notes),
        )

    def _cell(self, cell: Cell) -> Markup:
        return self._layout.block("bars", _outline(cell)) if isinstance(cell, Bars) else self._inline(cell)


def _row_class(table: Table, row: int) -> str | None:
    if row in table.rules:
        return "ruled"
    if table.continues(row):
        return "continues"
    return "tied" if table.is_tied(row) else None


def _height(charts: Iterable[Chart]) -> float:
    """Return the total height of charts that fill one row after another."""
    rows: list[list[Chart]] = []
    for chart in charts:
        if not rows or sum(each.width for each in rows[-1]) + chart.width > FULL:
            rows.append([])
        rows[-1].append(chart)
    return sum(max(chart.height for chart in row) for row in rows)


def _markup(runs: Sequence[Run]) -> Markup:
    return Markup("".join(map(_tagged, runs)))


def _tagged(run: Run) -> str:
    html = _OPTION.sub(r'<span class="option">\g<0></span>', with_tildes_marked(str(escape(run.text))))
    html = with_bdi_elements(html)
    for style in reversed(run.styles):
        html = f"<{_TAGS[style]}>{html}</{_TAGS[style]}>" if style in _TAGS else f'<span class="{style}">{html}</span>'
    return html


def _outline(bars: Bars) -> str:
    """Return the bars as an SVG path in a 60 by 10 box. A bar that is not empty is always tall enough to see."""
    width, tallest = 60 / len(bars.heights), max(bars.heights)
    return "".join(
        f"M{position * width:.1f} 10v-{max(10 * height / tallest, 0.5):.1f}h{width * (1 - bars.gap):.1f}V10z"
        for position, height in enumerate(bars.heights)
        if height
    )
