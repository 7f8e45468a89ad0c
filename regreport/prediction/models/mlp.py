"""A small neural network, stopped early."""

from copy import deepcopy

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from regreport.data.rows import Rows
from regreport.prediction.models.base import Curve, Model, Trainer, mean_loss
from regreport.prediction.models.flexible import Estimator, staged_model, stopping_split
from regreport.prediction.predictors import Predictor
from regreport.prediction.predictors.network import Network
from regreport.prediction.predictors.standardiser import Standardiser

ROWS = 40_000
LAYERS = (64, 32)
_MOST_EPOCHS = 300
# Training stops when this many steps (and five epochs) bring no improvement.
_PATIENCE_STEPS = 400
_CURVE_ROWS = 3000


class Perceptron(Estimator):
    def portable(self) -> Network:
        return Network(self.standardiser, tuple(self.estimator.coefs_), tuple(self.estimator.intercepts_))


def build(name: str, trainer: Trainer) -> Model:
    def learn(standardiser: Standardiser, rows: Rows) -> tuple[Predictor, Curve]:
        learning, stopping = stopping_split(trainer, rows)
        batch = min(len(learning), 64 if len(learning) < 5000 else 256)
        network = (MLPClassifier if standardiser.n_classes else MLPRegressor)(
            hidden_layer_sizes=LAYERS,
            alpha=min(1.0, 50 / len(learning)),
            batch_size=batch,
            learning_rate_init=0.004,
            random_state=np.random.RandomState(trainer.study.settings.seed),
        )
        classes = {"classes": np.arange(standardiser.n_classes)} if standardiser.n_classes else {}
        X, y, shown = (
            standardiser.X(learning).astype(float),
            standardiser.y(learning),
            learning.thinned(_CURVE_ROWS, 0),
        )
        patience = min(25, max(5, _PATIENCE_STEPS * batch // len(learning)))
        growing, train, held_out = Perceptron(standardiser, network), list[float](), list[float]()
        best, best_epoch = growing, 0
        while len(train) < min(_MOST_EPOCHS, best_epoch + patience):
            network.partial_fit(X, y, sample_weight=standardiser.weights(learning), **classes)
            train.append(mean_loss(growing(shown), shown))
            held_out.append(mean_loss(growing(stopping), stopping))
            if not best_epoch or held_out[-1] < held_out[best_epoch - 1] * 0.999:
                best, best_epoch = Perceptron(standardiser, deepcopy(network)), len(train)
        epochs = np.arange(1, len(train) + 1)
        return best, Curve(
            setting="epochs", x=epochs, train=np.array(train), held_out=np.array(held_out), chosen=best_epoch
        )

    return staged_model(name, trainer, ROWS, learn, {"layers": list(LAYERS)})
