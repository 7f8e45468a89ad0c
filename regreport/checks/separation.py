"""Classes that the features part without an error, so that no finite estimate exists."""

from typing_extensions import TypedDict

from regreport.checks.finding import MOST_LISTED, Finding, Status
from regreport.fitting.model import FittedModel

SeparationEvidence = TypedDict(
    "SeparationEvidence",
    {
        # At which some class never occurs.
        "levels": list[str],
        # The one that stands apart most clearly.
        "class": str,
        # Whether Firth's correction gave estimates.
        "firth": bool,
    },
)


def check_separation(model: FittedModel) -> Finding[SeparationEvidence]:
    found = model.separation
    if found is None:
        return Finding(Status.PASS) if model.fit else Finding(Status.SKIPPED, "no_fit")
    evidence: SeparationEvidence = {
        "levels": found.levels[:MOST_LISTED],
        "class": found.separated_class,
        "firth": model.fit is not None,
    }
    return Finding(Status.FAIL, features=found.features, evidence=evidence)
