"""Steps that keep rows with missing values wherever dropping them would matter."""

from dataclasses import replace

import numpy as np
from scipy import special

from regreport.checks.finding import FAIL_P
from regreport.data.blanks import followed_columns
from regreport.data.study import Study
from regreport.data.usable import MOST_IMPUTED
from regreport.fitting.imputation.plan import MOST_CELLS, Plan
from regreport.fitting.model import FittedModel
from regreport.reading.table import Column
from regreport.runtime.arrays import Mask, Vector
from regreport.runtime.errors import InputError
from regreport.selection.steps.units import between_shares
from regreport.solvers.descriptive import ranks_of
from regreport.spec.revision import Revision

# Losing this share of the rows matters, as does losing fewer whose target differs by this many standard errors.
_MATERIAL_SHARE, _MIN_Z = 0.05, 4.0
# Up to this share of missing values, it hardly matters what they are filled with.
_FEW_GAPS = 0.03
# This much `Plan.work` takes a few seconds.
MOST_WORK = 300_000_000
# Missingness with this squared correlation with the target is caused by it, as with a reason for leaving.
_REVEALING_R2 = 0.8
# Missingness that explains this share of the residual variance marks another kind of row, not unseen values.
# Little of a class's variance is ever explained, so less will do there.
_OTHER_KIND, _OTHER_CLASS = 0.15, 0.05
# A mostly missing column is kept if it explains this share of the target's variance in the rows that have it.
_WORTH_KEEPING = 0.05
_FEWEST_KNOWN, _ROWS_PER_LEVEL, _MOST_ROWS = 20, 10, 5000


def _eligible_rows(study: Study) -> Mask:
    """Return a mask of the table's rows that only missing values in features could exclude."""
    spec, table = study.settings.model_spec, study.table
    eligible = np.ones(table.n_rows, bool)
    for name in (study.target.name, *spec.role_columns):
        eligible &= ~np.isnan(table.columns[name].values.read())
    return eligible


def _gaps(study: Study) -> dict[str, Mask]:
    """Return a missingness mask over the eligible rows for each incomplete feature, even one that was set aside."""
    columns = [study.table.columns[name] for name in study.selection.features]
    if not (gappy := [column for column in columns if column.missing]):
        return {}
    eligible = _eligible_rows(study)
    gaps = {column.name: np.isnan(column.values.read()[eligible]) for column in gappy}
    return {name: is_gap for name, is_gap in gaps.items() if is_gap.any()}


def _target(study: Study) -> np.ndarray:
    return study.table.columns[study.target.name].values.read()[_eligible_rows(study)]


def _gaps_that_matter(model: FittedModel, may_bias: bool = True) -> dict[str, Mask]:
    study = model.study
    if model.spec.missing == "complete" or not (gaps := _gaps(study)):
        return {}
    lost, y = np.any(list(gaps.values()), axis=0), _target(study)
    has_cost_a_feature = any(name not in study.features for name in study.selection.features)
    if has_cost_a_feature or lost.mean() >= _MATERIAL_SHARE:
        return gaps
    return (
        gaps
        if may_bias and lost.sum() >= 10 and np.ptp(y) and abs(np.corrcoef(lost, y)[0, 1]) * np.sqrt(len(y)) > _MIN_Z
        else {}
    )


def _revealing_target(study: Study, gaps: dict[str, Mask]) -> list[str]:
    y = _target(study)
    sides = [y == level for level in np.unique(y)] if study.classes else [y, y == y.min(), y == y.max()]
    varying = {name: is_gap for name, is_gap in gaps.items() if not is_gap.all() and is_gap.sum() >= 5}
    return [
        name
        for name, is_gap in varying.items()
        if any(np.ptp(1.0 * side) and np.corrcoef(is_gap, side)[0, 1] ** 2 > _REVEALING_R2 for side in sides)
    ]


def states(model: FittedModel) -> Revision | None:
    """Make missingness a level where words such as "new" or "free" say why there is no number, so none went unseen."""
    study = model.study
    names = [name for name in _gaps(study) if model.sample.table.columns[name].without_status_words]
    return _as_level(model, names, []) if names and model.spec.missing == "auto" else None


def inapplicable(model: FittedModel) -> Revision | None:
    """Make missingness a level where it follows another column, as cigarettes a day are blank for non-smokers."""
    study, gaps = model.study, _gaps_that_matter(model)
    if not gaps:
        return None
    barred = _revealing_target(study, gaps)
    names = [name for name in gaps if name not in barred and study.table.columns[name].kind != "date"]
    if not (followed := followed_columns(study.table, names, study.selection.features, _eligible_rows(study))):
        return None
    return _as_level(model, list(followed), list(dict.fromkeys(followed.values())))


