"""What every section's charts are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from regreport.checks.bands import equal_bands
from regreport.data.rows import Rows
from regreport.data.study import Study
from regreport.data.terms import Feature
from regreport.pipeline import Workings
from regreport.report.charts.chart import FULL, HALF, MOST_POINTS, ORANGE, THIRD, Axis, Line, Mark, Points
from regreport.report.numbers import given
from regreport.runtime.arrays import Vector

MODEL_TITLES = {"ols": "OLS", "elastic_net": "Elastic net", "gd": "Gradient descent", "sgd": "SGD", "sag": "SAG"}
MODEL_TITLES |= {"minibatch": "Mini-batch", "xgboost": "XGBoost", "mlp": "Neural network"}
_MOST_LEVELS = 6


def model_title(name: str) -> str:
    return MODEL_TITLES.get(name, name.capitalize())


def value_text(feature: Feature, value: float) -> str:
    return given(value, feature.is_year) if feature.column.kind == "number" else feature.column.text_of(value)


def panel_width(count: int) -> float:
    return HALF if count in (1, 2, 4) else THIRD


def wide_if_alone(count: int) -> float:
    return 0.7 * FULL if count == 1 else panel_width(count)


@dataclass(frozen=True, eq=False)
class ChartSource:
    workings: Workings
    # Each column's entry in the results.
    columns: Mapping[str, Mapping[str, Any]]

    title = staticmethod(model_title)

    @property
    def study(self) -> Study:
        return self.workings.study

    @cached_property
    def rows(self) -> Rows:
        """The rows that are drawn as points."""
        return self.study.subsample.thinned(MOST_POINTS, self.study.settings.seed)

    def label(self, name: str) -> str:
        column = self.columns[name]
        label = column["label"] or name
        return f"{label} ({column['unit']})" if column["unit"] and column["unit"] not in label else label

    @property
    def target(self) -> str:
        """On the model's scale."""
        study = self.study
        return f"{study.scale.name}({study.target.name})" if study.scale else self.label(study.target.name)

    @property
    def event(self) -> str:
        return f"{self.study.target.name} = {self.study.classes[-1]}"

    @property
    def loss(self) -> str:
        return "Log loss" if self.study.classes else f"RMSE of {self.target}" if self.study.scale else "RMSE"

    def shown_loss(self, losses: Vector) -> Vector:
        return losses if self.study.classes else np.sqrt(np.maximum(losses, 0))

    @cached_property
    def ranked(self) -> list[str]:
        """Features from strongest to weakest."""
        fit = self.workings.fit
        return list(fit.strength) if fit else self.rows.by_correlation()

    @property
    def sole_feature(self) -> str | None:
        (name, feature), *others = self.study.features.items()
        return None if others or feature.is_category or feature.distinct < 3 else name

    def axis(self, name: str, codes: Sequence[float] | Vector | None = None) -> Axis:
        """For a category, `codes` are the levels at 0, 1, 2, …"""
        column = self.study.table.columns[name]
        if codes is not None and column.kind == "category":
            return Axis(self.label(name), names=[column.text_of(code) for code in codes])
        is_binary = name in self.study.features and self.study.features[name].distinct == 2
        return Axis(self.label(name), dated=column.kind == "date", whole=is_binary)

    def positions(self, name: str, rows: Rows) -> tuple[Axis, Vector]:
        """A feature's axis and each row's place on it; NaN for a level that is not shown."""
        values = rows.column(name)
        if not self.study.features[name].is_category:
            return self.axis(name), values
        codes = self.study.features[name].commonest(_MOST_LEVELS)
        found = values == codes[:, None]
        return self.axis(name, codes), np.where(found.any(0), found.argmax(0), np.nan)

    def against(self, name: str, y: Vector) -> tuple[Axis, list[Mark]]:
        """Values for the drawn rows against a feature, with their running mean."""
        axis, x = self.positions(name, self.rows)
        if axis.names is None:
            return axis, [Points(x, y), trend(x, y)]
        jitter = np.random.default_rng(0).uniform(-0.22, 0.22, len(x))
        return axis, [Points(x + jitter, y), Line(*binned_means(x, y), ORANGE, "", marked=True)]


def binned_means(x: Vector, y: Vector, most: int = 10) -> tuple[Vector, Vector]:
    """Means of x and y in equal groups by x, or at each value where there are few."""
    x, y = x[~np.isnan(x)], y[~np.isnan(x)]
    values, band = np.unique(x, return_inverse=True)
    if len(values) > most:
        band = equal_bands(x, min(most, len(x) // 12))
    return np.bincount(band, x) / np.bincount(band), np.bincount(band, y) / np.bincount(band)


def trend(x: Vector, y: Vector) -> Line:
    """Left out where there are too few rows to average."""
    return Line(*binned_means(x, y, 10 if len(x) < 1000 else 16), ORANGE) if len(x) >= 24 else Line([], [])
