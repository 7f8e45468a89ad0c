"""How fast `regreport predict` is, and how often its intervals hold for rows with gaps, as Markdown tables.

Usage: python -m benchmarks.new_rows speed
       python -m benchmarks.new_rows coverage [FILE.csv TARGET]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

import regreport

TRAINING_ROWS = 2000
BLANKED_SHARES = (0, 0.05, 0.3, 0.7)


def simulated(n, seed, n_idle=0):
    """Correlated features: a line, a log, a wave and a category."""
    random = np.random.default_rng(seed)
    shared = random.normal(size=n)
    a, b, c = (0.8 * shared + 0.6 * random.normal(size=n) for _ in range(3))
    kind = np.digitize(shared + random.normal(size=n), [-1, 0, 1.5])
    y = 2 * a + b + np.sin(2 * c) + np.array([0, 1, -1, 3])[kind] + 0.5 * random.normal(size=n)
    idle = {f"x{number}": random.normal(size=n) for number in range(n_idle)}
    return pd.DataFrame({"a": a, "b": np.exp(b), "c": c, **idle, "kind": np.array(list("pqrs"))[kind], "y": y}).round(6)


def coverage(file=None, target="y"):
    frame = pd.read_csv(file).sample(frac=1, random_state=0) if file else simulated(TRAINING_ROWS + 10_000, 0)
    analysis, new = regreport.analyze(frame[:TRAINING_ROWS], target, use="additive"), frame[TRAINING_ROWS:]
    print("| Cells blanked | Rows filled | Covered | Mean width |\n|---|---|---|---|")
    for share in BLANKED_SHARES:
        found = analysis.predict(new.mask(np.random.default_rng(1).random(new.shape) < share))
        is_filled = found.note.str.contains("filled in")
        if is_filled.any():
            covered = new[target].between(found.lower, found.upper)[is_filled].mean()
            width = (found.upper - found.lower)[is_filled].mean()
            print(f"| {share:.0%} | {is_filled.sum():,} | {covered:.1%} | {width:,.2f} |")


def speed():
    print("| Model | Rows | Elapsed | Processor time |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        model, new, out = (Path(name) / each for each in ("m.json", "new.csv", "out.csv"))
        analysis = regreport.analyze(simulated(5000, 0, n_idle=6), "y", models="additive")
        for n_rows in (10, 1_000_000):
            csv.write_csv(pa.table(simulated(n_rows, 1, n_idle=6).drop(columns="y")), new)
            for each in ("ols", "additive"):
                analysis.save_model(model, each)
                command, start = [sys.executable, "-m", "regreport", "predict", model, new, "-o", out], time.time()
                _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
                assert not status
                times = f"{time.time() - start:.1f} s | {usage.ru_utime + usage.ru_stime:.1f} s"
                print(f"| `{each}` | {n_rows:,} | {times} |", flush=True)


if __name__ == "__main__":
    {"speed": speed, "coverage": coverage}[sys.argv[1]](*sys.argv[2:])
