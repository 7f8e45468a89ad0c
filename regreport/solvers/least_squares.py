"""Least squares by QR, with collinear columns found as R finds them."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.summary import Summary, triangle

# As in R, a column is aliased if the earlier ones leave less than this share of its norm.
ALIAS_TOLERANCE = 1e-7


@dataclass(frozen=True, kw_only=True, eq=False)
class LeastSquares:
    """A least-squares fit by QR. `R` and `effects` (Qᵀy) belong to the `kept` columns."""

    kept: Indices
    R: Matrix
    effects: Vector
    rss: float
    n_columns: int

    def coef(self, leading: int | None = None) -> Vector:
        """Return the fit on the first `leading` columns (all by default), with zeros for aliased and later ones."""
        count = len(self.kept) if leading is None else int(np.searchsorted(self.kept, leading))
        coef = np.zeros(self.n_columns)
        coef[self.kept[:count]] = solve_triangular(self.R[:count, :count], self.effects[:count], check_finite=False)
        return coef


def least_squares(summary: Summary) -> LeastSquares:
    """Fit least squares by QR, dropping the last of any collinear columns."""
    n_columns = summary.factor.shape[1] - 1
    floor = ALIAS_TOLERANCE * np.linalg.norm(summary.factor[:, :-1], axis=0)
    rest, pending = summary.factor, np.arange(n_columns + 1)
    full, kept = np.zeros((min(summary.factor.shape), n_columns + 1)), list[int]()
    while True:
        # What is left of a column only shrinks, so all that are already too small go at once.
        alive = np.append(np.linalg.norm(rest[:, :-1], axis=0) > floor[pending[:-1]], True)
        rest, pending = rest[:, alive], pending[alive]
        if len(pending) == 1:
            break
        R = triangle(rest)
        diagonal = np.abs(R.diagonal()[: len(pending) - 1])
        small = np.flatnonzero(diagonal <= floor[pending[: len(diagonal)]])
        count = int(small[0]) if len(small) else len(diagonal)
        full[len(kept) : len(kept) + count, pending] = R[:count]
        kept += pending[:count].tolist()
        rest, pending = R[count:, count:], pending[count:]
    return LeastSquares(
        kept=np.array(kept, int),
        R=full[: len(kept), kept],
        effects=full[: len(kept), -1],
        rss=float(rest[:, 0] @ rest[:, 0]),
        n_columns=n_columns,
    )
