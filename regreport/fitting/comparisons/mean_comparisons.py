"""Comparisons of two adjusted means at observed values, and their check against the unadjusted means."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import special

from regreport.fitting.comparisons.changes import Move, shown
from regreport.fitting.comparisons.effects import pile_of
from regreport.fitting.comparisons.means import Means, Profile
from regreport.fitting.comparisons.moves import marks
from regreport.fitting.comparisons.observed import Observed, nearest_means
from regreport.fitting.comparisons.records import MeanComparison, is_clear
from regreport.runtime.arrays import Mask, Matrix, Vector

# A numeric feature's curve is evaluated at these quantiles.
_CURVE_QUANTILES = np.linspace(0.02, 0.98, 25)

# Shifted by more than this share of their difference, two means would only move the fit's miss to the other end.
_MOST_SHIFTED = 0.5

# Lack of fit counts from this p-value, with Bonferroni's correction, and this share of the range of the quoted means.
_CLEAR_P, _MATERIAL = 0.002, 0.1
# Fewer rows than this share can all be of one suburb or model, whose residual says nothing of the curve.
_NEAR_SHARE, _FEWEST_ROWS = 0.05, 100
_UNBOUNDED = 8
_FEW_VALUES, _AT_ONE_VALUE, _FEWEST_UNITS = 25, 30, 6


@dataclass(frozen=True, kw_only=True, eq=False)
class Subgroup:
    among: Mask
    # A subgroup has this value of the partner. It is None for all rows.
    given: float | None = None
    # The middle third of a number is not quoted, but may be like the lowest or the highest.
    is_middle: bool = False


class Curve(NamedTuple):
    """Adjusted means with their intervals, and the unadjusted means of the rows nearest to each value."""

    values: Vector
    means: Vector
    lows: Vector
    highs: Vector
    observed: Vector
    # This marks the means within the target's range. Beyond the quoted stretch, a line can leave it.
    is_possible: Mask

    @classmethod
    def of_rows(cls, means: Means, values: Vector, among: Mask) -> "Curve":
        plain = nearest_means(means, values, among)
        return cls(values, plain, plain, plain, plain, np.isfinite(plain))


def difference(comparison: MeanComparison) -> float:
    return (comparison["end_mean"] or 0) - (comparison["start_mean"] or 0)


def compare(means: Means, move: Move) -> MeanComparison | None:
    """Compare the means across a move that was chosen in another fit, or return None if the rows lack its levels."""
    everyone = Subgroup(among=means.applies)
    if means.has_levels and not np.isin(move, means.x[means.applies]).all():
        return None
    with np.errstate(all="ignore"):
        found = compared(means, profile_of(means, [move], everyone), move, everyone)
    return found if np.isfinite([found["low"] or 0, found["high"] or 0]).all() else None


def profile_of(means: Means, moves: Sequence[Move], subgroup: Subgroup) -> Profile:
    values = np.array(list(dict.fromkeys(value for move in moves for value in move)))
    if means.has_levels:
        return means.at_levels(values, subgroup.among)
    x = means.x[subgroup.among]
    if (pile := pile_of(means.fit, means.feature.name)) is not None and len(np.unique(x)) > 2:
        x = x[x != pile]
    edges = np.unique([*marks(x, _CURVE_QUANTILES), *values]) if np.ptp(x) else np.sort(values)
    quoted = values.min(), values.max()
    return correct_lack_of_fit(means, means.along(edges, subgroup.among, quoted), subgroup.among, quoted)


def compared(means: Means, profile: Profile, move: Move, subgroup: Subgroup) -> MeanComparison:
    ends = [int(np.flatnonzero(profile.values == value)[0]) for value in move]
    pair = profile.means[ends]
    observed = np.array(Observed(means, subgroup.among, *move).averages[:2])
    # A straight line can run a little past the target's bounds. It then starts from what the rows at that end have.
    if (is_outside := (pair < means.observed.min()) | (pair > means.observed.max())).any():
        shift = (observed - pair)[is_outside.argmax()]
        pair = pair + shift * (abs(shift) <= _MOST_SHIFTED * np.ptp(pair))
    weights = np.diff(np.eye(len(profile.values))[ends], axis=0)[0]
    return _record(means, move, pair.tolist(), interval_of(means, profile, weights), observed.tolist())


def interval_of(means: Means, profile: Profile, weights: Vector) -> tuple[float, float]:
    """Return the confidence interval of a linear combination of the profile's means."""
    used = np.flatnonzero(weights)
    found = means.contrasts(weights[None, used] @ profile.gradients[used], weights[None, used] @ profile.means[used])
    noise = 0.0 if profile.correction_scores is None else float(np.linalg.norm(weights @ profile.correction_scores))
    low, high = _widened(means, found.low, found.high, noise)
    return float(low[0]), float(high[0])


def _widened(means: Means, lows: Vector, highs: Vector, std_errors: Vector | float) -> tuple[Vector, Vector]:
    """Widen the intervals by further standard errors, which are taken to be independent of the fit's."""
    half = (highs - lows) / 2
    more = np.hypot(half, special.ndtri((1 + means.fit.level) / 2) * std_errors) - half
    return lows - more, highs + more


def observed_comparison(means: Means, move: Move) -> MeanComparison | None:
    """Compare the unadjusted means across a move, or return None unless they clearly differ."""
    observed = Observed(means, means.applies, *move)
    found = of_rows(observed) if move[0] != move[1] and observed.differs else None
    return found if found and is_clear(found) else None


