"""Fills the results from an analysis, one part to a file."""

import math
import platform
from collections.abc import Mapping
from functools import cache
from importlib import metadata
from typing import Any, cast

import numpy as np

import regreport
from regreport.checks.finding import MOST_LISTED
from regreport.data.study import Study
from regreport.findings.refits import scale_of
from regreport.pipeline import Workings
from regreport.results.build.comparison import comparison_of
from regreport.results.build.data import data_of, samples_of, split_of
from regreport.results.build.diagnostics import diagnostics_of
from regreport.results.build.inference import inference_of
from regreport.results.build.models import model_of
from regreport.results.build.specifications import specifications_of
from regreport.results.build.verdict import check_of, claim_of, decision_of, remedy_of, verdict_of
from regreport.results.records import Check, Compared, Data, Diagnostics, Inference, Reported, Results, Task
from regreport.results.schema import SCHEMA_VERSION
from regreport.spec.records import Scale

_LIBRARIES = ("numpy", "scipy", "pandas", "statsmodels", "scikit-learn", "matplotlib", "weasyprint")
# Each look-up searches the whole import path.
_version_of = cache(metadata.version)


def results_of(workings: Workings) -> Results:
    verdict, compared = workings.verdict, workings.about(workings.compared)
    diagnostics = diagnostics_of(workings)
    inference = inference_of(workings)
    reported = _reported(workings, inference)
    results = Results(
        schema_version=SCHEMA_VERSION,
        task=cast(Task, workings.study.task),
        data=_data(workings, diagnostics),
        settings=workings.study.settings.recorded(),
        split=split_of(compared.study),
        inference=inference,
        diagnostics=diagnostics,
        family=workings.study.family.name,
        scale=cast(Scale, scale_of(workings.study)),
        reported=reported,
        specifications=specifications_of(workings),
        models=[model_of(compared, name) for name in workings.comparison.models],
        recommended=workings.comparison.recommended,
        comparison=comparison_of(compared),
        effects=workings.effects,
        claims=[claim_of(claim, reported["scale"]) for claim in verdict.claims],
        claims_read_after=list(dict.fromkeys(decision.kind for decision in workings.decisions)),
        withheld=[{"feature": name, "reason": reason} for name, reason in verdict.withheld.items()],
        verdict=verdict_of(verdict, workings.reported, reported["scale"]),
        checks=_checks(workings),
        remedies=[remedy_of(remedy, verdict, workings.reported.study) for remedy in verdict.alternatives],
        samples=samples_of(compared),
        versions=_versions(workings),
        custom_templates=workings.study.settings.templates is not None,
    )
    if workings.compared is not workings.plain:
        results["compared"] = _compared(compared, reported)
    return _strict_json(results)


def _compared(compared: Workings, reported: Reported) -> Compared:
    study = compared.study
    return Compared(
        family=study.family.name,
        scale=cast(Scale, scale_of(study)),
        settings=study.settings.recorded(),
        data=_data(compared, None),
        inference=reported["inference"] if compared.model is compared.reported else inference_of(compared),
        checks=_checks(compared),
    )


def _is_same_fit(one: Study, other: Study) -> bool:
    """Their errors may differ."""
    first, second = (
        (each.family.name, each.scale, each.settings.absorb, len(each), each.design.labels) for each in (one, other)
    )
    return first == second


def _reported(workings: Workings, plain_inference: Inference | None) -> Reported:
    own, study = workings.about(workings.reported), workings.reported.study
    reported = Reported(
        family=study.family.name,
        scale=cast(Scale, scale_of(study)),
        settings=study.settings.recorded() | {"plain": bool(workings.decisions) or study.settings.plain},
        assumptions=workings.verdict.assumptions,
        decisions=[decision_of(decision, study) for decision in workings.decisions],
        is_compared=_is_same_fit(study, workings.compared.study),
        inference=inference_of(own) if workings.decisions else plain_inference,
        checks=_checks(own),
    )
    if workings.decisions:
        reported["diagnostics"] = diagnostics_of(own)
        reported["data"] = _data(own, reported["diagnostics"])
    return reported


def _checks(workings: Workings) -> list[Check[Any]]:
    return [check_of(name, finding) for name, finding in workings.findings.items()]


def _data(workings: Workings, diagnostics: Diagnostics | None) -> Data:
    cited_rows = {row for finding in workings.findings.values() for row in finding.rows}
    cited_rows |= {row for each in workings.decisions if each.kind == "outliers" for row in each.subjects[:MOST_LISTED]}
    if diagnostics:
        cited_rows |= {each["row"] for each in diagnostics["top_cooks"]}
    return data_of(workings, cited_rows)


def _strict_json(value: Any) -> Any:
    """A copy in plain types, where a number that does not exist is null."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        # Adding zero turns -0.0 into 0.0.
        return value + 0.0 if math.isfinite(value) else None
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): _strict_json(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, np.ndarray)):
        return [_strict_json(item) for item in value]
    return value


def _versions(workings: Workings) -> dict[str, str]:
    versions = {"regreport": regreport.__version__, "python": platform.python_version()}
    versions |= {name: _version_of(name) for name in _LIBRARIES}
    if "xgboost" in workings.comparison.scored:
        import xgboost

        versions["xgboost"] = xgboost.__version__
    return versions
