"""Unadjusted means along strong features that no finding names, which a reader of the data would expect to see."""

from collections.abc import Collection, Iterable

import numpy as np

from regreport.fitting.comparisons.mean_comparisons import difference, observed_comparison
from regreport.fitting.comparisons.means import Means
from regreport.fitting.comparisons.moves import observed_move
from regreport.fitting.comparisons.overlap import Overlap
from regreport.fitting.comparisons.records import MeanComparison
from regreport.fitting.comparisons.screen import Gain, Screen

# This is a second look at the same rows, so it asks for more than the first.
SECOND_LOOK_P = 0.005
# A strong feature explains this share of the target's variance, and this share of what the strongest explains alone.
WORTH_TELLING, _OF_STRONGEST = 0.03, 0.25
_MOST_TRIED, MOST_TOLD = 5, 3


def strong_features(screen: Screen) -> list[str]:
    """Return the features with a strong marginal association, strongest first."""
    alone = screen.alone
    least = max(WORTH_TELLING, _OF_STRONGEST * max(each.share for each in alone.values()))
    names = [name for name, each in alone.items() if each.share > least and each.p_value * len(alone) < SECOND_LOOK_P]
    return sorted(names, key=lambda name: -round(alone[name].share, 9))


def _gains_beside(screen: Screen, told: Collection[str], names: Iterable[str]) -> dict[str, Gain]:
    """Return the gains of the named features that clearly add to those already `told`."""
    beside = screen.beside([column for name in screen.names if name in told for column in screen.alone[name].columns])
    gains = {name: beside.gain(name) for name in names if name not in told}
    return {name: gain for name, gain in gains.items() if gain.p_value * len(screen.names) < SECOND_LOOK_P}


def unexplained(screen: Screen, told: Collection[str]) -> list[str]:
    """Return the strong features that keep much of their association after adjusting for those already `told`."""
    gains = _gains_beside(screen, told, strong_features(screen))
    return [name for name, gain in gains.items() if gain.share > _OF_STRONGEST * screen.alone[name].share]


def unsettled(screen: Screen, told: Collection[str]) -> list[str]:
    """Return the features that the screen finds beyond those `told`. Page one must not call their evidence weak."""
    if screen.study.survey:
        # The screen's tests ignore the design, so they are no evidence.
        return []
    return list(_gains_beside(screen, told, screen.names))


def strongest_alone(overlap: Overlap, screen: Screen, names: Collection[str]) -> dict[str, MeanComparison]:
    """Return unadjusted comparisons for the strongest of these features."""
    if not (names := [name for name in screen.names if name in names and name in overlap.fit.strength]):
        return {}
    found = observed_along(overlap, [name for name in strong_features(screen) if name in names][:_MOST_TRIED])
    return dict(list(found.items())[:MOST_TOLD])


def observed_along(overlap: Overlap, names: Iterable[str]) -> dict[str, MeanComparison]:
    """Return a comparison for each of these features along which the unadjusted means clearly differ."""
    every = {name: Means(overlap, overlap.direction(name)) for name in names}
    found = {name: observed_comparison(each, observed_move(each)) for name, each in every.items() if each.applies.any()}
    return {name: each for name, each in found.items() if each and _is_the_trend(every[name], each)}


def _is_the_trend(means: Means, comparison: MeanComparison) -> bool:
    """Tell whether all rows go the way of the two that are compared, which those of a curve that turns need not."""
    x, y = means.x[means.applies], means.observed[means.applies]
    return means.has_levels or bool(np.cov(x, y)[0, 1] * difference(comparison) > 0 or means.fit.blocks > 1)
