"""The gradient-descent solvers, run on standardised features and a centred target."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from regreport.prediction.models.base import Blocks, Linear, Model, Trainer, linear
from regreport.runtime.errors import InputError
from regreport.solvers.descent import Descent, descend


@dataclass(frozen=True, eq=False)
class DescentDetails:
    terms: list[str]
    run: Descent


def build(name: str, trainer: Trainer) -> Model:
    study, settings = trainer.study, trainer.study.settings
    if not trainer.estimable:
        return Model.absent(name, "too_few_rows")

    @cache
    def run(blocks: Blocks) -> Descent:
        problem = trainer.standardised(blocks)
        if name == "gd":
            # Scaled so that the mean over the summary's few rows is the mean over all rows.
            X, y = (part * np.sqrt(len(problem.y)) for part in (problem.X, problem.y))
        else:
            rows = study.in_memory.within(blocks)
            X, y = problem.standardise(study.design.matrix(rows)), rows.y - study.offset - problem.y_mean
            X, y = (rows.weighted(part) / np.sqrt(rows.weights.mean()) for part in (X, y))
        return descend(
            X,
            y,
            method=name,
            learning_rate=settings.learning_rate,
            epochs=settings.epochs,
            batch_size=settings.batch_size,
            schedule=settings.schedule,
            intercept=False,
            seed=settings.seed,
        )

    def fit(blocks: Blocks) -> Linear:
        coef = run(blocks).coef
        if coef is None:
            raise InputError(f"{name} diverges at this --learning-rate. Lower it, or leave it out.")
        return linear(trainer.summaries, trainer.standardised(blocks).restore(coef))

    final = run(trainer.train)
    diverged = final.diverged or any(run(fold.train).diverged for fold in trainer.folds)
    params = {
        "converged": final.converged and not diverged,
        "diverged": diverged,
        "learning_rate": final.learning_rate,
        "schedule": settings.schedule,
        "momentum": final.momentum,
        "batch_size": final.batch_size,
        "epochs": int(final.epochs[-1]),
    }
    details = DescentDetails(study.design.labels[study.design.intercept :], final)
    if diverged:
        return Model.absent(name, "diverged", params=params, details=details)
    fitted_on = None if name == "gd" else trainer.sampled(study.in_memory)
    return trainer.model(name, fit, params=params, details=details, fitted_on=fitted_on)
