"""The same model with a control, such as a placebo, as the baseline of what was asked about."""

from collections.abc import Iterable
from dataclasses import replace

from regreport.checks import stated_fit
from regreport.fitting.comparisons.effects import control_first, levels_of
from regreport.fitting.model import FittedModel


def against_controls(model: FittedModel, asked_about: Iterable[str]) -> FittedModel | None:
    """Refit with control levels as baselines. Return None if they already are, or if there is no fit."""
    study, controls = model.study, {}
    for name in asked_about:
        is_category = name in study.features and study.features[name].is_category
        if is_category and (first := control_first(study, name)[0]) != levels_of(study.features[name])[0]:
            controls[name] = first
    if not controls or (stated := stated_fit(model)) is None:
        return None
    spec = replace(model.spec, reference={**model.spec.reference, **controls})
    # Fresh imputations would move the estimates away from the answer's.
    rebased = model.with_study(model.sample.study(spec, with_split=False))
    return replace(rebased, errors=stated.errors) if rebased.fit else None
