"""The record of a finding's size."""

from dataclasses import dataclass, field

import numpy as np

from regreport.data.terms import Feature
from regreport.fitting.comparisons.changes import Move, changes_of
from regreport.fitting.comparisons.effects import natural_step, proportional_step
from regreport.fitting.comparisons.mean_comparisons import Curve, difference
from regreport.fitting.comparisons.means import Means
from regreport.fitting.comparisons.records import Change, LevelMean, MeanComparison

# An adjusted difference is a sliver below this share of the unadjusted one.
_SLIVER = 0.25


@dataclass(frozen=True, kw_only=True, eq=False)
class Size:
    feature: Feature
    # The kind is slope, doubling, levels, curve or interaction.
    kind: str
    changes: list[Change]
    # The list is empty where the rows support no comparison.
    comparisons: list[MeanComparison]
    moves: list[Move]
    # A curve of several legs that does not turn is also compared from end to end, and subgroups over all rows.
    across: MeanComparison | None = None
    # One move sums up the size, with its change in the mean and the class that this is about.
    move: Move
    difference: float
    of_class: int
    partner: str | None = None
    # The model's own size, clear or not, is near what simpler estimates say.
    is_borne_out: bool = False
    # The comparison is of unadjusted means, and not the model's.
    is_observed: bool = False
    # The size is small beside the target's spread, however certain.
    is_slight: bool = False
    # The unadjusted means clearly go the other way.
    reverses: bool = False
    # The means were corrected for a clear lack of fit.
    follows_rows: bool = False
    # The unadjusted means clearly differ from the adjusted ones, mainly because of `confounder` if that is set.
    is_unlike_rows: bool = False
    confounder: str | None = None
    # One end of the comparison is this far-off value, which is a group of its own.
    pile: float | None = None
    other_levels: list[LevelMean] = field(default_factory=list)
    # The adjusted means vary by this share of the target's variance.
    share: float = 0.0
    # The chart draws these curves, keyed by the partner's value.
    curves: dict[float | None, Curve] = field(default_factory=dict)

    @property
    def is_sliver(self) -> bool:
        """Return whether adjusting leaves only a small part of the unadjusted difference."""
        if not self.comparisons or self.partner or (self.kind == "curve" and len(self.comparisons) > 1):
            return False
        first, second = (each or 0 for each in self.comparisons[0]["observed"])
        return 0 < difference(self.comparisons[0]) / (second - first or np.inf) < _SLIVER

    @property
    def is_far_from_rows(self) -> bool:
        """Return whether a mean is further from the unadjusted one than half of its comparison's difference."""
        return any(
            abs((mean or 0) - (seen or 0)) > abs(difference(each)) / 2
            for each in self.comparisons
            for mean, seen in zip((each["start_mean"], each["end_mean"]), each["observed"], strict=True)
        )

    def opposes(self, other: "Size") -> bool:
        """Return whether the same feature goes the other way in another fit."""
        if sorted(self.move) != sorted(other.move) and "levels" in (self.kind, other.kind):
            return False
        slopes = [each.difference * (each.move[1] - each.move[0]) for each in (self, other)]
        return slopes[0] * slopes[1] < 0 and "curve" not in (self.kind, other.kind)


def changes_for(means: Means, kind: str, moves: list[Move], given: dict[str, float] | None = None) -> list[Change]:
    """Return the changes on the model's scale: one round step for a line, one doubling for a log, else the moves."""
    fit, feature = means.fit, means.feature
    middle = float(np.quantile(means.x[means.applies], 0.5, method="nearest"))
    if kind in ("slope", "doubling"):
        moves = [(middle, middle + natural_step(feature) if kind == "slope" else proportional_step(feature) * middle)]
    changes = list(changes_of(fit, means.direction, moves, given).values())
    return [each | {"start": 0.0, "end": natural_step(feature)} for each in changes] if kind == "slope" else changes
