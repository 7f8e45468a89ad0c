"""Dates in their common spellings, as days since 1970."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regreport.reading.cells import TEXT, days_since_epoch
from regreport.reading.marks import letters_for, matches
from regreport.reading.table import Column
from regreport.runtime.arrays import Mask, Vector
from regreport.spec.names import words_of

_CLOCK = r"([ T]\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([AaPp][Mm]|Z|UTC|[-+]\d\d:?(\d\d)?)?)?$"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}\.?"
_YEAR_FIRST = rf"^(1[5-9]|2[0-2])\d\d(-(0[1-9]|1[0-2])$|[-/.]\d{{1,2}}[-/.]\d{{1,2}}{_CLOCK})"
_YEAR_LAST = rf"^\d{{1,2}}[-/.]\d{{1,2}}[-/.](\d{{4}}|\d\d){_CLOCK}"
_NAMED = rf"^(\d{{1,2}}[- ]?{_MONTH}[- ,]*(\d\d|\d{{4}})|{_MONTH}([- ]\d{{1,2}},?)?[- ]\d{{4}}){_CLOCK}"
_RESPELLINGS = (
    (r"^(?i:mon|tue|wed|thu|fri|sat|sun)[a-zA-Z]{0,6}\.?,? ", ""),
    (r"(\d)(?:st|nd|rd|th)\b", r"\1"),
    (r"^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)", r"\1-\2-\3T\4:\5:\6"),
    (r"^(\d{4})年(\d{1,2})月(\d{1,2})日?", r"\1-\2-\3"),
    (r"^(\d{4})[年/M](\d{1,2})月?$", r"\1-\2-1"),
    (r"^(\d{1,2})/(\d{4})$", r"\2-\1-1"),
    (r"^Q([1-4])[- /]?(\d{4})$", r"\2Q\1"),
    *((rf"^(\d{{4}})[- ]?Q{quarter + 1}$", rf"\1-{3 * quarter + 1}-1") for quarter in range(4)),
    (rf"^({_MONTH})(?:-| ?['’])(\d\d)$", r"1-\1-\2"),
    (rf"^({_MONTH}) (\d{{1,2}}), (\d\d)$", r"\2-\1-\3"),
)
_SHORT_YEAR = rf"^(\d{{1,2}}[-/.]\d{{1,2}}[-/.]|\d{{1,2}}[- ]?{_MONTH}[- ,]*)(\d\d)((?:[ T].*)?)$"
# Two-digit years from this one on are in the 1900s, as in C's strptime.
_FIRST_SHORT_YEAR = 69
_DATE_WORDS = {"date", "datum", "fecha", "日期"}
_SPREADSHEET_DAYS_TO_1970 = 25569


@dataclass(frozen=True)
class Dates:
    """Parsed dates, NaN where a cell is not one. `order` is dmy or mdy where the spelling left a choice."""

    days: Vector
    order: str | None = None
    ambiguous: bool = False
    # Two-digit years were read within the hundred years that start with this one.
    first_year: int | None = None


def parse_dates(texts: pa.Array, order: str | None, known: Column | None = None) -> Dates | None:
    """Read distinct cells as dates, or return None if most are not. For new rows, `known` settles any ambiguity."""
    month_first = rf"^[{letters_for(texts)}]{{3,9}}\W{{1,2}}(\d\d|\d\w{{0,2}}\W+\d\d|{_MONTH})"
    if matches(texts, r"^\w{0,9}\W{0,2}\d+[^\d]+\d|" + month_first).mean() <= 0.5:
        return None
    for pattern, replacement in _RESPELLINGS:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    year_last = matches(texts, _YEAR_LAST)
    certain = matches(texts, _YEAR_FIRST) | matches(texts, _NAMED)
    if (year_last | certain).mean() <= 0.5:
        return None
    ends_in_year = year_last | matches(texts, _NAMED)
    cells, first_year = _with_centuries(texts.to_pandas(), ends_in_year, known.first_year if known else None)
    days = np.full(len(texts), np.nan)
    days[certain] = _parse(cells[certain])
    if not year_last.any():
        return Dates(days, first_year=first_year)

    readings = {name: _parse_year_last(cells[year_last], name) for name in ([order] if order else ["dmy", "mdy"])}
    dotted = bool(matches(texts, r"^\d+\.").any())
    chosen, ambiguous = _choose(readings, dotted, known.date_order if known else None)
    days[year_last] = readings[chosen]
    return Dates(days, chosen, ambiguous, first_year)


def _with_centuries(cells: pd.Series, ends_in_year: Mask, first_year: int | None) -> tuple[pd.Series, int | None]:
    """Spell every year in four digits, since pandas would choose the century by today's date."""
    parts = cells[ends_in_year].str.extract(_SHORT_YEAR).dropna()
    if parts.empty:
        return cells, None
    years, first = parts[1].astype(int), _FIRST_SHORT_YEAR
    seen = np.unique(years)
    if first_year:
        first = first_year - 1900
    # Years that run on across the usual pivot stay together, and the century changes at their widest gap instead.
    elif np.isin(seen, range(first - 3, first)).any() and np.isin(seen, range(first, first + 3)).any():
        earlier = seen[seen < first]
        first = int(earlier[np.diff(earlier, prepend=seen[-1] - 100).argmax()])
    spelled = parts[0] + (years + np.where(years < first, 2000, 1900)).astype(str) + parts[2]
    return spelled.combine_first(cells), 1900 + first


