"""Standard streams that may be closed, full, or without Unicode."""

import codecs
import io
import os
import sys
from contextlib import suppress

from regreport.runtime.errors import printable

_IN_ASCII = {"−": "-", "–": "-", "≥": ">=", "≤": "<=", "×": "x", "²": "^2", "χ": "chi", "…": "...", "·": "|", "’": "'"}
_IN_ASCII |= {"“": '"', "”": '"'}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(str.maketrans(_IN_ASCII))
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def prepare_streams() -> None:
    codecs.register_error("regreport", _spell_out)
    for name in ("stdin", "stdout", "stderr"):
        # A closed stream's number would otherwise go to the next file opened, here or in the worker.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115 (open until the end)
            os.set_inheritable(getattr(sys, name).fileno(), True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="regreport", line_buffering=True)


def complain(message: str) -> None:
    with suppress(OSError):
        print(f"regreport: {printable(message)}", file=sys.stderr)
