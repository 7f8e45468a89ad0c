"""Penalized logistic regression: reweighted least squares around the elastic-net solver.

The objective is the mean log loss + l1 ‖W‖₁ + ½ l2 ‖W‖². Two classes have one column of
coefficients; more have one each, as in scikit-learn and glmnet.
"""

from functools import partial

import numpy as np

from regreport.runtime.arrays import Indices, Matrix, Vector
from regreport.solvers.links import probabilities
from regreport.solvers.penalized import elastic_net_path
from regreport.solvers.quadratic import Quadratic
from regreport.solvers.sweeps import Sweep, summed

_MOST_STEPS = 200
_LEAST_CHANCE = np.finfo(float).eps
# In log likelihood: a step that gains less moves no estimate by 1e-10 of its standard error.
_NO_GAIN = 1e-20


def own_chances(chances: Matrix, y: Indices) -> Vector:
    """Each row's chance of its own class. One flat index is several times quicker than a pair."""
    return chances.take(y * np.intp(len(y)) + np.arange(len(y)))


def log_losses(chances: Matrix, y: Indices) -> Vector:
    """Per row. The floor is scikit-learn's, and keeps a confident miss finite."""
    return -np.log(np.maximum(own_chances(chances, y), _LEAST_CHANCE))


def curvature(Z: Matrix, chances: Matrix) -> Matrix:
    """The summed log loss's Hessian for the classes in `chances`, ordered class by class."""
    if len(chances) == 1:
        weighted = Z * np.sqrt(chances[0] * (1 - chances[0]))[:, None]
        return weighted.T @ weighted
    p = Z.shape[1]
    hessian = np.zeros((len(chances) * p,) * 2)
    for start in range(0, len(Z), step := max(1, 2_000_000 // len(hessian))):
        part = Z[start : start + step]
        stacked = np.hstack([part * chance[start : start + step, None] for chance in chances])
        hessian -= stacked.T @ stacked
        for k in range(0, len(hessian), p):
            hessian[k : k + p, k : k + p] += part.T @ stacked[:, k : k + p]
    return hessian


def logistic_path(
    X: Matrix,
    y: Indices,
    n_classes: int,
    l1: Vector,
    l2: Vector,
    *,
    intercept: bool = True,
    tolerance: float = 1e-9,
    start: Matrix | None = None,
) -> Matrix:
    """Penalties by score rows by columns, the unpenalized intercept first (zero if there is none)."""
    if not l1.any() and X.shape[1] > len(y):
        # A ridge solution lies in the span of the rows, so the problem shrinks to their number.
        left, singular, right = np.linalg.svd(X, full_matrices=False)
        path = logistic_path(left * singular, y, n_classes, l1, l2, intercept=intercept, tolerance=tolerance)
        return np.concatenate([path[..., :1], path[..., 1:] @ right], axis=2)
    problem = _Problem(X, y, n_classes, intercept)
    W = problem.null() if start is None else start
    solutions = []
    for pair in zip(l1, l2, strict=True):
        W = problem.solve(W, *pair, tolerance)
        solutions.append(W)
    return np.array(solutions)


class _Problem:
    def __init__(self, X: Matrix, y: Indices, n_classes: int, intercept: bool) -> None:
        self.Z = np.empty((len(y), X.shape[1] + 1), order="F")
        self.Z[:, 0], self.Z[:, 1:] = intercept, X
        self.y, self.intercept = y, intercept
        self.scored = slice(1 if n_classes == 2 else 0, None)
        self.targets = (np.arange(n_classes)[:, None] == y).astype(float)
        # The Hessian is the costly part, so it is kept for as long as it still gives good steps.
        self.working = np.zeros(self.Z.shape[1], bool)
        self.hessian: tuple[Matrix, Matrix, Matrix] | None = None
        self.last: tuple[Matrix, tuple[float, Matrix, Matrix]] | None = None

    def null(self) -> Matrix:
        logs = np.log(self.targets.sum(1) + 1e-3)
        W = np.zeros((len(logs[self.scored]), self.Z.shape[1]))
        W[:, 0] = self.intercept * (logs - logs[0])[self.scored]
        return W

    def evaluate(self, W: Matrix) -> tuple[float, Matrix, Matrix]:
        """Mean log loss, its downhill direction, and the probabilities."""
        if self.last is None or self.last[0] is not W:
            chances = probabilities(W @ self.Z.T)
            pull = (self.targets[self.scored] - chances[self.scored]) @ self.Z / len(self.y)
            self.last = W, (float(log_losses(chances, self.y).mean()), pull, chances)
        return self.last[1]

    def solve(self, W: Matrix, l1: float, l2: float, tolerance: float) -> Matrix:
        def objective(W: Matrix) -> float:
            slopes = W[:, 1:].ravel()
            return self.evaluate(W)[0] + l1 * np.abs(slopes).sum() + l2 * (slopes @ slopes) / 2

        before = np.inf
        for _ in range(_MOST_STEPS):
            _, pull, chances = self.evaluate(W)
            slopes = W[:, 1:]
            off = np.where(
                slopes == 0, np.abs(pull[:, 1:]) - l1, np.abs(pull[:, 1:] - l2 * slopes - l1 * np.sign(slopes))
            )
            violation = max(off.max(), np.abs(pull[:, 0]).max())
            if violation <= tolerance:
                break
            needed = np.append(True, ((slopes != 0) | (off > tolerance)).any(0))
            if self.hessian is None or violation > 0.3 * before or (needed & ~self.working).any():
                self.working = needed | (W.size <= 100)
                self.hessian = self._split_hessian(chances)
            step, reached, before = self._newton(W, pull, l1, l2) - W, objective(W), violation
            for _ in range(30):
                if objective(trial := W + step) <= reached + 1e-14:
                    break
                step /= 2
            W = trial
        return W

    def _split_hessian(self, chances: Matrix) -> tuple[Matrix, Matrix, Matrix]:
        """The intercepts are unpenalized, so they are solved out: their inverse, their coupling, the rest."""
        Z = self.Z if self.working.all() else self.Z[:, self.working]
        hessian = curvature(Z, chances[self.scored]) / len(self.y)
        free = np.arange(len(hessian)) % Z.shape[1] == 0
        inverse, cross = (np.linalg.pinv(hessian[free][:, free], 1e-12, hermitian=True), hessian[free][:, ~free])
        return inverse, inverse @ cross, hessian[~free][:, ~free] - cross.T @ inverse @ cross

    def _newton(self, W: Matrix, pull: Matrix, l1: float, l2: float) -> Matrix:
        assert self.hessian is not None
        inverse, coupling, gram = self.hessian
        columns = np.flatnonzero(self.working)[1:]
        now = W[:, columns].ravel()
        linear = pull[:, columns].ravel() - pull[:, 0] @ coupling + gram @ now
        if l1:
            new = elastic_net_path(Quadratic(linear, gram), np.array([l1]), np.array([l2]), now)[:, 0]
        else:
            new = np.linalg.solve(gram + (l2 + 1e-13) * np.eye(len(gram)), linear + 1e-13 * now)
        result = W.copy()
        result[:, columns] = new.reshape(len(W), -1)
        result[:, 0] += inverse @ pull[:, 0] - coupling @ (new - now)
        return result


def class_chances(coef: Matrix, Z: Matrix) -> Matrix:
    """Classes by rows, from the coefficients of each class after the first."""
    scores = coef.reshape(-1, Z.shape[1]) @ Z.T
    return probabilities(scores if len(scores) == 1 else np.vstack([np.zeros(len(Z)), scores]))


def likelihood_parts(W: Matrix, Z: Matrix, y: Indices, weights: Vector | None) -> tuple[float, Vector, Matrix]:
    """These rows' summed log loss, score and information."""
    chances = class_chances(W, Z)
    misses = (np.arange(1, len(chances))[:, None] == y) - chances[1:]
    losses, weighted = log_losses(chances, y), Z
    if weights is not None:
        losses, misses, weighted = losses * weights, misses * weights, Z * np.sqrt(weights)[:, None]
    return float(losses.sum()), (misses @ Z).ravel(), curvature(weighted, chances[1:])


def maximum_likelihood(sweep: Sweep, start: Matrix, l2: float = 0.0) -> tuple[Matrix, Matrix]:
    """Newton's method on a full-rank design: a row of coefficients per class after the first, and their information."""

    def evaluate(W: Matrix) -> tuple[float, Vector, Matrix]:
        loss, score, information = summed(sweep, partial(likelihood_parts, W))
        return loss + l2 * (W**2).sum() / 2, score - l2 * W.ravel(), information

    W = start
    loss, score, information = evaluate(W)
    for _ in range(40):
        ridge = l2 + 1e-14 * information.diagonal().max()
        step = np.linalg.solve(information + ridge * np.eye(len(score)), score)
        if (expected_gain := step @ score) < _NO_GAIN:
            break
        while (trial := evaluate(W + step.reshape(W.shape)))[0] > loss * (1 + 1e-12) + 1e-12:
            step /= 2
        W, (loss, score, information) = W + step.reshape(W.shape), trial
        if expected_gain < 1e-9:
            break
    return W, information
