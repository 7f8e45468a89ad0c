"""The same model with a control, such as a placebo, as the baseline of what was asked about."""

from collections.abc import Iterable
from dataclasses import replace

from regreport.checks.finding import Facts
from regreport.fitting.comparisons.effects import control_first, levels_of
from regreport.fitting.fitter import fit_studies
from regreport.fitting.model import Examined


def against_controls(model: Examined, asked_about: Iterable[str]) -> Examined | None:
    """None where the model's own baselines are those that the answer compares with."""
    study, controls = model.study, {}
    for name in asked_about:
        is_category = name in study.features and study.features[name].is_category
        if is_category and (first := control_first(study, name)[0]) != levels_of(study.features[name])[0]:
            controls[name] = first
    if not controls or model.stated is None:
        return None
    spec = replace(model.spec, reference={**model.spec.reference, **controls})
    rebased = model.sample.study_with_gaps(spec, with_split=False)
    # Fresh imputations would move the estimates away from the answer's.
    (found,) = fit_studies([study.imputation.copy(rebased, 0) if study.imputation else rebased], model.sample)
    facts = Facts(study=rebased, fit=found.fit, separation=found.separation)
    return Examined(model.sample, facts, errors=model.stated.errors) if found.fit else None
