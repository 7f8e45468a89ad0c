"""Notes below a table."""

import re
from collections.abc import Sequence

from regreport.reading.cells import Note
from regreport.reading.layout.header import Layout, Row
from regreport.reading.marks import filled, is_mark, looks_numeric

TAIL_ROWS = 60
_NOTE_WORD = re.compile(
    r"(?i)(sources?|notes?|quelle|fuente|来源|注) ?[:：]|(exported|generated|printed|downloaded) \w"
)
_NOTE_START = re.compile(r"[*#†‡`¹²³]|\(?\w\)\s|[^\d:：]{2,30}[:：]")


def count_footnotes(tail: Sequence[Row], layout: Layout) -> int:
    """Count how many of a table's last rows are footnotes or empty."""
    end = len(tail)
    if layout.new_rows:
        return _count_plain_notes(tail, layout)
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
    """Return a note that counts the non-empty rows cut from the end, if there are any."""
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
    """Return whether a row is a lone cell with wording that no record would hold."""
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


def _count_plain_notes(tail: Sequence[Row], layout: Layout) -> int:
    """Count the trailing rows to cut from new rows: unmistakable notes, empty rows above them, and blank lines."""
    end, has_note = len(tail), False
    for row in reversed(tail):
        if filled(row) and _is_plain_note(row, layout):
            has_note = True
        elif filled(row) or (row and not has_note):
            break
        end -= 1
    return len(tail) - end
