"""Classes that the features separate perfectly, so that no finite estimate exists."""

from typing_extensions import TypedDict

from regreport.checks.finding import MOST_LISTED, Finding, Status
from regreport.fitting.model import FittedModel

SeparationEvidence = TypedDict(
    "SeparationEvidence",
    {
        # At these levels, some class never occurs.
        "levels": list[str],
        # This class is separated most clearly.
        "class": str,
        # This flag is true if Firth's correction gave estimates.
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
