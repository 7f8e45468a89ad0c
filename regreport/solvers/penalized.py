"""Paths of  ½ wᵀGw − cᵀw + l1 ‖w‖₁ + ½ l2 ‖w‖²,  solved exactly on an active set.

With G = XᵀX and c = Xᵀy of a standardised summary, this is scikit-learn's elastic net with
l1 = alpha · l1_ratio and l2 = alpha · (1 − l1_ratio).
"""

from dataclasses import replace

import numpy as np

from regreport.runtime.arrays import Matrix, Vector
from regreport.solvers.active_set import TOLERANCE, solve_one
from regreport.solvers.homotopy import follow_net
from regreport.solvers.quadratic import Problem
from regreport.solvers.stretch import Stretch, solve_stretch

# Up to this many columns, a lasso's whole path is one stretch, and a net's is followed while few are active.
_FEW_COLUMNS = 250
# Otherwise a stretch has at most this many penalties, and is cut short to limit the columns that may enter or leave.
_LONGEST_STRETCH = 16
_MOST_DOUBTFUL = 110
# Within a stretch, l2 falls at most to this share, so that one Cholesky factor serves for all of it.
_RIDGE_FALL = 0.7
# A column may approach entering or leaving faster than it last did, by this share of the usual pace.
_PACE_MARGIN = 0.15
# Solving columns out costs digits, so a stretch is accepted at this many times the tolerance.
_ROUNDING = 100
# A singular value under this share of the largest is rounding error.
_NEGLIGIBLE = 1e-12


def ridge_path(X: Matrix, y: Vector, l2: Vector) -> Matrix:
    """Return the ridge coefficients, as columns by penalties."""
    if X.shape[1] > 2 * X.shape[0]:
        # The solution is a linear combination of the rows, and a small triangular factor has their cross products.
        _, singular, left = np.linalg.svd(np.linalg.qr(X.T, mode="r"))
        kept = singular > _NEGLIGIBLE * singular.max(initial=0)
        return X.T @ (left[kept].T @ ((left[kept] @ y)[:, None] / (singular[kept, None] ** 2 + l2)))
    left, singular, right = np.linalg.svd(X, full_matrices=False)
    kept = singular > _NEGLIGIBLE * singular.max(initial=0)
    shrunk = singular[kept, None] / (singular[kept, None] ** 2 + l2)
    return right[kept].T @ (shrunk * (y @ left[:, kept])[:, None])


def elastic_net_path(problem: Problem, l1: Vector, l2: Vector, start: Vector | None = None) -> Matrix:
    """Return the elastic net's coefficients, as columns by penalties. The penalties should decrease.

    Over a stretch of penalties, few columns enter or leave. The stretch is solved as if only those in doubt
    could, and is kept as far as the optimality conditions hold for all columns.
    """
    n_columns = len(problem.linear)
    tolerance = TOLERANCE * np.abs(problem.linear).max(initial=0)
    path = np.zeros((len(l1), n_columns))
    path[0] = solve_one(problem, path[0] if start is None else start, l1[0], l2[0], tolerance)
    if len(l1) == 1 or not n_columns:
        return path.T
    done, is_small, is_lasso = 1, n_columns <= _FEW_COLUMNS, not l2.any()
    if is_small and not is_lasso:
        followed = follow_net(problem, path[0], l1[1:], l2[1:], tolerance)
        done += len(followed)
        path[1:done] = followed
    scores, kkt_violators = np.zeros(path.shape), np.zeros(n_columns, bool)
    scores[:done] = problem.score(path[:done])
    reach = len(l1)
    while done < len(l1):
        if is_small and is_lasso:
            stretch = _all_in_doubt(path[done - 1], l1[done : done + reach], l2[done : done + reach])
        else:
            stretch = _forecast(path[:done], scores[:done], l1, l2)
            stretch = replace(stretch, is_doubtful=stretch.is_doubtful | kkt_violators)
        ahead = slice(done, done + len(stretch.l1))
        path[ahead] = solve_stretch(problem, stretch, tolerance)
        scores[ahead] = problem.score(path[ahead])
        is_wrong = ~(_violations(path[ahead], scores[ahead], stretch) <= _ROUNDING * tolerance)
        kept = int(np.append(is_wrong.any(1), True).argmax())
        if kept:
            kkt_violators = is_wrong.any(0)
        elif (is_wrong[0] & ~stretch.is_doubtful).any():
            kkt_violators |= is_wrong.any(0)
        else:
            # Freeing more columns would not help, because rounding is at fault.
            path[done] = solve_one(problem, stretch.start, l1[done], l2[done], tolerance)
            scores[done], kept = problem.score(path[done]), 1
        done += kept
        # Where rounding spoils stretches early, long ones are wasted.
        reach = 2 * kept
    return path.T


