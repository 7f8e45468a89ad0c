"""Compares a stored page with a freshly rendered one."""

import base64
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from html import unescape
from html.parser import HTMLParser
from operator import eq
from typing import Any

from regreport.report.documents import RESULTS_OPENING
from regreport.review.stored import open_pdf
from regreport.review.word_page import WordPage
from regreport.review.word_parts import UnreadableError
from regreport.runtime.errors import InputError

# The versions of these libraries can change how a page of each format looks.
DRAWN_BY = {".html": ("matplotlib",), ".docx": ("matplotlib",), ".pdf": ("matplotlib", "weasyprint")}

_TOKEN = re.compile(r"(?<!\w)\d+(?:,\d{3})*(?:\.\d+)?(?:e−?\d+)?(?![\w.]\w|\w)|\w+|\S")
_DIGITS = re.compile(r"\d")
_PAINTING = re.compile(r"(?<![\w/<(])(?:re|f\*?|B\*?|S|Do|Tr|rg|g|k|sc|scn|gs|sh|BI|W\*?)(?=\s|$)")
_GLYPHS = re.compile(r"\[[^\[\]]*\]\s*TJ|/\S+")
_DRAWING_ID = r"(url\()?#?[pm][0-9a-f]{10}\)?"
_MOST_TOKENS = 300_000
_MOST_STREAM_BYTES = 2**24
_SHOWN = 5
# Pixels look alike if they differ by less than this fraction of the range from black to white.
_UNSEEN_SHADE = 0.05


@dataclass
class Page:
    """The parts of a page that a reader sees, from those that no library changes to those that any may."""

    # The words are listed in order, sheet by sheet.
    sheets: list[list[str]] = field(default_factory=list)
    # The frame is our markup and styles, a PDF's annotations, or a .docx's tables, fields and editing marks.
    frame: list[str] = field(default_factory=list)
    # The drawing is matplotlib's elements, or a PDF's count of each drawing operation.
    drawing: list[str] = field(default_factory=list)
    # The layout is a PDF's positions, which also depend on the system's text library, or all of a .docx's markup.
    layout: list[str] = field(default_factory=list)
    # A PDF's images stay packed, since they are slow to unpack.
    pictures: list[Any] = field(default_factory=list)
    # A .docx's charts are kept as the files that it holds.
    charts: list[bytes] = field(default_factory=list)

    @property
    def tokens(self) -> list[str]:
        return [token for sheet in self.sheets for token in sheet][:_MOST_TOKENS]


@dataclass(frozen=True, kw_only=True)
class PageDifferences:
    # Each is the stored wording and the fresh one, with some context.
    text: list[tuple[str, str]] = field(default_factory=list)
    # This is true if all the words agree and only digits differ.
    digits_only: bool = False
    frame: bool = False
    drawing: bool = False
    layout: bool = False
    # This many numbers lie at a rounding boundary and were rounded the other way.
    last_digits: int = 0


class _HtmlPage(HTMLParser):
    def __init__(self, content: bytes) -> None:
        super().__init__()
        self.page, self._hidden, self._in_drawing = Page([[]]), False, False
        before, opening, rest = content.decode(errors="replace").rpartition(RESULTS_OPENING)
        self.feed(before + rest.partition("</script>")[2] if opening else rest)
        self.close()

    @property
    def _markup(self) -> list[str]:
        return self.page.drawing if self._in_drawing else self.page.frame

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in ("style", "script")
        self._in_drawing |= tag == "svg"
        # A drawing's ids are hashes of its coordinates.
        named = [f"{name}={value}" for name, value in attrs if not re.fullmatch(_DRAWING_ID, value or "")]
        self._markup.extend([f"<{tag}", *named])

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        self._markup.append(f"</{tag}")
        self._in_drawing &= tag != "svg"

    def handle_comment(self, data: str) -> None:
        self.page.frame.append("<!--")

    def handle_data(self, data: str) -> None:
        if self._hidden:
            self.page.frame.append(re.sub(r"font/otf;base64,[\w+/=]*", "", " ".join(data.split())))
        else:
            self.page.sheets[0] += _TOKEN.findall(data)


def _pdf_page(content: bytes) -> Page:
    page = Page()
    try:
        for sheet in open_pdf(content).pages:
            _add_streams(sheet, page)
            page.frame += [str(each.get_object().get("/Subtype")) for each in sheet.annotations or []]
            page.sheets.append(_TOKEN.findall(sheet.extract_text()))
    # A damaged PDF can fail anywhere in the parser, with any error.
    except Exception as error:
        raise InputError("The PDF's pages are damaged or oversized, and cannot be read.") from error
    marks = Counter(mark for stream in page.layout for mark in _PAINTING.findall(stream))
    page.drawing = [f"{name}:{count}" for name, count in sorted(marks.items())]
    return page


def _add_streams(sheet: Any, page: Page) -> None:
    """Add to `page` the drawing instructions and pictures of a sheet and of everything that it uses."""
    pending, seen = [sheet], set()
    while pending:
        item = pending.pop()
        if item.get("/Subtype") == "/Image":
            page.pictures += [item, item["/SMask"]] if "/SMask" in item else [item]
            continue
        stream = item.get_contents() if item is sheet else item
        if len(data := stream.get_data() if stream is not None else b"") > _MOST_STREAM_BYTES:
            raise ValueError("oversized page")
        page.layout.append(_GLYPHS.sub("", text := data.decode("latin-1")))
        for name in re.findall(r"(/\S+)\s+Do\b", text):
            reference = item["/Resources"]["/XObject"].raw_get(name)
            if reference.idnum not in seen:
                seen.add(reference.idnum)
                pending.append(reference.get_object())


