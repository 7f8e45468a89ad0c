"""Proportional odds as a predictive model."""

import numpy as np

from regreport.data.response import ClassResponse
from regreport.prediction.models.base import FITTED_ROWS, Blocks, Model, Trainer
from regreport.prediction.predictors.linear import OrderedLogit
from regreport.solvers.cumulative import Cumulative
from regreport.solvers.least_squares import least_squares
from regreport.solvers.products import columns_of
from regreport.solvers.summary import Summary
from regreport.solvers.sweeps import sweep_of_batches

# Log odds beyond this on a training row suggest separation, and the ridge then keeps them finite.
_SUSPICIOUS_SCORE, _RIDGE = 12, 0.1


def build(name: str, trainer: Trainer) -> Model:
    if not trainer.estimable:
        return Model.absent(name, "not_estimable")
    study, design = trainer.study, trainer.study.design
    assert isinstance(study.response, ClassResponse)
    sample = study.sample(min(FITTED_ROWS, study.memory_rows))
    cumulative = Cumulative(len(study.classes), study.response.event)

    def fit(blocks: Blocks) -> OrderedLogit:
        rows = sample.within(blocks)
        kept = least_squares(Summary.of(design.operand(rows), rows.y)).kept
        Z, counts = columns_of(design.operand(rows), kept), np.bincount(rows.y, rows.weight, cumulative.n_classes)
        batches = [(Z, rows.y, rows.weight)]
        # A class that these rows lack gets half an average row, so that its probability stays above zero.
        if len(lacking := np.flatnonzero(counts == 0)):
            average = np.full((len(lacking), len(rows)), 1 / len(rows)) @ Z
            batches.append((average, lacking, np.full(len(lacking), 0.5)))
        sweep = sweep_of_batches(batches)
        start = cumulative.start(np.maximum(counts, 0.5), len(kept))
        own, cuts = cumulative.split(cumulative.maximum(sweep, start))
        if np.abs(Z @ own).max() > _SUSPICIOUS_SCORE:
            own, cuts = cumulative.split(cumulative.maximum(sweep, start, _RIDGE))
        coef = np.zeros(len(design))
        coef[kept] = own
        return OrderedLogit(design, coef, cuts)

    final = fit(trainer.train)
    coefficients = design.named(final.coef)
    return trainer.model(name, fit, final=final, coefficients=coefficients, fitted_on=trainer.sampled(sample))
