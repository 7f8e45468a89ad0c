"""An association put as sizes: so much more of the target goes with this move in a feature."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from regreport.data.terms import Feature
from regreport.inference.effects import (
    Setting,
    differences,
    is_logged,
    is_straight,
    landmarks,
    mean_design,
    moderators,
    natural_step,
    partners,
    proportional_step,
    round_to,
)
from regreport.inference.fit import Fit

_MOST_LEVELS = 40
# The first level is often the control, so it gives way only to a contrast this many times as wide.
_WIDER = 1.5
_CLOSER_MARKS = (0.02, 0.25, 0.5, 0.75, 0.98)
# The share of the rows that count as near a value.
_NEAR_SHARE = 0.15


@dataclass(frozen=True, kw_only=True)
class Change:
    """On the model's scale, with the stated interval. Levels and dates are given as text."""

    start: Any
    end: Any
    estimate: float
    low: float
    high: float
    # Another feature's value, where the size depends on it.
    given: Any = None
    # Of several classes, the one whose odds against the first these are.
    of_class: str | None = None

    @property
    def is_clear(self) -> bool:
        return self.low * self.high > 0

    @property
    def clarity(self) -> float:
        return abs(self.estimate) / (self.high - self.low + 1e-300)

    @property
    def least(self) -> float:
        """The size that the interval vouches for; negative if it includes zero."""
        return max(self.low, -self.high)


@dataclass(frozen=True, kw_only=True)
class Shape:
    # slope, doubling, levels, curve or interaction
    kind: str
    changes: list[Change]
    partner: str | None = None


def _shown(feature: Feature, value: float) -> Any:
    return feature.column.text_of(value) if feature.column.kind != "number" else float(value)


def changes_of(fit: Fit, name: str, moves: Sequence[tuple[float, float]], given: Setting | None = None) -> list[Change]:
    """For each class in turn, each move's change. Those without a robust error are left out."""
    features, given = fit.study.features, given or {}
    found = differences(fit, [({name: start, **given}, {name: end, **given}) for start, end in moves])
    classes = fit.block_classes
    guarded = found.robust if fit.guard is fit.robust or fit.unbounded else found.stated
    return [
        Change(
            start=_shown(features[name], start),
            end=_shown(features[name], end),
            estimate=float(found.estimate[position]),
            low=float(found.low[position]),
            high=float(found.high[position]),
            given=next((_shown(features[other], value) for other, value in given.items()), None),
            of_class=of_class,
        )
        for position, (of_class, (start, end)) in enumerate((each, move) for each in classes for move in moves)
        if np.isfinite(guarded.std_error[position]) and found.classical.std_error[position] > 0
    ]


def _common_levels(feature: Feature) -> list[float]:
    """One row is no evidence of a level's difference."""
    return feature.commonest(_MOST_LEVELS, least_rows=2).tolist()


def _level_moves(fit: Fit, name: str) -> list[tuple[float, float]]:
    """From the first level to each other; or from the lowest, where the first would hide the widest contrast."""
    first, *others = levels = _common_levels(fit.study.features[name]) or [0.0]
    moves = [(first, level) for level in others]
    if len(others) < 2 or fit.blocks > 1 or name in fit.study.settings.model_spec.reference:
        return moves
    changes = changes_of(fit, name, moves)
    if len(changes) < len(moves):
        return moves
    lowest = others[int(np.argmin([change.high for change in changes]))]
    highest = others[int(np.argmax([change.low for change in changes]))]
    across = changes_of(fit, name, [(lowest, highest)]) if lowest != highest else []
    if across and across[0].least > _WIDER * max(0, *(change.least for change in changes)):
        return [(lowest, level) for level in levels if level != lowest]
    return moves


def main_move(fit: Fit, name: str) -> tuple[float, float] | None:
    """One move that sums up a feature: across the bulk of its values, or between the levels that differ most."""
    feature = fit.study.features[name]
    if not feature.is_category:
        marks = landmarks(fit, name)
        moves = [(marks[0], marks[-1])] + ([] if is_straight(fit, name) else list(pairwise(marks)))
    else:
        levels = _common_levels(feature)
        moves = _level_moves(fit, name)
    changes = changes_of(fit, name, moves) if moves else []
    if feature.is_category and len(levels) > 2 and not any(change.is_clear for change in changes):
        changes = changes_of(fit, name, moves := list(combinations(levels[:12], 2)))
    if not changes:
        return None
    # A curve's ends are compared unless they nearly match, as in a U.
    best = max(changes, key=lambda change: change.least if feature.is_category else change.clarity)
    best = changes[0] if not feature.is_category and changes[0].clarity > best.clarity / 2 else best
    return next(
        move for move in moves if (_shown(feature, move[0]), _shown(feature, move[1])) == (best.start, best.end)
    )