def _parse(cells: pd.Series) -> Vector:
    stamps = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
    if (rest := stamps.isna()).any():
        others = pd.to_datetime(cells[rest], format="mixed", errors="coerce", utc=True)
        stamps = stamps.dt.as_unit("us").fillna(others.dt.as_unit("us"))
    return days_since_epoch(stamps.dt.tz_localize(None))


def _parse_year_last(cells: pd.Series, order: str) -> Vector:
    parts = cells.str.extract(r"^(\d+)\D(\d+)\D(\d+)(.*)$")
    day, month = (parts[0], parts[1]) if order == "dmy" else (parts[1], parts[0])
    iso = parts[2] + "-" + month.str.zfill(2) + "-" + day.str.zfill(2) + parts[3]
    possible = month.astype(int) <= 12
    return _parse(iso.where(possible))


def _choose(readings: dict[str, Vector], dotted: bool, usual: str | None) -> tuple[str, bool]:
    """Pick the order that reads more cells, else the usual one, else the only evenly spaced one. Flag a guess."""
    best = max(np.isfinite(days).sum() for days in readings.values())
    left = [order for order, days in readings.items() if np.isfinite(days).sum() == best]
    if usual is not None and usual in left:
        return usual, False
    if len(left) == 1 or dotted:
        return left[0], False
    even = [order for order in left if is_regular(np.unique(readings[order]))]
    # Twelve months' first days are as even as January's first twelve.
    return (even[0], False) if len(even) == 1 else (left[0], True)


def is_regular(days: Vector) -> bool:
    """Return whether ascending dates are evenly spaced by the clock, by months or by working days."""
    if len(days) < 3 or not np.isfinite(days).all() or not (steps := np.diff(days)).all():
        return False
    if np.ptp(steps) < 1e-8:
        return True
    dates = np.floor(days).astype("int64").astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    # The same day of each month, or its end, give or take a weekend.
    next_months = months + np.timedelta64(1, "M")
    same_day = np.ptp((dates - months).astype(int)) <= 3 or (next_months - dates).astype(int).max() <= 4
    if months[1] > months[0] and not np.ptp(np.diff(months).astype(int)) and same_day:
        return True
    # Markets also close on holidays.
    working = np.busday_count(dates[:-1], dates[1:])
    return bool(np.is_busday(dates).all() and working.min() >= 1 and (working == 1).mean() >= 0.95)


def has_date_name(name: str) -> bool:
    return bool(_DATE_WORDS.intersection(words_of(name)))


def dates_in_numbers(name: str, values: Vector, known: Column | None = None) -> Vector | None:
    """Return days since 1970 for values like 20240131 or, in a column called date, 940731 or serials; else None."""
    if known and known.kind == "number":
        return None
    is_named = has_date_name(name) or bool(known and known.kind == "date")
    if not (is_named or (len(values) >= 10 and 19e6 < values[0] < 21e6)) or not len(seen := values[~np.isnan(values)]):
        return None
    if is_named and seen.min() >= 18_264 and seen.max() <= 73_050:  # 1950 to 2099
        return values - _SPREADSHEET_DAYS_TO_1970
    if (seen % 1).any():
        return None
    if seen.min() >= 19000101 and seen.max() <= 21001231:
        return _from_digits(values, "%Y%m%d")
    if not is_named or seen.min() < 101 or not 100101 <= seen.max() <= 991231:
        return None
    # Six digits can also be a year and a month, or end in the year.
    is_open = not known and any(_from_digits(values, other) is not None for other in ("%Y%m", "%d%m%y", "%m%d%y"))
    return None if is_open else _from_digits(values, "%y%m%d")


def _from_digits(values: Vector, spelling: str) -> Vector | None:
    """Parse digits in this format as days since 1970, or return None unless every value is a date."""
    digits = pd.Series(values).astype("Int64").astype(TEXT).str.zfill(6)
    days = days_since_epoch(pd.to_datetime(digits, format=spelling, errors="coerce"))
    return days if (np.isnan(days) == np.isnan(values)).all() else None
