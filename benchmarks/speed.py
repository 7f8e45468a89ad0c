"""Whole processes timed in turns, as Markdown tables.

Usage: python -m benchmarks.speed [baseline] [solvers] [reading] [features]   (all by default)
"""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNetCV, LassoCV
from sklearn.model_selection import KFold
from sklearn.preprocessing import scale

from benchmarks.datasets import correlated, dataset
from regreport.pipeline import reproducible
from regreport.reading.read import read_table
from regreport.reading.request import Request
from regreport.runtime.threads import in_background, in_threads
from regreport.solvers.penalized import Quadratic, elastic_net_path
from regreport.solvers.summary import Standardised, Summary

HERE = Path(__file__).parent
DIABETES, CANCER = (HERE.parent / "examples" / name for name in ("diabetes.csv", "breast_cancer.csv"))
REGREPORT = [sys.executable, "-m", "regreport"]


def timed_process(command, folder):
    """Seconds, and the peak memory in GB of the process together with its helpers."""
    start, finished = time.perf_counter(), threading.Event()
    process = psutil.Popen([str(word) for word in command], cwd=folder, stdout=subprocess.DEVNULL)

    def peak_memory():
        peak = 0
        while not finished.wait(0.2):
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
        return peak

    memory = in_background(peak_memory)
    process.wait()
    seconds = time.perf_counter() - start
    finished.set()
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return seconds, memory.result() / 1e9


def in_turns(commands, turns):
    """Each command's median time and largest memory."""
    with tempfile.TemporaryDirectory() as folder:
        runs = [[timed_process(command, folder) for command in commands] for _ in range(turns)]
    return [(statistics.median(t for t, _ in own), max(m for _, m in own)) for own in zip(*runs, strict=True)]


def analyze(path, target="y", *options):
    return [*REGREPORT, "analyze", path, "-t", target, *options]


def from_python(path, target="y"):
    script = f"import regreport; regreport.analyze({str(path)!r}, {target!r}).save('r.html', 'r.pdf', 'r.json')"
    return [sys.executable, "-c", script]


def baseline():
    print("| Data | Baseline | regreport | Ratio | From Python | Memory (baseline) |\n|---|--:|--:|--:|--:|--:|")
    cases = [("Diabetes, 442 × 10", DIABETES, "progression", 9)]
    cases += [("100,000 × 20", dataset("100k.csv"), "y", 7), ("1,000,000 × 20", dataset("1m.csv"), "y", 3)]
    for name, path, target, turns in cases:
        stock = [sys.executable, HERE / "baseline.py", path, target, "stock"]
        theirs, ours, python = in_turns([stock, analyze(path, target), from_python(path, target)], turns)
        times = f"{theirs[0]:.1f} s | {ours[0]:.1f} s | {theirs[0] / ours[0]:.1f}× | {python[0]:.1f} s"
        print(f"| {name} | {times} | {ours[1]:.2f} GB ({theirs[1]:.2f}) |", flush=True)
    small, large = in_turns([analyze(dataset("1m.csv")), analyze(dataset("10m.csv"))], 3)
    print(f"| 10,000,000 × 20 | | {large[0]:.1f} s | {large[0] / small[0]:.1f} times 1,000,000 | | {large[1]:.2f} GB |")


def cross_validated(X, y, grids):
    """Each l1 ratio's best penalty and coefficients over five consecutive folds, as regreport's models find them."""
    pieces = zip(np.array_split(X, 5), np.array_split(y, 5), strict=True)
    blocks = list(in_threads(lambda part: Summary.of(np.vstack([np.ones(len(part[1])), part[0].T]).T, part[1]), pieces))
    unions = [Summary.merge(block for k, block in enumerate(blocks) if k != left_out) for left_out in range(6)]
    problems = [Standardised.of(union, intercept=True) for union in unions]

    def tuned(ratio):
        l1, l2 = grids[ratio] * ratio, grids[ratio] * (1 - ratio)
        paths = [each.restore(elastic_net_path(Quadratic.of(each.X, each.y), l1, l2)) for each in problems]
        best = sum(block.squared_error(path) for block, path in zip(blocks, paths, strict=False)).argmin()
        return grids[ratio][best], paths[-1][1:, best]

    return list((in_threads if X.shape[1] > 100 else map)(tuned, grids))


def violation(X, y, coef, alpha, l1_ratio):
    centred = X - X.mean(0)
    pull = centred.T @ (y - centred @ coef) / len(y) - alpha * (1 - l1_ratio) * coef
    return np.where(coef == 0, np.abs(pull) - alpha * l1_ratio, np.abs(pull - alpha * l1_ratio * np.sign(coef))).max()


def timed(function):
    start = time.perf_counter()
    return function(), time.perf_counter() - start


