"""Charts of training and held-out error against one setting, with the y axis limited to the region that matters."""

import numpy as np

from regreport.prediction.models.base import Curve
from regreport.prediction.tasks import task_of
from regreport.report.charts.chart import BLUE, ORANGE, Axis, Chart, Line, Mark, Rule, Zone, arrowheads
from regreport.report.charts.plots.source import ChartSource
from regreport.report.text.numbers import significant
from regreport.runtime.arrays import Mask, Vector

_MOST_DOTS = 20
# Errors that differ by more than this factor go on a logarithmic axis.
_WIDE_RANGE = 6
# The axis stays linear if training error falls below this share of the top error, as an exact fit's does.
_VANISHING = 1e-6
# Held-out error beyond this multiple of its minimum adds nothing, and would flatten the rest of the curve.
_EXPLODED = 2.0
# A learning curve gets more room: small samples are expected to do badly, and it shows how fast that passes.
_EXPLODED_ON_FEW_ROWS = 3.0
# A strong enough penalty always climbs to the baseline's error, which would hide the dip.
_PAST_THE_DIP = 1.3
_HEADROOM = 1.1
_LARGEST_PLAIN = 1e7
# Losses that differ by less than this share of the target's variance differ by rounding alone.
_ROUNDING = 1e-12
# A held-out loss this many times the best one's is shaded as under- or overfitting.
_WORSE = 1.05


def curve_chart(source: ChartSource, model: str, curve: Curve, width: float, height: float = 54) -> Chart:
    task = task_of(source.study)
    train, held_out = source.study.response.error_of(curve.train), source.study.response.error_of(curve.held_out)
    marked = len(curve.x) <= _MOST_DOTS
    marks: list[Mark] = [*_zones(source, curve)]
    if curve.chosen:
        marks.append(Rule(x=curve.chosen))
    # The dashed line lies on top, so that both show where they coincide.
    marks += [
        Line(curve.x, held_out, ORANGE, "-", source.say("charts.held-out"), width=1.4, marked=marked),
        Line(curve.x, train, BLUE, "--", source.say("charts.training"), marked=marked),
    ]
    top, limits = held_out.max(), None
    if top > _HEADROOM * (ceiling := _ceiling(curve, train, held_out)) > 0:
        top, limits = ceiling, (min(train.min(), held_out.min()), ceiling)
        x = curve.x[held_out > top] if marked else _crossings(curve, held_out > top)
        label = source.say("charts.off-axis-to", value=significant(held_out.max(), 2, largest=_LARGEST_PLAIN))
        marks.append(arrowheads(x, np.full(len(x), top), ORANGE, label))

    error = source.say(f"names.metric-{task.error}")
    if source.study.scale:
        error = source.say("charts.error-of", error=error, target=source.target)
    is_log = top > _WIDE_RANGE * held_out.min() > 0 and train.min() > _VANISHING * top
    is_penalty = curve.setting == "penalty"
    return Chart(
        marks=marks,
        x=Axis(source.say(f"charts.setting-{curve.setting}"), log=is_penalty, whole=not is_penalty),
        y=Axis(error, log=is_log, limits=limits),
        title=source.title(model),
        width=width,
        height=height,
    )


def _ceiling(curve: Curve, train: Vector, held_out: Vector) -> float:
    """Return the top of the y axis. It keeps the choice in view, and the underfitting side except for a penalty."""
    lowest = held_out.min()
    at_choice = held_out[np.abs(curve.x - curve.chosen).argmin()] if curve.chosen else lowest
    if curve.setting == "penalty":
        unpenalized = min(held_out[curve.x.argmin()], _EXPLODED * lowest)
        return float(max(_PAST_THE_DIP * lowest, _HEADROOM * unpenalized, _HEADROOM * at_choice))
    underfitted = held_out[curve.x < (curve.chosen or 0)].max(initial=0)
    exploded = _EXPLODED_ON_FEW_ROWS if curve.setting == "rows" else _EXPLODED
    return float(max(exploded * lowest, _HEADROOM * max(train.max(), underfitted, at_choice)))


def _crossings(curve: Curve, is_off: Mask) -> Vector:
    """Return the settings at which a dense curve has just left the axis."""
    changes = np.flatnonzero(is_off[1:] != is_off[:-1])
    return curve.x[np.where(is_off[changes], changes, changes + 1)]


def _zones(source: ChartSource, curve: Curve) -> list[Zone]:
    """Return the under- and overfitting zones, which extend from each end while held-out loss is above the best."""
    if curve.setting not in ("degree", "depth", "penalty") or not curve.chosen:
        return []
    order = np.argsort(curve.x)
    x, loss = curve.x[order], curve.held_out[order]
    is_penalty = curve.setting == "penalty"
    best = loss.argmin() if is_penalty else np.abs(x - curve.chosen).argmin()
    # An exact fit's losses differ by rounding alone.
    is_worse = loss > _WORSE * loss[best] + _ROUNDING * source.study.subsample.y.var()
    if curve.setting == "degree":
        # The choice is the lowest degree that is not clearly worse than the best.
        is_worse[:best] = True
    adequate = np.flatnonzero(~is_worse)
    first, last = adequate[0], adequate[-1]
    under, over = (source.say("charts.underfits"), BLUE), (source.say("charts.overfits"), ORANGE)
    left, right = (over, under) if is_penalty else (under, over)
    zones = []
    if first > 0:
        zones.append(Zone((x[first - 1] + x[first]) / 2, "left", *left))
    if last < len(x) - 1:
        zones.append(Zone((x[last] + x[last + 1]) / 2, "right", *right))
    return zones
