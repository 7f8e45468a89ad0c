"""Detection of what a row stands for: a frequency of cases, successes out of trials, or a count with an exposure."""

import re
from dataclasses import dataclass

import numpy as np

from regreport.checks.rates import is_multiple
from regreport.data.grids import FULL_GRID, MOST_CELL_VALUES, grid_fill, is_table
from regreport.data.study import Study
from regreport.data.vocabulary import EXPOSURE, FREQUENCY, OPPOSITES, SHARE, TRIALS
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Matrix, Vector
from regreport.selection.rewriting import in_role
from regreport.spec.names import words_of
from regreport.spec.revision import Revision

_FEWEST_CELLS = 6
# An exposure that its name does not reveal must span this ratio; ages and years of schooling do not.
_WIDE_RANGE = 8
# True counts have a dispersion in this range. Whole-number amounts vary far more, and a copy of the count far less.
_LEAST_DISPERSION, _MOST_DISPERSION = 0.15, 6
_MOST_ADJUSTING_COLUMNS = 60
_MOST_CANDIDATES = 8
_MOST_EMPTY = 0.1
_TOP_SHARE, _FEW_AT_TOP = 0.05, 5


def is_whole(study: Study, name: str) -> bool:
    """Return whether a column holds non-negative whole numbers, and so could be a count."""
    if study.table.columns[name].kind != "number":
        return False
    values = study.values_of(name, study.subsample.index)
    return bool(values.min() >= 0 and not (values % 1).any())


def _has_no_size(model: FittedModel) -> bool:
    spec = model.spec
    return not (spec.size or spec.weights or spec.frequency)


def _counts_something(model: FittedModel) -> bool:
    study = model.study
    is_free = _has_no_size(model) and model.spec.response in (None, "count", "binary") and not model.spec.absorb
    return is_free and not study.classes and not study.target.is_year and is_whole(study, study.target.name)


def frequency(model: FittedModel) -> Revision | None:
    """Propose a frequency column if the other columns, with the target, index the cells of a contingency table."""
    study = model.study
    if not _has_no_size(model) or study.target.distinct > MOST_CELL_VALUES or len(study.features) < 2:
        return None
    # A row with an identifier is one case.
    if "identifier" in study.selection.set_aside.values():
        return None
    numbers = [name for name, each in study.features.items() if each.column.kind == "number" and each.low >= 0]
    named = [name for name in numbers if FREQUENCY.are_all_of(name)]
    for name in named[:1] or sorted(numbers, key=lambda name: -study.features[name].distinct)[:1]:
        sides = [other for other in study.features if other != name]
        if not is_table(study, [study.target.name, *sides], 0):
            continue
        # The target must be a dimension of the table too, and not the one thing that was measured in each cell.
        is_side = not grid_fill(study, sides)
        is_full = grid_fill(study, [study.target.name, *sides]) >= FULL_GRID and is_whole(study, name)
        if is_side and (named or (is_full and len(study) >= _FEWEST_CELLS)):
            return Revision("frequency", [], in_role(model, "frequency", name), [name])
    return None


def trials(model: FittedModel) -> Revision | None:
    """Propose trials if the target never exceeds another count, or failures if two counts split a total."""
    study = model.study
    if not _counts_something(model) or model.spec.response == "count":
        return None
    constants = [name for name, reason in study.selection.set_aside.items() if reason == "constant"]
    counts = [name for name in (*study.features, *constants) if is_whole(study, name)]
    y = study.values_of(study.target.name)
    opposites = [name for name in counts if _are_opposites(name, study.target.name) and _fills_rows(study, name, y)]
    totals = [name for name in counts if _could_be_total(study, name, y)][:_MOST_CANDIDATES]
    for name in totals:
        rest = study.values_of(name) - y
        complement = next((other for other in counts if np.array_equal(study.values_of(other), rest)), None)
        if complement and (complement in opposites or TRIALS.occur_in(name)):
            change = in_role(model, "trials", name) | {"exclude": (*model.spec.exclude, complement)}
            return Revision("trials", [], change, [name, complement])
    for name in sorted(totals, key=lambda name: not TRIALS.are_all_of(name)):
        revision = Revision("trials", [], in_role(model, "trials", name), [name])
        if _are_trials(model, name, y, revision):
            return revision
    splitting = [name for name in counts if name in study.features and _splits_a_total(study, name, y)]
    for name in opposites or splitting:
        return Revision("failures", [], in_role(model, "failures", name), [name])
    return None


def _could_be_total(study: Study, name: str, y: Vector) -> bool:
    if name in study.features and (study.features[name].high < study.target.high or study.features[name].is_year):
        return False
    sizes = study.values_of(name)
    return bool((y <= sizes).all() and (y < sizes).any() and sizes.max() > 2)


