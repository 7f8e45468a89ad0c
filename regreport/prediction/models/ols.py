"""The two models that always run: the mean, and least squares."""

import numpy as np

from regreport.data.design import Design, Term
from regreport.prediction.models.base import Model, Trainer
from regreport.prediction.predictors.linear import Linear

_CONSTANT = Design((Term(),))


def build(name: str, trainer: Trainer) -> Model:
    study = trainer.study
    if name == "baseline":
        weighted = study.y if study.row_weights is None else study.y * study.row_weights
        totals, weights = (
            np.bincount(study.split.block, part, len(study.split.sizes)) for part in (weighted, study.row_weights)
        )
        return trainer.model(
            name,
            lambda blocks: Linear(_CONSTANT, totals[list(blocks)].sum(keepdims=True) / weights[list(blocks)].sum()),
        )
    if not trainer.estimable:
        return Model.absent(name, "too_few_rows")
    return trainer.model(name, trainer.least_squares)
