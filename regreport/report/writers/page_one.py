"""Chooses the size of type at which page one fills its sheet and no more.

The height is estimated from the text and the measures in report.css, so that no page is laid out twice.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from regreport.report.blocks import Bars, Block, Bullets, Figure, Group, Heading, Paragraph, Table
from regreport.report.charts.chart import Chart
from regreport.report.fonts import cjk_characters
from regreport.report.text import Text, say, strong
from regreport.report.text.locale import Locale
from regreport.report.text.widths import width_of

# The width and height within the margins, and the body's type size, are in points.
_SHEETS = {"a4": (481.9, 739.8), "letter": (498.6, 690.0)}
_BODY_TYPE = 10.8
# The candidate sizes are multiples of the body's type size, largest first.
_SIZES = [percent / 100 for percent in range(108, 48, -2)]
# Below this size, which is about 8 points, long names are shortened.
SMALLEST_WITH_WHOLE_NAMES = 0.74
# The rest of the sheet allows for error in the estimated height.
_FILLED = 0.97
# These measures are in ems.
_LINE, _SMALL_TYPE, _SMALL_LINE, _CELL_PADDING, _INDENT = 1.34, 0.87, 1.25, 0.18, 1.1
# Noto's baseline is not STIX's, which makes a line that has both taller.
_TALLER_WITH_CJK = 0.16
_BOLD_WIDTH = 1.08
# The figure and the table at the foot of the sheet take these shares of its width.
_FIGURE_SHARE, _TABLE_SHARE = 0.53, 0.43
# A line can end after a word, or after any Chinese, Japanese or Korean character.
_WORD = re.compile("[\u2e80-\uffff] ?|[^ \u2e80-\uffff]+ ?| ")


@dataclass(frozen=True)
class _Passage:
    """A passage of text. Its word widths, line height, margins and indent are in ems of its own type."""

    words: Sequence[float]
    type_size: float = 1.0
    line: float = _LINE
    margins: float = 0.5
    indent: float = 0.0

    def height(self, width: float) -> float:
        """Estimate the height when set at `width`. Both are in ems of the page's type."""
        room = width / self.type_size - self.indent
        lines, used = 1.0, 0.0
        for word in self.words:
            if used and used + word > room:
                lines, used = lines + 1, 0.0
            # A word that is longer than a line is broken.
            broken, used = divmod(used + word, room)
            lines += broken
        return self.type_size * (lines * self.line + self.margins)


class _Opening:
    def __init__(self, blocks: Iterable[Block], charts: Mapping[str, Sequence[Chart]], locale: Locale) -> None:
        self._locale, self._charts, self._width_of = locale, charts, cache(width_of)
        self._passages: list[_Passage] = []
        # The foot of the page is measured by the figure's height at a width of 1, its caption, and the table's rows.
        self._aspect = 0.0
        self._captions: list[_Passage] = []
        self._rows: list[list[_Passage]] = []
        for block in blocks:
            self._add(block)

    def height(self, width: float) -> float:
        """Estimate the height when set at `width`. Both are in ems of the page's type."""
        beside = _FIGURE_SHARE * width
        figure = self._aspect * beside + sum(caption.height(beside) for caption in self._captions)
        table = sum(max(cell.height(_TABLE_SHARE * width / len(row)) for cell in row) for row in self._rows)
        return sum(passage.height(width) for passage in self._passages) + 1 + max(figure, table)

    def _passage(self, text: Text, **measures: float) -> _Passage:
        words = [
            self._width_of(word) * (_BOLD_WIDTH if run.styles else 1)
            for run in self._locale.runs(text)
            for word in _WORD.findall(run.text)
        ]
        passage = _Passage(words, **measures)
        if cjk_characters(self._locale.plain(text)):
            return replace(passage, line=passage.line + _TALLER_WITH_CJK)
        return passage

    def _add(self, block: Block) -> None:
        match block:
            case Heading(level=1):
                self._passages.append(self._passage(strong(block.text), type_size=1.75, line=1.15, margins=0.15))
            case Heading():
                self._passages.append(self._passage(strong(block.text), type_size=1.05, margins=0.65))
            case Paragraph() if (passage := self._passage(block.text)).words:
                size, margins = {"source": (1.0, 1.3), "lead": (1.07, 0.5)}.get(block.role or "", (1.0, 0.5))
                self._passages.append(replace(passage, type_size=size, margins=margins))
            case Bullets():
                *first, last = [self._passage(item, margins=0.15, indent=_INDENT) for item in block.items or [None]]
                self._passages += [*first, replace(last, margins=0.5)]
            case Figure() if charts := self._charts.get(block.name):
                self._aspect += sum(chart.height / chart.width for chart in charts)
                caption = block.caption(charts) if callable(block.caption) else block.caption
                numbered = [say("layout.figure", number=1), caption]
                self._captions.append(self._passage(numbered, type_size=_SMALL_TYPE, line=_SMALL_LINE, margins=0.2))
            case Table():
                small = {"type_size": _SMALL_TYPE, "line": _SMALL_LINE, "margins": _CELL_PADDING}
                texts = ([cell for cell in row if not isinstance(cell, Bars)] for row in (block.head, *block.rows))
                self._rows += [[self._passage(cell, **small) for cell in row] for row in texts]
            case Group():
                for each in block.blocks:
                    self._add(each)


def fitting_type_size(
    blocks: Iterable[Block], charts: Mapping[str, Sequence[Chart]], locale: Locale, paper: str
) -> float:
    """Return the largest type size at which the blocks fit the sheet, as a multiple of the body's size."""
    opening, (width, height) = _Opening(blocks, charts, locale), _SHEETS[paper]

    def fits(size: float) -> bool:
        em = size * _BODY_TYPE
        return opening.height(width / em) * em <= _FILLED * height

    return next(filter(fits, _SIZES), _SIZES[-1])
