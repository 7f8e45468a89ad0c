"""A fitted model of counts, as checks, claims and charts see it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from regreport.data.rows import Rows
from regreport.inference.fit import Fit, WorkingResiduals
from regreport.inference.robust import FULL_LEVERAGE, hc3_residuals
from regreport.runtime.arrays import Matrix, Vector

if TYPE_CHECKING:
    from regreport.families.glm import GeneralizedLinear


@dataclass(frozen=True, kw_only=True, eq=False)
class CountFit(Fit):
    # The rows' own spread is used wherever a check has the choice, as counts often vary more than their family says.
    known_variance = False

    # With its own parameters as they were estimated.
    family: "GeneralizedLinear"
    means: Vector
    deviance: float
    null_deviance: float
    # Of each column of the design, without the weights that `R` has.
    column_sds: Vector

    @property
    def dispersion(self) -> float:
        """How many times the family's variance the residuals have."""
        return self.study.total(self.residuals**2) / self.df_residual

    @property
    def fitted(self) -> Vector:
        return self.means

    def mean_at(self, Z: Matrix) -> Vector:
        return self.family.mean(Z @ self.coef)

    def inverse_link(self, predictor: Vector) -> Vector:
        return self.family.mean(predictor)

    def spread_of(self, mean: Vector, sizes: Vector) -> Vector:
        # Another model's prediction can lie at a bound, where the family has no spread at all.
        inner = np.clip(mean, *np.quantile(self.means, [0.05, 1 if self.family.bounds[1] > 1 else 0.95]))
        return np.sqrt(self.family.variance(inner, sizes))

    def _root_weights(self, means: Vector, sizes: Vector | float) -> Vector:
        return self.family.slope(means) / np.sqrt(self.family.variance(means, sizes))

    def working_residuals(self, rows: Rows) -> list[WorkingResiduals]:
        root_weight = self._root_weights(self.means[rows.index], rows.sizes)
        return [WorkingResiduals(among=slice(None), residuals=self.residuals[rows.index], root_weight=root_weight)]

    def deletion_scores(self, rows: Rows) -> Matrix:
        left_out = hc3_residuals(self.residuals[rows.index], self.leverage[rows.index])
        sizes = self._root_weights(self.means[rows.index], rows.sizes) * left_out / np.sqrt(max(self.dispersion, 1))
        return self.design.matrix(rows) * sizes[:, None]

    def studentized(self, positions: Any) -> Vector:
        """Pearson's residuals, against their own spread where that is above the family's."""
        room = np.where(self.leverage[positions] < FULL_LEVERAGE, 1 - self.leverage[positions], np.nan)
        return self.residuals[positions] / np.sqrt(room * max(self.dispersion, 1))

    def left_out_losses(self) -> Vector:
        """By one step of the fit, from its optimum."""
        study = self.study
        root_weight = self._root_weights(self.means, 1.0 if study.weights is None else study.weights)
        shift = hc3_residuals(self.residuals, self.leverage) * self.leverage / root_weight
        return (study.y - self.family.mean(self.family.link(self.means) - shift)) ** 2

    @property
    def optimism(self) -> float:
        return (self.study.cases / self.df_residual) ** 2

    @property
    def standard_scales(self) -> Vector:
        return self.column_sds

    @property
    def statistics(self) -> dict[str, Any]:
        return {
            "deviance": self.deviance,
            "null_deviance": self.null_deviance,
            "lr_p_value": self.overall.p_value,
            "dispersion": self.dispersion,
            **self.family.parameters,
        }
