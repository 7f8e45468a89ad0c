"""Where the table is among rows of text: below titles and units, above footnotes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from regreport.reading.names import distinct_names, name_key, tidy
from regreport.reading.numbers import is_mark, looks_numeric
from regreport.reading.raw import Note, Request

Row = Sequence[str]

HEAD_ROWS = 300
TAIL_ROWS = 60
_RULE = re.compile(r"[-=:+_| ]*[-=_]{3}[-=:+_| ]*")
_UNIT = re.compile(r"[(\[].*[)\]]|[^\w\s]+|[^\W\d]{1,12}[23]?([/ ][^\W\d]{1,8}[23]?)?|°.")
_THOUSANDS = re.compile(r"[$£€¥] ?(1,?|')?000s?|(1[,. ]?|')000s? ?[^\d\s.,]+|'000s?")
_NOTE_WORD = re.compile(
    r"(?i)(sources?|notes?|quelle|fuente|来源|注) ?[:：]|(exported|generated|printed|downloaded) \w"
)
_NOTE_START = re.compile(r"[*#†‡`¹²³]|\(?\w\)\s|[^\d:：]{2,30}[:：]")


@dataclass(frozen=True)
class Layout:
    header: int
    first_data: int
    # An empty name is a column without a header.
    names: list[str]
    has_wanted: bool
    units: dict[str, str]
    numeric: list[bool]
    body: Sequence[Row]
    new_rows: bool

    @property
    def notes(self) -> list[Note]:
        notes: list[Note] = [{"kind": "title_rows", "count": self.header}] if self.header else []
        return [*notes, {"kind": "units_row"}] if self.units else notes


def filled(row: Row) -> list[int]:
    return [position for position, cell in enumerate(row) if cell.strip()]


def find_layout(rows: Sequence[Row], wanted: Sequence[str], request: Request | None = None) -> Layout:
    """Read the layout from a table's first rows, not all empty."""
    new_rows = request is not None and request.new_rows
    header, has_wanted = _find_header(rows, wanted)
    names = [tidy(cell) for cell in rows[header]]
    first = next((i for i, name in enumerate(names) if name), 0)
    names[first] = re.sub(r"^#+ +(?!of\b)(?=\S)", "", names[first])
    below = [i for i in range(header + 1, len(rows)) if filled(rows[i])]
    while below and _RULE.fullmatch("".join(rows[below[0]])):
        del below[0]
    body = [rows[i] for i in below]
    numeric = [_is_numeric(body[1:21], position) for position in range(len(names))]

    if body and _numbers_the_columns(body[0], numeric) and not (new_rows and "(1)" not in body[0]):
        below, body = below[1:], body[1:]
    units = {}
    if body and _is_units_row(body[0], numeric) and (not new_rows or _repeats_units(body[0], request)):
        for position in filled(body[0][: len(names)]):
            text = tidy(body[0][position])
            if not names[position]:
                names[position] = text
            elif text.strip("-–— "):
                units[names[position]] = text[1:-1] if text[0] + text[-1] in ("()", "[]") else text
        first_data, body = below[0] + 1, body[1:]
    else:
        first_data = below[0] if below else len(rows)
        while (
            new_rows and first_data > header + 1 and len(rows[first_data - 1]) > 1 and not filled(rows[first_data - 1])
        ):
            first_data -= 1
    return Layout(header, first_data, names, has_wanted, units, numeric, body, new_rows)


