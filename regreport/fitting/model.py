"""A model that has been fitted, and whose checks are run as they are asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from regreport.checks import CHECKS, OF_THE_VARIANCE
from regreport.checks.finding import Facts, Finding
from regreport.data.sample import Sample
from regreport.data.study import Study
from regreport.fitting.autoregressive import with_errors
from regreport.fitting.diagnostics import Diagnostics, diagnose
from regreport.fitting.families.logit import LogisticFit
from regreport.fitting.families.margins import MarginalEffects, marginal_effects
from regreport.fitting.fit import Fit
from regreport.fitting.fitter import as_pooled, estimate_unpooled
from regreport.spec.model import ModelSpec

# Revisions of these kinds give their subjects another role, or none.
_SETTING_ASIDE = ("frequency", "trials", "failures", "exposure", "unit", "twins", "leak", "without")
# Of residuals with the ones before them: past this, HAC errors are clearly too small.
_LINGERING = 0.2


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


@dataclass(frozen=True, eq=False)
class Examined:
    sample: Sample
    facts: Facts
    findings: dict[str, Finding[Any]] = field(default_factory=dict)
    # Set where it must quote the same kind of errors as another model.
    errors: str | None = None
    _latest: dict[Revision, "Examined | None"] = field(default_factory=dict, init=False, repr=False)

    @property
    def study(self) -> Study:
        return self.facts.study

    @cached_property
    def fit(self) -> Fit | None:
        """Pooled where gaps are imputed. The checks go by the first completed copy, which `facts` has."""
        return as_pooled(self.facts.fit, self.sample)

    @property
    def spec(self) -> ModelSpec:
        return self.study.settings.model_spec

    def finding(self, check: str) -> Finding[Any]:
        if check not in self.findings:
            self.findings[check] = CHECKS[check](self.facts)
        return self.findings[check]

    @cached_property
    def stated(self) -> Fit | None:
        """The fit with the errors that the report quotes."""
        return None if self.fit is None else with_errors(self.fit, self.errors or self._errors(self.fit))

    def _errors(self, fit: Fit) -> str:
        if (asked := self.study.settings.errors) != "auto":
            return asked
        if fit.robust.kind == "hac":
            patterns = self.finding("independence").evidence.get("patterns", [])
            lingers = any(each["kind"] == "serial" and each["correlation"] > _LINGERING for each in patterns)
            return "ar1" if lingers else "robust"
        if fit.robust.clusters is not None:
            return "robust"
        if not any(self.finding(name).flagged for name in OF_THE_VARIANCE if name in self.study.family.checks):
            return "classical"
        return "quasi" if fit.guard.kind == "quasi" else "robust"

    @cached_property
    def diagnostics(self) -> Diagnostics | None:
        return diagnose(self.fit) if self.fit else None

    @cached_property
    def marginal_effects(self) -> MarginalEffects | None:
        return marginal_effects(self.stated) if isinstance(self.stated, LogisticFit) else None

    def after(self, revision: Revision) -> "Examined | None":
        """A step that tries a revision and then gives it to be adopted has it fitted once."""
        if revision not in self._latest:
            self._latest.clear()
            self._latest[revision] = next(self.after_each([revision], with_diagnostics=True))
        return self._latest[revision]

    def adopt(self, revision: Revision) -> "Examined | None":
        """As `after`, without keeping the result alive."""
        revised = self.after(revision)
        self._latest.clear()
        return revised

    def after_each(self, revisions: Sequence[Revision], with_diagnostics: bool = False) -> Iterator["Examined | None"]:
        """None where a revision leaves nothing to fit, or another target."""
        for found in estimate_unpooled([revision(self.spec) for revision in revisions], self.sample, with_diagnostics):
            if found.fit is None or found.fit.study.classes != self.study.classes:
                yield None
            else:
                yield Examined(self.sample, Facts(study=found.fit.study, fit=found.fit, separation=found.separation))