def _word_page(content: bytes) -> Page:
    try:
        word = WordPage(content)
    except UnreadableError as error:
        raise InputError(f"The Word document's pages cannot be read: {error}.") from error
    return Page([_TOKEN.findall(word.text())], frame=word.structure(), layout=word.markup(), charts=word.pictures())


def read_page(content: bytes, suffix: str) -> Page:
    if suffix == ".docx":
        return _word_page(content)
    return _pdf_page(content) if suffix == ".pdf" else _HtmlPage(content).page


def compare_pages(stored: Page, fresh: Page, variants: Callable[[], Iterable[Page]] = tuple) -> PageDifferences:
    """Compare two pages. `variants` gives fresh pages whose numbers at a rounding boundary fell the other way."""
    old, new = stored.tokens, fresh.tokens
    unequal = [i for i, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]]
    are_numbers = len(old) == len(new) and all(old[i][0].isdigit() and new[i][0].isdigit() for i in unequal)
    last_digits = 0
    if unequal and are_numbers:
        for other in (page.tokens for page in variants()):
            rounded = [i for i in unequal if len(other) == len(new) and old[i] == other[i] != new[i]]
            new = [other[i] if i in rounded else token for i, token in enumerate(new)]
            last_digits += len(rounded)
    return PageDifferences(
        text=text_edits(old, new),
        digits_only=are_numbers and all(_DIGITS.sub("0", old[i]) == _DIGITS.sub("0", new[i]) for i in unequal),
        frame=not _all_alike(stored.frame, fresh.frame),
        drawing=not (_all_alike(stored.drawing, fresh.drawing) and _same_charts(stored.charts, fresh.charts)),
        layout=old == new and not (stored.layout == fresh.layout and _same_pictures(stored, fresh)),
        last_digits=last_digits,
    )


def _same_pictures(stored: Page, fresh: Page) -> bool:
    """Return whether the pictures are equal. Sizes are compared first, which bounds what is unpacked."""
    sizes = ([(each.get("/Width"), each.get("/Height")) for each in page.pictures] for page in (stored, fresh))
    pairs = zip(stored.pictures, fresh.pictures, strict=False)
    return eq(*sizes) and all(one.get_data() == other.get_data() for one, other in pairs)


def is_reflowed(stored: Page, fresh: Page, html: str) -> bool:
    """Return whether two PDFs have the same characters, and differ at most in their line and sheet breaks.

    Charts and bullets are painted after the text of whichever sheet they land on, and a table's head is repeated.
    """
    parts = re.findall(r"<svg.*?</svg>|<thead>.*?</thead>", html, re.S)
    texts = {"".join(unescape(re.sub(r"<[^>]*>", "", part)).split()) for part in parts} | {"•"}
    floating = re.compile("|".join(map(re.escape, sorted(texts, key=len, reverse=True))))

    def flow(page: Page) -> str:
        sheets = enumerate(page.sheets, 1)
        return "".join(floating.sub("", "".join(tokens)).removesuffix(str(number)) for number, tokens in sheets)

    return flow(stored) == flow(fresh)


def text_edits(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    def around(tokens: list[str], start: int, end: int) -> str:
        return " ".join(tokens[max(0, start - 4) : min(end, start + 20) + 3])

    changes = [] if old == new else SequenceMatcher(None, old, new).get_opcodes()
    edits = [(around(old, *edges[:2]), around(new, *edges[2:])) for kind, *edges in changes if kind != "equal"]
    return edits[:_SHOWN]


def _all_alike(old: Sequence[str], new: Sequence[str]) -> bool:
    return len(old) == len(new) and all(map(_drawn_alike, old, new))


def _drawn_alike(old: str, new: str) -> bool:
    """Return whether two pieces of markup are equal, apart from coordinates that differ too little to see."""
    if old == new:
        return True
    if new.startswith("href=data:image/png"):
        return _pictured_alike(old, new)
    if not new.startswith(("d=", "x=", "y=", "transform=", "width=", "height=", "style=padding")):
        return False
    one, other = (re.split(r"(-?\d+\.?\d*)", text) for text in (old, new))
    return one[::2] == other[::2] and all(
        abs(float(a) - float(b)) <= 0.5 for a, b in zip(one[1::2], other[1::2], strict=True)
    )


def _pictured_alike(old: str, new: str) -> bool:
    try:
        files = [base64.b64decode(text.partition(",")[2]) for text in (old, new)]
    except ValueError:
        return False
    # A cloud of points has one colour, so only its opacity needs comparing.
    return _largest_difference(files[0], files[1], channels=slice(-1, None)) < 0.25


def _same_charts(old: Sequence[bytes], new: Sequence[bytes]) -> bool:
    pairs = zip(old, new, strict=False)
    return len(old) == len(new) and all(a == b or _largest_difference(a, b) < _UNSEEN_SHADE for a, b in pairs)


def _largest_difference(old: bytes, new: bytes, channels: slice = slice(None)) -> float:
    """Return the largest difference between the pixels of two PNG files, from 0 to 1."""
    from matplotlib.image import imread

    # The header holds the size; equal sizes bound what is unpacked.
    if old[:26] != new[:26]:
        return 1
    try:
        one, other = (imread(io.BytesIO(file), "png")[..., channels] for file in (old, new))
        return float(abs(one - other).max())
    except (ValueError, OSError, SyntaxError):
        return 1
