"""A random forest."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from regreport.data.rows import Rows
from regreport.prediction.models.base import Curve, Model, Trainer, mean_loss
from regreport.prediction.models.flexible import Estimator, ensemble_of, staged_model
from regreport.prediction.predictors import Predictor
from regreport.prediction.predictors.standardiser import Standardiser
from regreport.prediction.predictors.trees import Ensemble

ROWS = 200_000
TREES = 100
# Each tree draws at most this many rows, so that time stops growing with the file.
ROWS_PER_TREE = 6000
_CURVE_ROWS = 2000


class Forest(Estimator):
    def portable(self) -> Ensemble:
        trees = self.estimator.estimators_
        shares = [(tree, tree.tree_.value[:, 0] / len(trees)) for tree in trees]
        return ensemble_of(self.standardiser, self.estimator, shares)


def build(name: str, trainer: Trainer) -> Model:
    def learn(standardiser: Standardiser, rows: Rows) -> tuple[Predictor, Curve]:
        learner = RandomForestClassifier if standardiser.n_classes else RandomForestRegressor
        width = len(standardiser.scales)
        forest = learner(
            n_estimators=TREES,
            max_features="sqrt" if standardiser.n_classes else min(-(-3 * width // 5), max(8, round(2 * width**0.5))),
            min_samples_leaf=2,
            max_samples=min(len(rows), ROWS_PER_TREE),
            random_state=trainer.study.settings.seed,
        ).fit(standardiser.X(rows), standardiser.y(rows), standardiser.weights(rows))
        return Forest(standardiser, forest), _by_trees(forest, standardiser, rows)

    return staged_model(name, trainer, ROWS, learn, {"rows_per_tree": min(trainer.study.split.n_train, ROWS_PER_TREE)})


def _by_trees(forest: RandomForestRegressor, standardiser: Standardiser, rows: Rows) -> Curve:
    """Return the loss by number of trees. Held-out loss is out-of-bag, from the trees that did not draw a row."""
    positions = np.linspace(0, len(rows) - 1, min(len(rows), _CURVE_ROWS)).astype(int)
    shown, classes = rows[positions], getattr(forest, "classes_", None)
    X = standardiser.X(shown)
    votes = np.array([tree.tree_.value[tree.apply(X), 0] for tree in forest.estimators_])
    unseen = np.array([~np.isin(positions, drawn) for drawn in forest.estimators_samples_])[..., None]
    counts, train, held_out = np.array([5, 7, 10, 15, 20, 30, 40, 60, 80, TREES]), [], []
    for count in counts:
        voters = unseen[:count].sum(0)
        voted = voters[:, 0] > 0
        out_of_bag = (votes * unseen)[:count].sum(0)[voted] / voters[voted]
        train.append(mean_loss(standardiser.decode(votes[:count].mean(0), classes), shown))
        held_out.append(mean_loss(standardiser.decode(out_of_bag, classes), shown[voted]))
    return Curve(setting="trees", x=counts, train=np.array(train), held_out=np.array(held_out), chosen=TREES)
