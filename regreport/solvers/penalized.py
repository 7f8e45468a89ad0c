"""Paths of  ½ wᵀGw − cᵀw + l1 ‖w‖₁ + ½ l2 ‖w‖²,  solved exactly on an active set.

With G = XᵀX and c = Xᵀy of a standardised summary, this is scikit-learn's elastic net with
l1 = alpha · l1_ratio and l2 = alpha · (1 − l1_ratio).
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from regreport.runtime.arrays import Indices, Matrix, Vector

# Optimality conditions are met to this share of the largest gradient at zero.
TOLERANCE = 1e-13
# Keeps the system solvable when active columns are collinear. It damps steps and leaves the solution alone.
_DAMPING = 1e-13
# Changing many signs at once is fast but can cycle; after this many tries, steps only go downhill.
_BOLD_STEPS = 6
_MOST_STEPS = 5000
# Up to this many active columns, one eigendecomposition costs less than a solve for each penalty.
_LOOKAHEAD_COLUMNS = 60
# Past that, a column is in doubt if it is on course to enter or leave within this many penalties.
_DOUBTFUL_STEPS = 2


@dataclass(frozen=True, eq=False)
class Quadratic:
    """G is held whole, or as its factor where that is smaller (more columns than rows)."""

    linear: Vector
    gram: Matrix | None = None
    columns: Matrix | None = None

    @classmethod
    def of(cls, X: Matrix, y: Vector) -> "Quadratic":
        if X.shape[1] > 2 * X.shape[0]:
            return cls(X.T @ y, columns=np.ascontiguousarray(X.T))
        return cls(X.T @ y, gram=X.T @ X)

    def block(self, active: Indices) -> Matrix:
        if self.gram is not None:
            return self.gram.take(active, 0).take(active, 1)
        assert self.columns is not None
        chosen = self.columns[active]
        return chosen @ chosen.T

    def pull(self, w: Matrix) -> Matrix:
        """c − Gw, the downhill direction of the squared error, for each row of `w`."""
        if self.gram is not None:
            return self.linear - w @ self.gram
        assert self.columns is not None
        used = np.flatnonzero(w if w.ndim == 1 else w.any(0))
        return self.linear - (w[..., used] @ self.columns[used]) @ self.columns.T


def ridge_path(X: Matrix, y: Vector, l2: Vector) -> Matrix:
    """Columns by penalties."""
    left, singular, right = np.linalg.svd(X, full_matrices=False)
    kept = singular > 1e-12 * singular.max(initial=0)
    shrunk = singular[kept, None] / (singular[kept, None] ** 2 + l2)
    return right[kept].T @ (shrunk * (y @ left[:, kept])[:, None])


def elastic_net_path(problem: Quadratic, l1: Vector, l2: Vector, start: Vector | None = None) -> Matrix:
    """Columns by penalties, each solved from the one before; penalties should fall."""
    path = np.zeros((len(l1), len(problem.linear)))
    w = np.zeros(path.shape[1]) if start is None else start
    tolerance = TOLERANCE * np.abs(problem.linear).max(initial=0)
    done, signs = 0, np.sign(w)
    while done < len(l1):
        if done >= 2 and np.count_nonzero(w) > _LOOKAHEAD_COLUMNS:
            settled, signs = _while_firm_signs_hold(
                problem, path[done - 2 : done], l1[done - 2 :], l2[done:], tolerance
            )
        else:
            settled, signs = _while_signs_hold(problem, signs, l1[done:], l2[done:], tolerance)
        if not len(settled):
            settled = _solve(problem, w, signs, l1[done], l2[done], tolerance)[None]
            signs = np.sign(settled[0])
        path[done : done + len(settled)] = settled
        done, w = done + len(settled), settled[-1]
    return path.T


def _while_signs_hold(
    problem: Quadratic, signs: Vector, l1: Vector, l2: Vector, tolerance: float
) -> tuple[Matrix, Vector]:
    """Solutions for as many of the next penalties as share these signs, and the likely signs after them."""
    active = signs.nonzero()[0]
    if len(l1) == 1 or len(active) > _LOOKAHEAD_COLUMNS or len(signs) > 4 * _LOOKAHEAD_COLUMNS:
        return np.empty((0, len(signs))), signs
    w = np.zeros((len(l1), len(signs)))
    if len(active):
        values, vectors, _ = lapack.dsyevd(problem.block(active))
        if values[0] + l2[-1] < 1e-10:
            return w[:0], signs
        targets = problem.linear[active] @ vectors - np.multiply.outer(l1, signs[active] @ vectors)
        w[:, active] = (targets / np.add.outer(l2, values)) @ vectors.T
    pull = problem.pull(w)
    entering = (np.abs(pull) > (l1 + tolerance)[:, None]) & (signs == 0)
    leaving = w * signs < 0
    broken = (entering | leaving).any(1)
    if not broken.any():
        return w, signs
    count = int(broken.argmax())
    return w[:count], np.where(entering[count], np.sign(pull[count]), signs * ~leaving[count])


def _while_firm_signs_hold(
    problem: Quadratic, latest: Matrix, l1: Vector, l2: Vector, tolerance: float
) -> tuple[Matrix, Vector]:
    """The same for many active columns, given the `latest` two solutions, whose penalties start `l1`.

    Few columns are about to enter or leave. One factorisation solves the firm ones out, and the search
    for signs runs on the small problem that remains; a lasso keeps it for several penalties.
    """
    w, signs = latest[1], np.sign(latest[1])
    # How far each column is from entering or leaving, and so in how many steps it will at this pace.
    room = np.where(signs != 0, latest * signs, l1[:2, None] - np.abs(problem.pull(latest)))
    steps = room[1] / np.maximum(room[0] - room[1], 1e-300 + 0.05 * l1[1] * (signs == 0))
    reach = _DOUBTFUL_STEPS * (3 if l2[0] == l2[-1] else 1)
    is_doubtful = (steps < reach) | ((signs != 0) & (latest[0] == 0))
    firm, doubtful = np.flatnonzero((signs != 0) & ~is_doubtful), np.flatnonzero(is_doubtful)
    gram, k = problem.block(np.concatenate([firm, doubtful])), len(firm)
    gram[range(k), range(k)] += l2[0]
    factor, failed = lapack.dpotrf(gram[:k, :k].T, lower=1, clean=0)
    if failed or not k or factor.diagonal().min() < 1e-3:
        return latest[:0], signs
    solved = lapack.dtrtrs(factor, np.vstack([problem.linear[firm], signs[firm], gram[k:, :k]]).T, lower=1)[0]
    coupling = solved[:, 2:]
    rest, settled = gram[k:, k:] - coupling.T @ coupling, []
    for penalty in l1[2:][l2 == l2[0]]:
        target, w = solved[:, 0] - penalty * solved[:, 1], w.copy()
        small = Quadratic(problem.linear[doubtful] - target @ coupling, rest)
        w[doubtful] = _solve(small, w[doubtful], np.sign(w[doubtful]), penalty, l2[0], tolerance)
        w[firm] = lapack.dtrtrs(factor, target - coupling @ w[doubtful], lower=1, trans=1)[0]
        pull = problem.pull(w) - l2[0] * w
        if np.where(w == 0, np.abs(pull) - penalty, np.abs(pull - penalty * np.sign(w))).max() > 100 * tolerance:
            break
        settled.append(w)
    return np.reshape(settled, (-1, len(w))), np.sign(settled[-1] if settled else w)


def _solve(problem: Quadratic, start: Vector, signs: Vector, l1: float, l2: float, tolerance: float) -> Vector:
    """Newton steps on the active columns until the optimality conditions hold."""
    w, bold, one_at_a_time = start * (signs != 0), _BOLD_STEPS, False
    signs, pull = signs.copy(), problem.pull(w)
    solved = False
    for _ in range(_MOST_STEPS):
        slack = np.abs(pull) - l1
        slack[signs != 0] = 0
        entering = (slack > tolerance).nonzero()[0]
        if solved and not len(entering):
            break
        if bold or solved:
            most = 1 if one_at_a_time else max(8, int(np.count_nonzero(signs)) // 4)
            if len(entering) > most:
                entering = entering[np.argsort(-slack[entering])[:most]]
            signs[entering] = np.sign(pull[entering])
        active = signs.nonzero()[0]
        if not len(active):
            solved = True
            continue
        now, wanted = w[active], signs[active]
        step = _newton_step(problem.block(active), pull[active] - l2 * now - l1 * wanted, l2)
        new = now + step
        crossed = new * wanted < 0
        solved = not crossed.any()
        if not solved and bold:
            bold -= 1
            if not bold or np.abs(step).max() > 1e4 * tolerance / TOLERANCE:
                w, bold = start.copy(), 0
                signs, pull = np.sign(w), problem.pull(w)
                continue
        elif not solved:
            # Stop at the first zero on the way, which lowers the objective for certain.
            reach = np.where(crossed, now / np.where(crossed, -step, 1), np.inf)
            crossed = reach <= reach.min()
            new = now + reach.min() * step
            if not reach.min() and one_at_a_time and np.count_nonzero(now == 0) == 1:
                break  # The last entry was a rounding error.
            one_at_a_time = not reach.min()
        new[crossed] = 0
        w[active], signs[active[crossed]] = new, 0
        pull = problem.pull(w)
        if solved:
            off = np.abs(pull[active] - l2 * new - l1 * wanted).max()
            solved = off <= 10 * tolerance + 1e-14 * np.abs(new).sum()
    return w


def _newton_step(gram: Matrix, gradient: Vector, l2: float) -> Vector:
    damping = _DAMPING
    diagonal = gram.diagonal() + l2
    while True:
        np.fill_diagonal(gram, diagonal + damping)
        _, step, failed = lapack.dposv(gram.T, gradient)
        if not failed:
            return step
        damping *= 100