def _are_trials(model: FittedModel, name: str, y: Vector, revision: Revision) -> bool:
    study, sizes = model.study, model.study.values_of(name)
    largest_share = (y[sizes >= 3] / sizes[sizes >= 3]).max()
    # Words shared with the target are ignored, so that `male_total` reads as the total of `male_dead`.
    own_words = [word for word in words_of(name) if word not in words_of(study.target.name)]
    if TRIALS.are_all_of(" ".join(own_words)):
        if largest_share >= 0.5 or name not in study.features:
            return bool(largest_share >= 0.1)
        return _proportionality(study, name).is_possible
    rows = study.subsample
    counted = sizes[rows.index] > 0
    share = y[rows.index][counted] / sizes[rows.index][counted]
    # The file may have the share itself, of the successes or of the failures.
    is_given = (
        is_multiple(rows.column(other)[counted], each) for other in study.features for each in (share, 1 - share)
    )
    # Measurements before and after have a ratio too, but stay far from zero.
    if largest_share >= 0.5 and y.min() <= 0.2 * y.max() and any(is_given):
        return True
    # Without a telling name, the count must nearly reach its bound, and vary as a binomial one does.
    if (
        largest_share < 0.9
        or name not in study.features
        or len(study.features) < 2
        or study.features[name].distinct < 3
    ):
        return False
    if not (tried := model.after(revision)) or not tried.fit or not _proportionality(study, name).is_shown:
        return False
    dispersion = tried.fit.statistics["dispersion"]
    # Rows in which every trial succeeds show the bound itself.
    most = _MOST_DISPERSION if np.count_nonzero((y == sizes) & (sizes >= 5)) >= 3 else 2.5
    return bool(0.5 < dispersion < most and y.min() <= 0.2 * y.max())


def _are_opposites(name: str, target: str) -> bool:
    pairs = (*OPPOSITES, *(pair[::-1] for pair in OPPOSITES))
    if any(one.are_all_of(target) and other.are_all_of(name) for one, other in pairs):
        return True
    first, second = sorted(("".join(re.findall(r"[^\W_]", each.casefold())) for each in (name, target)), key=len)
    return second in [prefix + first for prefix in ("no", "non", "not", "un", "未", "非", "不")]


def _fills_rows(study: Study, name: str, y: Vector) -> bool:
    """Return whether the two counts are seldom both zero, as rows without trials are recorded only in tables."""
    is_empty = study.values_of(name) + y == 0
    sides = [other for other in study.features if other != name]
    return bool(is_empty.mean() < _MOST_EMPTY or is_table(study, sides, 0))


def _splits_a_total(study: Study, name: str, y: Vector) -> bool:
    """Return whether two counts add up to about the same total in every cell of a table."""
    feature = study.features[name]
    if feature.distinct < 4 or not 0.5 < feature.sd / study.target.sd < 2 or len(study.features) < 2:
        return False
    totals = study.values_of(name) + y
    if not totals.std():
        return bool(totals[0] != 100)
    sides = [other for other in study.features if other != name]
    return bool(totals.std() < 0.3 * study.target.sd and min(y.min(), feature.low) <= 2 and is_table(study, sides, 0))


def exposure(model: FittedModel) -> Revision | None:
    """Propose as exposure a column to which the count is proportional. A telling name makes up for weak evidence."""
    study, found = model.study, []
    for name, fit in _proportional(model).items():
        sizes, y = study.subsample.column(name), study.values_of(study.target.name, study.subsample.index)
        low, high = np.quantile(sizes[sizes > 0], [0.05, 0.95])
        is_larger, is_counted = np.mean(sizes >= y) >= 0.95, fit.dispersion <= _MOST_DISPERSION
        is_per_cell = is_table(study, [other for other in study.features if other != name], 0)
        if EXPOSURE.occur_in(name) and (fit.is_shown or (is_counted and is_larger)):
            found.append((0, fit.dispersion, name, fit))
            continue
        is_evident = high >= _WIDE_RANGE * low and (fit.is_tight or (is_per_cell and fit.is_shown))
        # Exponential growth can pass for proportionality, so the column must fit better in logs than as it is.
        if is_counted and is_larger and is_evident and fit.dispersion < _proportionality(study, name, False).dispersion:
            found.append((1, fit.dispersion, name, fit))
    if not found:
        return None
    *_, name, fit = min(found, key=lambda each: each[:2])
    evidence = {"exponent": fit.exponent, "std_error": fit.std_error}
    return Revision("exposure", [], in_role(model, "exposure", name), [name], evidence)


