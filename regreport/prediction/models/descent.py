"""The gradient-descent solvers, run on standardised features and a centred target."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from regreport.prediction.models.base import Blocks, Model, Trainer, linear
from regreport.prediction.predictors.linear import Linear
from regreport.runtime.errors import InputError
from regreport.solvers.descent import Descent, descend

Pace = Literal["converges", "crawls", "overshoots", "closest", "diverges"]
# A rate is slow if it needs over this many times the epochs of the best.
_SLOW = 5
# The best rate counts as needing at least this many epochs, since a lucky one can converge in a single step.
_FEW_EPOCHS = 20
# Past this many terms, descent takes longer than the rest of a report, only to repeat least squares.
_MOST_UNASKED_TERMS = 500


@dataclass(frozen=True, eq=False)
class DescentDetails:
    terms: list[str]
    run: Descent
    # These are the normal equation's coefficients on the same rows, in original units.
    closed_form: dict[str, float]
    # With several learning rates, each one's run on the training rows, from the lowest rate.
    by_rate: list[tuple[Descent, Pace]]


def build(name: str, trainer: Trainer) -> Model:
    study, settings = trainer.study, trainer.study.settings
    if not trainer.estimable:
        return Model.absent(name, "too_few_rows")
    if len(study.design) > _MOST_UNASKED_TERMS and not (settings.learning_rate or settings.asks_for(name)):
        return Model.absent(name, "too_many_terms")

    @cache
    def run(blocks: Blocks, rate: float | None = settings.learning_rate) -> Descent:
        problem = trainer.standardised(blocks)
        if name == "gd":
            # Rescale so that the mean over the summary's few rows equals the mean over all rows.
            X, y = (part * np.sqrt(len(problem.y)) for part in (problem.X, problem.y))
        else:
            rows = study.in_memory.within(blocks)
            X, y = problem.standardise(study.design.matrix(rows)), rows.y - study.y_center - problem.y_mean
            X, y = (rows.weighted(part) / np.sqrt(rows.weights.mean()) for part in (X, y))
        return descend(
            X,
            y,
            method=name,
            learning_rate=rate,
            epochs=settings.epochs,
            batch_size=settings.batch_size,
            schedule=settings.schedule,
            intercept=False,
            seed=settings.seed,
        )

    def fit(blocks: Blocks) -> Linear:
        coef = run(blocks).coef
        if coef is None:
            raise InputError(f"{name} diverges at this --learning-rate. Lower it, or leave it out.", "diverges")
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
    later = [run(trainer.train, rate) for rate in settings.later_rates]
    by_rate = _paces([final, *later]) if later else []
    exact = linear(trainer.summaries, trainer.standardised(trainer.train).restore(final.exact))
    details = DescentDetails(
        study.design.labels[study.design.intercept :], final, exact.design.named(exact.coef), by_rate
    )
    if diverged:
        return Model.absent(name, "diverged", params=params, details=details)
    fitted_on = None if name == "gd" else trainer.sampled(study.in_memory)
    return trainer.model(name, fit, params=params, details=details, fitted_on=fitted_on)


def _paces(runs: Sequence[Descent]) -> list[tuple[Descent, Pace]]:
    """Label each run's pace. A slow run crawls if its rate is below the best run's, and overshoots otherwise."""
    if converged := [run for run in runs if run.converged]:
        best = min(converged, key=lambda run: run.epochs_needed)
    else:
        best = min(runs, key=lambda run: (run.diverged, run.losses[-1]))

    def pace(run: Descent) -> Pace:
        if run.diverged:
            return "diverges"
        if run.converged and run.epochs_needed <= _SLOW * max(best.epochs_needed, _FEW_EPOCHS):
            return "converges"
        if run is best:
            return "closest"
        return "crawls" if run.learning_rate < best.learning_rate else "overshoots"

    return [(run, pace(run)) for run in sorted(runs, key=lambda run: run.learning_rate)]