def solvers():
    print("| Lasso and elastic net | scikit-learn | regreport | Ratio | Optimality violation |\n|---|--:|--:|--:|--:|")
    warnings.simplefilter("ignore", ConvergenceWarning)
    random = np.random.default_rng(1)
    designs = {
        "100,000 × 20": correlated(random, 100_000, 20, 0.4),
        "5,000 × 500, all pairs correlated 0.5": random.normal(size=(5000, 500)) + random.normal(size=(5000, 1)),
        "5,000 × 500, neighbours correlated 0.9": correlated(random, 5000, 500, 0.9),
    }
    for name, design in designs.items():
        X, (rows, columns) = scale(design), design.shape
        y = X @ (random.normal(size=columns) * (random.random(columns) < 0.3)) + 3 * random.normal(size=rows)
        folds, top = KFold(5), np.abs((X - X.mean(0)).T @ y).max() / rows
        grids = {ratio: top / ratio * np.geomspace(1, 1e-3, 100) for ratio in (1, 0.5)}

        def theirs(X=X, y=y, folds=folds, grids=grids):
            lasso, net = LassoCV(alphas=grids[1], cv=folds), ElasticNetCV(alphas=grids[0.5], cv=folds)
            return [(fit.alpha_, fit.coef_) for fit in (lasso.fit(X, y), net.fit(X, y))]

        def ours(X=X, y=y, grids=grids):
            with reproducible():
                return cross_validated(X, y, grids)

        runs = [[timed(function) for function in (theirs, ours)] for _ in range(3)]
        times = [statistics.median(run[side][1] for run in runs) for side in (0, 1)]
        worst = [
            max(violation(X, y, coef, alpha, ratio) for (alpha, coef), ratio in zip(fits, grids, strict=True))
            for fits, _ in runs[0]
        ]
        cells = f"{times[0]:.2f} s | {times[1]:.3f} s | {times[0] / times[1]:.1f}×"
        print(f"| {name} | {cells} | {worst[1]:.0e} against {worst[0]:.0e} |")


def reading():
    path = dataset("1m.csv")
    functions = (lambda: pd.read_csv(path), lambda: read_table(path, Request(wanted=("y",))))
    # The pause lets the file's hash, which is worked out in the background, finish.
    runs = [[(time.sleep(0.5), timed(function)[1])[1] for function in functions] for _ in range(9)]
    theirs, ours = map(statistics.median, zip(*runs, strict=True))
    print(f"A clean 1,000,000 × 20 CSV: `read_csv` {theirs:.2f} s; read and typed {ours:.2f} s.")


def features():
    print("| Work | Time | Memory |\n|---|--:|--:|")
    medium = dataset("100k.csv")
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "r.pdf"
        timed_process(analyze(medium, "y", "-o", report), folder)
        cases = {
            "`--help`": [*REGREPORT, "--help"],
            "Logistic, 569 × 10": analyze(CANCER, "diagnosis"),
            "Logistic, 100,000 × 20": analyze(dataset("classes-100k.csv")),
            "Logistic, 1,000,000 × 20": analyze(dataset("classes-1m.csv")),
            "Curves and a remedy, 1,000,000 × 20": analyze(dataset("curved-1m.csv")),
            "Categories of 400 and 60 levels, 100,000 rows": analyze(dataset("levels-100k.csv")),
            "200 × 5,000": analyze(dataset("wide.csv")),
            "Excel, 50,000 × 20": analyze(dataset("50k.xlsx")),
            "Parquet, 1,000,000 × 20": analyze(dataset("1m.parquet")),
            "Untidy CSV, 1,000,000 × 20": analyze(dataset("untidy-1m.csv")),
            "`--models all`, 442 × 10": analyze(DIABETES, "progression", "--models", "all"),
            "`--models all`, 100,000 × 20": analyze(dataset("curved-100k.csv"), "y", "--models", "all"),
            "`--models all`, classes, 100,000 × 20": analyze(dataset("classes-100k.csv"), "y", "--models", "all"),
            "Report and 100,000 predictions": analyze(medium, "y", "--predict", medium, "--predictions", "p.csv"),
            "`verify` a PDF, 100,000 × 20": [*REGREPORT, "verify", report, medium],
            "`diff` of two PDFs": [*REGREPORT, "diff", report, report],
            "`--scheduler local`, 1,000,000 × 20": analyze(dataset("1m.csv"), "y", "--scheduler", "local"),
        }
        for name, command in cases.items():
            seconds, memory = timed_process(command, folder)
            print(f"| {name} | {seconds:.1f} s | {memory:.2f} GB |", flush=True)


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB")
    for part in sys.argv[1:] or ("baseline", "solvers", "reading", "features"):
        print(flush=True)
        {"baseline": baseline, "solvers": solvers, "reading": reading, "features": features}[part]()