def _find_header(rows: Sequence[Row], wanted: Sequence[str]) -> tuple[int, bool]:
    """The fullest row that names a wanted column; failing that, the first full row."""
    keys = {name_key(name) for name in wanted}
    counts = [len(filled(row)) for row in rows]
    best = None
    for index, row in enumerate(rows):
        if best is not None and counts[index] <= counts[best]:
            continue
        if any(name_key(cell) in keys or name_key(cell.lstrip("# ")) in keys for cell in row):
            # A level can be spelled like the target, but a header has no more numbers than the title has.
            if best is None or not any(map(looks_numeric, row)):
                best = index
            if counts[best] >= max(counts) - 1 and counts[best] > 2:
                break
    if best is not None:
        return best, True
    usual = sorted(filter(None, counts))[sum(map(bool, counts)) // 2]
    return next(index for index, count in enumerate(counts) if count >= max(1, 0.7 * usual)), False


def _is_numeric(rows: Sequence[Row], position: int) -> bool:
    cells = [row[position] for row in rows if position < len(row) and not is_mark(row[position])]
    return bool(cells) and sum(map(looks_numeric, cells)) > 0.7 * len(cells)


def _numbers_the_columns(row: Row, numeric: Sequence[bool]) -> bool:
    """Official tables put (1), (2), (3) under their header."""
    cells = [row[position].strip() for position in filled(row)]
    counts = len(cells) >= 3 and [cell.strip("()") for cell in cells] == [str(n + 1) for n in range(len(cells))]
    return counts and (cells[0] != "1" or not all(numeric[p] for p in filled(row) if p < len(numeric)))


def _is_units_row(row: Row, numeric: Sequence[bool]) -> bool:
    over_numbers = [cell.strip() for cell, is_number in zip(row, numeric, strict=False) if is_number]
    words = [cell for cell in over_numbers if not is_mark(cell) and not _THOUSANDS.fullmatch(cell)]
    if words and any(map(_THOUSANDS.fullmatch, over_numbers)):
        words.append("thousands")
    if not words or any(map(looks_numeric, words)):
        return False
    # Typos keep a digit at the front; units such as m2 or "1000 t" in brackets do not.
    return not any(word[0].isdigit() for word in words) and (len(words) > 1 or bool(_UNIT.fullmatch(words[0])))


def _repeats_units(row: Row, request: Request | None) -> bool:
    """Whether a row holds nothing but the data's own units, or words in brackets."""
    known = set(request.units.values()) if request else set()
    return all(cell in known or cell[0] + cell[-1] in ("()", "[]") for cell in (tidy(row[i]) for i in filled(row)))


def count_footnotes(tail: Sequence[Row], layout: Layout) -> int:
    """How many of a table's last rows are notes or empty."""
    end = len(tail)
    if layout.new_rows:
        notes = [i for i, row in enumerate(tail) if filled(row) and _is_plain_note(row, layout)]
        while end and (
            end - 1 in notes or not tail[end - 1] or (end <= max(notes, default=0) and not filled(tail[end - 1]))
        ):
            end -= 1
        return len(tail) - end
    while end:
        if not filled(tail[end - 1]) or _is_footnote(tail[end - 1], layout):
            end -= 1
            continue
        # Export details such as "Rows, 60" count as notes when a gap sets them apart.
        gap = max((i for i in range(end) if not filled(tail[i])), default=None)
        if gap is None or not all(_is_detail(row, layout) for row in tail[gap + 1 : end]):
            break
        end = gap
    return len(tail) - end


def footnote_notes(cut: Sequence[Row]) -> list[Note]:
    """What to say of the last rows that were cut."""
    count = sum(bool(filled(row)) for row in cut)
    return [{"kind": "footnotes", "count": count}] if count else []


def _opens_with_new_text(row: Row, layout: Layout) -> bool:
    first = filled(row)[0]
    text = row[first].strip()
    repeats = sum(first < len(other) and other[first].strip() == text for other in layout.body)
    return not looks_numeric(text) and not is_mark(text) and repeats <= 1


def _is_detail(row: Row, layout: Layout) -> bool:
    width = sum(map(bool, layout.names))
    return len(filled(row)) <= 2 < width - 1 and _opens_with_new_text(row, layout)


def _is_plain_note(row: Row, layout: Layout) -> bool:
    """A lone cell that no record would hold."""
    text = row[filled(row)[0]].strip()
    is_worded = _NOTE_WORD.match(text) or (" " in text and len(row) < len(layout.names) and _NOTE_START.match(text))
    return len(filled(row)) == 1 and bool(is_worded)


def _is_footnote(row: Row, layout: Layout) -> bool:
    if not _opens_with_new_text(row, layout):
        return False
    cells, width = filled(row), len(layout.names)
    text = row[cells[0]].strip()
    if _NOTE_WORD.match(text):
        return True
    in_numbers = [row[i] for i in cells if i < width and layout.numeric[i]]
    has_data = any(looks_numeric(cell) or is_mark(cell) for cell in in_numbers)
    among_numbers = cells[0] < width and layout.numeric[cells[0]]
    if _NOTE_START.match(text) and (len(row) < width or among_numbers):
        return len(cells) < width or not has_data or " " in text
    is_prose = " " in text or not text.isascii() or bool(_NOTE_START.match(text))
    if len(cells) == 1:
        return width > 1 and (is_prose or len(row) < width or among_numbers)
    return is_prose and bool(in_numbers) and not has_data


def column_names(given: Sequence[str]) -> tuple[list[str], set[str], list[Note]]:
    """Distinct names, those that had no header, and notes on the repeated ones."""
    tidied = [tidy(name) for name in given]
    blank = [not name or bool(re.fullmatch(r"Unnamed: \d+|\.\.\.\d+", name)) for name in tidied]
    spelled = [name or f"column {position}" for position, name in enumerate(tidied, 1)]
    names = distinct_names(spelled)
    notes: list[Note] = [
        {"kind": "renamed", "column": new, "header": old} for old, new in zip(spelled, names, strict=True) if old != new
    ]
    return names, {name for name, is_blank in zip(names, blank, strict=True) if is_blank}, notes
