"""The stages of an analysis, in order."""

from collections.abc import Collection, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from regreport.checks import OF_PREDICTIONS, checks_for, run_checks
from regreport.checks.finding import Facts, Finding
from regreport.data.chunks import Chunks
from regreport.data.columns import request_for
from regreport.data.dask_runner import runner_for
from regreport.data.sample import Sample
from regreport.data.study import Study
from regreport.data.summaries import Summaries
from regreport.data.target import TooFewRowsError
from regreport.findings.question.answer import Question
from regreport.findings.question.records import Effect
from regreport.findings.specifications import Specification, specifications_for
from regreport.findings.verdict import Verdict, reach_verdict
from regreport.fitting.families import FAMILIES
from regreport.fitting.fit import Fit
from regreport.fitting.model import Examined, Revision
from regreport.prediction.checks.underfitting import with_refit
from regreport.prediction.comparison import Comparison, compare
from regreport.prediction.importance import permutation_importance
from regreport.prediction.learning_curve import learning_curve
from regreport.prediction.models import build_models, check_installed
from regreport.prediction.models.base import Curve, Trainer
from regreport.reading.read import Source, read_table
from regreport.reading.table import Table
from regreport.runtime.progress import announce
from regreport.runtime.threads import THREADED_ROWS, in_background, in_threads, reproducible
from regreport.selection.search import Choice, settle_apart, settle_form, settle_rows
from regreport.spec.model import ModelSpec
from regreport.spec.settings import FLEXIBLE_MODELS, Settings


@dataclass(frozen=True, eq=False)
class Predictions:
    """The models that predict. What only a report needs is worked out when it is asked for."""

    trainer: Trainer
    comparison: Comparison

    @cached_property
    def importance(self) -> dict[str, dict[str, float]]:
        models = [self.comparison.models[name] for name in self.comparison.scored if name in FLEXIBLE_MODELS]
        found = in_threads(lambda model: permutation_importance(self.trainer.study, model), models)
        return {model.name: rises for model, rises in zip(models, found, strict=True) if rises}

    @property
    def learning_curves(self) -> dict[str, Curve]:
        return self.coming_curves.result()

    @cached_property
    def coming_curves(self) -> Future[dict[str, Curve]]:
        """Asking for it starts the work."""
        return in_background(self._learning_curves)

    def _learning_curves(self) -> dict[str, Curve]:
        comparison = self.comparison
        names = [name for name in (comparison.plain, comparison.recommended) if name in comparison.scored[1:]]
        curves = {name: learning_curve(self.trainer, comparison.models[name]) for name in dict.fromkeys(names)}
        return {name: curve for name, curve in curves.items() if curve}


@dataclass(frozen=True, kw_only=True, eq=False)
class Workings:
    """Everything that an analysis found. Where the data need nothing changed, its three models are one."""

    # As it was read, before any column became a category.
    table: Table
    table_sha256: Future[str]
    # What the options spell out; that with the decisions on rows, units and leaks; and what page one describes.
    plain: Examined
    compared: Examined
    reported: Examined
    decisions: Sequence[Revision]
    specifications: Sequence[Specification]
    predictions: Predictions
    verdict: Verdict
    effects: list[Effect]
    # The one of the three that `study`, `fit` and `findings` are about.
    model: Examined

    def about(self, model: Examined) -> "Workings":
        return replace(self, model=model)

    @property
    def study(self) -> Study:
        return self.model.study

    @property
    def fit(self) -> Fit | None:
        return self.model.stated

    @property
    def findings(self) -> dict[str, Finding[Any]]:
        return {
            name: self.model.findings.get(name) or self.compared.findings[name]
            for name in checks_for(self.study.family)
        }

    @property
    def comparison(self) -> Comparison:
        return self.predictions.comparison


def run(
    source: Source,
    settings: Settings,
    lacking: Collection[str] = (),
    order: Sequence[str] = (),
    for_charts: bool = False,
) -> Workings:
    """To rerun a report: `lacking` are the models that it could not load, and `order` is that of its columns.

    `for_charts` starts what only they need. That goes on after this returns, so the caller must be `reproducible`.
    """
    check_installed([*settings.models, settings.use])
    with reproducible(), runner_for(settings.scheduler) as (runner, workers):
        announce("console.reading")
        table = read_table(source, request_for(settings), workers).in_order(order)
        if table.n_rows >= THREADED_ROWS.stop and not workers:
            # Hashing takes several numbers for each row, for which there is most room before the fits.
            table.digest()
        sample = Sample(table, settings, FAMILIES, runner, pools=False)
        announce("console.fitting")
        plain, trainer = _plain_model(sample)
        choice = settle_rows(plain)
        compared = plain
        if choice.decisions or trainer is None:
            compared, trainer = _fitted_by_block(sample, choice.model.spec)
            choice = replace(choice, model=compared)
        # Neither the models that predict nor the rest of the search needs the other, so they may share the cores.
        explaining = partial(_explained, plain, choice)
        explained = in_background(explaining).result if len(compared.study) in THREADED_ROWS else explaining
        comparison = compare(trainer, build_models(trainer, lacking), compared.facts.fit)
        predictions = Predictions(trainer, comparison)
        if for_charts:
            _ = predictions.coming_curves

        announce("console.checking")
        table_sha256 = in_background(table.digest)
        plain, compared, choice, specifications, verdict, effects = explained()
        _check_predictions([plain, compared, choice.model], compared, comparison)
        _weigh_refits(plain, compared, choice, verdict)
        if table.sha256:
            # The caller may change the file as soon as this returns.
            table.sha256.result()
        if workers:
            # It may be in their hands, and they are about to go.
            table_sha256.result()
    return Workings(
        table=table,
        table_sha256=table_sha256,
        plain=plain,
        compared=compared,
        reported=choice.model,
        decisions=choice.decisions,
        specifications=specifications,
        predictions=predictions,
        verdict=verdict,
        effects=effects,
        model=plain,
    )