def _misfits(fit: Fit, name: str, moves: Sequence[tuple[float, float]]) -> list[float]:
    """For each move, how much further than the fitted curve the rows near its ends go; zero within chance."""
    if (residuals := fit.linear_misfit()) is None:
        return [0.0] * len(moves)
    values = fit.study.values_of(name)

    @cache
    def misfit(value: float) -> float:
        distances = np.abs(values - value)
        near = residuals[distances <= np.quantile(distances, _NEAR_SHARE)]
        is_clear = len(near) >= 5 and near.mean() ** 2 * len(near) > 2 * near.var()
        return float(near.mean()) if is_clear else 0.0

    return [misfit(end) - misfit(start) for start, end in moves]


def _borne_out(fit: Fit, name: str, moves: Sequence[tuple[float, float]]) -> list[Change]:
    """The changes along a curve, or none if one has a clear direction that the rows near its ends do not show."""
    changes = changes_of(fit, name, moves)
    if len(changes) != len(moves):
        return changes
    for change, misfit in zip(changes, _misfits(fit, name, moves), strict=True):
        nearer_end = min(change.low, change.high, key=abs)
        if change.is_clear and (nearer_end + misfit) * nearer_end <= 0:
            return []
    return changes


def _along_curve(fit: Fit, name: str) -> list[Change]:
    """Leg by leg where the rows bear each out, else from end to end."""
    marks = _with_turn(fit, name, landmarks(fit, name))
    return _borne_out(fit, name, list(pairwise(marks))) or _borne_out(fit, name, [(marks[0], marks[-1])])


def _with_turn(fit: Fit, name: str, marks: list[float]) -> list[float]:
    """Where a curve clearly falls and then rises, or the reverse, its middle mark is the turning point."""
    if len(marks) < 2 or fit.blocks > 1 or fit.study.features[name].distinct < 10:
        return marks
    grid = np.linspace(marks[0], marks[-1], 21)
    heights = mean_design(fit, [{name: value} for value in grid]) @ fit.coef
    for position in {int(heights.argmin()), int(heights.argmax())} - {0, len(grid) - 1}:
        turning = [marks[0], round_to(float(grid[position]), (marks[-1] - marks[0]) / 20), marks[-1]]
        legs = _borne_out(fit, name, list(pairwise(turning)))
        sizes = [abs(leg.estimate) for leg in legs]
        # A smooth curve overshoots a step or a plateau, which is no turn.
        if legs and all(leg.is_clear for leg in legs) and min(sizes) > max(sizes) / 5:
            return turning
    return marks


def shape_of(fit: Fit, name: str) -> Shape | None:
    feature, partner = fit.study.features[name], next(iter(moderators(fit, name)), None)
    (middle,) = fit.study.quantiles(name, (0.5,))
    if feature.is_category:
        kind, moves = "levels", _level_moves(fit, name)
    elif is_straight(fit, name):
        start = feature.low if feature.distinct == 2 else middle
        kind, moves = "levels" if feature.distinct == 2 else "slope", [(start, start + natural_step(feature))]
    elif is_logged(fit, name):
        kind, moves = "doubling", [(middle, proportional_step(feature) * middle)]
    else:
        kind, moves = "curve", []
    changes = changes_of(fit, name, moves) if moves else []
    if kind == "curve":
        changes = _along_curve(fit, name)
    if kind in ("levels", "curve") and not partner and not any(change.is_clear for change in changes):
        # The feature as a whole matters, so the difference lies between other values than these.
        values = _common_levels(feature)[:12] if feature.is_category else landmarks(fit, name, _CLOSER_MARKS)
        others = changes_of(fit, name, list(combinations(values, 2))) if len(values) > 1 else []
        clear = sorted((change for change in others if change.is_clear), key=lambda change: -change.clarity)
        # Averaged over a partner, even an unclear change stands for a feature that matters.
        changes = clear[:1] or (changes if partners(fit, name) else [])
    if not changes:
        return None

    clearest = max(changes, key=lambda change: change.clarity)
    changes = [change for change in changes if change.of_class == clearest.of_class]
    if kind == "levels":
        changes = sorted(changes, key=lambda change: -change.least)[:2]
    if kind == "slope" and partner:
        other = fit.study.features[partner]
        values = _common_levels(other) if other.is_category else landmarks(fit, partner)
        slopes = [each for value in values for each in changes_of(fit, name, moves, {partner: value})]
        slopes = [each for each in slopes if each.of_class == clearest.of_class]
        if len(slopes) > 1:
            extremes = (min(slopes, key=lambda each: each.estimate), max(slopes, key=lambda each: each.estimate))
            kind, changes = "interaction", sorted(extremes, key=lambda each: -abs(each.estimate))
    if kind in ("slope", "interaction"):
        changes = [replace(change, start=0.0, end=natural_step(feature)) for change in changes]
    return Shape(kind=kind, changes=changes, partner=partner)
