"""The results as typed dicts. `make schema` writes results.schema.json from them, with these docstrings."""

from typing import Any, Literal

from typing_extensions import TypedDict

from regreport.results.records.common import Added, Interval, IntervalEstimate, NonEmpty, Number, Options, Part
from regreport.results.records.data import MOST_SUMMARISED, Column, Data, Samples, Split
from regreport.results.records.inference import Coefficient, Diagnostics, Inference
from regreport.results.records.models import Comparison, Model
from regreport.results.records.verdict import Change, Check, Claim, Remedy, Verdict, Withheld

__all__ = [
    "MOST_SUMMARISED",
    "Change",
    "Check",
    "Claim",
    "Coefficient",
    "Column",
    "Comparison",
    "Data",
    "Diagnostics",
    "Inference",
    "Interval",
    "IntervalEstimate",
    "Model",
    "Number",
    "Part",
    "Remedy",
    "Results",
    "Verdict",
]

Task = Literal["regression", "classification"]


class Results(TypedDict):
    """Everything that a report says. A number that does not exist is null, and unknown keys are allowed."""

    schema_version: Literal[1]
    task: Task
    data: Data
    settings: Options
    split: Split
    samples: Added[Samples]
    inference: Inference | None
    """Null where nothing is estimable."""
    diagnostics: Diagnostics | None
    models: NonEmpty[Model]
    recommended: str
    comparison: Added[Comparison]
    claims: list[Claim]
    """The associations that page one states, on the model's scale."""
    claims_read_after: list[str]
    """The remedies in the refit that the claims' sizes come from."""
    withheld: list[Withheld]
    verdict: Added[Verdict]
    checks: list[Check[Any]]
    remedies: list[Remedy]
    versions: dict[str, str]
    custom_templates: bool
