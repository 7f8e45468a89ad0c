"""Logistic regression for two classes, equal to R's `glm`; by Firth's method where they are separated."""

from regreport.data.chunks import Chunks
from regreport.data.summaries import Summaries
from regreport.fitting.families.family import Estimation
from regreport.fitting.families.logit import LogitFamily, LogitProblem
from regreport.solvers.firth import firth
from regreport.solvers.logistic import maximum_likelihood
from regreport.spec.model import ModelSpec


class Binomial(LogitFamily):
    name = "binomial"

    def is_for(self, spec: ModelSpec, n_classes: int) -> bool:
        return n_classes == 2

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Estimation:
        if (problem := LogitProblem.of(chunks, summaries)) is None:
            return Estimation(None)
        sweep, start = problem.sweep, problem.start()
        coef, information = firth(sweep, start[0]) if problem.separation else maximum_likelihood(sweep, start)
        return Estimation(problem.fit_at(coef.ravel(), information), problem.separation)
