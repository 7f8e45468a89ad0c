"""One decision tree. It is grown deep once, and every shallower tree is read off it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from regreport.data.rows import Rows
from regreport.data.split import Fold
from regreport.prediction.models.base import Blocks, Curve, Model, Trainer
from regreport.prediction.models.flexible import FEWEST_ROWS, ensemble_of, sample_for, standardiser_for
from regreport.prediction.predictors.standardiser import Standardiser
from regreport.prediction.predictors.trees import Ensemble
from regreport.prediction.tasks import row_losses
from regreport.runtime.arrays import Matrix
from regreport.runtime.threads import in_threads

ROWS = 60_000
MAX_DEPTH = 16
# Hierarchical shrinkage (Agarwal et al., 2022): a split on n rows counts for n / (n + this) of its step.
SHRINKAGES = (2, 10, 30, 100)
DRAWN_LEVELS = 3
# A deeper tree must lower the held-out loss by this share to be preferred.
_WORTH_A_LEVEL = 0.003


@dataclass(frozen=True, kw_only=True)
class Branch:
    """A node for the drawing. Rows with `feature` above `threshold`, or of `level`, go right."""

    share: float
    prediction: Matrix
    feature: str | None = None
    threshold: float | None = None
    level: int | None = None
    children: tuple["Branch", ...] = ()


@dataclass(frozen=True, eq=False)
class Tree:
    standardiser: Standardiser
    grown: Any
    depth: int = MAX_DEPTH
    shrinkage: float = 0.0

    def node_values(self) -> list[Matrix]:
        """Return, for each depth from 1, the shrunken value that a row ending in each node is given."""
        nodes = self.grown.tree_
        raw = nodes.value[:, 0]
        parent, inner = np.zeros(nodes.node_count, int), np.flatnonzero(nodes.children_left >= 0)
        parent[nodes.children_left[inner]] = parent[nodes.children_right[inner]] = inner
        steps = (raw - raw[parent]) / (1 + self.shrinkage / nodes.n_node_samples[parent])[:, None]
        depths = nodes.compute_node_depths() - 1
        # Walk up each node's ancestors by depth; a node above the current depth gets the root's zero step.
        ancestor, gains = np.arange(nodes.node_count), []
        for depth in range(MAX_DEPTH, 0, -1):
            here = depths[ancestor] == depth
            gains.append(steps[ancestor * here])
            ancestor = np.where(here, parent[ancestor], ancestor)
        return list(raw[0] + np.cumsum(gains[::-1], axis=0))

    def decode(self, values: Matrix) -> Matrix:
        return self.standardiser.decode(values, getattr(self.grown, "classes_", None))

    def __call__(self, rows: Rows) -> Matrix:
        return self.decode(self.node_values()[self.depth - 1][self.grown.apply(self.standardiser.X(rows))])

    def portable(self) -> Ensemble:
        values = self.node_values()[self.depth - 1]
        return ensemble_of(self.standardiser, self.grown, [(self.grown, values)], self.depth)

    def top(self, values: Matrix, node: int = 0, level: int = 0) -> Branch:
        nodes = self.grown.tree_
        branch = Branch(
            share=nodes.n_node_samples[node] / nodes.n_node_samples[0], prediction=self.decode(values[[node]])
        )
        if level == min(DRAWN_LEVELS, self.depth) or nodes.children_left[node] < 0:
            return branch
        column = nodes.feature[node]
        atom = self.standardiser.design.terms[column + 1].factors[0][0]
        fitted = nodes.threshold[node] * self.standardiser.scales[column] + self.standardiser.centres[column]
        return replace(
            branch,
            feature=atom.family,
            threshold=float(fitted * atom.spread + atom.centre),
            level=atom.level,
            children=tuple(
                self.top(values, side[node], level + 1) for side in (nodes.children_left, nodes.children_right)
            ),
        )


def build(name: str, trainer: Trainer) -> Model:
    study = trainer.study
    if study.split.n_train < FEWEST_ROWS or not trainer.folds:
        return Model.absent(name, "too_few_rows")
    sample = sample_for(trainer, ROWS)
    learner = DecisionTreeClassifier if study.classes else DecisionTreeRegressor

    @cache
    def grow(blocks: Blocks) -> Tree:
        rows = sample.within(blocks)
        standardiser = standardiser_for(trainer, rows)
        tree = learner(
            max_depth=MAX_DEPTH, min_samples_leaf=max(4, len(rows) // 2000), random_state=study.settings.seed
        )
        return Tree(standardiser, tree.fit(standardiser.X(rows), standardiser.y(rows), standardiser.weights(rows)))

    def loss(pairs: Sequence[tuple[Blocks, Blocks]], shrinkages: Sequence[int] = SHRINKAGES) -> Matrix:
        """Return the mean loss pooled over (fitted on, scored on) pairs, as shrinkages by depths."""
        total, weight = np.zeros((len(shrinkages), MAX_DEPTH)), 0.0
        for fitted, scored in pairs:
            tree, rows = grow(fitted), sample.within(scored)
            leaves = tree.grown.apply(tree.standardiser.X(rows))
            for sums, shrinkage in zip(total, shrinkages, strict=True):
                by_depth = replace(tree, shrinkage=shrinkage).node_values()
                sums += [row_losses(tree.decode(values[leaves]), rows.y) @ rows.weights for values in by_depth]
            weight += rows.weights.sum()
        return total / weight

    def choose(folds: Sequence[Fold]) -> dict[str, Any]:
        losses = loss([(fold.train, fold.held_out) for fold in folds])
        depth = int(np.argmax(losses.min(0) <= losses.min() * (1 + _WORTH_A_LEVEL)))
        return {"depth": depth + 1, "shrinkage": SHRINKAGES[losses[:, depth].argmin()]}

    list(in_threads(grow, [trainer.train, *(fold.train for fold in trainer.folds)]))
    best, inner = trainer.tuned(choose)
    final = replace(grow(trainer.train), **best)
    reached = slice(max(best["depth"], final.grown.get_depth()))
    curve = Curve(
        setting="depth",
        x=np.arange(1, MAX_DEPTH + 1)[reached],
        train=loss([(fold.train, fold.train) for fold in trainer.folds], [best["shrinkage"]])[0, reached],
        held_out=loss([(fold.train, fold.held_out) for fold in trainer.folds], [best["shrinkage"]])[0, reached],
        chosen=best["depth"],
    )
    return trainer.model(
        name,
        lambda blocks: replace(grow(blocks), **best),
        by_fold=[replace(grow(fold.train), **choice) for fold, choice in zip(trainer.folds, inner, strict=True)],
        params=best,
        curve=curve,
        details=final.top(final.node_values()[final.depth - 1]),
        fitted_on=trainer.sampled(sample),
    )
