"""A feature that is the target in disguise."""

from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from regreport.checks.derived import derived_features, is_named_after
from regreport.checks.finding import FAIL_P, Finding, Relation, Status
from regreport.data.ordering import in_order, lag_correlation, time_columns
from regreport.data.roles import has_time_name
from regreport.data.study import Study
from regreport.fitting.fit import Fit
from regreport.fitting.hypotheses import nested_test
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Vector
from regreport.solvers.descriptive import ranks_of
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary

# These thresholds apply to the share of the target's variance that one feature explains alone.
SUSPECT, NEAR_COPY, COPY = 0.95, 0.99, 0.999
# A binary target that is copied with a few errors shares less variance with its copy.
SUSPECT_OF_TWO_CLASSES = 0.9
_FEWEST_ROWS = 10
# A series wanders above this lag-1 autocorrelation. A copy's differences share this much variance with the target's.
_WANDERING, _ALIKE_IN_STEPS = 0.6, 0.8
# A power law that leaves less than this share of the variance in logs was computed, not measured.
_EXACT_POWER = 1e-6
# Among fewer rows, a feature can predict every class by chance.
_FEWEST_ROWS_FOR_GIVEAWAYS = 30
_FEWEST_DF_WITHIN_LEVELS = 5
# Below this R², a feature is no copy on any scale, and ranking it would only cost time.
_WORTH_RANKING = 0.1
# In an exact fit, a term below this share of the largest is rounding error.
_NO_PART = 1e-9
# The other features are informative about the target if their R² is above this.
_INFORMATIVE_R2 = 0.05
# Beside the suspects, a feature still matters if its Wald chi-squared is this share of the rows, and this certain.
_MATERIAL_SHARE, _CERTAIN_P = 0.1, 1e-6


class LeakageEvidence(TypedDict):
    strongest: str
    share: float
    """Of the target's variance, which that feature explains alone."""
    others: NotRequired[float | None]
    """Where there is a copy, R² of the features beside it."""
    relation: NotRequired[Relation]
    """The bookkeeping that ties the target to the features."""


def check_leakage(model: FittedModel) -> Finding[LeakageEvidence]:
    study, fit = model.study, model.fit
    if derived := derived_features(study):
        shares = {name: _shared_variance(study, name) for name in derived.names}
        strongest = max(shares, key=shares.__getitem__)
        evidence = LeakageEvidence(strongest=strongest, share=shares[strongest])
        if derived.relation:
            evidence["relation"] = derived.relation
        # A column can repeat the target in most rows, or within groups, and yet share little of its variance.
        is_loose = derived.reason == "copy" and min(shares.values()) < SUSPECT_OF_TWO_CLASSES
        return Finding(Status.FAIL, "giveaway" if is_loose else derived.reason, derived.names, evidence=evidence)
    if fit and fit.exact:
        least = _NO_PART * max(fit.strength.values())
        used = [name for name, size in fit.strength.items() if size > least]
        return Finding(Status.FAIL if len(study.features) > 1 else Status.CAUTION, "exact", used)
    if len(study) < _FEWEST_ROWS:
        return Finding(Status.SKIPPED, "too_few_rows")

    perfect_predictors = model.separation.perfect_predictors if model.separation else []
    if len(study) < _FEWEST_ROWS_FOR_GIVEAWAYS:
        perfect_predictors = [name for name in perfect_predictors if _is_zero_in_one_class(study, name)]
    shares = {name: _shared_variance(study, name) for name in study.features} | dict.fromkeys(perfect_predictors, 1.0)
    strongest = max(shares, key=shares.__getitem__)
    share = shares[strongest]
    evidence = LeakageEvidence(strongest=strongest, share=share)
    suspects = [name for name in shares if shares[name] >= _suspect_share(study) and not _is_power_law(study, name)]
    suspects = [name for name in suspects if shares[name] >= COPY or not _names_things(study, name)]
    # A steady trend is no copy of the year.
    suspects = [name for name in suspects if not (study.features[name].is_year and has_time_name(name))]
    suspects = [name for name in suspects if not _only_shares_a_trend(study, name)]
    if len(suspects) > 1:
        # Several measures of one thing, such as an animal's size, all follow each other closely.
        suspects = [name for name in suspects if shares[name] >= COPY]
    # With nothing beside it, a tight line is a calibration and not a leak.
    stands_alone = len(suspects) == len(shares) and not perfect_predictors
    # A copy also carries everything that the other features know; a merely strong feature does not.
    if not suspects or stands_alone or (fit and _others_still_matter(fit, suspects)):
        return Finding(Status.PASS, evidence=evidence)

    others_r2, p_value = _fit_without(study, suspects)
    others_inform = p_value < FAIL_P and others_r2 > _INFORMATIVE_R2
    halves_their_error = 1 - others_r2 > 2 * (1 - share)
    overshadows = others_inform and halves_their_error
    # A second measurement of the same thing overshadows the rest too, so a looser copy needs more to convict it.
    is_convicted = share >= NEAR_COPY or study.target.is_category or is_named_after(strongest, study.target.name)
    if share >= COPY or (overshadows and is_convicted):
        status = Status.FAIL
    elif share >= NEAR_COPY:
        status = Status.CAUTION
    else:
        return Finding(Status.PASS, evidence=evidence)
    evidence["others"] = others_r2
    return Finding(status, "copy", suspects, evidence=evidence)


