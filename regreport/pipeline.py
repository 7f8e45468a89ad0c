"""The stages of an analysis, in order."""

from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from threadpoolctl import threadpool_limits

from regreport.checks import run_checks
from regreport.checks.finding import Facts, Finding
from regreport.data.chunks import Chunks
from regreport.data.sample import Sample
from regreport.data.selection import request_for
from regreport.data.study import Study
from regreport.data.summaries import Summaries
from regreport.families import FAMILIES
from regreport.families.logit import LogisticFit
from regreport.families.margins import MarginalEffects, marginal_effects
from regreport.inference.diagnostics import Diagnostics, diagnose
from regreport.inference.fit import Fit
from regreport.inference.separation import Separation
from regreport.prediction.comparison import Comparison, compare
from regreport.prediction.importance import permutation_importance
from regreport.prediction.learning_curve import learning_curve
from regreport.prediction.models import build_models, check_installed, model_names
from regreport.prediction.models.base import Curve, Trainer
from regreport.reading.read import Source, read_table
from regreport.reading.table import Table
from regreport.runtime.dask_runner import runner_for
from regreport.runtime.progress import announce
from regreport.runtime.threads import in_background, in_threads
from regreport.spec.settings import FLEXIBLE_MODELS, Settings
from regreport.verdict.claims import Verdict, reach_verdict


@dataclass(frozen=True, kw_only=True, eq=False)
class Workings:
    """Everything that an analysis found. What only a report needs is worked out when it is asked for."""

    # As it was read, before any column became a category.
    table: Table
    table_sha256: Future[str]
    study: Study
    fit: Fit | None
    separation: Separation | None
    trainer: Trainer
    comparison: Comparison
    findings: dict[str, Finding]
    verdict: Verdict

    @cached_property
    def diagnostics(self) -> Diagnostics | None:
        return diagnose(self.fit) if self.fit else None

    @cached_property
    def marginal_effects(self) -> MarginalEffects | None:
        return marginal_effects(self.fit) if isinstance(self.fit, LogisticFit) else None

    @cached_property
    def importance(self) -> dict[str, dict[str, float]]:
        models = [self.comparison.models[name] for name in self.comparison.scored if name in FLEXIBLE_MODELS]
        found = in_threads(lambda model: permutation_importance(self.study, model), models)
        return {model.name: rises for model, rises in zip(models, found, strict=True) if rises}

    @cached_property
    def learning_curves(self) -> dict[str, Curve]:
        comparison = self.comparison
        names = [name for name in (comparison.plain, comparison.recommended) if name in comparison.scored[1:]]
        curves = {name: learning_curve(self.trainer, comparison.models[name]) for name in dict.fromkeys(names)}
        return {name: curve for name, curve in curves.items() if curve}


@contextmanager
def reproducible() -> Iterator[None]:
    """Cores are shared out by chunk. Threads inside BLAS would compete with that, and change the rounding."""
    with threadpool_limits(1, "blas"):
        yield


def run(source: Source, settings: Settings, lacking: Collection[str] = (), order: Sequence[str] = ()) -> Workings:
    """To rerun a report: `lacking` are the models that it could not load, and `order` is that of its columns."""
    check_installed(settings.models)
    with reproducible(), runner_for(settings.scheduler) as runner:
        announce("Reading")
        table = read_table(source, request_for(settings)).in_order(order)
        sample = Sample(table, settings, FAMILIES, runner)
        study = sample.study(settings.model_spec)
        model_names(settings, study.task)
        chunks = Chunks(study, runner)

        announce("Fitting")
        summaries = Summaries.of(chunks, study.design)
        estimation = study.family.fit(chunks, summaries, with_diagnostics=True)
        fit, separation = estimation.fit, estimation.separation
        trainer = Trainer(chunks, summaries, estimable=fit is not None)
        comparison = compare(trainer, build_models(trainer, lacking))

        announce("Checking")
        table_sha256 = in_background(table.digest)
        facts = Facts(study=study, fit=fit, separation=separation, comparison=comparison)
        findings = run_checks(facts)
        verdict = reach_verdict(sample, facts, findings)
    if table.sha256:
        # The caller may change the file as soon as this returns.
        table.sha256.result()
    return Workings(
        table=table,
        table_sha256=table_sha256,
        study=study,
        fit=fit,
        separation=separation,
        trainer=trainer,
        comparison=comparison,
        findings=findings,
        verdict=verdict,
    )
