"""Least squares with an effect for each absorbed level, as a model that predicts."""

import numpy as np

from regreport.prediction.models.base import Blocks, Model, Trainer
from regreport.prediction.predictors.linear import WithLevels
from regreport.runtime.threads import in_threads
from regreport.solvers.absorbing import Absorber, indicators
from regreport.solvers.least_squares import ALIAS_TOLERANCE, least_squares
from regreport.solvers.summary import Standardised, Summary


def build(name: str, trainer: Trainer) -> Model:
    if not trainer.estimable:
        return Model.absent(name, "too_few_rows")
    study, design, sample = trainer.study, trainer.study.design, trainer.study.in_memory
    assert study.levels is not None and sample.levels is not None
    all_levels, n_levels = sample.levels, int(study.levels.max()) + 1

    def fit(blocks: Blocks) -> WithLevels:
        inside = np.flatnonzero(np.isin(sample.block, list(blocks)))
        weights = None if sample.weight is None else sample.weight[inside]
        absorber = Absorber(all_levels[:, inside], n_levels, weights)
        columns = np.empty((len(inside), len(design) + 1))
        columns[:, :-1], columns[:, -1] = design.matrix(sample)[inside], sample.y[inside]
        squares = np.einsum("i,ij,ij->j", sample.weights[inside], columns, columns)
        effects = absorber.effects(absorber.sums(columns), squares)
        columns -= indicators(absorber.levels, n_levels).T @ effects

        summary = Summary.of(columns[:, :-1], columns[:, -1], weights)
        # What the levels leave of a column is judged against all that it had.
        within = Standardised.of(summary, intercept=True)
        varies = np.isfinite(within.scales) & (within.scales > ALIAS_TOLERANCE * np.sqrt(squares[1:-1] / squares[0]))
        kept = np.flatnonzero([True, *varies])
        coef = np.zeros(len(design))
        coef[kept] = least_squares(summary.select(kept)).coef()
        return WithLevels(design, coef, effects[:, -1] - effects[:, :-1] @ coef)

    final = fit(trainer.train)
    by_fold = list(in_threads(fit, [fold.train for fold in trainer.folds]))
    return trainer.model(
        name,
        fit,
        final=final,
        by_fold=by_fold,
        coefficients=design.named(final.coef),
        fitted_on=trainer.sampled(sample),
    )
