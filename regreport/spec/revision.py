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
    # Those that it should mend.
    checks: Sequence[str]
    # As options, so that the command shown gives exactly the model that was fitted.
    change: dict[str, Any]
    # The columns or rows concerned.
    subjects: Sequence[Any] = ()
    # What speaks for it, where no check says so.
    evidence: dict[str, Any] = field(default_factory=dict)

    def __call__(self, spec: ModelSpec) -> ModelSpec:
        return replace(spec, **self.change)

    def spares_question(self, spec: ModelSpec) -> bool:
        """Whether the columns that were asked about stay features."""
        return self.kind not in _SETTING_ASIDE or set(spec.asked_about).isdisjoint(self.subjects)
