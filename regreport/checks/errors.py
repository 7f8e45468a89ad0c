"""The spread and the shape of the residuals."""

import numpy as np
from scipy import special, stats

from regreport.checks.added_terms import working_fit_of
from regreport.checks.finding import FAIL_P, Finding, Status, graded, on_residuals, worst
from regreport.data.study import Study
from regreport.inference.diagnostics import shapiro_test
from regreport.inference.fit import Fit
from regreport.inference.robust import FULL_LEVERAGE
from regreport.runtime.arrays import Matrix, Vector

# R² of the absolute residuals, for a caution and for a fail.
SPREAD_SHARES = (0.02, 0.08)
# Robust errors this much above the classical ones change a reading, whatever that R² is.
TOLERATED_ERROR_RATIO = 1.3
_MOST_FEATURES = 60
_MOST_NAMED = 3


def standardised_residuals(fit: Fit) -> Vector:
    """For the rows of the study's subsample; zero at leverage 1."""
    index = fit.study.subsample.index
    room = np.where(fit.leverage[index] < FULL_LEVERAGE, 1 - fit.leverage[index], np.inf)
    return fit.residuals[index] / np.sqrt(room) / fit.sigma


def _bands(values: Vector) -> Matrix:
    """Normal scores of the ranks and their square: a trend and a bowl, with no point of high leverage."""
    rounded = ((values - values.mean()) / (values.std() or 1)).astype(np.float32)
    scores = special.ndtri((stats.rankdata(rounded) - 0.5) / len(values))
    return np.array([scores, scores * scores])


@on_residuals
def check_constant_variance(fit: Fit) -> Finding:
    study, rows = fit.study, fit.study.subsample
    sizes = np.abs(standardised_residuals(fit))
    candidates: dict[str | None, Matrix] = {None: _bands(fit.design.matrix(rows) @ fit.coef)}
    for name in list(fit.strength)[:_MOST_FEATURES]:
        feature, values = study.features[name], rows.column(name)
        if not feature.is_category:
            candidates[name] = _bands(values)
        elif len(common := feature.commonest(30, least_rows=10)):
            candidates[name] = (values == common[:, None]).astype(float)

    ones = np.ones(len(rows))
    working_fit = working_fit_of(rows, ones[:, None], sizes, ones)
    first = {
        name: found for name, columns in candidates.items() if (found := working_fit.addition(columns, robust=False))
    }
    if not first or not np.ptp(sizes) > 1e-9:
        return Finding(Status.SKIPPED, "too_few_rows")
    # Absolute residuals are skewed, which makes the F test's far tail too thin; doubling allows for it.
    adjusted = {name: min(1.0, 2 * len(first) * found.p_value) for name, found in first.items()}
    driver = min(first, key=lambda name: (adjusted[name], -first[name].share))
    share, p_value = first[driver].share, adjusted[driver]
    ratios = (fit.table.robust.std_error / fit.table.classical.std_error)[int(fit.design.intercept) :]
    error_ratio = float(np.nan_to_num(ratios, nan=1.0).max())
    status = graded(share, *SPREAD_SHARES, p_value)
    if (
        status == Status.CAUTION
        and p_value < FAIL_P
        and error_ratio > TOLERATED_ERROR_RATIO
        and fit.robust.kind == "hc3"
    ):
        status = Status.FAIL

    features: list[str] = []
    ranked = sorted((name for name in first if name), key=lambda name: -first[name].share)
    for name in ranked[:10] if status != Status.PASS else []:
        found = working_fit.addition(candidates[name], robust=False)
        if found and graded(found.share, *SPREAD_SHARES, found.p_value * len(first)) != Status.PASS:
            features.append(name)
            working_fit = working_fit.with_addition(found)
    fitted_size = sizes.mean() + (first[driver].basis @ sizes) @ first[driver].basis
    low, high = (sizes[side].mean() for side in _ends(fitted_size))
    evidence = {"along": driver, "share": share, "p_value": p_value, "spread_ratio": high / low if low > 1e-9 else None}
    return Finding(status, features=features[:_MOST_NAMED], evidence={**evidence, "error_ratio": error_ratio})


def _ends(values: Vector) -> tuple[Vector, Vector]:
    low, high = np.quantile(values, [0.2, 0.8])
    return values <= low + 1e-12, values >= high - 1e-12 if high > low + 1e-12 else values >= low


@on_residuals
def check_normality(fit: Fit) -> Finding:
    residuals = standardised_residuals(fit)
    p_value = shapiro_test(fit).p_value
    z = (residuals - residuals.mean()) / residuals.std()
    skewness, kurtosis = float(np.mean(z * z * z)), float(np.mean((z * z) ** 2) - 3)
    low, middle, high = np.quantile(z, [0.05, 0.5, 0.95])
    # One wild row gives any skewness; the bulk of the residuals must lean too.
    lean = np.sign(skewness) * (high + low - 2 * middle) / (high - low or 1)
    skewed = graded(abs(skewness), 0.6, 1.0 if lean > 0.12 else np.inf, p_value) if lean > 0.05 else Status.PASS
    status = worst(skewed, graded(kurtosis, 3, np.inf, p_value))
    reason = None if status == Status.PASS else "heavy_tails" if skewed == Status.PASS else "skewed"
    evidence = {"skewness": skewness, "kurtosis": kurtosis, "p_value": p_value, "bound": _bound(fit.study)}
    if evidence["bound"] and status == Status.PASS:
        status, reason = Status.CAUTION, "bounded"
    return Finding(status, reason, evidence=evidence)


def _bound(study: Study) -> dict[str, float] | None:
    """A floor or ceiling at which a target of many values piles up."""
    y, target = study.y, study.target
    share, value = max(((y == y.min()).mean(), target.low), ((y == y.max()).mean(), target.high))
    return {"value": value, "share": float(share)} if share >= 0.15 and target.distinct >= 20 else None
