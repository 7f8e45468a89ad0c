"""Logistic regression for three or more classes, each against the first; equal to R's `multinom`.

Separated classes have no finite estimate; Firth's method gives one on request.
"""

from dataclasses import replace

from regreport.data.chunks import Chunks
from regreport.data.summaries import Summaries
from regreport.fitting.families.logit import LogitFamily, LogitProblem
from regreport.fitting.fit import Fit
from regreport.fitting.separation import Separation
from regreport.solvers.firth import firth
from regreport.solvers.logistic import maximum_likelihood

# Each of Firth's dozens of steps costs rows times squared coefficients; this limit keeps the total to a few seconds.
_MOST_FIRTH_WORK = 2e9


class Multinomial(LogitFamily):
    name = "multinomial"

    def fit(self, chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Fit | Separation | None:
        if (problem := LogitProblem.of(chunks, summaries)) is None:
            return None
        study, separation = chunks.study, problem.separation
        work = len(study) * (len(problem.design) * (len(study.classes) - 1)) ** 2
        if separation and (not study.settings.firth or work > _MOST_FIRTH_WORK):
            return separation
        sweep, start = problem.sweep, problem.start()
        coef, information = firth(sweep, start.ravel()) if separation else maximum_likelihood(sweep, start)
        fit = problem.fit_at(self, coef.ravel(), information)
        # No one weighting of the design belongs to all classes, so collinearity is judged without any.
        return replace(fit, R=problem.unweighted.R) if fit else separation
