"""Stata, SPSS and SAS store dates and times as counts, and only a column's display format says of what."""

import re

import numpy as np
import pandas as pd

_DAY = 86400
# Stata's monthly, quarterly and half-yearly periods last this many months.
_MONTHS = {"m": 1, "q": 3, "h": 6}
_SPSS_DATE = re.compile(r"([AEJS]?DATE|DATETIME|YMDHMS|QYR|MOYR|WKYR)\d")
_SPSS_TIME = re.compile(r"[DM]?TIME\d")
_SAS_STAMP = re.compile(r"DATETIME|DATEAMPM|DT[A-Z]+|[BE]8601(D[NTXZ]|LX)|IS8601D[NTZ]|MDYAMPM|NLDATM[A-Z]*|EURDFDT")
_SAS_DATE = re.compile(
    r"DATE|DAY|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|DOWNAME|JULDAY|JULIAN|MONNAME|MONTH|MONYY|YYMON|QTRR?|YEAR"
    r"|WEEKDAT[EX]|WEEKDAY|WEEK[UVW]|YYWEEK[UVW]|WORDDAT[EX]|([BE]|IS)8601DA|NLDATE[A-Z]*|EURDF[A-Z]+|MINGUO|NENGO"
)
_SAS_TIME = re.compile(r"TIME|TIMEAMPM|TOD|HHMM|MMSS|HOUR|([BE]|IS)8601(T[MZX]|LZ)|NLTIM[A-Z]*")


def _since(epoch: str, seconds: pd.Series) -> pd.Series:
    return pd.Series(np.datetime64(epoch, "ms") + _span(seconds).to_numpy(), seconds.index)


def _span(seconds: pd.Series) -> pd.Series:
    return pd.Series((seconds.to_numpy(float, na_value=np.nan) * 1000).round().astype("timedelta64[ms]"), seconds.index)


def from_stata(counts: pd.Series, display: str) -> pd.Series:
    """Convert Stata's counts to dates or durations. Years (%ty) and generic periods stay plain numbers."""
    if not (found := re.match(r"%-?(?:t([cCdwmqh])|(d))(.*)", display)):
        return counts
    unit, counts = found[1] or found[2], counts.astype(float)
    if unit in "cC":
        is_time_of_day = found[3] and not re.search("[CcYyNnDdJj]|[Mm]on", found[3]) and counts.max() < 1000 * _DAY
        return _span(counts / 1000) if is_time_of_day else _since("1960", counts / 1000)
    if unit == "d":
        return _since("1960", counts * _DAY)
    # Each of Stata's years has 52 weeks, from 1 January.
    months, days = (counts // 52 * 12, counts % 52 * 7) if unit == "w" else (counts * _MONTHS[unit], 0 * counts)
    starts = np.datetime64("1960-01") + months.to_numpy().astype("timedelta64[M]")
    return pd.Series(starts.astype("datetime64[ms]"), counts.index) + _span(days * _DAY)


def from_spss(counts: pd.Series, display: str) -> pd.Series:
    if _SPSS_DATE.match(display):
        return _since("1582-10-14", counts)
    return _span(counts) if _SPSS_TIME.match(display) else counts


def from_sas(counts: pd.Series, display: str) -> pd.Series:
    name = re.sub(r"[\d.]+$", "", display.upper())
    if _SAS_STAMP.fullmatch(name):
        return _since("1960", counts)
    if _SAS_DATE.fullmatch(name):
        return _since("1960", counts * _DAY)
    return _span(counts) if _SAS_TIME.fullmatch(name) else counts
