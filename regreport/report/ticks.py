"""Where an axis ends, and its ticks with their labels."""

import math
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator

from regreport.report.chart import Axis
from regreport.report.numbers import alike, significant


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: list[float]
    labels: list[str]


def scale_of(axis: Axis, values: np.ndarray, most: int) -> Scale:
    """For a logarithmic axis, `values` and the result are powers of ten."""
    if axis.names is not None:
        return Scale(-0.6, len(axis.names) - 0.4, list(range(len(axis.names))), list(axis.names))
    values = values[np.isfinite(values)]
    if axis.limits:
        values = np.log10(axis.limits) if axis.log else np.array(axis.limits)
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    pad = 0.04 * (high - low) if high - low > 1e-11 * abs(high) else abs(high) * 0.05 or 1.0
    low, high = low - pad, high + pad
    if axis.dated:
        return Scale(low, high, *_dates(low, high, most))
    if axis.log:
        shown = _round_powers(low, high, most)
        plain = all(1e-4 <= value < 1e7 for value in shown)
        labels = [significant(value, 3, trim=True) if plain else _power(value) for value in shown]
        return Scale(low, high, [math.log10(value) for value in shown], labels)
    ticks = _round_values(low, high, most, axis.whole)
    is_years = low > 1500 and high < 2200 and all(tick % 1 == 0 for tick in ticks)
    return Scale(low, high, ticks, [f"{tick:.0f}" for tick in ticks] if is_years else alike(ticks))


def _round_values(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=3 - (most < 4)).tick_values(low, high)
    return [float(tick) for tick in ticks if low <= tick <= high]


def _round_powers(low: float, high: float, most: int) -> list[float]:
    if high - low < 0.8:
        return _round_values(10**low, 10**high, most)
    decades = range(math.floor(low), math.ceil(high) + 1)
    for multiples in ((1, 2, 5), (1, 3), (1,)):
        shown = [m * 10.0**decade for decade in decades for m in multiples if low <= math.log10(m) + decade <= high]
        if len(shown) <= most + 1:
            return shown
    step = math.ceil(len(shown) / most)
    return [value for value in shown if round(math.log10(value)) % step == 0]


def _power(value: float) -> str:
    mantissa, exponent = f"{value:.1e}".split("e")
    return "1" if value == 1 else f"{mantissa.removesuffix('.0')}e{int(exponent)}".replace("-", "−")


def _dates(low: float, high: float, most: int) -> tuple[list[float], list[str]]:
    unit, days = next(
        pair
        for pair in (("Y", 365.25), ("M", 30.44), ("D", 1), ("m", 1 / 1440))
        if high - low > 2.5 * pair[1] or pair[0] == "m"
    )
    most = most if unit == "Y" else max(2, most // 2)
    stamps = (
        np.array(_round_values(low / days, high / days, most, whole=True)).astype(int).astype(f"datetime64[{unit}]")
    )
    ticks = stamps.astype("datetime64[m]").astype(int) / 1440
    return ticks.tolist(), [str(stamp).replace("T", " ") for stamp in stamps]
