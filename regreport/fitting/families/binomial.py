"""Logistic regression for two classes or for successes out of trials, equal to R's `glm`."""

import numpy as np
from scipy import special

from regreport.data.chunks import Chunks
from regreport.data.summaries import Summaries
from regreport.fitting.families.glm import GeneralizedLinear
from regreport.fitting.families.logit import LogitFamily, LogitProblem
from regreport.fitting.fit import Fit
from regreport.fitting.separation import Separation
from regreport.runtime.arrays import Vector
from regreport.solvers.firth import firth
from regreport.solvers.links import Logit
from regreport.solvers.logistic import maximum_likelihood


class Binomial(LogitFamily):
    """The family for two classes, which uses Firth's estimates under separation."""

    name = "binomial"

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Fit | Separation | None:
        if (problem := LogitProblem.of(chunks, summaries)) is None:
            return None
        sweep, start = problem.sweep, problem.start()
        coef, information = firth(sweep, start[0]) if problem.separation else maximum_likelihood(sweep, start)
        return problem.fit_at(self, coef.ravel(), information) or problem.separation


class Trials(GeneralizedLinear):
    name = "binomial"
    link = Logit()

    def variance(self, mean: Vector, sizes: Vector | float) -> Vector:
        return mean * (1 - mean) / sizes

    def log_kernel(self, y: Vector, mean: Vector, sizes: Vector | float) -> Vector:
        return sizes * (special.xlogy(y, mean) + special.xlog1py(1 - y, -mean))

    def log_constant(self, y: Vector, sizes: Vector | float) -> Vector:
        return -np.log1p(sizes) - special.betaln(y * sizes + 1, (1 - y) * sizes + 1)
