"""A change of a model, as the options that make it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from regreport.spec.model import ModelSpec

# Revisions of these kinds give their subjects another role, or none.
_SETTING_ASIDE = ("frequency", "trials", "failures", "exposure", "unit", "twins", "leak", "without")


@dataclass(frozen=True, eq=False)
class Revision:
    """A function from one model's spec to another's: a step of the search, or a failed check's remedy."""

    kind: str
    # The revision should mend these checks.
    checks: Sequence[str]
    # The change is held as options, so that the command shown gives exactly the model that was fitted.
    change: dict[str, Any]
    # The subjects are the columns or rows concerned.
    subjects: Sequence[Any] = ()
    # The evidence supports the revision where no check does.
    evidence: dict[str, Any] = field(default_factory=dict)

    def __call__(self, spec: ModelSpec) -> ModelSpec:
        return replace(spec, **self.change)

    def spares_question(self, spec: ModelSpec) -> bool:
        """Return whether the columns that were asked about remain features."""
        return self.kind not in _SETTING_ASIDE or set(spec.asked_about).isdisjoint(self.subjects)
