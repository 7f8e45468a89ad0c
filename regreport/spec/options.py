"""How an option is declared."""

import math
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Option:
    """How a setting is spelled, checked and stored."""

    kind: type
    help: str
    metavar: str | None = None
    flags: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] = (-math.inf, math.inf)
    # Paths and addresses are never stored: a report is read on other people's machines.
    recorded: bool = True
    # Several numbers may be given, or several levels for each column.
    repeatable: bool = False


def option(default: Any, kind: type, help: str, metavar: str | None = None, **more: Any) -> Any:
    metadata = {"option": Option(kind, help, metavar, **more)}
    if kind is dict:
        return field(default_factory=dict, metadata=metadata)
    return field(default=default, metadata=metadata)
