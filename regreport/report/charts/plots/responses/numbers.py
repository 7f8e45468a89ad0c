"""The charts of a target of numbers, whatever its family."""

from dataclasses import replace

import numpy as np
from scipy import special

from regreport.checks.residuals import standardised_residuals
from regreport.inference.fit import Fit
from regreport.prediction.intervals import Exact
from regreport.report.charts.chart import GREY, MOST_POINTS, ORANGE, Axis, Band, Chart, Line, Mark, Points, Rule
from regreport.report.charts.plots.marks import WIDE, diagonal, trend
from regreport.report.charts.plots.responses.response import RESIDUALS_HEIGHT, SOLE_FIT_HEIGHT, SOLE_FIT_STEPS, Response
from regreport.report.charts.plots.source import along_feature
from regreport.report.numbers import significant
from regreport.runtime.arrays import Vector

# A Q-Q plot has every point of the tails, and enough of the middle to look the same.
_TAIL_POINTS, _MIDDLE_POINTS = 100, 800


class Numbers(Response):
    @property
    def subject(self) -> str:
        return self.source.target

    def against_feature(self, name: str, width: float) -> Chart:
        axis, marks = self.source.against(name, self.source.rows.y)
        return Chart(marks=marks, x=axis, y=Axis(self.subject), width=width, height=44)

    def sole_fit(self, fit: Fit, name: str) -> Chart:
        source, study = self.source, fit.study
        grid, along = along_feature(study.subsample, study.features[name], SOLE_FIT_STEPS)
        points = source.rows if study is source.study else study.subsample.thinned(len(source.rows), 0)
        found = fit.contrasts(fit.design.matrix(along))
        mean = fit.inverse_link(found.estimate)
        marks: list[Mark] = []
        # Single rows have a band of one width only where the mean does not settle their variance.
        if study.family.scale == "difference":
            typical = replace(along, weight=np.full(len(grid), np.median(points.weights)), designs={})
            below, above = Exact(fit, study.settings.level).offsets(typical, mean)
            marks.append(Band(grid, mean + below, mean + above, GREY, 0.16))
        marks += [
            Band(grid, fit.inverse_link(found.low), fit.inverse_link(found.high), opacity=0.28),
            Points(points.column(name), points.y),
            Line(grid, mean, ORANGE, width=1.4),
        ]
        return Chart(marks=marks, x=source.axis(name), y=Axis(self.subject), width=WIDE, height=SOLE_FIT_HEIGHT)

    def predictions(self, part: str) -> Chart:
        source = self.source
        actual, predicted = source.held_out(part)
        shown = np.random.default_rng(0).permutation(len(actual))[:MOST_POINTS]
        target = source.label(source.study.target.name)
        return Chart(
            marks=[diagonal(actual[shown].min(), actual[shown].max()), Points(predicted[shown], actual[shown])],
            x=Axis(source.say("charts.predicted-regression", subject=target)),
            y=Axis(source.say("charts.actual", target=target)),
        )

    def prediction_lines(self, prediction: Vector) -> list[str]:
        return [significant(float(prediction[0]))]

    def beside_errors(self) -> list[Chart]:
        return [self.predictions("test")] if "test" in self.source.results["comparison"]["parts"] else []

    def drawn_residuals(self, fit: Fit) -> Vector:
        return fit.residuals[self.source.rows.index]

    def residual_charts(self, fit: Fit) -> list[Chart]:
        source, rows = self.source, self.source.rows
        fitted = fit.mean_at(fit.design.matrix(rows))
        residuals = self.drawn_residuals(fit)
        standardised = standardised_residuals(fit)
        drawn = np.searchsorted(source.study.subsample.index, rows.index)
        roots = np.sqrt(np.abs(standardised[drawn]))
        x = Axis(source.say("charts.fitted", target=self.subject))
        against_fitted = Chart(
            marks=[Rule(y=0), Points(fitted, residuals), trend(fitted, residuals)],
            x=x,
            y=Axis(source.say("charts.residual-regression")),
            title=source.say("charts.residuals-against-fitted"),
            height=RESIDUALS_HEIGHT,
        )
        scale_location = Chart(
            marks=[Points(fitted, roots), trend(fitted, roots)],
            x=x,
            y=Axis(source.say("charts.root-of-standardised")),
            title=source.say("charts.scale-location"),
            height=RESIDUALS_HEIGHT,
        )
        return [against_fitted, self._normal_quantiles(standardised), scale_location]

    def _normal_quantiles(self, standardised: Vector) -> Chart:
        ordered, count = np.sort(standardised), len(standardised)
        tails = np.arange(-_TAIL_POINTS, _TAIL_POINTS) % count
        ranks = np.union1d(tails, np.linspace(0, count - 1, _MIDDLE_POINTS).astype(int))
        # Blom's plotting positions, for ranks that start at 0.
        normal = special.ndtri((ranks + 0.625) / (count + 0.25))
        return Chart(
            marks=[diagonal(normal[0], normal[-1]), Points(normal, ordered[ranks])],
            x=Axis(self.source.say("charts.normal-quantile")),
            y=Axis(self.source.say("charts.standardised-residual")),
            title=self.source.say("charts.normal-qq"),
            height=RESIDUALS_HEIGHT,
        )
