"""Which columns that nobody named are features, and why the others are set aside."""

import re

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from regreport.data.personal import is_personal
from regreport.data.terms import count_distinct
from regreport.data.vocabulary import CODE, KIND, UNIT
from regreport.reading.marks import matches
from regreport.reading.table import Column
from regreport.runtime.arrays import Vector
from regreport.spec.names import words_of

# A column that is set aside for one of these reasons may identify clusters by its repeated values.
CLUSTER_REASONS = ("identifier", "too many levels")

_ID_WORDS = {"id", "uid", "uuid", "guid", "pid", "pin", "apn", "ssn", "sku", "mrn", "zip", "zipcode", "postcode"}
_ID_WORDS |= {"identifier", "seqn", "fips"}
_ID_ENDINGS = re.compile(r"(编号|代码|号码|学号|工号|編號|(user|cust|customer|subj|subject|case|row|order|item|hh)id)$")
# These name an identifier only as the last word: "parcel number", not "number of rooms".
_NUMBERING_WORDS = {"no", "nr", "num", "number", "code", "key", "ref", "serial", "#"}
_THINGS_WITH_IDS = {"parcel", "subject", "patient", "participant", "respondent", "account", "invoice", "phone"}
# As text these are useful categories; as numbers they are not amounts.
_NUMBERED_THINGS = {"cluster", "site", "clinic", "hospital", "store", "firm", "customer", "user", "student", "person"}
_COUNTER_WORDS = {"index", "idx", "row", "rows", "rownames", "rownum", "obs", "case", "record", "line", "序号"}
_TIME_WORDS = {
    "time",
    "step",
    "timestep",
    "period",
    "day",
    "week",
    "month",
    "quarter",
    "qtr",
    "year",
    "hour",
    "年份",
    "时间",
}
_MEASURE_WORDS = _TIME_WORDS | {"t", "trend", "wave", "trial", "round", "epoch", "age", "dose", "x"}
_FEWEST_FOR_IDS = 10
_NEARLY_ALL = 0.95
_LEAST_SERIAL = 10_000
_MOST_LEVELS = 1000
_MOST_LABELS, _MOST_WORDED, _ROWS_PER_WORDED = 20, 50, 50
_FEW_LEVELS, _ROWS_PER_LEVEL = 8, 5


def reason_to_set_aside(column: Column, target: Vector) -> str | None:
    """Return why a column is set aside, or None for a feature. `target` only serves to keep an apparent counter."""
    if column.case_weight:
        return "case weight"
    if column.missing == len(target) and not column.problem:
        return "empty"
    if column.unnamed and column.missing > len(target) / 2:
        return "stray cells"
    values = column.values.read()
    present = ~np.isnan(values) if column.missing else slice(None)
    distinct = count_distinct(values[present])
    if distinct == 1 and not column.problem:
        return "constant"
    if column.kind == "date":
        return "date"
    if is_personal(column):
        return "identifier"
    if column.problem:
        return "identifier" if has_id_name(column.name) else "unreadable" if column.odd_cells else None
    if column.kind == "category":
        return _category_reason(column, len(values))
    return _number_reason(column, values[present], target[present], distinct)


def is_plainly_levels(column: Column) -> bool:
    """Return whether mixed numbers and text are levels: a few integers and a word, or codes like 117, 136A, c168.

    A slip in a number has digits in it, and an amount has many values.
    """
    is_unusable = bool(column.odd_cells and not column.without_status_words)
    column = column.as_levels or column
    if not column.problem or column.kind != "category":
        return False
    if UNIT.are_all_of(column.name) or CODE.are_all_of(column.name):
        return bool(matches(column.levels, r"^(\d+\pL{0,2}|\pL+\d*)$").all())
    rows = len(column.values.read()) - column.missing
    # Levels like "2 BHK" and "2 Bedroom" are few, have many rows each, and have a word after every number.
    if (
        len(column.levels) <= min(_MOST_WORDED, rows / _ROWS_PER_WORDED)
        and matches(column.levels, r"^\d+ ?\pL+$").all()
    ):
        return True
    # Among few values, one that recurs is not a typo, as with "63 AMG" beside 550.
    if len(column.levels) <= min(_MOST_LABELS, rows / _ROWS_PER_WORDED):
        codes = column.values.read()
        is_common = np.bincount(codes[~np.isnan(codes)].astype(int), minlength=len(column.levels)) >= _ROWS_PER_WORDED
        if is_unusable or (is_common & matches(column.levels, r"^\d+ ?\pL{2,}$")).any():
            return True
    is_few = len(column.levels) <= min(_FEW_LEVELS, rows / _ROWS_PER_LEVEL)
    return is_few and bool(matches(column.levels, r"^(\d+|\pL{3,})$").all())


