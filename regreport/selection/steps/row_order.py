"""Detection of a time series whose time is in no single column, and shows only in the order of the rows."""

import numpy as np
import pandas as pd
from scipy import special

from regreport.checks.finding import FAIL_P
from regreport.checks.independence import LAG_CORRELATIONS
from regreport.data.columns import ROW_ORDER
from regreport.data.ordering import lag_correlation, time_columns
from regreport.data.roles import has_time_name
from regreport.data.study import Study
from regreport.fitting.hypotheses import NORMAL_DF, f_test
from regreport.fitting.model import FittedModel
from regreport.reading.values.dates import has_date_name
from regreport.runtime.arrays import Vector
from regreport.solvers.descriptive import ranks_of
from regreport.spec.revision import Revision

# Without a time column, a series needs this lag-1 autocorrelation in residuals and in a feature, and this many rows.
_AR1_THRESHOLD, _FEWEST_ROWS = 0.7, 100
# Rows that are merely alike within groups turn at two steps in three, and a random walk at one in two.
_MOST_TURNS = 0.58
_NEARLY_ALL = 0.9
_FIRST_ROWS = 20_000


def row_order(model: FittedModel) -> Revision | None:
    """Propose row order as time if residuals are autocorrelated, and a calendar runs along it or a feature drifts."""
    study, fit = model.study, model.fit
    if not fit or fit.exact or study.groups is not None or model.spec.frequency or study.response.equations > 1:
        return None
    residuals = fit.residuals[:_FIRST_ROWS]
    correlation = lag_correlation(residuals)
    is_clear = f_test(correlation**2 * len(residuals), 1, NORMAL_DF).p_value < FAIL_P
    if correlation < LAG_CORRELATIONS.fail or not is_clear or time_columns(study):
        return None
    y = study.y[:_FIRST_ROWS].astype(float)
    if _is_sorted(y):
        return None
    is_series = len(y) >= _FEWEST_ROWS and correlation >= _AR1_THRESHOLD and _wanders(residuals) and _has_drift(study)
    # A target that stays the same down most rows describes groups of rows, not a series.
    if not ((is_series and (np.diff(y) != 0).mean() > 0.5) or _has_calendar(study)):
        return None
    return Revision("time", ["independence"], {"time": ROW_ORDER}, [ROW_ORDER])


def _is_sorted(values: Vector) -> bool:
    """Return whether the values are sorted, throughout or within groups."""
    steps = np.diff(values)
    return bool(max((steps > 0).sum(), (steps < 0).sum()) >= _NEARLY_ALL * np.count_nonzero(steps))


def _wanders(values: Vector) -> bool:
    """Test for too few turning points. For independent values, their share has mean 2/3 and variance 8 / 45n."""
    steps = np.diff(values)
    clearly_fewer = 2 / 3 + special.ndtri(FAIL_P / 2) * np.sqrt(8 / 45 / len(steps))
    return bool((steps[1:] * steps[:-1] <= 0).mean() < max(_MOST_TURNS, clearly_fewer))


def _has_drift(study: Study) -> bool:
    """Return whether a numeric feature changes a little from most rows to the next, without being sorted."""
    numbers = (study.values_of(name, slice(_FIRST_ROWS)) for name, f in study.features.items() if not f.is_category)
    return any(
        (np.diff(x) != 0).mean() > 0.5 and not _is_sorted(x) and lag_correlation(ranks_of(x)) >= _AR1_THRESHOLD
        for x in numbers
    )


def _has_calendar(study: Study) -> bool:
    """Return whether columns such as month, day and hour, or a text date, advance and tell most rows apart."""
    names = [name for name in study.table.columns if has_time_name(name) or has_date_name(name)]
    names = [name for name in names if name not in (study.target.name, *study.settings.exclude)]
    clock = pd.DataFrame({name: study.values_of(name, slice(_FIRST_ROWS)) for name in names})
    ticking = [name for name in names if _ticks(clock[name].to_numpy(), study.table.columns[name].kind == "category")]
    return bool(ticking) and len(clock[ticking].drop_duplicates()) > len(clock) / 2


def _ticks(values: Vector, is_text: bool) -> bool:
    """Return whether a number rises except at resets, or each text value nearly always has the same successor."""
    moves = np.flatnonzero(np.diff(values))
    if not is_text:
        return len(moves) > 0 and bool((np.diff(values)[moves] > 0).mean() >= 0.8)
    pairs = pd.DataFrame({"now": values[moves], "next": values[moves + 1]}).drop_duplicates()
    return len(moves) > 0 and pairs["now"].nunique() >= _NEARLY_ALL * len(pairs)