def _is_zero_in_one_class(study: Study, name: str) -> bool:
    """Return whether an amount is zero in exactly one class, as a count of failures is when there was none."""
    feature, is_zero = study.features[name], study.values_of(name) == 0
    is_amount = not feature.is_category and feature.distinct > 2
    return is_amount and is_zero.sum() >= 5 and np.array_equal(is_zero, study.y == study.y[is_zero][0])


def _is_power_law(study: Study, name: str) -> bool:
    """Return whether the log-log relation is straight but neither exact nor a change of units, as a natural law is."""
    feature = study.features[name]
    if study.classes or feature.is_category or min(feature.low, study.target.low) <= 0:
        return False
    index = study.subsample.index
    x, y = study.values_of(name, index), study.values_of(study.target.name, index)
    if not np.ptp(x) or not np.ptp(y):
        return False
    log_x, log_y = np.log(x), np.log(y)
    unexplained = 1 - _squared_correlation(log_x, log_y)
    rivals = [1 - _squared_correlation(*pair) for pair in ((x, log_y), (log_x, y), (x, y))]
    exponent = np.sign(np.corrcoef(log_x, log_y)[0, 1]) * log_y.std() / log_x.std()
    return bool(_EXACT_POWER < unexplained < min(rivals) * 1.5 and abs(exponent - 1) > 0.1 and unexplained < rivals[-1])


def _only_shares_a_trend(study: Study, name: str) -> bool:
    """Return whether two series are alike only in their levels. A copy is alike in its differences too."""
    if study.classes or study.features[name].is_category:
        return False
    order = in_order(study, times[0]) if (times := time_columns(study)) else slice(None)
    x, y = study.values_of(name)[order], study.values_of(study.target.name)[order]
    x_steps, y_steps = np.diff(x), np.diff(y)
    if not (np.ptp(x_steps) and np.ptp(y_steps)) or (np.sign(x_steps) == np.sign(y_steps)).all():
        return False
    residuals = y - np.polynomial.Polynomial.fit(x, y, 1)(x)
    drift_apart = min(lag_correlation(y), lag_correlation(residuals)) > _WANDERING
    return drift_apart and _squared_correlation(ranks_of(x_steps), ranks_of(y_steps)) < _ALIKE_IN_STEPS


def _names_things(study: Study, name: str) -> bool:
    """Return whether levels name things, such as jobs or species, which can differ widely without leaking."""
    return not study.classes and study.features[name].is_category and not is_named_after(name, study.target.name)


def _suspect_share(study: Study) -> float:
    if not study.target.is_category:
        return SUSPECT
    # Several well-separated classes share much variance with a feature anyway.
    return SUSPECT_OF_TWO_CLASSES if study.target.distinct == 2 else NEAR_COPY


def _shared_variance(study: Study, name: str) -> float:
    x, y = study.subsample.column(name), study.subsample.y
    x_has_levels, y_has_levels = study.features[name].is_category, study.target.is_category
    if x_has_levels and y_has_levels:
        return min(between_levels((y == k).astype(float), x) for k in np.unique(y))
    if x_has_levels:
        return between_levels(y, x)
    if y_has_levels:
        return between_levels(x, y)
    straight = _squared_correlation(x, y) if np.ptp(x) and np.ptp(y) else 0.0
    if straight > _WORTH_RANKING:
        # Ranks catch a copy on another scale, such as its logarithm.
        return max(straight, _squared_correlation(ranks_of(x), ranks_of(y)))
    return straight


def _squared_correlation(x: Vector, y: Vector) -> float:
    return float(np.corrcoef(x, y)[0, 1] ** 2)


def between_levels(values: Vector, levels: Vector) -> float:
    """Return the adjusted share of the values' variance that lies between levels."""
    codes = np.unique(levels, return_inverse=True)[1]
    means = np.bincount(codes, values) / np.bincount(codes)
    within, df = values - means[codes], len(values) - len(means)
    if df < _FEWEST_DF_WITHIN_LEVELS or not np.ptp(values):
        return 0.0
    return float(1 - within @ within / df / values.var(ddof=1))


def _others_still_matter(fit: Fit, suspects: list[str]) -> bool:
    return any(
        test.statistic * test.df > _MATERIAL_SHARE * fit.n and test.p_value < _CERTAIN_P
        for name, (test, _) in fit.feature_tests.items()
        if name not in suspects
    )


def _fit_without(study: Study, suspects: list[str]) -> tuple[float, float]:
    """Return the R² of the features other than the suspects, and its p-value."""
    rows, design = study.subsample, study.design
    others = [
        column for column, term in enumerate(design.terms) if term.factors and set(term.variables).isdisjoint(suspects)
    ]
    y = study.response.as_number(rows.y)
    X = np.column_stack([np.ones(len(y)), design.matrix(rows)[:, others]])
    solution = least_squares(Summary.of(X, y - y.mean()))
    explained = float(np.square(solution.effects[1:]).sum())
    return explained / (explained + solution.rss), nested_test(solution, 1, len(y)).p_value
