"""The results as typed dicts. `make schema` writes results.schema.json from them, with these docstrings."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from regreport.checks.finding import Check
from regreport.findings.question.records import Effect
from regreport.findings.records import Claim, Remedy, Verdict, Withheld
from regreport.fitting.comparisons.records import Change, MeanComparison
from regreport.results.records.data import MOST_SUMMARISED, Column, Data, Samples, Split
from regreport.results.records.inference import Coefficient, Diagnostics, Inference
from regreport.results.records.models import Comparison, Model
from regreport.results.records.specifications import Specification
from regreport.selection.records import Assumption, Decision
from regreport.spec.records import Added, Interval, IntervalEstimate, NonEmpty, Number, Options, Part, Scale

__all__ = [
    "MOST_SUMMARISED",
    "Assumption",
    "Change",
    "Check",
    "Claim",
    "Coefficient",
    "Column",
    "Comparison",
    "Data",
    "Decision",
    "Diagnostics",
    "Inference",
    "Interval",
    "IntervalEstimate",
    "MeanComparison",
    "Model",
    "Number",
    "Part",
    "Remedy",
    "Results",
    "Specification",
    "Verdict",
]

Task = Literal["regression", "classification"]


class Reported(TypedDict):
    """The model that page one describes, and that the claims are read from."""

    family: str
    scale: Scale
    settings: Options
    """Complete. With them, this is the plain model."""
    assumptions: Added[list[Assumption]]
    """Weightiest first. Page one shows up to five."""
    decisions: list[Decision]
    """What sets it apart from the plain model, in the order taken."""
    is_compared: bool
    """Whether it is the same fit as `comparison.plain`, among the models that predict."""
    inference: Inference | None
    checks: list[Check[Any]]
    diagnostics: NotRequired[Diagnostics | None]
    data: NotRequired[Data]
    """This and `diagnostics` only where there are decisions; otherwise they are the plain model's."""


class Compared(TypedDict):
    """The input of the predictive models: the plain model with the decisions on rows, units and leaks."""

    family: str
    scale: Scale
    settings: Options
    data: Data
    inference: Inference | None
    checks: list[Check[Any]]


class Results(TypedDict):
    """Everything that a report says. A number that does not exist is null, and unknown keys are allowed."""

    schema_version: Literal[1]
    task: Task
    data: Data
    settings: Options
    split: Split
    samples: Added[Samples]
    inference: Inference | None
    """Of the plain model, as are `data`, `diagnostics` and `checks`. Null where nothing is estimable."""
    diagnostics: Diagnostics | None
    family: Added[str]
    scale: Added[Scale]
    reported: Added[Reported]
    compared: NotRequired[Compared]
    """Only where that is not the plain model."""
    specifications: Added[list[Specification]]
    """One for each of several formulas, the main model last; otherwise none."""
    models: NonEmpty[Model]
    recommended: str
    comparison: Added[Comparison]
    effects: Added[list[Effect]]
    """One for each feature that was asked about, from the reported model."""
    claims: list[Claim]
    """The associations that page one states, on the model's scale."""
    claims_read_after: list[str]
    """The kinds of the reported model's decisions."""
    withheld: list[Withheld]
    verdict: Added[Verdict]
    checks: list[Check[Any]]
    remedies: list[Remedy]
    versions: dict[str, str]
    custom_templates: bool
