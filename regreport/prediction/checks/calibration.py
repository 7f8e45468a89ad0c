"""Whether held-out probabilities match the shares that are observed."""

from dataclasses import dataclass

import numpy as np
from scipy import special
from typing_extensions import TypedDict

from regreport.checks.bands import equal_bands
from regreport.checks.finding import Finding, Limits, bonferroni, graded
from regreport.fitting.model import FittedModel
from regreport.prediction.comparison import Comparison
from regreport.runtime.arrays import Mask, Vector

CALIBRATION_GAPS = Limits(caution=0.04, fail=0.08)
_FEWEST_ROWS_PER_BIN = 15


class CalibrationEvidence(TypedDict):
    """Of the class that is calibrated worst."""

    model: str
    gap: float
    """The typical gap between predicted and observed shares, beyond chance."""
    p_value: float


@dataclass(frozen=True, eq=False)
class Bins:
    """Rows in equal groups by predicted probability."""

    count: Vector
    predicted: Vector
    observed: Vector
    std_error: Vector


def check_calibration(model: FittedModel, comparison: Comparison) -> Finding[CalibrationEvidence]:
    featured, kept = comparison.featured, comparison.kept["cv"]
    probabilities, y = kept.predicted[comparison.scored.index(featured)], model.study.y[kept.index]
    # With two classes, the probabilities are complements, so one class is enough.
    classes = [1] if len(probabilities) == 2 else range(len(probabilities))
    p_value, gap = min(_hosmer_lemeshow(probability_bins(probabilities[k], y == k)) for k in classes)
    p_value = bonferroni(p_value, len(classes))
    evidence = CalibrationEvidence(model=featured, gap=gap, p_value=p_value)
    return Finding(graded(gap, CALIBRATION_GAPS, p_value), evidence=evidence)


def probability_bins(probability: Vector, happened: Mask, most: int = 10) -> Bins:
    band = equal_bands(probability, min(most, len(probability) // _FEWEST_ROWS_PER_BIN))
    count = np.bincount(band)
    variance = np.bincount(band, probability * (1 - probability)) / count
    return Bins(
        count=count,
        predicted=np.bincount(band, probability) / count,
        observed=np.bincount(band, happened) / count,
        std_error=np.sqrt(variance / count),
    )


def _hosmer_lemeshow(bins: Bins) -> tuple[float, float]:
    """Return a Hosmer-Lemeshow-style p-value, and the root mean square calibration error beyond chance."""
    # The added term allows for one unexpected outcome in a bin of near-certain rows.
    variance = bins.std_error**2 + 1 / bins.count**2
    squared_gaps = (bins.observed - bins.predicted) ** 2
    p_value = special.chdtrc(len(squared_gaps) + 1, (squared_gaps / variance).sum())
    excess = np.average(squared_gaps - variance, weights=bins.count)
    return float(p_value), float(np.sqrt(max(excess, 0)))
