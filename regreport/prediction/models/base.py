"""What every model family is given, and what it hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from regreport.data.chunks import Chunks
from regreport.data.rows import Rows
from regreport.data.split import Fold
from regreport.data.study import Study
from regreport.data.summaries import Summaries
from regreport.prediction.predictors import Predictor
from regreport.prediction.predictors.boosted import remembered
from regreport.prediction.predictors.linear import Linear
from regreport.prediction.tasks import row_losses
from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.least_squares import least_squares
from regreport.solvers.summary import Standardised

Blocks = frozenset[int]
Choice = TypeVar("Choice")

# Up to this many training rows, a tuned model's own folds would flatter it, so tuning is repeated inside each.
NESTED_ROWS = 1000
# Predictive models that are fitted by iteration train on at most this many rows.
FITTED_ROWS = 200_000


def linear(summaries: Summaries, coef: Vector) -> Linear:
    """Build a linear predictor from coefficients for the summaries' centred target, adding `y_center` back."""
    return Linear(summaries.design, np.concatenate([[coef[0] + summaries.y_center], coef[1:]]))


@dataclass(frozen=True, kw_only=True, eq=False)
class Curve:
    """Mean loss (squared error on the model's scale, or log loss) against one setting."""

    setting: str
    x: Vector
    train: Vector
    held_out: Vector
    chosen: float | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    name: str
    params: dict[str, Any] = field(default_factory=dict)
    # Fits the model, as tuned, to any blocks.
    fit: Callable[[Blocks], Predictor] | None = None
    # The predictors fitted on the training rows, and on each fold's.
    final: Predictor | None = None
    by_fold: Sequence[Predictor] = ()
    coefficients: dict[str, Any] | None = None
    curve: Curve | None = None
    # Whatever the family's part of the report needs.
    details: Any = None
    # How many rows it was tuned or fitted on, where that was a sample.
    tuned_on: int | None = None
    fitted_on: int | None = None
    # The reason why the model has no fit, if it has none.
    reason: str | None = None

    @classmethod
    def absent(cls, name: str, reason: str, **more: Any) -> "Model":
        return cls(name=name, reason=reason, **more)


@dataclass(frozen=True, eq=False)
class Trainer:
    chunks: Chunks
    summaries: Summaries
    # Whether the plain model could be fitted to all usable rows.
    estimable: bool
    _standardised: dict[tuple[Summaries, Blocks], Standardised] = field(default_factory=dict)
    _least_squares: dict[tuple[Summaries, Blocks], Linear] = field(default_factory=dict)

    @property
    def study(self) -> Study:
        return self.chunks.study

    @property
    def folds(self) -> list[Fold]:
        return self.study.split.folds

    @property
    def train(self) -> Blocks:
        return self.study.split.train

    def standardised(self, blocks: Blocks, summaries: Summaries | None = None) -> Standardised:
        summaries = summaries or self.summaries
        if (summaries, blocks) not in self._standardised:
            weight = None if summaries.design.intercept else self.weight_of(blocks, summaries)
            problem = Standardised.of(summaries[blocks], summaries.design.intercept, weight)
            self._standardised[summaries, blocks] = problem
        return self._standardised[summaries, blocks]

    def least_squares(self, blocks: Blocks, summaries: Summaries | None = None) -> Linear:
        summaries = summaries or self.summaries
        if (summaries, blocks) not in self._least_squares:
            self._least_squares[summaries, blocks] = linear(summaries, least_squares(summaries[blocks]).coef())
        return self._least_squares[summaries, blocks]

    @cached_property
    def _block_weights(self) -> Vector:
        return np.bincount(self.study.split.block, self.study.row_weights, len(self.study.split.sizes))

    def weight_of(self, blocks: Blocks, summaries: Summaries) -> float:
        """Return the total weight of the rows that the summaries hold for these blocks."""
        if summaries.design.intercept:
            return float(np.square(summaries[blocks].factor[:, 0]).sum())
        share = summaries.count(blocks) / self.study.split.count(blocks)
        return share * float(self._block_weights[list(blocks)].sum())

    def model(self, name: str, fit: Callable[[Blocks], Predictor], **more: Any) -> Model:
        """Build the record of a model, calling `fit` for the final and per-fold predictors unless they are given."""
        final = more.pop("final", None) or fit(self.train)
        by_fold = more.pop("by_fold", None) or [fit(fold.train) for fold in self.folds]
        if isinstance(final, Linear):
            more["coefficients"] = final.design.named(final.coef)
        return Model(name=name, fit=fit, final=final, by_fold=by_fold, **more)

    def tuned(self, choose: Callable[[Sequence[Fold]], Choice], nested: bool = True) -> tuple[Choice, list[Choice]]:
        """Return the setting chosen on all folds, and the setting that each fold is scored with."""
        best, split = choose(self.folds), self.study.split
        if split.n_train > NESTED_ROWS or not nested:
            return best, [best] * len(self.folds)
        inner = [split.folds_within(fold.train) for fold in self.folds]
        return best, [choose(folds) if folds else best for folds in inner]

    def sampled(self, rows: Rows) -> int | None:
        """Return how many training rows a sample holds, or None if it holds them all."""
        return int((rows.block != self.study.split.test_block).sum()) if len(rows) < len(self.study) else None


def mean_loss(predicted: Matrix, rows: Rows) -> float:
    return float(np.average(row_losses(predicted, rows.y), weights=rows.weight))


def both_losses(predictor: Predictor, rows: Rows) -> Vector:
    """Return the mean loss, and the mean of its square root, which one wild row cannot decide."""
    losses = row_losses(remembered(predictor, rows), rows.y)
    return np.average([losses, np.sqrt(losses)], axis=1, weights=rows.weight)
