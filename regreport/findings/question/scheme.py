"""Which values of a feature are compared, in terms that hold in any fit of the same table."""

from dataclasses import dataclass, replace
from itertools import combinations

from regreport.data.study import Study
from regreport.data.terms import Feature
from regreport.findings.question.records import Kind
from regreport.fitting.comparisons.effects import (
    control_first,
    is_logged,
    is_straight,
    landmarks,
    levels_of,
    natural_step,
    proportional_step,
)
from regreport.fitting.fit import Fit
from regreport.spec.names import number_text

# A value is a level's text or a number.
Value = str | float
# A combination is a weighted sum of settings, each of which gives values to some features.
Combination = list[tuple[float, dict[str, Value]]]

_MARKS = (0.1, 0.25, 0.5, 0.75, 0.9)


@dataclass(frozen=True)
class Move:
    """A change between two values of the feature, at level `given` of `by` or overall, minus that at `baseline`."""

    start: Value
    end: Value
    given: str | None = None
    baseline: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Scheme:
    feature: Feature
    kind: Kind
    # Means are given at these values. Levels start with the one that the others are compared with.
    values: list[Value]
    steps: list[tuple[Value, Value]]
    by: str | None
    # These are the levels of `by`, or [None] without it.
    givens: list[str | None]

    @property
    def overall(self) -> list[Move]:
        return [Move(*step) for step in self.steps]

    @property
    def within(self) -> list[Move]:
        return [Move(*step, given) for given in self.givens for step in self.steps]

    @property
    def differences(self) -> list[Move]:
        return [Move(*step, given, self.givens[0]) for given in self.givens[1:] for step in self.steps]

    @property
    def pairs(self) -> list[Move]:
        if self.kind != "levels" or len(self.values) < 3:
            return []
        return [Move(*pair, given) for given in self.givens for pair in combinations(self.values, 2)]

    def against_reference(self) -> "Scheme":
        """Return the scheme with the model's own reference level as the start of each step."""
        if self.kind != "levels" or (levels := levels_of(self.feature))[0] == self.values[0]:
            return self
        return replace(self, values=[*levels], steps=[(levels[0], level) for level in levels[1:]])

    def setting(self, value: Value, given: str | None) -> dict[str, Value]:
        return {self.feature.name: value, **({self.by: given} if self.by and given is not None else {})}

    def combination(self, move: Move) -> Combination:
        sides = [(1.0, move.given)] if move.baseline is None else [(1.0, move.given), (-1.0, move.baseline)]
        ends = ((1.0, move.end), (-1.0, move.start))
        return [(side * sign, self.setting(value, given)) for side, given in sides for sign, value in ends]

    def shown(self, value: Value) -> Value:
        is_date = self.feature.column.kind == "date" and not isinstance(value, str)
        return self.feature.column.text_of(float(value)) if is_date else value

    def shown_ends(self, move: Move) -> tuple[Value, Value]:
        if self.kind == "slope":
            return 0.0, natural_step(self.feature)
        return self.shown(move.start), self.shown(move.end)


def stored_value(study: Study, name: str, value: Value) -> float | None:
    """Return the value as this study encodes it (as a level or a number), or None for a level that it lacks."""
    feature = study.features[name]
    if feature.codes is not None:
        text = value if isinstance(value, str) else number_text(value)
        return dict(zip(levels_of(feature), feature.codes.tolist(), strict=True)).get(text)
    if isinstance(value, str) and feature.distinct == 2:
        return dict(zip(levels_of(feature), (feature.low, feature.high), strict=True)).get(value)
    return float(value)


def scheme_of(fit: Fit, name: str) -> Scheme:
    features, by = fit.study.features, fit.study.settings.by
    feature, givens = features[name], list[str | None](control_first(fit.study, by) if by else [None])
    kind: Kind
    steps: list[tuple[Value, Value]]
    if feature.is_category or feature.distinct == 2:
        levels = control_first(fit.study, name)
        steps = [(levels[0], level) for level in levels[1:]]
        return Scheme(feature=feature, kind="levels", values=[*levels], steps=steps, by=by, givens=givens)

    (median,) = fit.study.quantiles(name, (0.5,))
    if name not in fit.design.columns_of or is_straight(fit, name):
        # The step is centred on the median, so that a refit with a curve gives its slope there.
        start = max(median - natural_step(feature) / 2, feature.low)
        kind, steps = "slope", [(start, start + natural_step(feature))]
    elif is_logged(fit, name):
        kind, steps = "doubling", [(median, proportional_step(feature) * median)]
    else:
        marks = landmarks(fit, name, (0.25, 0.75))
        kind, steps = "quartiles", [(marks[0], marks[-1])]
    return Scheme(feature=feature, kind=kind, values=[*landmarks(fit, name, _MARKS)], steps=steps, by=by, givens=givens)
