"""Newton's method with step halving, for any concave log likelihood."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cho_solve

from regreport.runtime.arrays import Matrix, Vector

# A likelihood returns the log likelihood up to a constant, its gradient, and the information.
Likelihood = Callable[[Vector], tuple[float, Vector, Matrix]]

_MOST_STEPS = 100
# Steps end below this gain in log likelihood. A diverging coefficient stops here too, with a vast error, as in R.
TOLERANCE = 1e-10
# A step that gains less than this many tolerances is not worth a pass over the rows to mend its rounding.
_MATERIAL_GAIN = 100
# Rounding in its sum can lower the log likelihood by this share of itself.
_ROUNDING = 1e-12
# This keeps a step defined where a coefficient has next to no information left.
_RIDGE = 1e-14
# In a linear predictor of unit scale, a longer step can overshoot to where the likelihood is flat.
_LONGEST_STEP = 10.0


def maximise(
    likelihood: Likelihood,
    start: Vector,
    factor_at: Callable[[Vector], Matrix] | None = None,
    tolerance: float = TOLERANCE,
) -> Vector:
    """Return the parameters at the maximum. `likelihood` gives minus infinity where they are out of bounds.

    `factor_at` gives the information's triangular factor from the rows themselves. It is called only where the
    cross products of nearly collinear columns have no digits left.
    """
    params, (value, score, information) = start, likelihood(start)
    for _ in range(_MOST_STEPS):
        step = _step(score, information)
        gain = abs(step @ score)
        is_rough = gain > _MATERIAL_GAIN * tolerance and not np.isclose(step @ information @ step, gain, 1e-3, 0)
        if is_rough and factor_at and (R := factor_at(params)).diagonal().all():
            step = cho_solve((R, False), score)
        if step @ score < tolerance:
            return params + step
        reach = np.sqrt(step @ score / information.diagonal().max())
        step *= _LONGEST_STEP / max(reach, _LONGEST_STEP)
        lowest = value - _ROUNDING * abs(value)
        while (trial := likelihood(params + step))[0] < lowest:
            step /= 2
        params, (value, score, information) = params + step, trial
    return params


def _step(score: Vector, information: Matrix) -> Vector:
    scales = np.sqrt(np.maximum(information.diagonal(), np.finfo(float).tiny))
    balanced = information / np.outer(scales, scales) + _RIDGE * np.eye(len(score))
    return np.linalg.solve(balanced, score / scales) / scales
