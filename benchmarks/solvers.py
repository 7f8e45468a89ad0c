"""Cross-validated lasso and elastic net against other libraries, in CPU time on one core, as a Markdown table.

Usage: [PEERS_PYTHON=an interpreter that has the peers] python -m benchmarks.solvers
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks import peer_paths
from benchmarks.datasets import correlated
from benchmarks.peer_paths import FOLDS, standardised, violation
from regreport.runtime.threads import in_threads, reproducible
from regreport.solvers.penalized import elastic_net_path
from regreport.solvers.quadratic import quadratic_of
from regreport.solvers.summary import Standardised, Summary

PEERS = {"skglm": "skglm", "adelie": "adelie", "sklearn": "scikit-learn", "celer": "celer"}
# Rows, columns, the correlation of neighbours, and how many columns matter.
DESIGNS = {
    "100,000 × 20": (100_000, 20, 0.4, 6),
    "200 × 5,000": (200, 5000, 0.4, 20),
    "500 × 2,000": (500, 2000, 0.4, 50),
    "5,000 × 500, neighbours correlated 0.9": (5000, 500, 0.9, 150),
}
MODELS = {"lasso": 1.0, "elastic net": 0.5}
# A peer is stopped at this many times our time, though never under the shortest limit.
PATIENCE = 5
SHORTEST_LIMIT = 0.5
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Measured:
    name: str
    file: Path
    seconds: float
    limit: float
    violation: float


def simulated(rows, columns, correlation, relevant):
    random = np.random.default_rng(1)
    X = correlated(random, rows, columns, correlation)
    slopes = random.permutation(random.normal(size=columns) * (np.arange(columns) < relevant))
    return X, X @ slopes + 3 * random.normal(size=rows)


def penalties(X, y, l1_ratio):
    Z, target, _ = standardised(X, y)
    depth = 1e-3 if len(X) > X.shape[1] else 1e-2
    return np.abs(target @ Z).max() / len(y) / l1_ratio * np.geomspace(1, depth, 100)


def cross_validated(X, y, alphas, l1_ratio):
    """The best penalty's position and the standardised path on all rows, by the steps that regreport's models take."""
    pieces = zip(np.array_split(X, FOLDS), np.array_split(y, FOLDS), strict=True)
    blocks = [Summary.of(np.vstack([np.ones(len(target)), rows.T]).T, target) for rows, target in pieces]
    l1, l2 = alphas * l1_ratio, alphas * (1 - l1_ratio)

    def solved(parts):
        problem = Standardised.of(Summary.union(parts), intercept=True)
        return problem, elastic_net_path(quadratic_of(problem.X, problem.y), l1, l2)

    errors = np.zeros(len(alphas))
    for held_out in blocks:
        problem, path = solved([block for block in blocks if block is not held_out])
        errors += held_out.squared_error(problem.restore(path))
    return errors.argmin(), solved(blocks)[1]


def measure_ours(folder):
    for design, shape in DESIGNS.items():
        X, y = simulated(*shape)
        for model, l1_ratio in MODELS.items():
            alphas, times = penalties(X, y, l1_ratio), []
            for _ in range(3):
                start = time.process_time()
                _, path = cross_validated(X, y, alphas, l1_ratio)
                times.append(time.process_time() - start)
            seconds, file = statistics.median(times), folder / f"{design} {model}.npz"
            limit = max(PATIENCE * seconds, SHORTEST_LIMIT)
            np.savez(file, X=X, y=y, alphas=alphas, l1_ratio=l1_ratio, limit=limit)
            breach = violation(*standardised(X, y)[:2], path, alphas, l1_ratio)
            yield Measured(f"{design}: {model}", file, seconds, limit, breach)


def measure_peer(peer, cases):
    """For each case, seconds or the reason that there are none."""
    python = os.environ.get("PEERS_PYTHON", sys.executable)
    command = [python, peer_paths.__file__, peer, *(case.file for case in cases)]
    output = subprocess.run(command, env=os.environ | ONE_THREAD, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def table_row(ours, outcomes):
    times = [outcome for outcome in outcomes if isinstance(outcome, float)]
    wording = {seconds: f"{seconds:.2f} s" for seconds in times} | {"stopped": f"over {ours.limit:.1f} s"}
    if times:
        ratio = f"{min(times) / ours.seconds:.1f}×"
    else:
        ratio = f"over {ours.limit / ours.seconds:.0f}×" if "stopped" in outcomes else ""
    peers = " | ".join(wording.get(outcome, outcome) for outcome in outcomes)
    return f"| {ours.name} | {peers} | {ours.seconds:.3f} s | {ratio} | {ours.violation:.0e} |"


def main():
    with tempfile.TemporaryDirectory() as folder, reproducible():
        cases = list(measure_ours(Path(folder)))
        by_peer = list(in_threads(lambda peer: measure_peer(peer, cases), PEERS))
    print(f"| Rows × features | {' | '.join(PEERS.values())} | regreport | Ratio to the fastest | Our violation |")
    print("|---|" + "--:|" * (len(PEERS) + 3))
    for ours, *outcomes in zip(cases, *by_peer, strict=True):
        print(table_row(ours, outcomes))


if __name__ == "__main__":
    main()
