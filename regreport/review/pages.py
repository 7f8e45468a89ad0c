"""Whether a stored page shows what a fresh one does."""

import base64
import io
import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import SequenceMatcher
from html.parser import HTMLParser

import numpy as np

from regreport.errors import InputError
from regreport.report.documents import RESULTS_OPENING
from regreport.review.stored import open_pdf

_TOKEN = re.compile(r"(?<!\w)\d+(?:,\d{3})*(?:\.\d+)?(?:e−?\d+)?(?![\w.]\w|\w)|\w+|\S")
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?(?:e−?\d+)?")
# Whole numbers beside these words are counts, which no machine rounds.
_COUNTED = {"row", "rows", "read", "used", "test", "training", "complete", "term", "terms", "features", "clusters"}
_COUNTED |= {"line", "seed", "degree", "were", "was", "of", "interval"}
_PAINTING = re.compile(rb"(?<![\w/<(])(?:re|f\*?|B\*?|S|Do|Tr|rg|g|k|sc|scn|gs|sh|BI|W\*?)(?=\s|$)")
_MOST_TOKENS = 300_000
_SHOWN = 5


@dataclass
class Page:
    """Its words in order, and everything else that decides what a reader sees."""

    tokens: list[str] = field(default_factory=list)
    drawing: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PageDifferences:
    # Each is the stored wording and the fresh one, with some context.
    text: list[tuple[str, str]]
    drawing: bool
    last_digits: int


class _HtmlPage(HTMLParser):
    def __init__(self, content: bytes) -> None:
        super().__init__()
        self.page, self._hidden = Page(), False
        before, opening, rest = content.decode(errors="replace").rpartition(RESULTS_OPENING)
        self.feed(before + rest.partition("</script>")[2] if opening else rest)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in ("style", "script")
        # A drawing's ids are hashes of its coordinates.
        named = [
            f"{name}={value}"
            for name, value in attrs
            if not re.fullmatch(r"(url\()?#?[pm][0-9a-f]{10}\)?", value or "")
        ]
        self.page.drawing += [f"<{tag}", *named]

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        self.page.drawing.append(f"</{tag}")

    def handle_comment(self, data: str) -> None:
        self.page.drawing.append("<!--")

    def handle_data(self, data: str) -> None:
        if self._hidden:
            self.page.drawing.append(re.sub(r"font/otf;base64,[\w+/=]*", "", " ".join(data.split())))
        else:
            self.page.tokens += _TOKEN.findall(data)


def _pdf_page(content: bytes) -> Page:
    tokens, marks = [], Counter[str]()
    try:
        for page in open_pdf(content).pages:
            stream = page.get_contents()
            data = stream.get_data() if stream else b""
            if len(data) > 2**24:
                raise ValueError("oversized page")
            marks.update(operator.decode() for operator in _PAINTING.findall(data))
            marks.update(str(each.get_object().get("/Subtype")) for each in page.annotations or [])
            tokens += _TOKEN.findall(page.extract_text())
    # A damaged PDF can fail anywhere in the parser, with any error.
    except Exception as error:
        raise InputError("The PDF's pages are damaged or oversized, and cannot be read.") from error
    return Page(tokens, [f"{name}:{count}" for name, count in sorted(marks.items())])


def compare_pages(stored: bytes, fresh: bytes, suffix: str) -> PageDifferences:
    if stored == fresh:
        return PageDifferences([], False, 0)
    old, new = (_pdf_page(content) if suffix == ".pdf" else _HtmlPage(content).page for content in (stored, fresh))
    edits, last_digits = _edits(old.tokens[:_MOST_TOKENS], new.tokens)
    is_alike = len(old.drawing) == len(new.drawing) and all(map(_drawn_alike, old.drawing, new.drawing))
    return PageDifferences(edits, not is_alike, last_digits)


def _edits(old: list[str], new: list[str]) -> tuple[list[tuple[str, str]], int]:
    if len(old) == len(new):
        unequal = [i for i in range(len(old)) if old[i] != new[i]]
        if all(_is_rounding(old[i], new, i) for i in unequal):
            return [], len(unequal)
    edits = []
    for kind, i, end_i, j, end_j in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal" and not (end_i - i == end_j - j == 1 and _is_rounding(old[i], new, j)):
            stretches = ((old, i, end_i), (new, j, end_j))
            stored, fresh = (
                " ".join(tokens[max(0, start - 4) : min(end, start + 20) + 3]) for tokens, start, end in stretches
            )
            edits.append((stored, fresh))
    return edits[:_SHOWN] or [("", "")], 0


def _is_rounding(stored: str, fresh: list[str], position: int) -> bool:
    """Whether two printed numbers differ by one in their last digit."""
    if not (_NUMBER.fullmatch(stored) and _NUMBER.fullmatch(fresh[position])) or len(stored) > 30:
        return False
    one, other = (Decimal(text.replace(",", "").replace("−", "-")) for text in (stored, fresh[position]))
    place = other.as_tuple().exponent
    is_count = place == 0 and (other < 10 or bool(_COUNTED.intersection(fresh[max(0, position - 1) : position + 2])))
    return one.as_tuple().exponent == place and not is_count and abs(one - other) == Decimal(1).scaleb(int(place))


def _drawn_alike(old: str, new: str) -> bool:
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
    from matplotlib.image import imread

    try:
        files = [base64.b64decode(text.partition(",")[2]) for text in (old, new)]
        # The header holds the size; equal sizes bound what is unpacked.
        if files[0][:26] != files[1][:26]:
            return False
        one, other = (imread(io.BytesIO(file), "png")[..., -1] for file in files)
    except (ValueError, OSError, SyntaxError):
        return False
    return bool(np.abs(one - other).max() < 0.25)
