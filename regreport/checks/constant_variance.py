"""Residuals whose size changes with the fitted value or a feature: Glejser's test, on ranks."""

from typing import TypeAlias

import numpy as np
from scipy import special
from typing_extensions import TypedDict

from regreport.checks.added_terms import Addition, WorkingFit, working_fit_of
from regreport.checks.finding import FAIL_P, Finding, Limits, Status, bonferroni, graded, on_residuals
from regreport.checks.residuals import standardised_residuals
from regreport.fitting.families import has_trait
from regreport.fitting.family import Trait
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.descriptive import ranks_of

# These limits apply to the R² of the absolute residuals.
SPREAD_SHARES = Limits(caution=0.02, fail=0.08)
# Robust errors this much above the classical ones change a reading, whatever that R² is.
TOLERATED_ERROR_RATIO = 1.3
_CONFIRMING_P = 0.05
_MOST_FEATURES = 60
_MOST_LEVELS = 30
_FEWEST_ROWS_PER_LEVEL = 10
_MOST_RETESTED = 10
_MOST_NAMED = 3
# The spread is compared between the lowest and the highest fifth of the rows.
_ENDS = (0.2, 0.8)
# A standardised residual this small is rounding error.
_NO_SPREAD = 1e-9
_TIE = 1e-12

# The spread varies along a named feature, or along the fitted value if this is None.
SpreadAxis: TypeAlias = str | None


class ConstantVarianceEvidence(TypedDict):
    along: str | None
    """The feature that the spread follows most clearly; null for the fitted value."""
    share: float
    """R² of the absolute residuals."""
    p_value: float
    spread_ratio: float | None
    """Their mean in the widest fifth of the rows, over that in the narrowest."""
    error_ratio: float
    """The largest ratio of a robust standard error to its classical one."""


@on_residuals
def check_constant_variance(fit: Fit) -> Finding[ConstantVarianceEvidence]:
    rows, abs_residuals = fit.study.subsample, np.abs(standardised_residuals(fit))
    if fit.at_bound is not None and (at_bound := fit.at_bound[rows.index]).any() and not at_bound.all():
        # Rows that are fitted at a bound cannot vary, and say nothing of the variance.
        abs_residuals[at_bound] = abs_residuals[~at_bound].mean()
    ones = np.ones(len(rows))
    mean_only = working_fit_of(rows, ones[:, None], abs_residuals, ones)
    regressors = _regressors(fit)
    tests = {
        along: test for along, columns in regressors.items() if (test := mean_only.addition(columns, robust=False))
    }
    if not tests or not np.ptp(abs_residuals) > _NO_SPREAD:
        return Finding(Status.SKIPPED, "too_few_rows")

    # Absolute residuals are skewed, which makes the F test's far tail too thin; doubling allows for it.
    p_values = {along: bonferroni(test.p_value, 2 * len(tests)) for along, test in tests.items()}
    clearest = min(tests, key=lambda along: (p_values[along], -tests[along].share))
    share, p_value, error_ratio = tests[clearest].share, p_values[clearest], _largest_error_ratio(fit)

    if not has_trait(fit.study, Trait.NORMAL_ERRORS):
        # Near a bound, residuals grow skewed and so smaller in size at the same variance. Their squares do not.
        squares = working_fit_of(rows, ones[:, None], abs_residuals**2, ones).addition(
            regressors[clearest], robust=False
        )
        if squares and squares.p_value > _CONFIRMING_P:
            p_value = squares.p_value
    status = graded(share, SPREAD_SHARES, p_value)
    # Clustered and HAC errors differ from the classical ones for other reasons too.
    moves_errors = fit.robust.kind == "hc3" and error_ratio > TOLERATED_ERROR_RATIO
    if status == Status.CAUTION and p_value < FAIL_P and moves_errors:
        status = Status.FAIL

    features = [] if status == Status.PASS else _features_at_fault(mean_only, regressors, tests)
    evidence = ConstantVarianceEvidence(
        along=clearest,
        share=share,
        p_value=p_value,
        spread_ratio=_spread_ratio(abs_residuals, tests[clearest]),
        error_ratio=error_ratio,
    )
    return Finding(status, features=features[:_MOST_NAMED], evidence=evidence)


def _regressors(fit: Fit) -> dict[SpreadAxis, Matrix]:
    """Return the columns that would reveal a changing spread, for the fitted value and for each feature."""
    rows = fit.study.subsample
    regressors: dict[SpreadAxis, Matrix] = {None: _normal_score_terms(fit.design.matrix(rows) @ fit.coef)}
    for name in list(fit.strength)[:_MOST_FEATURES]:
        feature, values = fit.study.features[name], rows.column(name)
        if not feature.is_category:
            regressors[name] = _normal_score_terms(values)
        elif len(levels := feature.commonest(_MOST_LEVELS, least_rows=_FEWEST_ROWS_PER_LEVEL)):
            regressors[name] = (values == levels[:, None]).astype(float)
    return regressors


def _normal_score_terms(values: Vector) -> Matrix:
    """Return the normal scores of the ranks and their squares, which have no point of high leverage."""
    # Rounding makes equal values tie on every machine.
    rounded = ((values - values.mean()) / (values.std() or 1)).astype(np.float32)
    scores = special.ndtri((ranks_of(rounded) - 0.5) / len(values))
    return np.array([scores, scores * scores])


def _largest_error_ratio(fit: Fit) -> float:
    ratios = fit.table.robust.std_error / fit.table.classical.std_error
    of_slopes = ratios[1:] if fit.design.intercept else ratios
    return float(np.nan_to_num(of_slopes, nan=1.0).max())


def _features_at_fault(
    model: WorkingFit, regressors: dict[SpreadAxis, Matrix], tests: dict[SpreadAxis, Addition]
) -> list[str]:
    """Find the features the spread follows. Each is tested after stronger ones, to clear correlated bystanders."""
    strongest_first = sorted((name for name in tests if name), key=lambda name: -tests[name].share)
    features = []
    for name in strongest_first[:_MOST_RETESTED]:
        test = model.addition(regressors[name], robust=False)
        if test and graded(test.share, SPREAD_SHARES, bonferroni(test.p_value, len(tests))) != Status.PASS:
            features.append(name)
            model = model.with_addition(test)
    return features


def _spread_ratio(abs_residuals: Vector, pattern: Addition) -> float | None:
    expected = abs_residuals.mean() + (pattern.basis @ abs_residuals) @ pattern.basis
    low, high = np.quantile(expected, _ENDS)
    # Where most rows share one level, both ends fall on it, and the rarer ones on either side take their place.
    if high <= low + _TIE:
        below, above = expected[expected < low - _TIE], expected[expected > high + _TIE]
        low, high = below.max() if len(below) else low, above.min() if len(above) else high
    is_narrow, is_wide = expected <= low + _TIE, expected >= high - _TIE
    narrow, wide = abs_residuals[is_narrow].mean(), abs_residuals[is_wide].mean()
    return wide / narrow if narrow > _NO_SPREAD else None