def possible_exposure(model: FittedModel) -> str | None:
    """Return a column to which the count is roughly proportional, on evidence too weak to adopt it, or None."""
    shown = {name: fit for name, fit in _proportional(model).items() if fit.is_shown}
    counted = [name for name, fit in shown.items() if fit.dispersion <= _MOST_DISPERSION or model.spec.is_count]
    return min(counted, key=lambda name: shown[name].dispersion, default=None)


def _proportional(model: FittedModel) -> dict[str, "_Proportionality"]:
    """Return the columns that could be the count's exposure, each with its power-law fit."""
    study = model.study
    if not _counts_something(model) or model.spec.response == "binary" or len(study.features) < 2:
        return {}
    y, names = study.values_of(study.target.name, study.subsample.index), []
    # A count thins out towards its largest values, and a rating does not.
    if np.count_nonzero(y == y.max()) > max(_TOP_SHARE * len(y), _FEW_AT_TOP) and y.max() > 1:
        return {}
    for name, feature in study.features.items():
        if feature.column.kind != "number" or feature.low < 0 or feature.distinct < 4 or feature.is_year:
            continue
        # A share is no exposure. Nor is a small number that hardly varies, to which anything is roughly proportional.
        if SHARE.occur_in(name) or feature.high < min(2 * feature.low, study.target.mean):
            continue
        # Nothing can happen without exposure; and a column of the count's own size is rather another count of it.
        is_alike = is_whole(study, name) and 0.2 < feature.mean / study.target.mean < 2
        if not y[study.subsample.column(name) == 0].any() and (EXPOSURE.occur_in(name) or not is_alike):
            names.append(name)
    wide = [name for name in names if study.features[name].high >= _WIDE_RANGE * study.features[name].low]
    correlated = [name for name in study.subsample.by_correlation()[:3] if name in wide]
    chosen = list(dict.fromkeys([*filter(EXPOSURE.occur_in, names), *correlated]))[:_MOST_CANDIDATES]
    fits = {name: _proportionality(study, name) for name in chosen}
    return {name: fit for name, fit in fits.items() if fit.is_possible and fit.dispersion >= _LEAST_DISPERSION}


@dataclass(frozen=True)
class _Proportionality:
    """A Poisson fit of the count as proportional to a power of a column."""

    exponent: float
    std_error: float
    dispersion: float

    @property
    def is_possible(self) -> bool:
        return abs(self.exponent - 1) < max(0.3, 3 * self.std_error)

    @property
    def is_shown(self) -> bool:
        return self.exponent > 3 * self.std_error and abs(self.exponent - 1) < max(0.25, min(2.5 * self.std_error, 0.5))

    @property
    def is_tight(self) -> bool:
        return self.exponent > 6 * self.std_error and abs(self.exponent - 1) < max(0.05, 2 * self.std_error)


def _proportionality(study: Study, name: str, in_logs: bool = True) -> _Proportionality:
    """Fit the exponent by Poisson regression, adjusting for the other features except those that measure size too."""
    rows = study.subsample.thinned(5000, 0)
    rows = rows[rows.column(name) > 0]
    size = np.log(rows.column(name)) if in_logs else rows.column(name) / rows.column(name).max()
    size -= size.mean()
    Z = study.design.matrix(rows)
    others = [
        column
        for column, term in enumerate(study.design.terms)
        if term.factors and name not in term.variables and not _are_alike(Z[:, column], rows.column(name))
    ]
    others = others[: min(_MOST_ADJUSTING_COLUMNS, len(rows) // 3)]
    # A missed curve in another feature would be charged to this one.
    curved = [column for column in others if study.design.terms[column].factors[0][0].distinct > 5]
    squares = Z[:, curved if len(rows) > 5 * (len(others) + len(curved)) else []] ** 2
    return _poisson_slope(np.column_stack([size, np.ones(len(rows)), Z[:, others], squares]), rows.y)


def _are_alike(first: Vector, second: Vector) -> bool:
    return bool(np.ptp(first) and np.ptp(second) and abs(np.corrcoef(first, second)[0, 1]) > 0.85)


def _poisson_slope(Z: Matrix, y: Vector) -> _Proportionality:
    """Estimate the first column's slope and its overdispersed standard error. A few IRLS steps are enough here."""
    mean, ridge = y + 0.5, 1e-8 * np.eye(Z.shape[1])
    for _ in range(8):
        covariance = np.linalg.inv((Z.T * mean) @ Z + ridge * mean.sum())
        coef = covariance @ ((mean * np.log(mean) + y - mean) @ Z)
        mean = np.exp(np.clip(Z @ coef, -20, 100))
    dispersion = float(((y - mean) ** 2 / mean).sum()) / max(len(y) - Z.shape[1], 1)
    return _Proportionality(float(coef[0]), float(np.sqrt(covariance[0, 0] * max(dispersion, 1))), dispersion)
