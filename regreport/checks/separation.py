"""Classes that the features part without an error, so that no finite estimate exists."""

from typing_extensions import TypedDict

from regreport.checks.finding import MOST_LISTED, Facts, Finding, Status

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


def check_separation(facts: Facts) -> Finding[SeparationEvidence]:
    found = facts.separation
    if found is None:
        return Finding(Status.PASS) if facts.fit else Finding(Status.SKIPPED, "no_fit")
    evidence: SeparationEvidence = {
        "levels": found.levels[:MOST_LISTED],
        "class": found.separated_class,
        "firth": facts.fit is not None,
    }
    return Finding(Status.FAIL, features=found.features, evidence=evidence)
