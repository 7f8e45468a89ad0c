"""The charts and labels that differ between a target of numbers and one of classes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from regreport.fitting.fit import Fit
from regreport.report.charts.chart import Axis, Chart
from regreport.report.charts.plots.source import ChartSource
from regreport.runtime.arrays import Vector

RESIDUALS_HEIGHT = 48.0
SOLE_FIT_HEIGHT = 60.0
SOLE_FIT_STEPS = 80


@dataclass(frozen=True)
class Response(ABC):
    source: ChartSource

    @property
    @abstractmethod
    def subject(self) -> str:
        """What is modelled: the target on the model's scale, or its event."""

    @abstractmethod
    def mean_axis(self) -> Axis:
        """For fitted values on the target's own scale."""

    @abstractmethod
    def against_feature(self, name: str, width: float) -> Chart:
        """The target as it was observed."""

    @abstractmethod
    def sole_fit(self, fit: Fit, name: str) -> Chart:
        """The fit across its only feature."""

    @abstractmethod
    def predictions(self, part: str) -> Chart:
        """How well the featured model predicts these rows."""

    @abstractmethod
    def residual_charts(self, fit: Fit) -> list[Chart]: ...

    @abstractmethod
    def drawn_residuals(self, fit: Fit) -> Vector:
        """For the rows that are drawn as points."""

    @abstractmethod
    def prediction_lines(self, prediction: Vector) -> list[str]:
        """One prediction, for a narrow box."""

    def beside_errors(self) -> list[Chart]:
        """What shares a figure with the models' errors."""
        return []

    def further_figures(self) -> dict[str, list[Chart]]:
        """Of the featured model, by name."""
        return {}
