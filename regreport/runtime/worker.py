"""A second Python process that runs functions on request.

Unlike multiprocessing, loky never reruns the caller's script, so it is safe in a notebook and without a main guard.
"""

import faulthandler
import gc
import os
import re
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from multiprocessing.connection import Connection, Pipe, wait
from pathlib import Path
from typing import Any, TypeVar

from loky import ProcessPoolExecutor

from regreport.runtime.crashes import crash_excerpt
from regreport.runtime.errors import OutputError

Result = TypeVar("Result")

_LOG = "errors.log"


class Worker:
    def __init__(self, warm_up: Callable[[], None]) -> None:
        """Start the process and begin `warm_up` in it. What fails there fails again in `call`, which reports it."""
        # The process may be killed at any moment, so its temporary files go where this one can remove them.
        self._scratch = tempfile.TemporaryDirectory(prefix="regreport-", ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name, _LOG)
        self._log.touch()
        # Nothing is sent: the worker sees the pipe close when this process dies.
        watched_end, self._lifeline = Pipe(duplex=False)
        # loky flushes both streams, which a windowed program does not have.
        stdout, stderr = sys.stdout or StringIO(), sys.stderr or StringIO()
        with _safe_import_path(), _error_stream_to(self._log), redirect_stdout(stdout), redirect_stderr(stderr):
            self._executor = ProcessPoolExecutor(
                max_workers=1,
                initializer=_prepare,
                initargs=(watched_end, self._scratch.name),
                env={"OPENBLAS_NUM_THREADS": "1", "TMPDIR": self._scratch.name},
            )
            self._executor.submit(warm_up)

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        try:
            return self._executor.submit(function, *arguments).result()
        except BrokenExecutor as failure:
            # Only loky's message has the exit status, as in {SIGSEGV(-11)}.
            status = "".join(f" with {code}" for code in re.findall(r"\{(\w+\(-?\d+\))\}", str(failure)))
            message = f"The process that draws the report stopped unexpectedly{status}.{crash_excerpt(self._log)}"
            raise OutputError(message) from failure

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._lifeline.close()
        self._scratch.cleanup()


@contextmanager
def _safe_import_path() -> Iterator[None]:
    """Keep processes started in the block, loky's resource trackers too, from importing from the working folder."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before


@contextmanager
def _error_stream_to(log: Path) -> Iterator[None]:
    """Redirect stderr to `log`, so that new processes print no traceback for a Ctrl-C before they can ignore it."""
    if sys.__stderr__ is None:
        yield
        return
    sys.__stderr__.flush()
    saved = os.dup(2)
    try:
        with log.open("ab") as file:
            os.dup2(file.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _prepare(lifeline: Connection, scratch: str) -> None:
    # Ctrl-C reaches both processes, and the caller answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    _divert_output(Path(scratch, _LOG))
    # loky copies the caller's import path, which in a notebook starts with the working folder.
    sys.path = [folder for folder in sys.path if folder != os.getcwd()]
    sys.path.append(str(Path(__file__).parents[2]))
    threading.Thread(target=_end_with_caller, args=(lifeline, scratch), daemon=True).start()


def _divert_output(log: Path) -> None:
    """Send all output to `log`, since the terminal is the caller's. The caller reads the log after a crash."""
    sys.stdout = sys.stderr = log.open("a", buffering=1, encoding="utf-8", errors="replace")
    for number in (1, 2):
        os.dup2(sys.stderr.fileno(), number)
    faulthandler.enable()


def _end_with_caller(lifeline: Connection, scratch: str) -> None:
    wait([lifeline])
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)
