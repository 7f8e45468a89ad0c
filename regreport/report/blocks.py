"""The format-independent blocks of a document, which a writer then renders."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate
from typing import Literal, TypeAlias

from regreport.report.charts.chart import Chart
from regreport.report.text import Text, say

# The short form of a document is written for one of these media.
Medium = Literal["terminal", "notebook", "markdown", "latex"]
# A verdict is one of these.
Reliability = Literal["holds", "care", "unreliable"]
# A longer table could leave half a sheet empty if it moved whole to the next one.
_SHORT_TABLE = 10
# A table of models side by side is read as a whole, which justifies more empty space.
_SHORT_SIDE_BY_SIDE = 28


@dataclass(frozen=True)
class Heading:
    text: Text
    # Level 1 is the document's title, and level 2 is reserved for its sections.
    level: Literal[1, 3] = 3


@dataclass(frozen=True)
class Paragraph:
    """A paragraph, which is omitted if its text is empty."""

    text: Text
    role: Literal["context", "source", "lead", "note", "equation"] | Reliability | None = None


@dataclass(frozen=True)
class Lines:
    """A note whose parts each start a line."""

    lines: Sequence[Text]


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Command:
    """A command that is never abridged, and is broken into lines only in ways that keep it runnable."""

    text: str


@dataclass(frozen=True)
class Bars:
    """A histogram the size of a word. `gap` is the share of each bar's width that is left blank."""

    heights: Sequence[float]
    gap: float


Cell: TypeAlias = Text | Bars


@dataclass(frozen=True)
class Table:
    """A table. A row that is shorter than the head ends in a remark, which spans the remaining columns."""

    caption: Text
    head: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    _: KW_ONLY
    # The name is the table's key in `Analysis.tables`, and its label in LaTeX.
    name: str = ""
    # All other columns hold numbers.
    text_columns: Sequence[int] = (0,)
    # Each group is a name above the head and the number of columns that it spans.
    groups: Sequence[tuple[Text, int]] = ()
    narrow: bool = False
    # A table of prose may break across sheets, however few its rows.
    flows: bool = False
    # Rows that each have their own unit gain nothing from decimal points that line up.
    mixed_units: bool = False
    # In this journal style for models side by side, cells are centred and an unnamed row continues the one above.
    centred: bool = False
    # These rows have a rule above them.
    rules: Sequence[int] = ()
    # The notes are printed beneath the table.
    notes: Text = None

    @property
    def is_short(self) -> bool:
        """Return whether the table is short enough to be kept on one sheet."""
        return not self.flows and len(self.rows) <= (_SHORT_SIDE_BY_SIDE if self.rules else _SHORT_TABLE)

    @property
    def is_sortable(self) -> bool:
        """Return whether the rows mean the same in any order."""
        is_grouped = self.centred or any(self.is_tied(row) for row in range(len(self.rows)))
        return len(self.rows) > 2 and not is_grouped and len(self.rows[0]) > 1

    @property
    def apart(self) -> list[int]:
        """Return the columns that get extra space before them: text that follows numbers, and each group's first."""
        after_numbers = [column for column in self.text_columns if column and column - 1 not in self.text_columns]
        return [*after_numbers, *accumulate(span for _, span in self.groups[:-1])]

    def continues(self, row: int) -> bool:
        return self.centred and self.rows[row][0] is None

    def is_tied(self, row: int) -> bool:
        """Return whether a row must share a sheet with the one above: it is unnamed, or that row heads a group."""
        above = self.rows[row - 1]
        return row > 0 and (self.rows[row][0] is None or len(above) == 1 or (above[0] is not None and above[1] is None))

    def is_remark(self, row: Sequence[object], column: int) -> bool:
        return column == len(row) - 1 < len(self.head) - 1


@dataclass(frozen=True)
class Figure:
    """A placeholder for the charts of this name, which is omitted if there are none.

    A caption that depends on what was drawn is a function of those charts. Without a caption there is no number.
    """

    name: str
    caption: Text | Callable[[Sequence[Chart]], Text]


@dataclass(frozen=True)
class Finding:
    """A finding beside the chart of the figure that `figure` names. The text takes the place of a caption."""

    heading: Text
    text: Text
    note: Text
    figure: str


@dataclass(frozen=True)
class Pairs:
    """Scores side by side, each above its meaning; or statements in a column, each beside a note."""

    items: Sequence[tuple[Text, Text]]
    role: Literal["scores", "assumptions", "runners_up"]


@dataclass(frozen=True)
class Group:
    """Blocks that stay on one sheet."""

    blocks: Sequence["Block"]


Leaf: TypeAlias = Heading | Paragraph | Lines | Bullets | Command | Table | Figure
Block: TypeAlias = Leaf | Finding | Pairs | Group


@dataclass(frozen=True)
class Section:
    """A numbered section, which is listed in the contents and omitted if it has nothing to show."""

    id: str
    heading: Text
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Page:
    """A whole document. Where sections follow, the opening has a sheet of its own."""

    title: Text
    opening: Sequence[Block]
    sections: Sequence[Section] = ()


def leaves(blocks: Iterable[Block]) -> Iterator[Leaf]:
    """Yield the blocks as a format without layout has them."""
    for block in blocks:
        match block:
            case Group():
                yield from leaves(block.blocks)
            case Finding():
                yield Bullets([[say("layout.run-in", heading=block.heading), block.text, block.note]])
                yield Figure(block.figure, block.heading)
            case Pairs(role="scores"):
                yield Bullets([say("layout.score", score=score, meaning=meaning) for score, meaning in block.items])
            case Pairs(role="runners_up"):
                yield Bullets([say("layout.runner-up", means=means, basis=basis) for means, basis in block.items])
            case Pairs():
                yield Bullets([list(pair) for pair in block.items])
            case _:
                yield block
