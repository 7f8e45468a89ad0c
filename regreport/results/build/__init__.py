"""Fills the results from an analysis, one part to a file."""

import math
import platform
from collections.abc import Mapping
from importlib import metadata
from typing import Any, cast

import numpy as np

import regreport
from regreport.pipeline import Workings
from regreport.results.build.comparison import comparison_of
from regreport.results.build.data import data_of, samples_of, split_of
from regreport.results.build.diagnostics import diagnostics_of
from regreport.results.build.inference import inference_of
from regreport.results.build.models import model_of
from regreport.results.build.verdict import check_of, claim_of, remedy_of, verdict_of
from regreport.results.records import Results, Task
from regreport.results.schema import SCHEMA_VERSION

_LIBRARIES = ("numpy", "scipy", "pandas", "statsmodels", "scikit-learn", "matplotlib", "weasyprint")


def results_of(workings: Workings) -> Results:
    study, verdict = workings.study, workings.verdict
    diagnostics = diagnostics_of(workings)
    cited_rows = {row for finding in workings.findings.values() for row in finding.rows}
    if diagnostics:
        cited_rows |= {each["row"] for each in diagnostics["top_cooks"]}
    results = Results(
        schema_version=SCHEMA_VERSION,
        task=cast(Task, study.task),
        data=data_of(workings, cited_rows),
        settings=study.settings.recorded(),
        split=split_of(study),
        inference=inference_of(workings),
        diagnostics=diagnostics,
        models=[model_of(workings, name) for name in workings.comparison.models],
        recommended=workings.comparison.recommended,
        comparison=comparison_of(workings),
        claims=[claim_of(claim) for claim in verdict.claims],
        claims_read_after=[remedy.kind for remedy in verdict.read_after],
        withheld=[{"feature": name, "reason": reason} for name, reason in verdict.withheld.items()],
        verdict=verdict_of(verdict),
        checks=[check_of(name, finding) for name, finding in workings.findings.items()],
        remedies=[remedy_of(remedy, verdict) for remedy in verdict.remedies],
        samples=samples_of(workings),
        versions=_versions(workings),
        custom_templates=study.settings.templates is not None,
    )
    return _strict_json(results)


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
    versions |= {name: metadata.version(name) for name in _LIBRARIES}
    if "xgboost" in workings.comparison.scored:
        import xgboost

        versions["xgboost"] = xgboost.__version__
    return versions
