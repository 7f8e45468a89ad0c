"""Logistic regression on the usable rows, equal to R's `glm` and `multinom`."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from regreport.arrays import Indices, Matrix, Vector
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.study import Study
from regreport.inference.fit import NORMAL_DF, Fit, f_test
from regreport.inference.robust import Sandwich, Scores
from regreport.inference.separation import Separation, find_separation
from regreport.solvers.firth import firth
from regreport.solvers.least_squares import least_squares
from regreport.solvers.logistic import log_losses, maximum_likelihood, probabilities
from regreport.solvers.summary import Summary, triangle


@dataclass(frozen=True, kw_only=True, eq=False)
class LogisticFit(Fit):
    """Residuals are those of the last class against the rest."""

    null_deviance: float
    firth: bool
    # Classes by rows.
    chances: Matrix

    @property
    def deviance(self) -> float:
        return -2 * self.log_likelihood

    def scores(self, Z: Matrix) -> Matrix:
        """Each class's log odds against the first."""
        return _scores(self.coef, Z)


def _scores(coef: Vector, Z: Matrix) -> Matrix:
    return np.vstack([np.zeros(len(Z)), coef.reshape(-1, Z.shape[1]) @ Z.T])


def fit_logistic(study: Study) -> tuple[LogisticFit | None, Separation | None]:
    """No fit where terms outnumber rows, or where more than two classes are separated."""
    rows, n_classes = study.in_memory, len(study.classes)
    design = study.design.select(least_squares(Summary.of(study.design.matrix(rows), rows.y)).kept)
    design = study.design if len(design) == len(study.design) else design
    if len(rows) <= len(design) or len(design) == design.intercept:
        return None, None
    separation = find_separation(study, design, rows)
    if separation and n_classes > 2:
        return None, separation

    Z, y = design.matrix(rows), rows.y
    if separation:
        coef, information = firth(Z, y)
    else:
        coef, information = _statsmodels_fit(Z, y, maximum_likelihood(Z, y, n_classes))
    try:
        root = solve_triangular(np.linalg.cholesky(information).T, np.eye(len(coef)))
    except np.linalg.LinAlgError:
        return None, separation
    chances = probabilities(_scores(coef, Z))
    log_likelihood = -float(log_losses(chances, y).sum())
    counts = np.bincount(y)
    null_shares = counts / len(y) if design.intercept else np.full(len(counts), 1 / n_classes)
    null_deviance = -2 * float(counts[counts > 0] @ np.log(null_shares[counts > 0]))
    slopes = (len(design) - design.intercept) * (n_classes - 1)
    sandwich = Sandwich(study, len(coef))
    leverage, cooks = _influence(design, coef, root, rows, sandwich)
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
        R=np.linalg.cholesky(information).T if n_classes == 2 else triangle(Z),
        index=None if len(rows) == len(study) else rows.index,
        residuals=((y == n_classes - 1) - chances[-1]) / np.sqrt(spread),
        leverage=leverage,
        cooks=cooks,
        null_deviance=null_deviance,
        firth=separation is not None,
        chances=chances,
    )
    return fit, separation


def _statsmodels_fit(Z: Matrix, y: Indices, start: Matrix) -> tuple[Vector, Matrix]:
    from statsmodels.discrete.discrete_model import Logit, MNLogit

    model = (Logit if len(start) == 1 else MNLogit)(y, Z, check_rank=False, hasconst=True)
    # Separation has been ruled out, so probabilities that round to 0 or 1 are harmless.
    with warnings.catch_warnings(action="ignore"):
        result = model.fit(start_params=start.ravel(), method="newton", disp=False, skip_hessian=True)
        coef = np.asarray(result.params).T.ravel()
        if not np.isfinite(coef).all():
            coef = start.ravel()
        return coef, -model.hessian(coef)


def _influence(design: Design, coef: Vector, root: Matrix, rows: Rows, sandwich: Sandwich) -> tuple[Vector, Vector]:
    """Pregibon's leverage and one-step Cook's distance, with the scores going to the sandwich."""
    blocks = root.reshape(-1, len(design), len(coef))
    leverages, cooks = [], []
    for batch in rows.batches(3 * len(coef)):
        Z = design.matrix(batch)
        expected, observed, leverage = *np.zeros((2, len(batch), len(coef))), np.zeros(len(batch))
        for k, chance in enumerate(probabilities(_scores(coef, Z))[1:]):
            rotated = Z @ blocks[k]
            expected += chance[:, None] * rotated
            observed += (batch.y == k + 1)[:, None] * rotated
            leverage += chance * np.einsum("ij,ij->i", rotated, rotated)
        leverage = (leverage - np.einsum("ij,ij->i", expected, expected)) / len(blocks)
        scores = observed - expected
        sandwich.add(Scores.of(scores, batch.cluster))
        leverages.append(leverage)
        room = np.where(leverage < 1 - 1e-6, 1 - leverage, np.nan)
        cooks.append(np.einsum("ij,ij->i", scores, scores) / (len(coef) * room**2))
    return np.concatenate(leverages), np.concatenate(cooks)
