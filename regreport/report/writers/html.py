"""Blocks as HTML, which is also what the PDF is laid out from. The markup itself is in templates/layout."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from markupsafe import Markup, escape
from rich.cells import cell_len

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
from regreport.report.columns import columns_of
from regreport.report.descriptions import description
from regreport.report.locale import Locale, Run
from regreport.report.templating import Layout
from regreport.report.text import Text, say

_TAGS = {"strong": "b", "emphasis": "i", "code": "code", "superscript": "sup"}
# Finding where to break a word takes time by the square of its length.
_LONG_WORD = re.compile(r"(\S{80})(?=\S)")
# Page one's type suits how many characters it has. Beyond the last, the next section follows without a gap.
_ROOMY_BELOW, _CROWDED_ABOVE, _OWN_SHEET_BELOW = 1500, 2100, 3000


@dataclass(frozen=True)
class Panel:
    chart: Chart
    svg: Markup


class HtmlWriter:
    """Sets one document. `results` is there for the layout to read."""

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
        self._characters = 0

    def fragment(self, blocks: Iterable[Block]) -> Markup:
        shown = list(filter(None, map(self._block, blocks)))
        # The break after each counts as a character.
        self._characters += len(shown)
        return Markup("\n").join(shown)

    def page(self, page: Page) -> str:
        self._is_numbered = True
        opening = self.fragment(page.opening)
        length = self._characters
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
            is_roomy=length < _ROOMY_BELOW,
            is_crowded=length > _CROWDED_ABOVE,
            has_own_sheet=length < _OWN_SHEET_BELOW,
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
                return set_as("command", Markup("<wbr>").join(filter(None, _pieces(block.text))))
            case Table():
                return self._table(block)
            case Figure():
                return self._figure(block)
            case Group():
                body = self.fragment(block.blocks)
                return set_as("group", body, block.role) if body else None

    def _inline(self, text: Text) -> Markup:
        return self._markup(self._locale.runs(text))

    def _markup(self, runs: Sequence[Run]) -> Markup:
        self._characters += sum(cell_len(run.text) for run in runs)
        return Markup("".join(map(_tagged, runs)))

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
            is_tall=sum(shares) > 1,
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
    return "continues" if table.continues(row) else None


def _tagged(run: Run) -> str:
    html = str(escape(run.text))
    for style in reversed(run.styles):
        html = f"<{_TAGS[style]}>{html}</{_TAGS[style]}>" if style in _TAGS else f'<span class="{style}">{html}</span>'
    return html


def _pieces(command: str) -> list[str]:
    """The command, cut within each of its long words."""
    cuts = [word.end() for word in _LONG_WORD.finditer(command)]
    return [command[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def _outline(bars: Bars) -> str:
    """An SVG path in a box of 60 by 10. A bar that is not empty is never too low to see."""
    width, tallest = 60 / len(bars.heights), max(bars.heights)
    return "".join(
        f"M{position * width:.1f} 10v-{max(10 * height / tallest, 0.5):.1f}h{width * (1 - bars.gap):.1f}V10z"
        for position, height in enumerate(bars.heights)
        if height
    )
