"""A fit that outliers cannot bend: least trimmed squares, followed by readmission of the rows that agree with it."""

from dataclasses import dataclass

import numpy as np

from regreport.runtime.arrays import Mask, Matrix, Vector

_STARTS = 80
_SEARCHED_ROWS = 300
# Rows within this many standard errors of prediction join the fit.
_ADMITTED = 3.0


@dataclass(frozen=True, eq=False)
class PartialFit:
    """Least squares on some of the rows."""

    coef: Vector
    # The covariance is unscaled, and is vast in directions that those rows do not span.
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

    def abs_standardised_residuals(self, Z: Matrix, y: Vector) -> Vector:
        """Return each row's absolute residual, in standard errors of prediction."""
        return np.abs(y - Z @ self.coef) / (self.sigma * np.sqrt(1 + np.einsum("ij,ij->i", Z @ self.covariance, Z)))


def _ridge(Z: Matrix) -> Matrix:
    return 1e-10 * np.diag(np.square(Z).sum(0) + ~Z.any(0))


def resistant_fit(Z: Matrix, y: Vector, seed: int) -> PartialFit:
    """Return the fit to the bulk of the rows, wherever the others lie."""
    abs_residuals = np.abs(y - Z @ _least_trimmed_squares(Z, y, seed))
    kept = abs_residuals <= np.quantile(abs_residuals, min((len(y) + Z.shape[1] + 1) / 2 / len(y) + 0.1, 1))
    for _ in range(30):
        fit = PartialFit.of(Z, y, kept)
        admitted = kept | (fit.abs_standardised_residuals(Z, y) <= _ADMITTED)
        if admitted.sum() == kept.sum():
            break
        kept = admitted
    return fit


def _least_trimmed_squares(Z: Matrix, y: Vector, seed: int) -> Vector:
    """Refit random starts a few times to the half of the rows that each fits best (Rousseeuw, 1984)."""
    random = np.random.default_rng(seed)
    # Sort first, so that the order of the rows cannot matter.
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
