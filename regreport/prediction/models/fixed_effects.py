"""Least squares with an effect for each absorbed level, as a model that predicts."""

from dataclasses import dataclass

import numpy as np

from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.prediction.models.base import Blocks, Model, Trainer
from regreport.runtime.arrays import Vector
from regreport.solvers.absorbing import indicators, level_effects
from regreport.solvers.least_squares import ALIAS_TOLERANCE, least_squares
from regreport.solvers.summary import Summary


@dataclass(frozen=True, eq=False)
class WithLevels:
    design: Design
    coef: Vector
    # Zero, which is their mean, for a level that the fit has not seen.
    effects: Vector

    def __call__(self, rows: Rows) -> Vector:
        return self.design.matrix(rows) @ self.coef + self.effects[rows.levels].sum(0)


def build(name: str, trainer: Trainer) -> Model:
    if not trainer.estimable:
        return Model.absent(name, "too_few_rows")
    study, design, sample = trainer.study, trainer.study.design, trainer.study.in_memory
    assert study.levels is not None
    n_levels = int(study.levels.max()) + 1

    def fit(blocks: Blocks) -> WithLevels:
        rows = sample.within(blocks)
        assert rows.levels is not None
        columns = np.column_stack([design.matrix(rows), rows.y])
        effects = level_effects(rows.levels, rows.weight, indicators(rows.levels, n_levels, rows.weight) @ columns)
        sizes = np.linalg.norm(columns[:, 1:-1], axis=0)
        for levels in rows.levels:
            columns -= effects[levels]
        slopes = columns[:, 1:-1]
        slopes[:, slopes.std(0) * np.sqrt(len(rows)) <= ALIAS_TOLERANCE * sizes] = 0
        coef = least_squares(Summary.of(columns[:, :-1], columns[:, -1], rows.weight)).coef()
        return WithLevels(design, coef, effects[:, -1] - effects[:, :-1] @ coef)

    final = fit(trainer.train)
    return trainer.model(
        name, fit, final=final, coefficients=design.named(final.coef), fitted_on=trainer.sampled(sample)
    )
