"""The assumptions that the data could not settle, most important first, each with the options that undo it alone."""

from collections.abc import Sequence

import numpy as np

from regreport.checks import finding_of
from regreport.checks.derived import flags_structural_zeros
from regreport.checks.leakage import between_levels
from regreport.data.study import Study
from regreport.fitting.model import FittedModel
from regreport.runtime.arrays import Vector
from regreport.selection.records import Assumption
from regreport.selection.steps.row_sizes import possible_exposure
from regreport.solvers.descriptive import rank_correlation
from regreport.spec.revision import Revision
from regreport.spec.settings import Settings

# These decisions are guesses at what the columns mean. The others only choose what fits better.
_GUESSES = (
    *("frequency", "trials", "failures", "exposure", "leak", "duplicates", "outliers", "odd_values"),
    *("piles", "gaps_as_level", "impute", "fill", "gappy", "unit", "nested", "thin_levels", "codes"),
)
# These decisions are moot for a column that a later decision removed.
_FEATURE_KINDS = ("gaps_as_level", "impute", "fill", "codes")
# A numeric feature with this squared rank correlation with the target could be another measure of it.
_CLOSE = {"regression": 0.6, "classification": 0.25}
# A category must explain this share of a binary target's variance. Sex on the Titanic, though strong, stays below.
_CLOSE_LEVELS = 0.5
# A bound must equal the target in this share of the rows, and by chance alone would cross it in as many.
_OFTEN = 0.1
_PER_SIZE = 0.2
_FEW, _ROWS_PER_CLASS = 5, 20
_MOST_CLOSE, _FEWEST_VALUES, _RANKED_ROWS = 8, 8, 2000


def possible_outcomes(study: Study, decisions: Sequence[Revision]) -> list[str]:
    """Return the features that track the target so closely that they may be outcomes too, which only the user knows."""
    if study.settings.features or len(study.classes) > 2:
        return []
    rows = study.subsample.thinned(_RANKED_ROWS, 0)
    y, all_y = (study.values_of(study.target.name, each.index) for each in (rows, study.subsample))
    shares = {}
    # One side of a rule was kept on a guess that it came first.
    relations = (each.evidence["relation"] for each in decisions if "relation" in each.evidence)
    kept = {name for each in relations if each["kind"] == "rule" and "derived" in each for name in each["columns"]}
    for name in study.features:
        feature, values = study.features[name], rows.column(name)
        is_measured = feature.column.kind == "number" and feature.distinct >= _FEWEST_VALUES and not feature.is_year
        blank = study.selection.blanks.get(name)
        known = ~blank.is_gap[study.positions[rows.index]] if blank else np.ones(len(rows), bool)
        if is_measured and known.sum() >= _FEWEST_VALUES:
            shares[name] = rank_correlation(values[known], y[known]) ** 2
            # A feature that merely grows with the size of a row, as the target does, is not another outcome.
            if study.settings.size and rank_correlation((values / rows.sizes)[known], rows.y[known]) ** 2 < _PER_SIZE:
                del shares[name]
        elif study.classes and (share := between_levels(y, values)) >= _CLOSE_LEVELS:
            shares[name] = share
        is_bound = not (study.classes or feature.is_category) and _is_bound(values[known], y[known])
        if name in kept or is_bound or (not study.classes and flags_structural_zeros(study, name, all_y)):
            shares[name] = 1.0
    close = sorted(
        (name for name in shares if shares[name] >= _CLOSE[study.response.task]), key=lambda name: -shares[name]
    )
    return close[:_MOST_CLOSE] if len(close) < len(study.features) else []


def _is_bound(x: Vector, y: Vector) -> bool:
    """Return whether `x` stays on one side of the target and often equals it, away from the target's extremes."""
    if not len(y) or np.count_nonzero((x == y) & (y > y.min()) & (y < y.max())) < max(_FEW, _OFTEN * len(y)):
        return False
    sides = ((sign * x, sign * y) for sign in (1, -1))
    return any(np.mean(a > b) <= 0.01 and np.searchsorted(np.sort(b), a).mean() > _OFTEN * len(y) for a, b in sides)


def possible_levels(model: FittedModel) -> list[Assumption]:
    """Return the assumption that few-valued features act linearly, which can hide differences between their values."""
    few = [name for name, each in model.study.features.items() if not each.is_category and 2 < each.distinct <= _FEW]
    return [Assumption(kind="straight", columns=few, otherwise={"categorical": few})] if 0 < len(few) <= _FEW else []


def _could_be_classes(model: FittedModel) -> bool:
    """Return whether a few numbers from 0 or 1 were taken for amounts without the user's saying so."""
    study, given = model.study, model.sample.settings
    target = study.target
    is_open = not (given.task or given.model_spec.family or study.classes or study.settings.size)
    is_numbered = target.low in (0, 1) and target.high - target.low + 1 == target.distinct
    return is_open and is_numbered and 2 < target.distinct <= _FEW and len(study) >= _ROWS_PER_CLASS * target.distinct


def assumptions_of(
    model: FittedModel, decisions: Sequence[Revision], companions: Sequence[str], is_spelled_out: bool
) -> list[Assumption]:
    found = []
    censoring = finding_of(model, "censoring")
    pair = [censoring.evidence[key] for key in ("duration", "event") if key in censoring.evidence]
    if censoring.failed:
        found.append(Assumption(kind="survival", columns=pair, otherwise={"skip": ["survival"]}))
    if censoring.reason == "perhaps_survival" and not model.sample.settings.formula:
        found.append(Assumption(kind="no_follow_up", columns=pair, otherwise={"target": pair[0], "event": pair[1]}))
    if companions:
        # A column that repeats one of them would take its place.
        twins = [each for each in decisions if each.kind == "twins" and {*each.evidence["repeated"]} <= {*companions}]
        excluded = [*companions, *(name for each in twins for name in each.subjects)]
        found.append(Assumption(kind="known_before", columns=list(companions), otherwise={"exclude": excluded}))
    if not is_spelled_out and "exposure" not in model.study.settings.skip and (size := possible_exposure(model)):
        found.append(Assumption(kind="same_size", columns=[size], otherwise={"exposure": size}))
    if not is_spelled_out and _could_be_classes(model):
        found.append(
            Assumption(kind="amounts", columns=[model.study.target.name], otherwise={"task": "classification"})
        )
    for kind in _GUESSES:
        if own := [decision for decision in decisions if decision.kind == kind]:
            columns = list(dict.fromkeys(name for each in own for name in each.subjects if isinstance(name, str)))
            if kind in _FEATURE_KINDS and not (columns := [name for name in columns if name in model.study.features]):
                continue
            skipped = "outliers" if kind == "odd_values" else kind
            otherwise = {"gaps_as_level": columns} if kind == "gappy" else {"skip": [skipped]}
            found.append(Assumption(kind=kind, columns=columns, otherwise=otherwise))
    return found


def beside_options(assumption: Assumption, given: Settings) -> Assumption:
    """Return the assumption with the user's names added to its list options, which would otherwise replace them."""
    otherwise = {
        name: list(dict.fromkeys([*getattr(given, name), *value])) if isinstance(value, list) else value
        for name, value in assumption["otherwise"].items()
    }
    return {**assumption, "otherwise": otherwise}