def has_id_name(name: str) -> bool:
    words = [word for word in words_of(name) if not word.isdigit()]
    is_thing = len(words) == 1 and words[0] in _THINGS_WITH_IDS
    is_numbered = len(words) == 2 and words[0] in _THINGS_WITH_IDS and words[1] in _NUMBERING_WORDS
    ends = bool(words) and (words[0] == "id" or words[-1] in _ID_WORDS or words[-2:] == ["zip", "code"])
    return is_thing or is_numbered or ends or bool(_ID_ENDINGS.search(name.casefold()))


def numbers_things(name: str) -> bool:
    """Return whether whole numbers under this name are labels."""
    return has_id_name(name) or name.strip().casefold() in _NUMBERED_THINGS


def has_time_name(name: str) -> bool:
    return bool(words := words_of(name)) and _TIME_WORDS.issuperset(words)


def _category_reason(column: Column, n_rows: int) -> str | None:
    levels, rows = len(column.levels), n_rows - column.missing
    if levels == rows > n_rows / 2 or (levels > rows / 2 and levels >= _FEWEST_FOR_IDS):
        words = pc.mean(pc.count_substring(column.levels[:1000], " ")).as_py() + 1
        return "free text" if words >= 5 or column.levels.nbytes / levels > 60 else "identifier"
    if levels >= _FEWEST_FOR_IDS and has_id_name(column.name) and not KIND.occur_in(column.name):
        return "identifier"
    if levels > min(_MOST_LEVELS, max(12, rows / 5)):
        return "too many levels"
    # Codes such as P001 and P002, with a handful of rows each, are identifiers.
    is_coded = levels >= max(20, rows / 12) and matches(column.levels, r"^\pL{1,10}[-_ ]?\d+$").all()
    return "identifier" if is_coded else None


def _number_reason(column: Column, values: Vector, target: Vector, distinct: int) -> str | None:
    if (values[:100] % 1).any() or (values % 1).any():
        return None
    words = words_of(column.name) or [""]
    steps = np.diff(values)
    counts_up = len(values) > 2 and bool((steps == 1).all())
    if numbers_things(column.name) and (distinct >= _FEWEST_FOR_IDS or distinct == len(values)):
        return "row counter" if counts_up else "identifier"
    if _MEASURE_WORDS.intersection(words) and column.name != "X":
        return None
    numbered = words[-1] in _NUMBERING_WORDS or words[-1].endswith(("nummer", "numero", "numéro"))
    if column.unnamed or _COUNTER_WORDS.issuperset(words) or numbered:
        if len(pd.unique(values)) < _NEARLY_ALL * len(values):
            # Some cases come back under their number. No count of things stays so far from zero.
            if numbered and distinct > len(values) / 2 and values.min() >= _LEAST_SERIAL:
                return None if _follows(values, target) else "identifier"
            # Tables that were stacked keep their own row numbers.
            return "row counter" if column.unnamed and values[0] in (0, 1) and np.mean(steps == 1) > 0.9 else None
        if not numbered or counts_up:
            return "row counter" if (steps > 0).all() else "identifier"
        return None if _follows(values, target) else "identifier"
    if counts_up and values[0] in (0, 1) and len(values) > 30:
        return None if _follows(values, target) else "row counter"
    # Identifiers often have eight or more digits, are all of one length, and are nearly all different.
    long = values.min() >= 1e7 and len(str(int(values.min()))) == len(str(int(values.max())))
    if long and len(values) > 30 and len(pd.unique(values)) >= _NEARLY_ALL * len(values) and (values % 10).any():
        # Amounts of that size are common, but they differ by more than a tenth, or the target follows them.
        if column.name.casefold().endswith(("num", "id", "no", "nr")):
            return "identifier"
        is_narrow = values.min() > 10 * np.ptp(values)
        # Serial numbers come in batches, which the target may follow a little.
        is_serial = is_narrow or (steps > 0).all()
        return "identifier" if is_serial and not _follows(values, target, least=0.4 if is_narrow else 0.1) else None
    return None


def _follows(values: Vector, target: Vector, least: float = 0.1) -> bool:
    """Return whether the target clearly moves with a column, and not just because the file is sorted by it."""
    known = ~np.isnan(target)
    x, y = values[known], target[known]
    if len(y) < 3 or not np.ptp(y) or (np.diff(y) >= 0).all() or (np.diff(y) <= 0).all():
        return False
    z = (x - x.mean()) / x.std()
    strength = max(abs(np.corrcoef(shape, y)[0, 1]) for shape in (z, z**2 + 1e-9 * z))
    return bool(strength > max(least, 3.5 / np.sqrt(len(y))))
