"""What the families of counts share: Fisher scoring on chunks, and everything that follows from a link and a variance.

The target is a count divided by its size, which is its exposure or trials, or 1.
"""

from abc import abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from scipy.linalg import solve_triangular

from regreport.data.chunks import Chunks, Passes
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.summaries import Summaries
from regreport.families.count_fit import CountFit
from regreport.families.family import Estimation, Family
from regreport.inference.aliasing import without_aliased
from regreport.inference.hypotheses import NORMAL_DF, f_test
from regreport.inference.robust import FULL_LEVERAGE, Sandwich, Scores, hc3_residuals
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.sweeps import summed

_MOST_STEPS = 100
# In log likelihood. A level whose counts are all zero stops here too, with a vast error, as it does in R.
_CONVERGED = 1e-10
_MOST_ROUNDS = 50


@dataclass(frozen=True, eq=False)
class Observed:
    """The numbers that a likelihood needs, for one case of each row."""

    y: Vector
    sizes: Vector | float
    cases: Vector | float


class GeneralizedLinear(Family):
    task = "regression"
    checks = ("overdispersion",)

    @abstractmethod
    def link(self, mean: Vector) -> Vector: ...

    @abstractmethod
    def mean(self, linear: Vector) -> Vector: ...

    @abstractmethod
    def slope(self, mean: Vector) -> Vector:
        """Of the mean against the linear predictor."""

    @abstractmethod
    def variance(self, mean: Vector, sizes: Vector | float) -> Vector: ...

    @abstractmethod
    def log_likelihoods(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector: ...

    @property
    def parameters(self) -> dict[str, float]:
        """Any that it has beside the coefficients."""
        return {}

    def given(self, observed: Observed, mean: Vector) -> Self:
        """With those parameters at their likeliest for these means."""
        return self

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Estimation:
        study = chunks.study
        design, unweighted = without_aliased(chunks, summaries)
        if study.cases <= len(design) or len(design) == design.intercept:
            return Estimation(None)
        observed = Observed(study.y, _or_one(study.weights), _or_one(study.frequency))
        family, coef, information = self.maximise(chunks.passes(len(design)), design, observed)
        try:
            R = np.linalg.cholesky(information).T
        except np.linalg.LinAlgError:
            return Estimation(None)
        root = solve_triangular(R, np.eye(len(coef)))

        means, leverage, blind = np.empty(len(study)), np.empty(len(study)), []
        sandwich = Sandwich(study, len(coef))
        for part in chunks.map(partial(_influence, family, design, coef, root), 2 * len(coef)):
            means[part.index], leverage[part.index] = part.means, part.leverage
            sandwich.add(part.scores)
            blind.append(part.blind)
        residuals = (study.y - means) / np.sqrt(family.variance(means, observed.sizes))
        room = np.where(leverage < FULL_LEVERAGE, 1 - leverage, np.nan)

        def total_likelihood(mean: Vector) -> float:
            return study.total(family.log_likelihoods(study.y, mean, observed.sizes))

        log_likelihood, saturated = total_likelihood(means), total_likelihood(study.y)
        null = total_likelihood(family.null_mean(observed) if design.intercept else family.mean(np.zeros(1)))
        slopes = len(design) - design.intercept
        total_weight = len(study) if study.row_weights is None else study.row_weights.sum()
        fit = CountFit(
            study=study,
            family=family,
            design=design,
            aliased=study.design.labels_not_in(design),
            coef=coef,
            original_coef=design.to_original @ coef,
            root=root,
            sigma=1.0,
            df=NORMAL_DF,
            robust=sandwich.finish("hc3", NORMAL_DF, np.vstack(blind)),
            level=study.settings.level,
            log_likelihood=log_likelihood,
            n_parameters=len(coef) + len(family.parameters),
            overall=f_test(max(2 * (log_likelihood - null), 0) / slopes, slopes, NORMAL_DF),
            R=R,
            residuals=residuals,
            leverage=leverage,
            cooks=(residuals / room) ** 2 * leverage / len(coef),
            means=means,
            deviance=2 * (saturated - log_likelihood),
            null_deviance=2 * (saturated - null),
            column_sds=np.linalg.norm(unweighted.R[design.intercept :], axis=0) / np.sqrt(total_weight),
        )
        return Estimation(fit)

    def null_mean(self, observed: Observed) -> Vector:
        """The one mean that suits all rows best: a weighted one, whose weights may depend on it."""
        mean = np.array([observed.y.mean()])
        for _ in range(_MOST_ROUNDS):
            weights = np.broadcast_to(observed.cases / self.variance(mean, observed.sizes), observed.y.shape)
            before, mean = mean, self.mean(self.link(np.average(observed.y, weights=weights, keepdims=True)))
            if np.allclose(mean, before, rtol=1e-12, atol=0):
                break
        return mean

    def maximise(self, passes: Passes, design: Design, observed: Observed) -> tuple[Self, Vector, Matrix]:
        """The family with its own parameters, the coefficients of a full-rank design, and their information."""
        family, coef = self, np.zeros(len(design))
        if design.intercept:
            coef[0] = self.link(self.null_mean(observed))[0]
        for _ in range(_MOST_ROUNDS):
            coef, information = _fisher_scoring(family, passes, design, coef)
            if not family.parameters:
                break
            before, family = family, family.given(observed, _means(family, passes, design, coef))
            if np.allclose([*before.parameters.values()], [*family.parameters.values()], rtol=1e-8):
                break
        return family, coef, information


def _or_one(values: Vector | None) -> Vector | float:
    return 1.0 if values is None else values


def _fisher_scoring(family: GeneralizedLinear, passes: Passes, design: Design, coef: Vector) -> tuple[Vector, Matrix]:
    def evaluate(coef: Vector) -> tuple[Any, ...]:
        return summed(passes, partial(_likelihood_parts, family, design, coef))

    value, score, information = evaluate(coef)
    for _ in range(_MOST_STEPS):
        sizes = np.sqrt(information.diagonal())
        step = np.linalg.solve(information / np.outer(sizes, sizes) + 1e-14 * np.eye(len(coef)), score / sizes) / sizes
        expected_gain = step @ score
        while not (trial := evaluate(coef + step))[0] >= value - 1e-9 * abs(value) - 1e-9:
            step /= 2
        coef, (value, score, information) = coef + step, trial
        if expected_gain < _CONVERGED:
            break
    return coef, information


def _likelihood_parts(
    family: GeneralizedLinear, design: Design, coef: Vector, rows: Rows
) -> tuple[float, Vector, Matrix]:
    """These rows' log likelihood, score and expected information."""
    Z = design.matrix(rows)
    mean = family.mean(Z @ coef)
    slope, precision = family.slope(mean), rows.cases / family.variance(mean, rows.sizes)
    weighted = Z * (slope * np.sqrt(precision))[:, None]
    value = float(np.sum(rows.cases * family.log_likelihoods(rows.y, mean, rows.sizes)))
    return value, ((rows.y - mean) * slope * precision) @ Z, weighted.T @ weighted


def _means(family: GeneralizedLinear, passes: Passes, design: Design, coef: Vector) -> Vector:
    """In the order of the rows, which chunks do not keep."""
    index, linear = map(np.concatenate, zip(*passes(partial(_linear, design, coef)), strict=True))
    return family.mean(linear[np.argsort(index)])


def _linear(design: Design, coef: Vector, rows: Rows) -> tuple[Indices, Vector]:
    return rows.index, design.matrix(rows) @ coef


@dataclass(frozen=True, eq=False)
class _Part:
    index: Indices
    means: Vector
    leverage: Vector
    scores: Scores
    blind: Matrix


def _influence(family: GeneralizedLinear, design: Design, coef: Vector, root: Matrix, rows: Rows) -> _Part:
    Z = design.matrix(rows)
    mean = family.mean(Z @ coef)
    sd = np.sqrt(family.variance(mean, rows.sizes))
    Q, residuals = (Z @ root) * (family.slope(mean) / sd)[:, None], (rows.y - mean) / sd
    leverage = np.einsum("ij,ij->i", Q, Q)
    inflated = hc3_residuals(residuals, leverage) if rows.cluster is None else residuals
    return _Part(rows.index, mean, leverage, Scores.of(Q * inflated[:, None], rows), Q[leverage >= FULL_LEVERAGE])
