"""Whether a comparison means the same whichever of some aliased terms was dropped."""

from collections.abc import Sequence

import numpy as np

from regreport.data.study import Study
from regreport.fitting.comparisons.effects import Setting
from regreport.fitting.fit import Fit
from regreport.runtime.arrays import Mask, Matrix
from regreport.solvers.absorbing import Absorber, level_sums
from regreport.solvers.summary import triangle

# Below these relative sizes, a singular value and a contrast's component along its direction are rounding error.
_ROUNDING, _NEGLIGIBLE = 1e-7, 1e-5


def are_estimable(fit: Fit, settings: Sequence[Setting], weights: Matrix) -> Mask:
    """Return whether each row of `weights`, a combination of the settings' mean predictions, is estimable."""
    if not fit.aliased and not fit.swept:
        return np.ones(len(weights), bool)
    study, rows = fit.study, fit.study.in_memory
    X = study.design.matrix(rows)
    scales = np.linalg.norm(X, axis=0) / np.sqrt(len(X))
    scales[scales == 0] = 1
    _, singular_values, directions = np.linalg.svd(triangle(_within_levels(study, X / scales)) / np.sqrt(len(X)))
    null_space = directions[np.count_nonzero(singular_values > _ROUNDING) :]
    # The rows' own average is always determined, so only the shift from it can fail to be.
    shifts = np.array([study.design.matrix(rows.with_values(each)).mean(0) for each in settings]) - X.mean(0)
    combined = weights @ shifts / scales
    return np.linalg.norm(combined @ null_space.T, axis=1) <= _NEGLIGIBLE * np.linalg.norm(combined, axis=1)


def _within_levels(study: Study, X: Matrix) -> Matrix:
    if (levels := study.in_memory.levels) is None:
        return X
    distinct, renumbered = np.unique(levels, return_inverse=True)
    absorber = Absorber(renumbered.reshape(levels.shape), len(distinct), None)
    effects = absorber.effects(*level_sums(X.T, levels, absorber.n_levels, absorber.weights))
    return X - effects[absorber.levels].sum(0)
