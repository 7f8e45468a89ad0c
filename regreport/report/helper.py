"""A second Python process that runs functions on request.

It is started as a program, not through multiprocessing, so it never reruns the caller's script:
that makes it safe in a notebook and without a main guard, on every system.
"""

import gc
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from regreport.runtime.errors import OutputError

Result = TypeVar("Result")

_START = "import sys; sys.path.append(sys.argv[1]); from regreport.report.helper import serve; serve(sys.argv[2:])"


class Helper:
    def __init__(self, preload: Sequence[str]) -> None:
        """`preload` names modules whose `warm_up` runs while the caller is still busy."""
        # The process may be killed at any moment, so its temporary files go where this one can remove them.
        self._scratch = tempfile.TemporaryDirectory(prefix="regreport-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2]), *preload],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "TMPDIR": self._scratch.name},
        )

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((function, arguments), self._process.stdin)
            self._process.stdin.flush()
            result, error = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as failure:
            raise OutputError("The process that draws the report stopped unexpectedly.") from failure
        if error:
            raise error
        return result

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)
        self._scratch.cleanup()


def serve(preload: Sequence[str]) -> None:
    gc.disable()
    # Libraries print; only answers may reach the pipe.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    for name in preload:
        # Whatever fails here fails again, and is reported, when the work itself is asked for.
        with suppress(Exception):
            import_module(name).warm_up()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        try:
            function, arguments = pickle.load(sys.stdin.buffer)
            answer: tuple[Any, Exception | None] = function(*arguments), None
        except Exception as error:
            answer = None, error
        pickle.dump(answer, answers)
        answers.flush()
