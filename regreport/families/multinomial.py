"""Logistic regression for three or more classes, each against the first; equal to R's `multinom`."""

from dataclasses import replace

from regreport.data.chunks import Chunks
from regreport.data.summaries import Summaries
from regreport.families.family import Estimation
from regreport.families.logit import LogitFamily, LogitProblem
from regreport.solvers.logistic import maximum_likelihood
from regreport.spec.model import ModelSpec


class Multinomial(LogitFamily):
    name = "multinomial"

    def is_for(self, spec: ModelSpec, n_classes: int) -> bool:
        return n_classes > 2

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Estimation:
        if (problem := LogitProblem.of(chunks, summaries)) is None:
            return Estimation(None)
        if problem.separation:
            return Estimation(None, problem.separation)
        coef, information = maximum_likelihood(problem.sweep, problem.start())
        fit = problem.fit_at(coef.ravel(), information)
        # No one weighting of the design belongs to all classes, so collinearity is judged without any.
        return Estimation(replace(fit, R=problem.unweighted.R) if fit else None)
