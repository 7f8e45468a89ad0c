"""A generalized linear family as a predictive model."""

import numpy as np

from regreport.data.chunks import passes_over
from regreport.data.design import Design
from regreport.fitting.families import family_of
from regreport.fitting.families.glm import GeneralizedLinear
from regreport.fitting.families.likelihood import Observed, maximise, starting_point
from regreport.fitting.pilot import pilot_rows
from regreport.prediction.models.base import FITTED_ROWS, Blocks, Model, Trainer
from regreport.prediction.predictors.linear import GLMPredictor
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Summary


def build(name: str, trainer: Trainer) -> Model:
    if not trainer.estimable:
        return Model.absent(name, "not_estimable")
    study, family = trainer.study, family_of(trainer.study)
    assert isinstance(family, GeneralizedLinear)
    sample = study.sample(min(FITTED_ROWS, study.memory_rows))
    near, start = starting_point(family, study.design, pilot_rows(study, study.design))

    def run(blocks: Blocks) -> tuple[GLMPredictor, dict[str, float]]:
        rows = sample.within(blocks)
        kept = least_squares(Summary.of(study.design.operand(rows), rows.y)).kept
        observed = Observed.of(rows.y, rows.sizes, rows.frequency)
        if len(kept) == len(study.design):
            fitted, own = maximise(near, passes_over(rows), study.design, observed, start)
        else:
            # The kept terms use the whole design's centres, so that their coefficients carry over to it.
            design = Design(tuple(study.design.terms[column] for column in kept), study.design)
            fitted, own = maximise(family, passes_over(rows), design, observed)
        coef = np.zeros(len(study.design))
        coef[kept] = own
        return GLMPredictor.of(study.design, coef, family.link), fitted.parameters

    final, parameters = run(trainer.train)
    return trainer.model(
        name,
        lambda blocks: run(blocks)[0],
        final=final,
        params=parameters,
        coefficients=study.design.named(final.coef),
        fitted_on=trainer.sampled(sample),
    )
