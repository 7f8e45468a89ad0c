"""What a cell looks like before it has a type: a mark for "missing", or a number with some decimal mark."""

import re
from collections.abc import Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from regreport.runtime.arrays import Mask

# These mean "missing" wherever they stand.
EMPTY_MARKS = frozenset(
    {"", "nan", "null", "<na>", "\\n", "#n/a", "#n/a!", "#na", "#div/0!", "#value!", "#ref!", "#null!"}
    | {"#num!", "#name?", "#nv", "#wert!"}
)
# These mean "missing" among numbers, but can be levels: NA is Namibia, None is a kind of garage.
MISSING_MARKS = frozenset(
    {"na", "n/a", "n.a.", "n.a", "n/d", "n.d.", "nd", "k.a.", "none", "nil", "nat", "missing", "unknown"}
    | {"?", "??", "-", "--", "---", "–", "—", "−", ".", "..", "...", "…", "缺失", "未知"}
    | {":", "refused", "don't know", "don’t know", "dk", "no answer", "not applicable", "not asked", "拒答", "不知道"}
)


def _body_pattern(point: str, group: str) -> str:
    """Return a pattern for digits, grouped in threes or in the Indian way, with an optional fraction and exponent."""
    whole = rf"[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}|\d*"
    return rf"^-?(?:{whole})(?:[{point}]\d*)?(?:[eE][-+]?\d+)?$"


BODY = {".": _body_pattern(".", ","), ",": _body_pattern(",", ".")}
_LOOKS_NUMERIC = re.compile(r"[^\w]{0,3}(?:[A-Z]{3} ?)?(\d[\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)?)[^\w]{0,3}")


def looks_numeric(cell: str) -> bool:
    return bool(_LOOKS_NUMERIC.fullmatch(cell.strip()))


def is_mark(cell: str) -> bool:
    folded = cell.strip().lower()
    return folded in MISSING_MARKS or folded in EMPTY_MARKS


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Return the marks that some cell proves to be decimal: `12,5` does, `1,250` does not."""
    marks = set()
    for cell in cells:
        if ("." in cell or "," in cell) and (match := _LOOKS_NUMERIC.fullmatch(cell.strip())):
            body = re.sub(r"[\s']", "", match[1])
            fits = [mark for mark, pattern in BODY.items() if re.match(pattern, body)]
            marks.update(fits if len(fits) == 1 else [])
    return marks


def matches(texts: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(texts, pattern).fill_null(False).to_numpy(zero_copy_only=False)


def matches_among(texts: pa.Array, among: Mask, pattern: str) -> Mask:
    """Return a mask of the texts in `among` that match the pattern. The others are not searched, and are False."""
    found = among.copy()
    found[among] = matches(texts.filter(among), pattern)
    return found


def letters_for(texts: pa.Array) -> str:
    """Return the contents of a regex character class that covers every letter in these texts.

    Arrow compiles a pattern on every call, which takes milliseconds where it repeats all of Unicode's letters.
    """
    beyond_ascii = texts.filter(pc.invert(pc.string_is_ascii(texts)))
    if len(beyond_ascii) and matches(beyond_ascii, r"[^\PLA-Za-z]").any():
        return r"\pL"
    return "A-Za-z"


def filled(row: Sequence[str]) -> list[int]:
    return [position for position, cell in enumerate(row) if cell.strip()]
