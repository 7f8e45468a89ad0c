"""Rows between a header and the data: column numbers, units, a survey's questions and its import tags."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regreport.reading.cells import Declared
from regreport.reading.marks import filled, is_mark, looks_numeric
from regreport.reading.request import Request
from regreport.spec.names import tidy

Row = Sequence[str]

_UNIT = re.compile(r"[(\[].*[)\]]|[^\w\s]+|[^\W\d]{1,12}[23]?([/ ][^\W\d]{1,8}[23]?)?|°.")
_THOUSANDS = re.compile(r"[$£€¥] ?(1,?|')?000s?|(1[,. ]?|')000s? ?[^\d\s.,]+|'000s?")
# A unit may start with a digit, as in "1000 kg" or "0-9 scale"; a typo such as 8o.5 has no word after it.
_COUNTED_UNIT = re.compile(r"10+ ?[^\W\d].*|\d+ ?[-–=/] ?\w.*|\d+ to \d+.*|\d[\d.,]* [^\W\d]{2,} .+")
_IMPORT_TAG = re.compile(r'\{"?ImportId')
_LONGEST_UNIT = 20
_MOST_ROWS = 3


def count_subheads(body: Sequence[Row], numeric: Sequence[bool], request: Request) -> int:
    """Count how many of the first rows under a header are not data."""
    tagged = [i for i, row in enumerate(body[:_MOST_ROWS]) if any(map(_IMPORT_TAG.match, row))]
    count = tagged[-1] + 1 if tagged else 0
    for row in body[count:_MOST_ROWS]:
        if request.new_rows:
            is_subhead = _repeats_known_subheads(row, request)
        else:
            below = body[count + 1 :]
            is_subhead = _numbers_the_columns(row, numeric) or _describes_the_columns(row, below, numeric)
            is_subhead = is_subhead or _names_kinds_of_answer(row, below)
        if not is_subhead:
            break
        count += 1
    return count


def declared_by(subheads: Sequence[Row], names: Sequence[str]) -> tuple[list[str], dict[str, Declared]]:
    """Return the names, completed where the header is blank, and each column's unit and label."""
    names, declared = list(names), dict[str, Declared]()
    for row in subheads:
        texts = {position: tidy(row[position]) for position in filled(row[: len(names)])}
        if any(map(_IMPORT_TAG.match, row)) or all(text.strip("()").isdigit() for text in texts.values()):
            continue
        are_labels = any(map(_is_sentence, texts.values()))
        for position, text in texts.items():
            name, own = names[position], declared.get(names[position], Declared())
            if not name:
                names[position] = text
            elif are_labels:
                declared[name] = replace(own, label=text)
            elif text.strip("-–— ") and not text.endswith("Response"):
                declared[name] = replace(own, unit=text[1:-1] if _is_bracketed(text) else text)
    return names, declared


def _is_sentence(text: str) -> bool:
    return text.endswith(("?", "？")) or (len(text) > _LONGEST_UNIT and text.count(" ") >= 2)


def _is_bracketed(text: str) -> bool:
    return text[0] + text[-1] in ("()", "[]")


def _repeats_known_subheads(row: Row, request: Request) -> bool:
    """Return whether a row holds mostly the training data's units and labels or bracketed words, and no bare number."""
    cells = [tidy(row[position]) for position in filled(row)]
    others = [cell for cell in cells if cell not in request.subheads and not _is_bracketed(cell)]
    return len(others) < len(cells) / 2 and not any(map(looks_numeric, others))


def _numbers_the_columns(row: Row, numeric: Sequence[bool]) -> bool:
    """Return whether a row numbers the columns (1), (2), (3), as official tables do under their header."""
    cells = [row[position].strip() for position in filled(row)]
    counts = len(cells) >= 3 and [cell.strip("()") for cell in cells] == [str(n + 1) for n in range(len(cells))]
    return counts and (cells[0] != "1" or not all(numeric[p] for p in filled(row) if p < len(numeric)))


def _names_kinds_of_answer(row: Row, below: Sequence[Row]) -> bool:
    """Return whether a row says "Response" under a survey's questions. This needs no numeric column."""
    marked = [position for position in filled(row) if row[position].strip() in ("Response", "Open-Ended Response")]
    return len(marked) > 1 and not any(
        list(other[position : position + 1]) == [row[position]] for other in below for position in marked
    )


def _describes_the_columns(row: Row, below: Sequence[Row], numeric: Sequence[bool]) -> bool:
    """Return whether a row has words over the numeric columns, and over the others none of their own levels."""
    over_numbers = [cell.strip() for cell, is_number in zip(row, numeric, strict=False) if is_number]
    words = [cell for cell in over_numbers if not is_mark(cell)]
    if not words or any(looks_numeric(word) and not _THOUSANDS.fullmatch(word) for word in words):
        return False
    for position in filled(row[: len(numeric)]):
        is_level = any(other[position : position + 1] == [row[position]] for other in map(list, below))
        if is_level and not numeric[position] and not is_mark(row[position]):
            return False
    if len(words) == 1:
        return bool(_UNIT.fullmatch(words[0]) or _THOUSANDS.fullmatch(words[0]) or _is_sentence(words[0]))
    return all(_COUNTED_UNIT.fullmatch(word) or _is_sentence(word) for word in words if word[0].isdigit())
