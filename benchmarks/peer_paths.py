"""One other library's cross-validation, timed for `benchmarks.solvers` in an interpreter that need not have regreport.

Usage: python peer_paths.py PEER CASE.npz...   (prints a line of JSON for each case)
"""

import json
import multiprocessing
import signal
import sys
import time
import warnings
from importlib.util import find_spec

import numpy as np

FOLDS = 5
# Of the largest gradient at zero.
ALLOWED_VIOLATION = 1e-6
# High enough that only the tolerance stops a peer.
MOST_ITERATIONS = 10**6


def sklearn_path(X, y, alphas, l1_ratio, tolerance):
    from sklearn.linear_model import enet_path

    return enet_path(X, y, l1_ratio=l1_ratio, alphas=alphas, tol=tolerance, max_iter=MOST_ITERATIONS)[1]


def skglm_path(X, y, alphas, l1_ratio, tolerance):
    from skglm import ElasticNet

    model = ElasticNet(l1_ratio=l1_ratio, tol=tolerance, fit_intercept=False, max_iter=1000)
    return model.path(X, y, alphas)[1]


def celer_path(X, y, alphas, l1_ratio, tolerance):
    import celer

    return celer.celer_path(X, y, "lasso", alphas=alphas, l1_ratio=l1_ratio, tol=tolerance, max_iter=1000, prune=1)[1]


def adelie_path(X, y, alphas, l1_ratio, tolerance):
    import adelie

    # Its tolerance is on squared changes.
    options = {"alpha": l1_ratio, "lmda_path": alphas, "tol": tolerance**2, "max_iters": MOST_ITERATIONS}
    options |= {"early_exit": False, "progress_bar": False}
    if len(X) > X.shape[1]:
        state = adelie.solver.gaussian_cov(np.asfortranarray(X.T @ X / len(y)), X.T @ y / len(y), **options)
    else:
        state = adelie.grpnet(X, adelie.glm.gaussian(y), intercept=False, **options)
    return state.betas.toarray().T


PATHS = {"adelie": adelie_path, "sklearn": sklearn_path, "celer": celer_path, "skglm": skglm_path}


def standardised(X, y):
    """The columns, the centred target, and a function that does the same to other rows."""
    means, y_mean = X.mean(0), y.mean()
    Z = np.subtract(X, means, order="F")
    scales = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(y))
    Z /= scales
    return Z, y - y_mean, lambda X, y: ((X - means) / scales, y - y_mean)


def violation(Z, y, path, alphas, l1_ratio):
    """The largest breach of the optimality conditions on a path, as a share of the largest gradient at zero."""
    l1 = alphas * l1_ratio
    pull = Z.T @ (y[:, None] - Z @ path) / len(y) - (alphas - l1) * path
    return np.where(path == 0, np.abs(pull) - l1, np.abs(pull - l1 * np.sign(path))).max() / l1[0]


def cross_validation_seconds(path_of, case, tolerance):
    """CPU time, or None once a path is not accurate enough. The process dies if it passes the case's limit."""
    X, y, alphas, l1_ratio = case["X"], case["y"], case["alphas"], float(case["l1_ratio"])
    seconds, errors = 0.0, np.zeros(len(alphas))
    for held_out in [*np.array_split(np.arange(len(y)), FOLDS), []]:
        # The folds cost alike, so one that takes well over its share shows that the limit would be passed.
        signal.setitimer(signal.ITIMER_PROF, np.clip(case["limit"] - seconds, 1e-3, case["limit"] / (FOLDS - 1)))
        start = time.process_time()
        if len(held_out):
            Z, target, rescaled = standardised(np.delete(X, held_out, 0), np.delete(y, held_out))
            path = path_of(Z, target, alphas, l1_ratio, tolerance)
            new_Z, new_target = rescaled(X[held_out], y[held_out])
            errors += ((new_target[:, None] - new_Z @ path) ** 2).sum(0)
        else:
            Z, target, _ = standardised(X, y)
            alphas = alphas[: errors.argmin() + 1]
            path = path_of(Z, target, alphas, l1_ratio, tolerance)
        seconds += time.process_time() - start
        signal.setitimer(signal.ITIMER_PROF, 0)
        if violation(Z, target, path, alphas, l1_ratio) > ALLOWED_VIOLATION:
            return None
    return seconds


def report_loosest(path_of, file):
    case = dict(np.load(file))
    for exponent in np.arange(3, 14, 0.5):
        if seconds := cross_validation_seconds(path_of, case, 10**-exponent):
            print(json.dumps(seconds), flush=True)
            return
    print(json.dumps("inaccurate"), flush=True)


def main(peer, *files):
    if not find_spec(peer):
        print("\n".join(json.dumps("not installed") for _ in files))
        return
    warnings.simplefilter("ignore")
    # Imports and numba's compiling happen here, before the forks that are timed.
    random = np.random.default_rng(0)
    for shape in ((60, 30), (30, 60)):
        Z, y, _ = standardised(random.normal(size=shape), random.normal(size=shape[0]))
        PATHS[peer](Z, y, np.geomspace(1, 0.01, 5), 0.5, 1e-6)
    for file in files:
        child = multiprocessing.get_context("fork").Process(target=report_loosest, args=(PATHS[peer], file))
        child.start()
        child.join()
        if child.exitcode:
            print(json.dumps("stopped" if child.exitcode == -signal.SIGPROF else "failed"), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
