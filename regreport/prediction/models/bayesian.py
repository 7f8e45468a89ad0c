"""Bayesian linear regression, with credible intervals."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from regreport.prediction.models.base import Blocks, Model, Trainer, linear
from regreport.prediction.predictors.linear import Linear
from regreport.runtime.arrays import Vector
from regreport.solvers.bayesian import posterior


@dataclass(frozen=True, eq=False)
class Credible:
    """Credible intervals from the training rows, in original units. Powers and products are of centred features."""

    terms: list[str]
    mean: Vector
    low: Vector
    high: Vector


def build(name: str, trainer: Trainer) -> Model:
    def fit(blocks: Blocks) -> Linear:
        problem = trainer.standardised(blocks)
        return linear(trainer.summaries, problem.restore(posterior(problem).mean))

    design, problem = trainer.study.design, trainer.standardised(trainer.train)
    found = posterior(problem)
    per_unit = design.to_original.diagonal()[design.intercept :] / problem.scales
    half_width = special.stdtrit(found.df, (1 + trainer.study.settings.level) / 2) * found.scale
    # A term that never varies in the training rows has only its prior.
    half_width = np.where(per_unit == 0, np.nan, half_width)
    mean, low, high = (per_unit * (found.mean + sign * half_width) for sign in (0, -1, 1))
    details = Credible(design.labels[design.intercept :], mean, low, high)
    return trainer.model(name, fit, params={"prior_sd": found.prior_sd}, details=details)