class _Explained(NamedTuple):
    plain: Examined
    compared: Examined
    choice: Choice
    specifications: Sequence[Specification]
    verdict: Verdict
    effects: list[Effect]


def _explained(plain: Examined, of_rows: Choice) -> _Explained:
    """The rest of the search, the checks of the fits, and what may be claimed."""
    choice = settle_form(of_rows, plain)
    companions, apart = settle_apart(of_rows, plain)
    # The search went by one completed copy of each model. What is stated from here on is pooled.
    sample = replace(plain.sample, pools=True, shared_imputation=choice.model.study.imputation)
    plain, compared, reported = _in_sample(sample, [plain, of_rows.model, choice.model])
    choice = replace(choice, model=reported)
    apart = apart and replace(apart, model=_in_sample(sample, [apart.model])[0])
    specifications = specifications_for(plain)
    _check_fits([plain, compared, reported])
    question = Question(reported)
    verdict = reach_verdict(plain, choice, companions, apart, question.follow)
    return _Explained(plain, compared, choice, specifications, verdict, question.effects)


def _plain_model(sample: Sample) -> tuple[Examined, Trainer | None]:
    """Without a trainer where its rows are too few to split, which a small table of frequencies may not mind."""
    spec = sample.settings.model_spec
    try:
        return _fitted_by_block(sample, spec)
    except TooFewRowsError:
        return _fitted_by_block(sample, spec, with_split=False)[0], None


def _fitted_by_block(sample: Sample, spec: ModelSpec, with_split: bool = True) -> tuple[Examined, Trainer]:
    """The summaries of its blocks serve the fit to all rows, and every fold."""
    study = sample.study(spec, with_split)
    chunks = Chunks(study, sample.runner)
    summaries = Summaries.of(chunks, study.design)
    found = study.family.fit(chunks, summaries, with_diagnostics=True)
    model = Examined(sample, Facts(study=study, fit=found.fit, separation=found.separation))
    if study.imputation:
        chunks = Chunks(study.imputation.without_target(study), sample.runner)
        summaries = Summaries.of(chunks, study.design)
    return model, Trainer(chunks, summaries, estimable=found.fit is not None)


def _in_sample(sample: Sample, models: Sequence[Examined]) -> list[Examined]:
    """Those that were one model stay one. Each is pooled now, while the workers are still there."""
    moved = {model: replace(model, sample=sample) for model in models}
    for model in moved.values():
        _ = model.fit
    return [moved[model] for model in models]


def _check_fits(models: Sequence[Examined]) -> None:
    """The checks that the search has not asked for, while the workers are still there."""
    for model in dict.fromkeys(models):
        names = [name for name in checks_for(model.study.family) if name not in (*model.findings, *OF_PREDICTIONS)]
        model.findings.update(run_checks(model.facts, names))


def _check_predictions(models: Sequence[Examined], compared: Examined, comparison: Comparison) -> None:
    for model in dict.fromkeys(models):
        names = [name for name in checks_for(model.study.family) if name in OF_PREDICTIONS]
        # Whether there is any signal is a question for the model's own test as well as for the folds.
        own = names if model is compared else ["signal"]
        model.findings.update(run_checks(replace(model.facts, comparison=comparison), own))


def _weigh_refits(plain: Examined, compared: Examined, choice: Choice, verdict: Verdict) -> None:
    """The reported model, or a refit with curves, may predict better than any of the models that were compared."""
    # Leaving one row out is a fair test only between fits that were given the same independent rows, and columns.
    if compared is not plain or plain.study.units is not None:
        return
    if any(decision.kind in ("absorb", "outliers") for decision in choice.decisions):
        return
    for trial in verdict.trials:
        if trial.revision.kind == "plain":
            name, errors = "reported", (trial.error_after, trial.error_before)
        elif trial.revision.kind == "curve" and not choice.decisions:
            name, errors = "refit", (trial.error_before, trial.error_after)
        else:
            continue
        plain.findings["underfitting"] = with_refit(plain.findings["underfitting"], plain.study, name, *errors)
