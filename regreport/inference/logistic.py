"""Logistic regression on the usable rows, equal to R's `glm` and `multinom`."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.linalg import solve_triangular

from regreport.data.chunks import Chunks
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.summaries import Summaries
from regreport.inference.aliasing import without_aliased
from regreport.inference.fit import NORMAL_DF, Fit, f_test
from regreport.inference.robust import Sandwich, Scores
from regreport.inference.separation import Separation, deciding_rows, find_separation
from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.firth import firth
from regreport.solvers.logistic import class_chances, log_losses, maximum_likelihood
from regreport.solvers.sweeps import sweep_of


@dataclass(frozen=True, kw_only=True, eq=False)
class LogisticFit(Fit):
    """Residuals are those of the last class against the rest."""

    null_deviance: float
    firth: bool
    # Classes by rows.
    chances: Matrix
    # Of each column of the design, without the weights that `R` has.
    column_sds: Vector

    @property
    def deviance(self) -> float:
        return -2 * self.log_likelihood

    def scores(self, Z: Matrix) -> Matrix:
        """Each class's log odds against the first."""
        return np.vstack([np.zeros(len(Z)), self.coef.reshape(-1, Z.shape[1]) @ Z.T])


def fit_logistic(chunks: Chunks) -> tuple[LogisticFit | None, Separation | None]:
    """No fit where terms outnumber rows, or where more than two classes are separated."""
    study = chunks.study
    y, n_classes = study.y, len(study.classes)
    design, unweighted = without_aliased(chunks, Summaries.of(chunks, study.design))
    if len(study) <= len(design) or len(design) == design.intercept:
        return None, None
    rows = deciding_rows(chunks, design)
    separation = find_separation(study, design, rows)
    if separation and n_classes > 2:
        return None, separation

    coef, information = _estimate(chunks, design, rows, is_separated=separation is not None)
    try:
        R = np.linalg.cholesky(information).T
    except np.linalg.LinAlgError:
        return None, separation
    root = solve_triangular(R, np.eye(len(coef)))
    chances, (leverage, cooks) = np.empty((n_classes, len(y))), np.empty((2, len(y)))
    sandwich = Sandwich(study, len(coef))
    for part in chunks.map(partial(_influence, design, coef, root), 3 * len(coef)):
        chances[:, part.index], leverage[part.index], cooks[part.index] = part.chances, part.leverage, part.cooks
        sandwich.add(part.scores)

    log_likelihood = -float(log_losses(chances, y).sum())
    counts = np.bincount(y)
    null_shares = counts / len(y) if design.intercept else np.full(len(counts), 1 / n_classes)
    null_deviance = -2 * float(counts @ np.log(null_shares))
    slopes = (len(design) - design.intercept) * (n_classes - 1)
    spread = np.maximum(chances[-1] * (1 - chances[-1]), 1e-300)
    fit = LogisticFit(
        study=study,
        design=design,
        aliased=study.design.labels_not_in(design),
        coef=coef,
        root=root,
        sigma=1.0,
        df=NORMAL_DF,
        robust=sandwich.finish("hc0", len(y), NORMAL_DF, np.empty((0, len(coef)))),
        estimates=(design.to_original @ coef.reshape(-1, len(design)).T).T.ravel(),
        log_likelihood=log_likelihood,
        n_parameters=len(coef),
        overall=f_test(max(null_deviance + 2 * log_likelihood, 0) / slopes, slopes, NORMAL_DF),
        R=R if n_classes == 2 else unweighted.R,
        residuals=((y == n_classes - 1) - chances[-1]) / np.sqrt(spread),
        leverage=leverage,
        cooks=cooks,
        null_deviance=null_deviance,
        firth=separation is not None,
        chances=chances,
        column_sds=np.linalg.norm(unweighted.R[design.intercept :], axis=0) / np.sqrt(len(y)),
    )
    return fit, separation


def _estimate(chunks: Chunks, design: Design, rows: Rows, is_separated: bool) -> tuple[Vector, Matrix]:
    """The coefficients and their information. `rows` give a start that saves most passes over a large table."""
    study = chunks.study
    start = np.zeros((len(study.classes) - 1, len(design)))
    if len(rows) < len(study):
        # The slight ridge keeps the start finite whatever these rows lack.
        start = maximum_likelihood(sweep_of(design.matrix(rows), rows.y), start, l2=1.0)[0]
    if is_separated:
        return firth(chunks.sweep(design), start[0])
    coef, information = maximum_likelihood(chunks.sweep(design), start)
    return coef.ravel(), information


@dataclass(frozen=True, eq=False)
class _Part:
    index: Indices
    chances: Matrix
    leverage: Vector
    cooks: Vector
    scores: Scores


def _influence(design: Design, coef: Vector, root: Matrix, rows: Rows) -> _Part:
    """Pregibon's leverage and one-step Cook's distance, and the scores for the sandwich."""
    Z, blocks = design.matrix(rows), root.reshape(-1, len(design), len(coef))
    chances = class_chances(coef, Z)
    expected, observed, leverage = *np.zeros((2, len(rows), len(coef))), np.zeros(len(rows))
    for k, chance in enumerate(chances[1:]):
        rotated = Z @ blocks[k]
        expected += chance[:, None] * rotated
        observed += (rows.y == k + 1)[:, None] * rotated
        leverage += chance * np.einsum("ij,ij->i", rotated, rotated)
    leverage = (leverage - np.einsum("ij,ij->i", expected, expected)) / len(blocks)
    scores = observed - expected
    room = np.where(leverage < 1 - 1e-6, 1 - leverage, np.nan)
    cooks = np.einsum("ij,ij->i", scores, scores) / (len(coef) * room**2)
    return _Part(rows.index, chances, leverage, cooks, Scores.of(scores, rows.cluster))
