"""All models side by side, and the one to use."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.data.study import Study
from regreport.prediction.models.base import Model, Trainer
from regreport.prediction.moments import Estimate, Moments
from regreport.prediction.recommendation import CLEAR_SHARE, SIMPLEST_FIRST, clearly_worse, simplest_adequate
from regreport.prediction.scoring import SHARED_COLUMNS, Kept, score_models
from regreport.prediction.tasks import task_of
from regreport.runtime.errors import InputError
from regreport.runtime.progress import announce

# With fewer test rows than this, their error is too noisy to lead with.
QUOTED_TEST_ROWS = 100
QUOTED_TEST_DF = 4
# Below this, the overall test on the training rows counts against the baseline.
CONVINCING_P = 0.001
_WHY_NO_FIT = {
    "too_few_rows": "there are too few rows for its terms",
    "too_many_classes": "there are too many classes to give each its own curves",
    "no_folds": "there are too few rows for the folds that tune it",
    "not_estimable": "its coefficients have no finite estimates",
    "diverged": "its descent diverged",
    "not_installed": "it is not installed",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Comparison:
    study: Study
    models: dict[str, Model]
    # Those that have numbers, in the order of the moments' columns and the kept predictions.
    scored: list[str]
    moments_by_part: dict[str, Moments]
    kept: dict[str, Kept]
    # The overall F or likelihood-ratio test on the training rows; NaN where it does not apply.
    training_p: float

    @property
    def plain(self) -> str:
        return self.study.family.plain_model

    @property
    def loss(self) -> str:
        return task_of(self.study).measures[0]

    def column(self, name: str) -> int:
        return SHARED_COLUMNS + self.scored.index(name) * len(task_of(self.study).measures)

    @cached_property
    def metrics(self) -> dict[str, dict[str, dict[str, Estimate]]]:
        """By model, part and metric."""
        return {name: {part: self._metrics(name, part) for part in self.moments_by_part} for name in self.scored}

    def _metrics(self, name: str, part: str) -> dict[str, Estimate]:
        task, kept = task_of(self.study), self.kept[part]
        from_sums = task.metrics(self.moments_by_part[part], self.column(name))
        predicted = kept.predicted[self.scored.index(name)]
        return from_sums | task.rank_metrics(self.study, predicted, kept.index, by_fold=part == "cv")

    def mean_loss(self, name: str, part: str = "cv") -> float:
        return self.moments_by_part[part].mean(self.column(name)).value

    def gap(self, name: str, other: str, part: str = "cv") -> Estimate:
        """How much higher one model's loss is than another's, on the same rows."""
        return self.moments_by_part[part].mean(self.column(name), less=self.column(other))

    def loss_ratio(self, name: str, other: str) -> tuple[float, float, float]:
        """One model's cross-validated loss over another's, with its interval, which stays above zero."""
        ratio = self.moments_by_part["cv"].ratio(self.column(name), self.column(other))
        return ratio.value, *ratio.interval(self.study.settings.level, positive=True)

    def is_clearly_worse(self, name: str, other: str) -> bool:
        return clearly_worse(
            self.moments_by_part["cv"], self.column(name), self.column(other), self.mean_loss("baseline")
        )

    @cached_property
    def rivals(self) -> list[str]:
        return [name for name in dict.fromkeys(["baseline", self.plain, *SIMPLEST_FIRST]) if name in self.scored]

    def best_of(self, names: Sequence[str]) -> str:
        lowest = min(map(self.mean_loss, names))
        return next(name for name in names if self.mean_loss(name) <= lowest * (1 + 1e-9))

    @cached_property
    def recommended(self) -> str:
        if "cv" not in self.moments_by_part:
            return self.plain if self.plain in self.scored and self.training_p < 0.05 else "baseline"
        rivals = self.rivals
        # With few rows the folds can miss what a test on the same rows is sure of.
        gain = self.mean_loss("baseline") / max(self.mean_loss(self.best_of(rivals)), 1e-300) - 1
        if self.training_p < CONVINCING_P and gain > 5 * CLEAR_SHARE:
            rivals = rivals[1:]
        # Whatever replaces the baseline must at least beat it.
        rivals = [name for name in rivals if self.mean_loss(name) <= self.mean_loss("baseline")]
        columns = [self.column(name) for name in rivals]
        return rivals[columns.index(simplest_adequate(self.moments_by_part["cv"], columns, self.mean_loss("baseline")))]

    @property
    def used(self) -> str:
        """The model that predicts new rows, and that is saved."""
        return self.study.settings.use or self.recommended

    @property
    def featured(self) -> str:
        """The model whose predictions are drawn and checked: a constant would show nothing."""
        return self.plain if self.recommended == "baseline" and self.plain in self.scored else self.recommended

    @property
    def _test_df(self) -> float:
        """Few where the test rows are a few groups, or hold a few rows of some class."""
        return min(estimate.df for estimate in self.metrics["baseline"]["test"].values())

    @property
    def quoted_part(self) -> str:
        """The part whose error page one leads with."""
        if self.study.split.n_test >= QUOTED_TEST_ROWS and self._test_df >= QUOTED_TEST_DF:
            return "test"
        return next(part for part in ("cv", "test", "train") if part in self.moments_by_part)


def compare(trainer: Trainer, models: Sequence[Model]) -> Comparison:
    announce("Scoring the models")
    scored = [model for model in models if model.final]
    for model in models:
        if model.name == trainer.study.settings.use and model.reason:
            raise InputError(
                f"--use {model.name}: that model has no fit to these data, as {_WHY_NO_FIT[model.reason]}."
            )
    moments_by_part, kept = score_models(trainer, scored)
    return Comparison(
        study=trainer.study,
        models={model.name: model for model in models},
        scored=[model.name for model in scored],
        moments_by_part=moments_by_part,
        kept=kept,
        training_p=_training_p(trainer, moments_by_part["train"]),
    )


def _training_p(trainer: Trainer, train: Moments) -> float:
    study = trainer.study
    if study.units is not None or not trainer.estimable:
        return np.nan
    task = task_of(study)
    # The baseline and the plain model are scored first.
    loss_saved = train.totals[SHARED_COLUMNS] - train.totals[SHARED_COLUMNS + len(task.measures)]
    return task.signal_p_value(study, trainer.summaries, loss_saved)