def informative(model: FittedModel) -> Revision | None:
    """Make missingness a level if its rows differ too much to impute, or a mostly blank column predicts the target."""
    study, gaps = model.study, _gaps_that_matter(model)
    if not gaps or model.spec.missing != "auto" or len(study.classes) > 2:
        return None
    y, eligible, barred = _target(study), _eligible_rows(study), _revealing_target(study, gaps)
    columns = {name: study.table.columns[name] for name in study.selection.features}
    complete = [each for name, each in columns.items() if name not in gaps and each.kind == "number"]
    step = -(-len(y) // _MOST_ROWS)
    X = np.column_stack(
        [np.ones(len(y))[::step], *(ranks_of(each.values.read()[eligible][::step]) for each in complete)]
    )
    names = [name for name in gaps if name not in barred and columns[name].kind != "date"]
    both = np.column_stack([y, *(gaps[name] for name in names)])[::step]
    residuals = both - X @ np.linalg.lstsq(X, both)[0]

    def is_informative(name: str, own: Vector) -> bool:
        is_mostly_blank = gaps[name].mean() > MOST_IMPUTED
        if is_mostly_blank and _goes_with_target(columns[name], columns[name].values.read()[eligible], y):
            return True
        # What only one class has, as a cause of death, is a result of it.
        if is_mostly_blank and study.classes:
            return False
        r2 = (own @ residuals[:, 0]) ** 2 / ((own @ own) * (residuals[:, 0] @ residuals[:, 0]) or np.inf)
        # Such a column cannot be imputed, and would be lost.
        least = max(_OTHER_CLASS if study.classes or is_mostly_blank else _OTHER_KIND, _MIN_Z**2 / len(X))
        return bool(gaps[name].sum() >= _FEWEST_KNOWN and len(X) > 5 * X.shape[1] and r2 > least)

    found = [name for name, own in zip(names, residuals.T[1:], strict=True) if is_informative(name, own)]
    return _as_level(model, found, []) if found else None


def _goes_with_target(column: Column, values: Vector, y: Vector) -> bool:
    """Return whether the observed values are associated with the target, significantly and by enough to report."""
    values, y = values[~np.isnan(values)], ranks_of(y[~np.isnan(values)])
    levels, codes = np.unique(values, return_inverse=True)
    if len(y) < _FEWEST_KNOWN or len(levels) < 2 or not np.ptp(y):
        return False
    if column.kind == "number":
        share, df = np.corrcoef(ranks_of(values), y)[0, 1] ** 2, 1
    else:
        share, df = between_shares(y[:, None], codes)[0], len(levels) - 1
    return bool(
        df < len(y) / _ROWS_PER_LEVEL
        and share - df / len(y) > _WORTH_KEEPING
        and special.chdtrc(df, share * len(y)) < FAIL_P
    )


def _as_level(model: FittedModel, names: list[str], followed: list[str]) -> Revision:
    change = {"gaps_as_level": (*model.spec.gaps_as_level, *names)}
    return Revision("gaps_as_level", ["missing_data"], change, names, {"followed": followed})


def gappy(model: FittedModel) -> Revision | None:
    """Exclude the columns that are mostly missing, or whose missingness reveals the target."""
    study, gaps = model.study, _gaps_that_matter(model)
    if not gaps or model.spec.missing != "auto":
        return None
    barred = _revealing_target(study, gaps)
    names = [name for name in gaps if gaps[name].mean() > MOST_IMPUTED or name in barred]
    if not (names := [name for name in names if name not in study.selection.named]):
        return None
    return Revision("gappy", ["missing_data"], {"exclude": (*model.spec.exclude, *names)}, names)


def imputed_features(model: FittedModel, most_work: float) -> list[str]:
    """Return the features to impute, most incomplete first, or none if imputation fails or exceeds `most_work`."""
    if len(model.study) * len(model.study.design) > MOST_CELLS:
        return []
    try:
        study = model.sample.study(replace(model.spec, missing="impute"), with_split=False)
        is_quick = Plan.of(study).work <= most_work
    except InputError:
        return []
    return sorted(study.gaps, key=lambda name: -study.gaps[name]) if is_quick else []


def imputation(model: FittedModel) -> Revision | None:
    # Each copy of several separated classes needs its own linear programmes and Firth's fit.
    blocks = len(model.study.classes) - 1 if model.study.classes and model.separation else 1
    if (
        model.spec.missing != "auto"
        or not _gaps_that_matter(model)
        or not (names := imputed_features(model, MOST_WORK / blocks**2))
    ):
        return None
    return Revision("impute", ["missing_data"], {"missing": "impute"}, names)


def _unimputed_gaps(model: FittedModel) -> dict[str, Mask]:
    """Return the missingness masks that matter though imputation is infeasible. Once some are filled, all matter."""
    if model.spec.missing != "auto" or "impute" in model.study.settings.skip:
        return {}
    gaps = _gaps(model.study) if model.spec.fill else _gaps_that_matter(model, False)
    names = [name for name in gaps if model.study.table.columns[name].kind != "date"]
    return {name: gaps[name] for name in sorted(names, key=lambda name: -gaps[name].sum())}


def few_gaps(model: FittedModel) -> Revision | None:
    """Fill rare missing values with a typical value, since an indicator would be fitted to those few rows alone."""
    names = [name for name, is_gap in _unimputed_gaps(model).items() if is_gap.mean() <= _FEW_GAPS]
    return Revision("fill", ["missing_data"], {"fill": (*model.spec.fill, *names)}, names) if names else None


def unimputed(model: FittedModel) -> Revision | None:
    """Keep the remaining incomplete rows by adding an indicator of missingness."""
    names = list(_unimputed_gaps(model))
    return _as_level(model, names, []) if names else None