def _violations(w: Matrix, scores: Matrix, stretch: Stretch) -> Matrix:
    """Return how far each coefficient is from its optimality condition."""
    l1, l2 = stretch.l1[:, None], stretch.l2[:, None]
    violations = np.abs(scores) - l1
    used = np.flatnonzero(w.any(0))
    w = w[:, used]
    violations[:, used] = np.abs(scores[:, used] - l2 * w - l1 * np.sign(w)) - l1 * (w == 0)
    return violations


def _all_in_doubt(start: Vector, l1: Vector, l2: Vector) -> Stretch:
    likely, is_doubtful = np.tile(start, (len(l1), 1)), np.ones(len(start), bool)
    return Stretch(l1=l1, l2=l2, start=start, likely=likely, likely_signs=np.sign(likely), is_doubtful=is_doubtful)


def _forecast(path: Matrix, scores: Matrix, l1: Vector, l2: Vector) -> Stretch:
    """Predict the next stretch, assuming that each column keeps its pace between the last two solutions."""
    last = len(path) - 1
    before = max(last - 1, 0)
    fall = l1[before] - l1[last] or np.inf
    w, score, signs = path[last], scores[last], np.sign(path[last])
    w_pace, score_pace = (w - path[before]) / fall, (score - scores[before]) / fall
    # `due` is how far l1 may fall until a coefficient reaches zero, or an inactive one's gradient reaches l1.
    is_active = signs != 0
    usual_pace = np.abs(w_pace).sum() / max(is_active.sum(), 1)
    slack = np.where(is_active, np.abs(w), l1[last] - np.abs(score))
    pace = np.where(is_active, -signs * w_pace, 1 + np.sign(score) * score_pace)
    pace = np.maximum(pace, 0) + _PACE_MARGIN * np.where(is_active, usual_pace, 1)
    due = slack / np.maximum(pace, 1e-100)

    ahead = slice(last + 1, last + 1 + _LONGEST_STRETCH)
    falls = l1[last] - l1[ahead]
    is_within = ((due <= falls[:, None]).sum(1) <= _MOST_DOUBTFUL) & (l2[ahead] >= _RIDGE_FALL * l2[last + 1])
    falls = falls[: max(is_within.sum(), 1), None]
    is_doubtful = due <= falls[-1]
    guess, likely = w + falls * w_pace, np.tile(signs, (len(falls), 1))
    doubtful = is_doubtful.nonzero()[0]
    pulled = score[doubtful] + falls * score_pace[doubtful]
    stays = guess[:, doubtful] * signs[doubtful] > 0
    enters = np.abs(pulled) > l1[last] - falls
    likely[:, doubtful] = np.where(is_active[doubtful], signs[doubtful] * stays, np.sign(pulled) * enters)
    ahead = slice(last + 1, last + 1 + len(falls))
    return Stretch(l1=l1[ahead], l2=l2[ahead], start=w, likely=guess, likely_signs=likely, is_doubtful=is_doubtful)
