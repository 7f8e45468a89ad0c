"""Residual plots."""

import numpy as np
from scipy import special

from regreport.checks.classes import probability_bins
from regreport.checks.errors import standardised_residuals
from regreport.families.logit import LogisticFit
from regreport.inference.fit import Fit
from regreport.report.charts.chart import BLUE, GREY, HALF, ORANGE, Axis, Band, Chart, Line, Mark, Points, Rule, Text
from regreport.report.charts.plots.source import ChartSource, binned_means, trend, wide_if_alone
from regreport.solvers.logistic import probabilities

_HEIGHT = 48.0
_NAMED_ROWS = 3


def figures(source: ChartSource) -> dict[str, list[Chart]]:
    fit = source.workings.fit
    if fit is None or fit.exact or fit.n - len(fit.coef) < 2:
        return {}
    if isinstance(fit, LogisticFit):
        main = [_binned_residuals(source, fit), _leverage(source, fit)]
    else:
        main = [*_against_fitted(source, fit), _leverage(source, fit)]
    return {"residuals": main, "suspects": _suspects(source, fit)}


def _against_fitted(source: ChartSource, fit: Fit) -> list[Chart]:
    rows, everyone = source.rows, standardised_residuals(fit)
    fitted, residuals = fit.design.matrix(rows) @ fit.coef, fit.residuals[rows.index]
    roots = np.sqrt(np.abs(everyone[np.searchsorted(source.study.subsample.index, rows.index)]))
    x = Axis(f"Fitted {source.target}")
    ordered = np.sort(everyone)
    # Every point of the tails, and enough of the middle to look the same.
    ranks = np.unique(np.r_[0:100, -100:0, np.linspace(0, len(ordered) - 1, 800).astype(int)] % len(ordered))
    normal = special.ndtri((ranks + 0.625) / (len(ordered) + 0.25))
    return [
        Chart(
            marks=[Rule(y=0), Points(fitted, residuals), trend(fitted, residuals)],
            x=x,
            y=Axis("Residual"),
            title="Residuals against fitted",
            height=_HEIGHT,
        ),
        Chart(
            marks=[Line(normal[[0, -1]], normal[[0, -1]], GREY, "--", width=0.7), Points(normal, ordered[ranks])],
            x=Axis("Normal quantile"),
            y=Axis("Standardised residual"),
            title="Normal Q-Q",
            height=_HEIGHT,
        ),
        Chart(
            marks=[Points(fitted, roots), trend(fitted, roots)],
            x=x,
            y=Axis("Root of |standardised|"),
            title="Scale-location",
            height=_HEIGHT,
        ),
    ]


def _leverage(source: ChartSource, fit: Fit) -> Chart:
    assert source.workings.diagnostics
    top = source.workings.diagnostics.top_cooks
    shown = np.union1d(source.rows.index, top)
    shown = shown[np.isfinite(fit.cooks[shown])]

    def standardised(positions: np.ndarray) -> np.ndarray:
        leverage = fit.leverage[positions]
        size = np.sqrt(fit.cooks[positions] * len(fit.coef) * (1 - leverage) / np.maximum(leverage, 1e-300))
        return size * np.sign(fit.residuals[positions])

    x, y = fit.leverage[shown], standardised(shown)
    right, reach = float(x.max(initial=1e-9)) * 1.08, max(float(np.abs(y).max(initial=0)) * 1.12, 2.5)
    grid = np.linspace(right / 200, min(right, 0.999), 80)
    marks: list[Mark] = [Rule(y=0), Points(x, y)]
    for distance, dashes in ((0.5, "--"), (1, "-")):
        contour = np.sqrt(distance * len(fit.coef) * (1 - grid) / grid)
        if contour[-1] < reach:
            inside = np.where(contour < 1.2 * reach, contour, np.nan)
            marks.append(
                Line([*grid, np.nan, *grid], [*inside, np.nan, *-inside], ORANGE, dashes, f"Cook’s {distance}", 0.7)
            )
    named: list[Text] = []
    for position, height in zip(top[:_NAMED_ROWS], standardised(top[:_NAMED_ROWS]), strict=True):
        label = Text(fit.leverage[position], height, str(source.study.row_number(position)))
        if all(abs(label.x - other.x) > 0.15 * right or abs(label.y - other.y) > 0.22 * reach for other in named):
            named.append(label)
    axes = Axis("Leverage", limits=(0, right)), Axis("Standardised residual", limits=(-reach, reach))
    return Chart(marks=[*marks, *named], x=axes[0], y=axes[1], title="Leverage", height=_HEIGHT)


def _binned_residuals(source: ChartSource, fit: LogisticFit) -> Chart:
    event = source.study.y == len(source.study.classes) - 1
    bins = probability_bins(fit.chances[-1], event, most=25)
    marks: list[Mark] = [
        Band(bins.predicted, -2 * bins.std_error, 2 * bins.std_error, GREY),
        Rule(y=0),
        Line(bins.predicted, bins.observed - bins.predicted, BLUE, "", marked=True),
    ]
    x = Axis(f"Fitted probability of {source.event}")
    return Chart(marks=marks, x=x, y=Axis("Observed less fitted"), title="Binned residuals", width=HALF, height=_HEIGHT)


def _suspects(source: ChartSource, fit: Fit) -> list[Chart]:
    """Residuals against the features that a check named, and over time."""
    study, findings, rows = source.study, source.workings.findings, source.rows
    named = [
        name for check in ("linearity", "constant_variance") if check in findings for name in findings[check].features
    ]
    patterns = findings["independence"].evidence.get("patterns", [])
    times = [each["column"] for each in patterns if each["kind"] == "serial"][:1]
    names = list(dict.fromkeys(named))[: 3 - len(times)]
    width = wide_if_alone(len(names) + len(times))
    if isinstance(fit, LogisticFit):
        event = rows.y == len(study.classes) - 1
        residuals, label = (event - probabilities(fit.scores(fit.design.matrix(rows)))[-1], "Observed less fitted")
    else:
        residuals, label = fit.residuals[rows.index], "Residual"
    charts = []
    for name in names:
        axis, marks = source.against(name, residuals)
        charts.append(Chart(marks=[Rule(y=0), *marks], x=axis, y=Axis(label), width=width, height=44))
    for name in times:
        when = study.values_of(name, rows.index)
        marks = [Rule(y=0), Points(when, residuals), Line(*binned_means(when, residuals, 24), ORANGE)]
        charts.append(Chart(marks=marks, x=source.axis(name), y=Axis(label), width=width, height=44))
    return charts
