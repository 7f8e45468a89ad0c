"""Timing whole processes."""

import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import suppress

import psutil

from regreport.runtime.threads import in_background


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
