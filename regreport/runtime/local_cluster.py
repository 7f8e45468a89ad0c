"""A Dask cluster on this machine, for `--scheduler local`."""

import logging
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from regreport.runtime.crashes import crash_excerpt
from regreport.runtime.terminal import complain
from regreport.runtime.threads import WORKERS

# Workers are started as programs: multiprocessing would rerun a script that has no main guard.
_WORKER = [sys.executable, "-P", "-X", "faulthandler", "-m", "distributed.cli.dask_worker"]
_OPTIONS = ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard", "--death-timeout=10"]


@dataclass(frozen=True)
class LocalWorkers:
    address: str
    # Each process maps to the file that takes its error stream.
    logs: dict[subprocess.Popen[bytes], Path]

    @property
    def have_all_stopped(self) -> bool:
        return all(process.poll() is not None for process in self.logs)

    def crashes(self) -> list[str]:
        """Return one sentence for each distinct exit status of the workers that have stopped."""
        stopped = {process.returncode: log for process, log in self.logs.items() if process.poll() is not None}
        return [
            f"A local worker stopped {_with_status(status)}.{crash_excerpt(log)}" for status, log in stopped.items()
        ]


def _with_status(status: int) -> str:
    return f"on signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"with status {status}"


@contextmanager
def local_cluster() -> Iterator[LocalWorkers]:
    from distributed import LocalCluster

    options = {
        "host": "127.0.0.1",
        "scheduler_port": 0,
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="regreport-", ignore_cleanup_errors=True)))
        cluster = stack.enter_context(LocalCluster(n_workers=0, silence_logs=logging.CRITICAL, **options))
        workers = LocalWorkers(cluster.scheduler_address, {})
        command = [*_WORKER, workers.address, *_OPTIONS, f"--local-directory={folder}"]
        # Progress notes would bury the cause of a crash.
        environment = {**os.environ, "DASK_LOGGING__DISTRIBUTED": "warning"}
        for number in range(max(2, WORKERS)):
            with (log := folder / f"{number}.log").open("ab") as errors:
                process = subprocess.Popen(command, stderr=errors, env=environment)
            workers.logs[process] = log
            stack.callback(process.wait)
            stack.callback(process.kill)
        yield workers
        for crash in workers.crashes():
            complain(f"the other workers finished the work. {crash}")
