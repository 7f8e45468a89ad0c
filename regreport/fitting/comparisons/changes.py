"""Associations on the model's own scale: the change in the linear predictor for a move in a feature."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from regreport.data.terms import Feature
from regreport.data.vocabulary import CONTROL
from regreport.fitting.aliasing import linear_dependencies
from regreport.fitting.comparisons.effects import Setting, control_first, mean_design
from regreport.fitting.comparisons.estimable import are_estimable
from regreport.fitting.comparisons.overlap import Direction
from regreport.fitting.comparisons.records import Change
from regreport.fitting.fit import Fit

Move = tuple[float, float]

_MOST_LEVELS, _MOST_PAIRED, _FEW_LEVELS = 40, 12, 4
# A level is quoted if it has this share of the rows, or this many.
_LEAST_SHARE, _ENOUGH_ROWS = 0.01, 100
# In a small table a level needs this many rows, or as many as the median level has.
_FEW_ROWS = 8
# The first level is often the control, so it gives way only to a contrast this many times as wide.
_WIDER = 1.5
# Contrasts are weighted by their number of rows to this power.
_COUNT_EXPONENT = 0.25


def shown(feature: Feature, value: float) -> Any:
    return feature.column.text_of(value) if feature.column.kind != "number" else float(value)


def changes_of(
    fit: Fit, direction: Direction, moves: Sequence[Move], given: Setting | None = None
) -> dict[Move, Change]:
    """Return each move's change, for the surest class if there are several. Omit moves without a robust error."""
    features, name, given = fit.study.features, direction.name, given or {}
    if not moves:
        return {}
    means = mean_design(fit, [{name: value, **given} for move in moves for value in move])[:, direction.columns]
    found = fit.contrasts(fit.in_blocks((means[1::2] - means[::2]) @ direction.carried))
    guarded = found.robust if fit.claim_covariance is fit.robust or fit.unbounded else found.stated
    changes: dict[Move, Change] = {}
    for position, (of_class, move) in enumerate((each, move) for each in fit.equations for move in moves):
        change = Change(
            start=shown(features[name], move[0]),
            end=shown(features[name], move[1]),
            estimate=float(found.estimate[position]),
            low=float(found.low[position]),
            high=float(found.high[position]),
            given=next((shown(features[other], value) for other, value in given.items()), None),
            of_class=of_class,
        )
        has_error = np.isfinite(guarded.std_error[position]) and found.classical.std_error[position] > 0
        if has_error and (move not in changes or _least_size(change) > _least_size(changes[move])):
            changes[move] = change
    return changes


def common_levels(fit: Fit, name: str) -> list[float]:
    """Return the levels with enough rows to be quoted. One row is no evidence of a level's difference."""
    feature, blank = fit.study.features[name], fit.study.selection.blanks.get(name)
    if not feature.is_category:
        return [feature.low, feature.high]
    enough = max(2, min(_ENOUGH_ROWS, round(_LEAST_SHARE * len(fit.study))))
    usual = int(np.median(feature.counts if feature.counts is not None else 0))
    for least_rows in (max(enough, min(_FEW_ROWS, usual)), 2):
        levels = feature.commonest(_MOST_LEVELS, least_rows).astype(float).tolist()
        if len(levels := [each for each in levels if not (blank and blank.implied_by and each == blank.value)]) > 1:
            break
    return levels


def _comparable(fit: Fit, name: str, levels: list[float]) -> list[float]:
    """Drop the levels that are aliased with another feature, leaving those that can be compared with each other."""
    if not (fit.aliased and 2 < len(levels) <= _MOST_PAIRED and any(name in each for each in linear_dependencies(fit))):
        return levels
    pairs = np.array(list(combinations(range(len(levels)), 2)))
    weights = np.diff(np.eye(len(levels))[pairs], axis=1)[:, 0]
    sound = pairs[are_estimable(fit, [{name: level} for level in levels], weights)]
    if not len(sound):
        return levels
    return [levels[each] for each in np.unique(sound[(sound == np.bincount(sound.ravel()).argmax()).any(1)])]


def level_moves(fit: Fit, direction: Direction) -> list[Move]:
    """Return the widest contrast that the rows support, and the next from the same level if that is clear too."""
    study, name = fit.study, direction.name
    feature, levels = study.features[name], common_levels(fit, name) or [0.0]
    baseline = control_first(study, name)[0] if feature.is_category else None
    levels = _comparable(fit, name, levels)
    every_level, blank = levels, study.selection.blanks.get(name)
    # The level for missing values is compared only where the other levels do not differ.
    levels = [level for level in levels if not (blank and level == blank.value)] if len(levels) > 2 else levels
    first, *others = levels = sorted(levels, key=lambda level: shown(feature, level) != baseline)
    is_chosen = name in study.selection.references or (name in study.settings.effect and baseline is not None)
    counts = dict(zip(feature.codes.tolist(), feature.counts.tolist(), strict=True)) if feature.is_category else {}  # type: ignore[union-attr]

    def scored(moves: list[Move]) -> dict[Move, float]:
        """Score each move by the least size within its interval, giving more weight to common levels."""
        found = changes_of(fit, direction, moves)
        return {
            move: _least_size(each) / sum(1 / counts.get(end, 1) for end in move) ** _COUNT_EXPONENT
            for move, each in found.items()
        }

    scores = scored([(first, level) for level in others])
    if len(others) > 1 and not is_chosen:
        changes = changes_of(fit, direction, list(scores))
        lowest = min(changes, key=lambda move: changes[move]["high"], default=(first, first))[1]
        starts = dict.fromkeys([lowest, max(levels, key=counts.__getitem__)])
        rivals = [scored([(start, level) for level in levels if level != start]) for start in starts if start != first]
        best = max(rivals, key=lambda each: max(each.values(), default=0), default={})
        # From a level in the middle, a comparison would leave one of the two ends unnamed.
        is_at_an_end = len({each["estimate"] > 0 for each in changes.values()}) == 1
        wider = (
            _WIDER if CONTROL.are_all_of(str(baseline or "")) or (len(levels) <= _FEW_LEVELS and is_at_an_end) else 1
        )
        scores = best if max(best.values(), default=0) > wider * max([0, *scores.values()]) else scores
    if len(every_level) > 2 and max(scores.values(), default=0) <= 0:
        # The feature as a whole matters, so the difference lies between other levels than these.
        scores = scored(list(combinations(dict.fromkeys([*levels[:_MOST_PAIRED], every_level[-1]]), 2)))
    ranked = sorted(scores, key=lambda move: -scores[move])
    return ranked[:1] + [move for move in ranked[1:] if move[0] == ranked[0][0] and scores[move] > 0][:1]


def _least_size(change: Change) -> float:
    """Return the least absolute size within the interval, or a negative number if it includes zero."""
    return max(change["low"], -change["high"])
