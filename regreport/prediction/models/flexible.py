"""What the tree, forest, boosting and network models share: their inputs, and fitting on a sample."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regreport.data.rows import Rows
from regreport.data.terms import plain_design
from regreport.prediction.models.base import Blocks, Curve, Model, Trainer
from regreport.prediction.predictors import Predictor
from regreport.prediction.predictors.standardiser import Standardiser
from regreport.prediction.predictors.trees import Ensemble, Splits
from regreport.runtime.arrays import Matrix
from regreport.runtime.threads import in_threads

FEWEST_ROWS = 20


def standardiser_for(trainer: Trainer, rows: Rows) -> Standardiser:
    design = plain_design(list(trainer.study.features.values()), intercept=True)
    Z = design.matrix(rows)[:, 1:]
    is_level = np.array([term.factors[0][0].level is not None for term in design.terms[1:]])
    n_classes = len(trainer.study.classes)
    return Standardiser(
        design=design,
        centres=np.where(is_level, 0, Z.mean(0)),
        scales=np.where(is_level | (np.ptp(Z, axis=0) == 0), 1, Z.std(0)),
        y_mean=0.0 if n_classes else float(rows.y.mean()),
        y_sd=1.0 if n_classes else float(rows.y.std()) or 1.0,
        n_classes=n_classes,
    )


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


def ensemble_of(
    standardiser: Standardiser, learner: Any, trees: Sequence[tuple[Any, Matrix]], depth: float = np.inf
) -> Ensemble:
    """Convert scikit-learn trees, each given with its node values, into an ensemble that sums them, cut at `depth`."""
    n_outputs = standardiser.n_classes or 1
    # The learner's training rows may have lacked a class.
    to_outputs = np.eye(n_outputs)[getattr(learner, "classes_", [0])]

    def splits(nodes: Any, values: Matrix) -> Splits:
        children = np.column_stack([nodes.children_left, nodes.children_right])
        depths = nodes.compute_node_depths() - 1
        kept = depths <= depth
        is_split = (children >= 0) & (depths < depth)[:, None]
        children = np.where(is_split, np.cumsum(kept)[children] - 1, -1)
        return Splits.of(nodes.feature[kept], nodes.threshold[kept], children[kept], values[kept] @ to_outputs)

    all_splits = tuple(splits(tree.tree_, values) for tree, values in trees)
    return Ensemble(standardiser=standardiser, trees=all_splits, start=np.zeros(n_outputs))


def sample_for(trainer: Trainer, limit: int) -> Rows:
    return trainer.study.sample(min(limit, trainer.study.memory_rows))


def stopping_split(trainer: Trainer, rows: Rows) -> tuple[Rows, Rows]:
    """Split off a seventh of the rows for early stopping: the latest in time, whole groups, or random rows."""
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
    """Build a model that grows in stages. `learn` returns the predictor and its error by stage."""
    if trainer.study.split.n_train < FEWEST_ROWS:
        return Model.absent(name, "too_few_rows")
    sample = sample_for(trainer, limit)

    def run(blocks: Blocks) -> tuple[Predictor, Curve]:
        rows = sample.within(blocks)
        return learn(standardiser_for(trainer, rows), rows)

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
