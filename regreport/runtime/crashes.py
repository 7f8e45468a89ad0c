"""Why another process ended, from what it wrote to its error stream."""

import os
from pathlib import Path

_LAST_BYTES = 2**16
_MOST_LINES = 20
_LONGEST_LINE = 200
# Python's fault handler prints the cause first, and then the stack of every thread.
_FAULT = "Fatal Python error"


def crash_excerpt(log: Path) -> str:
    """Return the log lines that show the cause, worded to follow a sentence, or "" if there are none."""
    with log.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _LAST_BYTES))
        text = file.read().decode(errors="replace")
    before, fault, after = text.rpartition(_FAULT)
    if fault:
        cause, *stacks = (fault + after).split("\n\n")
        current = "\n".join(stack for stack in stacks if stack.startswith("Current thread"))
        lines = [*_lines(before)[-_MOST_LINES // 2 :], *_lines(f"{cause}\n{current}")[: _MOST_LINES // 2]]
    else:
        lines = _lines(text)[-_MOST_LINES:]
    return "".join([" Its last output:", *(f"\n  {line}" for line in lines)]) if lines else ""


def _lines(text: str) -> list[str]:
    return [line[:_LONGEST_LINE] for line in text.splitlines() if line.strip()]
