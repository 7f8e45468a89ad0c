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
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil

from benchmarks import solvers
from benchmarks.datasets import dataset
from regreport.reading.read import read_table
from regreport.reading.request import Request
from regreport.runtime.threads import in_background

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


def timed(function):
    start = time.perf_counter()
    return function(), time.perf_counter() - start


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
        {"baseline": baseline, "solvers": solvers.main, "reading": reading, "features": features}[part]()
