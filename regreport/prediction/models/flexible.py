"""What the tree, forest, boosting and network models share: their inputs, and fitting on a sample."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from regreport.data.design import Design
from regreport.data.rows import Rows
from regreport.data.terms import plain_design
from regreport.prediction.models.base import Blocks, Curve, Model, Predictor, Trainer
from regreport.runtime.arrays import Matrix, Vector
from regreport.runtime.threads import in_threads

FEWEST_ROWS = 20
# No class is ever called impossible, which would make one miss dominate the log loss.
_LEAST_CHANCE = 1e-4


@dataclass(frozen=True, kw_only=True, eq=False)
class Standardiser:
    """Features and target in standard units, so that no result depends on theirs."""

    design: Design
    centres: Vector
    scales: Vector
    y_mean: float
    y_sd: float
    n_classes: int

    @classmethod
    def of(cls, trainer: Trainer, rows: Rows) -> "Standardiser":
        features = list(trainer.study.features.values())
        design = plain_design(features, intercept=True)
        Z = design.matrix(rows)[:, 1:]
        is_level = np.array([term.factors[0][0].level is not None for term in design.terms[1:]])
        n_classes = len(trainer.study.classes)
        return cls(
            design=design,
            centres=np.where(is_level, 0, Z.mean(0)),
            scales=np.where(is_level | (np.ptp(Z, axis=0) == 0), 1, Z.std(0)),
            y_mean=0.0 if n_classes else float(rows.y.mean()),
            y_sd=1.0 if n_classes else float(rows.y.std()) or 1.0,
            n_classes=n_classes,
        )

    def X(self, rows: Rows) -> Matrix:
        return np.ascontiguousarray((self.design.matrix(rows)[:, 1:] - self.centres) / self.scales, np.float32)

    def y(self, rows: Rows) -> Vector:
        # Rounded, so that a change of units cannot tip a tie between two splits.
        return rows.y if self.n_classes else ((rows.y - self.y_mean) / self.y_sd).astype(np.float32).astype(float)

    def weights(self, rows: Rows) -> Vector | None:
        return None if rows.weight is None else rows.weight / rows.weight.mean()

    def decode(self, output: Matrix, classes: Vector | None = None) -> Matrix:
        """From a learner's rows (by the classes that it saw) to a predictor's output."""
        if not self.n_classes:
            return output.ravel().astype(float) * self.y_sd + self.y_mean
        chances = np.full((self.n_classes, len(output)), _LEAST_CHANCE)
        chances[slice(None) if classes is None else classes] += output.T
        return chances / chances.sum(0)


@dataclass(frozen=True, eq=False)
class Estimator:
    """A fitted scikit-learn estimator as a predictor."""

    standardiser: Standardiser
    estimator: Any

    def __call__(self, rows: Rows) -> Matrix:
        X = self.standardiser.X(rows)
        if self.standardiser.n_classes:
            return self.standardiser.decode(self.estimator.predict_proba(X), self.estimator.classes_)
        return self.standardiser.decode(self.estimator.predict(X))


def sample_for(trainer: Trainer, limit: int) -> Rows:
    return trainer.study.sample(min(limit, trainer.study.memory_rows))


def stopping_split(trainer: Trainer, rows: Rows) -> tuple[Rows, Rows]:
    """Rows to learn from, and a seventh to stop on: the latest in time, whole groups, or at random."""
    study, random = trainer.study, np.random.default_rng(trainer.study.settings.seed)
    rank = random.random(len(rows))
    if study.time is not None:
        rank = study.time[rows.index]
    elif rows.unit is not None:
        rank = random.random(int(rows.unit.max()) + 1)[rows.unit]
    stopping = rank > np.quantile(rank, 6 / 7)
    if not stopping.any():
        stopping = np.arange(len(rows)) % 7 == 0
    return rows[~stopping], rows[stopping]


Learn = Callable[[Standardiser, Rows], tuple[Predictor, Curve]]


def staged_model(name: str, trainer: Trainer, limit: int, learn: Learn, params: dict[str, Any]) -> Model:
    """A model that grows in stages. `learn` gives the predictor and its error by stage."""
    if trainer.study.split.n_train < FEWEST_ROWS:
        return Model.absent(name, "too_few_rows")
    sample = sample_for(trainer, limit)

    def run(blocks: Blocks) -> tuple[Predictor, Curve]:
        rows = sample.within(blocks)
        return learn(Standardiser.of(trainer, rows), rows)

    (final, curve), *folded = in_threads(run, [trainer.train, *(fold.train for fold in trainer.folds)])
    return trainer.model(
        name,
        lambda blocks: run(blocks)[0],
        final=final,
        by_fold=[predictor for predictor, _ in folded],
        params={curve.setting: int(curve.chosen or 0), **params},
        curve=curve,
        fitted_on=trainer.sampled(sample),
    )
