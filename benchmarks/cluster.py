"""The client's CPU time and memory as the rows grow, with and without a cluster, as a Markdown table.

Usage: python -m benchmarks.cluster
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow.csv
import pyarrow.parquet

from benchmarks.datasets import FOLDER, linear, write_csv
from regreport.runtime.local_cluster import local_cluster

ROWS = (250_000, 1_000_000, 2_000_000)
GROUP_ROWS = 250_000
# The command, which then says what its own process used: not the cluster, nor the process that draws.
CLIENT = """
import os, sys, time, psutil, threading
from regreport.cli import main

def watch(peak, own=psutil.Process()):
    while not time.sleep(0.02):
        peak[0] = max(peak[0], own.memory_info().rss)

threading.Thread(target=watch, args=(peak := [0],), daemon=True).start()
status = main(sys.argv[1:])
print(time.process_time(), peak[0] / 1e9, flush=True)
os._exit(status)
"""


def table_file(rows, suffix):
    path = FOLDER / f"cluster-{rows}{suffix}"
    if not path.exists():
        FOLDER.mkdir(exist_ok=True)
        draft = path.with_suffix(".part")
        if suffix == ".csv":
            write_csv(linear, rows, draft)
        else:
            table = pyarrow.csv.read_csv(table_file(rows, ".csv"))
            pyarrow.parquet.write_table(table, draft, row_group_size=GROUP_ROWS, use_dictionary=False)
        draft.rename(path)
    return path


def client_cost(path, *options):
    """CPU seconds, and peak GB."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", CLIENT, "analyze", path, "-t", "y", "-o", Path(folder, "r.html"), *options]
        environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    return tuple(map(float, done.stdout.splitlines()[-1].split()))


def print_row(name, suffix, *options):
    costs = [client_cost(table_file(rows, suffix), *options) for rows in ROWS]
    growth = [(last - first) / (ROWS[-1] - ROWS[0]) * 1e6 for first, last in zip(costs[0], costs[-1], strict=True)]
    cells = (f"{seconds:.1f} s, {memory:.2f} GB" for seconds, memory in [*costs, growth])
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main():
    sizes = " | ".join(f"{rows:,} × 20" for rows in ROWS)
    print(f"| Client's CPU time and memory | {sizes} | Each further million |\n|---|{'--:|' * (len(ROWS) + 1)}")
    print_row("CSV, no cluster", ".csv")
    with local_cluster() as workers:
        print_row("CSV, on a cluster", ".csv", "--scheduler", workers.address)
        print_row("Parquet, on a cluster", ".parquet", "--scheduler", workers.address)


if __name__ == "__main__":
    main()
