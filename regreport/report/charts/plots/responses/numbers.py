"""The charts of a numeric target, whatever its family."""

from dataclasses import replace

import numpy as np
from scipy import special

from regreport.checks.residuals import standardised_residuals
from regreport.fitting.families import family_of
from regreport.fitting.fit import Fit
from regreport.prediction.intervals import Exact
from regreport.report.charts.chart import GREY, INK, MOST_POINTS, ORANGE, Axis, Band, Chart, Line, Mark, Points, Rule
from regreport.report.charts.plots.marks import WIDE, diagonal, trend
from regreport.report.charts.plots.responses.response import RESIDUALS_HEIGHT, SOLE_FIT_HEIGHT, SOLE_FIT_STEPS, Response
from regreport.report.charts.plots.source import along_feature
from regreport.report.phrases import words
from regreport.report.sections.figures import drawn_part
from regreport.report.text.numbers import significant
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

    def mean_axis(self) -> Axis:
        scale = self.source.study.scale
        return Axis(words.target_label(self.source.results), log=bool(scale and scale.log_base))

    def sole_fit(self, fit: Fit, name: str) -> Chart:
        source, study, rows = self.source, fit.study, self.source.rows
        axis = source.axis(name)
        grid, along = along_feature(study.subsample, study.features[name], SOLE_FIT_STEPS, axis)
        found = fit.contrasts(fit.design.matrix(along))
        marks: list[Mark] = []
        # A prediction band has constant width only where the variance does not depend on the mean.
        if family_of(study).link.scale == "difference":
            typical = replace(along, weight=np.full(len(grid), np.median(rows.weights)), designs={})
            offsets = Exact.of(fit.estimates).offsets(typical, found.estimate, study.settings.level)
            below, above = (source.mean_of(found.estimate + offset) for offset in offsets)
            marks.append(Band(grid, below, above, GREY, 0.16))
        marks += [
            Band(grid, source.mean_of(found.low), source.mean_of(found.high), opacity=0.28),
            Points(rows.column(name), source.unscaled(rows.y)),
            Line(grid, source.mean_of(found.estimate), ORANGE, width=1.4),
        ]
        if len(source.outliers):
            x, y = (study.table.columns[each].values.take(source.outliers) for each in (name, study.target.name))
            marks.append(Points(x, y, INK))
        return Chart(marks=marks, x=axis, y=self.mean_axis(), width=WIDE, height=SOLE_FIT_HEIGHT)

    def predictions(self, part: str) -> Chart:
        source = self.source
        actual, predicted = source.held_out(part)
        shown = np.random.default_rng(0).permutation(len(actual))[:MOST_POINTS]
        target = words.target_label(source.results)
        return Chart(
            marks=[diagonal(actual[shown].min(), actual[shown].max()), Points(predicted[shown], actual[shown])],
            x=Axis(source.say("charts.predicted-regression", subject=target)),
            y=Axis(source.say("charts.actual", target=target)),
        )

    def prediction_lines(self, prediction: Vector) -> list[str]:
        return [significant(float(prediction[0]))]

    def beside_errors(self) -> list[Chart]:
        part = drawn_part(self.source.results)
        return [self.predictions(part)] if part else []

    def drawn_residuals(self, fit: Fit) -> Vector:
        return fit.residuals[self.source.rows.index]

    def against_fitted(self, fit: Fit) -> Chart:
        source = self.source
        fitted, residuals = fit.fitted[source.rows.index], self.drawn_residuals(fit)
        return Chart(
            marks=[Rule(y=0), Points(fitted, residuals), trend(fitted, residuals)],
            x=Axis(source.say("charts.fitted", target=self.subject)),
            y=Axis(source.say("charts.residual-regression", scale=fit.link.scale)),
            title=source.say("charts.residuals-against-fitted"),
            height=RESIDUALS_HEIGHT,
        )

    def residual_charts(self, fit: Fit) -> list[Chart]:
        source, rows, against_fitted = self.source, self.source.rows, self.against_fitted(fit)
        # Counts need not be normal or have constant variance.
        if not fit.link.is_identity:
            return [against_fitted]
        fitted, standardised = fit.fitted[rows.index], standardised_residuals(fit)
        drawn = np.searchsorted(source.study.subsample.index, rows.index)
        roots = np.sqrt(np.abs(standardised[drawn]))
        scale_location = Chart(
            marks=[Points(fitted, roots), trend(fitted, roots)],
            x=against_fitted.x,
            y=Axis(source.say("charts.root-of-standardised")),
            title=source.say("charts.scale-location"),
            height=RESIDUALS_HEIGHT,
        )
        return [against_fitted, self._normal_quantiles(standardised), scale_location]

    def _normal_quantiles(self, standardised: Vector) -> Chart:
        ordered, count = np.sort(standardised), len(standardised)
        tails = np.arange(-_TAIL_POINTS, _TAIL_POINTS) % count
        ranks = np.union1d(tails, np.linspace(0, count - 1, _MIDDLE_POINTS).astype(int))
        # These are Blom's plotting positions, for ranks that start at 0.
        normal = special.ndtri((ranks + 0.625) / (count + 0.25))
        return Chart(
            marks=[diagonal(normal[0], normal[-1]), Points(normal, ordered[ranks])],
            x=Axis(self.source.say("charts.normal-quantile")),
            y=Axis(self.source.say("charts.standardised-residual")),
            title=self.source.say("charts.normal-qq"),
            height=RESIDUALS_HEIGHT,
        )
