"""The two models that always run: the mean, and least squares."""

import numpy as np

from regreport.data.design import Design, Term
from regreport.models.base import Bench, Blocks, Linear, Model, linear
from regreport.solvers.least_squares import least_squares

_CONSTANT = Design((Term(),))


def build(name: str, bench: Bench) -> Model:
    study = bench.study
    if name == "baseline":
        weighted = study.y if study.weights is None else study.y * study.weights
        totals, weights = (
            np.bincount(study.split.block, part, len(study.split.sizes)) for part in (weighted, study.weights)
        )
        return bench.model(
            name,
            lambda blocks: Linear(_CONSTANT, totals[list(blocks)].sum(keepdims=True) / weights[list(blocks)].sum()),
        )
    if not bench.estimable:
        return Model.absent(name, "too_few_rows")

    def fit(blocks: Blocks) -> Linear:
        return linear(bench.summaries, least_squares(bench.summaries[blocks]).coef())

    return bench.model(name, fit)
