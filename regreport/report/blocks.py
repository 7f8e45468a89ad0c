"""What a document is made of, in no format yet. A writer sets it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate
from typing import Literal, TypeAlias

from regreport.report.charts.chart import Chart
from regreport.report.text import Text

# Where the short form of a document is read.
Medium = Literal["terminal", "notebook", "markdown", "latex"]
# Of more rows, a table that moved to the next sheet could leave half of this one empty.
_SHORT_TABLE = 16
# Models side by side are read as a whole, which is worth a larger gap.
_SHORT_SIDE_BY_SIDE = 28


@dataclass(frozen=True)
class Heading:
    text: Text
    # 1 is the document's title, and 2 is left for its sections.
    level: Literal[1, 3] = 3


@dataclass(frozen=True)
class Paragraph:
    """Left out if it says nothing."""

    text: Text
    role: Literal["source", "lead", "note", "equation"] | None = None


@dataclass(frozen=True)
class Lines:
    """A note whose parts each start a line."""

    lines: Sequence[Text]


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Command:
    """Never abridged, and cut into lines only so that it still runs."""

    text: str


@dataclass(frozen=True)
class Bars:
    """A histogram the size of a word. `gap` is the share of each bar's width that is left blank."""

    heights: Sequence[float]
    gap: float


Cell: TypeAlias = Text | Bars


@dataclass(frozen=True)
class Table:
    """A row that is shorter than the head ends in a remark, which spans the rest."""

    caption: Text
    head: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    _: KW_ONLY
    # The other columns hold numbers.
    text_columns: Sequence[int] = (0,)
    # Names above the head, each with how many columns it spans.
    groups: Sequence[tuple[Text, int]] = ()
    narrow: bool = False
    # As journals set models side by side: cells are centred, and a row without a name belongs to the one above.
    centred: bool = False
    # The rows that have a rule above them.
    rules: Sequence[int] = ()
    # Stand beneath it.
    notes: Text = None

    @property
    def is_short(self) -> bool:
        """Whether it stays on one sheet."""
        return len(self.rows) <= (_SHORT_SIDE_BY_SIDE if self.rules else _SHORT_TABLE)

    @property
    def apart(self) -> list[int]:
        """The columns that stand a little apart: text that follows numbers, and the first of each group."""
        after_numbers = [column for column in self.text_columns if column and column - 1 not in self.text_columns]
        return [*after_numbers, *accumulate(span for _, span in self.groups[:-1])]

    def continues(self, row: int) -> bool:
        return self.centred and self.rows[row][0] is None

    def is_tied(self, row: int) -> bool:
        """Whether it belongs on the sheet of the row above: it has no name, or that row heads a group."""
        above = self.rows[row - 1]
        return row > 0 and (self.rows[row][0] is None or len(above) == 1 or (above[0] is not None and above[1] is None))

    def is_remark(self, row: Sequence[object], column: int) -> bool:
        return column == len(row) - 1 < len(self.head) - 1


@dataclass(frozen=True)
class Figure:
    """The place of the charts of this name, left out if there are none.

    A caption that depends on what was drawn is a function of those charts.
    """

    name: str
    caption: Text | Callable[[Sequence[Chart]], Text]


@dataclass(frozen=True)
class Group:
    """Blocks that stay on one sheet ("short"), or stand side by side ("glance")."""

    blocks: Sequence["Block"]
    role: Literal["short", "glance"] = "short"


Leaf: TypeAlias = Heading | Paragraph | Lines | Bullets | Command | Table | Figure
Block: TypeAlias = Leaf | Group


@dataclass(frozen=True)
class Section:
    """Numbered, listed in the contents, and left out if it has nothing to show."""

    id: str
    heading: Text
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Page:
    """A whole document. Where sections follow, the opening is fitted to a sheet of its own."""

    title: Text
    opening: Sequence[Block]
    sections: Sequence[Section] = ()


def leaves(blocks: Iterable[Block]) -> Iterator[Leaf]:
    for block in blocks:
        if isinstance(block, Group):
            yield from leaves(block.blocks)
        else:
            yield block
