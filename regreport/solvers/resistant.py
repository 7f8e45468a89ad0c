"""Rows that lie far from a fit which they cannot bend: least trimmed squares, then the rest let back in."""

from dataclasses import dataclass

import numpy as np

from regreport.runtime.arrays import Mask, Matrix, Vector

_STARTS = 80
_SEARCHED_ROWS = 300
# In errors of prediction: rows within this of the fit join it.
_ADMITTED = 3.0


@dataclass(frozen=True, eq=False)
class PartialFit:
    """Least squares on some of the rows."""

    coef: Vector
    # Its unscaled covariance. Directions that those rows lack have a vast one.
    covariance: Matrix
    sigma: float
    df: int

    @classmethod
    def of(cls, Z: Matrix, y: Vector, kept: Mask) -> "PartialFit":
        covariance = np.linalg.inv(Z[kept].T @ Z[kept] + _ridge(Z))
        coef = covariance @ (y[kept] @ Z[kept])
        df = max(int(kept.sum()) - Z.shape[1], 1)
        sigma = np.sqrt(np.square(y[kept] - Z[kept] @ coef).sum() / df)
        return cls(coef, covariance, max(float(sigma), 1e-7 * float(y.std())), df)

    def surprise(self, Z: Matrix, y: Vector) -> Vector:
        """The size of each row's miss, in standard errors of a prediction."""
        return np.abs(y - Z @ self.coef) / (self.sigma * np.sqrt(1 + np.einsum("ij,ij->i", Z @ self.covariance, Z)))


def _ridge(Z: Matrix) -> Matrix:
    return 1e-10 * np.diag(np.square(Z).sum(0) + ~Z.any(0))


def resistant_fit(Z: Matrix, y: Vector, seed: int) -> PartialFit:
    """The fit to the bulk of the rows, wherever the others lie."""
    misses = np.abs(y - Z @ _least_trimmed_squares(Z, y, seed))
    kept = misses <= np.quantile(misses, min((len(y) + Z.shape[1] + 1) / 2 / len(y) + 0.1, 1))
    for _ in range(30):
        fit = PartialFit.of(Z, y, kept)
        admitted = kept | (fit.surprise(Z, y) <= _ADMITTED)
        if admitted.sum() == kept.sum():
            break
        kept = admitted
    return fit


def _least_trimmed_squares(Z: Matrix, y: Vector, seed: int) -> Vector:
    """From random starts, each refitted a few times to the half of the rows that it fits best (Rousseeuw, 1984)."""
    random = np.random.default_rng(seed)
    # Sorted first, so that the order of the rows cannot matter.
    order = np.lexsort((Z.sum(1), y))
    order = order[random.permutation(len(y))[: max(_SEARCHED_ROWS, 10 * Z.shape[1])]]
    Z, y = Z[order], y[order]
    n, p = Z.shape
    half, ridge = (n + p + 1) // 2, _ridge(Z)
    chosen = np.argpartition(random.random((_STARTS, n)), p + 1, axis=1)[:, : p + 1]
    for survivors in (_STARTS, _STARTS // 4, 5, 5, 5, 1):
        rows = Z[chosen]
        transposed = rows.transpose(0, 2, 1)
        coefs = np.linalg.solve(transposed @ rows + ridge, transposed @ y[chosen][..., None])[..., 0]
        squares = (y - coefs @ Z.T) ** 2
        chosen = np.argpartition(squares, half - 1, axis=1)[:, :half]
        best = np.argsort(np.take_along_axis(squares, chosen, 1).sum(1))[:survivors]
        chosen, coefs = chosen[best], coefs[best]
    return coefs[0]
