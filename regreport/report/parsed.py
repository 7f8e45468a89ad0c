"""A rendered page read back as headings, paragraphs and tables, so that every format has the same words."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

_BLOCKS = ("h1", "h2", "h3", "p", "li", "pre", "figcaption", "caption", "td", "th", "dt", "dd")
_UNREAD = ("style", "script", "svg", "title", "nav")
_STYLES = {"b": "strong", "strong": "strong", "i": "emphasis", "code": "code"}

# Stretches of text, each with its style or None.
Runs = list[tuple[str, str | None]]


@dataclass
class Block:
    tag: str
    runs: Runs = field(default_factory=list)
    span: int = 1
    is_number: bool = False

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs)


@dataclass
class Table:
    caption: Block | None = None
    head: list[list[Block]] = field(default_factory=list)
    body: list[list[Block]] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max(sum(cell.span for cell in row) for row in self.head + self.body)

    @property
    def numeric(self) -> list[bool]:
        full = next((row for row in self.body if len(row) == self.width), None)
        return [cell.is_number for cell in full] if full else [False] * self.width


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block | Table] = []
        self._table, self._rows = Table(), list[list[Block]]()
        self._block: Block | None = None
        self._styles: list[str] = []
        self._unread = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        self._unread += tag in _UNREAD
        if self._unread:
            return
        if tag == "table":
            self._table = Table()
            self._rows = self._table.body
            self.blocks.append(self._table)
        elif tag in ("thead", "tbody"):
            self._rows = self._table.head if tag == "thead" else self._table.body
        elif tag == "tr":
            self._rows.append([])
        elif tag in _STYLES:
            self._styles.append(_STYLES[tag])
        elif tag in _BLOCKS:
            self._block = Block(
                tag, span=int(given.get("colspan") or 1), is_number="n" in (given.get("class") or "").split()
            )
            if tag == "caption":
                self._table.caption = self._block
            else:
                (self._rows[-1] if tag in ("td", "th") else self.blocks).append(self._block)

    def handle_endtag(self, tag: str) -> None:
        if self._unread:
            self._unread -= tag in _UNREAD
        elif tag in _STYLES and self._styles:
            self._styles.pop()
        elif tag in _BLOCKS and self._block:
            if runs := self._block.runs:
                runs[-1] = (runs[-1][0].rstrip(" "), runs[-1][1])
            self._block = None

    def handle_data(self, data: str) -> None:
        if self._block is None or self._unread:
            return
        runs, text = self._block.runs, re.sub(r"[ \n\t]+", " ", data)
        if text := text.lstrip(" ") if not runs or runs[-1][0].endswith(" ") else text:
            runs.append((text, self._styles[-1] if self._styles else None))


def read_blocks(html: str) -> list[Block | Table]:
    reader = _Reader()
    reader.feed(html)
    return reader.blocks
