"""Where a fit clearly misses the rows along a number, as at a step or a plateau, its means are moved to them."""

from dataclasses import replace

import numpy as np

from regreport.fitting.comparisons.changes import Move
from regreport.fitting.comparisons.means import Means, Profile
from regreport.runtime.arrays import Mask, Matrix

# A miss counts from this many standard errors, and this share of the span of the quoted means.
_CLEAR, _MATERIAL = 4.0, 0.1
# Fewer rows than this share can all be of one suburb or model, whose miss is its own.
_NEAR_SHARE, _FEWEST_ROWS = 0.05, 100
_FEW_VALUES, _AT_ONE_VALUE = 25, 30


def following_rows(means: Means, profile: Profile, among: Mask, quoted: Move) -> Profile:
    """Each mean is shifted, on the link's scale, by the gap between the rows nearest to it and their fitted values."""
    rows, link = means.overlap.rows, means.link
    if among.sum() < _FEWEST_ROWS:
        return profile
    distances = np.where(among, np.abs(means.x - profile.values[:, None]), np.inf)
    count = _AT_ONE_VALUE if means.feature.distinct <= _FEW_VALUES else int(_NEAR_SHARE * among.sum())
    shares: Matrix = rows.weights * (distances <= np.partition(distances, count)[:, [count]])
    counts = np.count_nonzero(shares, axis=1)
    shares /= shares.sum(1, keepdims=True)
    residuals, fitted = means.observed - means.fitted, shares @ means.fitted
    misses = shares @ residuals
    scores = shares * (residuals - misses[:, None])
    if rows.unit is not None:
        scores = np.array([np.bincount(rows.unit, each) for each in scores])

    # One more row at the fitted value keeps a mean off its bound, where the link has no value.
    on_link = link.forward(fitted)
    linear = link.forward(profile.means) + link.forward(fitted + misses * counts / (counts + 1)) - on_link
    moved, is_quoted = link.inverse(linear), (quoted[0] <= profile.values) & (profile.values <= quoted[1])
    # Rows that happen to agree with each other are no surer than the rest.
    errors = np.maximum(np.linalg.norm(scores, axis=1), np.linalg.norm(shares, axis=1) * residuals[among].std())
    is_material = np.abs(moved - profile.means) > _MATERIAL * np.ptp(profile.means[is_quoted])
    if not (is_quoted & is_material & (np.abs(misses) > _CLEAR * errors)).any() or not np.isfinite(moved).all():
        return profile
    return replace(profile, means=moved, misses=scores * (link.slope_at(linear) / link.slope_at(on_link))[:, None])