def of_rows(observed: Observed) -> MeanComparison | None:
    """Compare the unadjusted means, or return None where they are too few for an interval."""
    if observed.df <= 0:
        return None
    (first, second, std_error), means = observed.averages, observed.means
    diff, margin = second - first, special.stdtrit(observed.df, (1 + means.fit.level) / 2) * std_error
    return _record(
        means, (observed.start, observed.end), (first, second), (diff - margin, diff + margin), (first, second)
    )


def _record(
    means: Means, move: Move, pair: Sequence[float], interval: Move, observed: Sequence[float]
) -> MeanComparison:
    fit, (low, high) = means.fit, interval
    feature = means.feature
    width = fit.link.bounds[1] - fit.link.bounds[0]
    low, high = max(low, -width), min(high, width)
    return MeanComparison(
        start=shown(feature, move[0]),
        end=shown(feature, move[1]),
        given=None,
        start_mean=float(pair[0]),
        end_mean=float(pair[1]),
        low=low,
        high=high,
        of_class=fit.study.classes[means.of_class] if fit.blocks > 1 else None,
        observed=list(observed),
    )


def _are_possible(means: Means, values: Vector) -> Mask:
    return (means.observed.min() <= values) & (values <= means.observed.max())


def is_sound(means: Means, subgroup: Subgroup, move: Move, comparison: MeanComparison, is_leg: bool = False) -> bool:
    """Return whether the means are within the target's range, and their difference near simpler estimates."""
    numbers = np.array([comparison[key] for key in ("start_mean", "end_mean", "low", "high")], float)
    if not (_are_possible(means, numbers[:2]).all() and np.isfinite(numbers).all() and numbers[2] < numbers[3]):
        return False
    if means.allows_for_units:
        return True
    observed = Observed(means, subgroup.among, *move)
    return observed.bears_out(numbers[2], numbers[3], is_leg) and not observed.lies_apart_from(*numbers[:2])


def curve_of(means: Means, profile: Profile, among: Mask) -> Curve:
    """Return the profile as a curve. Intervals are built on the link's scale to stay within the target's bounds."""
    linear = means.link.forward(profile.means)
    slopes = np.maximum(means.link.slope_at(linear), 1e-300)
    found = means.contrasts(profile.gradients / slopes[:, None], linear)
    noise = 0.0 if profile.correction_scores is None else np.linalg.norm(profile.correction_scores, axis=1) / slopes
    observed = nearest_means(means, profile.values, among)
    on_link = _widened(means, found.low, found.high, noise)
    lows, highs = map(means.link.inverse, on_link)
    # Where an outcome never occurs its log odds have no bound, while the mean itself is known well.
    if (is_unbounded := (on_link[1] - on_link[0] > _UNBOUNDED) & (means.link.scale == "log_odds")).any():
        direct = means.contrasts(profile.gradients, profile.means)
        lows, highs = np.where(is_unbounded, np.clip([direct.low, direct.high], 0, 1), [lows, highs])
    is_drawn = _are_possible(means, profile.means)
    if (pile := pile_of(means.fit, means.feature.name)) is not None:
        # No row lies on the way from that value to the rest.
        is_drawn &= profile.values != pile
    return Curve(profile.values, profile.means, lows, highs, observed, is_drawn)


# A fit can clearly miss the data along a numeric feature, as at a step or a plateau.
def correct_lack_of_fit(means: Means, profile: Profile, among: Mask, quoted: Move) -> Profile:
    """Shift each mean, on the link's scale, by the mean residual of its nearest rows, if the lack of fit is clear."""
    rows, link = means.overlap.rows, means.link
    # The errors of these shifts know nothing of a survey's strata.
    if among.sum() < _FEWEST_ROWS or rows.is_survey or means.allows_for_units:
        return profile
    distances = np.where(among, np.abs(means.x - profile.values[:, None]), np.inf)
    count = _AT_ONE_VALUE if means.feature.distinct <= _FEW_VALUES else int(_NEAR_SHARE * among.sum())
    shares: Matrix = rows.weights * (distances <= np.partition(distances, count)[:, [count]])
    counts = np.count_nonzero(shares, axis=1)
    shares /= shares.sum(1, keepdims=True)
    is_quoted = (quoted[0] <= profile.values) & (profile.values <= quoted[1])
    # The rows of a few units share whatever sets those apart, and say nothing of the feature.
    if rows.unit is not None and any(len(np.unique(rows.unit[each > 0])) < _FEWEST_UNITS for each in shares[is_quoted]):
        return profile
    residuals, fitted = means.observed - means.fitted, shares @ means.fitted
    mean_residuals = shares @ residuals
    scores = shares * (residuals - mean_residuals[:, None])
    if rows.unit is not None:
        scores = np.array([np.bincount(rows.unit, each) for each in scores])

    # One more row at the fitted value keeps a mean off its bound, where the link has no value.
    on_link = link.forward(fitted)
    linear = link.forward(profile.means) + link.forward(fitted + mean_residuals * counts / (counts + 1)) - on_link
    moved = link.inverse(linear)
    # The error has a floor, because rows that happen to agree with each other are no more precise than the rest.
    errors = np.maximum(np.linalg.norm(scores, axis=1), np.linalg.norm(shares, axis=1) * residuals[among].std())
    is_material = np.abs(moved - profile.means) > _MATERIAL * np.ptp(profile.means[is_quoted])
    is_missed = np.abs(mean_residuals) > -special.ndtri(_CLEAR_P / 2 / len(profile.values)) * errors
    if not (is_quoted & is_material & is_missed).any() or not np.isfinite(moved).all():
        return profile
    return replace(
        profile, means=moved, correction_scores=scores * (link.slope_at(linear) / link.slope_at(on_link))[:, None]
    )
