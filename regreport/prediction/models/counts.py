"""A family of counts as a model that predicts."""

from dataclasses import dataclass

import numpy as np

from regreport.data.chunks import passes_over
from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.families.glm import GeneralizedLinear
from regreport.families.likelihood import Observed, maximise
from regreport.prediction.models.base import FITTED_ROWS, Blocks, Model, Trainer
from regreport.runtime.arrays import Vector
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary


@dataclass(frozen=True, eq=False)
class Linked:
    design: Design
    coef: Vector
    family: GeneralizedLinear

    def __call__(self, rows: Rows) -> Vector:
        return self.family.mean(self.design.matrix(rows) @ self.coef)


def build(name: str, trainer: Trainer) -> Model:
    if not trainer.estimable:
        return Model.absent(name, "not_estimable")
    study, family = trainer.study, trainer.study.family
    assert isinstance(family, GeneralizedLinear)
    sample = study.sample(min(FITTED_ROWS, study.memory_rows))

    def fit(blocks: Blocks) -> Linked:
        rows = sample.within(blocks)
        kept = least_squares(Summary.of(study.design.matrix(rows), rows.y)).kept
        # These terms keep the centres of the whole design, whose coefficients theirs then are.
        design = Design(tuple(study.design.terms[column] for column in kept), study.design)
        fitted, own = maximise(family, passes_over(rows), design, Observed.of(rows.y, rows.sizes, rows.frequency))
        coef = np.zeros(len(study.design))
        coef[kept] = own
        return Linked(study.design, coef, fitted)

    final = fit(trainer.train)
    return trainer.model(
        name,
        fit,
        final=final,
        params=final.family.parameters,
        coefficients=study.design.named(final.coef),
        fitted_on=trainer.sampled(sample),
    )
