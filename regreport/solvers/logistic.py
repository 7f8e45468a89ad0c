"""The logistic likelihood for any number of classes, and its maximum."""

from functools import partial

import numpy as np
from scipy.special import logsumexp

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.links import softmax
from regreport.solvers.newton import maximise
from regreport.solvers.products import Operand, cross_products
from regreport.solvers.sweeps import Sweep, summed

_LEAST_PROBABILITY = np.finfo(float).eps


def own_probabilities(probabilities: Matrix, y: Indices) -> Vector:
    """Return each row's probability of its own class. One flat index is several times quicker than a pair."""
    return probabilities.take(y * np.intp(len(y)) + np.arange(len(y)))


def log_losses(probabilities: Matrix, y: Indices) -> Vector:
    """Return each row's log loss. The floor is scikit-learn's, and keeps the loss of a confident error finite."""
    return -np.log(np.maximum(own_probabilities(probabilities, y), _LEAST_PROBABILITY))


def unfloored_losses(probabilities: Matrix, y: Indices, W: Matrix, Z: Operand) -> Vector:
    """Return log losses without the floor. A line search stalls where a floored loss no longer follows its gradient."""
    losses = log_losses(probabilities, y)
    if len(far := np.flatnonzero(losses >= -np.log(_LEAST_PROBABILITY))):
        scores = W.reshape(-1, Z.shape[1]) @ Z[far].T
        scores = np.vstack([np.zeros((len(probabilities) - len(scores), len(far))), scores])
        losses[far] = logsumexp(scores, 0) - own_probabilities(scores, y[far])
    return losses


def curvature(Z: Operand, probabilities: Matrix, weights: Vector | None = None) -> Matrix:
    """Return the Hessian of the summed log loss for the classes in `probabilities`, ordered class by class."""
    weighted, p = probabilities if weights is None else probabilities * weights, Z.shape[1]
    blocks = np.empty((len(probabilities), p, len(probabilities), p))
    for k, own in enumerate(weighted):
        blocks[k, :, k] = cross_products(Z, own * (1 - probabilities[k]))
        for other in range(k):
            blocks[k, :, other] = blocks[other, :, k] = -cross_products(Z, own * probabilities[other])
    return blocks.reshape(len(probabilities) * p, -1)


def class_probabilities(coef: Matrix, Z: Operand) -> Matrix:
    """Return probabilities as classes by rows, from the coefficients of each class after the first."""
    scores = coef.reshape(-1, Z.shape[1]) @ Z.T
    return softmax(scores if len(scores) == 1 else np.vstack([np.zeros(len(Z)), scores]))


def likelihood_parts(W: Matrix, Z: Operand, y: Indices, weights: Vector | None) -> tuple[float, Vector, Matrix]:
    """Return these rows' summed log loss, score and information."""
    probabilities = class_probabilities(W, Z)
    residuals = (np.arange(1, len(probabilities))[:, None] == y) - probabilities[1:]
    losses = unfloored_losses(probabilities, y, W, Z)
    if weights is not None:
        losses, residuals = losses * weights, residuals * weights
    return float(losses.sum()), (residuals @ Z).ravel(), curvature(Z, probabilities[1:], weights)


def maximum_likelihood(sweep: Sweep, start: Matrix, l2: float = 0.0) -> tuple[Matrix, Matrix]:
    """Return a row of coefficients for each class after the first, and their information. The design has full rank."""

    information = np.empty(0)

    def likelihood(coef: Vector) -> tuple[float, Vector, Matrix]:
        nonlocal information
        loss, score, information = summed(sweep, partial(likelihood_parts, coef))
        return -loss - l2 * (coef @ coef) / 2, score - l2 * coef, information + l2 * np.eye(len(coef))

    # The information is that before the last step, which at this tolerance moves no estimate by 1e-8 of its error.
    return maximise(likelihood, start.ravel(), tolerance=1e-16).reshape(start.shape), information
